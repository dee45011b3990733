//! Turns an engine's weights on sites into a certificate on the user's cells.

use tilewright_engine::pack::Weights;
use tilewright_model::{Certificate, Contact};

use super::placements::Compiled;
use crate::{Mark, Puzzle};

pub(crate) fn certificate(puzzle: &Puzzle, compiled: &Compiled, weights: &Weights) -> Certificate {
    let board = puzzle.board();
    let mut cells = vec![vec![vec![0; board.columns()]; board.rows()]; board.layers()];
    for (cell, &weight) in compiled.cells.iter().zip(&weights.sites) {
        cells[cell.layer() as usize][cell.row() as usize][cell.column() as usize] = weight;
    }
    let contact = |site: usize| Contact {
        cells: compiled
            .contact_cells(site)
            .filter(|&cell| board.mark(cell) != Mark::Blocked)
            .collect(),
        weight: weights.sites[site],
    };
    let contacts =
        (compiled.cells.len()..compiled.instance.site_count).filter(|&s| weights.sites[s] > 0);
    let pieces = puzzle.pieces().iter().zip(&weights.resources).filter(|&(_, &weight)| weight != 0);
    Certificate {
        scale: weights.scale,
        cells,
        pieces: pieces.map(|(piece, &weight)| (piece.name().to_owned(), weight)).collect(),
        resources: weights.resources[puzzle.pieces().len()..].to_vec(),
        contacts: contacts.map(contact).collect(),
    }
}
