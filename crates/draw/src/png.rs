//! A scene as a PNG image.

use partita_core::{Error, Result};
use resvg::{tiny_skia, usvg};

use crate::fonts::FONTS;
use crate::{Scene, svg};

/// Image pixels to a scene pixel.
const DENSITY: f32 = 1.5;

pub fn png(scene: &Scene) -> Result<Vec<u8>> {
    let failed =
        |cause: &dyn std::fmt::Display| Error::impossible(format!("the picture cannot be drawn: {cause}"));
    let resolvers = usvg::Resolvers { font: &*FONTS, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(&svg(scene), &usvg::Options::default(), &resolvers)
        .map_err(|error| failed(&error))?;
    let size = tree.size().to_int_size().scale_by(DENSITY);
    let image = size.and_then(|size| tiny_skia::Pixmap::new(size.width(), size.height()));
    let mut image = image.ok_or_else(|| failed(&"it has no size"))?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(DENSITY, DENSITY), &mut image.as_mut());
    image.encode_png().map_err(|error| failed(&error))
}
