//! The commands, one to a file.

mod apart;
mod batch;
mod completions;
mod count;
mod draw;
mod examples;
mod export;
mod fit;
mod judge;
mod merge;
mod pack;
mod pieces;
mod serve;
mod stack;
mod tile;
mod verify;

use crate::exit::{Exit, Outcome};
use crate::output;

// Deferred, so that a run builds the arguments of its own command alone.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Fit the most pieces, or the most value, on a board
    Pack(pack::Args),
    /// Cover a board exactly, perhaps at the least cost, or say why that is impossible
    Tile(tile::Args),
    /// Find the smallest board that holds the pieces, or that they tile
    Fit(fit::Args),
    /// Count the ways to cover a board
    Count(count::Args),
    /// Count the assemblies that can be slid apart, and give the moves for the hardest
    Apart(apart::Args),
    /// Add up the shards of `count` or `apart`
    Merge(merge::Args),
    /// Find the fewest sheets that draw a picture
    Stack(stack::Args),
    /// Answer a puzzle on each line of a file, on all cores
    Batch(batch::Args),
    /// Draw a puzzle on a local page, and watch it being solved
    Serve(serve::Args),
    /// Check a saved answer, and say what its certificate proves
    Verify(verify::Args),
    /// Show a saved answer as text or as a picture
    Draw(draw::Args),
    /// Write a puzzle for other tools, or its pieces for a printer or a cutter
    Export(export::Args),
    /// Answer an online judge's input, exactly as the judge expects
    Judge(judge::Args),
    /// Show the built-in pieces and sets, or the pieces of a puzzle
    Pieces(pieces::Args),
    /// List the built-in puzzles, or print one as a file
    Examples(examples::Args),
    /// Print the JSON Schema of a puzzle file, for editors
    #[command(after_help = "Examples:\n  tilewright schema > puzzle.schema.json")]
    Schema,
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Command {
    /// `program` describes all commands and their flags.
    pub fn run(self, program: fn() -> clap::Command) -> Outcome {
        match self {
            Self::Pack(args) => pack::run(args),
            Self::Tile(args) => tile::run(args),
            Self::Fit(args) => fit::run(args),
            Self::Count(args) => count::run(args),
            Self::Apart(args) => apart::run(args),
            Self::Merge(args) => merge::run(args),
            Self::Stack(args) => stack::run(args),
            Self::Batch(args) => batch::run(args),
            Self::Schema => output::print(&tilewright::schema()).map(|()| Exit::Answered),
            Self::Serve(args) => serve::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Draw(args) => draw::run(args),
            Self::Export(args) => export::run(args),
            Self::Judge(args) => judge::run(args),
            Self::Pieces(args) => pieces::run(args),
            Self::Examples(args) => examples::run(args),
            Self::Completions(args) => completions::run(args, program()),
        }
    }
}
