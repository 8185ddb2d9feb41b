//! Voronoi boards with lakes and coasts to walk round.

use super::Preset;

pub(super) const BOARDS: &[Preset] = &[];
