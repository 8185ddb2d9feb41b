//! The records that the server takes, and the digests by which it knows them again.

use partita_core::{Error, Result, json};
use partita_games::Kind;
use partita_games::record::{Entry, Record};
use serde_json::value::RawValue;
use sha2::{Digest as _, Sha256};

/// A game on the server ends at this many moves, or once its record has this many bytes.
pub const MAX_MOVES: usize = 10_000;
pub const MAX_BYTES: usize = 2 << 20;
/// The most bytes of a socket message, and so of a move.
pub const MAX_MESSAGE: usize = 256 << 10;

pub type AnyRecord = Record<Box<RawValue>>;

/// Stands for some rules and moves, and so for a position.
pub type Digest = [u8; 32];

/// Reads a record of any game, without replaying it.
pub fn read(text: &str) -> Result<AnyRecord> {
    Kind::of_record(text)?;
    let record: AnyRecord = json::read(text)?;
    if record.moves.len() > MAX_MOVES {
        return Err(Error::limit(format!(
            "the server takes games of up to {MAX_MOVES} moves; use `partita replay`"
        )));
    }
    Ok(record)
}

/// The digest of the start, and then of the position after each move. They are stored, so this must
/// not change.
pub fn digests(rules: &str, moves: &[Entry]) -> Vec<Digest> {
    // A downloaded record differs from the stored one in its layout.
    let (mut quoted, mut escaped) = (false, false);
    let matters = |byte: &u8| {
        quoted ^= *byte == b'"' && !escaped;
        escaped = *byte == b'\\' && !escaped;
        quoted || !byte.is_ascii_whitespace()
    };
    let rules: Vec<u8> = rules.bytes().filter(matters).collect();
    let mut digests: Vec<Digest> = vec![Sha256::new_with_prefix([0]).chain_update(rules).finalize().into()];
    for Entry(entry) in moves {
        let chained = Sha256::new_with_prefix([1 + u8::from(entry.ms.is_some())]);
        let chained = chained
            .chain_update(digests[digests.len() - 1])
            .chain_update(entry.ms.unwrap_or(0).to_le_bytes());
        digests.push(chained.chain_update(&entry.play).finalize().into());
    }
    digests
}

/// The digest of the last position.
pub fn digest(rules: &str, moves: &[Entry]) -> Digest {
    digests(rules, moves)[moves.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_digest_ignores_layout_and_nothing_else() {
        let of = |rules: &str, moves: &str| digest(rules, &json::read_any::<Vec<Entry>>(moves).unwrap());
        let usual = of(r#"{"a":"\" b"}"#, r#"["x","y"]"#);
        assert_eq!(usual, of("{ \"a\": \"\\\" b\"\n}", r#"[{"play": "x"}, "y"]"#));
        assert_ne!(usual, of(r#"{"a":"\"b"}"#, r#"["x","y"]"#));
        for moves in [r#"["xy"]"#, r#"["y","x"]"#, r#"["x",{"play":"y","ms":0}]"#] {
            assert_ne!(usual, of(r#"{"a":"\" b"}"#, moves));
        }
    }
}
