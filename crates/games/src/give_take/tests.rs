use partita_core::{ErrorKind, Fault, Result, json, seeded};
use partita_geometry::Rational;

use super::families::Family;
use super::*;
use crate::Game;

fn start(keys: &str) -> Result<GiveTake> {
    GiveTake::start(json::read(&format!(r#"{{"game": "give_take", {keys}}}"#))?)
}

fn play(game: &mut GiveTake, moves: &[&str]) -> Result<()> {
    moves.iter().try_for_each(|text| game.play(&game.parse(text)?, None))
}

const TWO_CELLS: &str = r#""hyperplanes": [[1, 0]], "pebbles": {"+": 2, "-": 1}, "rounds": 2"#;
const STRIP: &str = r#""hyperplanes": [[1, 0], [1, 1]]"#;

#[test]
fn bob_wins_on_an_empty_cell_and_alice_by_lasting() {
    for (moves, winner) in [
        (&["line 1", "take -"][..], BOB),
        (&["line 1", "take +", "LINE 1", "take −"], ALICE),
        (&["line 1", "take +", "line 1", "take +"], BOB),
    ] {
        let mut game = start(TWO_CELLS).unwrap();
        play(&mut game, moves).unwrap();
        assert_eq!((game.winners(), game.turn()), (vec![winner], None));
        assert_eq!(game.scores()[winner], Rational::ONE);
        assert_eq!(play(&mut game, &["line 1"]).unwrap_err().kind, ErrorKind::GameOver);
    }
}

#[test]
fn an_illegal_move_names_its_fault_and_changes_nothing() {
    let mut game = start(&format!(r#"{STRIP}, "budget": 5"#)).unwrap();
    for (text, kind, named) in [
        ("line 1", "out_of_turn", "place"),
        ("place ++=2 +-=2 --=2", "over_budget", "6"),
        ("place ++=2 +-=0 --=2", "empty_cell", "+-"),
        ("place ++=2 --=2", "missing_cell", "+-"),
        ("place ++=1 -+=1 --=2", "no_such_cell", "-+"),
        ("place ++=1 ++=1 --=1", "repeated", "++"),
    ] {
        let (before, error) = (game.position(), play(&mut game, &[text]).unwrap_err());
        assert_eq!((&*error.kind.to_string(), error.fault, game.position()), (kind, Fault::Wrong, before));
        assert!(error.to_string().contains(named), "{error}");
    }
    play(&mut game, &["place ++ = 2, +-=1, --=2"]).unwrap();
    assert_eq!(play(&mut game, &["line 3"]).unwrap_err().kind, ErrorKind::NoSuchLine);
    for text in ["line 0", "line", "take", "take +-", "place ++=-1", "place ++", "pass"] {
        assert_eq!(game.parse(text).unwrap_err().fault, Fault::Unusable, "{text}");
    }
}

#[test]
fn bad_rules_are_named() {
    for (keys, named) in [
        (format!(r#"{STRIP}, "pebbles": {{"++": 1, "+-": -2, "--": 1}}"#), "cell +- has `-2`"),
        (format!(r#"{STRIP}, "pebbles": {{"++": 1, "+-": 1.5, "--": 1}}"#), "cell +- has `1.5`"),
        (format!(r#"{STRIP}, "pebbles": {{"+++": 1}}"#), "`+++` is no cell"),
        (format!(r#"{STRIP}, "budget": 2"#), "each of 3 cells"),
        (STRIP.into(), "needs 5"),
        (r#""hyperplanes": [[1, 2], [-2, -4]], "budget": 9"#.into(), "rows 1 and 2"),
        (r#""hyperplanes": [[1, 2], [0, 1]], "budget": 9"#.into(), "hyperplanes[1]"),
        (r#""hyperplanes": [[1, 2], [1, 1, 1]], "budget": 9"#.into(), "row 2 has 3"),
    ] {
        let error = start(&keys).unwrap_err();
        assert!(error.fault == Fault::Unusable && error.to_string().contains(named), "{error}");
    }
}

#[test]
fn random_games_keep_the_pebbles_in_step_with_the_rounds() {
    for seed in 0..40 {
        let mut rng = seeded(seed, 0);
        let rules = Rules::on(families::random(4, 1 + seed as usize % 3, 3, &mut rng));
        let mut game = GiveTake::start(Rules { budget: Some(150), rounds: 12, ..rules }).unwrap();
        let mut first = None;
        while game.turn().is_some() {
            let play = game.random_move(&mut rng).unwrap();
            assert_eq!(game.parse(&play.to_string()).as_ref(), Ok(&play));
            game.play(&play, None).unwrap();
            first.get_or_insert_with(|| game.pebbles().to_vec());
        }
        let first = first.unwrap();
        assert_eq!(first.iter().sum::<i64>(), 150);
        for ((cell, now), then) in game.board().cells().iter().zip(game.pebbles()).zip(first) {
            let taken =
                game.history().iter().filter(|round| cell.side(round.line) == round.take).count() as i64;
            assert_eq!(*now, then - taken + (game.history().len() as i64 - taken));
        }
        assert_eq!(read::position(&game.position().to_string(), &Default::default()), game.current());
    }
}

#[test]
fn plain_text_is_read_as_people_save_it() {
    let clean = read::arrangement(r#"{"hyperplanes": [[1, 0, 0.5], [-2, "1/3", 1]]}"#).unwrap();
    for text in [
        "1 0 0.5\n-2 1/3 1",
        "\u{feff}My lines\r\na,b,c\r\n1,0,0.5,\r\n,,,\r\n\"-2\", \"1/3\", \"1\"\r\n",
        "a1;a2;b\n1;0;0,5\n\n-2;1/3;1 # steep",
        "1\t0\t0,5\r-2\t1/3\t1",
        "1 0 0,5\n−2 1/3 1",
        ",a,b,c\n0,1,0,0.5\n1,-2,1/3,1",
        ",0,1,2\n7,1,0,0.5\n3,-2,1/3,1",
        "\ta\tb\tc\n0\t1\t0\t0.5\n1\t-2\t1/3\t1",
        "\"\",\"a\",\"b\",\"c\"\n\"1\",1,0,0.5\n\"2\",-2,1/3,1",
        ",Unnamed: 0,a,b,c\n0,0,1,0,0.5\n1,1,-2,1/3,1",
        "Name;a;b;c\nwall;1;0;0,5\nroof;-2;1/3;1",
        "a,b,c,Remarks\n1,0,0.5,checked in May\n-2,1/3,1,",
        "Line arrangement notes\n1 0 0.5\n-2 1/3 1",
        "c,b,a\n0.5,0,1\n1,1/3,-2",
        "b a1 a2\n0.5 1 0\n1 -2 1/3",
        ",My lines,,\n,1,0,0.5\n,-2,1/3,1",
        "1,0,\"0,5\"\n-2,1/3,1",
        "\"1 0 0.5\"\n\"-2 1/3 1\"",
        "#### 2 ####\n#A,B,C\n#TODO!\n#1,1,1\n1 0 0.5 #1\n-2 1/3 1 #OK",
        "[1, 0, 0.5],\n[-2, 1/3, 1]",
        "[[1, 0, 0.5], [-2, \"1/3\", 1]]",
    ] {
        assert_eq!(read::arrangement(text).as_ref(), Ok(&clean), "{text}");
    }
    for (text, named) in [
        ("1 0 0\n\n0 0 1", "line 3: the normal is zero"),
        ("1 0 0\n1 1", "line 2: this row has 2 numbers"),
        ("l 0 0\n0 1 0", "line 1: `l` is not a number"),
        ("NaN NaN 0\n0 1 0", "line 1: `NaN`"),
        ("1,,2", "line 1: a field is empty"),
        ("1;1,234;2", "ambiguous"),
        ("1;0;0,5\n1;1;1.200", "line 2: `1.200` is ambiguous beside `0,5`"),
        ("# nothing", "no hyperplanes"),
        ("a,b,c\n", "no rows"),
        ("a,b,c\n1,1,\n2,1,", "3 titles"),
        ("a,c,b\n1,1,0", "which is the offset"),
        ("1,0,0\r#DIV/0!,1,1", "line 2: `#DIV/0!` is not a number"),
        ("1;2;#NV\n3;1;#NV", "line 1: `#NV`"),
        ("1\t0\t0\n#N/A\t#N/A\t#N/A", "line 2: `#N/A`"),
        ("1,0,0\n####,1,1", "line 2: `####`"),
        ("NA,NA,1\n0,1,0", "line 1: `NA`"),
        ("\"1,200\",0,1", "ambiguous"),
        ("  a b c\n0 1 0 0\n1 0 1 0", "may be an index"),
        (r#"{"hyperplanes": [[1, 0, 0]], "dimension": 3}"#, "dimension 3"),
        (r#"{"hyperplanes": [], "dimension": 0}"#, "at least 1"),
        (r#"{"hyperplane": []}"#, "did you mean `hyperplanes`"),
    ] {
        let error = read::arrangement(text).unwrap_err();
        assert!(error.to_string().contains(named), "{error}");
    }
}

#[test]
fn families_have_their_known_counts() {
    for lines in (1usize..40).chain([200]) {
        let general = 1 + lines * (lines + 1) / 2;
        for (family, cells) in [
            (Family::Random, general),
            (Family::Tangents, general),
            (Family::Grid, (lines / 2 + 1) * (lines.div_ceil(2) + 1)),
            (Family::Pencil, 2 * lines),
            (Family::Points, lines + 1),
        ] {
            let arrangement = family.make(Some(lines), None, &mut seeded(1, 0)).unwrap();
            assert_eq!(arrangement.cells_up_to(1 << 20), Ok(cells as u64), "{family:?} {lines}");
        }
    }
}

#[test]
fn the_one_dimensional_threshold_has_the_olympiad_formula() {
    for boxes in 2..30 {
        let board =
            Board::of(Family::Points.make(Some(boxes - 1), None, &mut seeded(0, 0)).unwrap()).unwrap();
        let formula =
            if boxes % 2 == 0 { boxes * (boxes + 4) / 4 } else { (boxes + 1) * (boxes + 3) / 4 - 1 };
        assert_eq!(board.threshold(), formula as i64);
    }
}

#[test]
fn classical_families_have_their_known_polynomials() {
    let polynomial = |family: Family, dimension| {
        let count = family
            .make(None, Some(dimension), &mut seeded(0, 0))
            .unwrap()
            .count(&Default::default())
            .unwrap();
        count.polynomial().map(|coefficient| i64::try_from(coefficient).unwrap()).collect::<Vec<_>>()
    };
    let with_roots = |roots: &[i64]| {
        let times = |p: Vec<i64>, root: &i64| {
            [&p[..], &[0]].concat().iter().zip([&[0], &p[..]].concat()).map(|(a, b)| a - root * b).collect()
        };
        roots.iter().fold(vec![1], times)
    };
    for (family, roots) in [
        (Family::Braid, &[0, 1, 2, 3, 4, 5][..]),
        (Family::Shi, &[0, 5, 5, 5, 5]),
        (Family::Catalan, &[0, 7, 8, 9, 10, 11]),
        (Family::B, &[1, 3, 5, 7, 9, 11]),
        (Family::D, &[1, 3, 5, 7, 4]),
        (Family::E, &[1, 4, 5, 7, 8, 11]),
        (Family::E, &[1, 5, 7, 9, 11, 13, 17]),
        (Family::E, &[1, 7, 11, 13, 17, 19, 23, 29]),
        (Family::F, &[1, 5, 7, 11]),
    ] {
        assert_eq!(polynomial(family, roots.len()), with_roots(roots), "{family:?}");
    }
    for (family, dimension, regions) in [
        (Family::Linial, 6, 2104),
        (Family::Semiorder, 6, 38_703),
        (Family::Resonance, 7, 347_326_352),
        (Family::Threshold, 6, 15_028_134),
    ] {
        assert_eq!(polynomial(family, dimension).iter().map(|x| x.abs()).sum::<i64>(), regions, "{family:?}");
    }
    for (name, _) in super::families::FAMILIES {
        serde_json::from_value::<Family>(name.into()).unwrap();
    }
}
