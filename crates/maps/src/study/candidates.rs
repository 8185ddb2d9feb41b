//! The places that a new site may be chosen from, and which of them are legal.

use itertools::Itertools;
use partita_core::text::counted;
use partita_core::{Error, Param, Result};
use rayon::prelude::*;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::service::Opening;
use super::site_table::SiteTable;
use super::{Outlet, Study};

/// The most pairs of candidates that are too close to each other, counted both ways.
const MAX_CONFLICTS: usize = 50_000_000;

impl Study {
    /// The places that a site may be chosen from: the candidates, or else the points of demand.
    pub(super) fn places(&self) -> Option<&SiteTable> {
        self.candidates.as_ref().or_else(|| Some(self.demand_table.as_ref()?.as_candidates(&self.plane)))
    }

    /// A candidate's row of its file, from 1.
    pub(super) fn row_number(&self, candidate: usize) -> usize {
        self.places().and_then(|places| places.outlets[candidate].row).expect("a candidate comes from a file")
            + 1
    }

    /// Those of some candidates that lie in the region and the allowed polygons. A note counts the rest.
    pub(super) fn inside(&self, all: &[Outlet], notes: &mut Vec<String>) -> Result<Vec<Opening>> {
        let is_inside = |outlet: &Outlet| {
            self.borders.is_empty()
                || outlet.given.is_none()
                || self.permits(outlet.at)
                || self.zone().depth(outlet.at).abs() <= self.plane.stray()
        };
        let opening = |candidate: usize| Opening { point: all[candidate].at, candidate: Some(candidate) };
        let inside = all.iter().positions(is_inside).map(opening).collect_vec();
        let border = match (self.has_region, &self.zone) {
            (true, Some(_)) => format!("the region or {}", Param::Allowed),
            (true, None) => "the region".into(),
            (false, _) => Param::Allowed.to_string(),
        };
        if inside.is_empty() {
            let places = if self.candidates.is_some() { Param::Candidates } else { Param::Demand };
            return Err(Error::impossible(format!(
                "no legal spot is left: all of {places} are outside {border}"
            )));
        }
        if inside.len() < all.len() {
            notes.push(format!(
                "left out {} outside {border}",
                counted(all.len() - inside.len(), "candidate")
            ));
        }
        Ok(inside)
    }

    /// Drops the openings that are nearer than `spacing` to an open site, and lists for each of the rest the others
    /// that are.
    pub(super) fn keep_apart(&self, openings: &mut Vec<Opening>, spacing: f64) -> Result<Vec<Vec<u32>>> {
        if spacing <= 0.0 {
            return Ok(Vec::new());
        }
        let sites = RTree::bulk_load(self.site_table.open().map(|(_, outlet)| outlet.at).collect());
        openings.retain(|opening| {
            sites.nearest_neighbor(opening.point).is_none_or(|site| site.distance(opening.point) >= spacing)
        });
        let index = RTree::bulk_load(
            openings
                .iter()
                .zip(0u32..)
                .map(|(opening, place)| GeomWithData::new(opening.point, place))
                .collect(),
        );
        let too_close = |place: usize| {
            let point = openings[place].point;
            let near = index.locate_within_distance(point, spacing * spacing);
            near.filter(move |other| other.data as usize != place && other.geom().distance(point) < spacing)
                .map(|other| other.data)
        };
        let stride = openings.len() / 100 + 1;
        if stride * (0..openings.len()).step_by(stride).map(|place| too_close(place).count()).sum::<usize>()
            > MAX_CONFLICTS.min(self.most_pairs)
        {
            return Err(Error::limit(format!(
                "too many pairs of candidates are within {} of each other; give fewer",
                Param::MinDistance
            )));
        }
        Ok((0..openings.len())
            .into_par_iter()
            .map(|place| too_close(place).sorted_unstable().collect())
            .collect())
    }
}
