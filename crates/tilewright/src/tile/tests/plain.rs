//! The reference: lists every tiling by plain backtracking, and finds the classes by trying every
//! turn and reflection on each. It has its own geometry.

use std::collections::BTreeSet;

use crate::{Cell, Mark, Orient, Piece, Puzzle, Spacing};

type Point = [i32; 3];
/// Sorted points, each with the piece's colour there.
type Body = Vec<(Point, u8)>;
/// The piece and the body of each copy, sorted.
pub type Tiling = Vec<(usize, Body)>;
type Turn = ([usize; 3], Point);

fn turns(in_3d: bool) -> Vec<Turn> {
    let triples =
        |base: i32| (0..base.pow(3)).map(move |n| [n % base, n / base % base, n / base / base]);
    let orders = triples(3)
        .filter(|[a, b, c]| a != b && b != c && a != c)
        .map(|order| order.map(|a| a as usize));
    let all = orders
        .flat_map(|order| triples(2).map(move |flips| (order, flips.map(|flip| 1 - 2 * flip))));
    all.filter(|(order, signs)| in_3d || (order[2] == 2 && signs[2] == 1)).collect()
}

fn turned((order, signs): Turn, point: Point) -> Point {
    [0, 1, 2].map(|axis| signs[axis] * point[order[axis]])
}

fn is_mirror(turn: Turn) -> bool {
    let [a, b, c] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map(|unit| turned(turn, unit));
    (0..3)
        .map(|i| a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]))
        .sum::<i32>()
        < 0
}

fn low_corner(body: &Body) -> Point {
    [0, 1, 2].map(|axis| body.iter().map(|(point, _)| point[axis]).min().unwrap_or(0))
}

fn moved(body: &Body, to: impl Fn(Point) -> Point) -> Body {
    let mut moved: Body = body.iter().map(|&(point, color)| (to(point), color)).collect();
    moved.sort_unstable();
    moved
}

fn shifted(point: Point, from: Point, to: Point) -> Point {
    [0, 1, 2].map(|axis| point[axis] - from[axis] + to[axis])
}

fn turned_form(turn: Turn, body: &Body) -> Body {
    let body = moved(body, |point| turned(turn, point));
    moved(&body, |point| shifted(point, low_corner(&body), [0; 3]))
}

fn forms(piece: &Piece, in_3d: bool) -> BTreeSet<Body> {
    let points = piece.shape().cells().iter().map(|cell| cell.coordinates());
    let body = points.zip(piece.shape().colors().iter().copied()).collect();
    let allowed = |&turn: &Turn| match piece.orient() {
        Orient::Fixed => turn == ([0, 1, 2], [1, 1, 1]),
        Orient::Rotate => !is_mirror(turn),
        _ => true,
    };
    turns(in_3d).into_iter().filter(allowed).map(|turn| turned_form(turn, &body)).collect()
}

pub struct Plain<'a> {
    puzzle: &'a Puzzle,
    /// The free cells, with their marks and colours as one number.
    board: Body,
    forms: Vec<BTreeSet<Body>>,
    pins: Tiling,
}

impl<'a> Plain<'a> {
    /// Pinned pieces must have no colours.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let board = puzzle.board();
        let look = |cell| 2 * board.color(cell) + u8::from(board.mark(cell) == Mark::Optional);
        let cells = board.free_cells().map(|cell| (cell.coordinates(), look(cell))).collect();
        let forms = puzzle.pieces().iter().map(|piece| forms(piece, board.is_3d())).collect();
        Self {
            puzzle,
            board: moved(&cells, |point| point),
            forms,
            pins: from_placements(puzzle, puzzle.pins()),
        }
    }

    /// None if there are too many to list quickly.
    pub fn tilings(&self) -> Option<Vec<Tiling>> {
        let (mut found, mut fuel) = (Vec::new(), 5000);
        self.extend(0, 0, &mut self.pins.clone(), &mut found, &mut fuel);
        (fuel > 0).then_some(found)
    }

    fn extend(
        &self,
        at: usize,
        holes: u32,
        placed: &mut Tiling,
        found: &mut Vec<Tiling>,
        fuel: &mut u32,
    ) {
        *fuel = fuel.saturating_sub(1);
        let copies = |placed: &Tiling, piece| {
            placed.iter().filter(|(other, _)| *other == piece).count() as u32
        };
        let pieces = self.puzzle.pieces().iter().enumerate();
        let Some(&(point, look)) = self.board.get(at).filter(|_| *fuel > 0) else {
            if pieces.clone().all(|(index, piece)| copies(placed, index) >= piece.min_count()) {
                found.push(placed.iter().cloned().collect::<BTreeSet<_>>().into_iter().collect());
            }
            return;
        };
        if placed.iter().flat_map(|(_, body)| body).any(|&(covered, _)| covered == point) {
            return self.extend(at + 1, holes, placed, found, fuel);
        }
        if look % 2 == 1 && self.puzzle.max_holes().is_none_or(|cap| holes < cap) {
            self.extend(at + 1, holes + 1, placed, found, fuel);
        }
        for (index, piece) in pieces {
            for form in &self.forms[index] {
                let body = moved(form, |other| shifted(other, form[0].0, point));
                if piece.count().is_none_or(|count| copies(placed, index) < count)
                    && self.fits(&body, placed)
                {
                    placed.push((index, body));
                    self.extend(at + 1, holes, placed, found, fuel);
                    placed.pop();
                }
            }
        }
    }

    fn fits(&self, body: &Body, placed: &Tiling) -> bool {
        let board = self.puzzle.board();
        let clashes = |one: Point, other: Point| {
            let gaps = [0, 1, 2].map(|axis| one[axis].abs_diff(other[axis]));
            match self.puzzle.spacing() {
                None => one == other,
                Some(Spacing::Edge) => gaps.iter().sum::<u32>() <= 1,
                Some(_) => gaps.iter().all(|&gap| gap <= 1),
            }
        };
        body.iter().all(|&(point, color)| {
            let (mark, under) = (board.mark(point.into()), board.color(point.into()));
            mark != Mark::Blocked
                && (color == 0 || under == 0 || color == under)
                && !placed
                    .iter()
                    .flat_map(|(_, body)| body)
                    .any(|&(other, _)| clashes(point, other))
        })
    }

    /// For each tiling, the least of its images.
    pub fn class_names(&self, tilings: &[Tiling]) -> Vec<Tiling> {
        let turns = turns(self.puzzle.board().is_3d());
        let symmetries: Vec<_> = turns.into_iter().filter_map(|turn| self.symmetry(turn)).collect();
        tilings
            .iter()
            .filter_map(|tiling| symmetries.iter().map(|image| image(tiling)).min())
            .collect()
    }

    fn symmetry(&self, turn: Turn) -> Option<impl Fn(&Tiling) -> Tiling + use<>> {
        let (from, to) =
            (low_corner(&moved(&self.board, |point| turned(turn, point))), low_corner(&self.board));
        let carry = move |point| shifted(turned(turn, point), from, to);
        let pieces = self.puzzle.pieces();
        let stock = |piece: usize| (pieces[piece].count(), pieces[piece].min_count());
        let mut twins = Vec::new();
        for (piece, forms) in self.forms.iter().enumerate() {
            let images: BTreeSet<_> = forms.iter().map(|form| turned_form(turn, form)).collect();
            let is_twin = |&twin: &usize| {
                self.forms[twin] == images && stock(twin) == stock(piece) && !twins.contains(&twin)
            };
            twins.push((0..pieces.len()).find(is_twin)?);
        }
        let image = move |tiling: &Tiling| {
            let mut image: Tiling =
                tiling.iter().map(|(piece, body)| (twins[*piece], moved(body, carry))).collect();
            image.sort_unstable();
            image
        };
        (moved(&self.board, carry) == self.board && image(&self.pins) == self.pins).then_some(image)
    }
}

/// With no colours, since placements do not show them.
pub fn from_placements(puzzle: &Puzzle, placements: &[crate::Placement]) -> Tiling {
    let copy = |placement: &crate::Placement| {
        let piece = puzzle.pieces().iter().position(|piece| piece.name() == placement.piece());
        let body = placement.cells().iter().map(|cell: &Cell| (cell.coordinates(), 0)).collect();
        (piece.expect("a piece of the puzzle"), moved(&body, |point| point))
    };
    let mut tiling: Tiling = placements.iter().map(copy).collect();
    tiling.sort_unstable();
    tiling
}

pub fn without_colors(tiling: &Tiling) -> Tiling {
    let plain = |body: &Body| body.iter().map(|&(point, _)| (point, 0)).collect();
    let mut tiling: Tiling = tiling.iter().map(|(piece, body)| (*piece, plain(body))).collect();
    tiling.sort_unstable();
    tiling
}
