//! When a search must stop, and why it did.
//!
//! A [`Budget`] goes into everything that can run long, and a [`Termination`] comes out. A search that
//! is stopped returns its best answer so far. Only a budget that was given a time reads the clock.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use crate::error::Error;
use crate::message::Param;
use crate::progress::{Progress, Status};
use crate::seed::{Rng, seeded};

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Termination {
    /// Nothing was left to search: the answer is the best, to within the gap that was asked for.
    Proved,
    OutOfTime,
    /// It did all the work that it was allowed, or that it can do, and has no proof.
    OutOfWork,
    Cancelled,
}

impl Termination {
    /// Whether the search was cut short from outside, so that another run may answer differently.
    pub fn is_interrupted(self) -> bool {
        matches!(self, Self::OutOfTime | Self::Cancelled)
    }
}

/// For work of which a part says nothing.
impl From<Termination> for Error {
    fn from(termination: Termination) -> Self {
        let advice = match termination {
            Termination::Cancelled => String::new(),
            _ => format!("; allow more {}", Param::Time),
        };
        Self::limit(format!("the work was stopped before it finished, and a part of it says nothing{advice}"))
    }
}

/// A switch that stops every budget that holds a copy of it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// The time and work that a search may use, the switches that cancel it, and its seed.
///
/// ```
/// use partita_core::{Budget, Cancel, Termination};
/// let cancel = Cancel::default();
/// let budget = Budget::new(7).with_work(Some(1000)).with_cancel(&cancel);
/// assert_eq!(budget.phase(0.25).work(), Some(250));
/// cancel.cancel();
/// assert_eq!(budget.interruption(), Some(Termination::Cancelled));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Budget {
    seed: u64,
    work: Option<u64>,
    deadline: Option<Instant>,
    /// Whether the time is there to be used, rather than only a safeguard.
    timed: bool,
    cancels: Vec<Cancel>,
    progress: Option<Progress>,
}

impl Budget {
    /// No limit: each search makes its own usual effort.
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Time to use, counted from now. A search that can always do better goes on until it is up.
    pub fn with_time(self, time: Option<Duration>) -> Self {
        time.map_or(self.clone(), |time| Self { timed: true, ..self.with_timeout(time) })
    }

    /// Time not to exceed, counted from now. A search makes only its usual effort within it.
    pub fn with_timeout(self, time: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        Self { deadline, ..self }
    }

    /// The same deadline, as a safeguard only.
    pub fn untimed(self) -> Self {
        Self { timed: false, ..self }
    }

    /// A cap on the nodes of a search: the branches that it splits, or the changes that a local
    /// search tries. Under it the answer depends on the seed alone, not on the machine.
    pub fn with_work(self, work: Option<u64>) -> Self {
        Self { work, ..self }
    }

    pub fn with_cancel(mut self, cancel: &Cancel) -> Self {
        self.cancels.push(cancel.clone());
        self
    }

    pub fn with_progress(self, progress: &Progress) -> Self {
        Self { progress: Some(progress.clone()), ..self }
    }

    /// The same limits for a part of a search, whose own figures would mislead whoever watches the whole.
    pub fn unwatched(&self) -> Self {
        Self { progress: None, ..self.clone() }
    }

    /// Tells whoever watches the work how it stands.
    pub fn report(&self, status: Status) {
        self.progress.iter().for_each(|progress| progress.set(status));
    }

    /// The budget of one phase, which may use `share` of the time that is left and of the work.
    pub fn phase(&self, share: f64) -> Self {
        debug_assert!((0.0..=1.0).contains(&share));
        let sooner = |deadline: Instant| {
            let now = Instant::now();
            now + deadline.saturating_duration_since(now).mul_f64(share)
        };
        let work = self.work.map(|work| (work as f64 * share).ceil() as u64);
        Self { deadline: self.deadline.map(sooner), work, ..self.clone() }
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Random stream `stream` of the seed.
    pub fn rng(&self, stream: u64) -> Rng {
        seeded(self.seed, stream)
    }

    pub fn work(&self) -> Option<u64> {
        self.work
    }

    /// Whether it was given time to use.
    pub fn is_timed(&self) -> bool {
        self.timed
    }

    /// The nodes that an open-ended search may visit: the cap, or any number if it has time to use, or
    /// else its `usual` number.
    pub fn allowance(&self, usual: u64) -> u64 {
        self.work.unwrap_or(if self.timed { u64::MAX } else { usual })
    }

    /// What has cut the work short, if anything has. It costs about one reading of the clock.
    pub fn interruption(&self) -> Option<Termination> {
        if self.cancels.iter().any(Cancel::is_cancelled) {
            return Some(Termination::Cancelled);
        }
        self.deadline.filter(|&deadline| Instant::now() >= deadline).map(|_| Termination::OutOfTime)
    }

    pub fn is_interrupted(&self) -> bool {
        self.interruption().is_some()
    }

    /// `Err` once the work is interrupted, for work of which a part says nothing.
    pub fn check(&self) -> Result<(), Termination> {
        self.interruption().map_or(Ok(()), Err)
    }

    /// How a search under this budget ended, given whether it finished its proof.
    pub fn termination(&self, proved: bool) -> Termination {
        if proved { Termination::Proved } else { self.interruption().unwrap_or(Termination::OutOfWork) }
    }
}

/// Counts the work of one search against its budget, in steps that may be far smaller than a node.
#[derive(Debug)]
pub struct Meter {
    budget: Budget,
    allowed: u64,
    spent: AtomicU64,
    /// The count at which [`Meter::spend`] next looks for an interruption.
    next_look: u64,
}

impl Meter {
    /// The steps between two looks at the clock.
    pub const BETWEEN_LOOKS: u64 = 1_000_000;

    pub fn new(budget: &Budget, allowed: u64) -> Self {
        Self { budget: budget.clone(), allowed, spent: AtomicU64::new(0), next_look: Self::BETWEEN_LOOKS }
    }

    /// Counts steps of about a nanosecond on one thread. Once it has failed, it always does.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Termination> {
        let spent = self.spent.get_mut();
        *spent += steps as u64;
        if *spent >= self.next_look {
            self.budget.check()?;
            self.next_look = *spent + Self::BETWEEN_LOOKS;
        }
        if *spent > self.allowed { Err(Termination::OutOfWork) } else { Ok(()) }
    }

    /// Counts steps from any thread.
    pub fn charge(&self, steps: u64) {
        self.spent.fetch_add(steps, Relaxed);
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub fn is_overdrawn(&self) -> bool {
        self.spent() > self.allowed
    }

    /// Whether the work is overdrawn or interrupted.
    pub fn must_stop(&self) -> bool {
        self.is_overdrawn() || self.budget.is_interrupted()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_time_to_use_lifts_the_usual_effort() {
        let hour = Duration::from_secs(3600);
        assert_eq!(Budget::new(0).with_timeout(hour).allowance(5), 5);
        assert_eq!(Budget::new(0).with_time(Some(hour)).allowance(5), u64::MAX);
        assert_eq!(Budget::new(0).with_time(Some(hour)).with_work(Some(9)).allowance(5), 9);
    }

    #[test]
    fn the_earliest_deadline_holds() {
        let hour = Budget::new(0).with_timeout(Duration::from_secs(3600));
        assert_eq!(hour.phase(0.5).termination(false), Termination::OutOfWork);
        assert_eq!(hour.phase(0.0).termination(false), Termination::OutOfTime);
        assert!(hour.phase(0.0).with_timeout(Duration::MAX).is_interrupted());
    }

    #[test]
    fn a_meter_says_why_it_stopped_and_stays_stopped() {
        let cancel = Cancel::default();
        let budget = Budget::new(0).with_cancel(&cancel);
        let mut short = Meter::new(&budget, 10);
        assert_eq!([10, 1].map(|steps| short.spend(steps)), [Ok(()), Err(Termination::OutOfWork)]);
        let mut long = Meter::new(&budget, u64::MAX);
        cancel.cancel();
        assert_eq!(
            [Meter::BETWEEN_LOOKS as usize, 0].map(|steps| long.spend(steps)),
            [Err(Termination::Cancelled); 2]
        );
    }
}
