//! Pictures and gestures of the Voronoi game.
