//! A visitor's WebSocket to a table. Every change is sent as a whole snapshot, so a client that
//! reconnects has nothing to catch up on.

use std::num::NonZeroU32;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::routing::get;
use governor::{Quota, RateLimiter};
use partita_core::{Error, ErrorKind, json};
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, interval_at, timeout};
use ts_rs::TS;

use crate::identity::Visitor;
use crate::lanes::Share;
use crate::quota::Lease;
use crate::records::MAX_MESSAGE;
use crate::reply::Reply;
use crate::services::{Routes, Services, Shared};
use crate::table::{Action, Handle, Snapshot};

const MESSAGES_A_SECOND: NonZeroU32 = NonZeroU32::new(50).unwrap();
/// The server speaks at least this often, so that each side can tell a dead connection.
const HEARTBEAT: Duration = Duration::from_secs(15);

#[derive(Deserialize, TS)]
#[ts(export)]
pub struct ToServer {
    /// Repeated in the answer.
    id: u64,
    pub action: Action,
}

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[ts(export)]
enum FromServer {
    Snapshot {
        table: Box<Snapshot>,
    },
    /// The answer to an action. Without an error, the action is on disk.
    Done {
        id: Option<u64>,
        #[ts(type = "{ kind: string, message: string } | null")]
        error: Option<Error>,
    },
    Heartbeat,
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
    let count = services.guard.sockets.take(share.client, 1)?;
    let buffers = services.guard.transit.take(share.client, 0)?;
    let table = services.tables.open(id, &share).await?;
    // The default buffers would take 128 kB a socket.
    let upgrade = upgrade.read_buffer_size(2048).write_buffer_size(0);
    Ok(upgrade.max_message_size(MAX_MESSAGE).max_frame_size(MAX_MESSAGE).on_upgrade(async move |socket| {
        Connection { services: &services, socket, table, visitor, share, buffers }.run().await;
        drop(count);
    }))
}

struct Connection<'a> {
    services: &'a Services,
    socket: WebSocket,
    table: Handle,
    visitor: Visitor,
    share: Share,
    /// A socket's buffers stay as large as its largest message.
    buffers: Lease,
}

impl Connection<'_> {
    /// Returns when the connection is to be closed.
    async fn run(mut self) -> Option<()> {
        if self.table.expects(&self.visitor) {
            self.table.act(Action::Arrive, &self.visitor, &self.share).await.ok()?;
        }
        self.show().await?;
        let rate = RateLimiter::direct(Quota::per_second(MESSAGES_A_SECOND));
        let (mut heartbeat, mut heard) = (interval_at(Instant::now() + HEARTBEAT, HEARTBEAT), Instant::now());
        loop {
            tokio::select! {
                biased;
                running = self.table.changed() => if running { self.show().await? } else { return None },
                _ = heartbeat.tick() => {
                    (heard.elapsed() < 4 * HEARTBEAT).then_some(())?;
                    self.send(&FromServer::Heartbeat).await?;
                    self.transmit(Message::Ping(Default::default())).await?;
                }
                message = self.socket.recv() => {
                    heard = Instant::now();
                    if rate.check().is_err() {
                        let error = Error::unusable(ErrorKind::Rate, format!("the limit is {MESSAGES_A_SECOND} messages a second"));
                        return self.send(&FromServer::Done { id: None, error: Some(error) }).await;
                    }
                    if let Message::Text(text) = message?.ok()? {
                        self.answer(&text).await?;
                    }
                }
            }
        }
    }

    async fn answer(&mut self, text: &str) -> Option<()> {
        self.buffers.grow_to(text.len()).ok()?;
        let done = match json::read::<ToServer>(text) {
            Ok(ToServer { id, action }) => {
                let allowed = if matches!(action, Action::Rematch) {
                    self.services.guard.allow_new_game(self.share.client.address)
                } else {
                    Ok(())
                };
                let outcome = match allowed {
                    Ok(()) => self.table.act(action, &self.visitor, &self.share).await,
                    refused => refused,
                };
                FromServer::Done { id: Some(id), error: outcome.err() }
            }
            Err(error) => FromServer::Done { id: None, error: Some(error) },
        };
        self.send(&done).await
    }

    async fn show(&mut self) -> Option<()> {
        let table = Box::new(self.table.snapshot(&self.visitor));
        self.send(&FromServer::Snapshot { table }).await
    }

    async fn send(&mut self, message: &FromServer) -> Option<()> {
        let text = serde_json::to_string(message).expect("a message is plain JSON");
        self.buffers.grow_to(2 * text.len()).ok()?;
        self.transmit(Message::text(text)).await
    }

    /// A client that stops reading is dropped.
    async fn transmit(&mut self, message: Message) -> Option<()> {
        timeout(HEARTBEAT, self.socket.send(message)).await.ok()?.ok()
    }
}
