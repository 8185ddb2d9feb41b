//! Classrooms: one link that pairs those who join, under rules that its owner fixed.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use partita_core::{Error, ErrorKind, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::appetite::appetite;
use crate::games::{Created, Listed};
use crate::identity::{Visitor, random_text};
use crate::json::{Body, reply};
use crate::lanes::{Lane, Share, Time};
use crate::positions::Known;
use crate::records;
use crate::reply::{Reply, forbidden};
use crate::services::{Routes, Services, Shared};
use crate::store::{StoredRoom, Waiter};
use crate::table::{Player, Published, Seat, Table, checked_name};

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export)]
struct NewRoom {
    title: String,
    /// What every game starts from.
    record: String,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export)]
struct Joining {
    /// `None` leaves the queue.
    name: Option<String>,
}

#[derive(Serialize, TS)]
#[ts(export)]
struct RoomListed {
    id: String,
    title: String,
}

#[derive(Serialize, TS)]
#[ts(export)]
struct RoomShown {
    title: String,
    record: String,
    owner: bool,
    queued: bool,
    waiting: Vec<String>,
    /// Every game for the owner, and their own for anyone else.
    games: Vec<Listed>,
}

pub fn routes() -> Routes {
    Routes::new()
        .route("/rooms", get(list).post(create))
        .route("/rooms/{id}", get(show))
        .route("/rooms/{id}/queue", post(queue))
        .route("/rooms/{id}/results.csv", get(results))
}

async fn create(State(services): Shared, share: Share, visitor: Visitor, Body(new): Body<NewRoom>) -> Reply {
    services.guard.allow_new_game(share.client.address)?;
    let id = random_text(6);
    let room = StoredRoom {
        id: id.clone(),
        owner: visitor.hash,
        title: checked_name(&new.title)?,
        record: new.record,
    };
    // Rules that cannot be played are refused now, not when the class has joined.
    let (positions, asker) = (Arc::clone(&services.positions), share.clone());
    let rehearse = move |budget: &_| {
        let record = records::read(&room.record)?;
        let _memory = positions.reserve(&record, &asker, budget)?;
        Table::new(&record, Known::default(), None, budget).map(|_| room)
    };
    services.store.add_room(share.run(Lane::Drawing, rehearse).await?).await?;
    Ok(Json(Created { id }).into_response())
}

async fn list(State(services): Shared, share: Share, visitor: Visitor) -> Reply {
    let list = move |_: &_| {
        let rooms = services.store.rooms_of(&visitor.hash)?;
        Ok(rooms.into_iter().map(|(id, title)| RoomListed { id, title }).collect::<Vec<_>>())
    };
    reply(&share, Lane::Drawing, list).await
}

fn shown(services: &Services, id: &str, visitor: &Visitor) -> Result<RoomShown> {
    let room = services.store.room(id)?;
    let owner = room.owner == visitor.hash;
    let waiting = services.store.waiting(id)?;
    let games = services.store.games_in(id, (!owner).then_some(&visitor.hash))?;
    Ok(RoomShown {
        title: room.title,
        record: room.record,
        owner,
        queued: waiting.iter().any(|waiter| waiter.holder == visitor.hash),
        waiting: waiting.into_iter().map(|waiter| waiter.name).collect(),
        games: games.into_iter().map(|game| Listed::of(game, visitor)).collect::<Result<_>>()?,
    })
}

async fn show(State(services): Shared, share: Share, Path(id): Path<String>, visitor: Visitor) -> Reply {
    reply(&share, Lane::Drawing, move |_| shown(&services, &id, &visitor)).await
}

async fn queue(
    State(services): Shared,
    share: Share,
    Path(id): Path<String>,
    visitor: Visitor,
    Body(joining): Body<Joining>,
) -> Reply {
    services.guard.allow_new_game(share.client.address)?;
    let name = joining.name.as_deref().map(checked_name).transpose()?;
    if name.as_deref() == Some("") {
        return Err(Error::invalid("give a name, so that the results can tell who you are").into());
    }
    // Setting a table up can be slow, so it is done before the lock that all rooms share.
    let (store, room, joins) = (Arc::clone(&services.store), id.clone(), name.is_some());
    let asker = share.clone();
    let set_up = move |budget: &_| {
        let record = records::read(&store.room(&room)?.record)?;
        let _memory = asker.reserve(appetite(record.rules.get(), &record.moves), budget)?;
        joins.then(|| Table::new(&record, Known::accepted(Vec::new()), Some(room), budget)).transpose()
    };
    let mut turn = share.turn(Lane::Drawing).await?;
    let table = turn.run(Time::Capped, set_up).await?;
    let pairing = services.pairing.lock().await;
    services.store.set_waiting(&id, visitor.hash.clone(), name).await?;
    let (store, room) = (Arc::clone(&services.store), id.clone());
    let pair = move |_: &_| {
        let waiting = store.waiting(&room)?;
        let Some(mut table) = table.filter(|table| table.seating.seats.len() <= waiting.len()) else {
            return Ok(None);
        };
        let seat = |waiter: Waiter| Seat::new(Player::Person(waiter.holder), waiter.name);
        table.seat(waiting.into_iter().take(table.seating.seats.len()).map(seat).collect())?;
        let (published, row) = Published::of(table);
        Ok(Some((row, published.holders())))
    };
    if let Some((row, holders)) = turn.run(Time::Capped, pair).await? {
        turn.charge(row.time_to_write());
        services.store.save(row, holders).await?;
    }
    drop((pairing, turn));
    show(State(services), share, Path(id), visitor).await
}

async fn results(State(services): Shared, share: Share, Path(id): Path<String>, visitor: Visitor) -> Reply {
    let tabulate = move |_: &_| {
        let room = shown(&services, &id, &visitor)?;
        if !room.owner {
            return Err(forbidden("only the room's owner can download its results"));
        }
        results_table(&room.games).map_err(|error| Error::unusable(ErrorKind::Internal, error.to_string()))
    };
    let attachment = "attachment; filename=\"results.csv\"";
    let headers =
        [(header::CONTENT_TYPE, "text/csv; charset=utf-8"), (header::CONTENT_DISPOSITION, attachment)];
    Ok((headers, share.run(Lane::Drawing, tabulate).await?).into_response())
}

/// A row for each player of each game. The byte order mark tells spreadsheets that it is UTF-8.
fn results_table(games: &[Listed]) -> std::io::Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    table.write_record(["game", "seat", "name", "score", "result", "moves"])?;
    for (Listed { summary, .. }, number) in games.iter().zip(1u32..) {
        for (seat, name) in summary.names.iter().enumerate() {
            let result = match (summary.winners.contains(&seat), summary.winners.len()) {
                (_, 0) => "playing",
                (true, 1) => "win",
                (true, _) => "draw",
                (false, _) => "loss",
            };
            table.serialize((
                number,
                seat,
                partita_core::text::inert(name),
                summary.scores[seat],
                result,
                summary.played,
            ))?;
        }
    }
    table.into_inner().map_err(|error| error.into_error())
}
