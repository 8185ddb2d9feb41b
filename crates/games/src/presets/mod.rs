//! Named rules.

mod geodesic;
mod give_take;
mod regions;
mod voronoi;

/// Rules with a name, offered on the command line and in the browser.
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    pub name: &'static str,
    pub title: &'static str,
    /// The rules object, as JSON.
    pub rules: &'static str,
}

/// Every preset. The first of each game is its default.
pub fn all() -> impl Iterator<Item = &'static Preset> {
    [regions::PRESETS, voronoi::PRESETS, geodesic::BOARDS, give_take::PRESETS].into_iter().flatten()
}

pub fn named(name: &str) -> Option<&'static Preset> {
    all().find(|preset| preset.name == name)
}
