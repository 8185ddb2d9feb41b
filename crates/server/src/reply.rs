//! Errors out, in the same words as on the command line.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use partita_core::text::short;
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

/// An option as the field of the app that sets it.
pub fn field(param: Param, value: Option<&str>) -> String {
    let title = match param {
        Param::Add => "Added sites",
        Param::Allowed => "Allowed land",
        Param::Assignments => "Who goes where",
        Param::Candidates => "Candidates",
        Param::CandidatesColumns => "Columns of the candidates",
        Param::Close => "Close sites",
        Param::Cost => "Unit",
        Param::Costs => "Travel matrix",
        Param::CostsColumns => "Columns of the matrix",
        Param::Count => "Number of sites",
        Param::Crs => "Coordinates",
        Param::Curve => "Compare with fewer sites",
        Param::Decay => "Distance decay",
        Param::Demand => "Demand",
        Param::DemandColumns => "Columns of the demand",
        Param::For => "Owner",
        Param::Goal => "What counts",
        Param::Huff => "Sizes",
        Param::MaxDistance | Param::Within => "Reach",
        Param::MergeOwners => "Merge owners",
        Param::Metric | Param::Mode => "Travel",
        Param::MinDistance => "Metres apart",
        Param::Objective => "Question",
        Param::Owner => "Owners",
        Param::Region => "Region",
        Param::Rival => "Rival's sites",
        Param::Roads => "Roads",
        Param::Share => "Percent to cover",
        Param::Sites => "Sites",
        Param::SitesColumns => "Columns of the sites",
        Param::SkipBadRows => "Skip bad rows",
        Param::SkipUnreachable => "Skip the unreachable",
        Param::Weight => "Weights",
        Param::XColumn => "Longitude or x",
        Param::YColumn => "Latitude or y",
        Param::Rule(rule) => return crate::rule_labels::spelled(rule, value),
        Param::Time => return "time".into(),
        // No page has a field for these.
        _ => return param.as_key(value),
    };
    match (param, value) {
        (Param::Objective, Some(objective)) => format!("“{}”", question(objective)),
        (_, Some(value)) => format!("“{title}: {}”", setting(param, value)),
        (_, None) => format!("“{title}”"),
    }
}

fn question(objective: &str) -> &str {
    match objective {
        "capture" => "Win the most",
        "cover" => "Cover the most people",
        "median" => "Shortest trips on average",
        "center" => "Shortest longest trip",
        "huff" => "Draw the most by size",
        other => other,
    }
}

/// An option's value as its field shows it.
fn setting(param: Param, value: &str) -> String {
    match (param, value) {
        (Param::Metric, "geodesic") => "Inside the region".into(),
        (Param::Goal, "area") => "Area".into(),
        (Param::Goal, "demand") => "Demand".into(),
        (Param::Share, _) => value.parse().map_or(value.into(), |share: f64| short(100.0 * share, 6)),
        (Param::SitesColumns | Param::DemandColumns | Param::CandidatesColumns | Param::CostsColumns, _) => {
            value.split(',').map(column).collect::<Vec<_>>().join(", ")
        }
        _ => value.into(),
    }
}

/// The field that does what `ROLE=NAME` does.
fn column(pair: &str) -> &str {
    match pair.split_once('=').map_or(pair, |(role, _)| role.trim()) {
        "x" => "Longitude or x",
        "y" => "Latitude or y",
        "geometry" => "Place in one cell",
        "id" => "Ids",
        "name" => "Names",
        "owner" => "Owners",
        "weight" => "Weights",
        "size" => "Sizes",
        "demand" => "From",
        "site" => "To",
        "cost" => "Cost",
        _ => pair,
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_spelled_as_its_field_shows_it() {
        for (param, value, spelled) in [
            (Param::Objective, "center", "“Shortest longest trip”"),
            (Param::Share, "0.95", "“Percent to cover: 95”"),
            (Param::SitesColumns, "x=NAME,y=NAME", "“Columns of the sites: Longitude or x, Latitude or y”"),
            (Param::Add, "1,2,geodesic", "“Added sites: 1,2,geodesic”"),
        ] {
            assert_eq!(field(param, Some(value)), spelled);
        }
    }
}
