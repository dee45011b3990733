//! The rules that an answer rests on, in words.

use tilewright_render::{is_to_scale, safe_name};

use crate::summary::list;
use crate::{Grid, Mark, Orient, Piece, Puzzle, SheetShape, Spacing, Symmetry, Wrap};

/// What the puzzle says, or leaves unsaid, of copies, turning and spacing, as a line for a person.
/// In 3D a second line says that assembling the pieces was not examined.
pub fn assumptions(puzzle: &Puzzle) -> String {
    if let Some(shape) = puzzle.sheet_shape() {
        let size = if shape == SheetShape::Frame { "from 3x3 up" } else { "of any size" };
        return format!("Assumed: each letter is one {}, {size}.", shape.name());
    }
    let fitted = puzzle
        .fit()
        .map(|fit| Vec::from_iter(puzzle.pieces().iter().map(|piece| fit.copies_of(piece))));
    let pieces = fitted.as_deref().unwrap_or(puzzle.pieces());
    let in_3d = puzzle.geometry().is_3d() || puzzle.fit().is_some_and(|fit| fit.is_box);
    let copies = match common(pieces, |piece| (piece.min_count(), piece.count())) {
        Some((0, None)) => "any number of copies".to_owned(),
        Some((least, None)) => format!("at least {least} of each piece"),
        Some((0, Some(most))) => format!("at most {most} of each piece"),
        Some((least, Some(most))) if least == most => format!("exactly {most} of each piece"),
        Some((least, Some(most))) => format!("{least} to {most} of each piece"),
        None => {
            let endless = pieces.iter().filter(|piece| piece.count().is_none());
            match &endless.map(|piece| safe_name(piece.name())).collect::<Vec<_>>()[..] {
                [] => "each piece's own count".to_owned(),
                names => format!("any number of copies of {}", list(names)),
            }
        }
    };
    let turning =
        match common(pieces, Piece::orient).filter(|_| pieces.iter().all(|it| it.up().is_none())) {
            Some(Orient::Fixed) => "pieces neither turn nor flip",
            Some(Orient::Upright) if in_3d => "pieces turn but stay upright",
            Some(Orient::Rotate) if in_3d => "pieces turn but are never mirrored",
            Some(Orient::Rotate | Orient::Upright) => "pieces turn but never flip",
            Some(Orient::Flip) => "pieces turn and flip",
            _ => "each piece turns or flips by its own rule",
        };
    // Balls, and hexagons in a plane, cannot meet at a corner alone.
    let grid = puzzle.board().grid();
    let has_corners = grid != Grid::Balls && (grid != Grid::Hex || in_3d);
    let spacing = match puzzle.spacing() {
        None => "",
        Some(Spacing::Edge) if has_corners => "; pieces touch at corners only",
        Some(_) => "; pieces never touch",
    };
    let to_scale = puzzle.boxing().filter(|_| is_to_scale(puzzle, &[]));
    let to_scale = to_scale.or(puzzle.fit_boxing().filter(|boxing| !boxing.lists_cells));
    let spacing =
        match (puzzle.spacing(), to_scale.map(|it| it.measure.text(&[puzzle.gap().into()]))) {
            (Some(Spacing::Edge), Some(gap)) => {
                format!("; sides that face each other are {gap} apart")
            }
            (Some(_), Some(gap)) => format!("; pieces are {gap} apart"),
            _ => spacing.to_owned(),
        };
    let may_not_flip = pieces.iter().any(|piece| piece.orient() != Orient::Flip);
    let mirror = match puzzle.symmetry() {
        Some(Symmetry::Mirror) if may_not_flip && !in_3d => {
            "; the mirror rules out a piece that cannot be turned into its own image"
        }
        _ => "",
    };
    let edges = match puzzle.board().wrap() {
        None => "",
        Some(Wrap::LeftRight) => "; the left and right edges are joined",
        Some(Wrap::TopBottom) => "; the top and bottom edges are joined",
        Some(_) => "; opposite edges are joined",
    };
    let support = puzzle.support().unwrap_or(Puzzle::USUAL_SUPPORT) * u8::from(puzzle.is_load());
    let stands = if support > 0 {
        format!("; each box rests on at least {support}% of its base")
    } else {
        String::new()
    };
    let unexamined = match (in_3d, to_scale) {
        (true, _) if support > 0 => {
            "\nNot examined: whether the load shifts on the road, and the loads on axles."
        }
        (true, Some(_)) => {
            "\nNot examined: support, and whether the boxes can be moved into place."
        }
        (true, None) => "\nNot examined: whether the pieces can be moved into place.",
        (false, _) => "",
    };
    let cuts = if puzzle.is_sawn() { "; every cut goes from edge to edge" } else { "" };
    format!("Assumed: {copies}; {turning}{spacing}{stands}{cuts}{mirror}{edges}.{unexamined}")
}

/// Like [`assumptions`], for [`apart`](crate::apart): the second line says which moves are tried.
pub fn assumptions_of_apart(puzzle: &Puzzle) -> String {
    let rules = assumptions(puzzle);
    let within = match (puzzle.in_plane(), puzzle.board().is_3d()) {
        (true, _) => " within the layers",
        (false, false) => ", also up from the table (`in_plane` forbids that)",
        (false, true) => "",
    };
    let board = puzzle.board();
    let is_blocked = |cell| board.geometry().has(cell) && board.mark(cell) == Mark::Blocked;
    let walls = match (puzzle.walls(), board.cells().any(is_blocked)) {
        (Some(true), true) => " The `#` cells are fixed walls.",
        (None, true) => " The `#` cells are air, unless `walls` is set.",
        _ => "",
    };
    format!(
        "{}\nOnly straight slides are tried{within}: no turns, and no two ways at once.{walls}",
        rules.lines().next().unwrap_or_default()
    )
}

/// What all pieces agree on, if they do.
fn common<T: PartialEq>(pieces: &[Piece], property: impl Fn(&Piece) -> T) -> Option<T> {
    let first = property(pieces.first()?);
    pieces.iter().all(|piece| property(piece) == first).then_some(first)
}
