//! Sizes that can be read, but most likely mean something else.

use tilewright_model::boxes::Unit;

use super::{Length, Size};

/// A flat piece on a lower board is a layer of cells, and on a higher one a box that lacks its height.
const MOST_LAYERS_FOR_FLAT: usize = 30;

impl Size {
    /// Why the size of a piece or an obstacle, a gap, or the board's own size is in doubt.
    pub(crate) fn doubt(&self, board: Option<&Self>, layers: usize) -> Option<String> {
        let unit = board.and_then(|it| it.lengths.last()?.unit).unwrap_or(Unit::BARE);
        let number = |it: &Length| it.digits as f64 / it.per as f64;
        let real = |it: &Length| number(it) * it.unit.unwrap_or(unit).atoms as f64;
        let longest = |size: &Self| size.lengths.iter().map(real).fold(0.0, f64::max);
        let is_thin = |it: &&Length| it.has_three_decimals && 100.0 * real(it) < longest(self);
        if let Some(side) = self.lengths.iter().find(is_thin).map(number) {
            return Some(format!(
                "{side:.3} is read as a decimal, which makes this very thin: write {side:.4} if that is meant, \
                 or {:.0} if the point parts the thousands",
                side * 1000.0
            ));
        }
        if self.is_written && self.lengths.len() == 2 && layers > MOST_LAYERS_FOR_FLAT {
            let [rows, columns] = [0, 1].map(|axis| number(&self.lengths[axis]));
            return Some(format!(
                "this has two sides, so it is read as 1 high, on a board that is {layers} high: write \
                 {rows}x{columns}x1 if that is meant, or give its height, as in {rows}x{columns}x{layers}"
            ));
        }
        let board = board.filter(|it| !it.is_plain() && self.is_written)?;
        let shortest = board.lengths.iter().map(real).fold(f64::MAX, f64::min);
        let is_large = |it: &&Length| match self.lengths.len() {
            1 => real(it) >= shortest,
            _ => real(it) > 10.0 * longest(board),
        };
        let side = number(self.lengths.iter().filter(|it| it.unit.is_none()).find(is_large)?);
        let (own, other) = (
            unit.name,
            if unit == Unit::MILLIMETRE {
                "a smaller number".into()
            } else {
                format!("the unit that is, as in {side}mm")
            },
        );
        Some(match own {
            "" => format!(
                "{side} is read in the board's own unit, and is too large for it: give both a unit, as in {side}mm"
            ),
            _ => format!(
                "{side} has no unit, so it is read in the board's, as {side}{own}, which is too large for it: \
                 write {side}{own} if that is meant, or else {other}"
            ),
        })
    }
}
