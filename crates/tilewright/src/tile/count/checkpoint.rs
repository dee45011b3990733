//! A count that has not ended, in the puzzle's own terms.
//!
//! Nothing here depends on how an engine numbers or orders things. A part says which cells are
//! still open and how many copies are left, and any search can go on from that.

use serde::{Deserialize, Serialize};
use tilewright_model::version::Version;

use super::fingerprint::Fingerprint;
use super::result::{Decimal, Tally};
use crate::geometry::{Placements, Stock};
use crate::tile::part::{Part, Rest};
use crate::tile::problem::Problem;
use crate::tile::stock::UNLIMITED;
use crate::tile::symmetry::Axes;
use crate::{Cell, Error};

/// The totals of a count so far, and the work that is left.
///
/// Store it with serde. See [`Options::on_checkpoint`](crate::Options::on_checkpoint) and
/// [`Options::resume`](crate::Options::resume).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub(super) version: Version,
    pub(super) tally: Tally,
    pub(super) unfinished: Vec<Term>,
}

/// Parts whose tilings count only if this symmetry carries them onto themselves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Term {
    pub symmetry: Axes,
    pub parts: Vec<StoredPart>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct StoredPart {
    weight: Decimal,
    /// Four places to a hexadecimal digit, the first in its highest bit: the free cells in reading
    /// order and then the contacts of spacing, by their cells. A set bit is an open place.
    open: String,
    /// The fewest and the most copies that are left of each piece, and then of the holes.
    left: Vec<(u32, Option<u32>)>,
}

impl StoredPart {
    pub fn add_to(&self, print: &mut Fingerprint) {
        print.list(self.weight.0.iter_u64_digits());
        print.list(self.open.bytes().map(u64::from));
        print.list(
            self.left
                .iter()
                .flat_map(|&(least, most)| [least.into(), most.map_or(u64::MAX, u64::from)]),
        );
    }
}

/// Translates between the parts of a problem and stored ones.
pub(super) struct Translator<'a> {
    problem: &'a Problem,
    /// The problem's site for each stored place.
    sites: Vec<usize>,
}

impl<'a> Translator<'a> {
    pub fn new(list: &Placements, problem: &'a Problem) -> Self {
        let mut contacts: Vec<_> = (list.cells.len()..list.site_count()).collect();
        contacts.sort_by_cached_key(|&site| list.contact_cells(site).collect::<Vec<Cell>>());
        let places = (0..list.cells.len()).chain(contacts);
        Self { problem, sites: places.map(|site| problem.site_of[site] as usize).collect() }
    }

    /// About what a stored part takes in memory.
    pub fn bytes_per_part(&self) -> usize {
        160 + self.sites.len() / 4 + 12 * self.problem.stock.len()
    }

    pub fn store(&self, part: Part) -> StoredPart {
        let digit = |sites: &[usize]| {
            let open =
                sites.iter().zip([8, 4, 2, 1]).filter(|&(&site, _)| !part.rest.is_closed(site));
            char::from(b"0123456789abcdef"[open.map(|(_, bit)| bit).sum::<usize>()])
        };
        let left = self.problem.piece_of.iter().map(|&piece| part.rest.stock[piece as usize]);
        StoredPart {
            open: self.sites.chunks(4).map(digit).collect(),
            left: left.map(|stock| (stock.least, stock.most)).collect(),
            weight: Decimal(part.weight),
        }
    }

    pub fn restore(&self, stored: &StoredPart) -> Result<Part, Error> {
        let problem = self.problem;
        if stored.open.len() != self.sites.len().div_ceil(4)
            || stored.left.len() != problem.stock.len()
        {
            return Err(damaged("a part does not fit the puzzle"));
        }
        let mut rest = Rest::whole(problem);
        for (sites, digit) in self.sites.chunks(4).zip(stored.open.chars()) {
            let open = digit.to_digit(16).ok_or_else(|| damaged("`open` is not hexadecimal"))?;
            sites
                .iter()
                .zip([8, 4, 2, 1])
                .for_each(|(&site, bit)| rest.set_closed(site, open & bit == 0));
        }
        for (&piece, &(least, most)) in problem.piece_of.iter().zip(&stored.left) {
            if least > most.unwrap_or(tilewright_model::limits::MAX_COUNT) {
                return Err(damaged("a part needs more copies than it has"));
            }
            rest.stock[piece as usize] = Stock { least, most };
        }
        if let Some(holes) = rest.stock.last_mut().filter(|_| !problem.counts_holes) {
            *holes = UNLIMITED;
        }
        Ok(Part::new(rest, stored.weight.0.clone()))
    }
}

pub(super) fn damaged(cause: &str) -> Error {
    Error::new(format!("the checkpoint is damaged: {cause}"))
}
