//! The keys of a puzzle as files and flags have set them, before defaults are filled in.

mod finish;
mod kinds;
mod laid;
mod pieces;

use std::collections::BTreeMap;

use tilewright_model::limits::{MAX_CELLS, MAX_PIECES};
use tilewright_model::{
    Board, Cell, Error, Frame, Grid, Letters, Picture, Piece, Placement, PlacementLimit, Shape,
    builtin,
};

use crate::drawing::{Drawing, Marks, blocks, picture_error, pixels};
use crate::size::{Scale, Size};
use crate::table::Settings;
use crate::text::{Line, Notes, Place, listed, nearest, quoted};
use crate::{Result, Source, decode, lines};

#[derive(Default)]
pub(crate) struct Draft {
    /// Those of the top level, the board and `fit`.
    pub(crate) settings: Settings,
    pub(crate) notes: Notes,
    pub(crate) problems: usize,
    pub(crate) marks: Marks,
    pub(crate) ground: Option<Ground>,
    /// The keys of the board's kind, such as its cost.
    pub(crate) kind: Settings,
    /// The second and later of `[[boards]]`, each as a draft that has only its board.
    pub(crate) other_boards: Vec<Draft>,
    /// The board's cell that the user's lists call `[0, 0]`.
    pub(crate) origin: Cell,
    pub(crate) blocks: Vec<(Cell, Place)>,
    /// Labels whose cells are to be blocked.
    pub(crate) blocked_labels: Vec<(String, Place)>,
    pub(crate) laid: Option<Laid>,
    pub(crate) obstacles: Vec<Extent>,
    pub(crate) set: Vec<(Piece, Place)>,
    pub(crate) pieces: Vec<PieceDraft>,
    pub(crate) allows_no_pieces: bool,
    pub(crate) pins: Vec<(Pin, Place)>,
    /// Each with the places of its placements, and then its own.
    pub(crate) limits: Vec<(PlacementLimit, Vec<Place>)>,
    /// Whether it has a `fit`, even if that has no key.
    pub(crate) asks_for_board: bool,
    /// The characters of a cell in a line picture, or its pixels, if they are given.
    pub(crate) cell_size: Option<[usize; 2]>,
    pub(crate) has_pixels: bool,
    /// The cells of the boxes round the drawn `pieces`, in all.
    pub(crate) drawn_cells: usize,
}

pub(crate) enum Ground {
    Board(Board),
    Picture(Picture),
    Letters(Letters),
    /// An empty board, whose cells depend on the other sizes.
    Sized(Size),
    /// No board: the smallest is asked for.
    ToFit,
}

/// Letters on a board that may be pieces.
pub(crate) struct Laid {
    /// The cells of each letter, and the place of its first.
    letters: BTreeMap<char, (Place, Vec<Cell>)>,
    /// Where no key says that they are pieces: the error to give unless each is one by its name too.
    doubt: Option<Error>,
}

pub(crate) struct Extent {
    pub(crate) at: Size,
    pub(crate) size: Size,
}

pub(crate) enum Pin {
    OnCells(Placement),
    /// The piece's name, and where it lies.
    Box(String, Extent),
}

pub(crate) struct PieceDraft {
    pub(crate) name: String,
    pub(crate) place: Place,
    /// With neither this nor a size, the name is that of a member of the set or of a built-in piece.
    pub(crate) shape: Option<Shape>,
    /// The steps from the shape's first cell to those of its reach.
    pub(crate) reach: Vec<Cell>,
    pub(crate) size: Option<Size>,
    pub(crate) settings: Settings,
}

impl PieceDraft {
    pub(crate) fn named(name: &str, place: Place) -> Self {
        let (shape, reach, size, settings) = Default::default();
        Self { name: name.to_owned(), place, shape, reach, size, settings }
    }

    /// Where the piece has no other shape, a name such as `40x30cm` is its size.
    pub(crate) fn sized_by_name(name: Line<'_>) -> Result<Self> {
        let size = Size::is_meant(name.text).then(|| Size::parse(name)).transpose()?;
        Ok(Self { size, ..Self::named(name.text, name.place()) })
    }
}

const TOO_MANY_KINDS: &str = "the puzzle is past the limit of 10,000 kinds of piece";
const TOO_MANY_CELLS: &str = "the pieces together are past the limit of 4 million cells";

impl Draft {
    pub(crate) fn add_piece(&mut self, piece: PieceDraft) -> Result<()> {
        self.drawn_cells += piece.shape.as_ref().map_or(0, volume);
        if self.pieces.len() == MAX_PIECES {
            return Err(piece.place.error(TOO_MANY_KINDS));
        }
        if self.drawn_cells > MAX_CELLS {
            return Err(piece.place.error(TOO_MANY_CELLS));
        }
        self.pieces.push(piece);
        Ok(())
    }

    /// The shape of a drawing, whose own marks go before the puzzle's.
    pub(crate) fn shape(
        &mut self,
        drawing: &Drawing<'_>,
        marks: Marks,
        colors: Option<&Drawing<'_>>,
    ) -> Result<Shape> {
        let mut marks = marks.or(&self.marks);
        marks.is_flat = match &self.ground {
            Some(Ground::Board(board)) => !board.geometry().is_3d(),
            Some(Ground::Sized(size)) => Scale::PLAIN.size(size).is_ok_and(|it| it[2] == 1),
            _ => false,
        };
        drawing.shape(&marks, colors, &mut self.notes)
    }

    pub(crate) fn frame(&self) -> Frame {
        Frame { origin: self.origin, ..self.marks.frame() }
    }

    /// Listed cells as those of a board. Where one is negative the origin moves, by a shift that the grid has.
    pub(crate) fn moved_onto_board(&mut self, cells: Vec<Cell>) -> Vec<Cell> {
        let (grid, origin) = (self.marks.grid(), self.origin);
        let below = |axis: usize| {
            cells.iter().map(|&it| -(it + origin).coordinates()[axis]).fold(0, i32::max)
        };
        let least = Cell::from([0, 1, 2].map(below));
        let step = if grid == Grid::Hex || grid.is_shift(least) { 1 } else { 2 * grid.unit() };
        self.origin = origin + least.coordinates().map(|by| (by + step - 1) / step * step).into();
        cells.into_iter().map(|cell| cell + self.origin).collect()
    }

    /// The text of a file. That of a PNG is a drawing.
    pub(crate) fn decode(&mut self, name: &str, bytes: &[u8]) -> Result<Source> {
        if !pixels::is_meant(bytes) {
            return decode(name, bytes);
        }
        self.has_pixels = true;
        pixels::as_text(name, bytes, &self.marks, self.cell_size, &mut self.notes)
    }

    /// Labels the board. Where there is none yet, the labels give it.
    pub(crate) fn use_labels(&mut self, labels: &Drawing<'_>) -> Result<()> {
        let grid = self.marks.grid();
        let mut board = match self.ground.take() {
            None => {
                self.ground = Some(Ground::Board(labels.labelled_board(grid)?));
                return Ok(());
            }
            Some(Ground::Board(board)) => board,
            Some(Ground::Sized(size)) => open_board(&size, grid, "`labels` need")?,
            Some(_) => return Err(labels.place.error("only a board has labels")),
        };
        labels.put_labels(&mut board)?;
        self.ground = Some(Ground::Board(board));
        Ok(())
    }

    /// Takes a picture of `+`, `-` and `|`, or of box-drawing characters.
    pub(crate) fn use_lines(&mut self, rows: &[Line<'_>]) -> Result<()> {
        let texts: Vec<_> = rows.iter().map(|row| row.text).collect();
        let (picture, assumed) = lines::read(&texts, self.cell_size.take())
            .map_err(|fault| picture_error(rows[fault.row], &fault))?;
        self.notes.lines.extend(assumed.map(|[high, wide]| {
            rows[0].source.note(format!(
                "read a cell as {high}x{wide} characters; --cell-size gives another size"
            ))
        }));
        self.ground = Some(Ground::Picture(picture));
        Ok(())
    }

    pub(crate) fn use_builtin_set(&mut self, name: Line<'_>) -> Result<()> {
        let pieces = Piece::builtin_set(name.text).ok_or_else(|| {
            name.fault(format!(
                "no built-in set is named {}; {}",
                quoted(name.text),
                set_advice(name.text)
            ))
        })?;
        self.set = pieces.into_iter().map(|piece| (piece, name.place())).collect();
        Ok(())
    }

    pub(crate) fn use_drawn_set(&mut self, drawing: &Drawing<'_>, marks: &Marks) -> Result<()> {
        let pieces = match &drawing.layers[..] {
            [rows] if blocks::is_meant(rows, marks) => {
                blocks::pieces(rows, marks, &mut self.notes)?
            }
            _ => drawing.lettered_pieces(marks, &mut self.notes)?,
        };
        self.set = pieces.into_iter().map(|piece| (piece, drawing.place.clone())).collect();
        Ok(())
    }
}

/// The open board of a size that must be in whole cells, as `cause` says.
pub(crate) fn open_board(size: &Size, grid: Grid, cause: &str) -> Result<Board> {
    if !size.is_plain() {
        return Err(size.place.error(format!("{cause} a size in whole cells, with no unit")));
    }
    Board::open_on(grid, Scale::PLAIN.size(size)?).map_err(|error| size.place.error(error))
}

/// The cells of the box round a shape.
fn volume(shape: &Shape) -> usize {
    shape.size().iter().product()
}

/// Turns a piece that stands on its edge into the first layer.
pub(crate) fn laid_flat(shape: Shape) -> Result<Shape> {
    let turn: fn([i32; 3]) -> [i32; 3] = match shape.size() {
        [1, _, (2..)] => |[row, column, layer]| [layer, column, row],
        [_, 1, (2..)] => |[row, column, layer]| [row, layer, column],
        _ => return Ok(shape),
    };
    let cells = shape.cells().iter().map(|cell| Cell::from(turn(cell.coordinates())));
    Shape::colored(cells.zip(shape.colors().iter().copied()))
}

pub(crate) fn builtin_piece(name: &str, place: &Place) -> Result<Piece> {
    Piece::builtin(name).ok_or_else(|| {
        let advice = piece_advice(name);
        place.error(format!("piece {} has no `shape` and is not built in; {advice}", quoted(name)))
    })
}

/// What to try in place of a name that is not that of a built-in piece.
pub(crate) fn piece_advice(name: &str) -> String {
    let is_near = |known: &&str| {
        known.eq_ignore_ascii_case(name)
            || known.len() == 2 && known[..1].eq_ignore_ascii_case(name)
    };
    match listed(builtin::piece_names().filter(is_near).map(quoted), "or") {
        near if !near.is_empty() => format!("did you mean {near}?"),
        _ if builtin::is_set(name) => "it is the name of a set".to_owned(),
        _ => "`tilewright pieces` shows the built-in pieces".to_owned(),
    }
}

/// What to try in place of a name that is not that of a built-in set.
pub(crate) fn set_advice(name: &str) -> String {
    match nearest(name, builtin::set_names()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!(
            "the sets are {}, and any such as `7-ominoes`, `5-cubes`, `6-hexes` or `8-iamonds`, up to 10 squares, 8 cubes, 9 hexagons or 13 triangles",
            listed(builtin::set_names().map(quoted), "and")
        ),
    }
}
