//! A puzzle that has been read, and all that is made of one without a search.

use std::fs::File;
use std::io::Read;
use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tilewright::{
    Answer, Cell, Command, Document, Drawing, Export, MAX_INPUT_BYTES, Mark, Reader, Terminal,
};
use tilewright_service::Question;

use crate::errors::{Raising, from_json, to_json};

#[pyclass(frozen, module = "tilewright._native")]
pub struct Puzzle(pub Arc<Document>);

fn read_file(path: &str) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn question(name: &str) -> PyResult<Question> {
    from_json(&serde_json::Value::from(name).to_string())
}

#[pymethods]
impl Puzzle {
    /// Reads a file and flags for a command, or for an answer's. A name with no contents is a path.
    #[new]
    fn new(
        python: Python<'_>,
        name: Option<&str>,
        contents: Option<Vec<u8>>,
        flags: Vec<(String, String)>,
        command: &str,
        answer: Option<&str>,
    ) -> PyResult<Self> {
        let answer = answer.map(from_json::<Answer>).transpose()?;
        let question =
            answer.map_or_else(|| question(command), |it| Ok(Question::of_answer(&it)))?;
        let reader = question.reader(Reader::new().files(read_file));
        let reader = flags.iter().fold(reader, |reader, (name, value)| reader.flag(name, value));
        let document = python.detach(|| match (name, contents) {
            (Some(name), Some(contents)) => Ok(reader.read(name, contents)),
            (Some(path), None) => read_file(path).map(|contents| reader.read(path, contents)),
            (None, _) => Ok(reader.read_flags()),
        });
        let named = |error: std::io::Error| {
            std::io::Error::new(error.kind(), format!("{}: {error}", name.unwrap_or("")))
        };
        Ok(Self(Arc::new(document.map_err(named)?.raising()?)))
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes().to_vec()
    }

    fn size(&self) -> [usize; 3] {
        let board = self.0.puzzle().board();
        [board.rows(), board.columns(), board.layers()]
    }

    /// As JSON.
    fn placements(&self, python: Python<'_>) -> PyResult<String> {
        python.detach(|| tilewright::placements(self.0.puzzle()).map(|all| to_json(&all))).raising()
    }

    /// A byte for each cell by row, column and layer: 1 if it is blocked. Boxes with no cells have none.
    fn blocked(&self) -> Option<Vec<u8>> {
        let (puzzle, [rows, columns, layers]) =
            (self.0.puzzle(), self.size().map(|side| side as i32));
        let column = |row, column| (0..layers).map(move |layer| Cell::in_layer(row, column, layer));
        let cells = (0..rows).flat_map(|row| (0..columns).flat_map(move |it| column(row, it)));
        puzzle
            .lists_cells()
            .then(|| cells.map(|it| u8::from(puzzle.board().mark(it) == Mark::Blocked)).collect())
    }

    /// The puzzle or an answer as `txt`, `svg`, `png` or `csv`; or `summary`, or the `pieces` as text.
    fn draw(
        &self,
        python: Python<'_>,
        format: &str,
        answer: Option<&str>,
        weights: bool,
    ) -> PyResult<Vec<u8>> {
        let (puzzle, answer) = (self.0.puzzle(), answer.map(from_json::<Answer>).transpose()?);
        let drawing = match (&answer, answer.as_ref().and_then(Answer::certificate)) {
            (_, Some(certificate)) if weights => Drawing::of_weights(puzzle, certificate),
            _ if weights => {
                return Err(PyValueError::new_err(
                    "there are no weights: solve with certificate=True",
                ));
            }
            (Some(answer), _) => Drawing::of_answer(puzzle, answer),
            (None, _) => Drawing::of_puzzle(puzzle),
        };
        python.detach(|| match (format, &answer) {
            ("txt", _) => Ok(drawing.text(Terminal::PLAIN).into()),
            ("svg", _) => Ok(drawing.svg().into()),
            ("png", _) => Ok(drawing.png()),
            ("csv", _) => Ok(drawing.csv().unwrap_or_default().into()),
            ("pdf", _) => Ok(drawing.pdf()),
            ("cuts.csv", _) => {
                Ok(drawing.cuts_csv().or_else(|| drawing.csv()).unwrap_or_default().into())
            }
            ("pieces", _) => Ok(tilewright::draw_pieces(puzzle.pieces(), Terminal::PLAIN).into()),
            ("summary", Some(answer)) => Ok(tilewright::summary(puzzle, answer).into()),
            _ => Err(PyValueError::new_err(format!(
                "a drawing is txt, svg, png, pdf, csv or cuts.csv, not {format:?}"
            ))),
        })
    }

    /// The file, and for solids and outlines how large they are.
    fn export(
        &self,
        python: Python<'_>,
        format: &str,
        command: Option<&str>,
        sizes: (Option<f64>, Option<f64>),
        piece: Option<&str>,
        answer: Option<&str>,
    ) -> PyResult<(Vec<u8>, Option<String>)> {
        let unknown = || PyValueError::new_err(format!("there is no export {format:?}"));
        let command = command.map(|it| from_json::<Command>(&format!("{it:?}"))).transpose()?;
        let export = Export::named(format).ok_or_else(unknown)?.source(&self.0).question(command);
        let export = export.cell(sizes.0).clearance(sizes.1).only(piece);
        let export = export.answer(answer.map(from_json::<Answer>).transpose()?);
        python.detach(|| export.measured_bytes(self.0.puzzle())).raising()
    }

    fn veripb(&self, python: Python<'_>, answer: &str) -> PyResult<String> {
        let (answer, options) = (from_json(answer)?, tilewright::Options::new());
        python.detach(|| tilewright::veripb_proof(self.0.puzzle(), &answer, &options)).raising()
    }
}
