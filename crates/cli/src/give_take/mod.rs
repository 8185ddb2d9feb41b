//! The `give-take` commands.

mod research;

use std::path::PathBuf;

use itertools::Itertools;
use partita_app::give_take::{Least, PebblesRequest, SolveRequest, WedgesRequest};
use partita_core::Result;
use partita_core::text::counted;
use partita_engines::give_take::{Solution, Winner};

use crate::Context;

/// The most ranks, and the most cells, that the answer for a person lists.
const LISTED: usize = 64;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find the fewest pebbles with which Alice wins, and where to put them
    #[command(
        after_help = "Example:\n  partita arrangement make tangents --count 5 | partita give-take pebbles - --picture five.svg"
    )]
    Pebbles {
        /// An arrangement, as rows "a1 … ad b" or JSON, or a position or a record; - is stdin
        file: PathBuf,
        /// Give f and the ranks without the distribution, which takes almost no memory
        #[arg(long)]
        ranks_only: bool,
    },
    /// Decide who wins from a position, with a certificate that `partita verify` checks
    #[command(after_help = r#"Example:
  echo '{"hyperplanes": [[1, 0], [1, 1]], "pebbles": {"++": 2, "+-": 2, "--": 1}}' | partita give-take solve -"#)]
    Solve {
        /// JSON with `hyperplanes` and `pebbles`, or a record, or JSON Lines of these; - is stdin
        position: PathBuf,
    },
    /// Build a position in the plane that Alice wins exactly when a formula is satisfiable
    #[command(after_help = "Example:
  printf 'p cnf 3 3\\n1 2 0\\n-1 3 0\\n-2 -3 0\\n' > formula.cnf
  partita give-take from-sat formula.cnf --picture wedges.svg | partita give-take solve -")]
    FromSat {
        /// A formula in DIMACS form; - is stdin
        formula: PathBuf,
    },
    /// Find the least and the greatest f over all simple arrangements of some lines
    #[command(after_help = "Examples:
  partita give-take census --lines 8 --picture eight.svg
  partita give-take census --lines 9 --at-least 209 --shard 1/2 --json > 1.json
  partita give-take census --lines 9 --at-least 209 --shard 2/2 --json > 2.json
  partita give-take census --merge 1.json 2.json")]
    Census(research::CensusOptions),
    /// Search for a position that Alice wins with no autopilot
    #[command(after_help = "Examples:
  partita give-take hunt --lines 6 --trials 20 --seed 1
  partita give-take hunt --lines 8 --dimension 4 --trials 4 --seed 1")]
    Hunt(research::HuntOptions),
}

pub fn run(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::Pebbles { file, ranks_only } => context.ask_each(
            &file,
            &PebblesRequest { ranks_only },
            || context.budget(),
            |_, least| least_text(least),
        ),
        Command::Solve { position } => context.ask_each(
            &position,
            &SolveRequest {},
            || context.budget(),
            |_, solution| solution_text(solution),
        ),
        Command::FromSat { formula } => context.ask_each(
            &formula,
            &WedgesRequest {},
            || context.unseeded_budget(),
            |_, built| serde_json::json!(built.position).to_string(),
        ),
        Command::Census(options) => research::census(options, context),
        Command::Hunt(options) => research::hunt(options, context),
    }
}

fn least_text(Least { cells, ranks, f, winning }: &Least) -> String {
    let mut lines = vec![format!("f = {f}: {cells} cells, and ranks that add up to {}", f - cells)];
    if ranks.len() <= LISTED {
        lines.push(format!("Ranks: {}", ranks.iter().join(" ")));
    }
    match winning {
        Some(winning) if winning.pebbles.0.len() <= LISTED => {
            lines.push(format!("Alice wins with the autopilot {} from:", winning.autopilot));
            lines.extend(winning.pebbles.0.iter().map(|(cell, count)| format!("  {cell}  {count}")));
        }
        Some(_) => lines.push("--json lists the pebbles of every cell.".into()),
        None => {}
    }
    lines.join("\n")
}

fn solution_text(solution: &Solution) -> String {
    let Some(certificate) = &solution.certificate else {
        return "Unknown: the search ran out of time or memory. --time gives it longer.".into();
    };
    let winner = if solution.winner == Winner::Alice { "Alice" } else { "Bob" };
    let fastest =
        solution.fastest.map(|rounds| format!("\nHis fastest win takes {}.", counted(rounds, "round")));
    format!("{winner} wins: {}.{}", certificate.reason(), fastest.unwrap_or_default())
}
