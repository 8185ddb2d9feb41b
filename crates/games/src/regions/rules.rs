//! The rule keys of regions, their defaults and their limits.

use partita_core::{Error, Result, Rule};
use partita_geometry::general_position::{MAX_HYPERPLANES, binomial, subsets};
use partita_geometry::{Number, Rational};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::handicap;

use crate::game::MAX_SEATS;

const MAX_DIMENSION: usize = 32;
/// Even a game limited by time alone ends here.
pub(super) const MAX_MOVES: usize = 10_000;
/// The most subsets of landmarks that judging one move may visit: a few seconds of work.
pub(super) const MAX_SUBSETS: f64 = 2e8;
/// A year.
const MAX_SECONDS: u64 = 31_536_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub enum Tag {
    #[default]
    Regions,
}

/// Who scores a region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scoring {
    /// The player who has all of its points.
    #[default]
    Exclusive,
    /// The player who has more than half of its points.
    Majority,
    /// The player who has more of its points than any other.
    Plurality,
}

impl Scoring {
    /// The seat that scores a region, given how many points each has in it.
    pub fn holder(self, counts: &[u32]) -> Option<usize> {
        let (seat, &most) = counts.iter().enumerate().max_by_key(|&(_, count)| count)?;
        let holds = match self {
            Self::Exclusive => most == counts.iter().sum::<u32>(),
            Self::Majority => 2 * most > counts.iter().sum::<u32>(),
            Self::Plurality => counts.iter().filter(|&&count| count == most).count() == 1,
        };
        (holds && most > 0).then_some(seat)
    }
}

/// How the scores during a game make its result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Tally {
    /// The last score.
    #[default]
    Final,
    /// The mean of the scores after each move.
    MeanOverMoves,
    /// The score averaged over the time played.
    MeanOverTime,
}

/// What must be affinely independent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Dependence {
    /// Played points and vertices.
    #[default]
    All,
    /// Played points.
    Points,
    /// Nothing, except that two points cannot share a spot.
    Off,
}

/// The rules of regions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "RegionsRules", extend("required" = ["game"]))]
pub struct Rules {
    pub game: Tag,
    pub dimension: usize,
    pub players: usize,
    /// The game ends after this many moves a player: 10, unless `seconds` is given.
    pub moves_each: Option<usize>,
    /// The game ends after this long.
    pub seconds: Option<Number>,
    /// A turn that takes this long is a pass.
    pub move_seconds: Option<Number>,
    pub scoring: Scoring,
    pub tally: Tally,
    pub dependence: Dependence,
    /// By default 200 up to two dimensions, 16 in three, 9 in four, and above that the dimension plus 3, or
    /// as many as can be judged quickly.
    pub max_boundaries: Option<usize>,
    /// The least distance between a point and a boundary. Points keep four times this apart.
    pub min_gap: Number,
    /// Added to each seat's score.
    pub handicap: Vec<Number>,
    /// This many first moves are dealt at random.
    pub opening: usize,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            game: Tag::Regions,
            dimension: 2,
            players: 2,
            moves_each: None,
            seconds: None,
            move_seconds: None,
            scoring: Scoring::default(),
            tally: Tally::default(),
            dependence: Dependence::default(),
            max_boundaries: None,
            min_gap: Number::default(),
            handicap: Vec::new(),
            opening: 0,
        }
    }
}

impl Rules {
    /// The rules checked, and with every default filled in.
    pub(super) fn spelled_out(mut self) -> Result<Self> {
        within(Rule::Dimension, self.dimension, 1, MAX_DIMENSION)?;
        within(Rule::Players, self.players, 2, MAX_SEATS)?;
        self.moves_each = self.moves_each.or(self.seconds.is_none().then_some(10));
        within(Rule::MovesEach, self.moves_each.unwrap_or(1), 1, MAX_MOVES / self.players)?;
        self.max_boundaries = Some(self.boundary_limit());
        within(Rule::MaxBoundaries, self.boundary_limit(), 0, MAX_HYPERPLANES)?;
        within(Rule::Opening, self.opening, 0, self.total_moves().unwrap_or(100))?;
        self.handicap = handicap(self.handicap, self.players)?;
        if *self.min_gap < Rational::ZERO {
            let message = format!("{} is {}, and cannot be negative", Rule::MinGap, self.min_gap);
            return Err(Error::invalid(message));
        }
        self.check_times()?;
        self.check_effort(self.boundary_limit())?;
        Ok(self)
    }

    pub fn boundary_limit(&self) -> usize {
        let can_be_judged = |&limit: &usize| self.check_effort(limit).is_ok();
        self.max_boundaries.unwrap_or_else(|| match self.dimension {
            0..=2 => 200,
            3 => 16,
            4 => 9,
            d => (1..=d + 3).rev().find(can_be_judged).unwrap_or(d + 3),
        })
    }

    pub fn total_moves(&self) -> Option<usize> {
        self.moves_each.map(|each| each * self.players)
    }

    fn check_times(&self) -> Result<()> {
        for (rule, seconds) in [(Rule::Seconds, &self.seconds), (Rule::MoveSeconds, &self.move_seconds)] {
            if seconds.is_some()
                && !milliseconds(seconds).is_some_and(|ms| (1..=MAX_SECONDS * 1000).contains(&ms))
            {
                return Err(Error::invalid(format!("{rule} must be from 0.001 to {MAX_SECONDS}")));
            }
        }
        if self.move_seconds.is_none() && (self.seconds.is_some() || self.tally == Tally::MeanOverTime) {
            let message =
                format!("rules that use time need {}, or the leader could stall", Rule::MoveSeconds);
            return Err(Error::invalid(message));
        }
        Ok(())
    }

    /// Refuses rules under which some move would take too long to judge. A game limited by time
    /// alone is reckoned with 20 points; past that, the move itself is refused.
    fn check_effort(&self, limit: usize) -> Result<()> {
        let d = self.dimension;
        let moves = self.total_moves().unwrap_or(limit + 20);
        let counts = || 1..=limit.min(moves);
        let of_boundaries = counts().map(|b| subsets(b - 1, 1, d + 1, false)).fold(0.0, f64::max);
        let of_points = subsets(moves - 1, 1, d + 1, false);
        let of_vertices = counts().map(|b| {
            let [old, new] = [d, d - 1].map(|size| binomial(b - 1, size).min(1e9) as usize);
            subsets(moves - b + old, new, d + 1, true)
        });
        let of_landmarks = match self.dependence {
            Dependence::All => of_vertices.fold(of_points, f64::max),
            Dependence::Points => of_points,
            Dependence::Off => 0.0,
        };
        let advice = match (of_boundaries > MAX_SUBSETS, of_landmarks > MAX_SUBSETS) {
            (false, false) => return Ok(()),
            (true, _) => format!("lower {}", Rule::MaxBoundaries),
            (false, true) => format!(
                "set {}, or lower {} or {}",
                Rule::Dependence.with("off"),
                Rule::MaxBoundaries,
                Rule::MovesEach
            ),
        };
        let worst = of_boundaries.max(of_landmarks);
        Err(Error::limit(format!(
            "under these rules a move could need {worst:.1e} subsets checked for general position, and the limit \
             is {MAX_SUBSETS:e}; {advice}"
        )))
    }
}

/// A time rule in whole milliseconds.
pub(super) fn milliseconds(seconds: &Option<Number>) -> Option<u64> {
    u64::try_from((&seconds.as_ref()?.0 * Rational::from(1000)).round()).ok()
}

fn within(rule: Rule, value: usize, least: usize, most: usize) -> Result<()> {
    let message = || format!("{rule} is {value}, and must be from {least} to {most}");
    if (least..=most).contains(&value) { Ok(()) } else { Err(Error::invalid(message())) }
}
