//! CSV and its kin, under whichever delimiter gives a header.

use std::cell::Cell;

use csv::{ReaderBuilder, StringRecord};
use partita_core::{Error, Result};

use super::columns::Axes;
use super::degrees::{self, LETTERS};
use super::header::{self, Header, Locator, TOP_ROWS, Top};
use super::numbers::{Hints, Style};
use super::table::Rows;
use super::{Form, Layer, Place, Table, quotes, shapes};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
const OVERLONG: &str = "more cells than the header has; a cell that holds the delimiter needs quotes";

/// The first rows under each delimiter.
pub fn splits(text: &str) -> Vec<Top> {
    let top = |split| {
        let records = Records::new(text, split).reader.into_records().take(TOP_ROWS).flatten();
        records.map(|record| header::trimmed(record.iter())).collect()
    };
    (0..DELIMITERS.len()).map(top).collect()
}

fn line_ends(bytes: &[u8]) -> usize {
    let ends_line = |&i: &usize| bytes[i] == b'\n' || bytes[i] == b'\r' && bytes.get(i + 1) != Some(&b'\n');
    (0..bytes.len()).filter(ends_line).count()
}

/// The records of a text under one delimiter.
pub struct Records<'a> {
    text: &'a str,
    delimiter: u8,
    reader: csv::Reader<&'a [u8]>,
    record: StringRecord,
    has_quotes: bool,
    /// An offset in the text and its line, from which the next line is counted.
    counted: Cell<(usize, usize)>,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, split: usize) -> Self {
        let delimiter = DELIMITERS[split];
        let reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        Self {
            text,
            delimiter,
            reader,
            record: StringRecord::new(),
            has_quotes: text.contains('"'),
            counted: Cell::new((0, 1)),
        }
    }

    /// Where the record begins, past any blank lines.
    fn start(&self) -> usize {
        let start = self.record.position().map_or(0, |position| position.byte() as usize);
        start + self.text.as_bytes()[start..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count()
    }

    /// Whether quotes carry the record over the end of a line.
    fn spans_lines(&self) -> bool {
        self.has_quotes && self.record.as_slice().bytes().any(|byte| matches!(byte, b'\r' | b'\n'))
    }

    fn is_overlong(&self, width: usize) -> bool {
        self.record.len() > width && self.record.iter().skip(width).any(|cell| !cell.trim().is_empty())
    }
}

impl Rows for Records<'_> {
    fn advance(&mut self) -> Result<bool> {
        self.reader.read_record(&mut self.record).map_err(|error| Error::syntax(error.to_string()))
    }

    fn cell(&self, column: usize) -> &str {
        let cell = self.record.get(column).unwrap_or("");
        let is_bare = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic);
        if is_bare(cell.as_bytes().first()) && is_bare(cell.as_bytes().last()) { cell } else { cell.trim() }
    }

    fn is_literal(&self, _: usize) -> bool {
        false
    }

    fn check(&self, width: usize) -> Result<()> {
        let fault = match () {
            _ if self.spans_lines() => "a quotation mark is not closed on its line",
            _ if self.is_overlong(width) => OVERLONG,
            _ if self.record.len() < width => {
                "fewer cells than the header has, as if the file were cut short"
            }
            _ => return Ok(()),
        };
        Err(Error::syntax(fault))
    }

    /// Counts as an editor does. The reader's own count misses blank lines and bare CRs.
    fn line(&self) -> usize {
        let (offset, line) = self.counted.get();
        let start = self.start();
        self.counted.set((start, line + line_ends(&self.text.as_bytes()[offset..start])));
        self.counted.get().1
    }

    fn form(&self) -> Form {
        Form::Lines
    }

    fn hints(&self) -> Hints {
        let usual = [(b',', '.'), (b';', ',')].into_iter().find(|pair| pair.0 == self.delimiter);
        Hints { coordinates: None, usual: usual.map(|pair| pair.1) }
    }
}

pub fn read(text: &str, wanted: &Axes) -> Result<Layer> {
    let header = header::find(&splits(text), wanted)?;
    let mut records = Records::new(text, header.split);
    let (table, flaws) = header.rows(&mut records)?;
    let mut layer = Layer { table, form: Form::Lines, hints: records.hints(), ..Layer::default() };
    layer.place_rows(header.locator, wanted)?;
    for (row, flaw) in flaws {
        match (flaw, &mut layer.places[row]) {
            (Flaw::Overlong, place) => *place = Place::Bad(OVERLONG.into()),
            (Flaw::Lines(last), Place::Bad(fault)) => {
                *fault += &format!(", in a row that quotes carry on to line {last}")
            }
            _ => {}
        }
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
    fn rows(&self, records: &mut Records) -> Result<(Table, Vec<(usize, Flaw)>)> {
        let mut table = Table::new(self.columns.clone());
        let mut flaws = Vec::new();
        for index in 0.. {
            if !records.advance()? {
                break;
            }
            if index < self.skipped {
                continue;
            }
            let line = records.line();
            let is_first = index == self.skipped;
            if records.spans_lines() {
                let end = records.reader.position().byte() as usize;
                let raw = records.text[records.start()..end].trim_end();
                let last = line + line_ends(raw.as_bytes());
                let swallows = quotes::rows_within(raw, records.delimiter, |cells| self.is_row(cells));
                if end == records.text.len() && leaves_quote_open(&records.record, raw) {
                    return Err(Error::syntax(format!("line {line}: a quotation mark is never closed")));
                } else if swallows > usize::from(!is_first) {
                    return Err(Error::syntax(format!(
                        "line {line}: a stray quotation mark joins the rows down to line {last} into one cell. \
                         Remove the mark, or close it on its own line"
                    )));
                }
                flaws.extend((!is_first).then_some((table.rows(), Flaw::Lines(last))));
            }
            let cells = || records.record.iter().map(str::trim);
            if is_first || cells().all(str::is_empty) || self.is_repeated(|column| records.cell(column)) {
                flaws.pop_if(|(row, _)| *row == table.rows());
                continue;
            }
            if records.is_overlong(self.columns.len()) {
                flaws.push((table.rows(), Flaw::Overlong));
            }
            table.push(line, cells().map(|cell| (cell, false)));
        }
        Ok((table, flaws))
    }

    /// Whether cells are as many as the header's, and hold a place where it has one.
    fn is_row(&self, cells: &[&str]) -> bool {
        let is_number =
            |(&axis, letters): (&usize, _)| Style::DEGREES.coordinate(cells[axis], letters).is_ok();
        cells.get(self.columns.len()..).is_some_and(|extra| extra.iter().all(|cell| cell.is_empty()))
            && match self.locator {
                Locator::Axes(axes) => axes.iter().zip(LETTERS).all(is_number),
                Locator::Geometry(column) => shapes::is_wkt(cells[column]) || degrees::is_pair(cells[column]),
                Locator::Nowhere => true,
            }
    }
}

/// Whether the file's last record, whose text is `raw`, swallowed the lines after it.
fn leaves_quote_open(record: &StringRecord, raw: &str) -> bool {
    raw.matches('"').count() % 2 == 1
        && record.iter().next_back().is_some_and(|cell| cell.trim().contains(['\n', '\r']))
}

#[cfg(test)]
mod tests {
    use partita_geometry::plane::Vector;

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
