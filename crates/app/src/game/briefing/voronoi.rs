//! The Voronoi game in the player's words.

use partita_core::text::{counted, listed, short};
use partita_games::voronoi::{Metric, Order, Voronoi};
use partita_geometry::number::{ratio, to_f64};
use partita_geometry::voronoi::Space;
use partita_geometry::{Number, Rational};

use super::{Brief, by_scores, left, told_apart};

fn percent(game: &Voronoi, area: &Rational) -> Rational {
    area * ratio(100, 1) / game.board().space().measure()
}

fn board(space: &Space) -> String {
    let sides = space.size().iter().map(|side| short(to_f64(side), 6)).collect::<Vec<_>>().join(" × ");
    match (space, space.dimension()) {
        (Space::Polygon(_), _) => {
            format!("The board is a polygon of area {}.", short(to_f64(&space.measure()), 6))
        }
        (Space::Box(_), 1) => format!("The board is a segment of length {sides}."),
        (Space::Box(_), 2) => format!("The board is a {sides} rectangle."),
        (Space::Box(_), _) => format!("The board is a {sides} box."),
        (Space::Torus(_), 1) => format!("The board is a circle of length {sides}."),
        (Space::Torus(_), _) => format!("The board is a {sides} torus: each edge joins the opposite one."),
    }
}

impl Brief for Voronoi {
    fn goal(&self, names: &[String]) -> String {
        let Some(target) = self.board().setting().target() else {
            let handicap =
                if self.handicaps().iter().all(|x| x.is_zero()) { "" } else { ", counting the handicap" };
            return format!("End with the most land{handicap}: every spot belongs to the nearest site.");
        };
        let target = short(to_f64(&percent(self, &target)), 6);
        format!(
            "Every spot belongs to the nearest site: {} wins with more than {target}% of the board, and otherwise {} does.",
            names[1], names[0]
        )
    }

    fn rules_in_force(&self, names: &[String]) -> Vec<String> {
        let rules = self.rules();
        let metric = match rules.metric {
            Metric::Euclidean => "Distance is measured in a straight line.",
            Metric::Manhattan => "Distance is Manhattan distance, along the axes. Land at a tie is nobody's.",
            Metric::Geodesic => {
                "Distance is the shortest way round the obstacles. Land at a tie is nobody's."
            }
        };
        let shares = rules
            .points
            .iter()
            .zip(names)
            .map(|(&count, name)| format!("{name} places {}", counted(count, "site")));
        let order = match rules.order {
            Order::OneRound => format!("{}.", shares.collect::<Vec<_>>().join(", and then ")),
            Order::Alternate => format!("{}, one a turn.", listed(shares)),
        };
        let apart = format!("A new site must be at least {} from every other.", rules.min_distance);
        let sentences = [board(self.board().space()), metric.into(), order];
        sentences.into_iter().chain((!rules.min_distance.is_zero()).then_some(apart)).collect()
    }

    fn handicaps(&self) -> &[Number] {
        &self.rules().handicap
    }

    fn progress(&self) -> String {
        let placed = self.board().sites().len();
        format!("Site {} of {}", placed + 1, placed + self.upcoming().len())
    }

    fn earned(&self, seat: usize) -> Option<String> {
        let area = &self.board().score().areas[seat];
        let share = short(to_f64(&percent(self, area)), 3);
        Some(match self.handicaps().iter().all(|handicap| handicap.is_zero()) {
            true => format!("{share}% of the land"),
            // A handicap is an area, so shares would not add up to the scores.
            false => format!("{} land", short(to_f64(area), 4)),
        })
    }

    fn left(&self, seat: usize) -> Option<String> {
        self.board().points_left(seat).map(|count| left(count, "site"))
    }

    fn outcome(&self, names: &[String]) -> String {
        let is_crowded = self.board().sites().len() < self.rules().points.iter().sum();
        let early = if is_crowded { "No room was left for another site. " } else { "" };
        let Some(target) = self.board().setting().target() else {
            return format!("{early}{}", by_scores(self, names));
        };
        let taken = &self.board().score().areas[1];
        let [needed, took] = told_apart([&percent(self, &target), &percent(self, taken)]);
        let hair = if needed == took && *taken != target { "almost exactly " } else { "" };
        let moved = match self.handicaps()[0] == self.handicaps()[1] {
            true => "",
            false => "With the handicap, ",
        };
        format!("{early}{moved}{} needed more than {needed}% of the board, and took {hair}{took}%.", names[1])
    }
}
