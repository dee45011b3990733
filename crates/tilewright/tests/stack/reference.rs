//! The plain solver: lays every sheet on every picture, breadth first.

use std::collections::HashSet;
use std::convert::Infallible;

use tilewright::{Cell, Edge, Placement, Puzzle, Side};

/// Every legal sheet, with the index of its piece.
pub fn sheets(puzzle: &Puzzle) -> Vec<(usize, Placement)> {
    let mut sheets = Vec::new();
    let Ok(()) = tilewright_check::for_each_placement(puzzle, |piece, cells| {
        sheets.push((piece, Placement::new(puzzle.pieces()[piece].name(), cells.to_vec())));
        Ok::<(), Infallible>(())
    });
    sheets
}

/// The fewest sheets, on a grid of up to 128 edges.
///
/// It goes from the top down. A state is the edges that the sheets so far have settled, and the
/// copies used; a sheet may go underneath if it agrees with the picture on its other edges.
pub fn fewest(puzzle: &Puzzle) -> Option<u64> {
    let picture = puzzle.picture().unwrap();
    let (rows, columns) = (picture.rows() as i32, picture.columns() as i32);
    let cells = (0..=rows).flat_map(|row| (0..=columns).map(move |column| Cell::new(row, column)));
    let edges: Vec<_> = cells
        .flat_map(|cell| [(cell, Side::Top, Cell::new(1, 0)), (cell, Side::Left, Cell::new(0, 1))])
        .map(|(cell, side, step)| (Edge::new(cell, side), [cell, cell - step]))
        .collect();
    let mask = |holds: &dyn Fn(Edge, [Cell; 2]) -> bool| {
        assert!(edges.len() <= 128);
        edges.iter().fold(0u128, |mask, &(edge, sides)| mask << 1 | u128::from(holds(edge, sides)))
    };
    let drawn = mask(&|edge, _| picture.is_drawn(edge));
    let stamp = |(piece, sheet): (usize, Placement)| {
        let covered = |sides: [Cell; 2]| sides.iter().filter(|c| sheet.cells().contains(c)).count();
        (piece, mask(&|_, sides| covered(sides) > 0), mask(&|_, sides| covered(sides) == 1))
    };
    let stamps: Vec<_> = sheets(puzzle).into_iter().map(stamp).collect();

    let pieces = puzzle.pieces();
    let mut layer = vec![(0u128, vec![0; pieces.len()])];
    let mut seen: HashSet<_> = layer.iter().cloned().collect();
    for size in 0..=puzzle.max_sheets().map_or(u64::MAX, u64::from) {
        let mut next = Vec::new();
        for (settled, used) in layer {
            let has_enough = pieces.iter().zip(&used).all(|(piece, &n)| n >= piece.min_count());
            if drawn & !settled == 0 && has_enough {
                return Some(size);
            }
            for &(piece, touched, outline) in &stamps {
                let (least, most) = (pieces[piece].min_count(), pieces[piece].count());
                if (outline ^ drawn) & touched & !settled == 0 && most != Some(used[piece]) {
                    let mut used = used.clone();
                    used[piece] = (used[piece] + 1).min(most.unwrap_or(least));
                    if seen.insert((settled | touched, used.clone())) {
                        next.push((settled | touched, used));
                    }
                }
            }
        }
        if next.is_empty() {
            break;
        }
        layer = next;
    }
    None
}
