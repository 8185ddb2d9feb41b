//! Small random problems, and each objective straight from its definition.

use itertools::{Itertools, iproduct};
use partita_core::{Budget, Result, seeded};
use rand::RngExt;

use crate::*;

/// A matrix that gives up half way through its sites when it is interrupted, as a search of roads may.
pub struct Interruptible(Vec<Vec<f64>>);

impl TravelCosts for Interruptible {
    fn customers(&self) -> usize {
        self.0.len()
    }

    fn nearest(&self, sites: &[usize]) -> Result<Vec<f64>> {
        Ok(self
            .0
            .iter()
            .map(|row| sites.iter().map(|&site| row[site]).fold(f64::INFINITY, f64::min))
            .collect())
    }

    fn within(&self, sites: &[usize], limits: &[f64], budget: &Budget) -> Result<CostTable> {
        let cancel = partita_core::Cancel::default();
        let search = |_: &mut (), place: usize| {
            if budget.is_interrupted() && 2 * place >= sites.len() {
                cancel.cancel();
            }
            let mut trips = crate::costs::Trips::default();
            let costs = self.0.iter().map(|row| row[sites[place]]).enumerate();
            costs
                .filter(|&(row, cost)| cost.is_finite() && cost <= limits[row])
                .for_each(|(row, cost)| trips.push(row, cost));
            Ok(trips)
        };
        CostTable::by_site(
            (self.0.len(), sites.len()),
            usize::MAX,
            &Budget::default().with_cancel(&cancel),
            || (),
            search,
        )
    }
}

pub struct Town {
    costs: Interruptible,
    pub weights: Vec<f64>,
    pub open: Vec<OpenSite>,
    pub candidates: Vec<usize>,
    pub conflicts: Vec<Vec<u32>>,
    reach: f64,
    sizes: Vec<f64>,
    decay: f64,
}

impl Town {
    /// Costs are distances or noise, often whole and so tied, and some trips cannot be made.
    pub fn random(seed: u64, most_old: usize) -> Self {
        let mut rng = seeded(seed, 0);
        let customers = rng.random_range(1..60);
        let candidates = rng.random_range(1..15);
        let sites = candidates + if rng.random_bool(0.3) { 0 } else { rng.random_range(0..=most_old) };
        let [is_whole, is_planar, has_conflicts] = [0.5, 0.5, 0.3].map(|chance| rng.random_bool(chance));
        let missing = [0.0, 0.0, 0.2, 0.6][rng.random_range(0..4)];
        let points =
            (0..customers + sites).map(|_| [0; 2].map(|_| rng.random_range(0.0..10.0f64))).collect_vec();
        let mut cost = |customer: usize, site: usize| {
            let [a, b] = [points[customer], points[customers + site]];
            let cost = if is_planar { (a[0] - b[0]).hypot(a[1] - b[1]) } else { rng.random_range(0.0..10.0) };
            if rng.random_bool(missing) {
                f64::INFINITY
            } else if is_whole {
                cost.floor()
            } else {
                cost
            }
        };
        let costs: Vec<Vec<f64>> =
            (0..customers).map(|customer| (0..sites).map(|site| cost(customer, site)).collect()).collect();
        let unit = if rng.random_bool(0.6) { 1.0 } else { 0.137 };
        let is_reached = |row: &Vec<f64>| row.iter().any(|cost| cost.is_finite());
        let weights = costs
            .iter()
            .map(|row| unit * f64::from(rng.random_range(0..6) * u8::from(is_reached(row))))
            .collect();
        let mut conflicts = vec![Vec::new(); if has_conflicts { candidates } else { 0 }];
        for (a, b) in (0..conflicts.len()).tuple_combinations().filter(|_| rng.random_bool(0.3)) {
            conflicts[a].push(b as u32);
            conflicts[b].push(a as u32);
        }
        let old = sites - candidates;
        Self {
            costs: Interruptible(costs),
            weights,
            open: (0..old).map(|site| OpenSite { site, is_ours: rng.random_bool(0.5) }).collect(),
            candidates: (old..sites).rev().collect(),
            conflicts,
            reach: [2.0, 3.0, 5.0, f64::INFINITY][rng.random_range(0..4)],
            sizes: (0..sites).map(|_| f64::from(rng.random_range(0..6))).collect(),
            decay: [0.0, 1.0, 2.0][rng.random_range(0..3)],
        }
    }

    pub fn problem(&self) -> DiscreteProblem<'_> {
        let Self { costs, weights, open, candidates, conflicts, reach, .. } = self;
        DiscreteProblem {
            costs,
            weights,
            open,
            candidates,
            reach: *reach,
            tie: 0.0,
            conflicts,
            gap: 1e-9,
            certify: false,
        }
    }

    pub fn objectives(&self) -> [DiscreteObjective<'_>; 5] {
        use DiscreteObjective::*;
        [Capture, Cover, Median, Center, Huff { sizes: &self.sizes, decay: self.decay }]
    }

    pub fn is_apart(&self, chosen: &[usize]) -> bool {
        let conflicts =
            |a: usize, b: usize| self.conflicts.get(a).is_some_and(|others| others.contains(&(b as u32)));
        chosen.iter().all_unique() && iproduct!(chosen, chosen).all(|(&a, &b)| !conflicts(a, b))
    }

    /// Every choice of `count` candidates that could join `taken`.
    pub fn choices(&self, count: usize, taken: &[usize]) -> Vec<Vec<usize>> {
        (0..self.candidates.len())
            .combinations(count)
            .filter(|chosen| self.is_apart(&[chosen, taken].concat()))
            .collect()
    }

    /// The same for the largest count up to `count` that has any.
    pub fn largest_choices(&self, count: usize, taken: &[usize]) -> Vec<Vec<usize>> {
        (0..=count).rev().map(|count| self.choices(count, taken)).find(|choices| !choices.is_empty()).unwrap()
    }

    pub fn value(&self, objective: DiscreteObjective, chosen: &[usize]) -> f64 {
        self.value_of(objective, &self.open, chosen, &[])
    }

    /// With some old sites, our new ones, and then a rival's.
    pub fn value_of(
        &self,
        objective: DiscreteObjective,
        open: &[OpenSite],
        chosen: &[usize],
        rival: &[usize],
    ) -> f64 {
        let sites = |chosen: &[usize], is_ours: bool| {
            chosen.iter().map(|&place| OpenSite { site: self.candidates[place], is_ours }).collect_vec()
        };
        let new = sites(chosen, true);
        let all = [open, &new].concat();
        let part = |(costs, &weight): (&Vec<f64>, &f64)| {
            let nearest =
                |sites: &[OpenSite]| sites.iter().map(|site| costs[site.site]).fold(f64::INFINITY, f64::min);
            let is_near = |cost: f64| cost.is_finite() && cost <= self.reach;
            let share = |pull: &dyn Fn(usize) -> f64, sites: &[OpenSite]| {
                let pulls = |only_ours: bool| {
                    let pulling =
                        sites.iter().filter(|site| is_near(costs[site.site]) && (site.is_ours || !only_ours));
                    pulling.map(|site| pull(site.site)).sum::<f64>()
                };
                if pulls(false) > 0.0 { weight * pulls(true) / pulls(false) } else { 0.0 }
            };
            let taken = nearest(&sites(rival, false));
            match objective {
                DiscreteObjective::Cover => weight * f64::from(is_near(nearest(&all))),
                DiscreteObjective::Median => weight * nearest(&all),
                DiscreteObjective::Center => nearest(&all),
                DiscreteObjective::Capture if is_near(taken) && taken < nearest(&all) => 0.0,
                DiscreteObjective::Capture if is_near(nearest(&new)) && nearest(&new) < nearest(open) => {
                    weight
                }
                DiscreteObjective::Capture => share(&|site| f64::from(costs[site] == nearest(open)), open),
                DiscreteObjective::Huff { sizes, decay } => {
                    if decay > 0.0 && all.iter().any(|site| costs[site.site] == 0.0 && sizes[site.site] > 0.0)
                    {
                        return share(&|site| sizes[site] * f64::from(costs[site] == 0.0), &all);
                    }
                    share(
                        &|site| if sizes[site] > 0.0 { sizes[site] / costs[site].powf(decay) } else { 0.0 },
                        &all,
                    )
                }
            }
        };
        let parts = self.costs.0.iter().zip(&self.weights).filter(|entry| *entry.1 > 0.0).map(part);
        if matches!(objective, DiscreteObjective::Center) { parts.fold(0.0, f64::max) } else { parts.sum() }
    }

    /// What a rival takes.
    pub fn rival_gain(&self, chosen: &[usize], rival: &[usize]) -> f64 {
        let ours = chosen.iter().map(|&place| self.candidates[place]);
        let others =
            self.open.iter().map(|old| old.site).chain(ours).map(|site| OpenSite { site, is_ours: false });
        self.value_of(DiscreteObjective::Capture, &others.collect_vec(), rival, &[])
    }
}
