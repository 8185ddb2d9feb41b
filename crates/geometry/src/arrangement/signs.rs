//! The name of a cell: on which side of each hyperplane it lies.

use std::borrow::Cow;
use std::fmt;
use std::ops::Not;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A side of a hyperplane a·x = b. `Plus` is a·x > b.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Side {
    #[serde(rename = "+")]
    Plus,
    #[serde(rename = "-")]
    Minus,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Plus, Self::Minus];

    pub fn plus_if(condition: bool) -> Self {
        if condition { Self::Plus } else { Self::Minus }
    }

    /// 1 or −1.
    pub fn sign(self) -> i64 {
        if self == Self::Plus { 1 } else { -1 }
    }

    /// Reads `+` or `-`, and the longer dashes that word processors put for a minus.
    pub fn of(symbol: char) -> Option<Self> {
        match symbol {
            '+' => Some(Self::Plus),
            '-' | '−' | '–' => Some(Self::Minus),
            _ => None,
        }
    }

    fn symbol(self) -> char {
        if self == Self::Plus { '+' } else { '-' }
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        Self::plus_if(self == Self::Minus)
    }
}

impl fmt::Display for Side {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.symbol())
    }
}

/// A side of each hyperplane, written like `+-+`. Vectors of one length sort as their text does.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SignVector {
    /// A set bit is a minus, from the highest bit of the first word on.
    words: Vec<u64>,
    len: usize,
}

impl SignVector {
    pub fn all_plus(len: usize) -> Self {
        Self { words: vec![0; len.div_ceil(64)], len }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn side(&self, row: usize) -> Side {
        Side::plus_if(self.words[row / 64] & bit(row) == 0)
    }

    #[inline]
    pub fn set(&mut self, row: usize, side: Side) {
        let word = &mut self.words[row / 64];
        *word = if side == Side::Plus { *word & !bit(row) } else { *word | bit(row) };
    }

    pub fn flip(&mut self, row: usize) {
        self.words[row / 64] ^= bit(row);
    }

    pub fn sides(&self) -> impl Iterator<Item = Side> {
        (0..self.len).map(|row| self.side(row))
    }

    /// The Hamming distance: for two cells, the number of hyperplanes between them.
    #[inline]
    pub fn distance(&self, other: &Self) -> usize {
        self.words.iter().zip(&other.words).map(|(a, b)| (a ^ b).count_ones() as usize).sum()
    }
}

fn bit(row: usize) -> u64 {
    1 << (63 - row % 64)
}

impl FromIterator<Side> for SignVector {
    fn from_iter<I: IntoIterator<Item = Side>>(sides: I) -> Self {
        let mut signs = Self::all_plus(0);
        for side in sides {
            signs.len += 1;
            signs.words.resize(signs.len.div_ceil(64), 0);
            signs.set(signs.len - 1, side);
        }
        signs
    }
}

impl FromStr for SignVector {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let signs: Option<Self> = text.trim().chars().map(Side::of).collect();
        signs.filter(|signs| !signs.is_empty()).ok_or_else(|| {
            let start: String = text.escape_debug().take(60).collect();
            format!("`{start}` names no cell; a name has a + or a - for each hyperplane, like +-+")
        })
    }
}

impl fmt::Display for SignVector {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.sides().map(Side::symbol).collect::<String>())
    }
}

impl fmt::Debug for SignVector {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl Serialize for SignVector {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for SignVector {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl schemars::JsonSchema for SignVector {
    fn schema_name() -> Cow<'static, str> {
        "SignVector".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "A cell's side of each hyperplane, in row order.",
            "type": "string",
            "pattern": "^[+-]+$",
        })
    }
}
