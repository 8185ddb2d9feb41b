//! The sites of a study: their rows, names and owners, and which of them are opened or closed.

use std::sync::OnceLock;

use itertools::Itertools;
use partita_core::text::{excerpt, listed, nearest};
use partita_core::{Error, Param, Result};
use partita_geometry::plane::Vector;

use serde::Serialize;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use crate::projection::Plane;
use crate::read::{Kind, Layer, Place, columns};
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
    /// In the coordinates of the sites' file.
    pub given: Vector,
    pub name: String,
    pub owner: String,
    pub change: Option<Change>,
    /// Its row of the site_table's table.
    pub(super) row: Option<usize>,
}

impl Outlet {
    pub fn is_open(&self) -> bool {
        self.change != Some(Change::Closed)
    }
}

#[derive(Debug)]
pub struct SiteTable {
    pub outlets: Vec<Outlet>,
    pub crs: Crs,
    pub has_owners: bool,
    /// The file, without its places.
    layer: Layer,
    /// The columns of the name and of the owner.
    labels: [Option<usize>; 2],
    /// What each column holds, once they are to be written.
    kinds: OnceLock<Vec<Kind>>,
    /// The rows that `--add FILE` brought.
    added: Option<Box<SiteTable>>,
}

impl SiteTable {
    pub fn empty(crs: Crs) -> Self {
        Self::new(Layer { name: Param::Sites.to_string(), ..Layer::default() }, crs, &[], [None; 2])
    }

    /// The name of the file, if there is one.
    pub fn file(&self) -> Option<&str> {
        Some(self.layer.name.as_str()).filter(|&name| name != Param::Sites.to_string())
    }

    pub fn new(mut layer: Layer, crs: Crs, points: &[Vector], labels: [Option<usize>; 2]) -> Self {
        let outlet = |(row, place): (usize, &Place)| {
            let Place::Point(given) = *place else { return None };
            let [name, owner] =
                labels.map(|column| column.map_or("", |column| layer.table.cell(row, column)).to_owned());
            Some(Outlet { at: points[row], given, name, owner, change: None, row: Some(row) })
        };
        let outlets = layer.places.iter().enumerate().filter_map(outlet).collect();
        layer.places = Vec::new();
        let (has_owners, kinds) = (labels[1].is_some(), OnceLock::new());
        Self { outlets, crs, has_owners, layer, labels, kinds, added: None }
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
            let same_system = added.as_ref().is_some_and(|added| added.crs.name() == self.crs.name());
            let given = if same_system {
                outlet.given
            } else {
                plane.locate(&self.crs, outlet.at).unwrap_or(outlet.given)
            };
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
            given,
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

    /// Whether each open site is this owner's. A newcomer has none.
    pub(crate) fn owned_by(&self, owner: Option<&str>) -> Result<Vec<bool>> {
        let owner = owner.map(str::trim);
        if let Some(owner) =
            owner.filter(|&owner| !self.has_owners || self.outlets.iter().all(|outlet| outlet.owner != owner))
        {
            let hint = match nearest(owner, self.outlets.iter().map(|outlet| outlet.owner.as_str()))
                .filter(|_| self.has_owners)
            {
                Some(name) => {
                    format!("The nearest is `{}`. For a newcomer, leave {} out", excerpt(name), Param::For)
                }
                None => format!("Name the column of owners with {}", Param::Owner),
            };
            return Err(Error::invalid(format!(
                "{}: no site has the owner `{}`. {hint}",
                Param::For,
                excerpt(owner)
            )));
        }
        Ok(self.open().map(|(_, outlet)| Some(outlet.owner.as_str()) == owner).collect())
    }

    /// A note on owners that differ only in case, accents or punctuation.
    pub(crate) fn owners_in_doubt(&self) -> Option<String> {
        let owners = self.outlets.iter().map(|outlet| &outlet.owner).unique();
        let groups = owners
            .into_group_map_by(|owner| bare(owner))
            .into_iter()
            .filter(|group| group.1.len() > 1)
            .sorted();
        let spellings =
            |(_, group): (_, Vec<&String>)| listed(group.iter().map(|owner| format!("`{}`", excerpt(owner))));
        let (more, shown) =
            (if groups.len() > 8 { "; and more" } else { "" }, groups.take(8).map(spellings).join("; "));
        (!shown.is_empty())
            .then(|| format!("owners that differ only in case or in marks are kept apart: {shown}{more}"))
    }

    /// The file that holds an outlet's row.
    fn home(&self, outlet: &Outlet) -> &Self {
        self.added.as_deref().filter(|_| outlet.change == Some(Change::Added)).unwrap_or(self)
    }

    /// Each site's size for `--huff`. An added site without one has the median.
    pub fn sizes(&self, name: &str, notes: &mut Vec<String>) -> Result<Vec<f64>> {
        let mut read = |site_table: &Self| {
            let column = columns::choose(&site_table.layer.table.columns, Some(name), Param::Huff, &[])
                .map_err(|error| error.within(&site_table.layer.name))?;
            site_table.layer.amounts_of(
                column.expect("a column that is named is found or refused"),
                site_table
                    .outlets
                    .iter()
                    .filter(|outlet| outlet.change != Some(Change::Added))
                    .filter_map(|outlet| outlet.row),
                notes,
            )
        };
        let mut sizes = read(self)?;
        let median = sizes.iter().copied().sorted_by(f64::total_cmp).nth(sizes.len() / 2).unwrap_or(1.0);
        if let Some(added) =
            self.added.as_deref().filter(|added| columns::named(&added.layer.table.columns, name).is_some())
        {
            sizes.extend(read(added)?);
        }
        sizes.resize(self.outlets.len(), median);
        Ok(sizes)
    }

    /// The input's columns, with those for coordinates, and for owners, where it has none.
    pub fn columns(&self) -> Vec<String> {
        let axes = if self.crs.is_angular() { ["lon", "lat"] } else { ["x", "y"] };
        let extra = axes
            .into_iter()
            .filter(|_| self.layer.axes.is_none())
            .chain((self.has_owners && self.labels[1].is_none()).then_some("owner"));
        self.layer.table.columns.iter().cloned().chain(extra.map(String::from)).collect()
    }

    fn value(&self, row: usize, column: usize, format: Format) -> Value {
        let kind = |column| match self.labels.contains(&Some(column)) {
            true => Kind::Text,
            false => Kind::of(&self.layer, column),
        };
        let kinds = self.kinds.get_or_init(|| (0..self.layer.table.columns.len()).map(kind).collect());
        kinds[column].value(&self.layer, row, column, format)
    }

    /// An outlet's cells under [`SiteTable::columns`].
    pub fn cells(&self, outlet: &Outlet, format: Format) -> Vec<Value> {
        let home = &self.home(outlet).layer.table;
        let cell = |(column, name): (usize, &String)| {
            let source = if std::ptr::eq(home, &self.layer.table) {
                Some(column)
            } else {
                columns::named(&home.columns, name)
            };
            let label = self
                .labels
                .iter()
                .position(|&label| label == Some(column))
                .map(|label| [&outlet.name, &outlet.owner][label]);
            match (
                self.layer.axes.and_then(|axes| axes.iter().position(|&axis| axis == column)),
                outlet.row.zip(source),
            ) {
                (Some(axis), _) => outlet.given[axis].into(),
                (_, Some((row, column))) => self.home(outlet).value(row, column, format),
                _ => label.map_or(Value::Null, |text| text.as_str().into()),
            }
        };
        let axes = outlet.given.into_iter().filter(|_| self.layer.axes.is_none()).map(Value::from);
        let owner = (self.has_owners && self.labels[1].is_none()).then(|| outlet.owner.as_str().into());
        self.layer.table.columns.iter().enumerate().map(cell).chain(axes).chain(owner).collect()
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
