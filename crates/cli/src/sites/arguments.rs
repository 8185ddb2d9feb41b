//! The flags that the `sites` commands share.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use partita_core::{Error, Result};
use partita_maps::study::{Goal, Metric, NewSitesRequest, Options, typed_site};
use partita_maps::{Format, Role, Study};

use crate::files;

#[derive(clap::Args)]
pub struct MapArguments {
    /// The region, as GeoJSON polygons
    #[arg(long, value_name = "FILE")]
    region: PathBuf,
    /// The existing sites, as CSV or GeoJSON points
    #[arg(long, value_name = "FILE")]
    sites: Option<PathBuf>,
    /// Demand, as CSV or GeoJSON points, or GeoJSON polygons
    #[arg(long, value_name = "FILE")]
    demand: Option<PathBuf>,
    /// The sites' column of owners [default: owner, brand, chain, operator or company]
    #[arg(long, value_name = "COLUMN")]
    owner: Option<String>,
    /// The demand's column of weights [default: weight, population, count or the like]
    #[arg(long, value_name = "COLUMN")]
    weight: Option<String>,
    /// The column of longitude or x [default: lon, lng, longitude, x or the like]
    #[arg(long, value_name = "COLUMN")]
    x_column: Option<String>,
    /// The column of latitude or y [default: lat, latitude, y or the like]
    #[arg(long, value_name = "COLUMN")]
    y_column: Option<String>,
    /// The files' coordinates: an EPSG code, a PROJ string, or `plane` for plain metres
    /// [default: the region's, else longitude and latitude]
    #[arg(long)]
    crs: Option<String>,
    /// Leave out rows that cannot be used, instead of stopping
    #[arg(long)]
    skip_bad_rows: bool,
    /// Measure in straight lines, or by shortest paths inside the region
    #[arg(long, default_value = "euclidean", value_parser = PossibleValuesParser::new(["euclidean", "geodesic"])
        .map(|name| if name == "geodesic" { Metric::Geodesic } else { Metric::Euclidean }))]
    metric: Metric,
    /// A site serves nothing farther than this
    #[arg(long, value_name = "METRES", allow_negative_numbers = true)]
    max_distance: Option<f64>,
    /// Open a site first, at X,Y or X,Y,OWNER, or those of a file; may be repeated
    #[arg(long, value_name = "SITE", allow_hyphen_values = true)]
    add: Vec<String>,
    /// Close the sites of a name first, or the one with a number from 1; may be repeated
    #[arg(long, value_name = "SITE")]
    close: Vec<String>,
    /// Write the answer to a .geojson or .csv file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct NewSitesArguments {
    /// What to win
    #[arg(long, default_value = "area", value_parser = PossibleValuesParser::new(["area", "demand"])
        .map(|name| if name == "demand" { Goal::Demand } else { Goal::Area }))]
    goal: Goal,
    /// How many sites to place
    #[arg(long, value_name = "K", default_value_t = NewSitesRequest::default().count)]
    count: usize,
    /// The new sites belong to this owner, who gains nothing by taking from itself
    #[arg(long = "for", value_name = "OWNER")]
    for_owner: Option<String>,
    /// Keep this far from every other site
    #[arg(long, value_name = "METRES", default_value_t = NewSitesRequest::default().min_distance, allow_negative_numbers = true)]
    min_distance: f64,
    /// Stay inside these GeoJSON polygons
    #[arg(long, value_name = "FILE")]
    allowed: Option<PathBuf>,
    /// Choose only among these points, as CSV or GeoJSON
    #[arg(long, value_name = "FILE")]
    candidates: Option<PathBuf>,
    /// Stop when (bound − gain) / gain is this small
    #[arg(long, default_value_t = NewSitesRequest::default().gap, allow_negative_numbers = true)]
    gap: f64,
}

impl NewSitesArguments {
    pub fn wish(&self) -> NewSitesRequest {
        NewSitesRequest {
            goal: self.goal,
            count: self.count,
            owner: self.for_owner.clone(),
            min_distance: self.min_distance,
            gap: self.gap,
        }
    }
}

impl MapArguments {
    /// `--out` and its format. It is checked before the work, which may be long.
    pub fn out(&self) -> Result<Option<(&Path, Format)>> {
        let Some(path) = self.out.as_deref() else { return Ok(None) };
        let format = Format::of(&files::name(path)).map_err(|error| error.within("--out"))?;
        if path.parent().is_some_and(|folder| !Path::new(".").join(folder).is_dir()) {
            return Err(Error::io(format!("cannot write {}: no such folder", path.display())));
        }
        Ok(Some((path, format)))
    }

    pub fn load(&self, wish: Option<&NewSitesArguments>) -> Result<Study> {
        let is_file = |text: &&String| {
            typed_site(text).is_none() && (*text == "-" || !text.contains(',') || Path::new(text).exists())
        };
        let (added, typed): (Vec<&String>, Vec<&String>) = self.add.iter().partition(is_file);
        if added.len() > 1 {
            return Err(Error::invalid("--add takes one file, and any number of sites as X,Y or X,Y,OWNER"));
        }
        let add = added.first().map(|path| files::source(Path::new(path))).transpose();
        let add = add.map_err(|error| error.within("--add takes X,Y or a file"))?;
        let path = |role| match role {
            Role::Region => Some(&*self.region),
            Role::Sites => self.sites.as_deref(),
            Role::Demand => self.demand.as_deref(),
            Role::Allowed => wish?.allowed.as_deref(),
            Role::Candidates => wish?.candidates.as_deref(),
            Role::Roads | Role::Costs => None,
        };
        let options = Options {
            crs: self.crs.clone(),
            x_column: self.x_column.clone(),
            y_column: self.y_column.clone(),
            weight: self.weight.clone(),
            owner: self.owner.clone(),
            skip_bad_rows: self.skip_bad_rows,
            max_distance: self.max_distance,
            metric: self.metric,
            add: typed.into_iter().cloned().collect(),
            close: self.close.clone(),
        };
        partita_app::sites::load(|role| path(role).map(files::source).transpose(), add, &options)
    }
}
