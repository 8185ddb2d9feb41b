//! Voronoi cells and their areas.
