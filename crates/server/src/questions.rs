//! The routes that pass a question about a record to `partita_app`. Nothing here is stored.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, post};
use partita_app::game::{
    AdviceRequest, EditRequest, InsightRequest, IntentRequest, PictureRequest, PreviewRequest, PuzzleRequest,
    RecordPrefix, RenderRequest, ReviewRequest, RulesRequest, SpaceRequest,
};
use partita_app::{FileFormat, Request};
use partita_games::AnyPlaythrough;
use serde_json::value::RawValue;

use crate::appetite::appetite;
use crate::json::{Body, reply};
use crate::lanes::{Lane, Share};
use crate::reply::{Reply, field, not_found};
use crate::services::{Routes, Services, Shared};
use crate::{positions, records};

/// Room for the longest game on the server, with its quotes escaped, and for a move.
const MAX_BODY: usize = 2 * records::MAX_BYTES;

pub fn routes() -> Routes {
    Routes::new()
        .route("/look", about_game::<RenderRequest>(Lane::Drawing, |request| &request.source))
        .route("/aim", about_game::<PreviewRequest>(Lane::Drawing, |request| &request.source))
        .route("/space", about_game::<SpaceRequest>(Lane::Drawing, |request| &request.source))
        .route("/edit", about_game::<EditRequest>(Lane::Drawing, |request| &request.source))
        .route("/intent", about_game::<IntentRequest>(Lane::Analysis, |request| &request.source))
        .route("/advice", about_game::<AdviceRequest>(Lane::Analysis, |request| &request.source))
        .route("/insight", about_game::<InsightRequest>(Lane::Analysis, |request| &request.look.source))
        .route("/puzzle", post(puzzle))
        .route("/review", post(review))
        .route("/rules", post(rules))
        .route("/picture/{format}", post(picture))
        .layer(DefaultBodyLimit::max(MAX_BODY))
}

/// Answers a request in a lane, about the game that its `source` replays to.
fn about_game<R: Request<Subject = AnyPlaythrough>>(
    lane: Lane,
    source: fn(&R) -> &RecordPrefix,
) -> MethodRouter<Arc<Services>> {
    post(async move |State(services): Shared, share: Share, Body(request): Body<R>| {
        let asker = share.clone();
        let answer = move |budget: &_| {
            let work = |so_far: &_| request.answer(so_far, budget);
            Ok(R::spelled(services.positions.with(source(&request), &share, budget, work)?, field))
        };
        reply(&asker, lane, answer).await
    })
}

async fn puzzle(share: Share, Body(request): Body<PuzzleRequest>) -> Reply {
    reply(&share, Lane::Analysis, move |budget| request.answer(&(), budget)).await
}

async fn review(State(services): Shared, share: Share, Body(record): Body<Box<RawValue>>) -> Reply {
    let asker = share.clone();
    let answer = move |budget: &_| {
        let record = records::read(record.get())?;
        let _memory = services.positions.reserve(&record, &asker, budget)?;
        ReviewRequest {}
            .answer(&positions::history(&record, services.positions.known(&record)?, budget)?, budget)
    };
    reply(&share, Lane::Drawing, answer).await
}

async fn rules(share: Share, Body(rules): Body<Box<RawValue>>) -> Reply {
    let asker = share.clone();
    let answer = move |budget: &_| {
        let _memory = asker.reserve(appetite(rules.get(), &[]), budget)?;
        RulesRequest {}.answer(&AnyPlaythrough::from_rules(rules.get())?, budget)
    };
    reply(&share, Lane::Drawing, answer).await
}

async fn picture(
    State(services): Shared,
    share: Share,
    Path(format): Path<String>,
    Body(request): Body<PictureRequest>,
) -> Reply {
    let unknown = || not_found("picture format");
    let format = FileFormat::of(&format).ok_or_else(unknown)?;
    let asker = share.clone();
    let lane = if request.insight.is_some() { Lane::Analysis } else { Lane::Drawing };
    let draw = move |budget: &_| {
        let file = |so_far: &_| format.image(&request.answer(so_far, budget)?);
        services.positions.with(&request.source(), &asker, budget, file)?.ok_or_else(unknown)
    };
    let kind = if matches!(format, FileFormat::Png) { "image/png" } else { "image/svg+xml" };
    Ok(([(header::CONTENT_TYPE, kind)], share.run(lane, draw).await?).into_response())
}
