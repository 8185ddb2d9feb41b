//! The reduction from planar 3-SAT to the geodesic Voronoi game.
