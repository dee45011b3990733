// The page's data. Nothing here is changed in place: an edit makes a new value, which is what undo keeps.

/** Row, column and layer: a position, or the size of a box. */
export type Cell = [number, number, number];
export type Command = "pack" | "tile" | "count" | "fit" | "apart" | "stack";
export type Orient = "fixed" | "rotate" | "flip" | "upright";
export type Lattice = "square" | "hex" | "triangle" | "balls" | "rhombic" | "tetra-octa";
/** What the user has. */
export type Kind = Lattice | "boxes" | "lines" | "letters";
/** Across and down. */
export type Point = [number, number];
export type Side = "top" | "left";

export interface Edge {
  cell: Cell;
  side: Side;
}

/** A box with one character for each cell, in reading order: `#`, `.` or `?`; a space where the lattice has none. */
export interface Grid {
  size: Cell;
  marks: string;
  /** The colour of each cell, in a puzzle that matches colours. */
  colors?: number[];
  /** What each cell adds to a packing, and its label or letter. */
  values?: number[];
  labels?: string[];
  lattice?: Lattice;
}

export interface Piece {
  name: string;
  shape: Grid;
  orient: Orient;
  /** The most copies, or null for any number. */
  count: number | null;
  minCount: number;
  value: number;
  cost?: number;
  group?: unknown;
  /** Of a box in real units, as it is typed. Its shape is then of no meaning. */
  size?: string;
  /** Its keys in the puzzle file that the page has no control for. */
  keys?: Record<string, unknown>;
}

export interface Placement {
  piece: string;
  cells: Cell[];
  letter?: string;
  /** Of a box. */
  at?: number[];
  size?: number[];
}

export interface Puzzle {
  board: Grid;
  /** For a stack: `1` or `0` for the top and the left edge of each point of the grid. */
  edges: string | null;
  /** For a stack: whether the board's labels are the picture. */
  lettered?: boolean;
  /** For boxes in real units, in place of the board: the size as it is typed, and the obstacles. */
  room?: FileGrid;
  wrap?: string;
  pieces: Piece[];
  pins: Placement[];
  /** The other top-level keys of the puzzle file, such as `title` and `spacing`. */
  keys: Record<string, unknown>;
  /** Those of the board or the picture that the page has no control for. */
  groundKeys?: Record<string, unknown>;
  /** The title of the example that this is, until it is edited. */
  example?: string;
}

/** What undo and a reload bring back. The picture and the board each wait while the other is shown. */
export interface Work {
  command: Command;
  onBoard: Puzzle;
  onPicture: Puzzle;
  /** The question that the board had last, to go back to from the picture. */
  boardCommand?: Command;
}

export type Slot = "onBoard" | "onPicture";
export type Snapshot = Pick<State, "work" | "run" | "results">;

/** A puzzle that another has replaced, with its question and its results. */
export interface EarlierWork {
  /** When it was replaced, in milliseconds since 1970. */
  time: number;
  command: Command;
  puzzle: Puzzle;
  results: State["results"];
  /** The tab that it is from, if another tab's work replaced it. */
  tab?: number;
}

export interface FilePlacement {
  piece: string;
  cells?: number[][];
  letter?: string;
  at?: number[];
  size?: number[];
}

export interface Move {
  pieces: number[];
  shift: Cell;
  away?: boolean;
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
  certificate?: {
    scale: number;
    cells: number[][][];
    pieces?: Record<string, number>;
    contacts?: { weight: number }[];
  };
  command?: Command;
  fit?: object;
  exhaustive?: boolean;
  unit?: string;
  size?: number[];
  moves?: Move[];
  level?: number[];
  assemblies?: string;
  solutions?: string;
  count?: string;
  unique?: string;
}

/** One line of the reply to `/api/solve`. Each brings only what is new. */
/** Why a request failed, with the key and the name of the piece at fault if there are such. */
export interface Fault {
  error?: string;
  key?: string;
  piece?: string;
}

export interface Report extends Fault {
  job?: number;
  value?: number;
  bound?: number;
  tilings?: string;
  fraction?: number;
  answer?: Answer;
  count?: Answer;
  /** The edges to remove or add, after which the picture can be drawn. */
  blame?: Answer["reason_edges"];
  verdict?: { accepted: boolean; proved: boolean; message: string };
  done?: boolean;
}

/** A search and how much of its result is on show. */
export interface Run extends Report {
  /** Tells the search from all others. */
  id?: number;
  seconds: number;
  /** How many solutions were asked for, and the one that is shown. */
  asked: number;
  index: number;
  /** For a hint or a peeled stack: how many placements are shown. For `apart`, how many moves are made. */
  revealed: number | null;
  /** Whether the puzzle has changed since. */
  stale: boolean;
  /** While it runs: the result that was on show, which comes back unless this one is as good. */
  before?: Run;
  /** Whether it runs to check the answer on show. */
  isChecking?: boolean;
  /** Whether the answer was opened, and whether only its placements are known to be right. */
  isFromFile?: boolean;
  isUnchecked?: boolean;
}

export type Tool = "obstacle" | "optional" | "erase" | "pin" | "line" | "sheet" | "write";

export interface State {
  work: Work;
  run: Run | null;
  /** What the other questions last gave, for when they are asked again. */
  results: Partial<Record<Command, Run | null>>;
  tool: Tool;
  /** What the write tool puts in a cell. */
  ink: { what: "labels" | "colors" | "values"; text: string };
  /** Whether a board of several layers is shown in space. */
  inSpace: boolean;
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
  /** What is written on it. */
  name: string;
}

/** Everything that a grid view shows. */
export interface Scene {
  grid: Grid;
  copies: Copy[];
  /** For each cell, the index of the topmost copy on it, or -1. */
  owners: Int32Array;
  named: boolean;
  edges: string | null;
  /** Whether rows and columns are numbered. */
  ruled?: boolean;
  flaggedCells: Cell[];
  flaggedEdges: Edge[];
  /** For a colouring proof: the weight of each cell, in reading order. */
  weights?: number[];
}

/** Where the layers of a grid lie on a canvas, in CSS pixels. */
export interface Layout {
  lattice?: Lattice;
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
  cells?: number[][];
  optional?: number[][];
  last?: number[];
  colors?: string[] | string[][] | number[];
  values?: number[] | number[][] | number[][][];
  labels?: string[] | string[][];
  wrap?: string;
  obstacles?: { at: number[] | string; size: string }[];
}

/** A puzzle file's JSON. */
export interface PuzzleFile {
  board?: FileGrid;
  picture?: { edges?: string[]; letters?: string[] };
  grid?: Lattice;
  piece?: (FileGrid & {
    name: string;
    orient?: Orient;
    count?: number;
    min_count?: number;
    value?: number;
    cost?: number;
    group?: unknown;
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
  name?: string;
  title?: string;
  /** Of a BurrTools file. */
  problems?: number;
  /** Whether the file names its question. */
  is_told?: boolean;
  /** Whether these are keys that the page saved, which the program has not read. */
  is_verbatim?: boolean;
}

/** The reply to `/api/start`. */
export interface Start {
  examples: Opened[];
  pieces: PuzzleFile;
  sets: Record<string, PuzzleFile>;
  /** The puzzle on the command line, with a text that changes when it does. */
  opened: (Opened & { fingerprint: string }) | null;
}
