//! What a search is asked for, and what it gives back.

use partita_core::{Budget, Status};

use super::node::Choice;
use super::proof::Step;

/// The share of a sum that rounding may account for.
const NOISE: f64 = 1e-12;
/// The most prices in a proof, before those that repeat are left out.
pub(super) const MAX_PRICES: usize = 50_000_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    /// The most sites in a choice.
    pub count: usize,
    /// Whether it may not have fewer. That matters only under conflicts, as otherwise no site does harm.
    pub is_exact: bool,
    /// Whether every loss is a whole number, so that a bound may be rounded up.
    pub is_integral: bool,
    /// The bound may stay below the loss by `slack` if that is set, or else by the share `gap` of the loss's distance from `origin`.
    pub gap: f64,
    pub origin: f64,
    pub slack: f64,
    /// Only choices that lose less are wanted.
    pub cutoff: f64,
    /// The search ends at the first choice that loses no more.
    pub enough: f64,
    /// The objective's value at no loss, and its change with a unit of loss, if progress is reported.
    pub shown: Option<(f64, f64)>,
    /// The loss of a choice that an outer search has, for the same.
    pub known: f64,
    pub certify: bool,
}

impl Goal {
    pub fn at_most(count: usize) -> Self {
        Self {
            count,
            is_exact: false,
            is_integral: false,
            gap: 0.0,
            origin: 0.0,
            slack: 0.0,
            cutoff: f64::INFINITY,
            enough: f64::NEG_INFINITY,
            shown: None,
            known: f64::INFINITY,
            certify: false,
        }
    }

    /// Asks only whether some choice loses at most `allowed`.
    pub fn deciding(self, allowed: f64) -> Self {
        Self { cutoff: allowed.next_up(), enough: allowed, ..self }
    }

    /// How far below a loss a bound may stay. A tenth of the gap is left for a checker's rounding.
    pub fn tolerance(&self, loss: f64) -> f64 {
        let noise = NOISE * (self.origin.abs() + loss.abs());
        if self.slack > 0.0 {
            self.slack
        } else {
            (0.9 * self.gap.min(1.0) * (self.origin - loss).abs()).max(noise)
        }
    }

    /// What a bound proves, if it is a sum of terms of about `size` in all.
    pub fn rounded(&self, bound: f64, size: f64) -> f64 {
        if self.is_integral { bound.max((bound - 1e-6 - 2e-9 * size.abs()).ceil()) } else { bound }
    }

    pub fn report(&self, budget: &Budget, loss: f64, bound: f64) {
        let loss = loss.min(self.known);
        if let Some((offset, sign)) = self.shown {
            budget.report(Status::Search {
                value: offset + sign * loss,
                bound: offset + sign * bound.min(loss),
            });
        }
    }
}

/// Nodes of a tree, steps of about a nanosecond, and prices kept for a proof.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Work {
    pub nodes: u64,
    pub steps: u64,
    pub prices: usize,
    /// The steps that went into long searches for a better choice.
    pub on_choices: u64,
}

impl Work {
    /// All that a budget allows.
    pub fn of(budget: &Budget) -> Self {
        Self { nodes: budget.work().unwrap_or(u64::MAX), steps: u64::MAX, prices: MAX_PRICES, on_choices: 0 }
    }

    pub fn less(self, spent: Self) -> Self {
        Self {
            nodes: self.nodes.saturating_sub(spent.nodes),
            steps: self.steps.saturating_sub(spent.steps),
            prices: self.prices.saturating_sub(spent.prices),
            on_choices: 0,
        }
    }

    pub fn plus(self, more: Self) -> Self {
        Self {
            nodes: self.nodes + more.nodes,
            steps: self.steps + more.steps,
            prices: self.prices + more.prices,
            on_choices: self.on_choices + more.on_choices,
        }
    }

    pub fn is_used_up(self) -> bool {
        self.nodes == 0 || self.steps == 0 || self.prices == 0
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    /// Its loss is infinite if no choice was found.
    pub best: Choice,
    /// No choice loses less.
    pub bound: f64,
    /// Whether the goal was met.
    pub is_proved: bool,
    pub proof: Vec<Step>,
    pub spent: Work,
}
