//! The rules as the setup page labels them. Messages use the same labels, so that a player can find the field.

use partita_core::{Param, Rule};

const LABELS: [(Rule, &str); 18] = [
    (Rule::Budget, "Pebbles to place"),
    (Rule::Dependence, "May not line up"),
    (Rule::Dimension, "Dimensions"),
    (Rule::Geodesic, "Round obstacles"),
    (Rule::Handicap, "Handicap"),
    (Rule::Manhattan, "Manhattan"),
    (Rule::Margin, "Barney's margin"),
    (Rule::MaxBoundaries, "Boundary limit"),
    (Rule::MinDistance, "Least distance"),
    (Rule::MinGap, "Least gap"),
    (Rule::MoveSeconds, "Seconds a move"),
    (Rule::MovesEach, "Moves each"),
    (Rule::Opening, "Moves dealt at random"),
    (Rule::Pebbles, "Pebbles in each cell"),
    (Rule::Players, "Players"),
    (Rule::Points, "Sites for each player"),
    (Rule::Rounds, "Rounds to last"),
    (Rule::Seconds, "Seconds for the game"),
];

/// Each rule's key and its label.
pub fn labels() -> impl Iterator<Item = (String, &'static str)> {
    LABELS.into_iter().map(|(rule, label)| (Param::Rule(rule).key(), label))
}

/// A rule in a message, alone or with a value.
pub fn spelled(rule: Rule, value: Option<&str>) -> String {
    match (LABELS.iter().find(|(known, _)| *known == rule), value) {
        (Some((_, label)), None) => format!("“{label}”"),
        (Some((Rule::Dependence, label)), Some("off")) => format!("“{label}” to “Nothing”"),
        _ => Param::Rule(rule).as_key(value),
    }
}
