//! Puzzles, answers and certificates as text and as pictures.

use std::borrow::Cow;

use tilewright_render as render;

use crate::{Answer, Certificate, Command, Frame, Piece, Puzzle, Terminal};
use tilewright_model::Solution;

/// Something to draw, as text, SVG or PNG.
///
/// Nothing here judges an answer: an illegal one is drawn as far as it lies on the board.
///
/// ```
/// use tilewright::{Drawing, Options, Reader, Terminal};
///
/// let puzzle = Reader::new().flag("board", "1x2").flag("piece", "I2").read_flags()?.into_puzzle();
/// let answer = tilewright::tile(&puzzle, &Options::new())?;
/// let drawing = Drawing::of_answer(&puzzle, &answer);
/// assert_eq!(drawing.text(Terminal::PLAIN), "┌───────┐\n│       │\n└───────┘\n");
/// assert!(drawing.svg().contains("<svg") && drawing.png().starts_with(b"\x89PNG"));
/// # Ok::<(), tilewright::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Drawing<'a> {
    puzzle: Cow<'a, Puzzle>,
    subject: Subject<'a>,
    /// For an answer of `fit`, the puzzle on the board of each alternative.
    ties: Vec<Cow<'a, Puzzle>>,
}

#[derive(Clone, Debug)]
enum Subject<'a> {
    Answer(Box<Cow<'a, Answer>>),
    Steps(&'a Answer),
    Weights(&'a Certificate),
}

impl<'a> Drawing<'a> {
    /// The board with its pins, or the picture, before any solving.
    pub fn of_puzzle(puzzle: &'a Puzzle) -> Self {
        let command = if puzzle.picture().is_some() { Command::Stack } else { Command::Pack };
        let only_pins =
            Answer::new(command, Solution::unknown(None)).with_placements(puzzle.pins().to_vec());
        Self::of(puzzle, Subject::Answer(Box::new(Cow::Owned(only_pins))))
    }

    fn of(puzzle: &'a Puzzle, subject: Subject<'a>) -> Self {
        Self { puzzle: Cow::Borrowed(puzzle), subject, ties: Vec::new() }
    }

    /// A packing, a tiling or a stack, or what makes the puzzle impossible.
    /// The text also has any alternatives. A solution of `apart` is shown move by move.
    pub fn of_answer(puzzle: &'a Puzzle, answer: &'a Answer) -> Self {
        let ties = answer.fitting().into_iter().flat_map(|it| &it.ties).flatten();
        Self {
            ties: ties.map(|&tie| puzzle.on_found_board(Some(tie))).collect(),
            puzzle: puzzle.on_found_board(answer.fitting().and_then(|it| it.size)),
            subject: Subject::Answer(Box::new(answer.on_board(puzzle))),
        }
    }

    /// A stack, whose text is the picture after each sheet.
    pub fn of_steps(puzzle: &'a Puzzle, stack: &'a Answer) -> Self {
        Self::of(puzzle, Subject::Steps(stack))
    }

    /// The weights of a certificate, as a heat map.
    pub fn of_weights(puzzle: &'a Puzzle, certificate: &'a Certificate) -> Self {
        Self::of(puzzle, Subject::Weights(certificate))
    }

    /// Lines of text, each with its line break. Of a board too large to read, the first corner.
    pub fn text(&self, terminal: Terminal) -> String {
        let puzzle = &*self.puzzle;
        if puzzle.fit().is_some() {
            return String::new();
        }
        match &self.subject {
            Subject::Answer(answer) => with_alternatives(puzzle, &self.ties, answer, terminal),
            Subject::Steps(stack) => render::steps_text(puzzle, stack, terminal),
            Subject::Weights(weights) => render::weights_text(puzzle, weights, terminal),
        }
    }

    /// An SVG document. A 3D board is shown from a corner and layer by layer, and large boxes to scale.
    pub fn svg(&self) -> String {
        match &self.subject {
            Subject::Answer(answer) => render::svg(&self.puzzle, answer),
            Subject::Steps(stack) => render::svg(&self.puzzle, stack),
            Subject::Weights(weights) => render::weights_svg(&self.puzzle, weights),
        }
    }

    /// A table for a spreadsheet, with a row for each placement from the bottom up. Weights have none.
    pub fn csv(&self) -> Option<String> {
        match &self.subject {
            Subject::Answer(answer) if self.puzzle.frame() != Frame::default() => {
                Some(render::csv(&self.puzzle, &Answer::clone(answer).for_user(&self.puzzle)))
            }
            Subject::Answer(answer) => Some(render::csv(&self.puzzle, answer)),
            Subject::Steps(stack) => Some(render::csv(&self.puzzle, stack)),
            Subject::Weights(_) => None,
        }
    }

    /// A table with a row for each cut of the saw, in order. It is `None` unless an answer has cuts.
    pub fn cuts_csv(&self) -> Option<String> {
        match &self.subject {
            Subject::Answer(answer) if !answer.cuts().is_empty() => {
                Some(render::cuts_csv(&self.puzzle, answer))
            }
            _ => None,
        }
    }

    /// The boards that its boxes lie in, for the page to draw.
    #[doc(hidden)]
    pub fn rooms(&self) -> Vec<render::Room> {
        match &self.subject {
            Subject::Answer(answer) => render::rooms(&self.puzzle, answer),
            Subject::Steps(_) | Subject::Weights(_) => Vec::new(),
        }
    }

    /// The picture as a PDF file to print. Of several boards, each different one has a page.
    pub fn pdf(&self) -> Vec<u8> {
        match &self.subject {
            Subject::Answer(answer) => render::pdf(&self.puzzle, answer),
            Subject::Steps(stack) => render::pdf(&self.puzzle, stack),
            Subject::Weights(weights) => render::weights_pdf(&self.puzzle, weights),
        }
    }

    /// The same picture as a PNG file, at most some 4,000 pixels along its longer side.
    pub fn png(&self) -> Vec<u8> {
        match &self.subject {
            Subject::Answer(answer) => render::png(&self.puzzle, answer),
            Subject::Steps(stack) => render::png(&self.puzzle, stack),
            Subject::Weights(weights) => render::weights_png(&self.puzzle, weights),
        }
    }
}

fn with_alternatives(
    puzzle: &Puzzle,
    ties: &[Cow<'_, Puzzle>],
    answer: &Answer,
    terminal: Terminal,
) -> String {
    let mut text = render::text(puzzle, answer, terminal);
    for (placements, number) in answer.alternatives().iter().zip(1..) {
        let drawing = render::text(
            ties.get(number - 1).map_or(puzzle, |tie| tie),
            &Answer::new(Command::Tile, Solution::tiling(placements.clone())),
            terminal,
        );
        text += &format!("\nAlternative {number}:\n{drawing}");
    }
    text
}

/// Pieces side by side under their names, as lines of text.
pub fn draw_pieces(pieces: &[Piece], terminal: Terminal) -> String {
    render::shapes_text(pieces, terminal)
}
