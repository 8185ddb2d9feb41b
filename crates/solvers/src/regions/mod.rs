//! Strategies for the regions game.
