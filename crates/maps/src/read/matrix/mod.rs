//! A travel matrix from another router: a table with a row for each pair of a customer and a site.
//!
//! Such tables run to tens of millions of rows, so they are streamed, and only the ids are kept as text.

mod ids;

use partita_core::text::{counted, excerpt};
use partita_core::{Error, Param, Result};
use rayon::prelude::*;

use super::columns::{self, Axes, inventory};
use super::format::{self, Format};
use super::header::{self, Top};
use super::numbers::{Fault, is_doubtful};
use super::table::{Rows, SheetRows};
use super::workbook::Workbook;
use super::{CostColumns, Layer, Source, Table, delimited};
use ids::Ids;

/// The most rows of a matrix. Each takes 16 bytes.
const MAX_ROWS: usize = 100_000_000;

const DEMAND: &[&str] = &["fromid", "origin", "originid", "from", "source", "sourceid", "inputid"];
const SITE: &[&str] = &["toid", "destination", "destinationid", "to", "target", "targetid", "dest"];

/// What routers and statistics programs write where there is no way.
const NO_WAY: [&str; 9] = ["", "na", "n/a", "#n/a", "<na>", "null", "none", "\\n", "nan"];

/// The trips that can be made.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CostList {
    /// The file's name.
    pub name: String,
    /// In order of first appearance, with those that have no trip.
    pub demand_ids: Vec<String>,
    pub site_ids: Vec<String>,
    /// The line on which each id first appears.
    pub demand_lines: Vec<usize>,
    pub site_lines: Vec<usize>,
    /// An index into `demand_ids`, one into `site_ids`, and a finite cost of 0 or more. No pair comes twice.
    pub trips: Vec<(u32, u32, f64)>,
    /// What was assumed. Each begins with the file's name.
    pub notes: Vec<String>,
}

/// Reads a matrix.
///
/// ```
/// use partita_maps::{CostColumns, Source, matrix};
///
/// let source = Source::new("times.csv", "from_id,to_id,minutes\nnorth,a,4\nsouth,a,NA\n");
/// let costs = matrix::read(&source, &CostColumns::default())?;
/// assert_eq!(costs.demand_ids, ["north", "south"]);
/// assert_eq!(costs.trips, [(0, 0, 4.0)]);
/// # Ok::<(), partita_core::Error>(())
/// ```
pub fn read(source: &Source, given: &CostColumns) -> Result<CostList> {
    let mut list = read_any(source, given).map_err(|error| error.within(&source.name))?;
    list.notes.iter_mut().for_each(|note| *note = format!("{}: {note}", source.name));
    Ok(CostList { name: source.name.clone(), ..list })
}

fn read_any(source: &Source, given: &CostColumns) -> Result<CostList> {
    let (source, format) = format::unpacked(source)?;
    if format == Format::Workbook {
        let mut book = Workbook::open(&source.bytes)?;
        let sheet = book.pick(source.layer.as_deref(), |top| find_ends(top, given).is_some())?;
        let layout = Layout::find(&sheet.top, given)?;
        let table = book.table(&sheet, layout.skipped, |_| false)?;
        let mut list = layout.read(|| Ok(SheetRows::new(&table)))?;
        list.notes.extend(sheet.note);
        return Ok(list);
    }
    if format != Format::Text {
        return Err(Error::invalid("a matrix must be a CSV file or a workbook"));
    }
    format::refuse_layer(&source)?;
    let decoded = source.decoded()?;
    let layout = Layout::find(&delimited::splits(&decoded.text), given)?;
    let below_header = || {
        let mut records = delimited::Records::new(&decoded.text, layout.split);
        (0..=layout.skipped).try_for_each(|_| records.advance().map(drop))?;
        Ok(records)
    };
    let mut list = layout.read(below_header)?;
    list.notes.extend(decoded.doubt());
    Ok(list)
}

/// The columns of a table that looks like a matrix and has no coordinates, and those that would be taken.
pub(crate) fn survey(source: &Source) -> Option<(Vec<String>, CostColumns)> {
    let usual = CostColumns::default();
    let splits = match format::unpacked(source).ok()? {
        (source, Format::Workbook) => {
            let fits =
                |top: &[Top]| find_ends(top, &usual).is_some() || header::find(top, &Axes::default()).is_ok();
            Workbook::open(&source.bytes).ok()?.pick(source.layer.as_deref(), fits).ok()?.top.into()
        }
        (source, Format::Text) => {
            let text = source.decoded().ok()?.text;
            (!super::is_json(&text) && !super::kml::is_markup(&text)).then(|| delimited::splits(&text))?
        }
        _ => return None,
    };
    let (split, skipped) =
        find_ends(&splits, &usual).filter(|_| header::find(&splits, &Axes::default()).is_err())?;
    let columns = splits[split][skipped].clone();
    let [demand, site, cost] =
        roles(&columns, &usual).map(|column| column.map(|column| columns[column].clone()));
    Some((columns, CostColumns { demand, site, cost }))
}

/// The split and the row that name both ends of a trip.
fn find_ends(splits: &[Top], given: &CostColumns) -> Option<(usize, usize)> {
    let has_ends = |row: &[String]| roles(row, given)[..2].iter().all(Option::is_some).then_some(());
    header::first_row(splits, has_ends).map(|(split, skipped, ())| (split, skipped))
}

/// The columns of the demand's id, the site's id and the cost, as far as a header settles them.
fn roles(header: &[String], given: &CostColumns) -> [Option<usize>; 3] {
    let find = |name: &Option<String>, usual| match name {
        Some(name) => columns::named(header, name),
        None => columns::usual(header, usual),
    };
    let ends = [find(&given.demand, DEMAND), find(&given.site, SITE)];
    // R and pandas write the row numbers under no name.
    let mut others =
        (0..header.len()).filter(|&column| !ends.contains(&Some(column)) && !header[column].is_empty());
    let only_other = others.next().filter(|_| others.next().is_none() && given.cost.is_none());
    [ends[0], ends[1], find(&given.cost, &[]).or(only_other)]
}

struct Layout {
    split: usize,
    /// How many rows come before the header.
    skipped: usize,
    header: Vec<String>,
    /// Those of the demand, the site and the cost.
    columns: [usize; 3],
}

impl Layout {
    fn find(splits: &[Top], given: &CostColumns) -> Result<Self> {
        let (split, skipped) = find_ends(splits, given).unwrap_or_else(|| header::likeliest(splits));
        let header = splits[split].get(skipped).cloned().unwrap_or_default();
        for name in [&given.demand, &given.site, &given.cost] {
            columns::choose(&header, name.as_deref(), Param::CostsColumns, &[])?;
        }
        let (cause, cure) = match roles(&header, given) {
            [Some(demand), Some(site), Some(cost)] if demand != site && cost != demand && cost != site => {
                return Ok(Self { split, skipped, header, columns: [demand, site, cost] });
            }
            [Some(_), Some(_), None] => ("it is not clear which column holds the cost", "cost=NAME"),
            _ => (
                "a matrix needs a row for each pair, with columns such as `from_id`, `to_id` and a cost",
                "demand=NAME,site=NAME,cost=NAME",
            ),
        };
        Err(Error::invalid(format!(
            "{cause}. {}. Give {}",
            inventory(&header),
            Param::CostsColumns.with(cure)
        )))
    }

    /// Calls `visit` on each row below the header that holds anything, with its three cells.
    fn each_row<R: Rows>(
        &self,
        mut rows: R,
        mut visit: impl FnMut(&R, [&str; 3]) -> Result<()>,
    ) -> Result<()> {
        while rows.advance()? {
            let cells = self.columns.map(|column| rows.cell(column));
            let is_header =
                cells[2] == self.header[self.columns[2]] && cells[0] == self.header[self.columns[0]];
            if cells == [""; 3] || is_header {
                continue;
            }
            let checked = match cells[..2].iter().position(|id| id.is_empty()) {
                Some(end) => Err(Error::invalid(format!("`{}` is empty", self.title(end)))),
                None => rows.check(self.header.len()),
            };
            checked.and_then(|()| visit(&rows, cells)).map_err(|error| error.within(rows.locate()))?;
        }
        Ok(())
    }

    fn title(&self, role: usize) -> String {
        excerpt(&self.header[self.columns[role]])
    }

    /// A cost, which is infinite where there is no way.
    fn cost(&self, text: &str, value: std::result::Result<f64, Fault>) -> Result<f64> {
        let refuse =
            |cause: &str| Err(Error::invalid(format!("`{}` is {cause} ({})", self.title(2), excerpt(text))));
        match value {
            Ok(value) if value < 0.0 => refuse("negative"),
            // Some routers write the largest float.
            Ok(value) if value.is_nan() || value >= f32::MAX as f64 * 0.999 => Ok(f64::INFINITY),
            Ok(value) => Ok(value + 0.0),
            Err(_) if NO_WAY.iter().any(|word| word.eq_ignore_ascii_case(text)) => Ok(f64::INFINITY),
            Err(_) => {
                text.parse().map_or_else(|_| refuse("not a number"), |value| self.cost(text, Ok(value)))
            }
        }
    }

    fn read<R: Rows>(&self, rows: impl Fn() -> Result<R>) -> Result<CostList> {
        let mut demand = Ids::default();
        let mut sites = Ids::default();
        let mut trips = Vec::new();
        let mut is_plain = true;
        let has_points = rows()?.hints().usual == Some('.');
        self.each_row(rows()?, |row, [from, to, text]| {
            if trips.len() == MAX_ROWS {
                return Err(Error::limit(
                    "a matrix may have 100,000,000 rows. Leave out the pairs that are far apart",
                ));
            }
            let plain = whole_number(text).or_else(|| text.parse().ok());
            is_plain &= (has_points || !is_doubtful(text))
                && (plain.is_some() || !text.contains(|c: char| c.is_ascii_digit()));
            let cost = if is_plain { self.cost(text, plain.ok_or(Fault::Malformed))? } else { 0.0 };
            trips.push((demand.index(from, row), sites.index(to, row), cost));
            Ok(())
        })?;
        if trips.is_empty() {
            return Err(Error::invalid("it has no rows of costs"));
        }
        let notes = if is_plain { Vec::new() } else { self.read_styled_costs(rows()?, &mut trips)? };
        let mut list = CostList {
            demand_ids: demand.names,
            demand_lines: demand.lines,
            site_ids: sites.names,
            site_lines: sites.lines,
            trips,
            notes,
            ..CostList::default()
        };
        list.merge_repeats()?;
        list.trips.retain(|trip| trip.2.is_finite());
        Ok(list)
    }

    /// Reads the costs again, for a file with decimal commas or grouped digits, which only the whole column settles.
    fn read_styled_costs(&self, rows: impl Rows, trips: &mut [(u32, u32, f64)]) -> Result<Vec<String>> {
        let table = Table::new(vec![self.header[self.columns[2]].clone()]);
        let mut layer = Layer { table, hints: rows.hints(), form: rows.form(), ..Layer::default() };
        self.each_row(rows, |row, [.., cost]| {
            layer.table.push(row.line(), std::iter::once((cost, row.is_literal(self.columns[2]))));
            Ok(())
        })?;
        let style = layer.style(0);
        let note = layer.settle(style, &[0])?;
        for (row, trip) in trips.iter_mut().enumerate() {
            let text = layer.table.cell(row, 0);
            let value = layer.table.number(row, 0).map_or_else(|| style.parse(text), Ok);
            trip.2 = self.cost(text, value).map_err(|error| error.within(layer.locate(row)))?;
        }
        Ok(note.into_iter().collect())
    }
}

/// Most costs are whole, and those are read several times as fast.
fn whole_number(text: &str) -> Option<f64> {
    text.parse::<u32>().ok().map(f64::from)
}

impl CostList {
    fn merge_repeats(&mut self) -> Result<()> {
        let trips = &mut self.trips;
        if trips.is_sorted_by(|a, b| (a.0, a.1) < (b.0, b.1))
            || trips.is_sorted_by(|a, b| (a.1, a.0) < (b.1, b.0))
        {
            return Ok(());
        }
        trips.par_sort_unstable_by_key(|trip| (trip.0, trip.1, trip.2.to_bits()));
        let count = trips.len();
        trips.dedup();
        if let Some([first, second]) =
            trips.windows(2).find(|pair| (pair[0].0, pair[0].1) == (pair[1].0, pair[1].1))
        {
            return Err(Error::invalid(format!(
                "the trip from `{}` to `{}` is listed with two costs, {} and {}. Keep one row for each pair",
                excerpt(&self.demand_ids[first.0 as usize]),
                excerpt(&self.site_ids[first.1 as usize]),
                first.2,
                if second.2.is_finite() { second.2.to_string() } else { "none".into() }
            )));
        }
        if trips.len() < count {
            self.notes
                .push(format!("left out {} that only repeated another", counted(count - trips.len(), "row")));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
