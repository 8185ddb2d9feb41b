//! A scene as an SVG document.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::{Anchor, FORMS, Ink, Pixel, Scene, Shape};

const TEXT: f64 = 14.0;
const ROW: f64 = 24.0;
const MARGIN: f64 = 20.0;
/// The mean width of a character at size 1, generously.
const ADVANCE: f64 = 0.58;

/// The document, on light paper, with the title above and the legend below.
pub fn svg(scene: &Scene) -> String {
    let title = title(scene);
    let top = if title.is_empty() { 0.0 } else { ROW * title.len() as f64 + 12.0 };
    let (legend, bottom) = legend(scene, top + scene.height);
    let (width, height, inner) = (scene.width, top + scene.height + bottom, scene.height);
    let [shapes, title, legend] =
        [&scene.shapes, &title, &legend].map(|shapes| shapes.iter().map(element).join("\n"));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="DejaVu Sans, Verdana, sans-serif" stroke-linejoin="round" stroke-linecap="round" fill-rule="evenodd">
<title>{}</title>
<rect width="{width}" height="{height}" fill="{}"/>
<svg y="{top}" width="{width}" height="{inner}">
{shapes}
</svg>
{title}
{legend}
</svg>
"#,
        escape(&scene.title),
        Ink::Paper.colour(),
    )
}

/// The title, broken into lines that fit.
fn title(scene: &Scene) -> Vec<Shape> {
    let size = TEXT + 2.0;
    let room = ((scene.width - 2.0 * MARGIN) / (size * ADVANCE)) as usize;
    let words = scene.title.split_whitespace().map(String::from);
    let lines = words.coalesce(|line, word| match line.width() + word.width() < room {
        true => Ok(format!("{line} {word}")),
        false => Err((line, word)),
    });
    let at = |row: usize| [scene.width / 2.0, ROW * (row + 1) as f64];
    lines.enumerate().map(|(row, line)| Shape::label(at(row), line, Ink::Text, size)).collect()
}

/// The legend laid out in rows from `top`, and its height.
fn legend(scene: &Scene, top: f64) -> (Vec<Shape>, f64) {
    let (mut shapes, mut x, mut y) = (Vec::new(), MARGIN, top + ROW * 0.75);
    for key in &scene.legend {
        let width = 36.0 + key.text.width() as f64 * TEXT * ADVANCE;
        if x > MARGIN && x + width > scene.width {
            (x, y) = (MARGIN, y + ROW);
        }
        shapes.push(Shape::Mark { at: [x + 7.0, y], form: key.form, size: 6.5, ink: key.ink, filled: true });
        shapes.push(Shape::label([x + 20.0, y], &key.text, Ink::Text, TEXT).anchored(Anchor::Start));
        x += width;
    }
    (shapes, if scene.legend.is_empty() { 0.0 } else { y + ROW - top })
}

fn element(shape: &Shape) -> String {
    let paper = Ink::Paper.colour();
    match shape {
        Shape::Area { rings, ink, opacity } => {
            format!(r#"<path d="{}" fill="{}" opacity="{opacity}"/>"#, path(rings, "Z"), ink.colour())
        }
        Shape::Lines { paths, ink, width, opacity, dashed } => format!(
            r#"<path d="{}" fill="none" stroke="{}" stroke-width="{width}" opacity="{opacity}"{}/>"#,
            path(paths, ""),
            ink.colour(),
            if *dashed { r#" stroke-dasharray="7 6""# } else { "" },
        ),
        Shape::Mark { at, form, size, ink, filled } => {
            let (fill, stroke, width) = match filled {
                true => (ink.colour(), paper, (size * 0.45).min(3.0)),
                false => ("none".into(), ink.colour(), 2.0),
            };
            format!(
                r#"<path d="{}" transform="translate({}) scale({size:.2})" fill="{fill}" stroke="{stroke}" stroke-width="{:.3}" paint-order="stroke"/>"#,
                FORMS[form % FORMS.len()],
                pair(*at),
                width / size,
            )
        }
        Shape::Label { at: [x, y], text, size, ink, anchor, bold } => format!(
            r#"<text x="{x:.1}" y="{:.1}" font-size="{size:.1}" fill="{}" text-anchor="{}"{}{}>{}</text>"#,
            y + 0.36 * size,
            ink.colour(),
            format!("{anchor:?}").to_lowercase(),
            if *bold { r#" font-weight="bold""# } else { "" },
            match ink {
                Ink::Paper => String::new(),
                _ =>
                    format!(r#" stroke="{paper}" stroke-width="3" stroke-opacity="0.8" paint-order="stroke""#),
            },
            escape(text),
        ),
    }
}

fn pair(at: Pixel) -> String {
    let [x, y] = at.map(|x| (x * 10.0).round() / 10.0);
    format!("{x} {y}")
}

/// Path data, without the points that round to the one before.
fn path(parts: &[Vec<Pixel>], end: &str) -> String {
    let part = |points: &Vec<Pixel>| format!("M{}{end}", points.iter().copied().map(pair).dedup().join(" "));
    parts.iter().filter(|points| points.len() > 1).map(part).collect()
}

/// Text as XML character data. XML cannot hold most control characters at all.
fn escape(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let text = "<b>&\u{1}</text>";
        let mut scene = Scene::new(200.0, 100.0).titled(text);
        scene.add(Shape::label([9.0, 9.0], text, Ink::Text, 12.0));
        scene.key(Ink::Seat(1), 1, text);
        assert_eq!(svg(&scene).matches("&lt;b&gt;&amp; &lt;/text&gt;").count(), 4);
        assert!(crate::png(&scene).unwrap().starts_with(b"\x89PNG"));
    }
}
