//! Layers as other programs save them, end to end. The reference cases were answered by independent programs.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;

/// A folder with a copy of the files in `layers/`.
fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/layers")).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
}

/// What a `sites` command prints in JSON, be it an answer or an error.
fn run(folder: &TempDir, line: &str) -> Value {
    let mut command = cargo_bin_cmd!("partita");
    let done = command
        .current_dir(folder)
        .arg("sites")
        .args(line.split_whitespace())
        .arg("--json")
        .output()
        .unwrap();
    let printed: Value = serde_json::from_slice(&done.stdout).unwrap_or_else(|_| panic!("{line}: {done:?}"));
    assert_eq!(done.status.code(), Some(if printed["error"].is_null() { 0 } else { 2 }), "{line}");
    printed
}

fn of_sites(answer: &Value, key: &str) -> Vec<Value> {
    let sites = answer["sites"].as_array().unwrap_or_else(|| panic!("{answer}"));
    sites.iter().map(|site| site[key].clone()).collect()
}

/// Numbers agree within a tolerance, also where they are printed as text, and anything else exactly.
fn agrees(got: &Value, want: &Value, tolerance: f64) -> bool {
    let got_number = got.as_f64().or_else(|| got.as_str()?.parse().ok());
    got_number.zip(want.as_f64()).map_or(got == want, |(got, want)| (got - want).abs() <= tolerance)
}

#[test]
fn the_reference_layers() {
    let folder = folder();
    let cases: Vec<Value> = serde_json::from_str(include_str!("reference/layers.json")).unwrap();
    for case in cases {
        let name = &case["name"];
        let members = |key: &str| case[key].as_object().into_iter().flatten();
        for (file, content) in members("files") {
            let text = content.as_str().map_or_else(|| content.to_string(), String::from);
            fs::write(folder.path().join(file), text).unwrap();
        }
        let answer = run(&folder, case["command"].as_str().unwrap());
        let message = answer["error"]["message"].as_str();
        match case["refusal"].as_str() {
            Some(cause) => {
                assert!(message.is_some_and(|message| message.contains(cause)), "{name}: {answer}")
            }
            None => assert_eq!(message, None, "{name}"),
        }
        for (key, column) in members("sites") {
            let got = of_sites(&answer, key);
            let want = column["are"].as_array().unwrap();
            let tolerance = column["within"].as_f64().unwrap_or(0.0);
            assert_eq!(got.len(), want.len(), "{name}");
            assert!(
                got.iter().zip(want).all(|(got, want)| agrees(got, want, tolerance)),
                "{name}: {key} {got:?}"
            );
        }
        for (pointer, want) in members("values") {
            assert!(
                answer.pointer(pointer).is_some_and(|got| agrees(got, want, 0.0)),
                "{name}: {pointer} in {answer}"
            );
        }
        if let Some(want) = case["mean_distance"].as_f64() {
            let numbers = |key| of_sites(&answer, key).into_iter().map(|value| value.as_f64().unwrap());
            let total: f64 = numbers("demand")
                .zip(numbers("demand_mean_distance"))
                .map(|(demand, mean)| demand * mean)
                .sum();
            assert!((total / numbers("demand").sum::<f64>() - want).abs() < 1.0, "{name}");
        }
    }
}

#[test]
fn catchments_written_as_a_geopackage_read_back_as_demand() {
    let folder = folder();
    let map = "catchments --region town.zip --sites shops-feet.shp";
    let first = run(&folder, &format!("{map} --demand tracts.gpkg --out out.gpkg"));
    let again = run(&folder, &format!("{map} --demand out.gpkg --weight demand"));
    for (got, want) in of_sites(&again, "demand").iter().zip(of_sites(&first, "demand")) {
        assert!(agrees(got, &want, 0.5), "{got} is not {want}");
    }
}

#[test]
fn a_missing_file_or_part_is_named() {
    let folder = folder();
    for (sites, cause) in [
        ("absent.gpkg:shops", "cannot read absent.gpkg:shops: no such file"),
        ("study.gpkg:shops", "no layer `shops`, only `"),
        ("shops-feet.dbf", "Give shops-feet.shp"),
        ("unplaced.shp --crs 4326", "unplaced.shp, whose .prj file is missing"),
        ("one-way-block.osm.pbf", "only --roads takes"),
    ] {
        let error = &run(&folder, &format!("catchments --region town.zip --sites {sites}"))["error"];
        assert!(error["message"].as_str().is_some_and(|message| message.contains(cause)), "{sites}: {error}");
    }
    fs::remove_file(folder.path().join("shops-polish.prj")).unwrap();
    fs::write(folder.path().join("lodz.csv"), "wkt\n\"POLYGON ((19 51, 20 51, 20 52, 19 52, 19 51))\"")
        .unwrap();
    let notes = run(&folder, "catchments --region lodz.csv --sites shops-polish.shp")["notes"].to_string();
    assert!(notes.contains("shops-polish.shp: its .prj file is missing"), "{notes}");
}

#[test]
fn all_that_is_made_from_openstreetmap_carries_its_credit() {
    let folder = folder();
    fs::write(folder.path().join("sites.csv"), "lon,lat,attribution\n10.0045,0,ours\n").unwrap();
    fs::write(folder.path().join("homes.csv"), "lon,lat\n10.0045,0.0018\n").unwrap();
    let map = "--roads one-way-block.osm.pbf --mode walk --sites sites.csv --demand homes.csv";
    for question in ["catchments", "best --objective median"] {
        let outputs = ["out a.csv", "out a.geojson", "out a.gpkg", "assignments b.csv", "picture a.svg"];
        for output in outputs {
            let answer = run(&folder, &format!("{question} {map} --{output}"));
            let credit = answer["attribution"].as_str().unwrap_or_else(|| panic!("{answer}"));
            let file = fs::read(folder.path().join(output.split_once(' ').unwrap().1)).unwrap();
            assert!(
                credit.contains("© OpenStreetMap") && String::from_utf8_lossy(&file).contains(credit),
                "{output}"
            );
        }
    }
    run(&folder, &format!("catchments {map} --out a.csv"));
    let table = fs::read_to_string(folder.path().join("a.csv")).unwrap();
    assert!(table.contains("attribution_2\n") && table.contains(",ours,"), "{table}");
}
