//! What one new site at a given point would do. This is quick enough to follow a pointer.

use partita_core::{Error, Param, Result};
use partita_geometry::plane::{Ring, Vector};
use partita_location::Capture;

use super::problem::US;
use super::{
    Comparison, Coordinates, Goal, Losses, NewSitesRequest, Objective, Study, Terms, Unit, coordinates,
};

#[derive(Clone, Debug)]
pub struct Trial {
    pub at: Coordinates,
    /// What keeps a new site from standing here, if anything.
    pub fault: Option<&'static str>,
    pub goal: Goal,
    pub objective: Objective,
    pub area: Option<f64>,
    pub demand: Option<f64>,
    /// How much it adds to an objective of which more is better.
    pub gain: Option<f64>,
    pub losses: Losses,
    /// If trips were measured one by one.
    pub comparison: Option<Comparison>,
    /// In the study's plane: the site, and the land or the streets that it would serve.
    pub point: Vector,
    pub outline: Vec<Ring>,
    pub streets: Vec<Vec<Vector>>,
}

impl Study {
    /// Tries the point with the shortest coordinates within `play` metres of a point of the plane.
    pub fn trial(&self, wish: &NewSitesRequest, point: Vector, play: f64) -> Result<Trial> {
        if self.unit == Unit::Cost {
            return Err(Error::impossible(format!(
                "{} has trips only to its own sites, so no other can be tried",
                Param::Costs
            )));
        }
        let terms = self.terms(
            &NewSitesRequest { certificate: false, count: 1, ..wish.clone() },
            Objective::Capture,
            true,
        )?;
        // Catchments are only laid out within the frame.
        let point = self.instance().frame.clamp(point);
        let given = self.spell(point, play);
        let point = self.plane.project(&self.site_table.crs, given).unwrap_or(point);
        let is_too_near =
            || self.site_table.open().any(|(_, outlet)| outlet.at.distance(point) < wish.min_distance);
        let fault = if self.region().is_some_and(|region| !region.contains(point)) {
            Some("outside the region")
        } else if !self.borders.is_empty() && !self.permits(point) {
            Some("outside the allowed polygons")
        } else {
            (wish.min_distance > 0.0 && is_too_near()).then_some("too near another site")
        };
        let trial = Trial {
            at: coordinates(given),
            fault,
            goal: terms.goal,
            objective: terms.objective,
            area: None,
            demand: None,
            gain: None,
            losses: self.losses(Vec::new(), 0.0),
            comparison: None,
            point,
            outline: if self.is_direct() {
                self.allocation(Goal::Area).outline(&point.into())
            } else {
                Vec::new()
            },
            streets: Vec::new(),
        };
        if terms.is_planar {
            Ok(self.tried_in_plane(&terms, trial))
        } else {
            self.tried_by_trips(&terms, trial)
        }
    }

    fn tried_in_plane(&self, terms: &Terms, trial: Trial) -> Trial {
        let spot = trial.point.into();
        let losses = [Goal::Area, Goal::Demand]
            .map(|goal| self.has_goal(goal).then(|| self.allocation(goal).losses(&spot)));
        let [area, demand] =
            losses.each_ref().map(|losses| losses.as_ref().map(partita_location::Losses::total));
        let lost = losses[terms.goal as usize].as_ref().expect("the goal was checked");
        let gain = Some(self.contested(terms).gain(&spot, &Capture::by(US)));
        Trial { area, demand, gain, losses: self.losses(lost.sites.clone(), lost.unserved), ..trial }
    }

    fn tried_by_trips(&self, terms: &Terms, trial: Trial) -> Result<Trial> {
        let discrete = self.with_point(terms, Some(trial.point), &mut Vec::new())?;
        let present = self.scenario(terms);
        let scenario = present.with([discrete.openings.clone(), Vec::new()]);
        let site = self.outlets().len();
        let gain = || {
            let value = |chosen: &[usize]| discrete.problem().value(discrete.objective(), chosen);
            (!terms.objective.is_minimised()).then(|| Ok::<_, Error>(value(&[0])? - value(&[])?)).transpose()
        };
        let ((before, gain), (after, streets)) = rayon::join(
            || (self.service_of(&present, &[terms.goal]), gain()),
            || (self.service_of(&scenario, &[terms.goal]), self.streets(&scenario)),
        );
        let (before, after) = (before?, after?);
        Ok(Trial {
            area: after.amount(Goal::Area, site),
            demand: after.amount(Goal::Demand, site),
            gain: gain?,
            losses: self.losses_between(&before, &after, terms.goal),
            comparison: Some(Comparison::of(&before, &after)),
            streets: streets
                .into_iter()
                .filter(|street| street.site == Some(site))
                .map(|street| street.path)
                .collect(),
            ..trial
        })
    }

    /// For capture in the plane, calls `draw` with the gain of a new site as a function of its place, and with about
    /// how many places can be tried in a second. The gain is 0 too near another site.
    pub fn with_gain<T>(
        &self,
        terms: &Terms,
        draw: impl FnOnce(&(dyn Fn(Vector) -> f64 + Sync), usize) -> T,
    ) -> T {
        let (contested, spacing) = (self.contested(terms), terms.wish.min_distance);
        let gain = |point: Vector| {
            let is_clear = spacing == 0.0 || contested.clearance(&point.into()) >= spacing;
            if is_clear { contested.gain(&point.into(), &Capture::by(US)) } else { 0.0 }
        };
        // A trial of the least cost takes about a microsecond, and a finer picture than this shows no more.
        draw(&gain, (2_400_000 / contested.cost()).min(100_000))
    }
}
