//! What all questions have in common.

use partita_core::{Budget, Result, Spelling};
use partita_draw::Scene;
use partita_games::{give_take, voronoi};
use partita_geometry::arrangement::Arrangement;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A question with its options.
pub trait Request: DeserializeOwned + Send + 'static {
    /// What it is asked about: a position, a game, a map, or `()`. It is kept apart from the options
    /// because it can be costly to make, so that a front end may keep one for many questions.
    type Subject: Send + Sync + 'static;
    /// Its JSON is the same in every front end.
    type Response: Serialize + Send + Sync + 'static;

    /// A search that runs out of budget responds with its best so far, or fails if a part says nothing.
    fn answer(&self, subject: &Self::Subject, budget: &Budget) -> Result<Self::Response>;

    /// The response with any options that it mentions written as a front end writes them.
    fn spelled(response: Self::Response, _: Spelling) -> Self::Response {
        response
    }

    /// The response as a picture, if it has one.
    fn picture(_: &Self::Subject, _: &Self::Response) -> Result<Option<Scene>> {
        Ok(None)
    }

    /// The response as a map layer, if it is about a map.
    fn layer(_: &Self::Subject, _: &Self::Response, _: partita_maps::Format) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }

    /// Who goes where, as CSV, if the response is about a map.
    fn assignments(_: &Self::Subject, _: &Self::Response) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }

    /// The bytes of a file of the response, if it has that form.
    fn file(
        subject: &Self::Subject,
        response: &Self::Response,
        format: FileFormat,
    ) -> Result<Option<Vec<u8>>> {
        match format {
            FileFormat::Layer(format) => Self::layer(subject, response, format),
            FileFormat::Assignments => Self::assignments(subject, response),
            _ => Self::picture(subject, response)?.map_or(Ok(None), |scene| format.image(&scene)),
        }
    }
}

/// What a response can be saved as, besides JSON.
#[derive(Clone, Copy, Debug)]
pub enum FileFormat {
    Svg,
    Png,
    Layer(partita_maps::Format),
    Assignments,
}

impl FileFormat {
    /// The format of an extension in lower case. The table of assignments, which is CSV too, has a longer one.
    pub fn of(extension: &str) -> Option<Self> {
        match extension {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            "assignments.csv" => Some(Self::Assignments),
            "geojson" => Some(Self::Layer(partita_maps::Format::Geojson)),
            "gpkg" => Some(Self::Layer(partita_maps::Format::Geopackage)),
            "csv" => Some(Self::Layer(partita_maps::Format::Csv)),
            _ => None,
        }
    }

    /// A scene in this format, if it is one of images.
    pub fn image(self, scene: &Scene) -> Result<Option<Vec<u8>>> {
        match self {
            Self::Svg => Ok(Some(partita_draw::svg(scene).into_bytes())),
            Self::Png => partita_draw::png(scene).map(Some),
            Self::Layer(_) | Self::Assignments => Ok(None),
        }
    }
}

/// A subject that is read from the text of one file.
pub trait Subject: Sized {
    /// It fails if the budget stops a long reading.
    fn from_text(text: &str, budget: &Budget) -> Result<Self>;
}

impl Subject for () {
    fn from_text(_: &str, _: &Budget) -> Result<Self> {
        Ok(())
    }
}

/// For a request that reads the text itself.
impl Subject for String {
    fn from_text(text: &str, _: &Budget) -> Result<Self> {
        Ok(text.into())
    }
}

impl Subject for Arrangement {
    fn from_text(text: &str, _: &Budget) -> Result<Self> {
        give_take::read::arrangement(text)
    }
}

impl Subject for give_take::Position {
    fn from_text(text: &str, budget: &Budget) -> Result<Self> {
        give_take::read::position(text, budget)
    }
}

impl Subject for voronoi::Position {
    fn from_text(text: &str, _: &Budget) -> Result<Self> {
        Self::read(text)
    }
}
