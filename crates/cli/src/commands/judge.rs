//! `tilewright judge`: an online judge's input in, and exactly its output out.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::ValueEnum;
use tilewright::judge::{self, Input};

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
    /// Advent of Code 2025, day 12: whether each region holds its pieces, and then how many do
    #[value(name = "aoc2025-12")]
    Aoc,
}

const EXAMPLES: &str = "\
Examples:
  printf '1\\n2 4 2 2\\n....\\n...#\\n##\\n#.\\n' > input.txt
  tilewright judge boardcover2 < input.txt
  tilewright judge boardcover2 input.txt --case 1 --show";

impl Format {
    fn in_library(self) -> judge::Format {
        match self {
            Self::Boardcover => judge::Format::Boardcover,
            Self::Boardcover2 => judge::Format::Boardcover2,
            Self::Uva12113 => judge::Format::Uva12113,
            Self::Aoc => judge::Format::Aoc2025Day12,
        }
    }
}

pub fn run(args: Args) -> Outcome {
    let input = Input::read(&input::name(&args.file), input::contents(&args.file)?)?;
    let mut out = output::stdout();
    let answered = answer(&args, &input, &mut out);
    // The answers before a faulty case come out before its message.
    let flushed = out.flush();
    if answered.is_err()
        && let Some(likely) = input.likely_format().filter(|&it| it != args.format.in_library())
        && let Some(other) = Format::value_variants().iter().find(|it| it.in_library() == likely)
        && let Some(other) = other.to_possible_value()
    {
        warn(format_args!("this looks like the input of `tilewright judge {}`", other.get_name()));
    }
    answered?;
    flushed?;
    Ok(Exit::Answered)
}

fn answer(args: &Args, input: &Input, out: &mut impl Write) -> Result<(), Failure> {
    let (only, terminal) = (args.case.map(NonZeroUsize::get), args.show.then(output::terminal));
    let (mut number, mut lines) = (0, Vec::new());
    for case in input.cases(args.format.in_library()) {
        let case = case?;
        number = case.number();
        if only.is_some_and(|wanted| wanted != number) {
            continue;
        }
        case.note().iter().for_each(warn);
        let line = case.line()?;
        writeln!(out, "{line}")?;
        lines.push(line);
        if let Some(terminal) = terminal {
            writeln!(out, "{}", for_a_person(&case.puzzle()?, &case.answer()?, terminal))?;
        }
        if only.is_some() {
            return Ok(());
        }
    }
    if let Some(line) = args.format.in_library().last_line(&lines).filter(|_| only.is_none()) {
        writeln!(out, "{line}")?;
    }
    only.map_or(Ok(()), |wanted| {
        let name = input::name(&args.file);
        Err(Failure::new(format!("there is no case {wanted}: {name} has {number}")))
    })
}
