//! Starting, listing and downloading games.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use partita_core::{Result, json};
use partita_engines::Computer;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::identity::{Hash, Visitor};
use crate::json::{Body, reply};
use crate::lanes::{Lane, Share, Time};
use crate::records;
use crate::reply::Reply;
use crate::services::{Routes, Shared};
use crate::store::ListedGame;
use crate::table::{Player, Published, Seat, Seating, Summary, Table, checked_name};

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export)]
struct NewGame {
    /// The rules, the clock, and any moves to go on from.
    record: String,
    /// For each seat: `human` at this screen, `invite`, or one of the computer's seats. With none,
    /// the computer takes the seats that the record's names give it, and the rest are at this screen.
    seats: Vec<String>,
    /// The name for the first seat at this screen.
    name: String,
    /// Without it, the seats at this screen agree to any rematch.
    #[serde(default)]
    answers_offers: bool,
}

#[derive(Serialize, TS)]
#[ts(export)]
pub struct Created {
    pub id: String,
}

#[derive(Serialize, TS)]
#[ts(export)]
pub struct Listed {
    id: String,
    /// Empty once the list has grown too large.
    record: String,
    summary: Summary,
    /// Whether the visitor holds a seat.
    yours: bool,
    your_turn: bool,
    /// Seconds since 1970.
    updated: i64,
}

impl Listed {
    pub fn of(game: ListedGame, visitor: &Visitor) -> Result<Self> {
        let summary = Summary::stored(&game.summary, game.void.as_deref())?;
        let seating: Seating = json::read(&game.seating)?;
        let yours = seating.seats.iter().any(|seat| seat.holder() == Some(&visitor.hash));
        let your_turn = summary.turn.is_some_and(|seat| seating.seats[seat].holder() == Some(&visitor.hash));
        Ok(Self { id: game.id, record: game.record, summary, yours, your_turn, updated: game.updated })
    }
}

pub fn routes() -> Routes {
    Routes::new().route("/games", get(list).post(create)).route("/games/{id}/record", get(record))
}

fn seat(kind: &str, visitor: &Visitor, name: &mut String) -> Result<Seat> {
    Ok(match kind {
        "human" => Seat::new(Player::Person(visitor.hash.clone()), std::mem::take(name)),
        "invite" => Seat::new(Player::Open, String::new()),
        computer => Seat::new(Player::Computer(computer.parse::<Computer>()?.to_string()), String::new()),
    })
}

/// A record has no key for who played, so a downloaded one names a seat of the computer's thus.
fn computer_name(kind: &str) -> String {
    format!("Computer ({kind})")
}

/// The kind of seat that such a name stands for. The name is taken away, having said that.
fn take_computer(name: &mut String) -> Option<String> {
    let computer: Computer = name.strip_prefix("Computer (")?.strip_suffix(')')?.parse().ok()?;
    name.clear();
    Some(computer.to_string())
}

async fn create(State(services): Shared, share: Share, visitor: Visitor, Body(new): Body<NewGame>) -> Reply {
    services.guard.allow_new_game(share.client.address)?;
    let (positions, asker) = (Arc::clone(&services.positions), share.clone());
    let set_up = move |budget: &_| {
        let (mut record, mut name) = (records::read(&new.record)?, checked_name(&new.name)?);
        let mut computers = record.names.iter_mut().map(take_computer).collect::<Vec<_>>().into_iter();
        let _memory = positions.reserve(&record, &asker, budget)?;
        let mut table = Table::new(&record, positions.known(&record)?, None, budget)?;
        let recorded =
            table.seating.seats.iter().map(|_| computers.next().flatten().unwrap_or("human".into()));
        let kinds = if new.seats.is_empty() { recorded.collect() } else { new.seats };
        let mut seats =
            kinds.iter().map(|kind| seat(kind, &visitor, &mut name)).collect::<Result<Vec<_>>>()?;
        seats
            .iter_mut()
            .zip(&table.position.record().names)
            .filter(|(_, name)| !name.is_empty())
            .for_each(|(seat, name)| seat.name.clone_from(name));
        seats.iter_mut().for_each(|seat| seat.answers_offers = new.answers_offers && seat.holder().is_some());
        table.seat(seats)?;
        table.seating.invitation = Some(Hash::of(&visitor.invitation(&table.id)));
        let (published, row) = Published::of(table);
        Ok((row, [published.holders(), vec![visitor.hash]].concat()))
    };
    let mut turn = share.turn(Lane::Drawing).await?;
    let (row, holders) = turn.run(Time::Capped, set_up).await?;
    turn.charge(row.time_to_write());
    drop(turn);
    let id = row.id.clone();
    services.store.save(row, holders).await?;
    Ok(Json(Created { id }).into_response())
}

async fn list(State(services): Shared, share: Share, visitor: Visitor) -> Reply {
    let list = move |_: &_| -> Result<Vec<Listed>> {
        services.store.games_of(&visitor.hash)?.into_iter().map(|game| Listed::of(game, &visitor)).collect()
    };
    reply(&share, Lane::Drawing, list).await
}

async fn record(State(services): Shared, share: Share, Path(id): Path<String>) -> Reply {
    let download = move |_: &_| {
        let game = services.store.game(&id)?;
        let mut record: records::AnyRecord = json::read(&game.record)?;
        let seats = json::read::<Seating>(&game.seating)?.seats;
        for (index, seat) in seats.iter().enumerate() {
            if let Player::Computer(kind) = &seat.player {
                record.names.resize(seats.len(), String::new());
                record.names[index] = computer_name(kind);
            }
        }
        // A record that we wrote has its exact numbers as strings, so a `Value` loses nothing.
        let record: serde_json::Value =
            json::read(&serde_json::to_string(&record).expect("a record is plain JSON"))?;
        let attachment = format!("attachment; filename=\"partita-{}.json\"", game.id);
        let headers =
            [(header::CONTENT_TYPE, "application/json".into()), (header::CONTENT_DISPOSITION, attachment)];
        Ok((headers, format!("{record:#}\n")).into_response())
    };
    Ok(share.run(Lane::Drawing, download).await?)
}
