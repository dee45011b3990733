//! The sheets of a puzzle: all that is set up before a picture is seen.

use std::sync::Arc;

use tilewright_engine::instance::Stock;
use tilewright_model::grid::Geometry;

use crate::{Cell, Grid, Piece, Placement, Shape};

/// One way that a sheet may lie.
pub(crate) struct Form {
    pub pool: u32,
    pub shape: Shape,
    pub rows: usize,
    pub columns: usize,
    /// Cells that lie side by side: the first of them, and how many.
    pub runs: Vec<(Cell, usize)>,
}

/// A form, and the top left corner of its box.
#[derive(Clone, Copy)]
pub(crate) struct PlacedForm {
    pub form: u32,
    pub row: u32,
    pub column: u32,
}

/// Pieces with the same forms are pooled: the engine sees one piece, and never tells them apart.
#[derive(Default)]
pub(crate) struct Sheets {
    pub forms: Vec<Form>,
    /// For each pool.
    pub stock: Vec<Stock>,
    /// The cells in the largest sheet.
    pub largest: usize,
    names: Vec<Vec<(Arc<str>, Stock)>>,
}

impl Sheets {
    pub fn new(pieces: &[Piece]) -> Self {
        let mut sheets = Self::default();
        let mut pools = foldhash::HashMap::default();
        for piece in pieces.iter().filter(|piece| piece.count() != Some(0)) {
            let pool = *pools
                .entry(Geometry::new(Grid::Square, false).forms(piece))
                .or_insert_with_key(|all| sheets.add_pool(all));
            let own = Stock { least: piece.min_count(), most: piece.count() };
            let pooled = &mut sheets.stock[pool];
            pooled.least = pooled.least.saturating_add(own.least);
            pooled.most = pooled.most.and_then(|most| most.checked_add(own.most?));
            sheets.names[pool].push((piece.shared_name(), own));
        }
        sheets
    }

    fn add_pool(&mut self, shapes: &[Shape]) -> usize {
        let pool = self.stock.len();
        for shape in shapes {
            let runs = shape.cells().chunk_by(|&left, &right| left + Cell::new(0, 1) == right);
            let runs = runs.map(|run| (run[0], run.len())).collect();
            let [rows, columns, _] = shape.size();
            self.forms.push(Form { pool: pool as u32, shape: shape.clone(), rows, columns, runs });
            self.largest = self.largest.max(shape.cells().len());
        }
        self.stock.push(Stock::SPENT);
        self.names.push(Vec::new());
        pool
    }

    /// The name of a piece of this pool that must be used.
    pub fn required_name(&self, pool: usize) -> &str {
        let pieces = &self.names[pool];
        &pieces.iter().find(|(_, stock)| stock.least > 0).unwrap_or(&pieces[0]).0
    }

    /// Names the sheets of a stack that keeps to the stock of each pool.
    pub fn placements(&self, stack: impl Iterator<Item = PlacedForm>) -> Vec<Placement> {
        fn copies(name: &Arc<str>, count: u32) -> impl Iterator<Item = &Arc<str>> {
            (0..count).map(move |_| name)
        }
        let supply = self.names.iter().map(|pieces| {
            let required = pieces.iter().flat_map(|(name, own)| copies(name, own.least));
            let spare = |own: &Stock| own.after(own.least).most.unwrap_or(u32::MAX);
            required.chain(pieces.iter().flat_map(move |(name, own)| copies(name, spare(own))))
        });
        let mut supply: Vec<_> = supply.collect();
        let place = |placed: PlacedForm| {
            let form = &self.forms[placed.form as usize];
            let corner = Cell::new(placed.row as i32, placed.column as i32);
            let name = supply[form.pool as usize].next().expect("the stack keeps to the stock");
            let cells = form.shape.cells().iter().map(|&cell| cell + corner).collect();
            Placement::on_board(Arc::clone(name), cells, false)
        };
        stack.map(place).collect()
    }
}
