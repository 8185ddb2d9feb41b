//! The Voronoi game: players place sites and own what is nearest.
//!
//! Provides `Voronoi: Game`, with `Rules` and `Move`.
