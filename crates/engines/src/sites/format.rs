//! An answer and its certificate, as they are written. `docs/location.md` says what each key and step means.

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Answer {
    pub certificate: Certificate,
    pub chosen: Vec<usize>,
    pub objective: Option<Question>,
    pub value: Option<f64>,
    pub before: Option<f64>,
    pub value_bound: Option<f64>,
    pub gain: Option<f64>,
    pub bound: Option<f64>,
    pub count: Option<usize>,
    pub count_bound: Option<usize>,
    #[serde(default)]
    pub proved: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    Capture,
    Cover,
    Median,
    Center,
    Fewest,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    pub question: Question,
    pub count: usize,
    pub gap: f64,
    pub candidates: Vec<usize>,
    pub customers: Vec<Customer>,
    pub conflicts: Vec<(usize, usize)>,
    pub cliques: Vec<Vec<usize>>,
    pub proof: Vec<Step>,
    #[serde(default)]
    pub before: f64,
    pub target: Option<f64>,
    #[serde(default)]
    pub caps: Vec<f64>,
    #[serde(default)]
    pub radius: f64,
    #[serde(default)]
    pub witnesses: Vec<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Customer {
    pub weight: f64,
    pub old: Option<f64>,
    pub horizon: Option<f64>,
    pub sites: Vec<usize>,
    #[serde(default)]
    pub costs: Vec<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Step {
    Prices { rows: Vec<usize>, values: Vec<f64> },
    Fix { open: Vec<usize>, close: Vec<usize> },
    Dominated(Vec<(usize, usize)>),
    Ignore(Vec<usize>),
    Branch(usize),
    Leaf,
    Parts(Vec<Part>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub sites: Vec<usize>,
    pub proofs: Vec<(usize, Vec<Step>)>,
}
