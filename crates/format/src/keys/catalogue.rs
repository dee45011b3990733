//! Every key with its type. The reader refuses any other key, and the JSON Schema is made from these.

use serde_json::{Map, Value, json};
use tilewright_model::limits::{MAX_COUNT, MAX_VALUE};
use tilewright_model::{Grid, Maximize, Minimize, Orient, SheetShape, Spacing, Symmetry, Wrap};

use self::Type::*;
use crate::drawing::Lists;

pub(crate) const GRIDS: &[(&str, Grid)] = &[
    ("square", Grid::Square),
    ("hex", Grid::Hex),
    ("triangle", Grid::Triangle),
    ("balls", Grid::Balls),
    ("rhombic", Grid::Rhombic),
    ("tetra-octa", Grid::TetraOcta),
];
pub(crate) const WRAPS: &[(&str, Wrap)] =
    &[("left-right", Wrap::LeftRight), ("top-bottom", Wrap::TopBottom), ("both", Wrap::Both)];
pub(crate) const ORIENTS: &[(&str, Orient)] = &[
    ("fixed", Orient::Fixed),
    ("rotate", Orient::Rotate),
    ("flip", Orient::Flip),
    ("upright", Orient::Upright),
];
pub(crate) const SPACINGS: &[(&str, Spacing)] =
    &[("edge", Spacing::Edge), ("corner", Spacing::Corner)];
pub(crate) const SYMMETRIES: &[(&str, Symmetry)] = &[
    ("half-turn", Symmetry::HalfTurn),
    ("quarter-turn", Symmetry::QuarterTurn),
    ("mirror", Symmetry::Mirror),
    ("third-turn", Symmetry::ThirdTurn),
    ("sixth-turn", Symmetry::SixthTurn),
];
pub(crate) const SHEET_SHAPES: &[(&str, SheetShape)] =
    &[("rectangle", SheetShape::Rectangle), ("frame", SheetShape::Frame)];
pub(crate) const GOALS: &[(&str, Maximize)] =
    &[("value", Maximize::Value), ("area", Maximize::Area)];

pub(crate) const LEASTS: &[(&str, Minimize)] =
    &[("pieces", Minimize::Pieces), ("cost", Minimize::Cost)];
pub(crate) const TRUTHS: &[(&str, bool)] = &[("true", true), ("false", false)];
pub(crate) const LISTS: &[(&str, Lists)] = &[("matrix", Lists::Matrix), ("cells", Lists::Cells)];

pub(crate) struct Key {
    pub(crate) name: &'static str,
    takes: Type,
    meaning: &'static str,
}

#[derive(Clone, Copy)]
enum Type {
    Text,
    Truth,
    Decimal,
    Whole(i64, u64),
    Word(fn() -> Vec<&'static str>),
    List(&'static Type),
    Table(&'static [Key]),
    /// A table with any keys.
    Named(&'static Type),
    Either(&'static [Type]),
    /// One that the schema spells out once, under this name.
    Shared(&'static str, &'static Type),
}

const fn key(name: &'static str, takes: Type, meaning: &'static str) -> Key {
    Key { name, takes, meaning }
}

fn words<T>(choices: &[(&'static str, T)]) -> Vec<&'static str> {
    choices.iter().map(|&(word, _)| word).collect()
}

const NUMBER: Type = Whole(0, u32::MAX as u64);
const CELL: Type = Shared("cell", &List(&Whole(i32::MIN as i64, i32::MAX as u64)));
const LENGTH: Type = Either(&[Text, Decimal]);
const SIZE: Type = Shared("size", &Either(&[Text, List(&LENGTH)]));
const DRAWING: Type = Shared(
    "drawing",
    &Either(&[Text, List(&Either(&[Text, List(&Either(&[Decimal, Truth, Text]))]))]),
);
const DRAWINGS: Type = Shared("drawings", &Either(&[DRAWING, List(&DRAWING)]));
const NUMBERS: Type =
    Shared("numbers", &List(&Either(&[NUMBER, List(&Either(&[NUMBER, List(&NUMBER)]))])));

const PIECE: Type = Shared("piece", &Table(PIECE_KEYS));
const PIN: Type = Shared("pin", &Table(PIN_KEYS));
const OBSTACLE: Type = Shared("obstacle", &Table(OBSTACLE_KEYS));

const SHAPE: Key =
    key("shape", DRAWING, "A drawing: one string with line breaks, a list of rows, or a matrix.");
const LAYERS: Key = key("layers", List(&DRAWING), "For 3D: a drawing for each layer.");
const CELLS: Key =
    key("cells", List(&CELL), "A list of cells: [row, column] or [row, column, layer].");
const COLORS: Key = key(
    "colors",
    Either(&[DRAWINGS, NUMBERS]),
    "The colours, as a second drawing or for each of `cells`.",
);
const FREE: Key = key("free", Text, "The marks that mean an empty cell, in place of `.`.");
const SOLID: Key = key("solid", Text, "The marks that mean a solid cell, in place of `#`.");
const ORIENT: Key =
    key("orient", Word(|| words(ORIENTS)), "How a piece may be turned. The default is `rotate`.");
const COUNT: Key = key(
    "count",
    Either(&[Whole(0, MAX_COUNT as u64), Word(|| vec!["any"])]),
    "The most copies of a piece.",
);
const MIN_COUNT: Key =
    key("min_count", Whole(0, MAX_COUNT as u64), "The fewest copies of a piece.");
const SHEET_SHAPE: Key = key(
    "sheet_shape",
    Word(|| words(SHEET_SHAPES)),
    "In a picture of letters, each sheet has this shape and any size.",
);
const AT: Key = key("at", SIZE, "The first corner.");
const BOX: Key = key(
    "size",
    SIZE,
    "Rows, columns and layers, such as \"6x10\", or lengths such as \"1.2x0.8m\".",
);

pub(crate) const TOP_KEYS: &[Key] = &[
    key("version", Whole(1, tilewright_model::version::FORMAT_VERSION), "The format version."),
    key("title", Text, "A name for the puzzle."),
    key("grid", Word(|| words(GRIDS)), "The kind of cell. The default is `square`."),
    key(
        "board",
        Either(&[Table(BOARD_KEYS), DRAWINGS]),
        "What the pieces go on: a table, a size or a drawing.",
    ),
    key("picture", Table(PICTURE_KEYS), "For `stack`, in place of a board."),
    key("piece", Either(&[List(&PIECE), PIECE]), "The kinds of piece."),
    key(
        "pieces",
        Either(&[List(&ANY_PIECE), Named(&ANY_PIECE)]),
        "Pieces in short: built-in names, drawings or lists of cells, perhaps by name.",
    ),
    key(
        "set",
        Either(&[DRAWING, Table(SET_KEYS)]),
        "A built-in set, a drawing with a letter for each piece, or drawings between empty lines.",
    ),
    ORIENT,
    COUNT,
    MIN_COUNT,
    FREE,
    SOLID,
    key(
        "lists",
        Word(|| words(LISTS)),
        "What a list of lists of numbers is, where it could be either.",
    ),
    key("laid", Truth, "Letters and digits on the board are pieces that are already laid."),
    key("pin", Either(&[List(&PIN), PIN]), "Copies that are already in place."),
    key("spacing", Word(|| words(SPACINGS)), "No two pieces share an edge, or even a corner."),
    key("gap", LENGTH, "The least distance between boxes."),
    key("symmetry", Word(|| words(SYMMETRIES)), "Only answers with this symmetry count."),
    key("maximize", Word(|| words(GOALS)), "What a packing has the most of."),
    key("minimize", Word(|| words(LEASTS)), "What a tiling has the least of."),
    key("cover", Truth, "A packing covers every `.` cell."),
    key("in_plane", Truth, "For `apart`: pieces stay in their layers."),
    key("fit", Table(FIT_KEYS), "Asks for the smallest board."),
    key("color_pairs", List(&List(&Whole(0, 255))), "The [piece, board] colours that match."),
    key("max_holes", NUMBER, "The most `?` cells that a tiling leaves uncovered."),
    key("max_sheets", NUMBER, "The most sheets in a stack."),
    SHEET_SHAPE,
    key("$schema", Text, "For editors: where this schema is."),
];
pub(super) const BOARD_KEYS: &[Key] = &[
    SHAPE,
    LAYERS,
    BOX,
    CELLS,
    key("optional", List(&CELL), "Those of `cells` that a tiling may leave uncovered."),
    key("last", CELL, "The far corner of the box round `cells`, if that is larger than they need."),
    key("wrap", Word(|| words(WRAPS)), "The edges that are joined."),
    key(
        "block",
        List(&Either(&[CELL, Text, NUMBER])),
        "Cells to close, each by its place or its label.",
    ),
    key("obstacles", Either(&[List(&OBSTACLE), OBSTACLE]), "Rectangles or boxes to close."),
    key("labels", DRAWINGS, "A word for each cell, in rows."),
    COLORS,
    key("values", NUMBERS, "What covering each cell adds to a packing."),
    FREE,
    SOLID,
];
const ANY_PIECE: Type = Either(&[PIECE, DRAWINGS]);
pub(super) const PIECE_KEYS: &[Key] = &[
    key("name", Text, "Unique. With no shape it names a built-in piece, or a member of the set."),
    SHAPE,
    LAYERS,
    BOX,
    CELLS,
    COUNT,
    MIN_COUNT,
    key("value", Whole(1, MAX_VALUE), "What each copy earns in a packing."),
    key("cost", Whole(0, MAX_VALUE), "What each copy costs under `minimize = \"cost\"`."),
    key(
        "group",
        Either(&[NUMBER, NUMBERS]),
        "For `apart`: pieces of one group need not be parted.",
    ),
    ORIENT,
    COLORS,
    FREE,
    SOLID,
];
pub(super) const PICTURE_KEYS: &[Key] = &[
    key("edges", DRAWING, "A drawing of the sheets' edges."),
    key("letters", DRAWING, "The letter of the top sheet in each cell."),
    FREE,
    SHEET_SHAPE,
];
pub(super) const PIN_KEYS: &[Key] = &[key("piece", Text, "The name of the piece."), CELLS, AT, BOX];
pub(super) const OBSTACLE_KEYS: &[Key] = &[AT, BOX];
pub(super) const SET_KEYS: &[Key] = &[SHAPE, LAYERS, FREE];
pub(super) const FIT_KEYS: &[Key] = &[
    key("square", Truth, "All its sides are equal."),
    key("exact", Truth, "The pieces tile it."),
    key("box", Truth, "It is a box, even if all pieces are flat."),
];

/// The JSON Schema of a puzzle file, by which editors complete and check its keys.
pub fn schema() -> String {
    let mut shared = Map::new();
    let mut schema = Table(TOP_KEYS).schema(&mut shared);
    schema["definitions"] = shared.into();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "A tilewright puzzle".into();
    format!("{schema:#}\n")
}

impl Type {
    fn schema(self, shared: &mut Map<String, Value>) -> Value {
        match self {
            Shared(name, inner) => {
                let schema = inner.schema(shared);
                shared.insert(name.to_owned(), schema);
                json!({ "$ref": format!("#/definitions/{name}") })
            }
            Text => json!({ "type": "string" }),
            Truth => json!({ "type": "boolean" }),
            Decimal => json!({ "type": "number" }),
            Whole(least, most) => json!({ "type": "integer", "minimum": least, "maximum": most }),
            Word(words) => json!({ "enum": words() }),
            List(item) => json!({ "type": "array", "items": item.schema(shared) }),
            Named(value) => {
                json!({ "type": "object", "additionalProperties": value.schema(shared) })
            }
            Either(types) => {
                json!({ "anyOf": Vec::from_iter(types.iter().map(|it| it.schema(shared))) })
            }
            Table(keys) => {
                let property = |key: &Key| {
                    let mut schema = key.takes.schema(shared);
                    schema["description"] = key.meaning.into();
                    (key.name.to_owned(), schema)
                };
                let properties = Map::from_iter(keys.iter().map(property));
                json!({ "type": "object", "properties": properties, "additionalProperties": false })
            }
        }
    }
}
