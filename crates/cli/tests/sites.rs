//! The `sites` commands, end to end. The reference cases were answered by independent programs.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use tempfile::TempDir;

const TOWN: &str = "--roads streets.geojson --sites clinics.csv --demand homes.csv";
const MAP: &str = "--region island.geojson --sites shops.csv --demand homes.csv";

/// A folder with a copy of the example's files.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self::of("sites")
    }

    fn of(example: &str) -> Self {
        let desk = Self(TempDir::new().unwrap());
        for entry in fs::read_dir(format!("{}/../../examples/{example}", env!("CARGO_MANIFEST_DIR"))).unwrap()
        {
            let entry = entry.unwrap();
            fs::copy(entry.path(), desk.0.path().join(entry.file_name())).unwrap();
        }
        desk
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, line: &str, status: i32) -> String {
        let mut command = cargo_bin_cmd!("partita");
        let done =
            command.current_dir(&self.0).arg("sites").args(line.split_whitespace()).assert().code(status);
        String::from_utf8(done.get_output().stdout.clone()).unwrap()
    }

    fn answer(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"), 0)).unwrap()
    }

    fn refusal(&self, line: &str) -> String {
        let printed: Value = serde_json::from_str(&self.run(&format!("{line} --json"), 2)).unwrap();
        printed["error"]["message"].as_str().unwrap().into()
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn is_near(got: &Value, want: &Value, tolerance: f64) -> bool {
    let (got, want) = (got.as_f64().unwrap(), want.as_f64().unwrap());
    (got - want).abs() <= tolerance * want.abs() + 1e-9
}

#[test]
fn the_reference_maps() {
    let desk = Desk::new();
    for case in list(&serde_json::from_str(include_str!("reference/maps.json")).unwrap()) {
        desk.write("region", case["region"].to_string());
        let mut line = format!("{} --region region", case["args"].as_str().unwrap());
        for (flag, text) in ["sites", "demand"].iter().filter_map(|flag| Some((flag, case[flag].as_str()?))) {
            desk.write(flag, text);
            line += &format!(" --{flag} {flag}");
        }
        if let Some(cause) = case["refusal"].as_str() {
            assert!(desk.refusal(&line).contains(cause), "{}", case["name"]);
            continue;
        }
        let (answer, tolerance) = (desk.answer(&line), case["tolerance"].as_f64().unwrap_or(1e-9));
        for (key, want) in case["expect"].as_object().unwrap() {
            let agrees = match want.as_array() {
                Some(each) => itertools::zip_eq(list(&answer["sites"]), each)
                    .all(|(site, want)| is_near(&site[key], want, tolerance)),
                None => is_near(&answer[key], want, tolerance),
            };
            assert!(agrees, "{}: {answer}", case["name"]);
        }
    }
}

#[test]
fn a_spreadsheet_s_way_of_saving_changes_nothing() {
    let desk = Desk::new();
    let clean = desk.answer(&format!("catchments {MAP} --huff"));
    let continental = |text: String| {
        format!("Survey;;\r\n{}", text.replace(',', ";").replace('.', ",").replace('\n', "\r\n"))
    };
    desk.write("shops.csv", continental(desk.read("shops.csv")));
    let tabbed = format!("\u{feff}{}", desk.read("homes.csv").to_uppercase().replace(',', "\t"));
    desk.write("homes.csv", tabbed.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    desk.write("island.geojson", format!("\u{feff}{}", desk.read("island.geojson")));
    assert_eq!(desk.answer(&format!("catchments {MAP} --huff")), clean);
}

#[test]
fn appending_the_printed_site_reproduces_its_gain() {
    for (goal, metric) in [("area", "euclidean"), ("demand", "euclidean"), ("demand", "geodesic")] {
        let desk = Desk::new();
        let best =
            desk.answer(&format!("best {MAP} --goal {goal} --metric {metric} --allowed zoning.geojson"));
        let [x, y] = [0, 1].map(|axis| best["at"][0][axis].as_str().unwrap());
        desk.write("shops.csv", format!("{}New,,{x},{y},1\n", desk.read("shops.csv")));
        let again = desk.answer(&format!("catchments {MAP} --metric {metric}"));
        assert!(is_near(&again["sites"][9][goal], &best["gain"], 1e-12), "{best}");
    }
}

#[test]
fn the_answer_does_not_depend_on_the_threads() {
    let desk = Desk::new();
    for task in ["best --count 2", "defend --goal demand --candidates lots.csv"] {
        let [one, three] = [1, 3].map(|threads| desk.answer(&format!("{task} {MAP} --threads {threads}")));
        assert_eq!(one, three);
    }
}

#[test]
fn names_stay_text_in_every_output() {
    let desk = Desk::new();
    desk.write(
        "shops.csv",
        desk.read("shops.csv").replace("Harbour", "=1+1").replace("Larder", "<b>\u{1b}[2J"),
    );
    let table = desk.run(&format!("catchments {MAP} --out cells.csv --picture map.svg"), 0);
    assert!(table.contains("=1+1") && !table.contains('\u{1b}'), "{table}");
    assert!(desk.read("cells.csv").contains("\n'=1+1,"));
    assert!(desk.read("map.svg").contains("&lt;b") && !desk.read("map.svg").contains("<b>"));
    desk.run(&format!("catchments {MAP} --out cells.geojson"), 0);
    let cells: Value = serde_json::from_str(&desk.read("cells.geojson")).unwrap();
    let properties = &cells["features"][0]["properties"];
    assert_eq!([&properties["name"], &properties["size"]], [&json!("=1+1"), &json!(1800)]);
}

#[test]
fn a_failed_run_leaves_the_output_files_as_they_were() {
    let desk = Desk::new();
    desk.write("old.csv", "kept");
    desk.write("old.svg", "kept");
    let runs = [
        ("--min-distance 99999 --out old.csv --picture old.svg", "--min-distance"),
        ("--out missing/new.csv --picture old.svg", "no such folder"),
        ("--out old.csv --picture missing/new.svg", "no such folder"),
        ("--out old.xlsx --picture old.svg", ".gpkg or .csv"),
    ];
    for (flags, cause) in runs {
        assert!(desk.refusal(&format!("best {MAP} {flags}")).contains(cause), "{flags}");
        assert_eq!([desk.read("old.csv"), desk.read("old.svg")], ["kept"; 2]);
    }
}

#[test]
fn every_question_on_streets_is_proved_drawn_and_the_same_on_any_threads() {
    let desk = Desk::of("town");
    let questions = [
        "best --count 2 --candidates lots.csv",
        "best --count 4 --objective cover --within 6min --curve",
        "best --count 3 --objective median --min-distance 400",
        "best --count 3 --objective center",
        "best --count 2 --objective huff --candidates lots.csv",
        "fewest --within 700 --share 0.9",
        "close --count 1",
        "defend --count 2 --rival 2 --candidates lots.csv",
    ];
    for question in questions {
        let files = "--picture map.svg --out sites.gpkg --assignments who.csv";
        let [one, three] =
            [1, 3].map(|threads| desk.answer(&format!("{question} {TOWN} {files} --threads {threads}")));
        assert!(one == three && one["proved"] == true, "{question}: {one}");
        assert!(desk.read("map.svg").contains("Riverside"), "{question}");
        assert_eq!(desk.read("who.csv").lines().count(), desk.read("homes.csv").lines().count());
    }
}

#[test]
fn opening_the_chosen_sites_reproduces_the_value() {
    let desk = Desk::of("town");
    let best = desk.answer(&format!("best {TOWN} --objective median --count 3 --out new.csv"));
    let again = desk.answer(&format!("catchments {TOWN} --add new.csv"));
    assert!(
        is_near(&again["total_cost"], &best["value"], 1e-12) && again["travel"] == best["travel"],
        "{again}"
    );
}

#[test]
fn a_certificate_is_verified_and_a_forged_value_is_not() {
    let desk = Desk::of("town");
    let questions = ["capture", "cover", "median", "center"]
        .map(|objective| format!("best --count 3 --objective {objective}"));
    for question in questions.iter().map(String::as_str).chain(["fewest"]) {
        let mut answer =
            desk.answer(&format!("{question} {TOWN} --candidates lots.csv --within 700 --certificate"));
        let verify = |answer: &Value| {
            cargo_bin_cmd!("partita").args(["verify", "-"]).write_stdin(answer.to_string()).assert()
        };
        verify(&answer).code(0);
        let keys = if question == "fewest" { ["count", "count_bound"] } else { ["value", "value_bound"] };
        keys.into_iter().for_each(|key| answer[key] = json!(answer[key].as_f64().unwrap() as u64 - 1));
        verify(&answer).code(1);
    }
}
