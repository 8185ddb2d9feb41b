//! Errors out, in the same words as on the command line.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use partita_core::{Error, ErrorKind, Fault, Message, Param};

pub type Reply = Result<Response, Refusal>;

pub struct Refusal(pub Error);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match (self.0.kind, self.0.fault) {
            (ErrorKind::NotFound, _) => StatusCode::NOT_FOUND,
            (ErrorKind::Forbidden, _) => StatusCode::FORBIDDEN,
            (ErrorKind::TooLarge, _) => StatusCode::PAYLOAD_TOO_LARGE,
            (ErrorKind::Rate, _) => StatusCode::TOO_MANY_REQUESTS,
            (ErrorKind::Busy, _) => StatusCode::SERVICE_UNAVAILABLE,
            (ErrorKind::Storage | ErrorKind::Internal, _) => StatusCode::INTERNAL_SERVER_ERROR,
            (_, Fault::Wrong) => StatusCode::UNPROCESSABLE_ENTITY,
            (_, Fault::Unusable) => StatusCode::BAD_REQUEST,
        };
        (status, Json(serde_json::json!({ "error": self.0.spelled(field) }))).into_response()
    }
}

/// An option as the field of the Sites page that sets it.
pub fn field(param: Param, value: Option<&str>) -> String {
    let title = match param {
        Param::Add => "Added sites",
        Param::Allowed => "Allowed",
        Param::Candidates => "Candidates",
        Param::Close => "Close sites",
        Param::Count => "New sites",
        Param::Crs => "Coordinates",
        Param::Demand => "Demand",
        Param::For => "Owner",
        Param::Goal => "Win",
        Param::Huff => "Gravity by",
        Param::MaxDistance => "Reach in metres",
        Param::Metric => "Distance",
        Param::MinDistance => "Metres apart",
        Param::Owner => "Owners",
        Param::Rival => "Rival's sites",
        Param::Sites => "Sites",
        Param::SkipBadRows => "Skip bad rows",
        Param::Weight => "Weights",
        Param::XColumn => "Longitude",
        Param::YColumn => "Latitude",
        _ => return param.as_key(value),
    };
    let value = value.map(|value| if value == "geodesic" { "Round the water" } else { value });
    format!("“{title}{}”", value.map_or(String::new(), |value| format!(": {value}")))
}

pub fn not_found(what: &str) -> Error {
    Error::unusable(ErrorKind::NotFound, format!("there is no such {what} on this server"))
}

pub fn forbidden(why: impl Into<Message>) -> Error {
    Error::unusable(ErrorKind::Forbidden, why)
}

pub fn busy(what: &str) -> Error {
    Error::unusable(ErrorKind::Busy, format!("the server is at its limit of {what}; try again shortly"))
}
