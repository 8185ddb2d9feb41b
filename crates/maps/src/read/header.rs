//! Finding a table's header below any title lines, and the columns that say where each row is.
//!
//! The header is the first row that names both coordinates. Failing that, it stands above the first
//! cell that holds a geometry. A CSV file is tried under each delimiter, so this finds the delimiter too.

use partita_core::{Error, Param, Result};

use super::columns::{self, Axes, inventory};
use super::{degrees, shapes};

/// How many of a table's first rows are searched.
pub const TOP_ROWS: usize = 50;

/// The first rows of a table, each without the empty cells at its end.
pub type Top = Vec<Vec<String>>;

/// The columns that place a table's rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Locator {
    Axes([usize; 2]),
    /// Well-known text, or latitude and longitude in one cell.
    Geometry(usize),
    Nowhere,
}

pub struct Header {
    /// Which of the ways to split the file it was found in.
    pub split: usize,
    /// How many rows come before it.
    pub skipped: usize,
    pub columns: Vec<String>,
    pub locator: Locator,
}

impl Header {
    /// Whether a row is this header over again, as in files that were joined.
    pub fn is_repeated<'a>(&self, cell: impl Fn(usize) -> &'a str) -> bool {
        let is_same = |column: usize| cell(column) == self.columns[column];
        match self.locator {
            Locator::Axes(axes) => axes.into_iter().all(is_same),
            Locator::Geometry(column) => is_same(column),
            Locator::Nowhere => (0..self.columns.len()).all(is_same),
        }
    }
}

pub fn trimmed<'a>(cells: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut cells: Vec<String> = cells.map(|cell| cell.trim().trim_matches('"').to_owned()).collect();
    while cells.last().is_some_and(String::is_empty) {
        cells.pop();
    }
    cells
}

/// The first row, under any split, that `test` accepts: the split, the row, and what `test` made of it.
pub fn first_row<T>(splits: &[Top], test: impl Fn(&[String]) -> Option<T>) -> Option<(usize, usize, T)> {
    splits.iter().enumerate().find_map(|(split, top)| {
        top.iter().enumerate().find_map(|(skipped, row)| Some((split, skipped, test(row)?)))
    })
}

/// Whether no cell begins with a digit, as is usual in a header.
fn is_worded(row: &[String]) -> bool {
    !row.iter().any(|cell| cell.starts_with(|c: char| c.is_ascii_digit()))
}

/// The split and the row of what looks most like a header, whatever it names: the first row that is as
/// wide as most of the table is.
pub fn likeliest(splits: &[Top]) -> (usize, usize) {
    let candidates = splits.iter().enumerate().filter_map(|(split, top)| {
        let mut widths: Vec<usize> = top.iter().map(Vec::len).filter(|&width| width > 0).collect();
        widths.sort_unstable();
        let usual = *widths.get(widths.len() / 2)?;
        let skipped = top.iter().position(|row| row.len() >= usual)?;
        // Decimal commas split the rows of a file with semicolons, but not its header.
        Some(((is_worded(&top[skipped]) && usual > 1, usual), split, skipped))
    });
    candidates
        .rev()
        .max_by_key(|candidate| candidate.0)
        .map_or((0, 0), |(_, split, skipped)| (split, skipped))
}

/// The names in the likeliest header.
pub fn likely_columns(splits: &[Top]) -> Vec<String> {
    let (split, skipped) = likeliest(splits);
    splits[split].get(skipped).cloned().unwrap_or_default()
}

/// The header above the first cell that passes `test`, and that cell's column.
fn above_cell(splits: &[Top], test: fn(&str) -> bool) -> Option<(usize, usize, Locator)> {
    splits.iter().enumerate().find_map(|(split, top)| {
        let (first, row) = top.iter().enumerate().find(|(_, row)| row.iter().any(|cell| test(cell)))?;
        let column = row.iter().position(|cell| test(cell))?;
        let heads = |above: &Vec<String>| above.get(column).is_some_and(|name| !name.is_empty());
        let is_usual = |above: &Vec<String>| {
            heads(above) && columns::usual(&above[column..=column], columns::GEOMETRY).is_some()
        };
        let is_wide = |above: &Vec<String>| heads(above) && above.len() >= row.len();
        let is_worded = |above: &Vec<String>| is_wide(above) && is_worded(above);
        let above = || top[..first].iter();
        let skipped = above()
            .position(is_usual)
            .or_else(|| above().position(is_worded))
            .or_else(|| above().position(is_wide))?;
        Some((split, skipped, Locator::Geometry(column)))
    })
}

/// The header of a table that says nothing of where its rows are.
fn unplaced(splits: &[Top], wanted: &Axes) -> (usize, usize, Locator) {
    let own = &wanted.own;
    let names: Vec<&String> =
        [&own.id, &own.name, &own.owner, &own.weight, &own.size].into_iter().flatten().collect();
    // A name is matched without its punctuation, so a whole line could pass for one under a wrong split.
    let (split, likeliest) = likeliest(splits);
    let has_names =
        |row: &Vec<String>| !names.is_empty() && names.iter().all(|name| columns::named(row, name).is_some());
    let has_id = |row: &Vec<String>| columns::usual(row, columns::ID).is_some();
    let top = &splits[split];
    let skipped = top.iter().position(has_names).or_else(|| top.iter().take(likeliest + 2).position(has_id));
    (split, skipped.unwrap_or(likeliest), Locator::Nowhere)
}

/// Finds the header in one of the ways to split a table into cells.
pub fn find(splits: &[Top], wanted: &Axes) -> Result<Header> {
    let by_axes = || first_row(splits, |row| wanted.find(row).map(Locator::Axes));
    let by_wkt = || above_cell(splits, shapes::is_wkt);
    let by_pair = || above_cell(splits, degrees::is_pair);
    let found = match wanted.own.geometry.as_deref() {
        Some(name) => first_row(splits, |row| columns::named(row, name).map(Locator::Geometry)),
        None if wanted.has_own_axes() => by_axes(),
        None if wanted.shapes_first => by_wkt().or_else(by_axes),
        None => by_axes()
            .or_else(by_wkt)
            .or_else(by_pair)
            .or_else(|| wanted.optional.then(|| unplaced(splits, wanted))),
    };
    let (split, skipped, locator) = found.ok_or_else(|| missing(&likely_columns(splits), wanted))?;
    Ok(Header { split, skipped, columns: splits[split].get(skipped).cloned().unwrap_or_default(), locator })
}

/// Why no column places the rows.
pub fn missing(columns: &[String], wanted: &Axes) -> Error {
    let own = &wanted.own;
    let param = wanted.own_param.unwrap_or(Param::SitesColumns);
    let mut named = [&own.geometry, &own.x, &own.y].into_iter().flatten();
    if let Some(error) = named.find_map(|name| columns::choose(columns, Some(name), param, &[]).err()) {
        return error;
    }
    let inventory = inventory(columns);
    if wanted.shapes_first {
        return Error::invalid(format!("no column holds shapes in well-known text. {inventory}"));
    }
    let own_cure =
        wanted.own_param.map_or(String::new(), |param| format!(", or with {}", param.with("x=NAME,y=NAME")));
    Error::invalid(format!(
        "no header names the coordinates, as `lon` and `lat` or `x` and `y` would. {inventory}. \
         Name them with {} and {}{own_cure}",
        Param::XColumn,
        Param::YColumn
    ))
}
