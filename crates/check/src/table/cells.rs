//! The table of a puzzle on cells.
//!
//! Pins come first: their cells are no sites, no placement touches them against the spacing, and
//! the stock is what they leave.

use std::collections::BTreeSet;

use tilewright_model::{self as model, Cell, Mark, Puzzle, Symmetry};

use super::{Names, Placement, Role, Site, Stock, Table};
use crate::effort::{Checked, Effort};
use crate::exact::exact;
use crate::forms::for_each_placement;
use crate::layout::{Catalogue, Layout};
use crate::spacing::Neighbours;
use crate::symmetry::Motion;
use crate::verdict::require;

pub(crate) const NO_CELLS: &str =
    "these boxes cannot be worked cell by cell: they have too many, or a gap";

/// Which solutions a table is to have.
#[derive(Clone, Copy)]
pub(crate) struct Sought {
    pub is_tiling: bool,
    pub symmetry: Option<Symmetry>,
}

/// The table, and what the pins are worth. `None` if the pins' images break the rules.
#[exact]
pub(crate) fn of_cells(
    puzzle: &Puzzle,
    question: Sought,
    effort: &Effort<'_>,
) -> Checked<Option<(Table, u64)>> {
    require!(puzzle.has_cells(), "{NO_CELLS}");
    let motion = question.symmetry.map(|symmetry| Motion::new(puzzle.board(), symmetry));
    let Some(pins) = with_images(puzzle.pins(), motion.as_ref()) else { return Ok(None) };
    let catalogue = Catalogue::new(puzzle);
    let Ok(pinned) = Layout::new(&catalogue, &pins, "pin") else { return Ok(None) };
    let (board, names, closed) = (puzzle.board(), Names::new(puzzle), closed_cells(puzzle, &pins));
    let (sites, sites_at) = sites(puzzle, &pinned, &names, question, effort)?;
    let mut table = Table::new(sites, effort)?;
    table.max_holes = puzzle.max_holes().filter(|_| question.is_tiling).map(u64::from);
    for ((piece, &used), number) in puzzle.pieces().iter().zip(pinned.used()).zip(0..) {
        let least = piece.min_count().saturating_sub(used).into();
        let stock = Stock { least, most: piece.count().map(|count| (count - used).into()) };
        if stock != Stock::default() {
            table.stock.insert(number, stock);
        }
    }
    let (further, first) = (&catalogue.resources.list, puzzle.pieces().len() as u32);
    for ((resource, &taken), number) in further.iter().zip(pinned.taken()).zip(first..) {
        let most = resource.most.map(|most| most - taken);
        table.stock.insert(number, Stock { least: resource.least.saturating_sub(taken), most });
    }
    let mut covered = Vec::new();
    for_each_placement(puzzle, |piece, cells| {
        effort.spend(2 * cells.len())?;
        let mut places = cells.iter().filter_map(|&cell| board.index(cell));
        if table.stock_of(piece as u32).most == Some(0) || places.clone().any(|at| closed[at]) {
            return Ok(());
        }
        let draws = catalogue.resources.draws(piece, puzzle.pieces()[piece].name(), cells);
        if draws.clone().any(|(at, _)| further[at].limit.is_some() && further[at].most == Some(0)) {
            return Ok(());
        }
        covered.clear();
        places.by_ref().for_each(|at| covered.extend(sites_at.of(at)));
        covered.sort_unstable();
        covered.dedup();
        let name = names.placement(piece, cells).expect("a placement has its piece's outline");
        let value =
            puzzle.worth(&puzzle.pieces()[piece]) + puzzle.value_of_cells(cells.iter().copied());
        table.push(Placement { name, value, piece: piece as u32, copies: 1 }, &covered)?;
        table.draw_further(draws.map(|(at, amount)| (first + at as u32, amount)))
    })?;
    if let Some(motion) = motion {
        table = symmetric(&table, puzzle, &names, &motion, effort)?;
    }
    Ok(Some((table, pinned.value())))
}

/// Every symmetric solution has these. `None` if an image lies between cells.
fn with_images(
    pins: &[model::Placement],
    motion: Option<&Motion<'_>>,
) -> Option<Vec<model::Placement>> {
    let Some(motion) = motion else { return Some(pins.to_vec()) };
    let mut all = BTreeSet::new();
    for pin in pins {
        let mut cells = pin.cells().to_vec();
        while all.insert((pin.piece(), cells.clone())) {
            cells = motion.image(&cells)?;
        }
    }
    Some(all.into_iter().map(|(piece, cells)| model::Placement::new(piece, cells)).collect())
}

/// The cells that a pin covers, or keeps other pieces from by the spacing.
fn closed_cells(puzzle: &Puzzle, pins: &[model::Placement]) -> Vec<bool> {
    let mut closed = vec![false; puzzle.board().volume()];
    let near = Neighbours::new(puzzle.board(), puzzle.spacing());
    for &cell in pins.iter().flat_map(|pin| pin.cells()) {
        for place in near.of(cell).chain([cell]).filter_map(|it| puzzle.board().index(it)) {
            closed[place] = true;
        }
    }
    closed
}

/// For each cell that is a site, that site and then those of its contacts.
struct SitesAt {
    per_cell: usize,
    sites: Vec<u32>,
}

#[exact]
impl SitesAt {
    fn of(&self, index: usize) -> &[u32] {
        &self.sites[index * self.per_cell..][..self.per_cell]
    }
}

#[exact]
fn sites(
    puzzle: &Puzzle,
    pinned: &Layout<'_>,
    names: &Names<'_>,
    question: Sought,
    effort: &Effort<'_>,
) -> Checked<(Vec<Site>, SitesAt)> {
    let (board, near) = (puzzle.board(), Neighbours::new(puzzle.board(), puzzle.spacing()));
    let per_cell = 1 + near.most_contacts();
    let _lists = effort.claim(board.volume() * per_cell * 28)?;
    let (mut sites, mut names_at) = (Vec::new(), vec![0; board.volume() * per_cell]);
    for ((cell, own), name) in board.cells().zip(names_at.chunks_mut(per_cell)).zip(0..) {
        effort.spend(4 * per_cell)?;
        if board.mark(cell) == Mark::Blocked || pinned.placement_at(cell).is_some() {
            continue;
        }
        let is_required = question.is_tiling && board.mark(cell) == Mark::Free;
        sites.push(Site { name, role: if is_required { Role::Required } else { Role::Optional } });
        own.fill(name);
        for (own, contact) in own[1..].iter_mut().zip(near.contacts(cell)) {
            *own = names.contact(contact).expect("it has this cell");
            sites.push(Site { name: *own, role: Role::Contact });
        }
    }
    sites.sort_unstable_by_key(|site| site.name);
    sites.dedup_by_key(|site| site.name);
    let number = |&name: &u64| sites.partition_point(|site| site.name < name) as u32;
    let sites_at = SitesAt { per_cell, sites: names_at.iter().map(number).collect() };
    Ok((sites, sites_at))
}

/// The table in which a placement comes with its images, under the least of their names. One whose
/// images are missing, or overlap each other, is in no symmetric solution.
#[exact]
fn symmetric(
    free: &Table,
    puzzle: &Puzzle,
    names: &Names<'_>,
    motion: &Motion<'_>,
    effort: &Effort<'_>,
) -> Checked<Table> {
    let cells: Vec<Cell> = puzzle.board().cells().collect();
    let image = |placement: usize| {
        let sites = free.sites_of(placement).iter().map(|&site| free.sites[site as usize]);
        let own = sites.filter(|site| site.role != Role::Contact).map(|s| cells[s.name as usize]);
        let image = motion.image(&own.collect::<Vec<_>>())?;
        let name = names.placement(free.placements[placement].piece as usize, &image)?;
        free.placement_named(name).ok()
    };
    let mut table = Table::new(free.sites.clone(), effort)?;
    (table.stock, table.max_holes) = (free.stock.clone(), free.max_holes);
    for first in free.numbers() {
        let (mut sites, mut copies, mut next) = (free.sites_of(first).to_vec(), 1, image(first));
        let (mut value, mut further) =
            (free.placements[first].value, free.further_of(first).to_vec());
        while let Some(member) = next.filter(|&member| member > first) {
            sites.extend(free.sites_of(member));
            value += free.placements[member].value;
            further.extend(free.further_of(member));
            (copies, next) = (copies + 1, image(member));
        }
        effort.spend(8 * sites.len())?;
        sites.sort_unstable();
        if next == Some(first) && sites.is_sorted_by(|a, b| a < b) {
            let one = free.placements[first];
            table.push(Placement { value, copies, ..one }, &sites)?;
            table.draw_further(further)?;
        }
    }
    Ok(table)
}
