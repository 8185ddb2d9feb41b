//! The catchments of the sites under each kind of [`crate::Travel`].
//!
//! Each kind answers the same few questions, between which [`crate::Allocation`] chooses: how much each
//! site serves, what a site at some spot would take and from whom, and what changes when one opens or
//! closes. The sites that serve some demand together are its *servers*: none if it is out of reach, and
//! several in a tie.

mod cell_mass;
mod euclidean;
mod geodesic;
mod polyhedral;
mod residents;
mod shares;

pub(crate) use cell_mass::{CellMass, Sway};
pub(crate) use euclidean::{EuclideanCatchments, Load};
pub(crate) use geodesic::GeodesicCatchments;
pub(crate) use polyhedral::PolyhedralCatchments;
pub(crate) use residents::in_z_order;
pub use shares::Shares;
pub(crate) use shares::{Gain, Won};
