//! The CPLEX LP format, which HiGHS, SCIP and Gurobi read.

use tilewright_engine::containers::Lists;

use super::problem::Problem;

/// Keeps lines well under the 255 characters that the strictest readers take.
const TERMS_PER_LINE: usize = 8;

/// An integer program with a binary variable for each placement.
pub(crate) fn write(problem: &Problem) -> String {
    let (instance, order) = (&problem.instance, problem.order());
    let placement = |variable: u32| instance.placements[order[variable as usize - 1] as usize];
    let mut text = format!("\\ {}\n", problem.heading);
    text.extend(problem.legend(&order, "x").iter().map(|line| format!("\\ {line}\n")));

    let variables = 1..=order.len() as u32;
    let values = variables.clone().map(|variable| (placement(variable).value, variable));
    text.extend([
        if problem.minimizes { "Minimize" } else { "Maximize" },
        "\n value:",
        &sum(values.filter(|&(value, _)| value > 0)),
    ]);
    text += "\nSubject To\n";

    let mut users = vec![Vec::new(); problem.pieces.len()];
    for (&number, variable) in order.iter().zip(variables) {
        for draw in problem.counted_draws(number) {
            users[draw.resource as usize].push((draw.amount.into(), variable));
        }
    }
    for ((name, stock), users) in problem.pieces.iter().zip(&instance.stock).zip(users) {
        let Some(most) = stock.most else { continue };
        text += &row(&name.row, &sum(users.into_iter()), stock.least, most);
    }
    let uses = order.iter().zip(1..).flat_map(|(&number, variable)| {
        instance.sites[number].iter().map(move |&site| (site, variable))
    });
    for (site, own) in problem.sites.iter().zip(Lists::grouped(problem.sites.len(), uses).iter()) {
        let terms = sum(own.iter().map(|&variable| (1, variable)));
        text += &row(&site.name, &terms, site.is_required.into(), 1);
    }
    text += " nothing: x0 = 0\nBinary\n";
    text += &wrapped((0..=order.len()).map(|variable| format!(" x{variable}")));
    text + "\nEnd\n"
}

/// Readers differ on how a range is written, so it takes two rows.
fn row(name: &str, terms: &str, least: u32, most: u32) -> String {
    match least {
        0 => format!(" {name}:{terms} <= {most}\n"),
        _ if least == most => format!(" {name}:{terms} = {most}\n"),
        _ => format!(" {name}:{terms} <= {most}\n {name}_min:{terms} >= {least}\n"),
    }
}

/// A sum of coefficients times variables. No row may be empty, so `x0` stands for nothing.
fn sum(terms: impl Iterator<Item = (u64, u32)>) -> String {
    let text = wrapped(terms.map(|(coefficient, variable)| match coefficient {
        1 => format!(" + x{variable}"),
        _ => format!(" + {coefficient} x{variable}"),
    }));
    text.strip_prefix(" +").unwrap_or(" x0").to_owned()
}

fn wrapped(terms: impl Iterator<Item = String>) -> String {
    let mut text = String::new();
    for (at, term) in terms.enumerate() {
        if at > 0 && at % TERMS_PER_LINE == 0 {
            text += "\n ";
        }
        text += &term;
    }
    text
}
