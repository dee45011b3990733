//! The table of `--stats`.

use std::io::{self, Write};

use tilewright::MethodStats;

pub fn print(stats: &[MethodStats]) {
    let all = stats.iter().map(|it| it.steps).sum::<u64>().max(1);
    let row = |MethodStats { method, turns, steps, value_gain, bound_gain }: &MethodStats| {
        let share = 100.0 * *steps as f64 / all as f64;
        format!("{method:10}{turns:>7}{steps:>14}{share:>6.1}%{value_gain:>12}{bound_gain:>12}\n")
    };
    if !stats.is_empty() {
        let head = "method      turns         steps  share  value gain  bound gain";
        // With standard error closed there is nobody left to tell.
        let _ = write!(io::stderr(), "{head}\n{}", stats.iter().map(row).collect::<String>());
    }
}
