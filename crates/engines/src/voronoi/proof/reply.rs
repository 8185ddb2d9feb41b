//! A reply with a bound that no reply beats.

use partita_core::{Budget, Error, Result};
use partita_games::voronoi::{Position, PositionFile};
use partita_geometry::Number;
use partita_geometry::number::{exactly, power_of_ten, to_f64};
use serde::{Deserialize, Serialize};

use super::gain::{GainTask, refusal};
use super::{USED, merged};
use crate::Shard;
use crate::voronoi::best::check_gap;
use crate::voronoi::certificate::{Certificate, FORMAT, Tree};
use crate::voronoi::line::above;
use crate::voronoi::point::legal_near;
use crate::voronoi::reply::{Reply, reply};

#[derive(Clone, Debug, Serialize)]
pub struct ProvedReply {
    #[serde(flatten)]
    pub reply: Reply,
    /// No reply of as many points has a larger share. For a shard, none of those that fall to it.
    pub bound: f64,
    /// The share by which the bound may exceed the reply's, for that to count as the best.
    pub gap: f64,
    pub proved: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate: Option<Certificate>,
}

/// What is read of a printed reply.
#[derive(Deserialize)]
pub struct PrintedReply {
    position: PositionFile,
    points: Vec<Vec<Number>>,
}

impl PrintedReply {
    /// The position before it, and the reply scored afresh.
    pub(super) fn rebuilt(self) -> Result<(Position, Reply)> {
        let position = self.position.position()?;
        refusal(&position, self.points.len()).map_or(Ok(()), Err)?;
        let points: Vec<_> =
            self.points.into_iter().map(|point| point.into_iter().map(|x| x.0).collect()).collect();
        if points.is_empty() {
            return Err(Error::invalid("the reply has no `points`"));
        }
        let reply = Reply::of(&position, position.with(&points, 1)?, false);
        Ok((position, reply))
    }
}

/// What is read of a printed proof besides.
#[derive(Deserialize)]
struct PrintedProof {
    bound: f64,
    gap: f64,
    shard: Option<Shard>,
    certificate: Certificate,
}

fn read(text: &str) -> Result<(Position, Reply, PrintedProof)> {
    let (position, reply) = partita_core::json::read::<PrintedReply>(text)?.rebuilt()?;
    Ok((position, reply, partita_core::json::read(text)?))
}

impl ProvedReply {
    /// The proof goes on until (bound − share) / share is at most `gap`.
    pub fn new(
        position: &Position,
        count: Option<usize>,
        gap: f64,
        shard: Option<Shard>,
        budget: &Budget,
    ) -> Result<Self> {
        check_gap(gap)?;
        refusal(position, Reply::size(position, count)).map_or(Ok(()), Err)?;
        let found = reply(position, count, &budget.phase(0.2).untimed())?;
        Self::bounding(position, found, gap, shard, None, budget)
    }

    /// Goes on from a printed proof, to its own gap or to another.
    pub fn resumed(text: &str, gap: Option<f64>, budget: &Budget) -> Result<Self> {
        let (position, reply, earlier) = read(text)?;
        let gap = check_gap(gap.unwrap_or(earlier.gap))?;
        Self::bounding(
            &position,
            reply,
            gap,
            earlier.shard,
            Some((earlier.bound, earlier.certificate.trees)),
            budget,
        )
    }

    pub fn merged(texts: &[&str]) -> Result<Self> {
        let parts = texts.iter().map(|text| read(text)).collect::<Result<Vec<_>>>()?;
        let job = |(_, reply, _): &(_, Reply, _)| serde_json::json!([reply.position, reply.points.len()]);
        if parts.iter().any(|part| job(part) != job(&parts[0])) {
            return Err(Error::invalid(
                "the shards are of different positions, or of different numbers of points",
            ));
        }
        let (replies, proofs): (Vec<_>, Vec<_>) =
            parts.into_iter().map(|(_, reply, proof)| (reply, proof)).unzip();
        let (bound, gap) = proofs
            .iter()
            .fold((0.0, 0.0), |(bound, gap), proof| (proof.bound.max(bound), proof.gap.max(gap)));
        let trees = merged(proofs.into_iter().map(|proof| (proof.shard, proof.certificate.trees)).collect())?;
        let reply = replies.into_iter().max_by(|a, b| a.share.total_cmp(&b.share)).expect("there is a shard");
        Ok(Self::of(reply, bound, gap, None, trees))
    }

    fn of(reply: Reply, bound: f64, gap: f64, shard: Option<Shard>, trees: Vec<Tree>) -> Self {
        let certificate = Some(Certificate { format: FORMAT, trees, openings: Vec::new() });
        Self { proved: bound - reply.share <= gap * reply.share, reply, bound, gap, shard, certificate }
    }

    pub(super) fn bounding(
        position: &Position,
        mut reply: Reply,
        gap: f64,
        shard: Option<Shard>,
        earlier: Option<(f64, Vec<Tree>)>,
        budget: &Budget,
    ) -> Result<Self> {
        let (measure, held) = (position.space().measure(), &position.score().areas[1]);
        let task = GainTask {
            position,
            seat: 1,
            count: reply.points.len(),
            known: to_f64(&(&reply.after.score().areas[1] - held)),
            goal: &|gain| gain + USED * gap * (gain + to_f64(held)),
            shard: shard.unwrap_or(Shard::WHOLE),
            earlier: earlier.map(|(bound, trees)| (exactly(bound) * &measure - held, trees)),
        };
        let proof = task.prove(budget)?;
        if let Some((_, points)) = proof.better {
            let slack = position.space().size().iter().max().expect("it has two sides") * power_of_ten(-12);
            let better =
                legal_near(position, &points, 1, &slack).map(|after| Reply::of(position, after, false));
            reply = better.filter(|better| better.share > reply.share * (1.0 + 0.01 * gap)).unwrap_or(reply);
        }
        let mut proved = Self::of(reply, above(&((proof.bound + held) / measure)), gap, shard, proof.trees);
        proved.reply.stopped = !proved.proved && budget.is_interrupted();
        Ok(proved)
    }
}
