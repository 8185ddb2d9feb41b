//! Huff's gravity model on a study: the sites' sizes, and what each site draws.

use itertools::Itertools;
use partita_core::{Budget, Error, Param, Result};
use partita_location::{Demand, huff, huff_shares};
use serde::Deserialize;
use ts_rs::TS;

use super::Study;
use super::service::Scenario;
use super::site_table::SiteTable;
use crate::words;

/// Asks for gravity-model shares as well.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Huff {
    /// The column of the sites' sizes.
    pub size: String,
    /// The power of distance by which a site's pull falls.
    pub decay: f64,
}

pub(super) fn check_decay(decay: f64) -> Result<()> {
    match decay > 0.0 && decay <= 20.0 {
        true => Ok(()),
        false => Err(Error::invalid(format!("{} must be above 0 and at most 20", Param::Decay))),
    }
}

impl Study {
    /// What each open site draws.
    pub(super) fn gravity(
        &self,
        Huff { size, decay }: &Huff,
        scenario: &Scenario,
        notes: &mut Vec<String>,
    ) -> Result<Vec<f64>> {
        check_decay(*decay)?;
        let sizes = self.sizes(Some(size), None, notes)?;
        let sizes: Vec<f64> = scenario.open.iter().map(|&site| sizes[site]).collect();
        if self.is_direct() && !self.is_geodesic() {
            let points: Vec<_> = scenario.open.iter().map(|&site| self.outlets()[site].at).collect();
            return huff(self.instance(), self.demand().unwrap_or(&Demand::Uniform), &points, &sizes, *decay);
        }
        notes.extend(self.stand_ins(!self.is_direct()));
        let (costs, weights) = (self.costs(scenario.goal, std::iter::empty()), self.weights(scenario.goal));
        let reach = vec![self.instance().reach + self.tie(); weights.len()];
        Ok(huff_shares(&costs.within(&scenario.open, &reach, &Budget::default())?, &weights, &sizes, *decay))
    }

    /// The size of each outlet, and then of each of `places` or of one more site. A site whose file has no sizes
    /// gets the median of the first file that has some. A `column` that is named must be found.
    pub(super) fn sizes(
        &self,
        column: Option<&str>,
        places: Option<&SiteTable>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<f64>> {
        let name = column.unwrap_or("size");
        let mut read = |table: Option<&SiteTable>| table.map_or(Ok(None), |table| table.sizes(name, notes));
        let by_file = [read(Some(&self.site_table))?, read(self.site_table.added())?, read(places)?];
        let old = self.site_table.own_rows().count();
        let first = by_file.iter().flatten().find(|sizes| !sizes.is_empty());
        if column.is_some() && (first.is_none() || old > 0 && by_file[0].is_none()) {
            let files = [Some(&self.site_table).filter(|_| old > 0), self.site_table.added(), places];
            let lacking =
                files.into_iter().flatten().find_map(|table| table.missing_column(name, Param::Huff));
            return Err(lacking.unwrap_or_else(|| {
                Error::invalid(format!("{} needs a file of sites with sizes", Param::Huff))
            }));
        }
        let median =
            first.and_then(|sizes| sizes.iter().copied().sorted_by(f64::total_cmp).nth(sizes.len() / 2));
        notes.extend(match (median.map(words::number), &by_file) {
            (None, _) => Some(format!(
                "no file has sizes, so all sites pull alike. {} names their column",
                Param::Huff
            )),
            (Some(size), [None, ..]) if old > 0 => Some(format!("an old site has the median size, {size}")),
            (Some(size), [.., None]) if places.is_some() => {
                Some(format!("a new site has the median size, {size}"))
            }
            _ => None,
        });
        let ends = [
            old,
            self.outlets().len(),
            self.outlets().len() + places.map_or(1, |places| places.outlets.len()),
        ];
        let mut sizes = Vec::new();
        for (given, end) in by_file.into_iter().zip(ends) {
            sizes.extend(given.into_iter().flatten());
            sizes.resize(end, median.unwrap_or(1.0));
        }
        Ok(sizes)
    }
}
