//! About how much memory a game takes, for caches and quotas.
//!
//! The estimates err on the high side, and count what is shared with other positions in full. They
//! allow for what a position works out only when it is asked.

use partita_games::give_take::GiveTake;
use partita_games::regions::{Dependence, Regions};
use partita_games::voronoi::Voronoi;
use partita_games::{AnyGame, AnyPlaythrough};
use partita_geometry::Rational;
use partita_geometry::general_position::binomial;
use partita_geometry::voronoi::MAX_DIMENSION;

/// An exact number with its float bounds, but without digits that do not fit in it.
const NUMBER: usize = size_of::<Rational>() + 16;
/// A small allocation, with what the allocator adds.
const BLOCK: usize = 64;

/// In bytes.
pub fn footprint(so_far: &AnyPlaythrough) -> usize {
    let record = so_far.record();
    let moves: usize = record.moves.iter().map(|entry| 2 * BLOCK + entry.0.play.capacity()).sum();
    let names: usize = record.names.iter().map(String::len).sum();
    let game = match so_far.game() {
        AnyGame::Regions(game) => of_regions(game),
        AnyGame::Voronoi(game) => of_voronoi(game),
        AnyGame::GiveTake(game) => of_give_take(game),
    };
    4096 + moves + names + game
}

/// The bytes of the digits of some numbers.
fn digits<'a>(numbers: impl IntoIterator<Item = &'a Rational>) -> usize {
    let words = |number: &Rational| {
        number.numerator().as_sign_words().1.len() + number.denominator().as_words().len()
    };
    numbers.into_iter().map(|number| 9 * words(number)).sum()
}

fn of_regions(game: &Regions) -> usize {
    let (d, boundaries) = (game.rules().dimension, game.boundaries());
    // A piece is kept as given and as vectors of integers, each as long as all its denominators together.
    let piece = |numbers: &[Rational]| 8 * BLOCK + 2 * (d + 1) * NUMBER + (d + 2) * digits(numbers);
    let points: usize =
        game.points().iter().map(|point| piece(point.at.exact()) + 2 * boundaries.len()).sum();
    let rows: usize = boundaries.iter().map(|boundary| 2 * piece(boundary.row())).sum();
    // A vertex is d + 1 determinants of d rows.
    let row =
        boundaries.iter().map(|boundary| digits(boundary.row())).sum::<usize>() / boundaries.len().max(1);
    let vertex = 2 * BLOCK + (d + 1) * (32 + d * row / 2);
    let vertices =
        if game.rules().dependence == Dependence::All { binomial(boundaries.len(), d) } else { 0.0 };
    points + rows + vertices as usize * vertex
}

fn of_voronoi(game: &Voronoi) -> usize {
    let (position, board) = (game.board(), &game.rules().board);
    let is_geodesic = position.setting().geodesic.is_some();
    let rings = board.polygon.iter().chain(&board.holes);
    let corner = |corner: &Vec<_>| 16 * NUMBER + 8 * digits(corner.iter().map(std::ops::Deref::deref));
    let corners: usize = rings.flatten().map(corner).sum();
    let sites: usize = position
        .sites()
        .iter()
        .map(|site| 4 * BLOCK + 2 * site.at.len() * NUMBER + 2 * digits(&site.at))
        .sum();
    let schedule = 8 * game.upcoming().len();
    // The geodesic metric needs the Euclidean cells only to find room.
    let has_cells = !is_geodesic || !game.rules().min_distance.is_zero();
    let cells =
        (0..position.sites().len()).filter(|_| has_cells).flat_map(|site| position.cells().pieces(site));
    let cells = cells.map(|(piece, measure)| {
        let rows = piece.shape.corners().chain(piece.shape.sides().iter().map(|side| side.row()));
        4 * BLOCK
            + digits([measure])
            + rows.map(|row| (MAX_DIMENSION + 1) * NUMBER + digits(row)).sum::<usize>()
    });
    // A position also keeps the cells of the one before it.
    (1 + usize::from(is_geodesic)) * corners + sites + schedule + 2 * cells.sum::<usize>()
}

fn of_give_take(game: &GiveTake) -> usize {
    let rows = game
        .rules()
        .hyperplanes
        .iter()
        .map(|plane| 2 * BLOCK + plane.row().len() * NUMBER + digits(plane.row()));
    // The board has each cell's name, and rules that give the pebbles have it twice more.
    let names = if game.rules().pebbles.is_some() { 3 } else { 1 };
    let cell = 8 + names * (2 * BLOCK + game.board().lines() / 8);
    3 * rows.sum::<usize>() + game.pebbles().len() * cell + 32 * game.history().len()
}

#[cfg(test)]
mod tests {
    use partita_core::seeded;
    use partita_games::{Game, presets};

    use super::*;

    /// The bytes that the allocator holds for a game after some moves, and their estimate.
    fn weigh(rules: &str, mut next: impl FnMut(&AnyPlaythrough) -> Option<String>) -> (usize, usize) {
        let mut kept = None;
        let counted = allocation_counter::measure(|| {
            let so_far = kept.insert(AnyPlaythrough::from_rules(rules).unwrap());
            while let Some(play) = so_far.turn().and_then(|_| next(so_far)) {
                so_far.play_text(&play, None).unwrap();
                so_far.scores();
            }
        });
        ((counted.bytes_current + 16 * counted.count_current) as usize, footprint(&kept.unwrap()))
    }

    #[test]
    fn an_estimate_is_above_the_truth_and_not_far() {
        let lines: Vec<_> = (1..60).map(|i| [1, i, i * i]).collect();
        let corners: Vec<_> = (0..300).map(|i| [i, i * i]).collect();
        let large = [
            r#"{"game": "regions", "moves_each": 50}"#.to_owned(),
            r#"{"game": "regions", "dimension": 12, "moves_each": 100, "dependence": "off"}"#.into(),
            r#"{"game": "voronoi", "points": [60, 60]}"#.into(),
            r#"{"game": "voronoi", "board": {"box": [1, 1, 1, 1]}, "points": [5, 5]}"#.into(),
            r#"{"game": "voronoi", "board": {"torus": [1, 1]}, "metric": "manhattan", "points": [9, 9]}"#
                .into(),
            format!(r#"{{"game": "voronoi", "board": {{"polygon": {corners:?}}}}}"#),
            format!(r#"{{"game": "voronoi", "board": {{"polygon": {corners:?}}}, "metric": "geodesic"}}"#),
            format!(r#"{{"game": "give_take", "hyperplanes": {lines:?}, "budget": 1000000}}"#),
        ];
        // The counter sees one thread.
        rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
            let mut rng = seeded(0, 0);
            let mut random =
                |so_far: &AnyPlaythrough| Some(so_far.game().random_move(&mut rng).unwrap().to_string());
            let all = presets::all().map(|preset| preset.rules).chain(large.iter().map(String::as_str));
            let mut weights: Vec<_> = all.map(|rules| (rules, weigh(rules, &mut random))).collect();
            for (rules, word, count) in [(&large[0], "boundary", 3), (&large[2], "point", 2)] {
                let long = |so_far: &AnyPlaythrough| {
                    let number = |i: usize| {
                        format!(" 0.{}", (7 + so_far.played() * count + i).pow(9).to_string().repeat(20))
                    };
                    (so_far.played() < 20)
                        .then(|| format!("{word}{}", (0..count).map(number).collect::<String>()))
                };
                weights.push((rules, weigh(rules, long)));
            }
            weights.retain(|&(_, (real, estimate))| !(real..6 * real + 8192).contains(&estimate));
            assert_eq!(weights, []);
        });
    }
}
