//! Maps of catchments and of where to open, with a legend and a scale bar.

mod areas;
mod chart;
mod curve;
mod trips;

use partita_core::Result;

use partita_geometry::Number;
use partita_geometry::number::{from_f64, to_f64};
use partita_geometry::plane::Bounds;
use partita_maps::Study;
use partita_maps::study::{Answer, Finding, Trial};

use crate::{Frame, Ink, Scene, Shape, View};
use chart::Chart;

/// The room below the region for the scale bar, as a share of the region's size.
const FOOT: f64 = 0.06;

/// What to show of a study at first.
pub fn frame(study: &Study) -> Frame {
    let bounds = study.extent().bounds();
    let foot = FOOT * bounds.size()[0].max(bounds.size()[1]);
    Frame::around_floats([[bounds.low[0], bounds.low[1] - foot], bounds.high.0])
}

/// A view within what floats can draw of a study: not zoomed past its resolution, nor far out or away.
pub fn fathomable(study: &Study, view: View) -> View {
    let instance = study.instance();
    let size = instance.frame.size().length();
    let clamped = |value: &Number, low: f64, high: f64| {
        let near = to_f64(value).clamp(low, high);
        from_f64(near).filter(|_| near != to_f64(value)).map_or_else(|| value.clone(), Number)
    };
    let Bounds { low, high } = instance.frame.grown(10.0 * size);
    let centre = [0, 1].map(|axis| clamped(&view.centre[axis], low[axis], high[axis]));
    View { centre, pixel: clamped(&view.pixel, 100.0 * instance.resolution, 0.1 * size), ..view }
}

/// An answer as a picture for a file: its map if it has places, above its curve if it has one.
pub fn picture(study: &Study, answer: &Answer) -> Result<Option<Scene>> {
    let view = View::picture(&frame(study));
    let mut picture = match study.has_places() {
        true => scene(study, answer, &view)?,
        false => Scene::new(view.width, 0.0).titled(answer.headline()),
    };
    if let Finding::Best(found) = &answer.finding {
        curve::append(&mut picture, found);
    }
    Ok(Some(picture).filter(|picture| picture.height > 0.0))
}

/// The chart of an answer's curve, if it has one.
pub fn curve(answer: &Answer, width: f64) -> Option<Scene> {
    let Finding::Best(found) = &answer.finding else { return None };
    let mut scene = Scene::new(width, 0.0);
    curve::append(&mut scene, found);
    found.curve.is_some().then_some(scene)
}

pub fn scene(study: &Study, answer: &Answer, view: &View) -> Result<Scene> {
    if !study.has_places() {
        let mut scene = view.scene();
        let middle = [0.5 * view.width, 0.5 * view.height];
        scene.add(Shape::label(middle, "There is no map without coordinates.", Ink::Muted, 14.0));
        return Ok(scene.titled(answer.headline()));
    }
    let mut chart = Chart::new(study, view);
    match &answer.finding {
        Finding::Catchments(found) if !answer.is_by_trips() => chart.catchments(found),
        Finding::Best(found) if !answer.is_by_trips() => {
            chart.heat(found);
            chart.best(found, &study.coverage(answer)?.new_outlines);
        }
        Finding::Defended(found) if !answer.is_by_trips() => {
            chart.defence(found, &study.coverage(answer)?.new_outlines)
        }
        _ => chart.trips(answer, study.coverage(answer)?),
    }
    Ok(chart.finish(answer.setting().attribution).titled(answer.headline()))
}

/// Shapes over a scene that show what a trial site would serve.
pub fn trial(trial: &Trial, view: &View) -> Vec<Shape> {
    let ink = if trial.fault.is_some() { Ink::Alert } else { Ink::Text };
    let rings = chart::pixels(&trial.outline, view);
    let streets = trips::paths(trial.streets.iter(), view, 0.5, &mut Default::default());
    vec![
        Shape::area(rings.clone(), ink, 0.14),
        Shape::outline(rings.clone(), Ink::Paper, 4.0),
        Shape::outline(rings, ink, 2.0).dashed(),
        Shape::lines(streets, ink, 1.8),
    ]
}
