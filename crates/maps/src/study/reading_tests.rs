//! Files that are easy to misread: each gives the right value, a note on what was assumed, or an error.

use itertools::Itertools;
use partita_core::{Budget, Result};
use serde_json::{Value, json};

use super::tests::{areas, assert_near, block, catchments, city, collection, demands, files, in_crs};
use super::*;
use crate::{Format, Source};

fn notes(answer: &Catchments) -> String {
    answer.setting.notes.iter().join("\n")
}

/// Two shops that split a square of 10 km down the middle.
fn halves(demand: &str) -> Result<Catchments> {
    catchments(
        &files(&block(0.0, 0.0, 1e4, 1e4), "x,y\n2000,5000\n8000,5000", Some(demand)),
        &in_crs("plane"),
    )
}

#[test]
fn a_mark_before_three_digits_is_settled_noted_or_refused() {
    let read = [
        ("x,y,weight\n1500.5,40,\"1,200\"\n9000,65,800", [1200.0, 800.0], ""),
        ("x;y;weight\n1500,5;40;1.200\n9000;65;800", [1200.0, 800.0], ""),
        ("x,y,weight\n1500,40,1.234\n9000,65,8", [1.234, 8.0], ""),
        ("x\ty\tweight\n123.456\t4.000\t1\n9.000\t6.500\t2", [3.0, 0.0], ""),
        (
            "x,y,weight\n\"1,500\",\"4,000\",\"1,200\"\n\"9,000\",\"6,500\",800",
            [1200.0, 800.0],
            "read as 1500",
        ),
        ("x,y,weight\n1500.5,40,1.200\n9000,65,800", [1.2, 800.0], "1.200 in `weight` was read as 1.2"),
        ("x;y;weight\n1500.5;40;1.234\n9000;65;8", [1.234, 8.0], "read as 1.234"),
        ("x;y;weight\n1500.5;40;1,234\n9000;65;2,5", [1.234, 2.5], "read as 1.234"),
    ];
    for (demand, want, note) in read {
        let answer = halves(demand).unwrap();
        assert_eq!(demands(&answer), want, "{demand}");
        assert!(notes(&answer).contains(note) && notes(&answer).is_empty() == note.is_empty(), "{demand}");
    }
    for demand in [
        "x;y\n1.500;4.000\n9.000;6.500",
        "x;y;weight\n1500.5;40;1.200\n9000;65;800",
        "x,y,weight\n1.5,4,\"1,200\"\n9,6,\"12,50\"",
        "x,y,weight\n1,4,\"1,200\"\n9,6,\"12,50\"\n2,7,\"1,250,000\"",
    ] {
        let message = halves(demand).unwrap_err().to_string();
        assert!(message.starts_with("demand: line 2") && message.contains("thousands"), "{message}");
    }
}

#[test]
fn degrees_are_never_thousands() {
    for sites in ["x,y\n\"13,125\",\"52,250\"", "lon;lat\n13.125;52.250", "lon;lat\n13,125° E;52,250° N"] {
        let answer = catchments(&files(&city(), sites, None), &Options::default()).unwrap();
        assert_eq!(
            (answer.sites[0].at.as_ref().unwrap().join(" "), notes(&answer)),
            ("13.125 52.25".into(), String::new())
        );
    }
}

#[test]
fn a_written_table_reads_back_the_same_or_not_at_all() {
    let written = |sites: &str| {
        let study = Study::load(&files(&block(0.0, 0.0, 1e4, 1e4), sites, None), &in_crs("plane")).unwrap();
        let sheet = study.catchments_sheet(&study.catchments(None).unwrap(), Format::Csv);
        String::from_utf8(sheet.bytes().unwrap()).unwrap()
    };
    let table =
        written("name;x;y;weight;rent;host\n1.100;2,5;5;1.200;3,5;192.168.100.200\nB;7500;5;800;n/a;");
    assert!(
        table.contains("1.100,2.5,5.0,1200,3.5,192.168.100.200,") && table.contains(",800,n/a,,"),
        "{table}"
    );
    assert_eq!(demands(&halves(&table).unwrap()), [1200.0, 800.0]);
    assert!(halves(&written("x;y;weight\n2;5;1.200")).unwrap_err().to_string().contains("not a number"));
}

#[test]
fn stray_quotes_swallow_no_rows() {
    for (demand, line) in [
        ("name,x,y\n\"Big Al,1,5\nBirch,3,5\nSubs 12\",9,5\n", 2),
        ("name,x,y\nA,1,1\n\"Big Al,1,5\n\"Birch, Ltd\",3,5\nC,2,2", 3),
        ("name,x,y\n\"Big Al,1,5\nBirch,3,5\n", 2),
        ("x\ty\tname\r1\t5\t\"Big Al\r9\t5\tSubs 12\"\r2\t2\tC", 2),
        ("x,y,\"name\n1,5,Subs 12\"\n2,2,C", 1),
    ] {
        let message = halves(demand).unwrap_err().to_string();
        assert!(message.contains(&format!("line {line}: a")) && message.contains("quotation"), "{message}");
    }
    let real = "x,y,weight,\"street\nand town\"\n1,5,3,\"1, High St\nFlat 2, 3\nTown\"\n9000,5,4,12\" Subs";
    assert_eq!(demands(&halves(real).unwrap()), [3.0, 4.0]);
    let message = halves("name,x,y\n\"A,,5\nB\",,5\nC,1,1").unwrap_err().to_string();
    assert!(message.contains("quotes carry on to line 3"), "{message}");
}

#[test]
fn what_was_assumed_of_the_demand_gets_a_note() {
    let point = json!({"type": "Point", "coordinates": [1, 1]});
    let download = |flag: Value| {
        let mut whole: Value = serde_json::from_str(&collection(&[(point.clone(), json!({}))])).unwrap();
        whole.as_object_mut().unwrap().extend(flag.as_object().unwrap().clone());
        whole.to_string()
    };
    let cases = [
        (
            "x,y,HOUSEHOLDS,POP2000\n1,4,40,95".into(),
            "of `HOUSEHOLDS` and `POP2000`, the weight is `HOUSEHOLDS`",
        ),
        ("x,y,pop,county,customer_name\n1,4,40,17,Ann".into(), ""),
        ("x,y,pop,x\n1,4,40,7".into(), "several columns are called `x`"),
        ("x,y,pop,shape\n1,4,40,\"MULTIPOLYGON (((0 0, 1 0, 0 1, 0 0)))\"".into(), "WKT shapes in `shape`"),
        ("x,y\n0,0".into(), ""),
        (download(json!({"exceededTransferLimit": true})), "cut the download short"),
        (download(json!({"properties": {"exceededTransferLimit": true}})), "cut the download short"),
        (download(json!({"numberMatched": 2})), "after 1 feature"),
        (
            download(json!({"totalFeatures": 1, "numberMatched": "unknown", "exceededTransferLimit": false})),
            "",
        ),
    ];
    for (demand, note) in cases {
        let notes = notes(&halves(&demand).unwrap());
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{demand}: {notes}");
    }
}

#[test]
fn rows_at_zero_and_long_edges_get_a_note() {
    let note = |region, sites| notes(&catchments(&files(&region, sites, None), &Options::default()).unwrap());
    let ghana = note(block(-3.0, 5.0, 1.0, 11.0), "lon,lat\n-1,6\n0,0\n0.0,0");
    assert!(ghana.contains("2 rows at 0, 0") && ghana.contains("line 3"), "{ghana}");
    assert!(note(block(-100.0, 70.0, 100.0, 80.0), "lon,lat\n1,75").contains("from longitude -100 to 100"));
    assert_eq!(note(block(-180.0, 80.0, 180.0, 90.0), "lon,lat\n1,85"), "");
}

#[test]
fn demand_that_has_no_say_gets_a_note() {
    let study =
        Study::load(&files(&city(), "x,y\n13.2,52.2", Some("x,y\n13.1,52.1")), &Options::default()).unwrap();
    for (goal, count) in [(Goal::Area, 1), (Goal::Demand, 0)] {
        let question =
            Question::Best { wish: NewSitesRequest { goal: Some(goal), ..NewSitesRequest::default() } };
        let answer = study.answer(&question, &Budget::new(0)).unwrap();
        let notes = answer.setting().notes.iter().filter(|note| note.to_string().contains("`goal` demand"));
        assert_eq!(notes.count(), count);
    }
}

#[test]
fn properties_that_cannot_be_read_spoil_their_row_and_not_a_region() {
    let feature = |geometry: Value, properties: &str| {
        format!(r#"{{"type":"Feature","geometry":{geometry},"properties":{properties}}}"#)
    };
    let point = |properties| feature(json!({"type": "Point", "coordinates": [1, 1]}), properties);
    for properties in [r#"{"pop":1e999}"#, r#"{"name":"\ud83d","pop":5}"#, "[5]"] {
        assert!(halves(&point(properties)).unwrap_err().to_string().contains("feature 1: its `properties`"));
        let region = Source::new("region", feature(city(), properties));
        assert!(Study::load(&Files::new(region), &Options::default()).is_ok());
    }
    assert_eq!(demands(&halves(&["null", "[]", "{}"].map(point).concat()).unwrap()), [3.0, 0.0]);
}

#[test]
fn a_given_system_stands_in_for_an_unknown_one() {
    let (mut region, sites) = (block(5e5, 52e5, 501e3, 5201e3), "x,y\n500200,5200500\n500600,5200500");
    let want = areas(&catchments(&files(&region, sites, None), &in_crs("EPSG:32633")).unwrap());
    for properties in [json!({"name": "Town grid 2000"}), json!({"href": "town.prj"})] {
        region["crs"] = json!({"properties": properties});
        let files = files(&region, sites, None);
        assert!(catchments(&files, &Options::default()).unwrap_err().to_string().contains("must stand in"));
        let answer = catchments(&files, &in_crs("EPSG:32633")).unwrap();
        assert_eq!(areas(&answer), want);
        assert!(notes(&answer).contains("stands in"));
    }
}

#[test]
fn a_datum_is_shifted_as_suits_the_region() {
    // PROJ's coordinates of two points either side of the middle, in ED50 in Spain and in NAD27 in Alaska.
    let cases = [
        ("EPSG:23030", [-3.7, 40.4], "x,y\n440282.9,4472600.8\n441131.5,4472594.1"),
        ("EPSG:26706", [-147.7, 64.8], "x,y\n466622.6,7186205.7\n467097.7,7186200.5"),
    ];
    for (crs, [x, y], sites) in cases {
        let answer =
            catchments(&files(&block(x - 0.01, y - 0.01, x + 0.01, y + 0.01), sites, None), &in_crs(crs));
        let areas = areas(&answer.unwrap());
        assert_near([areas[0] / areas[1]], &[1.0], 1e-3);
    }
}

#[test]
fn a_header_alone_has_no_rows() {
    let empty = || Some(Source::new("empty", "name,x,y\n"));
    let map = || files(&city(), "x,y\n13.2,52.2", None);
    for files in [
        Files { sites: empty(), ..map() },
        Files { demand: empty(), ..map() },
        Files { candidates: empty(), ..map() },
    ] {
        let message = catchments(&files, &Options::default()).unwrap_err().to_string();
        assert!(message.starts_with("empty: it has no rows"), "{message}");
    }
}

#[test]
fn an_unmarked_encoding_is_guessed_and_an_unusual_guess_is_told() {
    let cases: [(&[u8], &str, &str); 5] = [
        (b"B\xe4ckerei M\xfcller", "Bäckerei Müller", ""),
        (b"\x93\x8c\x8b\x9e\x89\x77\x91\x4f\x82\xcc\x82\xa8\x93\x58", "東京駅前のお店", "Shift_JIS"),
        (b"\xcc\xe0\xe3\xe0\xe7\xe8\xed \xf3 \xe4\xee\xec\xe0", "Магазин у дома", "windows-1251"),
        (b"Troms\xf8", "Tromsø", "windows-1252"),
        ("Łódź".as_bytes(), "Łódź", ""),
    ];
    for (bytes, name, note) in cases {
        let sites = Some(Source::new("sites", [b"x,y,name\n13.2,52.2,", bytes, b"\n"].concat()));
        let answer = catchments(&Files { sites, ..files(&city(), "", None) }, &Options::default()).unwrap();
        assert_eq!(answer.sites[0].name, name);
        assert!(notes(&answer).contains(note) && notes(&answer).is_empty() == note.is_empty());
    }
}
