//! A puzzle on cells as a problem whose solutions match its answers one to one, so that other
//! solvers' counts agree with ours.

use tilewright_engine::instance::{Instance, Placement, Stock};
use tilewright_engine::run::Control;

use super::problem::{PieceName, Problem, Site, binding_stock, check_size, quoted};
use crate::compile::{Compiled, Worth, fold, with_symmetric_pins, worth};
use crate::run::Halt;
use crate::{Cell, Error, Puzzle};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Objective {
    Pack,
    Tile,
}

/// Cells are named by their coordinates if that takes at most `longest_name` characters.
pub(super) fn problem(
    puzzle: &Puzzle,
    question: Objective,
    longest_name: usize,
    control: &Control,
) -> Result<Problem, Halt> {
    if puzzle.picture().is_some() || puzzle.max_sheets().is_some() {
        let cause = "a `picture` and `max_sheets` can be exported as toml or json alone";
        return Err(Error::new(cause).into());
    }

    let (puzzle, symmetry) = &with_symmetric_pins(puzzle)?;
    let mut builder = Builder::new(puzzle, question, longest_name);
    if tilewright_check::check_pins(puzzle).is_err() {
        // The pins' images clash, which a site that nothing covers says.
        builder.add_site("pins".to_owned(), true);
        return Ok(builder.finish());
    }
    let worth = if builder.has_values() { Worth::OfPiece } else { Worth::RequiredCells };
    let compiled = Compiled::new(puzzle, worth, control)?;
    let whole = &compiled.instance;
    check_size(whole, control.memory())?;
    builder.add_sites(&compiled);
    match symmetry {
        None => whole.placement_numbers().for_each(|one| builder.add_orbit(&compiled, &[one])),
        Some(motion) => {
            let orbits = fold(&compiled, *motion).quotient(whole, control)?.members;
            orbits.iter().for_each(|orbit| builder.add_orbit(&compiled, orbit));
        }
    }
    builder.add_pins();
    if builder.covers() {
        builder.add_holes(&compiled);
    }
    Ok(builder.finish())
}

struct Builder<'a> {
    puzzle: &'a Puzzle,
    question: Objective,
    numbers_cells: bool,
    problem: Problem,
}

impl<'a> Builder<'a> {
    fn new(puzzle: &'a Puzzle, question: Objective, longest_name: usize) -> Self {
        let pieces = PieceName::all_of(puzzle);
        let instance =
            Instance { stock: vec![Stock::UNLIMITED; pieces.len()], ..Instance::default() };
        let problem = Problem {
            instance,
            heading: String::new(),
            notes: Vec::new(),
            minimizes: puzzle.minimize().is_some(),
            sites: Vec::new(),
            pieces,
        };
        let mut builder = Self { puzzle, question, numbers_cells: false, problem };
        let last = Cell::from(puzzle.board().size().map(|side| side as i32 - 1));
        builder.numbers_cells = builder.cell_name(last).len() > longest_name;
        builder
    }

    fn has_values(&self) -> bool {
        self.question == Objective::Pack || self.puzzle.minimize().is_some()
    }

    fn covers(&self) -> bool {
        self.question == Objective::Tile || self.puzzle.cover()
    }

    fn finish(mut self) -> Problem {
        let asked = match self.question {
            Objective::Pack => "The optimum is the value of the best packing.",
            Objective::Tile if self.has_values() => {
                "Each solution is a tiling, and the optimum is the least."
            }
            Objective::Tile => "Each solution is a tiling.",
        };
        let names = match (self.numbers_cells, self.puzzle.board().is_3d()) {
            (true, _) => "cN is cell N of the board's box in reading order, from 0.",
            (false, true) => "cR_C_L is the cell in row R, column C, layer L.",
            (false, false) => "cR_C is the cell in row R, column C.",
        };
        self.problem.heading = format!("{asked} {names}");
        self.problem
    }

    fn cell_name(&self, cell: Cell) -> String {
        let (board, [row, column, layer]) = (self.puzzle.board(), cell.coordinates());
        match board.index(cell).filter(|_| self.numbers_cells) {
            Some(index) => format!("c{index}"),
            None if board.is_3d() => format!("c{row}_{column}_{layer}"),
            None => format!("c{row}_{column}"),
        }
    }

    fn add_site(&mut self, name: String, is_required: bool) -> u32 {
        self.problem.sites.push(Site { name, is_required });
        self.problem.instance.site_count += 1;
        self.problem.sites.len() as u32 - 1
    }

    fn add_cell(&mut self, cell: Cell) -> u32 {
        self.add_site(self.cell_name(cell), self.covers())
    }

    fn add_piece(&mut self, row: &str, meaning: String, stock: Stock) -> u32 {
        self.problem.pieces.push(PieceName { row: row.to_owned(), meaning });
        self.problem.instance.stock.push(stock);
        self.problem.pieces.len() as u32 - 1
    }

    fn add(&mut self, piece: u32, copies: usize, value: u64, sites: impl IntoIterator<Item = u32>) {
        let value = if self.has_values() { value } else { 0 };
        self.problem.instance.placements.push(Placement { value, piece, copies: copies as u32 });
        self.problem.instance.sites.push_sorted(sites);
    }

    fn add_sites(&mut self, compiled: &Compiled) {
        let mut stock = binding_stock(&compiled.instance);
        let further = stock.split_off(self.problem.pieces.len());
        self.problem.instance.stock = stock;
        for (number, stock) in (1..).zip(further) {
            self.add_piece(&format!("r{number}"), String::new(), stock);
        }
        for &cell in &compiled.cells {
            self.add_cell(cell);
        }
        for number in 1..=compiled.instance.site_count - compiled.cells.len() {
            self.add_site(format!("t{number:x}"), false);
        }
    }

    /// A placement with its images under a forced symmetry.
    fn add_orbit(&mut self, compiled: &Compiled, orbit: &[u32]) {
        let (whole, number) = (&compiled.instance, self.problem.instance.placements.len() + 1);
        // Some solvers take equal options for one.
        let own =
            compiled.colors_of(orbit[0]).map(|_| self.add_site(format!("f{number:x}"), false));
        let sites = orbit.iter().flat_map(|&member| &whole.sites[member]).copied().chain(own);
        let further = orbit.iter().flat_map(|&member| &whole.further[member]).copied();
        self.problem.instance.further.set(number - 1, further);
        self.add(whole.placements[orbit[0] as usize].piece, orbit.len(), whole.value(orbit), sites);
    }

    /// The instance is what the pins leave, so each comes back as a placement that must be chosen.
    fn add_pins(&mut self) {
        let puzzle = self.puzzle;
        for (number, pin) in (1..).zip(puzzle.pins()) {
            let mut sites: Vec<_> = pin.cells().iter().map(|&cell| self.add_cell(cell)).collect();
            sites.push(self.add_site(format!("pin{number}"), true));
            let meaning = format!("pin{number}, {}", quoted(pin.piece()));
            let piece = self.add_piece("", meaning, Stock::UNLIMITED);
            self.add(piece, 1, worth(puzzle, std::slice::from_ref(pin)), sites);
        }
    }

    /// An optional cell gets a placement that stands for leaving it empty. As a secondary item of
    /// DLX it would lose the placements that lie on optional cells alone.
    fn add_holes(&mut self, compiled: &Compiled) {
        let optional = || (0..).zip(&compiled.required).filter(|(_, is_required)| !**is_required);
        let most = self.puzzle.max_holes().filter(|&most| (most as usize) < optional().count());
        if most != Some(0) {
            let meaning = "an optional cell left empty".to_owned();
            self.problem.pieces.push(PieceName { row: "holes".to_owned(), meaning });
            let sites = optional().map(|(site, _)| site);
            self.problem.instance.add_holes(sites, Stock { least: 0, most }, 0);
        }
    }
}
