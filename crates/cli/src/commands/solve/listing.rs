//! Tilings, or the orders of a stack, printed as they are found.

use std::io::Write;
use std::ops::ControlFlow;

use tilewright::{Answer, Command, Drawing, Solution, printable};
use tilewright_service::{Question, Reply, Request};

use crate::exit::{CommandResult, Exit, warn};
use crate::report::Report;
use crate::{output, words};

/// Prints at most so many answers.
pub fn print(request: Request<'_>, most: Option<u64>, report: &Report) -> CommandResult {
    let (puzzle, settings, terminal) = (request.puzzle, &request.settings, output::terminal());
    let (command, noun, order) = match (request.question, settings.unique) {
        (Question::Stack, _) => (Command::Stack, "order", ", bottom first"),
        (_, Some(true)) => (Command::Tile, "unique tiling", ""),
        _ => (Command::Tile, "tiling", ""),
    };
    // If a limit stops the list, its last line has `stopped_by`. To allow that, each line is printed
    // only once the next is found.
    let holds_back = settings.time_limit.is_some_and(|limit| limit.0.is_some())
        || settings.work_limit.or(settings.memory_limit).is_some();
    let (mut out, mut held, mut listed, mut printed) = (output::stdout(), None, 0, Ok(()));
    let ending = request.list(|answer| {
        listed += 1;
        let written = if report.json {
            let due = if holds_back { held.replace(answer) } else { Some(answer) };
            due.map_or(Ok(()), |answer| output::write_json(&mut out, &answer))
        } else if command == Command::Stack {
            let letters = answer.placements().iter().filter_map(|sheet| sheet.letter());
            writeln!(out, "{}", printable(&letters.collect::<Vec<_>>().join(" ")))
        } else {
            writeln!(
                out,
                "Tiling {listed}:\n{}",
                Drawing::of_answer(puzzle, &answer).text(terminal)
            )
        };
        printed = written.and_then(|()| out.flush());
        let is_enough = printed.is_err() || most == Some(listed);
        if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    printed?;
    if listed == 0 {
        return report.give(puzzle, &Reply::Answer(ending.into()));
    }
    let (all, limit) =
        (format!("{listed} {noun}{}", if listed == 1 { "" } else { "s" }), ending.stopped_by());
    if let Some(limit) = limit {
        warn(format_args!("the list is cut short after {all}. {}", words::advice(limit)));
    }
    if report.json {
        let stopped = limit.map(|limit| Answer::new(command, Solution::stopped(limit)));
        let Some(mut last) = held.or(stopped) else { return Ok(Exit::Answered) };
        last.solution_mut().stopped_by = limit;
        return report.give(puzzle, &Reply::Answer(last.into()));
    }
    let rest = match limit {
        Some(_) => "and there may be more",
        None if most == Some(listed) => "as asked",
        None => "and there are no more",
    };
    let mut lines = vec![format!("{all}{order}, {rest}")];
    if command == Command::Stack {
        // With no placements, a summary has only what holds of all orders below its first line.
        let summary = tilewright::summary(puzzle, &ending.with_placements(Vec::new()));
        lines.extend(summary.lines().skip(1).map(str::to_owned));
    }
    lines.push(tilewright::assumptions(puzzle));
    output::print(&(lines.join("\n") + "\n")).map(|()| Exit::Answered)
}
