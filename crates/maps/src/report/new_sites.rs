//! The reports on sites that are yet to open.

use partita_core::Param;
use partita_core::text::{counted, excerpt};

use super::comparison::{Scale, stopped};
use super::{Listing, Report, at_most_percent};
use crate::study::{
    Best, CurvePoint, Defended, Fewest, Goal, Loss, Losses, NewSite, Objective, OwnerLoss, Setting,
    TravelSummary, Trial,
};
use crate::words;

const LOSERS: usize = 8;

/// A table of new sites has at least this many rows.
const SITES: usize = 100;

/// With a `first` number, the sites are numbered as in a picture.
fn listing(
    (title, first): (&'static str, Option<usize>),
    scale: Scale,
    sites: &[NewSite],
    rows: usize,
) -> Listing {
    let row = |(index, site): (usize, &NewSite)| {
        let cells = [
            first.map(|first| (first + index).to_string()),
            site.at.as_ref().map(|at| at.join(",")).or_else(|| site.row.map(|row| format!("row {row}"))),
            site.name.as_deref().map(excerpt),
            site.gain.map(|gain| scale.value(gain)),
            site.area.map(words::area),
            site.demand.map(words::number),
            site.slack.map(words::length),
        ];
        cells.map(Option::unwrap_or_default).into()
    };
    let gain = if scale.objective.is_minimised() { "saves" } else { "gain" };
    Listing::new(
        &["#", title, "name", gain, "area", "demand", "slack"],
        3,
        sites.iter().enumerate().map(row),
        rows.max(SITES),
    )
}

/// What the columns of a table of new sites mean.
fn explanation(scale: Scale, sites: &[NewSite]) -> Option<String> {
    let alone = match scale.objective {
        Objective::Capture | Objective::Huff => "gain is what would be lost".into(),
        Objective::Cover => "gain is what would fall out of reach".into(),
        Objective::Median | Objective::Center => {
            format!("saves is how much longer the {} would be", scale.title())
        }
    };
    let served = if scale.goal == Goal::Area { "area" } else { "demand" };
    let is_needed = sites.iter().any(|site| site.gain.is_some_and(f64::is_infinite));
    let dash = if is_needed { ", or a dash if someone would have no site" } else { "" };
    (sites.len() > 1).then(|| {
        format!("For each new site, {alone} without it{dash}; {served} is all that it is nearest to.")
    })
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

impl Best {
    pub fn scale(&self) -> Scale<'_> {
        Scale { objective: self.objective, goal: self.goal, weight: self.weight, setting: &self.setting }
    }

    /// The answer in a sentence without its full stop. It says "the best" only of what is proved.
    pub fn headline(&self) -> String {
        let (scale, count) = (self.scale(), self.at.len());
        let subject = match count {
            1 if self.proved => "The best new site".into(),
            1 => "A new site".into(),
            _ => format!("{count} new sites"),
        };
        let does = |verb: &str| format!("{subject} {verb}{}", if count == 1 { "s" } else { "" });
        let (title, value) = (scale.title(), scale.value(self.value));
        match self.objective {
            Objective::Capture => format!("{} {}", does("gain"), scale.of_the_whole(self.gain)),
            Objective::Huff => format!("{} {}", does("draw"), scale.of_the_whole(self.gain)),
            Objective::Cover if self.before == 0.0 => {
                format!("{} {} {}", does("bring"), scale.of_the_whole(self.value), scale.within())
            }
            Objective::Cover => {
                format!("{} {} more {}", does("bring"), scale.value(self.gain), scale.within())
            }
            _ if self.before.is_infinite() => format!("{} the {title} {value}", does("make")),
            _ if self.gain == 0.0 => format!("{} the {title} at {value}", does("leave")),
            _ if scale.value(self.before) == value => {
                format!("{} the {title} by {}, to {value}", does("cut"), scale.value(self.gain))
            }
            _ => format!("{} the {title} from {} to {value}", does("cut"), scale.value(self.before)),
        }
    }

    fn verdict(&self) -> String {
        if self.objective != Objective::Capture {
            return self.scale().verdict(self.value, self.value_bound);
        }
        let excess = match self.bound / self.gain - 1.0 {
            excess if self.bound == self.gain || excess <= 1e-9 => "more".into(),
            excess if excess <= 0.01 => format!("over {} more", at_most_percent(excess)),
            _ => format!("more than {}", words::amount(self.goal, self.bound)),
        };
        format!("No {} gains {excess}.", if self.at.len() == 1 { "place" } else { "choice" })
    }

    fn curve_listing(&self) -> Listing {
        let (scale, points) = (self.scale(), self.curve.as_deref().unwrap_or(&[]));
        let row = |(place, &CurvePoint { count, value, value_bound }): (usize, &CurvePoint)| {
            let last = place.checked_sub(1).map_or(self.before, |last| points[last].value);
            let step = Some((value - last).abs()).filter(|step| step.is_finite());
            let bound = Some(value_bound).filter(|bound| (bound - value).abs() > 1e-9 * value);
            let cells = [Some(value), step, bound]
                .map(|value| value.map_or(String::new(), |value| scale.value(value)));
            [&[count.to_string()][..], &cells].concat()
        };
        let step = if self.objective.is_minimised() { "the last saves" } else { "the last adds" };
        Listing::new(
            &["new sites", scale.title(), step, "at best"],
            0,
            points.iter().enumerate().map(row),
            usize::MAX,
        )
    }

    pub fn report(&self, rows: usize) -> Report {
        let (scale, goal) = (self.scale(), self.goal);
        let is_capture = self.objective == Objective::Capture;
        let lines = [
            Some(self.headline() + "."),
            self.losses.newly_served(goal).filter(|_| is_capture),
            Some(self.verdict()),
            stopped(self.stopped),
            (!self.proved && !self.stopped)
                .then(|| "The gap is still open, so this is only the best found.".into()),
            self.next_door.then(|| {
                format!(
                    "That means opening right beside another site; {} keeps them apart.",
                    Param::MinDistance
                )
            }),
            explanation(scale, &self.new_sites),
        ];
        let losses = [self.losses.by_site(goal), self.losses.by_owner(goal)];
        let tables = [
            self.comparison.listing(goal, &self.setting),
            listing(("new site", (self.new_sites.len() > 1).then_some(1)), scale, &self.new_sites, rows),
        ]
        .into_iter()
        .chain(losses.into_iter().filter(|_| is_capture))
        .chain([listing(("runner-up", Some(2)), scale, &self.runners_up, rows), self.curve_listing()]);
        Report::new(lines, tables, Some(&self.setting))
    }
}

impl Fewest {
    fn scale(&self) -> Scale<'_> {
        Scale {
            objective: Objective::Cover,
            goal: self.goal,
            weight: self.setting.total(self.goal),
            setting: &self.setting,
        }
    }

    pub fn headline(&self) -> String {
        let scale = self.scale();
        let covered = scale.of_the_whole(self.comparison.within_reach.expect("covering has a reach"));
        match self.count {
            0 => format!("No new site is needed: {covered} is {} already", scale.within()),
            1 => format!("1 new site brings {covered} {}", scale.within()),
            count => format!("{count} new sites bring {covered} {}", scale.within()),
        }
    }

    pub fn report(&self, rows: usize) -> Report {
        let verdict = match self.proved {
            true => "Proved: no fewer will do.".into(),
            false => format!("It takes at least {}.", counted(self.count_bound, "site")),
        };
        let lines = [
            Some(self.headline() + "."),
            Some(verdict).filter(|_| self.count > 0),
            stopped(self.stopped),
            explanation(self.scale(), &self.new_sites),
        ];
        let tables = [
            self.comparison.listing(self.goal, &self.setting),
            listing(
                ("new site", (self.new_sites.len() > 1).then_some(1)),
                self.scale(),
                &self.new_sites,
                rows,
            ),
        ];
        Report::new(lines, tables, Some(&self.setting))
    }
}

impl Defended {
    fn scale(&self) -> Scale<'_> {
        Scale {
            objective: Objective::Capture,
            goal: self.goal,
            weight: self.setting.total(self.goal),
            setting: &self.setting,
        }
    }

    pub fn headline(&self) -> String {
        format!("We keep {} after the rival's reply", self.scale().of_the_whole(self.kept))
    }

    pub fn report(&self, rows: usize) -> Report {
        let scale = self.scale();
        let reply = match self.rival_sites.len() {
            0 => "The rival has no legal spot.".into(),
            count => {
                format!("Its reply of {} gains {}.", counted(count, "site"), scale.value(self.rival_gain))
            }
        };
        let lines = [
            Some(self.headline() + "."),
            Some(reply),
            Some(format!("No reply leaves us less than {}.", scale.value(self.guaranteed))),
            self.proved.then(|| "Proved: no other choice is sure of more.".into()),
            (!self.proved && !self.stopped)
                .then(|| "This is the best choice found; another may keep more.".into()),
            stopped(self.stopped),
        ];
        let tables = [
            (("our site", Some(1)), &self.new_sites),
            (("rival site", Some(self.new_sites.len() + 1)), &self.rival_sites),
        ];
        Report::new(
            lines,
            tables.map(|(title, sites)| listing(title, scale, sites, rows)),
            Some(&self.setting),
        )
    }
}

impl Trial {
    pub fn report(&self, setting: &Setting) -> Report {
        let goal = self.goal;
        let scale = Scale { objective: self.objective, goal, weight: 1.0, setting };
        let trip = |travel: Option<TravelSummary>| {
            travel.map(|travel| if self.objective == Objective::Median { travel.mean } else { travel.worst })
        };
        let trips = self
            .comparison
            .as_ref()
            .map(|comparison| [comparison.travel_before, comparison.travel].map(trip));
        let title = scale.title();
        let headline = match (self.gain, trips) {
            (Some(gain), _) if self.objective == Objective::Cover => {
                format!("A site here brings {} more {}.", scale.value(gain), scale.within())
            }
            (Some(gain), _) => format!("A site here gains {}.", scale.of_the_whole(gain)),
            (_, Some([Some(before), Some(after)])) if after < before => {
                format!(
                    "A site here cuts the {title} by {}, to {}.",
                    scale.written(before - after),
                    scale.written(after)
                )
            }
            (_, Some([Some(before), Some(after)])) if after == before => {
                format!("A site here leaves the {title} at {}.", scale.written(after))
            }
            (_, Some([_, Some(after)])) => format!("A site here makes the {title} {}.", scale.written(after)),
            _ => "Nobody can reach a site here.".into(),
        };
        let lines = [
            Some(headline),
            self.losses.newly_served(goal).filter(|_| self.objective == Objective::Capture),
            Some(format!(
                "At {} it serves {}.",
                self.at.join(","),
                words::amounts(self.area, " and ", self.demand)
            )),
        ];
        let comparison = self.comparison.iter().map(|comparison| comparison.listing(goal, setting));
        Report::new(lines, comparison.chain([self.losses.by_site(goal)]), None)
    }
}
