//! Why there is no tiling, in plain words.

use tilewright_check::symmetry_name;
use tilewright_engine::tile::{Reason, TileTask};

use super::tiler::Tiler;
use crate::Cell;

impl Tiler {
    pub fn explain(&self, task: &TileTask<'_>, reason: &Reason) -> String {
        let (cells, to_cover) = (task.area(), task.area_to_cover());
        let pins = if self.orbits.puzzle.pins().is_empty() { "" } else { "apart from the pins, " };
        let name = |piece: usize| self.orbits.puzzle.pieces()[piece].name();
        let frame = self.orbits.puzzle.frame();
        let first_of = |sites: &[u32]| frame.outward(self.orbits.compiled.cells[sites[0] as usize]);
        let words = match *reason {
            Reason::TooMuchArea { least, is_all } => {
                let which = if is_all { "" } else { " that must be used" };
                format!("{pins}the pieces{which} have {least} cells and the board {cells}")
            }
            Reason::NoneToSpare { most } => format!(
                "{pins}the pieces have {most} cells and the board {cells}, and none can be spared"
            ),
            Reason::TooLittleArea { most } => {
                let which = if to_cover == cells as u64 { "" } else { " that must be covered" };
                format!("{pins}the pieces have {most} cells and the board {to_cover}{which}")
            }
            Reason::RequiredFitsNowhere { piece } => {
                format!("piece {:?} must be used and fits nowhere", name(piece))
            }
            Reason::TooFewFit { area: 0, is_only_misfit: false, .. } => {
                "no piece fits anywhere".to_owned()
            }
            Reason::TooFewFit { area: 0, piece, .. } => {
                format!("piece {:?} fits nowhere", name(piece))
            }
            Reason::TooFewFit { area, piece, .. } => format!(
                "piece {:?} fits nowhere, and those that fit have {area} cells for {to_cover}",
                name(piece)
            ),
            Reason::Uncoverable { ref sites } => match (sites.len(), first_of(sites)) {
                (1, only) => format!("no piece can cover cell {only}"),
                (count, first) => {
                    format!("no piece can cover {count} of the cells, the first being {first}")
                }
            },
            Reason::TooManyHoles { ref sites } => {
                let (holes, cap) = (sites.len(), task.max_holes.unwrap_or(0));
                format!("no piece can cover {holes} of the optional cells, and max_holes is {cap}")
            }
            Reason::WrongRegion { ref sites, required, unit, sizes_are_equal } => {
                let (all, first) = (sites.len(), first_of(sites));
                let multiple = if sizes_are_equal { "" } else { "a multiple of " };
                let from = if required as usize == all {
                    String::new()
                } else {
                    format!("{required} to ")
                };
                let sum =
                    format!("{from}{all} cells to cover, and each piece covers {multiple}{unit}");
                if all == cells {
                    format!("the board has {sum}")
                } else {
                    format!(
                        "the region of cell {first}, which no piece joins to the rest, has {sum}"
                    )
                }
            }
            Reason::Parity { colouring, black, covered, modulus } => {
                let (pattern, number) = (
                    self.orbits.puzzle.board().grid().colourings()[colouring].name,
                    residue(covered, modulus),
                );
                format!(
                    "coloured {pattern}, the board has {black} black cells, and the pieces would cover {number}"
                )
            }
            Reason::Weights(ref weights) => {
                let required = task.required_area();
                let shown = match weights.bound(0).value() {
                    Some(most) => {
                        format!("can cover at most {most} of the {required} cells to cover")
                    }
                    None => "that must be used cannot all fit".to_owned(),
                };
                format!("a colouring of the cells shows that the pieces {shown}")
            }
            Reason::Exhausted(_) => {
                "a search of every way to place the pieces found no tiling".to_owned()
            }
        };
        let puzzle = &self.orbits.puzzle;
        let symmetry = puzzle
            .symmetry()
            .map_or_else(String::new, |it| format!("with {} symmetry, ", symmetry_name(it)));
        // A reason counts cells, which may be other than the user's unit.
        let measure = puzzle.boxing().filter(|_| puzzle.is_measured()).map(|boxing| boxing.measure);
        let cell =
            measure.map_or_else(String::new, |it| format!(" (a cell's side is {})", it.text(&[1])));
        let may_be_dear = matches!(reason, Reason::Weights(_) | Reason::Exhausted(_));
        let budget =
            if may_be_dear && puzzle.budget().is_some() { "within the budget, " } else { "" };
        format!("{symmetry}{budget}{words}{cell}")
    }

    /// The cells that a reason speaks of, unless that is the whole board.
    pub fn cells_to_blame(&self, reason: &Reason) -> Vec<Cell> {
        let sites: &[u32] = match reason {
            Reason::Uncoverable { sites } | Reason::TooManyHoles { sites } => sites,
            Reason::WrongRegion { sites, .. } if sites.len() < self.orbits.compiled.cells.len() => {
                sites
            }
            _ => &[],
        };
        sites.iter().map(|&site| self.orbits.compiled.cells[site as usize]).collect()
    }
}

fn residue(remainder: u64, modulus: u64) -> String {
    match (modulus, remainder) {
        (0, all) => all.to_string(),
        (2, 0) => "an even number".to_owned(),
        (2, _) => "an odd number".to_owned(),
        (_, 0) => format!("a multiple of {modulus}"),
        (_, left) => format!("{left} more than a multiple of {modulus}"),
    }
}
