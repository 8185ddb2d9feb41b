//! Numbers as spreadsheets write them: with decimal commas, and with grouped thousands.
//!
//! Only one form is in doubt: a single mark before exactly three digits, as in `1,234`. The other
//! values of its column settle it, then the file's coordinates. Failing both, it is refused.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Empty,
    Malformed,
    Ambiguous,
}

/// What a column uses as its decimal mark, where that is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style(pub Option<char>);

const MARKS: [char; 2] = ['.', ','];
const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’'];

fn other(mark: char) -> char {
    if mark == '.' { ',' } else { '.' }
}

/// Whether `digits` is a whole number in groups of three, or in the Indian groups of two and three.
fn is_grouped(digits: &str, separator: impl Fn(char) -> bool) -> bool {
    let groups: Vec<&str> = digits.trim_start_matches(['-', '+', '−']).split(separator).collect();
    let [first, middle @ .., last] = groups.as_slice() else { return false };
    groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && [2, 3].iter().any(|&size| middle.iter().all(|group| group.len() == size))
}

/// The decimal mark that this text proves.
fn evidence(text: &str) -> Option<char> {
    let last = text.rfind(MARKS)?;
    let mark = char::from(text.as_bytes()[last]);
    let (before, after) = (&text[..last], &text[last + 1..]);
    if before.contains(mark) {
        return is_grouped(text, |c| c == mark).then(|| other(mark));
    }
    let doubtful = after.len() == 3 && is_grouped(text, |c| c == mark);
    (!doubtful && after.starts_with(|c: char| c.is_ascii_digit())).then_some(mark)
}

impl Style {
    pub fn of<'a>(mut cells: impl Iterator<Item = &'a str>) -> Self {
        Self(cells.find_map(|text| evidence(text).filter(|_| Self(None).parse(text).is_ok())))
    }

    pub fn or(self, mark: Option<char>) -> Self {
        Self(self.0.or(mark))
    }

    pub fn parse(self, text: &str) -> Result<f64, Fault> {
        let finite = |text: &str| text.parse().ok().filter(|value: &f64| value.is_finite());
        if text.is_empty() {
            return Err(Fault::Empty);
        }
        if (self.0 == Some('.') || !text.contains('.'))
            && let Some(value) = finite(text)
        {
            return Ok(value);
        }
        let mark = match evidence(text).or(self.0) {
            Some(mark) => mark,
            None if MARKS.iter().any(|&mark| is_grouped(text, |c| c == mark)) => {
                return Err(Fault::Ambiguous);
            }
            None => '.',
        };
        let (whole, fraction) = text.split_once(mark).unwrap_or((text, ""));
        let separator = |c: char| c == other(mark) || SPACERS.contains(&c);
        if whole.contains(separator) && !is_grouped(whole, separator) {
            return Err(Fault::Malformed);
        }
        let whole = whole.replace(separator, "").replace('−', "-");
        finite(&if fraction.is_empty() { whole } else { format!("{whole}.{fraction}") })
            .ok_or(Fault::Malformed)
    }

    /// Also reads degrees such as `52.5°` and `3.7 W`. `letters` name the two ways along the axis.
    pub fn coordinate(self, text: &str, letters: [char; 2]) -> Result<f64, Fault> {
        let signed = [(letters[0], 1.0), (letters[1], -1.0)].into_iter().find_map(|(letter, sign)| {
            let rest = text.strip_suffix(letter).or_else(|| text.strip_prefix(letter))?.trim();
            (!rest.starts_with('-')).then_some((rest, sign))
        });
        let (text, sign) = signed.unwrap_or((text, 1.0));
        self.parse(text.trim_end_matches('°').trim_end()).map(|value| sign * value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn column(cells: &[&str]) -> Result<Vec<f64>, Fault> {
        let style = Style::of(cells.iter().copied());
        cells.iter().map(|text| style.parse(text)).collect()
    }

    #[test]
    fn a_column_settles_its_own_doubtful_values() {
        assert_eq!(column(&["1,234", "2,5"]), Ok(vec![1.234, 2.5]));
        assert_eq!(column(&["1,234", "2.5"]), Ok(vec![1234.0, 2.5]));
        assert_eq!(column(&["1.234", "1.234.567"]), Ok(vec![1234.0, 1_234_567.0]));
        assert_eq!(column(&["1.234", "0.125"]), Ok(vec![1.234, 0.125]));
        assert_eq!(column(&["1.234", "17"]), Err(Fault::Ambiguous));
    }

    #[test]
    fn groups_signs_and_exponents() {
        let cells = ["1 234,5", "1'234", "12,34,567", "1.234,5", "−3", "+4", "1,5E+03"];
        assert_eq!(column(&cells), Ok(vec![1234.5, 1234.0, 1_234_567.0, 1234.5, -3.0, 4.0, 1500.0]));
        assert_eq!(column(&[".5", "7."]), Ok(vec![0.5, 7.0]));
        for text in ["NaN", "inf", "1e999", "1 2", "1,2,3", "12 km", "-", "1.2.3", ","] {
            assert_eq!(Style(Some('.')).parse(text), Err(Fault::Malformed), "{text}");
        }
    }

    #[test]
    fn degrees_may_name_their_hemisphere() {
        let read = |text| Style(Some('.')).coordinate(text, ['E', 'W']);
        assert_eq!(["3.7° W", "E 3.7", "-3.7°"].map(read), [Ok(-3.7), Ok(3.7), Ok(-3.7)]);
        assert_eq!(["3.7 N", "-3.7 W"].map(read), [Err(Fault::Malformed); 2]);
    }
}
