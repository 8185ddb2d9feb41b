//! A table without a network or a database, for the fuzzer.

use partita_core::{Budget, json};

use crate::identity::Hash;
use crate::positions::Known;
use crate::records;
use crate::socket::ToServer;
use crate::table::{Action, Player, Published, Seat, Table};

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
