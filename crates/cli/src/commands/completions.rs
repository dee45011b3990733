//! `tilewright completions`.

use clap_complete::Shell;

use crate::exit::{Exit, Outcome};
use crate::output;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell
    shell: Shell,
}

const EXAMPLES: &str = "\
Examples:
  tilewright completions bash > tilewright.bash
  tilewright completions zsh > _tilewright
  tilewright completions fish > tilewright.fish";

pub fn run(args: Args, mut program: clap::Command) -> Outcome {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "tilewright", &mut script);
    output::print(&String::from_utf8_lossy(&script))?;
    Ok(Exit::Answered)
}
