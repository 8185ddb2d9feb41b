//! That K more points gain at most so much, under the Euclidean metric.
//!
//! A point of the sector with the corners o, a and b is o + t(a − o + s(b − a)), for t and s from 0 to 1. A region
//! has a sector and a box of (t, s) for each point. A leaf passes by either of two bounds.
//!
//! - **Together.** What a tile's site keeps is a convex polygon with a moving edge for each point. See [`area`].
//! - **Apart.** The points take at most the sum of what each takes alone, less their overlaps along any tree on
//!   the points (Hunter, "An upper bound for the probability of a union", 1976).

use std::rc::Rc;
use std::sync::OnceLock;

use itertools::Itertools;
use partita_geometry::Rational;
use partita_geometry::voronoi::Tiling;
use rustc_hash::FxHashMap;

use super::area::{Edge, area, clip, least};
use super::interval::{Enclosure, HALF, Pair};
use super::trees::Claim;
use crate::voronoi::certificate::Tree;

/// Where one point is.
#[derive(Clone, Copy)]
pub struct Cell {
    sector: usize,
    sides: [Enclosure; 2],
}

impl Cell {
    pub fn whole(sector: usize) -> Self {
        Self { sector, sides: [Enclosure(0.0, 1.0); 2] }
    }

    fn halves(self, axis: usize) -> [Self; 2] {
        self.sides[axis]
            .halves()
            .map(|half| Self { sides: [0, 1].map(|k| if k == axis { half } else { self.sides[k] }), ..self })
    }
}

/// A tile that a sector's points may take from, with the sector's corner o as seen from the tile's site. That is
/// `None` where they are one point. On a torus a tile may see several images.
type View = (usize, Option<Pair>);

pub struct Gain<'a> {
    tiling: &'a Tiling,
    /// The tiles that can be taken, each with its corners.
    ground: Vec<(usize, Vec<Pair>)>,
    sites: Vec<Pair>,
    /// The vectors o, a − o and b − a of each sector.
    frames: Vec<[Pair; 3]>,
    views: Vec<OnceLock<Vec<View>>>,
    min_distance: Enclosure,
    /// The claim.
    most: f64,
}

/// The bisector of a tile's site and a point, through m, with u pointing away from the site.
struct Border {
    tile: usize,
    point: usize,
    m: Pair,
    u: Pair,
    /// u × u′ for t and for s, and m′ likewise.
    turns: [Enclosure; 2],
    moves: [Pair; 2],
}

impl<'a> Gain<'a> {
    pub fn new(tiling: &'a Tiling, ground: &[usize], min_distance: &Rational, most: f64) -> Self {
        let frames = tiling.sectors.iter().map(|sector| sector.corners.each_ref().map(Pair::of));
        Self {
            tiling,
            ground: ground
                .iter()
                .map(|&tile| (tile, tiling.tiles[tile].corners.iter().map(Pair::of).collect()))
                .collect(),
            sites: tiling.sites.iter().map(Pair::of).collect(),
            frames: frames.map(|[o, a, b]| [o, a - o, b - a]).collect(),
            views: vec![OnceLock::new(); tiling.sectors.len()],
            min_distance: Enclosure::of(min_distance),
            most,
        }
    }

    /// A point takes from a tile only if it is nearer than the tile's site to one of its corners.
    fn may_take(&self, Cell { sector, sides: [t, s] }: Cell, &(tile, apex): &View) -> bool {
        let [_, first, along] = self.frames[sector];
        let point = apex.unwrap_or_default() + (first + along * s) * t;
        self.ground[tile].1.iter().any(|&corner| {
            let Pair(x, y) = point - corner;
            let gap = Pair(Enclosure::exactly(x.least()), Enclosure::exactly(y.least()));
            gap.dot(gap).0 < corner.dot(corner).1
        })
    }

    fn views(&self, cell: Cell) -> Vec<View> {
        let of_sector = self.views[cell.sector].get_or_init(|| {
            let (exact, size) = (&self.tiling.sectors[cell.sector], Pair::of(&self.tiling.size));
            let (own, starts_at_site) =
                (self.tiling.tiles[exact.tile].site, exact.corners[0].iter().all(Rational::is_zero));
            let shifts = if self.tiling.wraps { -2..=2 } else { 0..=0 };
            let view = |(tile, i, j): (usize, i32, i32)| {
                let site = self.tiling.tiles[self.ground[tile].0].site;
                let shift =
                    Pair(size.0 * Enclosure::exactly(i.into()), size.1 * Enclosure::exactly(j.into()));
                let apex = self.sites[own] - self.sites[site] + self.frames[cell.sector][0] + shift;
                (tile, (!starts_at_site || (site, i, j) != (own, 0, 0)).then_some(apex))
            };
            let all = itertools::iproduct!(0..self.ground.len(), shifts.clone(), shifts).map(view);
            all.filter(|view| self.may_take(Cell::whole(cell.sector), view)).collect()
        });
        of_sector.iter().copied().filter(|view| self.may_take(cell, view)).collect()
    }

    /// Sorted by tile. Beside its own site, u is divided by t, which leaves the border smooth at t = 0.
    fn borders(&self, cells: &[Cell], views: &[Vec<View>]) -> Vec<Border> {
        let borders = cells.iter().enumerate().flat_map(|(point, &Cell { sector, sides: [t, s] })| {
            let [_, first, along] = self.frames[sector];
            let (ray, spin) = (first + along * s, first.cross(along));
            let moves = [ray * HALF, along * t * HALF];
            views[point].iter().map(move |&(tile, apex)| match apex {
                None => Border {
                    tile,
                    point,
                    m: ray * t * HALF,
                    u: ray,
                    turns: [Enclosure::default(), spin],
                    moves,
                },
                Some(apex) => {
                    let turns =
                        [apex.cross(first) + apex.cross(along) * s, t * (apex.cross(along) + t * spin)];
                    Border { tile, point, m: (apex + ray * t) * HALF, u: apex + ray * t, turns, moves }
                }
            })
        });
        borders.sorted_by_key(|border| border.tile).collect()
    }

    fn together(&self, cells: &[Cell]) -> f64 {
        let views = cells.iter().map(|&cell| self.views(cell)).collect_vec();
        let (borders, mut slopes) =
            (self.borders(cells, &views), vec![Enclosure::default(); 2 * cells.len()]);
        let whole = borders.iter().map(|border| border.tile).dedup().map(|tile| area(&self.ground[tile].1));
        let whole = Enclosure::sum(whole);
        for group in borders.chunk_by(|a, b| a.tile == b.tile) {
            for (place, &Border { tile, point, m, u, turns, moves }) in group.iter().enumerate() {
                let walls =
                    self.ground[tile].1.iter().circular_tuple_windows().map(|(&a, &b)| (a, (a - b).perp()));
                let others = group[..place].iter().chain(&group[place + 1..]).map(|other| (other.m, other.u));
                let limits = walls.chain(others).map(|(on, out)| (u.cross(out), (on - m).dot(out)));
                let Some(edge) = Edge::new(u, limits) else { return whole.1 };
                (0..2).for_each(|k| {
                    slopes[2 * point + k] = slopes[2 * point + k] + edge.integral(u.dot(moves[k]), turns[k])
                });
            }
        }
        let kept = least(&cells.iter().flat_map(|cell| cell.sides).collect_vec(), &slopes, |at| {
            let cells = cells.iter().zip(at.as_chunks().0).map(|(&cell, &sides)| Cell { sides, ..cell });
            Enclosure::sum(self.borders(&cells.collect_vec(), &views).chunk_by(|a, b| a.tile == b.tile).map(
                |group| {
                    let tile = self.ground[group[0].tile].1.clone();
                    area(
                        &group
                            .iter()
                            .fold(tile, |kept, border| clip(&kept, |x| (x - border.m).dot(border.u))),
                    )
                },
            ))
        });
        (whole - Enclosure::exactly(kept)).1
    }

    /// What a point takes at most, from 4 × 4 parts of its cell, and what it takes wherever it is there.
    fn alone(&self, cell: Cell) -> Alone {
        let parts = [0, 0, 1, 1]
            .iter()
            .fold(vec![cell], |parts, &axis| parts.iter().flat_map(|part| part.halves(axis)).collect());
        let most = parts.iter().map(|&part| self.together(&[part])).fold(0.0, f64::max);
        // The points that take x fill a disc, so it holds the cell if it holds the cell's corners.
        let views = [self.views(cell)];
        let corners = corners(cell).map(|corner| self.borders(&[corner], &views));
        let sure = (0..corners[0].len()).map(|view| {
            let (tile, sides) =
                (corners[0][view].tile, corners.each_ref().map(|borders| (borders[view].m, borders[view].u)));
            (tile, sides, beyond(&self.ground[tile].1, &sides))
        });
        Alone { most, sure: sure.filter(|(.., polygon)| !polygon.is_empty()).collect() }
    }

    fn apart(&self, points: &[Rc<Alone>]) -> f64 {
        let mut total = Enclosure::sum(points.iter().map(|point| Enclosure::exactly(point.most)));
        for tile in points.iter().flat_map(|point| &point.sure).map(|&(tile, ..)| tile).unique() {
            let within = |point: usize| points[point].sure.iter().filter(move |sure| sure.0 == tile);
            let overlap = |i: usize, j: usize| {
                within(i)
                    .cartesian_product(within(j))
                    .map(|(a, b)| area(&beyond(&a.2, &b.1)).0)
                    .fold(0.0, f64::max)
            };
            // Kruskal's algorithm: the largest overlaps that join different components.
            let pairs = (0..points.len()).tuple_combinations().map(|(i, j)| (overlap(i, j), i, j));
            let mut components = (0..points.len()).collect_vec();
            for (overlap, i, j) in pairs.sorted_by(|a, b| b.0.total_cmp(&a.0)) {
                let (from, to) = (components[i], components[j]);
                if from != to {
                    components
                        .iter_mut()
                        .filter(|component| **component == from)
                        .for_each(|component| *component = to);
                    total = total - Enclosure::exactly(overlap);
                }
            }
        }
        total.1
    }

    /// Whether a whole cell is closer to its site than the rules allow.
    fn is_illegal(&self, cell: Cell) -> bool {
        let [o, first, along] = self.frames[cell.sector];
        let offsets = corners(cell).map(|Cell { sides: [t, s], .. }| o + (first + along * s) * t);
        offsets.iter().all(|&offset| offset.dot(offset).1 < (self.min_distance * self.min_distance).0)
    }
}

pub struct Alone {
    most: f64,
    sure: Vec<SurelyTaken>,
}

/// A tile, the borders at a cell's corners as (m, u), and the polygon beyond them all.
type SurelyTaken = (usize, [(Pair, Pair); 4], Vec<Pair>);

fn corners(cell: Cell) -> [Cell; 4] {
    let [t, s] = cell.sides;
    [[t.0, s.0], [t.0, s.1], [t.1, s.0], [t.1, s.1]]
        .map(|at| Cell { sides: at.map(Enclosure::exactly), ..cell })
}

fn beyond(polygon: &[Pair], borders: &[(Pair, Pair)]) -> Vec<Pair> {
    borders.iter().fold(polygon.to_vec(), |taken, &(m, u)| clip(&taken, |x| (m - x).dot(u)))
}

impl Claim for Gain<'_> {
    type Region = Vec<Cell>;
    type Memory = FxHashMap<(usize, [[u64; 2]; 2]), Rc<Alone>>;

    fn cut(&self, cells: &Vec<Cell>, axis: usize, _: &Tree, item: usize) -> Option<[Vec<Cell>; 2]> {
        let halves = cells.get(axis / 2).filter(|_| item == 0)?.halves(axis % 2);
        Some(halves.map(|half| [&cells[..axis / 2], &[half], &cells[axis / 2 + 1..]].concat()))
    }

    fn holds(&self, cells: &Vec<Cell>, _: &Tree, item: usize, memory: &mut Self::Memory) -> bool {
        if memory.len() > 50_000 {
            memory.clear();
        }
        let mut alone = |&cell: &Cell| {
            let key = (cell.sector, cell.sides.map(|side| [side.0.to_bits(), side.1.to_bits()]));
            Rc::clone(memory.entry(key).or_insert_with(|| Rc::new(self.alone(cell))))
        };
        item == 0
            && (cells.iter().any(|&cell| self.is_illegal(cell))
                || (cells.len() > 1 && self.apart(&cells.iter().map(&mut alone).collect_vec()) <= self.most)
                || self.together(cells) <= self.most)
    }
}
