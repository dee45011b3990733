// An answer on several boards of cells, as one grid whose layers are those of all its boards.

/** @import { Cell, Copy, Grid, Puzzle } from "./types.js" */
import { readGrid } from "./grid-file.js";
import { cellAt, indexOf, resized, volume } from "./grid.js";

/** Later boards are left out past this. */
const MOST_CELLS = 2e6;

/** @type {(puzzle: Puzzle, names: string[], copies: Copy[]) => { grid: Grid, copies: Copy[], titles: string[] }} */
export function asLayers({ board, moreBoards = [] }, names, copies) {
  const others = new Map(moreBoards.map((it) => [it.name, readGrid(it, board.lattice, ".")]));
  const used = names.map((name) => others.get(name) ?? board);
  const size = /** @type {Cell} */ (
    board.size.map((_, axis) => used.reduce((most, it) => Math.max(most, it.size[axis]), 1))
  );
  const shown = used.slice(0, Math.ceil(MOST_CELLS / volume(size)));
  // What a smaller board lacks of the common size is closed.
  const marksOf = (/** @type {Grid} */ grid) =>
    resized(grid, size).marks.replace(/\S/g, (mark, at) =>
      indexOf(grid.size, cellAt(size, at)) < 0 ? "#" : mark,
    );
  const title = (/** @type {number} */ at) =>
    `Board ${at + 1}${moreBoards.length ? `: ${names[at]}` : ""}`;
  return {
    grid: {
      size: [size[0], size[1], size[2] * shown.length],
      lattice: board.lattice,
      marks: shown.map(marksOf).join(""),
    },
    copies: copies
      .filter(({ board = 0 }) => board < shown.length)
      .map(({ board = 0, cells, ...copy }) => ({
        ...copy,
        cells: cells.map(([row, column, layer]) => [row, column, board * size[2] + layer]),
      })),
    titles: shown.flatMap((_, at) =>
      Array.from(
        { length: size[2] },
        (_, layer) => title(at) + (size[2] > 1 ? `, layer ${layer}` : ""),
      ),
    ),
  };
}
