//! The socket to a game on a server, which is opened again whenever it breaks.
//!
//! The server sends the whole table after every change, and a seat belongs to the secret in the
//! cookie. So after a break there is nothing to catch up on, and nothing to claim again.

use std::io;
use std::net::{TcpStream, ToSocketAddrs};
use std::str::FromStr;
use std::thread::sleep;
use std::time::{Duration, Instant};

use partita_core::text::excerpt;
use partita_core::{Budget, Error, ErrorKind, Result, json};
use serde::Deserialize;
use serde_json::{Value, json};
use tungstenite::http::Uri;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{ClientRequestBuilder, HandshakeError, Message, WebSocket};

use crate::Context;

/// For connecting, and for a write.
const PATIENCE: Duration = Duration::from_secs(10);
/// The server speaks every 15 seconds, so a longer silence is a dead connection.
const SILENCE: Duration = Duration::from_secs(40);
/// How often a wait looks for Ctrl-C.
const SLICE: Duration = Duration::from_millis(200);
const RETRY: Duration = Duration::from_millis(500);
/// The least time between two actions, which keeps within the server's rate.
const PACE: Duration = Duration::from_millis(25);

/// A game's address, as the browser shows it.
#[derive(Clone)]
pub struct Link {
    secure: bool,
    /// The host and port.
    server: String,
    pub game: String,
    pub invitation: Option<String>,
}

impl FromStr for Link {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let (page, invitation) = text.trim().split_once('#').unwrap_or((text.trim(), ""));
        let parts = |uri: Uri| {
            let secure = uri.scheme_str().filter(|scheme| ["http", "https"].contains(scheme))? == "https";
            let game = uri.path().strip_prefix("/game/")?.trim_end_matches('/');
            let invitation = Some(invitation.to_owned()).filter(|token| !token.is_empty());
            let server = uri.authority()?.to_string();
            (!game.is_empty() && !game.contains('/')).then(|| Self {
                secure,
                server,
                game: game.into(),
                invitation,
            })
        };
        page.parse()
            .ok()
            .and_then(parts)
            .ok_or("give the game's invitation, such as http://HOST:7278/game/ID#TOKEN")
    }
}

/// What a bot needs of the server's snapshot.
#[derive(Deserialize)]
pub struct Table {
    pub revision: u64,
    pub record: String,
    pub summary: Summary,
    seats: Vec<Seat>,
    pub waiting: bool,
    pub clocks: Option<Vec<u64>>,
    pub ms_left: Option<u64>,
    pub takeback: Option<Takeback>,
    pub rematch: Option<String>,
}

#[derive(Deserialize)]
pub struct Summary {
    pub turn: Option<usize>,
}

#[derive(Deserialize)]
struct Seat {
    occupant: String,
}

#[derive(Deserialize)]
pub struct Takeback {
    pub undecided: Vec<usize>,
}

impl Table {
    /// The first seat whose occupant is `you` or `open`, say.
    pub fn seat_of(&self, occupant: &str) -> Option<usize> {
        self.seats.iter().position(|seat| seat.occupant == occupant)
    }
}

#[derive(Deserialize)]
struct FromServer {
    table: Option<Table>,
    error: Option<Refusal>,
}

#[derive(Deserialize)]
struct Refusal {
    kind: String,
    message: String,
}

enum Break {
    /// It may mend.
    Lost(String),
    Final(Error),
}

impl From<io::Error> for Break {
    fn from(error: io::Error) -> Self {
        Self::Lost(error.to_string())
    }
}

impl From<Refusal> for Break {
    fn from(Refusal { kind, message }: Refusal) -> Self {
        let message: String = message.chars().filter(|c| !c.is_control()).take(400).collect();
        match kind.as_str() {
            "rate" | "busy" | "storage" | "internal" => Self::Lost(message),
            _ => Self::Final(Error::unusable(ErrorKind::Refused, format!("the server says: {message}"))),
        }
    }
}

impl From<tungstenite::Error> for Break {
    fn from(error: tungstenite::Error) -> Self {
        let body = match &error {
            tungstenite::Error::Http(response) => response.body().as_deref(),
            _ => None,
        };
        let refusal = body.and_then(|body| serde_json::from_slice::<FromServer>(body).ok()?.error);
        refusal.map_or_else(|| Self::Lost(error.to_string()), Self::from)
    }
}

struct Socket {
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    /// The stream beneath it.
    stream: TcpStream,
    heard: Instant,
    sent: Option<Instant>,
}

impl Socket {
    fn open(link: &Link, secret: &str) -> std::result::Result<Self, Break> {
        let (scheme, port) = if link.secure { ("wss", 443) } else { ("ws", 80) };
        let uri = format!("{scheme}://{}/api/games/{}/socket", link.server, link.game).parse::<Uri>();
        let uri =
            uri.map_err(|_| Break::Final(Error::invalid(format!("`{}` is no game", excerpt(&link.game)))))?;
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
        let mut stream = Err(io::ErrorKind::NotFound.into());
        for address in (host, uri.port_u16().unwrap_or(port)).to_socket_addrs()? {
            stream = stream.or_else(|_: io::Error| TcpStream::connect_timeout(&address, PATIENCE));
        }
        let stream = stream?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(PATIENCE))?;
        stream.set_read_timeout(Some(PATIENCE))?;
        let request = ClientRequestBuilder::new(uri).with_header("cookie", format!("partita={secret}"));
        let (socket, _) =
            tungstenite::client_tls(request, stream.try_clone()?).map_err(|error| match error {
                HandshakeError::Failure(error) => Break::from(error),
                HandshakeError::Interrupted(_) => Break::Lost("it does not answer".into()),
            })?;
        stream.set_read_timeout(Some(SLICE))?;
        Ok(Self { socket, stream, heard: Instant::now(), sent: None })
    }

    /// The newest table among the messages that have come, after a short wait for the first.
    fn latest(&mut self) -> std::result::Result<Option<Table>, Break> {
        let mut latest = None;
        loop {
            match self.socket.read() {
                Err(tungstenite::Error::Io(error))
                    if matches!(
                        error.kind(),
                        io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut | io::ErrorKind::Interrupted
                    ) =>
                {
                    self.stream.set_nonblocking(false)?;
                    return if self.heard.elapsed() < SILENCE {
                        Ok(latest)
                    } else {
                        Err(Break::Lost("it fell silent".into()))
                    };
                }
                message => {
                    if let Message::Text(text) = message? {
                        latest = Self::table_in(&text)?.or(latest);
                    }
                    self.heard = Instant::now();
                    self.stream.set_nonblocking(true)?;
                }
            }
        }
    }

    fn table_in(text: &str) -> std::result::Result<Option<Table>, Break> {
        let message = json::read::<FromServer>(text);
        let message = message.map_err(|error| Break::Final(error.within("the server's message")))?;
        // These say that the table has moved on, which a snapshot shows.
        match message.error.filter(|error| !["stale", "game_over"].contains(&error.kind.as_str())) {
            Some(refusal) => Err(refusal.into()),
            None => Ok(message.table),
        }
    }
}

pub struct Connection<'a> {
    link: Link,
    secret: &'a str,
    context: &'a Context,
    stop: &'a Budget,
    socket: Option<Socket>,
    /// Until the server has been reached once, a failure is more likely a wrong link than a break.
    reached: bool,
}

impl<'a> Connection<'a> {
    pub fn new(link: Link, secret: &'a str, context: &'a Context, stop: &'a Budget) -> Self {
        Self { link, secret, context, stop, socket: None, reached: false }
    }

    /// Goes over to another game of the same server.
    pub fn follow(&mut self, game: String) {
        (self.link.game, self.socket) = (game, None);
    }

    /// Waits for a change, or for the table as it stands after a break. `None` once stopped.
    pub fn next(&mut self) -> Result<Option<Table>> {
        let mut lost = false;
        while !self.stop.is_interrupted() {
            let socket = self.socket.take().map_or_else(|| Socket::open(&self.link, self.secret), Ok);
            match socket.and_then(|socket| self.socket.insert(socket).latest()) {
                Ok(None) => {}
                Ok(table) => {
                    self.reached = true;
                    if lost {
                        self.context.note("Connected again.");
                    }
                    return Ok(table);
                }
                Err(Break::Final(error)) => return Err(error),
                Err(Break::Lost(why)) if !self.reached => {
                    return Err(Error::io(format!("cannot reach {}: {why}", self.link.server)));
                }
                Err(Break::Lost(why)) => {
                    if !std::mem::replace(&mut lost, true) {
                        self.context.note(format_args!("Lost the server ({why}); trying until it is back."));
                    }
                    self.socket = None;
                    sleep(RETRY);
                }
            }
        }
        Ok(None)
    }

    /// Sends an action. If it is lost, [`Connection::next`] gives the table that called for it again.
    /// The server applies a repeated one at most once.
    pub fn act(&mut self, action: Value) {
        let Some(socket) = &mut self.socket else { return };
        sleep(socket.sent.map_or(Duration::ZERO, |last| PACE.saturating_sub(last.elapsed())));
        socket.sent = Some(Instant::now());
        if socket.socket.send(Message::text(json!({ "id": 0, "action": action }).to_string())).is_err() {
            self.socket = None;
        }
    }
}
