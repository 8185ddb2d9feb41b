//! Branch and bound that keeps its trees, so that it can be stopped, resumed, and printed as a certificate.
//!
//! It bounds a maximum from above, in passes with a falling target. A pass cuts every leaf whose bound is above the
//! target, until none is. So the bound holds at any moment, the work goes to the worst leaves first as under a
//! priority queue, and a leaf takes 16 bytes. Each root is a task of its own, so threads do not change the result.

use std::fmt::Write;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use partita_core::{Budget, Error, Result, Status};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::voronoi::certificate::Tree;

/// The most leaves of one run, where an item counts as several: about 500 MB.
const MAX_LEAVES: usize = 30_000_000;
const LEAVES_TO_AN_ITEM: usize = 8;
/// The most cuts above a leaf.
const MAX_DEPTH: usize = 300;
const LEAF: u8 = b'.';

/// A function to bound, on regions that can be cut in two.
pub trait Subdivision: Sync {
    type Region: Send + Sync;
    /// What the nodes of one tree refer to by number.
    type Item: Clone + Send + Sync;
    /// A place where the function has a known value.
    type Witness: Clone + Send;
    /// What one thread remembers between regions.
    type Memory: Default;
    /// Whether items belong to leaves, rather than to cuts.
    const LEAVES_HAVE_ITEMS: bool;

    fn axes(&self) -> usize;

    fn halves(&self, region: &Self::Region, axis: usize, item: Option<&Self::Item>) -> [Self::Region; 2];

    /// It may stop at any bound within `target`. `item` is that of the leaf which this region was, or was part of.
    fn appraise(
        &self,
        region: &Self::Region,
        target: f64,
        items: (&mut Vec<Self::Item>, usize),
        memory: &mut Self::Memory,
    ) -> Appraisal<Self::Witness>;

    /// The items of a printed tree, unless they are unusable.
    fn read_items(&self, tree: Tree) -> Option<Vec<Self::Item>>;

    fn with_items(items: Vec<Self::Item>) -> Tree;
}

pub struct Appraisal<W> {
    pub bound: f64,
    pub reached: Option<(f64, W)>,
    /// The axis to cut, if cutting could help.
    pub axis: Option<usize>,
    pub item: usize,
}

impl<W> Appraisal<W> {
    pub fn settled(bound: f64) -> Self {
        Self { bound, reached: None, axis: None, item: 0 }
    }
}

#[derive(Clone, Copy)]
struct Node {
    /// The symbol in the low byte, and above it the item.
    code: u32,
    /// The greatest bound at or below this node, less the forest's origin, rounded up.
    excess: f32,
}

impl Node {
    fn new(symbol: u8, item: usize, excess: f64) -> Self {
        Self { code: (item as u32) << 8 | u32::from(symbol), excess: (excess as f32).next_up() }
    }

    fn symbol(self) -> u8 {
        self.code as u8
    }

    fn item(self) -> usize {
        (self.code >> 8) as usize
    }
}

struct Rooted<P: Subdivision> {
    region: P::Region,
    /// In preorder.
    nodes: Vec<Node>,
    items: Vec<P::Item>,
    best: Option<(f64, P::Witness)>,
}

pub struct Forest<'a, P: Subdivision> {
    problem: &'a P,
    trees: Vec<Rooted<P>>,
    /// The value of the best answer known at the start. Bounds near it lose least by rounding.
    origin: f64,
}

/// The bound to be content with, given the greatest value reached.
pub type Goal<'a> = &'a (dyn Fn(f64) -> f64 + Sync);

impl<'a, P: Subdivision> Forest<'a, P> {
    /// `bound` is known to hold, and `earlier` are the trees that prove it, if any are needed.
    pub fn new(
        problem: &'a P,
        roots: Vec<P::Region>,
        origin: f64,
        bound: f64,
        earlier: Option<Vec<Tree>>,
    ) -> Result<Self> {
        let trees =
            earlier.unwrap_or_else(|| vec![Tree { nodes: ".".into(), ..Tree::default() }; roots.len()]);
        let damaged = || Error::invalid("the certificate is damaged, or of another position");
        if trees.len() != roots.len() {
            return Err(damaged());
        }
        let rooted = |(region, mut tree): (P::Region, Tree)| {
            let text = std::mem::take(&mut tree.nodes);
            let items = problem.read_items(tree)?;
            Some(Rooted {
                region,
                nodes: parsed(&text, problem.axes(), items.len(), bound - origin)?,
                items,
                best: None,
            })
        };
        let trees = roots.into_iter().zip(trees).map(rooted).collect::<Option<_>>().ok_or_else(damaged)?;
        Ok(Self { problem, trees, origin })
    }

    /// It is never below the origin.
    pub fn bound(&self) -> f64 {
        (self.origin + f64::from(self.trees.iter().map(|tree| tree.nodes[0].excess).fold(0.0, f32::max)))
            .next_up()
    }

    /// The best place seen, if it beats the origin.
    pub fn best(&self) -> Option<&(f64, P::Witness)> {
        let found =
            self.trees.iter().filter_map(|tree| tree.best.as_ref()).filter(|best| best.0 > self.origin);
        found.max_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn size(&self) -> usize {
        self.trees
            .iter()
            .map(|tree| tree.nodes.len().div_ceil(2) + LEAVES_TO_AN_ITEM * tree.items.len())
            .sum()
    }

    /// Cuts until the goal is reached, or a limit. A node of the budget is a leaf. `watch` makes a status of the
    /// value and the bound.
    pub fn refine(&mut self, goal: Goal, watch: impl Fn(f64, f64) -> Status, budget: &Budget) {
        let mut target = f64::INFINITY;
        loop {
            let (value, size) = (self.best().map_or(self.origin, |best| best.0), self.size());
            let (enough, bound) = (goal(value), self.bound());
            budget.report(watch(value, bound));
            if value > target {
                target = f64::MAX;
            }
            let is_full = size >= MAX_LEAVES
                || (target.is_finite() && budget.work().is_some_and(|most| size as u64 >= most));
            if target.min(bound) <= enough || is_full || budget.is_interrupted() {
                return;
            }
            // A pass that is stopped is wasted, so large trees take small steps.
            let rest = (target.min(bound) - enough) * if size < 100_000 { 0.5 } else { 0.87 };
            target = if rest > 0.1 * (enough - value) + 1e-14 { enough + rest } else { enough };
            let (problem, origin, room) = (self.problem, self.origin, AtomicUsize::new(size));
            self.trees.par_iter_mut().for_each_init(
                P::Memory::default,
                |memory, Rooted { region, nodes, items, best }| {
                    let old = std::mem::take(nodes);
                    let mut pass = Pass {
                        problem,
                        origin,
                        target,
                        goal,
                        budget,
                        size: &room,
                        nodes,
                        items,
                        best,
                        memory,
                    };
                    pass.revisit(region, &mut &old[..], 0);
                    nodes.shrink_to_fit();
                },
            );
        }
    }

    /// Without the items that no node uses.
    pub fn printed(&self) -> Vec<Tree> {
        let print = |tree: &Rooted<P>| {
            let (mut nodes, mut items, mut numbers) = (String::new(), Vec::new(), FxHashMap::default());
            for node in &tree.nodes {
                nodes.push(node.symbol().into());
                let item =
                    tree.items.get(node.item()).filter(|_| (node.symbol() == LEAF) == P::LEAVES_HAVE_ITEMS);
                let number = item.map_or(0, |item| {
                    *numbers.entry(node.item()).or_insert_with(|| {
                        items.push(item.clone());
                        items.len() - 1
                    })
                });
                if number > 0 {
                    write!(nodes, "{number}").expect("a string takes any text");
                }
            }
            Tree { nodes, ..P::with_items(items) }
        };
        self.trees.iter().map(print).collect()
    }
}

/// `None` unless the text is one whole tree.
fn parsed(text: &str, axes: usize, items: usize, excess: f64) -> Option<Vec<Node>> {
    let (mut nodes, mut depths) = (Vec::new(), vec![0]);
    for token in text.as_bytes().chunk_by(|_, next| next.is_ascii_digit()) {
        let (depth, (&symbol, digits)) = (depths.pop()?, token.split_first()?);
        let item = if digits.is_empty() {
            0
        } else {
            str::from_utf8(digits).ok()?.parse().ok().filter(|&item| item < items)?
        };
        if symbol != LEAF {
            (usize::from(symbol.wrapping_sub(b'a')) < axes && depth < MAX_DEPTH).then_some(())?;
            depths.extend([depth + 1; 2]);
        }
        nodes.push(Node::new(symbol, item, excess));
    }
    depths.is_empty().then_some(nodes)
}

/// One pass over one tree, which writes its nodes anew.
struct Pass<'a, P: Subdivision> {
    problem: &'a P,
    origin: f64,
    target: f64,
    goal: Goal<'a>,
    budget: &'a Budget,
    size: &'a AtomicUsize,
    nodes: &'a mut Vec<Node>,
    items: &'a mut Vec<P::Item>,
    best: &'a mut Option<(f64, P::Witness)>,
    memory: &'a mut P::Memory,
}

impl<P: Subdivision> Pass<'_, P> {
    fn must_stop(&self) -> bool {
        // Each tree has the whole of the work to itself, so that threads do not change where it stops.
        let is_spent = self.budget.work().is_some_and(|most| self.nodes.len() as u64 / 2 > most);
        is_spent || self.size.load(Relaxed) >= MAX_LEAVES || self.budget.is_interrupted()
    }

    /// Whether this tree has a value above the target. No more of it is cut, and the next pass will know better.
    fn aims_too_low(&self) -> bool {
        self.best.as_ref().is_some_and(|(value, _)| *value > self.target)
    }

    /// Takes a subtree off the front of `old`, and gives its new excess.
    fn revisit(&mut self, region: &P::Region, old: &mut &[Node], depth: usize) -> f32 {
        let (node, start) = (old[0], self.nodes.len());
        let is_due =
            self.origin + f64::from(node.excess) > self.target && !self.aims_too_low() && !self.must_stop();
        if is_due && node.symbol() != LEAF {
            *old = &old[1..];
            self.nodes.push(node);
            let halves =
                self.problem.halves(region, usize::from(node.symbol() - b'a'), self.items.get(node.item()));
            let [low, high] = halves.map(|half| self.revisit(&half, old, depth + 1));
            self.nodes[start].excess = low.max(high);
        } else if is_due && self.expand(region, node.item(), depth).is_some() {
            *old = &old[1..];
        } else {
            // A part may have a worse bound than the whole, so a leaf that was not finished stays whole.
            let mut open = 1;
            let count = old.iter().position(|node| {
                open += if node.symbol() == LEAF { -1 } else { 1 };
                open == 0
            });
            self.nodes.truncate(start);
            self.nodes.extend(old.split_off(..=count.expect("a tree is whole")).into_iter().flatten());
        }
        self.nodes[start].excess
    }

    /// Writes the subtree of a region, and gives its excess. `None` if it was stopped.
    fn expand(&mut self, region: &P::Region, item: usize, depth: usize) -> Option<f32> {
        let (before, start) = (self.items.len(), self.nodes.len());
        let Appraisal { bound, reached, axis, item } =
            self.problem.appraise(region, self.target, (self.items, item), self.memory);
        let enough = reached.as_ref().map_or(self.target, |(value, _)| (self.goal)(*value)).max(self.target);
        if let Some(found) = reached.filter(|found| self.best.as_ref().is_none_or(|best| found.0 > best.0)) {
            *self.best = Some(found);
        }
        let axis = axis.filter(|_| bound > enough && depth < MAX_DEPTH && !self.aims_too_low());
        self.size.fetch_add(
            usize::from(axis.is_some()) + LEAVES_TO_AN_ITEM * (self.items.len() - before),
            Relaxed,
        );
        self.nodes.push(Node::new(axis.map_or(LEAF, |axis| b'a' + axis as u8), item, bound - self.origin));
        if let Some(axis) = axis {
            (!self.must_stop()).then_some(())?;
            let [low, high] = self.problem.halves(region, axis, self.items.get(item));
            self.nodes[start].excess =
                self.expand(&low, item, depth + 1)?.max(self.expand(&high, item, depth + 1)?);
        }
        Some(self.nodes[start].excess)
    }
}
