//! The order in which files are saved, and files that are mounted by themselves.

use super::*;

const PACK: &str = "tilewright pack --board 6x6 --piece 1x4";

#[test]
fn data_is_saved_before_pictures() {
    let folder = Folder::new();
    let links = "ln -s /dev/fd/3 a.svg; ln -s /dev/fd/3 a.json";
    let printed = folder.ok(&format!("{links}; {PACK} -o a.svg -o a.json 3>&1 >/dev/null"));
    assert!(printed.starts_with("{\"version\"") && printed.trim_end().ends_with("</svg>"));
}

/// Runs a line with `outer.json` mounted on `inner.json`, or gives `None` where the system lets no user
/// mount anything.
#[cfg(target_os = "linux")]
fn with_mounted_file(folder: &Folder, line: &str) -> Option<Run> {
    folder.write("inner.json", "");
    let mounted = |line: &str| {
        folder.run(&format!("unshare -rm sh -c 'mount --bind outer.json inner.json && {line}'"))
    };
    (mounted("true").status == Some(0)).then(|| mounted(line))
}

#[cfg(target_os = "linux")]
#[test]
fn an_answer_is_saved_to_a_mounted_file() {
    let folder = Folder::new();
    folder.write("outer.json", "old ".repeat(1000));
    let run = with_mounted_file(&folder, &format!("{PACK} --json -o inner.json"));
    let Some(run) = run else { return eprintln!("skipped: no mount namespace") };
    assert_eq!((run.status, &*run.stderr), (Some(0), ""));
    assert_eq!(folder.read("outer.json"), run.stdout.as_bytes());
    assert_eq!(folder.files(), ["inner.json", "outer.json"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_mounted_checkpoint_is_refused_before_the_count() {
    let folder = Folder::new();
    folder.write("outer.json", "");
    let line = "tilewright count --board 4x4 --piece I2 --checkpoint inner.json";
    let run = with_mounted_file(&folder, line);
    let Some(run) = run else { return eprintln!("skipped: no mount namespace") };
    assert_eq!((run.status, &*run.stdout), (Some(2), ""));
    has(&run.stderr, "mount its folder");
    assert_eq!(folder.files(), ["inner.json", "outer.json"]);
}

#[test]
fn a_count_is_saved_like_any_answer() {
    let folder = Folder::new();
    let count = "tilewright count --board 4x4 --piece I2";
    folder.ok(&format!("{count} --shard 1/2 -o a.json && {count} --shard 2/2 -o b.json"));
    has(&folder.ok("tilewright merge a.json b.json"), "36 tilings");
}
