//! The position of a formula.

use partita_core::{Budget, Result};
use partita_draw::Scene;
use partita_engines::give_take::{WedgeRole, Wedges};
use partita_engines::sat::Formula;
use partita_games::give_take::PositionFile;
use serde::{Deserialize, Serialize};

use crate::request::Request;

/// Builds a position in the plane that Alice wins exactly when a formula, given as DIMACS text, is satisfiable.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WedgesRequest {}

#[derive(Serialize)]
pub struct FormulaPosition {
    #[serde(flatten)]
    pub position: PositionFile,
    wedges: Vec<WedgeLabel>,
    #[serde(skip)]
    layout: Wedges,
}

/// All its numbers count from 1.
#[derive(Serialize)]
struct WedgeLabel {
    lines: [usize; 2],
    /// As in DIMACS. A variable's own wedge has its number, and no clause.
    literal: i64,
    clause: Option<usize>,
}

impl Request for WedgesRequest {
    type Subject = String;
    type Response = FormulaPosition;

    fn answer(&self, dimacs: &String, budget: &Budget) -> Result<FormulaPosition> {
        let layout = Wedges::of(&Formula::parse_any(dimacs)?)?;
        let wedges = layout.wedges.iter().enumerate().map(|(place, wedge)| {
            let (literal, clause) = match wedge.role {
                WedgeRole::Variable(variable) => (variable as i64 + 1, None),
                WedgeRole::Occurrence { clause, literal } => (literal.number(), Some(clause + 1)),
            };
            WedgeLabel { lines: [2 * place + 1, 2 * place + 2], literal, clause }
        });
        Ok(FormulaPosition { position: layout.position(budget)?.file(), wedges: wedges.collect(), layout })
    }

    fn picture(_: &String, built: &FormulaPosition) -> Result<Option<Scene>> {
        Ok(Some(partita_draw::give_take::wedges(&built.layout, &built.position.hyperplanes)))
    }
}
