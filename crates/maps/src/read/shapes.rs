//! From the geometry of any format to a [`Place`].
//!
//! A reader pours points, lines and rings into [`Parts`]. Well-known text and binary come through `geozero`.

use geozero::error::{GeozeroError, Result as Outcome};
use geozero::{GeomProcessor, GeozeroGeometry};
use partita_core::text::excerpt;
use partita_geometry::plane::Vector;

use super::Place;
use crate::Polygon;
use crate::overlay::is_tangled;

pub const TANGLED: &str = "its edges cross millions of times, so the corners look out of order";
pub const CURVED: &str = "it has arcs. Convert them to straight segments";

/// How deep collections may lie within collections. The libraries recurse for each level.
pub const MAX_NESTING: usize = 16;

const KEYWORDS: [&str; 8] = [
    "POINT",
    "MULTIPOINT",
    "LINESTRING",
    "MULTILINESTRING",
    "POLYGON",
    "MULTIPOLYGON",
    "GEOMETRYCOLLECTION",
    "LINEARRING",
];

/// The pieces of one feature.
#[derive(Default)]
pub struct Parts {
    pub points: Vec<Vector>,
    pub lines: Vec<Vec<Vector>>,
    pub polygons: Vec<Polygon>,
}

impl Parts {
    /// A feature of several kinds counts as its polygons, or else as its points.
    pub fn place(self) -> Place {
        let Self { points, lines, polygons } = self;
        let rings = polygons.iter().flatten();
        let mut corners = rings.clone().chain(&lines).flatten().chain(&points);
        if !corners.all(|corner| corner[0].is_finite() && corner[1].is_finite()) {
            return Place::Bad("a coordinate is not a number".into());
        }
        match points[..] {
            _ if is_tangled(rings.clone()) => Place::Bad(TANGLED.into()),
            _ if rings.clone().any(|ring| !ring.is_empty()) => Place::Polygons(polygons),
            [] if lines.iter().any(|line| !line.is_empty()) => Place::Lines(lines),
            [] => Place::Nowhere,
            [point] => Place::Point(point),
            _ => Place::Points(points),
        }
    }
}

#[derive(Default)]
struct Collector {
    parts: Parts,
    /// The line or ring that is being read.
    path: Vec<Vector>,
    /// How many lines have begun and not ended. A compound curve is a line made of lines.
    open_paths: usize,
    in_polygon: bool,
    nesting: usize,
}

impl Collector {
    fn begin_path(&mut self) -> Outcome<()> {
        self.open_paths += 1;
        Ok(())
    }

    fn end_path(&mut self) -> Outcome<()> {
        self.open_paths -= 1;
        if self.open_paths == 0 {
            let polygon = self.parts.polygons.last_mut().filter(|_| self.in_polygon);
            polygon.unwrap_or(&mut self.parts.lines).push(std::mem::take(&mut self.path));
        }
        Ok(())
    }

    fn set_in_polygon(&mut self, begins: bool) -> Outcome<()> {
        self.parts.polygons.extend(begins.then(Vec::new));
        self.in_polygon = begins;
        Ok(())
    }
}

impl GeomProcessor for Collector {
    fn xy(&mut self, x: f64, y: f64, _: usize) -> Outcome<()> {
        if self.open_paths > 0 { &mut self.path } else { &mut self.parts.points }.push(Vector([x, y]));
        Ok(())
    }

    fn empty_point(&mut self, _: usize) -> Outcome<()> {
        Ok(())
    }

    fn linestring_begin(&mut self, _: bool, _: usize, _: usize) -> Outcome<()> {
        self.begin_path()
    }

    fn linestring_end(&mut self, _: bool, _: usize) -> Outcome<()> {
        self.end_path()
    }

    fn compoundcurve_begin(&mut self, _: usize, _: usize) -> Outcome<()> {
        self.begin_path()
    }

    fn compoundcurve_end(&mut self, _: usize) -> Outcome<()> {
        self.end_path()
    }

    fn polygon_begin(&mut self, _: bool, _: usize, _: usize) -> Outcome<()> {
        self.set_in_polygon(true)
    }

    fn polygon_end(&mut self, _: bool, _: usize) -> Outcome<()> {
        self.set_in_polygon(false)
    }

    fn curvepolygon_begin(&mut self, _: usize, _: usize) -> Outcome<()> {
        self.set_in_polygon(true)
    }

    fn curvepolygon_end(&mut self, _: usize) -> Outcome<()> {
        self.set_in_polygon(false)
    }

    fn triangle_begin(&mut self, _: bool, _: usize, _: usize) -> Outcome<()> {
        self.set_in_polygon(true)
    }

    fn triangle_end(&mut self, _: bool, _: usize) -> Outcome<()> {
        self.set_in_polygon(false)
    }

    fn circularstring_begin(&mut self, _: usize, _: usize) -> Outcome<()> {
        Err(GeozeroError::Geometry(CURVED.into()))
    }

    fn geometrycollection_begin(&mut self, _: usize, _: usize) -> Outcome<()> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING { Err(GeozeroError::Geometry(too_deep())) } else { Ok(()) }
    }

    fn geometrycollection_end(&mut self, _: usize) -> Outcome<()> {
        self.nesting -= 1;
        Ok(())
    }
}

pub fn too_deep() -> String {
    format!("its collections are nested over {MAX_NESTING} deep")
}

/// The place that some well-known text or binary describes.
pub fn collect(geometry: &impl GeozeroGeometry) -> Result<Place, String> {
    let mut collector = Collector::default();
    match geometry.process_geom(&mut collector) {
        Ok(()) => Ok(collector.parts.place()),
        Err(GeozeroError::Geometry(cause)) => Err(cause),
        Err(_) => Err("its geometry is damaged or cut short".into()),
    }
}

/// Parts PostGIS's `SRID=4326;POINT(…)` into its code and its shape.
pub fn split_srid(text: &str) -> (Option<&str>, &str) {
    let rest = text.strip_prefix("SRID=").and_then(|rest| rest.split_once(';'));
    rest.map_or((None, text), |(code, shape)| (Some(code), shape.trim_start()))
}

/// How deep the brackets go, if the first one closes at the very end.
fn depth(text: &str) -> Option<usize> {
    let mut level = 0_usize;
    let mut deepest = 0;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'(' => level += 1,
            b')' if level == 1 && at + 1 < text.len() => return None,
            b')' => level = level.checked_sub(1)?,
            _ => continue,
        }
        deepest = deepest.max(level);
    }
    (level == 0).then_some(deepest)
}

/// Whether a cell holds one whole shape in well-known text, by the look of it.
pub fn is_wkt(text: &str) -> bool {
    let Some((start, _)) = split_srid(text).1.split_once('(') else { return false };
    let start = start.to_uppercase();
    let is_kind = |kind: &&str| {
        start.strip_prefix(kind).is_some_and(|rest| ["", "Z", "M", "ZM"].contains(&rest.trim()))
    };
    KEYWORDS.iter().any(is_kind) && depth(text).is_some()
}

pub fn from_wkt(text: &str) -> Place {
    let shape = split_srid(text).1;
    let place = match depth(shape) {
        None => Err("its brackets do not pair up, as if the cell were cut short".into()),
        Some(depth) if depth > MAX_NESTING => Err(too_deep()),
        Some(_) => collect(&geozero::wkt::Wkt(shape)),
    };
    place.unwrap_or_else(|cause| Place::Bad(format!("`{}` is not well-known text: {cause}", excerpt(text))))
}
