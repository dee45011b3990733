//! Checks a certificate's weights against every placement, and works out the bound they prove.
//!
//! The model's `Certificate` gives the argument.

use tilewright_model::{Cell, Certificate, Mark, Piece, Puzzle};

use crate::effort::{Checked, Effort};
use crate::exact::{Totals, exact};
use crate::forms::for_each_placement;
use crate::layout::{Layout, shown};
use crate::proof::Bound;
use crate::spacing::Neighbours;
use crate::table::{closed_cells, gcd};
use crate::verdict::{Rejection, require};

/// What a placement is worth.
#[derive(Clone, Copy)]
pub(crate) enum Worth {
    /// What its piece earns in a packing.
    Earnings,
    /// The required cells that it covers.
    RequiredCells,
}

#[exact]
impl Worth {
    fn of(self, puzzle: &Puzzle, piece: &Piece, cells: &[Cell]) -> u64 {
        let required = |cell: &&Cell| puzzle.board().mark(**cell) == Mark::Free;
        match self {
            Self::Earnings => puzzle.worth(piece) + puzzle.bonus(cells.iter().copied()),
            Self::RequiredCells => cells.iter().filter(required).count() as u64,
        }
    }
}

/// The most that a packing is worth by these weights.
#[exact]
pub(crate) fn bound(
    puzzle: &Puzzle,
    certificate: &Certificate,
    worth: Worth,
    effort: &Effort<'_>,
) -> Checked<Bound> {
    let scale = i128::from(certificate.scale);
    require!(scale > 0, "its scale is {scale}, and must be above 0");
    let pins = Layout::of_pins(puzzle)?;
    let closed = closed_cells(puzzle, puzzle.pins());
    let cells = cell_weights(puzzle, certificate)?;
    let contacts = Contacts::new(puzzle, certificate)?;
    let (pieces, mut total) = piece_weights(puzzle, certificate, pins.used())?;
    total += cells.iter().copied().map(i128::from).total();
    total += certificate.contacts.iter().map(|contact| i128::from(contact.weight)).total();

    // Every packing is worth its pins and a multiple of this.
    let mut step = 0;
    let mut places = Vec::new();
    for_each_placement(puzzle, |kind, covered| {
        let piece = &puzzle.pieces()[kind];
        effort.spend(covered.len())?;
        places.clear();
        places.extend(covered.iter().filter_map(|&cell| puzzle.board().index(cell)));
        if piece.count() == Some(pins.used()[kind]) || places.iter().any(|&place| closed[place]) {
            return Ok(());
        }
        let under = places.iter().map(|&place| i128::from(cells[place])).total();
        let paid = under + contacts.touched_by(&places) + pieces[kind];
        let earned = worth.of(puzzle, piece, covered);
        let owed = scale * i128::from(earned);
        require!(
            paid >= owed,
            "piece {:?} on cells {} pays {paid}, and must pay {owed}",
            piece.name(),
            covered.iter().map(|&cell| shown(puzzle, cell)).collect::<Vec<_>>().join(" ")
        );
        step = gcd(step, earned);
        Checked::Ok(())
    })?;

    if total < 0 {
        return Ok(Bound::Impossible);
    }
    let pinned = match worth {
        Worth::Earnings => pins.value(),
        Worth::RequiredCells => {
            let cells = puzzle.pins().iter().flat_map(|pin| pin.cells());
            cells.filter(|&&cell| puzzle.board().mark(cell) == Mark::Free).count() as u64
        }
    };
    let most = (total / scale) as u64;
    Ok(Bound::AtMost(most).rounded(step).plus(Bound::AtMost(pinned)))
}

/// The weight of each cell, in reading order.
fn cell_weights(puzzle: &Puzzle, certificate: &Certificate) -> Result<Vec<i64>, Rejection> {
    let [rows, columns, layers] = puzzle.board().size();
    let grid = &certificate.cells;
    require!(
        grid.len() == layers
            && grid.iter().all(|layer| layer.len() == rows)
            && grid.iter().flatten().all(|row| row.len() == columns),
        "its cells are not a list of {layers} by {rows} by {columns} weights, as the board is"
    );
    let weights: Vec<i64> = grid.iter().flatten().flatten().copied().collect();
    for (cell, &weight) in puzzle.board().cells().zip(&weights) {
        require!(weight >= 0, "cell {} has weight {weight}, below 0", shown(puzzle, cell));
    }
    Ok(weights)
}

/// The weight of each piece, and what those weights add to the total.
#[exact]
fn piece_weights(
    puzzle: &Puzzle,
    certificate: &Certificate,
    pinned: &[u32],
) -> Result<(Vec<i128>, i128), Rejection> {
    let mut unmatched = certificate.pieces.clone();
    let (mut weights, mut total) = (Vec::new(), 0);
    for (piece, &pinned) in puzzle.pieces().iter().zip(pinned) {
        let name = piece.name();
        let weight = i128::from(unmatched.remove(name).unwrap_or(0));
        let copies = if weight > 0 { piece.count() } else { Some(piece.min_count()) };
        let no_count =
            || Rejection::new(format!("piece {name:?} has a weight above 0 and no count"));
        total += weight * i128::from(copies.ok_or_else(no_count)?.saturating_sub(pinned));
        weights.push(weight);
    }
    match unmatched.keys().next() {
        Some(name) => Err(Rejection::new(format!("it weighs {name:?}, which is not a piece"))),
        None => Ok((weights, total)),
    }
}

/// The contacts of a certificate, by the cells that they hold.
struct Contacts<'a> {
    certificate: &'a Certificate,
    /// For each cell of the board; empty when there are no contacts.
    at: Vec<Vec<usize>>,
}

#[exact]
impl<'a> Contacts<'a> {
    fn new(puzzle: &Puzzle, certificate: &'a Certificate) -> Result<Self, Rejection> {
        let board = puzzle.board();
        let near = Neighbours::new(board, puzzle.spacing());
        let mut at =
            vec![Vec::new(); if certificate.contacts.is_empty() { 0 } else { board.volume() }];
        for (index, contact) in certificate.contacts.iter().enumerate() {
            let number = index + 1;
            require!(contact.weight >= 0, "contact {number} has a weight below 0");
            // No piece covers a cell outside the board, so such a cell plays no part.
            let mut inside: Vec<_> = (contact.cells.iter())
                .filter_map(|&cell| Some((cell, board.index(cell)?)))
                .collect();
            inside.sort_unstable();
            inside.dedup();
            for (before, &(cell, place)) in inside.iter().enumerate() {
                require!(
                    inside[..before].iter().all(|&(other, _)| near.of(cell).any(|it| it == other)),
                    "the spacing lets two pieces cover cells of contact {number}"
                );
                at[place].push(index);
            }
        }
        Ok(Self { certificate, at })
    }

    /// The weight of the contacts that hold any of these cells, each counted once.
    fn touched_by(&self, places: &[usize]) -> i128 {
        if self.at.is_empty() {
            return 0;
        }
        let mut touched: Vec<_> = places.iter().flat_map(|&place| &self.at[place]).collect();
        touched.sort_unstable();
        touched.dedup();
        touched.iter().map(|&&index| i128::from(self.certificate.contacts[index].weight)).total()
    }
}
