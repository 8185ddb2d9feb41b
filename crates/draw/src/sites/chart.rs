//! The layers of a map, painted into one scene.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;

use partita_core::text::{counted, excerpt};
use partita_geometry::number::to_f64;
use partita_geometry::plane::{Bounds, Ring, Vector};
use partita_location::{Customer, Demand};
use partita_maps::study::{Best, Catchments, Change, Defended, Goal, NewSite, Terms};
use partita_maps::{Study, words};
use unicode_width::UnicodeWidthStr;

use super::curve::round_step;
use crate::heat::Heat;
use crate::{Anchor, Ink, Pixel, Scene, Shape, View};

/// Owners past these many share one colour.
const COLOURS: usize = 8;
/// The most sites in view that get a name, and that get a mark.
const NAMED: usize = 40;
const MARKED: usize = 10_000;
/// The most points of demand drawn.
pub const DEMAND_DOTS: usize = 1500;
/// Forms of mark.
pub const STAR: usize = 4;
const CROSS: usize = 5;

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

/// How many of the largest owners have a colour of their own.
fn coloured(answer: &Catchments) -> usize {
    if answer.owners.len() > COLOURS { COLOURS - 1 } else { COLOURS }
}

/// The seat whose colour and form each site has, if its owner has one.
pub fn owner_seats(answer: &Catchments) -> impl Fn(usize) -> Option<usize> {
    let seats: HashMap<&str, usize> =
        answer.owners.iter().take(coloured(answer)).map(|owner| owner.owner.as_str()).zip(0..).collect();
    move |site| if seats.is_empty() { Some(0) } else { seats.get(answer.sites[site].owner.as_str()).copied() }
}

/// A name of at most about 24 letters, cut between words if it has several.
fn shortened(name: &str) -> String {
    let name = excerpt(name);
    let Some((end, _)) = name.char_indices().nth(24) else { return name };
    format!("{}…", name[..end].rsplit_once(' ').map_or(&name[..end], |(words, _)| words))
}

pub struct Chart<'a> {
    pub study: &'a Study,
    pub view: &'a View,
    pub scene: Scene,
    /// The boxes of the labels so far.
    labels: Vec<Bounds>,
}

impl<'a> Chart<'a> {
    pub fn new(study: &'a Study, view: &'a View) -> Self {
        Self { study, view, scene: view.scene(), labels: Vec::new() }
    }

    pub fn land(&self) -> Vec<Vec<Pixel>> {
        self.study.region().map_or(Vec::new(), |region| pixels(region.rings().all(), self.view))
    }

    pub fn window(&self) -> Bounds {
        Bounds { low: Vector::ZERO, high: Vector([self.view.width, self.view.height]) }
    }

    /// Each catchment in its owner's colour, with the sites and the demand.
    pub fn catchments(&mut self, answer: &Catchments) {
        let seat = owner_seats(answer);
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
        self.owner_keys(answer);
        if let Some(area) = answer.unserved.area.filter(|&area| area > 0.0) {
            self.scene.key(Ink::Faint, 3, format!("unserved {}", words::area(area)));
        }
        self.names(&[]);
    }

    pub fn owner_keys(&mut self, answer: &Catchments) {
        let named = coloured(answer);
        let goal = if answer.setting.total_demand.is_some() { Goal::Demand } else { Goal::Area };
        for (seat, owner) in answer.owners.iter().take(named).enumerate() {
            let served = owner.figures.demand.or(owner.figures.area).expect("a study has demand or a region");
            let share = words::percent(served, answer.setting.total(goal));
            self.scene.key(Ink::Seat(seat), seat, format!("{} {share}", excerpt(words::owner(&owner.owner))));
        }
        match answer.owners.len() {
            0 => self.scene.key(Ink::Seat(0), 0, "site"),
            count if count > named => self.scene.key(Ink::Muted, 0, counted(count - named, "other owner")),
            _ => {}
        }
    }

    pub fn key_if(&mut self, is_shown: bool, ink: Ink, form: usize, meaning: &str) {
        if is_shown {
            self.scene.key(ink, form, meaning);
        }
    }

    /// What one new site would gain at each place, with the sites.
    pub fn heat(&mut self, answer: &Best) {
        let terms = &answer.terms;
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
        let known = if terms.wish.count == 1 { answer.gain + 0.0 } else { 0.0 };
        let hottest = AtomicU64::new(known.to_bits());
        let heat = self.study.with_gain(terms, |gain, pace| {
            let step = ((high[0] - low[0]) * (high[1] - low[1]) / pace as f64).sqrt().clamp(3.0, 24.0);
            Heat::sample(low, high, step, |pixel| {
                let (point, depth) = (locate(pixel), zone.depth(locate(pixel)));
                let value = if depth > -2.0 * step * metres { gain(point).max(0.0) } else { 0.0 };
                hottest.fetch_max(if depth > 0.0 { value.to_bits() } else { 0 }, Ordering::Relaxed);
                value
            })
        });
        let hottest = f64::from_bits(hottest.into_inner());
        self.scene.shapes.extend(heat.shapes([0.0, hottest]));
        let (allowed, land) = (pixels(zone.rings().all(), view), self.land());
        self.scene.add(Shape::area([vec![view.canvas()], allowed.clone()].concat(), Ink::Paper, 1.0));
        if self.study.region().is_some_and(|region| !Arc::ptr_eq(zone, region)) {
            self.scene.add(Shape::area([land, allowed].concat(), Ink::Faint, 1.0));
            self.scene.key(Ink::Faint, 3, "not allowed");
        }
        self.borders(Ink::Muted, 0.35);
        self.old_sites(terms);
        self.ramp(terms.goal, hottest);
    }

    /// The sites that new ones join, with those of the same owner standing out.
    fn old_sites(&mut self, terms: &Terms) {
        let study = self.study;
        self.sites(|site| if terms.is_ours(study, site) { (Ink::Seat(0), 1) } else { (Ink::Text, 0) });
        self.key_if(!study.outlets().is_empty(), Ink::Text, 0, "site");
        if let Some(owner) = terms.wish.owner.as_deref().map(str::trim) {
            self.scene.key(Ink::Seat(0), 1, excerpt(words::owner(owner)));
        }
    }

    /// The new sites with their catchments, and the runners-up by rank.
    pub fn best(&mut self, answer: &Best, outlines: &[Vec<Ring>]) {
        self.newcomers(&answer.new_sites, outlines, Ink::Accent, 0.12, "new site");
        self.runners_up(&answer.runners_up);
        self.names(&answer.new_sites);
    }

    pub fn runners_up(&mut self, sites: &[NewSite]) {
        let place = self.view.placer();
        for (site, rank) in sites.iter().zip(2..) {
            self.scene.add(Shape::dot(place(site.point.0), Ink::Seat(6), 8.0));
            self.scene.add(Shape::label(place(site.point.0), rank.to_string(), Ink::Paper, 11.0).bold());
            self.labels.push(Bounds::around([place(site.point.0)]).grown(8.0));
        }
        self.key_if(!sites.is_empty(), Ink::Seat(6), 0, "runner-up");
    }

    pub fn defence(&mut self, answer: &Defended, outlines: &[Vec<Ring>]) {
        self.scene.add(Shape::area(self.land(), Ink::Board, 1.0));
        self.borders(Ink::Muted, 0.3);
        self.old_sites(&answer.terms);
        let (ours, theirs) = outlines.split_at(answer.new_sites.len());
        let first = self.scene.shapes.len();
        self.newcomers(&answer.new_sites, ours, Ink::Seat(0), 0.4, "our new site");
        self.newcomers(&answer.rival_sites, theirs, Ink::Seat(1), 0.4, "the rival's reply");
        self.scene.shapes[first..].sort_by_key(|shape| matches!(shape, Shape::Mark { .. }));
        self.names(&[&answer.new_sites[..], &answer.rival_sites].concat());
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

    pub fn in_view(&self, points: impl Iterator<Item = Vector>) -> Vec<(usize, Pixel)> {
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
        self.candidates(Ink::Seat(5));
        self.outlets(|site| Some(mark(site)));
    }

    pub fn candidates(&mut self, ink: Ink) {
        let candidates =
            self.in_view(self.study.candidates().unwrap_or_default().iter().map(|candidate| candidate.at));
        if (1..=DEMAND_DOTS).contains(&candidates.len()) {
            self.scene.shapes.extend(candidates.iter().map(|&(_, at)| Shape::Mark {
                at,
                form: 3,
                size: 3.0,
                ink,
                filled: true,
            }));
            self.scene.key(ink, 3, "candidate");
        }
    }

    /// Each site with its ink and form. One that has none is closed.
    pub fn outlets(&mut self, mark: impl Fn(usize) -> Option<(Ink, usize)>) {
        let outlets = self.study.outlets();
        let shown = self.in_view(outlets.iter().map(|outlet| outlet.at));
        let size = (45.0 / (shown.len() as f64).sqrt()).clamp(1.0, 5.5);
        let (mut any_added, mut any_closed) = (false, false);
        for &(site, at) in &shown {
            let (ink, form, size) = match (outlets[site].change, mark(site)) {
                (Some(Change::Closed), _) | (_, None) => {
                    any_closed = true;
                    (Ink::Alert, CROSS, 6.0)
                }
                (Some(Change::Added), _) => {
                    any_added = true;
                    (Ink::Accent, STAR, 8.0)
                }
                _ if shown.len() > MARKED => continue,
                (None, Some((ink, form))) => (ink, form, size),
            };
            self.scene.add(Shape::Mark { at, form, size, ink, filled: true });
        }
        self.key_if(any_added, Ink::Accent, STAR, "added");
        self.key_if(any_closed, Ink::Alert, CROSS, "closed");
    }

    /// The radius of each of the customers that are `shown`, so that the areas of their discs follow their weights.
    pub fn disc_radius<'c>(
        &self,
        customers: &'c [Customer],
        shown: &[(usize, Pixel)],
    ) -> impl Fn(usize) -> f64 + use<'c> {
        let heaviest = shown.iter().map(|&(index, _)| customers[index].weight).fold(0.0, f64::max);
        let largest = (110.0 / (shown.len() as f64).sqrt()).clamp(7.0, 14.0)
            * (self.view.width / 800.0).clamp(0.5, 1.0);
        move |customer| (largest * (customers[customer].weight / heaviest).sqrt()).max(1.0)
    }

    pub fn disc(&mut self, at: Pixel, radius: f64, ink: Ink, opacity: f64) {
        let disc = crate::scene::circle(at, radius).into_iter().step_by(if radius < 4.0 { 9 } else { 3 });
        self.scene.add(Shape::area(vec![disc.collect()], ink, opacity));
    }

    /// Points of demand as discs.
    fn demand(&mut self) {
        let Some(Demand::Points(customers)) = self.study.demand() else { return };
        let mut shown = self.in_view(customers.iter().map(|customer| customer.at));
        shown.retain(|&(customer, _)| customers[customer].weight > 0.0);
        if (1..=DEMAND_DOTS).contains(&shown.len()) {
            let radius = self.disc_radius(customers, &shown);
            shown.into_iter().for_each(|(customer, at)| self.disc(at, radius(customer), Ink::Muted, 0.35));
            self.scene.key(Ink::Faint, 0, "demand");
        }
    }

    /// The names of some new sites and then of the old ones, if they are few and where they do not collide. New sites
    /// that have none, or whose names would hide the map, get their numbers in the report.
    pub fn names(&mut self, new_sites: &[NewSite]) {
        let outlets = self.study.outlets();
        let new = self.in_view(new_sites.iter().map(|site| site.point));
        let name = |site: usize| shortened(new_sites[site].name.as_deref().unwrap_or(""));
        let has_room =
            new.iter().map(|&(site, _)| name(site).width()).sum::<usize>() as f64 <= 0.2 * self.view.width;
        let label = |site: usize| match name(site) {
            name if has_room && !name.is_empty() || new_sites.len() == 1 => name,
            _ => (site + 1).to_string(),
        };
        let new = new.into_iter().map(|(site, at)| (label(site), at, true)).collect_vec();
        let old = self.in_view(outlets.iter().map(|outlet| outlet.at));
        let old = old
            .into_iter()
            .take(NAMED + 1)
            .map(|(site, at)| (shortened(&outlets[site].name), at, false))
            .collect_vec();
        let named = [new, old].into_iter().filter(|sites| sites.len() <= NAMED).concat();
        self.labels.extend(
            named.iter().map(|&(_, at, is_new)| Bounds::around([at]).grown(if is_new { 9.0 } else { 5.0 })),
        );
        for (name, [x, y], is_new) in named {
            let (half, gap) =
                (name.width() as f64 * if is_new { 3.7 } else { 3.3 }, if is_new { 19.0 } else { 15.0 });
            let spots = [[x, y + gap], [x, y - gap], [x + half + gap - 5.0, y], [x - half - gap + 5.0, y]];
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
                let label = Shape::label(at, name, Ink::Text, 11.0);
                self.scene.add(if is_new { label.bold() } else { label });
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

    /// The scene, with a scale bar in its lower left corner, and any credit in the right one.
    pub fn finish(mut self, credit: Option<&str>) -> Scene {
        let corner = [self.view.width - 8.0, self.view.height - 10.0];
        self.scene.shapes.extend(
            credit.map(|credit| Shape::label(corner, credit, Ink::Muted, 10.0).anchored(Anchor::End)),
        );
        let metres = to_f64(&self.view.pixel);
        let length = round_step((0.2 * self.view.width).min(150.0) * metres);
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
