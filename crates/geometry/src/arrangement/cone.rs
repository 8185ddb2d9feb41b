//! A convex cell held by its generators, and cut by the double description method.
//!
//! A point x is the ray through (x, 1), and a direction the ray through (x, 0), so that bounded and
//! unbounded cells are alike: each is a full-dimensional cone, spanned by its extreme rays and by
//! the whole lines that it still contains. All arithmetic is in integers.
//!
//! The method is Motzkin's, with the combinatorial test of adjacency from Fukuda and Prodon ("Double
//! description method revisited", 1996). With r rays, a cut that misses takes O(r) signs, and one that
//! splits tests O(r²) pairs, each against up to r rays.

use std::cmp::Ordering;
use std::rc::Rc;

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};
use itertools::Itertools;
use partita_core::{Meter, Termination};

use super::Side;
use super::rows::Integer;
use crate::Rational;
use crate::predicates::Interval;

/// The most memory that the rays of one cone may take. Their number can grow exponentially with the dimension.
pub const MAX_BYTES: usize = 64 << 20;

/// A cut stops if its meter does, and is out of work if its halves would pass [`MAX_BYTES`].
type Stoppable<T> = Result<T, Termination>;

/// Integer coordinates beside their estimates.
#[derive(Debug)]
pub struct Homogeneous {
    exact: Vec<IBig>,
    near: Vec<Interval>,
    /// About the memory that it takes.
    bytes: usize,
}

impl Homogeneous {
    pub fn new(exact: Vec<IBig>) -> Self {
        let bytes = exact.iter().map(|x| size_of::<(IBig, Interval)>() + x.bit_len() / 8).sum();
        Self { near: exact.iter().map(|x| Interval::of(&x.clone().into())).collect(), exact, bytes }
    }

    fn dot(&self, other: &[IBig]) -> IBig {
        self.exact.iter().zip(other).map(|(a, b)| a * b).sum()
    }

    fn sign_of_dot(&self, other: &Self) -> Ordering {
        let estimate =
            self.near.iter().zip(&other.near).fold(Interval::default(), |sum, (&a, &b)| sum + a * b);
        estimate.sign().unwrap_or_else(|| self.dot(&other.exact).cmp(&IBig::ZERO))
    }

    /// The combination of `self` and `along` that lies on `wall`. `along` must be on its + side.
    fn moved_onto(&self, wall: &Self, along: &Self, meter: &mut Meter) -> Stoppable<Rc<Self>> {
        meter.spend(20 * along.bytes)?;
        let (here, there) = (wall.dot(&self.exact), wall.dot(&along.exact));
        let entry = |(x, y)| IBig::cross(&there, x, &here, y);
        let mut exact: Vec<IBig> = self.exact.iter().zip(&along.exact).map(entry).collect();
        IBig::make_coprime(&mut exact);
        Ok(Rc::new(Self::new(exact)))
    }

    fn negated(&self) -> Rc<Self> {
        Rc::new(Self {
            exact: self.exact.iter().map(|x| -x).collect(),
            near: self.near.iter().map(|&x| -x).collect(),
            bytes: self.bytes,
        })
    }

    fn weight(&self) -> &IBig {
        &self.exact[self.exact.len() - 1]
    }
}

/// Stands for the wall at infinity among the numbers of rows.
const HORIZON: usize = usize::MAX;

#[derive(Clone, Debug)]
struct Ray {
    at: Rc<Homogeneous>,
    /// The rows that have cut the cone and that pass through this ray.
    walls: Vec<usize>,
}

impl Ray {
    fn on(at: Rc<Homogeneous>, walls: &[usize], row: usize) -> Self {
        Self { at, walls: walls.iter().copied().chain([row]).collect() }
    }
}

#[derive(Clone, Debug)]
pub struct Cone {
    lines: Vec<Rc<Homogeneous>>,
    rays: Vec<Ray>,
}

/// What a hyperplane does to a cone.
pub enum ConeCut {
    Misses(Side),
    Splits { plus: Cone, minus: Cone },
}

impl Cone {
    pub(crate) fn whole_space(dimension: usize) -> Self {
        let unit =
            |axis| Rc::new(Homogeneous::new((0..=dimension).map(|i| u8::from(i == axis).into()).collect()));
        Self {
            lines: (0..dimension).map(unit).collect(),
            rays: vec![Ray { at: unit(dimension), walls: Vec::new() }],
        }
    }

    /// Cuts by the hyperplane `wall`·(x, 1) = 0, which is row number `row`.
    pub fn cut(&self, row: usize, wall: &Homogeneous, meter: &mut Meter) -> Stoppable<ConeCut> {
        meter.spend(4 * self.rays.len() * wall.exact.len())?;
        if let Some(crossed) = self.lines.iter().position(|line| wall.sign_of_dot(line).is_ne()) {
            return self.cut_line(crossed, row, wall, meter);
        }
        let mut strict = self.rays.iter().map(|ray| wall.sign_of_dot(&ray.at)).filter(|sign| sign.is_ne());
        let first = strict.next().expect("no hyperplane holds a full-dimensional cone");
        if strict.all(|sign| sign == first) {
            Ok(ConeCut::Misses(Side::plus_if(first.is_gt())))
        } else {
            self.cut_rays(row, wall, meter)
        }
    }

    /// The crossed line breaks into two rays, and all else slides along it onto the wall.
    fn cut_line(
        &self,
        crossed: usize,
        row: usize,
        wall: &Homogeneous,
        meter: &mut Meter,
    ) -> Stoppable<ConeCut> {
        let mut lines = self.lines.clone();
        let line = lines.remove(crossed);
        let up = if wall.sign_of_dot(&line).is_gt() { line } else { line.negated() };
        let lines: Vec<_> = lines.iter().map(|line| line.moved_onto(wall, &up, meter)).try_collect()?;
        let slide = |ray: &Ray| ray.at.moved_onto(wall, &up, meter).map(|at| Ray::on(at, &ray.walls, row));
        let slid: Vec<_> = self.rays.iter().map(slide).try_collect()?;
        let walls = self.walls().chain([HORIZON]).collect_vec();
        let half = |at| Self {
            lines: lines.clone(),
            rays: [&slid[..], &[Ray { at, walls: walls.clone() }]].concat(),
        };
        Ok(ConeCut::Splits { minus: half(up.negated()), plus: half(up) })
    }

    fn cut_rays(&self, row: usize, wall: &Homogeneous, meter: &mut Meter) -> Stoppable<ConeCut> {
        let (mut plus, mut minus, mut on) = (Vec::new(), Vec::new(), Vec::new());
        for ray in &self.rays {
            match wall.sign_of_dot(&ray.at) {
                Ordering::Greater => plus.push(ray),
                Ordering::Less => minus.push(ray),
                Ordering::Equal => on.push(Ray::on(Rc::clone(&ray.at), &ray.walls, row)),
            }
        }
        let mut bytes = self.bytes();
        for (above, below) in plus.iter().cartesian_product(&minus) {
            meter.spend(above.walls.len() * below.walls.len())?;
            if let Some(walls) = self.edge(above, below) {
                meter.spend(self.rays.len() * walls.len())?;
                let at = below.at.moved_onto(wall, &above.at, meter)?;
                bytes += at.bytes;
                if bytes > MAX_BYTES {
                    return Err(Termination::OutOfWork);
                }
                on.push(Ray::on(at, &walls, row));
            }
        }
        let half = |rays: Vec<&Ray>| Self {
            lines: self.lines.clone(),
            rays: rays.into_iter().chain(&on).cloned().collect(),
        };
        Ok(ConeCut::Splits { plus: half(plus), minus: half(minus) })
    }

    /// About the memory that it takes, counting what it shares with other cones.
    pub fn bytes(&self) -> usize {
        self.lines.iter().chain(self.rays.iter().map(|ray| &ray.at)).map(|vector| vector.bytes).sum()
    }

    /// The walls that two rays share, if an edge joins them: if no third ray lies on all of those.
    fn edge(&self, a: &Ray, b: &Ray) -> Option<Vec<usize>> {
        let shared = || a.walls.iter().copied().filter(|wall| b.walls.contains(wall));
        // An edge and the lines span a face of dimension `lines + 2`, and each dimension that it lacks
        // takes a wall. This rules out most pairs at once.
        if shared().count() + self.lines.len() + 2 < a.at.exact.len() {
            return None;
        }
        let shared = shared().collect_vec();
        let on_all = self.rays.iter().filter(|ray| shared.iter().all(|wall| ray.walls.contains(wall)));
        (on_all.take(3).count() == 2).then_some(shared)
    }

    /// The rows that touch the cone and have cut it. They alone describe it.
    pub fn walls(&self) -> impl Iterator<Item = usize> {
        let touching = self.rays.iter().flat_map(|ray| ray.walls.iter().copied());
        touching.filter(|&wall| wall != HORIZON).sorted().dedup()
    }

    pub fn is_bounded(&self) -> bool {
        self.lines.is_empty() && self.rays.iter().all(|ray| !ray.at.weight().is_zero())
    }

    /// A point inside, as (x, 1) times a positive number: about the mean of the corners, plus about
    /// one unit along each direction of escape. Scaling by powers of two spares every division.
    fn centre(&self) -> Vec<IBig> {
        let size = |ray: &Ray| match ray.at.weight() {
            weight if weight.is_zero() => ray.at.exact.iter().map(IBig::bit_len).max().unwrap_or(0),
            weight => weight.bit_len(),
        };
        let largest = self.rays.iter().map(size).max().unwrap_or(0);
        let coordinate =
            |axis| self.rays.iter().map(|ray| &ray.at.exact[axis] << (largest - size(ray))).sum();
        (0..self.rays[0].at.exact.len()).map(coordinate).collect()
    }

    /// The centre, rounded to as few decimals as keep it inside. `inside` judges a point (x, 1).
    pub(crate) fn short_point(&self, inside: impl Fn(&Homogeneous) -> bool) -> Vec<Rational> {
        let mut centre = self.centre();
        let weight = centre.pop().expect("a ray has a weight");
        let rounded = |places: usize| {
            let unit = IBig::from(UBig::from(10u8).pow(places));
            let nearest = |x: &IBig| (x * &unit * 2u8 + &weight * x.signum()) / (&weight * 2u8);
            Homogeneous::new(centre.iter().map(nearest).chain([unit.clone()]).collect())
        };
        let places = std::iter::successors(Some(0), |places| Some(places + 1 + places / 4));
        let point = places.map(rounded).find(inside).expect("the centre has room around it");
        let coordinate = |x: &IBig| Rational::from_parts_signed(x.clone(), point.weight().clone());
        point.exact[..centre.len()].iter().map(coordinate).collect()
    }
}

/// Whether `point` is strictly on `side` of `wall`.
pub fn is_on(side: Side, wall: &Homogeneous, point: &Homogeneous) -> bool {
    wall.sign_of_dot(point) == side.sign().cmp(&0)
}
