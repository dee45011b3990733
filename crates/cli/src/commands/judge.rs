//! `tilewright judge`: an online judge's input in, and exactly its output out.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::ValueEnum;
use tilewright::judge::{Format, Input};

use crate::exit::{CommandResult, Exit, Failure, warn};
use crate::{input, output, words};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct JudgeArgs {
    /// The judge's problem
    #[arg(ignore_case = true)]
    format: Problem,

    /// The judge's input, or `-` for standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Also draw each answer
    #[arg(long)]
    show: bool,

    /// Answer only this case, counted from 1
    #[arg(long, value_name = "N")]
    case: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Problem {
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

pub fn run(args: JudgeArgs) -> CommandResult {
    let format = args.format.to_possible_value().and_then(|it| Format::named(it.get_name()));
    let format = format.expect("the library knows each problem by this name");
    let input = Input::read(&input::name(&args.file), input::contents(&args.file)?)?;
    let mut out = output::stdout();
    let answered = answer(&args, format, &input, &mut out);
    // The answers before a faulty case come out before its message.
    let flushed = out.flush();
    if answered.is_err()
        && let Some(likely) = input.likely_format().filter(|&it| it != format)
        && let Some(other) =
            (Problem::value_variants().iter().filter_map(Problem::to_possible_value))
                .find(|it| Format::named(it.get_name()) == Some(likely))
    {
        warn(format_args!("this looks like the input of `tilewright judge {}`", other.get_name()));
    }
    answered?;
    flushed?;
    Ok(Exit::Answered)
}

fn answer(
    args: &JudgeArgs,
    format: Format,
    input: &Input,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (only, terminal) = (args.case.map(NonZeroUsize::get), args.show.then(output::terminal));
    let (mut number, mut lines) = (0, Vec::new());
    for case in input.cases(format) {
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
            writeln!(out, "{}", words::of_answer(&case.puzzle()?, &case.answer()?, terminal))?;
        }
        if only.is_some() {
            return Ok(());
        }
    }
    if let Some(line) = format.last_line(&lines).filter(|_| only.is_none()) {
        writeln!(out, "{line}")?;
    }
    only.map_or(Ok(()), |wanted| {
        let name = input::name(&args.file);
        Err(Failure::new(format!("there is no case {wanted}: {name} has {number}")))
    })
}
