//! From a picture and its sheets to a table.

use std::collections::HashMap;

use tilewright_model::{Cell, Edge, Picture, Puzzle, Shape, Side};

use super::table::{Placement, Stock, Table};
use crate::effort::{Checked, Effort};
use crate::exact::exact;
use crate::forms::orientations;

/// The table of a picture; `None` if a line has bare table on both sides.
///
/// A pool that must be used gets a further required region, its *room*. Each of its sheets has a
/// *witness*, which holds the room and needs all under the sheet. The witnesses are the last pool, and
/// cost a solution one for each room.
#[exact]
pub(super) fn of_picture(
    puzzle: &Puzzle,
    picture: &Picture,
    effort: &Effort<'_>,
) -> Checked<Option<Table>> {
    let (forms, mut stock) = pools(puzzle, effort)?;
    let largest = forms.iter().map(|(_, form)| form.cells().len()).max().unwrap_or(0);
    let regions = Regions::new(picture, largest);
    let count = regions.sizes.len();
    let (mut required, mut neighbours) = (vec![false; count], vec![Vec::new(); count]);
    for sides in lines(picture) {
        match sides.map(|cell| regions.at(cell)) {
            [Some(one), Some(other)] if one != other => {
                neighbours[one as usize].push(other);
                neighbours[other as usize].push(one);
            }
            [Some(only), None] | [None, Some(only)] => required[only as usize] = true,
            _ => return Ok(None),
        }
    }
    let room = |stock: &Stock| {
        required.extend((stock.least > 0).then_some(true));
        (stock.least > 0).then(|| required.len() as u32 - 1)
    };
    let rooms: Vec<Option<u32>> = stock.iter().map(room).collect();
    neighbours.resize(required.len(), Vec::new());
    stock.push(Stock { least: (required.len() - count) as u64, most: None });
    let mut table = Table::new(required, neighbours, stock, effort)?;
    for corner in puzzle.board().cells() {
        for (pool, form) in &forms {
            let mut under: Vec<u32> =
                form.cells().iter().map_while(|&cell| regions.at(cell + corner)).collect();
            effort.spend(1 + under.len())?;
            if under.len() < form.cells().len() {
                continue;
            }
            under.sort_unstable();
            let (mut holds, mut needs) = (Vec::new(), Vec::new());
            for cells in under.chunk_by(|a, b| a == b) {
                let is_whole = cells.len() == regions.sizes[cells[0] as usize];
                if is_whole { &mut holds } else { &mut needs }.push(cells[0]);
            }
            if !holds.is_empty() {
                table.add(*pool, holds, needs)?;
            }
            if let Some(room) = rooms[*pool] {
                under.dedup();
                table.add(rooms.len(), vec![room], under)?;
            }
        }
    }
    Ok(Some(table))
}

/// Forgets the stock of a picture's table, with its rooms and witnesses. Numbers stay as they are.
#[exact]
pub(super) fn forget_stock(table: &mut Table) {
    let Some(witnesses) = table.stock.pop() else { return };
    let rooms = table.required.len() - witnesses.least as usize;
    table.required[rooms..].fill(false);
    for placement in table.placements.iter_mut().filter(|it| it.pool == table.stock.len()) {
        *placement = Placement::default();
    }
    table.stock.clear();
}

type Pools = (Vec<(usize, Shape)>, Vec<Stock>);

/// Pieces with the same forms are one pool. Gives each form with its pool, and the stock of each pool.
#[exact]
fn pools(puzzle: &Puzzle, effort: &Effort<'_>) -> Checked<Pools> {
    let (mut numbers, mut forms, mut stock) = (HashMap::new(), Vec::new(), Vec::new());
    for piece in puzzle.pieces().iter().filter(|piece| piece.count() != Some(0)) {
        effort.spend(100 * piece.shape().cells().len())?;
        let pool = *numbers.entry(orientations(piece, false)).or_insert_with_key(|own| {
            forms.extend(own.iter().map(|form| (stock.len(), form.clone())));
            stock.push(Stock { least: 0, most: Some(0) });
            stock.len() - 1
        });
        let Stock { least, most } = stock[pool];
        let most = most.zip(piece.count()).map(|(most, count)| most + u64::from(count));
        stock[pool] = Stock { least: least + u64::from(piece.min_count()), most };
    }
    Ok((forms, stock))
}

/// The two cells beside each drawn edge.
#[exact]
fn lines(picture: &Picture) -> impl Iterator<Item = [Cell; 2]> {
    let (rows, columns) = (picture.rows() as i32, picture.columns() as i32);
    let cells =
        (0..=rows).flat_map(move |row| (0..=columns).map(move |column| Cell::new(row, column)));
    cells.flat_map(move |cell| {
        let drawn = crossings(cell).into_iter().take(2).filter(|&(edge, _)| picture.is_drawn(edge));
        drawn.map(move |(_, beyond)| [cell, beyond])
    })
}

/// The edges of a cell, its own two first, each with the cell beyond it.
#[exact]
fn crossings(cell: Cell) -> [(Edge, Cell); 4] {
    let (down, right) = (Cell::new(1, 0), Cell::new(0, 1));
    [
        (Edge::new(cell, Side::Top), cell - down),
        (Edge::new(cell, Side::Left), cell - right),
        (Edge::new(cell + down, Side::Top), cell + down),
        (Edge::new(cell + right, Side::Left), cell + right),
    ]
}

/// Cells joined across blank edges show one sheet, or the table. They are a region unless they reach
/// outside the grid or are more than any sheet has.
struct Regions {
    size: [usize; 2],
    of_cell: Vec<Option<u32>>,
    sizes: Vec<usize>,
}

#[exact]
impl Regions {
    fn new(picture: &Picture, largest: usize) -> Self {
        let size = [picture.rows(), picture.columns()];
        let mut regions = Self { size, of_cell: vec![None; size[0] * size[1]], sizes: Vec::new() };
        let mut is_seen = vec![false; regions.of_cell.len()];
        for first in 0..is_seen.len() {
            if std::mem::replace(&mut is_seen[first], true) {
                continue;
            }
            let (mut area, mut next, mut is_open) = (vec![first], 0, false);
            while let Some(&at) = area.get(next) {
                next += 1;
                let cell = Cell::new((at / size[1]) as i32, (at % size[1]) as i32);
                for (_, beyond) in
                    crossings(cell).into_iter().filter(|&(edge, _)| !picture.is_drawn(edge))
                {
                    match regions.index(beyond) {
                        Some(at) => {
                            area.extend((!std::mem::replace(&mut is_seen[at], true)).then_some(at))
                        }
                        None => is_open = true,
                    }
                }
            }
            if !is_open && area.len() <= largest {
                area.iter().for_each(|&at| regions.of_cell[at] = Some(regions.sizes.len() as u32));
                regions.sizes.push(area.len());
            }
        }
        regions
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let (row, column) =
            (usize::try_from(cell.row()).ok()?, usize::try_from(cell.column()).ok()?);
        (row < self.size[0] && column < self.size[1] && cell.layer() == 0)
            .then(|| row * self.size[1] + column)
    }

    fn at(&self, cell: Cell) -> Option<u32> {
        self.of_cell[self.index(cell)?]
    }
}
