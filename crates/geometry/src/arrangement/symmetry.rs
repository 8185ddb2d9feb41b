//! The projective symmetries of an arrangement, found from its rows alone.
//!
//! The hyperplanes of a central arrangement are n vectors, each known up to scale. A symmetry is a linear map
//! that permutes their lines. In radial isotropic position, which Tyler's iteration approaches ("A
//! distribution-free M-estimator of multivariate scatter", 1987), every such map is orthogonal, and so keeps
//! the cosines between the vectors. Where the iteration does not converge, that still holds for the maps that
//! keep the vectors' given scales.
//!
//! The maps that keep the cosines come from a backtrack over the images of a base, as a chain of stabilisers
//! (Plesken and Souvignier, "Computing isometries of lattices", 1997). Floats only suggest a map: each
//! generator is confirmed in rationals. A symmetry that is missed costs time, and never changes a count.
//!
//! A *point* is a vector with a sign: 2i is vector i, and 2i + 1 its opposite.

use itertools::Itertools;
use partita_core::{Budget, Meter};
use rustc_hash::FxHashMap;

use crate::{Rational, Scalar, linear};

/// The most vectors, and their greatest length, for which symmetries are sought. The tables grow with the
/// product of the second and the square of the first.
const MAX_VECTORS: usize = 1024;
const MAX_RANK: usize = 24;
/// The steps of the backtrack, after which it keeps what it has.
const MAX_STEPS: u64 = 300_000_000;
/// Cosines this close count as equal.
const TOLERANCE: f64 = 1e-9;

/// The image of each point.
type Permutation = Vec<u16>;

/// A group of symmetries, as a chain of stabilisers.
pub struct Symmetries {
    cosines: Cosines,
    chain: Vec<Level>,
}

/// The orbit of one base point, under the symmetries that fix the base points before it.
struct Level {
    base: usize,
    /// For each point of the orbit, a symmetry that takes it to the base point.
    to_base: Vec<Permutation>,
    /// For each point, its cosines with those of the orbit, end to end.
    cosines: Vec<u32>,
}

impl Symmetries {
    /// Those of distinct canonical `vectors`, which lie end to end and span their space. `None` where most
    /// vectors are plainly like no other, or past the limits.
    pub fn of(vectors: &[i64], rank: usize, budget: &Budget) -> Option<Self> {
        let count = vectors.len() / rank;
        if count > MAX_VECTORS || rank > MAX_RANK {
            return None;
        }
        let units = isotropic(vectors, rank);
        let moment = |u: &[f64]| units.chunks_exact(rank).map(|v| f64::dot(u, v).powi(4)).sum();
        let kinds = classes(&units.chunks_exact(rank).map(moment).collect_vec()).into_iter().max()?;
        if 2 * kinds as usize > count {
            return None;
        }
        let cosines = Cosines::of(&units, rank);
        let chain = Backtrack::new(vectors, rank, &cosines, budget)?.chain();
        Some(Self { cosines, chain })
    }

    /// The number of symmetries, where a map and its negative count as one.
    pub fn order(&self) -> f64 {
        self.chain.iter().map(|level| level.to_base.len() as f64).product::<f64>() / 2.0
    }

    /// About the nanoseconds of [`Self::representative`] for a set of this size.
    pub fn cost(&self, size: usize) -> usize {
        size * (2 * size + self.chain.iter().map(|level| level.to_base.len() + 10).sum::<usize>())
    }

    /// The image of a set of vectors under one of the symmetries, sorted. The sets of an orbit nearly always
    /// have the same image.
    ///
    /// Each level colours the points of its orbit by how they lie to the set and to the earlier base points,
    /// and moves the one of least colour to the base. That is the first branch of individualisation and
    /// refinement (McKay and Piperno, "Practical graph isomorphism, II", 2014). The other branches matter only
    /// where colours tie although no symmetry of the set joins the points.
    pub fn representative(&self, set: &[u16]) -> Vec<u16> {
        let mut points = set.iter().flat_map(|&v| [2 * v as usize, 2 * v as usize + 1]).collect_vec();
        let colour_of = |&p: &usize| sum(points.iter().map(|&q| self.cosines.between(p, q).into()));
        let mut colours = points.iter().map(colour_of).collect_vec();
        let mut orbit_colours = Vec::new();
        for level in &self.chain {
            let size = level.to_base.len();
            orbit_colours.clear();
            orbit_colours.resize(size, 0u32);
            for (&point, &colour) in points.iter().zip(&colours) {
                for (total, &cosine) in orbit_colours.iter_mut().zip(&level.cosines[point * size..][..size]) {
                    *total = total.wrapping_add(cosine.wrapping_mul(colour as u32 | 1));
                }
            }
            let symmetry = &level.to_base[orbit_colours.iter().position_min().expect("it has the base")];
            for (point, colour) in points.iter_mut().zip(&mut colours) {
                *point = symmetry[*point].into();
                *colour = mix(*colour, self.cosines.between(level.base, *point));
            }
        }
        points.iter().step_by(2).map(|&point| (point / 2) as u16).sorted_unstable().collect()
    }
}

fn sum(hashes: impl Iterator<Item = u64>) -> u64 {
    hashes.fold(0, u64::wrapping_add)
}

/// A hash of both. It is far from linear, so that sums of such hashes tell multisets apart.
fn mix(hash: u64, more: u32) -> u64 {
    let product = u128::from(hash ^ 0x9e37_79b9_7f4a_7c15)
        * u128::from((u64::from(more) << 20) ^ 0xd6e8_feb8_6659_fd93);
    product as u64 ^ (product >> 64) as u64
}

/// Unit vectors, by making the columns orthonormal and the rows of length 1 in turn.
fn isotropic(vectors: &[i64], rank: usize) -> Vec<f64> {
    let mut entries = vectors.iter().map(|&x| x as f64).collect_vec();
    let mut lengths = vec![0.0; vectors.len() / rank];
    for _ in 0..200 {
        for column in 0..rank {
            for earlier in 0..column {
                let along: f64 = entries.chunks_exact(rank).map(|row| row[column] * row[earlier]).sum();
                entries.chunks_exact_mut(rank).for_each(|row| row[column] -= along * row[earlier]);
            }
            let length = entries.chunks_exact(rank).map(|row| row[column].powi(2)).sum::<f64>().sqrt();
            entries.chunks_exact_mut(rank).for_each(|row| row[column] /= length);
        }
        let mut change: f64 = 0.0;
        for (row, last) in entries.chunks_exact_mut(rank).zip(&mut lengths) {
            let length = f64::dot(row, row).sqrt();
            row.iter_mut().for_each(|x| *x /= length);
            change = change.max((length - std::mem::replace(last, length)).abs());
        }
        if change < 1e-14 {
            break;
        }
    }
    entries
}

/// For each value of at least 0, the number of gaps between it and 0 that are wider than the tolerance.
fn classes(values: &[f64]) -> Vec<u32> {
    let mut found = vec![0; values.len()];
    let (mut class, mut last) = (0, 0.0);
    for i in (0..values.len()).sorted_unstable_by(|&a, &b| values[a].total_cmp(&values[b])) {
        class += u32::from(values[i] - last > TOLERANCE);
        (found[i], last) = (class, values[i]);
    }
    found
}

/// A hash of the cosine between any two points.
struct Cosines {
    vectors: usize,
    /// For each pair of vectors, with the same sign and with opposite ones.
    hashes: Vec<[u32; 2]>,
}

impl Cosines {
    fn of(units: &[f64], rank: usize) -> Self {
        let rows = units.chunks_exact(rank);
        let cosines = rows.clone().cartesian_product(rows).map(|(u, v)| f64::dot(u, v)).collect_vec();
        let sizes = classes(&cosines.iter().map(|cosine| cosine.abs()).collect_vec());
        let hashes = cosines.iter().zip(sizes).map(|(&cosine, size)| {
            [cosine, -cosine].map(|signed| mix(size.into(), u32::from(size > 0 && signed > 0.0)) as u32)
        });
        Self { vectors: units.len() / rank, hashes: hashes.collect() }
    }

    fn points(&self) -> usize {
        2 * self.vectors
    }

    fn between(&self, p: usize, q: usize) -> u32 {
        self.hashes[p / 2 * self.vectors + q / 2][(p ^ q) & 1]
    }

    /// The colours of the points, once they also tell how each lies to `fixed`.
    fn refined(&self, colours: &[u64], fixed: usize) -> Vec<u64> {
        colours.iter().enumerate().map(|(p, &colour)| mix(colour, self.between(fixed, p))).collect()
    }
}

struct Backtrack<'a> {
    vectors: &'a [i64],
    rank: usize,
    cosines: &'a Cosines,
    /// The reduced echelon form of the matrix whose columns are the vectors.
    echelon: Vec<Vec<Rational>>,
    base: Vec<usize>,
    /// The colours before each base point is fixed, and after the last, when they all differ.
    colours: Vec<Vec<u64>>,
    meter: Meter,
}

impl<'a> Backtrack<'a> {
    fn new(vectors: &'a [i64], rank: usize, cosines: &'a Cosines, budget: &Budget) -> Option<Self> {
        let points = 0..cosines.points();
        let colour_of = |p| sum(points.clone().map(|q| cosines.between(p, q).into()));
        let (mut base, mut colours) = (Vec::new(), vec![points.clone().map(colour_of).collect_vec()]);
        loop {
            // A large orbit tells sets apart best.
            let last = &colours[base.len()];
            let sizes = last.iter().counts();
            let next = points.clone().max_by_key(|&p| sizes[&last[p]])?;
            if sizes[&last[next]] == 1 {
                break;
            }
            if base.len() == rank {
                return None; // Floats cannot tell two of the vectors apart.
            }
            colours.push(cosines.refined(last, next));
            base.push(next);
        }
        let echelon = echelon(vectors, rank, 0..cosines.vectors);
        Some(Self { vectors, rank, cosines, echelon, base, colours, meter: Meter::new(budget, MAX_STEPS) })
    }

    fn chain(mut self) -> Vec<Level> {
        let (mut generators, mut chain) = (Vec::new(), Vec::new());
        for depth in (0..self.base.len()).rev() {
            let (base, colours) = (self.base[depth], self.colours[depth].clone());
            let mut orbit = transversal(base, &generators, colours.len());
            for image in colours.iter().positions(|&colour| colour == colours[base]) {
                if orbit[image].is_none()
                    && let Some(found) = self.taking(depth, &colours, image)
                {
                    generators.push(found);
                    orbit = transversal(base, &generators, colours.len());
                }
            }
            let members = orbit.iter().positions(Option::is_some).collect_vec();
            let cosines = (0..colours.len()).cartesian_product(&members);
            chain.push(Level {
                base,
                cosines: cosines.map(|(p, &q)| self.cosines.between(p, q)).collect(),
                to_base: orbit.into_iter().flatten().collect(),
            });
        }
        chain.reverse();
        chain
    }

    /// A symmetry that takes base point `depth` to `image`, and the earlier ones to where `colours` show.
    fn taking(&mut self, depth: usize, colours: &[u64], image: usize) -> Option<Permutation> {
        self.meter.spend(4 * colours.len()).ok()?;
        let (colours, next) = (self.cosines.refined(colours, image), depth + 1);
        if sum(colours.iter().copied()) != sum(self.colours[next].iter().copied()) {
            return None;
        }
        if let Some(&base) = self.base.get(next) {
            let wanted = self.colours[next][base];
            let mut images = colours.iter().positions(|&colour| colour == wanted);
            return images.find_map(|image| self.taking(next, &colours, image));
        }
        self.meter.spend(20 * self.rank * self.vectors.len()).ok()?;
        let points: FxHashMap<u64, u16> = colours.into_iter().zip(0..).collect();
        let found: Permutation =
            self.colours[next].iter().map(|colour| points.get(colour).copied()).collect::<Option<_>>()?;
        let keeps_opposites = found.as_chunks().0.iter().all(|[p, q]| p ^ q == 1);
        let images = found.iter().step_by(2).map(|&point| usize::from(point / 2));
        let is_linear = || differ_by_scales(&self.echelon, &echelon(self.vectors, self.rank, images));
        (keeps_opposites && is_linear()).then_some(found)
    }
}

/// For each point of the orbit of `base`, a product of the generators and their inverses that takes it there.
fn transversal(base: usize, generators: &[Permutation], points: usize) -> Vec<Option<Permutation>> {
    let mut to_base = vec![None; points];
    to_base[base] = Some((0..points as u16).collect_vec());
    let mut waiting = vec![base];
    while let Some(point) = waiting.pop() {
        for generator in generators {
            let image = usize::from(generator[point]);
            if to_base[image].is_none() {
                let mut product = vec![0; points];
                for (&from, &to) in generator.iter().zip(to_base[point].iter().flatten()) {
                    product[usize::from(from)] = to;
                }
                to_base[image] = Some(product);
                waiting.push(image);
            }
        }
    }
    to_base
}

fn echelon(vectors: &[i64], rank: usize, order: impl Iterator<Item = usize> + Clone) -> Vec<Vec<Rational>> {
    linear::reduce(
        (0..rank).map(|axis| order.clone().map(|v| vectors[v * rank + axis].into()).collect()).collect(),
    )
}

/// Whether scaling the rows and columns of one matrix gives the other. Of two echelon forms, that says that a
/// linear map takes each column of the first matrix to a multiple of that column of the second.
fn differ_by_scales(first: &[Vec<Rational>], second: &[Vec<Rational>]) -> bool {
    let mut column_scales: Vec<Option<Rational>> = vec![None; first[0].len()];
    let mut rows = first.iter().zip(second).collect_vec();
    while !rows.is_empty() {
        // A row that meets a scaled column has its scale forced. If none does, any row's is free.
        let forced = rows.iter().enumerate().find_map(|(place, (a, b))| {
            let mut entries = a.iter().zip(*b).zip(&column_scales).filter(|((a, _), _)| !a.is_zero());
            entries.find_map(|((a, b), scale)| Some((place, b / a / scale.as_ref()?)))
        });
        let (place, row_scale) = forced.unwrap_or((0, Rational::ONE));
        let (from, to) = rows.swap_remove(place);
        for ((a, b), scale) in from.iter().zip(to).zip(&mut column_scales) {
            if a.is_zero() != b.is_zero() || row_scale.is_zero() {
                return false;
            }
            if !a.is_zero() {
                let needed = b / a / &row_scale;
                if *scale.get_or_insert_with(|| needed.clone()) != needed {
                    return false;
                }
            }
        }
    }
    true
}
