use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use partita_core::ErrorKind;
use partita_games::give_take::families::Family;

use super::*;

fn part(lines: usize, shard: &str) -> Part {
    Part::new(lines, shard.parse().unwrap()).unwrap().run(&Budget::new(0), &|_, _| {}).unwrap()
}

fn census(lines: usize) -> Census {
    merge(&[part(lines, "1/1")], &Budget::new(0)).unwrap()
}

fn verdict(census: &Census) -> Result<String> {
    crate::verify(&serde_json::to_string(census).unwrap(), &Budget::default()).map(|verified| verified.proves)
}

#[test]
fn the_symmetric_count_agrees_with_the_plain_recount() {
    for lines in 1..=7 {
        let census = census(lines);
        assert!(verdict(&census).unwrap().contains("recount of all diagrams confirms"));
        assert_eq!(census.proved, Ends { min: true, max: true });
    }
    let five = census(5);
    assert_eq!((five.min, five.max, five.diagrams), (46, Some(49), Some(62)));
}

#[test]
fn pruning_loses_no_diagram() {
    for (lines, shard) in
        (1..=8).map(|lines| (lines, "1/1")).chain([(9, "2/9"), (10, "7/900"), (11, "5/60000")])
    {
        let whole = part(lines, shard);
        let fresh = Part { done: 0, tally: Vec::new(), ..whole.clone() };
        let greatest = whole.tally.last().unwrap()[0];
        for at_least in [minimum(lines), greatest.saturating_sub(6), greatest - 2, greatest, greatest + 1] {
            let pruned =
                Part { at_least: Some(at_least), ..fresh.clone() }.run(&Budget::new(0), &|_, _| {}).unwrap();
            let wanted: Vec<_> = whole.tally.iter().copied().filter(|row| row[0] >= at_least).collect();
            assert_eq!(pruned.tally, wanted, "{lines} lines from {at_least}");
        }
    }
}

#[test]
fn tangents_have_the_least_f() {
    for lines in 1..=60 {
        let tangents = Family::Tangents.make(Some(lines), None, &mut Budget::new(0).rng(0)).unwrap();
        let ranks = tangents.ranks(&Budget::new(0)).unwrap();
        assert_eq!(ranks.cells + ranks.ranks.iter().sum::<u64>(), minimum(lines));
    }
    assert_eq!(part(9, "1/1").tally[0][0], minimum(9));
}

#[test]
fn shards_and_resumed_runs_add_up_to_the_whole() {
    let whole = part(9, "1/1");
    let parts = ["3/3", "1/3", "2/3"].map(|shard| part(9, shard));
    assert_eq!(added(parts.iter().flat_map(|part| part.tally.clone())), whole.tally);
    assert_eq!(whole.tally.iter().map(|[_, ties, count]| count * 18 / ties).sum::<u64>(), 112_018_190);

    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let (mut resumed, runs) = (Part::new(9, Shard::WHOLE).unwrap(), AtomicU64::new(0));
    while !resumed.is_finished() {
        runs.fetch_add(1, Ordering::Relaxed);
        let saved: Part = serde_json::from_str(&serde_json::to_string(&resumed).unwrap()).unwrap();
        resumed = one_thread
            .install(|| saved.run(&Budget::new(0).with_time(Some(Duration::ZERO)), &|_, _| {}))
            .unwrap();
    }
    assert!(runs.into_inner() > 2);
    assert_eq!(resumed, whole);
}

#[test]
fn a_merge_names_what_is_wrong_with_its_shards() {
    let error = |parts: &[Part]| merge(parts, &Budget::new(0)).unwrap_err().to_string();
    let [a, b, c] = ["1/3", "2/3", "3/3"].map(|shard| part(7, shard));
    assert!(error(std::slice::from_ref(&b)).contains("shards 1/3 and 3/3"));
    assert!(error(&[a.clone(), b.clone(), b.clone()]).contains("2/3 is given twice"));
    assert!(error(&[a.clone(), part(7, "2/2")]).contains("differently"));
    assert!(error(&[a.clone(), b.clone(), part(6, "3/3")]).contains("for 7 and for 6"));
    assert!(error(&[a.clone(), b.clone(), Part { done: 0, ..c.clone() }]).contains("3/3 is not finished"));
    assert!(error(&[a.clone(), b.clone(), Part { at_least: Some(1), ..c.clone() }]).contains("at_least"));
    assert!(error(&[a, b, Part { tally: vec![[100, 0, 1]], ..c }]).contains("damaged"));
}

#[test]
fn a_doctored_census_is_rejected() {
    let doctors: [fn(&mut Census); 7] = [
        |census| census.at_least = Some(47),
        |census| census.min = 45,
        |census| census.diagrams = Some(63),
        |census| census.witnesses.max.f = 48,
        |census| census.witnesses.min.hyperplanes = census.witnesses.max.hyperplanes.clone(),
        |census| census.histogram = Some([(46, 2), (47, 21), (48, 29), (49, 10)].into()),
        |census| census.histogram = None,
    ];
    let honest = census(5);
    for doctor in doctors {
        let mut census = honest.clone();
        doctor(&mut census);
        assert_eq!(verdict(&census).unwrap_err().kind, ErrorKind::FalseCertificate);
    }
}

#[test]
fn a_stopped_search_still_gives_true_witnesses() {
    let census = search(15, &Budget::new(1).with_time(Some(Duration::ZERO))).unwrap();
    assert!(verdict(&census).is_ok() && census.witnesses.min.f <= census.witnesses.max.f);
}

#[test]
fn what_is_not_recounted_is_listed_as_unchecked() {
    let unchecked = |census: &Census| {
        let mut answer = serde_json::json!(census);
        answer["version"] = "0.1.0".into();
        crate::verify(&answer.to_string(), &Budget::default()).unwrap().unchecked
    };
    assert_eq!(unchecked(&census(5)), [""; 0]);
    let searched = search(9, &Budget::new(0).with_time(Some(Duration::ZERO))).unwrap();
    assert_eq!(unchecked(&searched), [""; 0]);
    let (low, high) = (searched.witnesses.min.f, searched.witnesses.max.f);
    let forged = Census {
        max: Some(high),
        diagrams: Some(112_018_190),
        histogram: Some([(low, 2), (high, 112_018_188)].into()),
        proved: Ends { max: true, ..searched.proved },
        ..searched
    };
    assert_eq!(unchecked(&forged), ["histogram", "max", "proved"]);
}

#[test]
fn no_diagram_of_an_odd_number_of_lines_is_its_own_mirror_image() {
    assert_eq!([6, 8, 10].map(cores), [2 / 2, 62 / 2, 24_698 / 2]);
}
