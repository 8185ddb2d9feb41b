//! The socket to a game.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::WebSocketUpgrade;
use axum::extract::{Path, State};
use axum::routing::get;
use partita_core::Result;
use serde::Serialize;
use ts_rs::TS;

use crate::identity::Visitor;
use crate::lanes::Share;
use crate::reply::Reply;
use crate::room::{Attendance, Event};
use crate::services::{Routes, Services, Shared};
use crate::socket::{self, Topic};
use crate::table::{Action, Handle, Snapshot};

#[derive(Serialize, TS)]
#[ts(export)]
struct TableShown {
    table: Snapshot,
}

struct AtTable {
    services: Arc<Services>,
    id: String,
    table: Handle,
    /// To be at a game of a room is to be in the room.
    room: Option<Attendance>,
    visitor: Visitor,
    share: Share,
}

pub fn routes() -> Routes {
    Routes::new().route("/games/{id}/socket", get(connect))
}

async fn connect(
    State(services): Shared,
    Path(id): Path<String>,
    share: Share,
    visitor: Visitor,
    upgrade: WebSocketUpgrade,
) -> Reply {
    let (guard, client) = (Arc::clone(&services.guard), share.client);
    let sit_down = async move {
        let table = services.tables.open(id.clone(), &share).await?;
        let room = match table.room() {
            Some(room) => Some(services.rooms.open(&room, &share)?.attend(&visitor.hash).await?),
            None => None,
        };
        if table.expects(&visitor) {
            table.act(Action::Arrive, &visitor, &share).await?;
        }
        Ok(AtTable { services, id, table, room, visitor, share })
    };
    socket::accept(upgrade, &guard, client, sit_down).await
}

impl Topic for AtTable {
    type Action = Action;
    type Snapshot = TableShown;
    const HEARTBEAT: Duration = Duration::from_secs(15);

    async fn changed(&mut self) -> bool {
        let Some(attendance) = &self.room else { return self.table.changed().await };
        tokio::select! {
            running = self.table.changed() => running,
            () = attendance.room.stopped() => false,
        }
    }

    async fn snapshot(&mut self) -> Result<Option<TableShown>> {
        Ok(Some(TableShown { table: self.table.snapshot(&self.visitor) }))
    }

    async fn act(&mut self, action: Action) -> Result<()> {
        let agree = matches!(action, Action::Rematch);
        if agree {
            self.services.guard.allow_new_game(self.share.client.address)?;
        }
        match (&self.room, action) {
            // Only the room knows who is free to play.
            (Some(attendance), Action::Rematch | Action::DeclineRematch) => {
                let by = self.visitor.hash.clone();
                attendance.room.tell(Event::Rematch { by, game: self.id.clone(), agree }).await
            }
            (_, action) => self.table.act(action, &self.visitor, &self.share).await,
        }
    }
}
