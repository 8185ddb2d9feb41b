//! KML, as Google Earth, My Maps and GDAL write it. Each placemark is a row, in longitude and latitude.
//!
//! Its columns are its name, its description, its extended data and its folder. All folders are read
//! together, unless one is named as the layer.

use itertools::Itertools;
use partita_core::text::excerpt;
use partita_core::{Error, Result};
use partita_geometry::plane::Vector;
use roxmltree::{Document, Node, ParsingOptions};

use super::format::pick;
use super::numbers::Hints;
use super::shapes::{MAX_NESTING, Parts};
use super::table::Record;
use super::{Layer, Place, Table};

/// The most elements and pieces of text.
const MAX_NODES: u32 = 20_000_000;

/// Whether a text begins as XML or a web page does, and not merely with a bracket.
pub fn is_markup(text: &str) -> bool {
    let start: String = text.trim_start().chars().take(12).collect();
    ["<?xml", "<!", "<kml", "<document", "<html", "<osm", "<gpx"]
        .iter()
        .any(|mark| start.to_lowercase().starts_with(mark))
}

fn parse(text: &str) -> Result<Document<'_>> {
    let start: String = text.trim_start().chars().take(14).collect();
    if ["<!doctype html", "<html"].iter().any(|mark| start.to_lowercase().starts_with(mark)) {
        return Err(Error::syntax("this is a web page. The download may have failed"));
    }
    let options = ParsingOptions { nodes_limit: MAX_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => {
            Error::limit("it has over 20,000,000 elements and pieces of text")
        }
        error => Error::syntax(format!("the KML is damaged or cut short ({})", excerpt(&error.to_string()))),
    })?;
    match name(document.root_element()) {
        "kml" | "Document" | "Folder" | "Placemark" => Ok(document),
        "osm" => {
            Err(Error::syntax("this is OpenStreetMap's XML. Convert it to .osm.pbf, as `osmium cat` does"))
        }
        other => Err(Error::syntax(format!(
            "this XML is `{}`, and not KML. Convert it to a GeoPackage",
            excerpt(other)
        ))),
    }
}

/// An element's name, whatever its namespace.
fn name<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

fn children<'a, 'b>(node: Node<'a, 'b>, wanted: &'static str) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(move |&child| name(child) == wanted)
}

fn content(node: Node) -> String {
    node.children().filter(Node::is_text).filter_map(|child| child.text()).collect::<String>().trim().into()
}

/// The placemarks of a document, and the folders that hold any.
#[derive(Default)]
struct Outline<'a, 'b> {
    /// Each with the innermost folder that has a name.
    placemarks: Vec<(Node<'a, 'b>, Option<usize>)>,
    /// Each folder's name, and which placemarks lie in it at any depth.
    folders: Vec<(String, std::ops::Range<usize>)>,
    has_links: bool,
}

impl<'a, 'b> Outline<'a, 'b> {
    fn of(document: &'a Document<'b>) -> Result<Self> {
        let mut outline = Self::default();
        outline.visit(document.root_element(), None, 0)?;
        Ok(outline)
    }

    fn visit(&mut self, node: Node<'a, 'b>, folder: Option<usize>, depth: usize) -> Result<()> {
        match name(node) {
            "Placemark" => self.placemarks.push((node, folder)),
            "NetworkLink" => self.has_links = true,
            "kml" | "Document" | "Folder" if depth > MAX_NESTING => {
                return Err(Error::limit(format!("its folders are nested over {MAX_NESTING} deep")));
            }
            "kml" | "Document" | "Folder" => {
                // The outermost document is the file itself.
                let title = children(node, "name")
                    .next()
                    .filter(|_| depth > 1 || name(node) == "Folder")
                    .map(content);
                let own = title.is_some().then_some(self.folders.len());
                self.folders.extend(title.map(|title| (title, self.placemarks.len()..0)));
                node.children().try_for_each(|child| self.visit(child, own.or(folder), depth + 1))?;
                if let Some(own) = own {
                    self.folders[own].1.end = self.placemarks.len();
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn names(&self) -> Vec<String> {
        self.folders
            .iter()
            .filter(|folder| !folder.1.is_empty())
            .map(|folder| folder.0.clone())
            .unique()
            .collect()
    }
}

pub fn layers(text: &str) -> Result<Vec<String>> {
    Ok(Outline::of(&parse(text)?)?.names())
}

pub fn read(text: &str, wanted: Option<&str>) -> Result<Layer> {
    let document = parse(text)?;
    let outline = Outline::of(&document)?;
    let links = "links to other files, which are not followed. Export the places themselves";
    if outline.placemarks.is_empty() {
        return Err(Error::invalid(if outline.has_links {
            format!("it only {links}")
        } else {
            "it has no placemark".into()
        }));
    }
    let mut layer = Layer { crs: Some("EPSG:4326".into()), hints: Hints::POINTS, ..Layer::default() };
    layer.notes.extend(outline.has_links.then(|| format!("it also {links}")));
    let mut chosen: Vec<usize> = (0..outline.placemarks.len()).collect();
    let names = outline.names();
    if wanted.is_some() {
        let title = &names[pick(&names, wanted, "folder")?];
        let folders = outline.folders.iter().filter(|folder| folder.0 == *title);
        chosen = folders.flat_map(|folder| folder.1.clone()).sorted().dedup().collect();
    }
    let placemarks = || chosen.iter().map(|&index| outline.placemarks[index]);
    let has_folders = !placemarks().map(|(_, folder)| folder).all_equal();
    if has_folders && wanted.is_none() {
        let list = super::columns::quoted_list(&names);
        layer.notes.push(format!(
            "all its folders were read together: {list}. One can be named after the file, as `:NAME`"
        ));
    }
    let with_folder = |(node, folder): (Node, Option<usize>)| {
        let title = folder.filter(|_| has_folders).map(|folder| excerpt(&outline.folders[folder].0));
        record(node)
            .into_iter()
            .chain(title.map(|title| ("folder".into(), title, false)))
            .unique_by(|cell| cell.0.clone())
            .collect()
    };
    layer.table = Table::of_records(&placemarks().map(with_folder).collect::<Vec<Record>>())?;
    layer.places = placemarks().map(|(node, _)| place(node)).collect();
    Ok(layer)
}

fn record(placemark: Node) -> Record {
    let own = ["name", "description", "address"]
        .into_iter()
        .filter_map(|key| Some((key, children(placemark, key).next()?)));
    let extended = || children(placemark, "ExtendedData");
    let data = extended()
        .flat_map(|node| children(node, "Data"))
        .filter_map(|data| Some((data.attribute("name")?, children(data, "value").next()?)));
    let typed = extended()
        .flat_map(|node| children(node, "SchemaData"))
        .flat_map(|node| children(node, "SimpleData"));
    let typed = typed.filter_map(|data| Some((data.attribute("name")?, data)));
    own.chain(data).chain(typed).map(|(key, node)| (key.into(), content(node), false)).collect()
}

fn place(placemark: Node) -> Place {
    let mut parts = Parts::default();
    gather(placemark, &mut parts, 0).map_or_else(Place::Bad, |()| parts.place())
}

fn gather(parent: Node, parts: &mut Parts, depth: usize) -> std::result::Result<(), String> {
    for node in parent.children() {
        match name(node) {
            "Point" => parts.points.extend(coordinates(node)?),
            "LineString" => parts.lines.push(coordinates(node)?),
            "LinearRing" => parts.polygons.push(vec![coordinates(node)?]),
            "Polygon" => {
                let boundaries = children(node, "outerBoundaryIs").chain(children(node, "innerBoundaryIs"));
                let rings = boundaries.flat_map(|boundary| children(boundary, "LinearRing"));
                parts.polygons.push(rings.map(coordinates).try_collect()?);
            }
            "Track" => parts
                .lines
                .push(children(node, "coord").map(|coord| position(&content(coord), ' ')).try_collect()?),
            "MultiGeometry" | "MultiTrack" if depth == MAX_NESTING => return Err(super::shapes::too_deep()),
            "MultiGeometry" | "MultiTrack" => gather(node, parts, depth + 1)?,
            _ => {}
        }
    }
    Ok(())
}

/// Positions such as `13.4,52.5,0`, with white space between them, and by hand often after their commas too.
fn coordinates(geometry: Node) -> std::result::Result<Vec<Vector>, String> {
    let text: String = children(geometry, "coordinates").map(content).join(" ");
    text.split(',').map(str::trim).join(",").split_whitespace().map(|text| position(text, ',')).collect()
}

fn position(text: &str, separator: char) -> std::result::Result<Vector, String> {
    let numbers: Vec<&str> = text.trim_end_matches(separator).split(separator).collect();
    let point = match numbers[..] {
        [x, y] | [x, y, _] => x.parse().ok().zip(y.parse().ok()),
        _ => None,
    };
    point
        .map(|(x, y)| Vector([x, y]))
        .ok_or_else(|| format!("`{}` is not a longitude and a latitude", excerpt(text)))
}
