//! The program from the outside, run by a shell in an empty folder.
#![cfg(unix)]

mod batch;
mod boards;
mod count;
mod files;
mod fixtures;
mod forms;
mod goals;
mod judge;
mod loads;
mod making;
mod manual;
mod messages;
mod pack;
mod players;
mod readings;
mod saving;
mod stack;
mod stopping;
mod stored;
mod tile;
mod verify;
mod zones;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, fs, process};

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_tilewright");

/// A folder of its own for one test, removed afterwards.
struct Folder(PathBuf);

struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let name = format!("program-{}-{}", process::id(), MADE.fetch_add(1, Ordering::Relaxed));
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.join(name)).unwrap()
    }

    fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Runs a line of shell, in which a pipeline fails if any part of it does.
    fn run(&self, line: &str) -> Run {
        let programs = Path::new(PROGRAM).parent().unwrap().display();
        let output = Command::new("bash")
            .args(["-o", "pipefail", "-c", line])
            .env("PATH", format!("{programs}:{}", env::var("PATH").unwrap()))
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR")
            .current_dir(&self.0)
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        Run { status: output.status.code(), stdout, stderr }
    }

    /// The standard output of a line that must end with this status.
    #[track_caller]
    fn exits(&self, status: i32, line: &str) -> String {
        let run = self.run(line);
        assert_eq!(run.status, Some(status), "{line}\n{}{}", run.stdout, run.stderr);
        run.stdout
    }

    #[track_caller]
    fn ok(&self, line: &str) -> String {
        self.exits(0, line)
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(line)).unwrap()
    }

    /// Checks that a line is refused as bad input, for this cause and with no answer printed.
    #[track_caller]
    fn refuses(&self, line: &str, cause: &str) {
        let run = self.run(line);
        let printed = if run.stdout.starts_with(r#"{"error":"#) { "" } else { &run.stdout };
        assert_eq!((run.status, printed), (Some(2), ""), "{line}\n{}", run.stderr);
        has(&run.stderr, cause);
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

#[track_caller]
fn has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
