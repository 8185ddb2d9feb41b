//! Who wants to be served.

mod density;
mod patch;

pub use density::DensityField;
pub(crate) use patch::{Edge, Fan, part_within};
pub use patch::{Patch, Tally};

use partita_geometry::plane::Vector;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Customer {
    pub at: Vector,
    pub weight: f64,
}

#[derive(Debug)]
pub enum Demand {
    /// One for each unit of the region's length, area or volume. Any travel takes it.
    Uniform,
    /// For Euclidean and geodesic travel.
    Points(Vec<Customer>),
    /// For Euclidean travel. Under another, sample it with [`crate::Instance::samples`].
    Density(DensityField),
}

impl Demand {
    /// Its sum, unless it is uniform.
    pub fn total(&self) -> Option<f64> {
        match self {
            Self::Uniform => None,
            Self::Points(customers) => Some(customers.iter().map(|customer| customer.weight).sum()),
            Self::Density(field) => Some(field.total()),
        }
    }

    /// Its points, or the corners of its polygons. Uniform demand has none of its own.
    pub fn corners(&self) -> impl Iterator<Item = Vector> {
        let (customers, rings) = match self {
            Self::Uniform => (&[][..], &[][..]),
            Self::Points(customers) => (&customers[..], &[][..]),
            Self::Density(field) => (&[][..], field.rings()),
        };
        customers.iter().map(|customer| customer.at).chain(rings.iter().flatten().copied())
    }
}
