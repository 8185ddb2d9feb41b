//! A study as a problem of capture in the plane: whose each site is, and where a new one may stand.

use std::sync::Arc;

use itertools::Itertools;
use partita_core::Result;
use partita_geometry::plane::Vector;
use partita_location::{
    Allocation, Capture, Constraints, Placed, Placement, PlacementQuery, Region, SingleSite,
};

use super::new_sites::Pick;
use super::problem::{OTHERS, US};
use super::service::Opening;
use super::{Goal, Study, Terms};

/// How many other places are listed beside the best single site.
pub(super) const RUNNERS_UP: usize = 3;

/// A bound on a gain, without an excess that is only rounding.
pub(super) fn bound_above(gain: f64, bound: f64) -> f64 {
    if bound > gain * (1.0 + 1e-11) { bound } else { gain }
}

impl Study {
    /// The allocation of the goal, in which the asker's sites are ours.
    pub(super) fn contested(&self, terms: &Terms) -> Allocation {
        self.allocation(terms.goal).clone().with_owners(|site| if terms.is_ours[site] { US } else { OTHERS })
    }

    fn constraints(&self, terms: &Terms) -> Constraints {
        // So much room is kept that no rounding of the printed point breaks a rule.
        Constraints {
            region: Region::Polygon(Arc::clone(self.zone())),
            ..Constraints::new(self.instance(), terms.wish.min_distance, 0.0)
                .with_margin(100.0 * self.plane.resolution())
        }
    }

    /// Runs a search with its problem, its query, and the candidates in that query.
    pub(super) fn search_in_plane<T>(
        &self,
        terms: &Terms,
        notes: &mut Vec<String>,
        search: impl FnOnce(&SingleSite, &PlacementQuery, &[Opening]) -> Result<T>,
    ) -> Result<T> {
        let candidates = self.candidates().map(|all| self.inside(all, notes)).transpose()?;
        let points =
            candidates.as_ref().map(|inside| inside.iter().map(|opening| opening.point).collect_vec());
        // Digits past this are noise, so the point could not be spelt the same way again.
        let finest = 0.1 * self.plane.resolution();
        let roundings = |point: Vector| match self.permits(point) {
            true => self
                .spellings(point)
                .map(|(_, near)| near)
                .take_while_inclusive(|&near| near.distance(point) > finest)
                .dedup()
                .filter(|&near| self.permits(near))
                .collect(),
            false => Vec::new(),
        };
        let query = PlacementQuery {
            count: terms.wish.count,
            candidates: points.as_deref(),
            gap: terms.gap,
            runners_up: RUNNERS_UP,
            roundings: &roundings,
        };
        let (allocation, constraints) = (self.contested(terms), self.constraints(terms));
        search(
            &SingleSite::new(&allocation, Capture::by(US), &constraints),
            &query,
            candidates.as_deref().unwrap_or(&[]),
        )
    }

    /// `candidates` are those of the query.
    pub(super) fn pick(&self, terms: &Terms, placed: &Placed, candidates: &[Opening]) -> Pick {
        Pick {
            opening: Opening {
                point: placed.at,
                candidate: placed.candidate.and_then(|index| candidates[index].candidate),
            },
            gain: Some(placed.gain),
            slack: (terms.goal == Goal::Area || !self.problem.has_tracts).then_some(placed.slack),
        }
    }

    /// Some openings with what each gains beside the others, and its slack.
    pub(super) fn measured_in_plane(&self, terms: &Terms, openings: &[Opening]) -> Result<Vec<Pick>> {
        let (allocation, constraints) = (self.contested(terms), self.constraints(terms));
        let places =
            openings.iter().enumerate().map(|(index, opening)| (opening.point, Some(index))).collect_vec();
        let placement =
            Placement::of(&SingleSite::new(&allocation, Capture::by(US), &constraints), &places, 0.0)?;
        Ok(placement.sites.iter().map(|placed| self.pick(terms, placed, openings)).collect())
    }
}
