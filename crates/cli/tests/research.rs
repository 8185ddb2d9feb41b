//! The commands for research, end to end.

mod common;

use common::{answer, partita, refusal};
use itertools::Itertools;
use serde_json::json;

#[test]
fn a_polynomial_and_a_rank_are_printed_for_people_and_programs() {
    let shi = partita("arrangement make shi --dimension 3", "", 0);
    assert_eq!(partita("arrangement polynomial -", &*shi, 0), "t^3 - 6*t^2 + 9*t\nRegions: 16\n");
    assert_eq!(answer("arrangement polynomial -", &*shi)["coefficients"], json!(["1", "-6", "9", "0"]));
    let count = answer("arrangement count -", &*shi);
    assert_eq!(json!([count["rank"], count["relatively_bounded"], count["bounded"]]), json!([2, 4, 0]));
    assert_eq!(partita("arrangement polynomial -", "1 0", 0), "t - 1\nRegions: 2\n");
    assert_eq!(
        partita("arrangement polynomial -", r#"{"dimension": 2, "hyperplanes": []}"#, 0),
        "t^2\nRegions: 1\n"
    );
}

#[test]
fn a_family_says_which_flags_it_needs() {
    for (flags, message) in [
        ("braid", "needs --dimension"),
        ("random", "needs --count"),
        ("braid --dimension 3 --count 5", "leave out --count"),
        ("e --dimension 5", "from 6 to 8"),
        ("resonance --dimension 40", "from 1 to 16"),
    ] {
        assert!(refusal(&format!("arrangement make {flags}"), "").contains(message), "{flags}");
    }
}

#[test]
fn the_dual_graph_of_the_braid_arrangement_is_the_permutohedron() {
    let braid = partita("arrangement make braid --dimension 4", "", 0);
    let graphml = partita("arrangement graph -", &*braid, 0);
    let document = roxmltree::Document::parse(&graphml).unwrap();
    let all = |name: &'static str| document.descendants().filter(move |node| node.has_tag_name(name));
    let degrees =
        all("edge").flat_map(|edge| ["source", "target"].map(|end| edge.attribute(end).unwrap())).counts();
    assert_eq!(all("node").map(|node| degrees[node.attribute("id").unwrap()]).collect_vec(), [3; 24]);
}

#[test]
fn the_six_arrangements_of_five_lines_differ() {
    let described = (1..=6).map(|number| {
        let file = format!("examples/give-take/five/{number}.txt");
        assert_eq!(answer(&format!("arrangement count {file}"), "")["general_position"], true);
        let graph = answer(&format!("arrangement graph {file}"), "");
        let ends = graph["edges"].as_array().unwrap().iter().flat_map(|edge| [&edge["plus"], &edge["minus"]]);
        let degrees = ends.counts().into_values().sorted().collect_vec();
        (answer(&format!("give-take pebbles {file}"), "")["f"].as_u64().unwrap(), degrees)
    });
    assert_eq!(described.unique().map(|(f, _)| f).collect_vec(), [46, 47, 47, 48, 48, 49]);
}

#[test]
fn the_position_of_a_formula_goes_through_solve_and_verify() {
    for (formula, winner) in
        [("p cnf 2 2\n1 2 0\n-1 0", "alice"), ("p cnf 2 4\n1 2 0 1 -2 0 -1 2 0 -1 -2 0", "bob")]
    {
        for flag in ["", "--json"] {
            let solved =
                answer("give-take solve -", partita(&format!("give-take from-sat - {flag}"), formula, 0));
            assert_eq!(solved["winner"], winner);
            assert_eq!(answer("verify -", solved.to_string())["valid"], true);
        }
    }
    let long = format!("p cnf 3 70\n{}", "1 2 3 0\n".repeat(70));
    assert!(refusal("give-take from-sat -", long).contains("need 426 lines"));
}

#[test]
fn proofs_refuse_what_they_cannot_do() {
    let found = answer("voronoi reply examples/voronoi/two.json", "").to_string();
    for (line, input, message) in [
        ("voronoi best examples/voronoi/cube.json --certificate", "", "two dimensions"),
        ("voronoi reply examples/geodesic/lake.json --prove --points 1", "", "two dimensions"),
        ("voronoi reply examples/voronoi/two.json --prove --points 7", "", "6 points"),
        ("voronoi reply examples/voronoi/two.json --gap 0.1", "", "--gap goes with --prove"),
        ("voronoi reply --resume -", &found, "no `certificate`"),
        ("voronoi value --points 9 --box 1,1", "", "--points must be from 1 to 4"),
        ("voronoi value --points 2 --box 1,1,1", "", "--box needs two positive sides"),
        ("voronoi value --points 2 --box 1,1 --gap 0", "", "--gap must be"),
    ] {
        assert!(refusal(line, input).contains(message), "{line}");
    }
}

/// The file was written when the format was new, and is never changed.
#[test]
fn stored_voronoi_certificates_still_prove_their_bounds() {
    for proof in include_str!("stored/voronoi-certificates-1.jsonl").lines() {
        assert!(answer("verify -", proof)["checked"].as_array().unwrap().contains(&"certificate".into()));
    }
}
