//! What is left of a puzzle of boxes once its pins are in place, in whole cells.

use std::collections::BTreeSet;

use tilewright_model::boxes::Region;
use tilewright_model::{Piece, Puzzle, millionths};

use super::rules::{growths, sizes};
use crate::effort::{Checked, Effort};
use crate::exact::exact;
use crate::layout::Layout;
use crate::rules::{Part, weight};
use crate::table::Stock;
use crate::verdict::{Rejection, require};

pub(super) struct Kind {
    /// Those that fit the board; none if no copy is left.
    pub forms: Vec<[i64; 3]>,
    pub value: u64,
    pub weight: u64,
    pub stock: Stock,
}

pub(crate) struct Room {
    pub(super) size: [i64; 3],
    pub(super) obstacles: Vec<Region>,
    pub(super) pins: Vec<Region>,
    pub(super) kinds: Vec<Kind>,
    pub(super) growths: Vec<[i64; 3]>,
    pub pinned_value: u64,
    /// What the pins leave of the board's `max_weight`.
    pub(super) spare_weight: Option<u128>,
}

#[exact]
impl Room {
    pub fn new(puzzle: &Puzzle) -> Result<Self, Rejection> {
        let boxing =
            puzzle.boxing().ok_or_else(|| Rejection::new("the puzzle is not one of boxes"))?;
        Part::Boxes.require_known(puzzle)?;
        let (pinned, board) = (Layout::of_pins(puzzle)?, puzzle.board().region());
        let kind = |(piece, &used): (&Piece, &u32)| {
            let least = piece.min_count().saturating_sub(used).into();
            let stock = Stock { least, most: piece.count().map(|count| (count - used).into()) };
            let mut forms = sizes(piece, boxing.in_3d);
            forms.retain(|&size| {
                stock.most != Some(0) && board.contains(Region { at: [0; 3], size })
            });
            Kind { forms, value: puzzle.worth(piece), weight: weight(piece), stock }
        };
        Ok(Self {
            size: board.size,
            obstacles: puzzle.obstacles().to_vec(),
            pins: puzzle.pins().iter().filter_map(|pin| boxing.region(pin, 1)).collect(),
            kinds: puzzle.pieces().iter().zip(pinned.used()).map(kind).collect(),
            growths: growths(puzzle),
            pinned_value: pinned.value(),
            spare_weight: puzzle
                .board()
                .max_weight()
                .map(|most| u128::from(millionths(most)) - pinned.weight()),
        })
    }

    /// The room with only so many layers. It fails unless one obstacle closes all the others.
    pub fn below(mut self, layers: Option<i64>) -> Result<Self, Rejection> {
        let Some(layers) = layers else { return Ok(self) };
        let [rows, columns, all] = self.size;
        let is_lid =
            |it: &Region| it.at == [0, 0, layers] && it.size == [rows, columns, all - layers];
        require!(
            self.obstacles.iter().any(is_lid),
            "no obstacle closes the room above its `layers`"
        );
        self.obstacles.retain(|it| !is_lid(it));
        self.kinds.iter_mut().for_each(|kind| kind.forms.retain(|form| form[2] <= layers));
        Ok(Self { size: [rows, columns, layers], ..self })
    }

    pub(super) fn forms(&self) -> impl Iterator<Item = [i64; 3]> + '_ {
        self.kinds.iter().flat_map(|kind| kind.forms.iter().copied())
    }
}

/// Each start plus every sum of `lengths`, up to `last`, in rising order.
#[exact]
pub(crate) fn sums(
    starts: impl Iterator<Item = i64>,
    lengths: &BTreeSet<i64>,
    last: i64,
    effort: &Effort<'_>,
) -> Checked<Vec<i64>> {
    let mut open: BTreeSet<_> = starts.filter(|start| (0..=last).contains(start)).collect();
    let (mut found, mut claim) = (Vec::new(), effort.claim(0)?);
    while let Some(sum) = open.pop_first() {
        effort.spend(8 * lengths.len())?;
        found.push(sum);
        let before = open.len();
        open.extend(lengths.iter().map(|&length| sum + length).filter(|&next| next <= last));
        claim.grow(32 * (open.len() - before))?;
    }
    Ok(found)
}
