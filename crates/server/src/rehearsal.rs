//! Tables and requests without a network or a database, for the fuzzer.

use std::net::Ipv4Addr;

use axum::http::{HeaderMap, HeaderName, HeaderValue};
use partita_core::{Budget, Param, json};

use crate::identity::{Hash, Visitor};
use crate::positions::Known;
use crate::socket::ToServer;
use crate::table::{Action, Player, Published, Seat, Table};
use crate::{Settings, guard, gzip, records};

/// Opens a table for the record on the first line. Each further line is a socket message, from the two
/// seats in turn.
///
/// # Panics
///
/// If a table that would have been stored does not restore as it was.
pub fn rehearse(text: &str) {
    let (mut lines, budget, people) = (text.lines(), Budget::new(0), ["a", "b"].map(Hash::of));
    let seats = people
        .iter()
        .map(|person| Seat { arrived: true, ..Seat::new(Player::Person(person.clone()), String::new()) });
    let table = records::read(lines.next().unwrap_or("")).and_then(|record| {
        let mut table = Table::new(&record, Known::default(), None, &budget)?;
        table.seat(seats.collect()).map(|()| table)
    });
    let Ok(mut table) = table else { return };
    for (number, line) in lines.enumerate() {
        let Ok(ToServer { action, .. }) = json::read::<ToServer<Action>>(line) else { continue };
        let mut next = table.clone();
        if next.act(action, &people[number % 2], 100 * number as u64, &budget).is_ok() {
            table = next;
        }
    }
    let (_, stored) = Published::of(table);
    let (_, restored) = Published::of(Table::restore(&stored, &budget).expect("a stored table restores"));
    assert_eq!((restored.summary, restored.record), (stored.summary, stored.record));
}

/// Reads a request's headers, one to a line, as a server behind a proxy does.
///
/// # Panics
///
/// If they make a request pass for the machine's own user's, or let another machine choose its address.
pub fn read_headers(text: &str) {
    let header = |line: &str| {
        let (name, value) = line.split_once(':')?;
        name.parse::<HeaderName>().ok().zip(HeaderValue::from_bytes(value.trim().as_bytes()).ok())
    };
    let headers: HeaderMap = text.lines().filter_map(header).collect();
    let settings = Settings {
        data: "unused".into(),
        host: "localhost".into(),
        shared_url: Some("https://games.example".into()),
        proxied: true,
        spelling: Param::as_key,
    };
    assert!(guard::address(&settings, Ipv4Addr::LOCALHOST.into(), &headers).0.is_some());
    let remote = [192, 0, 2, 1].into();
    assert_eq!(guard::address(&settings, remote, &headers).0, Some(remote));
    drop((guard::check_names(&settings, &headers), guard::declared_length(&headers)));
    drop((Visitor::from_cookie(&headers), gzip::is_accepted(&headers)));
}
