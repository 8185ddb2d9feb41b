//! Whole studies, from the text of files to answers.

use itertools::Itertools;
use partita_core::{Budget, Result};
use serde_json::{Value, json};

use super::*;
use crate::{Format, Source};

pub(super) fn block(west: f64, south: f64, east: f64, north: f64) -> Value {
    json!({"type": "Polygon", "coordinates": [[[west, south], [east, south], [east, north], [west, north], [west, south]]]})
}

pub(super) fn collection(features: &[(Value, Value)]) -> String {
    let features = features.iter().map(
        |(geometry, properties)| json!({"type": "Feature", "geometry": geometry, "properties": properties}),
    );
    json!({"type": "FeatureCollection", "features": features.collect::<Vec<_>>()}).to_string()
}

pub(super) fn files(region: &Value, sites: &str, demand: Option<&str>) -> Files {
    let (sites, demand) = (Some(Source::new("sites", sites)), demand.map(|text| Source::new("demand", text)));
    Files { sites, demand, ..Files::new(Source::new("region", region.to_string())) }
}

pub(super) fn in_crs(crs: &str) -> Options {
    Options { crs: Some(crs.into()), ..Options::default() }
}

pub(super) fn catchments(files: &Files, options: &Options) -> Result<Catchments> {
    Study::load(files, options)?.catchments(None)
}

fn best(files: &Files, options: &Options, wish: &NewSitesRequest) -> Result<Best> {
    Study::load(files, options)?.best(wish, &Budget::new(0))
}

fn square() -> Value {
    block(0.0, 0.0, 10.0, 10.0)
}

pub(super) fn city() -> Value {
    block(13.0, 52.0, 13.5, 52.5)
}

#[track_caller]
pub(super) fn assert_near(got: impl IntoIterator<Item = f64>, want: &[f64], tolerance: f64) {
    let got: Vec<f64> = got.into_iter().collect();
    let is_near = got.len() == want.len()
        && got.iter().zip(want).all(|(a, b)| (a - b).abs() <= tolerance * b.abs().max(1.0));
    assert!(is_near, "{got:?} is not {want:?}");
}

pub(super) fn areas(answer: &Catchments) -> Vec<f64> {
    answer.sites.iter().filter_map(|site| site.figures.area).collect()
}

pub(super) fn demands(answer: &Catchments) -> Vec<f64> {
    answer.sites.iter().filter_map(|site| site.figures.demand).collect()
}

#[test]
fn ties_share_and_outsiders_count() {
    let files = files(&square(), "x,y\n2,5\n2,5\n11,5\n40,5", Some("x,y,count\n6.5,0.1,9\n99,5,4"));
    let answer = catchments(&files, &in_crs("plane")).unwrap();
    assert_near(areas(&answer), &[32.5, 32.5, 35.0, 0.0], 1e-12);
    assert_near(demands(&answer), &[3.0, 3.0, 3.0, 4.0], 1e-12);
}

#[test]
fn a_region_is_the_same_however_it_crosses_the_antimeridian() {
    let want = areas(
        &catchments(
            &files(&block(-1.0, -17.0, 1.0, -16.0), "lon,lat\n-0.5,-16.5\n0.8,-16.2", None),
            &Options::default(),
        )
        .unwrap(),
    );
    let halves = [block(179.0, -17.0, 180.0, -16.0), block(-180.0, -17.0, -179.0, -16.0)];
    let split = json!({"type": "GeometryCollection", "geometries": halves});
    for region in [block(179.0, -17.0, -179.0, -16.0), block(179.0, -17.0, 181.0, -16.0), split] {
        let study =
            Study::load(&files(&region, "lon,lat\n179.5,-16.5\n-179.2,-16.2", None), &Options::default())
                .unwrap();
        let answer = study.catchments(None).unwrap();
        assert_near(areas(&answer), &want, 1e-6);
        let written: Value =
            serde_json::from_slice(&study.catchments_sheet(&answer, Format::Geojson).bytes().unwrap())
                .unwrap();
        assert_eq!(written["features"][0]["geometry"]["coordinates"].as_array().unwrap().len(), 2);
    }
}

#[test]
fn projected_input_has_true_areas() {
    let mut region = block(0.0, 8_400_000.0, 1000.0, 8_401_000.0);
    let flagged = catchments(&files(&region, "x,y\n500,8400500", None), &in_crs("EPSG:3857")).unwrap();
    region["crs"] = json!({"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::3857"}});
    let declared = catchments(&files(&region, "x,y\n500,8400500", None), &Options::default()).unwrap();
    let mixed = catchments(&files(&region, "lon,lat\n0.004,60.01", None), &Options::default()).unwrap();
    assert_near([&flagged, &declared, &mixed].map(|answer| areas(answer)[0]), &[250_787.0; 3], 1e-4);
    assert!(mixed.setting.notes[0].to_string().contains("read as longitude and latitude"));
}

#[test]
fn tracts_spread_their_weight_evenly() {
    let tracts = collection(&[
        (block(0.0, 0.0, 8.0, 10.0), json!({"pop": 80})),
        (block(6.0, 0.0, 14.0, 1.0), json!({"pop": "16"})),
    ]);
    let files = files(&square(), "x,y\n2,5\n8,5", Some(&tracts));
    assert_near(demands(&catchments(&files, &in_crs("plane")).unwrap()), &[50.0, 46.0], 1e-12);
}

#[test]
fn bad_input_names_its_cause() {
    let cases = [
        (city(), "lon,lat\n52.2,13.2", None, "swapped"),
        (
            city(),
            "lon,lat\n13.1,52.1\n13.2,52.2\n52.3,13.3",
            None,
            "line 4: 52.3, 13.3 is far from the region; latitude and longitude look swapped",
        ),
        (block(-88.0, 42.0, -83.0, 46.0), "lon,lat\n43,-85\n44,-84", None, "swapped"),
        (block(35.0, 139.0, 36.0, 140.0), "lon,lat\n139.5,35.5", None, "swapped"),
        (block(0.0, 40.0, 30.0, 60.0), "lon,lat\n50,10\n45,20\n52,13", None, "swapped"),
        (city(), "x,y\n392000,5820000", None, "look like metres"),
        (block(390e3, 5810e3, 400e3, 5830e3), "x,y\n392000,5820000", None, "`crs`"),
        (block(-170.0, -60.0, 0.0, 70.0), "lon,lat\n0,0", None, "too large"),
        (
            city(),
            "lon,lat\n13.2,52.2",
            Some("lon,lat,weight\n13.1,52.1,4\n13.1,52.2,-4"),
            "line 3: `weight` is negative",
        ),
        (city(), "name,lon,lat\na,13.2,52.2\nb,,", None, "line 3: no coordinates"),
        (city(), "name,east,north\na,13.2,52.2", None, "`x_column`"),
        (json!({"type": "Point", "coordinates": [1, 2]}), "x,y\n1,2", None, "no Polygon"),
        (block(1.0, 1.0, 1.0, 2.0), "x,y\n1,2", None, "no area"),
    ];
    for (region, sites, demand, cause) in cases {
        let message =
            catchments(&files(&region, sites, demand), &Options::default()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn corners_out_of_order_are_refused_before_they_are_repaired() {
    let corner = |index: u32| [f64::cos, f64::sin].map(|wave| wave(f64::from(index).powi(2)));
    let region = json!({"type": "Polygon", "coordinates": [(0..20_000).map(corner).collect::<Vec<_>>()]});
    let message = catchments(&files(&region, "x,y\n0,0", None), &in_crs("plane")).unwrap_err().to_string();
    assert!(message.contains("out of order"), "{message}");
}

#[test]
fn columns_keep_their_kind_in_geojson() {
    let sites = "name,x,y,size,zip\n7,2,5,1.5,01234\n8,8,5,,10115";
    let study = Study::load(&files(&square(), sites, None), &in_crs("plane")).unwrap();
    let sheet = study.catchments_sheet(&study.catchments(None).unwrap(), Format::Geojson);
    let written: Value = serde_json::from_slice(&sheet.bytes().unwrap()).unwrap();
    let cells = |row: usize| ["name", "size", "zip"].map(|key| &written["features"][row]["properties"][key]);
    assert_eq!(json!([cells(0), cells(1)]), json!([["7", 1.5, "01234"], ["8", null, "10115"]]));
}

#[test]
fn notes_tell_what_was_skipped_repaired_or_kept_apart() {
    let bow_tie = json!({"type": "Polygon", "coordinates": [[[0, 0], [4, 4], [4, 0], [0, 4], [0, 0]]]});
    let files = files(&bow_tie, "x,y,brand\n1,2,Mart\n,,Mart\n3,2,MART\n3.5,2,", None);
    let answer = catchments(&files, &Options { skip_bad_rows: true, ..in_crs("plane") }).unwrap();
    let notes = answer.setting.notes.iter().join("\n");
    assert!(
        ["repaired 1 ring", "skipped 1 row: line 3", "`Mart` and `MART`"]
            .iter()
            .all(|part| notes.contains(part)),
        "{notes}"
    );
    assert_eq!(
        answer.owners.iter().map(|owner| owner.owner.as_str()).collect::<Vec<_>>(),
        ["Mart", "", "MART"]
    );
}

#[test]
fn owners_that_only_look_alike_get_a_note() {
    for pair in [["Café", "Cafe\u{301}"], ["Mart", "Mart."], ["Mart", "Ｍａｒｔ"]] {
        let sites = format!("x,y,owner\n1,1,{}\n2,2,{}", pair[0], pair[1]);
        let answer = catchments(&files(&square(), &sites, None), &in_crs("plane")).unwrap();
        assert_eq!((answer.owners.len(), answer.setting.notes.len()), (2, 1), "{pair:?}");
    }
}

#[test]
fn adding_and_closing_show_the_change() {
    let options = Options { add: vec!["4,5,New".into()], close: vec!["b".into()], ..in_crs("plane") };
    let answer = catchments(&files(&square(), "name,x,y\na,2,5\nb,8,5", None), &options).unwrap();
    assert_near(
        answer.sites.iter().filter_map(|site| site.figures.change?.area),
        &[-20.0, -50.0, 70.0],
        1e-12,
    );
    assert_eq!((answer.owners[0].owner.as_str(), answer.owners[1].sites), ("New", 1));
}

#[test]
fn a_printed_site_reproduces_its_gain() {
    let grid = block(525_000.0, 175_000.0, 535_000.0, 185_000.0);
    let maps = [
        (
            city(),
            "x,y\n13.1,52.1\n13.4,52.2\n13.2,52.3",
            "x,y,weight\n13.05,52.45,5\n13.45,52.48,7\n13.3,52.05,2",
            Options::default(),
        ),
        (grid, "x,y\n529000,179000", "x,y,weight\n526000,184000,5\n534000,176000,7", in_crs("EPSG:27700")),
    ];
    for (region, sites, demand, options) in maps {
        for (goal, count, metric) in [
            (Goal::Area, 1, Metric::Euclidean),
            (Goal::Demand, 1, Metric::Euclidean),
            (Goal::Area, 2, Metric::Euclidean),
            (Goal::Demand, 1, Metric::Geodesic),
        ] {
            let options = Options { metric, ..options.clone() };
            let answer = best(
                &files(&region, sites, Some(demand)),
                &options,
                &NewSitesRequest { goal: Some(goal), count, ..NewSitesRequest::default() },
            )
            .unwrap();
            let longer = answer
                .at
                .iter()
                .flatten()
                .fold(sites.to_owned(), |text, at| format!("{text}\n{}", at.join(",")));
            let again = catchments(&files(&region, &longer, Some(demand)), &options).unwrap();
            let amounts = if goal == Goal::Area { areas(&again) } else { demands(&again) };
            assert_near([amounts.iter().rev().take(count).sum()], &[answer.gain], 1e-12);
            assert_near([answer.losses.sites.iter().map(|site| site.loss).sum()], &[answer.gain], 1e-9);
        }
    }
}

#[test]
fn a_site_on_the_border_is_inside_the_file_s_straight_edge() {
    // The best place is on the northern or the southern edge of the zone, which are curves in the plane.
    for sites in ["lon,lat\n5.1,55.2", "lon,lat\n5.1,53.5\n5,49"] {
        let files = Files {
            allowed: Some(Source::new("zone", block(2.0, 53.9, 8.0, 54.0).to_string())),
            ..files(&block(0.0, 50.0, 10.0, 55.0), sites, None)
        };
        let latitude: f64 = best(&files, &Options::default(), &NewSitesRequest::default()).unwrap().at[0]
            .as_ref()
            .unwrap()[1]
            .parse()
            .unwrap();
        assert!((53.9..=54.0).contains(&latitude), "{latitude}");
    }
}

#[test]
fn restrictions_are_obeyed_and_named_when_they_leave_nothing() {
    let base = || files(&square(), "x,y,owner\n2,5,us\n8,5,them", None);
    let (options, wish) = (in_crs("plane"), NewSitesRequest::default());
    let zoned = |zone: Value| Files { allowed: Some(Source::new("zone", zone.to_string())), ..base() };
    let listed = |text: &str| Files { candidates: Some(Source::new("lots", text)), ..base() };
    let gain = |files: &Files, wish: &NewSitesRequest| best(files, &options, wish).map(|answer| answer.gain);
    assert_near(gain(&zoned(block(9.0, 4.999, 20.0, 5.001)), &wish), &[15.0], 1e-5);
    assert_near(gain(&listed("x,y\n9,5\n5,5\n50,5"), &wish), &[30.0], 1e-12);
    assert_near(
        gain(&listed("x,y\n6,5\n3,5\n8,5"), &NewSitesRequest { owner: Some("us".into()), ..wish.clone() }),
        &[20.0],
        1e-12,
    );
    let refusals = [
        (zoned(block(20.0, 0.0, 30.0, 1.0)), wish.clone(), "`allowed`"),
        (listed("x,y\n50,5"), wish.clone(), "`candidates`"),
        (listed("x,y\n5,5"), NewSitesRequest { count: 2, ..wish.clone() }, "`candidates`"),
        (base(), NewSitesRequest { min_distance: 20.0, ..wish.clone() }, "`min_distance`"),
        (base(), NewSitesRequest { owner: Some("Us".into()), ..wish.clone() }, "nearest is `us`"),
        (base(), NewSitesRequest { goal: Some(Goal::Demand), ..wish.clone() }, "`demand`"),
    ];
    for (files, wish, cause) in refusals {
        let message = gain(&files, &wish).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn paths_go_round_the_water_and_not_to_islands() {
    let inlet = json!([[[0, 0], [4, 0], [4, 8], [6, 8], [6, 0], [10, 0], [10, 10], [0, 10], [0, 0]]]);
    let region =
        json!({"type": "MultiPolygon", "coordinates": [inlet, block(20.0, 0.0, 21.0, 1.0)["coordinates"]]});
    let files = files(&region, "x,y\n3,1\n9,9", Some("x,y\n7,1\n20.5,0.5"));
    assert_eq!(demands(&catchments(&files, &in_crs("plane")).unwrap()), [1.0, 1.0]);
    let answer = catchments(&files, &Options { metric: Metric::Geodesic, ..in_crs("plane") }).unwrap();
    assert_eq!((demands(&answer), answer.unserved.demand), (vec![0.0, 1.0], Some(1.0)));
    assert_near([areas(&answer).iter().sum(), answer.unserved.area.unwrap()], &[84.0, 1.0], 1e-9);
}

#[test]
fn a_trial_at_the_best_site_agrees_with_it() {
    let study = Study::load(
        &files(&square(), "x,y,owner\n2,5,a\n8,6,b\n5,1,a", None),
        &Options { max_distance: Some(3.0), ..in_crs("plane") },
    )
    .unwrap();
    let wish = NewSitesRequest { owner: Some("a".into()), ..NewSitesRequest::default() };
    let answer = study.best(&wish, &Budget::new(0)).unwrap();
    let trial = study.trial(&wish, answer.new_sites[0].point, 0.0).unwrap();
    assert_near(
        [trial.gain.unwrap(), trial.area.unwrap(), trial.losses.unserved],
        &[answer.gain, answer.new_sites[0].area.unwrap(), answer.losses.unserved],
        1e-9,
    );
    assert_eq!(study.trial(&wish, Vector([11.0, 5.0]), 0.0).unwrap().fault, Some("outside the region"));
}

#[test]
fn the_words_and_the_slack_claim_only_what_holds() -> Result<()> {
    let tracts = collection(&[(block(2.0, 2.0, 8.0, 8.0), json!({"population": 600}))]);
    let study = Study::load(&files(&square(), "x,y\n1,1\n9,2\n", Some(&tracts)), &in_crs("plane"))?;
    let wish = NewSitesRequest { goal: Some(Goal::Demand), ..NewSitesRequest::default() };
    let [hasty, whole] =
        [Some(1), None].map(|work| study.best(&wish, &Budget::new(0).with_work(work)).unwrap());
    assert_eq!([hasty.proved, whole.proved], [false, true]);
    assert!(hasty.headline().starts_with("A new site") && whole.headline().starts_with("The best new site"));
    assert_eq!([whole.slack, whole.new_sites[0].slack], [None; 2]);
    Ok(())
}
