//! `partita replay`.

use std::path::PathBuf;

use itertools::Itertools;
use partita_app::game::StateRequest;
use partita_core::text::{counted, short};
use partita_core::{Budget, Result};

use partita_games::AnyPlaythrough;

use crate::Context;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  partita examples\n  partita replay examples/regions.json --at 8 --picture board.png"
)]
pub struct ReplayArgs {
    /// A record, or JSON Lines of records
    record: PathBuf,
    /// Stop after this many moves
    #[arg(long, value_name = "N")]
    at: Option<usize>,
}

pub fn run(args: ReplayArgs, context: &Context) -> Result<()> {
    context.each_input(&args.record, |text| show(&AnyPlaythrough::from_record(text, args.at)?, context))
}

/// Answers with the state of a game.
pub fn show(so_far: &AnyPlaythrough, context: &Context) -> Result<()> {
    let text = |_: &_| {
        format!("After {}: {}. {}", counted(so_far.played(), "move"), scores(so_far), so_far.status())
    };
    context.ask(&StateRequest {}, so_far, &Budget::default(), text)
}

/// "Wilma 0.6, Barney 0.4".
pub fn scores(so_far: &AnyPlaythrough) -> String {
    let scores = so_far.scores().into_iter().enumerate();
    scores.map(|(seat, score)| format!("{} {}", so_far.seat_name(seat), short(score, 6))).join(", ")
}
