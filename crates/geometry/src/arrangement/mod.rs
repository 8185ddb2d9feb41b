//! The cells into which hyperplanes cut space.
