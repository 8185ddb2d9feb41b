//! Opening, listing and polling rooms, and downloading their results.

use std::collections::HashMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use partita_core::{Error, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::games::{Created, Listed};
use crate::identity::{Visitor, random_text};
use crate::json::{Body, reply};
use crate::lanes::{Lane, Share};
use crate::positions::Known;
use crate::records;
use crate::reply::Reply;
use crate::room::{Event, Handle, RoomAction, RoomState, View};
use crate::services::{Routes, Services, Shared};
use crate::store::{Store, StoredRoom};
use crate::table::{Table, checked_name};

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export)]
struct NewRoom {
    title: String,
    /// What every game starts from.
    record: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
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
struct NumberedGame {
    /// Its number in the results.
    number: usize,
    #[serde(flatten)]
    listed: Listed,
}

#[derive(Serialize, TS)]
#[ts(export)]
pub struct RoomShown {
    title: String,
    record: String,
    #[serde(flatten)]
    state: RoomState,
    /// Every game for the owner, and their own for anyone else.
    games: Vec<NumberedGame>,
}

impl RoomShown {
    /// A view with its games read from the database. It blocks.
    pub fn of(store: &Store, room: &StoredRoom, view: View, visitor: &Visitor) -> Result<Self> {
        let numbers: HashMap<&str, usize> = view.games.iter().map(|(id, number)| (&**id, *number)).collect();
        let games = store.games_among(&numbers.keys().copied().collect::<Vec<_>>())?.into_iter();
        let games = games
            .map(|game| Ok(NumberedGame { number: numbers[&*game.id], listed: Listed::of(game, visitor)? }));
        let games = games.collect::<Result<_>>()?;
        Ok(Self { title: room.title.clone(), record: room.record.clone(), state: view.state, games })
    }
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
        match Table::new(&record, Known::default(), None, budget)?.turn() {
            Some(_) => Ok(room),
            None => Err(Error::invalid("this game is over already, so a room cannot start from it")),
        }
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

/// The room for a visitor without a socket, who counts as present for a while.
async fn poll(services: &Services, share: &Share, room: &Handle, visitor: Visitor) -> Reply {
    let holder = visitor.hash.clone();
    room.tell(Event::Polled(holder.clone())).await?;
    let (view, stored) = room.ask(move |room, stored| (room.view(&holder, 0), Arc::clone(stored))).await?;
    let store = Arc::clone(&services.store);
    reply(share, Lane::Drawing, move |_| RoomShown::of(&store, &stored, view, &visitor)).await
}

async fn show(State(services): Shared, share: Share, Path(id): Path<String>, visitor: Visitor) -> Reply {
    poll(&services, &share, &services.rooms.open(&id, &share)?, visitor).await
}

async fn queue(
    State(services): Shared,
    share: Share,
    Path(id): Path<String>,
    visitor: Visitor,
    Body(joining): Body<Joining>,
) -> Reply {
    services.guard.allow_new_game(share.client.address)?;
    let action = joining.name.map_or(RoomAction::LeaveQueue, |name| RoomAction::Queue { name });
    let room = services.rooms.open(&id, &share)?;
    room.tell(Event::Acted(visitor.hash.clone(), action)).await?;
    poll(&services, &share, &room, visitor).await
}

async fn results(State(services): Shared, share: Share, Path(id): Path<String>, visitor: Visitor) -> Reply {
    let table = services.rooms.open(&id, &share)?.ask(move |room, _| room.results(&visitor.hash)).await??;
    let attachment = "attachment; filename=\"results.csv\"";
    let headers =
        [(header::CONTENT_TYPE, "text/csv; charset=utf-8"), (header::CONTENT_DISPOSITION, attachment)];
    Ok((headers, table).into_response())
}
