//! A puzzle as a problem for other solvers.

mod cover;
mod dlx;
mod lp;

pub use dlx::export_dlx;
pub use lp::export_lp;

/// What is asked of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// The most value that fits.
    Pack,
    /// The ways to cover every required cell.
    Tile,
}
