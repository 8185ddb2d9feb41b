//! The `sites` commands.

mod arguments;

use partita_app::Request;
use partita_core::{Budget, Result};
use partita_maps::study::{Huff, NewSitesRequest, Question};

use crate::context::flag;
use crate::{Context, files};
use arguments::{GoalArguments, MapArguments, NewSitesArguments, ObjectiveArguments, PlaceArguments};

/// The most rows in a printed table.
const ROWS: usize = 20;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Measure the area and demand nearest to each site and owner, and how far people travel
    #[command(after_help = "Examples:
  partita examples
  partita sites catchments --region examples/sites/island.geojson \\
      --sites examples/sites/shops.csv --close 3 --out cells.geojson
  partita sites catchments --roads examples/town/streets.geojson \\
      --sites examples/town/clinics.csv --demand examples/town/homes.csv \\
      --within 15min --assignments who.csv")]
    Catchments {
        /// Add gravity-model shares, with each site's size from this column
        #[arg(long, value_name = "COLUMN", num_args = 0..=1, default_missing_value = "size")]
        huff: Option<String>,
        /// The power of the cost by which a site's pull falls, for --huff
        #[arg(
            long,
            value_name = "POWER",
            default_value_t = 2.0,
            requires = "huff",
            allow_negative_numbers = true
        )]
        decay: f64,
        #[command(flatten)]
        map: MapArguments,
    },
    /// Find the best places for new sites, with a bound that no choice beats
    #[command(after_help = "Examples:
  partita examples
  partita sites best --region examples/sites/island.geojson --sites examples/sites/shops.csv \\
      --demand examples/sites/homes.csv --goal demand --for Larder --picture best.png
  partita sites best --roads examples/town/streets.geojson --sites examples/town/clinics.csv \\
      --demand examples/town/homes.csv --objective cover --within 800m --count 3 --curve

For the streets of a real place, give --roads an .osm.pbf extract, with --mode walk, bike or drive.")]
    Best {
        #[command(flatten)]
        objective: ObjectiveArguments,
        #[command(flatten)]
        wish: NewSitesArguments,
        /// Also give the value for each count from 1 to K, in a table and in the picture
        #[arg(long)]
        curve: bool,
        /// With --json, add a proof that `partita verify` rechecks
        #[arg(long)]
        certificate: bool,
        #[command(flatten)]
        map: MapArguments,
    },
    /// Find the fewest new sites that bring demand within reach
    #[command(after_help = "Example:
  partita examples
  partita sites fewest --roads examples/town/streets.geojson --sites examples/town/clinics.csv \\
      --demand examples/town/homes.csv --within 900m --share 0.95")]
    Fewest {
        /// The share of all demand to bring within reach, such as 0.95 [default: all that can be]
        #[arg(long, allow_negative_numbers = true)]
        share: Option<f64>,
        #[command(flatten)]
        places: PlaceArguments,
        #[command(flatten)]
        goal: GoalArguments,
        /// With --json, add a proof that `partita verify` rechecks
        #[arg(long)]
        certificate: bool,
        #[command(flatten)]
        map: MapArguments,
    },
    /// Find the sites whose closing hurts least
    #[command(after_help = "Example:
  partita examples
  partita sites close --sites examples/sites/shops.csv --demand examples/sites/homes.csv --count 3")]
    Close {
        /// How many sites to close
        #[arg(long, value_name = "K", default_value_t = NewSitesRequest::default().count)]
        count: usize,
        /// Close only this owner's sites
        #[arg(long = "for", value_name = "OWNER")]
        for_owner: Option<String>,
        #[command(flatten)]
        objective: ObjectiveArguments,
        #[command(flatten)]
        goal: GoalArguments,
        #[command(flatten)]
        map: MapArguments,
    },
    /// Place sites so as to keep the most after a rival's best reply
    #[command(after_help = "Example:
  partita examples
  partita sites defend --region examples/sites/island.geojson --sites examples/sites/shops.csv \\
      --demand examples/sites/homes.csv --goal demand --count 1 --rival 1")]
    Defend {
        #[command(flatten)]
        wish: NewSitesArguments,
        /// How many sites the rival then opens
        #[arg(long, value_name = "J", default_value_t = 1)]
        rival: usize,
        #[command(flatten)]
        map: MapArguments,
    },
}

impl Command {
    fn parts(&self) -> (&MapArguments, Option<&PlaceArguments>, Question) {
        match *self {
            Self::Catchments { ref map, ref huff, decay } => {
                (map, None, Question::Catchments { huff: huff.clone().map(|size| Huff { size, decay }) })
            }
            Self::Best { ref map, ref wish, ref objective, curve, certificate } => {
                let asked = NewSitesRequest { curve, certificate, ..objective.applied(wish.wish()) };
                (map, Some(&wish.places), Question::Best { wish: asked })
            }
            Self::Fewest { ref map, ref places, ref goal, share, certificate } => {
                let wish = NewSitesRequest { certificate, ..places.applied(goal.wish()) };
                (map, Some(places), Question::Fewest { wish, share })
            }
            Self::Close { ref map, ref objective, ref goal, ref for_owner, count } => {
                let wish =
                    NewSitesRequest { count, owner: for_owner.clone(), ..objective.applied(goal.wish()) };
                (map, None, Question::Close { wish })
            }
            Self::Defend { ref map, ref wish, rival } => {
                (map, Some(&wish.places), Question::Defend { wish: wish.wish(), rival })
            }
        }
    }
}

pub fn run(command: Command, context: &Context) -> Result<()> {
    let (map, places, question) = command.parts();
    let outputs = map.outputs()?;
    let (study, answer) = context.watched(|progress| {
        let study = map.load(places)?;
        // Catchments have no best so far, so Ctrl-C should end them at once.
        let budget =
            if let Question::Catchments { .. } = question { Budget::default() } else { context.budget() };
        question
            .answer(&study, &budget.with_progress(progress))
            .map(|answer| (study, Question::spelled(answer, flag)))
    })?;
    // No file is written before all are made.
    let made = outputs
        .iter()
        .map(|&(_, format)| Question::file(&study, &answer, format))
        .collect::<Result<Vec<_>>>()?;
    context.picture(|format| Question::file(&study, &answer, format))?;
    for ((path, _), bytes) in outputs.iter().zip(made) {
        files::write(path, &bytes.expect("an answer about a map has every such file"))?;
    }
    answer.setting().notes.iter().for_each(|note| context.note(format_args!("note: {note}")));
    if let Question::Best { wish } | Question::Fewest { wish, .. } = &question
        && wish.certificate
        && !context.json()
    {
        context.note("note: the certificate is printed only with --json");
    }
    context.answer(&answer, || answer.report(ROWS).spelled(flag).to_string())
}
