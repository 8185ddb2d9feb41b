//! The map of an answer whose trips were measured one by one: streets and customers in the colours of their sites.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use partita_geometry::plane::{Bounds, Vector};
use partita_maps::study::{Answer, Coverage, Finding, Goal};
use partita_maps::words;

use super::chart::{Chart, DEMAND_DOTS, STAR, owner_seats};
use crate::{Ink, Pixel, Shape, View};

/// The colours that tell neighbouring sites apart. Orange is left out, as too like the red of the unserved.
const NEIGHBOURS: [usize; 7] = [0, 2, 3, 4, 6, 5, 7];
/// Past this many sites, colours simply take turns.
const COLOURED: usize = 3000;
/// Past this many points of street in view, they are drawn on a coarser grid.
const STREET_POINTS: usize = 80_000;

/// Paths in pixels on a grid of `step`, without those out of view and the steps that are in `drawn` already.
pub fn paths<'a>(
    paths: impl Iterator<Item = &'a Vec<Vector>>,
    view: &View,
    step: f64,
    drawn: &mut HashSet<[[i64; 2]; 2]>,
) -> Vec<Vec<Pixel>> {
    let (place, canvas) = (view.placer(), Bounds::around(view.canvas()));
    let mut shown: Vec<Vec<Pixel>> = Vec::new();
    for path in paths {
        let cells = path.iter().map(|point| place(point.0).map(|value| (value / step).round() as i64));
        for (from, to) in cells.dedup().tuple_windows() {
            let ends = [from, to].map(|cell| cell.map(|value| value as f64 * step));
            if !(Bounds::around(ends).meets(&canvas) && drawn.insert([from.min(to), from.max(to)])) {
                continue;
            }
            match shown.last_mut().filter(|last| last.last() == Some(&ends[0])) {
                Some(last) => last.push(ends[1]),
                None => shown.push(ends.into()),
            }
        }
    }
    shown
}

/// For each open site, the colour whose nearest site so far is farthest from it.
fn apart(sites: &[Option<Vector>]) -> Vec<Ink> {
    let mut coloured: [Vec<Vector>; NEIGHBOURS.len()] = Default::default();
    let colour = |(site, at): (usize, &Option<Vector>)| {
        let Some(at) = at.filter(|_| sites.len() <= COLOURED) else { return site % NEIGHBOURS.len() };
        let gap = |others: &Vec<Vector>| {
            others.iter().map(|other| other.distance(at)).fold(f64::INFINITY, f64::min)
        };
        let colour =
            coloured.iter().map(gap).position_min_by(|a, b| b.total_cmp(a)).expect("there are colours");
        coloured[colour].push(at);
        colour
    };
    sites.iter().enumerate().map(colour).map(|colour| Ink::Seat(NEIGHBOURS[colour])).collect()
}

impl Chart<'_> {
    pub fn trips(&mut self, answer: &Answer, coverage: &Coverage) {
        let inks = self.inks(answer, coverage);
        let (old, [ours, theirs]) = (self.study.outlets().len(), answer.openings());
        // What the old sites serve is paler beside what new ones do.
        let is_pale = |site: usize| site < old && !ours.is_empty();
        self.scene.add(Shape::area(self.land(), Ink::Board, 1.0));
        self.scene.add(Shape::outline(self.land(), Ink::Muted, 1.2));
        self.streets(coverage, |site| (inks[site], is_pale(site)));
        self.customers(coverage, |site| (inks[site], is_pale(site)));
        self.candidates(Ink::Muted);
        match &answer.finding {
            Finding::Catchments(found) => {
                let seat = owner_seats(found);
                self.outlets(|site| {
                    Some((
                        if found.owners.is_empty() { Ink::Text } else { inks[site] },
                        seat(site).unwrap_or(0),
                    ))
                });
                if found.owners.is_empty() {
                    self.scene.key(Ink::Text, 0, "site")
                } else {
                    self.owner_keys(found)
                }
            }
            _ => {
                self.outlets(|site| coverage.sites[site].map(|_| (Ink::Text, 0)));
                self.key_if(old > 0, Ink::Text, 0, "site");
            }
        }
        let place = self.view.placer();
        for (site, at) in coverage
            .sites
            .iter()
            .enumerate()
            .skip(old)
            .filter_map(|(site, at)| Some((site, place(at.as_ref()?.0))))
        {
            self.scene.add(Shape::Mark { at, form: STAR, size: 10.0, ink: Ink::Text, filled: true });
            self.scene.add(Shape::Mark { at, form: STAR, size: 6.5, ink: inks[site], filled: true });
        }
        self.key_if(!ours.is_empty() && theirs.is_empty(), Ink::Text, STAR, "new site");
        self.key_if(!theirs.is_empty(), Ink::Seat(0), STAR, "our new site");
        self.key_if(!theirs.is_empty(), Ink::Seat(1), STAR, "the rival's reply");
        if let Finding::Best(found) = &answer.finding {
            self.runners_up(&found.runners_up);
        }
        let customers = self.study.customers(Goal::Demand).iter().zip(&coverage.customers);
        let unserved: f64 =
            customers.filter(|(_, site)| site.is_none()).map(|(customer, _)| customer.weight).sum();
        let setting = answer.setting();
        let why = setting.within.map_or("with no way to a site".into(), |reach| {
            format!("beyond {}", words::cost(setting.unit, reach))
        });
        self.key_if(unserved > 0.0, Ink::Alert, 0, &format!("demand {why}: {}", words::number(unserved)));
        self.names(&[ours, theirs].concat());
    }

    fn inks(&self, answer: &Answer, coverage: &Coverage) -> Vec<Ink> {
        let (old, sites) = (self.study.outlets(), 0..coverage.sites.len());
        match &answer.finding {
            Finding::Catchments(found) if !found.owners.is_empty() => {
                let seat = owner_seats(found);
                sites.map(|site| seat(site).map_or(Ink::Muted, Ink::Seat)).collect()
            }
            Finding::Defended(found) => {
                let ink = |site: usize| match old.get(site) {
                    Some(_) if found.terms.is_ours(self.study, site) => Ink::Seat(0),
                    Some(_) => Ink::Muted,
                    None => Ink::Seat(usize::from(site >= old.len() + found.new_sites.len())),
                };
                sites.map(ink).collect()
            }
            _ => apart(&coverage.sites),
        }
    }

    /// `style` gives a site's ink, and whether it is pale.
    fn streets(&mut self, coverage: &Coverage, style: impl Fn(usize) -> (Ink, bool)) {
        let (place, window) = (self.view.placer(), self.window());
        let points = coverage
            .streets
            .iter()
            .flat_map(|street| &street.path)
            .filter(|point| window.holds(place(point.0)))
            .count();
        let step = if points <= STREET_POINTS {
            0.25
        } else {
            (points as f64 / STREET_POINTS as f64).sqrt().min(4.0).round()
        };
        let width = (220.0 / (points as f64).sqrt()).clamp(0.8, 2.6);
        // The strongest come first, to claim the steps that others share, and are painted last.
        let mut layers = BTreeMap::<_, (Ink, Vec<_>)>::new();
        for street in &coverage.streets {
            let (ink, is_pale) = street.site.map_or((Ink::Muted, true), &style);
            let rank =
                (street.site.is_none(), is_pale, if let Ink::Seat(seat) = ink { Some(seat) } else { None });
            layers.entry(rank).or_insert((ink, Vec::new())).1.push(&street.path);
        }
        let mut drawn = HashSet::new();
        let shape = |((is_unserved, is_pale, _), (ink, streets)): (_, (Ink, Vec<_>))| {
            let (width, opacity) = match (is_unserved, is_pale) {
                (true, _) => (0.8 * width, 0.3),
                (_, true) => (width, 0.45),
                _ => (1.2 * width, 1.0),
            };
            Shape::lines(paths(streets.into_iter(), self.view, step, &mut drawn), ink, width).faded(opacity)
        };
        let shapes = layers.into_iter().map(shape).collect_vec();
        self.scene.shapes.extend(shapes.into_iter().rev());
        self.key_if(
            coverage.streets.iter().any(|street| street.site.is_none()),
            Ink::Faint,
            3,
            "street out of reach",
        );
    }

    /// Beside streets, only the unserved are drawn. Otherwise all are, each with a line to its site.
    fn customers(&mut self, coverage: &Coverage, style: impl Fn(usize) -> (Ink, bool)) {
        let has_streets = !coverage.streets.is_empty();
        let all = self.study.customers(Goal::Demand);
        let mut shown = self.in_view(all.iter().map(|customer| customer.at));
        shown.retain(|&(customer, _)| all[customer].weight > 0.0);
        let radius = self.disc_radius(all, &shown);
        shown.retain(|&(customer, _)| !has_streets || coverage.customers[customer].is_none());
        let (is_few, place) = (shown.len() <= DEMAND_DOTS, self.view.placer());
        for (site, customers) in shown
            .into_iter()
            .into_group_map_by(|&(customer, _)| coverage.customers[customer])
            .into_iter()
            .sorted_by_key(|group| group.0)
        {
            let (ink, is_pale) = site.map_or((Ink::Alert, false), &style);
            let opacity = if is_pale { 0.35 } else { 0.65 };
            if !is_few {
                let cells =
                    customers.iter().map(|(_, at)| at.map(|value| (value / 2.0).round() as i64)).unique();
                let dots = cells
                    .map(|cell| cell.map(|value| 2.0 * value as f64))
                    .map(|[x, y]| vec![[x, y], [x + 0.5, y]]);
                self.scene.add(Shape::lines(dots.collect(), ink, 2.0).faded(opacity));
                continue;
            }
            if let Some(at) = site.and_then(|site| coverage.sites[site]) {
                let spokes = customers.iter().map(|&(_, from)| vec![from, place(at.0)]).collect();
                self.scene.add(Shape::lines(spokes, ink, 0.8).faded(0.7 * opacity));
            }
            customers
                .into_iter()
                .for_each(|(customer, at)| self.disc(at, 0.8 * radius(customer), ink, opacity));
        }
    }
}
