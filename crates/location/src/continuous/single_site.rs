//! The problem of one more site, and where that site may stand.

use partita_core::Budget;
use partita_geometry::plane::Vector;
use partita_geometry::polygon::Outline;

use crate::allocation::Allocation;
use crate::instance::{Instance, Region, Travel};
use crate::objective::Capture;
use crate::site::{Point, Spot};

/// A spot is *legal* if it is in `region`, `spacing` from every site, and in no ball of `keep_out`.
#[derive(Clone, Debug)]
pub struct Constraints {
    pub region: Region,
    pub spacing: f64,
    /// Centres and radii.
    pub keep_out: Vec<(Point, f64)>,
    /// How far from sites a local search stays. It is above `spacing`, and never 0, since the gain jumps
    /// at a site.
    pub standoff: f64,
    /// How far inside a polygon a local search stays.
    pub inset: f64,
}

impl Constraints {
    /// All of the instance's region. Where `spacing` is less, a local search stays `hair` from sites.
    pub fn new(instance: &Instance, spacing: f64, hair: f64) -> Self {
        // A step this long decides every tie behind a corner, and is far too short to change a gain.
        let least = if let Travel::Geodesic(domain) = &instance.travel { 1e4 * domain.tie() } else { 0.0 };
        let standoff = hair.max(least).max(spacing * (1.0 + 1e-10));
        Self { region: instance.region.clone(), spacing, keep_out: Vec::new(), standoff, inset: 0.0 }
    }

    /// The same legal spots, with a local search keeping `margin` more room from sites and borders.
    pub fn with_margin(&self, margin: f64) -> Self {
        Self { standoff: self.standoff + margin, inset: self.inset + margin, ..self.clone() }
    }
}

#[derive(Clone, Copy)]
pub struct SingleSite<'a> {
    pub allocation: &'a Allocation,
    pub capture: Capture,
    pub constraints: &'a Constraints,
    /// Once this is interrupted, an ascent takes no more steps.
    pub(crate) budget: Option<&'a Budget>,
}

/// A legal spot, and what a site there gains.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scored {
    pub spot: Spot,
    pub gain: f64,
}

impl<'a> SingleSite<'a> {
    pub fn new(allocation: &'a Allocation, capture: Capture, constraints: &'a Constraints) -> Self {
        Self { allocation, capture, constraints, budget: None }
    }

    /// The same problem, with ascents that end when a budget is interrupted.
    pub(crate) fn within<'b>(&self, budget: &'b Budget) -> SingleSite<'b>
    where
        'a: 'b,
    {
        SingleSite { budget: Some(budget), ..*self }
    }

    #[inline]
    pub(crate) fn is_late(&self) -> bool {
        self.budget.is_some_and(Budget::is_interrupted)
    }

    /// The same problem among other sites.
    pub fn among<'b>(&self, allocation: &'b Allocation) -> SingleSite<'b>
    where
        'a: 'b,
    {
        SingleSite { allocation, ..*self }
    }

    /// The same problem under other constraints.
    pub fn under<'b>(&self, constraints: &'b Constraints) -> SingleSite<'b>
    where
        'a: 'b,
    {
        SingleSite { constraints, ..*self }
    }

    pub fn gain(&self, spot: &Spot) -> f64 {
        self.allocation.gain(spot, &self.capture)
    }

    pub(crate) fn scored(&self, spot: Spot) -> Scored {
        Scored { spot, gain: self.gain(&spot) }
    }

    /// How far a spot of the plane is from breaking a constraint, and negative if it does. It changes no
    /// faster than the spot moves.
    pub(crate) fn room(&self, spot: &Spot) -> f64 {
        let Constraints { region, spacing, keep_out, .. } = self.constraints;
        let from_balls = keep_out.iter().map(|&(centre, radius)| centre.distance(spot.point()) - radius);
        from_balls.fold(
            region.outline().depth(spot.planar()).min(self.allocation.clearance(spot) - spacing),
            f64::min,
        )
    }

    /// A legal spot at or close to a given one, with the standoff and the inset kept.
    pub fn project(&self, spot: &Spot) -> Option<Spot> {
        self.projected(*spot).map(|(spot, _)| spot)
    }

    /// The same, with the vector from its `near` site if there is one. It projects onto each constraint in
    /// turn. Between two of them that would close in for ever, so each round overshoots more.
    #[inline]
    pub(super) fn projected(&self, mut spot: Spot) -> Option<(Spot, Point)> {
        let (instance, standoff) = (self.allocation.instance(), self.constraints.standoff);
        for round in (0..8).map(f64::from) {
            // The step from an offset to the outside of a ball, if it is inside.
            let escape = |offset: Point, radius: f64| {
                let length = instance.length(offset);
                (length < radius * (1.0 - 1e-11)).then(|| {
                    let direction = offset.direction();
                    direction * ((radius + 0.5 * round * (radius - length)) / instance.length(direction))
                        - offset
                })
            };
            let is_inside = self.pull_in(&mut spot, round);
            let nearest = self.allocation.nearest(&spot);
            spot.near = nearest.map(|(site, _)| site);
            let offset = nearest.map_or(Point::ZERO, |(_, offset)| offset);
            let balls = self
                .constraints
                .keep_out
                .iter()
                .map(|&(centre, radius)| (instance.offset(centre, spot.point()), radius));
            match nearest
                .map(|_| (offset, standoff))
                .into_iter()
                .chain(balls)
                .find_map(|(offset, radius)| escape(offset, radius))
            {
                Some(step) => spot = spot.moved(step),
                None if is_inside => return Some((spot, offset)),
                None => {}
            }
        }
        None
    }

    /// Moves a spot into the region, and says whether it is known to be there now.
    #[inline]
    fn pull_in(&self, spot: &mut Spot, round: f64) -> bool {
        let mut point = spot.point();
        let mut is_inside = true;
        match &self.constraints.region {
            Region::Box(size) => {
                let wraps =
                    matches!(&self.allocation.instance().travel, Travel::Polyhedral(frame) if frame.wraps);
                for (x, &side) in point.iter_mut().zip(size) {
                    *x = if wraps { x.rem_euclid(side) } else { x.clamp(0.0, side) };
                }
            }
            Region::Polygon(outline) => {
                let inset = self.constraints.inset;
                let is_clear = |at: Vector| {
                    outline.contains(at) && (inset == 0.0 || !outline.is_near_border(at, 0.5 * inset))
                };
                if is_clear(spot.planar()) {
                    return true;
                }
                // Clamping is exact, so it reaches a straight wall itself.
                let mut at = outline.bounds().clamp(spot.planar());
                if !is_clear(at) {
                    at = stepped_inside(outline, at, inset.max(outline.blur()) * (1.0 + round));
                    is_inside = is_clear(at);
                }
                point = at.resized();
            }
        }
        if point != spot.point() {
            spot.at = point.into();
        }
        is_inside
    }
}

/// A point about `depth` inside the border, near a point that is outside or too close to it.
fn stepped_inside(outline: &Outline, point: Vector, depth: f64) -> Vector {
    let (foot, inwards) = outline.nearest_edge(point);
    if outline.depth(foot + inwards * depth) >= 0.5 * depth {
        return foot + inwards * depth;
    }
    // In a corner the edge's normal leads to the other wall, so look all round, and farther out.
    let around = (0..16).map(|turn| {
        foot + Vector::from_angle(0.1 + f64::from(turn) * std::f64::consts::TAU / 16.0) * (4.0 * depth)
    });
    around
        .map(|near| (outline.depth(near), near))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(foot, |(_, near)| near)
}
