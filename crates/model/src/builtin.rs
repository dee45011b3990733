//! The pieces and sets that need no drawing.

use crate::polyforms::Family;
use crate::{Cell, Grid, Orient, Piece, Shape};

/// Each name with its drawing: `/` parts rows and `|` parts layers. Saved answers depend on both.
const DRAWINGS: &[(&str, &str)] = &[
    ("I1", "#"),
    ("I2", "##"),
    ("I3", "###"),
    ("L3", "#./##"),
    ("V3", "#./##"),
    ("I4", "####"),
    ("O4", "##/##"),
    ("T4", "###/.#."),
    ("L4", "###/#.."),
    ("J4", "###/..#"),
    ("S4", ".##/##."),
    ("Z4", "##./.##"),
    ("F5", ".##/##./.#."),
    ("I5", "#####"),
    ("L5", "####/#..."),
    ("N5", "###./..##"),
    ("P5", "###/##."),
    ("T5", "###/.#./.#."),
    ("U5", "#.#/###"),
    ("V5", "#../#../###"),
    ("W5", "#../##./.##"),
    ("X5", ".#./###/.#."),
    ("Y5", "####/.#.."),
    ("Z5", "##./.#./.##"),
    ("F5m", "##./.##/.#."),
    ("L5m", "####/...#"),
    ("N5m", ".###/##.."),
    ("P5m", "###/.##"),
    ("Y5m", "####/..#."),
    ("Z5m", ".##/.#./##."),
    ("A4", "##/#.|.#/.."),
    ("B4", "##/#.|../#."),
    ("P4", "##/#.|#./.."),
];

/// The free hexominoes, flattest first.
const HEXOMINOES: &[(&str, &str)] = &[
    ("H01", "######"),
    ("H02", "#####/#...."),
    ("H03", "#####/.#..."),
    ("H04", "#####/..#.."),
    ("H05", "####/##.."),
    ("H06", "####/#.#."),
    ("H07", "####/#..#"),
    ("H08", "####/.##."),
    ("H09", "####./...##"),
    ("H10", "###/###"),
    ("H11", "###./#.##"),
    ("H12", "###./.###"),
    ("H13", "###../..###"),
    ("H14", "####/#.../#..."),
    ("H15", "####/.#../.#.."),
    ("H16", "###/##./#.."),
    ("H17", "###/##./.#."),
    ("H18", "###/#.#/#.."),
    ("H19", "###/.#./##."),
    ("H20", "###./..##/..#."),
    ("H21", "###./..##/...#"),
    ("H22", "###./..#./..##"),
    ("H23", "##./###/.#."),
    ("H24", "##./###/..#"),
    ("H25", "##../.###/.#.."),
    ("H26", "##../.###/..#."),
    ("H27", "##../.###/...#"),
    ("H28", "##./.##/##."),
    ("H29", "##../.##./..##"),
    ("H30", "#.../####/#..."),
    ("H31", "#.../####/.#.."),
    ("H32", "#.../####/..#."),
    ("H33", "#.../####/...#"),
    ("H34", ".#../####/.#.."),
    ("H35", ".#../####/..#."),
];

/// Each set with its customary `orient` and its members.
const SETS: &[(&str, Orient, Members)] = &[
    ("tetrominoes", Orient::Flip, Members::Named("I4 O4 T4 L4 S4")),
    ("one-sided-tetrominoes", Orient::Rotate, Members::Named("I4 O4 T4 L4 J4 S4 Z4")),
    ("pentominoes", Orient::Flip, Members::Named("F5 I5 L5 N5 P5 T5 U5 V5 W5 X5 Y5 Z5")),
    (
        "one-sided-pentominoes",
        Orient::Rotate,
        Members::Named("F5 I5 L5 N5 P5 T5 U5 V5 W5 X5 Y5 Z5 F5m L5m N5m P5m Y5m Z5m"),
    ),
    ("hexominoes", Orient::Flip, Members::Hexominoes),
    ("soma", Orient::Rotate, Members::Named("V3 L4 T4 Z4 A4 B4 P4")),
    ("kanoodle", Orient::Flip, Members::Named("L3 I4 O4 L4 L5 N5 P5 U5 V5 W5 X5 Y5")),
];

/// Those of the generated sets that are listed.
const GENERATED: [&str; 9] = [
    "one-sided-hexominoes",
    "heptominoes",
    "octominoes",
    "tetracubes",
    "pentacubes",
    "tetrahexes",
    "pentahexes",
    "hexiamonds",
    "heptiamonds",
];

enum Members {
    Named(&'static str),
    Hexominoes,
}

/// The name of every built-in piece but the rectangles.
pub fn piece_names() -> impl Iterator<Item = &'static str> {
    DRAWINGS.iter().chain(HEXOMINOES).map(|&(name, _)| name)
}

/// The name of every built-in set.
pub fn set_names() -> impl Iterator<Item = &'static str> {
    SETS.iter().map(|&(name, ..)| name).chain(GENERATED)
}

/// Whether a built-in set has this name.
pub fn is_set(name: &str) -> bool {
    set_names().any(|known| known == name) || Family::named(name).is_some()
}

/// The grid that a built-in set needs, unless that is the square one.
pub fn grid_of_set(name: &str) -> Option<Grid> {
    Family::named(name).map(|family| family.geometry.grid()).filter(|&grid| grid != Grid::Square)
}

/// The rows, columns and layers that `6x10` or `3x4x5` means. A huge side saturates.
pub fn parse_size(text: &str) -> Option<[usize; 3]> {
    let side = |side: &str| {
        let is_number = !side.is_empty() && side.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| side.parse().unwrap_or(usize::MAX))
    };
    let sides = text.splitn(4, ['x', 'X', '×']).map(str::trim).map(side);
    match sides.collect::<Option<Vec<_>>>()?[..] {
        [rows, columns] => Some([rows, columns, 1]),
        [rows, columns, layers] => Some([rows, columns, layers]),
        _ => None,
    }
}

impl Piece {
    /// The name of every built-in piece but the rectangles and boxes.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        piece_names()
    }

    /// The name of every built-in set.
    pub fn builtin_set_names() -> impl Iterator<Item = &'static str> {
        set_names()
    }

    /// The built-in piece of this name: a polyomino such as `T4` or `F5`, or a rectangle or box
    /// such as `2x3` or `1x2x4`. It may rotate, in any number of copies.
    pub fn builtin(name: &str) -> Option<Self> {
        let shape = match parse_size(name) {
            Some(size) => Shape::of_box(size),
            None => {
                let (_, drawing) = DRAWINGS.iter().chain(HEXOMINOES).find(|(n, _)| *n == name)?;
                Shape::new(drawn_cells(drawing))
            }
        };
        Some(Self::new(name, shape.ok()?))
    }

    /// One each of the pieces of a built-in set, turned as is customary: `tetrominoes`,
    /// `pentominoes`, `one-sided-tetrominoes`, `one-sided-pentominoes`, `hexominoes`, `soma` or `kanoodle`.
    ///
    /// Others are generated: `heptominoes`, `one-sided-hexominoes` `pentacubes`, `tetrahexes` and `hexiamonds`,
    /// or in figures, as `7-ominoes` is, up to 10 squares, 8 cubes, 9 hexagons or 13 triangles.
    pub fn builtin_set(name: &str) -> Option<Vec<Self>> {
        let family = Family::named(name);
        let is_meant = |set: &str| set == name || family.is_some() && Family::named(set) == family;
        let Some((_, orient, members)) = SETS.iter().find(|(set, ..)| is_meant(set)) else {
            return family.map(Family::pieces);
        };
        let member = |name: &str| Some(Self::builtin(name)?.with_orient(*orient).with_count(1));
        match members {
            Members::Named(names) => names.split(' ').map(member).collect(),
            Members::Hexominoes => HEXOMINOES.iter().map(|(name, _)| member(name)).collect(),
        }
    }
}

fn drawn_cells(drawing: &str) -> impl Iterator<Item = Cell> {
    (0..).zip(drawing.split('|')).flat_map(|(layer, rows)| {
        (0..).zip(rows.split('/')).flat_map(move |(row, marks)| {
            marks.match_indices('#').map(move |(at, _)| Cell::in_layer(row, at as i32, layer))
        })
    })
}
