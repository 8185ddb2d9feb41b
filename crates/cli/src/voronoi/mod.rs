//! The `voronoi` commands.

mod text;

use std::path::PathBuf;

use partita_app::Request;
use partita_app::voronoi::{
    BestRequest, FromSatRequest, OpenRequest, Proof, ProofRequest, ReplyRequest, ReplyResponse, ScoreRequest,
    ValueRequest, WinnerRequest,
};
use partita_core::{Budget, Result, Status};
use partita_engines::voronoi::DEFAULT_GAP;
use partita_games::voronoi::Position;
use partita_geometry::Number;

use crate::Context;
use crate::shards::{self, ShardFlags};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Measure each seat's share of the board
    #[command(after_help = r#"Example:
  echo '{"board": {"box": [1, 1]}, "sites": [[[0.25, 0.5], [0.75, 0.5]], [[0.66825, 0.616]]]}' |
    partita voronoi score - --picture cells.svg"#)]
    Score {
        /// A position or a record, or one on each line
        position: PathBuf,
    },
    /// Say who wins one round on a rectangle with best play, and why
    #[command(after_help = "Example:\n  partita voronoi winner --points 3 --box 2,1")]
    Winner {
        #[command(flatten)]
        game: EmptyBox,
    },
    /// Find Barney's best further point, and a bound that nothing beats
    #[command(after_help = r#"Example:
  echo '{"board": {"box": [1, 1]}, "sites": [[[0.25, 0.5], [0.75, 0.5]], []]}' |
    partita voronoi best - --picture heat.png"#)]
    Best {
        /// A position or a record, or one on each line
        position: PathBuf,
        /// Search until (bound − area) / area is at most this
        #[arg(long, value_name = "SHARE", default_value_t = DEFAULT_GAP)]
        gap: f64,
        /// Add a certificate of the bound to --json, which `partita verify` checks
        #[arg(long)]
        certificate: bool,
    },
    /// Find Barney's whole answer to Wilma's points
    #[command(after_help = r#"Example:
  echo '{"board": {"box": [1, 1]}, "sites": [[[0.25, 0.5], [0.75, 0.5]], []]}' |
    partita voronoi reply - --prove --certificate --json | partita verify -"#)]
    #[command(group = clap::ArgGroup::new("work").required(true).args(["position", "resume", "merge"]))]
    Reply {
        /// A position or a record, or one on each line
        position: Option<PathBuf>,
        /// How many points to place [default: until Barney has as many as Wilma]
        #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..), conflicts_with_all = ["resume", "merge"])]
        points: Option<u32>,
        /// Also prove a bound that no reply beats
        #[arg(long)]
        prove: bool,
        /// Prove until (bound − share) / share is at most this [default: 0.001]
        #[arg(long, value_name = "SHARE", conflicts_with = "merge")]
        gap: Option<f64>,
        /// Add a certificate of the bound to --json, which `partita verify` checks and --resume goes on from
        #[arg(long)]
        certificate: bool,
        #[command(flatten)]
        shards: ShardFlags,
    },
    /// Prove between what shares Barney ends when both play their best
    #[command(after_help = "Examples:
  partita voronoi value --points 2 --box 1,1 --gap 0.01 --json > value.json
  partita voronoi value --resume value.json --gap 0.005 --json | partita verify -")]
    #[command(group = clap::ArgGroup::new("work").required(true).args(["points", "resume", "merge"]))]
    Value {
        /// How many points each player places
        #[arg(long, value_name = "N", requires = "sides")]
        points: Option<usize>,
        /// The two sides of the board
        #[arg(
            long = "box",
            value_name = "W,H",
            value_delimiter = ',',
            allow_hyphen_values = true,
            requires = "points"
        )]
        sides: Vec<Number>,
        /// Prove until the two shares differ by at most this [default: 0.001]
        #[arg(long, value_name = "SHARE", conflicts_with = "merge")]
        gap: Option<f64>,
        #[command(flatten)]
        shards: ShardFlags,
    },
    /// Find Wilma's opening: one that wins, or else the one that loses least
    #[command(after_help = "Example:\n  partita voronoi open --points 4 --box 1,1 --picture opening.svg")]
    Open {
        #[command(flatten)]
        game: EmptyBox,
        /// How many points Barney places [default: as many as Wilma]
        #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
        against: Option<u32>,
        /// The least distance between two points
        #[arg(long, value_name = "D", default_value = "0")]
        min_distance: Number,
    },
    /// Build the geodesic board on which Barney's best reply solves a formula
    #[command(after_help = "Example:
  printf 'p cnf 4 3\\n1 2 3 0\\n-1 -3 -4 0\\n-2 -3 4 0\\n' > formula.cnf
  partita voronoi from-sat formula.cnf --assign 0101 --picture board.svg
  partita voronoi from-sat formula.cnf --json | partita voronoi reply -")]
    FromSat {
        /// A planar formula in DIMACS form, with one to three literals to a clause
        formula: PathBuf,
        /// Add Barney's points for an assignment: a 0 or 1 for each variable, the first one first
        #[arg(long, value_name = "0101")]
        assign: Option<String>,
        /// Add rooms so that Barney has as many points as Wilma
        #[arg(long)]
        equal_counts: bool,
    },
}

#[derive(clap::Args)]
pub struct EmptyBox {
    /// How many points each player places
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    points: u32,
    /// The sides of the board
    #[arg(
        long = "box",
        value_name = "W,H",
        value_delimiter = ',',
        required = true,
        allow_hyphen_values = true
    )]
    sides: Vec<Number>,
}

/// Answers a request while a terminal shows how far its proof has come.
fn watched<R: Request>(
    request: &R,
    subject: &R::Subject,
    context: &Context,
    text: impl FnOnce(&R::Response) -> String,
) -> Result<()> {
    let response = context.watched(|progress| {
        let budget = context.budget().with_progress(progress);
        budget.report(Status::Stage("Searching"));
        context.respond(request, subject, &budget)
    })?;
    context.answer(&response, || text(&response))
}

pub fn run(command: Command, context: &Context) -> Result<()> {
    let search = || context.budget();
    match command {
        Command::Score { position } => {
            context.ask_each(&position, &ScoreRequest {}, Budget::default, |_, score| text::score(score))
        }
        Command::Winner { game } => {
            let request = WinnerRequest { points: game.points as usize, sides: game.sides };
            context.ask(&request, &(), &Budget::default(), text::verdict)
        }
        Command::Best { position, gap, certificate } => {
            let request = BestRequest { gap: Some(gap), certificate };
            context.ask_each(&position, &request, search, |position, found| text::best(&found.best, position))
        }
        Command::Reply { position: Some(position), points, prove, gap, certificate, shards } => {
            let points = points.map(|count| count as usize);
            let request = ReplyRequest { points, prove, gap, certificate, shard: shards.shard };
            context.each_input(&position, |input| {
                watched(&request, &Position::read(input)?, context, |response| match response {
                    ReplyResponse::Found(reply) => text::reply(reply),
                    ReplyResponse::Proved(proved) => text::proved_reply(proved),
                })
            })
        }
        Command::Value { points: Some(points), sides, gap, shards } => {
            watched(&ValueRequest { points, sides, gap, shard: shards.shard }, &(), context, text::value)
        }
        Command::Reply { gap, shards, .. } | Command::Value { gap, shards, .. } => {
            let request = match shards.resume {
                Some(path) => ProofRequest::Resume { proof: shards::one(&path)?, gap },
                None => ProofRequest::Merge(shards::all(&shards.merge)?),
            };
            watched(&request, &(), context, |proof| match proof {
                Proof::Reply(proved) => text::proved_reply(proved),
                Proof::Value(value) => text::value(value),
            })
        }
        Command::Open { game, against, min_distance } => {
            let against = against.map(|count| count as usize);
            let request =
                OpenRequest { points: game.points as usize, sides: game.sides, against, min_distance };
            context.ask(&request, &(), &search(), text::opening)
        }
        Command::FromSat { formula, assign, equal_counts } => context.ask_each(
            &formula,
            &FromSatRequest { assign, equal_counts },
            Budget::default,
            |_, built| text::from_sat(&built.reduction, &built.board),
        ),
    }
}
