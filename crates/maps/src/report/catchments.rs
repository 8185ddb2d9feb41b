//! The report on who serves what.

use itertools::Itertools;
use partita_core::text::{counted, excerpt};

use super::comparison::travel;
use super::{Listing, Report};
use crate::study::{Catchment, Catchments, Change, Figures, Goal, Owner, Setting};
use crate::words;

const FIGURES: [&str; 8] =
    ["area", "demand", "share", "huff", "mean", "worst", "area change", "demand change"];

fn signed(text: String) -> String {
    if text.starts_with('-') || text.split(' ').next() == Some("0") { text } else { format!("+{text}") }
}

/// Shares and distances go by demand where there is any.
fn cells(figures: &Figures, setting: &Setting) -> Vec<String> {
    let total = setting.total(if figures.demand.is_some() { Goal::Demand } else { Goal::Area });
    let [mean, worst] = match figures.demand {
        Some(_) => [figures.demand_mean_distance, figures.demand_worst_distance],
        None => [figures.mean_distance, figures.worst_distance],
    };
    let cells = [
        figures.area.map(words::area),
        figures.demand.map(words::number),
        figures.demand.or(figures.area).map(|amount| words::percent(amount, total)),
        figures.huff.map(|drawn| words::percent(drawn, total)),
        mean.map(|cost| words::cost(setting.unit, cost)),
        worst.map(|cost| words::cost(setting.unit, cost)),
        figures.change.and_then(|change| change.area).map(|change| signed(words::area(change))),
        figures.change.and_then(|change| change.demand).map(|change| signed(words::number(change))),
    ];
    cells.map(Option::unwrap_or_default).into()
}

/// After `--add` or `--close`, only what they changed is listed.
fn is_listed(figures: &Figures) -> bool {
    figures.change.is_none_or(|change| !change.is_nothing())
}

impl Catchments {
    pub fn headline(&self) -> String {
        let open =
            counted(self.sites.iter().filter(|site| site.status != Some(Change::Closed)).count(), "site");
        let joint = if self.setting.region_area.is_some() { "in" } else { "for" };
        format!(
            "{open} {joint} {}",
            words::amounts(self.setting.region_area, ", with ", self.setting.total_demand)
        )
    }

    /// Each table has at most `rows` rows, the largest first.
    pub fn report(&self, rows: usize) -> Report {
        let Self { setting, unserved, .. } = self;
        let bounded =
            |error| format!("Paths stay inside the region. Areas are within {}.", words::area(error));
        let lines = [
            Some(self.headline() + "."),
            (!unserved.is_nothing()).then(|| {
                format!("Nobody serves {}.", words::amounts(unserved.area, " and ", unserved.demand))
            }),
            self.error_bound.map(bounded),
        ];
        let goal = if setting.total_demand.is_some() { Goal::Demand } else { Goal::Area };
        let travel = travel(&[("to the nearest", self.travel, self.within_reach)], goal, setting);
        Report::new(lines, [self.by_owner(rows), self.by_site(rows), travel], Some(setting))
    }

    fn by_site(&self, rows: usize) -> Listing {
        let mut listed = self.sites.iter().zip(1..).collect_vec();
        listed.retain(|(site, _)| site.status.is_some() || is_listed(&site.figures));
        let rank = |site: &Catchment| (site.status.is_some(), site.figures.demand, site.figures.area);
        listed.sort_by(|a, b| rank(b.0).partial_cmp(&rank(a.0)).unwrap_or(std::cmp::Ordering::Equal));
        let row = |(site, number): (&Catchment, usize)| {
            let status = match site.status {
                Some(Change::Added) => " added",
                Some(Change::Closed) => " closed",
                None => "",
            };
            let labels = vec![format!("{number}{status}"), excerpt(&site.name), excerpt(&site.owner)];
            [labels, cells(&site.figures, &self.setting)].concat()
        };
        Listing::new(&[&["#", "site", "owner"], &FIGURES[..]].concat(), 3, listed.into_iter().map(row), rows)
    }

    fn by_owner(&self, rows: usize) -> Listing {
        let listed = self.owners.iter().filter(|owner| is_listed(&owner.figures)).collect_vec();
        let row = |owner: &Owner| {
            let labels = vec![excerpt(words::owner(&owner.owner)), owner.sites.to_string()];
            [labels, cells(&owner.figures, &self.setting)].concat()
        };
        Listing::new(&[&["owner", "sites"], &FIGURES[..]].concat(), 1, listed.into_iter().map(row), rows)
    }
}
