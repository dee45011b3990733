//! The keys of a puzzle file, in TOML or JSON.

mod catalogue;
mod shapes;
mod slips;
mod tree;
mod values;

pub use catalogue::schema;
pub(crate) use catalogue::*;
use shapes::{drawing, shape_or_layers};
use tilewright_model::boxes::Region;
use tilewright_model::limits::{MAX_COUNT, MAX_OBSTACLES, MAX_VALUE};
use tilewright_model::{Board, Fit, Placement, Shape, builtin, version};
pub(crate) use tree::MAX_DEPTH;
use tree::Node;

use crate::draft::{
    Draft, Extent, Ground, MAX_GROUPS, PieceDraft, Pin, Stock, TOO_MANY_GROUPS, builtin_piece,
    open_board,
};
use crate::drawing::{Lists, Marks, blocks::name_by_place, picture_error};
use crate::size::{Scale, Size};
use crate::{Line, Result, Source, Syntax, letters, lines};

/// Reads the keys of a file. The marks that flags name replace those of its top level.
pub(crate) fn read(source: &Source, syntax: Syntax, flagged: Draft) -> Result<Draft> {
    let root = match syntax {
        Syntax::Toml => tree::parse_toml(source)?,
        Syntax::Json => tree::parse_json(source)?,
    };
    // A later version may have keys that this one does not know, so its number comes first.
    if let Some(node) = root.peek("version") {
        version::check(node.number(0..=u32::MAX)?.into()).map_err(|cause| node.error(cause))?;
    }
    root.check_keys(TOP_KEYS, &[])?;
    let (mut own_marks, set) = (marks(&root)?, root.peek("set").and_then(Node::as_text));
    own_marks.grid = root
        .get("grid", |node| node.choice(GRIDS))?
        .or(set.and_then(|it| builtin::grid_of_set(it.text)));
    own_marks.lists = root.get("lists", |node| node.choice(LISTS))?;
    own_marks.laid = root.get("laid", Node::truth)?.unwrap_or(false);
    let mut draft = Draft {
        title: root.get("title", Node::text)?.map(|title| title.text.to_owned()),
        marks: flagged.marks.or(&own_marks),
        defaults: stock(&root)?,
        spacing: root.get("spacing", |node| node.choice(SPACINGS))?,
        gap: root.get("gap", Node::length)?,
        symmetry: root.get("symmetry", |node| node.choice(SYMMETRIES))?,
        maximize: root.get("maximize", |node| node.choice(GOALS))?,
        minimize: root.get("minimize", |node| node.choice(LEASTS))?,
        cover: root.get("cover", Node::truth)?.unwrap_or(false),
        in_plane: root.get("in_plane", Node::truth)?.unwrap_or(false),
        fit: root.get("fit", fit)?,
        color_pairs: root.get("color_pairs", color_pairs)?,
        max_holes: root.get("max_holes", |node| node.number(0..=u32::MAX))?,
        max_sheets: root.get("max_sheets", |node| node.number(0..=u32::MAX))?,
        sheet_shape: root.get("sheet_shape", |node| node.choice(SHEET_SHAPES))?,
        cell_size: flagged.cell_size,
        ..Draft::default()
    };
    match (root.peek("board"), root.peek("picture")) {
        (Some(_), Some(picture)) => {
            return Err(picture.error("a puzzle has a `board` or a `picture`, not both"));
        }
        (Some(board), None) => read_board(board, &mut draft)?,
        (None, Some(picture)) => read_picture(picture, &mut draft)?,
        (None, None) => {}
    }
    root.get("set", |set| read_set(set, &mut draft))?;
    for piece in root.tables("piece") {
        read_piece(piece, None, &mut draft)?;
    }
    root.get("pieces", |pieces| read_pieces(pieces, &mut draft))?;
    if std::iter::once(&root).chain(root.tables("piece")).any(|table| table.is_null("count")) {
        let remark =
            "a `count` of null is read as not given; write \"any\" for any number of copies";
        draft.notes.push(source.note(remark));
    }
    for pin in root.tables("pin") {
        read_pin(pin, &mut draft)?;
    }
    Ok(draft)
}

fn marks(table: &Node<'_>) -> Result<Marks> {
    Marks::new(table.get("free", Node::text)?, table.get("solid", Node::text)?)
}

fn stock(table: &Node<'_>) -> Result<Stock> {
    Ok(Stock {
        orient: table.get("orient", |node| node.choice(ORIENTS))?,
        count: table.get("count", Node::count)?,
        min_count: table
            .get("min_count", |node| Ok((node.number(0..=MAX_COUNT)?, node.place())))?,
    })
}

fn fit(table: &Node<'_>) -> Result<Fit> {
    table.check_keys(FIT_KEYS, TOP_KEYS)?;
    let (mut fit, is_set) =
        (Fit::default(), |key| Result::Ok(table.get(key, Node::truth)?.unwrap_or(false)));
    (fit.square, fit.exact, fit.is_box) = (is_set("square")?, is_set("exact")?, is_set("box")?);
    Ok(fit)
}

fn color_pairs(node: &Node<'_>) -> Result<Vec<[u8; 2]>> {
    let expected = "a pair: [piece colour, board colour]";
    let pair = |pair: &Node<'_>| match pair.list(expected)? {
        [piece, board] => Ok([piece.number(0..=u8::MAX)?, board.number(0..=u8::MAX)?]),
        _ => Err(pair.error(format!("expected {expected}"))),
    };
    node.list("a list of [piece colour, board colour] pairs")?.iter().map(pair).collect()
}

fn read_board(table: &Node<'_>, draft: &mut Draft) -> Result<()> {
    if !table.is_table() {
        return read_short_board(table, draft);
    }
    table.check_keys(BOARD_KEYS, TOP_KEYS)?;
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
    draft.wrap = table.get("wrap", |node| Ok((node.choice(WRAPS)?, node.place())))?;
    draft.ground =
        match (shape_or_layers(table)?, table.get("size", Node::size)?, table.peek("cells")) {
            (Some(drawing), ..) => Some(filled(draft.drawn_board(&drawing, &marks)?)?),
            (None, Some(size), _) if colors.or(table.peek("values")).is_some() => {
                Some(filled(open_board(&size, grid, "`colors` and `values` need")?)?)
            }
            (None, Some(size), _) => Some(Ground::Sized(size)),
            (None, None, Some(list)) => {
                Some(Ground::Board(shapes::listed_board(table, list, grid)?))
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
        obstacle.check_keys(OBSTACLE_KEYS, TOP_KEYS)?;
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
    if drawing.listed_board(&draft.marks, &mut Vec::new())?.is_some() {
        draft.marks.lists.get_or_insert(Lists::Cells);
    }
    draft.ground = Some(Ground::Board(draft.drawn_board(&drawing, &draft.marks.clone())?));
    Ok(())
}

/// Pieces in short: a list of them, or a table of them by name.
fn read_pieces(node: &Node<'_>, draft: &mut Draft) -> Result<()> {
    let entries: Vec<_> = match &node.value {
        tree::Value::Table(entries) => {
            entries.iter().map(|[name, it]| (name.as_text(), it)).collect()
        }
        _ => node.list("a list of pieces")?.iter().map(|it| (None, it)).collect(),
    };
    for (index, (name, entry)) in entries.into_iter().enumerate() {
        let own = name.map_or_else(|| name_by_place(index), |it| it.text.to_owned());
        let mut piece =
            PieceDraft::named(&own, name.map_or_else(|| entry.place(), |it| it.place()));
        match entry
            .as_text()
            .filter(|it| it.text.starts_with(char::is_alphanumeric) && !it.text.contains('\n'))
        {
            _ if entry.is_table() => {
                read_piece(entry, Some(piece), draft)?;
                continue;
            }
            Some(word) if name.is_none() => piece = PieceDraft::sized_by_name(word)?,
            Some(size) if Size::is_meant(size.text) => piece.size = Some(Size::parse(size)?),
            Some(word) => {
                piece.shape = Some(builtin_piece(word.text, &word.place())?.shape().clone())
            }
            None => {
                piece.shape =
                    Some(shapes::any_drawing(entry)?.shape(&draft.marks, None, &mut draft.notes)?)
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
    table.check_keys(PICTURE_KEYS, TOP_KEYS)?;
    draft.sheet_shape =
        table.get("sheet_shape", |node| node.choice(SHEET_SHAPES))?.or(draft.sheet_shape);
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
    node.check_keys(SET_KEYS, TOP_KEYS)?;
    let missing = || node.error("the set needs a `shape` or `layers`");
    let drawing = shape_or_layers(node)?.ok_or_else(missing)?;
    draft.use_drawn_set(&drawing, &marks(node)?.or(&draft.marks))
}

/// `unnamed` stands in for a name that the table lacks.
fn read_piece(table: &Node<'_>, unnamed: Option<PieceDraft>, draft: &mut Draft) -> Result<()> {
    table.check_keys(PIECE_KEYS, TOP_KEYS)?;
    let name = table.get("name", Node::text)?;
    let named = name.map(|name| PieceDraft::named(name.text, name.place()));
    let mut piece = named.or(unnamed).ok_or_else(|| table.error("the piece needs a `name`"))?;
    let colors = |is_layered| table.get("colors", |node| drawing(node, is_layered));
    let marks = marks(table)?.or(&draft.marks);
    match (shape_or_layers(table)?, table.get("size", Node::size)?, table.peek("colors")) {
        (Some(drawing), ..) => {
            let colors = colors(table.peek("layers").is_some())?;
            piece.shape = Some(drawing.shape(&marks, colors.as_ref(), &mut draft.notes)?);
        }
        (None, None, _) if let Some(list) = table.peek("cells") => {
            piece.shape = Some(shapes::listed_piece(table, list, marks.grid())?);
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
    draft.add_piece(PieceDraft {
        stock: stock(table)?,
        value: table.get("value", |node| node.number(1..=MAX_VALUE))?,
        cost: table.get("cost", |node| node.number(0..=MAX_VALUE))?,
        groups: table.get("group", groups)?.unwrap_or_default(),
        ..piece
    })
}

/// A number, or a list of groups: each a number, or a pair of one and the copies that may be in it.
fn groups(node: &Node<'_>) -> Result<Vec<(u32, Option<u32>)>> {
    let group = |node: &Node<'_>| match node.as_list() {
        Some([group, copies]) => {
            Ok((group.number(1..=u32::MAX)?, Some(copies.number(0..=MAX_COUNT)?)))
        }
        Some(_) => Err(node.error("expected a group's number, or a pair: [group, copies]")),
        None => Ok((node.number(1..=u32::MAX)?, None)),
    };
    let all = node.as_list().unwrap_or(std::slice::from_ref(node));
    if all.len() > MAX_GROUPS {
        Err(node.error(TOO_MANY_GROUPS))
    } else {
        all.iter().map(group).collect()
    }
}

fn read_pin(table: &Node<'_>, draft: &mut Draft) -> Result<()> {
    table.check_keys(PIN_KEYS, TOP_KEYS)?;
    let missing =
        || table.error("a pin needs a `piece` and its `cells`, or for a box an `at` and a `size`");
    let piece = table.get("piece", Node::text)?.ok_or_else(missing)?;
    let cells = table
        .get("cells", |node| node.list("a list of cells")?.iter().map(Node::cell).collect())?;
    let on_cells = |cells: Vec<_>| Placement::new(piece.text, cells);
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
    draft.pins.push((pin, piece.place()));
    Ok(())
}
