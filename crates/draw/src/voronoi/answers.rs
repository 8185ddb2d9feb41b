//! Pictures of the solvers' answers.

use itertools::Itertools;
use partita_core::Result;
use partita_core::text::{counted, short};
use partita_engines::voronoi::{Best, Reply, gains};
use partita_games::voronoi::Position;
use partita_geometry::number::to_f64;
use partita_geometry::plane::{Bounds, Vector};

use super::layout::Layout;
use super::{board, cells};
use crate::heat::Heat;
use crate::{Anchor, Ink, Pixel, Scene, Shape, View};

/// The room under the board for the colour scale.
const SCALE_ROOM: f64 = 44.0;

/// The position after a reply.
pub fn reply(reply: &Reply) -> Scene {
    let (points, outcome) =
        (counted(reply.points.len(), "point"), if reply.wins { "wins" } else { "does not win" });
    board::position(&reply.after).titled(format!("Barney's reply of {points} {outcome}"))
}

/// What a seat would gain at every spot of a view, under the sites.
pub fn heat(position: &Position, seat: usize, view: &View) -> Result<Scene> {
    let (mut scene, [low, high]) = heat_map(position, seat, None, view.clone())?;
    scene.shapes.extend(board::marks(position, view));
    let share = |gain: f64| short(100.0 * gain / to_f64(&position.space().measure()), 3);
    Ok(scene.titled(match [low, high].map(share) {
        [low, high] if low == high => format!("One more point gains {low}% wherever it is"),
        [low, high] => format!("One more point gains from {low}% (pale) to {high}% (dark)"),
    }))
}

/// The heat on the board, and the gains at its two ends. Without `most`, the greatest sample is hottest.
fn heat_map(position: &Position, seat: usize, most: Option<f64>, view: View) -> Result<(Scene, [f64; 2])> {
    let layout = Layout::new(position.space());
    let (mut scene, rings) = (view.scene(), board::rings(position, &view));
    let gain = gains(position, seat)?;
    let step = [4.0, 4.0, 6.0, 12.0, 24.0, 48.0][position.space().dimension() - 1];
    let heat = |panel| {
        let bounds = Bounds::around(layout.rings(panel, &view).into_iter().flatten()).grown(step);
        // A zoomed board is sampled only where it is seen, and a huge view more coarsely.
        let seen = |[x, y]: Pixel| [x.clamp(-step, view.width + step), y.clamp(-step, view.height + step)];
        let step = step * (view.width.max(view.height) / 800.0).max(1.0);
        Heat::sample(seen(bounds.low.0), seen(bounds.high.0), step, |pixel| {
            gain(&nearest_local(&layout, pixel, &view))
        })
    };
    let heats = layout.panels.iter().map(heat).collect_vec();
    let most = most.unwrap_or_else(|| heats.iter().map(|heat| heat.range()[1]).fold(0.0, f64::max));
    let range = [heats.iter().map(|heat| heat.range()[0]).fold(most, f64::min), most];
    scene.shapes.extend(heats.iter().flat_map(|heat| heat.shapes(range)));
    if position.space().dimension() == 2 {
        // The samples leave a ragged edge round each zone.
        for zone in position.sites().iter().take(500).map_while(|site| board::zone(position, &site.at, &view))
        {
            let cover = Shape::area(vec![zone.clone()], Ink::Paper, 1.0);
            scene.shapes.extend([cover, Shape::outline(vec![zone], Ink::Paper, 1.5 * step)]);
        }
    }
    scene.add(Shape::area([vec![view.canvas()], rings].concat(), Ink::Paper, 1.0));
    if position.sites().len() <= 500 {
        let patches = cells::patches(position, 0..position.sites().len(), &view);
        scene.add(Shape::lines(board::borders(patches), Ink::Paper, 1.0).faded(0.6));
    }
    scene.shapes.extend(board::zones(position, &view));
    scene.shapes.extend(board::edge(position, &view));
    Ok((scene, range))
}

/// A heat map of what a seat would gain at every spot, with the best point and the cell it would make.
pub fn best(position: &Position, seat: usize, best: &Best) -> Result<Scene> {
    let view = View::picture(&Layout::new(position.space()).frame());
    let (mut scene, range) = heat_map(position, seat, Some(best.area), view.clone())?;
    let after = position.with(std::slice::from_ref(&best.at), seat)?;
    let mut cell = cells::patches(&after, position.sites().len()..after.sites().len(), &view);
    cell.retain(|patch| patch.site == position.sites().len());
    let cell = board::borders(cell);
    scene.shapes.extend([Shape::lines(cell.clone(), Ink::Paper, 4.0), Shape::lines(cell, Ink::Accent, 2.0)]);
    scene.shapes.extend(board::marks(&after, &view));
    let ring = board::mark_places(&after, &view).pop();
    scene.shapes.extend(ring.map(|at| Shape::halo(at, Ink::Accent, 15.0)));
    colour_scale(&mut scene, range);
    let share = short(100.0 * best.area / to_f64(&position.space().measure()), 4);
    let found = if best.is_proved() { "" } else { " found" };
    Ok(scene.titled(format!(
        "What one more point gains at each spot: the best{found} takes {share}% of the board"
    )))
}

/// The point of the board's box that is nearest to a pixel, measured from the low corner.
fn nearest_local(layout: &Layout, pixel: Pixel, view: &View) -> Vec<f64> {
    let local = layout.space.local(&layout.locate(pixel, view));
    local.iter().zip(layout.space.size()).map(|(x, side)| to_f64(x).clamp(0.0, to_f64(side))).collect()
}

fn colour_scale(scene: &mut Scene, [low, high]: [f64; 2]) {
    let (left, top, width) = (scene.width / 2.0 - 144.0, scene.height + 4.0, 288.0 / Ink::HEAT_STEPS as f64);
    scene.height += SCALE_ROOM;
    for step in 0..Ink::HEAT_STEPS {
        let x = left + width * step as f64;
        let swatch = Bounds { low: Vector([x, top]), high: Vector([x + width + 0.5, top + 14.0]) };
        scene.add(Shape::area(vec![swatch.corners().map(|corner| corner.0).into()], Ink::Heat(step), 1.0));
    }
    scene.add(Shape::label([left - 10.0, top + 7.0], short(low, 3), Ink::Text, 13.0).anchored(Anchor::End));
    scene.add(
        Shape::label([left + 298.0, top + 7.0], short(high, 4), Ink::Text, 13.0).anchored(Anchor::Start),
    );
}
