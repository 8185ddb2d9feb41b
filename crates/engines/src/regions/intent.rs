//! Moves by what they are meant to do, for a player who cannot point at them, as in four dimensions.

use std::collections::HashSet;

use itertools::Itertools;
use partita_core::text::counted;
use partita_core::{Budget, Culprit, Error, Result, Rule};
use partita_games::Game;
use partita_games::regions::{Move, Regions, Surroundings};
use partita_geometry::Rational;
use partita_geometry::arrangement::{Arrangement, unlisted};
use partita_geometry::number::ratio;
use partita_geometry::predicates::Filtered;

use super::{centre, separation};

/// Spots tried in search of an empty region. Their cube doubles after each `SPOTS_A_CUBE` of them.
const SPOTS: usize = 600;
const SPOTS_A_CUBE: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    /// A point in the region that holds this spot, as far from its boundaries as can be. An unbounded
    /// region is cut to the surroundings of the pieces, and the point steps aside from played ones.
    Enter(Vec<Rational>),
    /// The same in a region that holds no point.
    EnterEmpty,
    /// A boundary with the played points `these` on its + side and `those` on the other, counted from 0.
    /// The rest fall where they leave it the most clearance.
    Separate { these: Vec<usize>, those: Vec<usize> },
}

/// A legal move in short decimals that does what is meant.
pub fn by_intent(game: &Regions, intent: &Intent, budget: &Budget) -> Result<Move> {
    if game.turn().is_none() {
        return Err(Error::impossible(Error::game_over().message));
    }
    match intent {
        Intent::Enter(spot) => {
            check_spot(game, spot)?;
            centre::enter(game, spot, &mut budget.rng(0))
        }
        Intent::EnterEmpty => centre::enter(game, &empty_spot(game, budget)?, &mut budget.rng(0)),
        Intent::Separate { these, those } => {
            let sides = sides(game, these, those)?;
            let limit = game.rules().boundary_limit();
            if game.boundaries().len() >= limit {
                let message =
                    format!("{} is {limit} and that many are placed; play a point", Rule::MaxBoundaries);
                return Err(Error::impossible(message));
            }
            separation::separate(game, sides, budget)
        }
    }
}

/// A spot in a region without points. Random spots favour a large region near the pieces. Where they find
/// none, the regions are listed, and the first empty one comes after at most all that are occupied.
fn empty_spot(game: &Regions, budget: &Budget) -> Result<Vec<Rational>> {
    let occupied: HashSet<&[bool]> = game.points().iter().map(|point| &point.signs[..]).collect();
    let is_empty = |spot: &Vec<Rational>| {
        !occupied.contains(&game.signs(&Filtered::new(spot.clone()))[..]) && check_spot(game, spot).is_ok()
    };
    let (mut cube, mut rng) = (Surroundings::of(game), budget.rng(1));
    for tried in 1..=SPOTS {
        let spot = cube.sample(1000, &mut rng);
        if is_empty(&spot) {
            return Ok(spot);
        }
        if tried % SPOTS_A_CUBE == 0 {
            cube.reach *= ratio(2, 1);
        }
    }
    let boundaries = game.boundaries().iter().map(|boundary| (**boundary).clone()).collect();
    let mut cells = Arrangement::in_dimension(game.rules().dimension, boundaries)?.cells_within(budget);
    let found = cells.by_ref().map(|cell| cell.point()).find(is_empty);
    found
        .ok_or_else(|| cells.stop().map_or_else(|| Error::impossible("every region holds a point"), unlisted))
}

fn check_spot(game: &Regions, spot: &[Rational]) -> Result<()> {
    let dimension = game.rules().dimension;
    if spot.len() != dimension {
        let given = counted(spot.len(), "coordinate");
        return Err(Error::invalid(format!("the spot has {given}, and this game needs {dimension}")));
    }
    match game.boundaries().iter().position(|boundary| boundary.value(spot).is_zero()) {
        Some(index) => {
            let message = format!("the spot is on boundary {}, so it is in no region", index + 1);
            Err(Error::invalid(message).blaming([Culprit::Boundary(index)]))
        }
        None => Ok(()),
    }
}

/// For each played point, whether it must be on the + side. Messages number the points from 1, as the
/// board labels them.
fn sides(game: &Regions, these: &[usize], those: &[usize]) -> Result<Vec<Option<bool>>> {
    if these.is_empty() || those.is_empty() {
        return Err(Error::invalid("a boundary needs at least one chosen point on each side"));
    }
    let mut sides = vec![None; game.points().len()];
    let chosen =
        [(these, true), (those, false)].map(|(points, side)| points.iter().map(move |&at| (at, side)));
    for (point, side) in chosen.into_iter().flatten().unique() {
        let label = point.saturating_add(1);
        let Some(slot) = sides.get_mut(point) else {
            let played = counted(game.points().len(), "point");
            return Err(Error::invalid(format!("there is no point {label}: the board has {played}")));
        };
        if slot.replace(side).is_some() {
            let message = format!("point {label} is chosen for both sides");
            return Err(Error::invalid(message).blaming([Culprit::Point(point)]));
        }
    }
    Ok(sides)
}
