//! Polygons from Esri's rings, which come in one list: shells run clockwise, and holes the other way.

use partita_geometry::plane::{Bounds, Ring, edges, signed_area, winding};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

use crate::Polygon;

/// Puts each hole into the smallest shell that holds it. One that none holds is a shell drawn backwards.
pub fn nested(mut rings: Vec<Ring>) -> Vec<Polygon> {
    rings.retain(|ring| !ring.is_empty());
    // Such corners are refused later, and the tests here would overflow on them.
    if rings.len() < 2
        || !rings.iter().flatten().all(|corner| corner[0].abs() < 1e100 && corner[1].abs() < 1e100)
    {
        return vec![rings];
    }
    let (shells, holes): (Vec<Ring>, Vec<Ring>) =
        rings.into_iter().partition(|ring| signed_area::<f64, _>(ring) < 0.0);
    let frame = |ring: &Ring| {
        let Bounds { low, high } = Bounds::around(ring.iter().copied());
        Rectangle::from_corners(low.0, high.0)
    };
    let frames = shells.iter().enumerate().map(|(index, shell)| GeomWithData::new(frame(shell), index));
    let tree = RTree::bulk_load(frames.collect());
    let sizes: Vec<f64> = shells.iter().map(|shell| -signed_area::<f64, _>(shell)).collect();
    let mut polygons: Vec<Polygon> = shells.into_iter().map(|shell| vec![shell]).collect();
    for hole in holes {
        let size: f64 = signed_area(&hole);
        let around = tree.locate_all_at_point(hole[0].0).map(|frame| frame.data);
        let around: Vec<usize> = around.filter(|&shell| sizes[shell] >= size).collect();
        let holds = |&shell: &usize| {
            let turns = hole.iter().take(8).find_map(|corner| winding(edges(&polygons[shell][0]), corner));
            turns != Some(0)
        };
        // A lone shell needs no test, since a hole that lies outside its shell is repaired into an island.
        let holders = around.iter().copied().filter(|shell| around.len() == 1 || holds(shell));
        match holders.min_by(|&a, &b| sizes[a].total_cmp(&sizes[b])) {
            Some(shell) => polygons[shell].push(hole),
            None => polygons.push(vec![hole]),
        }
    }
    polygons
}

#[cfg(test)]
mod tests {
    use partita_geometry::plane::Vector;

    use super::*;

    #[test]
    fn a_pond_on_an_island_in_a_lake_finds_its_shell_in_any_order() {
        let hole =
            |low: f64, high: f64| [[low, low], [high, low], [high, high], [low, high]].map(Vector).to_vec();
        let shell = |low, high| hole(low, high).into_iter().rev().collect::<Ring>();
        let rings = vec![hole(3.0, 4.0), shell(0.0, 7.0), hole(8.0, 9.0), shell(2.0, 5.0), hole(1.0, 6.0)];
        let polygons = [
            vec![shell(0.0, 7.0), hole(1.0, 6.0)],
            vec![shell(2.0, 5.0), hole(3.0, 4.0)],
            vec![hole(8.0, 9.0)],
        ];
        assert_eq!(nested(rings), polygons);
    }
}
