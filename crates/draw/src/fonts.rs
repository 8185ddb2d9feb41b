//! The fonts of a PNG image: a bundled one, so that it looks the same everywhere, and the system's for
//! any letter that it lacks. Those are not looked for until such a letter is met.

use std::sync::{Arc, LazyLock};

use resvg::usvg::fontdb::{Database, FaceInfo, Source, Style};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, FontdbResolver};

pub static FONTS: LazyLock<Fonts> = LazyLock::new(|| Fonts::new(Database::load_system_fonts));

/// A face has the same key in both resolvers, since the bundled faces come first in each.
pub struct Fonts {
    bundled: FontdbResolver,
    all: FontdbResolver,
}

fn bundled() -> Database {
    let mut fonts = Database::new();
    for data in [dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_source(Source::Binary(Arc::new(data)));
    }
    fonts
}

const BUNDLED_FACES: u64 = 2;

/// The first face that has a letter is used, so plain sans-serif faces go first.
fn rank(face: &FaceInfo) -> impl Ord + use<> {
    let name = &face.post_script_name;
    let is_sans = ["Sans", "Gothic", "Hei", "UI", "Loma"].iter().any(|word| name.contains(word));
    (face.style != Style::Normal, face.weight.0.abs_diff(400), face.monospaced, !is_sans, name.clone())
}

impl Fonts {
    fn new(load_others: fn(&mut Database)) -> Self {
        let all = move || {
            let (mut fonts, mut others) = (bundled(), Database::new());
            load_others(&mut others);
            let mut faces: Vec<FaceInfo> = others.faces().cloned().collect();
            faces.sort_by_cached_key(rank);
            for face in faces {
                fonts.push_face_info(face);
            }
            fonts
        };
        Self { bundled: FontdbResolver::new(bundled), all: FontdbResolver::new(all) }
    }
}

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        self.bundled.select_font(font)
    }

    fn select_fallback(&self, letter: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        self.bundled
            .select_fallback(letter, font, used)
            .or_else(|| self.all.select_fallback(letter, font, used))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        if key.0 < BUNDLED_FACES { self.bundled.load(key) } else { self.all.load(key) }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use resvg::usvg;

    use super::*;

    #[test]
    fn other_fonts_are_loaded_only_for_a_missing_letter_and_then_draw_it() {
        static LOADS: AtomicUsize = AtomicUsize::new(0);
        let fonts = Fonts::new(|fonts| {
            LOADS.fetch_add(1, Relaxed);
            fonts.load_font_data(dejavu::serif::regular().to_vec());
        });
        let glyph = |letter: char| {
            let svg = format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg"><text font-family="DejaVu Sans">{letter}</text></svg>"#
            );
            let resolvers = usvg::Resolvers { font: &fonts, ..usvg::Resolvers::default() };
            let tree = usvg::Tree::from_str(&svg, &usvg::Options::default(), &resolvers).unwrap();
            let usvg::Node::Text(text) = &tree.root().children()[0] else { panic!("it is text") };
            let glyph = &text.layouted()[0].positioned_glyphs[0];
            (glyph.id.0 > 0, LOADS.load(Relaxed))
        };
        assert_eq!(glyph('é'), (true, 0));
        // Of the DejaVu fonts, only the serif one has this italic mathematical A.
        assert_eq!(glyph('\u{1d434}'), (true, 1));
    }
}
