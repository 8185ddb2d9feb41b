//! The claims of the answers that carry a bound, each put to the checker of its trees.

use itertools::Itertools;
use partita_core::text::{counted, excerpt, short};
use partita_core::{Budget, Error, Result, json};
use partita_games::voronoi::{Metric, Position, PositionFile};
use partita_geometry::number::{exactly, fraction, to_f64};
use partita_geometry::plane::signed_area;
use partita_geometry::voronoi::{Tile, Tiling};
use partita_geometry::{Number, Rational, Scalar};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::euclidean::{Cell, Gain};
use super::interval::{Enclosure, Pair};
use super::manhattan::{ManhattanGain, Patch};
use super::openings::Openings;
use super::{reply, trees};
use crate::finding::{Finding, false_certificate, require};
use crate::voronoi::certificate::{Certificate, FORMAT};

/// The most roots that are listed.
const MAX_ROOTS: f64 = 1e7;

/// Checks that `count` more points of seat 1 gain at most the area `most`, and counts the leaves.
pub fn check_gain(
    position: &Position,
    count: usize,
    most: Rational,
    certificate: &Certificate,
    budget: &Budget,
) -> Result<usize> {
    let rules = &position.setting().rules;
    if certificate.format != FORMAT {
        return Err(Error::impossible(format!(
            "this release reads certificates of format {FORMAT}, not {}",
            certificate.format
        )));
    }
    let is_plane =
        position.space().dimension() == 2 && rules.metric != Metric::Geodesic && !position.is_bulk();
    require(is_plane && count > 0, || "no certificate is defined for this board and metric".into())?;
    // A half turn of a torus swaps any two points, so one takes at most half from another.
    let is_lone = position.space().wraps() && (position.sites().len(), count) == (1, 1);
    let rest = position.space().measure() - &position.score().areas[1];
    if most >= rest / Rational::from(if is_lone { 2 } else { 1 }) {
        return Ok(0);
    }
    let tiling = Tiling::of(position.cells());
    let covered = Rational::total(tiling.sectors.iter().map(|sector| signed_area(&sector.corners)));
    require(covered * tiling.unit.sqr() == position.space().measure(), || {
        "there is no site to take from".into()
    })?;
    let is_ground =
        |tile: &Tile| tile.ties.iter().chain([&tile.site]).any(|&site| position.sites()[site].seat != 1);
    let ground = tiling.tiles.iter().positions(is_ground).collect_vec();
    let (most, min_distance) = (most / tiling.unit.sqr(), &*rules.min_distance / &tiling.unit);

    // A root has a sector for each point, in order. Of those that a symmetry joins, the least stands for all.
    let (symmetries, at_once) =
        (tiling.symmetries(is_ground), if rules.metric == Metric::Manhattan { 1 } else { count });
    let lists = (0..at_once).map(|k| (tiling.sectors.len() + k) as f64 / (k + 1) as f64).product::<f64>();
    require(lists <= MAX_ROOTS, || format!("{} have too many roots", counted(count, "point")))?;
    let is_least = |root: &Vec<usize>| {
        symmetries
            .iter()
            .all(|images| root.iter().map(|&sector| images[sector]).sorted().ge(root.iter().copied()))
    };
    let roots = (0..tiling.sectors.len()).combinations_with_replacement(at_once).filter(is_least);
    if rules.metric == Metric::Manhattan {
        // Several points gain no more than the sum of what each gains alone.
        let claim = ManhattanGain {
            tiling: &tiling,
            ground: &ground,
            min_distance,
            most: most / Rational::from(count),
        };
        let roots = roots.map(|root| Patch::whole(&tiling, root[0])).collect_vec();
        return trees::check(&claim, &roots, &certificate.trees, "trees", budget);
    }
    let claim = Gain::new(&tiling, &ground, &min_distance.min(Rational::from(2)), Enclosure::of(&most).0);
    let roots = roots.map(|root| root.into_iter().map(Cell::whole).collect()).collect_vec();
    trees::check(&claim, &roots, &certificate.trees, "trees", budget)
}

#[derive(Deserialize)]
struct BestClaim {
    position: PositionFile,
    at: Vec<Number>,
    area: f64,
    exact: Option<ExactArea>,
    bound: f64,
    certificate: Certificate,
}

#[derive(Deserialize)]
struct ExactArea {
    area: String,
}

/// Rechecks what `voronoi best --certificate` printed.
pub fn best(text: &str, budget: &Budget) -> Result<Finding> {
    let claim: BestClaim = json::read(text)?;
    let position = claim.position.position().map_err(|error| error.within("position"))?;
    position.setting().check_size(position.sites().len() + 1, false)?;
    let after = position.with(&[claim.at.into_iter().map(|x| x.0).collect()], 1);
    let after = after.map_err(|error| false_certificate(format!("`at` is illegal: {error}")))?;
    let gain = &after.score().areas[1] - &position.score().areas[1];
    let is_near = (claim.area - to_f64(&gain)).abs() <= 1e-15 * claim.area;
    require(is_near, || format!("`area` is {}, but the point gains {}", claim.area, to_f64(&gain)))?;
    if let Some(ExactArea { area }) = claim.exact.filter(|exact| exact.area != fraction(&gain)) {
        return Err(false_certificate(format!(
            "`exact.area` is {}, but the point gains {}",
            excerpt(&area),
            excerpt(&fraction(&gain))
        )));
    }
    let leaves = check_gain(&position, 1, exactly(claim.bound), &claim.certificate, budget)?;
    Ok(Finding {
        proves: format!(
            "A legal point gains {}, and none gains more than {}, by {}.",
            short(claim.area, 10),
            claim.bound,
            regions(leaves)
        ),
        checked: vec!["position", "at", "area", "exact", "bound", "certificate"],
    })
}

pub fn regions(leaves: usize) -> String {
    format!("a cover of {}", counted(leaves, "region"))
}

#[derive(Deserialize)]
struct ValueClaim<'a> {
    points: usize,
    #[serde(rename = "box")]
    sides: [Number; 2],
    lower: f64,
    upper: f64,
    opening: Vec<Vec<Number>>,
    #[serde(borrow)]
    reply: &'a RawValue,
    certificate: Certificate,
}

/// Rechecks what `voronoi value` printed.
pub fn value(text: &str, budget: &Budget) -> Result<Finding> {
    let claim: ValueClaim = json::read(text)?;
    require(claim.opening.len() == claim.points && (1..=5).contains(&claim.points), || {
        format!("`opening` has {}, and `points` is {}", counted(claim.opening.len(), "point"), claim.points)
    })?;
    let plain = serde_json::json!({ "board": { "box": claim.sides }, "sites": [claim.opening, []] });
    let position = Position::read(&plain.to_string())
        .map_err(|error| false_certificate(format!("`opening` is illegal: {error}")))?;
    reply::verify(claim.reply.get(), budget).map_err(|error| error.within("reply"))?;
    let answered = Position::read(claim.reply.get())?;
    require(serde_json::json!(answered.file()) == serde_json::json!(position.file()), || {
        "`reply` is to another position".into()
    })?;
    let most = exactly(claim.upper) * position.space().measure();
    let upper = check_gain(&position, claim.points, most, &claim.certificate, budget)?;

    let unit = (&*claim.sides[0]).max(&claim.sides[1]);
    let size = claim.sides.each_ref().map(|side| &**side / unit);
    let least =
        if claim.lower > 0.0 { Enclosure::of(&(exactly(claim.lower) * &size[0] * &size[1])).1 } else { 0.0 };
    let openings = Openings { size: Pair::of(&size), is_square: size[0] == size[1], least };
    let lower = trees::check(
        &openings,
        &openings.roots(claim.points),
        &claim.certificate.openings,
        "openings",
        budget,
    )?;
    Ok(Finding {
        proves: format!(
            "With {} each and best play, Barney's share is from {} to {}, by {}.",
            counted(claim.points, "point"),
            claim.lower,
            claim.upper,
            regions(upper + lower)
        ),
        checked: vec!["points", "box", "lower", "upper", "opening", "reply", "certificate"],
    })
}
