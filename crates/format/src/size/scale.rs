//! The cell in which all sizes of a puzzle are whole.

use num_integer::gcd;
use tilewright_model::boxes::{AXES, Measure, Unit};
use tilewright_model::limits::MAX_SIDE;

use super::{Length, Size};
use crate::Result;

#[derive(Clone, Copy)]
pub(crate) struct Scale {
    /// `None` where a cell is 1.
    pub(crate) measure: Option<Measure>,
    /// Whether the layers have a length.
    pub(crate) in_3d: bool,
}

impl Scale {
    /// For whole numbers with no unit.
    pub(crate) const PLAIN: Self = Self { measure: None, in_3d: true };

    /// The longest cell that measures the board and the others. With `counts_units`, 1 is among them.
    pub(crate) fn coarsest<'a>(
        board: &'a Size,
        others: impl Iterator<Item = &'a Size> + Clone,
        counts_units: bool,
    ) -> Result<Self> {
        let unit = board.lengths.last().and_then(|length| length.unit).unwrap_or(Unit::BARE);
        let all = [board].into_iter().chain(others);
        let is_plain = all.clone().all(Size::is_plain);
        let in_3d = board.lengths.get(2).is_some_and(|layers| !is_plain || layers.digits > 1);
        let mut cell = if counts_units { unit.atoms } else { 0 };
        for size in all {
            match size.lengths.len() {
                2 if in_3d && is_plain => cell = gcd(cell, unit.atoms),
                2 if in_3d => {
                    return Err(size.place.error("the board has three sides, so this needs three"));
                }
                3 if !in_3d && !is_plain => {
                    return Err(size
                        .place
                        .error("the board has two sides: give it a height, or this only two"));
                }
                _ => {}
            }
            for &length in size.lengths.iter().take(2 + usize::from(in_3d)) {
                cell = gcd(cell, atoms(size, length, unit)?);
            }
        }
        // A board of one layer would be flat, and on that no box tips over.
        if in_3d && cell == atoms(board, board.lengths[2], unit)? {
            cell /= 2;
        }
        let measure = Measure { unit, cell: cell.max(1) };
        Ok(Self { measure: Some(measure).filter(|&measure| measure != Measure::PLAIN), in_3d })
    }

    /// For pieces with no board, in the unit of the first. A whole number of cells makes that unit, so
    /// that areas are counted as under `maximize = "area"`.
    pub(crate) fn to_fit<'a>(first: &Size, all: impl Iterator<Item = &'a Size>) -> Result<Self> {
        let unit = first.lengths.last().and_then(|length| length.unit).unwrap_or(Unit::BARE);
        let (mut cell, sides) = (unit.atoms, first.lengths.len());
        for size in all {
            if size.lengths.len() > 1 && size.lengths.len() != sides {
                let sides = if sides == 2 { "two" } else { "three" };
                let cause = format!("the first piece has {sides} sides, so this needs {sides}");
                return Err(size.place.error(cause));
            }
            for &length in &size.lengths {
                if length.unit.is_some() && unit == Unit::BARE {
                    return Err(size
                        .place
                        .error("this has a unit, so the first piece needs one too"));
                }
                cell = gcd(cell, atoms(size, length, unit)?);
            }
        }
        let measure = Some(Measure { unit, cell }).filter(|&measure| measure != Measure::PLAIN);
        Ok(Self { measure, in_3d: sides == 3 })
    }

    /// In cells, each from 1.
    pub(crate) fn size(self, size: &Size) -> Result<[usize; 3]> {
        let sides = self.cells(size, 1)?;
        match sides.contains(&0) {
            true => Err(size.place.error("a size with a side of 0 has no cells")),
            false => Ok(sides),
        }
    }

    /// In cells, each from 0.
    pub(crate) fn position(self, at: &Size) -> Result<[usize; 3]> {
        self.cells(at, 0)
    }

    /// The cells in one of the board's unit.
    pub(crate) fn one_unit(self) -> u128 {
        self.measure.map_or(1, |measure| measure.unit.atoms / measure.cell)
    }

    /// `absent` stands for an axis that is not given.
    fn cells(self, size: &Size, absent: usize) -> Result<[usize; 3]> {
        let mut cells = [absent; 3];
        for (axis, &length) in AXES.into_iter().zip(&size.lengths) {
            let measure = self.measure.filter(|_| axis < 2 || self.in_3d).unwrap_or(Measure::PLAIN);
            let side = atoms(size, length, measure.unit)? / measure.cell;
            cells[axis] = usize::try_from(side).ok().filter(|&side| side <= MAX_SIDE).ok_or_else(|| {
                size.place.error(match self.measure {
                    None => format!("a side is past the limit of {MAX_SIDE}"),
                    Some(measure) => format!(
                        "the sizes cannot be held exactly: they are all multiples only of {}, and this is more than {MAX_SIDE} times that; round them",
                        measure.text(&[1])
                    ),
                })
            })?;
        }
        Ok(cells)
    }
}

/// An even number. A bare length is in the board's unit.
fn atoms(size: &Size, length: Length, board_unit: Unit) -> Result<u128> {
    if length.unit.is_some() && board_unit == Unit::BARE {
        return Err(size.place.error("this has a unit, so the board's size needs one too"));
    }
    let scaled = length.digits * length.unit.unwrap_or(board_unit).atoms;
    match scaled.is_multiple_of(2 * length.per) {
        true => Ok(scaled / length.per),
        false => {
            Err(size.place.error("this cannot be held exactly: round it to nine decimals or fewer"))
        }
    }
}
