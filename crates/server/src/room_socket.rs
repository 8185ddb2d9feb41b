//! The socket to a room. After the first snapshot, each holds only the games that have changed.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::WebSocketUpgrade;
use axum::extract::{Path, State};
use axum::routing::get;
use partita_core::Result;
use tokio::time::{Instant, sleep_until};

use crate::identity::Visitor;
use crate::lanes::{Lane, Share};
use crate::reply::Reply;
use crate::room::{Attendance, Event, RoomAction, RoomState};
use crate::rooms::RoomShown;
use crate::services::{Routes, Services, Shared};
use crate::socket::{self, Topic};

/// The least time between two snapshots, since every move of a class changes its room.
const PACE: Duration = Duration::from_millis(150);

struct InRoom {
    services: Arc<Services>,
    attendance: Attendance,
    visitor: Visitor,
    share: Share,
    /// What was last sent, and the revision that was last looked at.
    sent: Option<RoomState>,
    seen: u64,
    next_look: Instant,
}

pub fn routes() -> Routes {
    Routes::new().route("/rooms/{id}/socket", get(connect))
}

async fn connect(
    State(services): Shared,
    Path(id): Path<String>,
    share: Share,
    visitor: Visitor,
    upgrade: WebSocketUpgrade,
) -> Reply {
    let (guard, client) = (Arc::clone(&services.guard), share.client);
    let enter = async move {
        let attendance = services.rooms.open(&id, &share)?.attend(&visitor.hash).await?;
        Ok(InRoom { services, attendance, visitor, share, sent: None, seen: 0, next_look: Instant::now() })
    };
    socket::accept(upgrade, &guard, client, enter).await
}

impl Topic for InRoom {
    type Action = RoomAction;
    type Snapshot = RoomShown;
    // Short, since a phone that has lost the network is paired until it is missed.
    const HEARTBEAT: Duration = Duration::from_secs(5);

    async fn changed(&mut self) -> bool {
        sleep_until(self.next_look).await;
        self.attendance.room.changed().await
    }

    async fn snapshot(&mut self) -> Result<Option<RoomShown>> {
        let (holder, seen) = (self.visitor.hash.clone(), self.seen);
        let (view, stored) = self
            .attendance
            .room
            .ask(move |room, stored| (room.view(&holder, seen), Arc::clone(stored)))
            .await?;
        (self.seen, self.next_look) = (view.revision, Instant::now() + PACE);
        if view.games.is_empty() && self.sent.as_ref() == Some(&view.state) {
            return Ok(None);
        }
        self.sent = Some(view.state.clone());
        let (store, visitor) = (Arc::clone(&self.services.store), self.visitor.clone());
        self.share.run(Lane::Drawing, move |_| RoomShown::of(&store, &stored, view, &visitor).map(Some)).await
    }

    async fn act(&mut self, action: RoomAction) -> Result<()> {
        if matches!(action, RoomAction::Queue { .. }) {
            self.services.guard.allow_new_game(self.share.client.address)?;
        }
        self.attendance.room.tell(Event::Acted(self.visitor.hash.clone(), action)).await
    }
}
