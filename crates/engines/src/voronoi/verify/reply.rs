//! Rechecking a printed reply: its points by the judge, and its bound by its certificate.

use partita_core::text::{counted, excerpt, short};
use partita_core::{Budget, Result, json};
use partita_games::voronoi::PositionFile;
use partita_geometry::Number;
use partita_geometry::number::{exactly, fraction, to_f64};
use serde::Deserialize;

use super::bounds::{check_gain, regions};
use crate::finding::{Finding, false_certificate};
use crate::voronoi::certificate::Certificate;

#[derive(Deserialize)]
struct Claim {
    position: PositionFile,
    points: Vec<Vec<Number>>,
    share: f64,
    wins: bool,
    error_bound: Option<f64>,
    #[serde(default)]
    exact: Option<Exact>,
    bound: Option<f64>,
    certificate: Option<Certificate>,
}

#[derive(Deserialize)]
struct Exact {
    share: String,
}

/// Rechecks what `voronoi reply` printed.
pub fn verify(text: &str, budget: &Budget) -> Result<Finding> {
    let claim: Claim = json::read(text)?;

    let start = claim.position.position().map_err(|error| error.within("position"))?;
    let (mut position, before) = (start.clone(), start.sites().len());
    position.setting().check_size(before + claim.points.len(), false)?;
    for (index, point) in claim.points.iter().enumerate() {
        let placed = position.place(point.iter().map(|x| x.0.clone()).collect(), 1);
        placed.map_err(|error| false_certificate(format!("points[{index}] is illegal: {error}")))?;
    }
    let (score, measure) = (position.score(), position.space().measure());
    let (share, wins) = (&score.areas[1] / &measure, position.setting().winners(score) == [1]);
    if (claim.share - to_f64(&share)).abs() > 1e-15 + 2.0 * to_f64(&(score.doubt() / measure)) {
        return Err(false_certificate(format!(
            "`share` is {}, but the points take {}",
            claim.share,
            to_f64(&share)
        )));
    }
    let error = to_f64(&(score.doubt() / position.space().measure()));
    // Another release may bound its rounding a little more tightly. That is not false, but neither is it confirmed.
    let is_bound_confirmed = claim.error_bound.is_none_or(|claimed| claimed >= error * (1.0 - 1e-9));
    if let Some(claimed) = claim.error_bound.filter(|&claimed| claimed < 0.5 * error) {
        return Err(false_certificate(format!(
            "`error_bound` is {claimed}, but the share is known only to {error}"
        )));
    }
    if let Some(exact) = claim.exact.filter(|exact| exact.share != fraction(&share)) {
        return Err(false_certificate(format!(
            "`exact.share` is {}, but the points take {}",
            excerpt(&exact.share),
            excerpt(&fraction(&share))
        )));
    }
    let outcome = if wins { "wins" } else { "does not win" };
    if wins != claim.wins {
        return Err(false_certificate(format!("`wins` is {}, but the reply {outcome}", claim.wins)));
    }
    let (points, percent) = (counted(claim.points.len(), "point"), short(100.0 * to_f64(&share), 8));
    let mut finding = Finding {
        proves: format!(
            "A legal reply of {points} to {before} gives Barney {percent}% of the board, and {outcome}."
        ),
        checked: vec!["position", "points", "share", "exact", "wins"],
    };
    finding.checked.extend(is_bound_confirmed.then_some("error_bound"));
    if let (Some(bound), Some(certificate)) = (claim.bound, claim.certificate) {
        let most = exactly(bound) * start.space().measure() - &start.score().areas[1];
        let leaves = check_gain(&start, claim.points.len(), most, &certificate, budget)?;
        finding.proves += &format!(" No such reply gives him a share above {bound}, by {}.", regions(leaves));
        finding.checked.extend(["bound", "certificate"]);
    }
    Ok(finding)
}
