//! The questions of `partita_app` by name. Their options come as JSON.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use partita_app::{Request, Subject, VerifyRequest, arrangement, give_take, sites, voronoi};
use partita_core::{Budget, Error, Result, json};
use partita_maps::study::Question;
use partita_maps::{Role, Source};
use pyo3::prelude::*;

use crate::response::Response;
use crate::work::{Effort, long, raised};

/// Answers a question about `text`, which is what its command would read from a file.
#[pyfunction]
pub fn ask(
    py: Python<'_>,
    question: &str,
    options: String,
    text: String,
    effort: Effort,
) -> PyResult<Response> {
    let answer = match question {
        "count" => answer::<arrangement::CountRequest>,
        "polynomial" => answer::<arrangement::PolynomialRequest>,
        "graph" => answer::<arrangement::GraphRequest>,
        "cells" => answer::<arrangement::CellsRequest>,
        "formula" => answer::<arrangement::FormulaRequest>,
        "make" => answer::<arrangement::MakeRequest>,
        "score" => answer::<voronoi::ScoreRequest>,
        "winner" => answer::<voronoi::WinnerRequest>,
        "best" => answer::<voronoi::BestRequest>,
        "reply" => answer::<voronoi::ReplyRequest>,
        "open" => answer::<voronoi::OpenRequest>,
        "value" => answer::<voronoi::ValueRequest>,
        "proof" => answer::<voronoi::ProofRequest>,
        "from_sat" => answer::<voronoi::FromSatRequest>,
        "pebbles" => answer::<give_take::PebblesRequest>,
        "solve" => answer::<give_take::SolveRequest>,
        "wedges" => answer::<give_take::WedgesRequest>,
        "census" => answer::<give_take::CensusRequest>,
        "hunt" => answer::<give_take::HuntRequest>,
        "verify" => answer::<VerifyRequest>,
        _ => return Err(raised(Error::invalid(format!("`{question}` is not a question")))),
    };
    long(py, &effort, move |budget| answer(&options, &text, budget))
}

fn answer<R: Request<Subject: Subject>>(options: &str, text: &str, budget: &Budget) -> Result<Response> {
    Response::ask(&json::read::<R>(options)?, R::Subject::from_text(text, budget)?.into(), budget)
}

/// A layer's bytes, or without them the file of its name. A file that cannot be read raises an `OSError`.
fn source((name, bytes): (String, Option<Vec<u8>>)) -> PyResult<Source> {
    if let Some(bytes) = bytes {
        return Ok(Source::new(name, bytes));
    }
    let mut failure = None;
    let opened = Source::open(&name, |path| match std::fs::read(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) => {
            let is_missing = !Path::new(path).exists();
            let message = format!("cannot read {path}: {error}");
            if failure.is_none() || !is_missing {
                failure = Some(io::Error::new(error.kind(), message.clone()));
            }
            if is_missing { Ok(None) } else { Err(Error::io(message)) }
        }
    });
    opened.map_err(|error| failure.map_or_else(|| raised(error), PyErr::from))
}

/// Answers a question about a map. `files` has a name, and perhaps bytes, for each role and for `add`.
#[pyfunction]
pub fn study(
    py: Python<'_>,
    files: HashMap<String, (String, Option<Vec<u8>>)>,
    options: String,
    question: String,
    effort: Effort,
) -> PyResult<Response> {
    let mut files: HashMap<_, _> =
        files.into_iter().map(|(role, file)| Ok((role, source(file)?))).collect::<PyResult<_>>()?;
    long(py, &effort, move |budget| {
        let question: Question = json::read(&question)?;
        let mut file = |key: &str| files.remove(key);
        let add = file("add");
        let by_role = |role: Role| Ok(serde_json::json!(role).as_str().and_then(&mut file));
        let study = sites::load(by_role, add, &json::read(&options)?)?;
        Ok(Response { is_map: true, ..Response::ask(&question, study.into(), budget)? })
    })
}
