//! Who wins a position for ever, by ever dearer tests.
//!
//! Write p(b) for the pebbles in cell b, and d for the number of lines between two sign vectors. An
//! *autopilot* is a sign vector σ, not necessarily a cell's, with p(b) > d(σ, b) in every cell. Alice
//! keeps one for ever by taking from the side that σ is not on, and flipping that sign. A *fractional*
//! autopilot has its signs anywhere from −1 to 1.
//!
//! 1. Two cells with too few pebbles between them: Bob. O(c²) distances for c cells.
//! 2. No fractional autopilot, proved by weights: Bob. One linear program.
//! 3. An autopilot: Alice. At worst exponential in the lines.
//! 4. A search of the game with 2 and 3 as cut-offs: either. Exponential too.
//!
//! Tests 1 and 3 are Lemma 4.2 and Section 2 of "Geometric Give and Take", called *the paper* in these
//! modules. Test 2 extends its Section 3 from equal weights to any, and is our own, as is test 4.
//!
//! Floats only suggest. Whatever goes into a certificate has been checked in integers.

mod autopilot;
mod fastest;
mod metering;
mod relaxation;
mod search;
mod tree;

use partita_core::{Budget, Meter, Termination};
use partita_games::give_take::{Board, Position};
use partita_geometry::arrangement::Side;

pub(super) use autopilot::fits;
pub(super) use fastest::FastestWin;
pub(crate) use metering::{fixed_meter, open_meter};
pub(super) use relaxation::Relaxation;

use super::{Certificate, Solution, Winner};

/// The work allowed for a solution when nothing else limits it: about a minute.
const OWN_EFFORT: u64 = 60_000_000_000;
/// The work allowed for the length of Bob's fastest win, on small boards and on others.
const RACE_EFFORT: [u64; 2] = [1_500_000_000, 20_000_000];
const SMALL_BOARD: usize = 7;

/// The dearest test to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Depth {
    /// Pairs, the total, and autopilots.
    Paper,
    /// Also any weights.
    Weights,
    Search,
}

/// The winner with a certificate, and the length of Bob's fastest win where that is cheap.
///
/// ```
/// use partita_core::Budget;
/// use partita_games::give_take::read;
/// use partita_engines::give_take::{Winner, solve};
/// use partita_engines::verify;
/// // One line, with a pebble on each side: either answer empties a cell.
/// let position = read::position(r#"{"hyperplanes": [[1, 0]], "pebbles": {"+": 1, "-": 1}}"#, &Budget::default())?;
/// let solution = solve(&position, &Budget::new(0));
/// assert_eq!((solution.winner, solution.fastest), (Winner::Bob, Some(1)));
/// assert!(verify(&serde_json::to_string(&solution).unwrap(), &Budget::default())?.proves.starts_with("Bob wins"));
/// # Ok::<(), partita_core::Error>(())
/// ```
pub fn solve(position: &Position, budget: &Budget) -> Solution {
    let certificate = decide(position, budget);
    let winner = certificate.as_ref().map_or(Winner::Unknown, Certificate::winner);
    let mut meter = fixed_meter(budget, RACE_EFFORT[usize::from(position.board.lines() > SMALL_BOARD)]);
    let fastest =
        (winner == Winner::Bob).then(|| FastestWin::new(position).length(position.named, &mut meter));
    Solution { winner, position: position.file(), certificate, fastest: fastest.flatten() }
}

/// A certificate for the winner, or `None` if the limits are reached first.
pub fn decide(position: &Position, budget: &Budget) -> Option<Certificate> {
    BoardSolver::new(&position.board).decide(position, Depth::Search, &mut open_meter(budget, OWN_EFFORT))
}

/// The solver for the positions of one board.
pub(super) struct BoardSolver<'a> {
    board: &'a Board,
    threshold: i64,
    relaxation: Option<Relaxation<'a>>,
}

impl<'a> BoardSolver<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, threshold: board.threshold(), relaxation: None }
    }

    /// The answer depends on the position alone, whatever was asked before.
    pub fn decide(&mut self, position: &Position, depth: Depth, meter: &mut Meter) -> Option<Certificate> {
        let Some(line) = position.named else { return self.run_tests(&position.pebbles, depth, meter).ok()? };
        // A cheap proof for the second answer should not wait for a long search of the first.
        let mut found = [None, None];
        for depth in [depth.min(Depth::Weights), depth] {
            for (take, found) in Side::BOTH.into_iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
                match self.decide(&position.after(line, take), depth, meter).map(Box::new) {
                    Some(then) if then.winner() == Winner::Alice => {
                        return Some(Certificate::Reply { take, then });
                    }
                    other => *found = other,
                }
            }
        }
        let [plus, minus] = found;
        Some(Certificate::BothReplies { plus: plus?, minus: minus? })
    }

    fn run_tests(
        &mut self,
        pebbles: &[i64],
        depth: Depth,
        meter: &mut Meter,
    ) -> Result<Option<Certificate>, Termination> {
        let (board, cells) = (self.board, self.board.cells());
        let cheapest = board.cheapest_autopilot();
        if fits(board, pebbles, &cheapest) {
            return Ok(Some(Certificate::Autopilot { signs: cheapest }));
        }
        if let Some(pair) = small_pair(board, pebbles, meter)? {
            return Ok(Some(Certificate::Pair { cells: pair.map(|cell| cells[cell].clone()) }));
        }
        if pebbles.iter().sum::<i64>() < self.threshold {
            return Ok(Some(Certificate::Weights {
                weights: cells.iter().map(|cell| (cell.clone(), 1)).collect(),
            }));
        }
        let relaxation = self.relaxation.get_or_insert_with(|| Relaxation::new(board));
        relaxation.restart();
        if let Some(cut) = relaxation.refute(pebbles, &vec![None; board.lines()], meter)? {
            return Ok(
                (depth >= Depth::Weights).then(|| Certificate::Weights { weights: cut.by_name(board) })
            );
        }
        if let Some(signs) = autopilot::find(relaxation, pebbles, None, meter)? {
            return Ok(Some(Certificate::Autopilot { signs }));
        }
        if depth == Depth::Search { search::search(relaxation, pebbles, meter).map(Some) } else { Ok(None) }
    }
}

/// Two cells with p(u) + p(v) < d(u, v) + 2, the poorest first. An empty cell pairs with itself.
fn small_pair(board: &Board, pebbles: &[i64], meter: &mut Meter) -> Result<Option<[usize; 2]>, Termination> {
    let cells = board.cells();
    let mut order: Vec<usize> = (0..cells.len()).collect();
    order.sort_by_key(|&cell| pebbles[cell]);
    for (place, &u) in order.iter().enumerate() {
        // No two cells are more than all the lines apart, so richer partners cannot make a small pair.
        let others = &order[place..];
        let others =
            &others[..others.partition_point(|&v| pebbles[u] + pebbles[v] < board.lines() as i64 + 2)];
        if let Some(&v) =
            others.iter().find(|&&v| pebbles[u] + pebbles[v] < cells[u].distance(&cells[v]) as i64 + 2)
        {
            return Ok(Some([u, v]));
        }
        meter.spend(others.len() * (2 + board.lines() / 64))?;
    }
    Ok(None)
}
