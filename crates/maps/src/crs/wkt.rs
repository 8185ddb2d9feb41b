//! Coordinate systems in well-known text: WKT1, Esri's dialect of it in a `.prj`, and WKT2.
//!
//! A text that carries a known code is that code. Otherwise `proj4wkt` gives its projection. Esri's
//! dialect has no datum shift, so that is found by the datum's name.

use std::fmt;
use std::io;

use itertools::Itertools;
use proj4wkt::parser::{Attribute, Processor, parse};

use super::epsg::Definition;

/// The parser recurses for each bracket.
const MAX_BRACKETS: usize = 400;

/// A keyword and what is in its brackets.
struct Node<'a> {
    keyword: &'a str,
    members: Vec<Attribute<'a, Node<'a>>>,
}

struct Tree;

impl<'a> Processor<'a> for Tree {
    type Err = io::Error;
    type Output = Node<'a>;

    fn process<I>(&self, keyword: &'a str, _: usize, members: I) -> io::Result<Node<'a>>
    where
        I: Iterator<Item = Attribute<'a, Node<'a>>>,
    {
        Ok(Node { keyword, members: members.collect() })
    }
}

impl<'a> Node<'a> {
    fn children(&self) -> impl Iterator<Item = &Self> {
        self.members
            .iter()
            .filter_map(|member| if let Attribute::Keyword(_, node) = member { Some(node) } else { None })
    }

    fn is(&self, keywords: &[&str]) -> bool {
        keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(self.keyword))
    }

    fn child(&self, keywords: &[&str]) -> Option<&Self> {
        self.children().find(|child| child.is(keywords))
    }

    fn descendant(&self, keywords: &[&str]) -> Option<&Self> {
        self.child(keywords).or_else(|| self.children().find_map(|child| child.descendant(keywords)))
    }

    fn text(&self, index: usize) -> &'a str {
        match self.members.get(index) {
            Some(Attribute::Quoted(text) | Attribute::Number(text) | Attribute::Label(text)) => text,
            _ => "",
        }
    }

    fn code(&self) -> Option<u32> {
        let id = self.child(&["AUTHORITY", "ID"])?;
        id.text(1).parse().ok().filter(|_| ["epsg", "esri"].contains(&id.text(0).to_lowercase().as_str()))
    }

    /// The system of the map itself, without any system of heights or transformation around it.
    fn horizontal(&self) -> &Self {
        let is_wrapper = self.is(&["COMPD_CS", "COMPOUNDCRS", "BOUNDCRS", "SOURCECRS", "LIST"]);
        self.children().next().filter(|_| is_wrapper).map_or(self, Self::horizontal)
    }

    /// The `+towgs84` of a WKT2 `BOUNDCRS`, whose turns are in seconds and whose scale is a factor.
    fn bound_shift(&self) -> Option<String> {
        let transformation = self.descendant(&["ABRIDGEDTRANSFORMATION"])?;
        let is_frame = transformation.child(&["METHOD"])?.text(0).to_lowercase().contains("coordinate frame");
        let parameters = transformation.children().filter(|child| child.is(&["PARAMETER"]));
        let values: Vec<f64> =
            parameters.map(|parameter| parameter.text(1).parse().ok()).collect::<Option<_>>()?;
        let value = |(index, &value): (usize, &f64)| match index {
            3..6 if is_frame => -value,
            6 => (value - 1.0) * 1e6,
            _ => value,
        };
        [3, 7].contains(&values.len()).then(|| values.iter().enumerate().map(value).join(","))
    }
}

impl fmt::Display for Node<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let members = self.members.iter().format_with(",", |member, write| match member {
            Attribute::Quoted(text) => write(&format_args!("\"{text}\"")),
            Attribute::Number(text) | Attribute::Label(text) => write(text),
            Attribute::Keyword(_, node) => write(node),
        });
        write!(out, "{}[{members}]", self.keyword.to_uppercase())
    }
}

/// What a text turned out to be.
pub enum Reading {
    Code(u32),
    /// A name and a definition.
    Custom(String, Definition),
}

/// Reads a system, or says why it cannot be.
pub fn read(text: &str) -> Result<Reading, String> {
    if text.matches('[').count() > MAX_BRACKETS {
        return Err(format!("it has over {MAX_BRACKETS} brackets"));
    }
    // Esri writes a system of heights after the other, with only a comma between.
    let listed = format!("LIST[{text}]");
    let root = parse(&listed, &Tree).map_err(|_| "its text is damaged or cut short")?;
    let system = root.horizontal();
    if let Some(code) =
        system.code().filter(|&code| Definition::from_code(code).is_some_and(|it| it.error.is_finite()))
    {
        return Ok(Reading::Code(code));
    }
    let datum =
        system.descendant(&["DATUM", "GEODETICDATUM", "TRF", "ENSEMBLE"]).ok_or("it is tied to no datum")?;
    let projection = proj4wkt::wkt_to_projstring(&system.to_string()).map_err(|_| {
        let method = system.descendant(&["PROJECTION", "METHOD"]);
        method.map_or("its text is incomplete".into(), |method| {
            format!("its projection, {}, is not known", method.text(0))
        })
    })?;
    let is_angular = projection.starts_with("+proj=longlat");
    let unit =
        system.child(&["UNIT", "ANGLEUNIT"]).or_else(|| system.child(&["AXIS"])?.child(&["ANGLEUNIT"]));
    let degrees =
        unit.filter(|_| is_angular).and_then(|unit| unit.text(1).parse().ok()).map_or(1.0, f64::to_degrees);
    let projection = match degrees {
        0.999..1.001 => projection,
        0.899..0.901 => projection + " +xy_in=grad",
        _ => return Err("its angles are neither degrees nor grads".into()),
    };
    let base = Definition::code_of_datum(datum.text(0));
    if base == Some(4326) && is_angular && !projection.contains("+pm") && !projection.contains("+xy_in") {
        return Ok(Reading::Code(4326));
    }
    let definition = match (root.bound_shift(), base) {
        (Some(shift), _) => {
            Definition::of(&format!("{} +towgs84={shift}", Definition::unshifted(&projection)))
        }
        (None, Some(base)) if datum.child(&["TOWGS84"]).is_none() => Definition::on_datum(&projection, base),
        _ => Definition::of(&projection),
    };
    let is_named = !["", "unknown", "unnamed", "custom"].contains(&system.text(0).to_lowercase().as_str());
    Ok(Reading::Custom(
        if is_named { system.text(0).into() } else { definition.projection.clone() },
        definition,
    ))
}
