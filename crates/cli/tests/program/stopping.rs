//! Limits, signals and closed pipes.

use std::io::Read;

use super::*;

const ENDLESS: &str = "pack --board 40x40 --piece V5 --piece W5:90 --time-limit none --json";

#[test]
fn a_limit_keeps_the_best_packing_and_says_how_to_ask_for_more() {
    let folder = Folder::new();
    let flags = "--board 24x24 --piece V5";
    let text = folder.ok(&format!("tilewright pack {flags} --work-limit 2000000 -o best.json"));
    has(&text, "not proved optimal (at most ");
    has(&text, "a larger --work-limit");
    has(&folder.ok(&format!("tilewright verify {flags} best.json")), "Legal");
}

#[test]
fn a_limit_before_any_answer_is_status_3_with_json_and_no_file() {
    let folder = Folder::new();
    folder.write("old.json", "kept");
    let tight = "--board 3x20 --set pentominoes --min-count 1";
    let printed =
        folder.exits(3, &format!("tilewright pack {tight} --work-limit 0 --json -o old.json"));
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap()["status"], "unknown");
    assert_eq!(folder.read("old.json"), b"kept");
}

#[test]
fn one_thread_and_a_work_limit_repeat_exactly() {
    let line = "tilewright pack --board 30x30 --piece F5 --work-limit 1000000 --threads 1 --json";
    assert_eq!(Folder::new().ok(line), Folder::new().ok(line));
}

/// Starts an endless search with `env`'s setting for SIGINT, and gives it with the signals that it catches.
#[cfg(target_os = "linux")]
fn listening(setting: &str) -> (process::Child, u64) {
    let mut command = Command::new("env");
    command.args([setting, PROGRAM]).args(ENDLESS.split(' '));
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    loop {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        let caught = u64::from_str_radix(caught.trim(), 16).unwrap();
        // SIGTERM is the last that it listens for.
        if caught >> 14 & 1 == 1 {
            return (child, caught);
        }
        assert_eq!(child.try_wait().unwrap(), None, "the search ended by itself");
        std::thread::yield_now();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_ignored_sigint_stays_ignored() {
    let (mut child, caught) = listening("--ignore-signal=INT");
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(caught >> 1 & 1, 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_ends_the_search_with_its_answer_so_far() {
    for name in ["-INT", "-TERM"] {
        let (child, _) = listening("--default-signal=INT");
        Folder::new().ok(&format!("kill {name} {}", child.id()));
        let output = child.wait_with_output().unwrap();
        let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(answer["stopped_by"], "cancelled");
        assert_eq!(output.status.code(), Some(if answer["status"] == "unknown" { 3 } else { 0 }));
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for line in [
        "pack --board 200x200 --piece 1x2 --first --json",
        "export --board 60x60 --piece T4 --to lp",
        "tile --board 12x12 --piece 1x2 --all",
    ] {
        let mut command = Command::new(PROGRAM);
        command.args(line.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    Folder::new().refuses("tilewright pack --board 4x4 --piece T4 >/dev/full", "cannot write");
}

#[cfg(target_os = "linux")]
#[test]
fn the_default_memory_limit_is_half_of_a_ulimit() {
    let line = "ulimit -v 200000; tilewright pack --board 1200x1200 --piece V5";
    Folder::new().refuses(line, "past the memory limit of 97 MiB");
    let flags = "--board 24x24 --piece V5 --threads 16 --work-limit 30000000";
    has(&Folder::new().ok(&format!("ulimit -v 200000; tilewright pack {flags}")), "pieces");
}

#[test]
fn more_boxes_than_the_memory_holds_are_refused_at_the_start() {
    let line = "tilewright pack --board 1000x1000x1000mm --piece 10.1x10.3x10.7 --memory-limit 50M";
    Folder::new().refuses(line, "past the memory limit");
}

#[test]
fn an_answer_that_the_memory_cannot_hold_is_not_read() {
    let (folder, puzzle) = (Folder::new(), "--board 2000x2000mm --piece 10x10");
    folder.ok(&format!("tilewright pack {puzzle} -o many.json"));
    folder.refuses(
        &format!("tilewright verify {puzzle} many.json --memory-limit 4M"),
        "past the memory limit",
    );
}
