//! One step of the dual simplex method.
//!
//! The prices move along the leaving variable's gradient, and the objective rises at the rate of that variable's
//! shortfall. Each column whose reduced cost passes 0 flips to its other end, and takes its own rate off that slope. The
//! step ends where the slope does, or where a price meets the end of its range.

use itertools::izip;

use super::inverse::{add_multiple, dot};
use super::{FEASIBLE, OUTSIDE, Scratch, Simplex};

const LEAST_PIVOT: f64 = 1e-7;

impl Simplex {
    /// Moves the prices as far as raises the objective, so as to bring one variable within its limits. False if
    /// nothing would stop them.
    pub(super) fn pivot(&mut self, leaving: usize, scratch: &mut Scratch) -> bool {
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
}
