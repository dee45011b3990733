//! The commands. The six that search share `solve`, and each other has its own file.

mod batch;
mod completions;
mod draw;
mod examples;
mod export;
mod judge;
mod merge;
mod pieces;
mod serve;
mod solve;
mod verify;

use clap::ArgMatches;
use tilewright_service::Question;

use crate::exit::{CommandResult, Exit};
use crate::output;

// Deferred, so that a run builds the arguments of its own command alone.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Place the most pieces, or the most value, on a board
    #[command(args = solve::flags(Question::Pack), after_help = solve::help::PACK)]
    Pack(solve::SolveArgs),
    /// Find a way to cover a board exactly, or the cheapest way, or say why there is none
    #[command(args = solve::flags(Question::Tile), after_help = solve::help::TILE)]
    Tile(solve::SolveArgs),
    /// Find the smallest board that holds the pieces, or the fewest boards of a given size
    #[command(args = solve::flags(Question::Fit), after_help = solve::help::FIT)]
    Fit(solve::SolveArgs),
    /// Count the ways to cover a board
    #[command(args = solve::flags(Question::Count), after_help = solve::help::COUNT)]
    Count(solve::SolveArgs),
    /// Count the assemblies that can be slid apart, and give the moves for the hardest
    #[command(args = solve::flags(Question::Apart), after_help = solve::help::APART)]
    Apart(solve::SolveArgs),
    /// Add up the results of a `count` or an `apart` that was split with --shard
    Merge(merge::MergeArgs),
    /// Find the fewest overlapping sheets whose outlines draw a picture
    #[command(args = solve::flags(Question::Stack), after_help = solve::help::STACK)]
    Stack(solve::SolveArgs),
    /// Solve many puzzles, one on each line of a file, on all cores
    Batch(batch::BatchArgs),
    /// Draw a puzzle on a local page, and watch it being solved
    Serve(serve::ServeArgs),
    /// Check a saved answer, and say what its certificate proves
    Verify(verify::VerifyArgs),
    /// Show a puzzle or a saved answer as text or as a picture
    Draw(draw::DrawArgs),
    /// Write a puzzle for other tools, or its pieces for a printer or a cutter
    Export(export::ExportArgs),
    /// Answer an online judge's input, exactly as the judge expects
    Judge(judge::JudgeArgs),
    /// Show the built-in pieces and sets, or the pieces of a puzzle
    Pieces(pieces::PiecesArgs),
    /// List the built-in puzzles, or print one as a file
    Examples(examples::ExamplesArgs),
    /// Print the JSON Schema of a puzzle file, for editors
    #[command(after_help = "Examples:\n  tilewright schema > puzzle.schema.json")]
    Schema,
    /// Print a completion script for a shell
    Completions(completions::CompletionsArgs),
}

impl Command {
    /// `given` has the flags that were typed, and `program` describes all commands and their flags.
    pub fn run(self, given: &ArgMatches, program: fn() -> clap::Command) -> CommandResult {
        match self {
            Self::Pack(args) => solve::run(Question::Pack, args, given),
            Self::Tile(args) => solve::run(Question::Tile, args, given),
            Self::Fit(args) => solve::run(Question::Fit, args, given),
            Self::Count(args) => solve::run(Question::Count, args, given),
            Self::Apart(args) => solve::run(Question::Apart, args, given),
            Self::Merge(args) => merge::run(args),
            Self::Stack(args) => solve::run(Question::Stack, args, given),
            Self::Batch(args) => batch::run(args, given),
            Self::Schema => output::print(&tilewright::schema()).map(|()| Exit::Answered),
            Self::Serve(args) => serve::run(args),
            Self::Verify(args) => verify::run(args, given),
            Self::Draw(args) => draw::run(args),
            Self::Export(args) => export::run(args),
            Self::Judge(args) => judge::run(args),
            Self::Pieces(args) => pieces::run(args),
            Self::Examples(args) => examples::run(args),
            Self::Completions(args) => completions::run(args, program()),
        }
    }
}
