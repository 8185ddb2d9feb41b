//! `give-take census` and `give-take hunt`: long runs that can be sharded, resumed and merged.

use itertools::Itertools;
use partita_app::Request;
use partita_app::give_take::{CensusRequest, CensusResponse, HuntRequest, Observer, Sharded};
use partita_core::text::counted;
use partita_core::{Budget, Result};
use partita_engines::Shard;
use partita_engines::give_take::census::{self, Census, Witness};
use partita_engines::give_take::hunt::Hunt;
use partita_games::notation::spaced;
use serde::de::DeserializeOwned;

use crate::Context;
use crate::shards::{self, ShardFlags};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("work").required(true).args(["lines", "resume", "merge"]))]
struct ShardArgs {
    /// The number of lines
    #[arg(long, value_name = "N")]
    lines: Option<usize>,
    #[command(flatten)]
    shards: ShardFlags,
}

#[derive(clap::Args)]
pub struct CensusOptions {
    #[command(flatten)]
    work: ShardArgs,
    /// Only search straight lines for a high f, as is done anyway beyond 12 lines
    #[arg(long, conflicts_with_all = ["shard", "resume", "merge"])]
    search: bool,
    /// Skip the diagrams with a lower f, which finds the greatest several times as fast
    #[arg(long, value_name = "F", conflicts_with_all = ["search", "resume", "merge"])]
    at_least: Option<u64>,
}

#[derive(clap::Args)]
pub struct HuntOptions {
    #[command(flatten)]
    work: ShardArgs,
    /// The dimension of the boards
    #[arg(long, value_name = "D", default_value_t = HuntRequest::DIMENSION, conflicts_with_all = ["resume", "merge"])]
    dimension: usize,
    /// How many boards to try, over all shards
    #[arg(long, value_name = "N", default_value_t = HuntRequest::TRIALS, conflicts_with_all = ["resume", "merge"])]
    trials: u64,
}

impl ShardArgs {
    fn read<T: DeserializeOwned>(&self) -> Result<Sharded<T>> {
        match (self.lines, &self.shards.resume) {
            (Some(lines), _) => Ok(Sharded::Start { lines, shard: self.shards.shard }),
            (None, Some(path)) => shards::one(path).map(Sharded::Resume),
            (None, None) => shards::all(&self.shards.merge).map(Sharded::Merge),
        }
    }
}

/// Answers a request under a progress bar, which goes with the request before anything is printed.
fn observed<R: Request<Subject = ()>>(
    request: impl FnOnce(Observer) -> R,
    budget: &Budget,
    text: fn(&R::Response) -> String,
    context: &Context,
) -> Result<()> {
    let bar = context.progress(0);
    let observer = Observer(Box::new(move |done, tasks| {
        bar.set_length(tasks);
        bar.set_position(done);
    }));
    let response = context.respond(&request(observer), &(), budget)?;
    context.answer(&response, || text(&response))
}

pub fn census(CensusOptions { work, search, at_least }: CensusOptions, context: &Context) -> Result<()> {
    let work = work.read()?;
    let text = |response: &_| match response {
        CensusResponse::Whole(census) => census_text(census),
        CensusResponse::Part(part) => shard_text(part.shard, part.done, part.tasks, "task"),
    };
    observed(|progress| CensusRequest { work, search, at_least, progress }, &context.budget(), text, context)
}

pub fn hunt(HuntOptions { work, dimension, trials }: HuntOptions, context: &Context) -> Result<()> {
    let work = work.read::<Hunt>()?;
    let budget = match &work {
        Sharded::Start { .. } => context.budget(),
        Sharded::Resume(hunt) => {
            context.seed_or(|| hunt.job.seed);
            context.budget()
        }
        Sharded::Merge(_) => Budget::default(),
    };
    observed(
        |progress| HuntRequest { work, dimension: Some(dimension), trials: Some(trials), progress },
        &budget,
        hunt_text,
        context,
    )
}

fn shard_text(shard: Shard, done: u64, tasks: u64, noun: &str) -> String {
    match (done == tasks, shard == Shard::WHOLE) {
        (true, true) => format!("{} done.", counted(tasks as usize, noun)),
        (true, false) => format!("Shard {shard} is finished. --merge takes the output of --json."),
        (false, _) => {
            format!("Stopped after {done} of {tasks} {noun}s. --resume takes the output of --json.")
        }
    }
}

fn census_text(census: &Census) -> String {
    let lines = counted(census.lines, "line");
    let min = census.min;
    let head = match (census.max, census.diagrams, census.at_least) {
        (Some(max), Some(diagrams), _) => {
            format!("{lines}: f runs from {min} to {max} over {diagrams} wiring diagrams.")
        }
        (Some(max), None, _) => format!("{lines}: f runs from {min} to {max} over all wiring diagrams."),
        (None, _, Some(at_least)) => {
            format!("{lines}: no wiring diagram has an f of {at_least} or more.")
        }
        (None, _, None) => format!("{lines}: a search of straight lines, with no count of diagrams."),
    };
    let low = end_text("least", "at most", &census.witnesses.min, census.proved.min);
    [head, low, end_text("greatest", "at least", &census.witnesses.max, census.proved.max)].join("\n")
}

fn end_text(end: &str, bound: &str, witness: &Witness, proved: bool) -> String {
    let value = if proved { witness.f.to_string() } else { format!("{bound} {}", witness.f) };
    let rows = match witness.hyperplanes.len() <= census::MAX_LINES {
        true => witness.hyperplanes.iter().map(|row| spaced(row.row())).join(", "),
        false => "--json lists them".into(),
    };
    format!("The {end} f of straight lines is {value}: {rows}")
}

fn hunt_text(hunt: &Hunt) -> String {
    let outcome = match hunt.fewest.first_key_value() {
        Some((0, trials)) => {
            format!("Alice wins with no autopilot in {trials} of them; --json lists the positions.")
        }
        Some((&fewest, _)) => {
            format!("Nothing found. The nearest miss had {}.", counted(fewest as usize, "autopilot"))
        }
        None => String::new(),
    };
    format!("{}\n{outcome}", shard_text(hunt.shard, hunt.done, hunt.tasks(), "trial"))
}
