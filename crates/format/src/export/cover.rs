//! Every rule of a puzzle as items and options.
//!
//! An answer is a set of options that uses each item a number of times within its range. The sets
//! and the answers match one to one, so other solvers' counts agree with ours.

use std::collections::{BTreeSet, HashMap};
use std::convert::Infallible;

use tilewright_check::{Motion, check_pins, for_each_placement};
use tilewright_model::{Cell, Error, Mark, Piece, Puzzle, Spacing};

use super::Question;
use crate::{Result, write::string};

/// What an option takes up, in memory and as text, and what each of its items adds.
const BYTES_PER_OPTION: usize = 250;
const BYTES_PER_USE: usize = 50;

pub(super) struct Cover {
    pub(super) items: Vec<Item>,
    /// Grouped by piece, with the holes last.
    pub(super) options: Vec<Choice>,
}

pub(super) struct Item {
    pub(super) name: String,
    pub(super) least: u32,
    pub(super) most: u32,
}

/// An option: a placement with its images under a forced symmetry, or a cell left uncovered.
pub(super) struct Choice {
    pub(super) piece: Option<usize>,
    pub(super) worth: u64,
    /// Sorted. A piece's item stands once for each copy.
    pub(super) items: Vec<usize>,
}

impl Cover {
    pub(super) fn new(puzzle: &Puzzle, question: Question, memory_limit: usize) -> Result<Self> {
        if puzzle.picture().is_some() || puzzle.max_sheets().is_some() {
            let cause = "a `picture` and `max_sheets` can be exported as toml or json alone";
            return Err(Error::new(cause));
        }
        check_pins(puzzle).map_err(|rejection| Error::new(rejection.to_string()))?;
        check_size(puzzle, memory_limit)?;
        let mut builder = Builder::new(puzzle, question);
        builder.add_placements();
        if question == Question::Tile {
            builder.add_holes();
        }
        Ok(builder.cover)
    }

    /// Lines that say which options belong to which piece, counting options from 1.
    pub(super) fn legend(&self, puzzle: &Puzzle, prefix: &str) -> Vec<String> {
        let mut last = 0;
        let line = |group: &[Choice]| {
            let first = last + 1;
            last += group.len();
            let meaning =
                group[0].piece.map_or("an optional cell left empty".to_owned(), |index| {
                    let name: String = puzzle.pieces()[index].name().chars().take(30).collect();
                    format!("piece p{}, {}", index + 1, string(&name))
                });
            format!("{prefix}{first} to {prefix}{last}: {meaning}")
        };
        self.options.chunk_by(|a, b| a.piece == b.piece).map(line).collect()
    }
}

fn check_size(puzzle: &Puzzle, memory_limit: usize) -> Result<()> {
    let uses_per_cell = 1 + contact_steps(puzzle).len();
    let mut bytes = puzzle.board().volume() * BYTES_PER_USE;
    for_each_placement(puzzle, |_, cells| {
        bytes =
            bytes.saturating_add(BYTES_PER_OPTION + cells.len() * uses_per_cell * BYTES_PER_USE);
        if bytes > memory_limit {
            let megabytes = memory_limit >> 20;
            let cause = format!("the placements do not fit the memory limit of {megabytes} MiB");
            return Err(Error::new(cause));
        }
        Ok(())
    })
}

/// The steps from a cell's centre to the sides or corners that no other piece may touch, in
/// half cells.
fn contact_steps(puzzle: &Puzzle) -> Vec<[i32; 3]> {
    let is_3d = puzzle.board().is_3d();
    let axes = match puzzle.spacing() {
        None => return Vec::new(),
        Some(Spacing::Edge) => 1,
        Some(_) => 2 + usize::from(is_3d),
    };
    let steps = (0..27).map(|n| [n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1]);
    let is_contact = |step: &[i32; 3]| step.iter().filter(|&&by| by != 0).count() == axes;
    steps.filter(|step| is_3d || step[2] == 0).filter(is_contact).collect()
}

struct Builder<'a> {
    puzzle: &'a Puzzle,
    cover: Cover,
    /// The item of each piece whose copies are limited.
    pieces: Vec<Option<usize>>,
    pins: HashMap<(&'a str, &'a [Cell]), usize>,
    /// The item of each free cell, by its index on the board.
    cells: Vec<Option<usize>>,
    contact_steps: Vec<[i32; 3]>,
    contacts: HashMap<[i32; 3], usize>,
}

impl<'a> Builder<'a> {
    fn new(puzzle: &'a Puzzle, question: Question) -> Self {
        let board = puzzle.board();
        let mut cover = Cover { items: Vec::new(), options: Vec::new() };
        let room = board.free_cells().count();
        let pieces = (1..).zip(puzzle.pieces()).map(|(number, piece)| {
            let (least, most) = copies(piece, room)?;
            Some(cover.add_item(format!("p{number}"), least, most))
        });
        let pieces = pieces.collect();
        let cells = board.cells().map(|cell| {
            let [row, column, layer] = cell.coordinates();
            let depth = if board.is_3d() { format!("_{layer}") } else { String::new() };
            let least = u32::from(question == Question::Tile);
            (board.mark(cell) != Mark::Blocked)
                .then(|| cover.add_item(format!("c{row}_{column}{depth}"), least, 1))
        });
        let cells = cells.collect();
        let pins = (1..).zip(puzzle.pins()).map(|(number, pin)| {
            ((pin.piece(), pin.cells()), cover.add_item(format!("pin{number}"), 1, 1))
        });
        let (pins, contact_steps) = (pins.collect(), contact_steps(puzzle));
        Self { puzzle, cover, pieces, pins, cells, contact_steps, contacts: HashMap::new() }
    }

    fn add_placements(&mut self) {
        let puzzle = self.puzzle;
        let mut placements = vec![BTreeSet::new(); puzzle.pieces().len()];
        let Ok(()) = for_each_placement::<Infallible>(puzzle, |piece, cells| {
            if puzzle.pieces()[piece].count() != Some(0) {
                placements[piece].insert(cells.to_vec());
            }
            Ok(())
        });
        let motion = puzzle.symmetry().map(|symmetry| Motion::new(puzzle.board(), symmetry));
        for (piece, legal) in placements.iter().enumerate() {
            for orbit in legal.iter().filter_map(|first| orbit(first, legal, motion.as_ref())) {
                self.add_orbit(piece, &orbit);
            }
        }
    }

    /// Adds placements as one option, unless they get in each other's way.
    fn add_orbit(&mut self, index: usize, orbit: &[&[Cell]]) {
        let (board, piece) = (self.puzzle.board(), &self.puzzle.pieces()[index]);
        let mut items = Vec::new();
        for &cells in orbit {
            items.extend(cells.iter().filter_map(|&cell| self.cells[board.index(cell)?]));
            items.extend(self.pins.get(&(piece.name(), cells)));
            items.extend(self.contacts_of(cells));
        }
        items.sort_unstable();
        if items.windows(2).all(|pair| pair[0] != pair[1]) {
            items.splice(..0, orbit.iter().filter_map(|_| self.pieces[index]));
            let worth = self.puzzle.worth(piece) * orbit.len() as u64;
            self.cover.options.push(Choice { piece: Some(index), worth, items });
        }
    }

    fn contacts_of(&mut self, cells: &[Cell]) -> BTreeSet<usize> {
        let mut touched = BTreeSet::new();
        for cell in cells {
            for step in &self.contact_steps {
                let point = [0, 1, 2].map(|axis| 2 * cell.coordinates()[axis] + step[axis]);
                let number = self.contacts.len() + 1;
                let add = || self.cover.add_item(format!("t{number}"), 0, 1);
                touched.insert(*self.contacts.entry(point).or_insert_with(add));
            }
        }
        touched
    }

    /// An optional cell gets an option that stands for leaving it empty. As a secondary item it
    /// would lose the placements that lie on optional cells alone.
    fn add_holes(&mut self) {
        let board = self.puzzle.board();
        let cells = board.cells().zip(&self.cells);
        let optional = cells.filter(|&(cell, _)| board.mark(cell) == Mark::Optional);
        let optional: Vec<usize> = optional.filter_map(|(_, &item)| item).collect();
        let cap = match self.puzzle.max_holes().filter(|&most| (most as usize) < optional.len()) {
            Some(0) => return,
            most => most.map(|most| self.cover.add_item("holes".to_owned(), 0, most)),
        };
        for item in optional {
            let items = [item].into_iter().chain(cap).collect();
            self.cover.options.push(Choice { piece: None, worth: 0, items });
        }
    }
}

impl Cover {
    fn add_item(&mut self, name: String, least: u32, most: u32) -> usize {
        self.items.push(Item { name, least, most });
        self.items.len() - 1
    }
}

/// The range of copies of a piece, unless every packing of `room` cells keeps to it.
fn copies(piece: &Piece, room: usize) -> Option<(u32, u32)> {
    let fitting = (room / piece.shape().cells().len()) as u32;
    let most = piece.count().unwrap_or(fitting).min(fitting);
    let binds = piece.min_count() > 0 || (0 < most && most < fitting);
    binds.then_some((piece.min_count(), most.max(piece.min_count())))
}

/// A placement with its images, if all are legal and it is the first of them.
fn orbit<'p>(
    first: &'p [Cell],
    legal: &'p BTreeSet<Vec<Cell>>,
    motion: Option<&Motion>,
) -> Option<Vec<&'p [Cell]>> {
    let mut orbit = vec![first];
    let Some(motion) = motion else { return Some(orbit) };
    loop {
        let image = legal.get(&motion.image(orbit[orbit.len() - 1])?)?.as_slice();
        if image <= first {
            return (image == first).then_some(orbit);
        }
        orbit.push(image);
    }
}
