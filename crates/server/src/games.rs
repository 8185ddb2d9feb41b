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
    /// every seat is at this screen.
    seats: Vec<String>,
    /// The name for the first seat at this screen.
    name: String,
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
    pub summary: Summary,
    /// Whether the visitor holds a seat.
    yours: bool,
    your_turn: bool,
    /// Seconds since 1970.
    updated: i64,
}

impl Listed {
    pub fn of(game: ListedGame, visitor: &Visitor) -> Result<Self> {
        let (summary, seating): (Summary, Seating) = (json::read(&game.summary)?, json::read(&game.seating)?);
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

async fn create(State(services): Shared, share: Share, visitor: Visitor, Body(new): Body<NewGame>) -> Reply {
    services.guard.allow_new_game(share.client.address)?;
    let (positions, asker) = (Arc::clone(&services.positions), share.clone());
    let set_up = move |budget: &_| {
        let (record, mut name) = (records::read(&new.record)?, checked_name(&new.name)?);
        let _memory = positions.reserve(&record, &asker, budget)?;
        let mut table = Table::new(&record, positions.known(&record)?, None, budget)?;
        let kinds =
            if new.seats.is_empty() { vec!["human".into(); table.seating.seats.len()] } else { new.seats };
        let mut seats =
            kinds.iter().map(|kind| seat(kind, &visitor, &mut name)).collect::<Result<Vec<_>>>()?;
        seats
            .iter_mut()
            .zip(&table.position.record().names)
            .for_each(|(seat, name)| seat.name.clone_from(name));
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
        // A record that we wrote has its exact numbers as strings, so a `Value` loses nothing.
        let record: serde_json::Value = json::read(&game.record)?;
        let attachment = format!("attachment; filename=\"partita-{}.json\"", game.id);
        let headers =
            [(header::CONTENT_TYPE, "application/json".into()), (header::CONTENT_DISPOSITION, attachment)];
        Ok((headers, format!("{record:#}\n")).into_response())
    };
    Ok(share.run(Lane::Drawing, download).await?)
}
