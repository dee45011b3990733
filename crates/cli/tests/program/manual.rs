//! Runs the examples in the manual and in `--help`.
//!
//! In a page, a `console` block holds commands after `$ `, each above its standard output. A line
//! `...` stands for any lines, and a command with nothing below it need only succeed. A block whose
//! language is followed by a file name is saved under that name.

use super::*;

fn run_page(page: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(page);
    let text = fs::read_to_string(path).unwrap();
    let (folder, mut commands) = (Folder::new(), 0);
    for block in text.split("\n```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap();
        if let Some((_, name)) = info.split_once(' ') {
            folder.write(name, format!("{body}\n"));
        } else if info == "console" {
            for step in format!("\n{body}").split("\n$ ").skip(1) {
                let (command, shown) = step.split_once('\n').unwrap_or((step, "..."));
                let printed = folder.ok(command);
                let [shown, lines] =
                    [shown, &printed].map(|text| text.trim_end().lines().collect::<Vec<_>>());
                assert!(fits(&shown, &lines), "{page}: `{command}` printed\n{printed}");
                commands += 1;
            }
        }
    }
    assert!(commands > 0, "{page} shows no command");
}

fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skip| fits(rest, &printed[skip..])),
        ([one, shown @ ..], [other, printed @ ..]) => one == other && fits(shown, printed),
        _ => shown == printed,
    }
}

#[test]
fn the_readme_runs() {
    run_page("README.md");
}

#[test]
fn the_page_of_commands_runs() {
    run_page("docs/commands.md");
}

#[test]
fn the_pages_of_grids_and_apart_run() {
    run_page("docs/grids.md");
    run_page("docs/apart.md");
}

#[test]
fn the_page_of_loads_runs() {
    run_page("docs/loads.md");
}

#[test]
fn the_page_of_forms_runs() {
    run_page("docs/forms.md");
}

/// The indented lines below a heading of the help.
fn section<'a>(help: &'a str, heading: &str) -> Vec<&'a str> {
    let below = help.lines().skip_while(|&line| line != heading).skip(1);
    below.map_while(|line| line.strip_prefix("  ")).filter(|line| !line.starts_with(' ')).collect()
}

fn commands() -> Vec<String> {
    let help = Folder::new().ok("tilewright --help");
    let names = section(&help, "Commands:").into_iter().filter_map(|line| line.split(' ').next());
    names.filter(|&name| name != "help").map(str::to_owned).collect()
}

#[test]
fn the_examples_of_each_help_run() {
    for command in commands().iter().map(String::as_str).chain([""]) {
        let folder = Folder::new();
        let help = folder.ok(&format!("tilewright {command} --help"));
        let examples = section(&help, "Examples:");
        assert!(!examples.is_empty(), "`{command} --help` has no examples");
        // A server never ends, and has tests of its own.
        for line in examples.iter().filter(|line| !line.contains("tilewright serve")) {
            folder.ok(line);
        }
    }
}

#[test]
fn every_flag_is_in_the_page_of_commands_and_in_the_completions() {
    let folder = Folder::new();
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/commands.md");
    let page = fs::read_to_string(page).unwrap();
    let completions = folder.ok("tilewright completions bash");
    for command in commands() {
        let help = folder.ok(&format!("tilewright {command} --help"));
        let flag_lines = help.lines().filter(|line| line.trim_start().starts_with('-'));
        for flag in
            flag_lines.filter_map(|line| line.split(' ').find(|word| word.starts_with("--")))
        {
            assert!(page.contains(flag), "{command} {flag} is not in docs/commands.md");
            assert!(completions.contains(flag), "{command} {flag} is not completed");
        }
    }
}

#[test]
fn each_built_in_puzzle_has_its_known_answer() {
    let known = [
        ("t-tetrominoes", "41 pieces, optimal; 5 cells empty"),
        ("backpack", "worth 40, optimal"),
        ("village", "worth 47, optimal"),
        ("pallet", "23 pieces, optimal"),
        ("cartons", "51 pieces"),
        ("battleships", "12 pieces, optimal"),
        ("hex-towns", "10 pieces, optimal"),
        ("torus", "20 pieces, optimal"),
        ("calendar", "Tiled with 8 pieces; 2 cells empty"),
        ("soma", "Tiled with 7 pieces"),
        ("slothouber-graatsma", "Tiled with 9 pieces"),
        ("trominoes", "Tiled with 21 pieces"),
        ("hexiamonds", "Tiled with 12 pieces"),
        ("ball-pyramid", "Tiled with 12 pieces"),
        ("hex-tower", "Tiled with 8 pieces"),
        ("rhombic-cube", "Tiled with 6 pieces"),
        ("tetra-octa-cube", "Tiled with 5 pieces"),
        ("mutilated-chessboard", "Impossible"),
        ("kitchen", "20 pieces on 2 boards, optimal"),
        ("shipment", "34 pieces on 2 boards, optimal"),
        ("pentominoes", "9356 tilings"),
        ("scott", "520 tilings"),
        ("dominoes", "12988816 tilings"),
        ("burr", "4 assemblies, 1 solution; the highest level is 3"),
        ("sheets", "6 sheets, optimal"),
        ("windows", "4 sheets"),
    ];
    let folder = Folder::new();
    let list = folder.ok("tilewright examples");
    let listed: Vec<_> = list.lines().take_while(|line| !line.is_empty()).collect();
    assert_eq!(listed.len(), known.len());
    for (line, (name, answer)) in listed.into_iter().zip(known) {
        let command = line.strip_prefix(name).unwrap().split_whitespace().next().unwrap();
        let printed = folder.ok(&format!("tilewright examples {name} | tilewright {command} -"));
        has(&printed, answer);
    }
}

#[test]
fn the_page_of_long_counts_runs() {
    run_page("docs/long-counts.md");
}

#[test]
fn the_page_of_boxes_runs() {
    run_page("docs/boxes.md");
}

#[test]
fn the_page_of_goals_runs() {
    run_page("docs/goals.md");
}

#[test]
fn the_page_of_several_boards_runs() {
    run_page("docs/boards.md");
}

#[test]
fn the_pages_for_players_run() {
    run_page("docs/players.md");
    run_page("docs/recipes.md");
}
