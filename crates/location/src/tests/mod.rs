//! Every fast path against a slow, obvious one, on small random maps.

mod fixture;

use std::f64::consts::{PI, TAU};

use itertools::Itertools;
use partita_core::{Budget, Termination, seeded};
use partita_geometry::plane::Vector;
use rand::RngExt;

use fixture::{ALL, EUCLIDEAN, US, customers, maps, query, square, star};
pub use fixture::{Kind, Map};

use super::*;

#[test]
fn catchments_of_a_density_match_a_fine_grid() {
    for (map, _, name) in maps(40, &[Kind::Area, Kind::Tracts]) {
        let (samples, shares) = (map.instance.samples(&map.demand, 20_000), map.allocation.shares());
        let total: f64 = samples.iter().map(|sample| sample.weight).sum();
        assert!(
            (shares.sites.iter().map(|tally| tally.amount).sum::<f64>() + shares.unserved - total).abs()
                < 1e-6 * total,
            "{name}"
        );
        for (fast, slow) in shares.sites.iter().zip(map.slow_tallies(&samples)) {
            assert!((fast.amount - slow.amount).abs() < 0.01 * total, "{name}: {fast:?} {slow:?}");
            assert!((fast.travel - slow.travel).abs() < 0.06 * total, "{name}: {fast:?} {slow:?}");
            assert!(slow.amount < 1e-6 || slow.worst < fast.worst + 0.2, "{name}: {fast:?} {slow:?}");
        }
    }
}

#[test]
fn catchments_of_points_match_asking_every_site() {
    for (map, _, name) in maps(60, &[Kind::Points]) {
        for (fast, slow) in
            map.allocation.shares().sites.iter().zip(map.slow_tallies(&map.instance.samples(&map.demand, 0)))
        {
            assert!(
                (fast.amount - slow.amount).abs()
                    + (fast.travel - slow.travel).abs()
                    + (fast.worst - slow.worst).abs()
                    < 1e-9,
                "{name}"
            );
        }
    }
}

#[test]
fn a_trial_site_gains_what_opening_it_would() {
    for (map, _, name) in maps(30, &ALL) {
        for point in map.probes(3).into_iter().chain([Vector([4.0, -2.0])]) {
            let (tried, opened) = (map.problem().gain(&point.into()), map.gain(&[point]));
            assert!((tried - opened).abs() < 1e-7, "{name} at {point:?}: {tried} {opened}");
            let losses = map.allocation.losses(&point.into());
            let own: f64 = map
                .sites
                .iter()
                .zip(&losses.sites)
                .filter(|(site, _)| site.1 == US)
                .map(|(_, loss)| loss)
                .sum();
            assert!((losses.total() - own - opened).abs() < 1e-7, "{name} at {point:?}");
        }
    }
}

#[test]
fn opening_and_closing_match_a_fresh_allocation() {
    for (map, _, name) in maps(30, &ALL) {
        let (mut rng, mut allocation) = (seeded(1, 0), map.allocation.clone());
        let spots = map.problem().random_spots(&mut rng).take(12).collect_vec();
        let sites = allocation.open(&spots[..4], US).unwrap();
        sites.iter().for_each(|&site| _ = allocation.close(site).unwrap());
        for (spot, &site) in spots[4..].iter().zip(sites.iter().cycle()) {
            if allocation.owner(site).is_some() {
                allocation.close(site).unwrap();
            }
            allocation.reopen(site, spot).unwrap();
            let open =
                allocation.open_sites().map(|site| (allocation.spot(site), allocation.owner(site).unwrap()));
            let fresh = Allocation::new(&map.instance, &map.demand, open).unwrap();
            let (kept, made) = (allocation.shares(), fresh.shares());
            for (site, tally) in allocation.open_sites().zip(&made.sites) {
                assert!(
                    (kept.sites[site].amount - tally.amount).abs()
                        + (kept.sites[site].travel - tally.travel).abs()
                        < 1e-6,
                    "{name}"
                );
            }
            assert!((kept.unserved - made.unserved).abs() < 1e-6, "{name}");
        }
    }
}

#[test]
fn the_gradient_matches_differences() {
    for (map, _, name) in maps(30, &[Kind::Area, Kind::Tracts]) {
        for spot in map
            .problem()
            .random_spots(&mut seeded(2, 0))
            .take(5)
            .filter(|spot| map.instance.region.outline().depth(spot.planar()) > 1e-3)
        {
            let gradient = map.allocation.gain_and_gradient(&spot, &Capture::by(US)).gradient.unwrap();
            for axis in [Vector([1.0, 0.0]), Vector([0.0, 1.0])] {
                let [ahead, behind] =
                    [1e-5, -1e-5].map(|step| map.problem().gain(&spot.moved(axis.resized() * step)));
                assert!(
                    ((ahead - behind) / 2e-5 - gradient.dot(axis)).abs() < 1e-4 * (1.0 + gradient.length()),
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn no_probe_beats_the_best_site() {
    for (index, (map, kind, name)) in maps(40, &EUCLIDEAN).enumerate() {
        let map = map.spaced([0.0, 2.0][index % 2]);
        let placement = map.place(&query(1));
        let (best, gain) = (placement.sites[0], |point: Vector| map.problem().gain(&point.into()));
        let gap = if kind == Kind::Points { 0.0 } else { 1e-4 };
        assert!(
            placement.bound <= best.gain * (1.0 + gap) + 1e-9 && best.gain <= placement.bound + 1e-9,
            "{name}: {placement:?}"
        );
        assert!(
            map.probes(40).into_iter().all(|probe| gain(probe) <= placement.bound + 1e-9),
            "{name}: {placement:?}"
        );
        for turn in 0..6 {
            let moved = best.at + Vector::from_angle(f64::from(turn)) * (0.99 * best.slack);
            assert!(map.is_legal(moved) && (gap > 0.0 || gain(moved) >= best.gain - 1e-9), "{name}");
        }
    }
}

#[test]
fn a_bound_holds_however_soon_the_search_stops() {
    let mut stopped = 0;
    for (index, (map, _, name)) in maps(8, &ALL).enumerate() {
        let map = map.spaced([0.0, 2.0][index % 2]);
        let probed =
            map.probes(16).into_iter().map(|probe| map.problem().gain(&probe.into())).fold(0.0, f64::max);
        for work in [0, 3, 300] {
            let optimum = BestPoint::new(1e-6).search(&map.problem(), &Budget::new(0).with_work(Some(work)));
            assert!(optimum.bound.unwrap() >= probed - 1e-9, "{name} after {work}: {optimum:?} {probed}");
            assert!(
                optimum
                    .best
                    .is_none_or(|best| map.constraints.spacing <= map.allocation.clearance(&best.spot)),
                "{name}"
            );
            stopped += usize::from(optimum.termination == Termination::OutOfWork);
        }
    }
    assert!(stopped > 20);
}

#[test]
fn the_best_geodesic_site_is_as_good_as_any_probe() {
    for (index, (map, kind, name)) in maps(6, &[Kind::GeodesicArea, Kind::GeodesicPoints]).enumerate() {
        let map = map.spaced([0.0, 0.0, 2.0][index % 3]);
        let placement = place(
            &map.problem(),
            &PlacementQuery { gap: 0.02, runners_up: 0, ..query(1) },
            &Budget::new(0).with_work(Some(3000)),
        )
        .unwrap();
        let probed =
            map.probes(25).into_iter().map(|probe| map.problem().gain(&probe.into())).fold(0.0, f64::max);
        let (best, share) = (placement.sites[0], if kind == Kind::GeodesicArea { 0.98 } else { 1.0 });
        assert!(
            map.is_legal(best.at) && best.gain >= share * probed - 1e-9 && placement.bound >= probed - 1e-9,
            "{name}: {placement:?} {probed}"
        );
    }
}

#[test]
fn a_pair_for_point_demand_is_exact() {
    for (map, _, name) in maps(40, &[Kind::Points]) {
        let won = |probe: Vector| {
            let mut won = Vec::new();
            map.allocation.each_won(&probe.into(), &Capture::by(US), |customer, worth| {
                won.push((customer.customer, worth.to_bits()))
            });
            won
        };
        let sets = map.probes(50).into_iter().map(won).unique().collect_vec();
        let pairs = sets.iter().cartesian_product(&sets);
        let slow = pairs
            .map(|(a, b)| a.iter().chain(b).unique().map(|won| f64::from_bits(won.1)).sum::<f64>())
            .fold(0.0, f64::max);
        let placement = map.place(&query(2));
        let fast = map.gain_of(&placement);
        assert!(
            fast >= slow - 1e-9 && (placement.bound - fast).abs() < 1e-9,
            "{name}: {fast} {slow} {placement:?}"
        );
    }
}

#[test]
fn candidates_match_trying_every_combination() {
    for (map, _, name) in maps(20, &[Kind::Tracts, Kind::Points, Kind::GeodesicPoints]) {
        let map = map.spaced(3.0);
        let candidates = map.probes(5).into_iter().take(8).collect_vec();
        let placement = map.place(&PlacementQuery { candidates: Some(&candidates), ..query(3) });
        let is_apart =
            |trio: &Vec<Vector>| trio.iter().tuple_combinations().all(|(&a, &b)| a.distance(b) >= 3.0);
        let slow = candidates
            .iter()
            .copied()
            .combinations(3)
            .filter(is_apart)
            .map(|trio| map.gain(&trio))
            .reduce(f64::max);
        assert_eq!(placement.sites.len() == 3, slow.is_some(), "{name}");
        assert!(
            slow.is_none_or(
                |slow| (map.gain_of(&placement) - slow).abs() < 1e-7 && (placement.bound - slow).abs() < 1e-7
            ),
            "{name}"
        );
    }
}

#[test]
fn distances_have_their_closed_forms() {
    let [whole, disc] = [f64::INFINITY, 3.0]
        .map(|reach| Map::square(&[[5.0, 5.0]], Demand::Uniform, reach).allocation.shares().sites[0]);
    assert!((whole.travel / whole.amount - 10.0 * (2f64.sqrt() + 1f64.asinh()) / 6.0).abs() < 1e-12);
    assert!((whole.worst - 50f64.sqrt()).abs() < 1e-12);
    assert!(
        (disc.amount - 9.0 * PI).abs() < 1e-12
            && (disc.travel / disc.amount - 2.0).abs() < 1e-12
            && disc.worst == 3.0
    );
}

#[test]
fn discs_that_only_touch_are_not_both_won() {
    let at_the_site =
        Map::square(&[[5.0, 5.0]], customers(&[(2.0, 5.0, 3.0), (9.0, 5.0, 2.0)]), f64::INFINITY);
    let elsewhere = Map::square(&[], customers(&[(2.0, 5.0, 3.0), (6.0, 5.0, 2.0)]), 2.0 - 1e-8);
    let barely = Map::square(&[[5.0, 5.0]], customers(&[(2.0, 5.0, 3.0), (9.0, 5.001, 2.0)]), f64::INFINITY);
    for (map, want) in [(at_the_site, 3.0), (elsewhere, 3.0), (barely, 5.0)] {
        let placement = map.place(&query(1));
        assert_eq!((placement.sites[0].gain, placement.bound), (want, want));
    }
}

#[test]
fn a_worthless_cell_does_not_hold_up_the_runners_up() {
    let tracts =
        DensityField::of_tracts(vec![(vec![square(1.0, 3.0)], 100.0), (vec![square(7.0, 9.0)], 10.0)]);
    let placement =
        Map::square(&[[2.0, 4.0], [5.0, 5.0], [8.0, 1.0]], Demand::Density(tracts), 0.9).place(&query(1));
    assert!(!placement.runners_up.is_empty(), "{placement:?}");
    assert!((placement.sites[0].gain / (25.0 * 0.81 * PI) - 1.0).abs() < 1e-4, "{placement:?}");
}

#[test]
fn the_point_is_deep_in_the_area_that_wins_its_customers() {
    let map = Map::square(&[[2.0, 5.0]], customers(&[(3.0, 5.0, 10.0), (9.0, 5.0, 1.0)]), f64::INFINITY);
    assert!(map.place(&query(1)).sites[0].slack > 0.99);
}

#[test]
fn two_sites_beat_the_greedy_pair() {
    let map = Map::square(
        &[],
        customers(&[(1.0, 5.0, 2.0), (3.5, 5.0, 3.0), (6.0, 5.0, 3.0), (8.5, 5.0, 2.0)]),
        1.5,
    );
    assert_eq!(map.gain_of(&map.place(&query(2))), 10.0);
    let map = Map::square(&[[3.0, 4.0]], Demand::Uniform, f64::INFINITY);
    assert!(map.gain_of(&map.place(&query(2))) > 99.99);
}

#[test]
fn one_defender_takes_the_centre_and_keeps_half() {
    let defence = defend(
        &Map::square(&[], Demand::Uniform, f64::INFINITY).problem(),
        &query(1),
        (2, 1),
        &Budget::new(0),
    )
    .unwrap();
    assert!(defence.at[0].distance(Vector([5.0, 5.0])) < 1e-3, "{defence:?}");
    assert!((defence.kept - 50.0).abs() < 1e-3 && defence.guaranteed > 49.99, "{defence:?}");
}

#[test]
fn defenders_stand_on_the_heaviest_customers() {
    let map = Map::square(
        &[],
        customers(&[(1.0, 1.0, 9.0), (2.0, 8.0, 1.0), (9.0, 9.0, 7.0), (7.0, 2.0, 2.0)]),
        f64::INFINITY,
    );
    assert_eq!(defend(&map.problem(), &query(2), (2, 2), &Budget::new(0)).unwrap().kept, 16.0);
}

#[test]
fn huff_shares_follow_size_over_distance_squared() {
    let map = Map::square(&[], customers(&[(2.0, 5.0, 30.0), (4.0, 5.0, 7.0)]), f64::INFINITY);
    let drawn = huff(&map.instance, &map.demand, &[Vector([1.0, 5.0]), Vector([4.0, 5.0])], &[1.0, 2.0], 2.0)
        .unwrap();
    assert!((drawn[0] - 20.0).abs() < 1e-12 && (drawn[1] - 17.0).abs() < 1e-12, "{drawn:?}");
}

#[test]
fn a_defender_finds_where_the_diagonals_of_four_customers_cross() {
    for seed in 0..8 {
        let corners = star(&mut seeded(seed, 0), Vector([5.0, 5.0]), [1.0, 4.0], 4);
        // The star's diagonals cross at its centre, so shear it to put that somewhere less round.
        let four = corners.iter().map(|at| (0.9 * at[0] + 0.07 * at[1], 0.83 * at[1], 1.0)).collect_vec();
        let map = Map::square(&[], customers(&four), f64::INFINITY);
        let defence = defend(&map.problem(), &query(1), (2, 1), &Budget::new(0)).unwrap();
        assert_eq!((defence.kept, defence.guaranteed), (2.0, 2.0), "{seed}: {defence:?}");
    }
}

#[test]
fn slender_cells_are_searched_together_with_the_same_result() {
    let along = |k: u32| f64::from(k) / 79.0;
    let line = (0..80).map(|k| [0.5 + 9.0 * along(k), 1.0 + 7.0 * along(k)]).collect_vec();
    let circle = (0..150)
        .map(|k| (Vector([5.0, 4.5]) + Vector::from_angle(TAU * f64::from(k) / 150.0) * 4.0).0)
        .collect_vec();
    for (sites, kind, spacing) in itertools::iproduct!([line, circle], 0..3, [0.0, 0.4]) {
        let mut rng = seeded(kind, 0);
        let demand = match kind {
            0 => Demand::Uniform,
            // A small tract across the sites puts the best spot right beside them.
            1 => Demand::Density(DensityField::of_tracts(vec![(
                vec![star(&mut rng, sites[37].into(), [0.3, 0.5], 6)],
                1.0,
            )])),
            _ => customers(
                &(0..30)
                    .map(|_| (rng.random_range(0.0..10.0), rng.random_range(0.0..10.0), 1.0))
                    .collect_vec(),
            ),
        };
        let map = Map::square(&sites, demand, f64::INFINITY).spaced(spacing);
        let crate::allocation::Catchments::Euclidean(cells) = &map.allocation.catchments else {
            unreachable!()
        };
        assert!(cells.are_slender());
        let mut cell_by_cell = BestPoint::in_cells(&map.problem(), &Vec::from_iter(0..sites.len()));
        cell_by_cell.gap = 1e-2;
        let [slow, fast] = [cell_by_cell, BestPoint::new(1e-3)]
            .map(|mut search| search.search(&map.problem(), &Budget::new(0)));
        assert_eq!(fast.termination, Termination::Proved, "{kind} {spacing}");
        let gain = |optimum: &Optimum| optimum.best.unwrap().gain;
        assert!(
            gain(&slow) <= fast.bound.unwrap() + 1e-9 && gain(&fast) <= slow.bound.unwrap() + 1e-9,
            "{slow:?} {fast:?}"
        );
    }
}

#[test]
fn a_defence_of_an_area_among_candidates_matches_trying_every_combination() {
    for (map, _, name) in
        maps(10, &[Kind::Area, Kind::Tracts]).filter(|(map, ..)| map.instance.reach.is_infinite())
    {
        let map = map.spaced(3.0);
        let candidates = map.probes(5).into_iter().take(7).collect_vec();
        let is_apart =
            |points: &[Vector]| points.iter().tuple_combinations().all(|(&a, &b)| a.distance(b) >= 3.0);
        let spots = |points: &[Vector]| points.iter().map(|&at| Spot::from(at)).collect_vec();
        let sure = |ours: Vec<Vector>| {
            let replies = candidates.iter().copied().powerset().take_while(|reply| reply.len() <= 2);
            let before = map.allocation.with(&spots(&ours), US).unwrap();
            let legal = replies.filter(|reply| is_apart(&[&ours[..], reply].concat()));
            legal
                .map(|reply| before.with(&spots(&reply), 2).unwrap().held()[US])
                .fold(f64::INFINITY, f64::min)
        };
        let pairs = candidates.iter().copied().combinations(2).filter(|ours| is_apart(ours));
        let Some(best) = pairs.map(sure).reduce(f64::max) else { continue };
        let query = PlacementQuery { candidates: Some(&candidates), ..query(2) };
        let defence = defend(&map.problem(), &query, (2, 2), &Budget::new(0)).unwrap();
        assert!(defence.proved && (defence.guaranteed - best).abs() < 1e-6, "{name}: {defence:?} {best}");
    }
}
