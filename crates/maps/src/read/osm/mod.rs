//! The streets of an OpenStreetMap extract, for one way to travel.
//!
//! The blocks are read twice, on all cores: first for the ways that the mode may use, then for the
//! nodes of those ways alone. So memory goes with the streets, and not with the buildings beside them.

mod mode;
mod pbf;

use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::izip;
use partita_core::text::counted;
use partita_core::{Error, Result};
use partita_geometry::plane::Vector;
use prost::Message;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Source;
pub use mode::Mode;
use pbf::{Blob, Block, DenseNodes, Node, Position, Way, damaged, summed};

const MAX_BYTES: usize = 512 << 20;
/// The most nodes of usable ways, each counted once for every way that it is on.
const MAX_NODES: usize = 30_000_000;
const CUT_IT: &str = "Cut it down to the area of the study, as `osmium extract` does";

/// A road network as straight segments. Two of them join where they share a point.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Streets {
    /// Longitude and latitude. All differ, and each is the end of some segment.
    pub points: Vec<Vector>,
    pub segments: Vec<Segment>,
    /// What was left out. Each begins with the file's name.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// Two different indices into the points.
    pub ends: [u32; 2],
    /// Metres a minute from the first end to the second, and back. 0 where that way is barred.
    pub speeds: [f32; 2],
}

/// The usable ways of one block.
#[derive(Default)]
struct Ways {
    /// The ids of their nodes, one way after another.
    nodes: Vec<i64>,
    /// For each way, how many nodes it has, and its speeds.
    ways: Vec<(usize, [f32; 2])>,
    /// The positions that the ways carry themselves.
    positions: Vec<(i64, Position)>,
    has_nodes: bool,
}

/// Whether a file is an `.osm.pbf`, by its first bytes.
pub fn is_extract(source: &Source) -> bool {
    source.bytes.get(4..).is_some_and(|rest| rest.starts_with(b"\x0a\x09OSMHeader"))
}

/// The bytes that its blocks state. It is 0 for an extract that would be refused before any is unpacked.
pub(super) fn unpacked_size(source: &Source) -> u64 {
    pbf::blobs(&source.bytes).iter().flatten().map(|blob| u64::from(blob.raw_size)).sum()
}

/// Reads the ways that `mode` may use.
pub fn read(source: &Source, mode: Mode) -> Result<Streets> {
    let mut streets = streets(source, mode).map_err(|error| error.within(&source.name))?;
    streets.notes.iter_mut().for_each(|note| *note = format!("{}: {note}", source.name));
    Ok(streets)
}

fn streets(source: &Source, mode: Mode) -> Result<Streets> {
    if !is_extract(source) {
        return Err(Error::syntax("this is not an .osm.pbf extract of OpenStreetMap"));
    }
    if source.bytes.len() > MAX_BYTES {
        return Err(Error::limit(format!("the extract is over 512 MiB. {CUT_IT}")));
    }
    let blobs = pbf::blobs(&source.bytes)?;
    let count = AtomicUsize::new(0);
    let counted_ways = |blob| {
        let ways = usable_ways(blob, mode)?;
        match count.fetch_add(ways.nodes.len(), Ordering::Relaxed) + ways.nodes.len() {
            ..=MAX_NODES => Ok(ways),
            _ => Err(Error::limit(format!("its usable ways have over 30,000,000 nodes. {CUT_IT}"))),
        }
    };
    let blocks: Vec<Ways> = blobs.par_iter().map(counted_ways).collect::<Result<_>>()?;
    let wanted = || blocks.iter().flat_map(|block| &block.nodes);
    let mut positions: FxHashMap<i64, Option<Position>> = wanted().map(|&id| (id, None)).collect();
    let with_nodes = blobs.par_iter().zip(&blocks).filter(|(_, block)| block.has_nodes);
    let found: Vec<Vec<(i64, Position)>> =
        with_nodes.map(|(blob, _)| nodes(blob, |id| positions.contains_key(&id))).collect::<Result<_>>()?;
    let carried = blocks.iter().flat_map(|block| block.positions.iter().copied());
    for (id, position) in carried.chain(found.into_iter().flatten()) {
        positions.insert(id, Some(position));
    }
    join(&blocks, &positions)
}

fn usable_ways(blob: &Blob, mode: Mode) -> Result<Ways> {
    let block: Block = blob.unpack()?;
    let has_nodes = block.groups.iter().any(|group| group.dense.is_some() || !group.nodes.is_empty());
    let mut found = Ways { has_nodes, ..Ways::default() };
    let string = |index: u32| block.strings.all.get(index as usize).map(|bytes| &bytes[..]);
    let mut way = Way::default();
    for encoded in block.groups.iter().flat_map(|group| &group.ways) {
        way.clear();
        way.merge(&encoded[..]).map_err(damaged)?;
        let tag = |key: &str| {
            let (_, &value) =
                way.keys.iter().zip(&way.values).find(|pair| string(*pair.0) == Some(key.as_bytes()))?;
            str::from_utf8(string(value)?).ok()
        };
        let speeds = mode.speeds(tag);
        if speeds != [0.0; 2] {
            found.nodes.extend(summed(&way.nodes));
            found.ways.push((way.nodes.len(), speeds));
            let carried = izip!(summed(&way.nodes), summed(&way.longitudes), summed(&way.latitudes));
            found.positions.extend(carried.filter_map(|(id, x, y)| Some((id, block.position(x, y)?))));
        }
    }
    Ok(found)
}

fn nodes(blob: &Blob, is_wanted: impl Fn(i64) -> bool) -> Result<Vec<(i64, Position)>> {
    let block: Block = blob.unpack()?;
    let mut found = Vec::new();
    let mut keep = |(id, longitude, latitude)| {
        if is_wanted(id) {
            found.extend(block.position(longitude, latitude).map(|position| (id, position)));
        }
    };
    for group in &block.groups {
        for encoded in &group.nodes {
            let node = Node::decode(&encoded[..]).map_err(damaged)?;
            keep((node.id, node.longitude, node.latitude));
        }
        let dense = DenseNodes::decode(group.dense.as_deref().unwrap_or(&[])).map_err(damaged)?;
        izip!(summed(&dense.ids), summed(&dense.longitudes), summed(&dense.latitudes)).for_each(&mut keep);
    }
    Ok(found)
}

/// Cuts the ways into segments. Nodes at one position become one point, as they would in a layer of lines.
fn join(blocks: &[Ways], positions: &FxHashMap<i64, Option<Position>>) -> Result<Streets> {
    let mut streets = Streets::default();
    let mut indices: FxHashMap<Position, u32> =
        FxHashMap::with_capacity_and_hasher(positions.len(), Default::default());
    let mut index = |position: Position| {
        *indices.entry(position).or_insert_with(|| {
            streets.points.push(Vector(position.map(|units| f64::from(units) / 1e7)));
            streets.points.len() as u32 - 1
        })
    };
    let mut clipped = 0;
    let mut path = Vec::new();
    for block in blocks {
        let mut nodes = block.nodes.iter();
        for &(count, speeds) in &block.ways {
            path.clear();
            path.extend(nodes.by_ref().take(count).map(|id| positions[id]));
            clipped += usize::from(path.contains(&None));
            for pair in path.windows(2) {
                if let [Some(from), Some(to)] = *pair
                    && from != to
                {
                    streets.segments.push(Segment { ends: [index(from), index(to)], speeds });
                }
            }
        }
    }
    if streets.segments.is_empty() {
        let cause = if clipped > 0 {
            "it lacks the nodes of its ways"
        } else {
            "it has no way that is open to this mode of travel"
        };
        return Err(Error::invalid(cause));
    }
    if clipped > 0 {
        streets.notes.push(format!(
            "{} with nodes outside the extract, where they were cut off",
            counted(clipped, "way")
        ));
    }
    Ok(streets)
}

#[cfg(test)]
mod tests;
