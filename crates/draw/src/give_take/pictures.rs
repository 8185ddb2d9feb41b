//! Pictures of answers: an arrangement, a least distribution, a solution and a census.

use itertools::Itertools;
use partita_core::Result;
use partita_core::text::counted;
use partita_engines::give_take::census::{Census, Witness};
use partita_engines::give_take::{Certificate, Node, Solution, Winner};
use partita_games::give_take::{Board, Position};
use partita_geometry::arrangement::{Arrangement, SignVector};

use super::depict::name_line;
use super::frame;
use super::layout::{frame_of, ground};
use super::paint::{PEBBLE, Painter};
use crate::{Ink, Scene, Shape, View};

/// Up to this many hyperplanes, the cells of an arrangement are shaded and named.
const NAMED_CELLS: usize = 12;

/// The hyperplanes and, where they are few, their cells. Repeated rows are drawn once.
pub fn arrangement(arrangement: &Arrangement) -> Result<Scene> {
    if arrangement.hyperplanes().is_empty() {
        return Ok(Scene::new(400.0, 300.0).titled("no hyperplanes, 1 cell"));
    }
    let repeats = arrangement.repeats().map(|(row, _)| row).collect_vec();
    let rows =
        arrangement.hyperplanes().iter().enumerate().filter(|(row, _)| repeats.binary_search(row).is_err());
    let distinct = Arrangement::new(rows.map(|(_, row)| row.clone()).collect())?;
    let (count, dimension) = (distinct.hyperplanes().len(), distinct.dimension());
    let noun = ["point", "line", "plane"].get(dimension - 1).unwrap_or(&"hyperplane");
    if dimension <= 2 && (count > NAMED_CELLS || !repeats.is_empty()) {
        return Ok(bare_lines(&distinct).titled(counted(count, noun)));
    }
    let board = drawable(distinct)?;
    let (view, bounded) = (
        View::picture(&frame_of(&board)),
        board.arrangement().cells().map(|cell| cell.is_bounded()).collect_vec(),
    );
    let mut painter = Painter::new(&board, &view);
    painter.surface();
    painter.tint(Ink::Accent, 0.2, |cell| bounded[cell]);
    painter.lines();
    if !painter.layout.cards {
        painter.texts(|cell| Some((board.cells()[cell].to_string().replace('-', "−"), Ink::Muted)));
    }
    let mut scene = Scene { shapes: painter.shapes, ..view.scene() };
    scene.key(Ink::Accent, 3, format!("{} bounded", bounded.iter().filter(|&&bounded| bounded).count()));
    Ok(scene.titled(format!("{}, {}", counted(count, noun), counted(bounded.len(), "cell"))))
}

fn drawable(arrangement: Arrangement) -> Result<Board> {
    Board::of(arrangement).map_err(|error| error.within("too large for a picture"))
}

fn bare_lines(arrangement: &Arrangement) -> Scene {
    let view = View::picture(&frame::of_space(arrangement));
    let [_, visible] = ground(arrangement, &view);
    let chords = arrangement
        .hyperplanes()
        .iter()
        .filter_map(|line| view.trace(line).chord(&visible))
        .map(Vec::from)
        .collect_vec();
    let width = (30.0 / chords.len() as f64).clamp(0.1, 1.5);
    Scene {
        shapes: vec![Shape::area(vec![visible], Ink::Board, 1.0), Shape::lines(chords, Ink::Text, width)],
        ..view.scene()
    }
}

/// The cheapest autopilot's pebbles.
pub fn least(arrangement: &Arrangement) -> Result<Scene> {
    let board = drawable(arrangement.clone())?;
    let (view, pebbles) =
        (View::picture(&frame_of(&board)), board.autopilot_pebbles(&board.cheapest_autopilot()));
    let mut painter = Painter::new(&board, &view);
    painter.surface();
    painter.shade(&pebbles);
    painter.lines();
    painter.pebbles(&pebbles);
    let title =
        format!("Alice wins with f = {} pebbles in {}", board.threshold(), counted(pebbles.len(), "cell"));
    Ok(Scene { shapes: painter.shapes, ..view.scene() }.titled(title))
}

/// The position, with the cells or the line that its certificate is about.
pub fn solution(position: &Position, solution: &Solution) -> Scene {
    solution_in(position, solution, &View::picture(&frame_of(&position.board)))
}

/// The same in any view.
pub fn solution_in(position: &Position, solution: &Solution, view: &View) -> Scene {
    let Position { board, pebbles, named } = position;
    let (mut scene, mut painter) = (view.scene(), Painter::new(board, view));
    let (marked, meaning, first_line) =
        solution.certificate.as_ref().map_or_else(Default::default, |proof| marks(position, proof));
    painter.surface();
    painter.tint(Ink::Accent, 0.25, |cell| marked.binary_search(&board.cells()[cell]).is_ok());
    painter.lines();
    scene.key(PEBBLE, 0, "a pebble");
    if !marked.is_empty() {
        scene.key(Ink::Accent, 3, meaning);
    }
    if let Some(line) = named.or(first_line) {
        name_line(&mut painter, line);
        scene.key(Ink::Seat(1), 0, format!("Bob names line {}", line + 1));
    }
    painter.pebbles(pebbles);
    let title = match (solution.winner, &solution.certificate) {
        (Winner::Alice, Some(proof)) => format!("Alice wins: {}", proof.reason()),
        (Winner::Bob, Some(proof)) => format!("Bob wins: {}", proof.reason()),
        _ => "The winner is unknown".into(),
    };
    Scene { shapes: painter.shapes, ..scene }.titled(title)
}

/// The cells to mark, in order, what they mean, and Bob's first line.
fn marks(position: &Position, certificate: &Certificate) -> (Vec<SignVector>, &'static str, Option<usize>) {
    match certificate {
        Certificate::Pair { cells } => (cells.iter().cloned().sorted().collect(), "the pair", None),
        Certificate::Weights { weights } => (weights.keys().cloned().collect(), "a cell with weight", None),
        Certificate::Autopilot { signs } => {
            let cells = position.board.cells().iter().zip(&position.pebbles);
            let tight = cells.filter(|&(cell, &count)| count == cell.distance(signs) as i64 + 1);
            (tight.map(|(cell, _)| cell.clone()).collect(), "no pebble to spare", None)
        }
        Certificate::Tree { nodes } => match nodes.first() {
            Some(Node::Name { line, .. }) => (Vec::new(), "", Some(line - 1)),
            _ => Default::default(),
        },
        _ => Default::default(),
    }
}

/// The two witnesses side by side, each with its least winning distribution.
pub fn census(census: &Census) -> Result<Scene> {
    const SIDE: f64 = 480.0;
    const GAP: f64 = 16.0;
    let mut scene = Scene::new(2.0 * SIDE + 3.0 * GAP, SIDE + 36.0);
    let ends = [
        (&census.witnesses.min, census.proved.min, "least"),
        (&census.witnesses.max, census.proved.max, "greatest"),
    ];
    for ((witness, proved, end), left) in ends.into_iter().zip([GAP, SIDE + 2.0 * GAP]) {
        scene.shapes.extend(panel(witness, SIDE, left)?);
        let caption = format!("f = {}, the {end}{}", witness.f, if proved { "" } else { " found" });
        scene.add(Shape::label([left + SIDE / 2.0, SIDE + 18.0], caption, Ink::Text, 15.0));
    }
    Ok(scene.titled(format!("{} in general position", counted(census.lines, "line"))))
}

/// A witness in a square of its own, whose left edge is at `left`.
fn panel(witness: &Witness, side: f64, left: f64) -> Result<Vec<Shape>> {
    let board = Board::new(witness.hyperplanes.clone())?;
    let pebbles = board.autopilot_pebbles(&board.cheapest_autopilot());
    let mut painter = Painter::new(&board, &View::fit(&frame_of(&board), side, side));
    painter.layout.confine(side, left);
    painter.surface();
    painter.shade(&pebbles);
    painter.lines();
    painter.texts(|cell| Some((pebbles[cell].to_string(), Ink::Text)));
    Ok(painter.shapes)
}
