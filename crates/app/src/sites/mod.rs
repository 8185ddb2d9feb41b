//! Questions about real maps. Catchments, and the sites to open or to close, are one request, [`Question`].

mod page;

use partita_core::{Budget, Result, Spelling};
use partita_draw::{Scene, sites as draw};
use partita_maps::study::{Answer, Files, Options, Question};
use partita_maps::{Format, Role, Source, Study};

use crate::request::Request;
pub use page::*;

/// The subject of these questions. `file` gives the file that has a role, if any does, and `add` holds
/// sites whose effect is to be shown.
///
/// ```
/// use partita_app::{Request, sites};
/// use partita_core::{Budget, json};
/// use partita_maps::{Role, Source, study::Question};
///
/// let region = r#"{"type": "Polygon", "coordinates": [[[0, 0], [8, 0], [8, 5], [0, 5], [0, 0]]]}"#;
/// let file = |role| match role {
///     Role::Region => Ok(Some(Source::new("town.geojson", region))),
///     Role::Sites => Ok(Some(Source::new("shops.csv", "x,y\n1,1\n7,4\n"))),
///     _ => Ok(None),
/// };
/// let study = sites::load(file, None, &json::read(r#"{"crs": "plane"}"#)?)?;
/// let response = Question::Catchments { huff: None }.answer(&study, &Budget::default())?;
/// assert_eq!(response.setting().region_area.map(f64::round), Some(40.0));
/// # Ok::<(), partita_core::Error>(())
/// ```
pub fn load(
    mut file: impl FnMut(Role) -> Result<Option<Source>>,
    add: Option<Source>,
    options: &Options,
) -> Result<Study> {
    let files = Files {
        region: file(Role::Region)?,
        sites: file(Role::Sites)?,
        demand: file(Role::Demand)?,
        add,
        allowed: file(Role::Allowed)?,
        candidates: file(Role::Candidates)?,
        roads: file(Role::Roads)?,
        costs: file(Role::Costs)?,
    };
    Study::load(&files, options)
}

impl Request for Question {
    type Subject = Study;
    type Response = Answer;

    fn answer(&self, study: &Study, budget: &Budget) -> Result<Answer> {
        study.answer(self, budget)
    }

    fn picture(study: &Study, answer: &Answer) -> Result<Option<Scene>> {
        draw::picture(study, answer)
    }

    fn spelled(answer: Answer, spelling: Spelling) -> Answer {
        answer.spelled(spelling)
    }

    fn layer(study: &Study, answer: &Answer, format: Format) -> Result<Option<Vec<u8>>> {
        study.export(answer, format).map(Some)
    }

    fn assignments(study: &Study, answer: &Answer) -> Result<Option<Vec<u8>>> {
        study.assignments(answer).map(Some)
    }
}
