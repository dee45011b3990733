//! One copy of a piece on the board.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer, ser::SerializeStruct};

use crate::Cell;

/// One copy of a piece, and the cells that it covers.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Stored")]
pub struct Placement {
    piece: Arc<str>,
    cells: Vec<Cell>,
    colors: Option<Box<[u8]>>,
    /// On a 3D board, cells of the first layer are written with their layer too.
    in_3d: bool,
}

#[derive(Deserialize)]
struct Stored {
    piece: Arc<str>,
    cells: Vec<Cell>,
    colors: Option<Vec<u8>>,
}

impl From<Stored> for Placement {
    fn from(stored: Stored) -> Self {
        let Stored { piece, cells, mut colors } = stored;
        // The cells are put in reading order, and each colour stays with its cell.
        if let Some(colors) = colors.as_mut().filter(|colors| colors.len() == cells.len()) {
            let mut pairs: Vec<_> = cells.iter().zip(colors.iter().copied()).collect();
            pairs.sort_unstable();
            *colors = pairs.into_iter().map(|(_, color)| color).collect();
        }
        Self::on_board(piece, cells, false).with_colors(colors.as_deref())
    }
}

impl Placement {
    /// A copy of the named piece on these cells.
    pub fn new(piece: &str, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::on_board(piece.into(), cells.into_iter().collect(), false)
    }

    #[doc(hidden)]
    pub fn on_board(piece: Arc<str>, mut cells: Vec<Cell>, in_3d: bool) -> Self {
        cells.sort_unstable();
        let in_3d = in_3d || cells.iter().any(|cell| cell.layer() != 0);
        Self { piece, cells, colors: None, in_3d }
    }

    #[doc(hidden)]
    pub fn with_colors(self, colors: Option<&[u8]>) -> Self {
        Self { colors: colors.map(Box::from), ..self }
    }

    /// The name of the piece.
    pub fn piece(&self) -> &str {
        &self.piece
    }

    /// The cells, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The piece's colour on each of [`Self::cells`]. A tiling gives them where the cells alone do
    /// not say which way a coloured piece lies.
    pub fn colors(&self) -> Option<&[u8]> {
        self.colors.as_deref()
    }
}

impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        self.piece == other.piece && self.cells == other.cells && self.colors == other.colors
    }
}

impl Eq for Placement {}

impl Serialize for Placement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields =
            serializer.serialize_struct("Placement", 2 + usize::from(self.colors.is_some()))?;
        fields.serialize_field("piece", &self.piece)?;
        if self.in_3d {
            let cells: Vec<_> = self.cells.iter().map(|cell| cell.coordinates()).collect();
            fields.serialize_field("cells", &cells)?;
        } else {
            fields.serialize_field("cells", &self.cells)?;
        }
        if let Some(colors) = &self.colors {
            fields.serialize_field("colors", colors)?;
        }
        fields.end()
    }
}
