//! Stacks whose picture has the letter of the top sheet in each cell.

#![deny(clippy::wildcard_enum_match_arm)]

use std::collections::HashMap;

use tilewright_model::boxes::Boxing;
use tilewright_model::{Cell, Letters, Placement, Puzzle, Shape, SheetShape};

use crate::effort::{Checked, Effort};
use crate::exact::exact;
use crate::forms::orientations;
use crate::verdict::{Rejection, require};

/// A row, and the first and the last of some columns.
type Run = (i32, i32, i32);

/// The first and the last cell of a rectangle.
type Corners = [Cell; 2];

/// Checks that each letter has one sheet, and that the sheets show just the picture. Those that are
/// pieces have been held to their shapes.
#[exact]
pub(super) fn check(
    letters: &Letters,
    shape: Option<SheetShape>,
    sheets: &[Placement],
) -> Result<(), Rejection> {
    let mut numbers: HashMap<&str, u32> =
        letters.names().iter().map(|name| &**name).zip(0..).collect();
    // For each cell, itself while no sheet from the top has covered it, and else a later cell.
    let mut onward: Vec<usize> = (0..=letters.numbers().len()).collect();
    for (index, sheet) in sheets.iter().enumerate().rev() {
        let fault = |cause: &str| Rejection::new(format!("sheet {} {cause}", index + 1));
        let letter = sheet.letter().and_then(|letter| numbers.remove(letter));
        let letter = letter.ok_or_else(|| fault("has no letter of the picture to itself"))?;
        let own = match shape {
            Some(shape) => runs(shape, corners_of(letters, shape, sheet).map_err(fault)?).collect(),
            None => {
                Vec::from_iter(sheet.cells().iter().map(|it| (it.row(), it.column(), it.column())))
            }
        };
        for (row, first, last) in own {
            let start = row as usize * letters.columns();
            let mut at = uncovered(&mut onward, start + first as usize);
            while at <= start + last as usize {
                if letters.numbers()[at] != letter {
                    let cell = Cell::new(row, (at - start) as i32);
                    let shown = letters.at(cell).unwrap_or("the table");
                    return Err(fault(&format!(
                        "is on top at cell {cell}, where the picture shows {shown}"
                    )));
                }
                onward[at] = at + 1;
                at = uncovered(&mut onward, at);
            }
        }
    }
    let cells =
        (0..).map(|at| Cell::new(at / letters.columns() as i32, at % letters.columns() as i32));
    for (at, cell) in cells.take(letters.numbers().len()).enumerate() {
        require!(onward[at] != at || letters.at(cell).is_none(), "no sheet covers cell {cell}");
    }
    Ok(())
}

fn uncovered(onward: &mut [usize], mut at: usize) -> usize {
    while onward[at] != at {
        onward[at] = onward[onward[at]];
        at = onward[at];
    }
    at
}

/// Where a rectangle or a frame lies, by `at` and `size`, by its cells, or by both alike.
#[exact]
fn corners_of(
    letters: &Letters,
    shape: SheetShape,
    sheet: &Placement,
) -> Result<Corners, &'static str> {
    let cells = sheet.cells();
    let [first, last] = match (sheet.at().zip(sheet.size()), cells) {
        (Some(_), _) => {
            let region = Boxing::CELLS.whole_region(sheet).ok_or("does not lie on whole cells")?;
            let last = [0, 1, 2].map(|axis| region.end(axis) - 1);
            [region.at, last]
                .map(|corner| Cell::from(corner.map(|at| at.clamp(-1, i32::MAX.into()) as i32)))
        }
        (None, [first, ..]) => [*first, cells[cells.len() - 1]],
        _ => return Err("does not lie on whole cells"),
    };
    let is_inside = |cell: Cell| {
        (0..letters.rows() as i32).contains(&cell.row())
            && (0..letters.columns() as i32).contains(&cell.column())
            && cell.layer() == 0
    };
    if !is_inside(first) || !is_inside(last) {
        return Err("does not lie within the picture");
    }
    let listed = runs(shape, [first, last])
        .flat_map(|(row, from, to)| (from..=to).map(move |it| Cell::new(row, it)));
    let is_shaped = is_large_enough(shape, [first, last])
        && (cells.is_empty() || listed.eq(cells.iter().copied()));
    if is_shaped && sheet.piece() == shape.name() {
        Ok([first, last])
    } else {
        Err("does not have the puzzle's `sheet_shape`")
    }
}

fn is_hollow(shape: SheetShape) -> bool {
    match shape {
        SheetShape::Rectangle => false,
        SheetShape::Frame => true,
        other => unreachable!("the verifier has no rule for {other:?}"),
    }
}

#[exact]
fn is_large_enough(shape: SheetShape, [first, last]: Corners) -> bool {
    (last.row() - first.row()).min(last.column() - first.column())
        >= if is_hollow(shape) { 2 } else { 0 }
}

fn runs(shape: SheetShape, [first, last]: Corners) -> impl Iterator<Item = Run> {
    let (left, right) = (first.column(), last.column());
    (first.row()..=last.row()).flat_map(move |row| {
        let is_split = is_hollow(shape) && row != first.row() && row != last.row();
        [
            Some((row, left, if is_split { left } else { right })),
            is_split.then_some((row, right, right)),
        ]
        .into_iter()
        .flatten()
    })
}

/// Whether all letters can come off the top, whatever the pieces' counts. Taking one off never
/// hinders another, so it does not matter which comes first.
#[exact]
pub(super) fn peels(puzzle: &Puzzle, letters: &Letters, effort: &Effort<'_>) -> Checked<bool> {
    let mut shown = vec![Vec::new(); letters.names().len()];
    for cell in puzzle.board().cells() {
        letters.number_at(cell).into_iter().for_each(|letter| shown[letter as usize].push(cell));
    }
    let pieces = puzzle.pieces().iter().filter(|piece| piece.count() != Some(0));
    let forms = pieces.flat_map(|piece| orientations(piece, false)).collect();
    let mut peeler = Peeler {
        letters,
        shape: puzzle.sheet_shape(),
        forms,
        is_off: vec![false; shown.len()],
        effort,
    };
    let mut down: Vec<usize> = (0..shown.len()).collect();
    loop {
        let before = down.len();
        for &letter in &down {
            peeler.is_off[letter] = peeler.can_come_off(letter, &shown[letter])?;
        }
        down.retain(|&letter| !peeler.is_off[letter]);
        down.reverse();
        if down.len() == before {
            return Ok(down.is_empty());
        }
    }
}

struct Peeler<'a> {
    letters: &'a Letters,
    shape: Option<SheetShape>,
    forms: Vec<Shape>,
    is_off: Vec<bool>,
    effort: &'a Effort<'a>,
}

#[exact]
impl Peeler<'_> {
    /// Whether some sheet has all these cells of the letter, and else only letters that are off.
    fn can_come_off(&self, letter: usize, own: &[Cell]) -> Checked<bool> {
        let is_free = |cell: Cell| {
            self.letters
                .number_at(cell)
                .is_some_and(|it| it as usize == letter || self.is_off[it as usize])
        };
        let fits = |cells: &mut dyn Iterator<Item = Cell>| {
            let (mut looked, mut covered) = (0, 0);
            let is_clear = cells
                .inspect(|&cell| {
                    looked += 1;
                    covered += usize::from(self.letters.number_at(cell) == Some(letter as u32));
                })
                .all(is_free);
            self.effort.spend(1 + looked).map(|()| is_clear && covered == own.len())
        };
        let Some(shape) = self.shape else {
            for form in &self.forms {
                for &anchor in form.cells() {
                    if fits(&mut form.cells().iter().map(|&cell| cell - anchor + own[0]))? {
                        return Ok(true);
                    }
                }
            }
            return Ok(false);
        };
        let columns = || own.iter().map(|cell| cell.column());
        let (top, bottom) = (own[0].row(), own[own.len() - 1].row());
        let (left, right) = (columns().fold(i32::MAX, i32::min), columns().fold(0, i32::max));
        let (rows, all_columns) = (self.letters.rows() as i32, self.letters.columns() as i32);
        // The box round the letter is the only rectangle worth trying, as a larger one covers more.
        let out = |room: i32| 0..=if is_hollow(shape) { room } else { 0 };
        let shifts =
            |one, other| out(one).flat_map(move |a| out(other).map(move |b| Cell::new(a, b)));
        for first in shifts(top, left).map(|shift| Cell::new(top, left) - shift) {
            for last in shifts(rows - 1 - bottom, all_columns - 1 - right)
                .map(|shift| Cell::new(bottom, right) + shift)
            {
                let is_on_a_side = |cell: &Cell| {
                    [first.row(), last.row()].contains(&cell.row())
                        || [first.column(), last.column()].contains(&cell.column())
                };
                self.effort.spend(1)?;
                let cells = runs(shape, [first, last])
                    .flat_map(|(row, from, to)| (from..=to).map(move |it| Cell::new(row, it)));
                if is_large_enough(shape, [first, last])
                    && (!is_hollow(shape) || own.iter().all(is_on_a_side))
                    && fits(&mut { cells })?
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
