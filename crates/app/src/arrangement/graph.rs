//! The dual graph of an arrangement, as JSON and as GraphML.

use itertools::Itertools;
use partita_core::{Budget, Error, Result};
use partita_draw::Scene;
use partita_geometry::arrangement::{Arrangement, unlisted};
use serde::{Deserialize, Serialize};

use super::{ListedCell, repeats_note};
use crate::request::Request;

/// The most signs in the names of all cells.
const MAX_SIGNS: u64 = 100_000_000;
const MAX_CELLS: u64 = 1_000_000;

/// Lists the cells, and the pairs of them that share a facet.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GraphRequest {}

#[derive(Serialize)]
pub struct DualGraph {
    pub cells: Vec<ListedCell>,
    pub edges: Vec<DualEdge>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// The cells count from 0, and the rows from 1.
#[derive(Serialize)]
pub struct DualEdge {
    pub plus: usize,
    pub minus: usize,
    pub hyperplane: usize,
}

impl Request for GraphRequest {
    type Subject = Arrangement;
    type Response = DualGraph;

    fn answer(&self, arrangement: &Arrangement, budget: &Budget) -> Result<DualGraph> {
        let most = MAX_CELLS.min(MAX_SIGNS / arrangement.hyperplanes().len().max(1) as u64);
        arrangement.cells_up_to(most).map_err(|cells| {
            Error::limit(format!("there are at least {cells} cells, past this graph's limit of {most}"))
        })?;
        let mut stream = arrangement.cells_within(budget);
        let cells = stream.by_ref().map(ListedCell::from).collect_vec();
        stream.stop().map_or(Ok(()), |stop| Err(unlisted(stop)))?;
        let names = cells.iter().map(|cell| cell.signs.clone()).collect_vec();
        let edges = arrangement.adjacencies(&names, budget)?.into_iter();
        let edges =
            edges.map(|edge| DualEdge { plus: edge.plus, minus: edge.minus, hyperplane: edge.row + 1 });
        Ok(DualGraph { cells, edges: edges.collect(), note: repeats_note(arrangement) })
    }

    fn picture(arrangement: &Arrangement, _: &DualGraph) -> Result<Option<Scene>> {
        partita_draw::give_take::arrangement(arrangement).map(Some)
    }
}

impl DualGraph {
    /// Its values are signs and numbers, which need no escaping.
    pub fn graphml(&self) -> String {
        let head = r#"<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="signs" for="node" attr.name="signs" attr.type="string"/>
  <key id="point" for="node" attr.name="point" attr.type="string"/>
  <key id="bounded" for="node" attr.name="bounded" attr.type="boolean"/>
  <key id="hyperplane" for="edge" attr.name="hyperplane" attr.type="int"/>
  <graph id="cells" edgedefault="undirected">"#;
        let data = |key: &str, value: &dyn std::fmt::Display| format!(r#"<data key="{key}">{value}</data>"#);
        let nodes = self.cells.iter().enumerate().map(|(number, cell)| {
            let point = data("point", &cell.point.iter().join(" "));
            let (signs, bounded) = (data("signs", &cell.signs), data("bounded", &cell.bounded));
            format!(r#"    <node id="n{number}">{signs}{point}{bounded}</node>"#)
        });
        let edges = self.edges.iter().map(|DualEdge { plus, minus, hyperplane }| {
            format!(
                r#"    <edge source="n{plus}" target="n{minus}">{}</edge>"#,
                data("hyperplane", hyperplane)
            )
        });
        [head.into()]
            .into_iter()
            .chain(nodes)
            .chain(edges)
            .chain(["  </graph>\n</graphml>".into()])
            .join("\n")
    }
}
