//! Who serves what.

use partita_core::{Error, Param, Result};
use partita_location::Tally;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::service::Scenario;

use super::{Change, Coordinates, Goal, Huff, Outlet, Setting, Study, TravelSummary, coordinates};

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Amounts {
    pub area: Option<f64>,
    pub demand: Option<f64>,
}

impl Amounts {
    pub fn is_nothing(&self) -> bool {
        self.area.into_iter().chain(self.demand).all(|amount| amount == 0.0)
    }
}

/// What a site or an owner serves. A distance is a cost in the unit of the study, and `None` where nothing is served.
#[derive(Clone, Debug, Serialize)]
pub struct Figures {
    pub area: Option<f64>,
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
    pub at: Option<Coordinates>,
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
    /// The sum of weight times cost over what is served: the demand, or without any the area.
    pub total_cost: f64,
    pub travel: Option<TravelSummary>,
    pub within_reach: Option<f64>,
    /// How far areas under the geodesic metric may be off in all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error_bound: Option<f64>,
    #[serde(skip)]
    pub(super) scenario: Scenario,
}

const GOALS: [Goal; 2] = [Goal::Area, Goal::Demand];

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
    pub(super) fn require_sites(&self) -> Result<()> {
        match self.site_table.file() {
            _ if !self.outlets().is_empty() => Ok(()),
            Some(name) => Err(Error::invalid(format!("{name}: it has no rows, so there are no sites"))),
            None => Err(Error::invalid(format!(
                "there are no sites. Give a {} file with at least one row",
                Param::Sites
            ))),
        }
    }

    pub fn catchments(&self, gravity: Option<&Huff>) -> Result<Catchments> {
        self.require_sites()?;
        let (outlets, scenario) = (self.outlets(), self.present());
        let now = self.service(&scenario)?;
        let mut notes = if scenario.by_trips { self.stand_ins(true).collect() } else { Vec::new() };
        notes.extend(
            (!now.stranded.is_empty())
                .then(|| self.describe(scenario.goal, &now.stranded, "can reach no site")),
        );
        let changed = outlets.iter().any(|outlet| outlet.change.is_some());
        let old = (0..outlets.len()).take_while(|&site| outlets[site].change != Some(Change::Added));
        let before = changed
            .then(|| self.service(&Scenario { open: old.collect(), ..scenario.clone() }))
            .transpose()?;
        let account = |site: usize| Account {
            now: GOALS.map(|goal| now.of(goal).map_or(Tally::default(), |shares| shares.sites[site])),
            before: GOALS
                .map(|goal| before.as_ref().and_then(|before| before.amount(goal, site)).unwrap_or(0.0)),
            huff: 0.0,
        };
        let mut accounts: Vec<Account> = (0..outlets.len()).map(account).collect();
        if let Some(gravity) = gravity {
            let drawn = self.gravity(gravity, &scenario, &mut notes)?;
            scenario.open.iter().zip(drawn).for_each(|(&site, drawn)| accounts[site].huff = drawn);
        }
        let figures = |account: &Account| self.figures(account, changed, gravity.is_some());
        let site = |(outlet, account): (&Outlet, &Account)| Catchment {
            name: outlet.name.clone(),
            owner: outlet.owner.clone(),
            at: outlet.given.map(coordinates),
            status: outlet.change,
            figures: figures(account),
        };
        let owner = |(owner, sites, account): (&str, usize, Account)| Owner {
            owner: owner.into(),
            sites,
            figures: figures(&account),
        };
        let [area, demand] = GOALS.map(|goal| now.of(goal).map(|shares| shares.unserved));
        Ok(Catchments {
            setting: self.noted(notes),
            sites: outlets.iter().zip(&accounts).map(site).collect(),
            owners: self.owner_accounts(&accounts).into_iter().map(owner).collect(),
            unserved: Amounts { area, demand },
            total_cost: now.shares(scenario.goal).sites.iter().fold(0.0, |sum, tally| sum + tally.travel),
            travel: now.travel,
            within_reach: now.within_reach,
            error_bound: self.is_geodesic().then(|| now.shares(Goal::Area).error),
            scenario,
        })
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
        let [has_area, has_demand] = GOALS.map(|goal| self.has_goal(goal));
        let [area, demand] = account.now.map(|tally| (tally.amount > 0.0).then_some(tally));
        let [area_change, demand_change] =
            [0, 1].map(|goal| difference(account.now[goal].amount, account.before[goal]));
        Figures {
            area: has_area.then_some(account.now[0].amount),
            demand: has_demand.then_some(account.now[1].amount),
            mean_distance: area.map(|tally| tally.travel / tally.amount),
            worst_distance: area.map(|tally| tally.worst),
            demand_mean_distance: demand.map(|tally| tally.travel / tally.amount),
            demand_worst_distance: demand.map(|tally| tally.worst),
            huff: has_huff.then_some(account.huff),
            change: changed.then_some(Amounts {
                area: has_area.then_some(area_change),
                demand: has_demand.then_some(demand_change),
            }),
        }
    }
}

/// `a − b`, or 0 where that is only rounding.
pub(super) fn difference(a: f64, b: f64) -> f64 {
    if (a - b).abs() > 1e-10 * a.max(b) { a - b } else { 0.0 }
}
