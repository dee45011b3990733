// The page's data. Nothing here is changed in place: an edit makes a new value, which is what undo keeps.

/** Row, column and layer: a position, or the size of a box. */
export type Cell = [number, number, number];
export type Command = "pack" | "tile" | "count" | "stack";
export type Orient = "fixed" | "rotate" | "flip";
export type Side = "top" | "left";

export interface Edge {
  cell: Cell;
  side: Side;
}

/** A box with one character for each cell, in reading order: `#`, `.` or `?`. */
export interface Grid {
  size: Cell;
  marks: string;
  /** The colour of each cell, in a puzzle that matches colours. */
  colors?: number[];
}

export interface Piece {
  name: string;
  shape: Grid;
  orient: Orient;
  /** The most copies, or null for any number. */
  count: number | null;
  minCount: number;
  value: number;
}

export interface Placement {
  piece: string;
  cells: Cell[];
}

export interface Puzzle {
  board: Grid;
  /** For a stack: `1` or `0` for the top and the left edge of each point of the grid. */
  edges: string | null;
  pieces: Piece[];
  pins: Placement[];
  /** The other top-level keys of the puzzle file, such as `title` and `spacing`. */
  keys: Record<string, unknown>;
  /** The title of the example that this is, until it is edited. */
  example?: string;
}

/** What undo and a reload bring back. The picture and the board each wait while the other is shown. */
export interface Work {
  command: Command;
  onBoard: Puzzle;
  onPicture: Puzzle;
}

export interface FilePlacement {
  piece: string;
  cells: number[][];
}

/** The program's JSON answer, or its JSON count. */
export interface Answer {
  status: "optimal" | "feasible" | "solved" | "impossible" | "unknown" | "complete";
  value?: number;
  bound?: number;
  stopped_by?: string;
  reason?: string;
  reason_cells?: number[][];
  reason_edges?: { cell: number[]; side: Side }[];
  placements?: FilePlacement[];
  alternatives?: FilePlacement[][];
  certificate?: { scale: number; cells: number[][][] };
  count?: string;
  unique?: string;
}

/** One line of the reply to `/api/solve`. Each brings only what is new. */
export interface Report {
  job?: number;
  value?: number;
  bound?: number;
  tilings?: string;
  fraction?: number;
  answer?: Answer;
  count?: Answer;
  error?: string;
  done?: boolean;
}

/** A search and how much of its result is on show. */
export interface Run extends Report {
  seconds: number;
  /** How many solutions were asked for, and the one that is shown. */
  asked: number;
  index: number;
  /** For a hint or a peeled stack: how many placements are shown. */
  revealed: number | null;
  /** Whether pins have changed since. */
  stale: boolean;
}

export type Tool = "obstacle" | "optional" | "erase" | "pin" | "line" | "sheet";

export interface State {
  work: Work;
  run: Run | null;
  tool: Tool;
  /** The piece that the pin and sheet tools place, and which of its turns. */
  held: number;
  turn: number;
  /** Seconds; null for no limit. */
  timeLimit: number | null;
  unique: boolean;
}

/** A placed piece as it is painted. */
export interface Copy extends Placement {
  color: string;
  pinned: boolean;
}

/** Everything that a grid view shows. */
export interface Scene {
  grid: Grid;
  copies: Copy[];
  /** For each cell, the index of the topmost copy on it, or -1. */
  owners: Int32Array;
  named: boolean;
  edges: string | null;
  flaggedCells: Cell[];
  flaggedEdges: Edge[];
  /** For a colouring proof: the weight of each cell, in reading order. */
  weights?: number[];
}

/** Where the layers of a grid lie on a canvas, in CSS pixels. */
export interface Layout {
  pitch: number;
  origins: [number, number][];
  width: number;
  height: number;
}

/** A place on a grid: its cell, and its exact row and column. */
export interface Spot {
  cell: Cell;
  y: number;
  x: number;
}

/** What the pointer or the keyboard's cursor would touch. */
export interface Preview {
  cells: Cell[];
  edges: Edge[];
  allowed: boolean;
}

export interface Brush {
  /** Acts on a spot. What it returns is called as the stroke goes on, with each step. */
  press(spot: Spot): ((from: Spot, to: Spot) => void) | undefined;
  preview(spot: Spot): Preview;
  /** Whether it acts on a click, so that a touch can still scroll. */
  clicks?: boolean;
  /** Whether it acts on edges, so that Shift and an arrow mean that side of a cell. */
  onEdges?: boolean;
}

export interface FileGrid {
  size?: string;
  shape?: string[];
  layers?: string[][];
  block?: number[][];
  colors?: string[] | string[][];
}

/** A puzzle file's JSON. */
export interface PuzzleFile {
  board?: FileGrid;
  picture?: { edges: string[] };
  piece?: (FileGrid & {
    name: string;
    orient?: Orient;
    count?: number;
    min_count?: number;
    value?: number;
  })[];
  pin?: FilePlacement[];
  orient?: Orient;
  [key: string]: unknown;
}

export interface Opened {
  command: Command;
  puzzle: PuzzleFile;
  notes?: string[];
  /** Of an example. */
  title?: string;
}

/** The reply to `/api/start`. */
export interface Start {
  examples: Opened[];
  pieces: PuzzleFile;
  sets: Record<string, PuzzleFile>;
  /** The puzzle on the command line, with a text that changes when it does. */
  opened: (Opened & { fingerprint: string }) | null;
}
