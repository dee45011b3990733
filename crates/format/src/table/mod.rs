//! The table of all keys of a puzzle. The readers, the flags, their help, the schema and the writer
//! are all derived from it.
//!
//! A row has the key's name, its type and its meaning. `.flag` gives it a flag. `.does` gives it
//! the builder call that sets it, and the getter that reads it back for writing. If a key of a
//! piece also appears at the top level, it is there the default for all pieces.

mod key;
mod settings;

use std::collections::BTreeMap;

pub(crate) use key::{Effect, Type, of};
pub use key::{Flag, Key};
use key::{Flag::*, Type::*, key};
use serde_json::{Map, Value, json};
pub(crate) use settings::{Setting, Settings};
use tilewright_model::limits::{MAX_BOARD_KINDS, MAX_CELLS, MAX_COUNT, MAX_OBSTACLES, MAX_VALUE};
use tilewright_model::version::FORMAT_VERSION;
use tilewright_model::{Minimize, Piece, SheetShape, Spacing, Symmetry, Wrap};

/// The keys of a board that speak of its kind, and not of its cells.
pub(crate) const KIND_KEYS: [&str; 5] = ["name", "count", "cost", "trim", "material"];
pub(crate) const MAX_GROUPS: usize = 100;

const NUMBER: Type = Whole(0, u32::MAX as u64);
const COPIES: Type = Whole(0, MAX_COUNT as u64);
const WORTH: Type = Whole(0, MAX_VALUE);
const COLOR: Type = Whole(0, u8::MAX as u64);
const GROUP: Type = Whole(1, u32::MAX as u64);
pub(crate) const CELL: Type =
    Shared("cell", &Short(&Whole(-(MAX_CELLS as i64), MAX_CELLS as u64), 2, 3));
const POSITION: Type = Short(&Whole(0, MAX_CELLS as u64), 2, 3);
const SIZE: Type = Shared("size", &Either(&[Text, Short(&Length, 2, 3)]));
const ROWS: Type = Shared("rows", &Either(&[Text, List(&Text)]));
const MARKS: Type =
    Shared("marks", &List(&Either(&[Whole(i32::MIN as i64, i32::MAX as u64), Truth, Text])));
/// Rows, a matrix or a list of cells; or a list of layers.
const DRAWING: Type =
    Shared("drawing", &Either(&[Text, List(&Either(&[Text, MARKS, List(&MARKS)]))]));
const LABELS: Type = Either(&[Text, Short(&Text, 1, MAX_CELLS)]);
const PIECE: Type = Shared("piece", &Table(PIECE_KEYS));
const ANY_PIECE: Type = Either(&[PIECE, DRAWING]);
const PIN: Type = Shared("pin", &Table(PIN_KEYS));
const LIMIT: Type = Shared("limit", &Table(LIMIT_KEYS));
const OBSTACLE: Type = Shared("obstacle", &Table(OBSTACLE_KEYS));

/// A key that code of its own reads.
const fn own(name: &'static str, takes: Type, meaning: &'static str) -> Key {
    key(name, takes, meaning).does(Effect::Own)
}

const SHAPE: Key =
    own("shape", DRAWING, "A drawing: one string with line breaks, a list of rows, or a matrix.");
const LAYERS: Key =
    own("layers", List(&Either(&[DRAWING, MARKS])), "For 3D: a drawing for each layer.");
const CELLS: Key =
    own("cells", List(&CELL), "A list of cells: [row, column] or [row, column, layer].");
const COLORS: Key = own(
    "colors",
    Either(&[ROWS, List(&Either(&[ROWS, COLOR]))]),
    "The colours, as a second drawing or for each of `cells`.",
);
const AT: Key = own("at", SIZE, "The first corner.");
const BOX: Key =
    own("size", SIZE, "Rows, columns and layers, such as 6x10, or lengths such as 1.2x0.8m.");
const FREE: Key = own("free", Text, "The marks that mean an empty cell, in place of `.`");
const SOLID: Key =
    own("solid", Text, "The marks that mean an obstacle or a cell of a piece, in place of `#`.");
#[rustfmt::skip]
const ORIENT: Key = key("orient", Word(&["fixed", "rotate", "flip", "upright"]), "How a piece may be turned. The default is `rotate`.")
    .does(Effect::Piece(|it, to| it.with_orient(of(to)), |it| json!(it.orient())));
#[rustfmt::skip]
const COUNT: Key = key("count", Either(&[Word(&["any"]), COPIES]), "The most copies of each piece that may be used: a number, or `any`.")
    .does(Effect::Piece(|it, to| it.with_count(to.is_number().then(|| of(to))), |it| json!(it.count())));
#[rustfmt::skip]
const MIN_COUNT: Key = key("min_count", COPIES, "The fewest copies of each piece that must be used.")
    .does(Effect::Piece(|it, to| it.with_min_count(of(to)), |it| json!(it.min_count())));
#[rustfmt::skip]
const SHEET_SHAPE: Key = key("sheet_shape", Word(&["rectangle", "frame"]), "In a picture of letters, each sheet has this shape and any size.")
    .does(Effect::Puzzle(|it, to| it.sheet_shape(of::<SheetShape>(to)), |it| json!(it.sheet_shape())));

#[rustfmt::skip]
pub(crate) const TOP_KEYS: &[Key] = &[
    own("version", Whole(1, FORMAT_VERSION), "The format version."),
    key("title", Text, "A name for the puzzle."),
    own("board", Either(&[Shared("board", &Table(BOARD_KEYS)), DRAWING]), "The board: a size such as 6x10, 3x4x5 or 1.2x0.8m, or a drawing. As a flag, the drawing is a file, or rows such as '..#/...'.").flag(One("BOARD")),
    own("boards", Short(&Shared("board", &Table(BOARD_KEYS)), 1, MAX_BOARD_KINDS), "Kinds of board, in place of `board`. `fit` finds the cheapest that hold all pieces, and `pack` fills them."),
    own("picture", Table(PICTURE_KEYS), "For `stack`, in place of a board."),
    own("piece", Either(&[List(&PIECE), PIECE]), "A kind of piece. As a flag, it is a built-in piece (T4, 2x3, 19x27cm), a file, or rows ('###/#..'). Add :5 for at most 5 copies, or :2-5 for 2 to 5.").flag(Many("PIECE")),
    own("pieces", Either(&[List(&ANY_PIECE), Named(&ANY_PIECE)]), "A short way to give pieces: a list of built-in names, sizes, drawings or lists of cells, or a table of these by name."),
    own("set", Either(&[ROWS, Table(SET_KEYS)]), "A built-in set such as pentominoes or soma, or a drawing with a letter for each piece.").flag(One("SET")),
    key("grid", Word(&["square", "hex", "triangle", "balls", "rhombic", "tetra-octa"]), "The kind of cell. The default is `square`, or that of a built-in set.").flag(One("KIND")),
    key("coordinates", Word(&["drawing", "axial"]), "How cells are numbered in lists and answers. With `axial`, a hexagon is [q, r].").flag(One("KIND"))
        .does(Effect::Puzzle(|it, to| it.coordinates(of(to)), |it| json!(it.frame().coordinates))),
    ORIENT.flag(One("HOW")),
    COUNT.flag(One("N")),
    MIN_COUNT.flag(One("N")),
    FREE.flag(One("CHARS")),
    SOLID.flag(One("CHARS")),
    key("lists", Word(&["matrix", "cells"]), "Whether to read a list of lists of numbers as a matrix or as cells, if it could be either.").flag(One("WHAT")),
    key("laid", Truth, "Letters and digits on the board are pieces that are already laid.").flag(Switch),
    own("pin", Either(&[List(&PIN), PIN]), "A copy that is fixed in place. As a flag, give its cells, as in L3:0,0/0,1/1,0, or a box's size and corner, as in crate:40x30@0,0.").flag(Many("PIECE:CELLS")),
    own("limit", Either(&[List(&LIMIT), LIMIT]), "A rule of your own: a list of placements, and how many of them an answer may contain."),
    key("spacing", Word(&["edge", "corner"]), "Keeps pieces apart. With `edge`, no two share an edge; with `corner`, not even a corner.").flag(One("HOW"))
        .does(Effect::Puzzle(|it, to| it.spacing(of::<Spacing>(to)), |it| json!(it.spacing()))),
    key("gap", Length, "The least distance between boxes, such as 3mm.").flag(One("LENGTH"))
        .does(Effect::Puzzle(|it, to| it.gap(of::<u32>(to).max(1)), |it| json!(it.spacing().filter(|_| !it.lists_cells()).map(|_| it.gap())))),
    key("cuts", Word(&["free", "guillotine"]), "With `guillotine`, a saw must be able to separate all pieces by straight cuts from edge to edge.").flag(One("HOW"))
        .does(Effect::Puzzle(|it, to| it.sawn(to == "guillotine"), |it| json!(it.is_sawn().then_some("guillotine")))),
    key("symmetry", Word(&["half-turn", "quarter-turn", "mirror", "third-turn", "sixth-turn"]), "Allows only answers that have this symmetry.").flag(One("KIND"))
        .does(Effect::Puzzle(|it, to| it.symmetry(of::<Symmetry>(to)), |it| json!(it.symmetry()))),
    key("maximize", Word(&["value", "area"]), "What `pack` maximises. The default is `value`.").flag(One("WHAT"))
        .does(Effect::Puzzle(|it, to| it.maximize(of(to)), |it| json!(it.maximize()))),
    key("minimize", Word(&["pieces", "cost"]), "Makes `tile` find the tiling with the fewest pieces, or the least cost.").flag(One("WHAT"))
        .does(Effect::Puzzle(|it, to| it.minimize(of::<Minimize>(to)), |it| json!(it.minimize()))),
    key("cover", Truth, "A packing must cover every `.` cell.").flag(Switch)
        .does(Effect::Puzzle(|it, to| it.cover(of(to)), |it| json!(it.cover()))),
    key("in_plane", Truth, "For `apart`: pieces stay in their layers, so flat ones cannot be lifted out.").flag(Switch)
        .does(Effect::Puzzle(|it, to| it.in_plane(of(to)), |it| json!(it.in_plane()))),
    key("walls", Truth, "For `apart`: the board's `#` cells are a fixed container, and not air.").flag(YesOrNo)
        .does(Effect::Puzzle(|it, to| it.walls(of::<bool>(to)), |it| json!(it.walls()))),
    own("fit", Table(FIT_KEYS), "Asks for the smallest board."),
    key("color_pairs", List(&Pair(&[COLOR; 2])), "Pairs of colours, as [piece, board], that match each other.")
        .does(Effect::Puzzle(|it, to| it.color_pairs(of::<Vec<_>>(to)), |it| json!(it.color_pairs()))),
    key("max_holes", NUMBER, "The most `?` cells that a tiling leaves uncovered.").flag(One("N"))
        .does(Effect::Puzzle(|it, to| it.max_holes(of::<u32>(to)), |it| json!(it.max_holes()))),
    key("budget", WORTH, "The most that the pieces' `cost` may add up to.").flag(One("N"))
        .does(Effect::Puzzle(|it, to| it.budget(of::<u32>(to)), |it| json!(it.budget()))),
    key("support", Whole(0, 100), "The percentage of each box's base that must rest on something. The default for a load is 75, and 0 lets boxes float.").flag(One("PERCENT"))
        .does(Effect::Puzzle(|it, to| it.support(of::<u8>(to)), |it| json!(it.support()))),
    key("max_sheets", NUMBER, "For `stack`: the most sheets that may be used.").flag(One("N"))
        .does(Effect::Puzzle(|it, to| it.max_sheets(of::<u32>(to)), |it| json!(it.max_sheets()))),
    SHEET_SHAPE.flag(One("SHAPE")),
    key("$schema", Text, "For editors: where this schema is."),
];

#[rustfmt::skip]
pub(crate) const BOARD_KEYS: &[Key] = &[
    SHAPE,
    LAYERS,
    BOX,
    CELLS,
    own("optional", List(&CELL), "Those of `cells` that a tiling may leave uncovered."),
    key("last", POSITION, "The board's far corner, if the board is larger than the bounding box of `cells`."),
    key("origin", POSITION, "The row and column of the board's cell that lists and answers call [0, 0]."),
    key("wrap", Word(&["left-right", "top-bottom", "both"]), "The edges of the board that are joined.").flag(One("EDGES"))
        .does(Effect::Board(|it, to| it.with_wrap(of::<Wrap>(to)), |it| json!(it.wrap()))),
    own("labels", DRAWING, "A label for each cell, in rows. If no board is given, the labels define it.").flag(One("FILE")),
    own("block", List(&Either(&[CELL, Text, NUMBER])), "Cells to turn into obstacles. Name each by its label, or by its row, column and (in 3D) layer, counted from 0.").flag(Many("ROW,COL")),
    own("obstacles", Either(&[Short(&OBSTACLE, 0, MAX_OBSTACLES), OBSTACLE]), "A rectangle or a box that no piece may enter. As a flag, give its size and its first corner, as in 30x20@0,50.").flag(Many("SIZE@AT")),
    key("max_weight", Weight, "The most that all pieces on one board may weigh.").flag(One("WEIGHT"))
        .does(Effect::Board(|it, to| Ok(it.with_max_weight(of::<f64>(to))), |it| json!(it.max_weight()))),
    key("name", Text, "What answers call this kind of board."),
    key("count", COPIES, "How many boards of this kind there are. The default is any number for `fit`, and 1 for `pack`."),
    key("cost", WORTH, "What one board of this kind costs in `fit`. The default is 1."),
    key("trim", Length, "A margin round the edge of a board that no piece may use.").flag(One("LENGTH")),
    key("material", Text, "The only material that the board takes."),
    COLORS,
    own("values", List(&Either(&[WORTH, List(&Either(&[WORTH, List(&WORTH)]))])), "What covering each cell adds to a packing."),
    FREE,
    SOLID,
];

#[rustfmt::skip]
pub(crate) const PIECE_KEYS: &[Key] = &[
    own("name", Text, "A unique name. If the piece has no shape, this names a built-in piece or a member of the set."),
    SHAPE,
    LAYERS,
    BOX,
    CELLS,
    COUNT,
    MIN_COUNT,
    key("value", WORTH, "What each copy earns in a packing.")
        .does(Effect::Piece(|it, to| it.with_value(of(to)), |it| json!(it.value()))),
    key("cost", WORTH, "What each copy costs, under a `budget` or `minimize = \"cost\"`.")
        .does(Effect::Piece(|it, to| it.with_cost(of(to)), |it| json!(it.cost()))),
    key("material", Text, "Any word. Pieces of different materials never share a board.")
        .does(Effect::Piece(|it, to| it.with_material(to.as_str()), |it| json!(it.material()))),
    key("group", Either(&[GROUP, Short(&Either(&[GROUP, Pair(&[GROUP, COPIES])]), 0, MAX_GROUPS)]), "For `apart`: pieces of the same group need not be separated. In a list, a pair is [group, copies].")
        .does(Effect::Piece(in_groups, groups)),
    key("within", LABELS, "A label, or a list of them. All the piece's cells lie on cells with such a label.")
        .does(Effect::Piece(|it, to| it.with_within(labels(to)), |it| json!(it.within()))),
    key("beside", LABELS, "A label, or a list of them. The piece must share an edge with a cell that has such a label. `edge` means the board's rim.")
        .does(Effect::Piece(|it, to| it.with_beside(labels(to)), |it| json!(it.beside()))),
    key("bonus", Named(&Whole(-(MAX_VALUE as i64), MAX_VALUE)), "What each copy in a packing earns for every other copy of these pieces that it reaches: the cells beside it, or those drawn as `*`.")
        .does(Effect::Piece(|it, to| it.with_bonus(of::<BTreeMap<String, _>>(to)), |it| json!(BTreeMap::from_iter(it.bonus())))),
    own("reach", List(&CELL), "For a piece that is given by `cells`: the cells that its `bonus` reaches."),
    key("up", Short(&Whole(1, 3), 0, 3), "The sides of a box's `size`, counted from 1, that may stand vertical.")
        .does(Effect::Piece(|it, to| it.with_up(of::<Vec<u8>>(to)), |it| json!(it.up()))),
    key("weight", Weight, "What each copy weighs, in any one unit.")
        .does(Effect::Piece(|it, to| it.with_weight(of::<f64>(to)), |it| json!(it.weight()))),
    key("max_load", Weight, "The most weight that a box bears. With 0, nothing may lie on it.")
        .does(Effect::Piece(|it, to| it.with_max_load(of::<f64>(to)), |it| json!(it.max_load()))),
    ORIENT,
    COLORS,
    FREE,
    SOLID,
];

#[rustfmt::skip]
pub(crate) const FIT_KEYS: &[Key] = &[
    key("square", Truth, "For `fit`: the board must be a square or a cube.").flag(Switch)
        .does(Effect::Fit(|it, to| it.square = of(to), |it| json!(it.square))),
    key("exact", Truth, "For `fit`: the pieces must tile the board, with no gaps.").flag(Switch)
        .does(Effect::Fit(|it, to| it.exact = of(to), |it| json!(it.exact))),
    key("box", Truth, "For `fit`: the board is a 3D box, even if all pieces are flat.").flag(Switch)
        .does(Effect::Fit(|it, to| it.is_box = of(to), |it| json!(it.is_box))),
    key("width", Length, "For `fit`: finds the shortest roll of this width.").flag(One("LENGTH"))
        .does(Effect::Fit(|it, to| it.width = Some(of(to)), |it| json!(it.width))),
];

pub(crate) const PICTURE_KEYS: &[Key] = &[
    own("edges", ROWS, "A drawing of the sheets' edges."),
    own("letters", ROWS, "The letter of the top sheet in each cell."),
    FREE,
    SHEET_SHAPE,
];
#[rustfmt::skip]
pub(crate) const PIN_KEYS: &[Key] = &[
    own("piece", Text, "The name of the piece."),
    CELLS,
    AT,
    BOX,
    own("reach", List(&CELL), "The cells of its piece's drawn reach, which say how it faces."),
    own("earns", List(&Named(&Whole(-(MAX_VALUE as i64), MAX_VALUE))), "Allowed so that a placement can be copied from an answer. The bonuses are worked out again."),
];
pub(crate) const LIMIT_KEYS: &[Key] = &[
    own(
        "placements",
        List(&PIN),
        "The placements to count, each with its `piece` and its `cells`, as in an answer.",
    ),
    key("least", COPIES, "The fewest of these placements that an answer may contain."),
    key("most", COPIES, "The most of these placements that an answer may contain. 0 forbids them."),
];
pub(crate) const OBSTACLE_KEYS: &[Key] = &[AT, BOX];
pub(crate) const SET_KEYS: &[Key] = &[SHAPE, LAYERS, FREE];

/// These say how a file that has no keys is read, so they are flags alone.
#[rustfmt::skip]
const FLAGS_ALONE: &[Key] = &[
    own("cell_size", Text, "The size of one cell, such as 2x4: in lines and characters for a picture of + - | or box-drawing characters, and in pixels for a PNG.").flag(One("SIZE")),
    own("parts", Text, "Adds a piece for each row of a table in CSV, TSV or xlsx, with a header such as name,length,width,quantity.").flag(One("FILE")),
    own("kerf", Text, "The width of the saw's blade. It sets --gap to this width, and --cuts to guillotine.").flag(One("LENGTH")),
    key("problem", NUMBER, "Which problem of a BurrTools file to read, counted from 1.").flag(One("N")),
];

/// The keys that have a flag, each after its table, such as `board.`.
pub fn flagged_keys() -> impl Iterator<Item = (&'static str, &'static Key)> {
    let tables = [("", TOP_KEYS), ("board.", BOARD_KEYS), ("fit.", FIT_KEYS), ("", FLAGS_ALONE)];
    let all = tables.into_iter().flat_map(|(table, keys)| keys.iter().map(move |key| (table, key)));
    all.filter(|(_, key)| key.flag.is_some())
}

/// The JSON Schema of a puzzle file, by which editors complete and check its keys.
pub fn schema() -> String {
    let mut shared = Map::new();
    let mut schema = Table(TOP_KEYS).schema(&mut shared);
    schema["definitions"] = shared.into();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "A tilewright puzzle".into();
    format!("{schema:#}\n")
}

fn labels(one_or_more: &Value) -> Vec<String> {
    if one_or_more.is_array() { of(one_or_more) } else { vec![of(one_or_more)] }
}

fn in_groups(piece: Piece, groups: &Value) -> Piece {
    let groups = groups.as_array().map_or(std::slice::from_ref(groups), Vec::as_slice);
    groups.iter().fold(piece, |piece, it| match it.is_array() {
        true => piece.in_group(of(&it[0]), of::<u32>(&it[1])),
        false => piece.in_group(of(it), None),
    })
}

fn groups(piece: &Piece) -> Value {
    let group = |it: &[u32; 2]| if it[1] == u32::MAX { json!(it[0]) } else { json!(it) };
    piece.groups().iter().map(group).collect()
}
