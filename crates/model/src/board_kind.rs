//! A kind of board, where a puzzle has several.

use crate::Board;

/// A board of which there may be many, such as a size of plywood or an offcut.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardKind {
    name: String,
    board: Board,
    count: Option<u32>,
    cost: u64,
    trim: u32,
    material: Option<String>,
}

impl BoardKind {
    /// The name of a puzzle's lone board.
    pub const LONE: &str = "board";

    /// A kind that costs 1. `fit` may use any number of it, and `pack` has one.
    pub fn new(name: &str, board: Board) -> Self {
        Self { name: name.to_owned(), board, count: None, cost: 1, trim: 0, material: None }
    }

    /// Sets how many there are.
    #[must_use]
    pub fn with_count(self, count: impl Into<Option<u32>>) -> Self {
        Self { count: count.into(), ..self }
    }

    /// Sets what each costs in `fit`.
    #[must_use]
    pub fn with_cost(self, cost: u64) -> Self {
        Self { cost, ..self }
    }

    /// Keeps pieces so many cells from the edge.
    #[must_use]
    pub fn with_trim(self, trim: u32) -> Self {
        Self { trim, ..self }
    }

    /// Lets it take only pieces of this material.
    #[must_use]
    pub fn with_material(self, material: Option<&str>) -> Self {
        Self { material: material.map(str::to_owned), ..self }
    }

    /// The name, unique in its puzzle.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The board, with its trim still on.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// How many there are, if that is given.
    pub fn count(&self) -> Option<u32> {
        self.count
    }

    /// What each costs.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The cells along each edge that no piece may use.
    pub fn trim(&self) -> u32 {
        self.trim
    }

    /// The trim along rows, columns and layers.
    pub(crate) fn margin(&self) -> [usize; 3] {
        [true, true, self.board.is_3d()]
            .map(|has_edges| usize::from(has_edges) * self.trim as usize)
    }

    /// The only material that it takes, if it has one.
    pub fn material(&self) -> Option<&str> {
        self.material.as_deref()
    }
}
