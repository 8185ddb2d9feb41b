//! Maximum capture (ReVelle, "The maximum capture or sphere of influence location problem", 1986).
//!
//! Choose new sites X to maximise Σᵢ wᵢ · sᵢ · [d(i, X) < dᵢ and d(i, X) ≤ reach], where customer i has the
//! weight wᵢ, is dᵢ from the nearest old site, and has the *stake* sᵢ of that site's owner. For a density the
//! sum is an integral. A customer whom nobody serves has a stake of 1, so with all owners' stakes 0 this
//! is maximal covering.
//!
//! It is monotone and submodular in X: a site adds less, the more have opened. Every bound on several
//! sites rests on that.

use crate::instance::Ties;
use crate::site::{MAX_OWNERS, Sites};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capture {
    /// Who opens the new sites.
    pub owner: usize,
    /// What a unit taken from each owner is worth. None is negative, and that of `owner` is 0.
    pub stakes: [f64; MAX_OWNERS],
}

impl Capture {
    /// An owner gains all that it takes from others, and nothing by taking from itself.
    pub fn by(owner: usize) -> Self {
        Self { owner, stakes: std::array::from_fn(|other| f64::from(other != owner)) }
    }

    /// An owner that counts only what it takes from one other, and what nobody serves.
    pub(crate) fn spiting(owner: usize, victim: usize) -> Self {
        Self { owner, stakes: std::array::from_fn(|other| f64::from(other == victim)) }
    }

    /// What a unit is worth that some sites serve together.
    #[inline]
    pub(crate) fn stake(&self, sites: &Sites, ties: Ties, servers: &[usize]) -> f64 {
        let of = |&site: &usize| sites.owner(site).map_or(1.0, |owner| self.stakes[owner]);
        match (servers, ties) {
            ([], _) => 1.0,
            ([site], _) => of(site),
            (_, Ties::Shared) => servers.iter().map(of).sum::<f64>() / servers.len() as f64,
            (_, Ties::Neutral) => servers.iter().map(of).fold(0.0, f64::max),
        }
    }
}
