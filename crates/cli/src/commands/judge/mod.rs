//! `tilewright judge`: an online judge's input in, and exactly its output out.

mod boardcover;
mod boardcover2;
mod uva12113;

use std::io::{BufWriter, StdoutLock, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::ValueEnum;
use tilewright::{Answer, Error, Puzzle};
use tilewright_format::judge_format;
use tilewright_render::Terminal;

use crate::exit::{Exit, Failure, Outcome, warn};
use crate::report::for_a_person;
use crate::{input, output};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The judge's problem
    #[arg(ignore_case = true)]
    format: Format,

    /// The judge's input, or `-` for standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Also draw each answer
    #[arg(long)]
    show: bool,

    /// Answer this case alone, counted from 1
    #[arg(long, value_name = "N")]
    case: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// algospot BOARDCOVER: the number of tilings by L-trominoes
    Boardcover,
    /// algospot BOARDCOVER2: the most copies of a block that fit
    Boardcover2,
    /// UVa 12113: whether at most six 2x2 sheets draw a picture
    Uva12113,
}

const EXAMPLES: &str = "\
Examples:
  printf '1\\n2 4 2 2\\n....\\n...#\\n##\\n#.\\n' > input.txt
  tilewright judge boardcover2 < input.txt
  tilewright judge boardcover2 input.txt --case 1 --show";

pub fn run(args: Args) -> Outcome {
    let source = input::source(&args.file)?;
    let mut judge = Judge {
        name: input::name(&args.file),
        only: args.case.map(NonZeroUsize::get),
        terminal: args.show.then(output::terminal),
        out: output::stdout(),
    };
    let answered = match args.format {
        Format::Boardcover => boardcover::run(&source, &mut judge),
        Format::Boardcover2 => boardcover2::run(&source, &mut judge),
        Format::Uva12113 => uva12113::run(&source, &mut judge),
    };
    // The answers before a faulty case come out before its message.
    let flushed = judge.out.flush();
    if answered.is_err()
        && let Some(other) = judge_format(&source)
        && Format::from_str(other, false) != Ok(args.format)
    {
        warn(format_args!("this looks like the input of `tilewright judge {other}`"));
    }
    answered?;
    flushed?;
    Ok(Exit::Answered)
}

/// What the formats share: picking cases, and printing.
struct Judge {
    name: String,
    only: Option<usize>,
    /// Present when answers are to be drawn.
    terminal: Option<Terminal>,
    out: BufWriter<StdoutLock<'static>>,
}

impl Judge {
    /// Calls `answer` with each wanted case and its number, counted from 1.
    fn each<Case>(
        &mut self,
        cases: impl Iterator<Item = Result<Case, Error>>,
        mut answer: impl FnMut(&mut Self, usize, Case) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut number = 0;
        for case in cases {
            number += 1;
            let case = case?;
            if self.only == Some(number) {
                return answer(self, number, case);
            } else if self.only.is_none() {
                answer(self, number, case)?;
            }
        }
        self.only.map_or(Ok(()), |wanted| {
            Err(Failure::new(format!("there is no case {wanted}: {} has {number}", self.name)))
        })
    }

    /// Prints the judge's line for a case.
    fn line(&mut self, line: impl std::fmt::Display) -> Result<(), Failure> {
        Ok(writeln!(self.out, "{line}")?)
    }

    /// Under `--show`, draws the answer that `solve` gives.
    fn show(
        &mut self,
        puzzle: &Puzzle,
        solve: impl FnOnce() -> Result<Answer, Error>,
    ) -> Result<(), Failure> {
        match self.terminal {
            Some(terminal) => self.line(for_a_person(puzzle, &solve()?, terminal)),
            None => Ok(()),
        }
    }
}
