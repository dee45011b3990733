//! The keys of a puzzle file, in TOML or JSON.

mod shapes;
mod slips;
mod tree;
mod values;

use shapes::{drawing, shape_or_layers};
use tilewright_model::boxes::Region;
use tilewright_model::limits::{MAX_BOARD_KINDS, MAX_OBSTACLES};
use tilewright_model::{Board, Error, Placement, PlacementLimit, Shape, version};
pub(crate) use tree::{MAX_DEPTH, Node};

use crate::draft::{Draft, Extent, Ground, PieceDraft, Pin, builtin_piece, open_board};
use crate::drawing::{Lists, Marks, blocks::name_by_place, picture_error};
use crate::size::{Scale, Size};
use crate::table::*;
use crate::text::Place;
use crate::{Line, Result, Source, Syntax, letters, lines};

/// Reads the keys of a file, but for those that flags have set.
pub(crate) fn read(source: &Source, syntax: Syntax, draft: &mut Draft) -> Result<()> {
    let root = tree::parse(source, syntax)?;
    // A later version may have keys that this one does not know, so its number comes first.
    if let Some(node) = root.peek("version") {
        version::check(node.number(0..=u32::MAX)?.into()).map_err(|cause| node.error(cause))?;
    }
    let own = root.settings(TOP_KEYS)?;
    for (name, keys) in [("picture", PICTURE_KEYS), ("fit", FIT_KEYS)] {
        draft.settings.extend(root.get(name, |table| table.settings(keys))?.unwrap_or_default().0);
    }
    draft.settings.extend(own.0);
    draft.asks_for_board = root.peek("fit").is_some();
    let own = marks(&root)?.told(&draft.settings, root.peek("set").and_then(Node::as_text));
    draft.marks = draft.marks.clone().or(&own);
    match (root.peek("board"), root.peek("picture")) {
        (Some(_), Some(picture)) => {
            return Err(picture.error("a puzzle has a `board` or a `picture`, not both"));
        }
        (Some(board), None) => read_board(board, draft)?,
        (None, Some(picture)) => read_picture(picture, draft)?,
        (None, None) => {}
    }
    if let Some(list) = root.peek("boards").filter(|_| root.tables("boards").is_empty()) {
        return Err(list.error("`boards` needs at least one board"));
    }
    if let [first, others @ ..] = root.tables("boards") {
        if root.peek("board").or(root.peek("picture")).is_some() {
            return Err(first.error("give `boards` in place of a `board` or a `picture`"));
        }
        if let Some(extra) = others.get(MAX_BOARD_KINDS - 1) {
            return Err(extra.error(format!(
                "the puzzle is past the limit of {MAX_BOARD_KINDS} kinds of board"
            )));
        }
        // A flag for a board is for each of them.
        let mut flags = draft.settings.clone();
        flags.0.retain(|it| matches!(it.key.effect, Effect::Board(..)));
        read_board(first, draft)?;
        for table in others {
            let mut other =
                Draft { marks: draft.marks.clone(), settings: flags.clone(), ..Draft::default() };
            read_board(table, &mut other)?;
            draft.notes.lines.append(&mut other.notes.lines);
            draft.other_boards.push(other);
        }
    }
    root.get("set", |set| read_set(set, draft))?;
    root.tables("piece").iter().try_for_each(|piece| read_piece(piece, None, draft))?;
    root.get("pieces", |pieces| read_pieces(pieces, draft))?;
    for table in root.tables("pin") {
        draft.pins.push(read_pin(table)?);
    }
    root.tables("limit").iter().try_for_each(|limit| read_limit(limit, draft))
}

/// Gives an error the key and the piece in whose text it lies.
pub(crate) fn name_subject(error: Error, source: &Source, syntax: Syntax) -> Error {
    let found = |at, root: Node<'_>| {
        let [key, value] = root.entries().iter().find(|it| it.iter().any(|it| it.holds(at)))?;
        let (mut key, mut piece, mut tables) = (key.as_text()?.text, None, vec![value]);
        if key == "pieces" {
            let mut entries = short_pieces(value).ok()?.into_iter();
            let (name, _, entry) =
                entries.find(|(_, named, it)| named.holds(at) || it.holds(at))?;
            let word = entry.as_text().filter(|it| !value.is_table() && is_word(it));
            (key, piece, tables) =
                ("piece", Some(word.map_or(name, |it| it.text.into())), vec![entry]);
        }
        tables.extend(value.as_list().unwrap_or_default());
        let table = tables.into_iter().find(|it| it.is_table() && it.holds(at));
        let name = table.filter(|_| key == "piece").and_then(|it| it.peek("name")?.as_text());
        let inner =
            table.and_then(|it| it.entries().iter().find(|it| it.iter().any(|it| it.holds(at))));
        let path = inner.and_then(|[it, _]| Some(format!("{key}.{}", it.as_text()?.text)));
        Some((path.unwrap_or(key.to_owned()), name.map(|it| it.text.to_owned()).or(piece)))
    };
    let at = source.offset_of(&error);
    let (key, piece) = at.and_then(|at| found(at, tree::parse(source, syntax).ok()?)).unzip();
    error.of_key(key.as_deref()).of_piece(piece.flatten().as_deref())
}

fn marks(table: &Node<'_>) -> Result<Marks> {
    Marks::new(table.get("free", Node::text)?, table.get("solid", Node::text)?)
}

fn read_board(table: &Node<'_>, draft: &mut Draft) -> Result<()> {
    if !table.is_table() {
        return read_short_board(table, draft);
    }
    let own = table.settings(BOARD_KEYS)?;
    draft.origin = own.get("origin").unwrap_or_default();
    let (of_kind, of_cells): (_, Vec<_>) =
        own.0.into_iter().partition(|it| KIND_KEYS.contains(&it.key.name));
    draft.kind = Settings(of_kind);
    draft.settings.extend(of_cells);
    let marks = marks(table)?.or(&draft.marks);
    let (colors, grid) = (table.peek("colors"), marks.grid());
    let filled = |mut board: Board| {
        if let Some(colors) = colors {
            for (cell, color) in board.cells().zip(shapes::colors_of(
                &board,
                colors,
                table.peek("layers").is_some(),
            )?) {
                board.set_color(cell, color)?;
            }
        }
        table.get("values", |values| shapes::read_values(values, &mut board))?;
        Result::Ok(Ground::Board(board))
    };
    if let Some(key) =
        table.peek("optional").or(table.peek("last")).filter(|_| table.peek("cells").is_none())
    {
        return Err(key.error(
            "`optional` and `last` go with a list of `cells`; a drawing has `?` and its own size",
        ));
    }
    draft.ground =
        match (shape_or_layers(table)?, table.get("size", Node::size)?, table.peek("cells")) {
            (Some(drawing), ..) => Some(filled(draft.drawn_board(&drawing, &marks)?)?),
            (None, Some(size), _) if colors.or(table.peek("values")).is_some() => {
                Some(filled(open_board(&size, grid, "`colors` and `values` need")?)?)
            }
            (None, Some(size), _) => Some(Ground::Sized(size)),
            (None, None, Some(list)) => {
                Some(Ground::Board(shapes::listed_board(table, list, draft)?))
            }
            (None, None, None)
                if table.peek("labels").is_some() && colors.or(table.peek("values")).is_none() =>
            {
                None
            }
            (None, None, None) => {
                return Err(table.error("the board needs a `shape`, `layers`, `cells` or a `size`"));
            }
        };
    table.get("labels", |labels| draft.use_labels(&shapes::any_drawing(labels)?))?;
    if let Some(extra) = table.tables("obstacles").get(MAX_OBSTACLES) {
        return Err(
            extra.error(format!("the board is past the limit of {MAX_OBSTACLES} obstacles"))
        );
    }
    for obstacle in table.tables("obstacles") {
        obstacle.settings(OBSTACLE_KEYS)?;
        let missing = || obstacle.error("an obstacle needs an `at` and a `size`");
        draft.obstacles.push(extent(obstacle)?.ok_or_else(missing)?);
    }
    for cell in table.get("block", |node| node.list("a list of cells"))?.unwrap_or_default() {
        match cell.as_list() {
            Some(_) => draft.blocks.push((cell.cell()?, cell.place())),
            None => draft.blocked_labels.push((cell.as_written().text.to_owned(), cell.place())),
        }
    }
    Ok(())
}

/// A size or a drawing in place of the table.
fn read_short_board(node: &Node<'_>, draft: &mut Draft) -> Result<()> {
    if let Some(size) = node.as_text().filter(|it| Size::is_meant(it.text)) {
        draft.ground = Some(Ground::Sized(Size::parse(size)?));
        return Ok(());
    }
    let drawing = shapes::any_drawing(node)?;
    if drawing.listed_board(&draft.marks, &mut draft.notes.clone())?.is_some() {
        draft.marks.lists.get_or_insert(Lists::Cells);
    }
    draft.ground = Some(Ground::Board(draft.drawn_board(&drawing, &draft.marks.clone())?));
    Ok(())
}

/// Pieces in short: a list of them, or a table of them by name. Each has the name that it gets unless it
/// names itself, and the node that is blamed for that.
fn short_pieces<'n, 'a>(node: &'n Node<'a>) -> Result<Vec<(String, &'n Node<'a>, &'n Node<'a>)>> {
    if node.is_table() {
        let named = |[name, it]: &'n [Node<'a>; 2]| Ok((name.text()?.text.to_owned(), name, it));
        return node.entries().iter().map(named).collect();
    }
    let entries = node.list("a list of pieces")?.iter().enumerate();
    Ok(entries.map(|(index, it)| (name_by_place(index), it, it)).collect())
}

/// Whether text is a name or a size, and no drawing.
fn is_word(text: &Line<'_>) -> bool {
    text.text.starts_with(char::is_alphanumeric) && !text.text.contains('\n')
}

fn read_pieces(node: &Node<'_>, draft: &mut Draft) -> Result<()> {
    for (name, named, entry) in short_pieces(node)? {
        let mut piece = PieceDraft::named(&name, named.as_written().place());
        match entry.as_text().filter(is_word) {
            _ if entry.is_table() => {
                read_piece(entry, Some(piece), draft)?;
                continue;
            }
            Some(word) if !node.is_table() => piece = PieceDraft::sized_by_name(word)?,
            Some(size) if Size::is_meant(size.text) => piece.size = Some(Size::parse(size)?),
            Some(word) => {
                piece.shape = Some(builtin_piece(word.text, &word.place())?.shape().clone())
            }
            None => {
                piece.shape =
                    Some(draft.shape(&shapes::any_drawing(entry)?, Marks::default(), None)?)
            }
        }
        draft.add_piece(piece)?;
    }
    Ok(())
}

fn extent(table: &Node<'_>) -> Result<Option<Extent>> {
    let both = table.get("at", Node::size)?.zip(table.get("size", Node::size)?);
    Ok(both.map(|(at, size)| Extent { at, size }))
}

fn read_picture(table: &Node<'_>, draft: &mut Draft) -> Result<()> {
    if let Some(shown) = table.peek("letters") {
        if let Some(edges) = table.peek("edges") {
            return Err(edges.error("give `edges` or `letters`, not both"));
        }
        let marks = marks(table)?.or(&draft.marks);
        draft.ground = Some(Ground::Letters(letters::read(
            &shown.rows()?,
            &shown.place(),
            &marks,
            false,
            &mut draft.notes,
        )?));
        return Ok(());
    }
    let edges =
        table.peek("edges").ok_or_else(|| table.error("the picture needs `edges` or `letters`"))?;
    let rows = edges.rows()?;
    if rows.iter().any(|row| lines::is_meant(row.text)) {
        return draft.use_lines(&rows);
    }
    let texts: Vec<_> = rows.iter().map(|row| row.text).collect();
    let picture = crate::picture::from_rows(&texts).map_err(|fault| match rows.get(fault.row) {
        Some(&row) => picture_error(row, &fault),
        None => edges.error(fault.cause),
    })?;
    draft.ground = Some(Ground::Picture(picture));
    Ok(())
}

fn read_set(node: &Node<'_>, draft: &mut Draft) -> Result<()> {
    let is_name = |text: &Line<'_>| !text.text.contains('\n');
    if let Some(name) = node.as_text().filter(is_name) {
        return draft.use_builtin_set(name);
    }
    if !node.is_table() {
        return draft.use_drawn_set(&drawing(node, false)?, &draft.marks.clone());
    }
    node.settings(SET_KEYS)?;
    let missing = || node.error("the set needs a `shape` or `layers`");
    let drawing = shape_or_layers(node)?.ok_or_else(missing)?;
    draft.use_drawn_set(&drawing, &marks(node)?.or(&draft.marks))
}

/// `unnamed` stands in for a name that the table lacks.
fn read_piece(table: &Node<'_>, unnamed: Option<PieceDraft>, draft: &mut Draft) -> Result<()> {
    let settings = table.settings(PIECE_KEYS)?;
    let name = table.get("name", Node::text)?;
    let named = name.map(|name| PieceDraft::named(name.text, name.place()));
    let mut piece = named.or(unnamed).ok_or_else(|| table.error("the piece needs a `name`"))?;
    let colors = |is_layered| table.get("colors", |node| drawing(node, is_layered));
    let mut marks = marks(table)?.or(&draft.marks);
    if let (None, Some(reach)) = (table.peek("cells"), table.peek("reach")) {
        return Err(reach
            .error("`reach` goes with a list of `cells`; in a drawing, mark its cells with `*`"));
    }
    match (shape_or_layers(table)?, table.get("size", Node::size)?, table.peek("colors")) {
        (Some(drawing), ..) => {
            let colors = colors(table.peek("layers").is_some())?;
            marks.has_reach = settings.find("bonus").is_some();
            piece.shape = Some(draft.shape(&drawing, marks.clone(), colors.as_ref())?);
            piece.reach = drawing.reach(&marks)?;
        }
        (None, None, _) if let Some(list) = table.peek("cells") => {
            piece.shape = Some(shapes::listed_piece(table, list, &marks)?);
            piece.reach = shapes::listed_reach(table, list, &marks)?;
        }
        (None, Some(size), Some(colors)) => {
            let outline = open_board(&size, marks.grid(), "`colors` need")?;
            let colored = outline.cells().zip(shapes::colors_of(&outline, colors, false)?);
            piece.shape = Some(Shape::on_grid(
                marks.grid(),
                colored.filter(|&(cell, _)| marks.grid().has(cell)),
            )?);
        }
        (None, None, Some(colors)) => {
            return Err(colors.error("`colors` needs a `shape`, `layers` or a `size` to lie on"));
        }
        (None, Some(size), None) => piece.size = Some(size),
        (None, None, None) => piece = name.map_or(Ok(piece), PieceDraft::sized_by_name)?,
    }
    draft.add_piece(PieceDraft { settings, ..piece })
}

fn read_limit(table: &Node<'_>, draft: &mut Draft) -> Result<()> {
    let settings = table.settings(LIMIT_KEYS)?;
    if let Some(null) = settings.0.iter().find(|it| it.value.is_null()) {
        return Err(null
            .place
            .error(format!("`{}` is null: give the number, or leave the key out", null.key.name)));
    }
    let (least, most) = (settings.get("least"), settings.get::<u32>("most"));
    let list = table.get("placements", |node| node.list("a list of placements"))?;
    let missing = || table.error("a limit needs `placements`, and a `least` or a `most`");
    let (mut placements, mut places) = (Vec::new(), Vec::new());
    for entry in list.filter(|_| least.or(most).is_some()).ok_or_else(missing)? {
        if let Some(reach) = entry.peek("reach") {
            return Err(
                reach.error("a limit counts a placement whichever way it faces: leave out `reach`")
            );
        }
        let has_both =
            ["piece", "cells"].iter().all(|key| !entry.is_table() || entry.peek(key).is_some());
        let Some((Pin::OnCells(placement), place)) =
            has_both.then(|| read_pin(entry)).transpose()?
        else {
            return Err(entry.error("a placement in a limit needs a `piece` and its `cells`"));
        };
        placements.push(placement);
        places.push(place);
    }
    // The last place is the limit's own.
    places.push(table.place());
    draft.limits.push((PlacementLimit::new(placements, least.unwrap_or(0), most), places));
    Ok(())
}

fn read_pin(table: &Node<'_>) -> Result<(Pin, Place)> {
    table.settings(PIN_KEYS)?;
    let missing =
        || table.error("a pin needs a `piece` and its `cells`, or for a box an `at` and a `size`");
    let piece = table.get("piece", Node::text)?.ok_or_else(missing)?;
    let (cells, reach) = (table.get("cells", Node::cells)?, table.get("reach", Node::cells)?);
    if let (None, Some(reach)) = (&cells, table.peek("reach")) {
        return Err(reach.error("a `reach` goes with a list of `cells`"));
    }
    let on_cells = |cells| Placement::new(piece.text, cells).with_reach(reach.unwrap_or_default());
    let pin = match (cells.map(on_cells), extent(table)?) {
        (Some(placement), None) => Pin::OnCells(placement),
        (None, Some(extent)) => Pin::Box(piece.text.to_owned(), extent),
        // An answer has both, and a pin may be copied from one.
        (Some(placement), Some(Extent { at, size })) => {
            let first = Scale::PLAIN.position(&at)?.map(|at| at as i64);
            if Region::filled_by(placement.cells())
                != Some(Region { at: first, ..Region::of_size(Scale::PLAIN.size(&size)?) })
            {
                return Err(at
                    .place
                    .error("the pin's `at` and `size` are not those of its `cells`"));
            }
            Pin::OnCells(placement)
        }
        (None, None) => return Err(missing()),
    };
    Ok((pin, piece.place()))
}
