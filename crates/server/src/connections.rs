//! Accepting connections, and ending those that stall.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::{ConnectInfo, Request};
use axum::serve::Listener;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio_io_timeout::TimeoutStream;
use tower_http::timeout::{DeadlineBody, TimeoutBody};

use crate::guard::Guard;
use crate::quota::SMALL;

/// How long the server waits for the head of a request, for more of its body, or for a client to read.
pub const PATIENCE: Duration = Duration::from_secs(20);
/// A whole body has this many times as long.
const WHOLE_BODY: u32 = 6;

/// Serves until it is dropped.
pub async fn serve(mut listener: TcpListener, router: Router, guard: Arc<Guard>, patience: Duration) {
    let router = TowerToHyperService::new(router);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(patience).max_buf_size(SMALL);
    loop {
        // This `accept` waits out errors, such as having no file descriptor left.
        let (stream, peer) = Listener::accept(&mut listener).await;
        let Ok(lease) = guard.allow_connection(peer.ip()) else { continue };
        // Without it, the connection is only slower.
        let _ = stream.set_nodelay(true);
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(patience));
        let router = router.clone();
        let answer = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            router.call(request.map(|body| match hyper::body::Body::size_hint(&body).exact() {
                Some(0) => Body::empty(),
                _ => Body::new(DeadlineBody::new(WHOLE_BODY * patience, TimeoutBody::new(patience, body))),
            }))
        });
        let connection = http.serve_connection(TokioIo::new(Box::pin(stream)), answer).with_upgrades();
        // How a connection ended is the client's affair.
        tokio::spawn(async move { drop((connection.await, lease)) });
    }
}
