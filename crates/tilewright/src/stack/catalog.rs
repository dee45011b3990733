//! The sheets of a puzzle: all that is set up before a picture is seen.

use std::sync::Arc;

use super::problem::Stock;
use crate::geometry::forms;
use crate::{Cell, Piece, Placement, Shape};

/// One way that a kind of sheet may lie.
pub(super) struct Form {
    pub kind: u32,
    pub shape: Shape,
    pub rows: usize,
    pub columns: usize,
    pub runs: Vec<Run>,
}

/// Cells of a form that lie side by side.
pub(super) struct Run {
    pub row: usize,
    pub column: usize,
    pub length: usize,
}

/// A form, and the top left corner of its box.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub form: u32,
    pub row: u32,
    pub column: u32,
}

/// Pieces with the same forms make one kind, so that no search tells them apart.
pub(super) struct Catalog {
    pub forms: Vec<Form>,
    /// For each kind.
    pub stock: Vec<Stock>,
    /// The cells in the largest sheet.
    pub largest: usize,
    names: Vec<Vec<(Arc<str>, Stock)>>,
}

impl Catalog {
    pub fn new(pieces: &[Piece]) -> Self {
        let mut catalog = Self { forms: vec![], stock: vec![], largest: 0, names: vec![] };
        let mut kinds = foldhash::HashMap::default();
        for piece in pieces.iter().filter(|piece| piece.count() != Some(0)) {
            let kind =
                *kinds.entry(forms(piece, false)).or_insert_with_key(|all| catalog.add_kind(all));
            let most = piece.count().map_or(u64::MAX, u64::from);
            let own = Stock { least: piece.min_count().into(), most };
            let pooled = &mut catalog.stock[kind];
            pooled.least += own.least;
            pooled.most = pooled.most.saturating_add(own.most);
            catalog.names[kind].push((piece.shared_name(), own));
        }
        catalog
    }

    fn add_kind(&mut self, shapes: &[Shape]) -> usize {
        let kind = self.stock.len();
        for shape in shapes {
            let runs = shape.cells().chunk_by(|&left, &right| left + Cell::new(0, 1) == right);
            let runs = runs.map(|run| Run {
                row: run[0].row() as usize,
                column: run[0].column() as usize,
                length: run.len(),
            });
            let ([rows, columns, _], runs) = (shape.size(), runs.collect());
            self.forms.push(Form { kind: kind as u32, shape: shape.clone(), rows, columns, runs });
            self.largest = self.largest.max(shape.cells().len());
        }
        self.stock.push(Stock { least: 0, most: 0 });
        self.names.push(Vec::new());
        kind
    }

    /// The copies that must be used, and that there are, of all kinds together.
    pub fn total(&self) -> Stock {
        self.stock.iter().fold(Stock { least: 0, most: 0 }, |sum, stock| Stock {
            least: sum.least + stock.least,
            most: sum.most.saturating_add(stock.most),
        })
    }

    /// The name of a piece of this kind that must be used.
    pub fn required_name(&self, kind: usize) -> &str {
        let pieces = &self.names[kind];
        &pieces.iter().find(|(_, stock)| stock.least > 0).unwrap_or(&pieces[0]).0
    }

    /// Names the sheets of a stack that keeps to the stock of each kind.
    pub fn placements(&self, stack: &[Position]) -> Vec<Placement> {
        fn copies(name: &Arc<str>, count: u64) -> impl Iterator<Item = &Arc<str>> {
            (0..count).map(move |_| name)
        }
        let supply = self.names.iter().map(|pieces| {
            let required = pieces.iter().flat_map(|(name, own)| copies(name, own.least));
            required.chain(pieces.iter().flat_map(|(name, own)| copies(name, own.most - own.least)))
        });
        let mut supply: Vec<_> = supply.collect();
        let place = |position: &Position| {
            let form = &self.forms[position.form as usize];
            let corner = Cell::new(position.row as i32, position.column as i32);
            let name = supply[form.kind as usize].next().expect("the stack keeps to the stock");
            let cells = form.shape.cells().iter().map(|&cell| cell + corner).collect();
            Placement::on_board(Arc::clone(name), cells, false)
        };
        stack.iter().map(place).collect()
    }
}
