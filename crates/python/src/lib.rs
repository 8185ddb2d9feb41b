//! The native part of the Python package.
//!
//! It is private, and speaks JSON text: the same files and answers as the command line, so that exact
//! numbers stay exact. Only the environments send arrays. The typed interface is the Python code in `partita/`.

mod arena;
mod envs;
mod game;
mod questions;
mod response;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    /// The `partita` command, for a process that does nothing else.
    #[pyfunction]
    fn main(py: Python<'_>, line: Vec<OsString>, supervisor: Vec<PathBuf>) -> u8 {
        py.detach(|| partita::main(&line, Some(supervisor)))
    }

    /// The text of a file, read as the command line reads it.
    #[pyfunction]
    fn decode(name: &str, bytes: &[u8]) -> PyResult<String> {
        let text =
            partita_core::decode(bytes).whole().map_err(|error| crate::work::raised(error.within(name)))?;
        Ok(text.into_owned())
    }

    #[pymodule_export]
    use crate::arena::{Tournament, keep, play_games};
    #[pymodule_export]
    use crate::envs::{Batch, Episode};
    #[pymodule_export]
    use crate::game::{Game, preset_rules};
    #[pymodule_export]
    use crate::questions::{ask, study};
    #[pymodule_export]
    use crate::response::Response;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
