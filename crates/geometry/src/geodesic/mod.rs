//! Nearest sites by shortest paths inside a polygon.
