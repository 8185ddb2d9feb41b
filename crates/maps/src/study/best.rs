//! Where to open: the best new sites, and the sites that best withstand a rival.

use std::sync::Arc;

use itertools::Itertools;
use partita_core::text::counted;
use partita_core::{Budget, Error, Param, Result};
use partita_geometry::plane::Vector;
use partita_location::{
    Allocation, Capture, Constraints, Placed, PlacementQuery, Region, Shares, SingleSite, defend, place,
};

use super::catchments::difference;
use super::new_sites::{Best, Defended, Loss, Losses, NewSite, NewSitesRequest, OwnerLoss};
use super::problem::{OTHERS, RIVAL, US, open};
use super::{Goal, Setting, Study, coordinates};

/// The most sites placed at once, by us or by the rival.
const MAX_COUNT: usize = 100;
const RUNNERS_UP: usize = 3;

fn check_count(count: usize, param: Param) -> Result<()> {
    if (1..=MAX_COUNT).contains(&count) {
        Ok(())
    } else {
        Err(Error::limit(format!("{param} must be from 1 to {MAX_COUNT}")))
    }
}

/// A bound on a gain, without an excess that is only rounding.
fn bound_above(gain: f64, bound: f64) -> f64 {
    if bound > gain * (1.0 + 1e-11) { bound } else { gain }
}

impl Study {
    pub fn best(&self, wish: &NewSitesRequest, budget: &Budget) -> Result<Best> {
        let contested = self.contested(wish)?;
        let (placement, setting) = self.search(wish, &contested, |problem, query, rows| {
            let mut placement = place(problem, query, budget)?;
            self.check_room(wish, placement.sites.len())?;
            for site in placement.sites.iter_mut().chain(&mut placement.runners_up) {
                site.candidate = site.candidate.map(|index| rows[index]);
            }
            Ok(placement)
        })?;
        let stopped = budget.is_interrupted();
        let (after, numbers) =
            self.shares_after([&placement.sites.iter().map(|site| site.at).collect_vec(), &[]])?;
        let (before, now) = (contested.shares(), &after[wish.goal as usize]);
        let lost = before
            .sites
            .iter()
            .zip(&now.sites)
            .map(|(before, now)| difference(before.amount, now.amount))
            .collect_vec();
        let own_loss: f64 = contested
            .open_sites()
            .filter(|&site| contested.owner(site) == Some(US))
            .map(|site| lost[site])
            .sum();
        let gain = difference(numbers.iter().map(|&site| now.sites[site].amount).sum(), own_loss).max(0.0);
        let new_sites = placement
            .sites
            .iter()
            .zip(numbers)
            .map(|(placed, site)| {
                self.placed(placed, wish.goal, |goal| after[goal as usize].sites[site].amount)
            })
            .collect_vec();
        let is_next_door = |new: &NewSite| contested.clearance(&new.point.into()) < 1e-3 * new.area.sqrt();
        let next_door =
            wish.min_distance == 0.0 && self.candidates.is_none() && new_sites.iter().any(is_next_door);
        let alone = |placed: &Placed| {
            self.placed(placed, wish.goal, |goal| {
                self.allocations[goal as usize].losses(&placed.at.into()).total()
            })
        };
        let bound = bound_above(gain, placement.bound);
        Ok(Best {
            goal: wish.goal,
            at: new_sites.iter().map(|site| site.at.clone()).collect(),
            gain,
            bound,
            proved: bound - gain <= wish.gap * gain,
            slack: new_sites.iter().filter_map(|site| site.slack).reduce(f64::min),
            stopped,
            new_sites,
            runners_up: placement.runners_up.iter().map(alone).collect(),
            losses: self.losses(lost, difference(before.unserved, now.unserved)),
            next_door,
            wish: wish.clone(),
            setting,
        })
    }

    /// The rival places `rival` sites under the same rules.
    pub fn defend(&self, wish: &NewSitesRequest, rival: usize, budget: &Budget) -> Result<Defended> {
        check_count(rival, Param::Rival)?;
        let (defence, setting) = self.search(wish, &self.contested(wish)?, |problem, query, _| {
            defend(problem, query, (RIVAL, rival), budget)
        })?;
        self.check_room(wish, defence.at.len())?;
        let (after, numbers) = self.shares_after([&defence.at, &defence.rival_at])?;
        let site = |(&point, site): (&Vector, usize)| {
            let candidate =
                self.candidates().and_then(|all| all.iter().position(|candidate| candidate.at == point));
            self.new_site(point, candidate, |goal| after[goal as usize].sites[site].amount)
        };
        let mut new_sites = defence.at.iter().chain(&defence.rival_at).zip(numbers).map(site).collect_vec();
        let rival_sites = new_sites.split_off(defence.at.len());
        let rival_gain = after[wish.goal as usize]
            .sites
            .iter()
            .rev()
            .take(rival_sites.len())
            .fold(0.0, |sum, tally| sum + tally.amount);
        let [at, rival_at] =
            [&new_sites, &rival_sites].map(|sites| sites.iter().map(|site| site.at.clone()).collect());
        let (rival_bound, total) = (bound_above(rival_gain, defence.rival_bound), setting.total(wish.goal));
        Ok(Defended {
            goal: wish.goal,
            at,
            kept: defence.kept,
            guaranteed: defence.guaranteed,
            rival_at,
            rival_gain,
            rival_bound,
            rival_proved: rival_bound - rival_gain <= wish.gap * rival_gain,
            proved: total - defence.guaranteed <= wish.gap * defence.guaranteed,
            stopped: budget.is_interrupted(),
            new_sites,
            rival_sites,
            wish: wish.clone(),
            setting,
        })
    }

    /// Who serves what, by goal, once our new sites and then the rival's have opened; and those sites' numbers.
    fn shares_after(&self, openings: [&[Vector]; 2]) -> Result<(Vec<Shares>, Vec<usize>)> {
        let mut land = self.land().clone();
        let numbers = open(&mut land, openings)?;
        let demand = self.problem.demand.as_ref().map(|demand| land.with_demand(demand).shares());
        Ok((std::iter::once(land.shares()).chain(demand).collect(), numbers))
    }

    /// Checks a wish, and gives the allocation of its goal, in which its owner's sites are ours.
    pub(super) fn contested(&self, wish: &NewSitesRequest) -> Result<Allocation> {
        check_count(wish.count, Param::Count)?;
        if wish.goal == Goal::Demand && self.demand().is_none() {
            return Err(Error::invalid(format!(
                "{} needs a {} file",
                Param::Goal.with("demand"),
                Param::Demand
            )));
        }
        if !(0.0..=1e13).contains(&wish.min_distance) {
            return Err(Error::invalid(format!(
                "{} must be a number of metres, 0 or more",
                Param::MinDistance
            )));
        }
        if !(1e-9..=1.0).contains(&wish.gap) {
            return Err(Error::invalid(format!("{} must be from 1e-9 to 1", Param::Gap)));
        }
        let is_ours = self.site_table.owned_by(wish.owner.as_deref())?;
        Ok(self.allocations[wish.goal as usize]
            .clone()
            .with_owners(|site| if is_ours[site] { US } else { OTHERS }))
    }

    /// Runs a search with its problem, its query, and the row of each candidate in that.
    fn search<T>(
        &self,
        wish: &NewSitesRequest,
        allocation: &Allocation,
        search: impl FnOnce(&SingleSite, &PlacementQuery, &[usize]) -> Result<T>,
    ) -> Result<(T, Setting)> {
        let (all, mut setting) = (self.candidates().unwrap_or_default(), self.setting());
        let is_legal = |&row: &usize| {
            self.permits(all[row].at) || self.zone().depth(all[row].at).abs() <= self.plane.stray()
        };
        let rows = (0..all.len()).filter(is_legal).collect_vec();
        let border = if self.zone.is_some() {
            format!("the region or {}", Param::Allowed)
        } else {
            "the region".into()
        };
        if self.candidates.is_some() && rows.is_empty() {
            return Err(Error::impossible(format!(
                "no legal spot is left: all of {} are outside {border}",
                Param::Candidates
            )));
        }
        if rows.len() < all.len() {
            setting.notes.push(
                format!("left out {} outside {border}", counted(all.len() - rows.len(), "candidate")).into(),
            );
        }
        let points = rows.iter().map(|&row| all[row].at).collect_vec();
        // Digits past this are noise, so the point could not be spelt the same way again.
        let finest = 0.1 * self.plane.resolution();
        let roundings = |point: Vector| match self.permits(point) {
            true => self
                .spellings(point)
                .map(|(_, near)| near)
                .take_while_inclusive(|&near| near.distance(point) > finest)
                .dedup()
                .filter(|&near| self.permits(near))
                .collect(),
            false => Vec::new(),
        };
        // So much room is kept that no rounding of the printed point breaks a rule.
        let constraints = Constraints {
            region: Region::Polygon(Arc::clone(self.zone())),
            ..Constraints::new(self.instance(), wish.min_distance, 0.0)
                .with_margin(100.0 * self.plane.resolution())
        };
        let problem = SingleSite::new(allocation, Capture::by(US), &constraints);
        let query = PlacementQuery {
            count: wish.count,
            candidates: self.candidates.is_some().then_some(&points),
            gap: wish.gap,
            runners_up: RUNNERS_UP,
            roundings: &roundings,
        };
        Ok((search(&problem, &query, &rows)?, setting))
    }

    /// Fails, naming the flags responsible, if fewer sites were placed than wanted.
    fn check_room(&self, wish: &NewSitesRequest, placed: usize) -> Result<()> {
        if placed == wish.count {
            return Ok(());
        }
        let flags = [
            (wish.min_distance > 0.0).then(|| Param::MinDistance.with(wish.min_distance)),
            self.zone.as_ref().map(|_| Param::Allowed.to_string()),
            self.candidates.as_ref().map(|_| Param::Candidates.to_string()),
        ];
        let flags = flags.into_iter().flatten().join(" and ");
        let cause = if flags.is_empty() { "in the region".into() } else { format!("under {flags}") };
        Err(Error::impossible(match placed {
            0 => format!("no legal spot is left {cause}"),
            _ => format!("found room for only {} of {} {cause}", placed, Param::Count.with(wish.count)),
        }))
    }

    fn placed(&self, placed: &Placed, goal: Goal, serves: impl Fn(Goal) -> f64) -> NewSite {
        NewSite {
            gain: Some(placed.gain),
            slack: (goal == Goal::Area || !self.problem.has_tracts).then_some(placed.slack),
            ..self.new_site(placed.at, placed.candidate, serves)
        }
    }

    fn new_site(&self, point: Vector, candidate: Option<usize>, serves: impl Fn(Goal) -> f64) -> NewSite {
        let row = self
            .candidates
            .as_ref()
            .zip(candidate)
            .map(|(site_table, row)| (&site_table.crs, &site_table.outlets[row]));
        let given = match row {
            Some((crs, outlet)) if crs.name() == self.site_table.crs.name() => outlet.given,
            _ => self.spell(point, 0.0),
        };
        NewSite {
            at: coordinates(given),
            name: row.map(|(_, outlet)| outlet.name.clone()),
            area: serves(Goal::Area),
            demand: self.demand().is_some().then(|| serves(Goal::Demand)),
            gain: None,
            slack: None,
            point,
            given,
            candidate,
        }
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
}
