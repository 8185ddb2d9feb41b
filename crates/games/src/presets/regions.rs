//! Presets of regions. Each starts from a dealt opening, since an empty board can be mirrored.
//!
//! Between good players the last move is worth one region about half the time, so half a region goes to
//! seat 0, which also rules out draws. The openings are short because a long one decides the game,
//! and an odd one costs seat 0 a move.

use super::Preset;

pub(super) const PRESETS: &[Preset] = &[
    Preset {
        name: "regions",
        title: "The plane",
        rules: r#"{"game": "regions", "moves_each": 10, "opening": 4, "handicap": [0.5, 0]}"#,
    },
    Preset {
        name: "regions-1d",
        title: "The line",
        rules: r#"{"game": "regions", "dimension": 1, "moves_each": 12, "opening": 3, "handicap": [0.5, 0]}"#,
    },
    Preset {
        name: "regions-3d",
        title: "Three dimensions",
        rules: r#"{"game": "regions", "dimension": 3, "moves_each": 9, "opening": 3, "handicap": [0.5, 0]}"#,
    },
    Preset {
        name: "regions-4d",
        title: "Four dimensions",
        rules: r#"{"game": "regions", "dimension": 4, "moves_each": 10, "opening": 3, "handicap": [0.5, 0]}"#,
    },
];
