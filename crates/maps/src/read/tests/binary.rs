//! Shapefiles, zips, GeoPackages and workbooks.

use ::shapefile::{PointZ, PolygonRing, PolygonZ, ShapeWriter};

use super::*;

/// A `.dbf` with one column of text. Each record begins with its mark for deletion.
fn dbf(records: &[&[u8; 8]]) -> Vec<u8> {
    let mut bytes = vec![0; 64];
    bytes[..12].copy_from_slice(&[3, 0, 0, 0, records.len() as u8, 0, 0, 0, 65, 0, 8, 0]);
    bytes[32..49].copy_from_slice(b"NAME\0\0\0\0\0\0\0C\0\0\0\0\x07");
    bytes.push(b'\r');
    bytes.extend(records.iter().copied().flatten());
    bytes
}

/// The `.shp` and `.shx` of some shapes.
fn shapes(shapes: &[impl ::shapefile::record::EsriShape]) -> [Vec<u8>; 2] {
    let [mut shp, mut shx] = [Vec::new(), Vec::new()];
    ShapeWriter::with_shx(Cursor::new(&mut shp), Cursor::new(&mut shx)).write_shapes(shapes).unwrap();
    [shp, shx]
}

fn three_points() -> [Vec<u8>; 2] {
    shapes(&[1.0, 2.0, 3.0].map(|x| PointZ::new(x, 5.0, 100.0, 0.0)))
}

fn shapefile(shp: &[u8], companions: &[(&str, &[u8])]) -> Source {
    let companions = companions.iter().map(|&(extension, bytes)| (extension.into(), bytes.into())).collect();
    Source { companions, ..source(shp, None) }
}

#[test]
fn a_shapefile_drops_deleted_rows_and_follows_its_code_page() {
    let [shp, shx] = three_points();
    let table = dbf(&[b" \xa3\xf3d\x9f   ", b"*gone   ", b" 007\0\0\0\0"]);
    for index in [&shx[..], &[]] {
        let source = shapefile(&shp, &[("dbf", &table), ("cpg", b"ANSI 1250\r\n"), ("shx", index)]);
        let layer = Layer::read(&source, &Axes::default()).unwrap();
        assert_eq!(layer.places, [point(1.0, 5.0), point(3.0, 5.0)]);
        assert_eq!(column(&layer, "name"), ["Łódź", "007"]);
        assert_eq!((layer.locate(1), layer.lacks_prj), ("feature 3".into(), true));
    }
}

#[test]
fn a_shapefile_s_missing_or_damaged_part_is_named() {
    let [shp, shx] = three_points();
    let table = dbf(&[b" a      "; 3]);
    for (source, cause) in [
        (shapefile(&shp, &[]), ".dbf file, which holds the columns, is missing"),
        (shapefile(&shp[..150], &[("dbf", &table)]), "cut short"),
        (shapefile(&shp, &[("dbf", &table[..80])]), "its .dbf: it is damaged or cut short"),
        (shapefile(&shp, &[("dbf", &table), ("shx", &shx[..110])]), "its .shx does not fit"),
        (shapefile(&shp, &[("dbf", &dbf(&[b" a      "]))]), "3 shapes, but its .dbf has 1 row"),
    ] {
        assert_refused(Layer::read(&source, &Axes::default()), cause);
    }
    assert_eq!(Layer::read_shapes(&shapefile(&shp, &[])).unwrap().places.len(), 3);
}

#[test]
fn a_polygon_with_heights_keeps_its_hole_and_cannot_claim_more_than_it_holds() {
    let ring = |low: f64, high: f64| {
        [[low, low], [high, low], [high, high], [low, high]]
            .map(|[x, y]| PointZ::new(x, y, 1.0, 2.0))
            .to_vec()
    };
    let [mut shp, _] = shapes(&[PolygonZ::with_rings(vec![
        PolygonRing::Inner(ring(1.0, 2.0)),
        PolygonRing::Outer(ring(0.0, 3.0)),
    ])]);
    let layer = Layer::read_shapes(&shapefile(&shp, &[])).unwrap();
    let Place::Polygons(polygons) = &layer.places[0] else { panic!("{:?}", layer.places) };
    assert_eq!(
        (polygons.len(), polygons[0].len(), polygons[0][1].contains(&Vector([1.0, 1.0]))),
        (1, 2, true)
    );
    shp[148..152].copy_from_slice(&i32::MAX.to_le_bytes());
    assert_refused(Layer::read_shapes(&shapefile(&shp, &[])), "feature 1: its shape is damaged");
}

#[test]
fn a_zip_gives_its_only_layer_or_the_one_that_is_named() {
    let [shp, _] = three_points();
    let table = dbf(&[b" a      "; 3]);
    let files: [(&str, &[u8]); 6] = [
        ("d/shops.SHP", &shp),
        ("d/Shops.dbf", &table),
        ("d/shops.prj", b"EPSG:2227"),
        ("__MACOSX/d/._shops.shp", b"junk"),
        ("homes.csv", b"x,y\n7,8"),
        ("d/lots.shp", &shp),
    ];
    assert_eq!(read(zipped(&files[..5]), None).unwrap().crs.unwrap(), "EPSG:2227");
    assert_eq!(read(zipped(&files), Some("shops")).unwrap().places.len(), 3);
    assert_eq!(read(zipped(&files), Some("homes.csv")).unwrap().places, [point(7.0, 8.0)]);
    let survey = Survey::of(&source(zipped(&files), None)).unwrap();
    assert_eq!(
        (survey.layers.join(" "), survey.layer, survey.is_certain),
        ("shops lots".into(), Some("shops".into()), false)
    );
    assert_refused(read(zipped(&files), None), "several layers: `shops` and `lots`");
    assert_refused(read(zipped(&files), Some("lots")), ".dbf");
    assert_refused(read(&zipped(&files)[..400], None), "damaged or cut short");
    assert_refused(read(zipped(&[("a.csv", &zipped(&files))]), None), "another zip");
}

#[test]
fn a_zip_is_not_unpacked_past_the_limit_or_past_its_word() {
    for (size, cause) in [(2 << 30, "over 1 GiB"), (3_u32, "cannot be unpacked")] {
        let mut zip = zipped(&[("a.csv", &b"x,y\n1,2\n".repeat(99))]);
        let entry = zip.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
        zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        assert_refused(read(zip, None), cause);
    }
}

/// A point, a line, an area, and a row without a shape.
fn package() -> Vec<u8> {
    let shapes = [
        Some(Shape::Point(Vector([1.5, 2.0]))),
        Some(Shape::MultiLineString(vec![path([[0.0, 0.0], [1.0, 1.0]])])),
        Some(Shape::MultiPolygon(vec![vec![path([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]])]])),
        None,
    ];
    let row = |shape| Row {
        cells: vec![json!("'); DROP TABLE points; --"), json!("007"), json!(2.5), json!(9)],
        shape,
    };
    let columns = ["a\" TEXT); --", "fid", "X", "Y"].map(String::from).into();
    Sheet::new(crate::Format::Geopackage, columns, shapes.map(row).into()).bytes().unwrap()
}

fn altered(sql: &str) -> Vec<u8> {
    let bytes = package();
    let mut database = Connection::open_in_memory().unwrap();
    database.deserialize_read_exact(MAIN_DB, &bytes[..], bytes.len(), false).unwrap();
    database.execute_batch(&format!("PRAGMA foreign_keys = OFF; {sql}")).unwrap();
    database.serialize(MAIN_DB).unwrap().to_vec()
}

#[test]
fn a_written_geopackage_reads_back_layer_by_layer() {
    let points = read(package(), Some("points")).unwrap();
    assert_eq!(points.places, [point(1.5, 2.0)]);
    assert_eq!(points.table.columns, ["fid_2", "a\" TEXT); --", "fid", "X", "Y"]);
    let cells: Vec<&str> = (1..5).map(|column| points.table.cell(0, column)).collect();
    assert_eq!(cells, ["'); DROP TABLE points; --", "007", "2.5", "9"]);
    assert_eq!(points.crs.unwrap(), "EPSG:4326");
    let ring = path([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [0.0, 0.0]]);
    let areas = [Place::Polygons(vec![vec![ring]]), Place::Bad("no coordinates".into())];
    assert_eq!(read(package(), Some("areas")).unwrap().places, areas);
    assert_eq!(Survey::of(&source(package(), Some("lines"))).unwrap().roles, [Role::Roads]);
    assert_refused(read(package(), None), "several layers: `points`, `lines` and `areas`");
}

#[test]
fn a_geopackage_in_plain_metres_declares_no_system_and_one_without_shapes_is_a_table() {
    let written = |shape| {
        let rows = vec![Row { cells: vec![json!(3), json!(4)], shape }];
        let sheet = Sheet::new(crate::Format::Geopackage, vec!["x".into(), "y".into()], rows).in_plane(true);
        read(sheet.bytes().unwrap(), None).unwrap()
    };
    assert_eq!(written(Some(Shape::Point(Vector::ZERO))).crs, None);
    assert_eq!(written(None).places, [point(3.0, 4.0)]);
}

#[test]
fn nothing_in_a_geopackage_is_run() {
    let endless =
        "AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) AS geom FROM n";
    let view = |table| altered(&format!("DROP TABLE {table}; CREATE VIEW {table} {endless}"));
    assert_refused(read(view("points"), Some("points")), "`points` is a view");
    assert_refused(read(view("gpkg_contents"), None), "not a GeoPackage");
    let computed = altered("ALTER TABLE points ADD vast AS (hex(zeroblob(400000000)))");
    assert_eq!(read(computed, Some("points")).unwrap().table.columns.len(), 5);
}

#[test]
fn a_geopackage_with_a_log_is_read_and_one_cut_short_is_not() {
    let mut bytes = package();
    bytes[18..20].fill(2);
    assert!(read(bytes.clone(), Some("points")).unwrap().notes[0].contains("-wal"));
    for length in [17, 200, bytes.len() / 2] {
        assert_refused(read(&bytes[..length], Some("points")), "damaged or cut short");
    }
}

/// A workbook of named sheets, each a list of rows with `|` between the cells. Text begins with `'`.
fn workbook(sheets: &[(&str, &[&str])]) -> Vec<u8> {
    let cell = |row: usize, (column, cell): (char, &str)| match cell.strip_prefix('\'') {
        Some(text) => format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{text}</t></is></c>"#),
        None if cell.is_empty() => String::new(),
        None => format!(r#"<c r="{column}{row}"><v>{cell}</v></c>"#),
    };
    let row = |(row, text): (usize, &&str)| {
        let cells: String = ('A'..).zip(text.split('|')).map(|pair| cell(row, pair)).collect();
        format!(r#"<row r="{row}">{cells}</row>"#)
    };
    let mut files = Vec::new();
    let mut names = String::new();
    let mut links = String::new();
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    for (id, (name, rows)) in (1..).zip(sheets) {
        let rows: String = (1..).zip(*rows).map(row).collect();
        let stray = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
        files.push((
            format!("xl/worksheets/{id}.xml"),
            format!(
                "<worksheet><sheetData>{rows}{}</sheetData></worksheet>",
                if rows.is_empty() { "" } else { stray }
            ),
        ));
        names += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="s{id}"/>"#);
        links +=
            &format!(r#"<Relationship Id="s{id}" Type="{kind}/worksheet" Target="worksheets/{id}.xml"/>"#);
    }
    let root = format!(
        r#"<Relationships><Relationship Id="b" Type="{kind}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
    );
    files.push(("_rels/.rels".into(), root));
    files.push((
        "xl/workbook.xml".into(),
        format!(r#"<workbook xmlns:r="{kind}"><sheets>{names}</sheets></workbook>"#),
    ));
    files.push(("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")));
    zipped(&files.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect::<Vec<_>>())
}

const HOMES: &[&str] =
    &["'Homes", "", "|'id|'x|'y|'pop", "|'007|1.125|2|1.234", "", "|8|'3,5|'4|'2,5", "|9||4|1"];

#[test]
fn a_sheet_s_numbers_are_never_in_doubt_and_its_text_is_read_like_csv() {
    let mut layer =
        read(workbook(&[("Read me", &["'Counted in 2026"]), ("Homes", HOMES), ("Sheet3", &[])]), None)
            .unwrap();
    assert_eq!(layer.places[..2], [point(1.125, 2.0), point(3.5, 4.0)]);
    assert_eq!(column(&layer, "id"), ["007", "8", "9"]);
    assert_eq!(layer.amounts(4).unwrap()[..2], [1.234, 2.5]);
    assert!(layer.notes[0].contains("of its 2 sheets, only `Homes`"));
    assert_refused(Ok(layer), "row 7: no coordinates");
    assert_refused(read(workbook(&[("A", HOMES), ("B", HOMES)]), None), "several sheets: `A` and `B`");
    assert_refused(read(workbook(&[("A", &[])]), None), "empty");
}

#[test]
fn a_matrix_may_be_a_sheet_or_zipped() {
    let book = workbook(&[
        ("Homes", HOMES),
        ("Times", &["'Minutes", "'from_id|'to_id|'t", "'007|8|1.234", "9|8|'2,5", "9|10|"]),
    ]);
    let zip = zipped(&[("times.csv", b"from_id,to_id,t\n007,8,1.234\n9,8,2.5\n9,10,")]);
    for bytes in [book.clone(), zip] {
        let list = matrix::read(&source(bytes, None), &CostColumns::default()).unwrap();
        assert_eq!([list.demand_ids, list.site_ids], [["007", "9"], ["8", "10"]]);
        assert_eq!(list.trips, [(0, 0, 1.234), (1, 0, 2.5)]);
    }
    assert_eq!(Survey::of(&source(book, Some("Times"))).unwrap().roles, [Role::Costs]);
}
