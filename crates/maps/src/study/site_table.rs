//! The sites of a study: their rows, names and owners, and which of them are opened or closed.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use partita_core::text::{excerpt, listed, nearest};
use partita_core::{Error, Param, Result};
use partita_geometry::plane::Vector;

use serde::Serialize;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use super::attributes::{Attributes, Labels};
use crate::projection::Plane;
use crate::read::{Layer, Place, columns};
use crate::{Crs, Format};

/// How a site differs from its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Added,
    Closed,
}

#[derive(Clone, Debug)]
pub struct Outlet {
    /// In the plane.
    pub at: Vector,
    /// In the coordinates of the sites' file. A site of a matrix may have none, and then `at` means nothing.
    pub given: Option<Vector>,
    pub name: String,
    pub owner: String,
    pub change: Option<Change>,
    /// Its row of its file, from 0.
    pub(super) row: Option<usize>,
}

impl Outlet {
    pub(super) fn of_row(file: &Attributes, row: usize, at: Vector, given: Option<Vector>) -> Self {
        let [name, owner] =
            [file.labels.name, file.labels.owner].map(|column| file.text(row, column).to_owned());
        Self { at, given, name, owner, change: None, row: Some(row) }
    }

    pub fn is_open(&self) -> bool {
        self.change != Some(Change::Closed)
    }
}

#[derive(Debug)]
pub(super) struct SiteTable {
    pub outlets: Vec<Outlet>,
    pub crs: Crs,
    pub has_owners: bool,
    /// Whether some owners differ only in spelling.
    pub has_look_alikes: bool,
    /// Whether those count as one.
    is_merged: bool,
    pub attributes: Arc<Attributes>,
    /// The rows that `--add FILE` brought.
    added: Option<Box<SiteTable>>,
}

impl SiteTable {
    pub fn empty(crs: Crs) -> Self {
        Self::new(Layer { name: Param::Sites.to_string(), ..Layer::default() }, crs, &[], Labels::default())
    }

    /// The name of the file, if there is one.
    pub fn file(&self) -> Option<&str> {
        Some(self.attributes.layer.name.as_str()).filter(|&name| name != Param::Sites.to_string())
    }

    pub fn new(mut layer: Layer, crs: Crs, points: &[Vector], labels: Labels) -> Self {
        let places = std::mem::take(&mut layer.places);
        let attributes = Arc::new(Attributes::new(layer, labels));
        let outlet = |(row, place): (usize, Place)| match place {
            Place::Point(given) => Some(Outlet::of_row(&attributes, row, points[row], Some(given))),
            Place::Nowhere => Some(Outlet::of_row(&attributes, row, Vector::ZERO, None)),
            _ => None,
        };
        let outlets = places.into_iter().enumerate().filter_map(outlet).collect();
        Self::of(attributes, crs, outlets)
    }

    pub fn of(attributes: Arc<Attributes>, crs: Crs, outlets: Vec<Outlet>) -> Self {
        let has_owners = attributes.labels.owner.is_some();
        Self { outlets, crs, has_owners, has_look_alikes: false, is_merged: false, attributes, added: None }
    }

    pub fn added(&self) -> Option<&Self> {
        self.added.as_deref()
    }

    /// The sites of its own file, with their rows.
    pub fn own_rows(&self) -> impl Iterator<Item = (usize, &Outlet)> {
        let own = self.outlets.iter().filter(|outlet| outlet.change != Some(Change::Added));
        own.filter_map(|outlet| Some((outlet.row?, outlet)))
    }

    /// A site's name, else its id.
    pub fn label(&self, outlet: &Outlet) -> Option<&str> {
        Some(self.home(outlet).attributes.name(outlet.row?)).filter(|label| !label.is_empty())
    }

    pub fn open(&self) -> impl Iterator<Item = (usize, &Outlet)> + Clone {
        self.outlets.iter().enumerate().filter(|(_, outlet)| outlet.is_open())
    }

    /// Applies `--close`, then `--add`.
    pub fn change(
        &mut self,
        [close, add]: [&[String]; 2],
        plane: &Plane,
        added: Option<SiteTable>,
    ) -> Result<()> {
        for key in close {
            self.find(key)?.into_iter().for_each(|site| self.outlets[site].change = Some(Change::Closed));
        }
        for outlet in added.iter().flat_map(|added| &added.outlets) {
            let same_system = added.as_ref().is_some_and(|added| added.crs == self.crs);
            let given = outlet
                .given
                .map(|given| plane.locate(&self.crs, outlet.at).filter(|_| !same_system).unwrap_or(given));
            self.outlets.push(Outlet { given, change: Some(Change::Added), ..outlet.clone() });
        }
        self.added = added.map(Box::new);
        for text in add {
            let outlet =
                self.typed(text, plane).map_err(|error| error.within(Param::Add.with(excerpt(text))))?;
            self.outlets.push(outlet);
        }
        self.has_owners |= self.outlets.iter().any(|outlet| !outlet.owner.is_empty());
        Ok(())
    }

    /// A site typed as `X,Y` or `X,Y,OWNER`.
    fn typed(&self, text: &str, plane: &Plane) -> Result<Outlet> {
        let (given, owner) =
            typed_site(text).ok_or_else(|| Error::syntax("give X,Y or X,Y,OWNER, with decimal points"))?;
        let project =
            |point: Vector| self.crs.holds(point).then(|| plane.project(&self.crs, point)).flatten();
        if !plane.is_plain()
            && project(Vector([given[1], given[0]])).is_some_and(|at| plane.is_near(at))
            && !project(given).is_some_and(|at| plane.is_near(at))
        {
            return Err(Error::invalid("latitude and longitude look swapped: longitude, or x, comes first"));
        }
        let at = project(given)
            .ok_or_else(|| Error::invalid(format!("that is no place in {}", self.crs.name())))?;
        Ok(Outlet {
            at,
            given: Some(given),
            name: String::new(),
            owner: owner.into(),
            change: Some(Change::Added),
            row: None,
        })
    }

    /// The sites of a name, or the one with a number from 1.
    fn find(&self, key: &str) -> Result<Vec<usize>> {
        let (key, count) = (key.trim(), self.outlets.len());
        let named: Vec<usize> =
            self.outlets.iter().positions(|outlet| outlet.name == key && !key.is_empty()).collect();
        if !named.is_empty() {
            return Ok(named);
        }
        if let Some(number) =
            key.trim_start_matches('#').parse().ok().filter(|number| (1..=count).contains(number))
        {
            return Ok(vec![number - 1]);
        }
        let names = self.outlets.iter().map(|outlet| outlet.name.as_str()).filter(|name| !name.is_empty());
        let hint = nearest(key, names)
            .map_or(String::new(), |name| format!(" The nearest name is `{}`.", excerpt(name)));
        Err(Error::invalid(format!(
            "{}: no site is called `{}`.{hint} Give a name, or a number from 1 to {count}",
            Param::Close,
            excerpt(key)
        )))
    }

    /// An owner that a user named, as the sites spell it.
    pub(crate) fn owner(&self, name: &str) -> Result<&str> {
        let name = name.trim();
        let owners = || self.outlets.iter().filter(|_| self.has_owners).map(|outlet| outlet.owner.as_str());
        let is_meant = |owner: &&str| *owner == name || self.is_merged && bare(owner) == bare(name);
        owners().find(is_meant).ok_or_else(|| {
            let hint = match nearest(name, owners()) {
                Some(near) => {
                    format!("The nearest is `{}`. For a newcomer, leave {} out", excerpt(near), Param::For)
                }
                None => format!("Name the column of owners with {}", Param::Owner),
            };
            Error::invalid(format!("{}: no site has the owner `{}`. {hint}", Param::For, excerpt(name)))
        })
    }

    /// Finds owners that differ only in case, accents or punctuation, and gives a note on them. To `merge` them is to
    /// give each the commonest spelling.
    pub(crate) fn compare_owners(&mut self, merge: bool) -> Option<String> {
        let counts = self.outlets.iter().counts_by(|outlet| &outlet.owner);
        let owners = self.outlets.iter().map(|outlet| &outlet.owner).unique();
        let groups =
            owners.into_group_map_by(|owner| bare(owner)).into_iter().filter(|group| group.1.len() > 1);
        let groups = groups.sorted().map(|(_, spellings)| spellings).collect_vec();
        let spellings =
            |group: &Vec<&String>| listed(group.iter().map(|owner| format!("`{}`", excerpt(owner))));
        let shown = groups
            .iter()
            .take(8)
            .map(spellings)
            .chain((groups.len() > 8).then(|| "and more".into()))
            .join("; ");
        let commonest: HashMap<String, String> = groups
            .iter()
            .flat_map(|group| {
                let commonest =
                    group.iter().rev().max_by_key(|&owner| counts[owner]).expect("a group has several");
                group.iter().map(|&owner| (owner.clone(), String::clone(commonest)))
            })
            .collect();
        (self.has_look_alikes, self.is_merged) = (!commonest.is_empty(), merge);
        for outlet in self.outlets.iter_mut().filter(|_| merge) {
            commonest.get(&outlet.owner).into_iter().for_each(|spelling| outlet.owner.clone_from(spelling));
        }
        let subject = "owners that differ only in case or in marks are";
        self.has_look_alikes.then(|| match merge {
            true => format!("{subject} merged: {shown}"),
            false => format!("{subject} kept apart: {shown}. {} joins them", Param::MergeOwners),
        })
    }

    /// The file that holds an outlet's row.
    fn home(&self, outlet: &Outlet) -> &Self {
        self.added.as_deref().filter(|_| outlet.change == Some(Change::Added)).unwrap_or(self)
    }

    /// The sizes of the sites of its own file, if that has them: in the column named for it, or else in `name`.
    pub fn sizes(&self, name: &str, notes: &mut Vec<String>) -> Result<Option<Vec<f64>>> {
        let Attributes { layer, labels, .. } = &*self.attributes;
        let column = labels.size.or_else(|| columns::named(&layer.table.columns, name));
        column.map(|column| layer.amounts_of(column, self.own_rows().map(|(row, _)| row), notes)).transpose()
    }

    /// The error for a column that an option names, if the file lacks it.
    pub fn missing_column(&self, name: &str, param: Param) -> Option<Error> {
        let chosen = columns::choose(self.attributes.columns(), Some(name), param, &[]);
        chosen.err().map(|error| error.within(&self.attributes.layer.name))
    }

    fn lacks_axes(&self) -> bool {
        self.attributes.layer.axes.is_none()
            && self.outlets.first().is_none_or(|outlet| outlet.given.is_some())
    }

    fn lacks_owners(&self) -> bool {
        self.has_owners && self.attributes.labels.owner.is_none()
    }

    /// The input's columns, with those for coordinates, and for owners, where it has none.
    pub fn columns(&self) -> Vec<String> {
        let axes = if self.crs.is_angular() { ["lon", "lat"] } else { ["x", "y"] };
        let extra =
            axes.into_iter().filter(|_| self.lacks_axes()).chain(self.lacks_owners().then_some("owner"));
        self.attributes.columns().iter().cloned().chain(extra.map(String::from)).collect()
    }

    /// An outlet's cells under [`SiteTable::columns`].
    pub fn cells(&self, outlet: &Outlet, format: Format) -> Vec<Value> {
        let (own, home) = (&*self.attributes, &*self.home(outlet).attributes);
        let coordinate = |axis: usize| outlet.given.map_or(Value::Null, |given| given[axis].into());
        let cell = |(column, name): (usize, &String)| {
            let source =
                if std::ptr::eq(home, own) { Some(column) } else { columns::named(home.columns(), name) };
            let axis = own.layer.axes.and_then(|axes| axes.iter().position(|&axis| axis == column));
            match (axis, outlet.row.zip(source)) {
                (Some(axis), _) => coordinate(axis),
                (_, Some((row, column))) => home.value(row, column, format),
                _ if own.labels.name == Some(column) => outlet.name.as_str().into(),
                _ if own.labels.owner == Some(column) => outlet.owner.as_str().into(),
                _ => Value::Null,
            }
        };
        let axes = (0..2).filter(|_| self.lacks_axes()).map(coordinate);
        let owner = self.lacks_owners().then(|| outlet.owner.as_str().into());
        own.columns().iter().enumerate().map(cell).chain(axes).chain(owner).collect()
    }
}

/// The letters and digits of a name, in lower case and without accents.
fn bare(name: &str) -> String {
    name.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The place and owner in `X,Y` or `X,Y,OWNER`.
pub fn typed_site(text: &str) -> Option<(Vector, &str)> {
    let mut parts = text.splitn(3, ',').map(str::trim);
    let mut number = || parts.next()?.parse().ok().filter(|value: &f64| value.is_finite());
    let place = [number()?, number()?];
    // `13,4,52,5` has decimal commas, and no owner called `52,5`.
    let owner = parts.next().unwrap_or_default();
    (!owner.contains(',') || owner.contains(char::is_alphabetic)).then_some((Vector(place), owner))
}
