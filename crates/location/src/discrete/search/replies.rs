//! The best choice against a follower: the loss of a choice is that after the reply that hurts it most.
//!
//! Any one reply bounds every choice, and against a fixed reply a site adds less the more are open. The search keeps a pool
//! of replies, and bounds a node by the separate additions against those that hurt it most. A choice that beats the whole
//! pool meets its true worst reply, which then joins the pool (Roboredo and Pessoa, 2013; Alekseeva and Kochetov, 2013).

use std::sync::{Arc, Mutex};

use itertools::Itertools;
use partita_core::Result;

use super::goal::Outcome;
use super::node::{Choice, Linear, Node};
use super::state::Search;
use super::tree::{Relaxation, explore};

/// The replies that bound a node.
const TIGHTEST: usize = 12;

/// A choice may rule out part of a reply. Its loss against that reply must then be at most its loss against some legal one.
pub(crate) trait Contest: Sync {
    /// Some sites of the leader, ready to meet many replies.
    type Position;
    type Reply: Send + Sync;

    fn sites(&self) -> usize;

    fn position(&self, search: &mut Search, chosen: &[usize]) -> Result<Self::Position>;

    fn loss(&self, search: &mut Search, position: &Self::Position, reply: &Self::Reply) -> Result<f64>;

    /// A bound on the loss against a reply, for the position with any of `free` added.
    fn additions(
        &self,
        search: &mut Search,
        position: &Self::Position,
        reply: &Self::Reply,
        free: &[usize],
    ) -> Result<Linear>;

    /// The worst reply found, and how much worse one could be.
    fn worst_reply(&self, search: &mut Search, position: &Self::Position) -> Result<(Self::Reply, f64)>;
}

struct ByReplies<'a, C: Contest> {
    contest: &'a C,
    pool: Mutex<Vec<Arc<C::Reply>>>,
}

/// The choice that loses least. There is at least one start, and `bound` is a loss that no choice is below.
pub(crate) fn solve_by_replies(
    contest: &impl Contest,
    mut search: Search,
    starts: &[Vec<usize>],
    bound: f64,
) -> Result<Outcome> {
    let relaxation = ByReplies { contest, pool: Mutex::default() };
    for chosen in starts {
        relaxation.evaluate(&mut search, chosen)?;
    }
    relaxation.descend(&mut search)?;
    let mut root = Node { bound, ..Node::root(contest.sites()) };
    let mut state = None;
    relaxation.bound(&mut search, &mut root, &mut state)?;
    explore(&relaxation, &mut search, root, state)?;
    search.finish()
}

impl<C: Contest> ByReplies<'_, C> {
    fn replies(&self) -> Vec<Arc<C::Reply>> {
        self.pool.lock().expect("nothing panics while it holds the lock").clone()
    }

    /// Replaces each site of the best choice in turn by the best given the rest, until none helps.
    fn descend(&self, search: &mut Search) -> Result<()> {
        let count = search.goal.count;
        let mut unchanged = 0;
        while count > 1 && unchanged < count && !search.must_stop() {
            search.best.chosen.rotate_left(1);
            let mut node = Node::root(self.contest.sites());
            search.best.chosen.iter().take(count - 1).for_each(|&site| node.open(site, search.conflicts));
            let mut trial = search.fork();
            explore(self, &mut trial, node, None)?;
            unchanged = if trial.best.loss < search.best.loss { 1 } else { unchanged + 1 };
            search.count(trial.spent);
            search.offer(trial.best);
        }
        Ok(())
    }
}

impl<C: Contest> Relaxation for ByReplies<'_, C> {
    /// The last bounds, with how many sites were open then, and how many replies were known.
    type State = Option<(Arc<Vec<Linear>>, usize, usize)>;

    const IS_PARALLEL: bool = false;

    fn size(&self) -> usize {
        TIGHTEST * self.contest.sites()
    }

    fn evaluate(&self, search: &mut Search, chosen: &[usize]) -> Result<f64> {
        let position = self.contest.position(search, chosen)?;
        for reply in self.replies().iter().rev() {
            let loss = self.contest.loss(search, &position, reply)?;
            if loss >= search.best.loss {
                return Ok(loss);
            }
        }
        let (reply, doubt) = self.contest.worst_reply(search, &position)?;
        let loss = self.contest.loss(search, &position, &reply)?;
        search.offer(Choice { chosen: chosen.to_vec(), loss: loss + doubt });
        self.pool.lock().expect("nothing panics while it holds the lock").push(Arc::new(reply));
        Ok(loss)
    }

    fn bound(&self, search: &mut Search, node: &mut Node, state: &mut Self::State) -> Result<Option<usize>> {
        let replies = self.replies();
        let open = node.open.clone();
        let (mut bounds, known) = match state.take() {
            Some((bounds, then, known)) if then == open.len() => (bounds, known),
            inherited => {
                inherited
                    .iter()
                    .flat_map(|state| state.0.iter())
                    .for_each(|linear| search.tighten(node, linear, &[]));
                (Arc::default(), 0)
            }
        };
        if known < replies.len() && !search.is_settled(node) {
            let position = self.contest.position(search, &open)?;
            let rate = |reply: Arc<C::Reply>| Ok((self.contest.loss(search, &position, &reply)?, reply));
            let rated: Vec<(f64, Arc<C::Reply>)> =
                replies[known..].iter().rev().cloned().map(rate).collect::<Result<_>>()?;
            let bounds = Arc::make_mut(&mut bounds);
            bounds.drain(..bounds.len().saturating_sub(2 * TIGHTEST));
            for (_, reply) in rated.into_iter().sorted_by(|a, b| b.0.total_cmp(&a.0)).take(TIGHTEST) {
                let linear = self.contest.additions(search, &position, &reply, &node.free)?;
                search.tighten(node, &linear, &[]);
                bounds.push(linear);
                if search.is_settled(node) {
                    return Ok(None);
                }
            }
        }
        bounds.iter().for_each(|linear| search.tighten(node, linear, &[]));
        *state = Some((Arc::clone(&bounds), open.len(), replies.len()));
        if search.is_settled(node) || node.open.len() > open.len() {
            return Ok(None);
        }
        // The site that does most against the reply that is hardest to meet.
        let rated = bounds
            .iter()
            .map(|linear| (linear.select(node, search.goal.count, search.goal.is_exact).bound, linear));
        let hardest = rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|entry| entry.1);
        let score = |site: usize| hardest.map_or(0.0, |linear| linear.scores[site]);
        Ok(node.free.iter().copied().min_by(|&a, &b| score(a).total_cmp(&score(b))))
    }
}
