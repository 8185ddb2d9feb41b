//! What the views of a regions board need beyond a flat scene, and moves by intent.

use partita_core::{Budget, Error, Result};
use partita_draw::regions::{Graph, Solid};
use partita_engines::regions::{Intent, by_intent};
use partita_games::regions::{Move, Regions, Surroundings};
use partita_games::{AnyGame, AnyMove, AnyPlaythrough, Game};
use partita_geometry::number::{format, ratio, rounded, to_f64};
use partita_geometry::{Number, Rational, Scalar};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::record::RecordPrefix;
use super::review::region_count;
use crate::request::Request;
use crate::voronoi::rationals;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export)]
pub struct SpaceRequest {
    pub source: RecordPrefix,
    /// The move in hand, which may be half typed.
    play: Option<String>,
}

#[derive(Serialize, TS)]
#[ts(export)]
pub struct Space {
    /// The middle of the cube round the pieces, and half its side.
    centre: Vec<f64>,
    reach: f64,
    /// Each point's seat and coordinates.
    points: Vec<(usize, Vec<String>)>,
    turn: Option<usize>,
    /// Whether the rules allow another boundary.
    boundaries_left: bool,
    /// How many regions hold no point.
    empty: f64,
    /// A spot for slices to go through, so that they show the move in hand.
    focus: Option<Vec<String>>,
    graph: Graph,
    solid: Option<Solid>,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Intention {
    /// A point in the region of this spot.
    Enter(#[ts(type = "string[]")] Vec<Number>),
    /// A point in a region that has none.
    EnterEmpty,
    Separate {
        these: Vec<usize>,
        those: Vec<usize>,
    },
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export)]
pub struct IntentRequest {
    pub source: RecordPrefix,
    wish: Intention,
}

fn regions(so_far: &AnyPlaythrough) -> Result<&Regions> {
    match so_far.game() {
        AnyGame::Regions(game) => Ok(game),
        _ => Err(Error::invalid("this is not a game of regions")),
    }
}

/// A point itself, or the spot of a boundary that is nearest to the middle of the points.
fn focus(game: &Regions, play: &Move) -> Option<Vec<Rational>> {
    match play {
        Move::Point(at) => Some(at.clone()),
        Move::Boundary(boundary) => {
            let (Surroundings { centre, reach }, normal) = (Surroundings::of(game), boundary.normal());
            let (height, step) =
                (boundary.value(&centre) / Rational::dot(normal, normal), reach / ratio(1000, 1));
            Some(centre.iter().zip(normal).map(|(x, a)| rounded(&(x - a * &height), &step)).collect())
        }
        Move::Pass => None,
    }
}

impl Request for SpaceRequest {
    type Subject = AnyPlaythrough;
    type Response = Space;

    fn answer(&self, so_far: &AnyPlaythrough, _: &Budget) -> Result<Space> {
        let game = regions(so_far)?;
        let Surroundings { centre, reach } = Surroundings::of(game);
        let points =
            game.points().iter().map(|point| (point.seat, point.at.exact().iter().map(format).collect()));
        // A move that is half typed is not shown yet.
        let in_hand = self.play.as_ref().and_then(|play| game.parse(play).ok());
        Ok(Space {
            centre: centre.iter().map(to_f64).collect(),
            reach: to_f64(&reach),
            points: points.collect(),
            turn: game.turn(),
            boundaries_left: game.boundaries().len() < game.rules().boundary_limit(),
            empty: (region_count(game) - game.regions().len() as f64).max(0.0),
            focus: in_hand
                .as_ref()
                .and_then(|play| focus(game, play))
                .map(|at| at.iter().map(format).collect()),
            graph: Graph::of(game),
            solid: Solid::of(game, in_hand.as_ref()),
        })
    }
}

/// The response is the move that does what is wished with the most clearance.
impl Request for IntentRequest {
    type Subject = AnyPlaythrough;
    type Response = AnyMove;

    fn answer(&self, so_far: &AnyPlaythrough, budget: &Budget) -> Result<AnyMove> {
        let intent = match &self.wish {
            Intention::Enter(at) => Intent::Enter(rationals(at)),
            Intention::EnterEmpty => Intent::EnterEmpty,
            Intention::Separate { these, those } => {
                Intent::Separate { these: these.clone(), those: those.clone() }
            }
        };
        by_intent(regions(so_far)?, &intent, budget).map(AnyMove::Regions)
    }
}
