//! About how much memory it takes to replay, score and draw a record, told from its outline alone.
//!
//! The factors are fitted to the peak memory of the largest games of each kind. They decide only which
//! jobs run side by side, so being off by a half does little harm.

use partita_games::Kind;
use partita_games::record::Entry;
use partita_games::voronoi::Metric;
use partita_geometry::general_position::binomial;
use serde::Deserialize;
use serde::de::IgnoredAny;

/// A list of which only the length is kept.
type Count = Vec<IgnoredAny>;

#[derive(Deserialize)]
struct Outline {
    game: Kind,
    #[serde(default)]
    opening: usize,
    metric: Option<Metric>,
    #[serde(default)]
    board: Board,
    #[serde(default)]
    hyperplanes: Vec<Count>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Board {
    #[serde(rename = "box")]
    cuboid: Option<Count>,
    torus: Option<Count>,
    polygon: Option<Count>,
    holes: Vec<Count>,
}

/// In bytes. Rules that cannot be read take none, since they are refused at once.
pub fn appetite(rules: &str, moves: &[Entry]) -> usize {
    let Ok(outline) = serde_json::from_str::<Outline>(rules) else { return 0 };
    let text = moves.iter().map(|entry| entry.0.play.len()).sum::<usize>() as f64;
    let pieces = moves.len().max(outline.opening.min(crate::records::MAX_MOVES));
    // What long numbers add to all that is made of them.
    let digits = 1.0 + text / (150 * moves.len().max(1)) as f64;
    let geometry = match outline.game {
        // The limit on the work of a move keeps its vertices few.
        Kind::Regions => 0.0,
        Kind::Voronoi => of_voronoi(&outline, pieces as f64, digits),
        Kind::GiveTake => {
            let (lines, d) = (outline.hyperplanes.len(), outline.hyperplanes.first().map_or(0, Vec::len));
            // A move that places pebbles names every cell by all its signs.
            (500.0 + 8.0 * lines as f64)
                * (0..d.min(101)).map(|size| binomial(lines, size)).sum::<f64>().min(1e5)
        }
    };
    (60.0 * rules.len() as f64 + 15.0 * text + geometry) as usize
}

fn of_voronoi(Outline { board, metric, .. }: &Outline, sites: f64, digits: f64) -> f64 {
    let d = board.cuboid.as_ref().or(board.torus.as_ref()).map_or(2, Vec::len).min(6) as i32;
    let images = if board.torus.is_some() { 4.0 } else { 1.0 };
    match metric.unwrap_or_default() {
        Metric::Euclidean => sites * digits * images * 1500.0 * 2.4f64.powi(d),
        Metric::Manhattan => sites * digits * images * 6000.0 * 4f64.powi(d),
        // Each hole can send a visibility window past every corner.
        Metric::Geodesic => {
            let corners: usize = board.polygon.iter().chain(&board.holes).map(Vec::len).sum();
            4000.0 * sites + 60.0 * corners as f64 * (1 + board.holes.len()) as f64
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_preset_is_small() {
        let moves = partita_core::json::read_any::<Vec<Entry>>(r#"["point 0.123456 0.123456"]"#).unwrap();
        for preset in partita_games::presets::all() {
            let mut so_far = partita_games::AnyPlaythrough::from_rules(preset.rules).unwrap();
            assert!(appetite(&serde_json::to_string(&so_far.record().rules).unwrap(), &moves) > 0);
            let mut rng = partita_core::seeded(0, 0);
            while so_far.turn().is_some() {
                so_far
                    .play(&partita_games::Game::random_move(so_far.game(), &mut rng).unwrap(), None)
                    .unwrap();
            }
            let bytes = appetite(preset.rules, &so_far.record().moves);
            assert!(bytes < 8 << 20, "{}: {bytes}", preset.name);
        }
    }
}
