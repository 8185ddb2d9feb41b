//! An arrangement as text with a row to a line, as people type it and as tables are saved.
//!
//! `#` starts a comment, and lines of words above the first row are a heading. Neither may hide a
//! row: a spreadsheet's `#DIV/0!` is an error, and a column of row labels is no dimension.

use itertools::Itertools;
use partita_core::text::{counted, excerpt};
use partita_core::{Error, ErrorKind, Result};
use partita_geometry::arrangement::MAX_HYPERPLANES;
use partita_geometry::{Hyperplane, number};

/// What statistics programs write for a missing number.
const MISSING: [&str; 4] = ["na", "n/a", "none", "null"];
/// The titles of a column that labels the rows or remarks on them.
const LABELS: [&str; 15] = [
    "index",
    "unnamed: 0",
    "id",
    "no",
    "no.",
    "row",
    "line",
    "name",
    "label",
    "note",
    "notes",
    "remark",
    "remarks",
    "comment",
    "comments",
];

/// What stands between the numbers of a line. Where it is not the comma, a comma is a decimal mark.
#[derive(Clone, Copy, PartialEq)]
enum Separator {
    Comma,
    Semicolon,
    Space,
}

impl Separator {
    fn of(line: &str) -> Self {
        let is_one_word = |field: &str| !field.trim().contains(char::is_whitespace);
        match line {
            _ if line.contains(';') => Self::Semicolon,
            _ if line.split(',').all(is_one_word) => Self::Comma,
            _ if line.split(',').skip(1).any(|field| field.starts_with(char::is_alphabetic)) => Self::Comma,
            _ => Self::Space,
        }
    }

    /// The fields of a line, without quotes and without empty ones at the end.
    fn fields(self, line: &str) -> Vec<&str> {
        let mut is_quoted = false;
        let fields = line.split(|c: char| {
            is_quoted ^= c == '"';
            !is_quoted
                && match self {
                    Self::Comma => c == ',',
                    Self::Semicolon => c == ';',
                    Self::Space => c.is_whitespace(),
                }
        });
        let fields = fields.filter(|field| self != Self::Space || !field.is_empty());
        let mut fields =
            fields.map(|field| field.trim_end_matches(',').trim().trim_matches('"').trim()).collect_vec();
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        fields
    }
}

/// A line's fields. A spreadsheet saves a whole row in quotes if it was pasted into one cell.
fn fields(line: &str) -> Vec<&str> {
    let line = line.trim().trim_end_matches(',').trim_matches(['[', ']', '(', ')']);
    let inner = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let line = inner.filter(|inner| !inner.contains('"')).unwrap_or(line);
    Separator::of(line).fields(line)
}

/// Whether a field is a spreadsheet's error in some language, such as `#N/A`, `#WERT!` or `####`.
fn is_error_value(field: &str) -> bool {
    let Some(name) = field.strip_prefix('#').filter(|name| name.len() > 1) else { return false };
    let is_shouted = name.starts_with(|c: char| c.is_uppercase() || matches!(c, '¡' | '¿'))
        && !name.contains(char::is_lowercase);
    is_shouted && (name.contains(['!', '?', '/']) || ["NV", "NB"].contains(&name))
        || name.bytes().all(|byte| byte == b'#')
}

/// A line up to its comment. A row of numbers and error values has none.
fn uncommented(line: &str) -> &str {
    let Some((code, _)) = line.split_once('#') else { return line };
    let all = fields(line);
    let is_cell = |field: &&str| field.is_empty() || is_error_value(field) || entry(field).is_ok();
    // Hashes among spaces are a comment's ornament.
    let is_ornament = line.contains("## ") || line.contains(" ##");
    if all.len() > 1 && all.iter().all(is_cell) && !is_ornament { line } else { code }
}

/// Whether fields are mostly words. A row with a slip in it is not, and gets its error.
fn are_words(fields: &[&str]) -> bool {
    let is_word = |field: &&&str| {
        let is_value = field.parse::<f64>().is_ok() || MISSING.contains(&field.to_lowercase().as_str());
        field.starts_with(char::is_alphabetic) && !is_value && !field.starts_with("Err:")
            || field.starts_with('=')
    };
    let mut filled = fields.iter().filter(|field| !field.is_empty());
    2 * filled.clone().filter(is_word).count() > filled.clone().count()
        && filled.next().is_some_and(|first| is_word(&first))
}

/// Whether a line is `,0,1,2`, which pandas writes above an index and columns that have no names.
fn numbers_columns(fields: &[&str], next: Option<&&str>) -> bool {
    fields[0].is_empty()
        && fields[1..].iter().enumerate().all(|(column, field)| field.parse() == Ok(column))
        && next.is_some_and(|next| next.starts_with(|c: char| c.is_alphanumeric()))
}

/// The line of words just above the rows.
struct Heading {
    /// In lower case. A blank one at the start is kept.
    titles: Vec<String>,
    /// Whether only spaces part them, so that they may be the words of a sentence.
    is_spaced: bool,
}

impl Heading {
    fn new(line: &str, fields: &[&str]) -> Self {
        // A title may have spaces in it, and a tab may follow a blank one.
        let separator = line.chars().find(|c| matches!(c, ',' | ';' | '\t'));
        let titles = match separator {
            Some(separator) => line.trim_end().trim_end_matches(separator).split(separator).collect(),
            None => fields.to_vec(),
        };
        let titles = titles.iter().map(|title| title.trim().trim_matches('"').to_lowercase()).collect();
        Self { titles, is_spaced: separator.is_none() }
    }

    /// Whether a column holds no coordinates: it is titled as a label, or is an index with no title.
    fn is_label(&self, column: usize) -> bool {
        self.titles.get(column).is_some_and(|title| match self.is_spaced {
            true => title == "id",
            false => title.is_empty() || LABELS.contains(&title.as_str()),
        })
    }

    /// Whether it titles each of a row's fields, and is not just a line of prose.
    fn fits(&self, width: usize) -> bool {
        self.titles.len() >= width.max(2)
            && self.titles[1..].iter().all(|title| !title.is_empty())
            && (width..self.titles.len()).all(|column| self.is_label(column))
    }

    /// The titles of the coordinates.
    fn coordinates(&self) -> Vec<&str> {
        let kept = self.titles.iter().enumerate().filter(|&(column, _)| !self.is_label(column));
        kept.map(|(_, title)| title.as_str()).collect()
    }

    /// The column of each coefficient, if the titles are `a, b, c, …` or `a1, a2, …, b` in any order.
    fn order(&self) -> Result<Option<Vec<usize>>> {
        let titles = self.coordinates();
        let find = |name: String| titles.iter().position(|&title| title == name);
        let numbered = (1..titles.len()).map(|axis| format!("a{axis}")).chain(["b".into()]);
        let lettered: Option<Vec<usize>> =
            ('a'..='z').take(titles.len()).map(String::from).map(find).collect();
        match lettered.filter(|order| order.len() == titles.len()) {
            Some(_) if titles.len() > 2 && titles.last() == Some(&"b") => Err(Error::syntax(format!(
                "the columns are {}, so it is unclear which is the offset. Title them a1, a2, …, b",
                titles.join(", ")
            ))),
            lettered => Ok(lettered.or_else(|| numbered.map(find).collect())),
        }
    }

    /// Refuses rows that disagree with titles short enough to be the names of coefficients.
    fn check(&self, rows: &[Hyperplane]) -> Result<()> {
        let Some(width) = rows.first().map(|first| first.row().len()) else {
            return Err(Error::invalid("there is a heading and no rows, so no hyperplanes"));
        };
        let titles = self.coordinates();
        let counts_from = |start: usize| (start..).zip(rows).all(|(count, row)| row.row()[0] == count.into());
        if titles.iter().any(|title| title.chars().count() > 3) {
            Ok(())
        } else if titles.len() > width {
            Err(Error::syntax(format!(
                "the heading has {} titles, but a row has {width} numbers",
                titles.len()
            )))
        } else if titles.len() + 1 == width && rows.len() > 1 && (counts_from(0) || counts_from(1)) {
            // R and pandas print a table so.
            Err(Error::syntax(
                "the first column has no title and counts the rows, so it may be an index. Remove it, or title it",
            ))
        } else {
            Ok(())
        }
    }
}

/// Reads a field. `1,234` may be a decimal or have its thousands marked, so it is refused.
fn entry(field: &str) -> Result<partita_geometry::Rational> {
    let Some((whole, decimals)) = field.split_once(',') else {
        return if field.is_empty() {
            Err(Error::syntax("a field is empty"))
        } else {
            Ok(number::parse(field)?)
        };
    };
    let digits = whole.trim_start_matches(['-', '+', '−']);
    if decimals.len() == 3 && (1..=3).contains(&digits.len()) && !digits.starts_with('0')
        || field.contains('.')
    {
        let field = excerpt(field);
        return Err(Error::syntax(format!(
            "`{field}` is ambiguous: use a decimal point, and no thousands mark"
        )));
    }
    number::parse(&format!("{whole}.{decimals}")).or_else(|_| Ok(number::parse(field)?))
}

pub fn read(text: &str) -> Result<Vec<Hyperplane>> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    let mut lines = lines.map(uncommented).zip(1..).peekable();
    let (mut rows, mut heading, mut is_titled) = (Vec::<Hyperplane>::new(), None::<Heading>, false);
    let mut order = None;
    // The first fields with a decimal comma and with a point. Beside a comma, a point may mark thousands.
    let mut marked = [None; 2];
    while let Some((line, number)) = lines.next() {
        let fields = fields(line);
        if fields.is_empty() {
            continue;
        }
        if rows.is_empty() {
            is_titled = heading.as_ref().is_some_and(|heading| heading.fits(fields.len()));
        }
        let is_label = |column| is_titled && heading.as_ref().is_some_and(|heading| heading.is_label(column));
        let kept =
            fields.iter().enumerate().filter(|&(column, _)| !is_label(column)).map(|(_, &field)| field);
        let kept = kept.skip_while(|field| field.is_empty()).collect_vec();
        if rows.is_empty() && (are_words(&kept) || numbers_columns(&fields, lines.peek().map(|next| &next.0)))
        {
            heading = Some(Heading::new(line, &fields));
            continue;
        }
        if rows.is_empty() {
            order = heading.as_ref().map(Heading::order).transpose()?.flatten();
        }
        let kept = match &order {
            Some(order) if order.len() == kept.len() => order.iter().map(|&column| kept[column]).collect(),
            _ => kept,
        };
        let row = row(&kept, rows.first()).map_err(|error| error.within(format_args!("line {number}")))?;
        for (first, mark) in marked.iter_mut().zip([',', '.']) {
            *first = first.or(kept.iter().copied().find(|field| field.contains(mark)));
        }
        if let [Some(comma), Some(point)] = marked.map(|field| field.map(excerpt)) {
            return Err(Error::syntax(format!(
                "line {number}: `{point}` is ambiguous beside `{comma}`: use one decimal mark, and no thousands mark"
            )));
        }
        rows.push(row);
        if rows.len() > MAX_HYPERPLANES {
            return Err(Error::limit(format!(
                "there are more hyperplanes than the limit of {MAX_HYPERPLANES}"
            )));
        }
    }
    heading.map_or(Ok(()), |heading| heading.check(&rows)).map(|()| rows)
}

fn row(fields: &[&str], first: Option<&Hyperplane>) -> Result<Hyperplane> {
    let numbers: Vec<_> = fields.iter().map(|field| entry(field)).try_collect()?;
    if let Some(expected) = first.map(|first| first.row().len()).filter(|&width| width != numbers.len()) {
        let message =
            format!("this row has {}, but the first has {expected}", counted(numbers.len(), "number"));
        return Err(Error::unusable(ErrorKind::Dimension, message));
    }
    Hyperplane::new(numbers).map_err(|error| Error::invalid(error.to_string()))
}
