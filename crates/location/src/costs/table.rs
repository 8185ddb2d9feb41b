//! Some of the trips between customers and sites, as a sparse matrix in compressed rows.

use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use partita_core::{Budget, Error, Param, Result, Status};
use rayon::prelude::*;

/// The most trips in a table, unless its maker is given a lower limit. Each takes 12 bytes, and twice that while
/// the table is made.
pub const MAX_PAIRS: usize = 250_000_000;

/// The rows that one task fills.
const BLOCK: usize = 512;

/// Numbers of customers or of sites, each with a cost.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trips {
    pub others: Vec<u32>,
    pub costs: Vec<f64>,
}

impl Trips {
    #[inline]
    pub fn push(&mut self, other: usize, cost: f64) {
        self.others.push(other as u32);
        self.costs.push(cost);
    }
}

/// A row for each customer, with its cheapest trip first, and equal ones in the order of their sites.
#[derive(Clone, Debug)]
pub struct CostTable {
    /// Where each row begins, and the last one ends.
    starts: Vec<usize>,
    trips: Trips,
    is_partial: bool,
}

/// Counts the trips of a table as threads find them.
struct Quota {
    found: AtomicUsize,
    most: usize,
}

impl Quota {
    fn take(&self, trips: usize) -> Result<()> {
        if self.found.fetch_add(trips, Ordering::Relaxed) + trips <= self.most {
            return Ok(());
        }
        Err(Error::limit(format!(
            "this needs over {} million pairs of a customer and a site. Give fewer of either, or a shorter {}",
            self.most.div_ceil(1_000_000),
            Param::Within
        )))
    }
}

impl CostTable {
    /// `fill` adds a customer's trips as (site, cost), in any order.
    pub(crate) fn by_customer(
        customers: usize,
        most_pairs: usize,
        fill: impl Fn(usize, &mut Vec<(u32, f64)>) + Sync,
    ) -> Result<Self> {
        let quota = Quota { found: AtomicUsize::new(0), most: most_pairs };
        let block = |first: usize| {
            let (mut lengths, mut trips, mut row) = (Vec::new(), Trips::default(), Vec::new());
            for customer in first..customers.min(first + BLOCK) {
                fill(customer, &mut row);
                quota.take(row.len())?;
                sort(&mut row);
                lengths.push(row.len());
                row.drain(..).for_each(|(site, cost)| trips.push(site as usize, cost));
            }
            Ok((lengths, trips))
        };
        let blocks: Vec<_> =
            (0..customers).into_par_iter().step_by(BLOCK).map(block).collect::<Result<_>>()?;
        let starts = running_sums(blocks.iter().flat_map(|(lengths, _)| lengths.iter().copied()));
        let total = starts[customers];
        let mut all = Trips { others: Vec::with_capacity(total), costs: Vec::with_capacity(total) };
        for (_, trips) in blocks {
            all.others.extend(trips.others);
            all.costs.extend(trips.costs);
        }
        Ok(Self { starts, trips: all, is_partial: false })
    }

    /// `search` gives the trips to a site by their customers. It may work in a space that `workspace` made.
    pub(crate) fn by_site<W>(
        (customers, sites): (usize, usize),
        most_pairs: usize,
        budget: &Budget,
        workspace: impl Fn() -> W + Sync,
        search: impl Fn(&mut W, usize) -> Result<Trips> + Sync,
    ) -> Result<Self> {
        let quota = Quota { found: AtomicUsize::new(0), most: most_pairs };
        // A workspace may be as large as a road network, so there is one to a thread, and they share a queue.
        let next = AtomicUsize::new(0);
        let work = |_| {
            let (mut space, mut columns) = (workspace(), Vec::new());
            while !budget.is_interrupted() {
                let site = next.fetch_add(1, Ordering::Relaxed);
                if site >= sites {
                    break;
                }
                budget.report(Status::Steps {
                    stage: "Measuring trips to the sites",
                    done: site,
                    total: sites,
                });
                let mut trips = search(&mut space, site)?;
                quota.take(trips.costs.len())?;
                trips.others.shrink_to_fit();
                trips.costs.shrink_to_fit();
                columns.push((site as u32, trips));
            }
            Ok(columns)
        };
        let threads = rayon::current_num_threads().min(sites);
        let columns: Vec<_> = (0..threads).into_par_iter().map(work).collect::<Result<_>>()?;
        let columns = columns.into_iter().flatten().collect_vec();
        Ok(Self { is_partial: columns.len() < sites, ..Self::transposed(customers, columns) })
    }

    pub(super) fn transposed(customers: usize, columns: Vec<(u32, Trips)>) -> Self {
        let mut lengths = vec![0; customers];
        columns.iter().flat_map(|(_, trips)| &trips.others).for_each(|&row| lengths[row as usize] += 1);
        let starts = running_sums(lengths.into_iter());
        let mut all = Trips { others: vec![0; starts[customers]], costs: vec![0.0; starts[customers]] };
        let mut free = starts.clone();
        for (site, trips) in columns {
            for (customer, cost) in trips.others.into_iter().zip(trips.costs) {
                let slot = &mut free[customer as usize];
                (all.others[*slot], all.costs[*slot]) = (site, cost);
                *slot += 1;
            }
        }
        let (mut sites, mut costs) = (&mut all.others[..], &mut all.costs[..]);
        let rows = starts.windows(2).map(|ends| {
            let length = ..ends[1] - ends[0];
            sites.split_off_mut(length).zip(costs.split_off_mut(length)).expect("the rows make up the table")
        });
        rows.collect_vec().into_par_iter().for_each_init(Vec::new, |row, (sites, costs)| {
            row.extend(sites.iter().copied().zip(costs.iter().copied()));
            sort(row);
            row.drain(..).enumerate().for_each(|(slot, trip)| (sites[slot], costs[slot]) = trip);
        });
        Self { starts, trips: all, is_partial: false }
    }

    pub fn customers(&self) -> usize {
        self.starts.len() - 1
    }

    /// How many trips it holds.
    pub fn pairs(&self) -> usize {
        self.trips.costs.len()
    }

    /// Whether the trips to some sites are missing, because the work was interrupted.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// A customer's sites, and what each costs.
    #[inline]
    pub fn row(&self, customer: usize) -> (&[u32], &[f64]) {
        let range = self.starts[customer]..self.starts[customer + 1];
        (&self.trips.others[range.clone()], &self.trips.costs[range])
    }

    /// The same, as (site, cost).
    #[inline]
    pub fn trips(&self, customer: usize) -> impl ExactSizeIterator<Item = (usize, f64)> + Clone {
        let (sites, costs) = self.row(customer);
        sites.iter().zip(costs).map(|(&site, &cost)| (site as usize, cost))
    }
}

fn sort(row: &mut [(u32, f64)]) {
    // The bits of a float that is not negative sort as it does.
    row.sort_unstable_by_key(|&(site, cost)| (cost.to_bits(), site));
}

/// 0, and then the sum up to each length.
fn running_sums(lengths: impl Iterator<Item = usize>) -> Vec<usize> {
    let sums = lengths.scan(0, |sum, length| {
        *sum += length;
        Some(*sum)
    });
    std::iter::once(0).chain(sums).collect()
}
