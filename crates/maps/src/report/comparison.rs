//! What the reports on a change share: travel before and after, an objective in words, and how far it is proved.

use super::{Listing, at_most_percent};
use crate::study::{Comparison, Goal, Objective, Setting, TravelSummary};
use crate::words;

/// A table of travel with a row for each (label, summary, amount within reach) that has any.
pub(super) fn travel(
    rows: &[(&str, Option<TravelSummary>, Option<f64>)],
    goal: Goal,
    setting: &Setting,
) -> Listing {
    let row = |&(label, travel, within): &(&str, Option<TravelSummary>, Option<f64>)| {
        let TravelSummary { mean, median, p90, worst } = travel?;
        let within = within.map_or(Default::default(), |within| {
            [words::amount(goal, within), words::percent(within, setting.total(goal))]
        });
        let costs = [mean, median, p90, worst].map(|cost| words::cost(setting.unit, cost));
        Some([&[label.to_owned()][..], &within, &costs].concat())
    };
    let rows: Vec<_> = rows.iter().filter_map(row).collect();
    Listing::new(
        &["travel", "in reach", "share", "mean", "median", "90th percentile", "worst"],
        1,
        rows.into_iter(),
        usize::MAX,
    )
}

impl Comparison {
    pub(super) fn listing(&self, goal: Goal, setting: &Setting) -> Listing {
        let rows = [
            ("before", self.travel_before, self.within_reach_before),
            ("after", self.travel, self.within_reach),
        ];
        travel(&rows, goal, setting)
    }
}

/// How to write the values of an objective for a person. A sum of trips is written as their mean.
#[derive(Clone, Copy)]
pub struct Scale<'a> {
    pub objective: Objective,
    pub goal: Goal,
    /// How much of the goal counts.
    pub weight: f64,
    pub setting: &'a Setting,
}

impl Scale<'_> {
    /// A value in the unit that it is written in.
    pub fn figure(&self, value: f64) -> f64 {
        if self.objective == Objective::Median && self.weight > 0.0 { value / self.weight } else { value }
    }

    /// One of those figures with its unit.
    pub fn written(&self, figure: f64) -> String {
        match figure {
            _ if figure.is_infinite() => "–".into(),
            _ if self.objective.is_minimised() => words::cost(self.setting.unit, figure),
            _ => words::amount(self.goal, figure),
        }
    }

    pub(super) fn value(&self, value: f64) -> String {
        self.written(self.figure(value))
    }

    /// What the values are.
    pub fn title(&self) -> &'static str {
        match self.objective {
            Objective::Capture => "held",
            Objective::Cover => "in reach",
            Objective::Median => "mean trip",
            Objective::Center => "longest trip",
            Objective::Huff => "drawn",
        }
    }

    /// An amount of the goal with its share of all.
    pub(super) fn of_the_whole(&self, amount: f64) -> String {
        let whole = if self.goal == Goal::Area { "region" } else { "demand" };
        let share = words::percent(amount, self.setting.total(self.goal));
        format!("{} ({share} of the {whole})", words::amount(self.goal, amount))
    }

    /// "within 800 m".
    pub(super) fn within(&self) -> String {
        self.setting
            .within
            .map_or("served".into(), |reach| format!("within {}", words::cost(self.setting.unit, reach)))
    }

    /// What a bound on the value proves.
    pub(super) fn verdict(&self, value: f64, bound: f64) -> String {
        match (bound - value).abs() / value {
            _ if (bound - value).abs() <= 1e-9 * value => "Proved: no other choice does better.".into(),
            gap if gap <= 0.01 => format!("No other choice does over {} better.", at_most_percent(gap)),
            _ => format!("No other choice does better than {}.", self.value(bound)),
        }
    }
}

pub(super) fn stopped(stopped: bool) -> Option<String> {
    stopped.then(|| "The search was stopped early, so this is the best so far.".into())
}
