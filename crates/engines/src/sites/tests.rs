//! The search's certificates pass, and doctored ones do not.

use itertools::{Itertools, iproduct};
use partita_core::{Budget, ErrorKind, seeded};
use partita_geometry::plane::Vector;
use partita_location::{DiscreteObjective, DiscreteProblem, OpenSite, StraightLines};
use rand::RngExt;
use serde_json::{Value, json};

use crate::verify;

const QUESTIONS: [&str; 6] = ["capture", "cover", "median", "center", "fewest", "share"];

/// An answer for a random town, or `None` if the question is impossible there. Some towns are several villages.
fn answer(seed: u64, question: &str, work: Option<u64>) -> Option<Value> {
    let mut rng = seeded(seed, 0);
    let villages = [1, 1, 3][seed as usize % 3];
    let candidates = rng.random_range(20..90);
    let mut point = |number: usize| {
        Vector([(number % villages) as f64 * 30.0 + rng.random_range(0.0..10.0), rng.random_range(0.0..10.0)])
    };
    let customers = (0..150).map(&mut point).collect();
    let sites = (0..candidates + 3).map(point).collect_vec();
    let unit = if seed.is_multiple_of(2) { 1.0 } else { 0.37 };
    let weights = (0..150).map(|_| unit * f64::from(rng.random_range(0..4))).collect_vec();
    let is_near = |a: usize, b: usize| seed % 5 == 4 && a != b && sites[a].distance(sites[b]) < 2.0;
    let conflicts = (0..candidates)
        .map(|a| (0..candidates).filter(|&b| is_near(a, b)).map(|b| b as u32).collect())
        .collect_vec();
    let open = (0..seed as usize % 4)
        .map(|old| OpenSite { site: candidates + old, is_ours: old == 1 })
        .collect_vec();
    let problem = DiscreteProblem {
        costs: &StraightLines { customers, sites, most_pairs: usize::MAX },
        weights: &weights,
        open: &open,
        candidates: &Vec::from_iter(0..candidates),
        reach: 1.9 * (villages as f64).sqrt(),
        tie: 0.0,
        conflicts: &conflicts,
        gap: 1e-9,
        certify: true,
    };
    let budget = Budget::new(seed).with_work(work);
    let rows = (0..candidates).map(|candidate| 2 * candidate + 1).collect_vec();
    let numbers = |chosen: &[usize]| chosen.iter().map(|&candidate| rows[candidate]).collect_vec();
    let objective = match question {
        "capture" => DiscreteObjective::Capture,
        "cover" => DiscreteObjective::Cover,
        "median" => DiscreteObjective::Median,
        "center" => DiscreteObjective::Center,
        _ => {
            let fewest = problem.fewest((question == "share").then_some(0.8), &budget).ok()?;
            return Some(json!({
                "count": fewest.chosen.len(), "count_bound": fewest.count_bound, "proved": fewest.proved,
                "chosen": numbers(&fewest.chosen), "certificate": fewest.certificate.unwrap().numbered(&rows),
            }));
        }
    };
    let best = problem.best(objective, 9, &budget).unwrap();
    Some(json!({
        "objective": question, "value": best.value, "before": best.before, "value_bound": best.bound, "proved": best.proved,
        "chosen": numbers(&best.chosen), "certificate": best.certificate.unwrap().numbered(&rows), "travel": 1,
    }))
}

fn check(answer: &Value) -> partita_core::Result<crate::Verified> {
    verify(&answer.to_string(), &Budget::default())
}

fn is_refused(answer: &Value, change: impl FnOnce(&mut Value)) -> bool {
    let mut forged = answer.clone();
    change(&mut forged);
    check(&forged).is_err_and(|error| error.kind == ErrorKind::FalseCertificate)
}

fn steps(answer: &mut Value) -> &mut Vec<Value> {
    answer["certificate"]["proof"].as_array_mut().unwrap()
}

#[test]
fn every_certificate_passes_and_every_kind_of_step_is_used() {
    let mut proofs = String::new();
    for (seed, question) in iproduct!(0..40, QUESTIONS) {
        let Some(answer) = answer(seed, question, None) else { continue };
        let verified = check(&answer).unwrap_or_else(|error| panic!("{seed} {question}: {error}"));
        assert_eq!(answer["proved"], true, "{seed} {question}");
        assert!(verified.unchecked.iter().all(|key| key == "travel" || key == "before"), "{verified:?}");
        proofs += &answer["certificate"]["proof"].to_string();
    }
    for step in ["prices", "fix", "dominated", "ignore", "branch", "leaf", "parts"] {
        assert!(proofs.contains(step), "{step}");
    }
}

#[test]
fn a_true_bound_passes_though_it_is_no_proof() {
    let mut unproved = 0;
    for (seed, question, work) in iproduct!(0..15, QUESTIONS, [0, 1]) {
        let Some(answer) = answer(seed, question, Some(work)) else { continue };
        check(&answer).unwrap_or_else(|error| panic!("{seed} {question} {work}: {error}"));
        if answer["proved"] == false {
            assert!(is_refused(&answer, |answer| answer["proved"] = json!(true)), "{seed} {question}");
            let (bound, value) =
                if answer["count"].is_null() { ("value_bound", "value") } else { ("count_bound", "count") };
            assert!(is_refused(&answer, |answer| answer[bound] = answer[value].clone()), "{seed} {question}");
            unproved += 1;
        }
    }
    assert!(unproved > 40, "{unproved}");
}

#[test]
fn a_changed_claim_or_proof_fails() {
    for (seed, question) in iproduct!(0..6, QUESTIONS) {
        let Some(answer) = answer(seed, question, None) else { continue };
        let name = format!("{seed} {question}");
        for keys in [&["value"][..], &["value_bound"], &["value", "value_bound"], &["before"]] {
            for factor in [0.999, 1.001].into_iter().filter(|_| answer[keys[0]].as_f64() > Some(0.0)) {
                let scale = |answer: &mut Value| {
                    keys.iter().for_each(|&key| answer[key] = json!(answer[key].as_f64().unwrap() * factor))
                };
                assert!(is_refused(&answer, scale), "{name} {keys:?}");
            }
        }
        let count = answer["chosen"].as_array().unwrap().len();
        let first = (0..count).map(|candidate| 2 * candidate + 1).collect_vec();
        assert!(is_refused(&answer, |answer| answer["chosen"] = json!(first)), "{name}");
        assert!(is_refused(&answer, |answer| answer["chosen"][0] = json!(2)), "{name}");
        assert!(is_refused(&answer, |answer| answer["chosen"][0] = answer["chosen"][1].clone()), "{name}");
        assert!(is_refused(&answer, |answer| drop(steps(answer).pop())), "{name}");
        assert!(is_refused(&answer, |answer| steps(answer).push(json!("leaf"))), "{name}");
        let priced = answer["certificate"]["proof"]
            .as_array()
            .unwrap()
            .iter()
            .position(|step| step["prices"].is_object());
        // A customer whom no site is near enough proves a radius with no prices.
        let Some(priced) = priced.filter(|_| question != "center") else { continue };
        assert!(is_refused(&answer, |answer| *steps(answer) = vec![json!("leaf")]), "{name}");
        assert!(
            is_refused(&answer, |answer| steps(answer)[priced]["prices"]["values"][0] = json!(-1.0)),
            "{name}"
        );
        assert!(
            is_refused(&answer, |answer| steps(answer)[priced]["prices"]["values"][0] = json!(1e250)),
            "{name}"
        );
        let shrink = |answer: &mut Value| {
            let prices = steps(answer)
                .iter_mut()
                .filter_map(|step| step.pointer_mut("/prices/values")?.as_array_mut());
            prices.flatten().for_each(|price| *price = json!(price.as_f64().unwrap() / 1000.0));
        };
        assert!(is_refused(&answer, shrink) || answer.to_string().contains("parts"), "{name}");
    }
}

/// Site 0 covers 3 alone, and site 1 covers 5. The answer takes site 0, and each proof tries to hide the other.
#[test]
fn no_step_hides_a_better_choice() {
    let priced = json!({"prices": {"rows": [0, 1, 2], "values": [1.0, 2.0, 3.0]}});
    let part = |site: usize| json!({"sites": [site], "proofs": []});
    let proofs = [
        json!([priced, "leaf"]),
        json!([priced, {"fix": {"open": [], "close": [1]}}, "leaf"]),
        json!([priced, {"fix": {"open": [0], "close": []}}, "leaf"]),
        json!([priced, {"dominated": [[1, 0]]}, "leaf"]),
        json!([priced, {"dominated": [[1, 1]]}, "leaf"]),
        json!([priced, {"ignore": [2]}, {"dominated": [[1, 0]]}, "leaf"]),
        json!([priced, {"branch": 0}, "leaf"]),
        json!([priced, {"branch": 0}, "leaf", "leaf"]),
        json!([priced, {"parts": [part(0)]}]),
        json!([priced, {"parts": [part(0), part(1)]}]),
        json!([{"prices": {"rows": [2], "values": [9.0]}}, "leaf"]),
    ];
    let customers =
        json!([{"weight": 1, "sites": [0]}, {"weight": 2, "sites": [0, 1]}, {"weight": 3, "sites": [1]}]);
    let certificate = json!({
        "question": "cover", "count": 1, "gap": 0, "candidates": [1, 2], "customers": customers, "conflicts": [], "cliques": [],
        "proof": proofs[0],
    });
    let honest = json!({"objective": "cover", "value": 3, "value_bound": 5, "chosen": [1], "certificate": certificate});
    check(&honest).unwrap();
    for proof in proofs {
        let forge = |answer: &mut Value| {
            answer["value_bound"] = json!(3);
            answer["certificate"]["proof"] = proof.clone();
        };
        assert!(is_refused(&honest, forge), "{proof}");
    }
    assert!(is_refused(&honest, |answer| answer["certificate"]["cliques"] = json!([[0, 1]])));
}

fn pointers(value: &Value, path: String, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .take(3)
            .for_each(|(index, item)| pointers(item, format!("{path}/{index}"), found)),
        Value::Object(items) => {
            items.iter().for_each(|(key, item)| pointers(item, format!("{path}/{key}"), found))
        }
        _ => {}
    }
    found.push(path);
}

#[test]
fn a_hostile_certificate_gives_an_error() {
    let mut refused = 0;
    for (seed, question) in [(2, "cover"), (4, "median"), (4, "center"), (2, "fewest")] {
        let answer = answer(seed, question, None).unwrap();
        let mut paths = Vec::new();
        pointers(&answer, String::new(), &mut paths);
        for (path, junk) in iproduct!(
            &paths,
            [json!(u64::MAX), json!(0), json!(-1e308), json!(1e308), json!([]), json!(null)]
        ) {
            let mut forged = answer.clone();
            *forged.pointer_mut(path).unwrap() = junk;
            refused += usize::from(check(&forged).is_err());
        }
        let mut deep = answer.clone();
        *steps(&mut deep) = vec![json!("marker")];
        let nested = r#"{"parts":[{"sites":[0],"proofs":[[0,["#.repeat(5000) + &"]]]}]}".repeat(5000);
        assert!(verify(&deep.to_string().replace(r#""marker""#, &nested), &Budget::default()).is_err());
        assert!(is_refused(&answer, |answer| *steps(answer) =
            (0..100_000).map(|site| json!({"branch": site})).collect()));
    }
    assert!(refused > 1000, "{refused}");
}
