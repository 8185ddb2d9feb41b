//! Every question that partita answers, each as a [`Request`] with its response.
//!
//! The command line, Python and the server only translate: they fill in a request, supply its
//! subject and a budget, and show the response. Nothing here touches a file, a socket or a terminal.
//!
//! ```
//! use partita_app::voronoi::BestRequest;
//! use partita_app::{FileFormat, Request, Subject};
//! use partita_core::{Budget, json};
//!
//! let position = Subject::from_text(r#"{"board": {"box": [1]}, "sites": [[[0.25]], []]}"#, &Budget::default())?;
//! let request: BestRequest = json::read(r#"{"gap": 0.001}"#)?;
//! let response = request.answer(&position, &Budget::new(0))?;
//! assert!((response.best.area - 0.75).abs() < 0.001);
//! assert!(BestRequest::file(&position, &response, FileFormat::Svg)?.is_some());
//! # Ok::<(), partita_core::Error>(())
//! ```

pub mod arrangement;
pub mod game;
pub mod give_take;
mod request;
pub mod sites;
mod verify;
pub mod voronoi;

pub use request::{FileFormat, Request, Subject};
pub use verify::VerifyRequest;
