//! Presets of give and take.

use super::Preset;

pub(super) const PRESETS: &[Preset] = &[
    Preset {
        name: "give-take",
        title: "Three lines, pebbles dealt",
        rules: r#"{"game": "give_take", "hyperplanes": [[0, 1, -1], [7, 4, 8], [-7, 4, 8]], "rounds": 12,
                   "pebbles": {"+--": 1, "---": 2, "++-": 2, "+-+": 2, "-+-": 3, "--+": 3, "+++": 3}}"#,
    },
    Preset {
        name: "give-take-budget",
        title: "Four lines, Alice places the pebbles",
        rules: r#"{"game": "give_take", "hyperplanes": [[0, 1, -1], [7, 4, 8], [-7, 4, 8], [-1, 4, 2]], "budget": 30, "rounds": 15}"#,
    },
];
