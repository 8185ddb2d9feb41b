//! Answers for a person, as sentences and tables. A terminal prints them and the browser lays them out.

mod catchments;
mod closures;
mod comparison;
mod new_sites;

use std::fmt;

use itertools::Itertools;
use partita_core::text::short;
use partita_core::{Message, Spelling};
use serde::Serialize;
use ts_rs::TS;
use unicode_width::UnicodeWidthStr;

use crate::study::Setting;
pub use comparison::Scale;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Report {
    /// The answer itself comes first.
    #[ts(type = "Array<string>")]
    pub lines: Vec<Message>,
    pub tables: Vec<Listing>,
    /// How true the measures are, and whose data they rest on.
    pub footnote: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Listing {
    pub titles: Vec<&'static str>,
    /// How many of the first columns hold text. The rest hold figures.
    pub texts: usize,
    pub rows: Vec<Vec<String>>,
    /// How many more rows there are.
    pub more: usize,
}

impl Report {
    /// The report with its options written as a front end writes them.
    pub fn spelled(self, spelling: Spelling) -> Self {
        Self { lines: self.lines.iter().map(|line| line.spelled(spelling)).collect(), ..self }
    }

    fn new(
        lines: impl IntoIterator<Item = Option<String>>,
        tables: impl IntoIterator<Item = Listing>,
        setting: Option<&Setting>,
    ) -> Self {
        let accuracy = setting.filter(|setting| setting.distortion > 0.0).map(|setting| {
            let error = at_most_percent(setting.distortion);
            match setting.region_area {
                Some(_) => format!("Areas are true on the WGS84 ellipsoid; distances are within {error}."),
                None => format!("Distances are true on the WGS84 ellipsoid to within {error}."),
            }
        });
        let credit = setting.and_then(|setting| setting.attribution).map(|credit| format!("{credit}."));
        Self {
            lines: lines.into_iter().flatten().map(Message::from).collect(),
            tables: tables.into_iter().filter(|table| !table.rows.is_empty()).collect(),
            footnote: accuracy.into_iter().chain(credit).reduce(|first, second| format!("{first} {second}")),
        }
    }
}

/// A share as a percentage of two digits, rounded up so that it stays a bound.
fn at_most_percent(share: f64) -> String {
    let unit = 10f64.powf(share.log10().floor() - 1.0);
    format!("{}%", short(100.0 * (share / unit).ceil() * unit, 2))
}

impl Listing {
    /// The first `most` rows, without the columns that are empty in all of them.
    fn new(
        titles: &[&'static str],
        texts: usize,
        rows: impl ExactSizeIterator<Item = Vec<String>>,
        most: usize,
    ) -> Self {
        let (more, rows) = (rows.len().saturating_sub(most), rows.take(most).collect_vec());
        let kept = (0..titles.len()).filter(|&column| rows.iter().any(|row| !row[column].is_empty()));
        let kept = kept.collect_vec();
        Self {
            titles: kept.iter().map(|&column| titles[column]).collect(),
            texts: kept.iter().filter(|&&column| column < texts).count(),
            rows: rows.iter().map(|row| kept.iter().map(|&column| row[column].clone()).collect()).collect(),
            more,
        }
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let titles = self.titles.iter().map(|&title| title.to_owned()).collect_vec();
        let rows = || std::iter::once(&titles).chain(&self.rows);
        let width = |column: usize| rows().map(|row| row[column].width()).max().unwrap_or(0);
        let widths = (0..titles.len()).map(width).collect_vec();
        let cell = |(column, (text, width)): (usize, (&String, &usize))| {
            let padding = " ".repeat(width - text.width());
            if column < self.texts { format!("{text}{padding}") } else { padding + text }
        };
        for row in rows() {
            writeln!(out, "{}", row.iter().zip(&widths).enumerate().map(cell).join("  ").trim_end())?;
        }
        if self.more > 0 { writeln!(out, "… and {} more", self.more) } else { Ok(()) }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        self.tables.iter().try_for_each(|table| write!(out, "\n{table}"))?;
        self.footnote.iter().try_for_each(|footnote| writeln!(out, "\n{footnote}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_drops_empty_columns_and_counts_the_rows_left_out() {
        let rows =
            [["東京", "", "7"], ["b", "", "1,000"], ["c", "x", "2"]].map(|row| row.map(String::from).into());
        let table = Listing::new(&["site", "owner", "n"], 2, rows.into_iter(), 2);
        assert_eq!(table.to_string(), "site      n\n東京      7\nb     1,000\n… and 1 more\n");
    }

    #[test]
    fn a_bound_is_rounded_up() {
        assert_eq!([0.012_01, 0.000_099_2].map(at_most_percent), ["1.3%", "0.01%"]);
    }
}
