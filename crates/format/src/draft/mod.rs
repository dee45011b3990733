//! The keys of a puzzle as files and flags have set them, before defaults are filled in.

mod finish;
mod laid;

use std::collections::HashMap;

use tilewright_model::limits::{MAX_CELLS, MAX_PIECES};
use tilewright_model::{
    Board, Cell, Fit, Grid, Letters, Maximize, Minimize, Orient, Picture, Piece, Placement, Shape,
    SheetShape, Spacing, Symmetry, Wrap, builtin,
};

use crate::drawing::{Drawing, Marks, blocks, picture_error, pixels};
use crate::size::{Scale, Size};
use crate::text::{Line, Place, listed, nearest, quoted};
use crate::{Result, Source, decode, lines};

#[derive(Default)]
pub(crate) struct Draft {
    pub(crate) title: Option<String>,
    pub(crate) notes: Vec<String>,
    pub(crate) problems: usize,
    pub(crate) marks: Marks,
    pub(crate) ground: Option<Ground>,
    pub(crate) wrap: Option<(Wrap, Place)>,
    pub(crate) blocks: Vec<(Cell, Place)>,
    /// Labels whose cells are to be blocked.
    pub(crate) blocked_labels: Vec<(String, Place)>,
    pub(crate) laid: Option<laid::Laid>,
    pub(crate) obstacles: Vec<Extent>,
    pub(crate) defaults: Stock,
    pub(crate) set: Vec<(Piece, Place)>,
    pub(crate) pieces: Vec<PieceDraft>,
    pub(crate) allows_no_pieces: bool,
    pub(crate) pins: Vec<(Pin, Place)>,
    pub(crate) spacing: Option<Spacing>,
    pub(crate) gap: Option<Size>,
    pub(crate) symmetry: Option<Symmetry>,
    pub(crate) maximize: Option<Maximize>,
    pub(crate) minimize: Option<Minimize>,
    pub(crate) cover: bool,
    pub(crate) in_plane: bool,
    /// Set where the puzzle asks for a board.
    pub(crate) fit: Option<Fit>,
    pub(crate) color_pairs: Option<Vec<[u8; 2]>>,
    pub(crate) max_holes: Option<u32>,
    pub(crate) sheet_shape: Option<SheetShape>,
    /// The characters of a cell in a line picture, or its pixels, if they are given.
    pub(crate) cell_size: Option<[usize; 2]>,
    pub(crate) has_pixels: bool,
    pub(crate) max_sheets: Option<u32>,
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
    ToFit(Fit),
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

/// The keys that a piece has and the top level gives defaults for.
#[derive(Clone, Default)]
pub(crate) struct Stock {
    pub(crate) orient: Option<Orient>,
    /// `Some(None)` is "any".
    pub(crate) count: Option<Option<u32>>,
    pub(crate) min_count: Option<(u32, Place)>,
}

impl Stock {
    pub(crate) fn or(self, fallback: &Self) -> Self {
        Self {
            orient: self.orient.or(fallback.orient),
            count: self.count.or(fallback.count),
            min_count: self.min_count.or_else(|| fallback.min_count.clone()),
        }
    }

    fn applied_to(&self, piece: Piece) -> Piece {
        let orient = self.orient.unwrap_or(piece.orient());
        let count = self.count.unwrap_or(piece.count());
        let min_count = self.min_count.as_ref().map_or(piece.min_count(), |&(least, _)| least);
        piece.with_orient(orient).with_count(count).with_min_count(min_count)
    }
}

pub(crate) struct PieceDraft {
    pub(crate) name: String,
    pub(crate) place: Place,
    /// With neither this nor a size, the name is that of a member of the set or of a built-in piece.
    pub(crate) shape: Option<Shape>,
    pub(crate) size: Option<Size>,
    pub(crate) stock: Stock,
    pub(crate) value: Option<u64>,
    pub(crate) cost: Option<u64>,
    /// Each with the copies that it may have, or `None` for all.
    pub(crate) groups: Vec<(u32, Option<u32>)>,
}

impl PieceDraft {
    pub(crate) fn named(name: &str, place: Place) -> Self {
        Self {
            name: name.to_owned(),
            place,
            shape: None,
            size: None,
            stock: Stock::default(),
            value: None,
            cost: None,
            groups: Vec::new(),
        }
    }

    /// Where the piece has no other shape, a name such as `40x30cm` is its size.
    pub(crate) fn sized_by_name(name: Line<'_>) -> Result<Self> {
        let size = Size::is_meant(name.text).then(|| Size::parse(name)).transpose()?;
        Ok(Self { size, ..Self::named(name.text, name.place()) })
    }
}

pub(crate) const MAX_GROUPS: usize = 100;
pub(crate) const TOO_MANY_GROUPS: &str = "the piece is past the limit of 100 groups";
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
        self.notes.extend(assumed.map(|[high, wide]| {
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

    /// The members of the set, then the other pieces.
    fn resolve_pieces(&mut self) -> Result<Vec<Resolved>> {
        let mut members: HashMap<String, usize> = HashMap::new();
        let mut entries = Vec::new();
        for (piece, place) in self.set.drain(..) {
            members.insert(piece.name().to_owned(), entries.len());
            entries.push((PieceDraft::named(piece.name(), place), piece));
        }
        let mut cells: usize = entries.iter().map(|(_, piece)| volume(piece.shape())).sum();
        if cells > MAX_CELLS {
            return Err(entries[0].0.place.error(TOO_MANY_CELLS));
        }
        for mut entry in self.pieces.drain(..) {
            let piece = match (entry.shape.take(), members.remove(&entry.name)) {
                (Some(shape), _) => Piece::new(&entry.name, shape),
                (None, _) if entry.size.is_some() => {
                    Piece::new(&entry.name, Shape::of_box([1; 3])?)
                }
                (None, Some(index)) => {
                    entries[index].0 = entry;
                    continue;
                }
                (None, None) => builtin_piece(&entry.name, &entry.place)?,
            };
            cells += volume(piece.shape());
            if cells > MAX_CELLS {
                return Err(entry.place.error(TOO_MANY_CELLS));
            }
            entries.push((entry, piece));
        }
        let resolve = |(entry, piece): (PieceDraft, Piece)| {
            let stock = entry.stock.or(&self.defaults);
            let piece = stock
                .applied_to(piece)
                .with_value(entry.value.unwrap_or(1))
                .with_cost(entry.cost.unwrap_or(1));
            let piece = entry
                .groups
                .iter()
                .fold(piece, |piece, &(group, copies)| piece.in_group(group, copies));
            let min_count = stock.min_count.map_or_else(|| entry.place.clone(), |(_, place)| place);
            let drawn = (piece.shape().is_box() && self.marks.grid() == Grid::Square)
                .then(|| Size::of_cells(piece.shape().size(), entry.place.clone()));
            Resolved { size: entry.size.or(drawn), piece, name: entry.place, min_count }
        };
        Ok(entries.into_iter().map(resolve).collect())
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

/// A piece, and the places of its keys.
struct Resolved {
    piece: Piece,
    /// That of a box. Its shape is made from this, once the length of a cell is known.
    size: Option<Size>,
    name: Place,
    min_count: Place,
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
