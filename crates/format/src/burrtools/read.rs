//! Reading a BurrTools file.
//!
//! BurrTools' pieces take the rotations of space, so on a flat target they are laid flat and may flip.

use std::collections::HashSet;

use roxmltree::Node;
use serde_json::{Value, json};
use tilewright_model::limits::MAX_COUNT;
use tilewright_model::{Board, Cell, Error, Grid, Mark, Orient, Shape};

use super::positions::{GRIDS, MAX_COLOR, our_cell};
use crate::draft::{Draft, Ground, PieceDraft, laid_flat};
use crate::keys::MAX_DEPTH;
use crate::table::{MAX_GROUPS, PIECE_KEYS, TOP_KEYS};
use crate::text::{Notes, Place, quoted};
use crate::{Result, Source};

const MAX_NODES: u32 = 5_000_000;

/// The board of a target's positions. Balls are moved until none is below 0.
fn on_grid(positions: Board, grid: Grid) -> Result<Board> {
    if grid == Grid::Square {
        return Ok(positions);
    }
    let cells = || positions.free_cells().filter_map(|at| Some((our_cell(grid, at)?, at)));
    let low = |axis: usize| {
        cells().map(|(cell, _)| cell.coordinates()[axis]).min().filter(|_| grid == Grid::Balls)
    };
    let low = Cell::from([0, 1, 2].map(|axis| low(axis).unwrap_or(0)));
    let mut board = Board::of_cells(grid, &Vec::from_iter(cells().map(|(cell, _)| cell - low)))?;
    for (cell, at) in cells() {
        board.set_mark(cell - low, positions.mark(at))?;
        board.set_color(cell - low, positions.color(at))?;
    }
    Ok(board)
}

/// Reads the `problem` that a flag names, or else the first.
pub(crate) fn read(source: &Source, draft: &mut Draft) -> Result<()> {
    let options = roxmltree::ParsingOptions { nodes_limit: MAX_NODES, ..Default::default() };
    // The declaration must come first, and blank lines may have come before it.
    let skipped = source.text().len() - source.text().trim_start().len();
    let text = &strict(&source.text()[skipped..]);
    let document = roxmltree::Document::parse_with_options(text, options)
        .map_err(|error| syntax_error(source, skipped, text, &error))?;
    let root = Element { node: document.root_element(), source, skipped };
    let grid = read_header(root)?;
    if draft.marks.grid.replace(grid).is_some_and(|asked| asked != grid) {
        return Err(source.refuse(format!(
            "this file is on the {} grid, and the flags on another",
            grid.name()
        )));
    }
    let problem = choose_problem(root, draft.settings.get("problem"), &mut draft.notes)?;
    draft.problems = root.items("problems", "problem").count();
    let voxels: Vec<_> = root.items("shapes", "voxel").collect();
    let has_colors = root.items("colors", "color").next().is_some();

    let result = problem.children("result").next().map(|result| result.required("id", u32::MAX));
    let target = result.transpose()?.and_then(|id| voxels.get(id as usize));
    let target = target.ok_or_else(|| problem.error("the problem has no target shape"))?;
    let board = target.voxels(has_colors, [Mark::Free, Mark::Optional, Mark::Blocked])?;
    if board.free_cells().next().is_none() {
        return Err(target.error("the target shape is empty"));
    }
    let board = on_grid(board, grid).map_err(|error| target.error(error))?;
    let is_flat = !board.geometry().is_3d();
    let volume_varies =
        read_pieces(problem, &voxels, has_colors, is_flat && grid == Grid::Square, draft)?;

    // The pairs count colours from 0, and the cells from 1.
    let color = |pair: Element<'_>, side| Ok(pair.required(side, 254)? + 1);
    let pair = |pair| Ok([color(pair, "piece")?, color(pair, "result")?]);
    let pairs =
        has_colors.then(|| problem.items("bitmap", "pair").map(pair).collect::<Result<Vec<_>>>());
    for (key, value) in [
        ("title", json!(problem.node.attribute("name").filter(|name| !name.is_empty()))),
        ("orient", json!(if is_flat { Orient::Flip } else { Orient::Rotate })),
        ("max_holes", json!(problem.number("maxHoles", u32::MAX)?.filter(|_| volume_varies))),
        ("color_pairs", json!(pairs.transpose()?)),
        ("walls", json!(false)),
    ] {
        draft.settings.put(TOP_KEYS, key, value, problem.place());
    }
    draft.ground = Some(Ground::Board(board));
    Ok(())
}

/// Blanks what BurrTools passes over and XML does not, byte for byte: control characters, and the
/// document type. So no entity is ever declared.
fn strict(text: &str) -> String {
    let prolog = text.find("<puzzle").unwrap_or(0);
    let doctype = text[..prolog].find("<!DOCTYPE").map_or(0..0, |start| {
        let mut depth = 0;
        let closes = |mark| {
            depth += i32::from(mark == '<') - i32::from(mark == '>');
            depth == 0
        };
        start..text[start..].find(closes).map_or(start, |end| start + end + 1)
    });
    let kept = |(at, byte): (usize, u8)| match byte {
        b'\n' | b'\t' => byte,
        _ if byte < b' ' || doctype.contains(&at) => b' ',
        _ => byte,
    };
    String::from_utf8(text.bytes().enumerate().map(kept).collect())
        .expect("whole characters are blanked")
}

fn syntax_error(source: &Source, skipped: usize, text: &str, error: &roxmltree::Error) -> Error {
    use roxmltree::Error::{NodesLimitReached, UnclosedRootNode, UnexpectedEndOfStream};
    let at = match error {
        NodesLimitReached => return source.refuse("the file is past the limit of 5 million nodes"),
        UnclosedRootNode | UnexpectedEndOfStream => text.trim_end().len(),
        _ => {
            let above = text.split_inclusive('\n').take(error.pos().row as usize - 1);
            let line = above.map(str::len).sum::<usize>();
            let before = text[line..].chars().take(error.pos().col as usize - 1);
            line + before.map(char::len_utf8).sum::<usize>()
        }
    };
    let cause = error.to_string().replace(&format!(" at {}", error.pos()), "");
    let cause: String = cause.chars().take(200).collect();
    source.error(skipped + at..skipped + at + 1, format!("not valid XML: {cause}"))
}

fn read_header(root: Element<'_>) -> Result<Grid> {
    if !root.node.has_tag_name("puzzle") {
        return Err(root.error("this is XML, but not a BurrTools puzzle"));
    }
    if let Some(node) =
        root.node.descendants().find(|it| it.ancestors().nth(MAX_DEPTH + 1).is_some())
    {
        return Err(
            Element { node, ..root }.error("elements are nested past the limit of 32 levels")
        );
    }
    let version = root.required("version", u32::MAX)?;
    if !(1..=2).contains(&version) {
        return Err(root.error(format!("BurrTools format {version} is unknown; 1 and 2 are read")));
    }
    let Some(grid) = root.children("gridType").next() else { return Ok(Grid::Square) };
    let number = grid.required("type", u32::MAX)?;
    GRIDS
        .get(number as usize)
        .copied()
        .ok_or_else(|| grid.error(format!("grid type {number} is unknown; 0 to 4 are read")))
}

fn choose_problem<'a>(
    root: Element<'a>,
    number: Option<usize>,
    notes: &mut Notes,
) -> Result<Element<'a>> {
    let problems: Vec<_> = root.items("problems", "problem").collect();
    let total = problems.len();
    if total == 0 {
        return Err(root.source.refuse("this BurrTools file holds no problem, only shapes"));
    }
    if number.is_none() && total > 1 {
        let remark =
            format!("read the first of {total} problems; you can pick another (--problem N)");
        notes.push(root.source.note(remark));
    }
    let number = number.unwrap_or(1);
    problems.get(number.wrapping_sub(1)).copied().ok_or_else(|| {
        root.source.refuse(format!("there is no problem {number}: they run from 1 to {total}"))
    })
}

/// Adds the pieces, and tells whether any has a range of copies.
fn read_pieces(
    problem: Element<'_>,
    voxels: &[Element<'_>],
    has_colors: bool,
    lays_flat: bool,
    draft: &mut Draft,
) -> Result<bool> {
    let (mut names, mut has_range) = (HashSet::new(), false);
    let mut scanned = 0;
    for entry in problem.items("shapes", "shape") {
        let id = entry.required("id", u32::MAX)? as usize;
        let voxel = voxels.get(id).ok_or_else(|| entry.error(format!("there is no shape {id}")))?;
        let copies = |name| entry.number(name, MAX_COUNT);
        let (least, most) = match (copies("count")?, copies("min")?, copies("max")?) {
            (Some(count), ..) => (count, count),
            (None, Some(least), Some(most)) => (least, most),
            (None, None, None) => (1, 1),
            _ => return Err(entry.error("a range of copies needs both `min` and `max`")),
        };
        let drawn = voxel.voxels(has_colors, [Mark::Free, Mark::Blocked, Mark::Blocked])?;
        scanned += drawn.volume();
        if scanned > crate::MAX_INPUT_BYTES {
            return Err(entry.error("the shapes of the pieces are past the limit of 64 MiB"));
        }
        if least == 0 && drawn.free_cells().next().is_none() {
            draft
                .notes
                .push(problem.source.note(format!("left out shape S{}, which is empty", id + 1)));
            continue;
        }
        has_range |= least != most;
        let grid = draft.marks.grid();
        let shape = Shape::on_grid(
            grid,
            drawn.free_cells().filter_map(|at| Some((our_cell(grid, at)?, drawn.color(at)))),
        )
        .map_err(|_| voxel.error("this piece is empty"))?;
        let given = voxel.node.attribute("name").filter(|name| !name.trim().is_empty());
        let mut name = given.map_or_else(|| format!("S{}", id + 1), String::from);
        while !names.insert(name.clone()) {
            name = format!("{name}-{}", draft.pieces.len() + 1);
        }
        let mut piece = PieceDraft::named(&name, entry.place());
        piece.shape = Some(if lays_flat { laid_flat(shape)? } else { shape });
        for (key, value) in
            [("count", most.into()), ("min_count", least.into()), ("group", groups(entry)?)]
        {
            piece.settings.put(PIECE_KEYS, key, value, entry.place());
        }
        draft.add_piece(piece)?;
    }
    if draft.pieces.is_empty() {
        return Err(problem.error("the problem has no pieces"));
    }
    Ok(has_range)
}

/// Group 0 is none.
fn groups(entry: Element<'_>) -> Result<Value> {
    let some = |group: Element<'_>| {
        Ok((group.required("group", u32::MAX)?, Some(group.required("count", MAX_COUNT)?)))
    };
    let mut groups: Vec<_> =
        entry.children("group").take(MAX_GROUPS + 1).map(some).collect::<Result<_>>()?;
    if groups.len() > MAX_GROUPS {
        return Err(entry.error("the piece is past the limit of 100 groups"));
    }
    groups.extend(entry.number("group", u32::MAX)?.map(|group| (group, None)));
    let written =
        |(group, copies): (u32, Option<u32>)| copies.map_or(json!(group), |it| json!([group, it]));
    Ok(groups.into_iter().filter(|&(group, _)| group != 0).map(written).collect())
}

#[derive(Clone, Copy)]
struct Element<'a> {
    node: Node<'a, 'a>,
    source: &'a Source,
    /// The bytes of the source that the parser did not see.
    skipped: usize,
}

impl<'a> Element<'a> {
    fn place(self) -> Place {
        let span = self.node.range();
        self.source.place(self.skipped + span.start..self.skipped + span.end)
    }

    fn error(self, cause: impl std::fmt::Display) -> Error {
        self.place().error(cause)
    }

    fn children(self, name: &'static str) -> impl Iterator<Item = Self> {
        let named = self.node.children().filter(move |node| node.has_tag_name(name));
        named.map(move |node| Self { node, ..self })
    }

    /// The elements of one name inside the children of another.
    fn items(self, list: &'static str, item: &'static str) -> impl Iterator<Item = Self> {
        self.children(list).flat_map(move |list| list.children(item))
    }

    fn number(self, name: &str, most: u32) -> Result<Option<u32>> {
        let Some(text) = self.node.attribute(name) else { return Ok(None) };
        let number = text.trim().parse().ok().filter(|&number| number <= most);
        number.map(Some).ok_or_else(|| {
            self.error(format!("`{name}` is {}, not a number from 0 to {most}", quoted(text)))
        })
    }

    fn required(self, name: &str, most: u32) -> Result<u32> {
        self.number(name, most)?
            .ok_or_else(|| self.error(format!("the attribute `{name}` is missing")))
    }

    /// The box of a `voxel` element, given the meanings of `#`, `+` and `_`.
    fn voxels(self, has_colors: bool, [filled, variable, empty]: [Mark; 3]) -> Result<Board> {
        let side = |name| self.required(name, u32::MAX).map(|side| side as usize);
        let mut board = Board::open_box(side("y")?, side("x")?, side("z")?)
            .map_err(|error| self.error(error))?;
        let mut rest = self.node.text().unwrap_or_default().trim();
        let volume = board.volume();
        let wrong_length = || self.error(format!("this shape should have {volume} cells"));
        for cell in board.cells() {
            let mark = match rest.chars().next().ok_or_else(wrong_length)? {
                '#' => filled,
                '+' => variable,
                '_' => empty,
                other => {
                    let cause = format!("unknown mark {other:?}: a shape has `#`, `+` and `_`");
                    return Err(self.error(cause));
                }
            };
            let digits;
            let length = rest[1..].bytes().take_while(u8::is_ascii_digit).count();
            (digits, rest) = rest[1..].split_at(length);
            let color = if digits.is_empty() { Some(0) } else { digits.parse().ok() };
            let color = color.filter(|&color| color <= MAX_COLOR).ok_or_else(|| {
                self.error(format!("colour {} is out of range: the last is 63", quoted(digits)))
            })?;
            board.set_mark(cell, mark)?;
            if has_colors && mark != Mark::Blocked {
                board.set_color(cell, color)?;
            }
        }
        if rest.is_empty() { Ok(board) } else { Err(wrong_length()) }
    }
}
