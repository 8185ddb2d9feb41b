//! Pictures and gestures of give and take, and pictures of arrangements.
