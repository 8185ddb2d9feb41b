//! What each site of an answer serves on the map: land, streets and customers.

use itertools::Itertools;
use partita_core::Result;
use partita_geometry::plane::{Ring, Vector};
use partita_location::Street;

use super::service::Scenario;
use super::{Answer, Goal, Study};

/// Sites are numbered as the outlets are, and those that open follow: ours, and then the rival's.
#[derive(Debug)]
pub struct Coverage {
    /// Where each site is, or `None` if it is closed.
    pub sites: Vec<Option<Vector>>,
    /// Under direct travel, the land of each site that opens.
    pub new_outlines: Vec<Vec<Ring>>,
    /// Every road, with the site that has it within reach.
    pub streets: Vec<Street>,
    /// If trips were measured one by one: for each point of demand, the site that has it within reach.
    pub customers: Vec<Option<usize>>,
}

impl Study {
    pub fn coverage<'a>(&self, answer: &'a Answer) -> Result<&'a Coverage> {
        if let Some(coverage) = answer.coverage.get() {
            return Ok(coverage);
        }
        let scenario = Scenario { ignores_reach: false, ..answer.scenario().clone() };
        let mut sites = vec![None; self.outlets().len()];
        scenario.open.iter().for_each(|&site| sites[site] = Some(self.outlets()[site].at));
        sites.extend(scenario.all_openings().map(|opening| Some(opening.point)));
        let mut coverage = Coverage {
            sites,
            new_outlines: Vec::new(),
            streets: self.streets(&scenario),
            customers: Vec::new(),
        };
        if self.is_direct() && scenario.all_openings().next().is_some() {
            let (land, numbers) = self.land_in(&scenario)?;
            let mut all = land.outlines();
            coverage.new_outlines =
                numbers[scenario.open.len()..].iter().map(|&site| std::mem::take(&mut all[site])).collect();
        }
        if scenario.by_trips {
            let trips = self.trips(&scenario, Goal::Demand)?;
            coverage.customers =
                (0..self.customers(Goal::Demand).len()).map(|customer| trips.server(customer)).collect();
        }
        Ok(answer.coverage.get_or_init(|| coverage))
    }

    /// None without roads.
    pub(super) fn streets(&self, scenario: &Scenario) -> Vec<Street> {
        let Some(roads) = self.roads() else { return Vec::new() };
        let old = scenario.open.iter().map(|&site| self.outlets()[site].at);
        let points = old.chain(scenario.all_openings().map(|opening| opening.point)).collect_vec();
        let numbers = self.numbers(scenario);
        let mut streets = roads.network.streets(&points, self.instance().reach);
        streets.iter_mut().for_each(|street| street.site = street.site.map(|site| numbers[site]));
        streets
    }
}
