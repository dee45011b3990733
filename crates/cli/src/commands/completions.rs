//! `tilewright completions`.

use clap_complete::Shell;

use crate::exit::{CommandResult, Exit};
use crate::output;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CompletionsArgs {
    /// The shell
    shell: Shell,
}

const EXAMPLES: &str = "\
Examples:
  tilewright completions bash > tilewright.bash
  tilewright completions zsh > _tilewright
  tilewright completions fish > tilewright.fish";

pub fn run(args: CompletionsArgs, mut program: clap::Command) -> CommandResult {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "tilewright", &mut script);
    output::print(&String::from_utf8_lossy(&script))?;
    Ok(Exit::Answered)
}
