//! All polyominoes, polycubes, polyhexes or polyiamonds of a size, grown cell by cell.

use std::collections::BTreeSet;

use crate::grid::{Contacts, Geometry, Turn};
use crate::{Cell, Grid, Orient, Piece, Shape, Spacing};

/// How each kind of set ends, its grid, whether it is 3D, and its most cells. One more, and a set
/// passes the limit on kinds of piece.
const KINDS: [(&str, Grid, bool, usize); 4] = [
    ("ominoes", Grid::Square, false, 10),
    ("cubes", Grid::Square, true, 8),
    ("hexes", Grid::Hex, false, 9),
    ("iamonds", Grid::Triangle, false, 13),
];
const PREFIXES: [&str; 8] = ["tr", "tetr", "pent", "hex", "hept", "oct", "non", "dec"];

/// The set that a name such as `heptominoes`, `one-sided-7-ominoes`, `tetrahexes` or `5-cubes` means.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Family {
    cells: usize,
    pub geometry: Geometry,
    orient: Orient,
}

impl Family {
    pub fn named(name: &str) -> Option<Self> {
        let one_sided = name.strip_prefix("one-sided-");
        let stem = |ending| one_sided.unwrap_or(name).strip_suffix(ending);
        let (size, &(_, grid, in_3d, most)) =
            KINDS.iter().find_map(|kind| Some((stem(kind.0)?, kind)))?;
        let cells = match size.strip_suffix('-') {
            Some(number) => number.parse().ok()?,
            None => {
                3 + PREFIXES
                    .iter()
                    .position(|&it| it == size.strip_suffix(['a', 'i']).unwrap_or(size))?
            }
        };
        let orient = if in_3d || one_sided.is_some() { Orient::Rotate } else { Orient::Flip };
        ((1..=most).contains(&cells) && !(in_3d && one_sided.is_some())).then_some(Self {
            cells,
            geometry: Geometry::new(grid, in_3d),
            orient,
        })
    }

    /// One each, named as `7-001` is. Stored answers hold these names, so the order may never change.
    pub fn pieces(self) -> Vec<Piece> {
        let geometry = self.geometry;
        let is_allowed = |turn: &Turn| self.orient == Orient::Flip || !turn.is_reflection();
        let turns: Vec<_> = geometry.turns().into_iter().filter(is_allowed).collect();
        let sides = Contacts::new(geometry, Some(Spacing::Edge));
        // The flattest form stands for each, and then the first in order.
        let standard = |cells: Vec<Cell>| {
            let shape =
                Shape::of_any_size(geometry.grid(), cells.into_iter().map(|it| (it, 0)).collect());
            let forms = turns.iter().map(|&turn| geometry.turned(turn, &shape));
            forms
                .min_by(|a, b| (a.size()[2], a.size()[0], a).cmp(&(b.size()[2], b.size()[0], b)))
                .expect("a shape has a form")
        };
        let mut shapes = BTreeSet::from([standard(vec![Cell::default()])]);
        for _ in 1..self.cells {
            let grown = shapes.iter().map(Shape::cells).flat_map(|cells| {
                let beside: BTreeSet<_> =
                    cells.iter().flat_map(|&cell| sides.neighbours(cell)).collect();
                beside
                    .into_iter()
                    .filter(|cell| !cells.contains(cell))
                    .map(move |cell| [cells, &[cell]].concat())
            });
            shapes = grown.map(standard).collect();
        }
        let digits = shapes.len().to_string().len();
        let piece = |(shape, number): (Shape, usize)| {
            Piece::new(&format!("{}-{number:0digits$}", self.cells), shape)
                .with_orient(self.orient)
                .with_count(1)
        };
        shapes.into_iter().zip(1..).map(piece).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::Piece;

    /// OEIS A000105, A000988, A000162, A000228, A006535, A000577 and A006534.
    #[test]
    fn each_set_has_its_known_size() {
        for (name, size) in [
            ("3-ominoes", 2),
            ("heptominoes", 108),
            ("octominoes", 369),
            ("one-sided-hexominoes", 60),
            ("one-sided-7-ominoes", 196),
            ("tetracubes", 8),
            ("pentacubes", 29),
            ("6-cubes", 166),
            ("trihexes", 3),
            ("pentahexes", 22),
            ("one-sided-tetrahexes", 10),
            ("hexiamonds", 12),
            ("one-sided-hexiamonds", 19),
            ("8-iamonds", 66),
        ] {
            assert_eq!(Piece::builtin_set(name).map(|set| set.len()), Some(size), "{name}");
        }
        assert_eq!(Piece::builtin_set("5-ominoes"), Piece::builtin_set("pentominoes"));
        assert!(
            ["11-ominoes", "0-cubes", "9-cubes", "one-sided-5-cubes"]
                .iter()
                .all(|it| Piece::builtin_set(it).is_none())
        );
    }

    #[test]
    fn names_keep_their_shapes() {
        let set = Piece::builtin_set("tetracubes").unwrap();
        let cells = |piece: &Piece| {
            Vec::from_iter(piece.shape().cells().iter().map(|cell| cell.coordinates()))
        };
        assert_eq!((set[0].name(), set[0].shape().size()), ("4-1", [1, 4, 1]));
        assert_eq!(
            (set[3].name(), cells(&set[3])),
            ("4-4", vec![[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 0]])
        );
        assert_eq!((set[7].name(), set[7].shape().size()), ("4-8", [2, 3, 1]));
    }
}
