//! Solves with the kernel's inverse, and keeps it true as lines enter and leave.
//!
//! A basic variable is a linear function of the tight rows' sums, and its coefficients are its *gradient*. A basic
//! share's gradient is its row of the inverse, and a row's is the sum of those of its basic columns.

use super::inverse::{add_multiple, dot, dot_and_add};
use super::{OUTSIDE, Scratch, Simplex};

/// Smaller entries are rounding errors.
const ZERO: f64 = 1e-11;

impl Simplex {
    pub(super) fn find_gradient(&self, leaving: usize, scratch: &mut Scratch) {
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
    pub(super) fn find_rates(&self, leaving: usize, scratch: &mut Scratch) {
        let Scratch { gradient, support, rates, steps, .. } = scratch;
        rates.clear();
        rates.resize(self.reduced.len(), 0.0);
        let own = leaving.checked_sub(self.reduced.len()).map(|row| (row, 1.0));
        for (row, rate) in support.iter().map(|&slot| (self.tight[slot], -gradient[slot])).chain(own) {
            self.program.rows.indices(row).for_each(|column| rates[column] += rate);
            *steps += self.program.rows.row(row).len();
        }
    }

    /// Changes the kernel. The leaving variable changes by `pivot` with the entering one, so each row of the inverse
    /// loses the multiple of the gradient that makes it independent of that. If asked, it also works out `changes`.
    pub(super) fn exchange(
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
            *steps += 2 * program.columns.row(column).len();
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
            let by_flips = -flipped.iter().map(|&(slot, change)| change * row[slot]).sum::<f64>();
            let factor = -change / pivot;
            let product = match is_sparse {
                _ if !is_exchange => 0.0,
                true => support.iter().fold(0.0, |sum, &slot| {
                    let old = row[slot];
                    row[slot] += factor * gradient[slot];
                    sum + old * gradient[slot]
                }),
                false if change == 0.0 => dot(row, gradient),
                false => dot_and_add(row, factor, gradient),
            };
            if is_tracked && (change != 0.0 || product.abs() + by_flips.abs() > ZERO) {
                spread(column, [change, product, by_flips, 0.0], changes);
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
