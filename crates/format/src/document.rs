//! What a reader gives back.

use tilewright_model::Puzzle;

/// A puzzle, with what its file says besides.
#[derive(Clone, Debug)]
pub struct Document {
    pub(crate) puzzle: Puzzle,
    pub(crate) title: Option<String>,
    pub(crate) notes: Vec<String>,
    pub(crate) problems: usize,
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

    /// What the reader passed over or worked out, in lines that are safe to print.
    /// Show them to whoever wrote the file.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}
