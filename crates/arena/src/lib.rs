//! Bots, matches and ratings.
//!
//! A [`Plan`] is a numbered list of games, each a pure function of the plan and its number but for the
//! clock and what bots do. [`play_games`] plays any part of the list, here or on another machine.
//! A [`Tournament`] collects the outcomes in any order, keeps them on disk and makes the [`Report`].

pub mod bot;
mod capacity;
mod chart;
pub mod check;
mod folder;
pub mod host;
mod plan;
mod process;
mod protocol;
mod rating;
mod referee;
mod report;
mod runner;
mod seat;
mod sprt;
pub mod supervisor;
mod tournament;

pub use plan::{Format, Plan, Player, spelled_out};
pub use process::Launcher;
pub use protocol::{Foul, FromBot, Reason};
pub use referee::{Outcome, Played, think};
pub use report::{Report, Standing};
pub use runner::play_games;
pub use seat::{Program, Seat};
pub use sprt::{Hypotheses, Verdict};
pub use tournament::Tournament;
