//! The `tilewright` program.

fn main() -> std::process::ExitCode {
    // On Windows it is the program that expands `*.json`.
    tilewright_cli::run(wild::args_os().collect()).into()
}
