use super::*;

#[test]
fn a_code_has_many_spellings() {
    for name in [
        "EPSG:25833",
        "25833",
        "epsg 25833",
        "urn:ogc:def:crs:EPSG::25833",
        "http://www.opengis.net/def/crs/EPSG/0/25833",
    ] {
        assert_eq!(Crs::parse(name).unwrap().name(), "EPSG:25833");
    }
    for name in ["urn:ogc:def:crs:OGC:1.3:CRS84", "WGS 84", "CRS:84"] {
        assert_eq!(Crs::parse(name).unwrap().name(), "EPSG:4326");
    }
    for name in ["EPSG:1", "+proj=nonsense", "SIRGAS 2000", "AGD 84", "State Plane", "EPSG:4978"] {
        assert!(Crs::parse(name).is_err(), "{name}");
    }
}

#[test]
fn a_seeded_sample_of_codes_and_some_prj_files_land_where_proj_puts_it() {
    for line in [include_str!("sample.tsv"), include_str!("texts.tsv")]
        .concat()
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        let (code, numbers) = line.split_once('\t').unwrap();
        let [x, y, longitude, latitude] =
            numbers.split('\t').map(|number| number.parse().unwrap()).collect_array().unwrap();
        let place = Vector([longitude, latitude]);
        let crs = Crs::parse(code).unwrap().fitted(place, &[]).unwrap().0;
        let miss = globe::distance(place, crs.convert(&Crs::Degrees, Vector([x, y])).unwrap());
        assert!(miss < 10.0, "{code} is {miss} m off");
    }
}

#[test]
fn a_doubtful_datum_gets_a_note() {
    let note = |name, centre, outline: &[[f64; 2]]| {
        let outline = outline.iter().copied().map(Vector).collect_vec();
        Crs::parse(name).unwrap().fitted(Vector(centre), &outline).unwrap().1
    };
    assert_eq!(note("EPSG:27700", [-1.0, 52.0], &[[-2.0, 53.0]]), None);
    assert_eq!(note("EPSG:4490", [110.0, 30.0], &[]), None);
    assert!(note("EPSG:4610", [110.0, 30.0], &[]).unwrap().contains("no datum shift"));
    assert!(note("+proj=utm +zone=31 +ellps=intl", [3.0, 45.0], &[]).unwrap().contains("no datum shift"));
    // NAD27 has one shift in Florida and another in Guatemala.
    assert_eq!(note("EPSG:4267", [-82.0, 28.0], &[[-82.0, 29.0]]), None);
    assert!(note("EPSG:4267", [-82.0, 28.0], &[[-90.0, 15.0]]).unwrap().contains("may be up to"));
}

const BESSEL: &str = r#"GEOGCS["Old",DATUM["Local",SPHEROID["Bessel",6377397.155,299.1528128]SHIFT],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]]"#;

#[test]
fn a_text_is_its_code_or_else_what_it_spells_out() {
    let coded = BESSEL.replace("SHIFT", "").replace("433]]", r#"433],AUTHORITY["EPSG","4314"]]"#);
    let with_heights = format!(r#"COMPD_CS["a",{coded},VERT_CS["b",AUTHORITY["EPSG","5783"]]]"#);
    for text in [&coded, &with_heights, &format!(r#"{coded},VERTCS["b"]"#), "+init=epsg:4314 +no_defs"] {
        assert_eq!(Crs::parse(text).unwrap().name(), "EPSG:4314");
    }
    let esri = r#"GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],
        PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]"#;
    assert_eq!(Crs::parse(esri).unwrap(), Crs::Degrees);
    let parameters = [598.1, 73.7, 418.2, -0.202, -0.045, 2.455, 1.000_006_7]
        .map(|value| format!(r#"PARAMETER["p",{value}]"#));
    let bound = format!(
        r#"BOUNDCRS[SOURCECRS[{}],TARGETCRS[{esri}],ABRIDGEDTRANSFORMATION["t",METHOD["Coordinate Frame rotation"],{}]]"#,
        BESSEL.replace("SHIFT", ""),
        parameters.join(",")
    );
    let shift = "598.1,73.7,418.2,0.202,0.045,-2.455,6.7";
    let place = |text: &str| Crs::parse(text).unwrap().convert(&Crs::Degrees, Vector([10.0, 50.0])).unwrap();
    let want = place(&format!("+proj=longlat +ellps=bessel +towgs84={shift}"));
    for text in [bound, BESSEL.replace("SHIFT", &format!(",TOWGS84[{shift}]"))] {
        assert!(globe::distance(place(&text), want) < 0.001, "{text}");
    }
    let unknown = Crs::parse(&BESSEL.replace("SHIFT", "")).unwrap();
    assert!(unknown.fitted(want, &[]).unwrap().1.unwrap().starts_with("Old: no datum shift"));
}

#[test]
fn a_text_that_cannot_be_used_says_why() {
    let odd = format!(r#"PROJCS["a",{},PROJECTION["Fuller"],UNIT["Meter",1]]"#, BESSEL.replace("SHIFT", ""));
    for (text, cause) in [
        (&odd[..50], "cut short"),
        (&odd, "Fuller"),
        (r#"LOCAL_CS["a"]"#, "no datum"),
        (&"A[".repeat(99_999), "brackets"),
    ] {
        let message = Crs::parse(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn esri_s_codes_and_nad27_land_where_their_epsg_twins_do() {
    for (name, twin, point) in [
        ("ESRI:102643", "EPSG:2227", [6e6, 2e6]),
        ("102003", "+proj=aea +lat_0=37.5 +lon_0=-96 +lat_1=29.5 +lat_2=45.5 +datum=NAD83", [8e5, 3e5]),
        ("+proj=utm +zone=10 +datum=NAD27", "EPSG:26710", [5e5, 45e5]),
    ] {
        let place = |name| {
            let crs = Crs::parse(name).unwrap().fitted(Vector([-122.0, 40.0]), &[]).unwrap().0;
            crs.convert(&Crs::Degrees, Vector(point)).unwrap()
        };
        assert!(globe::distance(place(name), place(twin)) < 1.0, "{name}");
    }
}
