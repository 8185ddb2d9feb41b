//! Areas, lengths and amounts, written for a person.

use crate::study::{Goal, Unit};
use partita_core::text::short;

/// Whole numbers in full with grouped digits, and small ones to four significant digits.
pub fn number(value: f64) -> String {
    if value.abs() < 1000.0 || value.abs() >= 1e15 {
        return short(value, 4);
    }
    let digits = format!("{:.0}", value.abs());
    let grouped = digits
        .char_indices()
        .flat_map(|(at, digit)| [(at > 0 && (digits.len() - at) % 3 == 0).then_some(','), Some(digit)]);
    (value < 0.0).then_some('-').into_iter().chain(grouped.flatten()).collect()
}

pub fn area(square_metres: f64) -> String {
    if square_metres.abs() < 1e4 {
        format!("{} m²", number(square_metres))
    } else {
        format!("{} km²", number(square_metres / 1e6))
    }
}

pub fn length(metres: f64) -> String {
    match metres {
        1000.0.. => format!("{} km", short(metres / 1000.0, 3)),
        ..0.1 if metres > 0.0 => format!("{} mm", short(metres * 1000.0, 2)),
        _ => format!("{} m", short(metres, 3)),
    }
}

/// The cost of a trip.
pub fn cost(unit: Unit, value: f64) -> String {
    match unit {
        Unit::Metres => length(value),
        Unit::Minutes => format!("{} min", if value < 1000.0 { short(value, 3) } else { number(value) }),
        Unit::Cost => number(value),
    }
}

/// "3 km² and a demand of 40", or whichever of the two there is.
pub fn amounts(square_metres: Option<f64>, joint: &str, demand: Option<f64>) -> String {
    let demand = demand.map(|demand| format!("a demand of {}", number(demand)));
    square_metres.map(area).into_iter().chain(demand).collect::<Vec<_>>().join(joint)
}

pub fn amount(goal: Goal, value: f64) -> String {
    match goal {
        Goal::Area => area(value),
        Goal::Demand => number(value),
    }
}

pub fn percent(part: f64, whole: f64) -> String {
    format!("{:.1}%", if whole > 0.0 { 100.0 * part / whole } else { 0.0 })
}

/// An owner's name, which may be empty.
pub fn owner(name: &str) -> &str {
    if name.is_empty() { "(no owner)" } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_suit_the_size() {
        assert_eq!([35.0, 14_055_587.8, 1.512e11].map(area), ["35 m²", "14.06 km²", "151,200 km²"]);
        assert_eq!([0.0, 0.000_12, 412.3, 2500.0].map(length), ["0 m", "0.12 mm", "412 m", "2.5 km"]);
        assert_eq!([-1_234_567.0, 999.0, 0.5].map(number), ["-1,234,567", "999", "0.5"]);
    }
}
