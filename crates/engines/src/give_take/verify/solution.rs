//! Checking a solution against the definition of each certificate. The cells are listed afresh from the
//! hyperplanes, so a position cannot hide one.
//!
//! A pair takes O(n) time for n lines, and weights or an autopilot O(nc) for c cells. A tree takes that
//! for each node, and a safe set for each reply.

use std::collections::HashMap;

use dashu_int::IBig;
use partita_core::text::counted;
use partita_core::{Budget, Error, Result};
use partita_games::give_take::{Board, Position};
use partita_geometry::arrangement::{Side, SignVector};

use crate::finding::{Finding, false_certificate, require};
use crate::give_take::{Certificate, Node, Reply, Safe, Solution, Weights, Winner};

/// The most pebble counts that the recheck of `fastest` may remember.
const RACE_MEMORY: usize = 30_000_000;

pub fn check(solution: &Solution, budget: &Budget) -> Result<Finding> {
    let position = solution.position.position(budget).map_err(|error| error.within("position"))?;
    let certificate = match (&solution.certificate, solution.winner) {
        (None, Winner::Unknown) => {
            return Err(Error::impossible("the winner is unknown, so there is nothing to check"));
        }
        (None, _) => return Err(false_certificate("a winner is claimed without a certificate")),
        (Some(certificate), _) => certificate,
    };
    require(certificate.winner() == solution.winner, || {
        "the certificate is not for the claimed winner".into()
    })?;
    holds(&position, certificate, budget)?;
    let winner = if solution.winner == Winner::Alice { "Alice" } else { "Bob" };
    let mut proves = format!("{winner} wins: {}.", certificate.reason());
    let mut checked = vec!["position", "winner", "certificate"];
    match solution.fastest {
        Some(rounds) if is_fastest(&position, solution.winner, rounds, budget)? => {
            proves += &format!(" His fastest win takes {}.", counted(rounds, "round"));
            checked.push("fastest");
        }
        Some(_) => proves += " The length of his fastest win is too dear to recheck.",
        None => {}
    }
    Ok(Finding { proves, checked })
}

fn holds(position: &Position, certificate: &Certificate, budget: &Budget) -> Result<()> {
    let Position { board, pebbles, named } = position;
    let for_winner = |line, take, then: &Certificate| {
        require(then.winner() == certificate.winner(), || {
            format!("after `take {take}` the other player wins")
        })?;
        holds(&position.after(line, take), then, budget)
            .map_err(|error| error.within(format_args!("after `take {take}`")))
    };
    match (certificate, *named) {
        (Certificate::Pair { cells }, None) => pair(board, pebbles, cells),
        (Certificate::Weights { weights }, None) => short_by_weight(board, pebbles, weights),
        (Certificate::Autopilot { signs }, None) => autopilot(board, pebbles, signs),
        (Certificate::Tree { nodes }, None) => tree(position, nodes, budget),
        (Certificate::SafeSet { positions }, None) => safe_set(position, positions, budget),
        (Certificate::Reply { take, then }, Some(line)) => for_winner(line, *take, then),
        (Certificate::BothReplies { plus, minus }, Some(line)) => {
            for_winner(line, Side::Plus, plus).and_then(|()| for_winner(line, Side::Minus, minus))
        }
        (_, Some(_)) => Err(false_certificate("a line is named, and the certificate does not answer it")),
        (_, None) => Err(false_certificate("the certificate answers a line, and none is named")),
    }
}

fn cell(board: &Board, signs: &SignVector) -> Result<usize> {
    board.cell(signs).map_err(|error| false_certificate(error.message))
}

fn pair(board: &Board, pebbles: &[i64], [u, v]: &[SignVector; 2]) -> Result<()> {
    let (held, needed) = (pebbles[cell(board, u)?] + pebbles[cell(board, v)?], u.distance(v) as i64 + 2);
    require(held < needed, || {
        format!("cells {u} and {v} hold {held} pebbles, which is not fewer than {needed}")
    })
}

fn short_by_weight(board: &Board, pebbles: &[i64], weights: &Weights) -> Result<()> {
    let mut spare = IBig::ZERO;
    for (signs, &weight) in weights {
        spare += IBig::from(weight) * (pebbles[cell(board, signs)?] - 1);
    }
    let side_weight = |line, side| -> u128 {
        let on_side = weights.iter().filter(|(signs, _)| signs.side(line) == side);
        on_side.map(|(_, &weight)| u128::from(weight)).sum()
    };
    let needed: u128 = (0..board.lines())
        .map(|line| side_weight(line, Side::Plus).min(side_weight(line, Side::Minus)))
        .sum();
    require(spare < needed.into(), || {
        format!("the spare pebbles weigh {spare}, which is not less than the lighter sides' {needed}")
    })
}

fn autopilot(board: &Board, pebbles: &[i64], signs: &SignVector) -> Result<()> {
    require(signs.len() == board.lines(), || "the autopilot needs one sign for each line".into())?;
    board.cells().iter().zip(pebbles).try_for_each(|(cell, &count)| {
        let distance = cell.distance(signs) as i64;
        require(count > distance, || {
            format!("cell {cell} has {count}, and the autopilot {signs} needs {}", distance + 1)
        })
    })
}

/// The pebbles after each line's + side has gained `shift` and its − side has lost as much.
fn shifted(position: &Position, shift: &[i32]) -> Vec<i64> {
    let gain = |cell: &SignVector| {
        cell.sides().zip(shift).map(|(side, &by)| side.sign() * i64::from(by)).sum::<i64>()
    };
    position.board.cells().iter().zip(&position.pebbles).map(|(cell, count)| count + gain(cell)).collect()
}

/// Nodes lead only forwards, so every path ends in a leaf. A leaf may serve many positions, and is
/// checked at each; a node that names a line stands for one position.
fn tree(position: &Position, nodes: &[Node], budget: &Budget) -> Result<()> {
    let board = &*position.board;
    let mut shifts = HashMap::from([(0, vec![0; board.lines()])]);
    if let Node::Leaf { weights } = nodes.first().ok_or_else(|| false_certificate("the tree has no nodes"))? {
        return short_by_weight(board, &position.pebbles, weights);
    }
    for (number, node) in nodes.iter().enumerate() {
        let (&Node::Name { line, plus, minus }, Some(shift)) = (node, shifts.remove(&number)) else {
            continue;
        };
        budget.check()?;
        require((1..=board.lines()).contains(&line), || {
            format!("node {number} names line {line}, which does not exist")
        })?;
        let pebbles = shifted(position, &shift);
        for (take, child) in [(Side::Plus, plus), (Side::Minus, minus)] {
            let (mut shift, mut pebbles) = (shift.clone(), pebbles.clone());
            shift[line - 1] -= take.sign() as i32;
            board.take(&mut pebbles, line - 1, take);
            match nodes.get(child).filter(|_| child > number) {
                None => Err(false_certificate(format!("there is no later node {child}"))),
                Some(Node::Leaf { weights }) => short_by_weight(board, &pebbles, weights),
                Some(Node::Name { .. }) => {
                    require(*shifts.entry(child).or_insert(shift.clone()) == shift, || {
                        format!("node {child} stands for two positions")
                    })
                }
            }
            .map_err(|error| error.within(format_args!("node {number}, after `take {take}`")))?;
        }
    }
    Ok(())
}

fn safe_set(position: &Position, set: &[Safe], budget: &Budget) -> Result<()> {
    let board = &*position.board;
    let is_start = |first: &Safe| first.shift.iter().all(|&by| by == 0);
    require(set.first().is_some_and(is_start), || "the set does not begin with the given position".into())?;
    for (number, Safe { shift, replies }) in set.iter().enumerate() {
        budget.check()?;
        let complete = shift.len() == board.lines() && replies.len() == board.lines();
        require(complete, || format!("position {number} needs a shift and a reply for each line"))?;
        let pebbles = shifted(position, shift);
        require(pebbles.iter().all(|&count| count > 0), || format!("position {number} has an empty cell"))?;
        for (line, reply) in replies.iter().enumerate() {
            let (Reply::Fly { take, .. } | Reply::Stay { take, .. }) = *reply;
            let mut after = pebbles.clone();
            board.take(&mut after, line, take);
            let covers = |next: &Safe| {
                after.iter().zip(shifted(position, &next.shift)).all(|(&has, needs)| has >= needs)
            };
            match reply {
                Reply::Fly { autopilot: signs, .. } => autopilot(board, &after, signs),
                Reply::Stay { position: next, .. } => require(set.get(*next).is_some_and(covers), || {
                    format!("the reply does not reach position {next}")
                }),
            }
            .map_err(|error| error.within(format_args!("position {number}, line {}", line + 1)))?;
        }
    }
    Ok(())
}

/// Rechecks the length of Bob's fastest win by plain search. False if memory or time ran out first.
fn is_fastest(position: &Position, winner: Winner, rounds: usize, budget: &Budget) -> Result<bool> {
    require(winner == Winner::Bob, || "Alice wins, so Bob has no fastest win".into())?;
    let mut known = HashMap::new();
    let mut within = |rounds: usize| wins_within(position, u8::try_from(rounds).ok()?, &mut known, budget);
    let length = counted(rounds, "round");
    match (rounds.checked_sub(1).map_or(Some(false), &mut within), within(rounds)) {
        (Some(true), _) | (_, Some(false)) => {
            Err(false_certificate(format!("Bob's fastest win does not take {length}")))
        }
        outcomes => Ok(outcomes == (Some(false), Some(true))),
    }
}

fn wins_within(
    position: &Position,
    rounds: u8,
    known: &mut HashMap<(Vec<i64>, u8), bool>,
    budget: &Budget,
) -> Option<bool> {
    let poorest = position.pebbles.iter().copied().min()?;
    if poorest <= 0 || poorest > rounds.into() {
        return Some(poorest <= 0);
    }
    let key = (position.pebbles.clone(), rounds);
    if let Some(&wins) = known.get(&key).filter(|_| position.named.is_none()) {
        return Some(wins);
    }
    if known.len() * key.0.len() > RACE_MEMORY || budget.is_interrupted() {
        return None;
    }
    let mut wins = false;
    for line in position.named.map_or(0..position.board.lines(), |line| line..line + 1) {
        let mut after = |take| wins_within(&position.after(line, take), rounds - 1, known, budget);
        wins = wins || after(Side::Plus)? && after(Side::Minus)?;
    }
    if position.named.is_none() {
        known.insert(key, wins);
    }
    Some(wins)
}
