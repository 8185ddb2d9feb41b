//! Whichever game a file names, as one type.
//!
//! [`AnyGame`] is itself a [`Game`], so records, engines, pictures and front ends are written once and
//! name no game. Adding a game means adding a variant to each enum here.

use std::fmt;

use partita_core::{Error, Result, Rng, json};
use partita_geometry::Rational;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use crate::game::Game;
use crate::give_take::{self, GiveTake};
use crate::playthrough::Playthrough;
use crate::record::{self, Record};
use crate::regions::{self, Regions};
use crate::voronoi::{self, Voronoi};

/// The value of the `game` key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Regions,
    Voronoi,
    GiveTake,
}

#[derive(Clone, Debug)]
pub enum AnyGame {
    Regions(Regions),
    Voronoi(Voronoi),
    GiveTake(GiveTake),
}

/// The rules of one of the games.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(rename = "Rules")]
pub enum AnyRules {
    Regions(Box<regions::Rules>),
    Voronoi(Box<voronoi::Rules>),
    GiveTake(Box<give_take::Rules>),
}

/// A move of one of the games. It is written as its text.
#[derive(Clone, Debug, PartialEq)]
pub enum AnyMove {
    Regions(regions::Move),
    Voronoi(voronoi::Move),
    GiveTake(give_take::Move),
}

/// A game of any kind with its record.
///
/// ```
/// use partita_games::AnyPlaythrough;
/// let mut so_far = AnyPlaythrough::from_rules(r#"{"game": "voronoi", "points": [1, 1]}"#)?;
/// so_far.play_text("point 0.5 0.5", None)?;
/// assert_eq!(AnyPlaythrough::from_record(&so_far.record_text(), None)?.status(), "Barney to move.");
/// # Ok::<(), partita_core::Error>(())
/// ```
pub type AnyPlaythrough = Playthrough<AnyGame>;

/// A `match` on an [`AnyGame`] with the same body in each arm, for implementing a trait on it.
///
/// `each_game!(any, Same(game), Own => body)` also names the arm's variant of [`AnyGame`] `Same`, and
/// its variant of [`AnyMove`] `Own`.
#[macro_export]
macro_rules! each_game {
    ($any:expr, $game:ident => $body:expr) => {
        $crate::each_game!($any, Same($game), _Own => $body)
    };
    ($any:expr, $same:ident($game:ident), $own:ident => $body:expr) => {
        $crate::each_game!(@[Regions Voronoi GiveTake] $any, $same($game), $own => $body)
    };
    (@[$($variant:ident)*] $any:expr, $same:ident($game:ident), $own:ident => $body:expr) => {
        match $any {
            $($crate::AnyGame::$variant($game) => {
                #[allow(unused_imports, reason = "a body need not use both")]
                use $crate::{AnyGame::$variant as $same, AnyMove::$variant as $own};
                $body
            })*
        }
    };
}

#[derive(Deserialize)]
#[serde(expecting = "rules, which are a JSON object")]
struct Tagged {
    game: Kind,
}

impl Kind {
    /// The game of a rules object.
    pub(crate) fn of_rules(text: &str) -> Result<Self> {
        Ok(json::read::<Tagged>(text)?.game)
    }

    /// The game of a record.
    pub fn of_record(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Ruled {
            rules: Tagged,
        }
        record::check_version(text)?;
        Ok(json::read::<Ruled>(text)?.rules.game)
    }
}

// The text is read once for its kind and again as that game's, so that an error has its place in the file.
impl AnyPlaythrough {
    /// The start of a game under a rules object.
    pub fn from_rules(text: &str) -> Result<Self> {
        Self::start(match Kind::of_rules(text)? {
            Kind::Regions => AnyRules::Regions(json::read(text)?),
            Kind::Voronoi => AnyRules::Voronoi(json::read(text)?),
            Kind::GiveTake => AnyRules::GiveTake(json::read(text)?),
        })
    }

    /// The game after the first `moves` moves of a record, or after all.
    pub fn from_record(text: &str, moves: Option<usize>) -> Result<Self> {
        let record = match Kind::of_record(text)? {
            Kind::Regions => json::read::<Record<_>>(text)?.map_rules(AnyRules::Regions),
            Kind::Voronoi => json::read::<Record<_>>(text)?.map_rules(AnyRules::Voronoi),
            Kind::GiveTake => json::read::<Record<_>>(text)?.map_rules(AnyRules::GiveTake),
        };
        Self::replay(&record, moves.unwrap_or(record.moves.len()))
    }
}

impl Game for AnyGame {
    type Rules = AnyRules;
    type Move = AnyMove;

    fn start(rules: AnyRules) -> Result<Self> {
        match rules {
            AnyRules::Regions(rules) => Regions::start(*rules).map(Self::Regions),
            AnyRules::Voronoi(rules) => Voronoi::start(*rules).map(Self::Voronoi),
            AnyRules::GiveTake(rules) => GiveTake::start(*rules).map(Self::GiveTake),
        }
    }

    fn spelled_out(&self) -> AnyRules {
        match self {
            Self::Regions(game) => AnyRules::Regions(game.spelled_out().into()),
            Self::Voronoi(game) => AnyRules::Voronoi(game.spelled_out().into()),
            Self::GiveTake(game) => AnyRules::GiveTake(game.spelled_out().into()),
        }
    }

    fn parse(&self, text: &str) -> Result<AnyMove> {
        each_game!(self, Same(game), Own => game.parse(text).map(Own))
    }

    fn play(&mut self, play: &AnyMove, ms: Option<u64>) -> Result<()> {
        each_game!(self, Same(game), Own => match play {
            Own(play) => game.play(play, ms),
            _ => Err(play.of_another_game()),
        })
    }

    fn redo(&mut self, play: &AnyMove, ms: Option<u64>) -> Result<()> {
        each_game!(self, Same(game), Own => match play {
            Own(play) => game.redo(play, ms),
            _ => Err(play.of_another_game()),
        })
    }

    fn random_move(&self, rng: &mut Rng) -> Result<AnyMove> {
        each_game!(self, Same(game), Own => game.random_move(rng).map(Own))
    }

    fn jiggle(&self, play: &AnyMove, radius: &Rational, rng: &mut Rng) -> Option<AnyMove> {
        each_game!(self, Same(game), Own => match play {
            Own(play) => game.jiggle(play, radius, rng).map(Own),
            _ => None,
        })
    }

    fn timeout(&self) -> Option<(u64, AnyMove)> {
        each_game!(self, Same(game), Own => game.timeout().map(|(deadline, pass)| (deadline, Own(pass))))
    }

    fn name(&self) -> &'static str {
        each_game!(self, game => game.name())
    }

    fn opening(&self) -> usize {
        each_game!(self, game => game.opening())
    }

    fn seats(&self) -> usize {
        each_game!(self, game => game.seats())
    }

    fn seat_name(&self, seat: usize) -> String {
        each_game!(self, game => game.seat_name(seat))
    }

    fn turn(&self) -> Option<usize> {
        each_game!(self, game => game.turn())
    }

    fn scores(&self) -> Vec<Rational> {
        each_game!(self, game => game.scores())
    }

    fn scores_are_exact(&self) -> bool {
        each_game!(self, game => game.scores_are_exact())
    }

    fn winners(&self) -> Vec<usize> {
        each_game!(self, game => game.winners())
    }

    fn position(&self) -> serde_json::Value {
        each_game!(self, game => game.position())
    }

    fn wait_until(&mut self, ms: u64) {
        each_game!(self, game => game.wait_until(ms))
    }

    fn remark(&self) -> Option<String> {
        each_game!(self, game => game.remark())
    }
}

impl AnyMove {
    fn of_another_game(&self) -> Error {
        Error::invalid(format!("`{self}` is a move of another game"))
    }
}

impl fmt::Display for AnyMove {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Regions(play) => play.fmt(out),
            Self::Voronoi(play) => play.fmt(out),
            Self::GiveTake(play) => play.fmt(out),
        }
    }
}

impl Serialize for AnyMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The JSON Schema of records.
pub fn record_schema() -> schemars::Schema {
    schemars::schema_for!(Record<AnyRules>)
}
