use itertools::Itertools;
use partita_core::seeded;
use partita_games::voronoi::Position;
use partita_geometry::number::to_f64;
use rand::RngExt;
use serde_json::json;

use super::interval::{Enclosure, Pair};
use super::openings::Openings;
use crate::voronoi::certificate::Anchored;

#[test]
fn no_opening_of_a_box_gives_barney_less_than_its_bounds() {
    let size = [1.0, 0.75];
    let claim = Openings {
        size: Pair(Enclosure::exactly(size[0]), Enclosure::exactly(size[1])),
        is_square: false,
        least: 0.0,
    };
    for round in 0..120 {
        let (mut rng, points, width) =
            (seeded(round, 0), 2 + round as usize % 2, [0.1, 0.02, 1e-5][round as usize % 3]);
        let lows = (0..2 * points).map(|_| rng.random_range(0.15..0.75)).collect_vec();
        let shares = lows.iter().map(|&low| Enclosure(low, low + width)).collect_vec();
        let anchored = |reach: f64| {
            Anchored(rng.random_range(0..points), [0; 2].map(|_| rng.random_range(-reach..reach)))
        };
        let reply = [1e-4, 0.1, 0.1].into_iter().take(points).map(anchored).collect_vec();
        let judged = (0..8).map(|_| {
            let corner = lows.iter().map(|low| low + width * f64::from(rng.random_range(0..=2)) / 2.0);
            let hers = corner.tuples().map(|(x, y)| [x * size[0], y * size[1]]).collect_vec();
            let his = reply.iter().map(|&Anchored(site, offset)| [0, 1].map(|k| hers[site][k] + offset[k]));
            let file = json!({ "board": { "box": size }, "sites": [hers, his.collect_vec()] });
            to_f64(&Position::read(&file.to_string()).unwrap().score().areas[1])
        });
        let least = judged.fold(1.0, f64::min);
        for bound in [claim.sure(&shares, &reply), claim.held(&shares, &reply).unwrap_or(0.0)] {
            assert!(bound <= least + 1e-9, "round {round}: {bound} against {least}");
            assert!(width > 1e-4 || bound > least - 1e-3, "round {round}: {bound} against {least}");
        }
    }
}
