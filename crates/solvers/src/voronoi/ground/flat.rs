//! The Euclidean plane, where a gain comes with its gradient.
//!
//! The gain is smooth in polar coordinates about the nearest site, right up to that site, so the climb
//! takes its steps there. Their length is Barzilai and Borwein's, a secant form of Newton's.

use partita_geometry::polygon::edges;
use partita_geometry::voronoi::plane::{
    Diagram, Place, Territory, Xy, cross, dot, length, minus, plus, scaled,
};

use super::{Found, Spot, vector};

#[derive(Clone, Debug)]
pub struct Flat {
    pub territory: Territory,
}

/// A legal point, with its nearest site and its gain.
#[derive(Clone, Copy, Debug)]
pub struct Foothold {
    pub place: Place,
    pub home: usize,
    pub gain: f64,
    /// The gradient along the radius from `home`, and along a circle as large as that site's cell.
    slope: Xy,
}

impl From<Foothold> for Found {
    fn from(hold: Foothold) -> Self {
        Self { spot: Spot { at: vector(&hold.place.high), near: hold.home }, gain: hold.gain }
    }
}

pub(super) fn place(spot: &Spot) -> Place {
    [spot.at[0], spot.at[1]].into()
}

impl Flat {
    pub fn new(diagram: &Diagram) -> Self {
        Self { territory: Territory::new(diagram) }
    }

    pub fn gain(&self, point: &Place, hint: usize, weight: impl Fn(usize) -> f64) -> f64 {
        let taken = |home| self.territory.capture(point, home, &mut Vec::with_capacity(16), weight).area;
        self.territory.nearest(point, hint).map_or(0.0, taken)
    }

    /// The centroid of a cell, measured from its site.
    pub(super) fn centre(&self, site: usize) -> Xy {
        let plot = &self.territory.plots()[site];
        let moments = plot.rings().flat_map(edges).map(|(&a, &b)| scaled(plus(a, b), cross(a, b)));
        scaled(moments.fold([0.0; 2], plus), 1.0 / (6.0 * plot.area).max(f64::MIN_POSITIVE))
    }

    /// The point itself if it is on the board, or else the nearest that is.
    fn aboard(&self, point: Place) -> Option<Place> {
        let outline = self.territory.outline();
        if outline.contains(point.high) {
            return Some(point);
        }
        let bounds = outline.bounds();
        let clamped = [0, 1].map(|k| point.high[k].clamp(bounds.low[k], bounds.high[k]));
        if outline.contains(clamped) {
            return Some(clamped.into());
        }
        let radii = [1e-3, 3e-2, 2.0].map(|share| share * bounds.scale());
        let (foot, inwards) = radii.into_iter().find_map(|radius| outline.nearest_edge(clamped, radius))?;
        Some(plus(foot, scaled(inwards, outline.blur())))
            .filter(|&point| outline.contains(point))
            .map(Place::from)
    }

    /// Pushes a point onto the board and out of the sites' zones in turn, until it is legal.
    fn settle(&self, mut point: Place, mut home: usize, standoff: f64) -> Option<(Place, usize)> {
        for attempt in 0..8 {
            point = self.aboard(point)?;
            let Some(nearest) = self.territory.nearest(&point, home) else { return Some((point, home)) };
            let site = &self.territory.plots()[nearest].site;
            let (offset, apart) = (site.to(&point), length(site.to(&point)));
            if apart >= standoff * (1.0 - 1e-11) {
                return Some((point, nearest));
            }
            // Between two zones, or a zone and a wall, plain pushes would close in for ever.
            let beyond = standoff + f64::from(attempt) * 0.5 * (standoff - apart);
            (point, home) = (
                site.moved(if apart > 0.0 { scaled(offset, beyond / apart) } else { [beyond, 0.0] }),
                nearest,
            );
        }
        None
    }

    fn foothold(
        &self,
        (place, home): (Place, usize),
        found: &mut Vec<usize>,
        weight: impl Fn(usize) -> f64,
    ) -> Foothold {
        if !self.territory.is_live(home) {
            return Foothold { place, home, gain: 0.0, slope: [0.0; 2] };
        }
        let (taken, plot) =
            (self.territory.capture(&place, home, found, weight), &self.territory.plots()[home]);
        let offset = plot.site.to(&place);
        let slope =
            [dot(offset, taken.gradient) / length(offset), cross(offset, taken.gradient) / plot.reach];
        Foothold { place, home, gain: taken.area, slope }
    }

    /// Settles a point, and takes up to `steps` steps uphill.
    pub fn climb(
        &self,
        start: Place,
        hint: usize,
        standoff: f64,
        steps: usize,
        weight: impl Fn(usize) -> f64 + Copy,
    ) -> Option<Foothold> {
        let mut found = Vec::with_capacity(16);
        let mut hold = self.foothold(self.settle(start, hint, standoff)?, &mut found, weight);
        let mut rate: f64 = 0.5;
        for _ in 0..steps {
            let Some((target, step)) = self.stride(&hold, rate, standoff) else { break };
            if dot(step, hold.slope) <= 1e-14 * hold.gain {
                break;
            }
            match self.settle(target, hold.home, standoff).map(|spot| self.foothold(spot, &mut found, weight))
            {
                Some(next) if next.gain > hold.gain => {
                    let bend = dot(step, minus(hold.slope, next.slope));
                    rate = if next.home == hold.home && bend > 0.0 {
                        dot(step, step) / bend
                    } else {
                        2.0 * rate
                    };
                    hold = next;
                }
                _ => rate = 0.25 * rate.min(length(step) / length(hold.slope) * 2.0),
            }
        }
        Some(hold)
    }

    /// Where a step up the slope leads, and that step in the slope's coordinates.
    fn stride(&self, hold: &Foothold, rate: f64, standoff: f64) -> Option<(Place, Xy)> {
        let plot = self.territory.plots().get(hold.home).filter(|_| hold.slope != [0.0; 2])?;
        let (offset, longest) = (plot.site.to(&hold.place), 0.5 * plot.reach);
        let apart = length(offset);
        let outwards = (rate * hold.slope[0]).clamp(-longest, longest).max(standoff - apart);
        let round = (rate * hold.slope[1]).clamp(-longest, longest);
        let turned = plus(offset, scaled([-offset[1], offset[0]], round / plot.reach));
        Some((plot.site.moved(scaled(turned, (apart + outwards) / length(turned))), [outwards, round]))
    }
}
