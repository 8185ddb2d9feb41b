//! Studies on roads and matrices, the objectives, and studies without a region.

use itertools::Itertools;
use partita_core::{Budget, Result, seeded};
use rand::RngExt;
use serde_json::{Value, json};

use super::tests::{assert_near, block, collection, demands, in_crs};
use super::*;
use crate::{Format, Mode, Source};

fn file(name: &str, text: impl Into<String>) -> Option<Source> {
    Some(Source::new(name, text.into()))
}

fn lines(paths: Value) -> Option<Source> {
    file("roads", json!({"type": "MultiLineString", "coordinates": paths}).to_string())
}

/// Two banks 100 m apart, with a bridge at the far end.
fn river(sites: &str, demand: &str) -> Files {
    let roads = lines(json!([[[0, 0], [1000, 0], [1000, 100], [0, 100]]]));
    Files { roads, sites: file("sites", sites), demand: file("demand", demand), ..Files::default() }
}

fn within(reach: &str) -> Options {
    Options { within: Some(reach.into()), ..in_crs("plane") }
}

fn wish(objective: Objective, count: usize) -> NewSitesRequest {
    NewSitesRequest { objective: Some(objective), count, ..NewSitesRequest::default() }
}

fn ask(files: &Files, options: &Options, question: Question) -> Result<(Study, Answer)> {
    let study = Study::load(files, options)?;
    study.answer(&question, &Budget::new(0)).map(|answer| (study, answer))
}

fn json_of(files: &Files, options: &Options, question: Question) -> Value {
    json!(ask(files, options, question).unwrap().1)
}

const CATCHMENTS: Question = Question::Catchments { huff: None };

#[test]
fn people_go_round_by_the_bridge_in_metres_or_minutes() {
    let files = river("name,x,y\nOver,0,100\nAlong,600,-20", "x,y,weight\n0,0,7\n500,100,1");
    let timed = Options { cost: Some(Cost::Time), ..in_crs("plane") };
    let cycled = Options { mode: Some(Mode::Bike), ..timed.clone() };
    for (options, total) in
        [(in_crs("plane"), 4840.0), (timed, 60.5), (cycled, 4700.0 / 250.0 + 140.0 / 80.0)]
    {
        let answer = Study::load(&files, &options).unwrap().catchments(None).unwrap();
        assert_eq!((demands(&answer), answer.setting.region_area), (vec![1.0, 7.0], None));
        assert_near([answer.total_cost], &[total], 1e-12);
    }
    for reach in ["500", "0.5km", "6.25 min"] {
        let answer = json_of(&files, &within(reach), CATCHMENTS);
        assert_eq!([&answer["unserved"]["demand"], &answer["within_reach"]], [7.0, 1.0], "{reach}");
    }
}

#[test]
fn roads_are_true_metres_far_from_the_middle_of_the_plane() {
    // A degree of the equator, 20° from the middle of the region.
    let files = Files {
        region: file("region", block(-25.0, -1.0, 25.0, 1.0).to_string()),
        roads: lines(json!([[[20, 0], [21, 0]]])),
        sites: file("sites", "lon,lat\n21,0"),
        demand: file("demand", "lon,lat\n20,0"),
        ..Files::default()
    };
    assert_near(
        json_of(&files, &Options::default(), CATCHMENTS)["total_cost"].as_f64(),
        &[111_319.490_8],
        1e-8,
    );
}

#[test]
fn assignments_name_the_sites_before_and_after() {
    let mut files = river("name,x,y\nOld,0,100", "home,x,y\n=a,0,0\nb,100,100\nc,1000,50");
    files.candidates = file("lots", "x,y\n900,0\n50,0");
    let (study, answer) =
        ask(&files, &within("300"), Question::Best { wish: wish(Objective::Cover, 1) }).unwrap();
    let written = String::from_utf8(study.assignments(&answer).unwrap()).unwrap();
    let rows = written.lines().collect_vec();
    assert_eq!(rows[0], "home,x,y,site,cost,site_before,cost_before,nearest_site,nearest_cost");
    assert_eq!(rows[2], "b,100,100,Old,100.0,Old,100.0,,");
    let either = [
        ["'=a,0,0,,,,,new 1,900.0", "c,1000,50,new 1,150.0,,,,"],
        ["'=a,0,0,new 2,50.0,,,,", "c,1000,50,,,,,new 2,1000.0"],
    ];
    assert!(either.contains(&[rows[1], rows[3]]), "{written}");
    let layer: Value = serde_json::from_slice(&study.export(&answer, Format::Geojson).unwrap()).unwrap();
    assert_eq!(layer["features"].as_array().unwrap().last().unwrap()["geometry"]["type"], "MultiLineString");
}

/// Points of a small grid, so that ties are common.
fn table(rng: &mut partita_core::Rng, rows: usize, third: &str) -> (String, Vec<[f64; 3]>) {
    let row = |_| [rng.random_range(0..9), rng.random_range(0..9), rng.random_range(0..3)].map(f64::from);
    let rows = (0..rows).map(row).collect_vec();
    (format!("x,y,{third}\n{}", rows.iter().map(|row| row.iter().join(",")).join("\n")), rows)
}

#[test]
fn straight_lines_and_their_matrix_give_one_answer_whose_figures_agree() {
    for seed in 0..12 {
        let rng = &mut seeded(seed, 0);
        let [(demand, customers), (sites, old), (lots, new)] =
            [(14, "weight"), (3, "owner"), (6, "lot")].map(|(rows, third)| table(rng, rows, third));
        let pairs = customers.iter().zip(1..).cartesian_product(old.iter().chain(&new).zip(1..));
        let pairs = pairs.map(|((a, from), (b, to)): ((_, usize), (_, usize))| {
            format!("{from},{to},{:e}", ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt())
        });
        let matrix = format!("from_id,to_id,cost\n{}", pairs.collect_vec().join("\n"));
        let files = |costs| Files {
            sites: file("sites", &sites),
            demand: file("demand", &demand),
            candidates: file("lots", &lots),
            costs,
            ..Files::default()
        };
        let options = Options { costs_by_position: true, ..within("3") };
        let owner = Some(old[0][2].to_string());
        let questions =
            [Objective::Capture, Objective::Cover, Objective::Median, Objective::Center, Objective::Huff]
                .map(|objective| NewSitesRequest { owner: owner.clone(), ..wish(objective, 2) })
                .into_iter()
                .flat_map(|wish| {
                    [
                        Question::Close { wish: NewSitesRequest { count: 1, ..wish.clone() } },
                        Question::Best { wish },
                    ]
                });
        for question in questions {
            let [straight, listed] = [None, file("costs", &matrix)]
                .map(|costs| json_of(&files(costs), &options, question.clone()));
            let figure = |pointer: &str| straight.pointer(pointer).unwrap().as_f64().unwrap();
            assert_near(
                ["value", "before"].map(|key| listed[key].as_f64().unwrap()),
                &[figure("/value"), figure("/before")],
                1e-9,
            );
            assert!(straight["proved"] == true && listed["proved"] == true);
            let measured = match straight["objective"].as_str().unwrap() {
                "cover" => figure("/within_reach"),
                "median" => figure("/travel/mean") * figure("/total_demand"),
                "center" => figure("/travel/worst"),
                _ => continue,
            };
            assert_near([measured], &[figure("/value")], 1e-9);
        }
    }
}

#[test]
fn a_curve_has_the_value_of_each_count() {
    let demand = "x,y,weight\n0,0,5\n4,0,3\n9,1,2\n9,9,1";
    let files =
        Files { demand: file("demand", demand), sites: file("sites", "x,y\n5,5"), ..Files::default() };
    for objective in [Objective::Capture, Objective::Median] {
        let study = Study::load(&files, &within("1")).unwrap();
        let best = |wish| study.best(&wish, &Budget::new(0)).unwrap();
        let curve = best(NewSitesRequest { curve: true, ..wish(objective, 3) }).curve.unwrap();
        let each = [1, 2, 3].map(|count| best(wish(objective, count)).value);
        assert_near(curve.iter().map(|point| point.value), &each, 1e-12);
    }
}

#[test]
fn polygons_travel_from_a_point_and_an_area_from_a_grid() {
    let tracts = collection(&[(block(100.0, -40.0, 300.0, 0.0), json!({"pop": 10}))]);
    let files = Files {
        region: file("region", block(0.0, -50.0, 1000.0, 150.0).to_string()),
        ..river("x,y\n0,0\n0,100", &tracts)
    };
    let answer = Study::load(&files, &in_crs("plane")).unwrap().catchments(None).unwrap();
    assert_near([answer.total_cost, answer.sites[0].figures.area.unwrap()], &[2200.0, 100_000.0], 0.02);
    let notes = answer.setting.notes.iter().join("\n");
    assert!(notes.contains("one point inside") && notes.contains("estimates"), "{notes}");
}

#[test]
fn a_stray_row_does_not_move_a_study_without_a_region() {
    let demand = "lon,lat\n-51.2,-30\n-51.21,-30.01\n-51.19,-30.02\n0,0";
    let files = Files {
        demand: file("demand", demand),
        sites: file("sites", "lon,lat\n-51.2,-30.01"),
        ..Files::default()
    };
    let answer = json_of(&files, &Options::default(), CATCHMENTS);
    assert_near(answer["travel"]["median"].as_f64(), &[1108.5], 1e-4);
    assert!(answer["notes"].to_string().contains("at 0, 0"));
}

#[test]
fn owners_merge_under_their_commonest_spelling() {
    let sites = "x,y,owner\n0,0,EDEKA\n5,0,Edeka\n9,0,Edeka\n9,9,Rewe";
    let files =
        Files { demand: file("demand", "x,y\n0,1\n9,8"), sites: file("sites", sites), ..Files::default() };
    let study = Study::load(&files, &Options { merge_owners: true, ..in_crs("plane") }).unwrap();
    assert_eq!(study.owners().collect_vec(), ["Edeka", "Rewe"]);
    let wish = NewSitesRequest { owner: Some("EDEKA".into()), ..NewSitesRequest::default() };
    assert_eq!(study.best(&wish, &Budget::new(0)).unwrap().before, 1.0);
}

#[test]
fn what_cannot_be_asked_is_refused_by_its_cause() {
    let matrix = "from_id,to_id,cost\nnorth,a,4\nsouth,b,6\nisle,b,\n";
    let by_matrix = |demand: Option<&str>, sites: Option<&str>| Files {
        costs: file("costs", matrix),
        demand: demand.and_then(|text| file("demand", text)),
        sites: sites.and_then(|text| file("sites", text)),
        ..Files::default()
    };
    let best = |wish| Question::Best { wish };
    let median = |count| best(wish(Objective::Median, count));
    let skipping = |count| best(NewSitesRequest { skip_unreachable: true, ..wish(Objective::Median, count) });
    let town = || river("x,y\n0,0", "x,y\n5,5");
    let (plane, none) = (|| in_crs("plane"), Options::default);
    let cases = [
        (by_matrix(None, None), none(), median(2), "`isle` (line 4)"),
        (by_matrix(None, None), none(), skipping(1), "2"),
        (
            by_matrix(Some("id\nnorth\nsuoth"), None),
            none(),
            median(2),
            "line 3: the id `suoth` matches no demand of costs, which has `south`",
        ),
        (by_matrix(Some("id\n1\n2"), None), none(), median(2), "none of its ids"),
        (by_matrix(None, Some("id\na\nc")), none(), CATCHMENTS, "sites: line 3: the id `c`"),
        (
            by_matrix(None, None),
            none(),
            best(NewSitesRequest { min_distance: 1.0, ..skipping_wish() }),
            "needs coordinates",
        ),
        (town(), plane(), best(wish(Objective::Cover, 1)), "needs a reach"),
        (
            town(),
            plane(),
            best(NewSitesRequest { goal: Some(Goal::Area), ..wish(Objective::Median, 1) }),
            "`region`",
        ),
        (town(), plane(), median(2), "only 1 of `count` 2"),
        (town(), plane(), Question::Close { wish: NewSitesRequest::default() }, "would leave none"),
        (
            town(),
            within("1"),
            Question::Fewest { wish: NewSitesRequest::default(), share: Some(95.0) },
            "`share`",
        ),
        (town(), within("5 parsecs"), CATCHMENTS, "800m"),
        (town(), Options { cost: Some(Cost::Time), ..within("5km") }, CATCHMENTS, "in metres, but"),
        (Files { roads: None, ..town() }, within("5min"), CATCHMENTS, "`roads`"),
        (Files { costs: file("costs", matrix), ..town() }, plane(), CATCHMENTS, "only one"),
        (Files { roads: file("roads", "x,y\n1,1"), ..town() }, plane(), CATCHMENTS, "roads: it has no lines"),
        (
            river("x,y\n0,90000", "x,y\n5,5"),
            plane(),
            CATCHMENTS,
            "sites: its points are all at least 89.9 km",
        ),
        (Files { demand: None, ..town() }, plane(), CATCHMENTS, "nothing to serve"),
    ];
    for (files, options, question, cause) in cases {
        let message = ask(&files, &options, question).err().map(|error| error.to_string());
        assert!(message.as_ref().is_some_and(|message| message.contains(cause)), "{cause}: {message:?}");
    }
}

fn skipping_wish() -> NewSitesRequest {
    NewSitesRequest { skip_unreachable: true, ..wish(Objective::Median, 2) }
}

#[test]
fn whoever_is_left_out_or_far_away_is_named() {
    let costs = || file("costs", "from_id,to_id,cost\nnorth,a,4\nsouth,b,6\nisle,b,\n");
    let listed = || Files { costs: costs(), ..Files::default() };
    let fewest = Question::Fewest { wish: NewSitesRequest::default(), share: None };
    let cases = [
        (
            listed(),
            Options::default(),
            Question::Best { wish: skipping_wish() },
            "`isle` (line 4). They are left out",
        ),
        (listed(), Options::default(), Question::Best { wish: NewSitesRequest::default() }, "`isle`"),
        (listed(), within("5"), fewest, "`south` (line 3) and `isle`"),
        (
            Files { sites: file("sites", "id\na"), ..listed() },
            Options::default(),
            CATCHMENTS,
            "can reach no site: `south`",
        ),
        (
            river("x,y\n0,0", "name,x,y\na,5,5\nfarm,0,-700"),
            in_crs("plane"),
            CATCHMENTS,
            "`farm` (line 3) at 700 m",
        ),
    ];
    for (files, options, question, part) in cases {
        let notes = json_of(&files, &options, question)["notes"].to_string();
        assert!(notes.contains(part), "{notes}");
    }
}
