//! What a trial site is worth: the area or the customers that it wins.
//!
//! Each old site has a *stake* from 0 to 1, by which its losses count: 0 for one's own sites, and 1
//! for a rival's. What nobody served counts in full.

use partita_geometry::geodesic::{Diagram, Place, Trial};

/// A trial that wins more of the region must be worth no less.
pub trait Prize: Sync {
    /// Never negative.
    fn worth(&self, trial: &Trial) -> f64;

    /// At least the worth of any trial.
    fn total(&self) -> f64;

    /// How far a worth may be off by rounding.
    fn error(&self) -> f64;
}

fn mean_stake(sites: &[usize], stakes: &[f64]) -> f64 {
    sites.iter().map(|&site| stakes[site]).sum::<f64>() / sites.len() as f64
}

pub struct AreaPrize {
    stakes: Vec<f64>,
    total: f64,
    error: f64,
}

impl AreaPrize {
    /// With a stake for each site. Sites that tie share their zone equally.
    pub fn new(diagram: &Diagram, stakes: &[f64]) -> Self {
        Self::by_zone(diagram, |sites| mean_stake(sites, stakes))
    }

    /// With a stake for each set of nearest sites.
    pub fn by_zone(diagram: &Diagram, stake: impl Fn(&[usize]) -> f64) -> Self {
        let stakes: Vec<f64> = diagram.zones().iter().map(|zone| stake(&zone.sites)).collect();
        let at_stake: f64 = diagram.zones().iter().zip(&stakes).map(|(zone, stake)| zone.area * stake).sum();
        // The areas before and after each carry the bound, and losses below it are not listed.
        let error = 4.0 * diagram.error_bound() + 1e-12 * diagram.domain().area();
        Self { stakes, total: at_stake + diagram.unserved(), error }
    }
}

impl Prize for AreaPrize {
    fn worth(&self, trial: &Trial) -> f64 {
        let capture = trial.capture();
        let spared: f64 = capture.losses.iter().map(|&(zone, area)| area * (1.0 - self.stakes[zone])).sum();
        (capture.area - spared).max(0.0)
    }

    fn total(&self) -> f64 {
        self.total
    }

    fn error(&self) -> f64 {
        self.error
    }
}

struct Customer {
    number: usize,
    place: Place,
    /// The distance to the nearest old site.
    before: f64,
    worth: f64,
}

pub struct DemandPrize {
    /// By triangle.
    customers: Vec<Vec<Customer>>,
}

impl DemandPrize {
    /// For customers with their weights, and a stake for each site.
    pub fn new(diagram: &Diagram, demand: impl IntoIterator<Item = (Place, f64)>, stakes: &[f64]) -> Self {
        let mut customers: Vec<Vec<Customer>> = diagram.domain().triangles().map(|_| Vec::new()).collect();
        for (number, (place, weight)) in demand.into_iter().enumerate() {
            let stake = diagram.nearest(place).map_or(1.0, |nearest| mean_stake(&nearest.sites, stakes));
            let (before, worth) = (diagram.distance(place), weight * stake);
            // A customer who stands on a site cannot be won, and would keep every bound near it too high.
            if worth > 0.0 && before - place.gap > diagram.domain().tie() {
                customers[place.triangle].push(Customer { number, place, before, worth });
            }
        }
        Self { customers }
    }

    /// The number and worth of each customer that a trial wins and that is worth anything.
    pub fn won<'a>(&'a self, trial: &'a Trial) -> impl Iterator<Item = (usize, f64)> + 'a {
        let near = trial.triangles().flat_map(|triangle| &self.customers[triangle]);
        near.filter(|customer| trial.wins(customer.place, customer.before))
            .map(|customer| (customer.number, customer.worth))
    }

    /// How far a trial site can move along any path and keep every customer that it wins.
    pub fn slack(&self, trial: &Trial, reach: f64) -> f64 {
        let near = trial.triangles().flat_map(|triangle| &self.customers[triangle]);
        let won = near.filter(|customer| trial.wins(customer.place, customer.before));
        won.map(|customer| customer.before.min(reach) - trial.distance(customer.place))
            .fold(f64::INFINITY, f64::min)
    }
}

impl Prize for DemandPrize {
    fn worth(&self, trial: &Trial) -> f64 {
        self.won(trial).fold(0.0, |sum, customer| sum + customer.1)
    }

    fn total(&self) -> f64 {
        self.customers.iter().flatten().map(|customer| customer.worth).sum()
    }

    fn error(&self) -> f64 {
        0.0
    }
}
