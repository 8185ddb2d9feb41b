//! The task that runs a room: it feeds the state machine one event at a time, and carries out the effects.
//!
//! Nobody sees a state before it is stored. If storing fails, the task ends and its sockets close. Their
//! clients come back to a room loaded afresh, exactly as after a restart.

use std::sync::Arc;
use std::time::Duration;

use partita_core::{Budget, Error, ErrorKind, Result};
use partita_games::Game;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::{Instant, timeout_at};

use super::events::Event;
use super::state::{Effect, Room};
use crate::appetite::appetite;
use crate::identity::{Hash, random_text};
use crate::lanes::{Lane, Share, Time};
use crate::positions::{self, Known};
use crate::records;
use crate::store::{Store, StoredGame, StoredRoom};
use crate::table::{Player, Published, Report, Ruling, Seat, Table, Tables};

/// How long a room with nobody in it stays in memory.
const IDLE: Duration = Duration::from_secs(5);

type Query = Box<dyn FnOnce(Result<(&Room, &Arc<StoredRoom>)>) + Send>;

/// One queue carries them all, so a question is answered in the light of everything that was sent before it.
pub(super) enum Request {
    Event(Event, Option<oneshot::Sender<Result<()>>>),
    Query(Query),
}

impl Request {
    pub fn refuse(self, error: Error) {
        match self {
            // The asker may have left.
            Self::Event(_, answer) => drop(answer.map(|answer| answer.send(Err(error)))),
            Self::Query(query) => query(Err(error)),
        }
    }
}

/// A connection to a running room, which keeps it running.
#[derive(Clone)]
pub struct Handle {
    pub(super) requests: mpsc::UnboundedSender<Request>,
    pub(super) changes: watch::Receiver<()>,
}

/// Someone's presence in a room, which ends when this is dropped.
pub struct Attendance {
    pub room: Handle,
    holder: Hash,
}

impl Drop for Attendance {
    fn drop(&mut self) {
        self.room.notify(Event::Disconnected(self.holder.clone()));
    }
}

fn stopped() -> Error {
    Error::unusable(ErrorKind::Busy, "this room is being loaded again; try again shortly")
}

impl Handle {
    /// Sends an event without waiting. A room that has stopped needs none: it will be loaded as it is then.
    pub fn notify(&self, event: Event) {
        let _ = self.requests.send(Request::Event(event, None));
    }

    /// Sends an event at once. Its answer comes when the effects are stored.
    pub fn tell(&self, event: Event) -> impl Future<Output = Result<()>> + use<> {
        let (answer, answered) = oneshot::channel();
        // If it fails, so does the wait.
        let _ = self.requests.send(Request::Event(event, Some(answer)));
        async { answered.await.map_err(|_| stopped())? }
    }

    pub async fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&Room, &Arc<StoredRoom>) -> T + Send + 'static,
    ) -> Result<T> {
        let (answer, answered) = oneshot::channel();
        let query: Query =
            Box::new(|found| drop(answer.send(found.map(|(room, stored)| question(room, stored)))));
        self.requests.send(Request::Query(query)).map_err(|_| stopped())?;
        answered.await.map_err(|_| stopped())?
    }

    pub async fn attend(self, holder: &Hash) -> Result<Attendance> {
        let connected = self.tell(Event::Connected(holder.clone()));
        // It exists before the wait, so that one who hangs up meanwhile is counted out again.
        let attendance = Attendance { room: self, holder: holder.clone() };
        connected.await.map(|()| attendance)
    }

    /// Waits for the next event. False if there will be none.
    pub async fn changed(&mut self) -> bool {
        self.changes.changed().await.is_ok()
    }

    pub async fn stopped(&self) {
        let mut changes = self.changes.clone();
        while changes.changed().await.is_ok() {}
    }
}

pub(super) struct Runner {
    store: Arc<Store>,
    tables: Arc<Tables>,
    /// The room's own, so that it never waits behind one pupil's work.
    share: Share,
    stored: Arc<StoredRoom>,
    room: Room,
    loaded: Instant,
}

impl Runner {
    pub async fn load(
        id: String,
        store: Arc<Store>,
        tables: Arc<Tables>,
        opener: &Share,
        share: Share,
    ) -> Result<Self> {
        let (reader, asker) = (Arc::clone(&store), opener.clone());
        let read = move |budget: &_| {
            let found = reader.room(&id)?;
            let record = records::read(&found.0.record)?;
            let _memory = asker.reserve(appetite(record.rules.get(), &[]), budget)?;
            let seats = positions::start(record.rules.get())?.game().seats();
            Ok((Room::load(&reader, &found, seats, random_text(16))?, Arc::new(found.0)))
        };
        let ((room, effects), stored) = opener.run(Lane::Drawing, read).await?;
        let mut runner = Self { store, tables, share, stored, room, loaded: Instant::now() };
        runner.carry_out(effects).await.map(|()| runner)
    }

    /// Serves requests until none has come for a while and time alone will change nothing.
    pub async fn run(
        &mut self,
        queue: &mut mpsc::UnboundedReceiver<Request>,
        changes: &watch::Sender<()>,
    ) -> Result<()> {
        loop {
            let tick = self.room.next_tick().map(|ms| self.loaded + Duration::from_millis(ms));
            let (event, answer) = match timeout_at(tick.unwrap_or(Instant::now() + IDLE), queue.recv()).await
            {
                Ok(Some(Request::Event(event, answer))) => (event, answer),
                Ok(Some(Request::Query(query))) => {
                    query(Ok((&self.room, &self.stored)));
                    continue;
                }
                Err(_) if tick.is_some() => (Event::Tick, None),
                Err(_) | Ok(None) => return Ok(()),
            };
            let (outcome, failure) = match self.room.apply(event, self.now()) {
                Ok(effects) => {
                    let done = self.carry_out(effects).await;
                    (done.clone(), done.err())
                }
                Err(refusal) => (Err(refusal), None),
            };
            // The asker may have left.
            let _ = answer.map(|answer| answer.send(outcome));
            failure.map_or(Ok(()), Err)?;
            changes.send_replace(());
        }
    }

    fn now(&self) -> u64 {
        self.loaded.elapsed().as_millis() as u64
    }

    async fn carry_out(&mut self, mut effects: Vec<Effect>) -> Result<()> {
        while !effects.is_empty() {
            let (mut rows, mut reports) = (Vec::new(), Vec::new());
            for effect in &effects {
                if let &Effect::Start(game) = effect {
                    let (row, report) = self.set_up(self.room.games[game].report.clone()).await?;
                    rows.push((row, report.holders.clone()));
                    reports.push(report);
                }
            }
            self.store.change_room(self.stored.id.clone(), self.room.change(&effects, rows)).await?;
            for effect in std::mem::take(&mut effects) {
                // A table that is left out of step says so in its next report.
                if let Effect::Rule(game, ruling) = effect
                    && let Err(error) = self.deliver(game, ruling).await
                {
                    eprintln!("error in a room: {error}");
                }
            }
            // No time passes here, lest a game be called off for an arrival that is still in the queue.
            for report in reports {
                effects.extend(self.room.apply(Event::Reported(Box::new(report)), self.room.now)?);
            }
        }
        Ok(())
    }

    /// The table of a new game: its row, and its first report.
    async fn set_up(&self, Report { id, holders, names, .. }: Report) -> Result<(StoredGame, Report)> {
        let (stored, asker) = (Arc::clone(&self.stored), self.share.clone());
        let job = move |budget: &Budget| {
            let record = records::read(&stored.record)?;
            let _memory = asker.reserve(appetite(record.rules.get(), &record.moves), budget)?;
            let mut table =
                Table::new(&record, Known::accepted(Vec::new()), Some(stored.id.clone()), budget)?;
            table.id = id;
            table.seat(
                holders
                    .into_iter()
                    .map(Player::Person)
                    .zip(names)
                    .map(|(player, name)| Seat::new(player, name))
                    .collect(),
            )?;
            let (published, row) = Published::of(table);
            Ok((row, Report::of(&published)))
        };
        let mut turn = self.share.turn(Lane::Drawing).await?;
        turn.run(Time::Capped, job).await.inspect(|(row, _)| turn.charge(row.time_to_write()))
    }

    async fn deliver(&self, game: usize, ruling: Ruling) -> Result<()> {
        let id = &self.room.games[game].report.id;
        let table = match ruling {
            // The one is stored already, and the other is only for those at the table.
            Ruling::Void(_) | Ruling::RematchOffer(_) => self.tables.running(id).await,
            _ => Some(self.tables.open(id.clone(), &self.share).await?),
        };
        let Some(table) = table else { return Ok(()) };
        table.rule(ruling, &self.share).await
    }
}
