//! Angles as people write them: `52.5°`, `3.7 W`, `40°25'03.5"N`, and two of them in one cell.

use partita_geometry::plane::Vector;

/// The letters for the two ways along each axis.
pub const LETTERS: [[char; 2]; 2] = [['E', 'W'], ['N', 'S']];

/// What may follow the degrees, the minutes and the seconds. Word processors curl the straight marks.
const MARKS: [&[char]; 3] = [
    &['°', 'º', '˚', 'd', ':'],
    &['\'', '′', '’', '‘', '´', 'm', ':'],
    &['"', '″', '”', '“', '\'', '′', '’', '´', 's'],
];

/// A text without the one of `letters` at its start or end, and the sign that the letter stands for.
pub fn lettered(text: &str, letters: [char; 2]) -> Option<(&str, f64)> {
    [(letters[0], 1.0), (letters[1], -1.0)].into_iter().find_map(|(letter, sign)| {
        Some((text.strip_suffix(letter).or_else(|| text.strip_prefix(letter))?.trim(), sign))
    })
}

/// Degrees, perhaps with minutes and seconds, and with a sign or one of `letters`.
pub fn angle(text: &str, letters: [char; 2]) -> Option<f64> {
    let lettered = lettered(text, letters);
    let signed = || text.strip_prefix(['-', '−']).map(|rest| (rest, -1.0));
    let (mut rest, sign) = lettered.or_else(signed).unwrap_or((text.strip_prefix('+').unwrap_or(text), 1.0));
    let mut degrees = 0.0;
    let mut is_marked = lettered.is_some();
    for (part, marks) in (0..).zip(MARKS) {
        rest = rest.trim_start();
        let (digits, after) =
            rest.split_at(rest.find(|c: char| !matches!(c, '0'..='9' | '.' | ',')).unwrap_or(rest.len()));
        let value: f64 = digits.replace(',', ".").parse().ok()?;
        rest = after.trim_start().trim_start_matches(marks);
        is_marked |= rest.len() < after.trim_start().len();
        // Rounding gives 60 seconds now and then.
        if value > if part == 0 { 400.0 } else { 60.0 } {
            return None;
        }
        degrees += value / 60_f64.powi(part);
        if rest.trim().is_empty() {
            // Three bare numbers can only be an angle, but `12 50` is anybody's guess.
            return (is_marked || part != 1).then_some(sign * degrees);
        }
        if value.fract() != 0.0 {
            return None;
        }
    }
    None
}

/// Two angles in one cell, as longitude and latitude. Letters settle their order, and else `latitude_first`.
pub fn pair(text: &str, latitude_first: bool) -> Option<Vector> {
    let text = text.trim_matches(['(', ')', '[', ']', ' ']);
    if text.len() > 80 {
        return None;
    }
    let is_unbroken = |text: &str| {
        !text.trim().contains(' ') || text.contains(MARKS[0]) || text.contains(['N', 'S', 'E', 'W'])
    };
    let read = |(first, second): (&str, &str)| {
        let halves = [first, second].map(|half| half.trim().trim_end_matches(',').trim_end());
        let ordered = |latitude_first: bool| {
            let [x, y] = if latitude_first { [halves[1], halves[0]] } else { halves };
            Some(Vector([angle(x, LETTERS[0])?, angle(y, LETTERS[1])?]))
        };
        ordered(latitude_first)
            .or_else(|| ordered(!latitude_first))
            .filter(|_| halves.into_iter().all(is_unbroken))
    };
    let after_letter =
        || text.find(['N', 'S', 'E', 'W']).filter(|&at| at > 0).map(|at| text.split_at(at + 1));
    let before_letter = || text.rfind(['N', 'S', 'E', 'W']).map(|at| text.split_at(at));
    let lettered = after_letter().and_then(read).or_else(|| before_letter().and_then(read));
    lettered.or_else(|| [";", ", ", " ", ","].into_iter().find_map(|mark| read(text.split_once(mark)?)))
}

/// Whether a cell can hardly be anything but a latitude and a longitude. `12,5` and `1, 2` can.
pub fn is_pair(text: &str) -> bool {
    let fractions = text
        .split(['.', ','])
        .skip(1)
        .filter(|rest| rest.bytes().take_while(u8::is_ascii_digit).count() >= 2);
    let is_precise = fractions.count() >= 2 && (text.matches('.').count() == 2 || text.contains([' ', ';']));
    (is_precise || text.matches(['°', 'º']).count() == 2)
        && pair(text, true).is_some_and(|point| point[0].abs().max(point[1].abs()) <= 180.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn minutes_and_seconds_have_many_spellings() {
        for text in [
            "3°43'30\"W",
            "W 3° 43′ 30″",
            "-3°43.5'",
            "3 43 30 W",
            "-3:43:30",
            "3d43m30sW",
            "3º43’30,0’’ W",
            "−3 43 30",
        ] {
            assert!((angle(text, LETTERS[0]).unwrap() + 3.725).abs() < 1e-12, "{text}");
        }
        assert_eq!(angle("-0°30'", LETTERS[1]), Some(-0.5));
        for text in ["3°43'30\"N", "-3°43'W", "3°61'", "3.5°30'", "12 50", "1 234 567", "°", "3°4'5\"6"]
        {
            assert_eq!(angle(text, LETTERS[0]), None, "{text}");
        }
    }

    #[test]
    fn a_cell_holds_latitude_then_longitude() {
        for text in [
            "47.25, -8.50",
            "(47.25,-8.50)",
            "47.25 -8.50",
            "47,25; -8,50",
            "47,25, -8,50",
            "47°15'N 8°30'W",
            "8° 30' W, 47° 15' N",
            "N 47° 15' W 8° 30'",
        ] {
            assert!(is_pair(text), "{text}");
            assert_eq!(pair(text, true), Some(Vector([-8.5, 47.25])), "{text}");
        }
        for text in [
            "12,5",
            "1, 2",
            "1,234.56",
            "1.234,56",
            "1.234.567,89",
            "12.05.2026",
            "1 234,56",
            "500.25, 800.50",
        ] {
            assert!(!is_pair(text), "{text}");
        }
    }
}
