//! `tilewright draw`.

use std::io::Write;
use std::path::PathBuf;

use tilewright::{Answer, Puzzle};
use tilewright_model::Certificate;
use tilewright_render::{Terminal, weights_png, weights_svg, weights_text};

use crate::args::PuzzleArgs;
use crate::exit::{Exit, Failure, Outcome, warn};
use crate::report::{Format, OutputArgs, Report, for_a_person};
use crate::{input, output};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_missing_positional = true)]
pub struct Args {
    /// Show the weights of the answer's certificate as a heat map
    #[arg(long)]
    weights: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// A JSON answer of pack, tile or stack, or `-` for standard input
    #[arg(help_heading = None)]
    answer: PathBuf,

    #[command(flatten)]
    output: OutputArgs,
}

const EXAMPLES: &str = "\
Examples:
  tilewright pack --board 10x10 --piece 1x4 --certificate -o answer.json
  tilewright draw --board 10x10 --piece 1x4 answer.json
  tilewright draw --board 10x10 --piece 1x4 answer.json -o bars.png
  tilewright draw --board 10x10 --piece 1x4 answer.json --weights -o proof.svg";

pub fn run(args: Args) -> Outcome {
    let report = args.output.prepare()?;
    let puzzle = args.puzzle.load()?;
    let answer: Answer = input::json(&args.answer, "an answer")?;
    // A wrong answer is still drawn, since a picture is the quickest way to see what is wrong.
    if let Err(rejection) = tilewright::verify(&puzzle, &answer) {
        warn(format_args!("this is no right answer to the puzzle: {rejection}"));
    }
    if args.weights {
        let name = input::name(&args.answer);
        let missing = || Failure::new(format!("{name} has no weights: solve with --certificate"));
        draw_weights(&puzzle, answer.certificate().ok_or_else(missing)?, &report)?;
    } else if report.files().is_empty() {
        output::print(&for_a_person(&puzzle, &answer, output::terminal()))?;
    } else {
        report.save(&puzzle, &answer)?;
    }
    Ok(Exit::Answered)
}

fn draw_weights(puzzle: &Puzzle, weights: &Certificate, report: &Report) -> Result<(), Failure> {
    if report.files().is_empty() {
        return output::print(&weights_text(puzzle, weights, output::terminal()));
    }
    report.files().iter().try_for_each(|(format, file)| {
        file.replace(|out| match format {
            Format::Svg => out.write_all(weights_svg(puzzle, weights).as_bytes()),
            Format::Png => out.write_all(&weights_png(puzzle, weights)),
            Format::Json => output::write_json(out, weights),
            Format::Text => {
                out.write_all(weights_text(puzzle, weights, Terminal::PLAIN).as_bytes())
            }
        })
    })
}
