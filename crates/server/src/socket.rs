//! A visitor's WebSocket to a table or a room. The first snapshot is whole, so a client that reconnects has
//! nothing to catch up on.

use std::num::NonZeroU32;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use governor::{Quota, RateLimiter};
use partita_core::{Error, ErrorKind, Result, json};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, interval_at, timeout};
use ts_rs::TS;

use crate::client::Client;
use crate::guard::Guard;
use crate::quota::Lease;
use crate::records::MAX_MESSAGE;
use crate::reply::{Reply, field};

const MESSAGES_A_SECOND: NonZeroU32 = NonZeroU32::new(50).unwrap();
/// The longest wait for a client to read.
const PATIENCE: Duration = Duration::from_secs(15);

/// What a socket is about, as its visitor sees it.
pub trait Topic: Send + 'static {
    type Action: DeserializeOwned + Send;
    type Snapshot: Serialize + Send;
    /// The server speaks at least this often. A client that answers none of four in a row is gone.
    const HEARTBEAT: Duration;

    /// Waits until there may be something new. False if there never will be. It is safe to cancel.
    fn changed(&mut self) -> impl Future<Output = bool> + Send;

    /// `None` if the visitor has seen it all.
    fn snapshot(&mut self) -> impl Future<Output = Result<Option<Self::Snapshot>>> + Send;

    fn act(&mut self, action: Self::Action) -> impl Future<Output = Result<()>> + Send;
}

#[derive(Deserialize, TS)]
#[ts(export)]
pub struct ToServer<A> {
    /// Repeated in the answer.
    id: u64,
    pub action: A,
}

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[ts(export)]
enum FromServer<S> {
    Snapshot(S),
    /// The answer to an action. Without an error, the action is on disk.
    Done {
        id: Option<u64>,
        #[ts(type = "{ kind: string, message: string } | null")]
        error: Option<Error>,
    },
    Heartbeat,
}

/// Serves a topic, which is opened only if the client has room for another socket.
pub async fn accept<T: Topic>(
    upgrade: WebSocketUpgrade,
    guard: &Guard,
    client: Client,
    open: impl Future<Output = Result<T>>,
) -> Reply {
    let count = guard.sockets.take(client, 1)?;
    let buffers = guard.transit.take(client, 0)?;
    let topic = open.await?;
    // The default buffers would take 128 kB a socket.
    let upgrade = upgrade.read_buffer_size(2048).write_buffer_size(0);
    Ok(upgrade.max_message_size(MAX_MESSAGE).max_frame_size(MAX_MESSAGE).on_upgrade(async move |socket| {
        Connection { socket, topic, buffers }.run().await;
        drop(count);
    }))
}

struct Connection<T> {
    socket: WebSocket,
    topic: T,
    /// A socket's buffers stay as large as its largest message.
    buffers: Lease,
}

impl<T: Topic> Connection<T> {
    /// Returns when the connection is to be closed.
    async fn run(mut self) -> Option<()> {
        self.show().await?;
        let rate = RateLimiter::direct(Quota::per_second(MESSAGES_A_SECOND));
        let mut heard = Instant::now();
        let mut heartbeat = interval_at(heard + T::HEARTBEAT, T::HEARTBEAT);
        loop {
            tokio::select! {
                biased;
                running = self.topic.changed() => if running { self.show().await? } else { return None },
                _ = heartbeat.tick() => {
                    (heard.elapsed() < 4 * T::HEARTBEAT).then_some(())?;
                    self.send(FromServer::Heartbeat).await?;
                    self.transmit(Message::Ping(Default::default())).await?;
                }
                message = self.socket.recv() => {
                    heard = Instant::now();
                    if rate.check().is_err() {
                        let error = Error::unusable(ErrorKind::Rate, format!("the limit is {MESSAGES_A_SECOND} messages a second"));
                        return self.send(FromServer::Done { id: None, error: Some(error) }).await;
                    }
                    match message?.ok()? {
                        Message::Text(text) => self.answer(&text).await?,
                        Message::Close(_) => return None,
                        _ => {}
                    }
                }
            }
        }
    }

    async fn answer(&mut self, text: &str) -> Option<()> {
        self.buffers.grow_to(text.len()).ok()?;
        let done = match json::read::<ToServer<T::Action>>(text) {
            Ok(ToServer { id, action }) => {
                let error = self.topic.act(action).await.err().map(|error| error.spelled(field));
                FromServer::Done { id: Some(id), error }
            }
            Err(error) => FromServer::Done { id: None, error: Some(error) },
        };
        self.send(done).await
    }

    async fn show(&mut self) -> Option<()> {
        match self.topic.snapshot().await.ok()? {
            Some(snapshot) => self.send(FromServer::Snapshot(snapshot)).await,
            None => Some(()),
        }
    }

    async fn send(&mut self, message: FromServer<T::Snapshot>) -> Option<()> {
        let text = serde_json::to_string(&message).expect("a message is plain JSON");
        self.buffers.grow_to(2 * text.len()).ok()?;
        self.transmit(Message::text(text)).await
    }

    /// A client that stops reading is dropped.
    async fn transmit(&mut self, message: Message) -> Option<()> {
        timeout(PATIENCE, self.socket.send(message)).await.ok()?.ok()
    }
}
