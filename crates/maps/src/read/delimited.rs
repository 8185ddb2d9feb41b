//! CSV and its kin. The header is the first row that names both coordinates under some delimiter,
//! which finds the delimiter and passes over any title lines at once.

use csv::{Position, ReaderBuilder, StringRecord};
use partita_core::text::excerpt;
use partita_core::{Error, Param, Result};
use partita_geometry::plane::Vector;
use rayon::prelude::*;

use super::columns::{Axes, inventory};
use super::numbers::{Fault, Hints, Style};
use super::{Layer, Place, Table, quotes};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// How many rows may come before the header.
const TITLE_ROWS: usize = 50;
const LETTERS: [[char; 2]; 2] = [['E', 'W'], ['N', 'S']];

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

fn cells(record: &StringRecord) -> Vec<String> {
    record.iter().map(|cell| cell.trim().trim_matches('"').to_owned()).collect()
}

pub struct Header {
    delimiter: u8,
    /// How many records come before it.
    skipped: usize,
    columns: Vec<String>,
    axes: [usize; 2],
}

/// Fails with the widest of the first rows.
pub fn header(text: &str, axes: &Axes) -> std::result::Result<Header, Vec<String>> {
    let rows = DELIMITERS.iter().flat_map(|&delimiter| {
        let records = reader(text, delimiter).into_records().take(TITLE_ROWS).flatten();
        records.enumerate().map(move |(skipped, record)| (delimiter, skipped, cells(&record)))
    });
    let mut widest = Vec::new();
    for (delimiter, skipped, mut columns) in rows {
        while columns.last().is_some_and(String::is_empty) {
            columns.pop();
        }
        if let Some(axes) = axes.find(&columns) {
            return Ok(Header { delimiter, skipped, columns, axes });
        }
        if columns.len() > widest.len() && skipped < 5 {
            widest = columns;
        }
    }
    Err(widest)
}

fn no_header(widest: Vec<String>) -> Error {
    Error::invalid(format!(
        "no header names the coordinates, as `lon` and `lat` or `x` and `y` would. {}. \
         Name them with {} and {}",
        inventory(&widest),
        Param::XColumn,
        Param::YColumn
    ))
}

fn line_ends(bytes: &[u8]) -> usize {
    let ends_line = |&i: &usize| bytes[i] == b'\n' || bytes[i] == b'\r' && bytes.get(i + 1) != Some(&b'\n');
    (0..bytes.len()).filter(ends_line).count()
}

/// Counts lines as an editor does. The reader's own count misses blank lines and bare CRs.
struct Lines<'a> {
    bytes: &'a [u8],
    offset: usize,
    line: usize,
}

impl Lines<'_> {
    /// The line of the record whose reading began at `position`.
    fn of(&mut self, position: Option<&Position>) -> usize {
        let start = position.map_or(0, |position| position.byte() as usize);
        let end = start + self.bytes[start..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        self.line += line_ends(&self.bytes[self.offset..end]);
        self.offset = end;
        self.line
    }
}

pub fn read(text: &str, wanted: &Axes) -> Result<Layer> {
    let header = header(text, wanted).map_err(no_header)?;
    let (table, flaws) = header.rows(text)?;
    let Header { axes, delimiter, .. } = header;
    let usual = [(b',', '.'), (b';', ',')].into_iter().find(|pair| pair.0 == delimiter).map(|pair| pair.1);
    let mut layer =
        Layer { table, axes: Some(axes), hints: Hints { coordinates: None, usual }, ..Layer::default() };

    let table = &layer.table;
    let cells = table.column(axes[0]).chain(table.column(axes[1]));
    let style = Style::of(cells, layer.hints, wanted.largest(&table.columns[axes[0]]));
    layer.notes.extend(layer.settle(style, &axes)?);
    layer.hints.coordinates = style.mark.filter(|_| style.is_proved);
    let rows = (0..table.rows()).into_par_iter().with_min_len(4096);
    layer.places = rows.map(|row| place(table, row, axes, style)).collect();
    for (row, flaw) in flaws {
        match (flaw, &mut layer.places[row]) {
            (Flaw::Overlong, place) => {
                let fault = "more cells than the header has; a cell that holds the delimiter needs quotes";
                *place = Place::Bad(fault.into());
            }
            (Flaw::Lines(last), Place::Bad(fault)) => {
                *fault += &format!(", in a row that quotes carry on to line {last}")
            }
            _ => {}
        }
    }
    let is_repeated = |name: &&String| table.columns.iter().filter(|other| other == name).count() > 1;
    if let Some(name) = axes.iter().map(|&axis| &table.columns[axis]).find(is_repeated) {
        layer.notes.push(format!("several columns are called `{}`, and the first was read", excerpt(name)));
    }
    Ok(layer)
}

/// What is odd about a record, whatever its cells hold.
enum Flaw {
    Overlong,
    /// It ends on a later line, this one.
    Lines(usize),
}

impl Header {
    /// The rows below the header, and the flaws of some.
    fn rows(&self, text: &str) -> Result<(Table, Vec<(usize, Flaw)>)> {
        let (mut table, mut flaws) = (Table::new(self.columns.clone()), Vec::new());
        let mut lines = Lines { bytes: text.as_bytes(), offset: 0, line: 1 };
        let (mut reader, mut record) = (reader(text, self.delimiter), StringRecord::new());
        let has_quotes = text.contains('"');
        for index in 0.. {
            if !reader.read_record(&mut record).map_err(|error| Error::syntax(error.to_string()))? {
                break;
            }
            if index < self.skipped {
                continue;
            }
            let (line, is_first) = (lines.of(record.position()), index == self.skipped);
            if has_quotes && record.as_slice().bytes().any(|byte| matches!(byte, b'\r' | b'\n')) {
                let end = reader.position().byte() as usize;
                let raw = text[lines.offset..end].trim_end();
                let last = line + line_ends(raw.as_bytes());
                let swallows = quotes::rows_within(raw, self.delimiter, |cells| self.is_row(cells));
                if end == text.len() && leaves_quote_open(&record, raw) {
                    return Err(Error::syntax(format!("line {line}: a quotation mark is never closed")));
                } else if swallows > usize::from(!is_first) {
                    return Err(Error::syntax(format!(
                        "line {line}: a stray quotation mark joins the rows down to line {last} into one cell. \
                         Remove the mark, or close it on its own line"
                    )));
                }
                flaws.extend((!is_first).then_some((table.rows(), Flaw::Lines(last))));
            }
            let cells = || record.iter().map(str::trim);
            let is_header = || self.axes.iter().all(|&axis| cells().nth(axis) == Some(&self.columns[axis]));
            if is_first || cells().all(str::is_empty) || is_header() {
                flaws.pop_if(|(row, _)| *row == table.rows());
                continue;
            }
            if record.len() > self.columns.len()
                && cells().skip(self.columns.len()).any(|cell| !cell.is_empty())
            {
                flaws.push((table.rows(), Flaw::Overlong));
            }
            table.push(line, cells().map(|cell| (cell, false)));
        }
        Ok((table, flaws))
    }

    /// Whether cells are as many as the header's, with a number for each coordinate.
    fn is_row(&self, cells: &[&str]) -> bool {
        let is_number =
            |(&axis, letters): (&usize, _)| Style::DEGREES.coordinate(cells[axis], letters).is_ok();
        cells.get(self.columns.len()..).is_some_and(|extra| extra.iter().all(|cell| cell.is_empty()))
            && self.axes.iter().zip(LETTERS).all(is_number)
    }
}

/// Whether the file's last record, whose text is `raw`, swallowed the lines after it.
fn leaves_quote_open(record: &StringRecord, raw: &str) -> bool {
    raw.matches('"').count() % 2 == 1
        && record.iter().next_back().is_some_and(|cell| cell.trim().contains(['\n', '\r']))
}

fn place(table: &Table, row: usize, axes: [usize; 2], style: Style) -> Place {
    let coordinate = |axis: usize| {
        let (text, title) = (table.cell(row, axes[axis]), &table.columns[axes[axis]]);
        style.coordinate(text, LETTERS[axis]).map_err(|fault| match fault {
            Fault::Empty => format!("no coordinates (`{}` is empty)", excerpt(title)),
            _ => format!("`{}` is not a number ({})", excerpt(title), excerpt(text)),
        })
    };
    coordinate(0).and_then(|x| Ok(Place::Point(Vector([x, coordinate(1)?])))).unwrap_or_else(Place::Bad)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Source;

    fn layer(bytes: impl Into<Vec<u8>>) -> Result<Layer> {
        Layer::read(&Source::new("f.csv", bytes), &Axes::default())
    }

    #[test]
    fn every_way_of_saving_gives_the_same_rows() {
        let clean = "name,lon,lat\nCafé,13.5,52.25\n\"a, b\",-1,2\n";
        let utf16 = format!("\u{feff}{}", "name\tlon\tlat\r\nCafé\t13.5\t52.25\r\na, b\t-1\t2\r\n");
        let files: [Vec<u8>; 7] = [
            clean.into(),
            format!("\u{feff}{}", clean.replace('\n', "\r")).into(),
            clean.chars().map(|letter| letter as u8).collect(),
            utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            utf16.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            "Shops, 2026;;\n;;\nName;LON;Lat;\nCafé;13,5;52,25;\n;;\na, b;-1;2\n".into(),
            "sep=;\n name ; lon ; lat \nCafé ; 13.5 ; 52.25\nname;lon;lat\na, b;-1;2".into(),
        ];
        for bytes in files {
            let layer = layer(bytes).unwrap();
            assert_eq!(
                layer.places,
                [Place::Point(Vector([13.5, 52.25])), Place::Point(Vector([-1.0, 2.0]))]
            );
            assert_eq!(layer.table.column(0).collect::<Vec<_>>(), ["Café", "a, b"]);
        }
    }

    #[test]
    fn a_bad_row_is_named_by_the_line_an_editor_shows() {
        for ending in ["\n", "\r\n", "\r"] {
            let text =
                "Title\n\nname,x,y\n\"two\nlines\",1,2\n\n\nlost,,2\nsplit,1,5,2\n".replace('\n', ending);
            let message = layer(text).unwrap().finish(false).unwrap_err().to_string();
            assert!(
                message.contains("line 8: no coordinates") && message.contains("line 9: more cells"),
                "{message}"
            );
        }
    }

    #[test]
    fn an_open_quote_does_not_swallow_rows() {
        assert!(layer("x,y,name\n1,2,\"Joe\n3,4,Ann\n").unwrap_err().to_string().contains("line 2"));
    }

    #[test]
    fn coordinates_settle_doubtful_weights() {
        let weights = |text: &str| layer(text).unwrap().amounts(2);
        assert_eq!(weights("x;y;n\n1,5;2;1.234").unwrap(), [1234.0]);
        assert_eq!(weights("x,y,n\n1.5,2,\"1,234\"").unwrap(), [1234.0]);
        assert_eq!(weights("x,y,n\n1,2,1.234").unwrap(), [1.234]);
        assert!(weights("x;y;n\n1;2;1.234").unwrap_err().to_string().contains("line 2"));
    }
}
