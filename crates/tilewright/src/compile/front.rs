//! A puzzle's pieces for the beam, which needs no table of placements, and the way back from its layouts.

use std::sync::Arc;

use tilewright_engine::front::{Form, Kind, Laid, Lattice, Pieces, Point, positions};
use tilewright_engine::instance::Stock;
use tilewright_engine::run::{Limit, Meter};
use tilewright_model::grid::{Contacts, Geometry};
use tilewright_model::{Cell, Grid, Orient, Piece, Placement, Puzzle, Shape, Spacing};

pub(crate) struct Front {
    pub pieces: Pieces,
    /// The name of each kind's piece.
    names: Vec<Arc<str>>,
    in_3d: bool,
}

impl Front {
    /// `stock` has what is left of each piece. Optional copies that can earn nothing are left out.
    /// `None` if nothing is left, or if a required piece is too large for the board.
    pub fn new(
        puzzle: &Puzzle,
        geometry: Geometry,
        stock: &[Stock],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Limit> {
        let (board, contacts) = (puzzle.board(), Contacts::new(geometry, puzzle.spacing()));
        // A board of hexagons may have the other half of the positions than shapes have.
        let shift = Cell::new(0, (!geometry.is_offset(Cell::default())).into());
        let is_to_fit = puzzle.fit().is_some();
        let (mut kinds, mut names, mut colors) = (Vec::new(), Vec::new(), Vec::new());
        for (piece, &Stock { least, most }) in puzzle.pieces().iter().zip(stock) {
            let value = puzzle.worth(piece);
            let optional = if value > 0 || board.has_values() {
                most.map_or(u32::MAX, |most| most - least)
            } else {
                0
            };
            for (copies, is_required) in [(least, true), (optional, false)] {
                if copies == 0 {
                    continue;
                }
                let mut shapes = geometry.forms(piece);
                // A shape of hexagons or triangles may start with an empty column.
                let is_within =
                    |shape: &Shape| (0..3).all(|axis| shape.size()[axis] <= board.size()[axis] + 1);
                shapes.retain(|shape| is_to_fit || is_within(shape));
                match (shapes.is_empty(), is_required) {
                    (true, true) => return Ok(None),
                    (true, false) => continue,
                    (false, _) => {}
                }
                let forms = shapes.iter().map(|shape| form(shape.cells(), shift, &contacts));
                let forms = Vec::from_iter(forms);
                meter.add(
                    forms.iter().map(|it| 40 + 4 * it.cells.len() + 40 * it.margin.len()).sum(),
                )?;
                colors.extend(board.has_colors().then_some(shapes));
                kinds.push(Kind { forms, copies, is_required, value });
                names.push(piece.shared_name());
            }
        }
        if kinds.is_empty() {
            return Ok(None);
        }
        let mut pieces = Pieces::new(lattice(geometry), kinds);
        if board.has_colors() {
            let puzzle = puzzle.clone();
            pieces = pieces.allowing(Box::new(move |laid| {
                let (shape, shift) =
                    (&colors[laid.kind as usize][laid.form as usize], shift + laid.shift.into());
                let mut cells = shape.cells().iter().zip(shape.colors());
                cells.all(|(&cell, &color)| {
                    puzzle.colors_match(color, puzzle.board().color(cell + shift))
                })
            }));
        }
        Ok(Some(Self { pieces, names, in_3d: geometry.is_3d() }))
    }

    /// In reading order, with the cell that each position stands for.
    pub fn placements(&self, laid: &[Laid], cell: impl Fn(Point) -> Cell) -> Vec<Placement> {
        let placed = |&laid: &Laid| {
            let cells = self.pieces.cells(laid).map(&cell).collect();
            Placement::on_board(Arc::clone(&self.names[laid.kind as usize]), cells, self.in_3d)
        };
        let mut placements = Vec::from_iter(laid.iter().map(placed));
        placements.sort_unstable_by_key(|it| it.cells()[0]);
        placements
    }
}

/// At most how large a table of placements is.
pub(crate) struct TableSize {
    pub placements: u64,
    /// The cells of all the placements.
    pub entries: u64,
}

impl TableSize {
    /// For each cell of the board.
    pub fn per_cell(pieces: &[Piece], geometry: Geometry) -> Self {
        let (turns, mut size) = (geometry.turns().len() as u64, Self { placements: 0, entries: 0 });
        for piece in pieces.iter().filter(|piece| piece.count() != Some(0)) {
            let forms = match piece.orient() {
                Orient::Fixed => 1,
                _ if piece.shape().is_box() => 2 + 4 * u64::from(geometry.is_3d()),
                Orient::Flip => turns,
                _ => turns / 2,
            };
            let cells = u64::try_from(piece.shape().volume()).unwrap_or(u64::MAX);
            size.placements += forms;
            size.entries = forms.saturating_mul(cells).saturating_add(size.entries);
        }
        size
    }
}

fn form(cells: &[Cell], shift: Cell, contacts: &Contacts) -> Form {
    let near = cells.iter().flat_map(|&cell| contacts.neighbours(cell + shift));
    let mut margin = Vec::from_iter(
        near.filter(|&it| cells.binary_search(&(it - shift)).is_err()).map(Cell::coordinates),
    );
    margin.sort_unstable();
    margin.dedup();
    Form { cells: cells.iter().map(|&cell| (cell + shift).coordinates()).collect(), margin }
}

fn lattice(geometry: Geometry) -> Lattice {
    let (grid, contacts) = (geometry.grid(), Contacts::new(geometry, Some(Spacing::Edge)));
    let period = if grid == Grid::Square { 1 } else { 2 * grid.unit() };
    let (mut firsts, mut classes) = (Vec::<Cell>::new(), Vec::new());
    for cell in positions([period as usize; 3]).map(Cell::from) {
        let class = firsts.iter().position(|&first| grid.is_shift(cell - first));
        classes.push(class.unwrap_or(firsts.len()) as u16);
        firsts.extend(class.is_none().then_some(cell));
    }
    let sides = |&cell: &Cell| {
        let near = contacts.neighbours(cell).filter(|_| geometry.has(cell));
        near.map(|other| (other - cell).coordinates()).collect()
    };
    let pitch = [1, if grid == Grid::Hex { 2 } else { 1 }, 1];
    Lattice { period, classes, pitch, sides: firsts.iter().map(sides).collect() }
}
