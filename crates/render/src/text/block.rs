//! Rectangles of styled characters, and rows of them.

use std::fmt::Write;

use crate::palette::{Rgb, terminal_code};

const GAP: usize = 3;

/// How a character looks on a terminal with colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Style {
    #[default]
    Plain,
    Dim,
    Alarm,
    /// Black on a colour.
    On(Rgb),
    UnderlinedOn(Rgb),
}

/// A character and its style.
pub(crate) type Glyph = (char, Style);

pub(crate) const BLANK: Glyph = (' ', Style::Plain);

/// Lines that stay together when blocks are set side by side.
#[derive(Default)]
pub(crate) struct Block {
    pub(crate) lines: Vec<Vec<Glyph>>,
}

impl Block {
    pub(crate) fn titled(mut self, title: &str) -> Self {
        self.lines.insert(0, title.chars().map(|letter| (letter, Style::Plain)).collect());
        self
    }

    /// Sets blocks side by side, starting a new row where `width` is reached.
    pub(crate) fn flow(blocks: impl IntoIterator<Item = Self>, width: usize) -> Self {
        let mut lines: Vec<Vec<Glyph>> = Vec::new();
        let (mut top, mut left) = (0, 0);
        for block in blocks {
            let block_width = block.lines.iter().map(Vec::len).max().unwrap_or(0);
            if left > 0 && left + block_width > width {
                (top, left) = (lines.len() + 1, 0);
            }
            lines.resize(lines.len().max(top + block.lines.len()), Vec::new());
            for (line, addition) in lines[top..].iter_mut().zip(block.lines) {
                line.resize(left, BLANK);
                line.extend(addition);
            }
            left += block_width + GAP;
        }
        Self { lines }
    }

    /// The text, each line ended and without trailing blanks.
    pub(crate) fn finish(&self, color: bool) -> String {
        let mut text = String::new();
        for line in &self.lines {
            let shows = |&(letter, style): &Glyph| letter != ' ' || color && style != Style::Plain;
            let end = line.iter().rposition(shows).map_or(0, |last| last + 1);
            for run in line[..end].chunk_by(|a, b| a.1 == b.1) {
                let styled = color && run[0].1 != Style::Plain;
                if styled {
                    start_style(&mut text, run[0].1);
                }
                text.extend(run.iter().map(|glyph| glyph.0));
                if styled {
                    text.push_str("\x1b[0m");
                }
            }
            text.push('\n');
        }
        text
    }
}

fn start_style(text: &mut String, style: Style) {
    let _infallible = match style {
        Style::Plain => Ok(()),
        Style::Dim => write!(text, "\x1b[2m"),
        Style::Alarm => write!(text, "\x1b[1;97;41m"),
        Style::On(color) => write!(text, "\x1b[38;5;16;48;5;{}m", terminal_code(color)),
        Style::UnderlinedOn(color) => {
            write!(text, "\x1b[4;38;5;16;48;5;{}m", terminal_code(color))
        }
    };
}
