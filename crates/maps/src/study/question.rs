//! The questions of a study under one name, so that a front end treats them alike.

use std::sync::OnceLock;

use partita_core::{Budget, Result, Spelling};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::service::Scenario;
use super::{
    Best, Catchments, Closures, Coverage, Defended, Fewest, Huff, NewSite, NewSitesRequest, Setting, Study,
};
use crate::Report;

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[ts(rename = "MapQuestion")]
pub enum Question {
    Catchments { huff: Option<Huff> },
    Best { wish: NewSitesRequest },
    Defend { wish: NewSitesRequest, rival: usize },
    Fewest { wish: NewSitesRequest, share: Option<f64> },
    Close { wish: NewSitesRequest },
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Finding {
    Catchments(Catchments),
    Best(Best),
    Defended(Defended),
    Fewest(Fewest),
    Closures(Closures),
}

/// Takes a field that every finding has.
macro_rules! of_any {
    ($finding:expr, $found:ident => $field:expr) => {
        match $finding {
            Finding::Catchments($found) => $field,
            Finding::Best($found) => $field,
            Finding::Defended($found) => $field,
            Finding::Fewest($found) => $field,
            Finding::Closures($found) => $field,
        }
    };
}

/// It is written as its finding: the JSON of the `sites` commands.
#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct Answer {
    pub finding: Finding,
    #[serde(skip)]
    pub(super) coverage: OnceLock<Coverage>,
}

impl Answer {
    pub fn setting(&self) -> &Setting {
        of_any!(&self.finding, found => &found.setting)
    }

    /// The sites that are open in the end.
    pub(super) fn scenario(&self) -> &Scenario {
        of_any!(&self.finding, found => &found.scenario)
    }

    /// The answer with the options in its notes written as a front end writes them.
    pub fn spelled(mut self, spelling: Spelling) -> Self {
        let notes = of_any!(&mut self.finding, found => &mut found.setting.notes);
        notes.iter_mut().for_each(|note| *note = note.spelled(spelling));
        self
    }

    /// The answer in a sentence, without its full stop.
    pub fn headline(&self) -> String {
        of_any!(&self.finding, found => found.headline())
    }

    /// A table of sites has at most `rows` rows.
    pub fn report(&self, rows: usize) -> Report {
        of_any!(&self.finding, found => found.report(rows))
    }

    /// The sites that open: ours, and after them the rival's.
    pub fn openings(&self) -> [&[NewSite]; 2] {
        match &self.finding {
            Finding::Catchments(_) | Finding::Closures(_) => [&[], &[]],
            Finding::Best(Best { new_sites, .. }) | Finding::Fewest(Fewest { new_sites, .. }) => {
                [new_sites, &[]]
            }
            Finding::Defended(found) => [&found.new_sites, &found.rival_sites],
        }
    }

    /// Whether it was measured trip by trip, and not by polygons.
    pub fn is_by_trips(&self) -> bool {
        self.scenario().by_trips
    }
}

impl Study {
    pub fn answer(&self, question: &Question, budget: &Budget) -> Result<Answer> {
        let finding = match question {
            Question::Catchments { huff } => Finding::Catchments(self.catchments(huff.as_ref())?),
            Question::Best { wish } => Finding::Best(self.best(wish, budget)?),
            Question::Defend { wish, rival } => Finding::Defended(self.defend(wish, *rival, budget)?),
            Question::Fewest { wish, share } => Finding::Fewest(self.fewest(wish, *share, budget)?),
            Question::Close { wish } => Finding::Closures(self.close(wish, budget)?),
        };
        Ok(Answer { finding, coverage: OnceLock::new() })
    }
}
