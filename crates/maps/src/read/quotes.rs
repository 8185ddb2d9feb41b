//! Telling a stray quotation mark from a cell of several lines.
//!
//! To a CSV reader they are the same: `"Big Al` opens a cell that runs on to the next mark, or to the
//! end of the file. But the lines of a real cell are not rows of the table, and swallowed ones are.

/// A line's cells, where a quotation mark counts only if the same line closes it.
fn cells(line: &str, delimiter: char) -> Vec<&str> {
    let (mut cells, mut rest) = (Vec::new(), Some(line));
    while let Some(text) = rest {
        let closes =
            |&(at, _): &(usize, &str)| at > 0 && text[at + 1..].chars().next().is_none_or(|c| c == delimiter);
        let quoted = text.starts_with('"').then(|| text.match_indices('"').find(closes)).flatten();
        let from = quoted.map_or(0, |(at, _)| at);
        let end = text[from..].find(delimiter).map(|at| from + at);
        cells.push(text[..end.unwrap_or(text.len())].trim().trim_matches('"'));
        rest = end.map(|end| &text[end + 1..]);
    }
    cells
}

/// How many of the first lines of a record's text are rows, each taken alone.
pub fn rows_within(raw: &str, delimiter: u8, is_row: impl Fn(&[&str]) -> bool) -> usize {
    raw.split(['\r', '\n']).take(200).filter(|line| is_row(&cells(line, delimiter.into()))).count()
}
