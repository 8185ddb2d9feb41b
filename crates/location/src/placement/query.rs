//! What is asked of a placement, and what it answers.

use partita_core::Result;
use partita_geometry::plane::Vector;

use rayon::prelude::*;

use crate::continuous::SingleSite;
use crate::site::Spot;

#[derive(Clone, Copy)]
pub struct PlacementQuery<'a> {
    pub count: usize,
    /// The only places allowed, all in the region.
    pub candidates: Option<&'a [Vector]>,
    /// The share by which the bound may exceed the gain of one site. Point demand is solved exactly.
    pub gap: f64,
    /// How many other places to list, when one site is asked for.
    pub runners_up: usize,
    /// The points near a point that print shortest, coarsest first. None, if the point is outside the true
    /// border, which the region's may only approximate.
    pub roundings: &'a (dyn Fn(Vector) -> Vec<Vector> + Sync),
}

#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub at: Vector,
    /// What it adds, given the other new sites.
    pub gain: f64,
    /// How far it can move and stay legal, and keep every point of demand that it adds.
    pub slack: f64,
    /// Its place among the candidates.
    pub candidate: Option<usize>,
}

impl Placed {
    pub(super) fn at(problem: &SingleSite, at: Vector, candidate: Option<usize>) -> Self {
        let spot = Spot::from(at);
        Self { at, gain: problem.gain(&spot), slack: problem.slack(&spot).max(0.0), candidate }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Placement {
    /// The one that adds most comes first. They are fewer than were asked for if no room was found for more.
    pub sites: Vec<Placed>,
    /// No legal choice gains more.
    pub bound: f64,
    /// Each is measured as if it opened alone.
    pub runners_up: Vec<Placed>,
}

impl Placement {
    /// Measures each of some places, with its candidate, while the others are open.
    pub fn of(problem: &SingleSite, places: &[(Vector, Option<usize>)], bound: f64) -> Result<Self> {
        let spots: Vec<Spot> = places.iter().map(|&(at, _)| at.into()).collect();
        let mut allocation = problem.allocation.clone();
        let numbers = allocation.open(&spots, problem.capture.owner)?;
        let measured = |(&(at, candidate), site): (&(Vector, Option<usize>), usize)| {
            let mut others = allocation.clone();
            others.close(site).map(|_| Placed::at(&problem.among(&others), at, candidate))
        };
        let mut sites: Vec<Placed> = places.par_iter().zip(numbers).map(measured).collect::<Result<_>>()?;
        sites.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        Ok(Self { sites, bound, runners_up: Vec::new() })
    }
}
