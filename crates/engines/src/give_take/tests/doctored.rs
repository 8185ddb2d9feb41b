//! The checker against doctored answers.

use std::sync::Arc;

use partita_core::ErrorKind;
use partita_games::give_take::{Board, Distribution, families};

use super::*;

/// Changes the pebbles of a true solution cell by cell. Whatever still passes must still have its
/// winner, and a change of the winner, of `fastest` or of all the pebbles never passes.
pub fn reject_doctored(honest: &Solution) {
    let is_false =
        |solution: &Solution| verdict(solution).is_err_and(|error| error.kind == ErrorKind::FalseCertificate);
    let other = if honest.winner == Winner::Bob { Winner::Alice } else { Winner::Bob };
    assert!(is_false(&Solution { winner: other, ..honest.clone() }));
    assert!(is_false(&Solution { certificate: None, ..honest.clone() }));
    assert!(is_false(&Solution { fastest: Some(honest.fastest.unwrap_or(0) + 1), ..honest.clone() }));
    let position = honest.position.position(&Budget::default()).unwrap();
    for cell in (0..position.pebbles.len()).step_by(1 + position.pebbles.len() / 12) {
        let mut changed = position.clone();
        changed.pebbles[cell] += if other == Winner::Alice { 2 } else { -1 };
        let forged = Solution { position: changed.file(), fastest: None, ..honest.clone() };
        assert!(is_false(&forged) || decide(&changed, &Budget::new(0)).unwrap().winner() == honest.winner);
    }
    let mut forged = Solution { fastest: None, ..honest.clone() };
    forged.position.pebbles = Distribution::on(
        &position.board,
        &vec![if other == Winner::Alice { 99 } else { 1 }; position.pebbles.len()],
    );
    assert!(is_false(&forged));
}

#[test]
fn doctored_solutions_are_rejected() {
    (0..60).for_each(|seed| reject_doctored(&solve(&small_position(seed, 4), &Budget::new(0))));

    // Alice wins this one, so no proof for Bob may pass, however it is wired.
    let board = Arc::new(Board::new(vec![families::hyperplane([1, 0])]).unwrap());
    let leaf =
        |weight| Node::Leaf { weights: board.cells().iter().map(|cell| (cell.clone(), weight)).collect() };
    let name = |line, plus, minus| Node::Name { line, plus, minus };
    for nodes in [
        vec![],
        vec![leaf(0)],
        vec![name(1, 0, 0)],
        vec![name(1, 1, 1), leaf(u64::MAX)],
        vec![name(2, 1, 1), leaf(1)],
        vec![name(1, 1, 5)],
    ] {
        let (position, certificate) =
            (Position::new(&board, vec![2, 1]).file(), Some(Certificate::Tree { nodes }));
        let error =
            verdict(&Solution { winner: Winner::Bob, position, certificate, fastest: None }).unwrap_err();
        assert_eq!(error.kind, ErrorKind::FalseCertificate);
    }
    // Bob wins this one, so no safe set may pass.
    let safe = |shift, position| Safe {
        shift: vec![shift],
        replies: vec![Reply::Stay { take: Side::Plus, position }],
    };
    for positions in [vec![], vec![safe(0, 0)], vec![safe(0, 7)], vec![safe(0, 1), safe(-1, 0)]] {
        let (position, certificate) =
            (Position::new(&board, vec![1, 1]).file(), Some(Certificate::SafeSet { positions }));
        let error =
            verdict(&Solution { winner: Winner::Alice, position, certificate, fastest: None }).unwrap_err();
        assert_eq!(error.kind, ErrorKind::FalseCertificate);
    }
}
