//! From the layers of points to the tables of a study: each file's system, its columns, and its bad rows.

use itertools::Itertools;
use partita_core::text::{counted, excerpt};
use partita_core::{Error, Param, Result};
use partita_geometry::polygon::Outline;
use partita_location::{DensityField, Patch};

use super::Options;
use super::area::Area;
use super::attributes::Labels;
use super::crs_inference::CrsInference;
use super::demand_table::{Customers, DemandTable};
use super::georeference::projected;
use super::matrix::{End, MatrixFile};
use super::site_table::SiteTable;
use crate::read::columns::{self, Purpose};
use crate::read::{Layer, Place};
use crate::{Columns, Crs, Polygon, Source, overlay};

/// The columns that an option names for one file, and that option.
pub(super) type OwnColumns<'a> = (&'a Columns, Param);

pub(super) struct Loader<'a> {
    pub inference: CrsInference<'a>,
    pub options: &'a Options,
    pub matrix: Option<MatrixFile>,
    pub notes: Vec<String>,
}

/// A table, and for each of its entries its number among the ids of the matrix, if there is one.
pub(super) type Identified<T> = (T, Vec<Option<u32>>);

/// The column that the file's own option names, or else the option for all files, or else a usual one.
fn choose(
    layer: &mut Layer,
    own: (&Option<String>, Param),
    common: Option<&str>,
    purpose: Purpose,
) -> Result<Option<usize>> {
    match own {
        (Some(name), param) => layer.choose(Some(name), &Purpose { param, ..purpose }),
        (None, _) => layer.choose(common, &purpose),
    }
}

fn require_rows(layer: &Layer, of: &str) -> Result<()> {
    match layer.places.is_empty() {
        true => Err(Error::invalid(format!("{}: it has no rows of {of}", layer.name))),
        false => Ok(()),
    }
}

impl Loader<'_> {
    fn system(&mut self, layer: &mut Layer, own: &Columns) -> Result<Crs> {
        let Options { x_column, y_column, .. } = self.options;
        self.inference.trusted =
            own.x.as_ref().or(x_column.as_ref()).and(own.y.as_ref().or(y_column.as_ref())).is_some();
        self.inference.system(layer, &mut self.notes)
    }

    fn identify(
        &mut self,
        end: End,
        layer: &mut Layer,
        labels: &Labels,
        param: Param,
    ) -> Result<Vec<Option<u32>>> {
        self.matrix.as_mut().map_or(Ok(Vec::new()), |matrix| matrix.identify(end, layer, labels, param))
    }

    /// `owner` is the column of owners that the option for all files names.
    pub fn sites(
        &mut self,
        mut layer: Layer,
        (own, param): OwnColumns,
        owner: Option<&str>,
    ) -> Result<Identified<SiteTable>> {
        let crs = self.system(&mut layer, own)?;
        self.reduce_to_points(&mut layer, &crs);
        let points = self.inference.project(&mut layer, &crs, &mut self.notes);
        let owner = choose(&mut layer, (&own.owner, param), owner, columns::OWNERS)?;
        let labels = Labels { owner, ..Labels::of(&layer, own, param)? };
        let numbers = self.identify(End::Site, &mut layer, &labels, param)?;
        if layer.places.is_empty() {
            layer.notes.push("it has no rows".into());
        }
        self.notes.extend(layer.finish(self.options.skip_bad_rows)?);
        let table = SiteTable::new(layer, crs, &points, labels);
        let numbers = table.outlets.iter().filter_map(|outlet| numbers.get(outlet.row?).copied()).collect();
        Ok((table, numbers))
    }

    pub fn candidates(&mut self, layer: Layer, own: &Columns) -> Result<Identified<SiteTable>> {
        require_rows(&layer, "candidates")?;
        self.sites(layer, (own, Param::CandidatesColumns), None)
    }

    /// The sites of `--add FILE`. Their columns are those named for the sites where it has them, or the usual ones.
    pub fn added(&mut self, layer: Layer) -> Result<Identified<SiteTable>> {
        let Options { sites_columns: own, owner, .. } = self.options;
        let shared = |name: &Option<String>| {
            name.clone().filter(|name| columns::named(&layer.table.columns, name).is_some())
        };
        let own = Columns {
            id: shared(&own.id),
            name: shared(&own.name),
            owner: shared(&own.owner).or(shared(owner)),
            size: shared(&own.size),
            ..Columns::default()
        };
        self.sites(layer, (&own, Param::SitesColumns), None)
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

    fn weights(&mut self, layer: &mut Layer, own: &Columns, labels: &Labels) -> Result<Vec<f64>> {
        let own = (&own.weight, Param::DemandColumns);
        if let Some(column) = choose(layer, own, self.options.weight.as_deref(), columns::WEIGHTS)? {
            return layer.amounts(column);
        }
        let known = layer
            .axes
            .iter()
            .flatten()
            .chain(&layer.geometry)
            .chain(labels.id.iter().filter(|_| self.matrix.is_some()))
            .unique();
        if layer.table.columns.len() > known.count() {
            let inventory = columns::inventory(&layer.table.columns);
            layer
                .notes
                .push(format!("each row counts as 1, since {} names no column. {inventory}", Param::Weight));
        }
        Ok(vec![1.0; layer.places.len()])
    }

    /// Also the demand as a density, if it is polygons.
    pub fn demand(
        &mut self,
        mut layer: Layer,
        own: &Columns,
    ) -> Result<(Identified<DemandTable>, Option<DensityField>)> {
        require_rows(&layer, "demand")?;
        if let Some(column) = layer.unread_shapes() {
            let title = excerpt(&layer.table.columns[column]);
            layer.notes.push(format!(
                "the WKT shapes in `{title}` are not read, so each row's demand is at its point"
            ));
        }
        let crs = self.system(&mut layer, own)?;
        let labels = Labels::of(&layer, own, Param::DemandColumns)?;
        let weights = self.weights(&mut layer, own, &labels)?;
        let numbers = self.identify(End::Demand, &mut layer, &labels, Param::DemandColumns)?;
        let customers = Customers::of(&mut layer, &crs, &weights, &self.inference, &mut self.notes);
        self.notes.extend(layer.finish(self.options.skip_bad_rows)?);
        let (table, density) = DemandTable::new(layer, labels, crs, customers);
        let numbers = table.rows().filter_map(|row| numbers.get(row).copied()).collect();
        Ok(((table, numbers), density))
    }

    /// The polygons as their file draws them, and their part of the region in the plane.
    pub fn allowed(&mut self, source: &Source, land: Option<&[Polygon]>) -> Result<(Area, Outline)> {
        let mut layer = Layer::read_shapes(source)?;
        let crs = self.inference.system(&mut layer, &mut self.notes)?;
        let area = Area::whole(&mut layer, &crs, self.options.skip_bad_rows, &mut self.notes)?;
        let whole = projected(&area, self.inference.plane, &layer)?;
        let zone = land.map(|land| overlay::intersection(land, &whole)).unwrap_or(whole);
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
