//! The reports on sites that are yet to open.

use partita_core::Param;
use partita_core::text::{counted, excerpt};

use super::{Listing, Report, at_most_percent};
use crate::study::{Best, Defended, Goal, Loss, Losses, NewSite, OwnerLoss, Setting, Trial};
use crate::words;

const LOSERS: usize = 8;

fn listing(title: &'static str, goal: Goal, sites: &[NewSite]) -> Listing {
    let row = |site: &NewSite| {
        let cells = [
            Some(site.at.join(",")),
            site.name.as_deref().map(excerpt),
            site.gain.map(|gain| words::amount(goal, gain)),
            Some(words::area(site.area)),
            site.demand.map(words::number),
            site.slack.map(words::length),
        ];
        cells.map(Option::unwrap_or_default).into()
    };
    Listing::new(&[title, "name", "gain", "area", "demand", "slack"], 2, sites.iter().map(row), usize::MAX)
}

impl Losses {
    fn by_site(&self, goal: Goal) -> Listing {
        let row = |Loss { site, name, owner, loss }: &Loss| {
            vec![(site + 1).to_string(), excerpt(name), excerpt(owner), words::amount(goal, *loss)]
        };
        Listing::new(&["#", "site", "owner", "loses"], 3, self.sites.iter().map(row), LOSERS)
    }

    /// Empty where it would only repeat the sites.
    fn by_owner(&self, goal: Goal) -> Listing {
        let owners = if self.owners.len() < self.sites.len() { &self.owners[..] } else { &[] };
        let row =
            |owner: &OwnerLoss| vec![excerpt(words::owner(&owner.owner)), words::amount(goal, owner.loss)];
        Listing::new(&["owner", "loses"], 1, owners.iter().map(row), LOSERS)
    }

    fn newly_served(&self, goal: Goal) -> Option<String> {
        (self.unserved > 0.0)
            .then(|| format!("Nobody served {} of that before.", words::amount(goal, self.unserved)))
    }
}

fn of_the_whole(goal: Goal, value: f64, setting: &Setting) -> String {
    let whole = if goal == Goal::Area { "region" } else { "demand" };
    format!("{} ({} of the {whole})", words::amount(goal, value), words::percent(value, setting.total(goal)))
}

fn stopped(stopped: bool) -> Option<String> {
    stopped.then(|| "The search was stopped early, so this is the best so far.".into())
}

impl Best {
    /// "The best new site gains", or as near as is proven.
    pub fn subject(&self) -> String {
        match self.at.len() {
            1 if !self.proved => "A new site gains".into(),
            1 => "The best new site gains".into(),
            count => format!("{count} new sites gain"),
        }
    }

    pub fn report(&self) -> Report {
        let Self { goal, gain, bound, ref losses, .. } = *self;
        let excess = match bound / gain - 1.0 {
            _ if bound == gain => "more".into(),
            excess if excess <= 0.01 => format!("over {} more", at_most_percent(excess)),
            _ => format!("more than {}", words::amount(goal, bound)),
        };
        let lines = [
            Some(format!("{} {}.", self.subject(), of_the_whole(goal, gain, &self.setting))),
            losses.newly_served(goal),
            Some(format!("No {} gains {excess}.", if self.at.len() == 1 { "place" } else { "choice" })),
            stopped(self.stopped),
            (!self.proved && !self.stopped)
                .then(|| "The gap is still open, so this is only the best found.".into()),
            self.next_door.then(|| {
                format!(
                    "That means opening right beside another site; {} keeps them apart.",
                    Param::MinDistance
                )
            }),
        ];
        let [new_sites, runners_up] = [("new site", &self.new_sites), ("runner-up", &self.runners_up)]
            .map(|(title, sites)| listing(title, goal, sites));
        let tables = [new_sites, losses.by_site(goal), losses.by_owner(goal), runners_up];
        Report::new(lines, tables, Some(&self.setting))
    }
}

impl Defended {
    pub fn report(&self) -> Report {
        let Self { goal, kept, guaranteed, rival_gain, ref setting, .. } = *self;
        let reply = match self.rival_sites.len() {
            0 => "The rival has no legal spot.".into(),
            count => {
                format!("Its reply of {} gains {}.", counted(count, "site"), words::amount(goal, rival_gain))
            }
        };
        let lines = [
            Some(format!("We keep {} after the rival's reply.", of_the_whole(goal, kept, setting))),
            Some(reply),
            Some(format!("No reply leaves us less than {}.", words::amount(goal, guaranteed))),
            (!self.proved && !self.stopped)
                .then(|| "This is the best choice found; another may keep more.".into()),
            stopped(self.stopped),
        ];
        let tables =
            [listing("our site", goal, &self.new_sites), listing("rival site", goal, &self.rival_sites)];
        Report::new(lines, tables, Some(setting))
    }
}

impl Trial {
    pub fn report(&self, goal: Goal, setting: &Setting) -> Report {
        let demand = self.demand.map(|demand| format!(" and a demand of {}", words::number(demand)));
        let (area, at) = (words::area(self.area), self.at.join(","));
        let lines = [
            Some(format!("A site here gains {}.", of_the_whole(goal, self.gain, setting))),
            self.losses.newly_served(goal),
            Some(format!("At {at} it serves {area}{}.", demand.unwrap_or_default())),
        ];
        Report::new(lines, [self.losses.by_site(goal)], None)
    }
}
