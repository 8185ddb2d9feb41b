//! A position drawn with what a solver knows of it. The scene's title says it in words.

use partita_core::text::short;
use partita_core::{Budget, Result};
use partita_draw::{Depict, Ink, Scene, Shape, View};

use partita_engines::give_take;
use partita_engines::voronoi::{self, Winner};
use partita_games::voronoi::{Move, Voronoi};
use serde::Deserialize;
use ts_rs::TS;

use super::advice::MAX_ANALYSIS;
use super::render::{RenderRequest, RenderResponse};
use super::{editor, review};
use crate::request::Request;
use crate::voronoi::rationals;
use partita_games::{AnyGame, AnyPlaythrough, Game};

#[derive(Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Insight {
    /// What a Voronoi point would gain at each spot.
    Heat,
    /// Who wins, and the proof.
    Verdict,
    /// The same, with the corners that the editor can move.
    Editing,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export)]
pub struct InsightRequest {
    pub look: RenderRequest,
    pub(super) insight: Insight,
}

/// Where there is nothing to add, the plain scene comes back, without a title.
impl Request for InsightRequest {
    type Subject = AnyPlaythrough;
    type Response = RenderResponse;

    fn answer(&self, so_far: &AnyPlaythrough, budget: &Budget) -> Result<RenderResponse> {
        let budget = budget.clone().with_timeout(MAX_ANALYSIS);
        let mut plain = self.look.answer(so_far, &budget)?;
        let scene = match so_far.game() {
            AnyGame::Voronoi(game) => voronoi_scene(game, self.insight, &plain.view, &budget)?,
            // Until Alice has placed her pebbles there is no position to solve.
            AnyGame::GiveTake(game) => game.current().ok().map(|pebbles| {
                partita_draw::give_take::solution_in(
                    &pebbles,
                    &give_take::solve(&pebbles, &budget),
                    &plain.view,
                )
            }),
            AnyGame::Regions(_) => None,
        };
        plain.scene = scene.unwrap_or(Scene { title: String::new(), legend: Vec::new(), ..plain.scene });
        Ok(plain)
    }
}

fn voronoi_scene(game: &Voronoi, insight: Insight, view: &View, budget: &Budget) -> Result<Option<Scene>> {
    let mut scene = match insight {
        Insight::Heat => {
            game.turn().map(|seat| partita_draw::voronoi::heat(game.board(), seat, view)).transpose()?
        }
        Insight::Verdict | Insight::Editing => barneys_answer(game, view, budget)?,
    };
    if insight == Insight::Editing {
        let corners = editor::rings(game.rules())?.concat();
        let handles = corners.iter().map(|corner| Shape::dot(editor::place(corner, view), Ink::Text, 5.0));
        scene.get_or_insert_with(|| game.scene(view).titled("")).shapes.extend(handles);
    }
    Ok(scene)
}

/// The board after the best reply found, once all the points that are left are Barney's.
fn barneys_answer(game: &Voronoi, view: &View, budget: &Budget) -> Result<Option<Scene>> {
    if game.seats() != 2 || game.upcoming().is_empty() || game.upcoming().contains(&0) {
        return Ok(None);
    }
    let reply = voronoi::reply(game.board(), None, budget)?;
    let mut after = game.clone();
    for point in &reply.points {
        after.play(&Move(rationals(point)), None)?;
    }
    let share = short(100.0 * reply.share, 5);
    let title = match (after.winners() == [1], review::theorem(game)) {
        (true, _) => format!("Barney wins: this reply takes {share}% of the board"),
        (false, Some(verdict))
            if verdict.winner == Winner::Wilma && game.board().points_of(1).count() == 0 =>
        {
            format!("Wilma wins: Barney's best reply found takes {share}%")
        }
        (false, _) => format!("No winning reply was found: the best takes {share}%"),
    };
    Ok(Some(after.scene(view).titled(title)))
}
