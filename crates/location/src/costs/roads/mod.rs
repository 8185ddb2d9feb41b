//! Trips along roads.
//!
//! A trip goes straight from the customer to the nearest point of the nearest road, along the roads, and straight
//! from there to the site. `graph` has the searches, `network` the roads and where a point joins them, `trips`
//! the costs, and `streets` the stretches of road that each site serves.

mod dijkstra;
mod graph;
mod network;
mod streets;
mod trips;

pub use network::{Road, RoadNetwork};
pub use streets::Street;
pub use trips::RoadCosts;

#[cfg(test)]
mod tests;
