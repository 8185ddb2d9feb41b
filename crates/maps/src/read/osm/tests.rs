use std::io::Write;

use flate2::write::ZlibEncoder;
use prost::encoding::{bytes, int32, string};

use super::pbf::{Group, Strings};
use super::*;

/// A block as it lies in a file, packed with zlib.
fn framed(kind: &str, block: &[u8], stated_size: usize) -> Vec<u8> {
    let mut packer = ZlibEncoder::new(Vec::new(), Default::default());
    packer.write_all(block).unwrap();
    let mut blob = Vec::new();
    int32::encode(2, &(stated_size as i32), &mut blob);
    bytes::encode(3, &packer.finish().unwrap(), &mut blob);
    let mut header = Vec::new();
    string::encode(1, &kind.into(), &mut header);
    int32::encode(3, &(blob.len() as i32), &mut header);
    [(header.len() as u32).to_be_bytes().into(), header, blob].concat()
}

/// A one-way street over nodes 1, 2, 3 and 99, which is missing, and a footway from 4, which lies on 3, to 5.
fn extract() -> Vec<u8> {
    let way = |keys: &[u32], values: &[u32], nodes: &[i64]| {
        Way { keys: keys.into(), values: values.into(), nodes: nodes.into(), ..Way::default() }
            .encode_to_vec()
            .into()
    };
    let ways =
        vec![way(&[1, 4], &[2, 5], &[1, 1, 1, 96]), way(&[1], &[3], &[4, 1]), way(&[77], &[78], &[1, 4])];
    let dense = DenseNodes {
        ids: vec![1; 4],
        longitudes: vec![100_000_000, 10, 10, 0],
        latitudes: vec![-5, 0, 0, 0],
    };
    let last = Node { id: 5, longitude: 100_000_020, latitude: 5 };
    let nodes = Group {
        nodes: vec![last.encode_to_vec().into()],
        dense: Some(dense.encode_to_vec().into()),
        ways: vec![],
    };
    let blocks = [Group { ways, ..Group::default() }, nodes].map(|group| {
        let mut block = Block::default();
        block.strings = Strings {
            all: ["", "highway", "residential", "footway", "oneway", "yes"].map(Into::into).into(),
        };
        block.groups.push(group);
        framed("OSMData", &block.encode_to_vec(), block.encoded_len())
    });
    [framed("OSMHeader", b"", 0), blocks.concat()].concat()
}

#[test]
fn ways_join_at_a_position_and_end_where_the_extract_does() {
    let source = Source::new("a.pbf", extract());
    let walk = read(&source, Mode::Walk).unwrap();
    assert_eq!(
        walk.points,
        [[10.0, -5e-7], [10.000_001, -5e-7], [10.000_002, -5e-7], [10.000_002, 5e-7]].map(Vector)
    );
    assert_eq!(walk.segments, [[0, 1], [1, 2], [2, 3]].map(|ends| Segment { ends, speeds: [80.0; 2] }));
    assert!(walk.notes[0].starts_with("a.pbf: 1 way with nodes outside"));
    let drive = read(&source, Mode::Drive).unwrap();
    assert_eq!(drive.segments, [[0, 1], [1, 2]].map(|ends| Segment { ends, speeds: [500.0, 0.0] }));
    assert_eq!(drive.points.len(), 3);
}

#[test]
fn an_extract_that_cannot_be_used_says_why() {
    let whole = extract();
    let with = |block: Vec<u8>| [whole.clone(), block].concat();
    let history = b"\x22\x15HistoricalInformation";
    for (bytes, cause) in [
        (whole[..whole.len() - 1].into(), "cut short"),
        (with(framed("OSMData", &[0; 999], 5)), "not of the size that it states"),
        (with(framed("OSMData", b"", 1 << 30)), "over 32 MiB"),
        (with(framed("OSMData", b"", 1 << 25).repeat(129)), "over 4 GiB"),
        (framed("OSMHeader", history, history.len()), "needs `HistoricalInformation`"),
        (framed("OSMHeader", b"", 0), "no way that is open"),
        (b"x,y".into(), "not an .osm.pbf"),
    ] {
        let message = read(&Source::new("a.pbf", bytes), Mode::Walk).unwrap_err().to_string();
        assert!(message.starts_with("a.pbf: ") && message.contains(cause), "{message}");
    }
}
