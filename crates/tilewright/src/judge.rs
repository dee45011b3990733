//! The inputs of online judges, and exactly the lines that they expect.
//!
//! ```
//! use tilewright::judge::{Format, Input};
//!
//! let input = Input::read("input.txt", "1\n2 3\n...\n...\n")?;
//! for case in input.cases(Format::Boardcover) {
//!     assert_eq!(case?.line()?, "2");
//! }
//! # Ok::<(), tilewright::Error>(())
//! ```

use std::sync::{Arc, OnceLock};
use std::{fmt, iter};

use tilewright_format::{
    Source, Uva12113Case, boardcover_cases, boardcover2_cases, decode, judge_format, region_cases,
    uva12113_cases,
};

use crate::stack::Stacker;
use crate::{Answer, Command, Error, ErrorKind, Options, Picture, Piece, Puzzle, Status};
use tilewright_model::Solution;

/// A judge's problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// algospot BOARDCOVER: the number of tilings by L-trominoes.
    Boardcover,
    /// algospot BOARDCOVER2: the most copies of a block that fit, turned but never flipped.
    Boardcover2,
    /// UVa 12113: whether at most six 2x2 sheets draw a picture.
    Uva12113,
    /// Advent of Code 2025, day 12: whether the listed pieces fit in each region, turned and flipped.
    Aoc2025Day12,
}

impl Format {
    /// By the name that the program gives it: `boardcover`, `boardcover2`, `uva12113` or `aoc2025-12`.
    pub fn named(name: &str) -> Option<Self> {
        match name.to_lowercase().as_str() {
            "boardcover" => Some(Self::Boardcover),
            "boardcover2" => Some(Self::Boardcover2),
            "uva12113" => Some(Self::Uva12113),
            "aoc2025-12" => Some(Self::Aoc2025Day12),
            _ => None,
        }
    }

    /// The line that follows those of all cases, if the judge wants one.
    pub fn last_line(self, lines: &[String]) -> Option<String> {
        (self == Self::Aoc2025Day12)
            .then(|| lines.iter().filter(|&line| line == "yes").count().to_string())
    }
}

/// The text of a judge's input.
#[derive(Clone, Debug)]
pub struct Input(Source);

impl Input {
    /// Takes the contents of a file. Errors call it `name`.
    pub fn read(name: &str, contents: impl AsRef<[u8]>) -> Result<Self, Error> {
        decode(name, contents.as_ref()).map(Self)
    }

    /// The problem that the input looks to be for, if any.
    pub fn likely_format(&self) -> Option<Format> {
        judge_format(&self.0).and_then(Format::named)
    }

    /// The cases, read one at a time and not yet solved. An error is the last item.
    pub fn cases(&self, format: Format) -> impl Iterator<Item = Result<Case, Error>> {
        let questions: Box<dyn Iterator<Item = Result<CaseKind, Error>>> = match format {
            Format::Boardcover => {
                Box::new(boardcover_cases(&self.0).map(|case| case.map(CaseKind::Count)))
            }
            Format::Boardcover2 => Box::new(
                boardcover2_cases(&self.0).map(|case| Ok(CaseKind::Pack(case?, Box::default()))),
            ),
            Format::Aoc2025Day12 => match region_cases(&self.0) {
                Ok(cases) => Box::new(cases.map(|case| case.map(CaseKind::Region))),
                Err(error) => Box::new(iter::once(Err(error))),
            },
            // Setting up the sheets takes longer than a case does, so all cases share them.
            Format::Uva12113 => match six_sheets() {
                Ok(sheets) => Box::new(
                    uva12113_cases(&self.0)
                        .map(move |case| Ok(CaseKind::Stack(case?, Arc::clone(&sheets)))),
                ),
                Err(error) => Box::new(iter::once(Err(error))),
            },
        };
        questions.zip(1..).map(|(question, number)| Ok(Case { number, question: question? }))
    }
}

/// One case of an input. Its searches have no time limit.
pub struct Case {
    number: usize,
    question: CaseKind,
}

enum CaseKind {
    Count(Puzzle),
    Region(Puzzle),
    /// With its packing, which both the line and the answer need.
    Pack(Puzzle, Box<OnceLock<Result<Answer, Error>>>),
    Stack(Uva12113Case, Arc<Stacker>),
}

impl Case {
    /// The number of the case, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// A remark on something odd in the case, safe to print.
    pub fn note(&self) -> Option<&str> {
        match &self.question {
            CaseKind::Stack(case, _) => case.stray.as_deref(),
            _ => None,
        }
    }

    /// The case as a puzzle.
    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        match &self.question {
            CaseKind::Count(puzzle) | CaseKind::Region(puzzle) | CaseKind::Pack(puzzle, _) => {
                Ok(puzzle.clone())
            }
            CaseKind::Stack(case, _) => with_six_sheets(case.picture.clone()),
        }
    }

    /// Solves the case, and gives the line that the judge expects, without its line break.
    pub fn line(&self) -> Result<String, Error> {
        let line = match &self.question {
            CaseKind::Count(puzzle) => crate::count(puzzle, &Options::new())?.count(),
            CaseKind::Region(puzzle) => {
                let status =
                    plain_status(puzzle).map_or_else(|| self.answer().map(|it| it.status()), Ok)?;
                (status != Status::Unknown)
                    .then(|| if status == Status::Solved { "yes" } else { "no" }.to_owned())
            }
            CaseKind::Pack(..) => {
                let answer = self.answer()?;
                answer.value().filter(|_| answer.status() == Status::Optimal).map(|n| n.to_string())
            }
            CaseKind::Stack(case, sheets) => {
                let is_possible = match case.stray {
                    Some(_) => Some(false),
                    None => sheets.is_possible(&case.picture).ok(),
                };
                let word = is_possible.map(|is_possible| if is_possible { "Yes" } else { "No" });
                word.map(|word| format!("Case {}: {word}", self.number))
            }
        };
        line.ok_or_else(|| {
            let message = format!("case {} needs more memory than there is", self.number);
            Error::new(message).of_kind(ErrorKind::Memory)
        })
    }

    /// The packing or the stack behind that line, or for a count one tiling.
    pub fn answer(&self) -> Result<Answer, Error> {
        match &self.question {
            CaseKind::Count(puzzle) | CaseKind::Region(puzzle) => {
                crate::tile(puzzle, &Options::new())
            }
            CaseKind::Pack(puzzle, packing) => {
                packing.get_or_init(|| crate::pack(puzzle, &Options::new())).clone()
            }
            CaseKind::Stack(case, _) if case.stray.is_some() => {
                let reason = "a stroke stands where no edge can be";
                Ok(Answer::new(Command::Stack, Solution::impossible(reason)))
            }
            CaseKind::Stack(case, _) => {
                crate::stack(&with_six_sheets(case.picture.clone())?, &Options::new())
            }
        }
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Case").field("number", &self.number).finish_non_exhaustive()
    }
}

/// Most regions are too small for their pieces' cells, or have a square to spare for each piece.
fn plain_status(region: &Puzzle) -> Option<Status> {
    let (board, pieces) = (region.board(), region.pieces());
    let total = |each: fn(&Piece) -> u128| {
        pieces.iter().map(|it| u128::from(it.min_count()) * each(it)).sum::<u128>()
    };
    let side = pieces.iter().flat_map(|piece| piece.shape().size()).max()?;
    if total(|piece| piece.shape().volume()) > board.volume() as u128 {
        return Some(Status::Impossible);
    }
    (total(|_| 1) <= (board.rows() / side * (board.columns() / side)) as u128)
        .then_some(Status::Solved)
}

fn six_sheets() -> Result<Arc<Stacker>, Error> {
    Stacker::new(&with_six_sheets(Picture::blank(4, 4)?)?, &Options::new()).map(Arc::new)
}

fn with_six_sheets(picture: Picture) -> Result<Puzzle, Error> {
    Puzzle::on_picture(picture).pieces(Piece::builtin("2x2")).max_sheets(6).build()
}
