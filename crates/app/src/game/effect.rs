//! What a move would do, in a sentence. Where a space cannot be seen, this is what confirms a move.

use partita_core::text::{counted, listed, short};
use partita_games::give_take::{self, GiveTake, Phase};
use partita_games::regions::{self, Region, Regions};
use partita_games::voronoi::Voronoi;
use partita_games::{AnyGame, AnyMove, Game};
use partita_geometry::number::to_f64;

/// The most points that are named one by one.
const MOST_NAMED: usize = 6;

pub(super) fn effect(before: &AnyGame, play: &AnyMove, after: &AnyGame) -> Option<String> {
    match (before, play, after) {
        (AnyGame::Regions(before), AnyMove::Regions(play), AnyGame::Regions(after)) => {
            Some(in_regions(before, play, after))
        }
        (AnyGame::Voronoi(before), _, AnyGame::Voronoi(after)) => in_voronoi(before, after),
        (AnyGame::GiveTake(before), AnyMove::GiveTake(play), AnyGame::GiveTake(after)) => {
            in_give_take(before, play, after)
        }
        _ => None,
    }
}

fn in_regions(before: &Regions, play: &regions::Move, after: &Regions) -> String {
    let deed = match play {
        regions::Move::Point(_) => entering(before, after),
        regions::Move::Boundary(_) => parting(before, after),
        regions::Move::Pass => "Passes".into(),
    };
    let change = |seat: usize| {
        let (old, new) = (before.held()[seat], after.held()[seat]);
        let verb = if new > old { "gains" } else { "loses" };
        let count = counted(old.abs_diff(new) as usize, "region");
        (old != new).then(|| format!("{} {verb} {count}", before.seat_name(seat)))
    };
    match listed((0..before.seats()).filter_map(change)) {
        changes if changes.is_empty() => format!("{deed}: no region changes hands."),
        changes => format!("{deed}: {changes}."),
    }
}

fn entering(before: &Regions, after: &Regions) -> String {
    let new = before.points().len();
    let home = after.regions().into_iter().find(|region| region.points.contains(&new));
    let others: Vec<usize> =
        home.into_iter().flat_map(|home| home.points).filter(|&point| point != new).collect();
    if others.is_empty() {
        "Enters an empty region".into()
    } else {
        format!("Joins {}", named(before, &others))
    }
}

fn parting(before: &Regions, after: &Regions) -> String {
    let halves = |region: &Region| -> (Vec<usize>, Vec<usize>) {
        region.points.iter().partition(|&&point| after.points()[point].signs.last() == Some(&true))
    };
    let mut cuts: Vec<_> = before.regions().iter().map(halves).collect();
    cuts.retain(|(these, those)| !these.is_empty() && !those.is_empty());
    match cuts.as_slice() {
        [] => "Parts no points that share a region".into(),
        [(these, those)] => format!("Parts {} from {}", named(before, these), named(before, those)),
        several => format!("Parts the points of {} regions", several.len()),
    }
}

/// Points by their numbers, which a board shows from three dimensions on, and otherwise by their count.
fn named(game: &Regions, points: &[usize]) -> String {
    match points {
        _ if game.rules().dimension <= 2 || points.len() > MOST_NAMED => counted(points.len(), "point"),
        [point] => format!("point {}", point + 1),
        _ => format!("points {}", listed(points.iter().map(|point| point + 1))),
    }
}

fn in_voronoi(before: &Voronoi, after: &Voronoi) -> Option<String> {
    let seat = before.turn()?;
    let share = |game: &Voronoi| {
        short(100.0 * to_f64(&(&game.board().score().areas[seat] / game.board().space().measure())), 3)
    };
    Some(format!(
        "Takes {} from {}% of the board to {}%.",
        before.seat_name(seat),
        share(before),
        share(after)
    ))
}

fn in_give_take(before: &GiveTake, play: &give_take::Move, after: &GiveTake) -> Option<String> {
    Some(match (before.phase(), play) {
        (Phase::Place { budget }, _) => {
            let left = budget - after.pebbles().iter().sum::<i64>();
            format!("{} left to place.", counted(left as usize, "pebble"))
        }
        (_, give_take::Move::Line(line)) => format!("Names line {}.", line + 1),
        (_, give_take::Move::Take(side)) => {
            let fate =
                if after.pebbles().contains(&0) { "and empties a cell" } else { "and no cell is emptied" };
            format!("Takes from the {side} side, {fate}.")
        }
        _ => return None,
    })
}
