//! The built browser app, from inside the binary. No request reaches the file system.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use flate2::Compression;

use crate::gzip;
use crate::services::Routes;

#[derive(rust_embed::Embed)]
#[folder = "app"]
struct Built;

/// Each file is compressed once.
static COMPRESSED: LazyLock<HashMap<String, OnceLock<Bytes>>> =
    LazyLock::new(|| Built::iter().map(|name| (name.into(), OnceLock::new())).collect());

pub fn routes() -> Routes {
    let palette = async || ([(header::CONTENT_TYPE, "text/css")], partita_draw::palette_css());
    Routes::new().route("/palette.css", get(palette)).fallback(get(asset))
}

/// A path with no extension is one of the app's own pages.
async fn asset(uri: Uri, headers: HeaderMap) -> Response {
    let name =
        Some(uri.path().trim_start_matches('/')).filter(|name| name.contains('.')).unwrap_or("index.html");
    let Some(file) = Built::get(name) else { return (StatusCode::NOT_FOUND, "not found").into_response() };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    let tag = format!("W/\"{}\"", hex::encode(&file.metadata.sha256_hash()[..8]));
    let unchanged = headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag);
    let body = match COMPRESSED.get(name).filter(|_| gzip::is_accepted(&headers)) {
        _ if unchanged => StatusCode::NOT_MODIFIED.into_response(),
        Some(kept) => {
            gzip::response(kept.get_or_init(|| gzip::compress(&file.data, Compression::default())).clone())
        }
        None => file.data.into_response(),
    };
    let caching =
        [(header::ETAG, &*tag), (header::CACHE_CONTROL, "no-cache"), (header::VARY, "accept-encoding")];
    ([(header::CONTENT_TYPE, kind)], caching, body).into_response()
}
