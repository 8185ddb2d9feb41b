//! The report on sites that are to close.

use partita_core::text::{counted, excerpt};

use super::comparison::{Scale, stopped};
use super::{Listing, Report};
use crate::study::{ClosedSite, Closures, Objective};
use crate::words;

impl Closures {
    fn scale(&self) -> Scale<'_> {
        Scale { objective: self.objective, goal: self.goal, weight: self.weight, setting: &self.setting }
    }

    pub fn headline(&self) -> String {
        let (scale, closing) = (self.scale(), format!("Closing {}", counted(self.closed.len(), "site")));
        let (before, after) = (scale.value(self.before.unwrap_or(f64::INFINITY)), scale.value(self.value));
        let what = match self.objective {
            Objective::Median | Objective::Center => format!("the {}", scale.title()),
            Objective::Cover => format!("what is {}", scale.within()),
            Objective::Capture | Objective::Huff => format!("what is {}", scale.title()),
        };
        match self.before == Some(self.value) {
            true => format!("{closing} leaves {what} at {after}"),
            false if before == after => {
                let harm = self.before.map_or(f64::INFINITY, |before| (self.value - before).abs());
                format!("{closing} changes {what} by {}, to {after}", scale.value(harm))
            }
            false => format!("{closing} takes {what} from {before} to {after}"),
        }
    }

    pub fn report(&self, rows: usize) -> Report {
        let scale = self.scale();
        let row = |site: &ClosedSite| {
            let figures = [
                site.loss.map(|loss| scale.value(loss)),
                site.area.map(words::area),
                site.demand.map(words::number),
            ];
            [
                [(site.site + 1).to_string(), excerpt(&site.name), excerpt(&site.owner)],
                figures.map(Option::unwrap_or_default),
            ]
            .concat()
        };
        let lines = [
            Some(self.headline() + "."),
            Some(scale.verdict(self.value, self.value_bound)),
            stopped(self.stopped),
            Some(
                "For each site, harm is what keeping it open would undo; the rest is what it served.".into(),
            ),
        ];
        let titles = ["close", "site", "owner", "harm", "area", "demand"];
        let sites = Listing::new(&titles, 3, self.closed_sites.iter().map(row), rows.max(self.closed.len()));
        Report::new(lines, [self.comparison.listing(self.goal, &self.setting), sites], Some(&self.setting))
    }
}
