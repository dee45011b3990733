//! An instance with names, which is all that the writers see.

use tilewright_engine::instance::{Draw, Instance, Stock};

use crate::{Error, ErrorKind, Puzzle};

/// What each placement and site, and each use of a site, takes in the tables and in the text.
const BYTES_PER_LINE: usize = 120;
const BYTES_PER_USE: usize = 40;

/// Choose placements that share no site, cover the required ones and keep to the stock.
pub(crate) struct Problem {
    /// Each stock other than [`Stock::UNLIMITED`] is a row. See [`binding_stock`].
    pub instance: Instance,
    /// What the file asks and how its sites are named, in one line.
    pub heading: String,
    /// Comments to follow the legend.
    pub notes: Vec<String>,
    /// Whether the values are costs.
    pub minimizes: bool,
    pub sites: Vec<Site>,
    /// One for each resource of the instance.
    pub pieces: Vec<PieceName>,
}

pub(crate) struct Site {
    pub name: String,
    pub is_required: bool,
}

pub(crate) struct PieceName {
    pub row: String,
    /// What its placements are, for a comment.
    pub meaning: String,
}

impl PieceName {
    pub fn all_of(puzzle: &Puzzle) -> Vec<Self> {
        let named = |(number, piece): (usize, &crate::Piece)| Self {
            row: format!("p{number}"),
            meaning: format!("piece p{number}, {}", quoted(piece.name())),
        };
        (1..).zip(puzzle.pieces()).map(named).collect()
    }
}

/// A user's name, short and on one line.
pub(super) fn quoted(name: &str) -> String {
    tilewright_format::quoted_string(&name.chars().take(30).collect::<String>())
}

impl Problem {
    /// The placements as the file numbers them: by piece.
    pub(super) fn order(&self) -> Vec<u32> {
        let mut order: Vec<_> = self.instance.placement_numbers().collect();
        order.sort_by_key(|&number| self.piece_of(number));
        order
    }

    /// Lines that say which placements of that order, counted from 1, belong to which piece.
    pub(super) fn legend(&self, order: &[u32], prefix: &str) -> Vec<String> {
        let mut last = 0;
        let line = |group: &[u32]| {
            let first = last + 1;
            last += group.len();
            let meaning = &self.pieces[self.piece_of(group[0])].meaning;
            format!("{prefix}{first} to {prefix}{last}: {meaning}")
        };
        order
            .chunk_by(|&a, &b| self.piece_of(a) == self.piece_of(b))
            .map(line)
            .chain(self.notes.iter().cloned())
            .collect()
    }

    pub(super) fn piece_of(&self, placement: u32) -> usize {
        self.instance.placements[placement as usize].piece as usize
    }

    pub(super) fn counted_draws(&self, placement: u32) -> impl Iterator<Item = Draw> + '_ {
        let is_counted =
            |draw: &Draw| self.instance.stock[draw.resource as usize] != Stock::UNLIMITED;
        self.instance.draws(placement).filter(is_counted)
    }
}

/// Each resource's stock if it can rule out an answer, capped by the room that there is.
pub(crate) fn binding_stock(instance: &Instance) -> Vec<Stock> {
    let capped = |((stock, room), is_counted): ((&Stock, u32), bool)| {
        let most = stock.most.unwrap_or(room).min(room).max(stock.least);
        if is_counted { Stock { most: Some(most), ..*stock } } else { Stock::UNLIMITED }
    };
    instance
        .stock
        .iter()
        .zip(instance.room())
        .zip(instance.counted_resources())
        .map(capped)
        .collect()
}

/// Refuses an instance whose file cannot be made within so many bytes.
pub(crate) fn check_size(instance: &Instance, memory: usize) -> Result<(), Error> {
    let lines = instance.placements.len() + instance.site_count;
    let bytes = lines * BYTES_PER_LINE
        + (instance.sites.entries() + instance.further.all().len()) * BYTES_PER_USE;
    if bytes <= memory {
        return Ok(());
    }
    let (needed, limit) = (bytes.div_ceil(1 << 20), memory >> 20);
    let cause = format!("the file needs about {needed} MiB, past the memory limit of {limit} MiB");
    Err(Error::new(cause).of_kind(ErrorKind::Memory))
}
