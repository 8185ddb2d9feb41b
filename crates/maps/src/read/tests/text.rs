//! Tables with geometry in their cells, JSON and KML.

use super::*;

fn with(text: &str, own: &str, optional: bool) -> Result<Layer> {
    Layer::read(&source(text, None), &Axes { own: own.parse().unwrap(), optional, ..Axes::default() })
}

#[test]
fn a_geometry_column_is_found_below_titles_under_any_delimiter() {
    for text in [
        "WKT,name\nPOINT (8.25 47.75),a (old)\n",
        "Shops;\n\nWKT;name\npoint z (8.25 47.75 400);a (old)\n",
        "name\tform\na (old)\tSRID=4326;MULTIPOINT((8.25 47.75))\n",
        "Shops, 2026\nname,where\na (old),\"47.75, 8.25\"\n",
        "name;Ort\na (old);47.75, 8.25\n",
        "name;lon_lat\na (old);8,25 47,75\n",
        "name|at\na (old)|47°45'N 8°15'E\n",
        "name;lat;lon\na (old);47° 45' 00\" N;8°15'E\n",
    ] {
        let layer = read(text, None).unwrap();
        assert_eq!(layer.places, [point(8.25, 47.75)], "{text}");
        assert_eq!(column(&layer, "name"), ["a (old)"], "{text}");
    }
    assert_eq!(read("g\nSRID=25833;POINT(1 2)", None).unwrap().crs.unwrap(), "EPSG:25833");
    assert_eq!(read("at\n\"1.25, 2.50\"", None).unwrap().notes, ["`at` was read as latitude, longitude"]);
}

#[test]
fn a_bad_shape_names_its_line() {
    let deep = format!("{}POINT (1 2){}", "GEOMETRYCOLLECTION (".repeat(5000), ")".repeat(5000));
    for (cell, cause) in [
        ("", "line 2: no coordinates"),
        ("POINT EMPTY", "line 2: no coordinates"),
        ("unknown", "line 2: `wkt` is neither"),
        ("POLYGON ((0 0, 1 0, 1", "cut short"),
        ("POINT (1 x)", "is not well-known text"),
        ("LINESTRING (0 0, 1 1)", "line 2: a line"),
        (&deep, "nested over 16 deep"),
    ] {
        assert_refused(with(&format!("id,wkt\n1,\"{cell}\"\n2,POINT (1 2)"), "", false), cause);
    }
    assert_refused(
        read("g\nSRID=4326;POINT(1 2)\nSRID=3857;POINT(1 2)", None),
        "different coordinate systems",
    );
}

#[test]
fn shapes_come_before_coordinates_only_where_shapes_are_wanted() {
    let text = "x,y,geom\n5,6,\"MULTILINESTRING ((0 0, 1 1), (1 1, 2 0))\"";
    assert_eq!(read(text, None).unwrap().places, [point(5.0, 6.0)]);
    let lines = vec![path([[0.0, 0.0], [1.0, 1.0]]), path([[1.0, 1.0], [2.0, 0.0]])];
    assert_eq!(Layer::read_shapes(&source(text, None)).unwrap().places, [Place::Lines(lines)]);
}

#[test]
fn a_file_s_own_columns_come_first_and_must_exist() {
    let table = "lon,lat,e,n,g\n1,2,3,4,POINT (5 6)";
    let feature = json!({"type": "Feature", "geometry": {"type": "Point", "coordinates": [1, 2]},
        "properties": {"lat": 2, "e": 3, "n": "4", "g": "POINT (5 6)"}});
    for text in [table, &feature.to_string()] {
        for (own, x, y) in
            [("", 1.0, 2.0), ("x=e,y=n", 3.0, 4.0), ("x=e", 3.0, 2.0), ("geometry=g", 5.0, 6.0)]
        {
            assert_eq!(with(text, own, false).unwrap().places, [point(x, y)], "{own}");
        }
        for own in ["x=e,y=north", "geometry=north"] {
            assert_refused(with(text, own, true), "no column `north`");
        }
    }
}

#[test]
fn beside_a_matrix_a_table_needs_only_ids() {
    for (text, own) in [
        ("id\n007\n060816029.00\n", ""),
        ("Tracts, 2026\n\nid,pop\n007,5\n060816029.00,6", ""),
        ("Tracts;;\nid;pop;share\n007;5,5;1,5\n060816029.00;6,5;2,5", ""),
        ("Tracts\nof 2026\nKey nr\n007\n060816029.00", "id=Key nr"),
        ("id,x,y\n007,,\n060816029.00,,", ""),
    ] {
        let layer = with(text, own, true).unwrap();
        assert_eq!(layer.table.column(0).collect::<Vec<_>>(), ["007", "060816029.00"], "{text}");
        assert_eq!(layer.places, [Place::Nowhere, Place::Nowhere]);
    }
}

#[test]
fn esri_json_comes_as_pages_features_or_bare_shapes() {
    let page = |x: f64, more: bool| {
        json!({"spatialReference": {"wkid": 102100, "latestWkid": 3857}, "exceededTransferLimit": more,
            "features": [{"attributes": {"n": x}, "geometry": {"x": x, "y": "2"}}]})
    };
    let layer = read(format!("{}\n{}", page(1.0, true), page(3.0, false)), None).unwrap();
    assert_eq!(layer.places, [point(1.0, 2.0), point(3.0, 2.0)]);
    assert_eq!((layer.crs.unwrap(), layer.notes.len()), ("3857".into(), 0));
    assert!(read(page(1.0, true).to_string(), None).unwrap().notes[0].contains("cut the download short"));
    let line =
        read(r#"{"paths": [[[0, 0, 9, null], [1, 1, 9, null]]], "spatialReference": {"wkt": "A[]"}}"#, None)
            .unwrap();
    assert_eq!(line.places, [Place::Lines(vec![path([[0.0, 0.0], [1.0, 1.0]])])]);
    assert_eq!(line.crs.unwrap(), "A[]");
    for (text, cause) in [
        (r#"{"error": {"code": 499, "message": "Token Required"}}"#, "Token Required"),
        (
            r#"{"features": [{"attributes": {}, "geometry": {"x": "NaN", "y": "NaN"}}]}"#,
            "feature 1: no coordinates",
        ),
        (r#"{"features": [{"attributes": {}, "geometry": {"curveRings": []}}]}"#, "arcs"),
        (r#"{"geometryType": "", "transform": {}, "features": []}"#, "quantized"),
        (r#"{"features": []}"#, "no `type`"),
    ] {
        assert_refused(read(text, None), cause);
    }
}

const KML: &str = r#"<?xml version="1.0"?><kml xmlns="http://www.opengis.net/kml/2.2"><Document><name>Map</name>
    <Folder><name>Shops</name><Folder><name>North</name>
      <Placemark><name><![CDATA[A & B]]></name><LookAt><longitude>9</longitude></LookAt>
        <ExtendedData><Data name="pop"><displayName>People</displayName><value>5</value></Data></ExtendedData>
        <Point><coordinates> 1, 2, 0 </coordinates></Point></Placemark></Folder></Folder>
    <Folder><name>Paths</name>
      <Placemark><ExtendedData><SchemaData><SimpleData name="pop">7</SimpleData></SchemaData></ExtendedData>
        <MultiGeometry><LineString><coordinates>0,0
          1,1</coordinates></LineString></MultiGeometry></Placemark></Folder></Document></kml>"#;

#[test]
fn kml_is_read_whole_or_by_folder_also_in_a_kmz() {
    let kmz = zipped(&[("files/pin.png", b"x"), ("doc.kml", KML.as_bytes())]);
    let linked = zipped(&[("doc.kml", b"<kml><NetworkLink/></kml>"), ("layers/a.kml", KML.as_bytes())]);
    for bytes in [KML.into(), kmz, linked] {
        let whole = read(bytes.clone(), None).unwrap();
        assert_eq!(whole.places, [point(1.0, 2.0), Place::Lines(vec![path([[0.0, 0.0], [1.0, 1.0]])])]);
        let cells = ["name", "pop", "folder"].map(|name| column(&whole, name));
        assert_eq!(cells, [["A & B", ""], ["5", "7"], ["North", "Paths"]]);
        assert_eq!(read(bytes.clone(), Some("shops")).unwrap().places, [point(1.0, 2.0)]);
        assert_eq!(Survey::of(&source(bytes.clone(), None)).unwrap().layers, ["Shops", "North", "Paths"]);
        assert_refused(read(bytes, Some("South")), "no folder `South`, only `Shops`");
    }
}

#[test]
fn a_file_that_is_no_layer_is_named_for_what_it_is() {
    let deep = format!("<kml>{}{}</kml>", "<Folder>".repeat(50_000), "</Folder>".repeat(50_000));
    let cases: [(&[u8], &str); 9] = [
        (&KML.as_bytes()[..300], "damaged or cut short"),
        (deep.as_bytes(), "nested over 16 deep"),
        (b"<kml><NetworkLink/></kml>", "links to other files"),
        (
            b"<kml><Placemark><Point><coordinates>1,5,2,5</coordinates></Point></Placemark></kml>",
            "feature 1: `1,5,2,5`",
        ),
        (b"<!DOCTYPE html><p>404", "a web page"),
        (b"<?xml version='1.0'?><osm/>", ".osm.pbf"),
        (b"\xd0\xcf\x11\xe0\xa1", "an old .xls"),
        (b"\0\0\0\x0d\x0a\x09OSMHeader", "only `roads` takes"),
        (b"\x89PNG\0\0", "this is not text"),
    ];
    for (bytes, cause) in cases {
        assert_refused(read(bytes, None), cause);
    }
    assert_refused(read("x,y\n1,2", Some("shops")), "has no layers");
}
