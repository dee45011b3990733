//! Reasons that add up the area of the pieces.

use super::reason::Reason;
use crate::instance::Stock;
use crate::tile::area::{least_area, most_area};
use crate::tile::task::TileTask;

pub fn wrong_area(task: &TileTask<'_>) -> Option<Reason> {
    let (stock, sizes) = (&task.instance.stock, &task.sizes);
    let (area, to_cover) = (task.area() as u64, task.area_to_cover());
    let (least, most) = (least_area(stock, sizes), most_area(stock, sizes));
    if least > area {
        return Some(Reason::TooMuchArea { least, is_all: most == Some(least) });
    }
    let most = most?;
    if most > area {
        let in_stock = stock.iter().zip(sizes).filter(|(stock, _)| stock.has(1));
        let smallest = in_stock.map(|(_, &size)| u64::from(size)).min()?;
        return (most - smallest < to_cover).then_some(Reason::NoneToSpare { most });
    }
    (most < to_cover).then_some(Reason::TooLittleArea { most })
}

/// A piece that fits nowhere, and must be used or leaves the others too few.
pub fn piece_without_place(task: &TileTask<'_>, usable: &[Stock]) -> Option<Reason> {
    let mut misfits =
        (0..usable.len()).filter(|&piece| usable[piece] != task.instance.stock[piece]);
    if let Some(piece) = misfits.clone().find(|&piece| usable[piece].least > 0) {
        return Some(Reason::RequiredFitsNowhere { piece });
    }
    let piece = misfits.next()?;
    let area = most_area(usable, &task.sizes).filter(|&area| area < task.area_to_cover())?;
    Some(Reason::TooFewFit { piece, is_only_misfit: misfits.next().is_none(), area })
}
