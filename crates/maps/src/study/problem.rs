//! A study as a problem of facility location: its instance, and who serves each goal.

use std::sync::Arc;

use partita_core::{Error, Param, Result};
use partita_geometry::geodesic::Domain;
use partita_geometry::plane::{Bounds, Vector};
use partita_geometry::polygon::Outline;
use partita_location::{Allocation, Demand, Instance, Spot, Travel};
use serde::{Deserialize, Serialize};

use super::Metric;
use crate::Polygon;

/// The owners, as a search sees them: whoever asks where to open, the rival who answers, and all the rest.
pub(super) const OTHERS: usize = 0;
pub(super) const US: usize = 1;
pub(super) const RIVAL: usize = 2;

/// The squares of the grid on which polygons of demand are sampled under the geodesic metric.
const TRACT_SQUARES: usize = 100_000;

/// What is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    #[default]
    Area,
    Demand,
}

/// Everything but the sites.
pub(super) struct Problem {
    pub instance: Arc<Instance>,
    pub demand: Option<Arc<Demand>>,
    /// Whether the demand was given as polygons.
    pub has_tracts: bool,
}

impl Problem {
    /// `land` is the region, part by part. The demand is the density if there is one, and else the points.
    pub fn new(
        land: &[Polygon],
        (points, density): (Option<Arc<Demand>>, Option<Demand>),
        metric: Metric,
        reach: Option<f64>,
        resolution: f64,
    ) -> Result<Self> {
        let has_tracts = density.is_some();
        let demand = density.map(Arc::new).or(points);
        let mut instance = Instance::euclidean(Arc::new(Outline::oriented(land.concat())));
        let frame = demand
            .iter()
            .fold(instance.frame, |frame, demand| frame.union(&Bounds::around(demand.corners())));
        instance.frame = frame.grown(0.01 * frame.size().length());
        instance.reach = reach.unwrap_or(f64::INFINITY);
        instance.resolution = resolution;
        if metric == Metric::Geodesic {
            let refusal = |error| Error::limit(format!("{}: {error}", Param::Metric.with("geodesic")));
            instance.travel = Travel::Geodesic(Domain::new(land).map_err(refusal)?);
        }
        let demand = demand.map(|demand| match metric == Metric::Geodesic && has_tracts {
            true => Arc::new(Demand::Points(instance.samples(&demand, TRACT_SQUARES).into_owned())),
            false => demand,
        });
        Ok(Self { instance: Arc::new(instance), demand, has_tracts })
    }

    /// Who serves the area.
    pub fn land(&self, sites: impl Iterator<Item = Vector>) -> Result<Allocation> {
        Allocation::new(&self.instance, &Arc::new(Demand::Uniform), sites.map(|at| (Spot::from(at), OTHERS)))
            .map_err(|error| error.within(Param::Metric.with("geodesic")))
    }

    /// Who serves the area, and then the demand if there is any. So a [`Goal`] is an index into it.
    pub fn allocations(&self, sites: impl Iterator<Item = Vector>) -> Result<Vec<Allocation>> {
        let area = self.land(sites)?;
        let demand = self.demand.as_ref().map(|demand| area.with_demand(demand));
        Ok(std::iter::once(area).chain(demand).collect())
    }
}

/// Opens our new sites and then the rival's, and returns the numbers of all of them.
pub(super) fn open(allocation: &mut Allocation, [ours, theirs]: [&[Vector]; 2]) -> Result<Vec<usize>> {
    let mut numbers = Vec::new();
    for (points, owner) in [(ours, US), (theirs, RIVAL)].into_iter().filter(|(points, _)| !points.is_empty())
    {
        let spots: Vec<Spot> = points.iter().map(|&at| at.into()).collect();
        numbers.extend(allocation.open(&spots, owner)?);
    }
    Ok(numbers)
}
