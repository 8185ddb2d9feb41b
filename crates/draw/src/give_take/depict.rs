//! The game under a pointer: tap cells to place, tap a line to name it, tap a side to take from it.

use partita_core::Culprit;
use partita_core::text::counted;
use partita_games::give_take::{BOB, Distribution, GiveTake, Move, Phase};
use partita_geometry::arrangement::Side;

use super::layout::{Layout, frame_of};
use super::paint::{PEBBLE, Painter};
use crate::{Depict, Frame, Gesture, Ink, Pointer, Scene, Shape, View};

const NAMED: Ink = Ink::Seat(BOB);

/// Shows the line that Bob names. Cards have no line between them, so those on its + side are framed.
pub(super) fn name_line(painter: &mut Painter<'_>, line: usize) {
    if painter.layout.cards {
        let cells = painter.board.cells();
        painter.outline(NAMED, |cell| cells[cell].side(line) == Side::Plus);
    }
    painter.stress(line, NAMED, 4.5);
}

fn title(game: &GiveTake) -> String {
    let (total, played) = (game.pebbles().iter().sum::<i64>(), game.history().len());
    let round = format!("round {} of {}", played + 1, game.rules().rounds);
    match game.phase() {
        Phase::Place { budget } => format!("Alice is to place {budget} pebbles"),
        Phase::Name => format!("{total} pebbles, {round}: Bob is to name a line"),
        Phase::Take { line } => format!("{total} pebbles, {round}: Alice is to answer line {}", line + 1),
        Phase::Over { winner: BOB } => format!("A cell is empty after {}", counted(played, "round")),
        Phase::Over { .. } => format!("Alice has lasted {}", counted(played, "round")),
    }
}

impl Depict for GiveTake {
    fn frame(&self) -> Frame {
        frame_of(self.board())
    }

    fn scene(&self, view: &View) -> Scene {
        let (mut painter, placed) =
            (Painter::new(self.board(), view), !matches!(self.phase(), Phase::Place { .. }));
        painter.surface();
        if placed {
            painter.shade(self.pebbles());
        }
        painter.lines();
        match (self.named(), self.history().last()) {
            (Some(line), _) => name_line(&mut painter, line),
            (None, Some(last)) => painter.stress(last.line, Ink::Accent, 2.5),
            (None, None) => {}
        }
        if placed {
            painter.pebbles(self.pebbles());
        }
        let mut scene = Scene { shapes: painter.shapes, ..view.scene() }.titled(title(self));
        scene.key(PEBBLE, 0, "a pebble");
        match (self.named(), self.history().last()) {
            (Some(line), _) => scene.key(NAMED, 0, format!("Bob names line {}", line + 1)),
            (None, Some(last)) => {
                scene.key(Ink::Accent, 0, format!("last round: line {}, take {}", last.line + 1, last.take))
            }
            (None, None) => {}
        }
        scene
    }

    fn prompt(&self, pointer: Pointer) -> String {
        let verb = pointer.verb();
        let cards = self.board().arrangement().dimension() > 2;
        match self.phase() {
            Phase::Place { budget } => {
                format!("{verb} cells to add pebbles, up to {budget} in all, then press Play.")
            }
            Phase::Name if cards => format!("{verb} a number to name that hyperplane."),
            Phase::Name => format!("{verb} a line. Alice must then take from one of its sides."),
            Phase::Take { line } if cards => {
                format!(
                    "{verb} a card to take from its side of hyperplane {}. The framed cards are on the + side.",
                    line + 1
                )
            }
            Phase::Take { line } => {
                format!("{verb} the side of line {} to take from. The other side gains.", line + 1)
            }
            Phase::Over { .. } => String::new(),
        }
    }

    fn draft(&self) -> Option<Move> {
        let ones = || Move::Place(Distribution::on(self.board(), &vec![1; self.pebbles().len()]));
        matches!(self.phase(), Phase::Place { .. }).then(ones)
    }

    fn gesture(&self, gesture: &Gesture, draft: Option<&Move>, view: &View) -> Option<Move> {
        let (board, layout) = (self.board(), Layout::new(self.board(), view));
        match self.phase() {
            Phase::Place { .. } => {
                let Move::Place(placement) = draft.cloned().or_else(|| self.draft())? else { return None };
                let mut pebbles = placement.counts(board).ok()?;
                let count = &mut pebbles[layout.cell_at(gesture.at)?];
                *count = if gesture.back { (*count - 1).max(1) } else { *count + 1 };
                Some(Move::Place(Distribution::on(board, &pebbles)))
            }
            Phase::Name => layout.line_at(gesture.at).map(Move::Line),
            Phase::Take { line } => layout.side_at(board, line, gesture.at).map(Move::Take),
            Phase::Over { .. } => None,
        }
    }

    fn preview(&self, play: &Move, after: &Self, view: &View) -> Vec<Shape> {
        let mut painter = Painter::new(self.board(), view);
        let (before, pebbles) = (self.pebbles(), after.pebbles());
        match (play, self.phase()) {
            (&Move::Line(line), _) => name_line(&mut painter, line),
            (&Move::Take(take), Phase::Take { line }) => {
                painter.surface();
                painter.tint_side(line, take, NAMED, 0.16);
                painter.tint_side(line, !take, PEBBLE, 0.16);
                painter.tint(Ink::Alert, 0.5, |cell| pebbles[cell] == 0);
                painter.lines();
                name_line(&mut painter, line);
                painter.texts(|cell| {
                    let ink = if pebbles[cell] <= 1 { Ink::Alert } else { Ink::Text };
                    Some((format!("{}→{}", before[cell], pebbles[cell]), ink))
                });
            }
            _ => {
                painter.surface();
                painter.shade(pebbles);
                painter.lines();
                painter.pebbles(pebbles);
            }
        }
        painter.shapes
    }

    fn blame(&self, play: &Move, _culprits: &[Culprit], view: &View) -> Vec<Shape> {
        let mut painter = Painter::new(self.board(), view);
        if let (Move::Place(placement), Phase::Place { .. }) = (play, self.phase()) {
            let given = placement.given(self.board()).unwrap_or_else(|_| vec![None; self.pebbles().len()]);
            painter.surface();
            painter.tint(Ink::Alert, 0.3, |cell| given[cell].unwrap_or(0) == 0);
            painter.lines();
            painter.texts(|cell| Some((given[cell]?.to_string(), Ink::Alert)));
        }
        painter.shapes
    }
}
