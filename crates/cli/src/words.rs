//! Answers and counts as text for a person.

use tilewright::{Answer, Count, Drawing, Limit, Puzzle, Status, Terminal, printable};

/// The drawing, any alternatives, and the lines that sum it up.
pub fn of_answer(puzzle: &Puzzle, answer: &Answer, terminal: Terminal) -> String {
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

/// The moves of any best solution, and the lines that sum the count up.
pub fn of_count(puzzle: &Puzzle, count: &Count, terminal: Terminal) -> String {
    let moves = count.best().map(|best| {
        Drawing::of_answer(puzzle, &best).text(terminal) + &tilewright::summary(puzzle, &best)
    });
    let assumptions = match count.is_apart() {
        true => tilewright::assumptions_of_apart(puzzle),
        false => tilewright::assumptions(puzzle),
    };
    let lines = [moves, Some(headline(count)), Some(assumptions), count.stopped_by().map(advice)];
    lines.into_iter().flatten().map(|line| line + "\n").collect()
}

pub fn headline(count: &Count) -> String {
    let Some(number) = count.count() else {
        return "No answer: the count stopped before its end".to_owned();
    };
    if let Some((assemblies, solutions)) = count.assemblies().zip(count.solutions()) {
        let endings = [(&assemblies, ["y", "ies"]), (&solutions, ["", "s"])]
            .map(|(it, endings)| endings[usize::from(it != "1")]);
        let level = count.best().map(|best| format!("; the highest level is {}", best.level()[0]));
        let more = level
            .or(count.reason().map(|reason| format!(": {}", printable(reason))))
            .unwrap_or_default();
        return format!(
            "{assemblies} assembl{}, {solutions} solution{}{more}",
            endings[0], endings[1]
        );
    }
    let tilings = format!("{number} tiling{}", if number == "1" { "" } else { "s" });
    match (count.shard(), count.reason(), count.unique()) {
        (Some((index, of)), ..) => {
            format!("{tilings} in shard {index}/{of}; `merge` needs this with --json")
        }
        (_, Some(reason), _) => format!("{tilings}: {}", printable(reason)),
        (.., Some(unique)) => format!("{tilings}, {unique} unique"),
        _ => tilings,
    }
}
