//! Parity arguments, which no weights can make: the 35 hexominoes fill no rectangle, nor 25
//! T-tetrominoes a square.
//!
//! Colour the board as a chessboard or in stripes. If the black cells under a piece are the same
//! modulo `m` wherever it lies, and its copies are known, so are the black cells under them all.

use super::problem::pace;
use super::stock;
use crate::control::Control;
use crate::geometry::Placements;
use crate::{Cell, Limit, Puzzle};

const PATTERNS: [&str; 4] =
    ["as a chessboard", "in alternate rows", "in alternate columns", "in alternate layers"];

/// Why there is no tiling, if a pattern shows it. Every cell must be required.
pub(super) fn argument(
    puzzle: &Puzzle,
    list: &Placements,
    control: &Control,
) -> Result<Option<String>, Limit> {
    if list.required.contains(&false) {
        return Ok(None);
    }
    // What one placement of each piece covers, and what divides all the differences from that.
    let (mut samples, mut moduli) = (vec![None; list.stock.len()], [0; 4]);
    for placement in 0..list.len() {
        pace(control, placement)?;
        let black =
            black_cells(list.cell_sites(placement).iter().map(|&site| list.cells[site as usize]));
        let sample = *samples[list.piece(placement)].get_or_insert(black);
        moduli =
            [0, 1, 2, 3].map(|i| greatest_common_divisor(moduli[i], black[i].abs_diff(sample[i])));
    }
    let (stock, sizes) = stock::of_pieces(puzzle, list);
    let is_alone = samples.iter().flatten().count() == 1;
    let copies = |piece: usize| match stock[piece] {
        _ if is_alone => Some(list.cells.len() as u64 / u64::from(sizes[piece])),
        stock => stock.most.filter(|&most| most == stock.least).map(u64::from),
    };
    let on_board = black_cells(list.cells.iter().copied());
    Ok((0..PATTERNS.len()).find_map(|pattern| {
        let (mut modulus, mut covered) = (moduli[pattern], 0);
        for (piece, sample) in samples.iter().enumerate() {
            let black = sample.map_or(0, |sample| sample[pattern]);
            match copies(piece) {
                Some(copies) => covered += copies * u64::from(black),
                None => modulus = greatest_common_divisor(modulus, black),
            }
        }
        let (black, modulus) = (on_board[pattern], u64::from(modulus));
        let remainder = |number: u64| number.checked_rem(modulus).unwrap_or(number);
        let number = match (modulus, remainder(covered)) {
            (_, left) if left == remainder(black.into()) => return None,
            (0, all) => all.to_string(),
            (2, 0) => "an even number".to_owned(),
            (2, _) => "an odd number".to_owned(),
            (_, 0) => format!("a multiple of {modulus}"),
            (_, left) => format!("{left} more than a multiple of {modulus}"),
        };
        let pattern = PATTERNS[pattern];
        Some(format!("coloured {pattern}, the board has {black} black cells, and the pieces would cover {number}"))
    }))
}

/// For each pattern. Cell `[0, 0]` is black in all.
fn black_cells(cells: impl Iterator<Item = Cell>) -> [u32; 4] {
    cells.fold([0; 4], |counts, cell| {
        let [row, column, layer] = cell.coordinates();
        let places = [row + column + layer, row, column, layer];
        [0, 1, 2, 3].map(|i| counts[i] + u32::from(places[i] % 2 == 0))
    })
}

pub(super) fn greatest_common_divisor(one: u32, other: u32) -> u32 {
    if other == 0 { one } else { greatest_common_divisor(other, one % other) }
}
