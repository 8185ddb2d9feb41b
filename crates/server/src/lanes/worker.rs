//! The threads of one job, whose priority falls as the job grows old.
//!
//! This is a multilevel feedback queue with the operating system as its scheduler, which unlike ours can
//! preempt a job that never looks at its budget. Only Linux has a priority for each thread that another
//! thread can set; elsewhere all jobs stay level.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use partita_core::{Error, ErrorKind, Result};

use crate::sync::lock;

/// A job that ends within this time is quick.
pub const QUICK: Duration = Duration::from_millis(20);
/// At each of these ages a job's niceness rises by 10, which leaves it a tenth of its weight.
const DEMOTIONS: [Duration; 2] = [QUICK, Duration::from_millis(1500)];

pub struct Worker {
    /// A job's parallel loops stay in here.
    pool: rayon::ThreadPool,
    threads: Arc<Mutex<Vec<system::Thread>>>,
    demotions: usize,
}

impl Worker {
    pub fn new(width: usize) -> Result<Self> {
        let threads = Arc::new(Mutex::new(Vec::new()));
        let started = Arc::clone(&threads);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(width);
        let pool = pool.start_handler(move |_| lock(&started).push(system::this_thread())).build();
        let pool = pool.map_err(|error| {
            Error::unusable(ErrorKind::Internal, format!("cannot start a thread: {error}"))
        })?;
        Ok(Self { pool, threads, demotions: 0 })
    }

    pub fn width(&self) -> usize {
        self.pool.current_num_threads()
    }

    pub fn spawn(&self, job: impl FnOnce() + Send + 'static) {
        self.pool.spawn(job);
    }

    /// Lowers its priority to that of a job of this age.
    pub fn give_way(&mut self, age: Duration) {
        while DEMOTIONS.get(self.demotions).is_some_and(|due| age >= *due) {
            lock(&self.threads).iter().for_each(system::demote);
            self.demotions += 1;
        }
    }

    /// Raising a priority again takes privileges, so a worker that gave way is not used twice.
    pub fn is_reusable(&self) -> bool {
        self.demotions == 0
    }
}

#[cfg(target_os = "linux")]
mod system {
    use rustix::process::{getpriority_process, setpriority_process};
    pub use rustix::thread::{Pid as Thread, gettid as this_thread};

    pub fn demote(&thread: &Thread) {
        // Where this is forbidden, the job only stays level with the others.
        let _ =
            getpriority_process(Some(thread)).and_then(|nice| setpriority_process(Some(thread), nice + 10));
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub struct Thread;

    pub fn this_thread() -> Thread {
        Thread
    }

    pub fn demote(_: &Thread) {}
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn all_of_an_old_job_gives_way_and_nothing_else_does() {
        let nice = || rustix::process::getpriority_process(Some(system::this_thread())).unwrap();
        let (mut worker, usual) = (Worker::new(2).unwrap(), nice());
        for (age, rise) in [(Duration::ZERO, 0), (QUICK, 10), (QUICK, 10), (Duration::MAX, 20)] {
            worker.give_way(age);
            assert_eq!(worker.pool.broadcast(|_| nice()), [(usual + rise).min(19); 2]);
            assert_eq!((nice(), worker.is_reusable()), (usual, rise == 0));
        }
    }
}
