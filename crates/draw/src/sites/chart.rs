//! What every map has: the land, the sites and their names, demand as discs, and a scale bar.

use std::collections::HashMap;

use itertools::Itertools;

use partita_core::text::{counted, excerpt};
use partita_geometry::number::to_f64;
use partita_geometry::plane::{Bounds, Ring, Vector};
use partita_location::Customer;
use partita_maps::study::{Catchments, Change, Goal, NewSite};
use partita_maps::{Study, words};
use unicode_width::UnicodeWidthStr;

use super::curve::round_step;

use crate::{Anchor, Ink, Pixel, Scene, Shape, View};

/// Owners past these many share one colour.
const COLOURS: usize = 8;
/// The most sites in view that get a name, and that get a mark.
const NAMED: usize = 40;
pub const MARKED: usize = 10_000;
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

    pub fn runners_up(&mut self, sites: &[NewSite]) {
        let place = self.view.placer();
        for (site, rank) in sites.iter().zip(2..) {
            self.scene.add(Shape::dot(place(site.point.0), Ink::Seat(6), 8.0));
            self.scene.add(Shape::label(place(site.point.0), rank.to_string(), Ink::Paper, 11.0).bold());
            self.labels.push(Bounds::around([place(site.point.0)]).grown(8.0));
        }
        self.key_if(!sites.is_empty(), Ink::Seat(6), 0, "runner-up");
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
