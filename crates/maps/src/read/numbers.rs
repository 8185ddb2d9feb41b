//! Numbers as spreadsheets write them: with decimal commas, and with grouped thousands.
//!
//! Only one form is in doubt: a single mark before exactly three digits, as in `1,234`. Three
//! witnesses may settle it: the other values of its column, the file's coordinates, and its
//! delimiter. [`Style::of`] weighs them, and gives a [`Doubt`] where they are silent or disagree.

use super::degrees;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Empty,
    Malformed,
}

/// What the rest of a file says of a column's decimal mark.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    /// The mark that the coordinates prove.
    pub coordinates: Option<char>,
    /// The mark that usually goes with the delimiter: a point with commas, a comma with semicolons.
    pub usual: Option<char>,
}

impl Hints {
    /// Of a format whose own numbers have decimal points.
    pub const POINTS: Self = Self { coordinates: None, usual: Some('.') };
}

/// A value that can be read in two ways.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Doubt {
    /// Its place among the cells.
    pub cell: usize,
    /// Whether one way is likely enough to take, if the user is told.
    pub is_slight: bool,
}

/// How a column writes its numbers.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// The decimal mark, if the column proves one or needs one.
    pub mark: Option<char>,
    /// Whether the column proves it.
    pub is_proved: bool,
    pub doubt: Option<Doubt>,
    /// No value is larger, so a mark that would make one so is decimal.
    largest: f64,
}

/// What one value shows of its marks.
enum Sign {
    Unmarked,
    Doubtful(char),
    /// The decimal mark.
    Proves(char),
}

const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’'];
const SIGNS: [char; 3] = ['-', '+', '−'];

fn other(mark: char) -> char {
    if mark == '.' { ',' } else { '.' }
}

/// Whether `digits` is a whole number in groups of three, or in the Indian groups of two and three.
fn is_grouped(digits: &str, separator: impl Fn(char) -> bool) -> bool {
    let groups: Vec<&str> = digits.trim_start_matches(SIGNS).split(separator).collect();
    let [first, middle @ .., last] = groups.as_slice() else { return false };
    groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && [2, 3].iter().any(|&size| middle.iter().all(|group| group.len() == size))
}

fn sign(text: &str, largest: f64) -> Sign {
    let bytes = text.as_bytes();
    let Some(last) = bytes.iter().rposition(|byte| matches!(byte, b'.' | b',')) else {
        return Sign::Unmarked;
    };
    let (mark, after) = (char::from(bytes[last]), &bytes[last + 1..]);
    if bytes[..last].contains(&bytes[last]) {
        return if is_grouped(text, |c| c == mark) { Sign::Proves(other(mark)) } else { Sign::Unmarked };
    }
    let thousands = || {
        let whole = text[..last].trim_start_matches(SIGNS);
        whole.parse::<u16>().ok().filter(|&count| count < 1000 && !whole.starts_with('0'))
    };
    if after.len() == 3
        && after.iter().all(u8::is_ascii_digit)
        && thousands().is_some_and(|count| 1e3 * f64::from(count) <= largest)
    {
        return Sign::Doubtful(mark);
    }
    if after.first().is_some_and(u8::is_ascii_digit) { Sign::Proves(mark) } else { Sign::Unmarked }
}

/// Whether a value can be read in two ways.
pub fn is_doubtful(text: &str) -> bool {
    matches!(sign(text, f64::INFINITY), Sign::Doubtful(_))
}

/// The values of a column, by their signs. Arrays are for the point and then the comma.
#[derive(Default)]
struct Tally {
    proofs: [usize; 2],
    doubtful: usize,
    /// The first doubtful value's place and mark.
    first: Option<(usize, char)>,
    /// Whether a doubtful value ends in 0.
    is_padded: bool,
    has_whole: bool,
}

impl Tally {
    fn of<'a>(cells: impl Iterator<Item = &'a str>, largest: f64) -> Self {
        let mut tally = Self::default();
        for (cell, text) in cells.enumerate() {
            match sign(text, largest) {
                Sign::Unmarked => {
                    tally.has_whole = tally.has_whole || text.parse::<u64>().is_ok_and(|n| n > 0)
                }
                Sign::Doubtful(mark) => {
                    tally.doubtful += 1;
                    tally.first.get_or_insert((cell, mark));
                    tally.is_padded |= text.ends_with('0');
                }
                Sign::Proves(mark) => {
                    let proofs = &mut tally.proofs[usize::from(mark == ',')];
                    *proofs += usize::from(*proofs > 0 || read(text, mark).is_ok());
                }
            }
        }
        tally
    }
}

impl Style {
    /// Of numbers too small to be grouped, so that either mark is decimal.
    pub const DEGREES: Self = Self { mark: None, is_proved: false, doubt: None, largest: 360.0 };

    /// The style of some cells, none of which can be past `largest`.
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>, hints: Hints, largest: f64) -> Self {
        let tally = Tally::of(cells, largest);
        let proved = match tally.proofs {
            [(1..), 0] => Some('.'),
            [0, (1..)] => Some(','),
            _ => None,
        };
        let style = Self { mark: proved, is_proved: proved.is_some(), doubt: None, largest };
        let Some((cell, shown)) = tally.first else { return style };
        let Hints { coordinates, usual } = hints;
        let has_commas = usual == Some('.');
        let mark = proved.or(coordinates).or(usual.filter(|_| has_commas));
        let differs = |witness: Option<char>| witness.is_some() && witness != mark;
        let (slight, grave) = (Some(Doubt { cell, is_slight: true }), Some(Doubt { cell, is_slight: false }));
        let doubt = match (proved, tally.proofs.iter().sum::<usize>()) {
            // One slip, such as `12,50`, must not overrule everything else in the file.
            (Some(_), proofs) if differs(coordinates) && differs(usual) && proofs <= tally.doubtful => grave,
            (Some(_), _) => slight.filter(|_| differs(coordinates.or(usual.filter(|_| has_commas)))),
            (None, proofs) if proofs > 0 || mark.is_none() => grave,
            // What writes 1.2 as `1.200` would not write 800 as `800`.
            _ if mark == Some(shown) && tally.is_padded && tally.has_whole => {
                match has_commas && shown == '.' {
                    true => slight,
                    false => grave,
                }
            }
            _ => slight.filter(|_| differs(usual) || coordinates.is_none() && shown == ','),
        };
        Self { mark, doubt, ..style }
    }

    /// Whether some values cannot be read at all.
    pub fn is_ambiguous(self) -> bool {
        self.doubt.is_some_and(|doubt| !doubt.is_slight)
    }

    pub fn parse(self, text: &str) -> Result<f64, Fault> {
        if text.is_empty() {
            return Err(Fault::Empty);
        }
        if (self.mark != Some(',') || !text.contains('.'))
            && let Some(value) = finite(text)
        {
            return Ok(value);
        }
        match sign(text, self.largest) {
            Sign::Proves(mark) => read(text, mark),
            _ => read(text, self.mark.unwrap_or('.')),
        }
    }

    /// Also reads angles such as `3.7 W` and `52°30'`. `letters` name the two ways along the axis.
    pub fn coordinate(self, text: &str, letters: [char; 2]) -> Result<f64, Fault> {
        self.parse(text).or_else(|fault| {
            let (rest, sign) = degrees::lettered(text, letters)
                .filter(|(rest, _)| !rest.starts_with('-'))
                .unwrap_or((text, 1.0));
            let plain = Self::DEGREES.parse(rest.trim_end_matches('°').trim_end()).map(|value| sign * value);
            plain.or_else(|_| degrees::angle(text, letters).ok_or(fault))
        })
    }
}

fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.is_finite())
}

/// Reads a number whose decimal mark is known.
fn read(text: &str, mark: char) -> Result<f64, Fault> {
    let (whole, fraction) = text.split_once(mark).unwrap_or((text, ""));
    let separator = |c: char| c == other(mark) || SPACERS.contains(&c);
    if whole.contains(separator) && !is_grouped(whole, separator) {
        return Err(Fault::Malformed);
    }
    let whole = whole.replace(separator, "").replace('−', "-");
    finite(&if fraction.is_empty() { whole } else { format!("{whole}.{fraction}") }).ok_or(Fault::Malformed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn style(cells: &[&str]) -> Style {
        Style::of(cells.iter().copied(), Hints::default(), f64::INFINITY)
    }

    fn column(cells: &[&str]) -> Result<Vec<f64>, Fault> {
        assert_eq!(style(cells).doubt, None);
        cells.iter().map(|text| style(cells).parse(text)).collect()
    }

    #[test]
    fn a_column_settles_its_own_doubtful_values() {
        assert_eq!(column(&["1,234", "2,5"]), Ok(vec![1.234, 2.5]));
        assert_eq!(column(&["1,234", "2.5"]), Ok(vec![1234.0, 2.5]));
        assert_eq!(column(&["1.234", "1.234.567"]), Ok(vec![1234.0, 1_234_567.0]));
        assert_eq!(column(&["1.234", "0.125"]), Ok(vec![1.234, 0.125]));
        assert!(style(&["1.234", "17"]).is_ambiguous() && style(&["1,5", "1,234", "2.5"]).is_ambiguous());
    }

    #[test]
    fn groups_signs_and_exponents() {
        let cells = ["1 234,5", "1'234", "12,34,567", "1.234,5", "−3", "+4", "1,5E+03"];
        assert_eq!(column(&cells), Ok(vec![1234.5, 1234.0, 1_234_567.0, 1234.5, -3.0, 4.0, 1500.0]));
        assert_eq!(column(&[".5", "7."]), Ok(vec![0.5, 7.0]));
        for text in ["NaN", "inf", "1e999", "1 2", "1,2,3", "12 km", "-", "1.2.3", ","] {
            assert_eq!(column(&[text]), Err(Fault::Malformed), "{text}");
        }
    }

    #[test]
    fn degrees_may_name_their_hemisphere() {
        let read = |text| style(&[]).coordinate(text, ['E', 'W']);
        assert_eq!(["3.7° W", "E 3.7", "-3.7°"].map(read), [Ok(-3.7), Ok(3.7), Ok(-3.7)]);
        assert_eq!(read("440282.9 E"), Ok(440_282.9));
        assert_eq!(["3.7 N", "-3.7 W"].map(read), [Err(Fault::Malformed); 2]);
    }
}
