//! Says why a picture is impossible.

use tilewright_engine::instance::NONE;
use tilewright_engine::stack::BestStack;
use tilewright_model::{Reason, Side, Solution};

use crate::compile::picture::CompiledPicture;
use crate::compile::picture::regions::Line;

/// For a picture that can be drawn, but not within `max_sheets` or the stock.
pub(super) fn too_few_sheets(stack: &BestStack<'_>, max_sheets: Option<u32>) -> Solution {
    let Some(bound) = stack.best.bound().value() else {
        let reason = "every stack that draws the picture has more copies of some sheet than \
                      its `count` allows";
        return Solution::impossible(reason);
    };
    let allowed = match stack.ceiling {
        most if Some(most) == max_sheets.map(u64::from) => format!("`max_sheets` is {most}"),
        most => format!("`count` allows {most} in all"),
    };
    let sheets = if bound == 1 { "sheet" } else { "sheets" };
    let reason = format!("the picture needs at least {bound} {sheets}, and {allowed}");
    Solution { bound: Some(bound), ..Solution::impossible(reason) }
}

/// For a picture that has a line, or a required sheet, left over after all peeling.
pub(super) fn left_over(compiled: &CompiledPicture<'_>, owner: &[u32]) -> Option<Solution> {
    let lines: Vec<&Line> = compiled.regions.unexplained(owner).collect();
    if lines.is_empty() {
        let name =
            compiled.sheets.required_name(compiled.whole.piece_without_room(owner)? as usize);
        let reason = format!(
            "sheet {name:?} has a `min_count`, but wherever it lies it changes the picture"
        );
        return Some(Solution::impossible(reason));
    }
    let reason = format!(
        "no stack explains {} of the {} drawn edges: {}",
        lines.len(),
        compiled.regions.lines.len(),
        cause(compiled, &lines)
    );
    let edges = lines.iter().map(|line| line.edge).collect();
    Some(Solution::impossible(Reason { edges, ..reason.into() }))
}

fn cause(compiled: &CompiledPicture<'_>, lines: &[&Line]) -> String {
    let (regions, forms) = (&compiled.regions, &compiled.sheets.forms);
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
    let holders = compiled.whole.instance.holders();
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
