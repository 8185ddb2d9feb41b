//! Matching the ids of a travel matrix to the rows of the layers.
//!
//! A router leaves out the pairs that it cannot travel, so a matrix may lack a customer, and it may hold more than a
//! study asks about. Either gets a note. A site that it lacks, or ids left over on both sides, are more likely
//! mistakes, and make bad rows.

use itertools::Itertools;
use partita_core::text::{counted, excerpt, listed, nearest};
use partita_core::{Error, Param, Result};
use partita_location::CostMatrix;
use rustc_hash::FxHashMap;

use super::attributes::Labels;
use crate::read::matrix::CostList;
use crate::read::{Form, Layer, Place};

/// The ends of a trip.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Demand,
    Site,
}

pub(super) struct MatrixFile {
    list: CostList,
    /// Whether ids are the rows' positions. Then this counts the sites so far.
    positions: Option<usize>,
}

impl MatrixFile {
    pub fn new(list: CostList, by_position: bool) -> Self {
        Self { list, positions: by_position.then_some(0) }
    }

    fn ids(&self, end: End) -> &[String] {
        if end == End::Demand { &self.list.demand_ids } else { &self.list.site_ids }
    }

    /// The matrix's own ids as a layer. Under positions, the sites so far are left out.
    pub fn layer(&self, end: End) -> Layer {
        let mut layer = Layer { name: self.list.name.clone(), form: Form::Lines, ..Layer::default() };
        layer.table.columns = vec!["id".into()];
        let lines = if end == End::Demand { &self.list.demand_lines } else { &self.list.site_lines };
        let taken = self.positions.filter(|_| end == End::Site).unwrap_or(0);
        for (id, &line) in self.ids(end).iter().zip(lines).skip(taken) {
            layer.table.push(line, [(id.as_str(), false)].into_iter());
            layer.places.push(Place::Nowhere);
        }
        layer
    }

    /// For each row of a layer, its number among the matrix's ids. Rows turn bad as the module says.
    pub fn identify(
        &mut self,
        end: End,
        layer: &mut Layer,
        labels: &Labels,
        param: Param,
    ) -> Result<Vec<Option<u32>>> {
        let rows = layer.places.len();
        let first = self.positions.map(|sites| if end == End::Site { sites } else { 0 });
        self.positions = self.positions.map(|sites| sites + if end == End::Site { rows } else { 0 });
        let key = |layer: &Layer, row: usize| {
            first.map_or_else(|| labels.key(layer, row), |first| (first + row + 1).to_string())
        };
        let (ids, matrix) = (self.ids(end), &self.list.name);
        let numbers: FxHashMap<&str, u32> = ids.iter().map(String::as_str).zip(0..).collect();
        let found = (0..rows).map(|row| numbers.get(key(layer, row).as_str()).copied()).collect_vec();
        let noun = if end == End::Demand { "demand" } else { "site" };
        let sample = |ids: &mut dyn Iterator<Item = String>| {
            listed(ids.take(3).map(|id| format!("`{}`", excerpt(&id))))
        };
        if rows > 0 && found.iter().all(Option::is_none) {
            return Err(Error::invalid(format!(
                "{}: none of its ids, such as {}, is among the {noun} ids of {matrix}, such as {}. Ids match as text. \
                 Name their columns with {} and {}",
                layer.name,
                sample(&mut (0..rows).map(|row| key(layer, row))),
                sample(&mut ids.iter().cloned()),
                param.with("id=NAME"),
                Param::CostsColumns
            )));
        }
        let mut is_used = vec![false; ids.len()];
        found.iter().flatten().for_each(|&number| is_used[number as usize] = true);
        let unused =
            ids.iter().zip(is_used).filter(|(_, is_used)| !is_used).map(|(id, _)| id.as_str()).collect_vec();
        if end == End::Demand && first.is_some() && rows != ids.len() {
            let (name, matrix_rows) = (&layer.name, counted(ids.len(), "row"));
            return Err(Error::invalid(format!("{matrix} has {matrix_rows}, but {name} has {rows}")));
        }
        if end == End::Site || !unused.is_empty() {
            for (count, row) in found.iter().positions(Option::is_none).enumerate() {
                let id = key(layer, row);
                // Only the first few faults are shown.
                let like = (count < 5).then(|| nearest(&id, unused.iter().copied())).flatten();
                let hint = like.map_or(String::new(), |like| format!(", which has `{}`", excerpt(like)));
                layer.places[row] =
                    Place::Bad(format!("the id `{}` matches no {noun} of {matrix}{hint}", excerpt(&id)));
            }
        }
        if end == End::Demand && !unused.is_empty() {
            let (count, some) =
                (counted(unused.len(), "demand id"), sample(&mut unused.iter().map(|&id| id.into())));
            layer.notes.push(format!(
                "it has no row for {count} of {matrix}, such as {some}, whose trips are left out"
            ));
        }
        if first.is_none() && labels.id.or(labels.name).is_none() {
            layer.notes.push(format!(
                "it has no column of ids, so those of {matrix} are taken as its row numbers from 1"
            ));
        }
        Ok(found)
    }

    /// The costs between customers and sites with these numbers among the ids. Several may share one.
    pub fn costs(
        self,
        customers: &[Option<u32>],
        sites: &[Option<u32>],
        most_pairs: usize,
        notes: &mut Vec<String>,
    ) -> Result<CostMatrix> {
        let holders = |numbers: &[Option<u32>], ids: &[String]| {
            let mut holders = vec![Vec::new(); ids.len()];
            for (place, number) in
                numbers.iter().enumerate().filter_map(|(place, number)| Some((place, (*number)?)))
            {
                holders[number as usize].push(place);
            }
            holders
        };
        let CostList { name, demand_ids, site_ids, trips, notes: assumed, .. } = self.list;
        let (from, to) = (holders(customers, &demand_ids), holders(sites, &site_ids));
        let pairs: usize =
            trips.iter().map(|trip| from[trip.0 as usize].len() * to[trip.1 as usize].len()).sum();
        if pairs > most_pairs {
            return Err(Error::limit(format!(
                "{name}: so many rows share an id that its pairs become {pairs}, past the limit"
            )));
        }
        notes.extend(assumed);
        let unused = to.iter().positions(Vec::is_empty).collect_vec();
        if let Some(&first) = unused.first() {
            let (count, first) = (counted(unused.len(), "site id"), excerpt(&site_ids[first]));
            notes.push(format!("{name}: left out {count} that no site or candidate has, such as `{first}`"));
        }
        let trips = trips.into_iter().flat_map(|(customer, site, cost)| {
            let pairs = from[customer as usize].iter().cartesian_product(&to[site as usize]);
            pairs.map(move |(&customer, &site)| (customer, site, cost))
        });
        Ok(CostMatrix::new((customers.len(), sites.len()), trips))
    }
}
