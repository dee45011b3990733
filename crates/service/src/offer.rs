//! What the page starts with: the examples, the built-in pieces, and the command line's puzzle.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::{Map, Value, json};
use tilewright::{Board, Document, Error, Export, Grid, Mark, Piece, Puzzle, read_puzzle};

use crate::examples;

/// The examples, the built-in pieces and sets, and the puzzle that is `given` to open on.
pub fn start(given: Option<&Document>) -> Result<Value, Error> {
    let example = |example: &examples::Example| {
        let puzzle = read_puzzle(example.name, example.text)?;
        let keys = (example.command != "apart" && check_is_for_the_page(&puzzle).is_ok())
            .then(|| puzzle_json(&puzzle, None))
            .transpose()?;
        Ok(keys.map(
            |keys| json!({ "title": example.title(), "command": example.command, "puzzle": keys }),
        ))
    };
    let set = |name: &str| {
        let pieces =
            Piece::builtin_set(name).filter(|set| set[0].shape().grid() == Grid::Square)?;
        Some(pieces_json(pieces).map(|pieces| (name.to_owned(), pieces)))
    };
    Ok(json!({
        "examples": examples::ALL.iter().map(example).filter_map(Result::transpose).collect::<Result<Vec<_>, Error>>()?,
        "pieces": pieces_json(Piece::builtin_names().filter_map(Piece::builtin).collect())?,
        "sets": Piece::builtin_set_names().filter_map(set).collect::<Result<Map<_, _>, Error>>()?,
        "opened": given.map(with_fingerprint).transpose()?,
    }))
}

fn check_is_for_the_page(puzzle: &Puzzle) -> Result<(), Error> {
    if puzzle.board().grid() != Grid::Square || puzzle.board().wrap().is_some() {
        return Err(Error::new(
            "the page draws squares, with no edges joined; the program's commands take other grids and `wrap`",
        ));
    }
    if puzzle.minimize().is_some()
        || puzzle.cover()
        || puzzle.fit().is_some()
        || puzzle.board().has_values()
    {
        return Err(Error::new(
            "the page has no `minimize`, `cover`, `fit` or `values`; the program's commands take them",
        ));
    }
    if !puzzle.lists_cells() {
        return Err(Error::new(
            "the page draws cells, and these boxes have units, a gap or too many; `tilewright pack` takes them",
        ));
    }
    if puzzle.letters().is_some() {
        return Err(Error::new(
            "the page draws lines, and this is a picture of letters; `tilewright stack` takes it",
        ));
    }
    Ok(())
}

/// A puzzle for the page, with the question that it most likely asks.
pub(crate) fn opened(document: &Document) -> Result<Value, Error> {
    check_is_for_the_page(document.puzzle())?;
    Ok(json!({
        "command": likely_command(document.puzzle()),
        "puzzle": puzzle_json(document.puzzle(), document.title())?,
        "notes": document.notes(),
    }))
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
    let area =
        |piece: &Piece| Some(u128::from(piece.count()?) * piece.shape().cells().len() as u128);
    let stock: Option<u128> = puzzle.pieces().iter().map(area).sum();
    let has_optional = board.free_cells().any(|cell| board.mark(cell) == Mark::Optional);
    match puzzle.picture() {
        Some(_) => "stack",
        None if puzzle.spacing().is_some() || puzzle.symmetry().is_some() => "pack",
        None if has_optional || stock == Some(board.free_cells().count() as u128) => "tile",
        None if board.layers() > 1 && stock.is_some() => "tile",
        None => "pack",
    }
}

fn pieces_json(pieces: Vec<Piece>) -> Result<Value, Error> {
    puzzle_json(&Puzzle::on_board(Board::open(1, 1)?).pieces(pieces).build()?, None)
}

fn puzzle_json(puzzle: &Puzzle, title: Option<&str>) -> Result<Value, Error> {
    let text = Export::json().title(title).write(puzzle)?;
    Ok(serde_json::from_str(&text).expect("the writer writes JSON"))
}
