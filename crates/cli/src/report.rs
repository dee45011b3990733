//! Giving an answer back: on standard output, and in the files that `-o` names.

use std::path::{Path, PathBuf};

use tilewright::{Answer, Count, Drawing, Error, OutputFile, Puzzle, Status, Terminal};
use tilewright_service::Reply;

use crate::exit::{CommandResult, Exit, Failure, warn};
use crate::{input, output, words};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Save the answer as .svg, .png, .pdf, .json, .csv or .txt; a file named cuts.csv or NAME.cuts.csv gets the list of cuts. May be given several times
    #[arg(short, long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,
}

impl OutputArgs {
    /// Fails now, rather than after the search, if a file cannot be written.
    /// A device or a pipe gets what is printed, and standard output has that already.
    pub fn prepare(&self, json: bool) -> Result<Report, Failure> {
        let printed = if json { FileKind::Json } else { FileKind::Text };
        let file = |path: &PathBuf| {
            let file = input::output_file(path)?;
            let is_plain_stream = file.is_stream() && path.extension().is_none();
            Ok((if is_plain_stream { printed } else { FileKind::of(path)? }, file))
        };
        let is_stdout =
            |path: &PathBuf| ["-", "/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&&**path);
        let files = self.outputs.iter().filter(|path| !is_stdout(path)).map(file);
        let mut files = files.collect::<Result<Vec<_>, Failure>>()?;
        files.sort_by_key(|&(format, _)| format);
        Ok(Report { files, json, steps: false })
    }
}

/// In the order of saving. Data comes first, so that a kill while a picture is drawn loses no answer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FileKind {
    Json,
    Csv,
    CutsCsv,
    Text,
    Pdf,
    Svg,
    Png,
}

impl FileKind {
    fn of(path: &Path) -> Result<Self, Failure> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_for_cuts = stem == "cuts" || stem.ends_with(".cuts");
        match extension.to_str() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("json") => Ok(Self::Json),
            Some("pdf") => Ok(Self::Pdf),
            Some("csv") if is_for_cuts => Ok(Self::CutsCsv),
            Some("csv") => Ok(Self::Csv),
            Some("txt") => Ok(Self::Text),
            _ => Err(Failure::new(format!(
                "cannot tell what to write to {}: end its name in .svg, .png, .pdf, .json, .csv or .txt",
                path.display()
            ))),
        }
    }
}

/// Where an answer is to go.
pub struct Report {
    files: Vec<(FileKind, OutputFile)>,
    /// Whether standard output gets JSON.
    pub json: bool,
    steps: bool,
}

impl Report {
    /// Opens the text of a stack with the picture after each sheet.
    pub fn with_steps(self, steps: bool) -> Self {
        Self { steps, ..self }
    }

    pub fn text(&self, puzzle: &Puzzle, answer: &Answer, terminal: Terminal) -> String {
        let text = words::of_answer(puzzle, answer, terminal);
        if !self.steps || answer.placements().is_empty() || !answer.moves().is_empty() {
            return text;
        }
        Drawing::of_steps(puzzle, answer).text(terminal) + "\n" + &text
    }

    pub fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    pub fn has_json(&self) -> bool {
        self.json || self.files.iter().any(|&(format, _)| format == FileKind::Json)
    }

    /// Saves and prints a reply. Each is tried even if the other fails, so that no search is lost.
    pub fn give(&self, puzzle: &Puzzle, reply: &Reply) -> CommandResult {
        let saved = match reply {
            Reply::Answer(answer) => self.save(puzzle, answer),
            Reply::Count(count) => self.save_count(puzzle, count),
        };
        let printed = match reply {
            _ if self.json => output::print_json(reply),
            Reply::Answer(answer) => output::print(&self.text(puzzle, answer, output::terminal())),
            Reply::Count(count) => {
                output::print(&words::of_count(puzzle, count, output::terminal()))
            }
        };
        saved.and(printed).map(|()| Exit::of(reply.is_answered()))
    }

    fn save_count(&self, puzzle: &Puzzle, count: &Count) -> Result<(), Failure> {
        let best = count.best();
        let drawing = match &best {
            Some(best) => Drawing::of_answer(puzzle, best),
            None => Drawing::of_puzzle(puzzle),
        };
        let text = || words::of_count(puzzle, count, Terminal::PLAIN);
        self.write(&drawing, text, |file| file.save(count))
    }

    pub fn save(&self, puzzle: &Puzzle, answer: &Answer) -> Result<(), Failure> {
        if answer.status() == Status::Unknown && !self.files.is_empty() {
            warn("there is no answer to save, so no file is written");
            return Ok(());
        }
        let text = || self.text(puzzle, answer, Terminal::PLAIN);
        self.write(&Drawing::of_answer(puzzle, answer), text, |file| file.save(answer))
    }

    /// Writes each file in its format.
    pub fn write(
        &self,
        drawing: &Drawing<'_>,
        text: impl Fn() -> String,
        save_json: impl Fn(&OutputFile) -> Result<(), Error>,
    ) -> Result<(), Failure> {
        let write = |(format, file): &(FileKind, OutputFile)| match format {
            FileKind::Svg => file.write(drawing.svg()),
            FileKind::Png => file.write(drawing.png()),
            FileKind::Json => save_json(file),
            FileKind::Csv => file.write(drawing.csv().unwrap_or_default()),
            // With no cuts, it is a name like any other.
            FileKind::CutsCsv => {
                file.write(drawing.cuts_csv().or_else(|| drawing.csv()).unwrap_or_default())
            }
            FileKind::Pdf => file.write(drawing.pdf()),
            FileKind::Text => file.write(text()),
        };
        // One that fails does not cost the others.
        let mut errors: Vec<_> = self.files.iter().map(write).filter_map(Result::err).collect();
        let last = errors.pop();
        errors.iter().for_each(warn);
        last.map_or(Ok(()), |error| Err(error.into()))
    }
}
