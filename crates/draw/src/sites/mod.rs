//! Maps of catchments and best sites.
