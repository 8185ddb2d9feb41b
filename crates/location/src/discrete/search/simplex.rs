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

use std::sync::Arc;

use itertools::izip;

use super::inverse::{Inverse, add_multiple, dot};
use super::sparse::Sparse;

const OUTSIDE: u32 = u32::MAX;
const FEASIBLE: f64 = 1e-7;
const LEAST_PIVOT: f64 = 1e-7;
const ZERO: f64 = 1e-11;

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

    fn find_gradient(&self, leaving: usize, scratch: &mut Scratch) {
        let Scratch { gradient, support, .. } = scratch;
        gradient.clear();
        gradient.resize(self.tight.len(), 0.0);
        let own = [leaving as u32];
        let columns =
            leaving.checked_sub(self.reduced.len()).map_or(&own[..], |row| self.program.rows.row(row));
        for slot in columns.iter().map(|&column| self.slots[column as usize]).filter(|&slot| slot != OUTSIDE)
        {
            add_multiple(gradient, 1.0, self.inverse.row(slot as usize));
        }
        support.clear();
        for (slot, entry) in gradient.iter_mut().enumerate() {
            if entry.abs() > ZERO { support.push(slot) } else { *entry = 0.0 }
        }
    }

    /// How the leaving variable changes with each column outside the basis, while the tight rows stay tight.
    fn find_rates(&self, leaving: usize, scratch: &mut Scratch) {
        let Scratch { gradient, support, rates, steps, .. } = scratch;
        rates.clear();
        rates.resize(self.reduced.len(), 0.0);
        let own = leaving.checked_sub(self.reduced.len()).map(|row| (row, 1.0));
        for (row, rate) in support.iter().map(|&slot| (self.tight[slot], -gradient[slot])).chain(own) {
            self.program.rows.indices(row).for_each(|column| rates[column] += rate);
            *steps += self.program.rows.row(row).len();
        }
    }

    /// Moves the prices as far as raises the objective, so as to bring one variable within its limits. False if
    /// nothing would stop them.
    fn pivot(&mut self, leaving: usize, scratch: &mut Scratch) -> bool {
        let columns = self.reduced.len();
        let (low, high) = self.limits[leaving];
        let limit = if self.values[leaving] < low { low } else { high };
        let sign = (limit - self.values[leaving]).signum();
        self.find_gradient(leaving, scratch);
        self.find_rates(leaving, scratch);
        let Some((step, entering)) = self.ratio_test(leaving, limit - self.values[leaving], scratch) else {
            return false;
        };
        add_multiple(&mut self.reduced, -sign * step, &scratch.rates);
        for &slot in &scratch.support {
            self.prices[self.tight[slot]] -= sign * step * scratch.gradient[slot];
        }
        if let Some(row) = leaving.checked_sub(columns) {
            self.prices[row] += sign * step;
        }
        let pivot = match entering.checked_sub(columns) {
            _ if entering == leaving => 1.0,
            Some(_) => scratch.gradient[self.slots[entering] as usize],
            None => scratch.rates[entering],
        };
        let norm = dot(&scratch.gradient, &scratch.gradient) + f64::from(leaving >= columns);
        self.exchange(leaving, entering, pivot, true, scratch);
        let mut distance = 0.0;
        if entering == leaving {
            self.release(leaving - columns, sign > 0.0);
        } else {
            distance = (limit - self.values[leaving] - scratch.changes[leaving][2]) / pivot;
            match entering.checked_sub(columns) {
                Some(row) => self.release(row, sign * pivot < 0.0),
                None => self.reduced[entering] = 0.0,
            }
        }
        let scale = 1.0 / pivot;
        for (value, old, [change, product, flipped, _]) in
            izip!(&mut self.values, &mut self.norms, &scratch.changes)
        {
            *value += flipped + distance * change;
            let ratio = change * scale;
            let new = *old + ratio * (ratio * norm - 2.0 * product);
            *old = if new > 1e-3 { new } else { 1e-3 };
        }
        if entering != leaving {
            self.values[leaving] = limit;
            self.norms[entering] = (norm * scale * scale).max(1e-3);
        }
        scratch.steps += 3 * self.values.len();
        true
    }

    /// The length of the step and the variable that ends it, which is the leaving row itself if its price crosses its
    /// whole range. It lists the columns that flip on the way, and brings the objective up to date.
    fn ratio_test(&mut self, leaving: usize, shortfall: f64, scratch: &mut Scratch) -> Option<(f64, usize)> {
        let Scratch { gradient, support, rates, breakpoints, flips, .. } = scratch;
        let columns = self.reduced.len();
        let sign = shortfall.signum();
        let ranges = &self.program.ranges;
        breakpoints.clear();
        breakpoints
            .extend(leaving.checked_sub(columns).map(|row| (ranges[row].1 - ranges[row].0, 1.0, leaving)));
        // A breakpoint may be overshot by this, for the sake of a larger pivot (Harris, 1973).
        let play = 1e-14 * (1.0 + self.objective.abs());
        let mut furthest = breakpoints.first().map_or(f64::INFINITY, |own| own.0);
        for &slot in support.iter() {
            let row = self.tight[slot];
            let rate = gradient[slot].abs();
            let room = if sign * gradient[slot] < 0.0 {
                ranges[row].1 - self.prices[row]
            } else {
                self.prices[row] - ranges[row].0
            };
            if rate > LEAST_PIVOT && room <= furthest * rate {
                furthest = furthest.min((room.max(0.0) + play) / rate);
                breakpoints.push((room.max(0.0) / rate, rate, columns + row));
            }
        }
        let mut slope = shortfall.abs();
        for (column, (&rate, &reduced, &share)) in izip!(&*rates, &self.reduced, &self.values).enumerate() {
            let side = 1.0 - 2.0 * share;
            let rate = side * sign * rate;
            let room = side * reduced;
            if (rate > LEAST_PIVOT) & (room <= furthest * rate)
                && self.slots[column] == OUTSIDE
                && self.limits[column].0 < self.limits[column].1
            {
                breakpoints.push((room.max(0.0) / rate, rate, column));
                if rate >= slope {
                    furthest = furthest.min((room.max(0.0) + play) / rate);
                }
            }
        }
        breakpoints.retain(|point| point.0 <= furthest);
        breakpoints.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut left = slope;
        let passed = breakpoints.iter().position(|&(_, rate, variable)| {
            left -= rate;
            variable >= columns || left <= FEASIBLE
        });
        let mut passed = passed.or(breakpoints.len().checked_sub(1))?;
        let (first, rate, _) = breakpoints[passed];
        let near = breakpoints[passed..].iter().take_while(|point| point.0 <= first + play / rate);
        let mut chosen = *near.max_by(|a, b| a.1.total_cmp(&b.1))?;
        while chosen.1 < 1e-4 && passed > 0 {
            passed -= 1;
            chosen = breakpoints[passed];
        }
        flips.clear();
        let mut reached = 0.0;
        for &(step, rate, column) in &breakpoints[..passed] {
            self.objective += slope * (step - reached);
            reached = step;
            slope -= rate;
            flips.push(column);
        }
        self.objective += slope * (chosen.0 - reached);
        Some((chosen.0, chosen.2))
    }

    /// Changes the kernel. The leaving variable changes by `pivot` with the entering one, so each row of the inverse
    /// loses the multiple of the gradient that makes it independent of that. If asked, it also works out `changes`.
    fn exchange(
        &mut self,
        leaving: usize,
        entering: usize,
        pivot: f64,
        is_tracked: bool,
        scratch: &mut Scratch,
    ) {
        let Scratch { gradient, support, flips, changes, steps, .. } = scratch;
        let program = &*self.program;
        let columns = self.reduced.len();
        let is_exchange = leaving != entering;
        // How the entering variable and the flips push on the tight rows.
        let mut pushes = Vec::new();
        let mut flipped = Vec::new();
        let tight_rows = |column: usize| {
            program
                .columns
                .indices(column)
                .map(|row| self.slots[columns + row])
                .filter(|&slot| slot != OUTSIDE)
        };
        match entering < columns {
            true => pushes.extend(tight_rows(entering).map(|slot| slot as usize)),
            false => pushes.extend(is_exchange.then(|| self.slots[entering] as usize)),
        }
        let push = if entering < columns { -1.0 } else { 1.0 };
        let mut spread = |column: usize, change: [f64; 4], changes: &mut [[f64; 4]]| {
            changes[column] = change;
            let sums = &mut changes[columns..];
            for row in program.columns.indices(column) {
                (0..4).for_each(|lane| sums[row][lane] += change[lane]);
            }
            *steps += program.columns.row(column).len();
        };
        if is_tracked {
            changes.clear();
            changes.resize(self.values.len(), [0.0; 4]);
            for &column in flips.iter() {
                let change = 1.0 - 2.0 * self.values[column];
                flipped.extend(tight_rows(column).map(|slot| (slot as usize, change)));
                spread(column, [0.0, 0.0, change, 0.0], changes);
            }
            if entering < columns {
                spread(entering, [1.0, 0.0, 0.0, 0.0], changes);
            }
        }
        if is_exchange && leaving >= columns {
            self.inverse.push_column();
            support.push(gradient.len());
            gradient.push(-1.0);
        }
        let is_sparse = 4 * support.len() < gradient.len();
        for (row, &column) in self.inverse.rows_mut().zip(&self.basic) {
            let mut change = push * pushes.iter().map(|&slot| row[slot]).sum::<f64>();
            if change.abs() < ZERO {
                change = 0.0;
            }
            if is_tracked {
                let by_flips = -flipped.iter().map(|&(slot, change)| change * row[slot]).sum::<f64>();
                let product = match is_sparse {
                    _ if !is_exchange => 0.0,
                    true => support.iter().map(|&slot| row[slot] * gradient[slot]).sum(),
                    false => dot(row, gradient),
                };
                if change != 0.0 || product.abs() + by_flips.abs() > ZERO {
                    spread(column, [change, product, by_flips, 0.0], changes);
                }
            }
            match is_sparse {
                _ if change == 0.0 => {}
                true => support.iter().for_each(|&slot| row[slot] -= change / pivot * gradient[slot]),
                false => add_multiple(row, -change / pivot, gradient),
            }
        }
        *steps += self.basic.len() * (8 + support.len() / 3);
        if is_exchange {
            self.relabel(leaving, entering, gradient.iter().map(|entry| -entry / pivot));
        }
    }

    /// Ends an exchange. An entering column gets `row` as its row of the inverse.
    fn relabel(&mut self, leaving: usize, entering: usize, row: impl Iterator<Item = f64>) {
        let columns = self.reduced.len();
        if leaving >= columns {
            self.slots[leaving] = self.tight.len() as u32;
            self.tight.push(leaving - columns);
            self.limits[leaving] = (f64::NEG_INFINITY, f64::INFINITY);
        }
        if entering < columns {
            self.slots[entering] = self.basic.len() as u32;
            self.basic.push(entering);
            self.inverse.push_row(row);
        } else {
            let slot = std::mem::replace(&mut self.slots[entering], OUTSIDE);
            self.inverse.remove_column(slot as usize);
            self.tight.swap_remove(slot as usize);
            self.tight.get(slot as usize).into_iter().for_each(|&moved| self.slots[columns + moved] = slot);
        }
        if leaving < columns {
            let slot = std::mem::replace(&mut self.slots[leaving], OUTSIDE);
            self.inverse.remove_row(slot as usize);
            self.basic.swap_remove(slot as usize);
            self.basic.get(slot as usize).into_iter().for_each(|&moved| self.slots[moved] = slot);
        }
        self.pivots += 1;
    }
}
