//! Reads an answer's `certificate`, whose weights are laid out for people, into the `weights` step.
//!
//! Nothing here is trusted: the step is checked against the table as any other is.

use tilewright_model::proof::{Step, Weights};
use tilewright_model::{Cell, Certificate, Contact, Mark, Puzzle};

use crate::effort::{Checked, Effort};
use crate::exact::exact;
use crate::proof::{self, Bound, reduce};
use crate::spacing::Neighbours;
use crate::table::{self, Names, Sought};
use crate::verdict::{Rejection, require};

/// What a placement is worth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Worth {
    /// What its piece earns in a packing.
    Earnings,
    /// The required cells that it covers.
    RequiredCells,
}

/// The most that a packing is worth by these weights, whether it is symmetric or not.
#[exact]
pub(crate) fn bound(
    puzzle: &Puzzle,
    certificate: &Certificate,
    worth: Worth,
    effort: &Effort<'_>,
) -> Checked<Bound> {
    let step = Step::Weights(as_weights(puzzle, certificate)?);
    let question = Sought { is_tiling: worth == Worth::RequiredCells, symmetry: None };
    let Some((mut table, mut pinned)) = table::of_cells(puzzle, question, effort)? else {
        return Ok(Bound::Impossible);
    };
    if worth == Worth::RequiredCells {
        let cells = puzzle.pins().iter().flat_map(|pin| pin.cells());
        pinned = cells.filter(|&&cell| puzzle.board().mark(cell) == Mark::Free).count() as u64;
        (table, _) = reduce::cover(table);
    }
    Ok(proof::bound(&step, table, effort)?.plus(Bound::AtMost(pinned)))
}

#[exact]
pub(crate) fn as_weights(puzzle: &Puzzle, certificate: &Certificate) -> Checked<Weights> {
    let ([rows, columns, layers], grid) = (puzzle.board().size(), &certificate.cells);
    require!(
        grid.len() == layers
            && grid.iter().all(|layer| layer.len() == rows)
            && grid.iter().flatten().all(|row| row.len() == columns),
        "its cells are not a list of {layers} by {rows} by {columns} weights, as the board is"
    );
    let mut sites: Vec<_> = (0..).zip(grid.iter().flatten().flatten().copied()).collect();
    let (names, near) = (Names::new(puzzle), Neighbours::new(puzzle.board(), puzzle.spacing()));
    for (Contact { cells, weight }, number) in certificate.contacts.iter().zip(1..) {
        // No piece covers a cell outside the board, so such a cell plays no part.
        let inside = Vec::from_iter(cells.iter().copied().filter(|&it| names.cell(it).is_some()));
        let Some(&first) = inside.first() else { continue };
        let holds_all = |contact: &Vec<Cell>| inside.iter().all(|cell| contact.contains(cell));
        let site = match inside.iter().all(|&cell| cell == first) {
            true => names.cell(first),
            false => near
                .contacts(first)
                .map(Vec::from_iter)
                .find(holds_all)
                .and_then(|it| names.contact(it)),
        };
        let apart = || {
            Rejection::new(format!("the spacing lets two pieces cover cells of contact {number}"))
        };
        sites.push((site.ok_or_else(apart)?, *weight));
    }
    let (mut unmatched, pieces) = (certificate.pieces.clone(), puzzle.pieces().iter());
    let of_pieces = Vec::from_iter(pieces.map(|piece| unmatched.remove(piece.name()).unwrap_or(0)));
    if let Some(name) = unmatched.keys().next() {
        return Err(Rejection::new(format!("it weighs {name:?}, which is not a piece")).into());
    }
    let resources = (0..).zip(of_pieces.into_iter().chain(certificate.resources.iter().copied()));
    let pieces = resources.filter(|&(_, weight)| weight != 0).collect();
    Ok(Weights { scale: certificate.scale, sites, pieces, ..Weights::default() })
}
