//! The dual simplex method (Lemke, 1954) for the linear program of a covering problem.
//!
//! Each column has a cost, and a share x in [0, 1]. Each row asks that its columns' shares add up to its target, and has
//! a price that may not leave a given range. The method maximises Σ target·price + Σ x·(cost − its rows' prices), with
//! each x at whichever end makes that least. So any prices in range are feasible, and every iterate is a bound.
//!
//! Most rows have their price at an end of its range and need no place in the basis. What is left is a square *kernel*
//! of the *tight* rows and the *basic* columns, a few times as many as the sites to choose. Its inverse is kept
//! explicitly, and the matrix stays sparse. A pivot takes time in proportion to the kernel's area and its lines' entries.
//!
//! The leaving variable is chosen by steepest edge (Forrest and Goldfarb, 1992). The ratio test passes over columns that
//! can flip to their other end (Fourer, 1994).

mod inverse;
mod kernel;
mod pivot;

use std::sync::Arc;

use itertools::izip;

use self::inverse::{Inverse, add_multiple, dot};
use super::sparse::Sparse;

const OUTSIDE: u32 = u32::MAX;
const FEASIBLE: f64 = 1e-7;

/// All entries of the matrix are 1.
pub(super) struct Program {
    pub rows: Sparse,
    pub columns: Sparse,
    pub costs: Vec<f64>,
    pub targets: Vec<f64>,
    pub ranges: Vec<(f64, f64)>,
}

/// The *variables* are the columns' shares, and then the rows' sums.
#[derive(Clone)]
pub(super) struct Simplex {
    pub program: Arc<Program>,
    pub values: Vec<f64>,
    /// Where each value must lie. That of a row follows from which end its price is at.
    limits: Vec<(f64, f64)>,
    /// The squared length of the change in prices by which each variable would leave the basis.
    pub norms: Vec<f64>,
    /// Each variable's place in `basic` or `tight`.
    slots: Vec<u32>,
    pub basic: Vec<usize>,
    pub tight: Vec<usize>,
    /// How each basic share changes with each tight row's sum.
    inverse: Inverse,
    pub prices: Vec<f64>,
    reduced: Vec<f64>,
    pub objective: f64,
    /// Whether a column outside the basis has been moved since the values were worked out.
    is_stale: bool,
    /// Since the inverse was built.
    pub pivots: usize,
}

/// Space for a pivot's vectors, and a count of its steps.
#[derive(Default)]
pub(super) struct Scratch {
    /// How the leaving variable changes with each tight row's sum, and where that is not 0.
    gradient: Vec<f64>,
    support: Vec<usize>,
    /// How fast each reduced cost falls.
    rates: Vec<f64>,
    /// A step, the size of its pivot, and the variable that would enter.
    breakpoints: Vec<(f64, f64, usize)>,
    flips: Vec<usize>,
    /// For each variable: its change with the entering one, its gradient times `gradient`, and its change by the flips.
    changes: Vec<[f64; 4]>,
    pub steps: usize,
}

impl Simplex {
    /// Starts from as much of a kernel as is regular. Every other price goes to the nearer end of its range.
    pub fn new(
        program: Program,
        prices: Vec<f64>,
        (basic, tight): (&[usize], &[usize]),
        scratch: &mut Scratch,
    ) -> Self {
        let columns = program.costs.len();
        let variables = columns + prices.len();
        let mut simplex = Self {
            values: vec![0.0; variables],
            limits: vec![(0.0, 1.0); variables],
            norms: vec![1.0; variables],
            slots: vec![OUTSIDE; variables],
            basic: Vec::new(),
            tight: Vec::new(),
            inverse: Inverse::default(),
            prices,
            reduced: program.costs.clone(),
            objective: 0.0,
            is_stale: true,
            pivots: 0,
            program: Arc::new(program),
        };
        let program = Arc::clone(&simplex.program);
        // The row of the count is last, and would fill the inverse if it went in early.
        let mut waiting = basic.to_vec();
        for &row in itertools::sorted(tight) {
            simplex.find_gradient(columns + row, scratch);
            simplex.find_rates(columns + row, scratch);
            let size = |place: usize| scratch.rates[waiting[place]].abs();
            let best = (0..waiting.len()).max_by(|&a, &b| size(a).total_cmp(&size(b)));
            if let Some(place) = best.filter(|&place| size(place) > 1e-5) {
                let column = waiting.swap_remove(place);
                simplex.exchange(columns + row, column, scratch.rates[column], false, scratch);
            }
        }
        for row in 0..simplex.prices.len() {
            let (low, high) = program.ranges[row];
            match simplex.slots[columns + row] {
                OUTSIDE => simplex.release(row, high - simplex.prices[row] < simplex.prices[row] - low),
                _ => simplex.prices[row] = 0.0,
            }
        }
        let reduced = |prices: &[f64], column: usize| {
            program.costs[column] - program.columns.indices(column).map(|row| prices[row]).sum::<f64>()
        };
        let mut of_tight = vec![0.0; simplex.tight.len()];
        for (slot, &column) in simplex.basic.iter().enumerate() {
            add_multiple(&mut of_tight, reduced(&simplex.prices, column), simplex.inverse.row(slot));
        }
        for (&row, price) in simplex.tight.iter().zip(of_tight) {
            simplex.prices[row] = price.clamp(program.ranges[row].0, program.ranges[row].1);
        }
        for column in 0..columns {
            simplex.reduced[column] = reduced(&simplex.prices, column);
            simplex.values[column] = f64::from(simplex.reduced[column] < 0.0);
        }
        simplex.pivots = 0;
        simplex
    }

    /// Becomes a copy, in the memory that it has.
    pub fn copy(&mut self, other: &Self) {
        let mut inverse = std::mem::take(&mut self.inverse);
        inverse.clone_from(&other.inverse);
        let Self { program, values, limits, norms, slots, basic, tight, prices, reduced, .. } = other;
        *self = Self {
            program: Arc::clone(program),
            values: values.clone(),
            limits: limits.clone(),
            norms: norms.clone(),
            slots: slots.clone(),
            basic: basic.clone(),
            tight: tight.clone(),
            prices: prices.clone(),
            reduced: reduced.clone(),
            inverse,
            ..*other
        };
    }

    pub fn fix(&mut self, column: usize, share: f64) {
        self.limits[column] = (share, share);
        if self.slots[column] == OUTSIDE && self.values[column] != share {
            self.values[column] = share;
            self.is_stale = true;
        }
    }

    /// Puts a row's price at an end. At the top the row may fall short of its target, and at the bottom exceed it.
    fn release(&mut self, row: usize, is_high: bool) {
        let (low, high) = self.program.ranges[row];
        let target = self.program.targets[row];
        self.prices[row] = if is_high { high } else { low };
        self.limits[self.reduced.len() + row] =
            if is_high { (f64::NEG_INFINITY, target) } else { (target, f64::INFINITY) };
    }

    /// Works out the values and the objective afresh.
    fn refresh(&mut self, scratch: &mut Scratch) {
        let program = &*self.program;
        let (shares, sums) = self.values.split_at_mut(self.reduced.len());
        sums.fill(0.0);
        self.basic.iter().for_each(|&column| shares[column] = 0.0);
        for (column, &share) in shares.iter().enumerate().filter(|entry| *entry.1 != 0.0) {
            program.columns.indices(column).for_each(|row| sums[row] += share);
        }
        let missing: Vec<f64> = self.tight.iter().map(|&row| program.targets[row] - sums[row]).collect();
        for (slot, &column) in self.basic.iter().enumerate() {
            shares[column] = dot(self.inverse.row(slot), &missing);
            program.columns.indices(column).for_each(|row| sums[row] += shares[column]);
        }
        self.objective = dot(&program.targets, &self.prices) + dot(shares, &self.reduced);
        self.is_stale = false;
        scratch.steps += self.values.len() + self.basic.len().pow(2);
    }

    /// Pivots until the objective reaches `enough`, at most `pivots` times. False if it could go on.
    pub fn solve(&mut self, enough: f64, pivots: usize, scratch: &mut Scratch) -> bool {
        if self.is_stale {
            self.refresh(scratch);
        }
        for _ in 0..pivots {
            let Some(leaving) = self.steepest().filter(|_| self.objective < enough) else { return true };
            if !self.pivot(leaving, scratch) {
                return true;
            }
        }
        false
    }

    fn steepest(&self) -> Option<usize> {
        let mut best = None;
        let mut steepest = 0.0;
        for (variable, (value, (low, high), norm)) in
            izip!(&self.values, &self.limits, &self.norms).enumerate()
        {
            let excess = if low - value > value - high { low - value } else { value - high };
            if (excess - FEASIBLE) * excess.abs() > steepest * norm {
                steepest = (excess - FEASIBLE) * excess / norm;
                best = Some(variable);
            }
        }
        best
    }
}
