//! Pictures and gestures of the regions game.
