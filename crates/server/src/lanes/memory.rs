//! Working memory. A job that is known to need much of it waits until there is room.
//!
//! Middling and large jobs wait apart, so that the largest hold up only each other.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use partita_core::{Budget, Result};

use crate::reply::busy;
use crate::sync::lock;

/// The least bytes of a middling job and of a large one. Smaller jobs are limited by their number.
const CLASSES: [usize; 2] = [8 << 20, 32 << 20];
/// What the jobs of a class may need together. One that needs more runs alone.
const ROOM: usize = 80 << 20;
/// How often a job that waits looks at its budget.
const POLL: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Memory([Arc<Class>; 2]);

#[derive(Default)]
struct Class {
    line: Mutex<Line>,
    changed: Condvar,
}

#[derive(Default)]
struct Line {
    /// The number and the bytes of each job, in the order they came. Those that fit, from the first, run.
    jobs: VecDeque<(u64, usize)>,
    count: u64,
}

/// Given back when it is dropped.
#[must_use]
pub struct Reservation(Option<(Arc<Class>, u64)>);

impl Memory {
    /// Blocks until there is room, or the budget ends.
    pub fn reserve(&self, bytes: usize, budget: &Budget) -> Result<Reservation> {
        let Some(class) = CLASSES.iter().rposition(|&least| bytes >= least) else {
            return Ok(Reservation(None));
        };
        let class = &self.0[class];
        let mut line = lock(&class.line);
        line.count += 1;
        let (own, bytes) = (line.count, bytes.min(ROOM));
        line.jobs.push_back((own, bytes));
        let reservation = Reservation(Some((Arc::clone(class), own)));
        while line.jobs.iter().filter(|job| job.0 <= own).map(|job| job.1).sum::<usize>() > ROOM {
            if budget.is_interrupted() {
                drop(line);
                return Err(busy("memory for large games and maps"));
            }
            line = class.changed.wait_timeout(line, POLL).unwrap_or_else(PoisonError::into_inner).0;
        }
        Ok(reservation)
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if let Some((class, own)) = &self.0 {
            lock(&class.line).jobs.retain(|job| job.0 != *own);
            class.changed.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_jobs_wait_for_each_other_and_hold_up_no_smaller_one() {
        let (memory, no_time) = (Memory::default(), Budget::new(0).with_timeout(Duration::ZERO));
        let at_once = |megabytes: usize| memory.reserve(megabytes << 20, &no_time).ok();
        let huge = at_once(900).unwrap();
        assert!(at_once(32).is_none());
        let middling = [30, 30, 30, 1].map(at_once);
        assert_eq!(middling.each_ref().map(Option::is_some), [true, true, false, true]);
        std::thread::scope(|scope| {
            let patient = Budget::new(0).with_timeout(Duration::from_secs(60));
            let memory = &memory;
            let waiter = scope.spawn(move || memory.reserve(ROOM, &patient).is_ok());
            drop(huge);
            assert!(waiter.join().unwrap());
        });
    }
}
