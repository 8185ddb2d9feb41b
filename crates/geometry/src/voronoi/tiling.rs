//! A board of the plane as convex tiles, each within one Voronoi cell, and as triangles. All of it is exact.
//!
//! Certificates name the triangles by their order, so that order is part of a stored format.

use itertools::Itertools;
use rayon::prelude::*;

use super::Partition;
use crate::Rational;
use crate::number::ratio;
use crate::plane::{edges, signed_area};
use crate::polygon::Point;

/// A convex polygon with some area, on which one site is nearest. Under the Manhattan norm it lies in one
/// quadrant of that site.
#[derive(Clone, Debug)]
pub struct Tile {
    pub site: usize,
    /// Later sites that are just as near to all of it.
    pub ties: Vec<usize>,
    /// Anticlockwise from the least, with none on a straight edge, and measured from the site.
    pub corners: Vec<Point>,
}

/// A triangle of a tile, anticlockwise. Its first corner is the site, if the tile holds that.
#[derive(Clone, Debug)]
pub struct Sector {
    pub tile: usize,
    pub corners: [Point; 3],
}

/// Lengths are in units of the longer side of the board's bounding box.
#[derive(Clone, Debug)]
pub struct Tiling {
    pub unit: Rational,
    pub size: Point,
    pub wraps: bool,
    pub sites: Vec<Point>,
    pub tiles: Vec<Tile>,
    pub sectors: Vec<Sector>,
}

fn turn(a: &Point, b: &Point, c: &Point) -> Rational {
    (&b[0] - &a[0]) * (&c[1] - &a[1]) - (&b[1] - &a[1]) * (&c[0] - &a[0])
}

impl Tiling {
    /// The cells must be of the plane.
    pub fn of(cells: &Partition<Rational>) -> Self {
        let frame = cells.frame();
        let unit = (&frame.size[0]).max(&frame.size[1]).clone();
        let scaled = |point: &[Rational]| [&point[0] / &unit, &point[1] / &unit];
        let tiles_of = |site: usize| {
            let own = cells.pieces(site).filter(|(piece, _)| piece.ties.iter().all(|&tie| tie > site));
            let tiles = own.flat_map(|(piece, measure)| {
                let rings = match *measure == piece.shape.volume() {
                    true => vec![piece.shape.ring()],
                    false => trapezoids(&frame.rings_of(cells.site(site), &piece.shape)),
                };
                let rings =
                    rings.into_iter().filter_map(|ring| tidied(ring.iter().map(|at| scaled(at)).collect()));
                rings.map(|corners| Tile { site, ties: piece.ties.clone(), corners })
            });
            tiles.sorted_by(|a, b| a.corners.cmp(&b.corners)).collect_vec()
        };
        let tiles: Vec<Tile> = (0..cells.len()).into_par_iter().flat_map_iter(tiles_of).collect();
        let sectors =
            tiles.iter().enumerate().flat_map(|(number, tile)| fan(number, &tile.corners)).collect();
        let sites = (0..cells.len()).map(|site| scaled(cells.site(site))).collect();
        Self { size: scaled(&frame.size), wraps: frame.wraps, unit, sites, tiles, sectors }
    }

    /// The turns and reflections of the bounding box that take the sectors to each other, and keep the `kind` of
    /// each one's tile. Each is the list of the sectors' images. The first is the identity.
    pub fn symmetries(&self, kind: impl Fn(&Tile) -> bool) -> Vec<Vec<usize>> {
        let moved = |sector: &Sector, [swaps, flips_x, flips_y]: [bool; 3]| {
            let tile = &self.tiles[sector.tile];
            let image = |offset: &Point| {
                let at = [0, 1].map(|k| &self.sites[tile.site][k] + &offset[k]);
                let [x, y] = [(0, flips_x), (1, flips_y)]
                    .map(|(k, flips)| if flips { &self.size[k] - &at[k] } else { at[k].clone() });
                if swaps { [y, x] } else { [x, y] }
            };
            (kind(tile), image(&Point::default()), sector.corners.iter().map(image).sorted().collect_vec())
        };
        let numbers: rustc_hash::FxHashMap<_, _> =
            self.sectors.iter().map(|sector| moved(sector, [false; 3])).zip(0..).collect();
        let maps = (0..8).map(|bits| [4, 2, 1].map(|bit| bits & bit != 0));
        maps.filter(|&[swaps, ..]| !swaps || self.size[0] == self.size[1])
            .filter_map(|map| {
                self.sectors.iter().map(|sector| numbers.get(&moved(sector, map)).copied()).collect()
            })
            .collect()
    }
}

/// The triangles from the origin to the edges, or from the first corner if the origin is outside.
fn fan(tile: usize, corners: &[Point]) -> Vec<Sector> {
    let origin = Point::default();
    let holds_origin = edges(corners).all(|(a, b)| turn(a, b, &origin) >= Rational::ZERO);
    let apex = if holds_origin { &origin } else { &corners[0] };
    let facing = edges(corners).filter(|(a, b)| turn(a, b, apex) > Rational::ZERO);
    facing.map(|(a, b)| Sector { tile, corners: [apex, a, b].map(Point::clone) }).collect()
}

/// The corners of a convex ring as a [`Tile`] has them. `None` if it has no area.
fn tidied(mut ring: Vec<Point>) -> Option<Vec<Point>> {
    if signed_area::<Rational, _>(&ring) < Rational::ZERO {
        ring.reverse();
    }
    let distinct = edges(&ring).filter(|(a, b)| a != b).map(|(a, _)| a).collect_vec();
    let bends = distinct.into_iter().circular_tuple_windows().filter(|(a, b, c)| !turn(a, b, c).is_zero());
    let mut corners = bends.map(|(_, corner, _)| corner.clone()).collect_vec();
    let least = corners.iter().position_min()?;
    corners.rotate_left(least);
    Some(corners)
}

/// What some rings enclose, cut at each corner's x. Between two cuts no edges cross, so from the bottom up they
/// enter and leave the region in turn.
fn trapezoids(rings: &[Vec<Point>]) -> Vec<Vec<Point>> {
    let cuts = rings.iter().flatten().map(|corner| &corner[0]).sorted().dedup();
    let slab = |(left, right): (&Rational, &Rational)| {
        let middle = (left + right) * ratio(1, 2);
        let across =
            rings.iter().flat_map(|ring| edges(ring)).filter(|(a, b)| (a[0] < middle) != (b[0] < middle));
        let heights = across
            .map(|(a, b)| [left, right].map(|x| &a[1] + (&b[1] - &a[1]) * (x - &a[0]) / (&b[0] - &a[0])));
        let between = |([low_left, low_right], [high_left, high_right]): (Point, Point)| {
            [(left, low_left), (right, low_right), (right, high_right), (left, high_left)]
                .map(|(x, y)| [x.clone(), y])
                .into()
        };
        heights.sorted().tuples().map(between).collect_vec()
    };
    cuts.tuple_windows().flat_map(slab).collect()
}
