//! Best-first branch and bound over a region, apart from any particular bound. For facility location it
//! is the "big square small square" method of Hansen, Peeters, Richard and Thisse (1985).
//!
//! The region starts as some *roots*. The nodes in the queue, with those that were closed, always cover
//! every legal spot. So the greatest of their bounds is a proof whenever the search stops.
//!
//! The best nodes are taken in batches, and a thread *dives* into each: it searches that node alone for a
//! number of splits, so most of its parts never reach the shared queue. Batches do not depend on the number
//! of threads, and so neither does the answer.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use partita_core::{Budget, Termination};
use rayon::prelude::*;

use super::single_site::Scored;

/// The search ends with its gap open rather than queue more nodes than this.
const MAX_QUEUE: usize = 2_000_000;
/// However small its budget, a search goes on for so many splits while it knows no legal spot.
const FOR_ANY_SPOT: u64 = 20_000;

/// A way to split a region and to bound the gain on the parts.
pub(super) trait Bounding: Sync {
    type Node: Send;
    /// The splits of a first dive into each root, of which only the bound is kept. That finds a good
    /// incumbent before any root is searched at length, and holds no memory meanwhile. 0 skips it.
    const SCOUT: usize;
    /// The splits of any other dive.
    const DIVE: usize;
    /// The most dives in a batch.
    const BATCH: usize;

    /// A guess at which roots to try first: the higher, the sooner.
    fn promise(&self, root: usize) -> f64;

    /// Nodes that cover the legal spots of a root, each with a bound on the gain there. A bound at or below
    /// the incumbent's threshold needs no node. Any legal spot that it tries goes to the incumbent.
    fn open(&self, root: usize, incumbent: &mut Incumbent) -> Vec<(Option<Self::Node>, f64)>;

    /// The same for the parts of a node. `None` if splitting it cannot lower its bound.
    fn split(&self, node: &Self::Node, incumbent: &mut Incumbent) -> Option<Vec<(Option<Self::Node>, f64)>>;

    /// A spot at least as good as a new incumbent, by local search.
    fn improve(&self, found: Scored) -> Scored;
}

/// The best spot so far.
#[derive(Clone, Copy)]
pub(super) struct Incumbent {
    pub best: Option<Scored>,
    /// The share by which a bound may exceed the best gain at the end.
    pub gap: f64,
    /// A scout pushes bounds down to this share of what is enough. Below 1, that serves a later search which
    /// may not use this incumbent.
    pub depth: f64,
}

impl Incumbent {
    /// A bound at or below this needs no more work.
    pub fn threshold(&self) -> f64 {
        self.best.map_or(f64::NEG_INFINITY, |best| best.gain * (1.0 + self.gap) * self.depth)
    }

    pub fn is_beaten_by(&self, gain: f64) -> bool {
        self.best.is_none_or(|best| gain > best.gain)
    }

    pub fn offer(&mut self, found: Scored) {
        if self.is_beaten_by(found.gain) {
            self.best = Some(found);
        }
    }
}

enum Part<N> {
    /// A root that no dive has seen.
    Fresh,
    Scouted,
    Node(N),
}

struct Queued<N> {
    bound: f64,
    /// Among equal bounds the highest goes first: a root's promise, or a node's depth.
    priority: f64,
    root: usize,
    part: Part<N>,
}

impl<N> Ord for Queued<N> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.bound.total_cmp(&other.bound).then(self.priority.total_cmp(&other.priority))
    }
}

impl<N> PartialOrd for Queued<N> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<N> PartialEq for Queued<N> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<N> Eq for Queued<N> {}

/// What one dive found.
struct Dive<N> {
    root: usize,
    best: Option<Scored>,
    open: BinaryHeap<Queued<N>>,
    /// The greatest bound of the parts that it closed.
    closed: f64,
    splits: usize,
}

/// Searches until no bound exceeds the incumbent's gain by more than its gap, or for about `allowed`
/// splits. `bounds` has a bound for each root, and is left with better ones; −∞ means no legal spot.
pub(super) fn maximise<B: Bounding>(
    bounding: &B,
    bounds: &mut [f64],
    incumbent: &mut Incumbent,
    allowed: u64,
    budget: &Budget,
) -> Termination {
    let roots = bounds.iter_mut().enumerate().filter(|(_, bound)| **bound > f64::NEG_INFINITY);
    let queued = |(root, bound): (usize, &mut f64)| Queued {
        bound: std::mem::replace(bound, f64::NEG_INFINITY),
        priority: bounding.promise(root),
        root,
        part: Part::Fresh,
    };
    let mut queue: BinaryHeap<Queued<B::Node>> = roots.map(queued).collect();
    let most_queued = MAX_QUEUE + queue.len();
    let scout_depth = std::mem::replace(&mut incumbent.depth, 1.0);
    let (mut splits, mut dives) = (0, 0);
    loop {
        let may_go_on = splits < allowed && queue.len() <= most_queued && !budget.is_interrupted();
        let must_go_on = incumbent.best.is_none() && splits < FOR_ANY_SPOT;
        // Batches start small, while the incumbent is still poor.
        let size = if may_go_on { (dives / 2).clamp(4, B::BATCH) } else { usize::from(must_go_on) };
        let enough = incumbent.threshold();
        let next = || queue.peek().is_some_and(|top| top.bound > enough).then(|| queue.pop()).flatten();
        let batch: Vec<_> = std::iter::from_fn(next).take(size).collect();
        if batch.is_empty() {
            break;
        }
        dives += batch.len();
        let most = usize::try_from(allowed.saturating_sub(splits).max(1)).unwrap_or(usize::MAX);
        let before = incumbent.best;
        let search = |start: Queued<B::Node>| match start.part {
            Part::Fresh if B::SCOUT > 0 => {
                scout(bounding, start, Incumbent { depth: scout_depth, ..*incumbent }, most, budget)
            }
            _ => dive(bounding, start, *incumbent, B::DIVE.min(most), budget),
        };
        for dive in batch.into_par_iter().map(search).collect::<Vec<_>>() {
            dive.best.into_iter().for_each(|found| incumbent.offer(found));
            bounds[dive.root] = bounds[dive.root].max(dive.closed);
            queue.extend(dive.open);
            splits += dive.splits as u64;
        }
        if let Some(found) = incumbent.best.filter(|_| incumbent.best != before && may_go_on) {
            incumbent.offer(bounding.improve(found));
        }
    }
    queue.into_iter().for_each(|open| bounds[open.root] = bounds[open.root].max(open.bound));
    budget.termination(bounds.iter().all(|&bound| bound <= incumbent.threshold()))
}

/// A dive that leaves its root whole, with the bound that it found.
fn scout<B: Bounding>(
    bounding: &B,
    root: Queued<B::Node>,
    incumbent: Incumbent,
    most: usize,
    budget: &Budget,
) -> Dive<B::Node> {
    let mut found = dive(bounding, root, incumbent, B::SCOUT.min(most), budget);
    if let Some(top) = found.open.pop() {
        let bound = top.bound.max(std::mem::replace(&mut found.closed, f64::NEG_INFINITY));
        found.open = [Queued { bound, priority: 0.0, root: found.root, part: Part::Scouted }].into();
    }
    found
}

fn dive<B: Bounding>(
    bounding: &B,
    start: Queued<B::Node>,
    mut incumbent: Incumbent,
    most: usize,
    budget: &Budget,
) -> Dive<B::Node> {
    let root = start.root;
    let mut open = BinaryHeap::from([start]);
    let (mut closed, mut splits) = (f64::NEG_INFINITY, 0);
    // A search that knows no legal spot must make some splits, however late it is.
    let first_look = if incumbent.best.is_some() { 0 } else { 15 };
    while splits < most && (splits % 16 != first_look || !budget.is_interrupted()) {
        let Some(Queued { bound, priority, part, .. }) = open.pop() else { break };
        if bound <= incumbent.threshold() {
            // The rest are no higher.
            closed = closed.max(bound);
            open.clear();
            break;
        }
        splits += 1;
        let (parts, depth) = match &part {
            Part::Node(node) => (bounding.split(node, &mut incumbent), priority + 1.0),
            Part::Fresh | Part::Scouted => (Some(bounding.open(root, &mut incumbent)), 0.0),
        };
        for (node, own) in parts.unwrap_or_else(|| vec![(None, bound)]) {
            debug_assert!(!own.is_nan());
            // A part can gain no more than the whole.
            let bound = own.min(bound);
            match node.filter(|_| bound > incumbent.threshold()) {
                Some(node) => open.push(Queued { bound, priority: depth, root, part: Part::Node(node) }),
                None => closed = closed.max(bound),
            }
        }
    }
    Dive { root, best: incumbent.best, open, closed, splits }
}
