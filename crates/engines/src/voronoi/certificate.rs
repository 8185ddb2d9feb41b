//! The certificates of bounds, as they are printed. `docs/voronoi-proofs.md` defines them.

use partita_geometry::Number;
use serde::{Deserialize, Serialize};

/// The version of the format.
pub const FORMAT: u32 = 1;

/// The trees of a proof, one for each root region in order. A shard has its own alone.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    pub format: u32,
    /// Of the bound on what some more points gain.
    pub trees: Vec<Tree>,
    /// For the value of a game, of the bound on what any opening keeps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub openings: Vec<Tree>,
}

/// How a region is cut up.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tree {
    /// In preorder, with the low side first. A letter cuts across an axis, from `a`, and `.` is a leaf. A number
    /// after either is a place in `cuts` or `replies`; none means 0.
    pub nodes: String,
    /// Under the Manhattan metric, values of x + y or x − y.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cuts: Vec<Number>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replies: Vec<Vec<Anchored>>,
}

/// A point of Barney's that moves with a site of Wilma's: that site's number, and the offset from it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Anchored(pub usize, pub [f64; 2]);
