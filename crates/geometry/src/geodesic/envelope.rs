//! A second-order bound on the area that a new site anywhere in a small triangle can win.
//!
//! Let the site be q = Σ λᵢqᵢ, a mean of the triangle's corners, and let a disc of radius r hold the triangle.
//!
//! 1. The distance to a point x is *semiconcave* in q. It is the least of the lengths of the ways round the holes,
//!    and each of those curves by at most 1/ρ, where ρ is the length of its first leg. So
//!    d(q, x) ≥ Σ λᵢ d(qᵢ, x) − r²/2ρ, and three trials from the corners tell about every q.
//! 2. The border of what q wins lies in a band, which is cut crosswise into short pieces. In each, the lead of the
//!    old site is at most a linear function of x, with an offset that is linear in λ.
//! 3. So the area won in a piece is the area below a level. That is at most a linear function of the level, and
//!    so of λ. The sum over the pieces is linear in λ too, and is greatest at a corner.
//!
//! What q gains on one side as it moves thus cancels against what it loses on the other, and every allowance is of
//! the order r². The argument is our own. It costs three trials, and a step for each piece of the band.

use itertools::Itertools;

use super::diagram::{Diagram, in_triangle};
use super::domain::Place;
use super::split::{LineId, Piece, PseudoSource, Splitter, depths, halving, longer_halving, part};
use crate::plane::{Disc, HalfPlane, Vector, edges};

/// Pieces are never drawn, so their cuts need no names.
const CUT: LineId = LineId::Edge(0);
const MAX_DEPTH: u32 = 48;

/// A distance that is `base` plus the straight way from `apex`, or without one just `base`.
#[derive(Clone, Copy)]
struct Cone {
    apex: Option<Vector>,
    base: f64,
}

/// Who may be nearest in a piece: a root, or nobody, whose distance is the reach.
#[derive(Clone, Copy)]
struct Rival {
    root: Option<usize>,
    cone: Cone,
    stake: f64,
}

/// A function near a disc's centre: its value and gradient there, and how far it can be below or above that plane.
#[derive(Clone, Copy)]
struct Tangent {
    value: f64,
    gradient: Vector,
    below: f64,
    above: f64,
}

impl Disc {
    fn around(piece: &Piece) -> Self {
        let centre = Vector::mean(piece.iter().map(|vertex| vertex.0));
        let farthest = piece.iter().map(|vertex| (vertex.0 - centre).length_squared()).fold(0.0, f64::max);
        Self { centre, radius: farthest.sqrt() }
    }

    /// A cone is above its tangent plane, by at most ℓ²/2d at ℓ from a point that is d from the apex.
    fn tangent(&self, cone: Cone) -> Tangent {
        let Some(apex) = cone.apex else {
            return Tangent { value: cone.base, gradient: Vector::ZERO, below: 0.0, above: 0.0 };
        };
        let away = self.centre.distance(apex);
        let gradient = if away > 0.0 { (self.centre - apex) / away } else { Vector::ZERO };
        let above = self.radius * (0.5 * self.radius / away).min(2.0);
        Tangent { value: cone.base + away, gradient, below: 0.0, above }
    }

    /// One cone less another. Close apexes curve alike: the third derivative of a distance d is at most
    /// 2/(√3·d²), so the difference is off its plane by at most 0.58·|a − b|·ℓ²/d².
    fn difference(&self, first: Cone, second: Cone) -> Tangent {
        let (a, b) = (self.tangent(first), self.tangent(second));
        let alike = first.apex.zip(second.apex).map_or(f64::INFINITY, |(from, to)| {
            let clear = self.centre.nearest_on(from, to).distance(self.centre) - self.radius;
            match from.distance(to) {
                0.0 => 0.0,
                apart if clear > 0.0 => 0.58 * apart * (self.radius / clear).powi(2),
                _ => f64::INFINITY,
            }
        });
        let (value, gradient) = (a.value - b.value, a.gradient - b.gradient);
        Tangent { value, gradient, below: b.above.min(alike), above: a.above.min(alike) }
    }

    /// The least and greatest of `gradient` · (x − centre) on a piece.
    fn range(&self, gradient: Vector, piece: &Piece) -> (f64, f64) {
        depths(HalfPlane::through(self.centre, gradient), piece)
    }

    /// Where `gradient` · (x − centre) is at most `level`.
    fn below(&self, gradient: Vector, level: f64) -> HalfPlane {
        HalfPlane { normal: -gradient, offset: -gradient.dot(self.centre) - level }
    }
}

/// Where the border against one rival runs in a piece, by the level of `gradient` · (x − centre).
struct Band {
    gradient: Vector,
    /// A site with the weights λ wins nothing above Σ λᵢ·levelsᵢ.
    levels: [f64; 3],
    /// Every site of the triangle wins what is below this. It only saves work, and no bound rests on it.
    sure: f64,
    /// How much of the levels is an allowance that a smaller piece would lessen.
    error: f64,
}

impl Band {
    fn span(&self) -> (f64, f64) {
        self.levels.into_iter().minmax().into_option().expect("there are three")
    }
}

struct Envelope<'a> {
    splitter: Splitter<'a>,
    /// Round the triangle of sites.
    sites: Disc,
    /// From that to the nearest corner of the region.
    clearance: f64,
    /// What the distances of the three trials fall short by.
    head_start: f64,
    /// A piece of this radius is not cut again.
    grain: f64,
    /// The linear bound so far, at each corner.
    bounds: [f64; 3],
}

impl Diagram {
    /// At least what a site anywhere in a triangle wins, which lies within `radius` of `centre`, and in its
    /// triangle of the region. A unit of area is worth the `stake` of its zone, or of `None` if nobody serves it.
    /// The band is followed in pieces of radius `grain`, which adds about its square over the size of a cell to
    /// each unit of the border's length. `None` if a corner of the region is too near for this bound.
    pub fn most_won(
        &self,
        corners: [Vector; 3],
        (centre, radius): (Place, f64),
        grain: f64,
        stake: impl Fn(Option<usize>) -> f64,
    ) -> Option<f64> {
        let domain = self.domain();
        let clearance = domain.distance_to_corner(centre.at) - radius;
        (clearance > radius).then_some(())?;
        // Whatever any site of the triangle wins, each corner does with this.
        let head_start = edges(&corners).map(|(a, b)| a.distance(*b)).fold(0.0, f64::max);
        let trials =
            corners.map(|corner| self.trial_around(domain.place_in(centre.triangle, corner), head_start));
        let roots = self.roots();
        let mut envelope = Envelope {
            splitter: Splitter { domain, metric: self.metric(&roots), triangle: 0, round: 0 },
            sites: Disc { centre: centre.at, radius },
            clearance,
            head_start: -trials[0].lead(),
            grain,
            bounds: [0.0; 3],
        };
        let of_root = |&root: &usize| Rival {
            root: Some(root),
            cone: Cone { apex: Some(roots[root].at), base: roots[root].distance },
            stake: stake(Some(self.zone_of[root])),
        };
        // A finite distance for what has no site at all keeps the arithmetic plain.
        let far = self.reach.min(1e3 * domain.scale() * (1 + domain.corners.len()) as f64);
        let nobody = Rival { root: None, cone: Cone { apex: None, base: far }, stake: stake(None) };
        for triangle in trials[0].triangles() {
            let sources = trials.each_ref().map(|trial| {
                in_triangle(triangle, &trial.sources).iter().map(|source| source.1).collect_vec()
            });
            for leaf in &self.trees[triangle].leaves {
                let has_nobody = self.reach.is_finite() || leaf.roots.is_empty();
                let rivals = leaf.roots.iter().map(of_root).chain(has_nobody.then_some(nobody));
                envelope.add(leaf.piece.clone(), sources.clone(), rivals.collect(), 0);
            }
        }
        envelope.bounds.into_iter().reduce(f64::max)
    }
}

impl Envelope<'_> {
    fn add(
        &mut self,
        mut piece: Piece,
        mut sources: [Vec<PseudoSource>; 3],
        mut rivals: Vec<Rival>,
        depth: u32,
    ) {
        if piece.len() < 3 || rivals.iter().all(|rival| rival.stake == 0.0) {
            return;
        }
        for sources in &mut sources {
            self.splitter.prune(&piece, sources);
            if sources.is_empty() {
                return;
            }
        }
        let (disc, tie) = (Disc::around(&piece), self.splitter.domain.tie());
        if rivals.len() > 1 {
            let nearest = rivals
                .iter()
                .map(|rival| rival.cone)
                .min_by(|&a, &b| disc.tangent(a).value.total_cmp(&disc.tangent(b).value));
            rivals.retain(|rival| {
                let lead = disc.difference(rival.cone, nearest.expect("there are rivals"));
                lead.value - lead.below + disc.range(lead.gradient, &piece).0 <= tie
            });
        }
        let stake = rivals[0].stake;
        let is_uniform = rivals.iter().all(|rival| rival.stake == stake);
        let mut bands = rivals
            .into_iter()
            .map(|rival| (rival, self.band(&disc, &piece, &sources, rival.cone)))
            .collect_vec();
        for (_, band) in &bands {
            piece = part(disc.below(band.gradient, band.span().1), &piece, CUT);
        }
        // Where it does not matter who loses, forgetting a rival only adds to the bound.
        bands.retain(|(_, band)| !is_uniform || disc.range(band.gradient, &piece).1 > band.sure);
        let is_fine = disc.radius <= self.grain || depth >= MAX_DEPTH;
        let cut = match &bands[..] {
            _ if piece.len() < 3 || is_uniform && stake == 0.0 => return,
            [] => return self.add_level([stake * area(&piece); 3]),
            [(_, band)] => {
                if band.sure > disc.range(band.gradient, &piece).0 {
                    let won = disc.below(band.gradient, band.sure);
                    self.add_level([stake * area(&part(won, &piece, CUT)); 3]);
                    piece = part(won.flipped(), &piece, CUT);
                }
                match self.crosswise(&disc, &piece, band).filter(|_| !is_fine) {
                    Some(cut) => cut,
                    None => {
                        return self.add_level(linear_bound(&disc, &piece, band).map(|area| stake * area));
                    }
                }
            }
            // The centre of a circle of sites is a speck.
            _ if is_fine && bands.len() > 8 => {
                return self.add_level(
                    [bands.iter().map(|band| band.0.stake).fold(0.0, f64::max) * area(&piece); 3],
                );
            }
            _ if is_fine
                || bands.iter().tuple_combinations().all(|(a, b)| self.straight(&a.0, &b.0).is_some()) =>
            {
                for (rival, _) in &bands {
                    let others = bands.iter().filter(|other| other.0.root != rival.root);
                    let own = others
                        .fold(piece.clone(), |own, other| part(self.side(&disc, rival, &other.0), &own, CUT));
                    self.add(own, sources.clone(), vec![*rival], depth + 1);
                }
                return;
            }
            _ => longer_halving(&piece).1,
        };
        let rivals = bands.into_iter().map(|band| band.0).collect_vec();
        self.add(part(cut, &piece, CUT), sources.clone(), rivals.clone(), depth + 1);
        self.add(part(cut.flipped(), &piece, CUT), sources, rivals, depth + 1);
    }

    fn add_level(&mut self, amounts: [f64; 3]) {
        self.bounds.iter_mut().zip(amounts).for_each(|(bound, amount)| *bound += amount);
    }

    /// The allowance of step 1 for the points of a disc. It is never above r, since no distance changes faster
    /// than the site moves.
    fn concavity(&self, disc: &Disc) -> f64 {
        let radius = self.sites.radius;
        let first_leg = self.clearance.min(disc.centre.distance(self.sites.centre) - disc.radius - radius);
        radius * if first_leg > 0.5 * radius { 0.5 * radius / first_leg } else { 1.0 }
    }

    /// Step 2. Any of a corner's sources may be the true one, so each of their planes must be allowed for.
    fn band(&self, disc: &Disc, piece: &Piece, sources: &[Vec<PseudoSource>; 3], rival: Cone) -> Band {
        let lag = |source: &PseudoSource| {
            disc.difference(Cone { apex: Some(source.at), base: source.distance + self.head_start }, rival)
        };
        let lags = sources.each_ref().map(|sources| sources.iter().map(lag).collect_vec());
        let least = lags
            .each_ref()
            .map(|lags| *lags.iter().min_by(|a, b| a.value.total_cmp(&b.value)).expect("each has a source"));
        let gradient = Vector::mean(least.iter().map(|lag| lag.gradient));
        let lowest = |lag: &Tangent| lag.value - lag.below + disc.range(lag.gradient - gradient, piece).0;
        let lowest = lags.each_ref().map(|lags| lags.iter().map(lowest).fold(f64::INFINITY, f64::min));
        let highest = |(lag, source): (&Tangent, &PseudoSource)| match source.shadow() {
            None => lag.value + lag.above + disc.range(lag.gradient - gradient, piece).1,
            Some(_) if source.sees(disc.centre, 0.0) => {
                lag.value + 2.0 * disc.radius + disc.range(-gradient, piece).1
            }
            Some(_) => f64::INFINITY,
        };
        let highest = lags
            .iter()
            .zip(sources)
            .map(|(lags, sources)| lags.iter().zip(sources).map(highest).fold(f64::INFINITY, f64::min));
        let allowance = self.concavity(disc) + self.splitter.domain.tie();
        Band {
            gradient,
            levels: lowest.map(|lowest| allowance - lowest),
            sure: -highest.fold(f64::NEG_INFINITY, f64::max),
            error: least
                .iter()
                .zip(lowest)
                .map(|(lag, lowest)| lag.value + lag.above - lowest)
                .fold(0.0, f64::max)
                + if sources.iter().flatten().any(|source| source.shadow().is_some()) {
                    disc.radius
                } else {
                    0.0
                },
        }
    }

    /// The next cut of a piece of a band, if one helps. A cut along the band would keep its two sides from
    /// cancelling, so that is made only while the piece is too large to tell where the band is.
    fn crosswise(&self, disc: &Disc, piece: &Piece, band: &Band) -> Option<HalfPlane> {
        let (low, high) = band.span();
        let [across, along] =
            [band.gradient.direction(), band.gradient.direction().perp()].map(|axis| halving(axis, piece));
        let is_vague = band.error > 0.5 * (high - low) && across.0 > along.0;
        let (extent, cut) = if is_vague { across } else { along };
        // The errors are those of the whole disc, so a piece that was clipped small is looked at once more.
        let is_worthwhile = extent > 2.0 * self.grain || disc.radius > 2.0 * (across.0 + along.0);
        (piece.len() > 2 && is_worthwhile && band.error > self.splitter.domain.tie()).then_some(cut)
    }

    /// The side of the first of two roots, if their border is a straight line.
    fn straight(&self, rival: &Rival, other: &Rival) -> Option<HalfPlane> {
        let gap = self.splitter.metric.gap(rival.root?, other.root?);
        let side = HalfPlane::through(rival.cone.apex? + gap.offset * 0.5, -gap.offset / gap.length);
        (gap.lead == 0.0 && gap.length > 0.0)
            .then_some(HalfPlane { offset: side.offset - self.splitter.domain.blur(), ..side })
    }

    /// A half-plane that holds all of a disc where one rival is nearer than another.
    fn side(&self, disc: &Disc, rival: &Rival, other: &Rival) -> HalfPlane {
        self.straight(rival, other).unwrap_or_else(|| {
            let lag = disc.difference(rival.cone, other.cone);
            disc.below(lag.gradient, lag.below - lag.value + self.splitter.domain.tie())
        })
    }
}

fn area(piece: &Piece) -> f64 {
    edges(piece).map(|(a, b)| (a.0 - piece[0].0).cross(b.0 - piece[0].0)).sum::<f64>() / 2.0
}

/// Step 3: at each of a band's levels, a linear function that is nowhere below the area under a level between them.
fn linear_bound(disc: &Disc, piece: &Piece, band: &Band) -> [f64; 3] {
    let under = |level: f64| area(&part(disc.below(band.gradient, level), piece, CUT));
    let (low, high) = band.span();
    let (least, most) = (under(low), under(high));
    if high <= low || band.gradient == Vector::ZERO {
        return [most; 3];
    }
    let chord = |level: f64| least + (most - least) * (level - low) / (high - low);
    // Between the levels of two corners the area is quadratic, and so stays under its Bézier control points.
    let corners = piece.iter().map(|vertex| band.gradient.dot(vertex.0 - disc.centre));
    let inner = corners.filter(|&level| low < level && level < high).sorted_by(f64::total_cmp);
    let inner = inner.map(|level| (level, under(level) - chord(level)));
    let knots = [(low, 0.0)].into_iter().chain(inner).chain([(high, 0.0)]);
    let excess = |((from, at_from), (to, at_to)): ((f64, f64), (f64, f64))| {
        let middle = from.midpoint(to);
        at_to.max(2.0 * (under(middle) - chord(middle)) - at_from.midpoint(at_to))
    };
    let lift = knots.tuple_windows().map(excess).fold(0.0, f64::max);
    if lift < 0.5 * (most - least) { band.levels.map(|level| chord(level) + lift) } else { [most; 3] }
}
