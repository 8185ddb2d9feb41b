//! The site to branch on is chosen by pseudocosts, and by trying both branches for a few pivots while those are unknown
//! (Achterberg, Koch and Martin, "Branching rules revisited", 2005).

use itertools::Itertools;

use super::linear_program::{Live, WHOLE};
use super::node::Node;
use super::simplex::{Scratch, Simplex};
use super::state::Search;

/// The share of the gap that a site's branches are supposed to close before they are tried, and the pivots of a trial.
const UNTRIED_RISE: f64 = 0.25;
const TRIAL_PIVOTS: usize = 30;
/// The sites that are weighed for branching after the best so far.
const LOOKAHEAD: usize = 6;

/// The column whose two branches promise the greatest product of rises.
pub(super) fn branching_column(search: &mut Search, node: &Node, live: &Live) -> Option<usize> {
    let Live { simplex, names } = live;
    let room = (search.target() - names.constant - simplex.objective).max(0.0);
    let merit = |rises: [f64; 2]| rises.map(|rise| rise.clamp(1e-6 * room, room)).iter().product::<f64>();
    let is_open = |&column: &usize| {
        (WHOLE..1.0 - WHOLE).contains(&simplex.values[column]) && node.is_free(names.sites[column])
    };
    let distances = |column: usize| [simplex.values[column], 1.0 - simplex.values[column]];
    let guess = |column: usize| {
        let estimates =
            [false, true].map(|is_opened| search.pseudocosts.estimate(names.sites[column], is_opened));
        let seen = estimates[0].1.min(estimates[1].1);
        let rises = [0, 1].map(|side| {
            distances(column)[side] * if seen > 0 { estimates[side].0 } else { UNTRIED_RISE * room }
        });
        (column, merit(rises), seen)
    };
    let guesses =
        simplex.basic.iter().copied().filter(is_open).map(guess).sorted_by(|a, b| b.1.total_cmp(&a.1));
    let mut scratch = Scratch::default();
    let mut trial: Option<Simplex> = None;
    let mut best: Option<(usize, f64)> = None;
    let mut since_best = 0;
    for (column, mut score, seen) in guesses {
        if seen == 0 {
            let mut rises = [0.0; 2];
            for side in [1, 0] {
                let trial = trial.get_or_insert_with(|| simplex.clone());
                trial.copy(simplex);
                trial.fix(column, side as f64);
                trial.solve(simplex.objective + room, TRIAL_PIVOTS, &mut scratch);
                rises[side] = trial.objective - simplex.objective;
                search.pseudocosts.record(
                    names.sites[column],
                    side == 1,
                    rises[side] / distances(column)[side],
                );
                search.charge(std::mem::take(&mut scratch.steps) + simplex.basic.len().pow(2) / 2);
                if rises[side] >= room {
                    return Some(column);
                }
            }
            score = merit(rises);
        }
        since_best += 1;
        if best.is_none_or(|best| score > best.1) {
            best = Some((column, score));
            since_best = 0;
        }
        if since_best >= LOOKAHEAD || search.must_stop() {
            break;
        }
    }
    best.map(|best| best.0)
}
