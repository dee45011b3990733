//! `tilewright draw`.

use std::path::PathBuf;

use tilewright::{Answer, Certificate, Command, Drawing, Export, Placement, Puzzle, Terminal};

use crate::args::PuzzleArgs;
use crate::exit::{CommandResult, Exit, Failure, warn};
use crate::report::{OutputArgs, Report};
use crate::{input, output};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "tilewright draw [OPTIONS] [PUZZLE] [ANSWER]")]
pub struct DrawArgs {
    /// Show the weights of the answer's certificate as a heat map
    #[arg(long)]
    weights: bool,

    /// Take ANSWER as a list of sheets, bottom first, and print the picture that they draw
    #[arg(long, conflicts_with = "weights")]
    sheets: bool,

    /// Draw a stack's picture after each sheet
    #[arg(long, conflicts_with = "weights")]
    steps: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// A JSON answer of pack, tile, fit, stack or apart, or `-` for standard input; without one, the puzzle itself is drawn
    #[arg(help_heading = None)]
    answer: Option<PathBuf>,

    #[command(flatten)]
    output: OutputArgs,
}

const EXAMPLES: &str = "\
Examples:
  tilewright examples backpack | tilewright draw -
  tilewright pack --board 10x10 --piece 1x4 --certificate -o answer.json
  tilewright draw --board 10x10 --piece 1x4 answer.json
  tilewright draw --board 10x10 --piece 1x4 answer.json -o bars.png
  tilewright draw --board 10x10 --piece 1x4 answer.json --weights -o proof.svg
  printf '2x2 0,0\\nL3 1,1 ##/.#\\n' > sheets.txt
  tilewright draw --board 4x4 --piece 2x2 --piece L3 --sheets sheets.txt";

pub fn run(mut args: DrawArgs) -> CommandResult {
    let report = args.output.prepare(false)?.with_steps(args.steps);
    if args.answer.is_none()
        && !args.puzzle.has_file_and_board()
        && !(args.sheets || args.weights || args.steps)
    {
        return draw_puzzle(&args.puzzle.load()?, &report).map(|()| Exit::Answered);
    }
    let path = args.puzzle.answer_path(args.answer)?;
    if args.sheets {
        let puzzle = args.puzzle.load()?;
        let sheets =
            tilewright::read_sheets(&input::name(&path), input::contents(&path)?, puzzle.pieces())?;
        return draw_sheets(&puzzle, sheets, args.steps, &report).map(|()| Exit::Answered);
    }
    if args.weights {
        input::refuse_if_output(&path)?;
    }
    let answer: Answer = input::saved(&path)?;
    let puzzle = args.puzzle.load_for(&answer)?;
    if puzzle.picture().is_none() && answer.command() == Some(Command::Stack) {
        let sheets = answer.placements().to_vec();
        return draw_sheets(&puzzle, sheets, args.steps, &report).map(|()| Exit::Answered);
    }
    if puzzle.picture().is_none() && args.steps && answer.moves().is_empty() {
        return Err(Failure::new("--steps draws a stack: give its picture, or add --sheets"));
    }
    // A wrong answer is still drawn, since a picture is the quickest way to see what is wrong.
    // With no memory for it, a proof's steps are passed over: they can take longer than the search.
    let legality = tilewright::Options::new().memory_limit(0);
    if let Err(rejection) = tilewright::verify_with(&puzzle, &answer, &legality) {
        warn(format_args!("this is no right answer to the puzzle: {rejection}"));
    }
    if args.weights {
        let name = input::name(&path);
        let missing = || Failure::new(format!("{name} has no weights: solve with --certificate"));
        draw_weights(&puzzle, answer.certificate().ok_or_else(missing)?, &report)?;
    } else if !report.has_files() {
        output::print(&report.text(&puzzle, &answer, output::terminal()))?;
    } else {
        report.save(&puzzle, &answer)?;
    }
    Ok(Exit::Answered)
}

fn draw_puzzle(puzzle: &Puzzle, report: &Report) -> Result<(), Failure> {
    let drawing = Drawing::of_puzzle(puzzle);
    let text = |terminal| {
        drawing.text(terminal) + "\n" + &tilewright::draw_pieces(puzzle.pieces(), terminal)
    };
    give(puzzle, &drawing, text, report)
}

fn draw_weights(puzzle: &Puzzle, weights: &Certificate, report: &Report) -> Result<(), Failure> {
    let drawing = Drawing::of_weights(puzzle, weights);
    if !report.has_files() {
        return output::print(&drawing.text(output::terminal()));
    }
    let json = || serde_json::to_string(weights).expect("a certificate is plain data") + "\n";
    report.write(&drawing, || drawing.text(Terminal::PLAIN), |file| file.write(json()))
}

/// Prints the bare drawing, which `stack` reads. Its rows are closed by `#`, as the judge's are.
fn draw_sheets(
    grid: &Puzzle,
    sheets: Vec<Placement>,
    steps: bool,
    report: &Report,
) -> Result<(), Failure> {
    let (puzzle, stack) = tilewright::lay_sheets(grid, sheets)?;
    let drawing = Drawing::of_steps(&puzzle, &stack);
    let text = |terminal| match puzzle.picture().filter(|_| !steps) {
        Some(picture) => picture.to_rows().join("#\n") + "#\n",
        None => drawing.text(terminal),
    };
    give(&puzzle, &drawing, text, report)
}

/// Prints the text, or saves the drawing; a `.json` file gets the whole puzzle.
fn give(
    puzzle: &Puzzle,
    drawing: &Drawing<'_>,
    text: impl Fn(Terminal) -> String,
    report: &Report,
) -> Result<(), Failure> {
    if !report.has_files() {
        return output::print(&text(output::terminal()));
    }
    report.write(
        drawing,
        || text(Terminal::PLAIN),
        |file| file.write(Export::json().write(puzzle)?),
    )
}
