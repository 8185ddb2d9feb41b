//! The `arrangement` commands.

use std::path::PathBuf;

use itertools::Itertools;
use partita_app::Subject;
use partita_app::arrangement::{
    CellCount, CellsRequest, CountRequest, FormulaRequest, MakeRequest, repeats_note,
};
use partita_core::text::counted;
use partita_core::{Budget, Result};
use partita_games::give_take::families::Family;
use partita_games::notation::spaced;
use partita_geometry::arrangement::Arrangement;

use crate::Context;

/// How long a count may take without `--time`. Its work depends on the arrangement's symmetry, and so
/// cannot be told from its size.
const MAX_SECONDS: f64 = 600.0;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Count the cells, without listing them
    #[command(
        after_help = "Example:\n  partita arrangement make random --count 1000 | partita arrangement count -"
    )]
    Count {
        /// A row "a1 … ad b" to a line for each hyperplane a·x = b, or JSON with `hyperplanes`; - is stdin
        file: PathBuf,
    },
    /// List every cell, with an exact point inside it
    #[command(
        after_help = "Example:\n  printf '1 0 0\\n0 1 0\\n1 1 1\\n' | partita arrangement cells - --picture cells.svg"
    )]
    Cells {
        /// A row "a1 … ad b" to a line for each hyperplane a·x = b, or JSON with `hyperplanes`; - is stdin
        file: PathBuf,
    },
    /// Count the cells of hyperplanes in general position
    #[command(after_help = "Example:\n  partita arrangement formula --dimension 3 --boundaries 10")]
    Formula {
        /// The dimension of the space
        #[arg(long, value_name = "D")]
        dimension: u64,
        /// The number of hyperplanes
        #[arg(long, value_name = "B")]
        boundaries: u64,
    },
    /// Write an arrangement from a family
    #[command(after_help = "Example:\n  partita arrangement make tangents --count 7 > seven.txt")]
    Make {
        family: FamilyName,
        /// The number of hyperplanes
        #[arg(long, value_name = "N")]
        count: usize,
        /// The dimension, for random and grid [default: 2]
        #[arg(long, value_name = "D")]
        dimension: Option<usize>,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum FamilyName {
    /// Whole coefficients drawn evenly from −10⁶ to 10⁶
    Random,
    /// Tangents spread round the unit circle, in general position
    Tangents,
    /// Evenly spaced hyperplanes across each axis in turn
    Grid,
    /// Lines through the origin
    Pencil,
    /// The points 1, 2, … on a line
    Points,
}

pub fn run(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::Count { file } => {
            let budget = || context.budget_or(Some(MAX_SECONDS));
            context.ask_each(&file, &CountRequest {}, budget, |_, count| count_text(count))
        }
        Command::Cells { file } => context
            .each_input(&file, |text| cells(&Arrangement::from_text(text, &Budget::default())?, context)),
        Command::Formula { dimension, boundaries } => {
            context.ask(&FormulaRequest { dimension, boundaries }, &(), &Budget::default(), |count| {
                format!("{} regions, {} of them bounded", count.regions.0, count.bounded.0)
            })
        }
        Command::Make { family, count, dimension } => {
            let (family, seed) = match family {
                FamilyName::Random => (Family::Random, context.seed()),
                FamilyName::Tangents => (Family::Tangents, 0),
                FamilyName::Grid => (Family::Grid, 0),
                FamilyName::Pencil => (Family::Pencil, 0),
                FamilyName::Points => (Family::Points, 0),
            };
            context.ask(&MakeRequest { family, count, dimension }, &(), &Budget::new(seed), |made| {
                made.hyperplanes.iter().map(|row| spaced(row.row())).join("\n")
            })
        }
    }
}

fn count_text(count: &CellCount) -> String {
    let note = count.note.as_ref().map_or(String::new(), |note| format!("\nNote: {note}."));
    format!(
        "{} region{}, {} of them bounded\n{} in dimension {}, {}in general position{note}",
        count.regions.0,
        if count.distinct == 0 { "" } else { "s" },
        count.bounded.0,
        counted(count.distinct, "hyperplane"),
        count.dimension,
        if count.general_position { "" } else { "not " }
    )
}

/// Prints each cell as it is found.
fn cells(arrangement: &Arrangement, context: &Context) -> Result<()> {
    let cells = context.respond(&CellsRequest {}, arrangement, &context.budget())?;
    if context.json() {
        return context.answer(&cells, String::new);
    }
    if let Some(note) = repeats_note(arrangement) {
        context.note(format_args!("note: {note}"));
    }
    context.print(|out| {
        cells.stream().try_for_each(|cell| writeln!(out, "{}  {}", cell.signs, cell.point.iter().join(" ")))
    })?;
    if let Some(why) = cells.shortfall() {
        context.note(format_args!("note: {why}"));
    }
    Ok(())
}
