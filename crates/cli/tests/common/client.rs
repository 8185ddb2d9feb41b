//! A server started on loopback, and visitors to it. The load benchmark uses these too.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use rand::RngExt;
use serde_json::{Value, json};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{ClientRequestBuilder, Message, WebSocket};

/// Moves of give and take that can be repeated for ever on one line with two pebbles a side.
pub const SHUTTLE: [&str; 4] = ["line 1", "take +", "line 1", "take -"];

/// A legal record of regions that is slow to judge: 298 boundaries are the most that the rules allow.
pub fn many_boundaries(count: usize) -> Value {
    let mut rng = partita_core::seeded(0, 0);
    let mut number = || rng.random_range(-1_000_000_000..1_000_000_000);
    let moves: Vec<String> =
        (0..count).map(|_| format!("boundary {} {} {}", number(), number(), number())).collect();
    json!({ "partita": 1, "rules": { "game": "regions", "moves_each": 150, "max_boundaries": 298 }, "moves": moves })
}

/// The body of a request to draw a record.
pub fn look(record: &str) -> Value {
    let camera = json!({ "view": null, "zoom": 1, "pan": [0, 0], "width": 800, "height": 600 });
    json!({ "source": { "record": record, "at": null }, "camera": camera, "follow": true })
}

/// It is killed, with no chance to tidy up, when it is dropped.
pub struct Server {
    pub process: Child,
    /// The host and port.
    pub address: String,
}

impl Server {
    pub fn start(program: &Path, data: &Path, flags: &[&str]) -> Self {
        Self::start_on(program, data, "0", flags)
    }

    pub fn start_on(program: &Path, data: &Path, port: &str, flags: &[&str]) -> Self {
        let mut command = Command::new(program);
        command.args(["serve", "--port", port, "--no-open", "--data"]).arg(data).args(flags);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, address: line.split_once("http://").unwrap().1.trim_end_matches('/').into() }
    }

    /// Sends it a signal, such as `INT`, and waits for its end.
    pub fn stop(mut self, signal: &str) -> ExitStatus {
        let kill = format!("kill -{signal} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let ended = |_| {
            std::thread::sleep(Duration::from_millis(5));
            self.process.try_wait().unwrap()
        };
        (0..12_000).find_map(ended).expect("the server stops")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

pub struct Response {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub text: String,
}

/// A GET, or with a body a POST.
pub fn request(address: &str, path: &str, headers: &[(&str, &str)], body: Option<&str>) -> Response {
    let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
    let agent = config.timeout_global(Some(Duration::from_secs(120))).build().new_agent();
    let request = ureq::http::Request::builder().uri(format!("http://{address}{path}"));
    let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
    let mut response = match body {
        Some(body) => agent.run(request.method("POST").body(body).unwrap()),
        None => agent.run(request.body(()).unwrap()),
    }
    .unwrap();
    let text = response.body_mut().with_config().lossy_utf8(true).read_to_string().unwrap();
    Response { status: response.status().as_u16(), headers: response.headers().clone(), text }
}

pub struct Visitor {
    pub cookie: String,
}

impl Visitor {
    pub fn new(address: &str) -> Self {
        let welcome = request(address, "/api/welcome", &[], None);
        Self { cookie: welcome.headers["set-cookie"].to_str().unwrap().split(';').next().unwrap().into() }
    }

    pub fn ask(&self, address: &str, route: &str, body: Option<Value>) -> Response {
        let body = body.map(|body| body.to_string());
        request(address, &format!("/api/{route}"), &[("cookie", &self.cookie)], body.as_deref())
    }

    pub fn json(&self, address: &str, route: &str, body: Option<Value>) -> Value {
        let response = self.ask(address, route, body);
        assert_eq!(response.status, 200, "{}", response.text);
        serde_json::from_str(&response.text).unwrap()
    }

    /// Starts a game, and gives its id.
    pub fn create(&self, address: &str, record: &Value, seats: &[&str]) -> String {
        let body =
            json!({ "record": record.to_string(), "seats": seats, "name": "host", "answers_offers": true });
        self.json(address, "games", Some(body))["id"].as_str().unwrap().into()
    }

    /// `None` once the server is gone, here and below.
    pub fn connect(&self, address: &str, id: &str) -> Option<Connection> {
        self.open(address, &format!("games/{id}"))
    }

    /// The socket of a game or a room, given as its route.
    pub fn open(&self, address: &str, route: &str) -> Option<Connection> {
        let url = format!("ws://{address}/api/{route}/socket").parse().unwrap();
        let stream = TcpStream::connect(address).ok()?;
        stream.set_nodelay(true).and(stream.set_read_timeout(Some(Duration::from_secs(60)))).ok()?;
        let request = ClientRequestBuilder::new(url).with_header("cookie", &self.cookie);
        let config = WebSocketConfig::default().read_buffer_size(8192);
        let (socket, _) = tungstenite::client::client_with_config(request, stream, Some(config)).ok()?;
        let mut connection = Connection { socket, table: Value::Null };
        connection.until(|table| !table.is_null())?;
        Some(connection)
    }
}

pub struct Connection {
    pub socket: WebSocket<TcpStream>,
    /// The latest snapshot of the game, or of the room.
    pub table: Value,
}

impl Connection {
    pub fn receive(&mut self) -> Option<Value> {
        let Message::Text(text) = self.socket.read().ok()? else { return Some(Value::Null) };
        let mut message: Value = serde_json::from_str(&text).unwrap();
        if message["type"] == "snapshot" {
            self.table = message.get_mut("table").map(Value::take).unwrap_or_else(|| message.clone());
        }
        Some(message)
    }

    pub fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Option<()> {
        while !wanted(&self.table) {
            self.receive()?;
        }
        Some(())
    }

    /// Sends an action and awaits its answer: the kind of its error, or "ok".
    pub fn act(&mut self, action: Value) -> Option<String> {
        self.socket.send(Message::text(json!({ "id": 1, "action": action }).to_string())).ok()?;
        loop {
            let message = self.receive()?;
            if message["type"] == "done" {
                return Some(message["error"]["kind"].as_str().unwrap_or("ok").into());
            }
        }
    }

    /// Plays a move in answer to a revision of the position.
    pub fn play(&mut self, play: &str, revision: u64) -> Option<String> {
        self.act(json!({ "type": "move", "play": play, "revision": revision }))
    }

    pub fn await_revision(&mut self, revision: u64) -> Option<()> {
        self.until(|table| table["revision"].as_u64() >= Some(revision))
    }

    /// Takes the open seat that `host` offers.
    pub fn join(&mut self, host: &Self) -> Option<String> {
        self.act(json!({ "type": "join", "invitation": host.table["invitation"], "name": "guest", "answers_offers": true }))
    }
}
