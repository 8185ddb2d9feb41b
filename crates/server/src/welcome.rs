//! The first request of a page or a bot, which gives it its secret.

use std::collections::BTreeMap;

use axum::Json;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use axum::routing::get;
use partita_games::presets;
use serde::Serialize;
use ts_rs::TS;

use crate::identity::Visitor;
use crate::rule_labels;
use crate::services::{Routes, Shared};

#[derive(Serialize, TS)]
#[ts(export)]
struct Preset {
    name: &'static str,
    title: &'static str,
    rules: &'static str,
}

#[derive(Serialize, TS)]
#[ts(export)]
struct Welcome {
    version: &'static str,
    presets: Vec<Preset>,
    /// What messages call each rule, by its key.
    #[ts(type = "Record<string, string>")]
    rule_labels: BTreeMap<String, &'static str>,
    /// The SVG path of each form of mark.
    forms: Vec<&'static str>,
    /// The start of links for other people.
    shared_url: Option<String>,
}

pub fn routes() -> Routes {
    Routes::new().route("/welcome", get(welcome))
}

async fn welcome(services: Shared, headers: HeaderMap) -> impl IntoResponse {
    let visitor = Visitor::from_cookie(&headers).unwrap_or_else(Visitor::newcomer);
    let shared_url = services.settings.shared_url.clone();
    let secure = shared_url.as_ref().is_some_and(|url| url.starts_with("https:"));
    let welcome = Welcome {
        version: env!("CARGO_PKG_VERSION"),
        presets: presets::all()
            .map(|&presets::Preset { name, title, rules }| Preset { name, title, rules })
            .collect(),
        rule_labels: rule_labels::labels().collect(),
        forms: partita_draw::FORMS.into(),
        shared_url,
    };
    ([(header::SET_COOKIE, visitor.cookie(secure))], Json(welcome))
}
