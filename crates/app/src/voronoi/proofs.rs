//! The value of a game, and going on with long proofs.

use partita_core::{Budget, Error, Param, Result, json};
use partita_draw::{Scene, voronoi as draw};
use partita_engines::Shard;
use partita_engines::voronoi::{ProvedReply, Value};
use partita_geometry::Number;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::rationals;
use crate::request::Request;

/// The usual gap of a proved reply, and width of a value.
pub const PROOF_GAP: f64 = 1e-3;

/// Encloses Barney's share under best play by both, in one round on a rectangle.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ValueRequest {
    pub points: usize,
    #[serde(rename = "box")]
    pub sides: Vec<Number>,
    /// The proof ends once its two ends are this close.
    pub gap: Option<f64>,
    pub shard: Option<Shard>,
}

fn value_picture(value: &Value) -> Scene {
    draw::position(&value.reply.after)
        .titled("The opening that proves the upper end, and the best reply found")
}

impl Request for ValueRequest {
    type Subject = ();
    type Response = Value;

    fn answer(&self, _: &(), budget: &Budget) -> Result<Value> {
        Value::new(self.points, &rationals(&self.sides), self.gap.unwrap_or(PROOF_GAP), self.shard, budget)
    }

    fn picture(_: &(), value: &Value) -> Result<Option<Scene>> {
        Ok(Some(value_picture(value)))
    }
}

/// Goes on with printed answers that have their certificates.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ProofRequest {
    /// To another gap, or else to its own.
    Resume {
        proof: Box<RawValue>,
        gap: Option<f64>,
    },
    Merge(Vec<Box<RawValue>>),
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Proof {
    Reply(ProvedReply),
    Value(Value),
}

#[derive(Deserialize)]
struct ProofKeys {
    lower: Option<IgnoredAny>,
    certificate: Option<IgnoredAny>,
}

fn is_value(proof: &RawValue) -> Result<bool> {
    match json::read(proof.get())? {
        ProofKeys { certificate: Some(_), lower } => Ok(lower.is_some()),
        _ => Err(Error::invalid(format!(
            "this has no `certificate` to go on from; it must be a value, or a reply with {}",
            Param::Certificate
        ))),
    }
}

impl Request for ProofRequest {
    type Subject = ();
    type Response = Proof;

    fn answer(&self, _: &(), budget: &Budget) -> Result<Proof> {
        match self {
            Self::Resume { proof, gap } if is_value(proof)? => {
                Value::resumed(proof.get(), *gap, budget).map(Proof::Value)
            }
            Self::Resume { proof, gap } => ProvedReply::resumed(proof.get(), *gap, budget).map(Proof::Reply),
            Self::Merge(shards) => {
                let kinds = shards.iter().map(|shard| is_value(shard)).collect::<Result<Vec<_>>>()?;
                let texts: Vec<&str> = shards.iter().map(|shard| shard.get()).collect();
                match (kinds.contains(&true), kinds.contains(&false)) {
                    (true, true) => {
                        Err(Error::invalid("some of these shards are of a value, and some of a reply"))
                    }
                    (true, false) => Value::merged(&texts).map(Proof::Value),
                    (false, _) => ProvedReply::merged(&texts).map(Proof::Reply),
                }
            }
        }
    }

    fn picture(_: &(), proof: &Proof) -> Result<Option<Scene>> {
        Ok(Some(match proof {
            Proof::Reply(proved) => draw::reply(&proved.reply),
            Proof::Value(value) => value_picture(value),
        }))
    }
}
