//! What the page starts with: the examples, the built-in pieces, and the command line's puzzle.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::{Map, Value, json};
use tilewright::{
    Board, Document, Error, Export, Frame, Grid, Mark, Maximize, Piece, Puzzle, Reader,
};

use crate::examples;

/// The examples, the built-in pieces and sets, and the puzzle that is `given` to open on.
pub fn start(given: Option<&Document>) -> Result<Value, Error> {
    let example = |example: &examples::Example| {
        let document = Reader::new().read(example.name, example.text)?;
        let mut offered = offered(&document, document.puzzle(), None)?;
        for (key, text) in
            [("name", example.name), ("title", example.title()), ("command", example.command)]
        {
            offered[key] = text.into();
        }
        Ok(offered)
    };
    let set = |name: &str| {
        Some(pieces_json(Piece::builtin_set(name)?).map(|pieces| (name.to_owned(), pieces)))
    };
    Ok(json!({
        "examples": examples::ALL.iter().map(example).collect::<Result<Vec<_>, Error>>()?,
        "pieces": pieces_json(Piece::builtin_names().filter_map(Piece::builtin).collect())?,
        "sets": Piece::builtin_set_names().filter_map(set).collect::<Result<Map<_, _>, Error>>()?,
        "opened": given.map(with_fingerprint).transpose()?,
    }))
}

/// A puzzle for the page, with the question that it most likely asks.
pub(crate) fn opened(document: &Document) -> Result<Value, Error> {
    let (mut puzzle, mut notes) = (Cow::Borrowed(document.puzzle()), document.notes().to_vec());
    if puzzle.frame() != Frame::default() {
        let Frame { coordinates, origin } = Frame::default();
        let builder = puzzle.into_owned().into_builder().coordinates(coordinates).origin(origin);
        puzzle = Cow::Owned(builder.build_unfinished()?);
        notes.push("The page saves cells and answers by rows and columns, from 0.".to_owned());
    }
    let mut opened = offered(document, &puzzle, document.title())?;
    opened["command"] = likely_command(&puzzle).into();
    (opened["notes"], opened["problems"]) = (notes.into(), document.problems().into());
    Ok(opened)
}

/// The keys of a document's puzzle, with its sizes in the user's own units, and whether it has a height.
fn offered(document: &Document, puzzle: &Puzzle, title: Option<&str>) -> Result<Value, Error> {
    let (mut keys, (sizes, gap)) = (puzzle_json(puzzle, title)?, document.as_typed());
    let retype = |written: Option<&mut Value>, typed: Option<&str>| {
        written.into_iter().zip(typed).for_each(|(written, typed)| *written = typed.into());
    };
    retype(keys.get_mut("gap"), gap);
    let pieces = keys.get_mut("piece").and_then(Value::as_array_mut).into_iter().flatten();
    pieces.zip(sizes).for_each(|(piece, size)| retype(piece.get_mut("size"), size.as_deref()));
    let has_height = puzzle.board().is_3d() || puzzle.fit().is_some_and(|fit| fit.is_box);
    Ok(json!({ "puzzle": keys, "has_height": has_height }))
}

/// The page keeps its own edits over the command line's puzzle until that puzzle changes.
fn with_fingerprint(document: &Document) -> Result<Value, Error> {
    let (mut opened, mut hasher) = (opened(document)?, DefaultHasher::new());
    opened.hash(&mut hasher);
    opened["fingerprint"] = hasher.finish().to_string().into();
    Ok(opened)
}

/// A board with optional cells is meant to be tiled, and so is a stock that just fills it or is 3D.
fn likely_command(puzzle: &Puzzle) -> &'static str {
    let board = puzzle.board();
    let area = |piece: &Piece| Some(u128::from(piece.count()?) * piece.shape().volume());
    let stock: Option<u128> = puzzle.pieces().iter().map(area).sum();
    let has_optional = || board.free_cells().any(|cell| board.mark(cell) == Mark::Optional);
    match puzzle.picture() {
        Some(_) => "stack",
        None if puzzle.fit().is_some() => "fit",
        None if puzzle.needs_boards()
            && stock.is_some()
            && puzzle.maximize() == Maximize::Value
            && puzzle.pieces().iter().all(|it| it.value() == 1) =>
        {
            "fit"
        }
        None if puzzle.needs_boards() => "pack",
        None if puzzle.minimize().is_some() => "tile",
        None if puzzle.cover() || board.has_values() || !puzzle.lists_cells() => "pack",
        None if puzzle.spacing().is_some() || puzzle.symmetry().is_some() => "pack",
        None if has_optional() || stock == Some(board.free_cells().count() as u128) => "tile",
        None if board.layers() > 1 && stock.is_some() => "tile",
        None => "pack",
    }
}

fn pieces_json(pieces: Vec<Piece>) -> Result<Value, Error> {
    let grid = pieces.first().map_or(Grid::Square, |piece| piece.shape().grid());
    puzzle_json(&Puzzle::on_board(Board::open_on(grid, [1; 3])?).pieces(pieces).build()?, None)
}

pub(crate) fn puzzle_json(puzzle: &Puzzle, title: Option<&str>) -> Result<Value, Error> {
    let text = Export::json().title(title).write(puzzle)?;
    Ok(serde_json::from_str(&text).expect("the writer writes JSON"))
}
