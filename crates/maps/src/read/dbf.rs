//! The columns of a Shapefile: a dBASE table, whose records are text in cells of fixed width.
//!
//! The `dbase` crate would round ArcGIS's numbers to single precision, and stop at one odd date in a column
//! that nobody needs. So the cells are cut out here, and stay text like those of any other table.

use encoding_rs::Encoding;
use partita_core::text::excerpt;
use partita_core::{Error, Result, decode};

use super::Table;

/// The bytes of the header, and of each field's description.
const BLOCK: usize = 32;

struct Field<'a> {
    name: &'a [u8],
    /// `C` for text, `N` or `F` for a number, `D` for a date and `L` for true or false.
    kind: u8,
    width: usize,
}

pub struct Records<'a> {
    fields: Vec<Field<'a>>,
    /// Each record is a mark for deletion, then its cells.
    body: &'a [u8],
    width: usize,
}

fn unpadded(cell: &[u8]) -> &[u8] {
    cell.split(|&byte| byte == 0).next().unwrap_or(cell).trim_ascii()
}

/// The encoding that a `.cpg` file names: `UTF-8`, `1250`, `ANSI 1251`, `CP932` or `88592`.
fn declared(label: &str) -> Option<&'static Encoding> {
    let number = label.trim_start_matches(|c: char| !c.is_ascii_digit());
    let iso = || {
        Encoding::for_label(
            format!("iso-8859-{}", number.strip_prefix("8859")?.trim_start_matches('-')).as_bytes(),
        )
    };
    let encoding = Encoding::for_label(label.as_bytes())
        .or_else(iso)
        .or_else(|| codepage::to_encoding(number.parse().ok()?));
    encoding.filter(|encoding| encoding.is_ascii_compatible())
}

impl<'a> Records<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        Self::parse(bytes).ok_or_else(|| Error::syntax("it is damaged or cut short. Fetch it again"))
    }

    fn parse(bytes: &'a [u8]) -> Option<Self> {
        let header: &[u8; BLOCK] = bytes.first_chunk()?;
        let count = u32::from_le_bytes(*header[4..].first_chunk()?) as usize;
        let start = usize::from(u16::from_le_bytes([header[8], header[9]]));
        let width = usize::from(u16::from_le_bytes([header[10], header[11]]));
        let descriptions = bytes.get(BLOCK..start)?.chunks_exact(BLOCK).take_while(|field| field[0] != b'\r');
        let field = |field: &'a [u8]| Field {
            name: unpadded(&field[..11]),
            kind: field[11],
            width: field[16].into(),
        };
        let fields: Vec<Field> = descriptions.map(field).filter(|field| field.width > 0).collect();
        let body = bytes.get(start..)?.get(..count.checked_mul(width)?)?;
        (fields.iter().map(|field| field.width).sum::<usize>() < width).then_some(Self {
            fields,
            body,
            width,
        })
    }

    pub fn count(&self) -> usize {
        self.body.len() / self.width
    }

    pub fn is_deleted(&self, record: usize) -> bool {
        self.body[record * self.width] == b'*'
    }

    /// The names and then the cells of some records, each after a zero byte, to be decoded as one text.
    fn joined(&self, records: &[usize]) -> Vec<u8> {
        let mut joined = Vec::new();
        let mut add = |cell: &[u8]| {
            joined.push(0);
            joined.extend(cell);
        };
        self.fields.iter().for_each(|field| add(field.name));
        for record in records {
            let mut start = record * self.width + 1;
            for field in &self.fields {
                add(if field.is_text() { unpadded(&self.body[start..start + field.width]) } else { b"" });
                start += field.width;
            }
        }
        joined
    }

    /// Some of the records. `label` is the text of the `.cpg` file.
    pub fn table(&self, records: &[usize], label: Option<&str>, notes: &mut Vec<String>) -> Table {
        let joined = self.joined(records);
        let text = match label.and_then(declared) {
            Some(encoding) => {
                let (text, is_damaged) = encoding.decode_without_bom_handling(&joined);
                notes.extend(is_damaged.then(|| {
                    format!("some letters of its .dbf are not {}, as its .cpg says", encoding.name())
                }));
                text
            }
            None => {
                let decoded = decode(&joined);
                notes.extend(decoded.doubt().map(|doubt| format!("its .dbf has no usable .cpg: {doubt}")));
                decoded.text
            }
        };
        let mut cells = text.split('\0').skip(1);
        let mut table = Table::new(cells.by_ref().take(self.fields.len()).map(String::from).collect());
        for record in records {
            let row: Vec<(String, bool)> =
                self.fields.iter().zip(cells.by_ref()).map(|(field, cell)| field.value(cell)).collect();
            table.push(record + 1, row.iter().map(|(text, is_literal)| (text.as_str(), *is_literal)));
        }
        for (_, name) in self.fields.iter().zip(&table.columns).filter(|(field, _)| !field.is_text()) {
            notes.push(format!("`{}` is a binary or memo column, and was left blank", excerpt(name)));
        }
        table
    }
}

impl Field<'_> {
    fn is_text(&self) -> bool {
        b"CNFDL".contains(&self.kind)
    }

    /// A cell's text, and whether it is a literal.
    fn value(&self, cell: &str) -> (String, bool) {
        let is_whole = cell.bytes().all(|byte| byte.is_ascii_digit());
        match (self.kind, cell) {
            (b'C', _) => (cell.into(), false),
            (b'D', "00000000") | (b'L', "?") => (String::new(), true),
            _ if cell.bytes().all(|byte| byte == b'*') => (String::new(), true),
            (b'D', _) if is_whole && cell.len() == 8 => {
                (format!("{}-{}-{}", &cell[..4], &cell[4..6], &cell[6..]), false)
            }
            (b'L', _) => (cell.starts_with(['T', 't', 'Y', 'y', '1']).to_string(), true),
            // A long id keeps every digit.
            (b'N' | b'F', _) if is_whole => (cell.into(), true),
            _ => match cell.parse::<f64>() {
                Ok(number) if number.is_finite() => (number.to_string(), true),
                _ => (cell.into(), false),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_page_has_many_spellings() {
        let names = ["utf8", "65001", "1250", "ANSI 1251", "CP932", "88592", "ISO 8859-15", "OEM", "UTF-16"];
        let found = names.map(|label| declared(label).map_or("", Encoding::name));
        assert_eq!(
            found,
            [
                "UTF-8",
                "UTF-8",
                "windows-1250",
                "windows-1251",
                "Shift_JIS",
                "ISO-8859-2",
                "ISO-8859-15",
                "",
                ""
            ]
        );
    }

    #[test]
    fn numbers_keep_their_digits_and_lose_their_padding() {
        let value = |kind, cell| Field { name: b"", kind, width: 1 }.value(cell).0;
        assert_eq!(value(b'F', "1.23456789012e+007"), "12345678.9012");
        assert_eq!(value(b'N', "4135.000000"), "4135");
        assert_eq!(value(b'N', "123456789012345678"), "123456789012345678");
        assert_eq!(
            [value(b'N', "****"), value(b'C', "007"), value(b'D', "20260231")],
            ["", "007", "2026-02-31"]
        );
    }
}
