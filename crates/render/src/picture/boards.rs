//! Packings, tilings and weights, layer by layer.

use tilewright_model::{Answer, Board, Cell, Certificate, Edge, Mark, Placement, Puzzle};

use super::figure::{ADVANCE, Figure, Item, Point};
use super::grid::{Grid, across};
use super::isometric;
use super::tiles::{Canvas, Look};
use crate::earnings;
use crate::names::label;
use crate::palette::{self, INK, OBSTACLE, PAPER};
use crate::scene::{Fill, Scene, cells_of};
use crate::weights::Weights;

const SHOWN_LAYERS: usize = 120;
/// Of a board that is drawn tile by tile.
const SHOWN_TILES: usize = 250_000;
const SMALLEST_FONT: f32 = 9.0;

pub(super) fn layers(puzzle: &Puzzle, answer: &Answer) -> Figure {
    let board = puzzle.board();
    let scene =
        Scene::new(puzzle, answer.placements(), shown(board)).with_flagged(answer.reason_cells());
    let look = |cell: Cell| {
        let region = match scene.fill(cell).region() {
            Fill::Outside => return None,
            Fill::Piece(copy) => 2 + copy,
            other => u32::from(other == Fill::Blocked),
        };
        Some((scene.cell_color(cell), region))
    };
    let extras = |pen: &Pen<'_>, layer| {
        let mut items = badges(&scene, answer.placements(), pen, layer);
        items.extend(labels(&scene, pen, layer));
        items
    };
    let layers = each_layer(board, look, extras);
    let whole = board.is_3d() && scene.size == board.size();
    let figure = match whole.then(|| isometric::view(&scene)).flatten() {
        Some(view) => view.titled("layer 0 at the bottom").beside(layers),
        None => layers,
    };
    figure.captioned(earnings::sentences(puzzle, answer.placements()))
}

/// For each bonus within a layer, a badge on the piece that earns it, with a line from the piece that gives it.
fn badges(scene: &Scene, placements: &[Placement], pen: &Pen<'_>, layer: i32) -> Vec<Item> {
    /// The nearest two cells of larger pieces would take long to find.
    const MOST_CELLS: usize = 200;
    let (mut lines, mut badges, radius) = (Vec::new(), Vec::new(), 0.19 * pen.pitch);
    let shown = |placement: &Placement| {
        let cells = placement.cells().iter().filter(|it| it.layer() == layer).take(MOST_CELLS);
        let copy = |&cell: &Cell| {
            if let Fill::Piece(copy) = scene.fill(cell) {
                Some(((pen.middle)(cell), copy))
            } else {
                None
            }
        };
        Vec::from_iter(cells.filter_map(copy))
    };
    for earner in placements.iter().filter(|it| pen.pitch >= 32.0 && !it.earns().is_empty()) {
        for (giver, bonus) in earnings::sources(earner, placements) {
            let (ends, starts) = (shown(earner), shown(giver));
            let pairs = ends.iter().flat_map(|&(to, copy)| {
                starts.iter().map(move |&(from, _)| {
                    ((from[0] - to[0]).hypot(from[1] - to[1]), from, to, copy)
                })
            });
            let Some((length, from, to, copy)) =
                pairs.filter(|it| it.0 > 0.0).min_by(|a, b| a.0.total_cmp(&b.0))
            else {
                continue;
            };
            // To one side of the straight way, which leaves the other for a bonus that comes back.
            let [x, y] = [0, 1].map(|axis| (from[axis] - to[axis]) / length * pen.pitch);
            let beside = |[across, down]: Point, ahead: f32| {
                [across + ahead * x - 0.28 * y, down + ahead * y + 0.28 * x]
            };
            let (middle, text) = (beside(to, 0.38), format!("{bonus:+}"));
            lines.push([beside(from, -0.3), middle]);
            badges.push(Item::Ball {
                color: palette::mix(scene.color(copy), PAPER, 0.75),
                middle,
                radius,
            });
            badges.push(Item::centered_text(
                INK,
                1.7 * radius / ADVANCE / text.len() as f32,
                middle,
                text,
            ));
        }
    }
    (!lines.is_empty()).then(|| Item::lines(INK, 1.5, lines)).into_iter().chain(badges).collect()
}

pub(super) fn heat_map(puzzle: &Puzzle, certificate: &Certificate) -> Figure {
    let (board, weights) = (puzzle.board(), Weights::new(certificate));
    let free = |cell: Cell| board.mark(cell) != Mark::Blocked;
    // Few distinct colours keep the document short.
    let heat = |cell| palette::heat((weights.share(cell) * 64.0).round() / 64.0);
    let look = |cell: Cell| match board.index(cell).filter(|_| board.geometry().has(cell)) {
        Some(_) if free(cell) => Some((heat(cell), 0)),
        Some(_) if board.grid() == tilewright_model::Grid::Square => Some((OBSTACLE, 1)),
        _ => None,
    };
    let map = each_layer(board, look, |pen, layer| {
        let cells = layer_cells(shown(board), layer).filter(|&cell| free(cell));
        let figure = |cell| {
            Item::centered_text(INK, 0.32 * pen.pitch, (pen.middle)(cell), weights.figure(cell))
        };
        if pen.pitch >= 28.0 { cells.map(figure).collect() } else { Vec::new() }
    });
    map.above(heat_key()).captioned(weights.caption())
}

/// The names of pieces, the labels of cells, and the marks of optional and flagged cells, where there is room.
fn labels(scene: &Scene, pen: &Pen<'_>, layer: i32) -> Vec<Item> {
    if pen.pitch < 20.0 {
        return Vec::new();
    }
    let size = (0.4 * pen.pitch).max(11.0);
    let mark = |cell: Cell| {
        let (color, text) = match scene.fill(cell) {
            _ if scene.flagged.contains(&cell) => (PAPER, "!"),
            _ if let Ok(at) = scene.labels.binary_search_by_key(&cell, |label| label.0) => {
                let color = if scene.fill(cell) == Fill::Blocked { PAPER } else { INK };
                let room = 0.95 * pen.pitch / ADVANCE;
                let text = label(&scene.labels[at].1, (room / SMALLEST_FONT) as usize);
                let size = size.min(room / text.chars().count() as f32);
                return Some(Item::centered_text(color, size, (pen.middle)(cell), text));
            }
            Fill::Optional => (OBSTACLE, "?"),
            _ => return None,
        };
        Some(Item::centered_text(color, size, (pen.middle)(cell), text.to_owned()))
    };
    let name = |copy: u32| {
        let name = label(&scene.copies[copy as usize].name, 40);
        let letters_per_cell = 0.95 * pen.pitch / (size * ADVANCE);
        let wanted = if pen.has_runs {
            (name.chars().count() as f32 / letters_per_cell).ceil()
        } else {
            1.0
        };
        scene.name_runs(copy, layer, wanted as usize).into_iter().map(move |(first, run)| {
            let [x, y] = (pen.middle)(first);
            // A name that does not fit is first made smaller, and then cut.
            let room = run as f32 * letters_per_cell * size;
            let text = label(&name, (room / SMALLEST_FONT) as usize);
            let size = size.min(room / text.chars().count() as f32);
            Item::centered_text(INK, size, [x + (run - 1) as f32 * pen.pitch / 2.0, y], text)
        })
    };
    let names = (0..scene.copies.len() as u32).filter(|_| scene.named).flat_map(name);
    layer_cells(scene.size, layer).filter_map(mark).chain(names).collect()
}

fn heat_key() -> Figure {
    let step = |step: u8| Item::Boxes {
        color: palette::heat(f32::from(step) / 19.0),
        boxes: vec![[[20.0 + f32::from(step) * 8.0, 0.0], [8.0, 12.0]]],
    };
    let end = |x, text: &str| Item::centered_text(INK, 12.0, [x, 6.0], text.to_owned());
    Figure::new(
        [250.0, 12.0],
        (0..20).map(step).chain([end(6.0, "0"), end(218.0, "heaviest")]).collect(),
    )
}

/// Where text can go in a layer.
struct Pen<'a> {
    /// The width that a cell has for it.
    pitch: f32,
    middle: &'a dyn Fn(Cell) -> Point,
    /// Whether it can run on over the cells of a row.
    has_runs: bool,
}

fn is_of_tiles(board: &Board) -> bool {
    !board.is_plain() && board.grid().unit() == 1
}

fn each_layer(
    board: &Board,
    look: impl Fn(Cell) -> Look,
    extras: impl Fn(&Pen<'_>, i32) -> Vec<Item>,
) -> Figure {
    let size @ [rows, columns, layers] = shown(board);
    let grid = Grid::new(rows, columns, layers);
    let canvas = is_of_tiles(board).then(|| Canvas::new(board.geometry(), size, grid.abreast));
    let draw = |layer| match &canvas {
        Some(canvas) => {
            let sides =
                board.grid().tiles().map_or(0, |tiles| (tiles.sides)(Cell::default()).len());
            let share = if sides > 3 { 1.0 } else { 0.6 + 0.2 * f32::from(sides == 0) };
            let pen = Pen {
                pitch: share * canvas.pitch,
                middle: &|cell| canvas.middle(cell),
                has_runs: sides > 3,
            };
            canvas.draw(layer, &look, extras(&pen, layer))
        }
        None => {
            let region = |cell| look(cell).map(|(_, region)| region);
            let outline = |edge: Edge| (region(edge.cell()) != region(across(edge))).then_some(INK);
            let pen = Pen { pitch: grid.pitch, middle: &|cell| grid.middle(cell), has_runs: true };
            grid.draw(
                layer,
                |cell| look(cell).map_or(PAPER, |it| it.0),
                outline,
                extras(&pen, layer),
            )
        }
    };
    let figure = |layer: i32| match board.is_3d() {
        true => draw(layer).titled(&format!("layer {layer}")),
        false => draw(layer),
    };
    let cuts = ["rows", "columns", "layers"]
        .iter()
        .zip(size)
        .zip(board.size())
        .filter(|&((_, shown), all)| shown < all);
    let notes = cuts.map(|((axis, shown), all)| format!("The first {shown} of {all} {axis}."));
    let faint = board
        .wrap()
        .and(canvas.as_ref())
        .map(|_| "Faint cells repeat those at the joined edge opposite.".to_owned());
    Figure::table((0..layers as i32).map(figure), grid.abreast).captioned(notes.chain(faint))
}

fn shown(board: &Board) -> [usize; 3] {
    let (mut size, most) =
        (board.size(), if is_of_tiles(board) { SHOWN_TILES } else { usize::MAX });
    size[2] = size[2].min(SHOWN_LAYERS);
    while size.iter().product::<usize>() > most {
        let longer = usize::from(size[1] > size[0]);
        size[longer] = size[longer] * 9 / 10;
    }
    size
}

fn layer_cells([rows, columns, _]: [usize; 3], layer: i32) -> impl Iterator<Item = Cell> {
    cells_of([rows, columns, 1]).map(move |cell| cell + Cell::in_layer(0, 0, layer))
}
