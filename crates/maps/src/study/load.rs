//! From files to a [`Study`].

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use partita_core::text::{counted, excerpt};
use partita_core::{Error, Message, Param, Result};
use partita_geometry::plane::{Bounds, Ring, Vector};
use partita_geometry::polygon::Outline;
use partita_location::{Customer, Demand, DensityField, Patch};
use rayon::prelude::*;

use super::area::Area;
use super::crs_inference::CrsInference;
use super::problem::Problem;
use super::site_table::SiteTable;
use super::{Files, Metric, Options, Study, crs_inference};
use crate::projection::Plane;
use crate::read::columns::Axes;
use crate::read::{Layer, Place, columns};
use crate::{Crs, Polygon, Source, overlay};

impl Study {
    pub fn load(files: &Files, options: &Options) -> Result<Self> {
        if options.max_distance.is_some_and(|reach| !(reach > 0.0 && reach <= 1e13)) {
            return Err(Error::invalid(format!(
                "{} must be a positive number of metres",
                Param::MaxDistance
            )));
        }
        let given =
            options.crs.as_deref().map(Crs::parse).transpose().map_err(|error| error.within(Param::Crs))?;
        let mut layer = Layer::read_shapes(&files.region)?;
        let declared = crs_inference::declared(&mut layer, given.as_ref())?;
        let mut region_crs = declared.or(given.clone()).unwrap_or(Crs::Degrees);
        let crs = given.clone().unwrap_or_else(|| region_crs.clone());
        let axes = Axes {
            given: [options.x_column.clone(), options.y_column.clone()],
            projected: !crs.is_angular(),
            largest: crs_inference::largest(&layer, &crs),
            ..Axes::default()
        };
        let read =
            |source: &Option<Source>| source.as_ref().map(|source| Layer::read(source, &axes)).transpose();
        // Only the tables can tell whether such a region is in degrees after all.
        let in_doubt = matches!(crs, Crs::Other(_))
            && !crs.is_angular()
            && layer.crs.is_none()
            && crs_inference::fits_degrees(&layer);
        let mut notes = Vec::new();
        let mend = |layer: &mut Layer, crs: &Crs, notes: &mut Vec<String>| {
            crs_inference::check_region(layer, crs)?;
            Area::whole(layer, crs, options.skip_bad_rows, notes)
        };
        let (region, (sites, (demand, candidates))) = rayon::join(
            || (!in_doubt).then(|| mend(&mut layer, &region_crs, &mut notes)),
            || rayon::join(|| read(&files.sites), || (read(&files.demand), read(&files.candidates))),
        );
        let (sites, demand, candidates) = (sites?, demand?, candidates?);
        let tables = || [&sites, &demand, &candidates].into_iter().flatten();
        check_axes(&axes, tables())?;

        if in_doubt {
            if tables().all(crs_inference::fits_degrees) {
                notes.push(format!(
                    "every coordinate is small enough to be in degrees, but was read in {}",
                    crs.name()
                ));
            } else {
                notes.push(format!("{}: read as longitude and latitude, not {}", layer.name, crs.name()));
                region_crs = Crs::Degrees;
            }
        }
        let mut region = region.unwrap_or_else(|| mend(&mut layer, &region_crs, &mut notes))?;
        let plane = Plane::around(&region.polygons.concat(), &region_crs)
            .map_err(|error| error.within(&layer.name))?;
        region.crs = plane.fit(&region_crs, &mut notes)?;
        // The layers that are in this system bring its note.
        let crs = plane.fit(&crs, &mut Vec::new())?;
        let land = projected(&region, &plane, &layer)?;

        let bounds = Bounds::around(land.iter().flatten().flatten().copied());
        let crs_inference = CrsInference {
            plane: &plane,
            region: bounds,
            crs: &crs,
            given: given.as_ref(),
            trusted: axes.given.iter().all(Option::is_some),
        };
        let mut loader = Loader { crs_inference, options, notes };
        let mut site_table = loader.site_table(sites, options.owner.as_deref())?;
        site_table.change(
            [&options.close, &options.add],
            &plane,
            files.add.as_ref().map(|source| loader.added(source, &axes)).transpose()?,
        )?;
        loader.notes.extend(site_table.owners_in_doubt());
        let demand = demand.map(|layer| loader.demand(layer)).transpose()?;
        let allowed = files.allowed.as_ref().map(|source| loader.allowed(source, &land)).transpose()?;
        let candidates = candidates.map(|layer| loader.candidates(layer)).transpose()?;
        let mut notes = loader.notes;
        if options.metric == Metric::Geodesic && matches!(demand, Some(Demand::Density(_))) {
            notes.push(format!(
                "under {}, polygons of demand are sampled on a grid, so demand is an estimate",
                Param::Metric.with("geodesic")
            ));
        }

        let problem = Problem::new(&land, demand, options.metric, options.max_distance, plane.resolution())?;
        let (allowed, zone) = allowed.unzip();
        let (borders, outlines) = (std::iter::once(region).chain(allowed).collect(), OnceLock::new());
        let allocations = problem.allocations(site_table.open().map(|(_, outlet)| outlet.at))?;
        let mut study = Self {
            plane,
            borders,
            zone: zone.map(Arc::new),
            problem,
            site_table,
            candidates,
            allocations,
            outlines,
            notes: notes.into_iter().unique().map(Message::from).collect(),
            distortion: 0.0,
        };
        study.distortion = study.measure_distortion();
        Ok(study)
    }
}

/// A flag that names a column must find it somewhere.
fn check_axes<'a>(axes: &Axes, layers: impl Iterator<Item = &'a Layer> + Clone) -> Result<()> {
    for (name, flag) in axes.given.iter().zip([Param::XColumn, Param::YColumn]) {
        let mut tables = layers.clone().filter(|layer| layer.axes.is_some()).peekable();
        if let (Some(name), Some(&first)) = (name, tables.peek())
            && tables.all(|layer| columns::named(&layer.table.columns, name).is_none())
        {
            columns::choose(&first.table.columns, Some(name), flag, &[])
                .map_err(|error| error.within(&first.name))?;
        }
    }
    Ok(())
}

fn require_rows(layer: &Layer, of: &str) -> Result<()> {
    match layer.places.is_empty() {
        true => Err(Error::invalid(format!("{}: it has no rows of {of}", layer.name))),
        false => Ok(()),
    }
}

fn projected(area: &Area, plane: &Plane, layer: &Layer) -> Result<Vec<Polygon>> {
    let polygons = area.project(plane).ok_or_else(|| {
        Error::invalid(format!("{}: part of it cannot be put on the region's map", layer.name))
    })?;
    if overlay::area(&polygons).sqrt() > 1e3 * plane.resolution() {
        return Ok(polygons);
    }
    Err(Error::invalid(format!("{}: its polygons are too small to measure at their coordinates", layer.name)))
}

struct Loader<'a> {
    crs_inference: CrsInference<'a>,
    options: &'a Options,
    notes: Vec<String>,
}

impl Loader<'_> {
    fn site_table(&mut self, layer: Option<Layer>, owner: Option<&str>) -> Result<SiteTable> {
        let Some(mut layer) = layer else { return Ok(SiteTable::empty(self.crs_inference.crs.clone())) };
        let crs = self.crs_inference.system(&mut layer, &mut self.notes)?;
        self.reduce_to_points(&mut layer, &crs);
        let points = self.crs_inference.project(&mut layer, &crs, &mut self.notes);
        let owner = layer.choose(owner, &columns::OWNERS)?;
        let name = columns::usual(&layer.table.columns, columns::NAME);
        if layer.places.is_empty() {
            layer.notes.push("it has no rows".into());
        }
        self.notes.extend(layer.finish(self.options.skip_bad_rows)?);
        Ok(SiteTable::new(layer, crs, &points, [name, owner]))
    }

    fn candidates(&mut self, layer: Layer) -> Result<SiteTable> {
        require_rows(&layer, "candidates")?;
        self.site_table(Some(layer), None)
    }

    /// The sites of `--add FILE`, whose owner may be under a usual name.
    fn added(&mut self, source: &Source, axes: &Axes) -> Result<SiteTable> {
        let layer = Layer::read(source, axes)?;
        let owner = self
            .options
            .owner
            .as_deref()
            .filter(|owner| columns::named(&layer.table.columns, owner).is_some());
        self.site_table(Some(layer), owner)
    }

    /// Shops are often mapped as their buildings.
    fn reduce_to_points(&mut self, layer: &mut Layer, crs: &Crs) {
        let outlines = layer.places.iter().filter(|place| matches!(place, Place::Polygons(_))).count();
        let areas = if outlines > 0 { Area::each(layer, crs, &mut Vec::new()) } else { Vec::new() };
        for (row, place) in layer.places.iter_mut().enumerate() {
            match place {
                Place::Points(_) => *place = Place::Bad("several points, where a site is one".into()),
                Place::Polygons(_) => {
                    let mut patch = Patch::default();
                    areas[row].polygons.iter().flatten().for_each(|ring| patch.add(ring, 1.0));
                    let centre = patch.centroid();
                    *place = centre.map_or_else(|| Place::Bad("a polygon without area".into()), Place::Point);
                }
                _ => {}
            }
        }
        if outlines > 0 {
            self.notes.push(format!("{}: took the centre of {}", layer.name, counted(outlines, "polygon")));
        }
    }

    fn weights(&mut self, layer: &mut Layer) -> Result<Vec<f64>> {
        if let Some(column) = layer.choose(self.options.weight.as_deref(), &columns::WEIGHTS)? {
            return layer.amounts(column);
        }
        if layer.table.columns.len() > layer.axes.map_or(0, |axes| axes.len()) {
            let inventory = columns::inventory(&layer.table.columns);
            layer
                .notes
                .push(format!("each row counts as 1, since {} names no column. {inventory}", Param::Weight));
        }
        Ok(vec![1.0; layer.places.len()])
    }

    fn demand(&mut self, mut layer: Layer) -> Result<Demand> {
        require_rows(&layer, "demand")?;
        if let Some(column) = layer.unread_shapes() {
            let title = excerpt(&layer.table.columns[column]);
            layer.notes.push(format!(
                "the WKT shapes in `{title}` are not read, so each row's demand is at its point"
            ));
        }
        let crs = self.crs_inference.system(&mut layer, &mut self.notes)?;
        let weights = self.weights(&mut layer)?;
        let has_tracts = layer.places.iter().any(|place| matches!(place, Place::Polygons(_)));
        let demand = if has_tracts {
            self.tracts(&mut layer, &crs, &weights)
        } else {
            self.customers(&mut layer, &crs, &weights)
        };
        self.notes.extend(layer.finish(self.options.skip_bad_rows)?);
        Ok(demand)
    }

    fn customers(&mut self, layer: &mut Layer, crs: &Crs, weights: &[f64]) -> Demand {
        let (points, mut customers) =
            (self.crs_inference.project(layer, crs, &mut self.notes), Vec::with_capacity(weights.len()));
        for ((place, at), &weight) in layer.places.iter_mut().zip(points).zip(weights) {
            match place {
                Place::Point(_) => customers.push(Customer { at, weight }),
                Place::Points(all) => match all
                    .iter()
                    .map(|&point| self.crs_inference.plane.project(crs, point))
                    .collect::<Option<Vec<Vector>>>()
                {
                    Some(all) => customers
                        .extend(all.iter().map(|&at| Customer { at, weight: weight / all.len() as f64 })),
                    None => *place = Place::Bad("it cannot be put on the region's map".into()),
                },
                _ => {}
            }
        }
        Demand::Points(customers)
    }

    fn tracts(&mut self, layer: &mut Layer, crs: &Crs, weights: &[f64]) -> Demand {
        let plane = self.crs_inference.plane;
        let areas =
            Area::each(layer, crs, &mut self.notes).into_par_iter().map(|area| area.merged().project(plane));
        let mut tracts: Vec<(Vec<Ring>, f64)> = Vec::new();
        for ((place, polygons), &weight) in
            layer.places.iter_mut().zip(areas.collect::<Vec<_>>()).zip(weights)
        {
            match (&place, polygons) {
                (Place::Bad(_), _) => {}
                (Place::Point(_) | Place::Points(_), _) => {
                    *place = Place::Bad("a point, where the rest of the demand is polygons".into())
                }
                (_, None) => *place = Place::Bad("it cannot be put on the region's map".into()),
                (_, Some(polygons)) if overlay::area(&polygons) > 0.0 => {
                    tracts.push((polygons.concat(), weight))
                }
                _ if weight > 0.0 => *place = Place::Bad("a polygon without area".into()),
                _ => {}
            }
        }
        Demand::Density(DensityField::of_tracts(tracts))
    }

    fn allowed(&mut self, source: &Source, land: &[Polygon]) -> Result<(Area, Outline)> {
        let mut layer = Layer::read_shapes(source)?;
        let crs = self.crs_inference.system(&mut layer, &mut self.notes)?;
        let area = Area::whole(&mut layer, &crs, self.options.skip_bad_rows, &mut self.notes)?;
        let zone = overlay::intersection(land, &projected(&area, self.crs_inference.plane, &layer)?);
        if zone.is_empty() {
            return Err(Error::impossible(format!(
                "no legal spot is left: no polygon of {} ({}) overlaps the region",
                Param::Allowed,
                layer.name
            )));
        }
        Ok((area, Outline::oriented(zone.concat())))
    }
}
