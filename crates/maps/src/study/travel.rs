//! How the customers of a study reach its sites, as costs that the solvers can ask for.

use std::sync::Arc;

use itertools::Itertools;
use partita_core::Result;
use partita_geometry::plane::Vector;
use partita_location::{
    Allocation, CostMatrix, Customer, Demand, RoadCosts, ShortestPaths, StraightLines, Travel, TravelCosts,
};

use super::roads::Roads;
use super::{Goal, Study, Unit};
use crate::Mode;

/// The points that stand for the region's area where trips are measured one by one.
const AREA_SAMPLES: usize = 10_000;

pub(super) enum Router {
    /// In straight lines or by shortest paths, so that catchments are polygons: those of the open sites, by goal.
    Direct(Vec<Allocation>),
    Roads(Roads),
    /// Its sites are the outlets and then the candidates. Those with equal numbers beside it have one id.
    Matrix(Arc<CostMatrix>, Vec<Option<u32>>),
}

impl Study {
    pub(super) fn is_direct(&self) -> bool {
        matches!(self.router, Router::Direct(_))
    }

    pub(super) fn is_geodesic(&self) -> bool {
        matches!(self.instance().travel, Travel::Geodesic(_))
    }

    pub(super) fn roads(&self) -> Option<&Roads> {
        if let Router::Roads(roads) = &self.router { Some(roads) } else { None }
    }

    /// Who serves a goal under direct travel.
    pub(super) fn allocation(&self, goal: Goal) -> &Allocation {
        let Router::Direct(allocations) = &self.router else {
            unreachable!("only direct travel has polygons")
        };
        &allocations[goal as usize]
    }

    /// The goals that can be measured. A matrix has no costs for the region's area.
    pub(super) fn has_goal(&self, goal: Goal) -> bool {
        match goal {
            Goal::Area => self.has_region && !matches!(self.router, Router::Matrix(..)),
            Goal::Demand => self.demand_table.is_some(),
        }
    }

    /// The points from which trips are measured: the demand's, or a grid over the region.
    pub fn customers(&self, goal: Goal) -> &[Customer] {
        let sample = || self.instance().samples(&Demand::Uniform, AREA_SAMPLES).into_owned();
        match goal {
            Goal::Area => self.area_samples.get_or_init(sample),
            Goal::Demand => self.demand_table.as_ref().map_or(&[], |table| table.customers()),
        }
    }

    pub(super) fn weights(&self, goal: Goal) -> Vec<f64> {
        self.customers(goal).iter().map(|customer| customer.weight).collect()
    }

    fn origins(&self, goal: Goal) -> Vec<Vector> {
        self.customers(goal).iter().map(|customer| customer.at).collect()
    }

    /// Costs that differ by no more than this are equal.
    pub(super) fn tie(&self) -> f64 {
        match self.unit {
            Unit::Metres => self.instance().tie(),
            Unit::Minutes => self.instance().tie() / Mode::Walk.speed(),
            Unit::Cost => 0.0,
        }
    }

    fn on_roads<'a>(&self, roads: &'a Roads, goal: Goal) -> &'a RoadCosts {
        if let Some(costs) = roads.customers[goal as usize].get() {
            return costs;
        }
        // Threads that wait on the cell could be the very ones that the work is handed to.
        let network = Arc::clone(&roads.network);
        let costs = RoadCosts::new(network, &self.origins(goal), self.plane.resolution(), self.most_pairs);
        roads.customers[goal as usize].get_or_init(|| costs)
    }

    /// The costs from a goal's customers to the outlets and then to `more` sites. For a matrix those are always its
    /// candidates, whatever is given.
    pub(super) fn costs(&self, goal: Goal, more: impl Iterator<Item = Vector>) -> Arc<dyn TravelCosts> {
        let sites = self.outlets().iter().map(|outlet| outlet.at).chain(more).collect_vec();
        match (&self.router, &self.instance().travel) {
            (Router::Matrix(matrix, _), _) => Arc::clone(matrix) as _,
            (Router::Roads(roads), _) => Arc::new(self.on_roads(roads, goal).with_sites(sites)),
            (_, Travel::Geodesic(domain)) => {
                Arc::new(ShortestPaths::new(domain, &self.origins(goal), sites, self.most_pairs))
            }
            _ => {
                Arc::new(StraightLines { customers: self.origins(goal), sites, most_pairs: self.most_pairs })
            }
        }
    }

    /// Notes on the points that are far from every road.
    pub(super) fn far_from_roads(&self) -> Result<Vec<String>> {
        let Some(roads) = self.roads() else { return Ok(Vec::new()) };
        let mut notes = Vec::new();
        if let Some(table) = &self.demand_table {
            notes.extend(roads.check_legs(
                &table.attributes,
                table.rows().zip(self.on_roads(roads, Goal::Demand).legs()),
            )?);
        }
        for table in std::iter::once(&self.site_table).chain(self.site_table.added()).chain(&self.candidates)
        {
            let legs = table.own_rows().map(|(row, outlet)| (row, roads.network.distance(outlet.at)));
            notes.extend(roads.check_legs(&table.attributes, legs)?);
        }
        Ok(notes)
    }

    /// Notes on what stood in for polygons, for an answer whose trips were measured one by one.
    pub(super) fn stand_ins(&self, area_is_sampled: bool) -> impl Iterator<Item = String> {
        let tracts =
            self.demand_table.as_ref().filter(|_| self.problem.has_tracts && self.unit != Unit::Cost);
        let tracts = tracts.map(|table| {
            format!("{}: each polygon travels from one point inside it", table.attributes.layer.name)
        });
        let area = (area_is_sampled && self.has_goal(Goal::Area))
            .then(|| "the region is sampled on a grid, so areas are estimates".to_owned());
        tracts.into_iter().chain(area)
    }
}
