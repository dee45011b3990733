//! Giving an answer back: on standard output, and in the files that `-o` names.

use std::path::{Path, PathBuf};

use tilewright::{Answer, Drawing, Error, Limit, OutputFile, Puzzle, Status, Terminal};

use crate::exit::{Exit, Failure, Outcome, warn};
use crate::{input, output};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Save the answer in a .svg, .png, .json, .csv or .txt file; may be given several times
    #[arg(short, long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,
}

impl OutputArgs {
    /// Fails now, rather than after the search, if a file cannot be written.
    /// A device or a pipe gets what is printed, and standard output has that already.
    pub fn prepare(&self, json: bool) -> Result<Report, Failure> {
        let printed = if json { Format::Json } else { Format::Text };
        let file = |path: &PathBuf| {
            let file = input::output_file(path)?;
            let is_plain_stream = file.is_stream() && path.extension().is_none();
            Ok((if is_plain_stream { printed } else { Format::of(path)? }, file))
        };
        let is_stdout =
            |path: &PathBuf| ["-", "/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&&**path);
        let files = self.outputs.iter().filter(|path| !is_stdout(path)).map(file);
        let mut files = files.collect::<Result<Vec<_>, Failure>>()?;
        files.sort_by_key(|&(format, _)| format);
        Ok(Report { files, steps: false })
    }
}

/// In the order of saving. Data comes first, so that a kill while a picture is drawn loses no answer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Format {
    Json,
    Csv,
    Text,
    Svg,
    Png,
}

impl Format {
    fn of(path: &Path) -> Result<Self, Failure> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("json") => Ok(Self::Json),
            Some("csv") => Ok(Self::Csv),
            Some("txt") => Ok(Self::Text),
            _ => Err(Failure::new(format!(
                "cannot tell what to write to {}: end its name in .svg, .png, .json, .csv or .txt",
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
        if !self.steps || answer.placements().is_empty() || !answer.moves().is_empty() {
            return text;
        }
        Drawing::of_steps(puzzle, answer).text(terminal) + "\n" + &text
    }

    pub fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    /// Warns, before the search, if a certificate is asked for that no output would hold.
    pub fn mind_certificate(&self, is_asked: bool, json: bool) {
        let saves_json = self.files.iter().any(|(format, _)| matches!(format, Format::Json));
        if is_asked && !json && !saves_json {
            warn("the certificate is part of the JSON answer: add --json or -o FILE.json");
        }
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
        let write = |(format, file): &(Format, OutputFile)| match format {
            Format::Svg => file.write(drawing.svg()),
            Format::Png => file.write(drawing.png()),
            Format::Json => save_json(file),
            Format::Csv => file.write(drawing.csv().unwrap_or_default()),
            Format::Text => file.write(text()),
        };
        // One that fails does not cost the others.
        let mut errors: Vec<_> = self.files.iter().map(write).filter_map(Result::err).collect();
        let last = errors.pop();
        errors.iter().for_each(warn);
        last.map_or(Ok(()), |error| Err(error.into()))
    }
}

/// The drawing, any alternatives, and the lines that sum it up.
pub fn for_a_person(puzzle: &Puzzle, answer: &Answer, terminal: Terminal) -> String {
    let drawing = match answer.status() {
        Status::Unknown => String::new(),
        _ => Drawing::of_answer(puzzle, answer).text(terminal),
    };
    let lines = [
        Some(tilewright::summary(puzzle, answer)),
        Some(if answer.moves().is_empty() {
            tilewright::assumptions(puzzle)
        } else {
            tilewright::assumptions_of_apart(puzzle)
        }),
        answer.stopped_by().map(advice),
    ];
    lines.into_iter().flatten().fold(drawing, |text, line| text + &line + "\n")
}

/// What stopped the search, and how to ask for more.
pub fn advice(limit: Limit) -> String {
    let (name, remedy) = match limit {
        Limit::Time => ("time", "--time-limit SECONDS, or --time-limit none,"),
        Limit::Memory => ("memory", "a larger --memory-limit"),
        Limit::Work => ("work", "a larger --work-limit"),
        _ => return "Stopped by Ctrl-C.".to_owned(),
    };
    format!("Stopped at the {name} limit; {remedy} lets the search go further.")
}
