//! Every question against trying every choice.

mod town;

use itertools::{Itertools, iproduct};
use partita_core::{Budget, Cancel, ErrorKind, seeded};
use partita_geometry::plane::Vector;
use rand::RngExt;
use town::Town;

use crate::DiscreteObjective::{Capture, Center, Cover, Median};
use crate::*;

fn is_near(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 2e-9 * (1.0 + a.abs().min(b.abs()))
}

/// 1 if more is better, and −1 if less is.
fn sense(objective: DiscreteObjective) -> f64 {
    if matches!(objective, Median | Center) { -1.0 } else { 1.0 }
}

fn best_of(objective: DiscreteObjective, values: impl Iterator<Item = f64>) -> f64 {
    sense(objective) * values.map(|value| sense(objective) * value).fold(f64::NEG_INFINITY, f64::max)
}

/// One with no limit, two with little work, and one that is cancelled already.
fn budgets() -> [Budget; 4] {
    let cancel = Cancel::default();
    cancel.cancel();
    let budget = Budget::new(0);
    [
        budget.clone(),
        budget.clone().with_work(Some(0)),
        budget.clone().with_work(Some(1)),
        budget.with_cancel(&cancel),
    ]
}

/// A solution whose true value is `value`, where the best is `best`.
fn check(
    solution: &Solution,
    objective: DiscreteObjective,
    (value, best): (f64, f64),
    must_prove: bool,
    name: &str,
) {
    assert!(is_near(solution.value, value), "{name}: {solution:?} is worth {value}");
    assert!(
        sense(objective) * (solution.bound - best) >= -1e-10 * (1.0 + best),
        "{name}: {solution:?} against {best}"
    );
    assert!(solution.proved || !must_prove, "{name}: {solution:?}");
    assert!(
        !solution.proved || is_near(value, best) && is_near(solution.bound, best),
        "{name}: {solution:?} against {best}"
    );
}

#[test]
fn the_best_choice_matches_enumeration_and_a_bound_holds_whenever_it_stops() {
    let mut unproved = 0;
    let mut refused = 0;
    for seed in 0..200 {
        let town = Town::random(seed, 4);
        let count = 1 + seed as usize % 5;
        let choices = town.largest_choices(count, &[]);
        for objective in town.objectives() {
            let best = best_of(objective, choices.iter().map(|chosen| town.value(objective, chosen)));
            for (effort, budget) in budgets().iter().enumerate() {
                let name = format!("{seed} {objective:?} {effort}");
                let solution = match town.problem().best(objective, count, budget) {
                    Ok(solution) => solution,
                    Err(error) => {
                        assert!(
                            if error.kind == ErrorKind::Impossible {
                                best.is_infinite() || effort > 0 && !town.conflicts.is_empty()
                            } else {
                                effort > 0
                            },
                            "{name}: {error}"
                        );
                        refused += usize::from(effort == 0);
                        continue;
                    }
                };
                let chosen = &solution.chosen;
                assert!(town.is_apart(chosen), "{name}");
                if chosen.len() < choices[0].len() {
                    assert!(effort > 0 && !town.conflicts.is_empty(), "{name}");
                    continue;
                }
                let value = town.value(objective, chosen);
                check(&solution, objective, (value, best), effort == 0, &name);
                assert!(
                    is_near(solution.before.unwrap_or(f64::INFINITY), town.value(objective, &[])),
                    "{name}"
                );
                for (&site, contribution) in chosen.iter().zip_eq(&solution.contributions) {
                    let others = chosen.iter().copied().filter(|&other| other != site).collect_vec();
                    assert!(
                        is_near(
                            contribution.unwrap_or(f64::INFINITY),
                            (town.value(objective, &others) - value).abs()
                        ),
                        "{name}"
                    );
                }
                unproved += usize::from(!solution.proved);
            }
        }
    }
    assert!(unproved > 200 && refused > 5, "{unproved} {refused}");
}

#[test]
fn a_count_that_cannot_reach_everyone_is_told_the_least_that_can() {
    let mut told = 0;
    for town in (0..300).map(|seed| Town::random(seed, 0)).filter(|town| town.conflicts.is_empty()) {
        let Err(error) = town.problem().best(Median, 1, &Budget::new(0)) else { continue };
        let least = (2..).find(|&count| {
            town.choices(count, &[]).iter().any(|chosen| town.value(Median, chosen).is_finite())
        });
        assert!(error.to_string().ends_with(&format!("`count` {} would", least.unwrap())), "{error}");
        told += 1;
    }
    assert!(told > 20);
}

#[test]
fn a_curve_and_single_values_match_their_definitions() {
    for seed in 0..60 {
        let town = Town::random(seed, 3);
        let problem = town.problem();
        for objective in town.objectives() {
            let name = format!("{seed} {objective:?}");
            for (site, value) in
                problem.each_alone(objective, &Budget::new(0)).unwrap().into_iter().enumerate()
            {
                assert!(is_near(value, town.value(objective, &[site])), "{name}");
                assert!(is_near(problem.value(objective, &[site]).unwrap(), value), "{name}");
            }
            let Ok(curve) = problem.curve(objective, 4, &Budget::new(0)) else { continue };
            assert_eq!(
                curve[3].as_ref().unwrap().chosen,
                problem.best(objective, 4, &Budget::new(0)).unwrap().chosen
            );
            for (count, solution) in (1..).zip(curve) {
                let best = best_of(
                    objective,
                    town.largest_choices(count, &[]).iter().map(|chosen| town.value(objective, chosen)),
                );
                assert_eq!(solution.is_some(), best.is_finite(), "{name} {count}");
                solution.inspect(|found| {
                    check(found, objective, (town.value(objective, &found.chosen), best), true, &name)
                });
            }
        }
    }
}

#[test]
fn the_fewest_match_enumeration() {
    for (seed, share) in iproduct!(0..200, [None, Some(0.5), Some(0.9)]) {
        let town = Town::random(seed, 1);
        let all = Vec::from_iter(0..town.candidates.len());
        let target = share.map_or(town.value(Cover, &all), |share| share * town.weights.iter().sum::<f64>());
        let is_enough = |chosen: &Vec<usize>| town.value(Cover, chosen) >= target * (1.0 - 1e-9);
        let counts = (0..=all.len()).take_while(|_| is_enough(&all));
        let least = { counts }.find(|&count| town.choices(count, &[]).iter().any(is_enough));
        for (effort, budget) in budgets().iter().enumerate() {
            let name = format!("{seed} {share:?} {effort}");
            match town.problem().fewest(share, budget) {
                Err(error) if error.kind == ErrorKind::Impossible => assert_eq!(least, None, "{name}"),
                Err(error) => assert!(effort > 0 && !town.conflicts.is_empty(), "{name}: {error}"),
                Ok(fewest) => {
                    assert!(is_enough(&fewest.chosen) && town.is_apart(&fewest.chosen), "{name}");
                    assert!(is_near(fewest.covered, town.value(Cover, &fewest.chosen)), "{name}");
                    assert!(
                        fewest.count_bound <= least.unwrap() && (fewest.proved || effort > 0),
                        "{name}: {fewest:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn closures_match_enumeration() {
    for seed in 0..150 {
        let town = Town::random(seed, 12);
        for objective in town.objectives() {
            let is_anyones = matches!(objective, Cover | Median | Center);
            let closable = town.open.iter().positions(|old| old.is_ours || is_anyones).collect_vec();
            let count = closable.len().min(1 + seed as usize % 4);
            let value = |closed: &[usize]| {
                let open = (0..town.open.len())
                    .filter(|place| !closed.contains(place))
                    .map(|place| town.open[place]);
                town.value_of(objective, &open.collect_vec(), &[], &[])
            };
            if value(&[]).is_infinite() {
                continue;
            }
            let best =
                best_of(objective, closable.iter().copied().combinations(count).map(|closed| value(&closed)));
            for (effort, budget) in budgets().iter().enumerate() {
                let name = format!("{seed} {objective:?} {effort}");
                let Ok(solution) = town.problem().close(objective, &closable, count, budget) else {
                    assert!(best.is_infinite() || effort > 0, "{name}");
                    continue;
                };
                let closed = &solution.chosen;
                check(&solution, objective, (value(closed), best), effort == 0, &name);
                assert!(closed.len() == count && is_near(solution.before.unwrap(), value(&[])), "{name}");
                for (&site, contribution) in closed.iter().zip_eq(&solution.contributions) {
                    let others = closed.iter().copied().filter(|&other| other != site).collect_vec();
                    assert!(
                        is_near(contribution.unwrap(), (value(&others) - solution.value).abs()),
                        "{name}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_defence_matches_enumeration() {
    for seed in 0..120 {
        let town = Town::random(seed, 3);
        let count = 1 + seed as usize % 3;
        let rival = 1 + seed as usize / 3 % 2;
        let kept = |chosen: &[usize], reply: &[usize]| town.value_of(Capture, &town.open, chosen, reply);
        let sure = |chosen: &Vec<usize>| {
            let replies = (0..=rival).flat_map(|size| town.choices(size, chosen));
            replies.map(|reply| kept(chosen, &reply)).fold(f64::INFINITY, f64::min)
        };
        let choices = town.largest_choices(count, &[]);
        let best = choices.iter().map(sure).fold(0.0, f64::max);
        for (effort, budget) in budgets().iter().enumerate() {
            let found = town.problem().defend(count, rival, budget).unwrap();
            let name = format!("{seed} {effort}: {found:?} against {best}");
            let Centroid { chosen, rival_chosen, .. } = &found;
            assert!(town.is_apart(&[&chosen[..], rival_chosen].concat()), "{name}");
            assert!(is_near(found.kept, kept(chosen, rival_chosen)), "{name}");
            assert!(is_near(found.rival_gain, town.rival_gain(chosen, rival_chosen)), "{name}");
            assert!(found.guaranteed <= sure(chosen) + 1e-9, "{name}");
            assert!(found.guaranteed_bound >= best - 1e-9 || chosen.len() < choices[0].len(), "{name}");
            if effort == 0 {
                let most = town
                    .largest_choices(rival, chosen)
                    .iter()
                    .map(|reply| town.rival_gain(chosen, reply))
                    .fold(0.0, f64::max);
                assert!(
                    found.proved && is_near(found.guaranteed, best) && is_near(found.guaranteed_bound, best),
                    "{name}"
                );
                assert!(is_near(found.rival_gain, most) && is_near(found.rival_bound, most), "{name}");
            }
        }
    }
}

/// Too large to enumerate, and so large enough to branch.
/// The median of costs 0 and 1 takes another path through the search.
#[test]
fn covering_agrees_with_its_median_problem_on_any_number_of_threads() {
    for seed in 0..12 {
        let mut rng = seeded(seed, 0);
        let mut points = |count: usize| {
            (0..count).map(|_| Vector([0; 2].map(|_| rng.random_range(0.0..10.0)))).collect_vec()
        };
        let plane = StraightLines { customers: points(200), sites: points(70), most_pairs: MAX_PAIRS };
        let reach = if seed.is_multiple_of(2) { 1.0 } else { 1.8 };
        let is_far = |customer: usize, site: usize| {
            f64::from(plane.customers[customer].distance(plane.sites[site]) > reach)
        };
        let matrix = CostMatrix::new(
            (200, 70),
            iproduct!(0..200, 0..70).map(|(customer, site)| (customer, site, is_far(customer, site))),
        );
        let candidates = Vec::from_iter(0..70);
        let weights = [1.0; 200];
        let problem = DiscreteProblem {
            costs: &plane,
            weights: &weights,
            open: &[],
            candidates: &candidates,
            reach,
            tie: 0.0,
            conflicts: &[],
            gap: 0.0,
            certify: false,
        };
        let on = |threads: usize| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                [Cover, Median].map(|objective| problem.best(objective, 12, &Budget::new(0)).unwrap())
            })
        };
        let [one, three] = [1, 3].map(on);
        assert_eq!(format!("{one:?}"), format!("{three:?}"));
        let median = DiscreteProblem { costs: &matrix, ..problem }.best(Median, 12, &Budget::new(0)).unwrap();
        assert!(median.proved && one[0].proved && median.value + one[0].value == 200.0, "{seed}");
    }
}
