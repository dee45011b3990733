//! A puzzle as a file of ours, as a problem for other solvers, or as pieces to make.

mod cells;
mod dlx;
mod lp;
mod problem;
mod stops;

use tilewright_format::{Syntax, write_burrtools, write_puzzle};
use tilewright_render::{Form, Sizes, Workpieces};

use self::cells::Objective;
use self::problem::Problem;
use tilewright_model::{Rule, Subject};

use crate::compile::MaxWeight;
use crate::plan::{Route, Task, route};
use crate::run::{Halt, Run};
use crate::verify::opb_model;
use crate::{Answer, Command, Document, Error, ErrorKind, Options, Puzzle};

/// A way to write a puzzle.
///
/// ```
/// use tilewright::{Command, Export, Reader, read_puzzle};
///
/// let puzzle = Reader::new().flag("board", "4x4").flag("piece", "T4").read_flags()?.into_puzzle();
/// let file = Export::toml().title("Four Ts").write(&puzzle)?;
/// assert_eq!(read_puzzle("four.toml", file)?, puzzle);
/// assert!(Export::lp().question(Command::Tile).write(&puzzle)?.contains("Subject To"));
/// # Ok::<(), tilewright::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Export {
    format: Format,
    title: Option<String>,
    question: Option<Command>,
    memory_limit: Option<u64>,
    sizes: Sizes,
    only: Option<String>,
    answer: Option<Answer>,
    is_mirrored: bool,
}

#[derive(Clone, Copy, Debug)]
enum Format {
    Keys(Syntax),
    Dlx,
    Lp,
    Opb,
    BurrTools,
    Stl,
    ThreeMf,
    Dxf,
    Svg,
}

impl Export {
    /// A puzzle file in TOML, which reads back to an equal puzzle.
    pub fn toml() -> Self {
        Self::of(Format::Keys(Syntax::Toml))
    }

    /// The same in JSON.
    pub fn json() -> Self {
        Self::of(Format::Keys(Syntax::Json))
    }

    /// Exact cover in the format of Knuth's DLX programs, with one solution for each tiling.
    pub fn dlx() -> Self {
        Self::of(Format::Dlx)
    }

    /// An integer program in the CPLEX format that HiGHS, SCIP and Gurobi read.
    pub fn lp() -> Self {
        Self::of(Format::Lp)
    }

    /// A pseudo-Boolean model in the OPB format, which [`veripb_proof`](crate::veripb_proof) speaks of.
    pub fn opb() -> Self {
        Self::of(Format::Opb)
    }

    /// A `.xmpuzzle` file, which BurrTools opens.
    pub fn burrtools() -> Self {
        Self::of(Format::BurrTools)
    }

    /// The pieces side by side as solids for a 3D printer, in binary STL. See [`Self::bytes`].
    pub fn stl() -> Self {
        Self::of(Format::Stl)
    }

    /// The same in 3MF, which keeps their names.
    pub fn three_mf() -> Self {
        Self::of(Format::ThreeMf)
    }

    /// Flat pieces side by side as outlines for a cutter, in DXF.
    pub fn dxf() -> Self {
        Self::of(Format::Dxf)
    }

    /// The same in SVG.
    pub fn svg() -> Self {
        Self::of(Format::Svg)
    }

    /// The format whose files have this ending, such as `toml` or `3mf`.
    pub fn named(ending: &str) -> Option<Self> {
        Some(match ending.to_lowercase().as_str() {
            "toml" => Self::toml(),
            "json" => Self::json(),
            "dlx" => Self::dlx(),
            "lp" => Self::lp(),
            "opb" => Self::opb(),
            "xmpuzzle" => Self::burrtools(),
            "stl" => Self::stl(),
            "3mf" => Self::three_mf(),
            "dxf" => Self::dxf(),
            "svg" => Self::svg(),
            _ => return None,
        })
    }

    fn of(format: Format) -> Self {
        let (title, question, memory_limit, sizes, only, answer) = Default::default();
        Self { format, title, question, memory_limit, sizes, only, answer, is_mirrored: false }
    }

    /// For solids and outlines, the side of a cell in millimetres. The default is 10, or what the puzzle's units say.
    /// Boxes with no unit and a side over 100 have no default, as their numbers may be lengths.
    pub fn cell(self, millimetres: impl Into<Option<f64>>) -> Self {
        Self { sizes: Sizes { cell: millimetres.into(), ..self.sizes }, ..self }
    }

    /// For those, the gap in millimetres between pieces that touch. The default is 0.2, but 0 for
    /// parts that are given by their lengths.
    pub fn clearance(self, millimetres: impl Into<Option<f64>>) -> Self {
        Self { sizes: Sizes { clearance: millimetres.into(), ..self.sizes }, ..self }
    }

    /// For those, one copy of this piece alone.
    pub fn only<'a>(self, piece: impl Into<Option<&'a str>>) -> Self {
        Self { only: piece.into().map(str::to_owned), ..self }
    }

    /// For those, the pieces where this answer has them: a packed sheet, or an assembly.
    pub fn answer(self, answer: impl Into<Option<Answer>>) -> Self {
        Self { answer: answer.into(), ..self }
    }

    /// Takes the title of the file that the puzzle was read from, and its hand: the pieces of a
    /// BurrTools file are then made as BurrTools makes them, and not as their mirror images.
    pub fn source(self, document: &Document) -> Self {
        // Its y is read as our row. But y runs up a page that is seen from above, and rows run down.
        Self { is_mirrored: document.problems() > 0, ..self.title(document.title()) }
    }

    /// The contents of the file, in any format.
    ///
    /// # Errors
    ///
    /// As for [`Self::write`].
    pub fn bytes(&self, puzzle: &Puzzle) -> Result<Vec<u8>, Error> {
        self.measured_bytes(puzzle).map(|(bytes, _)| bytes)
    }

    /// The same, and for solids and outlines a phrase that says how large they are.
    #[doc(hidden)]
    pub fn measured_bytes(&self, puzzle: &Puzzle) -> Result<(Vec<u8>, Option<String>), Error> {
        let made = |form, write: fn(&Workpieces) -> Result<Vec<u8>, Error>| {
            let pieces = self.workpieces(puzzle, form)?;
            Ok((write(&pieces)?, Some(pieces.measurements(form))))
        };
        match self.format {
            Format::Stl => made(Form::Solid, |pieces| Ok(pieces.stl())),
            Format::ThreeMf => made(Form::Solid, |pieces| Ok(pieces.three_mf())),
            Format::Dxf => made(Form::Outline, |pieces| Ok(pieces.dxf()?.into())),
            Format::Svg => made(Form::Outline, |pieces| Ok(pieces.svg()?.into())),
            _ => Ok((self.write(puzzle)?.into(), None)),
        }
    }

    fn workpieces(&self, puzzle: &Puzzle, form: Form) -> Result<Workpieces, Error> {
        let pieces = match (&self.answer, &self.only) {
            (Some(_), Some(_)) => Err(Error::new("make one piece or an answer's, not both")),
            (Some(answer), None) if answer.boards().len() > 1 => Err(Error::new(
                "the pieces of several boards would lie on each other; `draw` gives a picture of each board",
            )),
            (Some(answer), None) => {
                // With no memory for it, a proof's steps are passed over.
                let legality = crate::verify_with(puzzle, answer, &Options::new().memory_limit(0));
                legality.map_err(|fault| {
                    Error::new(format!("this is no right answer to the puzzle: {fault}"))
                })?;
                Workpieces::of_answer(
                    &puzzle.on_found_board(answer.fitting().and_then(|it| it.size)),
                    &answer.on_board(puzzle),
                    self.sizes,
                    form,
                )
            }
            (None, Some(name)) => {
                let piece = puzzle.pieces().iter().find(|piece| piece.name() == name);
                let piece = piece
                    .ok_or_else(|| Error::new(format!("{name:?} is no piece of the puzzle")))?;
                Workpieces::of_pieces(puzzle, [piece.clone().with_count(1)].iter(), self.sizes)
            }
            (None, None) => Workpieces::of_pieces(puzzle, puzzle.pieces().iter(), self.sizes),
        }?;
        Ok(if self.is_mirrored { pieces.mirrored() } else { pieces })
    }

    /// Gives a puzzle file this title.
    pub fn title<'a>(self, title: impl Into<Option<&'a str>>) -> Self {
        Self { title: title.into().map(str::to_owned), ..self }
    }

    /// Sets what an LP, OPB or DLX file asks. The default is to pack, but to tile for DLX and under `minimize`.
    pub fn question(self, question: impl Into<Option<Command>>) -> Self {
        Self { question: question.into(), ..self }
    }

    /// Refuses an LP, OPB or DLX file that needs more bytes than this. The default is as for a search.
    pub fn memory_limit(self, bytes: impl Into<Option<u64>>) -> Self {
        Self { memory_limit: bytes.into(), ..self }
    }

    /// The text of the file.
    ///
    /// # Errors
    ///
    /// The format cannot say a rule of the puzzle, or the file is past the memory limit.
    pub fn write(&self, puzzle: &Puzzle) -> Result<String, Error> {
        match self.format {
            Format::Keys(syntax) => Ok(write_puzzle(puzzle, self.title.as_deref(), syntax)),
            Format::BurrTools => write_burrtools(puzzle, self.title.as_deref()),
            Format::Stl | Format::ThreeMf => {
                Err(Error::new("STL and 3MF are not text: ask for their bytes"))
            }
            Format::Dxf => self.workpieces(puzzle, Form::Outline)?.dxf(),
            Format::Svg => self.workpieces(puzzle, Form::Outline)?.svg(),
            Format::Dlx if self.question == Some(Command::Pack) => {
                Err(Error::new("DLX has nothing to maximise: export a packing as lp"))
            }
            Format::Dlx => dlx::write(&self.problem(puzzle, Command::Tile, dlx::LONGEST_NAME)?),
            Format::Lp if puzzle.minimize().is_some() => {
                Ok(lp::write(&self.problem(puzzle, Command::Tile, usize::MAX)?))
            }
            Format::Lp => Ok(lp::write(&self.problem(puzzle, Command::Pack, usize::MAX)?)),
            Format::Opb => {
                opb_model(puzzle, self.asked(Command::Pack)? == Objective::Tile, &self.options())
            }
        }
    }

    fn asked(&self, usual: Command) -> Result<Objective, Error> {
        match self.question.unwrap_or(usual) {
            Command::Pack => Ok(Objective::Pack),
            Command::Tile => Ok(Objective::Tile),
            _ => Err(Error::new("an lp, opb or dlx file asks to pack or to tile")),
        }
    }

    fn options(&self) -> Options {
        Options::new().memory_limit(self.memory_limit)
    }

    fn problem(
        &self,
        puzzle: &Puzzle,
        usual: Command,
        longest_name: usize,
    ) -> Result<Problem, Error> {
        let task = match self.asked(usual)? {
            Objective::Pack => Task::Pack,
            Objective::Tile if matches!(self.format, Format::Dlx) => Task::ListTilings,
            Objective::Tile => Task::Tile,
        };
        let beyond_geometry =
            |rule: &&Rule| !Route::PackCells.honours(rule) && !Route::PackBoxes.honours(rule);
        let unwritable = match route(puzzle, task)? {
            Route::Bonuses => Some("bonus"),
            Route::Stow => (puzzle.rules().find(beyond_geometry).map(Rule::key))
                .or((!MaxWeight::new(puzzle).is_coarse_enough()).then_some("max_weight")),
            _ => puzzle.rules().find(|rule| rule.is_about_boards()).map(Rule::key),
        };
        if let Some(key) = unwritable {
            let message = format!("a model for another solver cannot honour `{key}`");
            return Err(Error::about(Subject::Key(key), message));
        }
        let (_, control) = Run::start(&self.options());
        let problem = match (
            self.asked(usual)?,
            puzzle.boxing().filter(|it| !it.lists_cells && Route::PackBoxes.honours_all(puzzle)),
        ) {
            (Objective::Pack, Some(boxing)) => stops::problem(puzzle, boxing, &control),
            (question, _) => cells::problem(puzzle, question, longest_name, &control),
        };
        problem.map_err(|halt| match halt {
            Halt::Error(error) => error,
            Halt::Limit(_) => {
                Error::new("the placements do not fit the memory limit").of_kind(ErrorKind::Memory)
            }
        })
    }
}
