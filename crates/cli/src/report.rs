//! Giving an answer back: on standard output, and in the files that `-o` names.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tilewright::{Answer, Puzzle, Status};
use tilewright_render::Terminal;

use crate::exit::{Exit, Failure, Outcome, warn};
use crate::output::{self, OutputFile};
use crate::summary;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Save the answer in a .svg, .png, .json or .txt file; may be given several times
    #[arg(short, long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,
}

impl OutputArgs {
    /// Fails now, rather than after the search, if a file cannot be written.
    pub fn prepare(&self) -> Result<Report, Failure> {
        let file = |path: &PathBuf| Ok((Format::of(path)?, OutputFile::new(path)?));
        let files = self.outputs.iter().map(file).collect::<Result<_, Failure>>()?;
        Ok(Report { files, steps: false })
    }
}

#[derive(Clone, Copy)]
pub enum Format {
    Svg,
    Png,
    Json,
    Text,
}

impl Format {
    fn of(path: &Path) -> Result<Self, Failure> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("json") => Ok(Self::Json),
            Some("txt") => Ok(Self::Text),
            _ => Err(Failure::new(format!(
                "cannot tell what to write to {}: end its name in .svg, .png, .json or .txt",
                path.display()
            ))),
        }
    }
}

/// Where an answer is to go.
pub struct Report {
    files: Vec<(Format, OutputFile)>,
    steps: bool,
}

impl Report {
    /// Opens the text of a stack with the picture after each sheet.
    pub fn with_steps(self, steps: bool) -> Self {
        Self { steps, ..self }
    }

    pub fn text(&self, puzzle: &Puzzle, answer: &Answer, terminal: Terminal) -> String {
        let text = for_a_person(puzzle, answer, terminal);
        if !self.steps || answer.placements().is_empty() {
            return text;
        }
        tilewright_render::steps_text(puzzle, answer, terminal) + "\n" + &text
    }

    pub fn files(&self) -> &[(Format, OutputFile)] {
        &self.files
    }

    pub fn saves_json(&self) -> bool {
        self.files.iter().any(|(format, _)| matches!(format, Format::Json))
    }

    /// Saves and prints an answer. Each is tried even if the other fails, so that no search is lost.
    pub fn give(&self, puzzle: &Puzzle, answer: &Answer, json: bool) -> Outcome {
        let saved = self.save(puzzle, answer);
        let printed = if json {
            output::print_json(answer)
        } else {
            output::print(&self.text(puzzle, answer, output::terminal()))
        };
        saved.and(printed).map(|()| Exit::of(answer))
    }

    pub fn save(&self, puzzle: &Puzzle, answer: &Answer) -> Result<(), Failure> {
        if answer.status() == Status::Unknown && !self.files.is_empty() {
            warn("there is no answer to save, so no file is written");
            return Ok(());
        }
        let mut files = self.files.iter();
        files.try_for_each(|(format, file)| {
            file.replace(|out| self.write(*format, out, puzzle, answer))
        })
    }

    fn write(
        &self,
        format: Format,
        out: &mut impl Write,
        puzzle: &Puzzle,
        answer: &Answer,
    ) -> io::Result<()> {
        match format {
            Format::Svg => out.write_all(tilewright_render::svg(puzzle, answer).as_bytes()),
            Format::Png => out.write_all(&tilewright_render::png(puzzle, answer)),
            Format::Json => output::write_json(out, answer),
            Format::Text => out.write_all(self.text(puzzle, answer, Terminal::PLAIN).as_bytes()),
        }
    }
}

/// The drawing, any alternatives, and the lines that sum it up.
pub fn for_a_person(puzzle: &Puzzle, answer: &Answer, terminal: Terminal) -> String {
    let mut text = String::new();
    if answer.status() != Status::Unknown {
        text += &tilewright_render::text(puzzle, answer, terminal);
    }
    for (placements, number) in answer.alternatives().iter().zip(1..) {
        let other = Answer::tiling(placements.clone());
        let drawing = tilewright_render::text(puzzle, &other, terminal);
        text += &format!("\nAlternative {number}:\n{drawing}");
    }
    let lines = [
        Some(summary::headline(puzzle, answer)),
        summary::pieces_used(puzzle, answer),
        Some(summary::assumptions(puzzle)),
        answer.stopped_by().map(summary::advice),
    ];
    lines.into_iter().flatten().fold(text, |text, line| text + &line + "\n")
}
