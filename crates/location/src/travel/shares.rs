//! The answers that every kind of travel gives.

use partita_geometry::plane::{Disc, Vector};

use crate::demand::Tally;

/// Who serves how much.
#[derive(Clone, Debug, Default)]
pub struct Shares {
    /// By the site's number.
    pub sites: Vec<Tally>,
    /// What is out of reach, or neutral.
    pub unserved: f64,
    /// How far the amounts may be off in all, beyond rounding.
    pub error: f64,
}

impl Shares {
    pub(crate) fn new(sites: usize) -> Self {
        Self { sites: vec![Tally::default(); sites], ..Self::default() }
    }

    /// Divides a tally equally among its servers.
    #[inline]
    pub(crate) fn add(&mut self, servers: &[usize], tally: &Tally) {
        if servers.is_empty() {
            self.unserved += tally.amount;
        }
        servers.iter().for_each(|&site| self.sites[site].add(tally, 1.0 / servers.len() as f64));
    }

    /// Adds one customer.
    pub(crate) fn add_trip(&mut self, servers: &[usize], weight: f64, distance: f64) {
        self.add(servers, &Tally { amount: weight, travel: weight * distance, worst: distance });
    }
}

/// What a new site is worth.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gain {
    pub value: f64,
    /// How fast that grows as the site moves, where that is known.
    pub gradient: Option<Vector>,
}

/// A point of demand that a new site wins.
pub(crate) struct Won<'a> {
    /// Its place in the list of customers.
    pub customer: usize,
    pub weight: f64,
    pub servers: &'a [usize],
    /// The site can move within this disc and still win it.
    pub disc: &'a dyn Fn() -> Disc,
}
