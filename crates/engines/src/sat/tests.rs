//! The reduction is checked on its boards alone, by scoring them and by searching them.

use std::collections::BTreeSet;

use itertools::Itertools;
use partita_core::{ErrorKind, seeded};
use partita_games::voronoi::Position;
use partita_geometry::geodesic::Diagram;
use partita_geometry::number::to_f64;
use partita_geometry::plane::Vector;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::layout::BarLayout;
use super::planar::SimpleGraph;
use super::*;

const PAPER: &str = "p cnf 4 3\n1 2 3 0\n-1 -3 -4 0\n-2 -3 4 0\n";
const UNSATISFIABLE: &str = "p cnf 2 3\n1 2 0\n-1 2 0\n-2 0\n";

fn reduce(text: &str, equal_counts: bool) -> Reduction {
    Reduction::new(Formula::parse(text).unwrap(), equal_counts).unwrap()
}

/// Scores an assignment, checks that it costs one room for each false clause, and says if it wins.
fn reaches_threshold(reduction: &Reduction, values: &[bool]) -> bool {
    let position = reduction.assign(values).unwrap();
    let (score, false_clauses) = (position.score(), reduction.formula().unsatisfied(values).len());
    let beyond_rooms = to_f64(&(&score.areas[1] - &reduction.threshold)) + 4.0 * false_clauses as f64;
    assert!((0.0..0.4).contains(&beyond_rooms), "{values:?} is off by {beyond_rooms}");
    assert!(score.error_bound.unwrap() < 1e-9 * score.total(), "bound {:?}", score.error_bound);
    assert_eq!(position.points_left(1), Some(0));
    let reaches = score.areas[1] >= reduction.threshold;
    assert_eq!(position.setting().winners(score), [usize::from(reaches)]);
    reaches
}

#[test]
fn exactly_the_satisfying_assignments_reach_the_threshold() {
    for equal_counts in [false, true] {
        let reduction = reduce(PAPER, equal_counts);
        let all = (0..16).map(|number| format!("{number:04b}"));
        let winning =
            all.filter(|text| reaches_threshold(&reduction, &reduction.formula().assignment(text).unwrap()));
        assert_eq!(winning.collect_vec().join(" "), "0010 0011 0100 0101 0111 1000 1001 1010 1100 1101");
        assert_eq!(reduction.points == reduction.position.sites().len(), equal_counts);
    }
}

#[test]
fn random_formulas_give_sound_boards() {
    let mut built = 0;
    for seed in 0..40 {
        let mut rng = seeded(seed, 0);
        let (variables, clauses) = (rng.random_range(1..8), rng.random_range(0..9));
        let mut clause = |_| {
            let length = rng.random_range(1..=3);
            (0..length)
                .map(|_| Literal { variable: rng.random_range(0..variables), value: rng.random() })
                .unique()
                .collect()
        };
        let formula = Formula { variables, clauses: (0..clauses).map(&mut clause).collect() };
        match Reduction::new(formula, seed % 2 == 0) {
            Ok(reduction) => {
                let values = (0..variables).map(|_| rng.random()).collect_vec();
                assert_eq!(
                    reaches_threshold(&reduction, &values),
                    reduction.formula().unsatisfied(&values).is_empty()
                );
                built += 1;
            }
            Err(error) => assert_eq!(error.kind, ErrorKind::NotPlanar, "seed {seed}: {error}"),
        }
    }
    assert!(built > 30);
}

/// For each triangle, the room that it is in. A room is a group of fat triangles that share corners.
fn rooms(diagram: &Diagram, unit: f64) -> Vec<Option<usize>> {
    let triangles = diagram.domain().triangles().collect_vec();
    let is_fat = |corners: &[Vector; 3]| {
        let [a, b, c] = corners;
        let (a, b, c) = (*a, *b, *c);
        (b - a).cross(c - a) * unit > 0.1 * a.distance(b).max(b.distance(c)).max(c.distance(a))
    };
    let fat = triangles.iter().positions(is_fat).collect_vec();
    let mut graph = SimpleGraph(vec![Vec::new(); triangles.len()]);
    for (&a, &b) in fat.iter().tuple_combinations() {
        if triangles[a].iter().any(|corner| triangles[b].contains(corner)) {
            graph.join(a, b);
        }
    }
    let groups = graph.components(|triangle| fat.contains(&triangle));
    (0..triangles.len()).map(|triangle| groups.iter().position(|group| group.contains(&triangle))).collect()
}

/// How many rooms there are, and sets of them such that no point takes from rooms outside one set.
fn takeable_sets(position: &Position) -> (usize, Vec<BTreeSet<usize>>) {
    let metric = position.setting().geodesic.as_ref().unwrap();
    let (diagram, unit) = (position.geodesic_diagram(metric).unwrap(), to_f64(metric.board().unit()));
    let (rooms, mut sets) = (rooms(&diagram, unit), BTreeSet::new());
    let mut cells = diagram.domain().triangles().enumerate().collect_vec();
    while let Some((triangle, corners)) = cells.pop() {
        let place = diagram.domain().place_in(triangle, Vector::mean(corners.into_iter()));
        let radius = corners.iter().map(|corner| corner.distance(place.at)).fold(0.0, f64::max);
        // A head start would carry a cell that holds a guard past the guard, both ways. A true point
        // cannot pass a guard in its corner, so there the cell's own corners and centre are tried.
        let guarded = diagram.distance(place) < 2.0 * radius;
        if radius * unit > if guarded { 0.25 } else { 1.0 } {
            cells.extend(partita_geometry::plane::bisected(corners).map(|part| (triangle, part)));
            continue;
        }
        let samples =
            corners.iter().map(|corner| diagram.domain().place_in(triangle, corner.lerp(place.at, 0.01)));
        let trials = match guarded && position.points_left(1) == Some(position.sites().len()) {
            true => samples.chain([place]).map(|place| diagram.trial(place)).collect(),
            false => vec![diagram.trial_around(place, radius)],
        };
        sets.extend(
            trials.iter().map(|trial| {
                trial.triangles().filter_map(|triangle| rooms[triangle]).collect::<BTreeSet<_>>()
            }),
        );
    }
    let largest = sets.iter().filter(|set| !sets.iter().any(|other| other != *set && set.is_subset(other)));
    (rooms.iter().flatten().unique().count(), largest.cloned().collect())
}

fn can_cover(left: &BTreeSet<usize>, sets: &[BTreeSet<usize>], points: usize) -> bool {
    let choices = |room: &&usize| sets.iter().filter(|set| set.contains(room)).count();
    let Some(room) = left.iter().min_by_key(choices) else { return true };
    points > 0
        && sets.iter().filter(|set| set.contains(room)).any(|set| can_cover(&(left - set), sets, points - 1))
}

#[test]
fn the_rooms_can_be_covered_only_if_the_formula_is_satisfiable() {
    for (text, satisfiable) in [(UNSATISFIABLE, false), ("p cnf 2 3\n1 2 0\n-1 2 0\n2 0\n", true)] {
        for equal_counts in [false, true] {
            let reduction = reduce(text, equal_counts);
            let (rooms, sets) = takeable_sets(&reduction.position);
            assert_eq!(rooms, reduction.rooms().count());
            assert_eq!(can_cover(&(0..rooms).collect(), &sets, reduction.points), satisfiable, "{sets:?}");
        }
    }
}

/// Whether some cyclic order of the edges at each vertex gives the faces that Euler's formula asks.
fn is_planar_by_trial(graph: &SimpleGraph) -> bool {
    let edges = graph.0.iter().map(Vec::len).sum::<usize>() / 2;
    let orders = |others: &Vec<usize>| {
        others[1..]
            .iter()
            .copied()
            .permutations(others.len() - 1)
            .map(|rest| [&others[..1], &rest].concat())
            .collect_vec()
    };
    graph.0.iter().map(orders).multi_cartesian_product().any(|rotation| {
        let darts = rotation.iter().enumerate().flat_map(|(a, others)| others.iter().map(move |&b| (a, b)));
        let (mut left, mut faces): (BTreeSet<_>, _) = (darts.collect(), 0);
        while let Some(&(mut a, mut b)) = left.first().cloned().as_ref() {
            while left.remove(&(a, b)) {
                (a, b) = (b, *rotation[b].iter().cycle().skip_while(|&&other| other != a).nth(1).unwrap());
            }
            faces += 1;
        }
        rotation.len() + faces == edges + 2
    })
}

#[test]
fn layouts_exist_for_planar_graphs_only_and_have_no_crossings() {
    let mut refused = 0;
    for seed in 0..120 {
        let (mut rng, mut graph) = (seeded(seed, 1), SimpleGraph(vec![Vec::new(); 8]));
        let mut pairs = (0..8).tuple_combinations::<(usize, usize)>().collect_vec();
        pairs.shuffle(&mut rng);
        for &(a, b) in &pairs[..rng.random_range(8..22)] {
            if graph.0[a].len() < 4 && graph.0[b].len() < 3 + b % 2 {
                graph.join(a, b);
            }
        }
        if graph.components(|_| true).len() > 1 {
            continue;
        }
        assert_eq!(graph.clone().biconnected().embed(0).is_some(), is_planar_by_trial(&graph), "seed {seed}");
        let Some(layout) = BarLayout::new(&graph) else {
            refused += 1;
            continue;
        };
        assert_eq!(2 * layout.legs.len(), graph.0.iter().map(Vec::len).sum::<usize>());
        let bars = (0..8).flat_map(|vertex| {
            (layout.bar(vertex).0..=layout.bar(vertex).1).map(move |column| (column, vertex))
        });
        let bars = bars.map(|(column, vertex)| (column, 2 * layout.rows[vertex]));
        let legs = layout.legs.iter().flat_map(|leg| {
            (2 * layout.rows[leg.ends[0]] + 1..2 * layout.rows[leg.ends[1]])
                .map(|height| (leg.column, height))
        });
        assert!(bars.chain(legs).all_unique(), "seed {seed}: {layout:?}");
    }
    assert!(refused > 5);
}

#[test]
fn a_formula_that_is_not_planar_names_its_clauses() {
    let formula = Formula::parse("p cnf 4 4\n1 2 3 0\n1 4 0\n-1 2 3 0\n1 -2 3 0").unwrap();
    let error = Reduction::new(formula, false).unwrap_err();
    assert!(
        error.kind == ErrorKind::NotPlanar && error.to_string().contains("clauses 1, 3 and 4 "),
        "{error}"
    );
}

#[test]
fn dimacs_is_read_as_people_write_it() {
    let clean = Formula::parse(PAPER).unwrap();
    for text in [
        "c the example\r\n\r\np  cnf  4  3 \r\n 1 2 3 0\r\nc more\r\n-1\t-3 -4 0\r\n-2 -3 4 0\r\n%\r\n0\r\n",
        "P CNF 4 3\r1 2 2 3 0 -1 -3\r-4 0 −2 -3 +4",
    ] {
        assert_eq!(Formula::parse(text).unwrap(), clean);
    }
    for (text, cause) in [
        ("", "no `p cnf"),
        ("1 2 0", "line 1: a formula starts with"),
        ("p cnf 0 0", "at least one variable"),
        ("p cnf 99999 1", "past the limit"),
        ("p cnf 2 1\n1 x 0", "line 2: `x` is not a literal"),
        ("p cnf 2 1\n1 -9223372036854775808 0", "no variable 9223372036854775808"),
        ("p cnf 4 1\n\n1 2 3 4 0", "line 3: clause 1 has more than three"),
        ("p cnf 2 2\n1 0 0", "clause 2 is empty"),
        ("p cnf 2 2\n1 0", "promises 2 clauses, and there are 1"),
        ("p cnf 2 1\n1 0\n2 0", "line 3: the `p` line promises 1 clause"),
    ] {
        let error = Formula::parse(text).unwrap_err();
        assert!(error.to_string().contains(cause), "{text:?}: {error}");
    }
    assert!(clean.assignment("010").is_err() && clean.assignment("0121").is_err());
}

#[test]
fn a_long_chain_is_refused_by_the_size_of_its_board() {
    let chain = |variables: usize| {
        let clauses = (2..variables).map(|k| format!("{} {k} {} 0\n", k - 1, k + 1)).join("");
        Reduction::new(
            Formula::parse(&format!("p cnf {variables} {}\n{clauses}", variables - 2)).unwrap(),
            false,
        )
    };
    assert!(chain(60).is_ok());
    assert!(chain(100).unwrap_err().to_string().contains("211508 corners, past the limit of 100000"));
}
