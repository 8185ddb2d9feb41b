//! Give and take: Alice keeps pebbles alive in the cells of an arrangement against Bob.
//!
//! Provides `GiveTake: Game`, with `Rules` and `Move`.
