//! A second-order bound on what a Euclidean site in a sector takes of a density.
//!
//! The gain over a sector is at most its value at the centre, plus the most that the first-order terms
//! can add there, plus the excess of each cell's cut (see `travel::cell_mass`). The first-order terms are
//! summed over the cells before they are maximised, so they cancel near an optimum, and the gap shrinks
//! with the square of the sector's size. For the sector's own cell they are taken in direction and
//! distance, where they stay finite right up to the site. An estimate costs one cut of each cell nearby.

use std::f64::consts::PI;
use std::sync::Arc;

use partita_geometry::plane::Vector;
use partita_geometry::voronoi::planar::SiteCell;

use super::sector::{Estimate, LegalCell, Sector, SectorBound};
use super::single_site::SingleSite;
use crate::travel::{CellMass, EuclideanCatchments, Load, Sway};

/// A cell that a site in the home cell could take from.
struct Neighbour<'a> {
    cell: &'a SiteCell,
    mass: &'a CellMass,
    is_home: bool,
    /// Its site, measured from the home site.
    site: Vector,
    stake: f64,
    /// The most that can be won from it.
    worth: f64,
    /// How far rounding can move what is taken from it.
    rounding: f64,
}

pub(super) struct DensityBound<'a> {
    neighbours: Vec<Neighbour<'a>>,
    reach: f64,
    peak: f64,
    /// The most that one site can gain.
    capacity: f64,
    /// How far from the home site a turn about it matters.
    lever: f64,
    /// See [`Self::can_be_cut`].
    least_power: f64,
}

/// The terms of a bound: `constant` + `gradient` · move + `turn` · tan(angle) + `outward` · (change of
/// distance), where a move is from the sector's centre and the last two are for the home cell.
#[derive(Default)]
struct Terms {
    value: f64,
    constant: f64,
    gradient: Vector,
    turn: f64,
    outward: f64,
}

impl Terms {
    /// The most that they reach in a sector.
    ///
    /// At distance t and angle φ from the sector's direction, the move is t·cos φ − middle ahead and
    /// t·sin φ aside. Write aside·t·sin φ as aside·t·tan φ, so that it can cancel against `turn`, less a
    /// term of third order. Each term is then greatest at the widest angle, except `ahead` at φ = 0 if it
    /// is positive. What is left is convex in t, so it is greatest at an end of the span.
    fn highest(&self, sector: &Sector) -> f64 {
        let (sin, cos) = sector.half_angle();
        let tan = sin / cos;
        let ahead = self.gradient.dot(sector.direction());
        let aside = self.gradient.cross(sector.direction());
        let at = |t: f64| {
            let sideways = (self.turn + aside * t).abs() * tan + aside.abs() * t * (tan - sin);
            self.outward * (t - sector.middle())
                + ahead * (if ahead > 0.0 { t } else { t * cos } - sector.middle())
                + sideways
        };
        self.constant + at(sector.span[0]).max(at(sector.span[1]))
    }
}

impl<'a> SectorBound<'a> for DensityBound<'a> {
    /// The neighbours that can still be cut.
    type State = Vec<u32>;

    fn new(
        problem: &SingleSite<'a>,
        cells: &'a EuclideanCatchments,
        home: &LegalCell,
        threshold: f64,
    ) -> Result<(Self, Vec<u32>), f64> {
        let Load::Density(field, masses) = &cells.load else { unreachable!("the demand is a density") };
        let (allocation, diagram) = (problem.allocation, &cells.diagram);
        let reach = allocation.instance().reach;
        let neighbour = |number: usize| {
            let (cell, mass): (&Arc<SiteCell>, &CellMass) = (&diagram.cells()[number], &masses[number]);
            let stake = allocation.stake(&problem.capture, cells.servers(&allocation.sites, &number));
            // Rounding moves each edge by at most the blur, and turns the borders of a rounded site. It is
            // doubled for the cells that rounding alone kept off this list.
            let rim = field.peak * diagram.initial().rim(&cell.polygon);
            let rounding = 2.0 * (rim + diagram.initial().outline().blur() * mass.patch.perimeter());
            let worth = stake * mass.in_reach + (mass.mass - mass.in_reach);
            (worth > 0.0).then_some(Neighbour {
                cell,
                mass,
                is_home: number == home.home && !home.is_everywhere(),
                site: home.site.to(&cell.site),
                stake,
                worth,
                rounding,
            })
        };
        let neighbours: Vec<Neighbour> =
            home.threatened(cells, reach).into_iter().filter_map(neighbour).collect();
        let most_at_stake = problem.capture.stakes.into_iter().fold(1.0, f64::max);
        let disc = most_at_stake * field.peak * PI * reach * reach * (1.0 + 1e-12);
        let capacity = disc.min(neighbours.iter().map(|other| other.worth + other.rounding).sum());
        if capacity <= threshold {
            return Err(capacity);
        }
        // A site close by makes every move matter as much as a turn does.
        let others = neighbours.iter().filter(|other| !other.is_home).map(|other| other.site.length());
        let lever = others.fold(diagram.cells()[home.home].radius.min(reach), f64::min);
        let least_power = if home.is_everywhere() { f64::NEG_INFINITY } else { 0.0 };
        let all = (0..neighbours.len() as u32).collect();
        Ok((Self { neighbours, reach, peak: field.peak, capacity, lever, least_power }, all))
    }

    fn estimate(&self, sector: &Sector, parent: &Vec<u32>) -> Estimate<Vec<u32>> {
        let (centre, radius) = (sector.centre(), sector.radius());
        let mut state = parent.clone();
        state.retain(|&index| self.can_be_cut(&self.neighbours[index as usize], sector, centre, radius));
        let mut terms = Terms::default();
        let (mut separately, mut rounding) = (0.0, 0.0);
        // What the other cells add to the bound beyond their value, and whether the home cell is one.
        let (mut others_excess, mut has_home) = (0.0, false);
        for other in state.iter().map(|&index| &self.neighbours[index as usize]) {
            let before = terms.constant - terms.value;
            separately += self.add(&mut terms, other, sector, centre, radius);
            rounding += other.rounding;
            others_excess += if other.is_home { 0.0 } else { terms.constant - terms.value - before };
            has_home |= other.is_home;
        }
        let bound = (terms.highest(sector).min(separately) + rounding).min(self.capacity);
        // That excess depends on the sector's size alone. Where it dwarfs what the angle adds for the home cell,
        // a turn is just a move.
        let of_angle =
            terms.constant - terms.value - others_excess + terms.turn.abs() * sector.half_angle().0;
        let lever = if has_home && of_angle >= 0.1 * others_excess { self.lever } else { 0.0 };
        Estimate { value: terms.value.max(0.0), bound, rounding, lever, state }
    }
}

impl DensityBound<'_> {
    /// Whether a site in a sector can take a corner of a cell, and reach the cell.
    ///
    /// With the corner at c and its site at s, the point t·u is nearer to it when t² − 2t·(c·u) + power < 0,
    /// where power = |c|² − |c − s|². About a site that is never negative, as the site is no nearer to the
    /// corner than s is. The left side is least for the greatest c·u, and at t = c·u.
    fn can_be_cut(&self, other: &Neighbour, sector: &Sector, centre: Vector, radius: f64) -> bool {
        let is_lost = |&corner: &Vector| {
            let power = other.site.dot(other.site + corner * 2.0).max(self.least_power);
            let along = sector.most_along(other.site + corner);
            let t = along.clamp(sector.span[0], sector.span[1]);
            t * (t - 2.0 * along) + power < 0.0
        };
        other.cell.bounds.distance_squared(centre - other.site) < (self.reach + radius).powi(2)
            && other.cell.polygon.corners().iter().any(is_lost)
    }

    /// How far a cell's bisector can move over a sector, unless it can swing too far for a bound.
    ///
    /// A site at distance t and angle φ from the one at the centre, as the cell's site sees them, has the
    /// bisector n = t/(2 cos φ) − apart/2 − σ·tan φ. For the home cell the sector gives t and φ. For another,
    /// the site is in a circle of `radius`, where sin φ ≤ radius/apart and t/cos φ ≤ apart²/(apart − radius).
    fn sway(&self, other: &Neighbour, sector: &Sector, apart: f64, radius: f64) -> Option<Sway> {
        if radius > 0.5 * self.reach {
            None
        } else if other.is_home {
            let (sin, cos) = sector.half_angle();
            Some(Sway { shift: 0.5 * (sector.span[1] / cos - sector.middle()), tilt: sin / cos, radius })
        } else {
            let shift = 0.5 * radius * apart / (apart - radius);
            (radius < 0.8 * apart).then(|| Sway {
                shift,
                tilt: radius / (apart * apart - radius * radius).sqrt(),
                radius,
            })
        }
    }

    /// Adds one cell to the terms, and returns a bound on it alone.
    fn add(&self, terms: &mut Terms, other: &Neighbour, sector: &Sector, centre: Vector, radius: f64) -> f64 {
        let offset = centre - other.site;
        let apart = offset.length();
        // However it moves, the site takes no more than the cell has, nor than it has in a slightly wider reach.
        let is_coarse = self.reach.is_finite() && radius > 0.1 * self.reach;
        let crude = if is_coarse {
            other.mass.mass_within(offset, self.reach + radius).min(other.worth)
        } else {
            other.worth
        };
        if apart == 0.0 {
            terms.constant += crude;
            return crude;
        }
        let sway = self.sway(other, sector, apart, radius);
        let cut = other.mass.cut::<true>(offset, sway.unwrap_or_default(), self.reach, self.peak);
        let value = other.stake * cut.taken + cut.fresh;
        terms.value += value;
        let mut constant = value + other.stake * cut.taken_excess + cut.fresh_excess;
        let Some(sway) = sway.filter(|_| constant < crude) else {
            terms.constant += crude;
            return crude;
        };
        let (chord, moment) = (other.stake * cut.chord, other.stake * cut.moment);
        let alone =
            constant + chord * sway.shift + moment.abs() * sway.tilt + radius * cut.fresh_slope.length();
        if other.is_home {
            (terms.turn, terms.outward) = (moment, -0.5 * chord);
            terms.gradient += cut.to_plane(cut.fresh_slope);
        } else {
            terms.gradient += cut.gradient(other.stake);
            // A move (s, t) tilts the bisector by s/(apart + t), not s/apart, and |s·t| ≤ radius²/2. Its shift
            // is at least the linear one, which can only lower the gain.
            constant += 0.5 * moment.abs() * radius * radius / (apart * (apart - radius));
        }
        terms.constant += constant;
        alone.min(crude)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::allocation::Catchments;
    use crate::tests::{Kind, Map};

    #[test]
    fn no_point_of_a_sector_beats_its_bound() {
        for seed in 0..150 {
            let map = Map::random(seed, if seed % 2 == 0 { Kind::Area } else { Kind::Tracts });
            let (problem, mut rng) = (map.problem(), partita_core::seeded(seed, 1));
            let Catchments::Euclidean(cells) = &map.allocation.catchments else { unreachable!() };
            for cell in (0..cells.diagram.cells().len())
                .filter_map(|home| LegalCell::new(&problem, cells, home, None, None))
            {
                let (bound, all) = DensityBound::new(&problem, cells, &cell, -1.0).unwrap();
                for mut sector in cell.sectors() {
                    let mut state = all.clone();
                    for _ in 0..18 {
                        let estimate = bound.estimate(&sector, &state);
                        for _ in 0..4 {
                            let [turn, out] =
                                [(); 2].map(|()| rng.random_range(-0.5..1.5f64).clamp(1e-6, 1.0));
                            let offset = sector.rays[0].lerp(sector.rays[1], turn).unit()
                                * (sector.span[0] + out * (sector.span[1] - sector.span[0]));
                            let spot = cell.spot(offset);
                            if cell.bounds.holds(offset) && cells.home(&spot) == cell.home {
                                assert!(
                                    problem.gain(&spot) <= estimate.bound + 1e-9,
                                    "seed {seed}: {sector:?}"
                                );
                            }
                        }
                        sector = sector.halves(estimate.lever)[usize::from(rng.random_bool(0.4))];
                        state = estimate.state;
                    }
                }
            }
        }
    }
}
