//! What one more site would take, at a cost that depends only on the area it disturbs.
//!
//! Its windows are propagated against the finished diagram, and only the pieces that they reach are
//! divided again. A site with a head start stands for every site nearby, which gives a search its bounds:
//! by the triangle inequality, a site within r of a place is never more than r nearer to anything than
//! the place is.

use std::f64::consts::{FRAC_PI_2, PI};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Polygon;
use super::bisector::RootGap;
use super::continuous_dijkstra::ContinuousDijkstra;
use super::diagram::{Diagram, in_triangle};
use super::domain::Place;
use super::outline::outline;
use super::patch::CurvedPatch;
use super::root::{Root, RootMetric, Roots};
use super::split::{Leaf, PseudoSource, Splitter};
use super::wedge::Wedge;
use super::window::RootView;
use crate::plane::Vector;

/// The shortest paths from a site that is not in the diagram. It wins only what is strictly nearer to it.
pub struct Trial<'a> {
    diagram: &'a Diagram,
    roots: Vec<Root>,
    /// By triangle.
    pub(super) sources: Vec<(usize, PseudoSource)>,
}

/// The area that a trial site wins.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TrialGain {
    pub area: f64,
    /// Each zone that loses, with how much. The rest of `area` was unserved.
    pub losses: Vec<(usize, f64)>,
}

impl Diagram {
    pub fn trial(&self, place: Place) -> Trial<'_> {
        self.propagate(&[place], place.gap, &[None])
    }

    /// A trial that wins whatever any site would that is within `radius` of `place`, by a path inside.
    pub fn trial_around(&self, place: Place, radius: f64) -> Trial<'_> {
        self.propagate(&[place], -radius - 4.0 * self.domain().tie(), &[None])
    }

    /// A trial that wins whatever any site in `triangle` would, for a triangle close to site `site`
    /// and in plain view of it. `None` if it is not close and narrow enough for this to help.
    ///
    /// [`Diagram::trial_around`] would take the site's whole zone, however small the triangle. But a
    /// rival that steps away from a site gains only on the paths that set out forwards.
    pub fn trial_beside(&self, site: usize, triangle: [Vector; 3]) -> Option<Trial<'_>> {
        let (place, domain) = (self.places[site], self.domain());
        let apex = place.at;
        let steps = triangle.map(|corner| corner - apex);
        let radius = steps.iter().map(|step| step.length()).fold(0.0, f64::max);
        let (clearance, ahead) = (domain.clearance(place.at), Vector::mean(steps.into_iter()).unit());
        if place.gap > 0.0 || 3.0 * radius > clearance || ahead == Vector::ZERO {
            return None;
        }
        let angles = steps.iter().filter(|&&step| step != Vector::ZERO).map(|&step| ahead.angle_to(step));
        let (right, left) = angles.minmax().into_option()?;
        // On the way out to the triangle, the first leg of a path turns by no more than this.
        // Its bend stays at least `clearance − radius` away while its start moves by at most `radius`.
        let swing = radius / (clearance - radius) + 1e-9;
        let (start, width) = (right - FRAC_PI_2 - swing, left - right + PI + 2.0 * swing);
        // A wedge must be less than a half turn, so the directions are split in three.
        let ray = |third: f64| apex + ahead.turned(start + width * third / 3.0) * domain.scale();
        let wedges = [0.0, 1.0, 2.0].map(|third| Some(Wedge { right: ray(third), left: ray(third + 1.0) }));
        (width < 1.9 * PI).then(|| self.propagate(&[place], -radius - 4.0 * domain.tie(), &wedges))
    }

    /// A trial from all the corners of a convex polygon, which lies within `radius` of `centre` and in its triangle.
    /// It wins whatever any site in the polygon would, but for at most the area that comes with it. `None` if a corner of the region is too near.
    ///
    /// A thin polygon that points at a site gets a far better bound than [`Diagram::trial_around`] gives. A path whose
    /// first leg is at least ρ long is at most r²/2ρ shorter from any point of the polygon than from its best corner:
    /// see `envelope`. That is the head start. A shorter leg goes straight to its end x, and then the squared
    /// distances differ by at most r². So if x is missed, it lies in a strip of width r²/2d along the bisector of a
    /// corner and x's site, which are d apart.
    pub fn trial_from_corners(
        &self,
        corners: &[Vector],
        (centre, radius): (Place, f64),
        longest_leg: f64,
    ) -> Option<(Trial<'_>, f64)> {
        let domain = self.domain();
        let own = self.places[self.site_in_view(centre)?];
        // The site that serves such an x is no farther from it than the centre's own, so its way there is straight too.
        let extra = 2.0 * radius + own.at.distance(centre.at);
        let leg =
            longest_leg.min(0.5 * (domain.distance_to_corner(centre.at) - extra)).min(self.reach - extra);
        let sites =
            self.places.iter().filter(|site| site.at.distance(centre.at) <= 2.0 * leg + extra).collect_vec();
        (leg > radius && own.gap == 0.0 && sites.iter().all(|site| site.gap == 0.0)).then_some(())?;
        let strip =
            |(site, corner): (&&Place, &Vector)| (leg + radius) * radius * radius / site.at.distance(*corner);
        let places = corners.iter().map(|&corner| domain.place_in(centre.triangle, corner)).collect_vec();
        let trial = self.propagate(&places, -0.5 * radius * radius / leg - 4.0 * domain.tie(), &[None]);
        Some((trial, sites.iter().cartesian_product(corners).map(strip).sum()))
    }

    fn propagate(&self, places: &[Place], distance: f64, wedges: &[Option<Wedge>]) -> Trial<'_> {
        let mut dijkstra = ContinuousDijkstra::new(self.domain(), Some(&self.field));
        for place in places {
            let root = dijkstra.add_site(place.at, distance);
            for &wedge in wedges {
                dijkstra.start(place.triangle, RootView { root, sight: wedge, live: wedge });
            }
        }
        // One site's windows stay far below the limit that a whole diagram has passed.
        dijkstra.run(self.reach);
        let (roots, first) = (Roots { new: &dijkstra.roots, ..self.roots() }, self.field.roots.len());
        let source = |(triangle, view): (usize, RootView)| {
            (triangle, PseudoSource::new(RootView { root: view.root + first, ..view }, &roots))
        };
        let sources = dijkstra.views().into_iter().map(source).collect();
        Trial { diagram: self, roots: dijkstra.roots, sources }
    }
}

impl RootMetric for Trial<'_> {
    /// Floats, but for old roots so close together that an exact diagram knows better.
    fn gap(&self, root: usize, rival: usize) -> RootGap {
        let roots = self.all_roots();
        let gap = roots.gap(root, rival);
        let is_close = root.max(rival) < roots.old.len() && gap.length < 1e8 * roots.tie;
        self.diagram.fine.as_ref().filter(|_| is_close).map_or(gap, |fine| fine.gap(root, rival))
    }
}

impl Trial<'_> {
    /// Where it stands.
    pub fn site(&self) -> Vector {
        self.roots[0].at
    }

    /// The distance at which it starts, which is negative for a head start.
    pub(super) fn lead(&self) -> f64 {
        self.roots[0].distance
    }

    /// The triangles in which it may win something, in rising order.
    pub fn triangles(&self) -> impl Iterator<Item = usize> {
        self.sources.iter().map(|source| source.0).dedup()
    }

    /// The distance to a place that it wins or ties. For any other place it may be too large.
    pub fn distance(&self, place: Place) -> f64 {
        let (at, blur) = (place.at, self.diagram.domain().blur());
        let seeing =
            in_triangle(place.triangle, &self.sources).iter().filter(|source| source.1.sees(at, blur));
        seeing.map(|source| source.1.distance_to(at) + place.gap).fold(f64::INFINITY, f64::min)
    }

    /// For a place that it wins, the first bend of the path there, or the place itself if there is none.
    pub fn first_bend(&self, place: Place) -> Vector {
        let blur = self.diagram.domain().blur();
        let seeing =
            in_triangle(place.triangle, &self.sources).iter().filter(|source| source.1.sees(place.at, blur));
        let last = seeing.min_by(|a, b| a.1.distance_to(place.at).total_cmp(&b.1.distance_to(place.at)));
        // The site is root 0 of the trial's own.
        let last = last.map(|source| source.1.root - self.diagram.field.roots.len());
        let back = std::iter::successors(last, |&root| self.roots[root].parents.first().copied());
        back.take_while(|&root| root > 0).last().map_or(place.at, |root| self.roots[root].at)
    }

    /// Whether it wins a place that is `before` from its nearest site.
    pub fn wins(&self, place: Place, before: f64) -> bool {
        let distance = self.distance(place);
        distance < before - self.diagram.domain().tie() && distance <= self.diagram.reach
    }

    pub fn capture(&self) -> TrialGain {
        self.capture_listing(|_| true)
    }

    /// The same with the losses of only some zones, which saves measuring what the others keep.
    pub fn capture_listing(&self, is_listed: impl Fn(usize) -> bool) -> TrialGain {
        let (diagram, roots, mut capture) = (self.diagram, self.all_roots(), TrialGain::default());
        let is_measured = |root: usize| root >= roots.old.len() || is_listed(diagram.zone_of[root]);
        let mut losses = FxHashMap::<usize, f64>::default();
        let mut lose = |root: usize, area: f64| *losses.entry(diagram.zone_of[root]).or_default() += area;
        self.contest(|leaf, areas, parts| {
            let before = leaf.roots.iter().zip(areas).filter(|(root, _)| is_measured(**root));
            before.for_each(|(&root, &area)| lose(root, area));
            for part in &parts {
                for &root in part.roots.iter().filter(|&&root| is_measured(root)) {
                    let area = CurvedPatch::new(part, root, &roots, self).capped(diagram.reach).area();
                    if root < roots.old.len() { lose(root, -area) } else { capture.area += area }
                }
            }
        });
        capture.losses.extend(losses.into_iter().filter(|loss| loss.1 > diagram.error_bound));
        capture.losses.sort_unstable_by_key(|loss| loss.0);
        capture
    }

    /// What it wins, as [`Diagram::outlines`] would give it.
    pub fn outline(&self, tolerance: f64) -> Vec<Polygon> {
        let (roots, mut leaves) = (self.all_roots(), Vec::new());
        self.contest(|_, _, parts| leaves.extend(parts));
        let patches = leaves.iter().flat_map(|leaf| leaf.roots.iter().map(move |&root| (leaf, root)));
        let won = patches.filter(|patch| patch.1 >= roots.old.len()).collect_vec();
        outline(&won, &roots, self, self.diagram.reach, tolerance)
    }

    fn all_roots(&self) -> Roots<'_> {
        Roots { new: &self.roots, ..self.diagram.roots() }
    }

    /// Visits each leaf that it reaches, with the areas of the old roots in it and its new parts.
    fn contest(&self, mut visit: impl FnMut(&Leaf, &[f64], Vec<Leaf>)) {
        let (diagram, roots, mut sources) = (self.diagram, self.all_roots(), Vec::new());
        for new in self.sources.chunk_by(|a, b| a.0 == b.0) {
            let triangle = new[0].0;
            for ((leaf, areas), round) in
                diagram.trees[triangle].leaves.iter().zip(&diagram.areas[triangle]).zip(1..)
            {
                let splitter = Splitter { domain: diagram.domain(), metric: self, triangle, round };
                let whole = |root| RootView { root, sight: None, live: None };
                let old = leaf.roots.iter().map(|&root| PseudoSource::new(whole(root), &roots));
                sources.clear();
                sources.extend(old.chain(new.iter().map(|source| source.1)));
                splitter.prune(&leaf.piece, &mut sources);
                if sources.iter().any(|source| source.root >= roots.old.len()) {
                    visit(leaf, areas, splitter.split(leaf.piece.clone(), sources.clone()).leaves);
                }
            }
        }
    }
}
