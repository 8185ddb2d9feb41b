//! What must hold in every game, checked after every move of seeded random games under many rules.

use partita_core::{ErrorKind, seeded};
use partita_games::give_take::GiveTake;
use partita_games::regions::Regions;
use partita_games::voronoi::Voronoi;
use partita_games::{AnyPlaythrough, Game, each_game, presets};
use partita_geometry::arrangement::Arrangement;
use partita_geometry::general_position::binomial;
use partita_geometry::number::to_f64;
use partita_geometry::{Hyperplane, Rational};

/// Rules that the presets leave out.
const VARIANTS: &[&str] = &[
    r#"{"game": "regions", "players": 3, "moves_each": 5, "scoring": "plurality", "tally": "mean_over_moves"}"#,
    r#"{"game": "regions", "dimension": 6, "moves_each": 6, "dependence": "off", "handicap": [0, "1/2"]}"#,
    r#"{"game": "regions", "moves_each": 6, "min_gap": 0.05, "max_boundaries": 3, "scoring": "majority"}"#,
    r#"{"game": "voronoi", "points": [3, 1, 2], "order": "alternate", "min_distance": 0.1}"#,
    r#"{"game": "voronoi", "metric": "manhattan", "points": [4, 4], "order": "alternate"}"#,
    r#"{"game": "voronoi", "margin": 0.1, "board": {"polygon": [[0, 0], [4, 0], [4, 4], [2, 3], [0, 4]],
        "holes": [[[1, 1], [2, 1], [2, 2]]]}}"#,
    r#"{"game": "give_take", "hyperplanes": [[1, 0, 0], [1, 0, 1], [0, 1, 0], [1, 1, 0]], "budget": 60, "rounds": 8}"#,
];

/// What a game's own geometry promises.
trait Invariant: Game {
    fn check_invariant(&self);
}

impl Invariant for Regions {
    fn check_invariant(&self) {
        let planes: Vec<Hyperplane> = self.boundaries().iter().map(|plane| (**plane).clone()).collect();
        let formula: f64 = (0..=self.rules().dimension).map(|size| binomial(planes.len(), size)).sum();
        if !planes.is_empty() {
            assert_eq!(Arrangement::new(planes).unwrap().cells().count() as f64, formula.round());
        }
        let placed: usize = self.regions().iter().map(|region| region.points.len()).sum();
        assert_eq!(placed, self.points().len());
    }
}

impl Invariant for Voronoi {
    fn check_invariant(&self) {
        let (position, score) = (self.board(), self.board().score());
        let whole = position.space().measure();
        if let Some(bound) = score.error_bound {
            // In floats each zone is measured by itself, the neutral ones too.
            assert!((score.total() - to_f64(&whole)).abs() <= bound && bound <= 1e-8 * to_f64(&whole));
            return;
        }
        // The judge takes the neutral area to be what the seats leave, so measure every piece afresh. A piece
        // that several sites tie for is in each one's cell.
        let (mut areas, mut neutral) = (vec![Rational::ZERO; self.seats()], Rational::ZERO);
        for (index, site) in position.sites().iter().enumerate() {
            for (piece, measure) in position.cells().pieces(index) {
                let is_held = piece.ties.iter().all(|&other| position.sites()[other].seat == site.seat);
                *(if is_held { &mut areas[site.seat] } else { &mut neutral }) +=
                    measure / Rational::from(1 + piece.ties.len());
            }
        }
        assert_eq!((&areas, &neutral), (&score.areas, &score.neutral));
        assert_eq!(areas.iter().fold(neutral, |sum, area| sum + area), whole, "the cells tile the board");
    }
}

impl Invariant for GiveTake {
    fn check_invariant(&self) {
        assert_eq!(self.pebbles().len(), self.board().arrangement().cells().count());
        assert!(self.turn().is_none() || self.pebbles().iter().all(|&count| count > 0));
    }
}

fn play_out(rules: &str, seed: u64) -> String {
    let mut so_far = AnyPlaythrough::from_rules(rules).unwrap();
    so_far.deal(seed).unwrap();
    let (mut rng, mut states) = (seeded(seed, 0), Vec::new());
    let mut last = None;
    while let Some(seat) = so_far.turn() {
        assert!(seat < so_far.game().seats() && so_far.winners().is_empty());
        let play = so_far.game().random_move(&mut rng).unwrap();
        assert_eq!(so_far.game().parse(&play.to_string()).unwrap(), play);
        so_far.play(&play, None).unwrap();
        each_game!(so_far.game(), game => game.check_invariant());
        // No game allows the same move twice in a row.
        let state = so_far.state();
        assert!(so_far.play(&play, None).is_err());
        assert_eq!(so_far.state(), state, "an illegal move changes nothing");
        states.push(state);
        last = Some(play);
    }
    assert!(!so_far.winners().is_empty());
    assert_eq!(so_far.play(&last.unwrap(), None).unwrap_err().kind, ErrorKind::GameOver);
    let record = so_far.record_text();
    for state in states.iter().rev().step_by(3) {
        assert_eq!(&AnyPlaythrough::from_record(&record, Some(state.played)).unwrap().state(), state);
    }
    assert_eq!(AnyPlaythrough::from_record(&record, None).unwrap().record_text(), record);
    let mut redone = AnyPlaythrough::from_rules(rules).unwrap();
    for entry in &so_far.record().moves {
        redone.redo_text(&entry.0.play, entry.0.ms).unwrap();
    }
    assert_eq!((redone.state(), redone.record_text()), (so_far.state(), so_far.record_text()));
    record
}

#[test]
fn random_games_replay_as_they_were_played() {
    for rules in presets::all().map(|preset| preset.rules).chain(VARIANTS.iter().copied()) {
        println!("{rules}");

        let records = [0, 1, 2, 0].map(|seed| play_out(rules, seed));
        assert_eq!(records[0], records[3], "a seed gives one game");
    }
}
