//! The web server: games over HTTP and WebSocket, kept in SQLite, and the embedded browser app.
//!
//! Two halves share little. A *table* is a game in progress, with seats and clocks, and is durable; a
//! *room* pairs a class at tables. A *question* is about any record that the browser sends, and leaves nothing
//! behind but a cache.

mod appetite;
mod assets;
mod cache;
mod client;
mod connections;
mod footprint;
mod game_socket;
mod games;
mod guard;
mod gzip;
mod heap;
mod identity;
mod json;
mod lanes;
mod positions;
mod questions;
mod quota;
mod records;
#[cfg(feature = "fuzz")]
mod rehearsal;
mod reply;
mod room;
mod room_socket;
mod rooms;
mod rule_labels;
mod services;
mod settings;
mod sites;
mod socket;
mod stop;
mod store;
mod sync;
mod table;
#[cfg(test)]
mod tests;
mod welcome;

use std::net::TcpListener;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::get;
use partita_core::{Error, Result};
use tokio::runtime::Runtime;

#[cfg(feature = "fuzz")]
pub use rehearsal::{read_headers, rehearse};
use services::Services;
pub use settings::Settings;
pub use store::{Restored, backup, restore};

/// The largest request body, unless a route says otherwise.
const MAX_BODY: usize = records::MAX_BYTES;

/// A server whose database is open.
pub struct Server {
    services: Arc<Services>,
    stop: Pin<Box<dyn Future<Output = ()>>>,
    runtime: Runtime,
}

impl Server {
    /// From here on, SIGINT and SIGTERM are left for [`Server::run`] to act on.
    pub fn open(settings: Settings) -> Result<Self> {
        heap::configure();
        let runtime = Runtime::new().map_err(cannot_serve)?;
        let stop = Box::pin(runtime.block_on(async { stop::requested() }).map_err(cannot_serve)?);
        Ok(Self { services: Arc::new(Services::open(settings)?), stop, runtime })
    }

    /// Serves until it is asked to stop, and then leaves the database as one whole file. Whatever was
    /// acknowledged is on disk, so no other end loses anything either.
    pub fn run(self, listener: TcpListener) -> Result<()> {
        let Self { services, stop, runtime } = self;
        // Each player holds a socket. Where the limit cannot be raised, fewer can connect.
        let _ = rlimit::increase_nofile_limit(5 * guard::MAX_SOCKETS as u64);
        let served = runtime.block_on(async {
            tokio::spawn(tidy(Arc::clone(&services)));
            tokio::spawn(trim(Arc::clone(&services)));
            listener.set_nonblocking(true)?;
            let (listener, guard) =
                (tokio::net::TcpListener::from_std(listener)?, Arc::clone(&services.guard));
            tokio::spawn(connections::serve(
                listener,
                router(Arc::clone(&services)),
                guard,
                connections::PATIENCE,
            ));
            stop.await;
            Ok(())
        });
        // Clients lose their connections first, so that they send again what was not acknowledged.
        drop(runtime);
        services.store.close().and(served.map_err(cannot_serve))
    }
}

fn cannot_serve(error: std::io::Error) -> Error {
    Error::io(format!("cannot serve: {error}"))
}

fn router(services: Arc<Services>) -> Router {
    let api = Router::new()
        .merge(welcome::routes())
        .merge(questions::routes())
        .merge(games::routes())
        .merge(game_socket::routes())
        .merge(rooms::routes())
        .merge(room_socket::routes())
        .merge(sites::routes())
        .fallback(async || reply::Refusal(reply::not_found("route")));
    Router::new()
        .route("/health", get(async || "ok"))
        .nest("/api", api)
        .merge(assets::routes())
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .layer(axum::middleware::from_fn_with_state(Arc::clone(&services.guard), guard::screen))
        .with_state(services)
}

/// Gives back what slow jobs have freed. They do not do it themselves, since at their low priority they
/// would hold the allocator's locks for long.
async fn trim(services: Arc<Services>) {
    loop {
        services.lanes.slow_job_ended.notified().await;
        // It fails only if the server is stopping.
        let _ = tokio::task::spawn_blocking(heap::trim).await;
        tokio::time::sleep(Duration::from_millis(500)).await;
    }
}

/// Forgets idle addresses, and games that nobody ever moved in.
async fn tidy(services: Arc<Services>) {
    loop {
        services.guard.forget_idle();
        if let Err(error) = services.store.expire(store::now()).await {
            eprintln!("error: {error}");
        }
        tokio::time::sleep(Duration::from_secs(600)).await;
    }
}
