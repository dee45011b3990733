//! Where text is going, and how much of a board there is room for.

use tilewright_model::Grid;

use super::block::Block;
use super::{grid, slanted};
use crate::scene::Scene;

/// The most rows, over all layers, that are drawn with outlines, and that are drawn at all.
pub(super) const OUTLINED_ROWS: usize = 64;
const SHOWN_ROWS: usize = 200;

/// Where text is going.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Terminal {
    pub(super) color: bool,
    pub(super) width: usize,
}

impl Terminal {
    /// A pipe or a file: no escapes, and room for a board 100 cells wide.
    pub const PLAIN: Self = Self { color: false, width: 201 };

    /// Sets whether to write colour escapes. Without them a drawing is complete in its characters.
    pub const fn color(self, color: bool) -> Self {
        Self { color, ..self }
    }

    /// Sets the columns in a line.
    pub const fn width(self, width: usize) -> Self {
        Self { width, ..self }
    }

    /// The part of a box that there is room to draw, at `pitch` columns to a cell and one more.
    pub(super) fn window(self, [rows, columns, layers]: [usize; 3], pitch: usize) -> [usize; 3] {
        let rows = rows.min(SHOWN_ROWS);
        [
            rows,
            columns.min((self.width.saturating_sub(1) / pitch).max(1)),
            layers.min(SHOWN_ROWS / rows),
        ]
    }

    /// The same for a scene on a grid.
    pub(super) fn window_on(self, grid: Grid, size: [usize; 3]) -> [usize; 3] {
        match grid {
            Grid::Hex | Grid::Triangle => self.width(self.width.saturating_sub(2)).window(size, 2),
            _ => self.window(size, if grid == Grid::Balls { 6 } else { 2 }),
        }
    }

    /// Layers side by side, each under its number if the whole has several.
    pub(super) fn layers(
        self,
        size: [usize; 3],
        shown: usize,
        draw: impl Fn(i32) -> Block,
    ) -> Block {
        let block = |layer: i32| match size[2] {
            1 => draw(layer),
            _ => draw(layer).titled(&format!("layer {layer}")),
        };
        Block::flow((0..shown as i32).map(block), self.width)
    }

    pub(super) fn scene(self, scene: &Scene, size: [usize; 3]) -> Block {
        let [rows, columns, layers] = scene.size;
        let abreast = self.width.saturating_add(3) / (4 * columns + 4);
        let roomy = abreast > 0 && rows * layers.div_ceil(abreast) <= OUTLINED_ROWS;
        self.layers(size, layers, |layer| match roomy {
            _ if scene.geometry.grid() == Grid::Hex => slanted::hexagons(scene, layer),
            _ if scene.geometry.grid() == Grid::Triangle => slanted::triangles(scene, layer),
            _ if scene.geometry.grid() == Grid::Balls => slanted::balls(scene, layer),
            true => grid::outlined(scene, layer),
            false if self.color => grid::compact_colored(scene, layer),
            false => grid::compact_plain(scene, layer),
        })
    }
}

pub(super) fn cropping_note(window: [usize; 3], size: [usize; 3]) -> String {
    let cuts: Vec<_> = (["rows", "columns", "layers"].iter().zip(window).zip(size))
        .filter(|&((_, shown), all)| shown < all)
        .map(|((axis, shown), all)| format!("{shown} of {all} {axis}"))
        .collect();
    match cuts.is_empty() {
        true => String::new(),
        false => format!("(the first {}; -o FILE.png draws more)\n", cuts.join(", ")),
    }
}
