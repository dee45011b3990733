//! One copy of a piece on the board.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer, ser::SerializeMap};

use crate::Cell;

/// One copy of a piece, and where it lies: on cells, or as a box with a corner and a size, or both.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Placement {
    piece: Arc<str>,
    cells: Vec<Cell>,
    colors: Option<Box<[u8]>>,
    /// Behind a thin pointer, since most placements have none.
    letter: Option<Box<Arc<str>>>,
    /// The corner and the size.
    extent: Option<Box<[[f64; 3]; 2]>>,
    board: Option<u32>,
    bonuses: Option<Box<Bonuses>>,
    /// On a 3D board, cells of the first layer are written with their layer too.
    in_3d: bool,
}

/// A bonus that one copy earns from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Earning {
    /// The place of the other copy in the same list of placements, from 0.
    pub from: usize,
    /// It may be below 0.
    pub bonus: i32,
}

#[derive(Clone, Debug, Default)]
struct Bonuses {
    reach: Vec<Cell>,
    earns: Vec<Earning>,
}

#[derive(Deserialize)]
struct Stored {
    piece: Arc<str>,
    cells: Option<Vec<StoredCell>>,
    colors: Option<Vec<u8>>,
    letter: Option<Box<Arc<str>>>,
    at: Option<Vec<f64>>,
    size: Option<Vec<f64>>,
    board: Option<u32>,
    #[serde(default)]
    reach: Vec<Cell>,
    #[serde(default)]
    earns: Vec<Earning>,
}

/// With whether its layer is written, so that it is written again as it was.
#[derive(Deserialize)]
#[serde(try_from = "Vec<i32>")]
struct StoredCell(Cell, bool);

impl TryFrom<Vec<i32>> for StoredCell {
    type Error = &'static str;

    fn try_from(numbers: Vec<i32>) -> Result<Self, Self::Error> {
        let has_layer = numbers.len() == 3;
        Cell::try_from(numbers).map(|cell| Self(cell, has_layer))
    }
}

impl TryFrom<Stored> for Placement {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let Stored { piece, cells, mut colors, letter, at, size, board, reach, earns } = stored;
        let extent = match (at.as_deref(), size.as_deref()) {
            (Some(&[row, column]), Some(&[rows, columns])) => {
                Some([[row, column, 0.0], [rows, columns, 1.0]])
            }
            (Some(&[a, b, c]), Some(&[rows, columns, layers])) => {
                Some([[a, b, c], [rows, columns, layers]])
            }
            (None, None) if cells.is_some() => None,
            _ => {
                return Err("a placement has `cells`, or `at` and `size` with 2 or 3 numbers each");
            }
        };
        let cells = cells.unwrap_or_default();
        let in_3d = at.is_some_and(|at| at.len() == 3) || cells.iter().any(|cell| cell.1);
        let cells = Vec::from_iter(cells.into_iter().map(|cell| cell.0));
        // The cells are put in reading order, and each colour stays with its cell.
        if let Some(colors) = colors.as_mut().filter(|colors| colors.len() == cells.len()) {
            let mut pairs: Vec<_> = cells.iter().zip(colors.iter().copied()).collect();
            pairs.sort_unstable();
            *colors = pairs.into_iter().map(|(_, color)| color).collect();
        }
        let placement = Self::on_board(piece, cells, in_3d).with_colors(colors.as_deref());
        let placement = placement.with_reach(reach).with_earnings(earns);
        Ok(Self { letter, board, extent: extent.map(Box::new), ..placement })
    }
}

impl Placement {
    /// A copy of the named piece on these cells.
    pub fn new(piece: &str, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::on_board(piece.into(), cells.into_iter().collect(), false)
    }

    /// A copy of a rectangle or a box, by its first corner and its size in the board's unit.
    /// On a flat board the third numbers are 0 and 1.
    pub fn of_box(piece: &str, at: [f64; 3], size: [f64; 3]) -> Self {
        Self::on_board(piece.into(), Vec::new(), at[2] != 0.0 || size[2] != 1.0)
            .with_extent(at, size)
    }

    #[doc(hidden)]
    pub fn rename(&mut self, piece: Arc<str>) {
        self.piece = piece;
    }

    #[doc(hidden)]
    pub fn with_extent(self, at: [f64; 3], size: [f64; 3]) -> Self {
        Self { extent: Some(Box::new([at, size])), ..self }
    }

    #[doc(hidden)]
    pub fn on_board(piece: Arc<str>, mut cells: Vec<Cell>, in_3d: bool) -> Self {
        cells.sort_unstable();
        let in_3d = in_3d || cells.iter().any(|cell| cell.layer() != 0);
        let (colors, letter, extent, board, bonuses) = Default::default();
        Self { piece, cells, colors, letter, extent, board, bonuses, in_3d }
    }

    /// The same copy with other names for its cells. Its corner would disagree with those, and is dropped.
    #[doc(hidden)]
    pub fn with_cells_renamed(&self, rename: impl Fn(Cell) -> Cell) -> Self {
        let mut renamed = Vec::from_iter(self.cells.iter().map(|&cell| rename(cell)).zip(0..));
        renamed.sort_unstable();
        let reordered = |colors: &[u8]| match colors.len() == renamed.len() {
            true => renamed.iter().map(|&(_, at): &(_, usize)| colors[at]).collect(),
            false => colors.into(),
        };
        Self {
            cells: renamed.iter().map(|&(cell, _)| cell).collect(),
            colors: self.colors.as_deref().map(reordered),
            extent: self.extent.clone().filter(|_| renamed.is_empty()),
            ..self.clone().with_reach(self.reach().iter().map(|&cell| rename(cell)))
        }
    }

    #[doc(hidden)]
    pub fn with_colors(self, colors: Option<&[u8]>) -> Self {
        Self { colors: colors.map(Box::from), ..self }
    }

    /// The same sheet, with the letter that it has in a picture of letters.
    #[must_use]
    pub fn with_letter(self, letter: impl Into<Arc<str>>) -> Self {
        Self { letter: Some(Box::new(letter.into())), ..self }
    }

    /// The same copy on one of several boards.
    #[must_use]
    pub fn with_board(self, board: impl Into<Option<u32>>) -> Self {
        Self { board: board.into(), ..self }
    }

    /// The same copy, facing so that its piece's [reach](crate::Piece::with_reach) lies on these cells.
    #[must_use]
    pub fn with_reach(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut reach = Vec::from_iter(cells);
        reach.sort_unstable();
        self.with_bonuses(|bonuses| bonuses.reach = reach)
    }

    #[doc(hidden)]
    pub fn with_earnings(self, earns: Vec<Earning>) -> Self {
        self.with_bonuses(|bonuses| bonuses.earns = earns)
    }

    fn with_bonuses(mut self, change: impl FnOnce(&mut Bonuses)) -> Self {
        let mut own = self.bonuses.take().map(|it| *it).unwrap_or_default();
        change(&mut own);
        let is_any = !own.reach.is_empty() || !own.earns.is_empty();
        Self { bonuses: is_any.then(|| own.into()), ..self }
    }

    /// In a packing, the cells of its piece's drawn reach. Some may lie outside the board.
    pub fn reach(&self) -> &[Cell] {
        self.bonuses.as_ref().map_or(&[], |it| &it.reach)
    }

    /// In a packing, the bonuses that it earns.
    pub fn earns(&self) -> &[Earning] {
        self.bonuses.as_ref().map_or(&[], |it| &it.earns)
    }

    /// The place of its board among [`Answer::boards`](crate::Answer::boards), from 0.
    pub fn board(&self) -> Option<u32> {
        self.board
    }

    /// The sheet's letter, if the picture is one of letters.
    pub fn letter(&self) -> Option<&str> {
        self.letter.as_deref().map(|letter| &**letter)
    }

    /// The name of the piece.
    pub fn piece(&self) -> &str {
        &self.piece
    }

    /// The cells, in reading order. Boxes have none where sizes have units or decimals, or are large.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The first corner of a box, along rows, columns and layers, in the board's unit.
    pub fn at(&self) -> Option<[f64; 3]> {
        self.extent.as_ref().map(|extent| extent[0])
    }

    /// The size of a box as it lies, in the board's unit.
    pub fn size(&self) -> Option<[f64; 3]> {
        self.extent.as_ref().map(|extent| extent[1])
    }

    /// The piece's colour on each of [`Self::cells`]. A tiling gives them where the cells alone do
    /// not say which way a coloured piece lies.
    pub fn colors(&self) -> Option<&[u8]> {
        self.colors.as_deref()
    }
}

impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        (&self.piece, &self.cells, &self.colors) == (&other.piece, &other.cells, &other.colors)
            && (&self.letter, self.board, self.reach())
                == (&other.letter, other.board, other.reach())
            && (!self.cells.is_empty() || self.extent == other.extent)
    }
}

impl Eq for Placement {}

impl Serialize for Placement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("piece", &self.piece)?;
        if let Some(board) = &self.board {
            fields.serialize_entry("board", board)?;
        }
        if let Some(letter) = &self.letter {
            fields.serialize_entry("letter", letter)?;
        }
        for (key, lengths) in ["at", "size"].into_iter().zip(self.extent.iter().flat_map(|it| **it))
        {
            fields.serialize_entry(key, &lengths.map(Length)[..2 + usize::from(self.in_3d)])?;
        }
        if self.cells.is_empty() && self.extent.is_some() {
            return fields.end();
        }
        for (key, cells) in [("cells", self.cells()), ("reach", self.reach())] {
            if cells.is_empty() && key == "reach" {
                continue;
            } else if self.in_3d {
                fields.serialize_entry(
                    key,
                    &Vec::from_iter(cells.iter().map(|it| it.coordinates())),
                )?;
            } else {
                fields.serialize_entry(key, cells)?;
            }
        }
        if !self.earns().is_empty() {
            fields.serialize_entry("earns", self.earns())?;
        }
        if let Some(colors) = &self.colors {
            fields.serialize_entry("colors", colors)?;
        }
        fields.end()
    }
}

/// A whole one is written with no decimal point, since programs count cells with it.
pub(crate) struct Length(pub f64);

impl Length {
    pub(crate) fn write<S: Serializer>(length: &f64, serializer: S) -> Result<S::Ok, S::Error> {
        Self(*length).serialize(serializer)
    }
}

impl Serialize for Length {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 as i64 {
            whole if whole as f64 == self.0 => serializer.serialize_i64(whole),
            _ => serializer.serialize_f64(self.0),
        }
    }
}
