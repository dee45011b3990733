//! Fingerprints of a puzzle and of a split into shards. They show which stored files belong
//! together.
//!
//! Stored files contain them, so what goes into a puzzle's fingerprint may never change.

// The model's enums need a last arm here, and this keeps a new variant from falling into it.
#![deny(clippy::wildcard_enum_match_arm)]

use crate::compile::Compiled;
use crate::{Cell, Frame, Mark, Orient, Puzzle, Spacing};

/// The 128-bit FNV-1a hash of a series of numbers, each as 8 bytes with the lowest first.
pub(super) struct Fingerprint(u128);

impl Fingerprint {
    pub fn new() -> Self {
        Self(0x6c62_272e_07bb_0142_62b8_2175_6295_c58d)
    }

    pub fn number(&mut self, number: u64) {
        for byte in number.to_le_bytes() {
            self.0 = (self.0 ^ u128::from(byte)).wrapping_mul((1 << 88) + 0x13b);
        }
    }

    /// Adds the numbers and then how many they were.
    pub fn list(&mut self, numbers: impl IntoIterator<Item = u64>) {
        let count = numbers.into_iter().map(|number| self.number(number)).count();
        self.number(count as u64);
    }

    pub fn name(&self) -> String {
        format!("{:016x}", self.folded())
    }

    fn folded(&self) -> u64 {
        (self.0 >> 64) as u64 ^ self.0 as u64
    }

    fn cells(&mut self, cells: &[Cell]) {
        self.list(cells.iter().flat_map(|cell| cell.coordinates()).map(|at| at as u64));
    }
}

/// Covers all that `count` or `apart` depends on. `compiled` is `None` if the pins rule out every tiling.
pub(super) fn of(puzzle: &Puzzle, compiled: Option<&Compiled>, is_apart: bool) -> String {
    let mut name = of_puzzle(puzzle);
    if let Some(compiled) = compiled.filter(|compiled| compiled.has_rules) {
        name = of_instance(&name, compiled);
    }
    if is_apart { of_moves(&name, puzzle) } else { name }
}

/// What rules have made of the instance, whichever they are, and in whatever order it was compiled.
fn of_instance(name: &str, compiled: &Compiled) -> String {
    let (mut print, instance) = (Fingerprint::new(), &compiled.instance);
    let of_placement = |number: u32| {
        let mut own = Fingerprint::new();
        own.cells(&Vec::from_iter(compiled.cells_of(number)));
        own.list(instance.draws(number).flat_map(|it| [it.resource, it.amount]).map(u64::from));
        own.folded()
    };
    let mut placements = Vec::from_iter(instance.placement_numbers().map(of_placement));
    placements.sort_unstable();
    print.list(name.bytes().map(u64::from));
    print.list(placements);
    for stock in &instance.stock {
        print.list([stock.least].into_iter().chain(stock.most).map(u64::from));
    }
    print.name()
}

/// The board, the pieces, the pins and the rules that the first releases had. A new rule has no place
/// here, since [`of_instance`] sees what it does.
fn of_puzzle(puzzle: &Puzzle) -> String {
    let (mut print, board) = (Fingerprint::new(), puzzle.board());
    print.list(board.size().map(|side| side as u64));
    print.list(board.cells().map(|cell| {
        let mark = [Mark::Blocked, Mark::Free].iter().position(|&mark| mark == board.mark(cell));
        mark.unwrap_or(2) as u64 | u64::from(board.color(cell)) << 8
    }));
    print.number(puzzle.pieces().len() as u64);
    for piece in puzzle.pieces() {
        print.list(piece.name().bytes().map(u64::from));
        print.cells(piece.shape().cells());
        print.list(piece.shape().colors().iter().copied().map(u64::from));
        let orients =
            [Orient::Fixed, Orient::Rotate].map(|orient| u64::from(piece.orient() == orient));
        print.list(orients.into_iter().chain((piece.orient() == Orient::Upright).then_some(1)));
        print.list([piece.min_count()].into_iter().chain(piece.count()).map(u64::from));
    }
    print.number(puzzle.pins().len() as u64);
    for pin in puzzle.pins() {
        print.list(pin.piece().bytes().map(u64::from));
        print.cells(pin.cells());
    }
    print.list(puzzle.spacing().map(|spacing| match spacing {
        Spacing::Corner => 0,
        Spacing::Edge => 1,
        other => unreachable!("{other:?} has no fingerprint"),
    }));
    print.list(puzzle.max_holes().map(u64::from));
    print.number(puzzle.color_pairs().is_some().into());
    print.list(
        puzzle.color_pairs().unwrap_or_default().as_flattened().iter().copied().map(u64::from),
    );
    if let Some(turn) = puzzle.symmetry().and_then(|symmetry| puzzle.geometry().turn_of(symmetry)) {
        print.list(turn.name().map(|at| at as u64));
    }
    if !board.is_plain() {
        let words =
            serde_json::to_vec(&(board.grid(), board.wrap())).expect("they are plain words");
        print.list(words.into_iter().map(u64::from));
    }
    print.name()
}

/// What `apart` depends on besides.
fn of_moves(name: &str, puzzle: &Puzzle) -> String {
    let mut print = Fingerprint::new();
    print.list(name.bytes().map(u64::from));
    print.number(puzzle.in_plane().into());
    puzzle
        .pieces()
        .iter()
        .for_each(|it| print.list(it.groups().as_flattened().iter().copied().map(u64::from)));
    // The best solution is stored in the user's coordinates.
    if puzzle.frame() != Frame::default() {
        print.cells(&[Cell::new(0, 0), Cell::new(1, 0)].map(|it| puzzle.frame().inward(it)));
    }
    if puzzle.walls() == Some(true) {
        print.list(b"walls".map(u64::from));
    }
    print.name()
}
