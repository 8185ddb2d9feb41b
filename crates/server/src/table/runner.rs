//! The task that runs a table: it takes actions one at a time, keeps the time and moves for the
//! computer. It ends, and frees the table, once nobody is connected and no clock is running.
//!
//! Every change comes with a turn in a lane, taken beforehand. So the table never waits for one
//! visitor's share while another has something to say.

use std::borrow::BorrowMut;
use std::future::pending;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use partita_core::{Budget, Error, ErrorKind, Result};
use partita_engines::{Choice, Computer};
use partita_games::AnyMove;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::{Instant, sleep, sleep_until};

use super::live::Live;
use super::{Action, Player, Published, Report, Ruling, Snapshot, Table};
use crate::identity::{Hash, Visitor};
use crate::lanes::{Lane, Share, Time, Turn};
use crate::positions::Positions;
use crate::quota::Lease;
use crate::store::Store;

/// How long the computer thinks, unless its clock is short.
const THINKING: Duration = Duration::from_millis(1000);
/// The least time between a move and the computer's answer, so that each can be seen.
const PAUSE: Duration = Duration::from_millis(350);
/// How long a table with nobody at it stays in memory, and the wait before a failed step is tried again.
const IDLE: Duration = Duration::from_secs(5);
/// The longest that the clocks of a table that has been loaded wait for its players to come back.
const COMEBACK: Duration = Duration::from_secs(120);

/// Takes a room's id and a report on one of its games. It must not block.
pub type Reporter = Arc<dyn Fn(&str, Report) + Send + Sync>;

enum Input {
    Action(Action, Hash),
    Ruling(Ruling),
}

struct Submission {
    input: Input,
    at: Instant,
    share: Share,
    turn: Turn,
    answer: oneshot::Sender<Result<()>>,
}

/// A connection to a running table, which keeps it running.
#[derive(Clone)]
pub struct Handle {
    requests: mpsc::Sender<Submission>,
    live: watch::Receiver<Live>,
}

/// Where a running table's handle is found.
pub(super) type Slot = tokio::sync::Mutex<Option<Handle>>;

impl Handle {
    /// Returns once the action has been stored.
    pub async fn act(&self, action: Action, visitor: &Visitor, share: &Share) -> Result<()> {
        self.submit(Input::Action(action, visitor.hash.clone()), share).await
    }

    /// The same for a ruling of the table's room.
    pub async fn rule(&self, ruling: Ruling, share: &Share) -> Result<()> {
        self.submit(Input::Ruling(ruling), share).await
    }

    async fn submit(&self, input: Input, share: &Share) -> Result<()> {
        let (at, (answer, answered)) = (Instant::now(), oneshot::channel());
        let turn = share.turn(Lane::Judging).await?;
        let submission = Submission { input, at, share: share.clone(), turn, answer };
        let gone = || Error::unusable(ErrorKind::Internal, "this game stopped running; reload the page");
        self.requests.send(submission).await.map_err(|_| gone())?;
        answered.await.map_err(|_| gone())?
    }

    pub(super) fn is_running(&self) -> bool {
        !self.requests.is_closed()
    }

    pub fn room(&self) -> Option<String> {
        self.live.borrow().table().room.clone()
    }

    /// Whether the visitor holds a seat, and has yet to come to it or to come back.
    pub fn expects(&self, visitor: &Visitor) -> bool {
        self.live.borrow().expects(&visitor.hash)
    }

    pub fn snapshot(&mut self, visitor: &Visitor) -> Snapshot {
        let live = self.live.borrow_and_update().clone();
        live.snapshot(visitor, Instant::now())
    }

    /// Waits until there is something newer than the last snapshot. False if there never will be.
    pub async fn changed(&mut self) -> bool {
        self.live.changed().await.is_ok()
    }
}

/// The computer's move, when it was found, and a turn to play it in.
type Thought = (Choice<AnyMove>, Instant, Turn);

pub(super) struct Runner {
    store: Arc<Store>,
    positions: Arc<Positions>,
    reporter: Reporter,
    live: watch::Sender<Live>,
    queue: mpsc::Receiver<Submission>,
    /// Who is charged for the clock and the computer: the last player to act, or else whoever came first.
    patron: Share,
    bytes: Lease,
    /// The computer's search for the present position. Dropping it cancels the search.
    thinking: Option<Pin<Box<dyn Future<Output = Result<Thought>> + Send>>>,
}

/// Awaits a future, or for ever if there is none.
async fn when<F: Future>(future: Option<F>) -> F::Output {
    match future {
        Some(future) => future.await,
        None => pending().await,
    }
}

impl Runner {
    pub fn new(
        published: Published,
        patron: Share,
        bytes: Lease,
        store: Arc<Store>,
        positions: Arc<Positions>,
        reporter: Reporter,
    ) -> (Self, Handle) {
        published.offer_to(&positions);
        let (live, watcher) = watch::channel(Live::loaded(published, Instant::now(), COMEBACK));
        let (requests, queue) = mpsc::channel(16);
        (
            Self { store, positions, reporter, live, queue, patron, bytes, thinking: None },
            Handle { requests, live: watcher },
        )
    }

    pub async fn run(mut self, slot: &Slot) {
        loop {
            let live = self.live.borrow().clone();
            if self.thinking.is_none() {
                self.thinking = think(&live, self.patron.clone()).map(|thought| Box::pin(thought) as _);
            }
            let patron = self.patron.clone();
            let time_up = live.deadline().map(async |deadline| {
                sleep_until(deadline).await;
                patron.turn(Lane::Judging).await
            });
            let outcome = tokio::select! {
                biased;
                turn = when(time_up) => async { self.run_out(turn?).await }.await,
                Some(submission) = self.queue.recv() => self.answer(submission).await,
                thought = when(self.thinking.as_mut()) => self.move_for_computer(thought).await,
                () = sleep(IDLE) => Ok(()),
            };
            // A full lane has been waited for already.
            let failure = outcome.err().filter(|error| error.kind != ErrorKind::Busy);
            if let Some(error) = &failure {
                eprintln!("error in a game: {error}");
                sleep(IDLE).await;
            }
            if (self.live.borrow().deadline().is_none() || failure.is_some())
                && self.live.receiver_count() == 1
            {
                let mut place = slot.lock().await;
                if self.live.receiver_count() == 1 {
                    *place = None;
                    return;
                }
            }
        }
    }

    async fn answer(&mut self, submission: Submission) -> Result<()> {
        let Submission { input, at, share, mut turn, answer } = submission;
        // The table may still be waiting for a turn in which to say that the time is up.
        let mut outcome = if self.live.borrow().is_late(at) { self.run_out(&mut turn).await } else { Ok(()) };
        if outcome.is_ok() {
            outcome = match input {
                Input::Action(action, by) => {
                    let actor = by.clone();
                    let edit = move |table: &mut Table, now, budget: &_| table.act(action, &by, now, budget);
                    self.change(turn, at, Some(actor), edit).await.inspect(|()| self.patron = share)
                }
                Input::Ruling(ruling) => {
                    self.change(turn, at, None, |table, now, _| table.obey(ruling, now).map(|()| None)).await
                }
            };
        }
        // The asker may have left.
        let _ = answer.send(outcome);
        Ok(())
    }

    async fn run_out(&mut self, turn: impl BorrowMut<Turn>) -> Result<()> {
        self.change(turn, Instant::now(), None, |table, _, _| table.run_out().map(|()| None)).await
    }

    async fn move_for_computer(&mut self, thought: Result<Thought>) -> Result<()> {
        self.thinking = None;
        let (Choice { play, why, .. }, at, turn) = thought?;
        if self.live.borrow().is_late(at) {
            return self.run_out(turn).await;
        }
        let edit = move |table: &mut Table, now, _: &_| {
            let play = play.to_string();
            if !table.has_room_for(&play) {
                return table.end_at_limit().map(|()| None);
            }
            table.play(&play, now)?;
            table.why = why;
            Ok(None)
        };
        self.change(turn, at, None, edit).await
    }

    /// Edits a copy of the table as of an instant, stores it, and only then shows it.
    async fn change(
        &mut self,
        mut turn: impl BorrowMut<Turn>,
        at: Instant,
        by: Option<Hash>,
        edit: impl FnOnce(&mut Table, u64, &Budget) -> Result<Option<Table>> + Send + 'static,
    ) -> Result<()> {
        let old = self.live.borrow().clone();
        let (before, now) = (old.clone(), old.time_at(at).min(old.table().deadline().unwrap_or(u64::MAX)));
        let patron = self.patron.clone();
        let job = move |budget: &Budget| {
            let _memory = patron.reserve(before.published.appetite, budget)?;
            let mut table = before.table().clone();
            let rematch = edit(&mut table, now, budget)?.map(Published::of);
            Ok((Published::of(table), rematch.map(|(rematch, row)| (row, rematch.holders()))))
        };
        let ((published, row), rematch) = turn.borrow_mut().run(Time::Capped, job).await?;
        turn.borrow_mut().charge(row.time_to_write());
        drop(turn);
        for (row, holders) in rematch.into_iter().chain([(row, published.holders())]) {
            self.store.save(row, holders).await?;
        }
        if old.starts_new_turn(&published.table) {
            self.thinking = None;
        }
        self.bytes.set(published.bytes());
        published.offer_to(&self.positions);
        // The room hears first, so whoever sees the change finds it in the room too.
        if let Some(room) = &published.table.room {
            (self.reporter)(room, Report::of(&published));
        }
        self.live.send_replace(old.after(published, by.as_ref(), Instant::now()));
        Ok(())
    }
}

/// The computer's search, if it is to move.
fn think(live: &Live, patron: Share) -> Option<impl Future<Output = Result<Thought>> + use<>> {
    let (table, deadline) = (live.table(), live.deadline());
    let Player::Computer(name) = &table.seating.seats[table.turn()?].player else { return None };
    if table.is_waiting() {
        return None;
    }
    let (computer, position, seed) =
        (name.parse::<Computer>(), Arc::clone(&table.position), table.seating.seed);
    let (asker, appetite) = (patron.clone(), live.published.appetite);
    let search = move |budget: &Budget| {
        let _memory = asker.reserve(appetite, budget)?;
        computer?.choose(&position, &budget.clone().with_seed(seed))
    };
    let time = move || deadline.map_or(THINKING, |deadline| THINKING.min((deadline - Instant::now()) / 15));
    Some(async move {
        let pause = sleep(PAUSE.min(time()));
        let choice = patron.turn(Lane::Thinking).await?.run(Time::Search(time()), search).await?;
        pause.await;
        Ok((choice, Instant::now(), patron.turn(Lane::Judging).await?))
    })
}
