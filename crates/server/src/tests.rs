//! The server over loopback, with little patience.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use partita_core::{Budget, Termination};

use super::*;
use crate::client::Client;
use crate::lanes::{Lane, Lanes};

/// Serves the app and `more` until the runtime is dropped.
fn start(folder: &tempfile::TempDir, patience: Duration, more: Router) -> (Runtime, SocketAddr) {
    let (data, spelling) = (folder.path().join("games.db"), partita_core::Param::as_key);
    let settings = Settings { data, host: String::new(), shared_url: None, proxied: false, spelling };
    let (services, runtime) = (Arc::new(Services::open(settings).unwrap()), Runtime::new().unwrap());
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let (address, guard) = (listener.local_addr().unwrap(), Arc::clone(&services.guard));
    runtime.spawn(connections::serve(listener, router(services).merge(more), guard, patience));
    (runtime, address)
}

fn send(address: SocketAddr, text: &str) -> TcpStream {
    let mut stream = TcpStream::connect(address).unwrap();
    let long = Some(Duration::from_secs(60));
    stream.set_read_timeout(long).and(stream.set_write_timeout(long)).unwrap();
    stream.write_all(text.as_bytes()).unwrap();
    stream
}

const HEAD: &str = "POST /api/rules HTTP/1.1\r\nhost: localhost\r\n";

#[test]
fn a_request_that_stops_arriving_loses_its_connection() {
    let folder = tempfile::tempdir().unwrap();
    let (_runtime, address) = start(&folder, Duration::from_millis(500), Router::new());
    let cases = [
        (String::new(), ""),
        (HEAD.into(), ""),
        (format!("{HEAD}content-length: 9\r\n\r\n{{"), "HTTP/1.1 400"),
        (format!("{HEAD}transfer-encoding: chunked\r\n\r\n1\r\n{{\r\n"), "HTTP/1.1 400"),
        ("GET /health HTTP/1.1\r\nhost: localhost\r\n\r\n".into(), "HTTP/1.1 200"),
    ];
    for (mut stream, status) in cases.map(|(text, status)| (send(address, &text), status)) {
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        assert!(answer.starts_with(status), "{answer}");
    }
}

#[test]
fn so_does_one_that_trickles_and_a_client_that_never_reads() {
    let folder = tempfile::tempdir().unwrap();
    let (_runtime, address) = start(&folder, Duration::from_millis(200), Router::new());
    for (opening, more) in [
        (format!("{HEAD}x: "), "x"),
        (format!("{HEAD}content-length: 100000\r\n\r\n"), " "),
        (String::new(), "GET /Orbit.js HTTP/1.1\r\nhost: localhost\r\n\r\n"),
    ] {
        let mut stream = send(address, &opening);
        let refused = |_| {
            std::thread::sleep(Duration::from_millis(10));
            stream.write_all(more.as_bytes()).is_err()
        };
        assert!((0..6000).any(refused), "{opening}{more}");
    }
}

#[test]
fn hanging_up_cancels_the_work() {
    let (folder, (report, reports)) = (tempfile::tempdir().unwrap(), std::sync::mpsc::channel());
    let endless = move |budget: &Budget| {
        report.send(None).unwrap();
        while !budget.is_interrupted() {
            std::thread::sleep(Duration::from_millis(1));
        }
        report.send(budget.interruption()).unwrap();
        Ok(())
    };
    let share = Lanes::new().share(Client::numbered(1, 1));
    let route = axum::routing::post(async move |_: String| share.run(Lane::Analysis, endless).await.unwrap());
    let (_runtime, address) = start(&folder, connections::PATIENCE, Router::new().route("/endless", route));
    let stream = send(address, "POST /endless HTTP/1.1\r\nhost: localhost\r\ncontent-length: 2\r\n\r\n{}");
    assert_eq!(reports.recv_timeout(Duration::from_secs(60)), Ok(None));
    drop(stream);
    assert_eq!(reports.recv_timeout(Duration::from_secs(60)), Ok(Some(Termination::Cancelled)));
}

#[test]
fn the_app_is_compressed_for_those_who_accept_it() {
    let folder = tempfile::tempdir().unwrap();
    let (_runtime, address) = start(&folder, connections::PATIENCE, Router::new());
    let body = |codings: &str| {
        let request =
            format!("GET /index.js HTTP/1.0\r\nhost: localhost\r\naccept-encoding: {codings}\r\n\r\n");
        let mut answer = Vec::new();
        send(address, &request).read_to_end(&mut answer).unwrap();
        answer.split_off(answer.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4)
    };
    let mut unpacked = Vec::new();
    flate2::read::GzDecoder::new(&body("br, gzip;q=0.5")[..]).read_to_end(&mut unpacked).unwrap();
    assert!(unpacked == include_bytes!("../app/index.js") && unpacked == body("gzip; q=0, br"));
}
