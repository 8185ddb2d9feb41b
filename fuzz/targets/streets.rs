//! An extract of OpenStreetMap, and the same bytes as the one unpacked block of an extract.
#![no_main]

use partita_maps::{Mode, Source, osm};

/// A length in two bytes, which Protocol Buffers allow also where one would do.
fn length(bytes: &[u8]) -> [u8; 2] {
    [bytes.len() as u8 | 0x80, (bytes.len() >> 7) as u8]
}

fn framed(kind: &[u8], block: &[u8]) -> Vec<u8> {
    let blob = [&[0x0a], &length(block)[..], block].concat();
    let header = [&[0x0a, kind.len() as u8], kind, &[0x18], &length(&blob)].concat();
    [&(header.len() as u32).to_be_bytes()[..], &header, &blob].concat()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for extract in [bytes.to_vec(), [framed(b"OSMHeader", b""), framed(b"OSMData", bytes)].concat()] {
        let source = Source::new("given", extract);
        for streets in
            [Mode::Walk, Mode::Bike, Mode::Drive].into_iter().flat_map(|mode| osm::read(&source, mode))
        {
            assert!(streets.points.iter().all(|point| point[0].abs() <= 180.0 && point[1].abs() <= 90.0));
            for osm::Segment { ends: [from, to], speeds } in streets.segments {
                assert!(from != to && (from.max(to) as usize) < streets.points.len());
                assert!(speeds.iter().all(|speed| speed.is_finite()) && speeds != [0.0; 2]);
            }
        }
    }
});
