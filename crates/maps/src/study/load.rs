//! From files to a [`Study`]: all are read at once, then placed in one plane, and then joined to a way of travelling.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use partita_core::{Error, Message, Param, Result};
use partita_geometry::plane::Bounds;
use partita_location::{Demand, MAX_PAIRS};

use super::georeference::{Anchor, Georeference, RegionFile};
use super::loader::{Loader, OwnColumns};
use super::matrix::{End, MatrixFile};
use super::problem::Problem;
use super::roads::RoadFile;
use super::site_table::SiteTable;
use super::travel::Router;
use super::{Files, Metric, Options, Study, crs_inference};
use crate::read::columns::{self, Axes};
use crate::read::{Layer, matrix};
use crate::{Columns, Crs, Source};

/// The room round the points of a study without a region, as a share of their extent.
const MARGIN: f64 = 0.02;

/// The files as they were read, each in its own coordinates.
struct Layers {
    region: Option<RegionFile>,
    /// The system of a file that names none, as far as the region tells.
    crs: Crs,
    sites: Option<Layer>,
    add: Option<Layer>,
    demand: Option<Layer>,
    candidates: Option<Layer>,
    roads: Option<RoadFile>,
    matrix: Option<MatrixFile>,
}

impl Layers {
    fn read(files: &Files, options: &Options, given: Option<&Crs>) -> Result<Self> {
        let mut region = files.region.as_ref().map(|source| RegionFile::read(source, given)).transpose()?;
        let crs = given.or(region.as_ref().map(RegionFile::crs)).cloned().unwrap_or(Crs::Degrees);
        let common = Axes {
            given: [options.x_column.clone(), options.y_column.clone()],
            projected: !crs.is_angular(),
            largest: region
                .as_ref()
                .map_or(f64::INFINITY, |region| crs_inference::largest(&region.layer, &crs)),
            optional: files.costs.is_some(),
            ..Axes::default()
        };
        let table = |source: &Option<Source>, (own, param): OwnColumns| {
            let axes = Axes { own: own.clone(), own_param: Some(param), ..common.clone() };
            source.as_ref().map(|source| Layer::read(source, &axes)).transpose()
        };
        let [mut sites, mut add, mut demand, mut candidates] = [(); 4].map(|()| Ok(None));
        let (mut roads, mut costs) = (None, None);
        rayon::scope(|scope| {
            scope.spawn(|_| region.iter_mut().for_each(|region| region.mend(options.skip_bad_rows)));
            scope.spawn(|_| roads = files.roads.as_ref().map(|source| RoadFile::read(source, options.mode)));
            scope.spawn(|_| {
                costs = files.costs.as_ref().map(|source| matrix::read(source, &options.costs_columns))
            });
            scope.spawn(|_| sites = table(&files.sites, (&options.sites_columns, Param::SitesColumns)));
            scope.spawn(|_| demand = table(&files.demand, (&options.demand_columns, Param::DemandColumns)));
            candidates = table(&files.candidates, (&options.candidates_columns, Param::CandidatesColumns));
            add = table(&files.add, (&Columns::default(), Param::SitesColumns));
        });
        let layers = Self {
            region,
            crs,
            sites: sites?,
            demand: demand?,
            candidates: candidates?,
            add: add?,
            roads: roads.transpose()?,
            matrix: costs.transpose()?.map(|list| MatrixFile::new(list, options.costs_by_position)),
        };
        layers.check_axes(&common)?;
        Ok(layers)
    }

    fn tables(&self) -> impl Iterator<Item = &Layer> + Clone {
        [&self.sites, &self.demand, &self.candidates].into_iter().flatten()
    }

    /// A flag that names a column must find it somewhere.
    fn check_axes(&self, axes: &Axes) -> Result<()> {
        for (name, flag) in axes.given.iter().zip([Param::XColumn, Param::YColumn]) {
            let mut tables = self.tables().filter(|layer| layer.axes.is_some()).peekable();
            if let (Some(name), Some(&first)) = (name, tables.peek())
                && tables.all(|layer| columns::named(&layer.table.columns, name).is_none())
            {
                columns::choose(&first.table.columns, Some(name), flag, &[])
                    .map_err(|error| error.within(&first.name))?;
            }
        }
        Ok(())
    }

    fn anchors(&mut self, given: Option<&Crs>) -> Result<Vec<Anchor>> {
        let tables =
            [&mut self.demand, &mut self.sites, &mut self.candidates, &mut self.add].into_iter().flatten();
        self.roads
            .iter_mut()
            .map(|roads| roads.anchor(given))
            .chain(tables.map(|layer| Anchor::of(layer, given)))
            .collect()
    }
}

impl Study {
    pub fn load(files: &Files, options: &Options) -> Result<Self> {
        if files.region.is_none() && files.demand.is_none() && files.costs.is_none() {
            let (demand, region) = (Param::Demand, Param::Region);
            return Err(Error::invalid(format!(
                "there is nothing to serve: give {demand}, or a {region} for its area"
            )));
        }
        let mut notes = Vec::new();
        let (unit, reach) = options.measure(files, &mut notes)?;
        let given =
            options.crs.as_deref().map(Crs::parse).transpose().map_err(|error| error.within(Param::Crs))?;
        let mut layers = Layers::read(files, options, given.as_ref())?;
        let (georeference, border, land) = match layers.region.take() {
            Some(region) => {
                let (georeference, border, land) =
                    region.settle(&layers.crs, layers.tables(), options.skip_bad_rows, &mut notes)?;
                (georeference, Some(border), Some(land))
            }
            None => (Georeference::of_anchors(layers.anchors(given.as_ref())?, given.as_ref())?, None, None),
        };

        let inference = georeference.inference(given.as_ref());
        let roads = layers
            .roads
            .map(|roads| roads.network(&inference, unit, options.skip_bad_rows, &mut notes))
            .transpose()?;
        let mut loader = Loader { inference, options, matrix: layers.matrix, notes };
        let own = (&options.sites_columns, Param::SitesColumns);
        let sites =
            layers.sites.map(|layer| loader.sites(layer, own, options.owner.as_deref())).transpose()?;
        let (added, added_ids) = layers.add.map(|layer| loader.added(layer)).transpose()?.unzip();
        // With no file of demand or of candidates, a matrix's own ids serve.
        let no_columns = Columns::default();
        let or_ids = |loader: &Loader, layer: Option<Layer>, own, end| match layer {
            Some(layer) => Some((layer, own)),
            None => loader
                .matrix
                .as_ref()
                .map(|matrix| (matrix.layer(end), &no_columns))
                .filter(|(layer, _)| !layer.places.is_empty()),
        };
        let demand = or_ids(&loader, layers.demand, &options.demand_columns, End::Demand);
        let (demand, density) = demand.map(|(layer, own)| loader.demand(layer, own)).transpose()?.unzip();
        let (demand, demand_ids) = demand.unzip();
        let allowed =
            files.allowed.as_ref().map(|source| loader.allowed(source, land.as_deref())).transpose()?;
        let (allowed, zone) = allowed.unzip();
        let candidates = or_ids(&loader, layers.candidates, &options.candidates_columns, End::Site);
        let (candidates, candidate_ids) =
            candidates.map(|(layer, own)| loader.candidates(layer, own)).transpose()?.unzip();
        let Loader { matrix, mut notes, .. } = loader;
        let Georeference { plane, crs, .. } = georeference;

        // Without a region or sites, the answer is in the coordinates of the places that it chooses from.
        let (site_table, site_ids) = sites.unzip();
        let chosen_from =
            candidates.as_ref().map(|table| &table.crs).or(demand.as_ref().map(|table| table.crs()));
        let mut site_table = site_table.unwrap_or_else(|| {
            SiteTable::empty(chosen_from.filter(|_| land.is_none()).cloned().unwrap_or(crs))
        });
        if matrix.is_some() && !options.add.is_empty() {
            let (add, costs) = (Param::Add, Param::Costs);
            return Err(Error::invalid(format!(
                "{add} X,Y has no id to look up in {costs}; give a file with ids"
            )));
        }
        site_table.change([&options.close, &options.add], &plane, added)?;
        notes.extend(site_table.compare_owners(options.merge_owners));

        let density = density.flatten().map(Demand::Density);
        let has_region = land.is_some();
        let land = land.unwrap_or_else(|| {
            let sites = site_table.outlets.iter().chain(candidates.iter().flat_map(|table| &table.outlets));
            let demand =
                density.iter().chain(demand.as_ref().map(|table| &*table.points)).flat_map(Demand::corners);
            let zone = zone.iter().flat_map(|zone| zone.bounds().corners());
            let bounds = Bounds::around(sites.map(|outlet| outlet.at).chain(demand).chain(zone));
            let margin = (MARGIN * bounds.size().length()).max(1e6 * plane.resolution());
            vec![vec![bounds.grown(margin).corners().to_vec()]]
        });
        if options.metric == Metric::Geodesic && density.is_some() {
            notes.push(format!(
                "under {}, polygons of demand are sampled on a grid, so demand is an estimate",
                Param::Metric.with("geodesic")
            ));
        }
        let points = demand.as_ref().map(|table| Arc::clone(&table.points));
        let problem = Problem::new(&land, (points, density), options.metric, reach, plane.resolution())?;
        let most_pairs = options.most_pairs.unwrap_or(MAX_PAIRS);
        let router = match (roads, matrix) {
            (Some(roads), _) => Router::Roads(roads),
            (_, Some(matrix)) => {
                let sites = [site_ids, added_ids, candidate_ids].into_iter().flatten().concat();
                let costs =
                    matrix.costs(demand_ids.as_deref().unwrap_or(&[]), &sites, most_pairs, &mut notes)?;
                Router::Matrix(Arc::new(costs), sites)
            }
            _ => Router::Direct(problem.allocations(site_table.open().map(|(_, outlet)| outlet.at))?),
        };
        let mut study = Self {
            plane,
            has_region,
            borders: border.into_iter().chain(allowed).collect(),
            zone: zone.map(Arc::new),
            problem,
            site_table,
            candidates,
            demand_table: demand,
            router,
            unit,
            most_pairs,
            area_samples: OnceLock::new(),
            outlines: OnceLock::new(),
            notes: Vec::new(),
            distortion: 0.0,
        };
        notes.extend(study.far_from_roads()?);
        study.notes = notes.into_iter().unique().map(Message::from).collect();
        study.distortion = study.measure_distortion();
        Ok(study)
    }
}
