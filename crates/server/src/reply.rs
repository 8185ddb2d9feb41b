//! JSON in and errors out, in the same words as on the command line.

use axum::Json;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use partita_games::{Error, Fault, json};
use serde::de::DeserializeOwned;

pub type Reply<T> = Result<Json<T>, Refusal>;

pub struct Refusal(pub Error);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match (self.0.kind, self.0.fault) {
            ("not_found", _) => StatusCode::NOT_FOUND,
            ("forbidden", _) => StatusCode::FORBIDDEN,
            ("too_large", _) => StatusCode::PAYLOAD_TOO_LARGE,
            ("rate", _) => StatusCode::TOO_MANY_REQUESTS,
            ("busy", _) => StatusCode::SERVICE_UNAVAILABLE,
            ("storage" | "internal", _) => StatusCode::INTERNAL_SERVER_ERROR,
            (_, Fault::Wrong) => StatusCode::UNPROCESSABLE_ENTITY,
            (_, Fault::Unusable) => StatusCode::BAD_REQUEST,
        };
        (status, Json(serde_json::json!({ "error": self.0 }))).into_response()
    }
}

pub fn not_found(what: &str) -> Error {
    Error::unusable("not_found", format!("there is no such {what} on this server"))
}

pub fn forbidden(why: impl Into<String>) -> Error {
    Error::unusable("forbidden", why)
}

pub fn busy(what: &str) -> Error {
    Error::unusable("busy", format!("the server is at its limit of {what}; try again shortly"))
}

/// A JSON body, read with errors that name the key at fault.
pub struct Body<T>(pub T);

impl<S: Sync + Send, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let text =
            String::from_request(request, state).await.map_err(|rejection| match rejection.status() {
                StatusCode::PAYLOAD_TOO_LARGE => {
                    Error::unusable("too_large", "this is larger than the server accepts")
                }
                _ => Error::syntax(rejection.body_text()),
            })?;
        Ok(Self(json::read(&text)?))
    }
}
