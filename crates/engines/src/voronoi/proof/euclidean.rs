//! A bound on what K more points gain under the Euclidean metric, for a box of each. `docs/voronoi-proofs.md`
//! derives it.

use std::rc::Rc;
use std::sync::OnceLock;

use itertools::Itertools;
use partita_geometry::plane::{HalfPlane, Ring, Vector, edges, signed_area};
use rustc_hash::FxHashMap;

use super::ground::{Ground, NEARLY_LEGAL};
use super::slopes::{Chord, SLACK, Span, Spans, cross, difference, dot, fixed, lowest, sum};
use super::tree::{Appraisal, Subdivision};
use crate::voronoi::certificate::Tree;

/// The most points that are bounded together.
pub const MAX_POINTS: usize = 6;
/// The most boxes that a thread remembers.
const REMEMBERED: usize = 100_000;
/// How far from its site a witness stands, at least, as a share of its sector.
const HAIR: f64 = 1e-8;

/// A box of (t, s) in a sector.
#[derive(Clone, Copy, Default)]
pub struct PointBox {
    sector: usize,
    sides: Spans,
}

pub type Boxes = [PointBox; MAX_POINTS];

impl PointBox {
    fn half(mut self, axis: usize, upper: bool) -> Self {
        self.sides[axis] = self.sides[axis].half(upper);
        self
    }

    fn corners(self) -> impl Iterator<Item = [f64; 2]> {
        let [t, s] = self.sides;
        [[t.high, s.low], [t.high, s.high], [t.low, s.low], [t.low, s.high]].into_iter()
    }
}

/// The point of a sector at (t, s) is apex + t(first + s · along), from its site.
#[derive(Clone, Copy)]
struct Frame {
    site: usize,
    apex: Vector,
    first: Vector,
    along: Vector,
}

/// A tile, and a sector's apex as seen from the tile's site, unless they are one point.
#[derive(Clone, Copy)]
struct View {
    tile: usize,
    apex: Option<Vector>,
}

/// The bisector of a point and a tile's site, over a box: its middle and normal, and α and β for t and for s.
struct Border {
    view: View,
    m: Spans,
    u: Spans,
    rates: [[Span; 2]; 2],
    /// Within the tile.
    chord: Option<Chord>,
}

/// What is known of one box alone.
pub struct Alone {
    borders: Vec<Border>,
    most: f64,
    /// For a tile, what is taken from anywhere in the box: its sides and its ring.
    sure: Vec<(usize, Vec<HalfPlane>, Ring)>,
}

/// A bound of points together.
struct Together {
    bound: f64,
    value: f64,
    at: [[f64; 2]; MAX_POINTS],
    axis: Option<usize>,
}

pub struct EuclideanGain<'a> {
    ground: &'a Ground,
    count: usize,
    frames: Vec<Frame>,
    views: Vec<OnceLock<Vec<View>>>,
}

impl Frame {
    fn ray(&self, s: Span) -> Spans {
        [0, 1].map(|k| Span::at(self.first[k]) + s * self.along[k])
    }

    fn offset(&self, [t, s]: [f64; 2]) -> Vector {
        self.apex + (self.first + self.along * s) * t
    }

    /// The side of the bisector that the point takes, or that it leaves, less a slack.
    fn side(&self, view: View, [t, s]: [f64; 2], is_taken: bool) -> HalfPlane {
        let ray = self.first + self.along * s;
        let point = view.apex.unwrap_or_default() + ray * t;
        let side =
            HalfPlane::through(point * 0.5, if view.apex.is_some() { point } else { ray }).side(is_taken);
        HalfPlane { offset: side.offset + SLACK, ..side }
    }
}

impl<'a> EuclideanGain<'a> {
    pub fn new(ground: &'a Ground, count: usize) -> Self {
        let frames = ground.tiling.sectors.iter().map(|sector| {
            let [apex, a, b] = sector.corners.each_ref().map(Ground::float);
            Frame { site: ground.tiling.tiles[sector.tile].site, apex, first: a - apex, along: b - a }
        });
        Self {
            ground,
            count,
            frames: frames.collect(),
            views: vec![OnceLock::new(); ground.tiling.sectors.len()],
        }
    }

    pub fn root(sectors: &[usize]) -> Boxes {
        std::array::from_fn(|k| PointBox {
            sector: sectors.get(k).copied().unwrap_or(0),
            sides: [Span::UNIT; 2],
        })
    }

    fn may_take(&self, PointBox { sector, sides: [t, s] }: PointBox, view: &View) -> bool {
        let point = sum(fixed(view.apex.unwrap_or_default()), self.frames[sector].ray(s).map(|x| x * t));
        let is_nearer = |&corner: &Vector| {
            Vector(difference(point, fixed(corner)).map(Span::clearance)).length_squared()
                < corner.length_squared() + SLACK
        };
        self.ground.tiles[view.tile].ring.iter().any(is_nearer)
    }

    fn borders(&self, place: PointBox) -> Vec<Border> {
        let frame = &self.frames[place.sector];
        let views = self.views[place.sector].get_or_init(|| {
            let (whole, exact) = (Self::root(&[place.sector])[0], &self.ground.tiling.sectors[place.sector]);
            let starts_at_site = exact.corners[0].iter().all(|x| x.is_zero());
            // The ranges of `may_take` lie in the sector's bounding box.
            let reach =
                2.0 * exact.corners.iter().map(|corner| Ground::float(corner).length()).fold(0.0, f64::max);
            let near = self.ground.near(frame.site, 2.0 * reach).map(|near| View {
                tile: near.tile,
                apex: (!starts_at_site || !near.is_own).then_some(near.origin + frame.apex),
            });
            near.filter(|view| self.may_take(whole, view)).collect()
        });
        let ([t, s], Frame { first, along, .. }) = (place.sides, *frame);
        let (ray, spin) = (frame.ray(s), first.cross(along));
        let border = |&view: &View| {
            let point = sum(fixed(view.apex.unwrap_or_default()), ray.map(|x| x * t));
            let (m, u) = (point.map(|x| x * 0.5), if view.apex.is_some() { point } else { ray });
            let turns = view.apex.map_or([0.0, spin].map(Span::at), |apex| {
                [
                    Span::at(apex.cross(first)) + s * apex.cross(along),
                    t * (Span::at(apex.cross(along)) + t * spin),
                ]
            });
            let pushes = [dot(u, ray) * 0.5, dot(u, along.0.map(|x| t * x)) * 0.5];
            let chord = Chord::along(u).map(|mut chord| {
                for (&a, &b) in edges(&self.ground.tiles[view.tile].ring) {
                    let out = (a - b).perp().0;
                    chord.limit(cross(u, out), dot(difference(fixed(a), m), out));
                }
                chord
            });
            Border { view, m, u, rates: [0, 1].map(|k| [pushes[k], turns[k]]), chord }
        };
        views.iter().filter(|view| self.may_take(place, view)).map(border).collect()
    }

    fn together(&self, boxes: &[PointBox], borders: &[&[Border]]) -> Together {
        let all = borders
            .iter()
            .enumerate()
            .flat_map(|(point, borders)| borders.iter().map(move |border| (point, border)));
        let mut all = all.collect_vec();
        all.sort_by_key(|(_, border)| border.view.tile);
        let groups = || all.chunk_by(|a, b| a.1.view.tile == b.1.view.tile);
        let (mut slopes, mut blurred) = ([[Span::default(); 2]; MAX_POINTS], None);
        for group in groups() {
            for (place, &(point, border)) in group.iter().enumerate() {
                let Some(mut chord) = border.chord else {
                    blurred = Some(point);
                    continue;
                };
                for (_, other) in group[..place].iter().chain(&group[place + 1..]) {
                    if !chord.is_gone() {
                        chord.limit(cross(border.u, other.u), dot(difference(other.m, border.m), other.u));
                    }
                }
                for (slope, [alpha, beta]) in
                    slopes[point].iter_mut().zip(border.rates).filter(|_| !chord.is_gone())
                {
                    *slope = *slope + chord.integral(alpha, beta);
                }
            }
        }
        let (mut at, mut loss, mut widest) = ([[0.0; 2]; MAX_POINTS], 0.0, (0.0, 0));
        for (point, k) in (0..boxes.len()).cartesian_product(0..2) {
            let (side, slope) = (boxes[point].sides[k], slopes[point][k]);
            let (spot, below) = lowest(side, slope);
            (at[point][k], loss) = (spot, loss + below);
            if slope.width() * side.width() > widest.0 {
                widest = (slope.width() * side.width(), 2 * point + k);
            }
        }
        let (mut whole, mut value) = (0.0, 0.0);
        for group in groups() {
            let tile = &self.ground.tiles[group[0].1.view.tile];
            let left = |&(point, border): &(usize, &Border)| {
                self.frames[boxes[point].sector].side(border.view, at[point], false)
            };
            let kept = group[1..]
                .iter()
                .fold(left(&group[0]).clip(&tile.ring), |ring, border| left(border).clip(&ring));
            whole += tile.area;
            value += tile.area - signed_area::<f64, _>(&kept);
        }
        let rounding = SLACK * all.len() as f64;
        match blurred {
            Some(point) => Together {
                bound: whole + rounding,
                value,
                at,
                axis: Some(2 * point + self.longer_side(boxes[point])),
            },
            None => Together {
                bound: whole.min(value + loss) + rounding,
                value,
                at,
                axis: (loss > rounding).then_some(widest.1),
            },
        }
    }

    fn longer_side(&self, PointBox { sector, sides: [t, s] }: PointBox) -> usize {
        let Frame { first, along, .. } = self.frames[sector];
        usize::from(s.width() * along.length() > t.width() * (first + along * s.middle()).length())
    }

    fn alone(&self, place: PointBox) -> Alone {
        let part = |bits: u8| (0..4).fold(place, |part, cut| part.half(cut / 2, bits >> cut & 1 == 1));
        let most = (0..16)
            .map(part)
            .map(|part| self.together(&[part], &[&self.borders(part)]).bound)
            .fold(0.0, f64::max);
        let borders = self.borders(place);
        let sure = borders.iter().map(|&Border { view, .. }| {
            let sides = place
                .corners()
                .map(|corner| self.frames[place.sector].side(view, corner, true))
                .collect_vec();
            let ring =
                sides.iter().fold(self.ground.tiles[view.tile].ring.clone(), |ring, side| side.clip(&ring));
            (view.tile, sides, ring)
        });
        Alone { sure: sure.filter(|(.., ring)| !ring.is_empty()).collect(), most, borders }
    }

    /// The sum of the points' own bounds, less a heaviest tree of overlaps in each tile, by Prim's algorithm.
    fn apart(&self, points: &[Rc<Alone>], target: f64) -> f64 {
        let mut total: f64 = points.iter().map(|point| point.most).sum();
        let mut tiles = points.iter().flat_map(|point| &point.sure).map(|&(tile, ..)| tile).collect_vec();
        tiles.sort_unstable();
        for run in tiles.chunk_by(|a, b| a == b).filter(|run| run.len() > 1) {
            if total <= target {
                break;
            }
            let within = |point: usize| points[point].sure.iter().filter(|sure| sure.0 == run[0]);
            let overlap = |i: usize, j: usize| {
                let pairs = within(i).cartesian_product(within(j));
                pairs.map(|((.., ring), (_, sides, _))| common_area(ring, sides) - SLACK).fold(0.0, f64::max)
            };
            let mut left = (0..points.len())
                .filter(|&point| within(point).next().is_some())
                .map(|point| (0.0, point))
                .collect_vec();
            while let Some(next) = left.iter().position_max_by(|a: &&(f64, usize), b| a.0.total_cmp(&b.0)) {
                let (link, joined) = left.swap_remove(next);
                total -= link;
                left.iter_mut().for_each(|(link, point)| *link = link.max(overlap(joined, *point)));
            }
        }
        total
    }

    /// How much farther a point is from its site than the rules require.
    fn room(&self, sector: usize, at: [f64; 2]) -> f64 {
        self.frames[sector].offset(at).length() - self.ground.min_distance
    }
}

/// Most sides miss the ring or hold all of it, which needs no clipping.
fn common_area(ring: &[Vector], sides: &[HalfPlane]) -> f64 {
    if sides.iter().any(|side| ring.iter().all(|&corner| side.depth(corner) <= 0.0)) {
        return 0.0;
    }
    let cutting = sides.iter().filter(|side| ring.iter().any(|&corner| side.depth(corner) < 0.0));
    signed_area(&cutting.fold(std::borrow::Cow::Borrowed(ring), |ring, side| side.clip(&ring).into()))
}

impl Subdivision for EuclideanGain<'_> {
    type Region = Boxes;
    type Item = ();
    /// Each point's site, and its offset from that.
    type Witness = [(usize, Vector); MAX_POINTS];
    type Memory = FxHashMap<(usize, [[u64; 2]; 2]), Rc<Alone>>;
    const LEAVES_HAVE_ITEMS: bool = false;

    fn axes(&self) -> usize {
        2 * self.count
    }

    fn halves(&self, boxes: &Boxes, axis: usize, _: Option<&()>) -> [Boxes; 2] {
        [false, true].map(|upper| {
            let mut half = *boxes;
            half[axis / 2] = half[axis / 2].half(axis % 2, upper);
            half
        })
    }

    fn appraise(
        &self,
        region: &Boxes,
        target: f64,
        _: (&mut Vec<()>, usize),
        memory: &mut Self::Memory,
    ) -> Appraisal<Self::Witness> {
        let (boxes, is_zoned) = (&region[..self.count], self.ground.min_distance > 0.0);
        let rooms =
            |place: &PointBox| place.corners().map(|corner| self.room(place.sector, corner)).collect_vec();
        if is_zoned && boxes.iter().any(|place| rooms(place).iter().all(|&room| room < -SLACK)) {
            return Appraisal::settled(0.0);
        }
        let (apart, found) = if let [only] = *boxes {
            (f64::INFINITY, self.together(boxes, &[&self.borders(only)]))
        } else {
            if memory.len() > REMEMBERED {
                memory.clear();
            }
            let alone = |&place: &PointBox| {
                let key = (place.sector, place.sides.map(|side| [side.low.to_bits(), side.high.to_bits()]));
                Rc::clone(memory.entry(key).or_insert_with(|| Rc::new(self.alone(place))))
            };
            let points = boxes.iter().map(alone).collect_vec();
            let apart = self.apart(&points, target);
            if apart <= target {
                return Appraisal::settled(apart);
            }
            (apart, self.together(boxes, &points.iter().map(|point| &point.borders[..]).collect_vec()))
        };
        // Where a point measured is too near its site, only smaller boxes can tell how much is legal. The worst goes first.
        let room = |&k: &usize| self.room(boxes[k].sector, found.at[k]);
        let illegal = (0..self.count)
            .filter(|k| is_zoned && room(k) < -NEARLY_LEGAL)
            .min_by(|a, b| room(a).total_cmp(&room(b)));
        let witness = std::array::from_fn(|k| {
            let (frame, [t, s]) = (&self.frames[region[k].sector], found.at[k]);
            (frame.site, frame.offset([t.max(HAIR), s]))
        });
        let across = |point: usize| {
            let side = self.longer_side(boxes[point]);
            (boxes[point].sides[side].width() > 1e-11).then_some(2 * point + side)
        };
        Appraisal {
            bound: found.bound.min(apart),
            reached: illegal.is_none().then_some((found.value, witness)),
            axis: illegal.filter(|_| found.value > target).map_or(found.axis, across),
            item: 0,
        }
    }

    fn read_items(&self, _: Tree) -> Option<Vec<()>> {
        Some(Vec::new())
    }

    fn with_items(_: Vec<()>) -> Tree {
        Tree::default()
    }
}
