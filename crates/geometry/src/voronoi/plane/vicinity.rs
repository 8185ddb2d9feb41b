//! The sites round one leaf of the tree, gathered once for all the leaf's cells.
//!
//! Where sites are spread about evenly, these are all that can cut most of those cells. That saves a
//! walk of the tree for each, and lets the nearest cut first, so that few cuts are wasted.

use super::place::{dot, minus};
use super::tree::{Entry, Node, Tree};
use super::{Bounds, Convex, Xy};

/// How far it reaches beyond the leaf, in spacings of the leaf's sites.
const MARGIN: f64 = 2.4;
/// The squared distance, in spacings, within which sites make the first cuts.
const NEAR: f64 = 2.6;
/// Sites are numbered by a byte.
const MOST: usize = 255;

pub struct Vicinity {
    sites: Vec<Entry>,
    /// No other site is in here.
    window: Bounds,
    near: f64,
    blur: f64,
    /// Scratch space: squared distances, and keys that sort by them with a site's number in the low byte.
    squares: [f64; MOST + 1],
    keys: [u64; MOST + 1],
}

impl Vicinity {
    /// `None` where the leaf lies beside a much denser crowd.
    pub fn of(tree: &Tree, leaf: &Node, blur: f64) -> Option<Self> {
        let ([width, height], count) = (tree.bounds(leaf).size(), leaf.entries.len() as f64);
        let spacing = (width * height / count).sqrt().max(width.max(height) / count) * (1.0 + 2.0 / count);
        let (window, mut sites) = (tree.bounds(leaf).grown(MARGIN * spacing), Vec::with_capacity(MOST));
        tree.gather(&tree.root(), &window, &mut sites, MOST).then(|| Self {
            sites,
            window: window.grown(-blur),
            near: NEAR * spacing * spacing,
            blur,
            squares: [0.0; MOST + 1],
            keys: [0; MOST + 1],
        })
    }

    /// Cuts a cell by the sites here, and says whether no other site can cut it.
    pub fn carve(&mut self, own: &Entry, cell: &mut Convex, cut: impl Fn(&Entry, &mut Convex)) -> bool {
        for (square, other) in self.squares.iter_mut().zip(&self.sites) {
            let offset = minus(other.at, own.at);
            *square = dot(offset, offset);
        }
        let count = self.select(0.0, self.near);
        self.keys[..count].sort_unstable();
        self.keys[..count].iter().for_each(|&key| cut(&self.sites[usize::from(key as u8)], cell));
        let count = self.select(self.near, (2.0 * cell.reach_squared().sqrt() + self.blur).powi(2));
        self.keys[..count].iter().for_each(|&key| cut(&self.sites[usize::from(key as u8)], cell));

        let Bounds { low, high } = self.window.shifted(own.at.map(|x| -x));
        let is_safe = |&[x, y]: &Xy| {
            let room = (x - low[0]).min(high[0] - x).min(y - low[1]).min(high[1] - y);
            room > 0.0 && room * room > x * x + y * y
        };
        cell.corners().iter().all(is_safe)
    }

    /// Fills `keys` with the sites whose squared distance is from `low` to below `high`, and counts them.
    fn select(&mut self, low: f64, high: f64) -> usize {
        // Writing always and counting sometimes avoids a branch that cannot be predicted.
        self.squares[..self.sites.len()].iter().zip(0..).fold(0, |count, (&square, site)| {
            self.keys[count] = square.to_bits() & !0xff | site;
            count + usize::from((low <= square) & (square < high))
        })
    }
}
