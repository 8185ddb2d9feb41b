//! The flags that the `sites` commands share.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use partita_core::{Error, Result};
use partita_maps::study::{Cost, Goal, Metric, NewSitesRequest, Objective, Options, typed_site};
use partita_maps::{Columns, CostColumns, Format, Mode, Role, Study};
use serde::de::DeserializeOwned;

use crate::files;

/// A parser of the names that a type has in JSON.
fn one_of<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    names: &'static [&'static str],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names)
        .map(|name| serde_json::from_value(name.into()).expect("each name is the type's"))
}

#[derive(clap::Args)]
#[command(
    next_help_heading = "Layers (CSV, xlsx, GeoJSON, Shapefile, GeoPackage, KML or Esri JSON; FILE:LAYER picks one)"
)]
struct LayerArguments {
    /// The existing sites, as points
    #[arg(long, value_name = "FILE")]
    sites: Option<PathBuf>,
    /// Demand, as weighted points or polygons
    #[arg(long, value_name = "FILE")]
    demand: Option<PathBuf>,
    /// The region, as polygons; needed only for areas
    #[arg(long, value_name = "FILE")]
    region: Option<PathBuf>,
    /// Open a site first, at X,Y or X,Y,OWNER, or those of a file; may be repeated
    #[arg(long, value_name = "SITE", allow_hyphen_values = true)]
    add: Vec<String>,
    /// Close the sites of a name first, or the one with a number from 1; may be repeated
    #[arg(long, value_name = "SITE")]
    close: Vec<String>,
    /// The sites' columns, for the roles x, y, geometry, id, name, owner and size
    #[arg(long, value_name = "ROLE=NAME,…")]
    sites_columns: Option<Columns>,
    /// The demand's columns, for the roles x, y, geometry, id, name and weight
    #[arg(long, value_name = "ROLE=NAME,…")]
    demand_columns: Option<Columns>,
    /// The sites' column of owners [default: owner, brand, chain, operator or company]
    #[arg(long, value_name = "COLUMN")]
    owner: Option<String>,
    /// The demand's column of weights [default: weight, population, count or the like]
    #[arg(long, value_name = "COLUMN")]
    weight: Option<String>,
    /// Any table's column of longitude or x [default: lon, lng, longitude, x or the like]
    #[arg(long, value_name = "COLUMN")]
    x_column: Option<String>,
    /// Any table's column of latitude or y [default: lat, latitude, y or the like]
    #[arg(long, value_name = "COLUMN")]
    y_column: Option<String>,
    /// The coordinates of files that name none: an EPSG or Esri code, a PROJ string, or `plane` for plain metres
    /// [default: the region's, else longitude and latitude]
    #[arg(long)]
    crs: Option<String>,
    /// Count owners that differ only in case, accents or punctuation as one
    #[arg(long)]
    merge_owners: bool,
    /// Leave out rows that cannot be used, instead of stopping
    #[arg(long)]
    skip_bad_rows: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Travel")]
struct TravelArguments {
    /// Follow the roads of an .osm.pbf extract, or of any layer of lines
    #[arg(long, value_name = "FILE")]
    roads: Option<PathBuf>,
    /// Which roads, and how fast; an extract needs it [default: walk]
    #[arg(long, value_parser = one_of::<Mode>(&["walk", "bike", "drive"]))]
    mode: Option<Mode>,
    /// Measure roads in metres or in minutes [default: distance]
    #[arg(long, value_parser = one_of::<Cost>(&["distance", "time"]))]
    cost: Option<Cost>,
    /// Take the costs from another router's table, with a row for each pair
    #[arg(long, value_name = "FILE")]
    costs: Option<PathBuf>,
    /// That table's columns, for the roles demand, site and cost [default: from_id, to_id and the other one]
    #[arg(long, value_name = "ROLE=NAME,…")]
    costs_columns: Option<CostColumns>,
    /// Without roads, go in straight lines, or by shortest paths inside the region
    #[arg(long, default_value = "euclidean", value_parser = one_of::<Metric>(&["euclidean", "geodesic"]))]
    metric: Metric,
    /// A site's reach: a number in the cost's unit, or 800m, 5km, 15min
    #[arg(long, value_name = "REACH", allow_negative_numbers = true)]
    within: Option<String>,
    /// The same as --within, in metres
    #[arg(long, value_name = "METRES", allow_negative_numbers = true)]
    max_distance: Option<f64>,
}

#[derive(clap::Args)]
pub struct MapArguments {
    #[command(flatten)]
    layers: LayerArguments,
    #[command(flatten)]
    travel: TravelArguments,
    /// Write the answer to a .gpkg, .geojson or .csv file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    out: Option<PathBuf>,
    /// Write each point of demand's site and cost to a .csv file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    assignments: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct GoalArguments {
    /// What to count [default: area for capture in a region without roads, else demand]
    #[arg(long, value_parser = one_of::<Goal>(&["area", "demand"]))]
    goal: Option<Goal>,
    /// Stop when the answer is within this share of its bound [default: 1e-9 among candidates, else 1e-4]
    #[arg(long, allow_negative_numbers = true)]
    gap: Option<f64>,
}

#[derive(clap::Args)]
pub struct ObjectiveArguments {
    /// Win the most, cover the most, shorten the mean or the longest trip, or draw the most by gravity
    /// [default: capture; for closing, median]
    #[arg(long, value_parser = one_of::<Objective>(&["capture", "cover", "median", "center", "huff"]))]
    objective: Option<Objective>,
    /// The column of the sites' sizes, for the objective huff [default: size, if there is one]
    #[arg(long, value_name = "COLUMN", num_args = 0..=1, default_missing_value = "size")]
    huff: Option<String>,
    /// The power of the cost by which a site's pull falls, for the objective huff
    #[arg(long, value_name = "POWER", default_value_t = NewSitesRequest::default().decay, allow_negative_numbers = true)]
    decay: f64,
    /// Under median and center, leave out demand that nothing reaches, instead of stopping
    #[arg(long)]
    skip_unreachable: bool,
}

/// Where a new site may stand.
#[derive(clap::Args)]
pub struct PlaceArguments {
    /// Choose only among these points [default: anywhere for capture without roads, else the points of demand]
    #[arg(long, value_name = "FILE")]
    candidates: Option<PathBuf>,
    /// The candidates' columns, for the roles x, y, geometry, id, name and size
    #[arg(long, value_name = "ROLE=NAME,…")]
    candidates_columns: Option<Columns>,
    /// Stay inside these polygons
    #[arg(long, value_name = "FILE")]
    allowed: Option<PathBuf>,
    /// Keep this far from every other site, in a straight line
    #[arg(long, value_name = "METRES", default_value_t = NewSitesRequest::default().min_distance, allow_negative_numbers = true)]
    min_distance: f64,
}

#[derive(clap::Args)]
pub struct NewSitesArguments {
    /// How many sites to place
    #[arg(long, value_name = "K", default_value_t = NewSitesRequest::default().count)]
    count: usize,
    /// The new sites belong to this owner, who gains nothing by taking from itself
    #[arg(long = "for", value_name = "OWNER")]
    for_owner: Option<String>,
    #[command(flatten)]
    pub places: PlaceArguments,
    #[command(flatten)]
    goal: GoalArguments,
}

impl GoalArguments {
    pub fn wish(&self) -> NewSitesRequest {
        NewSitesRequest { goal: self.goal, gap: self.gap, ..NewSitesRequest::default() }
    }
}

impl ObjectiveArguments {
    pub fn applied(&self, wish: NewSitesRequest) -> NewSitesRequest {
        let Self { objective, decay, skip_unreachable, .. } = *self;
        NewSitesRequest { objective, huff: self.huff.clone(), decay, skip_unreachable, ..wish }
    }
}

impl PlaceArguments {
    pub fn applied(&self, wish: NewSitesRequest) -> NewSitesRequest {
        NewSitesRequest { min_distance: self.min_distance, ..wish }
    }
}

impl NewSitesArguments {
    pub fn wish(&self) -> NewSitesRequest {
        NewSitesRequest {
            count: self.count,
            owner: self.for_owner.clone(),
            ..self.places.applied(self.goal.wish())
        }
    }
}

impl MapArguments {
    /// The files to write, with their formats. They are checked before the work, which may be long.
    pub fn outputs(&self) -> Result<Vec<(&Path, partita_app::FileFormat)>> {
        use partita_app::FileFormat::{Assignments, Layer};
        let mut outputs = Vec::new();
        if let Some(path) = self.out.as_deref() {
            outputs
                .push((path, Layer(Format::of(&files::name(path)).map_err(|error| error.within("--out"))?)));
        }
        if let Some(path) = self.assignments.as_deref() {
            if Format::of(&files::name(path)).ok() != Some(Format::Csv) {
                return Err(Error::invalid(format!(
                    "--assignments {}: the name must end in .csv",
                    path.display()
                )));
            }
            if self.out.as_deref() == Some(path) {
                return Err(Error::invalid("--out and --assignments name the same file"));
            }
            outputs.push((path, Assignments));
        }
        let is_homeless =
            |path: &Path| path.parent().is_some_and(|folder| !Path::new(".").join(folder).is_dir());
        match outputs.iter().find(|(path, _)| is_homeless(path)) {
            Some((path, _)) => Err(Error::cannot_write(path, "no such folder")),
            None => Ok(outputs),
        }
    }

    pub fn load(&self, places: Option<&PlaceArguments>) -> Result<Study> {
        let Self { layers, travel, .. } = self;
        let is_file = |text: &&String| {
            typed_site(text).is_none() && (*text == "-" || !text.contains(',') || Path::new(text).exists())
        };
        let (added, typed): (Vec<&String>, Vec<&String>) = layers.add.iter().partition(is_file);
        if added.len() > 1 {
            return Err(Error::invalid("--add takes one file, and any number of sites as X,Y or X,Y,OWNER"));
        }
        let add = added.first().map(|path| files::source(Path::new(path))).transpose();
        let add = add.map_err(|error| error.within("--add takes X,Y or a file"))?;
        let path = |role| match role {
            Role::Region => layers.region.as_deref(),
            Role::Sites => layers.sites.as_deref(),
            Role::Demand => layers.demand.as_deref(),
            Role::Allowed => places?.allowed.as_deref(),
            Role::Candidates => places?.candidates.as_deref(),
            Role::Roads => travel.roads.as_deref(),
            Role::Costs => travel.costs.as_deref(),
        };
        let options = Options {
            crs: layers.crs.clone(),
            x_column: layers.x_column.clone(),
            y_column: layers.y_column.clone(),
            weight: layers.weight.clone(),
            owner: layers.owner.clone(),
            sites_columns: layers.sites_columns.clone().unwrap_or_default(),
            demand_columns: layers.demand_columns.clone().unwrap_or_default(),
            candidates_columns: places
                .and_then(|places| places.candidates_columns.clone())
                .unwrap_or_default(),
            costs_columns: travel.costs_columns.clone().unwrap_or_default(),
            skip_bad_rows: layers.skip_bad_rows,
            merge_owners: layers.merge_owners,
            max_distance: travel.max_distance,
            within: travel.within.clone(),
            metric: travel.metric,
            mode: travel.mode,
            cost: travel.cost,
            add: typed.into_iter().cloned().collect(),
            close: layers.close.clone(),
            ..Options::default()
        };
        let study =
            partita_app::sites::load(|role| path(role).map(files::source).transpose(), add, &options)?;
        self.assignments.iter().try_for_each(|_| study.check_assignments())?;
        Ok(study)
    }
}
