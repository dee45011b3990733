//! The keys of a puzzle as files and flags have set them, before defaults are filled in.

use std::collections::HashMap;

use tilewright_model::limits::{MAX_CELLS, MAX_PIECES};
use tilewright_model::{
    Board, Cell, Error, Mark, Maximize, Orient, Picture, Piece, Placement, Puzzle, Shape, Spacing,
    Subject, Symmetry, builtin,
};

use crate::drawing::{Drawing, Marks};
use crate::text::{Line, Place, listed, nearest, quoted};
use crate::{Document, Result, Source};

#[derive(Default)]
pub(crate) struct Draft {
    pub(crate) title: Option<String>,
    pub(crate) notes: Vec<String>,
    pub(crate) marks: Marks,
    pub(crate) grid: Option<Grid>,
    pub(crate) blocks: Vec<(Cell, Place)>,
    pub(crate) defaults: Stock,
    pub(crate) set: Vec<(Piece, Place)>,
    pub(crate) pieces: Vec<PieceDraft>,
    pub(crate) pins: Vec<(Placement, Place)>,
    pub(crate) spacing: Option<Spacing>,
    pub(crate) symmetry: Option<Symmetry>,
    pub(crate) maximize: Option<Maximize>,
    pub(crate) color_pairs: Option<Vec<[u8; 2]>>,
    pub(crate) max_holes: Option<u32>,
    pub(crate) max_sheets: Option<u32>,
    /// The cells of the boxes round the drawn `pieces`, in all.
    pub(crate) drawn_cells: usize,
}

pub(crate) enum Grid {
    Board(Board),
    Picture(Picture),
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
    /// Without one, the name is that of a member of the set, or of a built-in piece.
    pub(crate) shape: Option<Shape>,
    pub(crate) stock: Stock,
    pub(crate) value: Option<u64>,
}

impl PieceDraft {
    pub(crate) fn named(name: &str, place: Place) -> Self {
        Self { name: name.to_owned(), place, shape: None, stock: Stock::default(), value: None }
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
        let pieces = drawing.lettered_pieces(marks, &mut self.notes)?;
        self.set = pieces.into_iter().map(|piece| (piece, drawing.place.clone())).collect();
        Ok(())
    }

    /// Gives the puzzle. `file` is what to blame for a key that is missing.
    pub(crate) fn finish(mut self, file: Option<&Source>) -> Result<Document> {
        let refuse =
            |cause: &str| file.map_or_else(|| Error::new(cause), |file| file.refuse(cause));
        let mut builder = match self.grid.take() {
            None => return Err(refuse("the puzzle has no board: give a [board] or --board")),
            Some(Grid::Board(mut board)) => {
                for (cell, place) in &self.blocks {
                    board.set_mark(*cell, Mark::Blocked).map_err(|error| {
                        place.error(format!("{error}, whose rows and columns count from 0"))
                    })?;
                }
                Puzzle::on_board(board)
            }
            Some(Grid::Picture(picture)) => match self.blocks.first() {
                Some((_, place)) => return Err(place.error("a picture has no cells to block")),
                None => Puzzle::on_picture(picture),
            },
        };
        let (pieces, places): (Vec<_>, Vec<_>) = self.resolve_pieces()?.into_iter().unzip();
        if pieces.is_empty() {
            let cause = "the puzzle has no pieces: give a [[piece]], a `set`, --piece or --set";
            return Err(refuse(cause));
        }
        let (pins, pin_places): (Vec<_>, Vec<_>) = self.pins.into_iter().unzip();
        builder = pins.into_iter().fold(builder.pieces(pieces), |builder, pin| builder.pin(pin));
        if let Some(pairs) = self.color_pairs {
            builder = builder.color_pairs(pairs);
        }
        let builder = builder.spacing(self.spacing).symmetry(self.symmetry);
        let builder = builder.maximize(self.maximize.unwrap_or_default());
        let built = builder.max_holes(self.max_holes).max_sheets(self.max_sheets).build();
        let puzzle = built.map_err(|error| match error.subject() {
            Subject::Piece(index, "min_count") => places[index].min_count.error(error),
            Subject::Piece(index, _) => places[index].name.error(error),
            Subject::Pin(index) => pin_places[index].error(error),
            _ => refuse(&error.to_string()),
        })?;
        check_pins(&puzzle, &pin_places)?;
        Ok(Document { puzzle, title: self.title, notes: self.notes })
    }

    /// The members of the set, then the other pieces.
    fn resolve_pieces(&mut self) -> Result<Vec<(Piece, PiecePlaces)>> {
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
            let piece = stock.applied_to(piece).with_value(entry.value.unwrap_or(1));
            let min_count = stock.min_count.map_or_else(|| entry.place.clone(), |(_, place)| place);
            (piece, PiecePlaces { name: entry.place, min_count })
        };
        Ok(entries.into_iter().map(resolve).collect())
    }
}

/// The cells of the box round a shape.
fn volume(shape: &Shape) -> usize {
    shape.size().iter().product()
}

struct PiecePlaces {
    name: Place,
    min_count: Place,
}

/// Points at the first pin that breaks a rule. The verifier's text opens with its number.
fn check_pins(puzzle: &Puzzle, places: &[Place]) -> Result<()> {
    if puzzle.picture().is_some() {
        return Ok(());
    }
    tilewright_check::check_pins(puzzle).map_err(|rejection| {
        let cause = rejection.to_string();
        let number = cause.split(' ').nth(1).and_then(|number| number.parse::<usize>().ok());
        places[number.unwrap_or(1).clamp(1, places.len()) - 1].error(cause)
    })
}

/// The empty board of a size such as `6x10`.
pub(crate) fn open_board(size: Line<'_>) -> Result<Board> {
    let [rows, columns, layers] = builtin::parse_size(size.text)
        .ok_or_else(|| size.fault("expected a size such as 6x10 (rows by columns) or 3x4x5"))?;
    Board::open_box(rows, columns, layers).map_err(|error| size.fault(error))
}

fn builtin_piece(name: &str, place: &Place) -> Result<Piece> {
    Piece::builtin(name).ok_or_else(|| {
        if let Some([rows, columns, layers]) = builtin::parse_size(name)
            && let Err(error) = Board::open_box(rows, columns, layers)
        {
            return place.error(error);
        }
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
        _ if Piece::builtin_set(name).is_some() => "it is the name of a set".to_owned(),
        _ => "`tilewright pieces` shows the built-in pieces".to_owned(),
    }
}

/// What to try in place of a name that is not that of a built-in set.
pub(crate) fn set_advice(name: &str) -> String {
    match nearest(name, builtin::set_names()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the sets are {}", listed(builtin::set_names().map(quoted), "and")),
    }
}
