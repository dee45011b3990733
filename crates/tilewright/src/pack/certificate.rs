//! Weights for the whole puzzle, in the user's terms, that the verifier can check.

use tilewright_model::{Certificate, Contact};

use super::matching::best_matching;
use super::problem::Problem;
use super::relaxation::Relaxation;
use super::weights::Weights;
use crate::control::Control;
use crate::geometry::Placements;
use crate::{Mark, Puzzle};

/// Up to this many sites in all moves, a slower second cooling takes no time that a user would notice.
const MOST_ENTRIES_TO_POLISH: usize = 100_000;

/// Weights from one cooling, which stops early once they rule out a value of `floor`.
pub(super) fn quick_weights(problem: &Problem, floor: u64, control: &Control) -> Weights {
    weigh(problem, floor, false, control)
}

/// The best weights that are soon found.
pub(super) fn polished_weights(problem: &Problem, control: &Control) -> Weights {
    weigh(problem, 0, problem.sites.entries() <= MOST_ENTRIES_TO_POLISH, control)
}

/// A limit only makes the weights weaker.
fn weigh(problem: &Problem, floor: u64, polish: bool, control: &Control) -> Weights {
    if let Some(Ok((_, weights))) = best_matching(problem, control) {
        return weights;
    }
    let mut relaxation = Relaxation::new(problem);
    while !relaxation.is_cold()
        && relaxation.weights.bound(0) >= Some(floor)
        && relaxation.cool(problem, control).is_ok()
    {}
    if polish {
        let _ = relaxation.polish(problem, 10, control);
    }
    relaxation.weights
}

/// `weights` are for the problem whose moves are the placements.
pub(super) fn certificate(
    puzzle: &Puzzle,
    placements: &Placements,
    weights: &Weights,
) -> Certificate {
    let board = puzzle.board();
    let mut cells = vec![vec![vec![0; board.columns()]; board.rows()]; board.layers()];
    for (cell, &weight) in placements.cells.iter().zip(&weights.sites) {
        cells[cell.layer() as usize][cell.row() as usize][cell.column() as usize] = weight;
    }
    let contact = |site: usize| Contact {
        cells: placements
            .contact_cells(site)
            .filter(|&cell| board.mark(cell) != Mark::Blocked)
            .collect(),
        weight: weights.sites[site],
    };
    let contacts =
        (placements.cells.len()..placements.site_count()).filter(|&s| weights.sites[s] > 0);
    let pieces = puzzle.pieces().iter().zip(&weights.kinds).filter(|&(_, &weight)| weight != 0);
    Certificate {
        scale: weights.scale,
        cells,
        pieces: pieces.map(|(piece, &weight)| (piece.name().to_owned(), weight)).collect(),
        contacts: contacts.map(contact).collect(),
    }
}
