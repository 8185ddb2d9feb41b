//! The chart of an objective against the number of new sites.

use itertools::Itertools;
use partita_maps::study::{Best, CurvePoint};

use crate::{Anchor, Ink, Scene, Shape};

const HEIGHT: f64 = 260.0;

/// The room left of, above, right of and below the axes.
const MARGINS: [f64; 4] = [78.0, 34.0, 26.0, 44.0];

/// The greatest of 1, 2 and 5 times a power of ten that is at most `most`.
pub fn round_step(most: f64) -> f64 {
    let decade = 10f64.powf(most.log10().floor());
    [5.0, 2.0].map(|factor| factor * decade).into_iter().find(|&step| step <= most).unwrap_or(decade)
}

/// Adds the chart to the foot of a scene, if the answer has a curve.
pub fn append(scene: &mut Scene, answer: &Best) {
    let Some(curve) = &answer.curve else { return };
    let scale = answer.scale();
    let now = CurvePoint { count: 0, value: answer.before, value_bound: answer.before };
    let points = std::iter::once(&now).chain(curve).filter(|point| point.value.is_finite()).collect_vec();
    let figures =
        points.iter().flat_map(|point| [point.value, point.value_bound]).map(|value| scale.figure(value));
    let (least, most) = figures.minmax_by(f64::total_cmp).into_option().expect("the last count has a value");
    let step = round_step(if most > least { (most - least) / 2.5 } else { most.max(1.0) / 2.0 });
    let ticks = (least / step).floor() as i64..=(most / step).floor() as i64 + 1;
    let (low, high) = (*ticks.start() as f64 * step, *ticks.end() as f64 * step);

    let [left, top] = [MARGINS[0], scene.height + MARGINS[1]];
    scene.height += HEIGHT;
    let [right, bottom] = [scene.width - MARGINS[2], scene.height - MARGINS[3]];
    let x = |count: usize| left + (right - left) * count as f64 / curve.len() as f64;
    let y = |figure: f64| bottom - (bottom - top) * (figure - low) / (high - low);
    let sheet = [
        [0.0, top - MARGINS[1]],
        [scene.width, top - MARGINS[1]],
        [scene.width, scene.height],
        [0.0, scene.height],
    ];
    scene.add(Shape::area(vec![sheet.into()], Ink::Paper, 1.0));
    for figure in ticks.map(|tick| tick as f64 * step) {
        scene.add(Shape::line([left, y(figure)], [right, y(figure)], Ink::Faint, 1.0));
        scene.add(
            Shape::label([left - 8.0, y(figure)], scale.written(figure), Ink::Muted, 11.0)
                .anchored(Anchor::End),
        );
    }
    let stride = round_step((curve.len() as f64 * 90.0 / (right - left)).max(1.0)) as usize;
    for count in (0..=curve.len()).step_by(stride) {
        scene.add(Shape::label([x(count), bottom + 13.0], count.to_string(), Ink::Muted, 11.0));
    }
    scene.add(Shape::label([left.midpoint(right), bottom + 31.0], "new sites", Ink::Text, 12.0));
    scene
        .add(Shape::label([left, top - 16.0], scale.title(), Ink::Text, 12.0).anchored(Anchor::Start).bold());

    let line = |value: fn(&CurvePoint) -> f64| {
        points.iter().map(|point| [x(point.count), y(scale.figure(value(point)))]).collect_vec()
    };
    let (values, bounds) = (line(|point| point.value), line(|point| point.value_bound));
    if values.iter().zip(&bounds).any(|(value, bound)| (value[1] - bound[1]).abs() > 0.5) {
        scene.add(Shape::lines(vec![bounds], Ink::Muted, 1.5).dashed());
        scene.add(
            Shape::label([right, top - 16.0], "dashed: what no choice beats", Ink::Muted, 11.0)
                .anchored(Anchor::End),
        );
    }
    scene.add(Shape::lines(vec![values.clone()], Ink::Accent, 2.2));
    scene
        .shapes
        .extend(values.iter().filter(|_| values.len() <= 60).map(|&at| Shape::dot(at, Ink::Accent, 3.5)));
}
