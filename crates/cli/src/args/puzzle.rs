//! The puzzle: a file, flags, or both. A flag only sets a key of the puzzle.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use tilewright::{Answer, Document, Puzzle, Reader};
use tilewright_service::Question;

use crate::exit::{Failure, warn};
use crate::input;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Puzzle")]
pub struct PuzzleArgs {
    /// A TOML, JSON or BurrTools file, a bare board or picture, or `-` for standard input
    #[arg(value_name = "PUZZLE", help_heading = None)]
    file: Option<PathBuf>,

    /// An open board such as 6x10, 3x4x5 or 1.2x0.8m, a file, or rows such as '..#/...'
    #[arg(long, value_name = "BOARD")]
    board: Option<String>,

    /// The kind of cell [default: square, or that of a built-in set]
    #[arg(long, value_name = "KIND")]
    #[arg(value_parser = ["square", "hex", "triangle", "balls", "rhombic", "tetra-octa"])]
    grid: Option<String>,

    /// Join these edges of the board
    #[arg(long, value_name = "EDGES", value_parser = ["left-right", "top-bottom", "both"])]
    wrap: Option<String>,

    /// Add a built-in piece (T4, 2x3, 19x27cm), a file, or rows ('###/#..'); then :5 or :2-5 for its copies
    #[arg(long = "piece", value_name = "PIECE")]
    pieces: Vec<String>,

    /// Add a built-in set, such as pentominoes or soma, or a drawing with a letter for each piece
    #[arg(long, value_name = "SET")]
    set: Option<String>,

    /// How pieces may be turned [default: rotate]
    #[arg(long, value_name = "HOW", value_parser = ["fixed", "rotate", "flip", "upright"])]
    orient: Option<String>,

    /// The most copies of each piece: a number or `any`
    #[arg(long, value_name = "N")]
    count: Option<String>,

    /// The fewest copies of each piece
    #[arg(long, value_name = "N")]
    min_count: Option<u32>,

    /// A file with a word for each cell; with no other board, it is the board
    #[arg(long, value_name = "FILE")]
    labels: Option<String>,

    /// Letters and digits on the board are pieces that are already laid
    #[arg(long)]
    laid: bool,

    /// What a list of lists of numbers is, where it could be either
    #[arg(long, value_name = "WHAT", value_parser = ["matrix", "cells"])]
    lists: Option<String>,

    /// Close a cell, counted from 0, or the cells with a label; a 3D cell is ROW,COL,LAYER
    #[arg(long = "block", value_name = "ROW,COL")]
    blocks: Vec<String>,

    /// Close a rectangle or a box: its size, and its first corner, such as 30x20@0,50
    #[arg(long = "obstacle", value_name = "SIZE@AT")]
    obstacles: Vec<String>,

    /// Fix a piece on its cells, such as L3:0,0/0,1/1,0, or a box, such as crate:40x30@0,0
    #[arg(long = "pin", value_name = "PIECE:CELLS")]
    pins: Vec<String>,

    /// Keep pieces from sharing an edge, or even a corner
    #[arg(long, value_name = "HOW", value_parser = ["edge", "corner"])]
    spacing: Option<String>,

    /// Keep boxes this far apart, such as 3mm
    #[arg(long, value_name = "LENGTH")]
    gap: Option<String>,

    /// Allow only answers with this symmetry
    #[arg(long, value_name = "KIND")]
    #[arg(value_parser = ["half-turn", "quarter-turn", "mirror", "third-turn", "sixth-turn"])]
    symmetry: Option<String>,

    /// What a packing has the most of [default: value]
    #[arg(long, value_name = "WHAT", value_parser = ["value", "area"])]
    maximize: Option<String>,

    /// What a tiling has the least of
    #[arg(long, value_name = "WHAT", value_parser = ["pieces", "cost"])]
    minimize: Option<String>,

    /// Allow only packings that cover every `.` cell
    #[arg(long)]
    cover: bool,

    /// For `apart`: pieces never leave their layers, so flat ones cannot be lifted out
    #[arg(long)]
    in_plane: bool,

    /// For `fit`: a square or a cube
    #[arg(long)]
    square: bool,

    /// For `fit`: a board that the pieces tile
    #[arg(long)]
    exact: bool,

    /// For `fit`: a box, though the pieces are flat
    #[arg(long = "box")]
    is_box: bool,

    /// Whether a puzzle with no board asks for the smallest.
    #[arg(skip)]
    expects_fit: bool,

    /// The most `?` cells that a tiling may leave uncovered
    #[arg(long, value_name = "N")]
    max_holes: Option<u32>,

    /// The most sheets that a stack may have
    #[arg(long, value_name = "N")]
    max_sheets: Option<u32>,

    /// In a picture of letters, each sheet has this shape and any size
    #[arg(long, value_name = "SHAPE", value_parser = ["rectangle", "frame"])]
    sheet_shape: Option<String>,

    /// The lines and characters of a cell, in a picture of + - | or of box-drawing characters; in a PNG, its pixels
    #[arg(long, value_name = "SIZE")]
    cell_size: Option<String>,

    /// The marks that mean an empty cell, in drawings that do not use `.`
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    free: Option<String>,

    /// The marks that mean an obstacle or a cell of a piece, in drawings that do not use `#`
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    solid: Option<String>,

    /// Which problem of a BurrTools file, counted from 1
    #[arg(long, value_name = "N")]
    problem: Option<usize>,
}

impl PuzzleArgs {
    pub fn of_file(file: PathBuf) -> Self {
        Self { file: Some(file), ..Self::default() }
    }

    pub fn expecting_fit(self) -> Self {
        Self { expects_fit: true, ..self }
    }

    /// Whether flags give enough to be a puzzle without a file.
    fn stands_alone(&self) -> bool {
        let may_fit = self.expects_fit || self.square || self.exact || self.is_box;
        self.has_board() || may_fit && self.has_pieces()
    }

    fn has_board(&self) -> bool {
        self.board.is_some() || self.labels.is_some()
    }

    fn has_pieces(&self) -> bool {
        self.set.is_some() || !self.pieces.is_empty()
    }

    pub fn load(self) -> Result<Puzzle, Failure> {
        Ok(self.document(false)?.into_puzzle())
    }

    /// The puzzle with its title, unless nothing names a board or a piece.
    pub fn document_if_given(self) -> Result<Option<Document>, Failure> {
        (self.file.is_some() || self.has_board() || self.has_pieces())
            .then(|| self.document(false))
            .transpose()
    }

    /// Whether the file is left over, for a command that takes an answer too.
    pub fn has_file_and_board(&self) -> bool {
        let is_answer = |file: &Path| {
            self.has_pieces() && file.is_file() && input::saved::<Answer>(file).is_ok()
        };
        self.file.as_deref().is_some_and(|file| self.board.is_some() || is_answer(file))
    }

    /// Takes out the answer's path, for commands that take a puzzle too. A lone file is the answer.
    ///
    /// clap's own rule for that refuses flags between the two files.
    pub fn answer_path(&mut self, answer: Option<PathBuf>) -> Result<PathBuf, Failure> {
        match answer.or_else(|| self.file.take()) {
            Some(answer) if answer == Path::new("-") && self.file.as_ref() == Some(&answer) => {
                Err(Failure::new("cannot read standard input: `-` is given twice"))
            }
            Some(answer) if self.file.is_some() || self.board.is_some() || self.has_pieces() => {
                Ok(answer)
            }
            _ => Err(Failure::new("give both: the puzzle, as a file or flags, then the answer")),
        }
    }

    /// The puzzle of an answer, which tells a bare picture of letters from a board.
    pub fn load_for(mut self, answer: &Answer) -> Result<Puzzle, Failure> {
        let question = Question::of_answer(answer);
        self.expects_fit = question == Question::Fit;
        Ok(self.document(question == Question::Stack)?.into_puzzle())
    }

    /// The puzzle with its title. With `expects_picture`, a bare drawing is read as a picture.
    pub fn document(self, expects_picture: bool) -> Result<Document, Failure> {
        if self.file.is_none() && !self.stands_alone() {
            return Err(Failure::new(if expects_picture {
                "there is no picture: name its file, or `-` for standard input"
            } else if self.expects_fit {
                "there are no pieces: name a file, or give flags such as --set pentominoes"
            } else {
                "there is no puzzle: name a file, or give flags such as --board 13x13 --piece T4"
            }));
        }
        let reader = self.reader().expect_picture(expects_picture).expect_fit(self.expects_fit);
        let document = match &self.file {
            Some(path) => reader.read(&input::name(path), input::contents(path)?)?,
            None => reader.read_flags()?,
        };
        document.notes().iter().for_each(warn);
        Ok(document)
    }

    fn reader(&self) -> Reader {
        fn with<'a, T: Display + 'a>(
            reader: Reader,
            name: &str,
            values: impl IntoIterator<Item = &'a T>,
        ) -> Reader {
            values.into_iter().fold(reader, |reader, value| reader.flag(name, value))
        }
        let mut reader = Reader::new().files(|path| input::bytes(Path::new(path)));
        reader = with(reader, "board", &self.board);
        reader = with(reader, "labels", &self.labels);
        reader = with(reader, "lists", &self.lists);
        reader = with(reader, "grid", &self.grid);
        reader = with(reader, "wrap", &self.wrap);
        reader = with(reader, "piece", &self.pieces);
        reader = with(reader, "set", &self.set);
        reader = with(reader, "orient", &self.orient);
        reader = with(reader, "count", &self.count);
        reader = with(reader, "min-count", &self.min_count);
        reader = with(reader, "block", &self.blocks);
        reader = with(reader, "obstacle", &self.obstacles);
        reader = with(reader, "gap", &self.gap);
        reader = with(reader, "pin", &self.pins);
        reader = with(reader, "spacing", &self.spacing);
        reader = with(reader, "symmetry", &self.symmetry);
        reader = with(reader, "maximize", &self.maximize);
        reader = with(reader, "minimize", &self.minimize);
        for (name, is_set) in [
            ("cover", self.cover),
            ("laid", self.laid),
            ("in-plane", self.in_plane),
            ("square", self.square),
            ("exact", self.exact),
            ("box", self.is_box),
        ] {
            reader = with(reader, name, is_set.then_some(&true));
        }
        reader = with(reader, "max-holes", &self.max_holes);
        reader = with(reader, "max-sheets", &self.max_sheets);
        reader = with(reader, "sheet-shape", &self.sheet_shape);
        reader = with(reader, "cell-size", &self.cell_size);
        reader = with(reader, "free", &self.free);
        reader = with(reader, "solid", &self.solid);
        with(reader, "problem", &self.problem)
    }
}
