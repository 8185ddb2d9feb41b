//! The three questions of a study under one name, so that a front end treats them alike.

use std::sync::OnceLock;

use partita_core::{Budget, Message, Param, Result, Spelling};
use partita_geometry::plane::Ring;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::problem::open;
use super::{Best, Catchments, Defended, Goal, Huff, NewSite, NewSitesRequest, Setting, Study};
use crate::Report;

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[ts(rename = "MapQuestion")]
pub enum Question {
    Catchments { huff: Option<Huff> },
    Best { wish: NewSitesRequest },
    Defend { wish: NewSitesRequest, rival: usize },
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Finding {
    Catchments(Catchments),
    Best(Best),
    Defended(Defended),
}

/// It is written as its finding: the JSON of the `sites` commands.
#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct Answer {
    pub finding: Finding,
    #[serde(skip)]
    outlines: OnceLock<Vec<Vec<Ring>>>,
}

impl Answer {
    pub fn setting(&self) -> &Setting {
        match &self.finding {
            Finding::Catchments(found) => &found.setting,
            Finding::Best(found) => &found.setting,
            Finding::Defended(found) => &found.setting,
        }
    }

    /// The answer with the options in its notes written as a front end writes them.
    pub fn spelled(mut self, spelling: Spelling) -> Self {
        self.notes().iter_mut().for_each(|note| *note = note.spelled(spelling));
        self
    }

    fn notes(&mut self) -> &mut Vec<Message> {
        match &mut self.finding {
            Finding::Catchments(found) => &mut found.setting.notes,
            Finding::Best(found) => &mut found.setting.notes,
            Finding::Defended(found) => &mut found.setting.notes,
        }
    }

    /// A table of catchments has at most `rows` rows.
    pub fn report(&self, rows: usize) -> Report {
        match &self.finding {
            Finding::Catchments(found) => found.report(rows),
            Finding::Best(found) => found.report(),
            Finding::Defended(found) => found.report(),
        }
    }

    /// The sites that open: ours, and after them the rival's.
    fn openings(&self) -> [&[NewSite]; 2] {
        match &self.finding {
            Finding::Catchments(_) => [&[], &[]],
            Finding::Best(found) => [&found.new_sites, &[]],
            Finding::Defended(found) => [&found.new_sites, &found.rival_sites],
        }
    }
}

impl Study {
    pub fn answer(&self, question: &Question, budget: &Budget) -> Result<Answer> {
        let finding = match question {
            Question::Catchments { huff } => Finding::Catchments(self.catchments(huff.as_ref())?),
            Question::Best { wish } => Finding::Best(self.best(wish, budget)?),
            Question::Defend { wish, rival } => Finding::Defended(self.defend(wish, *rival, budget)?),
        };
        let mut answer = Answer { finding, outlines: OnceLock::new() };
        if let Question::Best { wish } | Question::Defend { wish, .. } = question
            && wish.goal == Goal::Area
            && self.demand().is_some()
        {
            let cure = Param::Goal.with("demand");
            answer
                .notes()
                .push(format!("the goal is area, so demand had no say. To win demand, give {cure}").into());
        }
        Ok(answer)
    }

    /// The land that each new site of an answer serves: ours, then the rival's.
    pub fn new_outlines<'a>(&self, answer: &'a Answer) -> Result<&'a [Vec<Ring>]> {
        if let Some(outlines) = answer.outlines.get() {
            return Ok(outlines);
        }
        let [ours, theirs] =
            answer.openings().map(|sites| sites.iter().map(|site| site.point).collect::<Vec<_>>());
        let mut after = self.land().clone();
        let numbers = open(&mut after, [&ours, &theirs])?;
        let mut all = after.outlines();
        let outlines = numbers.into_iter().map(|site| std::mem::take(&mut all[site])).collect();
        Ok(answer.outlines.get_or_init(|| outlines))
    }
}
