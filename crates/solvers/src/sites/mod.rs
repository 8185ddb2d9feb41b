//! Catchments and best sites on a planar map.
