//! What a reader gives back.

use tilewright_model::Puzzle;

/// A puzzle, with what its file says besides.
#[derive(Clone, Debug)]
pub struct Document {
    pub(crate) puzzle: Puzzle,
    pub(crate) title: Option<String>,
    pub(crate) notes: Vec<String>,
    pub(crate) problems: usize,
    pub(crate) typed_sizes: Vec<Option<String>>,
    pub(crate) typed_gap: Option<String>,
}

impl Document {
    /// The question.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The question, without the rest.
    pub fn into_puzzle(self) -> Puzzle {
        self.puzzle
    }

    /// The title, as the user wrote it.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The number of problems in a BurrTools file, and 0 for any other.
    #[doc(hidden)]
    pub fn problems(&self) -> usize {
        self.problems
    }

    /// The size of each piece that has one, and the gap, in the user's own units.
    #[doc(hidden)]
    pub fn as_typed(&self) -> (&[Option<String>], Option<&str>) {
        (&self.typed_sizes, self.typed_gap.as_deref())
    }

    /// What the reader passed over or worked out, in lines that are safe to print.
    /// Show them to whoever wrote the file.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}
