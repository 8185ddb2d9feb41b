//! Plays many games at once without overbooking the cores.
//!
//! In a game only one seat thinks at a time. So each game in progress gets cores of its own, on which its
//! engines search and its bots start and think.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use partita_core::{Budget, Cancel, Error, Result};

use crate::capacity::Capacity;
use crate::plan::Schedule;
use crate::referee::Referee;
use crate::{Launcher, Plan, Played, Seat};

/// Plays the games with these numbers on at most `threads` cores. `collect` gets each as it ends, and says
/// whether to go on. Games that are in progress when the run stops are dropped.
pub fn play_games(
    plan: &Plan,
    numbers: &[usize],
    launcher: &Launcher,
    threads: usize,
    stop: &Budget,
    mut collect: impl FnMut(Played) -> Result<bool>,
) -> Result<()> {
    let schedule = plan.schedule()?;
    let cores = threads.clamp(1, thread::available_parallelism().map_or(1, NonZero::get));
    let programs = plan.players.iter().filter(|player| matches!(player.seat, Seat::Program(_))).count();
    let Capacity { tables, bots } =
        Capacity::of_this_process(cores.min(numbers.len()), schedule.seats, programs)?;
    let done = Cancel::default();
    let stop = stop.clone().untimed().with_cancel(&done);
    let fixtures = Fixtures { plan, schedule, launcher, bots, stop, numbers, next: AtomicUsize::new(0) };

    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(tables);
        for sender in std::iter::repeat_n(sender, tables) {
            let fixtures = &fixtures;
            scope.spawn(move || {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(cores / tables).build();
                let pool = pool.map_err(|error| Error::impossible(format!("cannot start threads: {error}")));
                let deliver = |played| sender.send(Ok(played)).is_ok();
                let outcome = pool.and_then(|pool| pool.install(|| fixtures.serve(deliver)));
                // Nobody listens once the run is over.
                if let Err(error) = outcome {
                    drop(sender.send(Err(error)));
                }
            });
        }
        let last = results.into_iter().map(|played| collect(played?)).find(|more| *more != Ok(true));
        done.cancel();
        last.transpose().map(drop)
    })
}

struct Fixtures<'a> {
    plan: &'a Plan,
    schedule: Schedule,
    launcher: &'a Launcher,
    /// The most bots that one table has running.
    bots: usize,
    stop: Budget,
    numbers: &'a [usize],
    next: AtomicUsize,
}

impl Fixtures<'_> {
    /// Plays games one after another until none is left or wanted.
    fn serve(&self, deliver: impl Fn(Played) -> bool) -> Result<()> {
        let mut referee = Referee::new(self.plan, self.launcher, self.bots, &self.stop)?;
        while let Some(&number) = self.numbers.get(self.next.fetch_add(1, Ordering::Relaxed)) {
            let played = referee.play(&self.schedule.fixture(number)?);
            if !played.map_err(|error| error.within(format_args!("game {number}")))?.is_some_and(&deliver) {
                break;
            }
        }
        Ok(())
    }
}
