//! Packings, tilings and weights, layer by layer.

use tilewright_model::{Answer, Board, Cell, Certificate, Edge, Mark, Puzzle};

use super::figure::{ADVANCE, Figure, Item};
use super::grid::{Grid, across};
use super::isometric;
use crate::names::label;
use crate::palette::{self, INK, OBSTACLE, PAPER};
use crate::scene::{Fill, Scene, cells_of};
use crate::weights::Weights;

const SHOWN_LAYERS: usize = 120;
const SMALLEST_FONT: f32 = 9.0;

pub(super) fn layers(puzzle: &Puzzle, answer: &Answer) -> Figure {
    let board = puzzle.board();
    let scene =
        Scene::new(puzzle, answer.placements(), shown(board)).with_flagged(answer.reason_cells());
    let outline = |edge: Edge| {
        (scene.fill(edge.cell()).region() != scene.fill(across(edge)).region()).then_some(INK)
    };
    let layers = each_layer(board, |grid, layer| {
        grid.draw(layer, |cell| scene.cell_color(cell), outline, labels(&scene, grid, layer))
    });
    let whole = board.is_3d() && scene.size == board.size();
    match whole.then(|| isometric::view(&scene)).flatten() {
        Some(view) => view.titled("layer 0 at the bottom").beside(layers),
        None => layers,
    }
}

pub(super) fn heat_map(puzzle: &Puzzle, certificate: &Certificate) -> Figure {
    let (board, weights) = (puzzle.board(), Weights::new(certificate));
    let free = |cell: Cell| board.mark(cell) != Mark::Blocked;
    // Few distinct colours keep the document short.
    let heat = |cell| palette::heat((weights.share(cell) * 64.0).round() / 64.0);
    let color = |cell: Cell| match board.index(cell) {
        None => PAPER,
        Some(_) if free(cell) => heat(cell),
        Some(_) => OBSTACLE,
    };
    let outline = |edge: Edge| (free(edge.cell()) != free(across(edge))).then_some(INK);
    let map = each_layer(board, |grid, layer| {
        let cells = layer_cells(board.size(), layer).filter(|&cell| free(cell));
        let figure = |cell| {
            Item::centered_text(INK, 0.32 * grid.pitch, grid.middle(cell), weights.figure(cell))
        };
        let figures = if grid.pitch >= 28.0 { cells.map(figure).collect() } else { Vec::new() };
        grid.draw(layer, color, outline, figures)
    });
    map.above(heat_key()).captioned(weights.caption())
}

/// The names of pieces, and the marks of optional and flagged cells, where there is room.
fn labels(scene: &Scene, grid: Grid, layer: i32) -> Vec<Item> {
    if !grid.has_room_for_text() {
        return Vec::new();
    }
    let size = (0.4 * grid.pitch).max(11.0);
    let mark = |cell: Cell| {
        let (color, text) = match scene.fill(cell) {
            _ if scene.flagged.contains(&cell) => (PAPER, "!"),
            Fill::Optional => (OBSTACLE, "?"),
            _ => return None,
        };
        Some(Item::centered_text(color, size, grid.middle(cell), text.to_owned()))
    };
    let name = |copy: u32| {
        let name = label(&scene.copies[copy as usize].name, 40);
        let letters_per_cell = 0.95 * grid.pitch / (size * ADVANCE);
        let wanted = (name.chars().count() as f32 / letters_per_cell).ceil();
        let (first, run) = scene.name_run(copy, layer, wanted as usize)?;
        let [x, y] = grid.middle(first);
        // A name that does not fit is first made smaller, and then cut.
        let room = run as f32 * letters_per_cell * size;
        let text = label(&name, (room / SMALLEST_FONT) as usize);
        let size = size.min(room / text.chars().count() as f32);
        Some(Item::centered_text(INK, size, [x + (run - 1) as f32 * grid.pitch / 2.0, y], text))
    };
    let names = (0..scene.copies.len() as u32).filter(|_| scene.named).filter_map(name);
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

fn each_layer(board: &Board, draw: impl Fn(Grid, i32) -> Figure) -> Figure {
    let [rows, columns, layers] = shown(board);
    let grid = Grid::new(rows, columns, layers);
    let figure = |layer: i32| match board.is_3d() {
        true => draw(grid, layer).titled(&format!("layer {layer}")),
        false => draw(grid, layer),
    };
    let note = format!("The first {layers} of {} layers.", board.layers());
    Figure::table((0..layers as i32).map(figure), grid.abreast)
        .captioned((layers < board.layers()).then_some(note))
}

fn shown(board: &Board) -> [usize; 3] {
    [board.rows(), board.columns(), board.layers().min(SHOWN_LAYERS)]
}

fn layer_cells([rows, columns, _]: [usize; 3], layer: i32) -> impl Iterator<Item = Cell> {
    cells_of([rows, columns, 1]).map(move |cell| cell + Cell::in_layer(0, 0, layer))
}
