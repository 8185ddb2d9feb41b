//! The columns that a user names for one file, as `ROLE=NAME,…` or as an object.

use std::str::FromStr;

use partita_core::text::{excerpt, listed};
use partita_core::{Error, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The columns of one layer, by what each holds. The rest are found by their usual names.
///
/// ```
/// let columns: partita_maps::Columns = "x=Ost, y=Nord".parse()?;
/// assert_eq!(columns.y.as_deref(), Some("Nord"));
/// # Ok::<(), partita_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct Columns {
    pub x: Option<String>,
    pub y: Option<String>,
    /// Well-known text, or `lat, lon` in one cell.
    pub geometry: Option<String>,
    pub id: Option<String>,
    pub name: Option<String>,
    pub owner: Option<String>,
    pub weight: Option<String>,
    pub size: Option<String>,
}

/// The columns of a travel matrix.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct CostColumns {
    pub demand: Option<String>,
    pub site: Option<String>,
    pub cost: Option<String>,
}

/// The name that `text` gives to each of `roles`.
fn named<const N: usize>(text: &str, roles: [&str; N]) -> Result<[Option<String>; N]> {
    let mut names = [const { None }; N];
    for pair in text.split(',').map(str::trim).filter(|pair| !pair.is_empty()) {
        let refuse = |cause: &str| {
            let form = format!("Write ROLE=NAME,… The roles are {}", listed(roles));
            Error::syntax(format!("`{}` {cause}. {form}", excerpt(pair)))
        };
        let (role, name) = pair.split_once('=').ok_or_else(|| refuse("has no `=`"))?;
        let index = roles.iter().position(|known| known.eq_ignore_ascii_case(role.trim()));
        let index = index.ok_or_else(|| refuse("does not begin with a role"))?;
        if name.is_empty() {
            return Err(refuse("names no column"));
        }
        if names[index].replace(name.trim().to_owned()).is_some() {
            return Err(refuse("gives its role a second column"));
        }
    }
    Ok(names)
}

impl FromStr for Columns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let [x, y, geometry, id, name, owner, weight, size] =
            named(text, ["x", "y", "geometry", "id", "name", "owner", "weight", "size"])?;
        Ok(Self { x, y, geometry, id, name, owner, weight, size })
    }
}

impl FromStr for CostColumns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let [demand, site, cost] = named(text, ["demand", "site", "cost"])?;
        Ok(Self { demand, site, cost })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_quoted_beside_the_roles() {
        for (text, cause) in [
            ("site=a,b", "`b` has no `=`"),
            ("origin=a", "`origin=a` does not begin with a role"),
            ("cost=", "names no column"),
            ("cost=a,COST=b", "a second column"),
        ] {
            let message = text.parse::<CostColumns>().unwrap_err().to_string();
            assert!(message.contains(cause) && message.ends_with("demand, site and cost"), "{message}");
        }
    }
}
