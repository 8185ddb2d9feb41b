//! What a browser asks to see: the view it was last sent, panned and zoomed in pixels.
//!
//! The browser treats a view as opaque, so it needs no exact arithmetic to zoom without limit.

use partita_core::{Error, Result};
use partita_geometry::Number;
use partita_geometry::number::{from_f64, power_of_ten, ratio, rounded};
use serde::Deserialize;
use ts_rs::TS;

use crate::{Frame, Sheet, View};

/// The length of a pixel stays within this many powers of ten of 1, so that a click's text stays
/// within the limits on numbers.
const DEPTH: i32 = 250;

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export)]
pub struct Camera {
    /// `None` asks for a view of everything.
    pub view: Option<View>,
    /// What was at the offset p from the middle of `view` is now at `zoom` · p + `pan`.
    pub zoom: f64,
    pub pan: [f64; 2],
    pub width: f64,
    pub height: f64,
    /// Without it, the plane of the first two axes.
    #[serde(default)]
    #[ts(optional)]
    pub sheet: Option<Sheet>,
}

impl Camera {
    /// A camera on the same part of the plane, with no side longer than `most` pixels.
    pub fn reduced(&self, most: f64) -> Self {
        let scale = (most / self.width.max(self.height)).min(1.0);
        let [width, height] = [self.width, self.height].map(|side| (side * scale).round());
        Self { zoom: self.zoom * scale, pan: self.pan.map(|x| x * scale), width, height, ..self.clone() }
    }

    /// The view asked for, where `frame` is everything.
    pub fn view(&self, frame: impl FnOnce() -> Frame) -> Result<View> {
        let (width, height) = (self.width, self.height);
        let sheet = self.sheet.clone().unwrap_or_default();
        let blank = View { centre: Default::default(), pixel: Number(ratio(1, 1)), width, height, sheet };
        blank.check()?;
        let Some(old) = &self.view else {
            return Ok(View { sheet: blank.sheet, ..View::fit(&frame(), width, height) });
        };
        old.check()?;
        let zoom = from_f64(self.zoom).filter(|_| self.zoom > 0.0);
        let pixel = &*old.pixel / zoom.ok_or_else(|| Error::invalid("`zoom` must be positive"))?;
        let pixel =
            rounded(&pixel, &(&pixel / ratio(100_000, 1))).clamp(power_of_ten(-DEPTH), power_of_ten(DEPTH));
        let moved = |axis: usize, pixels: f64| {
            let centre = &*old.centre[axis] + from_f64(pixels.clamp(-1e9, 1e9)).unwrap_or_default() * &pixel;
            Number(rounded(&centre, &(&pixel / ratio(100, 1))))
        };
        let centre = [moved(0, -self.pan[0]), moved(1, self.pan[1])];
        Ok(View { centre, pixel: Number(pixel), ..blank })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_stays_under_the_pointer_through_sixty_orders_of_zoom() {
        let frame = Frame::around_floats([[0.0, 0.0], [1.0, 1.0]]);
        let (mut view, point) = (View::fit(&frame, 800.0, 600.0), [ratio(1, 3), ratio(2, 7)]);
        for _ in 0..60 {
            let [x, y] = view.place(&point);
            let pan = [(x - 400.0) * (1.0 - 10.0), (y - 300.0) * (1.0 - 10.0)];
            let camera =
                Camera { view: Some(view), zoom: 10.0, pan, width: 800.0, height: 600.0, sheet: None };
            view = camera.view(|| frame.clone()).unwrap();
            let [new_x, new_y] = view.place(&point);
            assert!((new_x - x).hypot(new_y - y) < 0.05);
        }
        assert!(*view.pixel < power_of_ten(-60));
    }
}
