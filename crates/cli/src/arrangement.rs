//! The `arrangement` commands.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use partita_app::Subject;
use partita_app::arrangement::{
    CellCount, CellsRequest, CountRequest, FormulaRequest, GraphRequest, MakeRequest, Polynomial,
    PolynomialRequest, repeats_note,
};
use partita_core::text::counted;
use partita_core::{Budget, Result, json};
use partita_games::give_take::families::{FAMILIES, Family};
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
    /// Find the characteristic polynomial
    #[command(
        after_help = "Example:\n  partita arrangement make shi --dimension 4 | partita arrangement polynomial -"
    )]
    Polynomial {
        /// A row "a1 … ad b" to a line for each hyperplane a·x = b, or JSON with `hyperplanes`; - is stdin
        file: PathBuf,
    },
    /// Write the dual graph as GraphML: a node for each cell, and an edge for each facet
    #[command(
        after_help = "Example:\n  partita arrangement make braid --dimension 4 | partita arrangement graph - > braid.graphml"
    )]
    Graph {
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
    #[command(after_help = "Examples:\n  partita arrangement make tangents --count 7 > seven.txt\n  \
        partita arrangement make resonance --dimension 6 | partita arrangement count -")]
    Make {
        #[arg(value_parser = family())]
        family: Family,
        /// The number of hyperplanes, for the first five families
        #[arg(long, value_name = "N")]
        count: Option<usize>,
        /// The dimension [default for random and grid: 2]
        #[arg(long, value_name = "D")]
        dimension: Option<usize>,
    },
}

fn family() -> impl TypedValueParser<Value = Family> {
    let names = FAMILIES.map(|(name, about)| PossibleValue::new(name).help(about));
    PossibleValuesParser::new(names).try_map(|name| json::read_any(&format!("\"{name}\"")))
}

pub fn run(command: Command, context: &Context) -> Result<()> {
    let counting = || context.budget_or(Some(MAX_SECONDS));
    match command {
        Command::Count { file } => {
            context.ask_each(&file, &CountRequest {}, counting, |_, count| count_text(count))
        }
        Command::Polynomial { file } => {
            context.ask_each(&file, &PolynomialRequest {}, counting, |_, found| polynomial_text(found))
        }
        Command::Graph { file } => context.ask_each(
            &file,
            &GraphRequest {},
            || context.unseeded_budget(),
            |_, graph| {
                graph.note.iter().for_each(|note| context.note(format_args!("note: {note}")));
                graph.graphml()
            },
        ),
        Command::Cells { file } => context
            .each_input(&file, |text| cells(&Arrangement::from_text(text, &Budget::default())?, context)),
        Command::Formula { dimension, boundaries } => {
            context.ask(&FormulaRequest { dimension, boundaries }, &(), &Budget::default(), |count| {
                format!("{} regions, {} of them bounded", count.regions.0, count.bounded.0)
            })
        }
        Command::Make { family, count, dimension } => {
            let seed = if family == Family::Random { context.seed() } else { 0 };
            context.ask(&MakeRequest { family, count, dimension }, &(), &Budget::new(seed), |made| {
                made.hyperplanes.iter().map(|row| spaced(row.row())).join("\n")
            })
        }
    }
}

fn note_text(note: &Option<String>) -> String {
    note.as_ref().map_or(String::new(), |note| format!("\nNote: {note}."))
}

fn count_text(count: &CellCount) -> String {
    let rank = match count.rank {
        rank if rank == count.dimension || rank == 0 => String::new(),
        rank => format!(
            "\nThe normals have rank {rank}. Regions bounded within their span: {}",
            count.relatively_bounded.0
        ),
    };
    format!(
        "{} region{}, {} of them bounded\n{} in dimension {}, {}in general position{rank}{}",
        count.regions.0,
        if count.distinct == 0 { "" } else { "s" },
        count.bounded.0,
        counted(count.distinct, "hyperplane"),
        count.dimension,
        if count.general_position { "" } else { "not " },
        note_text(&count.note)
    )
}

/// In a form that computer algebra systems read.
fn polynomial_text(Polynomial { coefficients, regions, note }: &Polynomial) -> String {
    let terms = coefficients.iter().rev().enumerate().rev().filter(|(_, coefficient)| *coefficient != "0");
    let mut terms = terms.map(|(power, coefficient)| {
        let (sign, size) = coefficient.strip_prefix('-').map_or(('+', &**coefficient), |size| ('-', size));
        let factors =
            [(size != "1" || power == 0).then(|| size.to_string()), (power > 0).then(|| "t".into())];
        let exponent = if power > 1 { format!("^{power}") } else { String::new() };
        format!("{sign} {}{exponent}", factors.iter().flatten().join("*"))
    });
    format!("{}\nRegions: {}{}", terms.join(" ").trim_start_matches("+ "), regions.0, note_text(note))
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
