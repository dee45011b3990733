//! The schedule's rules, and each method alone.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::plain::{assert_allows, legal_value, optimum};
use super::random::{self, for_seeds};
use super::strips::without_stock;
use super::unlimited;
use crate::instance::{Instance, NONE, Packing, Placement};
use crate::pack::bound::relaxation::Relaxation;
use crate::pack::improve::windows::{Kind, Windows};
use crate::pack::schedule::part::Part;
use crate::pack::schedule::tasks::{Progress, Schedule, Task};
use crate::run::{Control, Effort, Host, Limit, Limits, Scale, Tuning, Turn};

struct Recorder(Tuning, Mutex<Vec<Turn>>);

impl Host for Recorder {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }
    fn is_cancelled(&self) -> bool {
        false
    }
    fn memory(&self) -> usize {
        1 << 30
    }
    fn record(&self, turn: Turn) {
        self.1.lock().unwrap().push(turn);
    }
    fn tuning(&self) -> &Tuning {
        &self.0
    }
}

/// T tetrominoes on a square.
fn tees(side: u32) -> Instance {
    let forms = [[0, 1, 2, side + 1], [1, side, side + 1, side + 2]].map(|form| (form, [2, 3]));
    let upright =
        [[0, side, side + 1, 2 * side], [1, side, side + 1, 2 * side + 1]].map(|it| (it, [3, 2]));
    let mut placements = Vec::new();
    for (form, [rows, columns]) in forms.into_iter().chain(upright) {
        for corner in
            (0..side * side).filter(|at| at / side + rows <= side && at % side + columns <= side)
        {
            let each = Placement { value: 1, piece: NONE, copies: 1 };
            placements.push((each, form.map(|offset| corner + offset).to_vec()));
        }
    }
    random::on_grid([side, side, 1], placements, Vec::new())
}

/// The share of the steps that each task gets, if each turn takes a hundredth of all before.
fn shares(gap: f64, strips_worth: f64, gains: bool) -> impl Fn(Task) -> f64 {
    let (instance, tuning) = (tees(20), Tuning::USUAL);
    let (mut schedule, mut relaxation) =
        (Schedule::new(&instance, &tuning), Relaxation::new(&instance));
    while !relaxation.is_cold() {
        relaxation.cool(&instance, &unlimited()).unwrap();
    }
    (schedule.swept_worth, schedule.strips_worth) = (99.5, Some(strips_worth));
    let progress =
        Progress { has_packing: true, relaxation: Some(&relaxation), gap, joint_steps: None };
    while schedule.steps() < 1 << 36 {
        let task = schedule.next(progress, &tuning).unwrap();
        let Effort { turns, steps } = schedule.effort(task);
        let steps = steps + 1 + schedule.steps() / 100;
        schedule.record(task, Effort { turns: turns + 1, steps }, false);
        if gains {
            schedule.record_value(Some(schedule.steps()));
        }
    }
    move |task| schedule.effort(task).steps as f64 / schedule.steps() as f64
}

#[test]
fn the_way_to_a_proof_with_the_lower_bound_leads() {
    let (strips_lead, sweeps_lead) = (shares(1.0, 99.0, false), shares(1.0, 99.9, false));
    assert!(strips_lead(Task::Strips) > 0.7 && strips_lead(Task::Sweep) > 0.01);
    assert!(sweeps_lead(Task::Sweep) > 0.35 && sweeps_lead(Task::Strips) > 0.01);
}

#[test]
fn finding_fades_only_when_it_gains_nothing_and_the_strips_have_a_proof_in_reach() {
    let beam = |gap, worth, gains| shares(gap, worth, gains)(Task::Beam);
    let others = [beam(1.0, 99.0, true), beam(9.0, 99.0, false), beam(1.0, 99.9, false)];
    assert!(others.iter().all(|&other| 2.0 * beam(1.0, 99.0, false) < other));
}

#[test]
fn each_method_runs_alone_and_its_turns_add_up() {
    // OEIS A256535 has 41 for this square. A sweep only proves, so it gets the packing of the method before.
    let mut found = Vec::new();
    for (method, proves) in [("windows", false), ("beam", false), ("sweep", true), ("strips", true)]
    {
        let tuning = format!("only={method},strips_height=7").parse().unwrap();
        let host = Arc::new(Recorder(tuning, Mutex::default()));
        let limits = Limits {
            time: None,
            steps: Some(30_000_000),
            threads: 1,
            seed: 0,
            scale: Scale::Usual,
        };
        let control = Control::new(host.clone(), limits);
        let mut part = Part::new(tees(13), &control).unwrap();
        if method == "sweep" {
            part.offer(found);
        }
        let value = |part: &Part| part.best.as_ref().unwrap().value;
        let (first_value, first_bound) = (value(&part), part.proved.bound.value().unwrap());
        while !part.is_settled(0) && (proves || value(&part) < 41) {
            part.advance(0, &control).unwrap();
        }
        assert_eq!(value(&part), 41, "{method}");
        found = part.best.clone().unwrap().placements;
        let mut gains = BTreeMap::<_, [u64; 2]>::new();
        for turn in host.1.lock().unwrap().iter() {
            let [value, bound] = gains.entry(turn.method).or_default();
            (*value, *bound) = (*value + turn.value_gain, *bound + turn.bound_gain);
        }
        let rivals = ["windows", "beam", "sweep", "strips"].map(|it| gains.contains_key(it));
        assert!(gains.contains_key(method) && rivals.iter().filter(|&&it| it).count() == 1);
        let total = |at: usize| gains.values().map(|gain| gain[at]).sum::<u64>();
        assert_eq!(total(0), 41 - first_value);
        assert_eq!(Some(first_bound - total(1)), part.proved.bound.value());
    }
}

#[test]
fn any_tuning_gives_the_optimum() {
    for_seeds(150, |random| {
        let instance = without_stock(random::instance(random));
        let names = [
            "trailing_sweeps",
            "strips_wait",
            "strips_height",
            "joint_width",
            "reach",
            "beam_cost",
        ];
        let changes = names.map(|name| format!("{name}={}", [0.01, 1.0, 5.0][random.usize(..3)]));
        let host = Recorder(changes.join(",").parse().unwrap(), Mutex::default());
        let limits =
            Limits { time: None, steps: None, threads: 1, seed: 0, scale: Scale::Miniature };
        let (control, best) = (Control::new(Arc::new(host), limits), optimum(&instance));
        let mut part = Part::new(instance.clone(), &control).unwrap();
        while !part.is_settled(0) {
            part.advance(0, &control).unwrap();
            assert_allows(part.proved.bound, best);
        }
        assert_eq!(part.best.map(|it| legal_value(&instance, &it.placements)), best);
    });
}

#[test]
fn a_tuning_names_what_it_cannot_take() {
    for (text, expected) in
        [("reech=1", "reech"), ("reach=-1", "from 1e-6"), ("only=all", "windows")]
    {
        assert!(text.parse::<Tuning>().unwrap_err().contains(expected));
    }
}

#[test]
fn windows_keep_a_packing_legal_and_never_make_it_worse() {
    let mut best_found = 0;
    for_seeds(200, |random| {
        let (instance, control) =
            (random::instance(random), unlimited().on_threads(random.usize(1..=2)));
        let Some(mut packing) = crate::pack::improve::greedy::greedy(&instance) else { return };
        let (windows, before) = (Windows::new(&instance, &packing), packing.value);
        windows.improve(Kind::Window, &instance, &mut packing, u64::MAX, 20_000, &control).unwrap();
        assert_eq!(legal_value(&instance, &packing.placements), packing.value);
        assert!(packing.value >= before);
        best_found += usize::from(Some(packing.value) == optimum(&instance));
    });
    assert!(best_found > 100, "{best_found}");
}

#[test]
fn bands_keep_a_packing_legal_and_never_make_it_worse() {
    let mut best_found = 0;
    for_seeds(200, |random| {
        let instance = without_stock(random::instance(random));
        let (control, mut packing) =
            (unlimited().on_threads(random.usize(1..=2)), Packing::default());
        let windows = Windows::new(&instance, &packing);
        for _ in 0..3 {
            let before = packing.value;
            let outcome =
                windows.improve(Kind::Band, &instance, &mut packing, u64::MAX, 5000, &control);
            assert!(matches!(outcome, Ok(()) | Err(Limit::Memory)));
            assert_eq!(legal_value(&instance, &packing.placements), packing.value);
            assert!(packing.value >= before);
        }
        best_found += usize::from(Some(packing.value) == optimum(&instance));
    });
    assert!(best_found > 100, "{best_found}");
}

#[test]
fn windows_and_bands_each_fill_a_board_that_is_many_times_their_size() {
    for (kind, steps) in [(Kind::Window, 50_000_000), (Kind::Band, 500_000_000)] {
        let (instance, mut packing) = (tees(60), Packing::default());
        let windows = Windows::new(&instance, &packing);
        windows.improve(kind, &instance, &mut packing, 880, steps, &unlimited()).unwrap();
        assert!(legal_value(&instance, &packing.placements) >= 880, "{kind:?}: {}", packing.value);
    }
}
