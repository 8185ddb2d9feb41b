//! The PBF format of OpenStreetMap: a series of compressed blocks, each a Protocol Buffers message.
//!
//! The messages here declare only the fields that a road network needs, under the numbers that
//! `fileformat.proto` and `osmformat.proto` give them. `prost` skips the rest.

use std::io::Read;

use flate2::bufread::ZlibDecoder;
use partita_core::text::excerpt;
use partita_core::{Error, Result};
use prost::Message;
use prost::bytes::Bytes;

/// The format's own limit on an unpacked block.
const MAX_BLOCK: usize = 32 << 20;
/// The most bytes that all blocks may unpack to.
const MAX_UNPACKED: u64 = 4 << 30;

#[derive(Message)]
struct BlobHeader {
    #[prost(string, tag = "1")]
    kind: String,
    #[prost(uint32, tag = "3")]
    size: u32,
}

/// A block as it lies in the file.
#[derive(Message)]
pub struct Blob {
    #[prost(bytes = "bytes", optional, tag = "1")]
    raw: Option<Bytes>,
    #[prost(uint32, tag = "2")]
    pub raw_size: u32,
    #[prost(bytes = "bytes", optional, tag = "3")]
    zlib: Option<Bytes>,
}

#[derive(Message)]
struct HeaderBlock {
    #[prost(string, repeated, tag = "4")]
    required_features: Vec<String>,
}

#[derive(Message)]
pub struct Block {
    #[prost(message, required, tag = "1")]
    pub strings: Strings,
    #[prost(message, repeated, tag = "2")]
    pub groups: Vec<Group>,
    /// The nanodegrees in a unit of latitude or longitude.
    #[prost(int32, optional, tag = "17", default = "100")]
    granularity: Option<i32>,
    #[prost(int64, tag = "19")]
    latitude_offset: i64,
    #[prost(int64, tag = "20")]
    longitude_offset: i64,
}

#[derive(Message)]
pub struct Strings {
    #[prost(bytes = "bytes", repeated, tag = "1")]
    pub all: Vec<Bytes>,
}

/// Its members stay encoded until they are wanted.
#[derive(Message)]
pub struct Group {
    #[prost(bytes = "bytes", repeated, tag = "1")]
    pub nodes: Vec<Bytes>,
    #[prost(bytes = "bytes", optional, tag = "2")]
    pub dense: Option<Bytes>,
    #[prost(bytes = "bytes", repeated, tag = "3")]
    pub ways: Vec<Bytes>,
}

#[derive(Message)]
pub struct Node {
    #[prost(sint64, tag = "1")]
    pub id: i64,
    #[prost(sint64, tag = "8")]
    pub latitude: i64,
    #[prost(sint64, tag = "9")]
    pub longitude: i64,
}

/// Each list holds differences from the value before.
#[derive(Message)]
pub struct DenseNodes {
    #[prost(sint64, repeated, tag = "1")]
    pub ids: Vec<i64>,
    #[prost(sint64, repeated, tag = "8")]
    pub latitudes: Vec<i64>,
    #[prost(sint64, repeated, tag = "9")]
    pub longitudes: Vec<i64>,
}

#[derive(Message)]
pub struct Way {
    /// Indices into the block's strings.
    #[prost(uint32, repeated, tag = "2")]
    pub keys: Vec<u32>,
    #[prost(uint32, repeated, tag = "3")]
    pub values: Vec<u32>,
    /// Differences, like the coordinates, which only a file with `LocationsOnWays` has.
    #[prost(sint64, repeated, tag = "8")]
    pub nodes: Vec<i64>,
    #[prost(sint64, repeated, tag = "9")]
    pub latitudes: Vec<i64>,
    #[prost(sint64, repeated, tag = "10")]
    pub longitudes: Vec<i64>,
}

/// Longitude and latitude in OpenStreetMap's own unit, 10⁻⁷ degrees.
pub type Position = [i32; 2];

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::syntax(format!("the extract is damaged ({cause}). Fetch it again"))
}

/// The values that a list of differences stands for.
pub fn summed(differences: &[i64]) -> impl Iterator<Item = i64> {
    differences.iter().scan(0_i64, |sum, &difference| {
        *sum = sum.wrapping_add(difference);
        Some(*sum)
    })
}

/// The blocks of data. The whole file is walked first, so one that is cut short or too large fails at once.
pub fn blobs(mut rest: &[u8]) -> Result<Vec<Blob>> {
    let cut_short = || Error::syntax("the extract is cut short. Fetch it again");
    let mut blobs = Vec::new();
    let mut unpacked = 0;
    while !rest.is_empty() {
        let (length, after) = rest.split_first_chunk().ok_or_else(cut_short)?;
        let (header, after) =
            after.split_at_checked(u32::from_be_bytes(*length) as usize).ok_or_else(cut_short)?;
        let header = BlobHeader::decode(header).map_err(damaged)?;
        let (blob, after) = after.split_at_checked(header.size as usize).ok_or_else(cut_short)?;
        let blob = Blob::decode(blob).map_err(damaged)?;
        rest = after;
        unpacked += u64::from(blob.raw_size);
        if unpacked > MAX_UNPACKED {
            return Err(Error::limit(format!("the extract unpacks to over 4 GiB. {}", super::CUT_IT)));
        }
        match header.kind.as_str() {
            "OSMHeader" => check_features(&blob.unpack()?)?,
            "OSMData" => blobs.push(blob),
            _ => return Err(damaged("a block is of no known kind")),
        }
    }
    Ok(blobs)
}

fn check_features(header: &HeaderBlock) -> Result<()> {
    let is_known =
        |feature: &&String| ["OsmSchema-V0.6", "DenseNodes", "LocationsOnWays"].contains(&feature.as_str());
    match header.required_features.iter().find(|feature| !is_known(feature)) {
        Some(feature) => Err(Error::invalid(format!(
            "the extract needs `{}`, which is not supported. Give a plain extract of the map as it is now",
            excerpt(feature)
        ))),
        None => Ok(()),
    }
}

impl Blob {
    pub fn unpack<M: Message + Default>(&self) -> Result<M> {
        let size = self.raw_size as usize;
        let bytes = match (&self.raw, &self.zlib) {
            (Some(raw), _) if raw.len() <= MAX_BLOCK => raw.clone(),
            (None, Some(zlib)) if size <= MAX_BLOCK => {
                let mut bytes = Vec::with_capacity(size + 1);
                ZlibDecoder::new(&zlib[..]).take(size as u64 + 1).read_to_end(&mut bytes).map_err(damaged)?;
                if bytes.len() != size {
                    return Err(damaged("a block is not of the size that it states"));
                }
                bytes.into()
            }
            (None, None) => {
                return Err(Error::invalid(
                    "its blocks are not compressed with zlib. Rewrite it with `osmium cat`",
                ));
            }
            _ => return Err(damaged("a block is over 32 MiB")),
        };
        M::decode(bytes).map_err(damaged)
    }
}

impl Block {
    /// The position of a node of this block, if it is on the globe.
    pub fn position(&self, longitude: i64, latitude: i64) -> Option<Position> {
        let scaled = |value: i64, offset: i64, most: i64| {
            let units = value.checked_mul(self.granularity().into())?.checked_add(offset)? / 100;
            (units.abs() <= most * 10_000_000).then_some(units as i32)
        };
        Some([scaled(longitude, self.longitude_offset, 180)?, scaled(latitude, self.latitude_offset, 90)?])
    }
}
