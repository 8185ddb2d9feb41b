//! What part of the plane shows a board.

use dashu_base::Abs;
use itertools::Itertools;
use partita_geometry::arrangement::Arrangement;
use partita_geometry::number::ratio;
use partita_geometry::{Hyperplane, Rational, Scalar, linear};

use crate::Frame;

/// Up to this many lines, every crossing is in view. Beyond it a few far ones would crush the rest.
const ALL_CROSSINGS: usize = 12;
/// The most lines whose crossings are looked at.
const SAMPLE: usize = 60;

/// The frame of an arrangement in one or two dimensions.
pub fn of_space(arrangement: &Arrangement) -> Frame {
    let all = arrangement.hyperplanes();
    let lines = all.iter().step_by(all.len().div_ceil(SAMPLE)).collect_vec();
    let meet = |(a, b): (&&Hyperplane, &&Hyperplane)| linear::meet(vec![a.row().to_vec(), b.row().to_vec()]);
    let mut points: Vec<Vec<Rational>> = Vec::new();
    if arrangement.dimension() == 2 {
        points.extend(lines.iter().tuple_combinations().filter_map(meet));
    }
    let trim = if all.len() > ALL_CROSSINGS && !is_grid(&lines) { points.len() / 16 } else { 0 };
    if points.is_empty() {
        points.extend(all.iter().map(foot));
    }
    let [xs, ys] = [0, 1].map(|axis| {
        points.iter().map(|point| point.get(axis).cloned().unwrap_or_default()).sorted().collect_vec()
    });
    let tight =
        Frame::around([trim, points.len() - 1 - trim].map(|rank| [xs[rank].clone(), ys[rank].clone()]));
    padded(tight, arrangement)
}

fn is_grid(lines: &[&Hyperplane]) -> bool {
    lines.iter().map(|line| line.canonical()[..line.dimension()].to_vec()).unique().nth(3).is_none()
}

/// The point of a hyperplane that is nearest to the origin.
fn foot(hyperplane: &Hyperplane) -> Vec<Rational> {
    let normal = hyperplane.normal();
    let along = hyperplane.offset() / Rational::dot(normal, normal);
    normal.iter().map(|a| a * &along).collect()
}

/// Makes room for the unbounded cells.
fn padded(Frame { low, high }: Frame, arrangement: &Arrangement) -> Frame {
    let sides = [0, 1].map(|axis| (&high[axis] - &low[axis]).abs());
    let longest = sides.iter().max().filter(|side| !side.is_zero()).cloned().unwrap_or(Rational::ONE);
    let lines = arrangement.hyperplanes().len() as i64;
    let pad = [0, 1].map(|axis| match (arrangement.dimension(), axis) {
        (1, 0) => &longest * ratio(1, (lines - 1).max(1)),
        (1, _) => Rational::ZERO,
        _ => (&longest * (ratio(1, 8) + ratio(1, 2 * lines))).max((&longest - &sides[axis]) * ratio(2, 5)),
    });
    Frame {
        low: [0, 1].map(|axis| &low[axis] - &pad[axis]),
        high: [0, 1].map(|axis| &high[axis] + &pad[axis]),
    }
}
