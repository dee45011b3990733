//! The reference for every grid. It lists layouts from the verifier's placements, and finds symmetries
//! by measuring distances between the cells' centres in real space.

use std::collections::BTreeSet;

use tilewright_check::{Neighbours, for_each_placement};

use crate::{Board, Cell, Grid, Mark, Placement, Puzzle, Wrap};

/// The piece and the sorted cells of each copy, sorted.
pub type Layout = Vec<(usize, Vec<Cell>)>;

pub fn as_layout(puzzle: &Puzzle, placements: &[Placement]) -> Layout {
    let piece = |name| puzzle.pieces().iter().position(|piece| piece.name() == name).unwrap();
    sorted(placements.iter().map(|it| (piece(it.piece()), it.cells().to_vec())).collect())
}

fn sorted(mut layout: Layout) -> Layout {
    layout.iter_mut().for_each(|(_, cells)| cells.sort_unstable());
    layout.sort_unstable();
    layout
}

/// Every legal packing, or none if there are too many to list quickly.
pub fn layouts(puzzle: &Puzzle) -> Option<Vec<Layout>> {
    let mut copies = Layout::new();
    let Ok(()) = for_each_placement(puzzle, |piece, cells| {
        copies.push((piece, cells.to_vec()));
        Ok::<_, std::convert::Infallible>(())
    });
    let neighbours = Neighbours::new(puzzle.board(), puzzle.spacing());
    let (mut all, mut next) = (vec![(0, as_layout(puzzle, puzzle.pins()))], 0);
    while let Some((first, layout)) = all.get(next).cloned() {
        let covered = layout.iter().flat_map(|(_, cells)| cells.iter().copied());
        let taken = BTreeSet::from_iter(covered.flat_map(|it| neighbours.of(it).chain([it])));
        for (index, (piece, cells)) in copies.iter().enumerate().skip(first) {
            let used = layout.iter().filter(|(other, _)| other == piece).count() as u32;
            if puzzle.pieces()[*piece].count().is_none_or(|count| used < count)
                && !cells.iter().any(|cell| taken.contains(cell))
            {
                all.push((index + 1, [&layout[..], &copies[index..=index]].concat()));
            }
        }
        next += 1;
        if all.len() > 3000 {
            return None;
        }
    }
    Some(all.into_iter().map(|(_, layout)| sorted(layout)).collect())
}

pub fn is_tiling(board: &Board, layout: &Layout) -> bool {
    let is_covered = |cell| layout.iter().any(|(_, cells)| cells.contains(&cell));
    board.free_cells().all(|cell| board.mark(cell) == Mark::Optional || is_covered(cell))
}

fn centre(grid: Grid, cell: Cell) -> [f64; 3] {
    let [row, column, layer] = cell.coordinates().map(f64::from);
    let height = 3f64.sqrt() / 2.0;
    // No distance within a layer is a multiple of this, so no symmetry tips a prism over.
    let thickness = std::f64::consts::E;
    match grid {
        Grid::Hex => [row * height, column / 2.0, layer * thickness],
        Grid::Triangle => {
            let thirds = if (cell.row() + cell.column()) % 2 == 0 { 2.0 } else { 1.0 };
            [(row + thirds / 3.0) * height, column / 2.0, layer * thickness]
        }
        Grid::Balls => [row + layer / 2.0, column + layer / 2.0, layer / 2f64.sqrt()],
        _ => [row, column, layer],
    }
}

/// The symmetries of a board without joined edges, as permutations of its free cells: all that keep distances.
fn isometries(board: &Board) -> Vec<Vec<usize>> {
    let cells = Vec::from_iter(board.free_cells());
    let distance = |one: usize, other: usize| {
        let [one, other] = [one, other].map(|index| centre(board.grid(), cells[index]));
        ((0..3).map(|i| (one[i] - other[i]).powi(2)).sum::<f64>() * 1e6).round()
    };
    let mut maps = vec![Vec::new()];
    for from in 0..cells.len() {
        let extended = maps.iter().flat_map(|map: &Vec<usize>| {
            let fits = |&to: &usize| {
                board.mark(cells[to]) == board.mark(cells[from])
                    && (0..from).all(|it| distance(it, from) == distance(map[it], to))
            };
            Vec::from_iter((0..cells.len()).filter(fits).map(|to| [&map[..], &[to]].concat()))
        });
        maps = extended.collect();
    }
    maps
}

/// Those of a flat board of squares with joined edges: turns and shifts that keep the joins.
fn wrapped_symmetries(board: &Board, wrap: Wrap) -> Vec<Vec<usize>> {
    let (cells, sides) = (Vec::from_iter(board.free_cells()), [board.rows(), board.columns()]);
    let sides = sides.map(|side| side as i32);
    let joined = [wrap != Wrap::LeftRight, wrap != Wrap::TopBottom];
    let mut maps = Vec::new();
    for turn in 0..if wrap == Wrap::Both && sides[0] == sides[1] { 8 } else { 4 } {
        for shift in (-12..=12).flat_map(|down| (-12..=12).map(move |across| [down, across])) {
            let image = |cell: &Cell| {
                let [row, column] = [0, 1].map(|axis| {
                    let sign = 1 - 2 * (turn >> axis & 1) as i32;
                    let at = sign * cell.coordinates()[axis ^ (turn / 4)] + shift[axis];
                    if joined[axis] { at.rem_euclid(sides[axis]) } else { at }
                });
                let is_image = |&to: &Cell| {
                    to == Cell::new(row, column) && board.mark(to) == board.mark(*cell)
                };
                cells.iter().position(is_image)
            };
            maps.extend(cells.iter().map(image).collect::<Option<Vec<_>>>());
        }
    }
    BTreeSet::from_iter(maps).into_iter().collect()
}

/// The least image of each tiling. The pieces must flip and differ, and there must be no pin or colour.
pub fn classes(board: &Board, tilings: &[Layout]) -> Vec<Layout> {
    let cells = Vec::from_iter(board.free_cells());
    let maps = board.wrap().map_or_else(|| isometries(board), |it| wrapped_symmetries(board, it));
    let image = |tiling: &Layout, map: &Vec<usize>| {
        let moved = |cell: &Cell| cells[map[cells.iter().position(|it| it == cell).unwrap()]];
        sorted(
            tiling.iter().map(|(piece, own)| (*piece, own.iter().map(moved).collect())).collect(),
        )
    };
    tilings.iter().filter_map(|tiling| maps.iter().map(|map| image(tiling, map)).min()).collect()
}
