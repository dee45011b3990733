//! The native part of the Python package. Puzzles come in as files and flags, and answers cross as JSON.

mod batch;
mod errors;
mod job;
mod puzzle;
mod threads;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::exceptions::PyValueError;
    use pyo3::prelude::*;
    use tilewright::judge::{Format, Input};
    use tilewright::{Answer, Count, Piece, Saved, Terminal};

    use crate::errors::{Raising, to_json};
    #[pymodule_export]
    use crate::{batch::Batch, job::Job, puzzle::Puzzle};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the program, and gives its exit status.
    #[pyfunction]
    fn main(python: Python<'_>, words: Vec<OsString>) -> u8 {
        python.detach(|| tilewright_cli::run(words))
    }

    /// A saved answer as JSON, once it is found to be one.
    #[pyfunction]
    fn read_answer(name: &str, contents: &[u8]) -> PyResult<String> {
        Ok(to_json(&Answer::read(name, contents).raising()?))
    }

    /// The total of some shards, each a name and its contents.
    #[pyfunction]
    fn merge(shards: Vec<(String, Vec<u8>)>) -> PyResult<String> {
        let counts = shards.iter().map(|(name, contents)| Count::read(name, contents));
        let counts = counts.collect::<Result<Vec<_>, _>>().raising()?;
        let total = tilewright::merge(shards.iter().map(|(name, _)| name.as_str()).zip(&counts));
        Ok(to_json(&total.raising()?))
    }

    /// The lines that a judge expects.
    #[pyfunction]
    fn judge(
        python: Python<'_>,
        format: &str,
        name: &str,
        contents: &[u8],
    ) -> PyResult<Vec<String>> {
        let unknown = || PyValueError::new_err(format!("there is no judge {format:?}"));
        let (format, mut lines) = (Format::named(format).ok_or_else(unknown)?, Vec::new());
        for case in Input::read(name, contents).raising()?.cases(format) {
            lines.push(python.detach(|| case?.line()).raising()?);
            python.check_signals()?;
        }
        lines.extend(format.last_line(&lines));
        Ok(lines)
    }

    /// The name and the file of each built-in puzzle.
    #[pyfunction]
    fn examples() -> Vec<(&'static str, &'static str)> {
        tilewright_service::examples::ALL.iter().map(|it| (it.name, it.text)).collect()
    }

    /// A built-in piece or set as text, if there is one of this name; or every named piece.
    #[pyfunction]
    fn builtin_pieces(name: Option<&str>) -> Option<String> {
        let pieces = match name {
            Some(name) => {
                Piece::builtin(name).map(|it| vec![it]).or_else(|| Piece::builtin_set(name))?
            }
            None => Piece::builtin_names().filter_map(Piece::builtin).collect(),
        };
        Some(tilewright::draw_pieces(&pieces, Terminal::PLAIN))
    }

    /// The names of the settings that every search takes.
    #[pyfunction]
    fn limits() -> Vec<&'static str> {
        tilewright_service::FLAGS.iter().filter(|it| it.is_limit()).map(|it| it.name).collect()
    }

    /// The JSON Schema of a puzzle file.
    #[pyfunction]
    fn schema() -> String {
        tilewright::schema()
    }

    /// Replaces a file, once its successor is whole.
    #[pyfunction]
    fn save(path: std::path::PathBuf, contents: &[u8]) -> PyResult<()> {
        tilewright::OutputFile::new(path).and_then(|file| file.write(contents)).raising()
    }
}
