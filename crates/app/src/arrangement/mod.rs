//! Questions about the cells that hyperplanes cut space into.

mod graph;

use std::sync::OnceLock;

use dashu_int::UBig;
use partita_core::text::listed;
use partita_core::{Budget, Error, Result, Termination};
use partita_draw::{Scene, give_take as draw};
use partita_games::give_take::families::Family;
use partita_geometry::arrangement::{self, Arrangement, SignVector};
use partita_geometry::{Hyperplane, Number};
use serde::ser::{Error as _, SerializeMap};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::request::Request;
pub use graph::{DualGraph, GraphRequest};

/// The most bits of a count by the formula.
const MAX_FORMULA_BITS: u128 = 100_000;

/// A count of any size, written as a JSON number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BigCount(pub UBig);

impl Serialize for BigCount {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match u64::try_from(&self.0) {
            Ok(small) => serializer.serialize_u64(small),
            Err(_) => {
                RawValue::from_string(self.0.to_string()).map_err(S::Error::custom)?.serialize(serializer)
            }
        }
    }
}

/// Says which rows repeat a hyperplane, if any do.
pub fn repeats_note(arrangement: &Arrangement) -> Option<String> {
    let repeats: Vec<String> = arrangement
        .repeats()
        .map(|(row, first)| format!("row {} repeats row {}", row + 1, first + 1))
        .collect();
    let more = (repeats.len() > 4).then(|| format!("{} more do so", repeats.len() - 3));
    let shown = repeats.iter().take(if more.is_some() { 3 } else { 4 }).cloned().chain(more);
    (!repeats.is_empty()).then(|| format!("{}; each hyperplane counts once", listed(shown)))
}

/// Counts the cells, without listing them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CountRequest {}

impl Request for CountRequest {
    type Subject = Arrangement;
    type Response = CellCount;

    fn answer(&self, arrangement: &Arrangement, budget: &Budget) -> Result<CellCount> {
        let count = arrangement.count(budget)?;
        Ok(CellCount {
            regions: BigCount(count.regions()),
            bounded: BigCount(count.bounded()),
            relatively_bounded: BigCount(count.relatively_bounded()),
            rank: count.rank(),
            general_position: count.general_position(),
            dimension: arrangement.dimension(),
            distinct: arrangement.hyperplanes().len() - arrangement.repeats().count(),
            note: repeats_note(arrangement),
        })
    }

    fn picture(arrangement: &Arrangement, _: &CellCount) -> Result<Option<Scene>> {
        draw::arrangement(arrangement).map(Some)
    }
}

#[derive(Serialize)]
pub struct CellCount {
    pub regions: BigCount,
    pub bounded: BigCount,
    /// The cells that are bounded within the span of the normals, and its dimension.
    pub relatively_bounded: BigCount,
    pub rank: usize,
    pub general_position: bool,
    pub dimension: usize,
    /// The hyperplanes, with repeats counted once.
    pub distinct: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// Finds the characteristic polynomial.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PolynomialRequest {}

#[derive(Serialize)]
pub struct Polynomial {
    /// Whole numbers, from that of the highest power down.
    pub coefficients: Vec<String>,
    pub regions: BigCount,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl Request for PolynomialRequest {
    type Subject = Arrangement;
    type Response = Polynomial;

    fn answer(&self, arrangement: &Arrangement, budget: &Budget) -> Result<Polynomial> {
        let count = arrangement.count(budget)?;
        Ok(Polynomial {
            coefficients: count.polynomial().map(|coefficient| coefficient.to_string()).collect(),
            regions: BigCount(count.regions()),
            note: repeats_note(arrangement),
        })
    }

    fn picture(arrangement: &Arrangement, _: &Polynomial) -> Result<Option<Scene>> {
        draw::arrangement(arrangement).map(Some)
    }
}

/// Counts the cells of hyperplanes in general position.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FormulaRequest {
    pub dimension: u64,
    pub boundaries: u64,
}

impl Request for FormulaRequest {
    type Subject = ();
    type Response = GeneralCount;

    fn answer(&self, _: &(), _: &Budget) -> Result<GeneralCount> {
        let Self { dimension, boundaries } = *self;
        if dimension == 0 {
            return Err(Error::invalid("the dimension must be at least 1"));
        }
        let bits =
            u128::from(boundaries).min(u128::from(dimension) * u128::from(boundaries.max(1).ilog2() + 1));
        if bits > MAX_FORMULA_BITS {
            let (digits, most) = (bits * 3 / 10, MAX_FORMULA_BITS * 3 / 10);
            return Err(Error::limit(format!(
                "the count may have {digits} digits, past the limit of {most}"
            )));
        }
        // C(b − 1, d) cells are bounded.
        let (dimension, fewer) = (dimension.min(boundaries.max(1)) as usize, boundaries.saturating_sub(1));
        let bounded =
            arrangement::general_count(dimension, fewer) - arrangement::general_count(dimension - 1, fewer);
        Ok(GeneralCount {
            regions: BigCount(arrangement::general_count(dimension, boundaries)),
            bounded: BigCount(bounded),
        })
    }
}

#[derive(Serialize)]
pub struct GeneralCount {
    pub regions: BigCount,
    pub bounded: BigCount,
}

/// Lists every cell, with an exact point inside it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CellsRequest {}

impl Request for CellsRequest {
    type Subject = Arrangement;
    type Response = CellStream;

    fn answer(&self, arrangement: &Arrangement, budget: &Budget) -> Result<CellStream> {
        Ok(CellStream { arrangement: arrangement.clone(), budget: budget.clone(), stop: OnceLock::new() })
    }

    fn picture(arrangement: &Arrangement, _: &CellStream) -> Result<Option<Scene>> {
        draw::arrangement(arrangement).map(Some)
    }
}

#[derive(Serialize)]
pub struct ListedCell {
    pub signs: SignVector,
    pub point: Vec<Number>,
    pub bounded: bool,
}

impl From<arrangement::Cell> for ListedCell {
    fn from(cell: arrangement::Cell) -> Self {
        Self {
            point: cell.point().into_iter().map(Number).collect(),
            bounded: cell.is_bounded(),
            signs: cell.signs,
        }
    }
}

/// The cells are found while they are being written, so that they need not all fit in memory.
pub struct CellStream {
    arrangement: Arrangement,
    budget: Budget,
    stop: OnceLock<Termination>,
}

impl CellStream {
    pub fn stream(&self) -> impl Iterator<Item = ListedCell> {
        let mut cells = self.arrangement.cells_within(&self.budget);
        let next = move || {
            let cell = cells.next();
            cells.stop().map_or(cell, |stop| {
                self.stop.get_or_init(|| stop);
                None
            })
        };
        std::iter::from_fn(next).map(ListedCell::from)
    }

    /// Why there are more cells than were streamed, if there are.
    pub fn shortfall(&self) -> Option<String> {
        self.stop.get().map(|&stop| match stop {
            Termination::OutOfWork => arrangement::unlisted(stop).to_string(),
            _ => "stopped early, so there are more cells than these".into(),
        })
    }
}

impl Serialize for CellStream {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        struct Stream<'a>(&'a CellStream);
        impl Serialize for Stream<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.collect_seq(self.0.stream())
            }
        }
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("cells", &Stream(self))?;
        map.serialize_entry("complete", &self.stop.get().is_none())?;
        if let Some(why) = self.shortfall() {
            map.serialize_entry("shortfall", &why)?;
        }
        if let Some(note) = repeats_note(&self.arrangement) {
            map.serialize_entry("note", &note)?;
        }
        map.end()
    }
}

/// Makes an arrangement of a family. The budget has the seed of a random one.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MakeRequest {
    pub family: Family,
    pub count: Option<usize>,
    pub dimension: Option<usize>,
}

#[derive(Serialize)]
pub struct Made {
    pub hyperplanes: Vec<Hyperplane>,
}

impl Request for MakeRequest {
    type Subject = ();
    type Response = Made;

    fn answer(&self, _: &(), budget: &Budget) -> Result<Made> {
        let made = self.family.make(self.count, self.dimension, &mut budget.rng(0))?;
        Ok(Made { hyperplanes: made.hyperplanes().into() })
    }

    fn picture(_: &(), made: &Made) -> Result<Option<Scene>> {
        draw::arrangement(&Arrangement::new(made.hyperplanes.clone())?).map(Some)
    }
}
