//! Polygons with holes.
