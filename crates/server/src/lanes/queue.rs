//! Whose turn it is in one lane.
//!
//! How long a job takes cannot be told beforehand, and some cannot be stopped. So a job that outlasts
//! its slice is *slow*: it runs on, but its turn goes to the next. Limits on slow jobs keep them few.
//!
//! Turns go round the addresses, and within an address round its visitors. An address's strangers, whose
//! cookies have never had a quick job, go round as a group of their own with a small limit. Someone who
//! makes up a cookie for each request therefore holds up only other strangers at the same address.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use partita_core::Cancel;

use crate::client::{Address, Client};

/// With this many slow jobs in the lane, each visitor has one job at a time.
const CROWDED: usize = 2;
/// The most strangers of one address who have jobs.
const OF_STRANGERS: usize = 5;
/// No job starts while there are this many slow ones of its address.
const SLOW_OF_ADDRESS: usize = 12;
/// Nor while there are this many in all: the first for an address that has one, so that a few addresses
/// cannot keep out the rest.
const SLOW_OF_ALL: [usize; 2] = [16, 64];
/// How long a job that was stopped for another's sake has to end before the next is stopped.
const WINDING_UP: Duration = Duration::from_millis(200);

#[derive(Clone, Copy)]
pub struct Policy {
    /// The most jobs within their slice.
    pub turns: usize,
    /// The most jobs of one visitor.
    pub each: usize,
    pub slice: Duration,
    /// After this long, a job is stopped if it keeps out a visitor who has none.
    pub grace: Duration,
}

#[derive(Clone)]
pub struct Job {
    pub id: u64,
    pub client: Client,
    pub stranger: bool,
    pub cancel: Cancel,
}

type Group = (Address, bool);
/// Those who were served go to the back.
type RoundRobin<K, V> = VecDeque<(K, V)>;

pub struct Queue<T> {
    policy: Policy,
    waiting: RoundRobin<Group, RoundRobin<Client, VecDeque<(Job, T)>>>,
    /// With the times of their starts, in order.
    running: Vec<(Job, Instant)>,
    last_stop: Option<Instant>,
}

fn entry<K: PartialEq, V: Default>(round: &mut RoundRobin<K, V>, key: K) -> &mut V {
    let index = round.iter().position(|(other, _)| *other == key).unwrap_or_else(|| {
        round.push_back((key, V::default()));
        round.len() - 1
    });
    &mut round[index].1
}

impl<T> Queue<T> {
    pub fn new(policy: Policy) -> Self {
        Self { policy, waiting: VecDeque::new(), running: Vec::new(), last_stop: None }
    }

    pub fn is_waited_for(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// [`Queue::next`] gives `ticket` back when it is the job's turn.
    pub fn join(&mut self, job: Job, ticket: T) {
        let group = entry(&mut self.waiting, (job.client.address, job.stranger));
        entry(group, job.client).push_back((job, ticket));
    }

    /// Forgets a job, whether it ran or not.
    pub fn leave(&mut self, job: &Job) {
        if let Some(index) = self.running.iter().position(|(other, _)| other.id == job.id) {
            self.running.remove(index);
            return;
        }
        let group = entry(&mut self.waiting, (job.client.address, job.stranger));
        entry(group, job.client).retain(|(other, _)| other.id != job.id);
        group.retain(|(_, jobs)| !jobs.is_empty());
        self.waiting.retain(|(_, group)| !group.is_empty());
    }

    /// Starts one more job, if any may start.
    pub fn next(&mut self, now: Instant) -> Option<T> {
        let slow = self.running.iter().filter(|(_, since)| now - *since >= self.policy.slice).count();
        if self.running.len() - slow >= self.policy.turns {
            return None;
        }
        let each = if slow < CROWDED { self.policy.each } else { 1 };
        let mut open =
            self.waiting.iter().enumerate().filter(|(_, (key, _))| self.obstacles(*key, now).is_empty());
        let found = open.find_map(|(index, (_, group))| {
            Some((index, group.iter().position(|(client, _)| self.jobs_of(*client) < each)?))
        });
        let Some((group, visitor)) = found else {
            self.make_room(now);
            return None;
        };
        let (key, mut group) = self.waiting.remove(group)?;
        let (client, mut jobs) = group.remove(visitor)?;
        let (job, ticket) = jobs.pop_front()?;
        group.extend((!jobs.is_empty()).then_some((client, jobs)));
        self.waiting.extend((!group.is_empty()).then_some((key, group)));
        self.running.push((job, now));
        Some(ticket)
    }

    fn jobs_of(&self, client: Client) -> usize {
        self.running.iter().filter(|(job, _)| job.client == client).count()
    }

    /// The jobs that fill a limit of a group, oldest first.
    fn obstacles(&self, (address, stranger): Group, now: Instant) -> Vec<&(Job, Instant)> {
        let filling = |limit: usize, counts: &dyn Fn(&Job, bool) -> bool| {
            let jobs =
                self.running.iter().filter(|(job, since)| counts(job, now - *since >= self.policy.slice));
            Some(jobs.collect::<Vec<_>>()).filter(|jobs| jobs.len() >= limit)
        };
        let is_first = |job: &Job| {
            self.running
                .iter()
                .find(|(first, _)| first.client == job.client)
                .is_some_and(|(first, _)| first.id == job.id)
        };
        let has_none = filling(1, &|job, slow| slow && job.client.address == address).is_none();
        filling(OF_STRANGERS, &|job, _| {
            stranger && job.stranger && job.client.address == address && is_first(job)
        })
        .or_else(|| filling(SLOW_OF_ADDRESS, &|job, slow| slow && job.client.address == address))
        .or_else(|| filling(SLOW_OF_ALL[usize::from(has_none)], &|_, slow| slow))
        .unwrap_or_default()
    }

    /// Stops the oldest job that is past its grace and keeps out a visitor who has none.
    fn make_room(&mut self, now: Instant) {
        if self.last_stop.is_some_and(|last| now - last < WINDING_UP) {
            return;
        }
        let kept_out = self
            .waiting
            .iter()
            .filter(|(_, group)| group.iter().any(|(client, _)| self.jobs_of(*client) == 0));
        let mut obstacles = kept_out.flat_map(|(key, _)| self.obstacles(*key, now));
        let oldest =
            obstacles.find(|(job, since)| now - *since >= self.policy.grace && !job.cancel.is_cancelled());
        if let Some((job, _)) = oldest {
            job.cancel.cancel();
            self.last_stop = Some(now);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A lane of two turns, on a clock that the test moves.
    struct Bench {
        queue: Queue<u64>,
        jobs: Vec<Job>,
        now: Instant,
    }

    impl Bench {
        fn new() -> Self {
            let policy =
                Policy { turns: 2, each: 2, slice: Duration::from_secs(1), grace: Duration::from_secs(100) };
            Self { queue: Queue::new(policy), jobs: Vec::new(), now: Instant::now() }
        }

        fn ask(&mut self, address: u8, cookie: u8, stranger: bool) -> u64 {
            let (id, client) = (self.jobs.len() as u64, Client::numbered(address, cookie));
            self.jobs.push(Job { id, client, stranger, cancel: Cancel::default() });
            self.queue.join(self.jobs[id as usize].clone(), id);
            id
        }

        /// The jobs that start within some seconds, if none ends.
        fn started(&mut self, seconds: usize) -> Vec<u64> {
            let second = |_| {
                self.now += Duration::from_secs(1);
                std::iter::from_fn(|| self.queue.next(self.now)).collect::<Vec<_>>()
            };
            (0..seconds).flat_map(second).collect()
        }

        fn stopped(&self) -> Vec<u64> {
            self.jobs.iter().filter(|job| job.cancel.is_cancelled()).map(|job| job.id).collect()
        }
    }

    #[test]
    fn turns_go_round_the_addresses_and_then_their_visitors() {
        let mut bench = Bench::new();
        for (address, cookie) in [(1, 1), (1, 1), (1, 1), (1, 2), (1, 3), (2, 1), (2, 1), (1, 4)] {
            bench.ask(address, cookie, false);
        }
        bench.queue.leave(&bench.jobs[7]);
        let serve = || bench.queue.next(bench.now).inspect(|&id| bench.queue.leave(&bench.jobs[id as usize]));
        assert_eq!(std::iter::from_fn(serve).collect::<Vec<_>>(), [0, 5, 3, 6, 4, 1, 2]);
        assert!(!bench.queue.is_waited_for());
    }

    #[test]
    fn slow_visitors_have_one_job_each_and_keep_nobody_out() {
        let mut bench = Bench::new();
        for cookie in (0..40).map(|request| request % 4) {
            bench.ask(1, cookie, false);
        }
        assert_eq!(bench.started(200), [0, 1, 2, 3]);
        let others = [bench.ask(1, 8, false), bench.ask(1, 9, true)];
        assert_eq!((bench.started(1), bench.stopped()), (others.into(), vec![]));
    }

    #[test]
    fn made_up_cookies_hold_up_only_strangers_at_their_address() {
        let mut bench = Bench::new();
        for cookie in 10..50 {
            bench.ask(1, cookie, true);
        }
        assert_eq!(bench.started(10).len(), OF_STRANGERS);
        let others = [bench.ask(1, 1, false), bench.ask(2, 1, true)];
        assert_eq!((bench.started(1), bench.stopped()), (others.into(), vec![]));
        // Past their grace they make room for the strangers behind them, at nobody else's cost.
        assert_eq!((bench.started(200), bench.stopped()), (vec![], vec![0, 1, 2, 3, 4]));
        bench.queue.leave(&bench.jobs[0]);
        assert_eq!(bench.started(1), [5]);
    }

    #[test]
    fn slow_jobs_are_limited_by_address_and_in_all() {
        let mut bench = Bench::new();
        // Two start at a time, before either is slow.
        for (address, expected) in (1..).zip([&[12, 4][..], &[2; 24], &[0]].concat()) {
            for cookie in 0..40 {
                bench.ask(address, cookie, false);
            }
            assert_eq!(bench.started(20).len(), expected);
        }
    }
}
