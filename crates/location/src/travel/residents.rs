//! Points of demand, filed under the Euclidean cell that each lies in.

use std::sync::Arc;

use partita_geometry::plane::{Bounds, Vector};
use partita_geometry::voronoi::planar::DynamicDiagram;
use rayon::prelude::*;

use crate::demand::Customer;
use crate::instance::Instance;

/// A customer in a cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resident {
    pub at: Vector,
    pub weight: f64,
    /// To the cell's site.
    pub distance: f64,
    /// Its place in the list of customers.
    pub customer: u32,
    cell: u32,
    /// Whether another site may be as near.
    pub is_tied: bool,
}

impl Resident {
    /// A new site wins the customer from inside this radius: strictly nearer than now, and within reach.
    #[inline]
    pub fn radius(&self, instance: &Instance) -> f64 {
        (self.distance - instance.tie()).min(instance.reach + instance.tie())
    }
}

/// The residents of one cell.
#[derive(Debug, Default)]
pub(crate) struct Residents {
    pub all: Vec<Resident>,
    pub weight: f64,
}

/// The residents of every cell.
#[derive(Clone, Debug)]
pub(crate) struct Population(pub Vec<Arc<Residents>>);

impl Population {
    pub fn new(customers: &[Customer], diagram: &DynamicDiagram, tie: f64) -> Self {
        let resident = |(&Customer { at, weight }, customer): (&Customer, u32)| {
            (weight > 0.0).then_some(Resident {
                at,
                weight,
                distance: 0.0,
                customer,
                cell: 0,
                is_tied: false,
            })
        };
        let mut residents: Vec<Resident> = customers.iter().zip(0..).filter_map(resident).collect();
        // In this order each is a step or two from the cell of the last, and the cells stay in the processor's cache.
        let bounds = Bounds::around(residents.iter().map(|resident| resident.at));
        residents.iter_mut().for_each(|resident| resident.cell = z_order(resident.at, &bounds));
        residents.par_sort_unstable_by_key(|resident| (resident.cell, resident.customer));
        let mut population = Self(vec![Arc::default(); diagram.cells().len()]);
        population.file(residents, diagram, tie, |_| None);
        population
    }

    /// Files again the residents of some cells that have changed.
    pub fn update(&mut self, changed: &[usize], diagram: &DynamicDiagram, tie: f64) {
        self.0.resize(diagram.cells().len(), Arc::default());
        let mut moving = Vec::new();
        changed.iter().for_each(|&cell| moving.extend_from_slice(&std::mem::take(&mut self.0[cell]).all));
        let heir = changed.iter().copied().find(|&cell| diagram.has_cell(cell));
        self.file(moving, diagram, tie, |old| Some(old).filter(|&cell| diagram.has_cell(cell)).or(heir));
    }

    /// `hint` gives a cell near to a resident, from the one that it was in. Without one, the last resident's serves.
    fn file(
        &mut self,
        mut residents: Vec<Resident>,
        diagram: &DynamicDiagram,
        tie: f64,
        hint: impl Fn(usize) -> Option<usize> + Sync,
    ) {
        let settle = |last: Option<usize>, resident: &mut Resident| {
            let cell = diagram
                .nearest(&resident.at.into(), hint(resident.cell as usize).or(last))
                .expect("there is always a cell");
            let site = |cell: usize| diagram.cells()[cell].site.high;
            let distance = resident.at.distance(site(cell));
            let as_near =
                |other: usize| (resident.at - site(other)).length_squared() <= (distance + tie).powi(2);
            let is_tied = diagram.cells()[cell].polygon.neighbours().any(as_near);
            *resident = Resident { distance, cell: cell as u32, is_tied, ..*resident };
            Some(cell)
        };
        residents.par_chunks_mut(1024).for_each(|chunk| _ = chunk.iter_mut().fold(None, settle));
        residents.par_sort_unstable_by_key(|resident| (resident.cell, resident.customer));
        for run in residents.chunk_by(|a, b| a.cell == b.cell) {
            // On a border, rounding can send a resident to a cell that did not change.
            let all = [&self.0[run[0].cell as usize].all, run].concat();
            self.0[run[0].cell as usize] =
                Arc::new(Residents { weight: all.iter().map(|resident| resident.weight).sum(), all });
        }
    }
}

/// A point's place along Morton's Z-shaped curve through a box: the bits of its coordinates, interleaved.
fn z_order(point: Vector, bounds: &Bounds) -> u32 {
    let [x, y] = [0, 1].map(|axis| {
        // A box with no width gives NaN, which becomes 0.
        let step = u32::from(((point[axis] - bounds.low[axis]) / bounds.size()[axis] * 65_535.0) as u16);
        let masks = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
        masks.into_iter().fold(step, |bits, (shift, mask)| (bits | bits << shift) & mask)
    });
    x | y << 1
}

/// The numbers of some points, in the order of that curve.
pub(crate) fn in_z_order(points: &[Vector]) -> Vec<u32> {
    let bounds = Bounds::around(points.iter().copied());
    let mut order: Vec<(u32, u32)> = points.iter().map(|&at| z_order(at, &bounds)).zip(0..).collect();
    order.par_sort_unstable();
    order.into_iter().map(|(_, number)| number).collect()
}
