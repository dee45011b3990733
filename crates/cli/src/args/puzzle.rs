//! The puzzle: a file, flags, or both. A flag only sets a key of the puzzle.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, builder::PossibleValuesParser, value_parser};
use tilewright::{Answer, Document, Flag, Key, Puzzle, Reader, flagged_keys};
use tilewright_service::Question;

use crate::exit::{Failure, warn};
use crate::input;

#[derive(Default)]
pub struct PuzzleArgs {
    file: Option<PathBuf>,
    /// Each name with a value, as the reader takes them.
    flags: Vec<(String, String)>,
    /// Whether a puzzle with no board asks for the smallest.
    expects_fit: bool,
}

/// The flag of a key, and its opposite if it has one.
fn args_of(key: &Key) -> Vec<Arg> {
    let name = key.flag_name();
    let arg = Arg::new(&name).long(&name).help(key.help());
    let switch =
        |arg: Arg, value| arg.action(ArgAction::Set).num_args(0).default_missing_value(value);
    let with_value = |value_name| match key.words() {
        // Marks and cells may start with a minus.
        [] => arg
            .clone()
            .value_name(value_name)
            .allow_hyphen_values(["CHARS", "ROW,COL"].contains(&value_name)),
        words => arg.clone().value_name(value_name).value_parser(PossibleValuesParser::new(words)),
    };
    match key.flag {
        Some(Flag::One(value_name)) => vec![with_value(value_name)],
        Some(Flag::Many(value_name)) => vec![with_value(value_name).action(ArgAction::Append)],
        Some(Flag::YesOrNo) => {
            let no =
                Arg::new(format!("no-{name}")).long(format!("no-{name}")).conflicts_with(&name);
            vec![switch(arg, "true"), switch(no.help(format!("The opposite of --{name}")), "false")]
        }
        Some(Flag::Switch) | None => vec![switch(arg, "true")],
    }
}

impl clap::Args for PuzzleArgs {
    fn augment_args(command: Command) -> Command {
        let file = Arg::new("file").value_name("PUZZLE").value_parser(value_parser!(PathBuf));
        let help = "A puzzle file (TOML, JSON or BurrTools), a drawing, or `-` for standard input";
        let flags = flagged_keys().flat_map(|(_, key)| args_of(key));
        command.next_help_heading("Puzzle").arg(file.help(help).help_heading(None)).args(flags)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for PuzzleArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Vec::new();
        for (_, key) in flagged_keys() {
            for arg in args_of(key) {
                let values =
                    matches.get_many::<String>(arg.get_id().as_str()).into_iter().flatten();
                flags.extend(values.map(|value| (key.flag_name(), value.clone())));
            }
        }
        Ok(Self { file: matches.get_one("file").cloned(), flags, expects_fit: false })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|args| *self = args)
    }
}

impl PuzzleArgs {
    pub fn of_file(file: PathBuf) -> Self {
        Self { file: Some(file), ..Self::default() }
    }

    pub fn expecting_fit(self) -> Self {
        Self { expects_fit: true, ..self }
    }

    fn has(&self, name: &str) -> bool {
        self.flags.iter().any(|(own, _)| own == name)
    }

    /// Whether flags give enough to be a puzzle without a file.
    fn stands_alone(&self) -> bool {
        let fits = flagged_keys().any(|(table, key)| table == "fit." && self.has(&key.flag_name()));
        self.has_board() || (self.expects_fit || fits) && self.has_pieces()
    }

    fn has_board(&self) -> bool {
        self.has("board") || self.has("labels")
    }

    fn has_pieces(&self) -> bool {
        self.has("set") || self.has("piece") || self.has("parts")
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
        self.file.as_deref().is_some_and(|file| self.has("board") || is_answer(file))
    }

    /// Takes out the answer's path, for commands that take a puzzle too. A lone file is the answer.
    ///
    /// clap's own rule for that refuses flags between the two files.
    pub fn answer_path(&mut self, answer: Option<PathBuf>) -> Result<PathBuf, Failure> {
        match answer.or_else(|| self.file.take()) {
            Some(answer) if answer == Path::new("-") && self.file.as_ref() == Some(&answer) => {
                Err(Failure::new("cannot read standard input: `-` is given twice"))
            }
            Some(answer) if self.file.is_some() || self.has("board") || self.has_pieces() => {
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
        let reader = Reader::new().files(|path| input::bytes(Path::new(path)));
        self.flags.iter().fold(reader, |reader, (name, value)| reader.flag(name, value))
    }
}
