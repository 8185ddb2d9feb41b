//! The routes of the Sites page. They are the page's own, and no promise to other programs.

mod library;
mod memory;
mod watch;

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Path, Query, Request as HttpRequest};
use axum::http::{HeaderMap, header};
use axum::middleware::map_request;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Extension, Json};
use flate2::Compression;
use partita_app::sites::{
    self, MapAnswer, MapCurveRequest, MapInquiry, MapLayer, MapRenderRequest, MapSource, MapTrialRequest,
};
use partita_app::{FileFormat, Request};
use partita_core::text::excerpt;
use partita_core::{Error, ErrorKind, Result};
use partita_maps::study::Question;
use partita_maps::{Source, Survey};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::client::Client;
use crate::guard::{MAX_UPLOAD, declared_length};
use crate::gzip;
use crate::json::{Body, reply};
use crate::lanes::{Lane, Share};
use crate::reply::{Reply, field, not_found};
use crate::services::Routes;
use library::Library;
use watch::Watches;

/// The largest file from this machine.
const MAX_LOCAL_FILE: usize = 100 << 20;
/// The largest question. It names its files, and does not hold them.
const MAX_BODY: usize = 256 << 10;

type Maps = Extension<Arc<Library>>;
type Searches = Extension<Arc<Watches>>;

pub fn routes() -> Routes {
    let (local, remote) = (Arc::new(Library::local()), Arc::new(Library::remote()));
    let lend = move |Extension(client): Extension<Client>, mut request: HttpRequest| {
        request.extensions_mut().insert(Arc::clone(if client.is_local() { &local } else { &remote }));
        std::future::ready(request)
    };
    Routes::new()
        .route("/sites/file", post(file))
        .route("/sites/upload", post(upload))
        .route("/sites/survey", post(survey))
        .route("/sites/owners", post(owners))
        .route("/sites/answer", post(answer))
        .route("/sites/progress/{ticket}", get(progress))
        .route("/sites/stop/{ticket}", post(stop))
        .route("/sites/curve", post(curve))
        .route("/sites/look", post(render))
        .route("/sites/trial", post(trial))
        .route("/sites/download/{format}", post(download))
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .layer(map_request(lend))
        .layer(Extension(Arc::new(Watches::default())))
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

/// A file from the body of a request.
async fn receive(client: Client, name: &str, request: HttpRequest) -> Result<Source> {
    // A long name keeps its extension, by which the parts of a Shapefile are found.
    let name = match name.rsplit_once('.') {
        Some((stem, extension)) => format!("{}.{}", excerpt(stem), excerpt(extension)),
        None => excerpt(name),
    };
    let most = if client.is_local() { MAX_LOCAL_FILE } else { MAX_UPLOAD };
    let length = declared_length(request.headers());
    let failed = |error| match length {
        Some(length) if most >= length => Error::io(format!("{name} did not arrive whole: {error}")),
        _ => Error::unusable(
            ErrorKind::TooLarge,
            format!(
                "{name} is past this page's limit of {} MB; `partita sites` takes larger files",
                most >> 20
            ),
        ),
    };
    let bytes = axum::body::to_bytes(request.into_body(), most).await.map_err(failed)?;
    Ok(Source::new(name, bytes))
}

/// Keeps a file without reading it, since it may be only a part of a Shapefile. It replies with the id.
async fn upload(
    share: Share,
    Extension(library): Maps,
    Query(Named { name }): Query<Named>,
    request: HttpRequest,
) -> Reply {
    let source = receive(share.client, &name, request).await?;
    reply(&share, Lane::Analysis, move |_| library.keep(source)).await
}

async fn survey(share: Share, Extension(library): Maps, Body(layer): Body<MapLayer>) -> Reply {
    let asker = share.clone();
    reply(&share, Lane::Analysis, move |budget| library.survey(&layer, &asker, budget)).await
}

#[derive(Serialize, TS)]
#[ts(export)]
struct MapFile {
    id: String,
    survey: Survey,
}

/// [`upload`] and [`survey`] in one, for a file that stands alone.
async fn file(
    share: Share,
    Extension(library): Maps,
    Query(Named { name }): Query<Named>,
    request: HttpRequest,
) -> Reply {
    let (source, asker) = (receive(share.client, &name, request).await?, share.clone());
    let keep = move |budget: &_| {
        let id = library.keep(source)?;
        Ok(MapFile { survey: library.survey(&MapLayer::File(id.clone()), &asker, budget)?, id })
    };
    reply(&share, Lane::Analysis, keep).await
}

async fn owners(share: Share, Extension(library): Maps, Body(map): Body<MapSource>) -> Reply {
    let study = library.study(&share, &map).await?;
    reply(&share, Lane::Drawing, move |_| Ok(sites::owners(&study))).await
}

#[derive(Deserialize)]
struct Ticketed {
    ticket: Option<u64>,
}

async fn answer(
    share: Share,
    Extension(library): Maps,
    Extension(watches): Searches,
    Query(Ticketed { ticket }): Query<Ticketed>,
    Body(inquiry): Body<MapInquiry>,
) -> Reply {
    let entry = ticket.map(|ticket| watches.open(share.client, ticket));
    let watch = entry.as_ref().map(|entry| entry.watch.clone());
    let (study, answer) = library.answer(&share, &inquiry, watch).await?;
    reply(&share, Lane::Drawing, move |_| Ok(MapAnswer::new(&study, &answer, field))).await
}

/// Null before the search has been asked for, and after its end.
async fn progress(share: Share, Extension(watches): Searches, Path(ticket): Path<u64>) -> impl IntoResponse {
    Json(watches.find(share.client, ticket).map(|watch| watch.progress()))
}

/// The request for the answer then gets the best so far. It replies whether there was such a search.
async fn stop(share: Share, Extension(watches): Searches, Path(ticket): Path<u64>) -> impl IntoResponse {
    Json(watches.find(share.client, ticket).map(|watch| watch.stop()).is_some())
}

async fn curve(share: Share, Extension(library): Maps, Body(request): Body<MapCurveRequest>) -> Reply {
    let (_, answer) = library.shown(&share, &request.inquiry).await?;
    reply(&share, Lane::Drawing, move |budget| request.answer(&answer, budget)).await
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
