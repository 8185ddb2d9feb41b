//! JSON in and out, which is work like any other: a large body is read, and an answer written, in a lane.

use std::sync::Arc;

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use partita_core::{Budget, Error, ErrorKind, Result, json};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::lanes::{Lane, Share};
use crate::quota::SMALL;
use crate::reply::{Refusal, Reply};
use crate::services::Services;

/// A JSON body, read with errors that name the key at fault.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned + Send + 'static> FromRequest<Arc<Services>> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, services: &Arc<Services>) -> std::result::Result<Self, Refusal> {
        let (mut parts, body) = request.into_parts();
        let Ok(share) = Share::from_request_parts(&mut parts, services).await;
        let text = String::from_request(Request::from_parts(parts, body), services).await;
        let text = text.map_err(|rejection| match rejection.status() {
            StatusCode::PAYLOAD_TOO_LARGE => {
                Error::unusable(ErrorKind::TooLarge, "this is larger than the server accepts")
            }
            _ => Error::syntax(rejection.body_text()),
        })?;
        Ok(Self(match text.len() < SMALL {
            true => json::read(&text)?,
            false => share.run(Lane::Drawing, move |_| json::read(&text)).await?,
        }))
    }
}

/// Replies with what a job gives.
pub async fn reply<T: Serialize>(
    share: &Share,
    lane: Lane,
    job: impl FnOnce(&Budget) -> Result<T> + Send + 'static,
) -> Reply {
    Ok(share.run(lane, |budget| Ok(axum::Json(job(budget)?).into_response())).await?)
}
