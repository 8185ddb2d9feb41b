//! `partita examples`: the files that the help and the docs refer to, for those who have no checkout.

use std::path::PathBuf;

use partita_core::text::counted;
use partita_core::{Error, Result};

use crate::{Context, files};

macro_rules! embedded {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../../examples/", $name)))),*]
    };
}

/// By name, so that nothing that running them leaves in the folder is built in.
const EXAMPLES: &[(&str, &str)] = embedded! {
    "bots/bot.mjs"
    "bots/bot.py"
    "bots/cup.json"
    "geodesic/formula.cnf"
    "geodesic/lake.json"
    "geodesic/tie.json"
    "geodesic/unsatisfiable.cnf"
    "give-take.json"
    "give-take/braid.txt"
    "give-take/five-lines.txt"
    "give-take/five/1.txt"
    "give-take/five/2.txt"
    "give-take/five/3.txt"
    "give-take/five/4.txt"
    "give-take/five/5.txt"
    "give-take/five/6.txt"
    "give-take/formula.cnf"
    "give-take/no-autopilot.json"
    "give-take/one-pebble.json"
    "give-take/tree.json"
    "give-take/weights.json"
    "learning/adapter.py"
    "learning/network.py"
    "learning/play.py"
    "learning/train.py"
    "regions.json"
    "sites/homes.csv"
    "sites/island.geojson"
    "sites/lots.csv"
    "sites/shops.csv"
    "sites/zoning.geojson"
    "town/clinics.csv"
    "town/homes.csv"
    "town/lots.csv"
    "town/streets.geojson"
    "voronoi.json"
    "voronoi/chart.py"
    "voronoi/circle.json"
    "voronoi/cube.json"
    "voronoi/figure-2a.json"
    "voronoi/grid.json"
    "voronoi/lake.json"
    "voronoi/lemma-6.json"
    "voronoi/manhattan-row.json"
    "voronoi/manhattan.json"
    "voronoi/row-off.json"
    "voronoi/row.json"
    "voronoi/torus.json"
    "voronoi/two.json"
};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  partita examples\n  partita replay examples/regions.json")]
pub struct ExamplesArgs {
    /// Where to write them. A file that is there already stays as it is
    #[arg(default_value = "examples")]
    folder: PathBuf,
}

pub fn run(ExamplesArgs { folder }: ExamplesArgs, context: &Context) -> Result<()> {
    let mut written = Vec::new();
    for (name, text) in EXAMPLES.iter().filter(|(name, _)| !folder.join(name).exists()) {
        let path = folder.join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(&folder))
            .map_err(|error| Error::cannot_write(&path, error.kind()))?;
        files::write(&path, text.as_bytes())?;
        written.push(name);
    }
    context.answer(&serde_json::json!({ "written": written }), || match written.len() {
        0 => format!("{} has all the examples already.", folder.display()),
        count => format!("Wrote {} to {}.", counted(count, "file"), folder.display()),
    })
}
