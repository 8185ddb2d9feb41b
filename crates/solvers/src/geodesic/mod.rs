//! The best site under the geodesic metric.
