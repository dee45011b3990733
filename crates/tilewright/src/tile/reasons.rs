//! Reasons for "impossible" that need no search.

use tilewright_model::Certificate;

use super::parity::{self, greatest_common_divisor};
use super::problem::pace;
use super::stock;
use crate::control::Control;
use crate::geometry::{Placements, Stock};
use crate::pack::cover::{Cover, CoverProblem};
use crate::{Cell, Limit, Puzzle};

pub(super) struct Reason {
    pub text: String,
    /// The cells that the text speaks of.
    pub cells: Vec<Cell>,
    pub certificate: Option<Certificate>,
}

impl From<String> for Reason {
    fn from(text: String) -> Self {
        Self { text, cells: Vec::new(), certificate: None }
    }
}

/// A proof by the weights of `pack`. It takes some hundred passes over the placements.
pub(super) fn by_colouring(
    puzzle: &Puzzle,
    list: &Placements,
    control: &Control,
) -> Option<Reason> {
    let Cover::Colouring { certificate, most } =
        CoverProblem::new(puzzle, list).colouring(control)?
    else {
        return None;
    };
    let required = list.required.iter().filter(|&&required| required).count();
    let shown = match most {
        Some(most) => {
            format!("the pieces can cover at most {most} of the {required} cells to cover")
        }
        None => "the pieces that must be used cannot all fit".to_owned(),
    };
    Some(Reason {
        certificate: Some(certificate),
        ..format!("a colouring of the cells shows that {shown}").into()
    })
}

/// The reasons that take one pass over the placements.
pub(super) fn at_a_glance(
    puzzle: &Puzzle,
    list: &Placements,
    control: &Control,
) -> Result<Option<Reason>, Limit> {
    let (sizes, usable) = (stock::sizes(puzzle), stock::usable(list));
    let plain = wrong_area(puzzle, list, &sizes)
        .or_else(|| piece_without_place(puzzle, list, &usable, &sizes));
    if let Some(text) = plain {
        return Ok(Some(text.into()));
    }
    let regions = Regions::new(list, control)?;
    match regions.bare_cell(puzzle, list).or_else(|| regions.of_wrong_size(list, &usable, &sizes)) {
        None => Ok(parity::argument(puzzle, list, control)?.map(Reason::from)),
        reason => Ok(reason),
    }
}

fn wrong_area(puzzle: &Puzzle, list: &Placements, sizes: &[u32]) -> Option<String> {
    let (cells, to_cover) = (list.cells.len() as u64, stock::cells_to_cover(puzzle, list));
    let (least, most) =
        (stock::least_area(&list.stock, sizes), stock::most_area(&list.stock, sizes));
    let pins = if list.pins.is_empty() { "" } else { "apart from the pins, " };
    if least > cells {
        let which = if most == Some(least) { "" } else { " that must be used" };
        return Some(format!("{pins}the pieces{which} have {least} cells and the board {cells}"));
    }
    let which = if to_cover == cells { "" } else { " that must be covered" };
    let most = most?;
    if most > cells {
        let in_stock = list.stock.iter().zip(sizes).filter(|(stock, _)| stock.most != Some(0));
        let smallest = in_stock.map(|(_, &size)| u64::from(size)).min()?;
        return (most - smallest < to_cover).then(|| {
            format!(
                "{pins}the pieces have {most} cells and the board {cells}, and none can be spared"
            )
        });
    }
    let most = Some(most).filter(|&most| most < to_cover)?;
    Some(format!("{pins}the pieces have {most} cells and the board {to_cover}{which}"))
}

/// A piece that fits nowhere, and must be used or leaves the others too few.
fn piece_without_place(
    puzzle: &Puzzle,
    list: &Placements,
    usable: &[Stock],
    sizes: &[u32],
) -> Option<String> {
    let mut misfits = (0..usable.len()).filter(|&piece| usable[piece] != list.stock[piece]);
    let name = |piece: usize| puzzle.pieces()[piece].name();
    if let Some(piece) = misfits.clone().find(|&piece| usable[piece].least > 0) {
        return Some(format!("piece {:?} must be used and fits nowhere", name(piece)));
    }
    let (piece, to_cover) = (name(misfits.next()?), stock::cells_to_cover(puzzle, list));
    match stock::most_area(usable, sizes).filter(|&area| area < to_cover)? {
        0 if misfits.next().is_some() => Some("no piece fits anywhere".to_owned()),
        0 => Some(format!("piece {piece:?} fits nowhere")),
        area => Some(format!(
            "piece {piece:?} fits nowhere, and those that fit have {area} cells for {to_cover}"
        )),
    }
}

/// The cells, in groups that no placement joins.
struct Regions {
    /// The first cell of each cell's region.
    first: Vec<u32>,
    coverable: Vec<bool>,
}

impl Regions {
    fn new(list: &Placements, control: &Control) -> Result<Self, Limit> {
        let cells = list.cells.len() as u32;
        let mut regions =
            Self { first: (0..cells).collect(), coverable: vec![false; cells as usize] };
        for placement in 0..list.len() {
            pace(control, placement)?;
            let mut root = regions.find(list.sites(placement)[0]);
            for &cell in list.sites(placement).iter().take_while(|&&site| site < cells) {
                regions.coverable[cell as usize] = true;
                let other = regions.find(cell);
                regions.first[root.max(other) as usize] = root.min(other);
                root = root.min(other);
            }
        }
        (0..cells).for_each(|cell| regions.first[cell as usize] = regions.find(cell));
        Ok(regions)
    }

    fn find(&mut self, mut cell: u32) -> u32 {
        while self.first[cell as usize] != cell {
            self.first[cell as usize] = self.first[self.first[cell as usize] as usize];
            cell = self.first[cell as usize];
        }
        cell
    }

    fn bare_cell(&self, puzzle: &Puzzle, list: &Placements) -> Option<Reason> {
        let bare = || (0..list.cells.len()).filter(|&cell| !self.coverable[cell]);
        let cells: Vec<_> =
            bare().filter(|&cell| list.required[cell]).map(|cell| list.cells[cell]).collect();
        if let Some(first) = cells.first() {
            let text = match cells.len() {
                1 => format!("no piece can cover cell {first}"),
                count => {
                    format!("no piece can cover {count} of the cells, the first being {first}")
                }
            };
            return Some(Reason { cells, ..text.into() });
        }
        let (holes, cap) = (bare().count(), puzzle.max_holes()?);
        (holes > cap as usize).then(|| Reason {
            text: format!(
                "no piece can cover {holes} of the optional cells, and max_holes is {cap}"
            ),
            cells: bare().map(|cell| list.cells[cell]).collect(),
            certificate: None,
        })
    }

    /// A region that holds no multiple of what the sizes of the pieces have in common.
    fn of_wrong_size(&self, list: &Placements, usable: &[Stock], sizes: &[u32]) -> Option<Reason> {
        let sizes = usable
            .iter()
            .zip(sizes)
            .filter(|(stock, _)| stock.most != Some(0))
            .map(|(_, &size)| size);
        let unit = sizes.clone().reduce(greatest_common_divisor)?;
        let mut counts = vec![[0u32; 2]; self.first.len()];
        for (&first, &required) in self.first.iter().zip(&list.required) {
            counts[first as usize][0] += u32::from(required);
            counts[first as usize][1] += 1;
        }
        let misfits = counts
            .iter()
            .enumerate()
            .filter(|(_, [required, all])| required.next_multiple_of(unit) > *all);
        let (first, &[required, all]) = misfits.min_by_key(|(_, [_, all])| all)?;
        let multiple =
            if sizes.into_iter().all(|size| size == unit) { "" } else { "a multiple of " };
        let number = if required == all { all.to_string() } else { format!("{required} to {all}") };
        let sum = format!("{number} cells to cover, and each piece covers {multiple}{unit}");
        if all as usize == list.cells.len() {
            return Some(format!("the board has {sum}").into());
        }
        let members =
            list.cells.iter().zip(&self.first).filter(|&(_, &region)| region as usize == first);
        let text = format!(
            "the region of cell {}, which no piece joins to the rest, has {sum}",
            list.cells[first]
        );
        Some(Reason { cells: members.map(|(&cell, _)| cell).collect(), ..text.into() })
    }
}
