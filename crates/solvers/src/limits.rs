//! What a search is given from outside: its seed, and when to stop.

use std::sync::Arc;

use partita_games::{Rng, seeded};

/// A search that stops early returns its best answer so far.
#[derive(Clone)]
pub struct Limits {
    pub seed: u64,
    /// A cap on the work, in the search's own steps. Under it the answer depends on the seed alone.
    pub nodes: Option<u64>,
    /// Whether the clock has a deadline. Without one, an open-ended search picks its own effort.
    pub timed: bool,
    spent: Arc<dyn Fn() -> f64 + Send + Sync>,
}

impl Limits {
    /// No limit but the search's own.
    pub fn none(seed: u64) -> Self {
        Self::new(seed, false, || 0.0)
    }

    /// `spent` gives the share of the allowed time that is gone, and infinity once cancelled.
    pub fn new(seed: u64, timed: bool, spent: impl Fn() -> f64 + Send + Sync + 'static) -> Self {
        Self { seed, nodes: None, timed, spent: Arc::new(spent) }
    }

    pub fn with_nodes(self, nodes: Option<u64>) -> Self {
        Self { nodes, ..self }
    }

    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Whether the time is up or the work was cancelled. It costs about one reading of a clock.
    pub fn stopped(&self) -> bool {
        (self.spent)() >= 1.0
    }

    /// Limits for one phase, which may use `share` of the time that is left and of the nodes.
    pub fn phase(&self, share: f64) -> Self {
        let (spent, before) = (Arc::clone(&self.spent), (self.spent)().min(1.0));
        let end = before + (1.0 - before) * share;
        let nodes = self.nodes.map(|nodes| (nodes as f64 * share).ceil() as u64);
        Self::new(self.seed, self.timed, move || spent() / end).with_nodes(nodes)
    }

    /// Random stream `stream` of the seed.
    pub fn rng(&self, stream: u64) -> Rng {
        seeded(self.seed, stream)
    }
}
