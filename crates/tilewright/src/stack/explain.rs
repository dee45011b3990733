//! Says why peeling got stuck.

use tilewright_model::Command;

use super::layout::Layout;
use super::problem::NONE;
use super::regions::Line;
use crate::{Answer, Side};

/// The answer for a picture that has a line, or a required sheet, left over after all peeling.
pub(super) fn impossible(layout: &Layout<'_>, owner: &[u32]) -> Answer {
    let lines: Vec<&Line> = layout.regions.unexplained(owner).collect();
    if lines.is_empty() {
        let rooms = &owner[layout.regions.sizes.len()..];
        let homeless = rooms.iter().position(|&witness| witness == NONE).unwrap_or(0);
        let name = layout.catalog.required_name(layout.required_kinds[homeless]);
        let reason = format!(
            "sheet {name:?} has a `min_count`, but wherever it lies it changes the picture"
        );
        return Answer::impossible(Command::Stack, reason);
    }
    let reason = format!(
        "no stack explains {} of the {} drawn edges: {}",
        lines.len(),
        layout.regions.lines.len(),
        cause(layout, &lines)
    );
    let edges = lines.iter().map(|line| line.edge).collect();
    Answer::impossible(Command::Stack, reason).with_reason_edges(edges)
}

fn cause(layout: &Layout<'_>, lines: &[&Line]) -> String {
    let (regions, forms) = (&layout.regions, &layout.catalog.forms);
    let name = |line: &Line| {
        let side = if line.edge.side() == Side::Top { "above" } else { "left of" };
        format!("the edge {side} cell {}", line.edge.cell())
    };
    if let Some(line) = lines.iter().find(|line| line.areas[0] == line.areas[1]) {
        return format!("{} has the same area on both sides, so it outlines nothing", name(line));
    }
    if forms.is_empty() {
        return "every sheet has a `count` of 0".to_owned();
    }
    if forms.iter().all(|form| form.rows > regions.rows || form.columns > regions.columns) {
        return format!("no sheet fits the grid of {}x{}", regions.rows, regions.columns);
    }
    let holders = layout.problem.holders();
    let has_no_sheet = |region: u32| region == NONE || holders[region].is_empty();
    match lines.iter().find(|line| regions.sides(line).into_iter().all(has_no_sheet)) {
        Some(line) => format!(
            "no sheet can cover the whole area on either side of {} and keep off the bare table",
            name(line)
        ),
        None => "each sheet that could draw one would have to lie under another, \
                 so none can be the top one"
            .to_owned(),
    }
}
