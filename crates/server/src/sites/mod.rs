//! The routes of the Sites page. They are the page's own, and no promise to other programs.

mod library;

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Path, Query, Request as HttpRequest};
use axum::http::{HeaderMap, header};
use axum::middleware::map_request;
use axum::response::IntoResponse;
use axum::routing::post;
use axum::{Extension, Json};
use flate2::Compression;
use partita_app::sites::{MapInquiry, MapRenderRequest, MapTrialRequest};
use partita_app::{FileFormat, Request};
use partita_core::text::excerpt;
use partita_core::{Error, ErrorKind};
use partita_maps::study::Question;
use partita_maps::{Report, Source, Survey};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::client::Client;
use crate::guard::{MAX_UPLOAD, declared_length};
use crate::gzip;
use crate::json::{Body, reply};
use crate::lanes::{Lane, Share};
use crate::reply::{Reply, field, not_found};
use crate::services::Routes;
use library::{GROWTH, Library};

/// The largest file from this machine.
const MAX_LOCAL_FILE: usize = 100 << 20;
/// The largest question. It names its files, and does not hold them.
const MAX_BODY: usize = 256 << 10;
/// The most rows in a table, and the most owners to choose from.
const ROWS: usize = 100;
const OWNERS: usize = 1000;

type Maps = Extension<Arc<Library>>;

pub fn routes() -> Routes {
    let (local, remote) = (Arc::new(Library::local()), Arc::new(Library::remote()));
    let lend = move |Extension(client): Extension<Client>, mut request: HttpRequest| {
        request.extensions_mut().insert(Arc::clone(if client.is_local() { &local } else { &remote }));
        std::future::ready(request)
    };
    Routes::new()
        .route("/sites/file", post(file))
        .route("/sites/answer", post(answer))
        .route("/sites/look", post(render))
        .route("/sites/trial", post(trial))
        .route("/sites/download/{format}", post(download))
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .layer(map_request(lend))
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

#[derive(Serialize, TS)]
#[ts(export)]
struct MapFile {
    id: String,
    survey: Survey,
}

async fn file(
    share: Share,
    Extension(library): Maps,
    Query(Named { name }): Query<Named>,
    headers: HeaderMap,
    body: axum::body::Body,
) -> Reply {
    let (name, most) = (excerpt(&name), if share.client.is_local() { MAX_LOCAL_FILE } else { MAX_UPLOAD });
    let failed = |error| match declared_length(&headers) {
        Some(length) if most >= length => Error::io(format!("{name} did not arrive whole: {error}")),
        _ => Error::unusable(
            ErrorKind::TooLarge,
            format!(
                "{name} is past this page's limit of {} MB; `partita sites` takes larger files",
                most >> 20
            ),
        ),
    };
    let bytes = axum::body::to_bytes(body, most).await.map_err(failed)?;
    let asker = share.clone();
    let keep = move |budget: &_| {
        let _memory = asker.reserve(GROWTH * bytes.len(), budget)?;
        let source = Source::new(name, bytes);
        Ok(MapFile { survey: Survey::of(&source)?, id: library.keep(source) })
    };
    reply(&share, Lane::Analysis, keep).await
}

#[derive(Serialize, TS)]
#[ts(export)]
struct MapAnswer {
    report: Report,
    notes: Vec<String>,
    owners: Vec<String>,
}

async fn answer(share: Share, Extension(library): Maps, Body(inquiry): Body<MapInquiry>) -> Reply {
    let (study, answer) = library.answer(&share, &inquiry).await?;
    let tell = move |_: &_| {
        let owners = study.owners().take(OWNERS).map(String::from).collect();
        let notes = answer.setting().notes.iter().map(|note| note.spelled(field).to_string()).collect();
        Ok(MapAnswer { report: answer.report(ROWS).spelled(field), notes, owners })
    };
    reply(&share, Lane::Drawing, tell).await
}

async fn render(
    share: Share,
    Extension(library): Maps,
    headers: HeaderMap,
    Body(request): Body<MapRenderRequest>,
) -> Reply {
    let subject = library.shown(&share, &request.inquiry).await?;
    let draw = move |budget: &_| {
        let drawn = request.answer(&subject, budget)?;
        if !gzip::is_accepted(&headers) {
            return Ok(Json(drawn).into_response());
        }
        let text = serde_json::to_vec(&drawn).expect("a scene is plain JSON");
        let compressed = gzip::response(gzip::compress(&text, Compression::fast()));
        Ok(([(header::CONTENT_TYPE, "application/json")], compressed).into_response())
    };
    // A heat map is too slow for the lane in which games are drawn.
    Ok(share.run(Lane::Analysis, draw).await?)
}

async fn trial(share: Share, Extension(library): Maps, Body(request): Body<MapTrialRequest>) -> Reply {
    let study = library.study(&share, &request.map).await?;
    reply(&share, Lane::Drawing, move |budget| request.answer(&study, budget)).await
}

async fn download(
    share: Share,
    Extension(library): Maps,
    Path(format): Path<String>,
    Body(inquiry): Body<MapInquiry>,
) -> Reply {
    let format = FileFormat::of(&format).ok_or_else(|| not_found("format"))?;
    let (study, answer) = library.shown(&share, &inquiry).await?;
    let write = move |_: &_| Question::file(&study, &answer, format)?.ok_or_else(|| not_found("format"));
    Ok(share.run(Lane::Analysis, write).await?.into_response())
}
