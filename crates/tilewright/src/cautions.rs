//! Warnings for cases in which a correct answer may not be what the user meant to ask for.

use std::collections::BTreeMap;

use tilewright_render::safe_name;

use crate::misfits::misfits;
use crate::summary::list;
use crate::{Command, Mark, Maximize, Minimize, Orient, Piece, Puzzle, Shape};

/// What the puzzle says that has no bearing on this question, as lines for a person.
/// A count is a question of [`Command::Tile`].
pub fn idle_rules(puzzle: &Puzzle, question: Command) -> Vec<String> {
    let (board, packs) = (puzzle.board(), question == Command::Pack);
    let has = |mark| match board.is_drawn() {
        true => board.free_cells().any(|cell| board.mark(cell) == mark),
        false => mark == Mark::Free,
    };
    let by_area = puzzle.maximize() == Maximize::Area;
    let has_values = puzzle.pieces().iter().any(|piece| piece.value() != 1);
    let reaches_its_sides =
        |piece: &Piece| piece.bonus().next().is_some() && piece.reach().is_empty();
    let rules = [
        (
            packs && !puzzle.cover() && has(Mark::Optional) && has(Mark::Free),
            "`pack` treats `.` like `?`, and may leave either empty: set `cover` if every `.` must be covered",
        ),
        (!packs && by_area, "`maximize` is ignored: it is for `pack`"),
        (!packs && has_values, "the pieces' `value` is ignored: it is for `pack`"),
        (!packs && puzzle.has_bonuses(), "the pieces' `bonus` is ignored: it is for `pack`"),
        (
            packs && puzzle.spacing().is_some() && puzzle.pieces().iter().any(reaches_its_sides),
            "under `spacing` no piece lies beside another, so a `bonus` needs a reach that is drawn with `*`",
        ),
        (!packs && board.has_values(), "the board's `values` are ignored: they are for `pack`"),
        (
            puzzle.minimize() != Some(Minimize::Cost)
                && puzzle.budget().is_none()
                && puzzle.pieces().iter().any(|piece| piece.cost() != 1),
            "the pieces' `cost` is ignored: it is for a `budget`, or for `tile` with `minimize = \"cost\"`",
        ),
        (
            puzzle.pieces().iter().all(|piece| piece.weight().is_none())
                && (puzzle.boards().iter().any(|kind| kind.board().max_weight().is_some())
                    || puzzle.pieces().iter().any(|piece| piece.max_load() > Some(0.0))),
            "no piece has a `weight`, so neither `max_weight` nor a `max_load` above 0 limits anything",
        ),
        (packs && by_area && has_values, "the pieces' `value` is ignored, as `maximize` is `area`"),
        (
            question != Command::Tile && !puzzle.cover() && puzzle.max_holes().is_some(),
            "`max_holes` is ignored: it is for `tile`, `count` and `cover`",
        ),
        (
            (question == Command::Tile || puzzle.cover())
                && puzzle.max_holes().is_some_and(|holes| holes > 0)
                && !has(Mark::Optional),
            "`max_holes` does nothing: only `?` cells may stay empty, and the board has none; to count \
             packings, draw the board with `?` for each cell, as in --board '???/???'",
        ),
    ];
    let misfits = Vec::from_iter(misfits(puzzle).iter().map(|piece| safe_name(piece.name())));
    let misfits = (!misfits.is_empty())
        .then(|| format!("these pieces fit nowhere on the board: {}", list(&misfits)));
    let rules = rules.into_iter().filter(|&(is_idle, _)| is_idle);
    rules.map(|(_, line)| line.to_owned()).chain(misfits).collect()
}

/// Why others may give a smaller number of tilings, or with `unique` of their classes, as lines for
/// a person.
pub fn counting_cautions(puzzle: &Puzzle, unique: bool) -> Vec<String> {
    let mut kinds = BTreeMap::<Vec<Shape>, Vec<&Piece>>::new();
    for piece in puzzle.pieces().iter().filter(|piece| piece.count() != Some(0)) {
        kinds.entry(puzzle.geometry().forms(piece)).or_default().push(piece);
    }
    let mirrors = unique && puzzle.geometry().is_3d();
    twins(&kinds).into_iter().chain(mirrors.then(|| unmirrored(puzzle, &kinds)).flatten()).collect()
}

/// The pieces that have each list of forms.
type Kinds<'a> = BTreeMap<Vec<Shape>, Vec<&'a Piece>>;

fn twins(kinds: &Kinds<'_>) -> Option<String> {
    const NAMED: usize = 6;
    let names = |pieces: &Vec<&Piece>| {
        let named: Vec<_> = pieces.iter().take(NAMED).map(|it| safe_name(it.name())).collect();
        named.join(", ") + if pieces.len() > NAMED { " and more" } else { "" }
    };
    let groups: Vec<_> =
        kinds.values().filter(|pieces| pieces.len() > 1).take(NAMED).map(names).collect();
    (!groups.is_empty()).then(|| {
        format!(
            "some pieces are congruent ({}), and swapping them makes another tiling; to count such \
             tilings as one, give one piece with a `count` for each shape",
            groups.join("; ")
        )
    })
}

/// A reflection must carry the whole set of pieces onto itself. BurrTools asks that only of the
/// pieces in each assembly, and pairs their copies one by one.
fn unmirrored(puzzle: &Puzzle, kinds: &Kinds<'_>) -> Option<String> {
    let grid = puzzle.geometry();
    let mirror = grid.turns().into_iter().find(|turn| turn.is_reflection())?;
    let stock = |pieces: &[&Piece]| {
        let mut stock: Vec<_> = pieces.iter().map(|it| (it.min_count(), it.count())).collect();
        stock.sort_unstable();
        stock
    };
    let copies = |pieces: &[&Piece]| pieces.iter().map(|it| u64::from(it.min_count())).sum::<u64>();
    let room = puzzle.board().free_cells().count() as u64;
    let cells = |piece: &Piece| piece.shape().cells().len() as u64;
    let all_needed = puzzle
        .pieces()
        .iter()
        .try_fold(0, |sum, it| Some(sum + cells(it) * u64::from(it.count()?)));
    let is_used_up = all_needed == Some(room)
        || puzzle.pieces().iter().all(|it| it.count() == Some(it.min_count()));
    kinds.iter().find_map(|(forms, pieces)| {
        let mut images: Vec<_> = forms.iter().map(|form| grid.turned(mirror, form)).collect();
        images.sort_unstable();
        let twins = kinds.get(&images).map_or(&[][..], Vec::as_slice);
        let may_pair = !is_used_up || !twins.is_empty() && copies(twins) == copies(pieces);
        (pieces[0].orient() == Orient::Rotate && stock(pieces) != stock(twins) && may_pair).then(|| {
            format!(
                "mirror images count as different, as piece {} has no mirror twin with the same \
                 counts; BurrTools merges those that the pieces can build, and may count fewer",
                safe_name(pieces[0].name())
            )
        })
    })
}
