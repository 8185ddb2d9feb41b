//! Questions about the Voronoi game. Wilma is seat 0 and Barney seat 1.

mod proofs;

use partita_core::{Budget, Error, Param, Result};
use partita_draw::{Scene, voronoi as draw};
use partita_engines::Shard;
use partita_engines::sat::{self, Formula, Reduction};
use partita_engines::voronoi::{
    self, Best, BestAnswer, Certificate, DEFAULT_GAP, Opening, ProvedReply, Reply, Verdict,
};
use partita_games::voronoi::{Board, Position, PositionFile, Rules, Score, score_text};
use partita_geometry::{Number, Rational};
use serde::{Deserialize, Serialize};

use crate::request::Request;
pub use proofs::{PROOF_GAP, Proof, ProofRequest, ValueRequest};

const BARNEY: usize = 1;

pub(crate) fn rationals(numbers: &[Number]) -> Vec<Rational> {
    numbers.iter().map(|number| number.0.clone()).collect()
}

/// Measures each seat's share. It takes the text of a position, since a large one is scored in floats
/// without being built.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScoreRequest {}

impl Request for ScoreRequest {
    type Subject = String;
    type Response = Score;

    fn answer(&self, text: &String, _: &Budget) -> Result<Score> {
        score_text(text)
    }

    fn picture(text: &String, _: &Score) -> Result<Option<Scene>> {
        Ok(Some(draw::position(&Position::read(text)?)))
    }
}

/// Says who wins one round on a rectangle with best play.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WinnerRequest {
    pub points: usize,
    #[serde(rename = "box")]
    pub sides: Vec<Number>,
}

impl Request for WinnerRequest {
    type Subject = ();
    type Response = Verdict;

    fn answer(&self, _: &(), _: &Budget) -> Result<Verdict> {
        voronoi::winner(self.points, &rationals(&self.sides))
    }
}

/// Finds Barney's best further point, and a bound that nothing beats.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BestRequest {
    /// The search ends once (bound − area) / area is at most this.
    pub gap: Option<f64>,
    #[serde(default)]
    pub certificate: bool,
}

#[derive(Serialize)]
pub struct BestResponse {
    #[serde(flatten)]
    written: BestAnswer,
    /// It goes with the certificate, so that the answer can be checked alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<PositionFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<Certificate>,
    #[serde(skip)]
    pub best: Best,
}

impl Request for BestRequest {
    type Subject = Position;
    type Response = BestResponse;

    fn answer(&self, position: &Position, budget: &Budget) -> Result<BestResponse> {
        let gap = self.gap.unwrap_or(DEFAULT_GAP);
        let (mut best, certificate) = voronoi::bounded_best(position, BARNEY, gap, self.certificate, budget)?;
        let written = best.judged(position, BARNEY);
        Ok(BestResponse { written, position: self.certificate.then(|| position.file()), certificate, best })
    }

    fn picture(position: &Position, response: &BestResponse) -> Result<Option<Scene>> {
        draw::best(position, BARNEY, &response.best).map(Some)
    }
}

/// Finds Barney's whole answer to Wilma's points.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReplyRequest {
    /// By default, until he has as many as Wilma.
    pub points: Option<usize>,
    /// Also bounds every reply. A certificate or a shard implies it.
    #[serde(default)]
    pub prove: bool,
    /// The proof ends once (bound − share) / share is at most this.
    pub gap: Option<f64>,
    #[serde(default)]
    pub certificate: bool,
    pub shard: Option<Shard>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum ReplyResponse {
    Found(Reply),
    Proved(ProvedReply),
}

impl Request for ReplyRequest {
    type Subject = Position;
    type Response = ReplyResponse;

    fn answer(&self, position: &Position, budget: &Budget) -> Result<ReplyResponse> {
        let certify = self.certificate || self.shard.is_some();
        if self.prove || certify {
            let proved =
                ProvedReply::new(position, self.points, self.gap.unwrap_or(PROOF_GAP), self.shard, budget)?;
            return Ok(ReplyResponse::Proved(ProvedReply {
                certificate: proved.certificate.filter(|_| certify),
                ..proved
            }));
        }
        if self.gap.is_some() {
            return Err(Error::invalid(format!("{} goes with {}", Param::Gap, Param::Prove)));
        }
        voronoi::reply(position, self.points, budget).map(ReplyResponse::Found)
    }

    fn picture(_: &Position, response: &ReplyResponse) -> Result<Option<Scene>> {
        let (ReplyResponse::Found(reply) | ReplyResponse::Proved(ProvedReply { reply, .. })) = response;
        Ok(Some(draw::reply(reply)))
    }
}

/// Finds Wilma's opening on a box: one that wins, or else the one that loses least.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OpenRequest {
    pub points: usize,
    #[serde(rename = "box")]
    pub sides: Vec<Number>,
    /// How many points Barney places: by default as many as Wilma.
    pub against: Option<usize>,
    #[serde(default)]
    pub min_distance: Number,
}

impl Request for OpenRequest {
    type Subject = ();
    type Response = Opening;

    fn answer(&self, _: &(), budget: &Budget) -> Result<Opening> {
        let points = vec![self.points, self.against.unwrap_or(self.points)];
        let plain = Rules::on(Board::cuboid(rationals(&self.sides)));
        voronoi::open(Rules { points, min_distance: self.min_distance.clone(), ..plain }, budget)
    }

    fn picture(_: &(), opening: &Opening) -> Result<Option<Scene>> {
        Ok(Some(draw::position(&opening.reply.after).titled("Wilma's opening, and the best reply found")))
    }
}

/// Builds the geodesic board on which Barney's best reply solves a formula, given as DIMACS text.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FromSatRequest {
    /// A 0 or 1 for each variable, to add Barney's points for that assignment.
    pub assign: Option<String>,
    /// Adds rooms so that Barney has as many points as Wilma.
    #[serde(default)]
    pub equal_counts: bool,
}

#[derive(Serialize)]
pub struct FromSatResponse {
    #[serde(flatten)]
    pub board: sat::Answer,
    #[serde(skip)]
    pub reduction: Reduction,
    #[serde(skip)]
    position: Position,
}

impl Request for FromSatRequest {
    type Subject = String;
    type Response = FromSatResponse;

    fn answer(&self, dimacs: &String, _: &Budget) -> Result<FromSatResponse> {
        let formula = Formula::parse(dimacs)?;
        let values = self.assign.as_ref().map(|text| formula.assignment(text)).transpose();
        let values = values.map_err(|error| error.within(Param::Assign))?;
        let reduction = Reduction::new(formula, self.equal_counts)?;
        let (board, position) = reduction.answer(values.as_deref())?;
        Ok(FromSatResponse { board, reduction, position })
    }

    fn picture(_: &String, response: &FromSatResponse) -> Result<Option<Scene>> {
        draw::reduction(&response.reduction, &response.position).map(Some)
    }
}
