//! How much branching on each site has raised the bound, for each unit by which the site's share had to move
//! (Bénichou and others, 1971).

use std::sync::Arc;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    count: u32,
}

/// By site, and whether it was opened.
type Means = FxHashMap<(usize, bool), Mean>;

/// A task sees what was known when it began, and what it has learnt itself.
#[derive(Default)]
pub(crate) struct Pseudocosts {
    shared: Arc<Means>,
    own: Means,
}

impl Pseudocosts {
    pub fn fork(&self) -> Self {
        Self { shared: Arc::clone(&self.shared), own: Means::default() }
    }

    pub fn join(&mut self, task: Self) {
        drop(task.shared);
        let shared = Arc::make_mut(&mut self.shared);
        for (key, learnt) in task.own {
            let mean = shared.entry(key).or_default();
            mean.sum += learnt.sum;
            mean.count += learnt.count;
        }
    }

    pub fn record(&mut self, site: usize, is_opened: bool, rise: f64) {
        let mean = self.own.entry((site, is_opened)).or_default();
        mean.sum += rise.max(0.0);
        mean.count += 1;
    }

    /// The mean rise, and how often it was seen.
    pub fn estimate(&self, site: usize, is_opened: bool) -> (f64, u32) {
        let [a, b] = [&*self.shared, &self.own]
            .map(|means| means.get(&(site, is_opened)).copied().unwrap_or_default());
        let count = a.count + b.count;
        ((a.sum + b.sum) / f64::from(count.max(1)), count)
    }
}
