// The page's data. Nothing here is changed in place: an edit makes a new value, which is what undo keeps.

/** Row, column and layer: a position, or the size of a box. */
export type Cell = [number, number, number];
export type Command = "pack" | "tile" | "count" | "fit" | "apart" | "stack";
export type Orient = "fixed" | "rotate" | "flip" | "upright";
export type Lattice = "square" | "hex" | "triangle" | "balls" | "rhombic" | "tetra-octa";
/** What the user has. */
export type Kind = Lattice | "parts" | "load" | "lines" | "letters";
/** The kinds as the first screen groups them. */
export type Job = "pieces" | "parts" | "load" | "picture";
/** Across and down. */
export type Point = [number, number];
export type Side = "top" | "left";

export interface Edge {
  cell: Cell;
  side: Side;
}

/** A box with one character for each cell, in reading order: `#`, `.`, `?` or a piece's reach `*`; a space where the lattice has none. */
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
  /** Its other keys in the puzzle file. */
  keys?: Record<string, unknown>;
}

export interface Placement {
  piece: string;
  cells: Cell[];
  letter?: string;
  /** Of a box. */
  at?: number[];
  size?: number[];
  board?: number;
  reach?: number[][];
}

export interface Puzzle {
  board: Grid;
  /** For a stack: `1` or `0` for the top and the left edge of each point of the grid. */
  edges: string | null;
  /** For a stack: whether the board's labels are the picture. */
  lettered?: boolean;
  /** For boxes in real units, in place of the board: the size as it is typed, and the obstacles. */
  room?: FileGrid;
  /** Whether the library last found that these boxes have three sides. */
  hasHeight?: boolean;
  /** The second and later kinds of board, as the puzzle file has them. */
  moreBoards?: FileGrid[];
  /** Whether Fit asks for the fewest of these boards, and not for the smallest board. */
  fewest?: boolean;
  /** The BurrTools file that this is one problem of. Its bytes are in base64. */
  source?: { name: string; bytes: string; problems: number; problem: number };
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
  /** Its place among the answer's `boards`. */
  board?: number;
  reach?: number[][];
  /** Each bonus, with the place among the placements of the copy that it is for. */
  earns?: { from: number; bonus: number }[];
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
  certificate?: { scale: number; cells: number[][][] };
  boards?: string[];
  cuts?: object[];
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

/** A box by its first corner and its sides, in the board's unit. */
export interface Block {
  at: number[];
  size: number[];
  label?: string;
}

/** A board for boxes as the library has read it, or several that are laid out alike. */
export interface Room {
  title: string;
  board: number;
  size: number[];
  /** The axis that lies across the picture. */
  across: number;
  obstacles: Block[];
  cuts: Block[];
  offcuts: Block[];
}

/** The reply to `/api/show`. */
export interface View {
  summary?: {
    result: string;
    limit: string | null;
    proviso: string | null;
    remarks: string[];
    lines: string[];
  };
  unit: string | null;
  rooms: Room[];
  pins: FilePlacement[];
  turns?: number[][][];
}

/** A box as it is painted. Its label is its size as the user typed it. */
export interface Box extends Block {
  name: string;
  color: string;
  pinned: boolean;
  hasGrain: boolean;
}

/** A room with what is on show in it. */
export interface FilledRoom extends Room {
  boxes: Box[];
  /** The cut or the box that the slider stands on. */
  latest?: Block;
}

/** Why a request failed, with the key, the name of the piece and the path to the value at fault if there are such. */
export interface Fault {
  error?: string;
  key?: string;
  piece?: string;
  path?: (string | number)[];
}

/** One line of the reply to `/api/solve`. Each brings only what is new. */
export interface Report extends Fault {
  job?: number;
  value?: number;
  bound?: number;
  /** The bound in words. */
  limit?: string | null;
  view?: View;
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
  /** How many placements, moves or cuts are shown; null for the whole answer. */
  revealed: number | null;
  /** The solution that the view is for. The library is asked again if that is not the one on show. */
  viewed?: number;
  /** The one room on show, if not all are. */
  room?: number;
  /** The weight of each cell, where a colouring is the reason for "impossible". */
  weights?: number[];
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

export type Tool = "obstacle" | "optional" | "zone" | "erase" | "pin" | "line" | "sheet" | "write";

export interface State {
  work: Work;
  run: Run | null;
  /** What the other questions last gave, for when they are asked again. */
  results: Partial<Record<Command, Run | null>>;
  tool: Tool;
  /** What the write tool puts in a cell. */
  ink: { what: "labels" | "colors" | "values"; text: string };
  /** The label that the zone tool paints. */
  zone: string;
  /** What the library last made of a puzzle of boxes. At a fault, the view is that of the last sound one. */
  reading?: { puzzle: Puzzle; command: Command; view?: View; fault?: Fault };
  /** The ways that a piece may lie. */
  turns?: { piece: Piece; inSpace: boolean; cells: Cell[][] };
  /** Whether a list stands in place of the picture. */
  asList: boolean;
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
  /** The sum of its bonuses, if it earns any. */
  earned?: number;
}

/** Everything that a grid view shows. */
export interface Scene {
  grid: Grid;
  copies: Copy[];
  /** For each cell, the index of the topmost copy on it, or -1. */
  owners: Int32Array;
  named: boolean;
  edges: string | null;
  /** Each bonus, between the nearest cells of the copy that it is for and the copy that earns it. */
  bonuses?: { from: Cell; to: Cell; bonus: number }[];
  /** What stands above each layer, if not its number. */
  titles?: string[];
  /** The colour of each label that marks a zone. */
  zones?: Map<string, string>;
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
  /** The part that the canvas holds, if not all. */
  window?: Rectangle;
}

export interface Rectangle {
  left: number;
  top: number;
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
  reach?: number[][];
  last?: number[];
  colors?: string[] | string[][] | number[];
  values?: number[] | number[][] | number[][][];
  labels?: string[] | string[][];
  wrap?: string;
  obstacles?: { at: number[] | string; size: string }[];
  name?: string;
  [key: string]: unknown;
}

/** A puzzle file's JSON. */
export interface PuzzleFile {
  board?: FileGrid;
  boards?: FileGrid[];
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
  has_height?: boolean;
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

/** A table of parts, as the keys of a piece for each row. */
export interface Parts {
  parts: NonNullable<PuzzleFile["piece"]>;
  notes: string[];
  has_height: boolean;
}

/** The reply to `/api/start`. */
export interface Start {
  examples: Opened[];
  pieces: PuzzleFile;
  sets: Record<string, PuzzleFile>;
  /** The puzzle on the command line, with a text that changes when it does. */
  opened: (Opened & { fingerprint: string }) | null;
}
