//! The tiles that a seat can take, in floats, and the roots of a proof about them.

use itertools::Itertools;
use partita_core::text::counted;
use partita_core::{Error, Result};
use partita_games::voronoi::Position;
use partita_geometry::general_position::binomial;
use partita_geometry::number::to_f64;
use partita_geometry::plane::{Ring, Vector, signed_area};
use partita_geometry::polygon::Point;
use partita_geometry::voronoi::{Tile, Tiling};

/// The most lists of sectors, one for each point, that a proof starts from.
const MAX_ROOTS: f64 = 1e6;
/// How far within `min_distance` a point may be, and still show what the legal points beside it gain. Without this, a
/// target that is too low would be pursued along the whole edge of the zone.
pub const NEARLY_LEGAL: f64 = 2e-10;

/// Lengths are in the tiling's unit.
pub struct Ground {
    pub tiling: Tiling,
    pub tiles: Vec<FloatTile>,
    pub min_distance: f64,
    sites: Vec<Vector>,
    /// Each site that has tiles here, with their places and the distance to their farthest corner.
    holders: Vec<(usize, std::ops::Range<usize>, f64)>,
    symmetries: Vec<Vec<usize>>,
}

pub struct FloatTile {
    pub site: usize,
    pub ring: Ring,
    pub area: f64,
}

/// A tile near a site.
pub struct Near {
    pub tile: usize,
    /// The image of the site, as seen from the tile's, and the turns round a torus that it takes.
    pub origin: Vector,
    pub shift: [i32; 2],
    pub is_own: bool,
}

impl Ground {
    pub fn new(position: &Position, seat: usize) -> Self {
        let tiling = Tiling::of(position.cells());
        let is_open = |tile: &Tile| position.holder(&[&tile.ties[..], &[tile.site]].concat()) != Some(seat);
        let tiles = tiling.tiles.iter().filter(|tile| is_open(tile)).map(|tile| {
            let ring = tile.corners.iter().map(Self::float).collect_vec();
            FloatTile { site: tile.site, area: signed_area(&ring), ring }
        });
        let (tiles, mut holders) = (tiles.collect_vec(), Vec::new());
        for own in tiles.chunk_by(|a, b| a.site == b.site) {
            let start =
                holders.last().map_or(0, |(_, before, _): &(_, std::ops::Range<usize>, _)| before.end);
            let reach =
                own.iter().flat_map(|tile| &tile.ring).map(|corner| corner[0].abs() + corner[1].abs());
            holders.push((own[0].site, start..start + own.len(), reach.fold(0.0, f64::max)));
        }
        Self {
            min_distance: to_f64(&(&*position.setting().rules.min_distance / &tiling.unit)),
            sites: tiling.sites.iter().map(Self::float).collect(),
            symmetries: tiling.symmetries(is_open),
            tiling,
            tiles,
            holders,
        }
    }

    pub fn float(point: &Point) -> Vector {
        Vector(point.each_ref().map(to_f64))
    }

    /// At least the tiles that a point within `distance` of a site can take from, under either metric. No point takes
    /// from a site that is more than twice as far from it as from its own farthest corner.
    pub fn near(&self, site: usize, distance: f64) -> impl Iterator<Item = Near> {
        let (size, turns) = (Self::float(&self.tiling.size), if self.tiling.wraps { 2 } else { 0 });
        self.holders.iter().flat_map(move |(other, tiles, reach)| {
            let direct = self.sites[site] - self.sites[*other];
            let along = move |k: usize| {
                let images =
                    (-turns..=turns).map(move |turn: i32| (turn, direct[k] + f64::from(turn) * size[k]));
                images.filter(move |(_, offset)| offset.abs() <= distance + 2.0 * reach + 1e-9)
            };
            along(0).flat_map(move |x| along(1).map(move |y| (x, y))).flat_map(move |((i, x), (j, y))| {
                let is_own = (*other, i, j) == (site, 0, 0);
                tiles.clone().map(move |tile| Near { tile, origin: Vector([x, y]), shift: [i, j], is_own })
            })
        })
    }

    /// The sorted lists of a sector for each point, but only the first of those that a symmetry joins.
    pub fn roots(&self, count: usize) -> Result<Vec<Vec<usize>>> {
        let sectors = self.tiling.sectors.len();
        if binomial(sectors + count - 1, count) > MAX_ROOTS {
            return Err(Error::limit(format!(
                "a proof for {} among these sites would start from over {MAX_ROOTS} cases; prove it for fewer",
                counted(count, "point")
            )));
        }
        let image = |root: &[usize], images: &[usize]| {
            root.iter().map(|&sector| images[sector]).sorted().collect_vec()
        };
        let lists = (0..sectors).combinations_with_replacement(count);
        Ok(lists.filter(|root| self.symmetries.iter().all(|images| image(root, images) >= *root)).collect())
    }
}
