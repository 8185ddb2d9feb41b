//! The parts that answers about new sites share: each site with what it serves, and who loses to them.

use itertools::Itertools;
use partita_core::{Error, Param, Result};
use partita_geometry::plane::Vector;
use serde::Serialize;

use super::catchments::difference;
use super::service::{Opening, Service};
use super::{Coordinates, Goal, Study, coordinates};

/// An opening, and what the search knows of it.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub opening: Opening,
    pub gain: Option<f64>,
    pub slack: Option<f64>,
}

impl From<Opening> for Pick {
    fn from(opening: Opening) -> Self {
        Self { opening, gain: None, slack: None }
    }
}

pub(super) fn openings(picks: &[Pick]) -> Vec<Opening> {
    picks.iter().map(|pick| pick.opening).collect()
}

#[derive(Clone, Debug, Serialize)]
pub struct NewSite {
    /// `None` for a site of a matrix that has no coordinates.
    pub at: Option<Coordinates>,
    /// The candidate's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The candidate's row of its file, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<usize>,
    /// What it would serve. A runner-up is measured as if it opened alone.
    pub area: Option<f64>,
    pub demand: Option<f64>,
    /// How much worse the objective would be without it. It is infinite if someone would be left with no site.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gain: Option<f64>,
    /// How many metres it can move and stay legal, and keep every point of demand that it adds. Only capture in
    /// the plane has one; polygons of demand have none, since any move changes what it wins of them.
    pub slack: Option<f64>,
    /// In the study's plane.
    #[serde(skip)]
    pub point: Vector,
    #[serde(skip)]
    pub(super) given: Option<Vector>,
    #[serde(skip)]
    pub(super) candidate: Option<usize>,
}

pub(super) fn places_of(sites: &[NewSite]) -> Vec<Option<Coordinates>> {
    sites.iter().map(|site| site.at.clone()).collect()
}

/// Their rows, if they were chosen from a list.
pub(super) fn rows_of(sites: &[NewSite]) -> Option<Vec<usize>> {
    sites.iter().map(|site| site.row).collect()
}

#[derive(Clone, Debug, Serialize)]
pub struct Loss {
    /// Its place among the sites, from 0.
    pub site: usize,
    pub name: String,
    pub owner: String,
    pub loss: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct OwnerLoss {
    pub owner: String,
    pub loss: f64,
}

/// Who loses how much of the goal, the largest first.
#[derive(Clone, Debug, Serialize)]
pub struct Losses {
    pub sites: Vec<Loss>,
    pub owners: Vec<OwnerLoss>,
    /// What nobody served before.
    pub unserved: f64,
}

impl Study {
    pub(super) fn new_site(
        &self,
        Pick { opening, gain, slack }: Pick,
        serves: impl Fn(Goal) -> Option<f64>,
    ) -> NewSite {
        let Opening { point, candidate } = opening;
        let row = candidate
            .and_then(|candidate| self.places().map(|places| (&places.crs, &places.outlets[candidate])));
        let given = match row {
            Some((crs, outlet)) if *crs == self.site_table.crs || outlet.given.is_none() => outlet.given,
            _ => Some(self.spell(point, 0.0)),
        };
        NewSite {
            at: given.map(coordinates),
            name: row.map(|(_, outlet)| outlet.name.clone()),
            row: candidate.map(|candidate| self.row_number(candidate)),
            area: serves(Goal::Area),
            demand: serves(Goal::Demand),
            gain,
            slack,
            point,
            given,
            candidate,
        }
    }

    /// The sites that opened, in their order there.
    pub(super) fn new_sites(&self, picks: impl IntoIterator<Item = Pick>, after: &Service) -> Vec<NewSite> {
        let numbered = picks.into_iter().zip(self.outlets().len()..);
        numbered.map(|(pick, site)| self.new_site(pick, |goal| after.amount(goal, site))).collect()
    }

    /// What the old sites lose of a goal.
    pub(super) fn losses_between(&self, before: &Service, after: &Service, goal: Goal) -> Losses {
        let (before, after) = (before.shares(goal), after.shares(goal));
        let lost = self
            .site_table
            .open()
            .map(|(site, _)| difference(before.sites[site].amount, after.sites[site].amount));
        self.losses(lost.collect(), difference(before.unserved, after.unserved))
    }

    /// `lost` has an amount for each open site.
    pub(super) fn losses(&self, lost: Vec<f64>, unserved: f64) -> Losses {
        let losers = self.site_table.open().zip(lost).filter(|&(_, loss)| loss > 0.0);
        let losers = losers.map(|((site, outlet), loss)| Loss {
            site,
            name: outlet.name.clone(),
            owner: outlet.owner.clone(),
            loss,
        });
        let sites = losers.sorted_by(|a, b| b.loss.total_cmp(&a.loss)).collect_vec();
        let groups =
            sites.iter().filter(|_| self.site_table.has_owners).into_group_map_by(|site| &site.owner);
        let owners = groups.into_iter().map(|(owner, sites)| OwnerLoss {
            owner: owner.clone(),
            loss: sites.iter().map(|site| site.loss).sum(),
        });
        let owners = owners.sorted_by(|a, b| b.loss.total_cmp(&a.loss).then(a.owner.cmp(&b.owner))).collect();
        Losses { sites, owners, unserved: unserved.max(0.0) }
    }

    /// Fails, naming the flags responsible, if fewer sites were placed than `wanted`.
    pub(super) fn check_room(&self, terms: &super::Terms, wanted: usize, placed: usize) -> Result<()> {
        if placed == wanted {
            return Ok(());
        }
        let spacing = terms.wish.min_distance;
        let flags = [
            (spacing > 0.0).then(|| Param::MinDistance.with(spacing)),
            self.zone.as_ref().map(|_| Param::Allowed.to_string()),
            self.candidates.as_ref().map(|_| Param::Candidates.to_string()),
        ];
        let cause = match flags.into_iter().flatten().join(" and ") {
            flags if !flags.is_empty() => format!("under {flags}"),
            _ if terms.is_discrete => format!("among the points of {}", Param::Demand),
            _ => "in the region".into(),
        };
        Err(Error::impossible(match placed {
            0 => format!("no legal spot is left {cause}"),
            _ => format!("found room for only {placed} of {} {cause}", Param::Count.with(wanted)),
        }))
    }
}
