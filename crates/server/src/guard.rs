//! What every request passes first: its `Host`, its `Origin`, the rate of its address and its size.
//!
//! The limits of an address leave room for a class of 40 behind one router. The machine's own user
//! has none.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::Arc;

use axum::body::{Bytes, HttpBody};
use axum::extract::{ConnectInfo, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use governor::{DefaultKeyedRateLimiter, RateLimiter};
use partita_core::{Error, ErrorKind, Param, Result};

use crate::client::{Address, Client};
use crate::identity::Visitor;
use crate::quota::{Lease, Limits, Quota, SMALL};
use crate::reply::{Refusal, forbidden};
use crate::settings::Settings;

const REQUESTS_A_SECOND: NonZeroU32 = NonZeroU32::new(2000).unwrap();
const NEW_GAMES_A_MINUTE: NonZeroU32 = NonZeroU32::new(200).unwrap();
pub const MAX_SOCKETS: usize = 10_000;
const SOCKETS: Limits = Limits {
    what: "open connections",
    visitor: 200,
    address: 400,
    all: MAX_SOCKETS,
    local: MAX_SOCKETS,
    least: 1,
    modest: 0,
};
/// A connection has no cookie yet. A proxy's connections are this machine's.
const CONNECTIONS: Limits = Limits { visitor: 1000, address: 1000, ..SOCKETS };
/// The bytes of requests, responses and socket messages that are on their way.
const TRANSIT: Limits = Limits {
    what: "large requests and answers",
    visitor: 8 << 20,
    address: 32 << 20,
    all: 64 << 20,
    local: usize::MAX,
    least: SMALL,
    modest: 1 << 20,
};
/// The largest body from another machine, which is a map file.
pub const MAX_UPLOAD: usize = 10 << 20;

const HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
];

pub struct Guard {
    settings: Settings,
    requests: DefaultKeyedRateLimiter<IpAddr>,
    new_games: DefaultKeyedRateLimiter<IpAddr>,
    connections: Arc<Quota>,
    pub sockets: Arc<Quota>,
    pub transit: Arc<Quota>,
}

impl Guard {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            requests: RateLimiter::keyed(governor::Quota::per_second(REQUESTS_A_SECOND)),
            new_games: RateLimiter::keyed(governor::Quota::per_minute(NEW_GAMES_A_MINUTE)),
            connections: Quota::new(CONNECTIONS),
            sockets: Quota::new(SOCKETS),
            transit: Quota::new(TRANSIT),
        }
    }

    pub(crate) fn allow_new_game(&self, address: Address) -> Result<()> {
        allow(&self.new_games, address, format_args!("{NEW_GAMES_A_MINUTE} new games a minute"))
    }

    pub(crate) fn allow_connection(&self, peer: IpAddr) -> Result<Lease> {
        let address = Address((!peer.to_canonical().is_loopback()).then(|| network(peer)));
        self.connections.take(Client::new(address, None), 1)
    }

    pub(crate) fn forget_idle(&self) {
        self.requests.retain_recent();
        self.new_games.retain_recent();
    }

    async fn admit(&self, peer: IpAddr, mut request: Request, next: Next) -> Result<Response> {
        let address = address(&self.settings, peer, request.headers());
        check_names(&self.settings, request.headers())?;
        allow(&self.requests, address, format_args!("{REQUESTS_A_SECOND} requests a second"))?;
        let client = Client::new(address, Visitor::from_cookie(request.headers()).as_ref());
        request.extensions_mut().insert(client);
        let unknown = if request.body().is_end_stream() { 0 } else { MAX_UPLOAD };
        let mut lease = self
            .transit
            .take(client, declared_length(request.headers()).unwrap_or(unknown).min(MAX_UPLOAD))?;
        // The files of the app are in memory anyway.
        let is_asset = !request.uri().path().starts_with("/api/");
        let response = next.run(request).await;
        let size = response.body().size_hint().exact().filter(|_| !is_asset);
        let Some(size @ SMALL..) = size.map(|size| size as usize) else { return Ok(response) };
        lease.grow_to(size)?;
        let (head, body) = response.into_parts();
        let bytes = axum::body::to_bytes(body, size).await.expect("a body of known size is in memory");
        Ok(Response::from_parts(head, Bytes::from_owner(Leased { bytes, _lease: lease }).into()))
    }
}

/// The length of a body that does not come in chunks.
pub fn declared_length(headers: &HeaderMap) -> Option<usize> {
    let length =
        headers.get(header::CONTENT_LENGTH).filter(|_| !headers.contains_key(header::TRANSFER_ENCODING));
    length?.to_str().ok()?.parse().ok()
}

/// A response's bytes, which count against its client until the last is written.
struct Leased {
    bytes: Bytes,
    _lease: Lease,
}

impl AsRef<[u8]> for Leased {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

fn allow(
    limiter: &DefaultKeyedRateLimiter<IpAddr>,
    address: Address,
    limit: std::fmt::Arguments,
) -> Result<()> {
    match address.0.map(|ip| limiter.check_key(&ip)) {
        Some(Err(_)) => Err(Error::unusable(
            ErrorKind::Rate,
            format!("your address is past its limit of {limit}; wait a little"),
        )),
        _ => Ok(()),
    }
}

pub async fn screen(
    State(guard): State<Arc<Guard>>,
    peer: ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = guard.admit(peer.ip(), request, next).await.map_err(Refusal).into_response();
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response.headers_mut().entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

/// A proxy on this machine appends the address that it saw to `X-Forwarded-For`.
pub(crate) fn address(settings: &Settings, peer: IpAddr, headers: &HeaderMap) -> Address {
    let peer = peer.to_canonical();
    let forwarded = headers
        .get_all("x-forwarded-for")
        .iter()
        .next_back()
        .filter(|_| settings.proxied && peer.is_loopback());
    let forwarded = forwarded.and_then(|list| list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
    Address(forwarded.or((settings.proxied || !peer.is_loopback()).then_some(peer)).map(network))
}

/// One IPv6 network counts as one address.
fn network(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}

/// Another site's page must reach us neither under its own name, by DNS rebinding, nor under ours.
pub(crate) fn check_names(settings: &Settings, headers: &HeaderMap) -> Result<()> {
    // A header that is not ASCII is read as empty, and so is refused.
    let text = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or(""));
    let authority = |url: &str| url.parse::<Uri>().ok()?.into_parts().authority;
    let shared = settings.shared_url.as_deref().and_then(authority);
    let host = text(header::HOST).and_then(|host| host.parse::<Authority>().ok());
    let is_ours = |host: &Authority| {
        let known = ["localhost", &settings.host].into_iter().chain(shared.as_ref().map(Authority::host));
        host.host().trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || known.into_iter().any(|name| name.eq_ignore_ascii_case(host.host()))
    };
    if !host.as_ref().is_some_and(is_ours) {
        let setting = (settings.spelling)(Param::PublicUrl, None);
        return Err(forbidden(format!(
            "this server does not go by that name; to give it one, start it with {setting}"
        )));
    }
    match text(header::ORIGIN).map(authority) {
        Some(origin) if origin.is_none() || (origin != host && origin != shared) => {
            Err(forbidden("this request comes from another site's page"))
        }
        _ => Ok(()),
    }
}
