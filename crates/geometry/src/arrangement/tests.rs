//! Counting, ranking and listing share no method, so each checks the others.

use itertools::Itertools;
use partita_core::Budget;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::Rational;
use crate::number::{power_of_ten, ratio};

fn arrangement(rows: impl IntoIterator<Item = Vec<Rational>>) -> Arrangement {
    Arrangement::new(rows.into_iter().filter_map(|row| Hyperplane::new(row).ok()).collect()).unwrap()
}

fn whole(rows: impl IntoIterator<Item = Vec<i64>>) -> Arrangement {
    arrangement(rows.into_iter().map(|row| row.into_iter().map(Rational::from).collect()))
}

fn count(arrangement: &Arrangement) -> CellCount {
    arrangement.count(&Budget::default()).unwrap()
}

fn check_against_listing(arrangement: &Arrangement) {
    let cells = arrangement.cells().collect_vec();
    assert!(cells.is_sorted_by(|a, b| a.signs.to_string() < b.signs.to_string() && a.signs < b.signs));
    for cell in &cells {
        let point = cell.point();
        for (hyperplane, side) in arrangement.hyperplanes().iter().zip(cell.signs.sides()) {
            assert!(hyperplane.value(&point) * Rational::from(side.sign()) > Rational::ZERO);
        }
    }
    let (count, bounded) = (count(arrangement), cells.iter().filter(|cell| cell.is_bounded()).count());
    assert_eq!((count.regions(), count.bounded()), (cells.len().into(), bounded.into()), "{arrangement:?}");
    let plus = |row| cells.iter().filter(|cell| cell.signs.side(row) == Side::Plus).count();
    let ranks = arrangement.distinct().map(|row| plus(row).min(cells.len() - plus(row)) as u64).collect();
    assert_eq!(arrangement.ranks(&Budget::default()), Ok(Ranks { cells: cells.len() as u64, ranks }));
}

#[test]
fn counts_and_ranks_agree_with_the_listed_cells() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(3);
    for round in 0..600 {
        let dimension = [1, 2, 2, 2, 3, 3, 4, 5][round % 8];
        let reach = [1, 1, 2, 3, 1 << 20, (1 << 31) - 1, 1 << 60][round % 7];
        let (rows, central) = (rng.random_range(1..=if dimension > 2 { 7 } else { 14 }), round % 5 == 0);
        let mut entry =
            |column| if central && column == dimension { 0 } else { rng.random_range(-reach..=reach) };
        let rows = (0..rows).map(|_| (0..=dimension).map(&mut entry).collect_vec());
        check_against_listing(&whole(rows.chain([(0..=dimension).map(|i| i64::from(i == 0)).collect()])));
    }
}

#[test]
fn coincidences_and_near_misses_survive_awkward_coordinates() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(4);
    for round in 0..120 {
        let scale = power_of_ten([0, 9, -17, 140, -200, 330, -330][round % 7]);
        let (shear, shift) =
            (ratio(rng.random_range(1..1 << 40), 1 << 38), ratio(rng.random_range(-9..9), 7));
        let miss = power_of_ten([-9, -10, -15, -40][round % 4]);
        let rows = (0..10).map(|_| {
            let [a, b, c, error] = [2, 2, 2, 1].map(|reach| Rational::from(rng.random_range(-reach..=reach)));
            vec![a.clone(), &a * &shear + b, (c + a * &shift + error * &miss) * &scale]
        });
        check_against_listing(&arrangement(rows));
    }
}

#[test]
fn many_lines_are_shared_among_threads() {
    let grid = whole((0..150).flat_map(|k| [vec![1, 0, k], vec![0, 1, k]]));
    assert_eq!(count(&grid).regions(), (151u32 * 151).into());
    assert_eq!(grid.ranks(&Budget::default()).unwrap().ranks[..4], [151, 151, 302, 302]);
    let spent = Budget::default().with_timeout(std::time::Duration::ZERO);
    assert!(grid.count(&spent).is_err() && grid.ranks(&spent).is_err());
    assert_eq!(
        (grid.cells_up_to(1 << 20), grid.cells_up_to(99)),
        (Ok(151 * 151), Err((151u32 * 151).into()))
    );
}

#[test]
fn famous_arrangements_have_their_known_counts() {
    let resonance = whole((1..64).map(|set| (0..7).map(|i| set >> i & 1).collect()));
    assert_eq!(count(&resonance).regions(), 1_066_044u32.into());
    let difference = |i, j| (0..=12).map(|k| i64::from(k == i) - i64::from(k == j)).collect();
    let braid = whole((0..12).tuple_combinations().map(|(i, j)| difference(i, j)));
    assert_eq!(count(&braid).regions(), 479_001_600u32.into());
    let slabs =
        whole((0..160).map(|row| (0..80).map(|i| i64::from(i == row / 2)).chain([row % 2]).collect()));
    assert_eq!((count(&slabs).regions(), count(&slabs).bounded()), (UBig::from(3u8).pow(80), UBig::ONE));
    assert!(slabs.cells_up_to(1000).is_err());
}

#[test]
fn general_position_means_no_parallels_and_no_triple_points() {
    let general =
        |third: [i64; 3]| count(&whole([vec![1, 0, 0], vec![0, 1, 0], third.to_vec()])).general_position();
    assert_eq!([[1, 1, 1], [1, 1, 0], [1, 0, 1]].map(general), [true, false, false]);
    assert_eq!((general_count(4, 50), general_count(9, 2)), (251_176u32.into(), 4u8.into()));
}

#[test]
fn repeats_and_ragged_rows_are_found() {
    assert_eq!(whole([vec![1, 2, 3], vec![1, 0, 0], vec![-2, -4, -6]]).repeats().collect_vec(), [(2, 0)]);
    let rows = [2, 3].map(|width| Hyperplane::new(vec![Rational::ONE; width]).unwrap());
    assert_eq!(
        Arrangement::new(rows.into()),
        Err(ArrangementError::Ragged { row: 1, found: 3, expected: 2 })
    );
}

#[test]
fn halves_that_were_dropped_give_the_same_cells() {
    let rows = (1..=7i64).map(|k| [k % 3 - 1, k * k % 5 - 2, 1, k % 2].map(Into::into).to_vec());
    let arrangement = Arrangement::new(rows.map(|row| Hyperplane::new(row).unwrap()).collect()).unwrap();
    let with_room = |room| {
        let mut cells = arrangement.cells();
        cells.room = room;
        cells.map(|cell| (cell.point(), cell.signs)).collect_vec()
    };
    let all = with_room(usize::MAX);
    assert!(all.len() > 30 && with_room(0) == all && with_room(2000) == all);
}

/// Rows with every order and every sign of the entries of some others, as far as `signs` allows.
fn symmetric_rows(seeds: &[Vec<i64>], signs: &[i64]) -> Vec<Vec<i64>> {
    let orbit = |row: &Vec<i64>| {
        let (offset, normal) = row.split_last().unwrap();
        let orders = normal.iter().permutations(normal.len());
        let signed = orders.flat_map(|order| {
            order.into_iter().map(|x| signs.iter().map(move |sign| sign * x)).multi_cartesian_product()
        });
        signed.map(|normal| [normal, vec![*offset]].concat()).unique().collect_vec()
    };
    seeds.iter().flat_map(orbit).collect()
}

#[test]
fn counting_by_orbits_agrees_with_deletion_and_restriction_in_any_coordinates() {
    use rand::seq::SliceRandom;
    let (mut rng, budget) = (rand_chacha::ChaCha8Rng::seed_from_u64(5), Budget::default());
    let mut counted = 0;
    for round in 0..40 {
        let (dimension, signs) = if round % 2 == 0 { (4, &[1, -1][..]) } else { (5, &[1][..]) };
        let mut seed =
            || (0..=dimension).map(|k| if k == 0 { 1 } else { rng.random_range(0..=1) }).collect_vec();
        let mut rows = symmetric_rows(&[seed(), seed(), seed()], signs);
        rows.shuffle(&mut rng);
        // A shear and a stretch hide the symmetries, and change the rows' coprime scales.
        for row in rows.iter_mut().filter(|_| round % 4 >= 2) {
            (row[0], row[1]) = (2 * row[0] + 4 * row[2], 3 * row[1] - 3 * row[0]);
        }
        let table = whole(rows).table(usize::MAX);
        let slow = count::Counter::new(&budget).betti(&table, 0).unwrap();
        let spans = slow.get(dimension).is_some_and(|last| !last.is_zero());
        if let Some(mut orbits) = spans.then(|| orbits::OrbitCount::of(&table, &budget)).flatten() {
            let outcome = orbits.advance(&partita_core::Meter::new(&budget, u64::MAX));
            assert!(matches!(outcome, orbits::Outcome::Counted(betti) if betti == slow), "{round}");
            counted += 1;
        }
    }
    assert!(counted >= 30, "{counted}");
}

#[test]
fn the_whole_group_is_found_even_where_the_rows_have_unequal_lengths() {
    let order = |rows: Vec<Vec<i64>>| {
        let table = whole(rows).table(usize::MAX).big_entries();
        let vectors =
            table.chunks(5).flat_map(|row| &row[..4]).map(|x| i64::try_from(x).unwrap()).collect_vec();
        symmetry::Symmetries::of(&vectors, 4, &Budget::default()).map(|group| group.order())
    };
    let seeds = [vec![1, 0, 0, 0, 0], vec![1, 1, 0, 0, 0], vec![1, 1, 1, 1, 0]];
    // The Weyl group of B₄, and that of F₄ with its exchange of long and short roots, both without −1.
    assert_eq!(order(symmetric_rows(&seeds[..2], &[1, -1])), Some(192.0));
    assert_eq!(order(symmetric_rows(&seeds, &[1, -1])), Some(1152.0));
    assert_eq!(order((1..30).map(|k| vec![1, k, k * k % 31, k * k * k % 37, 0]).collect()), None);
}

#[test]
fn cells_are_adjacent_exactly_where_one_hyperplane_parts_them() {
    let rows = [[1, 0, 0, 0], [0, 1, 0, 1], [-2, 0, 0, 0], [1, 1, 1, 0], [1, 1, 0, 1], [0, 1, 0, 2]];
    let (arrangement, budget) = (whole(rows.map(Vec::from)), Budget::default());
    let cells = arrangement.cell_names(&budget).unwrap();
    let parting = |a: usize, b: usize| {
        arrangement.distinct().filter(|&row| cells[a].side(row) != cells[b].side(row)).collect_vec()
    };
    let edges = arrangement.adjacencies(&cells, &budget).unwrap();
    assert!(
        edges.iter().all(|edge| parting(edge.plus, edge.minus) == [edge.row]
            && cells[edge.plus].side(edge.row) == Side::Plus)
    );
    assert_eq!(
        edges.len(),
        (0..cells.len()).tuple_combinations().filter(|&(a, b)| parting(a, b).len() == 1).count()
    );
}
