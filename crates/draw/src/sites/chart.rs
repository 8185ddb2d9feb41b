//! The layers of a map, painted into one scene.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;
use partita_core::Result;
use partita_core::text::{counted, excerpt};
use partita_geometry::number::to_f64;
use partita_geometry::plane::{Bounds, Ring, Vector};
use partita_location::Demand;
use partita_maps::study::{Best, Catchments, Change, Defended, Goal, NewSite, NewSitesRequest};
use partita_maps::{Study, words};
use unicode_width::UnicodeWidthStr;

use crate::heat::Heat;
use crate::{Anchor, Ink, Pixel, Scene, Shape, View};

/// Owners past these many share one colour.
const COLOURS: usize = 8;
/// The most sites in view that get a name, and that get a mark.
const NAMED: usize = 40;
const MARKED: usize = 10_000;
/// The most points of demand drawn.
const DEMAND_DOTS: usize = 1500;
const STAR: usize = 4;

/// Rings in pixels, without those far out of view and the points that would not show.
pub fn pixels(rings: &[Ring], view: &View) -> Vec<Vec<Pixel>> {
    let (place, canvas) = (view.placer(), Bounds::around(view.canvas()));
    let thinned = |ring: &Ring| {
        let mut kept: Vec<Pixel> =
            ring.iter().map(|&point| place(point.0).map(|value| (value * 10.0).round() / 10.0)).collect();
        kept.dedup_by(|next, last| Vector(*next).distance(Vector(*last)) < 0.5);
        (kept.len() > 2 && Bounds::around(kept.iter().copied()).meets(&canvas)).then_some(kept)
    };
    rings.iter().filter_map(thinned).collect()
}

pub struct Chart<'a> {
    study: &'a Study,
    view: &'a View,
    scene: Scene,
    /// The boxes of the labels so far.
    labels: Vec<Bounds>,
}

impl<'a> Chart<'a> {
    pub fn new(study: &'a Study, view: &'a View) -> Self {
        Self { study, view, scene: view.scene(), labels: Vec::new() }
    }

    fn land(&self) -> Vec<Vec<Pixel>> {
        pixels(self.study.region().rings().all(), self.view)
    }

    fn window(&self) -> Bounds {
        Bounds { low: Vector::ZERO, high: Vector([self.view.width, self.view.height]) }
    }

    /// Each catchment in its owner's colour, with the sites and the demand.
    pub fn catchments(&mut self, answer: &Catchments) {
        let named = if answer.owners.len() > COLOURS { COLOURS - 1 } else { COLOURS };
        let seats: HashMap<&str, usize> =
            answer.owners.iter().take(named).map(|owner| owner.owner.as_str()).zip(0..).collect();
        let seat = |site: usize| {
            if answer.owners.is_empty() {
                Some(0)
            } else {
                seats.get(answer.sites[site].owner.as_str()).copied()
            }
        };
        let ink = |seat: Option<usize>| seat.map_or(Ink::Muted, Ink::Seat);
        self.scene.add(Shape::area(self.land(), Ink::Board, 1.0));
        // Sites at one spot have the same rings, which would cancel in one shape.
        let distinct = (0..answer.sites.len()).filter(|&site| !self.study.outlines()[site].is_empty());
        let groups = distinct.unique_by(|&site| &answer.sites[site].at).into_group_map_by(|&site| seat(site));
        for (seat, sites) in groups.into_iter().sorted() {
            let rings =
                sites.iter().flat_map(|&site| pixels(&self.study.outlines()[site], self.view)).collect();
            self.scene.add(Shape::area(rings, ink(seat), 0.3));
        }
        self.borders(Ink::Paper, 1.0);
        self.sites(|site| (ink(seat(site)), seat(site).unwrap_or(0)));
        let goal = if answer.setting.total_demand.is_some() { Goal::Demand } else { Goal::Area };
        for (seat, owner) in answer.owners.iter().take(named).enumerate() {
            let share = words::percent(
                owner.figures.demand.unwrap_or(owner.figures.area),
                answer.setting.total(goal),
            );
            self.scene.key(Ink::Seat(seat), seat, format!("{} {share}", excerpt(words::owner(&owner.owner))));
        }
        match answer.owners.len() {
            0 => self.scene.key(Ink::Seat(0), 0, "site"),
            count if count > named => self.scene.key(Ink::Muted, 0, counted(count - named, "other owner")),
            _ => {}
        }
        if answer.unserved.area > 0.0 {
            self.scene.key(Ink::Faint, 3, format!("unserved {}", words::area(answer.unserved.area)));
        }
        self.names();
    }

    /// What one new site would gain at each place, with the sites.
    pub fn heat(&mut self, answer: &Best) -> Result<()> {
        let wish = &answer.wish;
        let (zone, view) = (self.study.zone(), self.view);
        let (place, metres) = (view.placer(), to_f64(&view.pixel));
        let centre = view.centre.each_ref().map(|value| to_f64(value));
        let locate = |[x, y]: Pixel| {
            Vector([
                centre[0] + (x - 0.5 * view.width) * metres,
                centre[1] - (y - 0.5 * view.height) * metres,
            ])
        };
        let shown = Bounds::around([zone.bounds().low.0, zone.bounds().high.0].map(place)).grown(12.0);
        let window = self.window().grown(12.0);
        let low = [0, 1].map(|axis| shown.low[axis].clamp(window.low[axis], window.high[axis]));
        let high = [0, 1].map(|axis| shown.high[axis].clamp(window.low[axis], window.high[axis]));
        // The bits of a float that is not negative sort as it does.
        let known = if wish.count == 1 { answer.gain + 0.0 } else { 0.0 };
        let hottest = AtomicU64::new(known.to_bits());
        let heat = self.study.with_gain(wish, |gain, pace| {
            let step = ((high[0] - low[0]) * (high[1] - low[1]) / pace as f64).sqrt().clamp(3.0, 24.0);
            Heat::sample(low, high, step, |pixel| {
                let (point, depth) = (locate(pixel), zone.depth(locate(pixel)));
                let value = if depth > -2.0 * step * metres { gain(point).max(0.0) } else { 0.0 };
                hottest.fetch_max(if depth > 0.0 { value.to_bits() } else { 0 }, Ordering::Relaxed);
                value
            })
        })?;
        let hottest = f64::from_bits(hottest.into_inner());
        self.scene.shapes.extend(heat.shapes([0.0, hottest]));
        let (allowed, land) = (pixels(zone.rings().all(), view), self.land());
        self.scene.add(Shape::area([vec![view.canvas()], allowed.clone()].concat(), Ink::Paper, 1.0));
        if !Arc::ptr_eq(zone, self.study.region()) {
            self.scene.add(Shape::area([land, allowed].concat(), Ink::Faint, 1.0));
            self.scene.key(Ink::Faint, 3, "not allowed");
        }
        self.borders(Ink::Muted, 0.35);
        self.old_sites(wish);
        self.ramp(wish.goal, hottest);
        Ok(())
    }

    /// The sites that new ones join, with those of the same owner standing out.
    fn old_sites(&mut self, wish: &NewSitesRequest) {
        let (outlets, owner) = (self.study.outlets(), wish.owner.as_deref().map(str::trim));
        self.sites(
            |site| if owner == Some(&outlets[site].owner) { (Ink::Seat(0), 1) } else { (Ink::Text, 0) },
        );
        if !outlets.is_empty() {
            self.scene.key(Ink::Text, 0, "site");
        }
        if let Some(owner) = owner {
            self.scene.key(Ink::Seat(0), 1, excerpt(words::owner(owner)));
        }
    }

    /// The new sites with their catchments, and the runners-up by rank.
    pub fn best(&mut self, answer: &Best, outlines: &[Vec<Ring>]) {
        self.newcomers(&answer.new_sites, outlines, Ink::Accent, 0.12, "new site");
        let place = self.view.placer();
        for (site, rank) in answer.runners_up.iter().zip(2..) {
            self.scene.add(Shape::dot(place(site.point.0), Ink::Seat(6), 8.0));
            self.scene.add(Shape::label(place(site.point.0), rank.to_string(), Ink::Paper, 11.0).bold());
        }

        if !answer.runners_up.is_empty() {
            self.scene.key(Ink::Seat(6), 0, "runner-up");
        }
    }

    pub fn defence(&mut self, answer: &Defended, outlines: &[Vec<Ring>]) {
        self.scene.add(Shape::area(self.land(), Ink::Board, 1.0));
        self.borders(Ink::Muted, 0.3);
        self.old_sites(&answer.wish);
        let (ours, theirs) = outlines.split_at(answer.new_sites.len());
        let first = self.scene.shapes.len();
        self.newcomers(&answer.new_sites, ours, Ink::Seat(0), 0.4, "our new site");
        self.newcomers(&answer.rival_sites, theirs, Ink::Seat(1), 0.4, "the rival's reply");
        self.scene.shapes[first..].sort_by_key(|shape| matches!(shape, Shape::Mark { .. }));
    }

    fn newcomers(
        &mut self,
        sites: &[NewSite],
        outlines: &[Vec<Ring>],
        ink: Ink,
        opacity: f64,
        meaning: &str,
    ) {
        let (rings, place) = (pixels(&outlines.concat(), self.view), self.view.placer());
        self.scene.add(Shape::area(rings.clone(), ink, opacity));
        self.scene.add(Shape::outline(rings.clone(), Ink::Paper, 3.5));
        self.scene.add(Shape::outline(rings, ink, 1.8));
        for site in sites {
            self.scene.add(Shape::Mark { at: place(site.point.0), form: STAR, size: 8.0, ink, filled: true });
        }
        self.scene.key(ink, STAR, meaning);
    }

    /// The borders between catchments, then the region's.
    fn borders(&mut self, ink: Ink, opacity: f64) {
        let rings = self.study.outlines().iter().flat_map(|rings| pixels(rings, self.view)).collect_vec();
        if rings.len() <= MARKED {
            let width = if rings.len() > 300 { 0.6 } else { 1.2 };
            self.scene.add(Shape::outline(rings, ink, width).faded(opacity));
        }
        self.scene.add(Shape::outline(self.land(), Ink::Muted, 1.2));
    }

    fn in_view(&self, points: impl Iterator<Item = Vector>) -> Vec<(usize, Pixel)> {
        let window = self.window().grown(40.0);
        points
            .map(|point| point.0)
            .map(self.view.placer())
            .enumerate()
            .filter(|entry| window.holds(entry.1))
            .collect()
    }

    /// The demand, the candidates, and each site with its ink and form.
    fn sites(&mut self, mark: impl Fn(usize) -> (Ink, usize)) {
        self.demand();
        let candidates =
            self.in_view(self.study.candidates().unwrap_or_default().iter().map(|candidate| candidate.at));
        if (1..=DEMAND_DOTS).contains(&candidates.len()) {
            self.scene.shapes.extend(candidates.iter().map(|&(_, at)| Shape::Mark {
                at,
                form: 3,
                size: 3.0,
                ink: Ink::Seat(5),
                filled: true,
            }));
            self.scene.key(Ink::Seat(5), 3, "candidate");
        }
        let outlets = self.study.outlets();
        let shown = self.in_view(outlets.iter().map(|outlet| outlet.at));
        let size = (55.0 / (shown.len() as f64).sqrt()).clamp(1.0, 5.5);
        for &(site, at) in
            shown.iter().filter(|&&(site, _)| shown.len() <= MARKED || outlets[site].change.is_some())
        {
            let (ink, form) = mark(site);
            self.scene.add(match outlets[site].change {
                Some(Change::Closed) => Shape::Mark { at, form: 5, size: 6.0, ink: Ink::Alert, filled: true },
                Some(Change::Added) => {
                    Shape::Mark { at, form: STAR, size: 8.0, ink: Ink::Accent, filled: true }
                }
                None => Shape::Mark { at, form, size, ink, filled: true },
            });
        }
        for (change, ink, form, meaning) in
            [(Change::Added, Ink::Accent, STAR, "added"), (Change::Closed, Ink::Alert, 5, "closed")]
        {
            if outlets.iter().any(|outlet| outlet.change == Some(change)) {
                self.scene.key(ink, form, meaning);
            }
        }
    }

    /// Points of demand as discs whose areas follow their weights.
    fn demand(&mut self) {
        let Some(Demand::Points(customers)) = self.study.demand() else { return };
        let shown = self.in_view(customers.iter().map(|customer| customer.at));
        let heaviest = shown.iter().map(|&(index, _)| customers[index].weight).fold(0.0, f64::max);
        if heaviest == 0.0 || shown.len() > DEMAND_DOTS {
            return;
        }
        let largest = (110.0 / (shown.len() as f64).sqrt()).clamp(7.0, 14.0)
            * (self.view.width / 800.0).clamp(0.5, 1.0);
        for (index, at) in shown.into_iter().filter(|&(index, _)| customers[index].weight > 0.0) {
            let radius = (largest * (customers[index].weight / heaviest).sqrt()).max(1.0);
            let disc = crate::scene::circle(at, radius).into_iter().step_by(if radius < 4.0 { 9 } else { 3 });
            self.scene.add(Shape::area(vec![disc.collect()], Ink::Muted, 0.35));
        }
        self.scene.key(Ink::Faint, 0, "demand");
    }

    /// The names of a few sites, where they do not collide.
    fn names(&mut self) {
        let shown = self.in_view(self.study.outlets().iter().map(|outlet| outlet.at));
        self.labels.extend(shown.iter().take(NAMED).map(|&(_, at)| Bounds::around([at]).grown(5.0)));
        for &(site, [x, y]) in shown.iter().filter(|_| shown.len() <= NAMED) {
            let name: String = excerpt(&self.study.outlets()[site].name).chars().take(24).collect();
            let half = 3.3 * name.width() as f64;
            let spots = [[x, y + 15.0], [x, y - 15.0], [x + half + 10.0, y], [x - half - 10.0, y]];
            let boxed = |[x, y]: Pixel| Bounds {
                low: Vector([x - half, y - 6.0]),
                high: Vector([x + half, y + 6.0]),
            };
            let is_free = |at: &Pixel| {
                !self.labels.iter().any(|other| other.meets(&boxed(*at)))
                    && boxed(*at).corners().iter().all(|&corner| self.window().holds(corner))
            };
            if let Some(at) = spots.into_iter().find(is_free).filter(|_| !name.is_empty()) {
                self.labels.push(boxed(at));
                self.scene.add(Shape::label(at, name, Ink::Text, 11.0));
            }
        }
    }

    /// The heat map's key, in the lower right corner.
    fn ramp(&mut self, goal: Goal, hottest: f64) {
        let (step, right, top) =
            ((self.view.width / 120.0).min(7.0), self.view.width - 20.0, self.view.height - 22.0);
        let left = right - step * Ink::HEAT_STEPS as f64;
        for band in 0..Ink::HEAT_STEPS {
            let corners =
                Bounds { low: Vector([left + step * band as f64, top]), high: Vector([right, top + 9.0]) }
                    .corners();
            self.scene.add(Shape::area(vec![corners.map(|corner| corner.0).into()], Ink::Heat(band), 1.0));
        }
        let text = format!("one new site gains 0 to {}", words::amount(goal, hottest));
        self.scene.add(Shape::label([right, top - 11.0], text, Ink::Text, 12.0).anchored(Anchor::End));
    }

    /// The scene, with a scale bar in its lower left corner.
    pub fn finish(mut self) -> Scene {
        let metres = to_f64(&self.view.pixel);
        let longest = (0.2 * self.view.width).min(150.0) * metres;
        let decade = 10f64.powf(longest.log10().floor());
        let length = [5.0, 2.0, 1.0]
            .map(|factor| factor * decade)
            .into_iter()
            .find(|&length| length <= longest)
            .unwrap_or(decade);
        let (left, right, y) = (20.0, 20.0 + length / metres, self.view.height - 14.0);
        self.scene.add(Shape::lines(
            vec![vec![[left, y - 6.0], [left, y], [right, y], [right, y - 6.0]]],
            Ink::Text,
            1.5,
        ));
        self.scene.add(Shape::label(
            [left.midpoint(right), y - 14.0],
            words::length(length),
            Ink::Text,
            12.0,
        ));
        self.scene
    }
}
