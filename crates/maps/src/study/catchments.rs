//! Who serves what.

use partita_core::{Error, Param, Result};
use partita_location::{Allocation, Demand, Tally, huff};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Change, Coordinates, Outlet, Setting, Study, coordinates};

/// Asks for gravity-model shares as well.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Huff {
    /// The column of the sites' sizes.
    pub size: String,
    /// The power of distance by which a site's pull falls.
    pub decay: f64,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Amounts {
    pub area: f64,
    pub demand: Option<f64>,
}

/// What a site or an owner serves. A distance is `None` where nothing is served.
#[derive(Clone, Debug, Serialize)]
pub struct Figures {
    pub area: f64,
    pub demand: Option<f64>,
    pub mean_distance: Option<f64>,
    pub worst_distance: Option<f64>,
    pub demand_mean_distance: Option<f64>,
    pub demand_worst_distance: Option<f64>,
    /// The demand, or without any the area, that the gravity model gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub huff: Option<f64>,
    /// What `--add` and `--close` changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Amounts>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Catchment {
    pub name: String,
    pub owner: String,
    pub at: Coordinates,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Change>,
    #[serde(flatten)]
    pub figures: Figures,
}

#[derive(Clone, Debug, Serialize)]
pub struct Owner {
    pub owner: String,
    /// How many open sites it has.
    pub sites: usize,
    #[serde(flatten)]
    pub figures: Figures,
}

#[derive(Clone, Debug, Serialize)]
pub struct Catchments {
    #[serde(flatten)]
    pub setting: Setting,
    /// In the order of the file, then the added ones.
    pub sites: Vec<Catchment>,
    /// The largest first. Empty if the sites have no owners.
    pub owners: Vec<Owner>,
    /// What no site reaches.
    pub unserved: Amounts,
    /// How far areas under the geodesic metric may be off in all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error_bound: Option<f64>,
}

/// Running totals, by goal.
#[derive(Clone, Copy, Default)]
struct Account {
    now: [Tally; 2],
    before: [f64; 2],
    huff: f64,
}

impl Account {
    fn add(&mut self, other: &Self) {
        for goal in 0..2 {
            self.now[goal].add(&other.now[goal], 1.0);
            self.before[goal] += other.before[goal];
        }
        self.huff += other.huff;
    }
}

impl Study {
    pub fn catchments(&self, gravity: Option<&Huff>) -> Result<Catchments> {
        let outlets = self.outlets();
        if outlets.is_empty() {
            return Err(Error::invalid(match self.site_table.file() {
                Some(name) => format!("{name}: it has no rows, so there are no sites"),
                None => format!("there are no sites. Give a {} file with at least one row", Param::Sites),
            }));
        }
        let mut accounts = vec![Account::default(); outlets.len()];
        let holdings: Vec<_> = self.allocations.iter().map(Allocation::shares).collect();
        for (goal, holdings) in holdings.iter().enumerate() {
            self.site_table
                .open()
                .zip(&holdings.sites)
                .for_each(|((site, _), &tally)| accounts[site].now[goal] = tally);
        }
        let changed = outlets.iter().any(|outlet| outlet.change.is_some());
        if changed {
            let old = outlets.iter().take_while(|outlet| outlet.change != Some(Change::Added));
            let before = self.problem.allocations(old.map(|outlet| outlet.at))?;
            for (goal, holdings) in before.iter().map(Allocation::shares).enumerate() {
                accounts
                    .iter_mut()
                    .zip(&holdings.sites)
                    .for_each(|(account, tally)| account.before[goal] = tally.amount);
            }
        }
        let (mut setting, mut notes) = (self.setting(), Vec::new());
        if let Some(gravity) = gravity {
            self.site_table
                .open()
                .zip(self.gravity(gravity, &mut notes)?)
                .for_each(|((site, _), drawn)| accounts[site].huff = drawn);
            setting.notes.extend(notes.into_iter().map(Into::into));
        }
        let figures = |account: &Account| self.figures(account, changed, gravity.is_some());
        let site = |(outlet, account): (&Outlet, &Account)| Catchment {
            name: outlet.name.clone(),
            owner: outlet.owner.clone(),
            at: coordinates(outlet.given),
            status: outlet.change,
            figures: figures(account),
        };
        let owner = |(owner, sites, account): (&str, usize, Account)| Owner {
            owner: owner.into(),
            sites,
            figures: figures(&account),
        };
        Ok(Catchments {
            setting,
            sites: outlets.iter().zip(&accounts).map(site).collect(),
            owners: self.owner_accounts(&accounts).into_iter().map(owner).collect(),
            unserved: Amounts {
                area: holdings[0].unserved,
                demand: holdings.get(1).map(|demand| demand.unserved),
            },
            error_bound: self.land().is_geodesic().then_some(holdings[0].error),
        })
    }

    fn gravity(&self, Huff { size, decay }: &Huff, notes: &mut Vec<String>) -> Result<Vec<f64>> {
        if !(*decay > 0.0 && *decay <= 20.0) {
            return Err(Error::invalid(format!("{} must be above 0 and at most 20", Param::Decay)));
        }
        if self.land().is_geodesic() {
            return Err(Error::impossible(format!(
                "{} measures straight distances, so it cannot go with {}",
                Param::Huff,
                Param::Metric.with("geodesic")
            )));
        }
        let sizes = self.site_table.sizes(size, notes)?;
        let (points, sizes): (Vec<_>, Vec<_>) =
            self.site_table.open().map(|(site, outlet)| (outlet.at, sizes[site])).unzip();
        huff(self.instance(), self.demand().unwrap_or(&Demand::Uniform), &points, &sizes, *decay)
    }

    fn owner_accounts(&self, accounts: &[Account]) -> Vec<(&str, usize, Account)> {
        let (mut owners, mut index) = (Vec::<(&str, usize, Account)>::new(), FxHashMap::default());
        for (outlet, account) in self.outlets().iter().zip(accounts).filter(|_| self.site_table.has_owners) {
            let place = *index.entry(&outlet.owner).or_insert(owners.len());
            if place == owners.len() {
                owners.push((&outlet.owner, 0, Account::default()));
            }
            owners[place].1 += usize::from(outlet.is_open());
            owners[place].2.add(account);
        }
        owners.sort_by(|(.., a), (.., b)| {
            b.now[1].amount.total_cmp(&a.now[1].amount).then(b.now[0].amount.total_cmp(&a.now[0].amount))
        });
        owners
    }

    fn figures(&self, account: &Account, changed: bool, has_huff: bool) -> Figures {
        let has_demand = self.demand().is_some();
        let [area, demand] = account.now.map(|tally| (tally.amount > 0.0).then_some(tally));
        let [area_change, demand_change] =
            [0, 1].map(|goal| difference(account.now[goal].amount, account.before[goal]));
        Figures {
            area: account.now[0].amount,
            demand: has_demand.then_some(account.now[1].amount),
            mean_distance: area.map(|tally| tally.travel / tally.amount),
            worst_distance: area.map(|tally| tally.worst),
            demand_mean_distance: demand.map(|tally| tally.travel / tally.amount),
            demand_worst_distance: demand.map(|tally| tally.worst),
            huff: has_huff.then_some(account.huff),
            change: changed
                .then_some(Amounts { area: area_change, demand: has_demand.then_some(demand_change) }),
        }
    }
}

/// `a − b`, or 0 where that is only rounding.
pub(super) fn difference(a: f64, b: f64) -> f64 {
    if (a - b).abs() > 1e-10 * a.max(b) { a - b } else { 0.0 }
}
