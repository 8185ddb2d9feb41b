//! Computing, kept off the request threads and shared among visitors.
//!
//! Each kind of work queues in a [`Lane`] of its own. `queue` decides whose job starts, `worker` makes
//! old jobs give way to young ones, and `memory` keeps large ones apart. So slow work delays other slow
//! work, and never a quick move.

mod memory;
mod queue;
mod worker;

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use partita_core::{Budget, Cancel, Error, ErrorKind, Result};
use tokio::sync::{Notify, oneshot};

use crate::cache::Cache;
use crate::client::Client;
use crate::reply::busy;
use crate::sync::lock;
use memory::Memory;
pub use memory::Reservation;
use queue::{Job, Policy, Queue};
use worker::{QUICK, Worker};

/// The longest that a job is given.
const MAX_TIME: Duration = Duration::from_secs(30);
/// The same for a search that the user of this machine watches, and can stop.
const MAX_WATCHED_TIME: Duration = Duration::from_secs(600);
/// The longest wait for a turn in a lane.
const MAX_WAIT: Duration = Duration::from_secs(20);
/// How often the queues are looked at while anyone waits, since time alone frees turns.
const TICK: Duration = Duration::from_millis(4);

#[derive(Clone, Copy)]
pub enum Lane {
    /// Judging the moves of games in progress.
    Judging,
    /// Reading, replaying and drawing records.
    Drawing,
    /// The computer's moves.
    Thinking,
    /// Hints, evaluations and map studies.
    Analysis,
}

impl Lane {
    const ALL: [Self; 4] = [Self::Judging, Self::Drawing, Self::Thinking, Self::Analysis];

    fn policy(self, cores: usize) -> Policy {
        let (turns, slice, grace) = match self {
            Self::Judging | Self::Drawing => (2 * cores, QUICK, 2),
            // Their usual searches end within the slice, and the longest analysis within the grace.
            Self::Thinking | Self::Analysis => (cores, Duration::from_millis(1200), 6),
        };
        Policy { turns, each: cores.max(2), slice, grace: Duration::from_secs(grace) }
    }

    fn busy(self) -> Error {
        busy(["moves being judged", "pictures being drawn", "computer moves", "analyses"][self as usize])
    }
}

/// How long a job has.
#[derive(Clone, Copy)]
pub enum Time {
    /// It has a natural end, but is stopped at [`MAX_TIME`].
    Capped,
    /// The same, but its client can stop it. So this machine's user has [`MAX_WATCHED_TIME`].
    Watched,
    /// A search, which may use all of this.
    Search(Duration),
    /// For what the server has promised to do.
    Unlimited,
}

pub struct Lanes {
    cores: usize,
    state: Mutex<State>,
    /// Those who have had a quick job. The others are strangers.
    known: Cache<Client, ()>,
    memory: Memory,
    pub slow_job_ended: Notify,
}

struct State {
    queues: [Queue<oneshot::Sender<()>>; 4],
    /// By job, with its start.
    working: HashMap<u64, (Worker, Client, Instant)>,
    idle: Vec<Worker>,
    jobs: u64,
    ticking: bool,
}

/// The lanes as one client may use them.
#[derive(Clone)]
pub struct Share {
    lanes: Arc<Lanes>,
    pub client: Client,
}

/// The right to run in a lane. Whoever needs a lock as well takes this first, so that nobody waits
/// for a lock behind someone whose share is used up. Dropping it cancels its job.
pub struct Turn(Arc<Place>);

/// A place in a queue, which is held until the job has really ended.
struct Place {
    lanes: Arc<Lanes>,
    lane: Lane,
    job: Job,
}

impl Lanes {
    pub fn new() -> Arc<Self> {
        let cores = rayon::current_num_threads();
        let queues = Lane::ALL.map(|lane| Queue::new(lane.policy(cores)));
        let state = State { queues, working: HashMap::new(), idle: Vec::new(), jobs: 0, ticking: false };
        Arc::new(Self {
            cores,
            state: Mutex::new(state),
            known: Cache::new(8 << 20),
            memory: Memory::default(),
            slow_job_ended: Notify::new(),
        })
    }

    pub fn share(self: &Arc<Self>, client: Client) -> Share {
        Share { lanes: Arc::clone(self), client }
    }

    async fn tick(self: Arc<Self>) {
        loop {
            tokio::time::sleep(TICK).await;
            let mut state = lock(&self.state);
            Lane::ALL.into_iter().for_each(|lane| state.start_jobs(lane));
            state.ticking = state.queues.iter().any(Queue::is_waited_for);
            if !state.ticking {
                return;
            }
        }
    }
}

impl State {
    fn start_jobs(&mut self, lane: Lane) {
        while let Some(waiter) = self.queues[lane as usize].next(Instant::now()) {
            // One who has just left gives the turn back by leaving.
            let _ = waiter.send(());
        }
    }
}

impl Share {
    pub async fn turn(&self, lane: Lane) -> Result<Turn> {
        let (lanes, client) = (Arc::clone(&self.lanes), self.client);
        let (stranger, (call, called)) = (lanes.known.get(&client).is_none(), oneshot::channel());
        let job = {
            let mut state = lock(&lanes.state);
            // A job gives way only once someone else has come, so a user who is alone loses nothing.
            for (worker, _, since) in state.working.values_mut().filter(|(_, owner, _)| *owner != client) {
                worker.give_way(since.elapsed());
            }
            state.jobs += 1;
            let job = Job { id: state.jobs, client, stranger, cancel: Cancel::default() };
            state.queues[lane as usize].join(job.clone(), call);
            state.start_jobs(lane);
            if state.queues[lane as usize].is_waited_for() && !std::mem::replace(&mut state.ticking, true) {
                tokio::spawn(Arc::clone(&lanes).tick());
            }
            job
        };
        let turn = Turn(Arc::new(Place { lanes, lane, job }));
        tokio::time::timeout(MAX_WAIT, called).await.map(|_| turn).map_err(|_| lane.busy())
    }

    /// For a job to call before it takes about this many bytes. It blocks.
    pub fn reserve(&self, bytes: usize, budget: &Budget) -> Result<Reservation> {
        self.lanes.memory.reserve(bytes, budget)
    }

    /// Waits for a turn, and runs a job that has a natural end.
    pub async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        job: impl FnOnce(&Budget) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.turn(lane).await?.run(Time::Capped, job).await
    }
}

impl Turn {
    pub async fn run<T: Send + 'static>(
        &mut self,
        time: Time,
        job: impl FnOnce(&Budget) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let Place { lanes, lane, job: Job { id, client, cancel, .. } } = &*self.0;
        let budget = Budget::new(0).with_cancel(cancel);
        let budget = match time {
            Time::Watched if client.is_local() => budget.with_timeout(MAX_WATCHED_TIME),
            Time::Capped | Time::Watched => budget.with_timeout(MAX_TIME),
            Time::Search(time) => budget.with_time(Some(time.max(Duration::from_millis(1)))),
            Time::Unlimited => budget,
        };
        // Another machine's job leaves half of the cores to the rest.
        let width = if client.is_local() { lanes.cores } else { lanes.cores.div_ceil(2) };
        let idle = {
            let idle = &mut lock(&lanes.state).idle;
            idle.iter().rposition(|worker| worker.width() == width).map(|index| idle.remove(index))
        };
        let worker = idle.map_or_else(|| Worker::new(width), Ok)?;
        let ((answer, answered), place) = (oneshot::channel(), Arc::clone(&self.0));
        let work = move || {
            // A panic is reported below, instead of ending every game.
            let outcome = catch_unwind(AssertUnwindSafe(|| job(&budget)));
            place.finish();
            drop(place);
            drop(answer.send(outcome));
        };
        lock(&lanes.state).working.entry(*id).or_insert((worker, *client, Instant::now())).0.spawn(work);
        match answered.await {
            // It was stopped to make room for another.
            Ok(Ok(Err(error))) if error.kind == ErrorKind::Limit && cancel.is_cancelled() => Err(lane.busy()),
            Ok(Ok(outcome)) => outcome,
            _ => Err(Error::unusable(ErrorKind::Internal, "the server failed at this; please report it")),
        }
    }

    /// Keeps the turn taken for a while, as the price of work that is done for its client elsewhere.
    pub fn charge(&self, time: Duration) {
        if !time.is_zero() {
            let place = Arc::clone(&self.0);
            tokio::spawn(async move {
                tokio::time::sleep(time).await;
                drop(place);
            });
        }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.0.job.cancel.cancel();
    }
}

impl Place {
    /// Frees the worker of a job that has ended.
    fn finish(&self) {
        let mut state = lock(&self.lanes.state);
        let (worker, client, since) = state.working.remove(&self.job.id).expect("a job has a worker");
        if worker.is_reusable() && state.idle.len() < 2 * self.lanes.cores.min(4) {
            state.idle.push(worker);
        }
        if since.elapsed() >= QUICK {
            self.lanes.slow_job_ended.notify_one();
        } else if self.job.stranger {
            self.lanes.known.keep(client, (), 0);
        }
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut state = lock(&self.lanes.state);
        state.queues[self.lane as usize].leave(&self.job);
        state.start_jobs(self.lane);
    }
}

#[cfg(test)]
mod tests {
    use partita_core::Termination;

    use super::*;

    #[tokio::test]
    async fn endless_jobs_starve_nobody_and_are_cancelled_when_abandoned() {
        let (lanes, (report, mut reports)) = (Lanes::new(), tokio::sync::mpsc::unbounded_channel());
        let endless = |cookie| {
            let (share, report) = (lanes.share(Client::numbered(1, cookie)), report.clone());
            let job = move |budget: &Budget| {
                report.send(None).unwrap();
                while !budget.is_interrupted() {
                    std::thread::sleep(Duration::from_millis(1));
                }
                report.send(budget.interruption()).unwrap();
                Ok(())
            };
            tokio::spawn(async move { share.run(Lane::Drawing, job).await })
        };
        let tasks = [1, 2, 3, 4].map(endless);
        for _ in &tasks {
            assert_eq!(reports.recv().await, Some(None));
        }
        let other = lanes.share(Client::numbered(1, 5));
        assert_eq!(other.run(Lane::Drawing, |_| Ok(7)).await, Ok(7));
        let panicked = other.run::<()>(Lane::Drawing, |_| panic!("on purpose")).await;
        assert_eq!(panicked.unwrap_err().kind, ErrorKind::Internal);
        for task in tasks {
            task.abort();
            assert_eq!(reports.recv().await, Some(Some(Termination::Cancelled)));
        }
    }
}
