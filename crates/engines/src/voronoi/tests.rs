use std::time::Duration;

use itertools::{Itertools, iproduct};
use partita_core::{Budget, ErrorKind, Rng, json, seeded};
use partita_games::Game;
use partita_games::voronoi::{Board, Move, Position, Rules, Voronoi};
use partita_geometry::Rational;
use partita_geometry::number::{parse, power_of_ten, ratio, to_f64};
use partita_geometry::plane::Vector;
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::json;

use super::point::{Point, exact_gain, written};
use super::*;
use crate::{Exploiter, Level, Strategist};

const SQUARE: &str = r#"{"box": [1, 1]}"#;
const LAKE: &str = r#"{"polygon": [[0, 0], [4, 0], [4, 3], [2.5, 1.5], [2, 3], [0, 3]], "holes": [[[1, 1], [2, 1], [2, 2], [1, 2]]]}"#;

fn position(board: &str, rest: &str) -> Position {
    Position::read(&format!(r#"{{"board": {board}, {rest}}}"#)).unwrap()
}

fn opening(size: &[Rational], sites: &[Point]) -> Position {
    let sites = sites.iter().unique().map(|site| written(site)).collect_vec();
    Position::read(&json!({"board": {"box": written(size)}, "sites": [sites]}).to_string()).unwrap()
}

fn grid(size: &[Rational], columns: i64, rows: i64) -> Vec<Point> {
    let centre =
        |(i, j)| vec![&size[0] * ratio(2 * i + 1, 2 * columns), &size[1] * ratio(2 * j + 1, 2 * rows)];
    iproduct!(0..columns, 0..rows).map(centre).collect()
}

fn quick(seed: u64) -> Budget {
    Budget::new(seed).with_work(Some(6))
}

/// A random, grid, near-grid or collinear opening of up to 30 points, and whether it is a winning row.
fn seeded_opening(case: u64) -> (Position, bool) {
    let mut rng = seeded(case, 0);
    let count = *[1, 2, 2, 3, 3, 4, 5, 6, 9, 12, 20, 30].choose(&mut rng).unwrap();
    let rows = *(1..=count)
        .filter(|rows| count % rows == 0)
        .flat_map(|rows| [1, rows])
        .collect_vec()
        .choose(&mut rng)
        .unwrap();
    // The height of a cell of width 1, often within 1e-9 of √2 or √3.
    let flatness = parse(
        ["0.4", "1", "1.414213561", "1.414213563", "1.732050807", "1.732050808", "3"]
            .choose(&mut rng)
            .unwrap(),
    )
    .unwrap();
    let size = [ratio(count / rows, 1), &flatness * ratio(rows, 1)];
    let share = |rng: &mut Rng| ratio(rng.random_range(0..=1000), 1000);
    let mut sites = grid(&size, count / rows, rows);
    match case % 4 {
        0 => {}
        1 => sites[rng.random_range(0..count as usize)][rng.random_range(0..2)] += power_of_ten(-12),
        2 => {
            sites.iter_mut().for_each(|site| *site = size.iter().map(|side| side * share(&mut rng)).collect())
        }
        _ => {
            sites = (0..count)
                .map(|_| share(&mut rng))
                .map(|t| size.iter().map(|side| side * &t).collect())
                .collect()
        }
    }
    let limit = ratio(if count == 2 { 3 } else { 2 }, 1);
    let is_thin =
        (rows == 1 && flatness.sqr() <= limit) || (rows == count && flatness.sqr() * limit >= Rational::ONE);
    (opening(&size, &sites), case.is_multiple_of(4) && (count == 1 || is_thin))
}

/// Checks the gap and the gain, and that no sampled point passes the bound.
fn check_best(position: &Position, gap: f64) -> Best {
    let found = best(position, 1, gap, &Budget::new(0)).unwrap();
    let (bound, mut rng) = (found.bound.unwrap(), seeded(0, 1));
    let shown = serde_json::to_string(&position.file()).unwrap();
    assert!(bound <= found.area * (1.0 + gap), "{found:?} in {shown}");
    assert!(
        (to_f64(&exact_gain(position, &found.at, 1).unwrap()) - found.area).abs() <= 1e-11 * found.area,
        "{shown}"
    );
    for sample in 0..30 {
        let far = position.random_point(&mut rng).unwrap();
        let from = if sample % 2 == 0 { &found.at } else { &position.sites().choose(&mut rng).unwrap().at };
        let point = from
            .iter()
            .zip(&far)
            .map(|(a, b)| a + (b - a) * power_of_ten([0, -2, -4, -9, -30][sample % 5]))
            .collect_vec();
        assert!(
            exact_gain(position, &point, 1).is_none_or(|gain| to_f64(&gain) <= bound),
            "{point:?} in {shown}"
        );
    }
    let (gain, size) =
        (gains(position, 1).unwrap(), position.space().size().iter().map(to_f64).collect_vec());
    for _ in 0..1000 {
        let point = size.iter().map(|side| side * rng.random::<f64>()).collect_vec();
        let is_aboard = || {
            position.space().outline().is_none_or(|outline| outline.contains(Vector([point[0], point[1]])))
        };
        assert!(
            gain(&point).is_nan() || gain(&point) <= bound * (1.0 + 1e-12) || !is_aboard(),
            "{point:?} in {shown}"
        );
    }
    found
}

#[test]
fn the_reply_wins_exactly_when_it_should() {
    let mut lost = 0;
    for case in 0..160 {
        let (position, wilma_wins) = seeded_opening(case);
        let answer = reply(&position, None, &quick(case)).unwrap();
        let text = serde_json::to_string(&answer).unwrap();
        assert_eq!(
            (answer.wins, answer.points.len()),
            (!wilma_wins, position.sites().len()),
            "case {case}: {text}"
        );
        assert!(
            !wilma_wins
                || winner(answer.points.len(), position.space().size()).unwrap().winner == Winner::Wilma
        );
        lost += usize::from(wilma_wins);
    }
    assert!(lost >= 10);
}

#[test]
fn no_sampled_point_beats_the_bound_on_rectangles() {
    (0..48).for_each(|case| _ = check_best(&seeded_opening(case).0, DEFAULT_GAP));
}

#[test]
fn no_sampled_point_beats_the_bound_with_holes_zones_and_own_sites() {
    for (seed, board) in iproduct!(0..9, [LAKE, r#"{"box": [3]}"#, r#"{"torus": [3]}"#]) {
        let mut position =
            position(board, &format!(r#""sites": [], "min_distance": {}"#, [0.0, 0.0, 0.2][seed % 3]));
        let mut rng = seeded(seed as u64, 0);
        for index in 0..=seed.min(5) {
            position.place(position.random_point(&mut rng).unwrap(), usize::from(index % 3 == 2)).unwrap();
        }
        check_best(&position, if seed % 2 == 0 { 1e-4 } else { 1e-7 });
    }
}

#[test]
fn the_gap_closes_on_edges_corners_twins_and_isolated_spots() {
    for (board, rest) in [
        (LAKE, r#""sites": [[[1, 1.5]]]"#),
        (LAKE, r#""sites": [[[2, 2], [0, 0], [2.5, 1.5], [3.1, 2.1]]]"#),
        (SQUARE, r#""sites": [[[0, 0], [1, 0.1]]]"#),
        (SQUARE, r#""sites": [[[0.5, 0.5], ["0.50000000000000000001", 0.5]]]"#),
        (SQUARE, r#""sites": [[[0.3, 0.3], [0.8, 0.6]], [["0.3000000001", 0.3]]]"#),
        (r#"{"box": [6, 8]}"#, r#""sites": [[[3, 4]]], "min_distance": 5"#),
        (r#"{"box": [10000, 1]}"#, r#""sites": [[[3, 0.5], [9000, 0.1]]]"#),
        (
            r#"{"polygon": [[1e12, 1e12], [1000000000003, 1e12], [1e12, 1000000000002]]}"#,
            r#""sites": [[[1000000000001, 1000000000000.5]]]"#,
        ),
    ] {
        check_best(&position(board, rest), DEFAULT_GAP);
    }
}

#[test]
fn the_best_points_of_the_paper_are_found() {
    let size = [Rational::ONE, Rational::ONE];
    for (columns, rows, area) in
        [(2, 1, 0.254_767_382_314_480_9), (2, 2, 0.136_082_763_487_954_3), (3, 3, 0.0625)]
    {
        let found = check_best(&opening(&size, &grid(&size, columns, rows)), 1e-8);
        assert!((found.area - area).abs() < 1e-9 && found.beside.is_none(), "{found:?}");
    }
    let alone = position(SQUARE, r#""sites": [[[0.25, 0.5]]]"#);
    assert_eq!(check_best(&alone, DEFAULT_GAP).beside.as_ref(), Some(&alone.sites()[0].at));
    let answer = reply(&opening(&size, &grid(&size, 2, 2)), None, &Budget::new(0)).unwrap();
    assert!(answer.share > 0.511);
    let answer = reply(&opening(&size, &grid(&size, 2, 1)), None, &Budget::new(0)).unwrap();
    assert!(answer.share > 0.5052, "two points placed together beat the best point and a shadow");
}

#[test]
fn a_manhattan_gain_counts_the_neutral_ground_that_it_takes() {
    let sites = r#""metric": "manhattan", "sites": [[[0.5, 0.5], [2.6, 0.4]], [[1.5, 1.5]]]"#;
    let found = best(&position(r#"{"box": [3, 2]}"#, sites), 1, DEFAULT_GAP, &Budget::new(0)).unwrap();
    assert!(found.area > 1.2498 && (1.25..1.2502).contains(&found.bound.unwrap()), "{found:?}");
}

#[test]
fn a_stopped_search_still_answers_with_a_true_bound() {
    let (position, stopped) = (seeded_opening(6).0, Budget::new(0).with_time(Some(Duration::ZERO)));
    let (early, whole) =
        (best(&position, 1, DEFAULT_GAP, &stopped).unwrap(), check_best(&position, DEFAULT_GAP));
    assert!(early.stopped && early.bound.unwrap() >= whole.area && position.check(&early.at).is_ok());
    let answer = reply(&position, None, &stopped).unwrap();
    assert!(answer.stopped && answer.wins);
}

#[test]
fn zoning_and_counts_are_respected() {
    let zoned = position(SQUARE, r#""sites": [[[0.25, 0.5], [0.75, 0.5]]], "min_distance": 0.3"#);
    assert_eq!(reply(&zoned, Some(3), &quick(0)).unwrap().points.len(), 3);
    assert!(reply(&zoned, Some(40), &quick(0)).unwrap_err().to_string().contains("`min_distance`"));
    let full = position(SQUARE, r#""sites": [[[0.25, 0.5], [0.75, 0.5]]], "min_distance": 0.6"#);
    assert!(best(&full, 1, DEFAULT_GAP, &quick(0)).unwrap_err().to_string().contains("`min_distance`"));
    let demanding = position(SQUARE, r#""sites": [[[0.25, 0.5], [0.75, 0.5]]], "margin": 0.2"#);
    let answers =
        [2, 3, 4].map(|count| reply(&demanding, Some(count), &Budget::new(0).with_work(Some(200))).unwrap());
    assert_eq!(answers.each_ref().map(|answer| answer.wins), [false, true, true]);
    assert!(answers[2].share > 0.9999);
}

#[test]
fn a_site_a_hair_off_the_grid_loses_on_every_board() {
    for (board, sites, wins) in [
        (r#"{"box": [6]}"#, "[[1], [3], [5]]", false),
        (r#"{"box": [6]}"#, r#"[[1], ["3.00000000000000000001"], [5]]"#, true),
        (r#"{"torus": [6]}"#, "[[0], [2], [4]]", false),
        (r#"{"torus": [6]}"#, r#"[["1e-20"], [2], [4]]"#, true),
        (r#"{"box": [4, 1, 1]}"#, "[[1, 0.5, 0.5], [3, 0.5, 0.5]]", false),
        (r#"{"box": [4, 1, 1]}"#, "[[1, 0.5, 0.5], [3, 0.5, 0.500000000001]]", true),
        (r#"{"box": [2, 1, 1.732050808]}"#, "[[0.5, 0.5, 0.866025404], [1.5, 0.5, 0.866025404]]", true),
        (r#"{"polygon": [[0, 0], [3, 0], [0, 3]]}"#, "[[1, 1]]", true),
    ] {
        assert_eq!(
            reply(&position(board, &format!(r#""sites": [{sites}]"#)), None, &quick(0)).unwrap().wins,
            wins,
            "{board} {sites}"
        );
    }
}

#[test]
fn verify_accepts_a_reply_and_refuses_a_changed_one() {
    let answer = serde_json::to_value(reply(&seeded_opening(2).0, None, &quick(0)).unwrap()).unwrap();
    assert!(verify::reply(&answer.to_string(), &Budget::default()).unwrap().proves.ends_with("and wins."));
    let site = answer["position"]["sites"][0][0].clone();
    for (path, value) in [
        ("/wins", json!(false)),
        ("/share", json!(0.99)),
        ("/exact/share", json!("2/3")),
        ("/points/0", site),
        ("/points/0/0", json!(0)),
    ] {
        let mut changed = answer.clone();
        *changed.pointer_mut(path).unwrap() = value;
        assert_eq!(
            verify::reply(&changed.to_string(), &Budget::default()).err().unwrap().kind,
            ErrorKind::FalseCertificate,
            "{path}"
        );
    }
}

#[test]
fn the_opening_is_the_row_where_that_wins() {
    let rules = |count: usize, width: i64| Rules {
        points: vec![count; 2],
        ..Rules::on(Board::cuboid(vec![ratio(1, 1), ratio(width, 1)]))
    };
    let row = open(rules(3, 3), &quick(0)).unwrap();
    assert!(row.proved && row.wins && row.share >= 0.5);
    assert_eq!(row.points[2], written(&[ratio(1, 2), ratio(5, 2)]));
    let square = open(rules(2, 1), &Budget::new(0).with_work(Some(100))).unwrap();
    assert!(!square.wins && square.share > 0.4947, "{}", square.share);
}

fn game(rules: &str) -> Voronoi {
    Voronoi::start(json::read(&format!(r#"{{"game": "voronoi", {rules}}}"#)).unwrap()).unwrap()
}

fn play_out(mut game: Voronoi, mut choose: impl FnMut(&Voronoi, usize) -> Move) -> Voronoi {
    while let Some(seat) = game.turn() {
        game.play(&choose(&game, seat), None).unwrap();
    }
    game
}

/// A move of Wilma's on a line: random, greedy, on or a hair from a key point, or a hair from a site.
fn devious(game: &Voronoi, style: u64, rng: &mut Rng) -> Move {
    let count = game.rules().points[0] as i64;
    let key = ratio(2 * rng.random_range(0..count) + 1, 2 * count);
    let hair = power_of_ten(-rng.random_range(2..25)) * ratio([1, -1][rng.random_range(0..2)], 1);
    let x = match if style < 5 { style } else { rng.random_range(0..5) } {
        0 => None,
        1 => return game.greedy(&Budget::new(style)).unwrap(),
        2 => (0..count)
            .map(|k| ratio(2 * k + 1, 2 * count))
            .chain([key])
            .rev()
            .find(|x| game.board().check(std::slice::from_ref(x)).is_ok()),
        3 => Some(key + hair),
        _ => game.board().sites().choose(rng).map(|site| &site.at[0] + hair),
    };
    x.map(|x| Move(vec![x]))
        .filter(|play| game.board().check(&play.0).is_ok())
        .unwrap_or_else(|| game.random_move(rng).unwrap())
}

#[test]
fn the_key_point_strategy_wins_every_game() {
    for (board, count, seed) in iproduct!(["box", "torus"], 2..=8, 0..60) {
        let start = game(&format!(
            r#""board": {{"{board}": [1]}}, "points": [{count}, {count}], "order": "alternate""#
        ));
        let mut rng = seeded(seed, count);
        let end = play_out(start, |game, seat| match seat {
            0 => devious(game, seed, &mut rng),
            _ => game.engine(Level::FULL, &quick(seed)).unwrap().play,
        });
        let moves = end.board().sites().iter().map(|site| Move(site.at.clone())).join(", ");
        assert_eq!(end.winners(), [1], "{board}: {moves}");
    }
}

#[test]
fn every_seat_plays_legally_on_every_board() {
    let boards = [
        SQUARE,
        LAKE,
        r#"{"box": [2]}"#,
        r#"{"torus": [2]}"#,
        r#"{"torus": [1, 2]}"#,
        r#"{"box": [1, 1, 1]}"#,
    ];
    let styles = iproduct!(boards, ["euclidean", "manhattan"], ["one_round", "alternate"]);
    for ((board, metric, order), seed) in styles.zip(0..) {
        let (points, zone) = (
            ["[2, 2]", "[2, 1, 2]", "[1, 3]"][seed as usize % 3],
            [0.0, 0.0, 0.0, 0.3, 0.8][seed as usize % 5],
        );
        let start = game(&format!(
            r#""board": {board}, "metric": "{metric}", "order": "{order}", "points": {points}, "min_distance": {zone}"#
        ));
        let end = play_out(start, |game, _| {
            let (budget, stopped) = (quick(seed), Budget::new(seed).with_time(Some(Duration::ZERO)));
            let policy = Exploiter::Policy("1,0.5,0".parse().unwrap());
            let others =
                [Exploiter::Mirror, Exploiter::Shadow, Exploiter::Hair, Exploiter::KeyPoints, policy];
            let others = others.iter().filter_map(|&exploiter| game.exploit(exploiter, &budget));
            let others = others.chain(game.greedy(&budget));
            let engines = [(1, &budget), (5, &stopped)]
                .map(|(level, budget)| game.engine(Level(level), budget).unwrap().play);
            others.chain(engines).for_each(|play| game.board().check(&play.0).unwrap());
            game.engine(Level::FULL, &budget).unwrap().play
        });
        assert!(!end.winners().is_empty());
    }
}

#[test]
fn the_engine_wins_the_side_that_the_theorem_gives_it() {
    for (height, winner) in [("1.414213561", 0), ("1.414213563", 1)] {
        let start = game(&format!(r#""board": {{"box": [3, {height}]}}, "points": [3, 3]"#));
        let row = grid(start.board().space().size(), 3, 1);
        let end = play_out(start, |game, seat| match (seat, winner) {
            (0, 1) => Move(row[game.board().sites().len()].clone()),
            _ => {
                game.engine(Level::FULL, &Budget::new(game.upcoming().len() as u64).with_work(Some(60)))
                    .unwrap()
                    .play
            }
        });
        assert_eq!(end.winners(), [winner]);
    }
}

#[test]
fn the_search_repeats_under_its_nodes_and_beats_greedy_play() {
    let start = game(r#""points": [3, 3], "order": "alternate", "min_distance": 0.1, "handicap": [0.1, 0]"#);
    let budget = |seed| Budget::new(seed).with_work(Some(600));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    assert_eq!(pool.install(|| start.engine(Level::FULL, &budget(1))), start.engine(Level::FULL, &budget(1)));
    let lead = |seed: u64, engine: usize| {
        let end = play_out(start.clone(), |game, seat| match seat == engine {
            true => game.engine(Level::FULL, &budget(seed)).unwrap().play,
            false => game.greedy(&budget(seed)).unwrap(),
        });
        to_f64(&(&end.scores()[engine] - &end.scores()[1 - engine]))
    };
    assert!((0..3).all(|seed| lead(seed, 0) + lead(seed, 1) > 0.0));
}

#[test]
fn sites_that_floats_cannot_tell_apart_hide_no_gain() {
    let boards = [
        (SQUARE, "euclidean"),
        (SQUARE, "manhattan"),
        (SQUARE, "geodesic"),
        (r#"{"torus": [1, 1]}"#, "euclidean"),
    ];
    for (case, (board, metric)) in boards.into_iter().cycle().take(16).enumerate() {
        let mut rng = seeded(case as u64, 0);
        let mut point = |range: std::ops::Range<i64>| {
            [(); 2].map(|()| ratio(rng.random_range(range.clone()), 97)).to_vec()
        };
        let (others, step, nested) = ([(); 3].map(|()| point(5..92)), point(1..97), point(-97..0));
        // A twin of Barney's beside Wilma's first site, and in half the cases hers far closer again to that.
        let with_twins = |near: i32, nearer: i32| {
            let moved = |from: &Point, by: &Point, scale| {
                from.iter().zip(by).map(|(x, by)| x + by * power_of_ten(scale)).collect_vec()
            };
            let twin = moved(&others[0], &step, near);
            let wilma = others.iter().cloned().chain((case >= 8).then(|| moved(&twin, &nested, nearer)));
            let sites = json!([wilma.map(|site| written(&site)).collect_vec(), [written(&twin)]]);
            position(board, &format!(r#""metric": "{metric}", "sites": {sites}"#))
        };
        let [wide, tight] = [with_twins(-4, -7), with_twins(-34, -120)];
        let [want, got] = [&wide, &tight].map(|position| best(position, 1, 1e-3, &Budget::new(0)).unwrap());
        let judged = to_f64(&exact_gain(&tight, &got.at, 1).unwrap());
        assert!((judged - got.area).abs() < 1e-6 && got.area > want.area - 2e-3, "{case}: {got:?} {want:?}");
        assert!(got.bound.is_none_or(|bound| bound > want.area - 1e-3), "{case}: {got:?} {want:?}");
        assert!(case % 4 > 0 || case >= 8 || got.is_proved(), "{case}: {got:?}");
    }
}

#[test]
fn a_thin_board_is_cut_along_its_length() {
    for digits in [7, 9, 12, 20, 30] {
        let sites = format!(r#""sites": [[["0.25e-{digits}", 0.25], ["0.75e-{digits}", 0.75]]]"#);
        let (thin, width) =
            (position(&format!(r#"{{"box": ["1e-{digits}", 1]}}"#), &sites), to_f64(&power_of_ten(-digits)));
        let found = best(&thin, 1, DEFAULT_GAP, &Budget::new(0)).unwrap();
        assert!((0.3749..=0.375).contains(&(found.area / width)), "{digits}: {found:?}");
        assert!((0.375..=1.0 + 1e-12).contains(&(found.bound.unwrap() / width)), "{digits}: {found:?}");
        assert!(reply(&thin, None, &quick(0)).unwrap().share > 0.749, "{digits}");
    }
    let slanted = r#"{"polygon": [[0, 0], [1, 1], [1, "1.00000000000000000004"], [0, "4e-20"]]}"#;
    let thin = position(slanted, r#""sites": [[[0.5, "0.50000000000000000001"]]]"#);
    assert!(best(&thin, 1, DEFAULT_GAP, &Budget::new(0)).unwrap().area > 0.7499 * 4e-20);
}

#[test]
fn an_opening_may_leave_barney_too_little_room() {
    for (count, apart) in [(2, "0.6"), (2, "1.2"), (4, "1"), (5, "0.7")] {
        let plain = Rules::on(Board::cuboid(vec![Rational::ONE; 2]));
        let rules = Rules { points: vec![count; 2], min_distance: parse(apart).unwrap().into(), ..plain };
        let opening = open(rules, &Budget::new(0)).unwrap();
        assert!(opening.points.len() == count && opening.wins, "{count} {apart}: {}", opening.share);
        verify::reply(&json!(opening.reply).to_string(), &Budget::default()).map(drop).unwrap();
    }
}
