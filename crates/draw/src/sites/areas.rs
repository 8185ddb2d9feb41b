//! The map of an answer that was measured by polygons: catchments, and what a new site would gain at each place.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;
use partita_core::text::excerpt;
use partita_geometry::number::to_f64;
use partita_geometry::plane::{Bounds, Ring, Vector};
use partita_location::Demand;
use partita_maps::study::{Best, Catchments, Defended, Goal, NewSite, Terms};
use partita_maps::words;

use super::chart::{Chart, DEMAND_DOTS, MARKED, STAR, owner_seats, pixels};
use crate::heat::Heat;
use crate::{Anchor, Ink, Pixel, Shape};

impl Chart<'_> {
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

    /// The demand, the candidates, and each site with its ink and form.
    fn sites(&mut self, mark: impl Fn(usize) -> (Ink, usize)) {
        self.demand();
        self.candidates(Ink::Seat(5));
        self.outlets(|site| Some(mark(site)));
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
}
