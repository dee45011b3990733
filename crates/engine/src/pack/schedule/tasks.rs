//! Which kind of work a part gets next: the one that has had least for its share.
//!
//! The shares follow progress. Sweeps and strips are two ways to a proof, and strips get more work the
//! further their bound is ahead. Once theirs is in reach, the methods that find packings fade as they stop gaining.

use super::cuts::Cuts;
use crate::instance::{Instance, bounding_box};
use crate::pack::bound::relaxation::Relaxation;
use crate::pack::improve::windows::{band_rows, thickness};
use crate::run::{Effort, Tuning, next_due};

/// A part this small is swept at once, with no better weights than those by area.
const TINY_SITES: usize = 32;
/// Up to this breadth, a window is nearly the whole, and of use only on a part that is `LONG`, in windows.
const NARROW: f64 = 1.2;
const LONG: f64 = 8.0;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Task {
    Windows,
    Bands,
    Weights,
    /// Over the whole part, for a better packing.
    Beam,
    Sweep,
    Cliques,
    Polish,
    Strips,
    Joint,
}

const TASKS: [Task; 9] = {
    use Task::*;
    [Windows, Bands, Weights, Beam, Sweep, Cliques, Polish, Strips, Joint]
};

impl Task {
    pub fn name(self) -> &'static str {
        ["windows", "bands", "weights", "beam", "sweep", "cliques", "polish", "strips", "joint"]
            [self as usize]
    }

    fn is_needed_by(self, method: &str) -> bool {
        match self {
            Self::Weights => method != Self::Windows.name() && method != Self::Bands.name(),
            Self::Cliques | Self::Polish => method == Self::Sweep.name(),
            Self::Joint => method == Self::Strips.name(),
            _ => method == self.name(),
        }
    }
}

/// What the turns so far have shown.
#[derive(Clone, Copy)]
pub struct Progress<'a> {
    pub has_packing: bool,
    pub relaxation: Option<&'a Relaxation>,
    /// From the next better value up to the least bound.
    pub gap: f64,
    /// The steps that the joint sweep is likely to need for a lower bound.
    pub joint_steps: Option<f64>,
}

pub struct Schedule {
    efforts: [Effort; TASKS.len()],
    /// Whether a task has nothing more to give, within the memory limit.
    is_spent: [bool; TASKS.len()],
    /// The best value, and the steps of all tasks when it was reached.
    value: Option<u64>,
    last_gain: u64,
    /// The least bounds by sweeps and by strips, before they are rounded down.
    pub swept_worth: f64,
    pub strips_worth: Option<f64>,
    /// About the steps of one pass over the placements.
    pass: f64,
    /// How many windows fit across the part.
    breadth: f64,
    has_bands: bool,
    is_long: bool,
    is_tiny: bool,
    is_charged: bool,
    /// The mean value of a placement.
    pub typical: f64,
    pub cuts: Cuts,
}

impl Schedule {
    pub fn new(instance: &Instance, tuning: &Tuning) -> Self {
        let mut size = bounding_box(instance.positions.iter().copied()).1;
        size.sort_unstable();
        let is_tiny = instance.site_count <= TINY_SITES;
        let window = if is_tiny { size[2] } else { thickness(instance) };
        let values = instance.placements.iter().map(|each| each.value as f64);
        let across = |side: i32| (f64::from(side) / f64::from(window)).max(1.0);
        Self {
            efforts: Default::default(),
            is_spent: Default::default(),
            value: None,
            last_gain: 0,
            swept_worth: f64::MAX,
            strips_worth: None,
            pass: instance.sites.entries() as f64,
            breadth: across(size[0]) * across(size[1]),
            has_bands: instance.stock.is_empty()
                && instance.charge.is_none()
                && f64::from(size[1]) >= tuning.bands_abreast * f64::from(band_rows(tuning)),
            is_long: across(size[2]) > LONG,
            is_tiny,
            is_charged: instance.charge.is_some(),
            typical: (values.sum::<f64>() / instance.placements.len() as f64).max(1.0),
            cuts: Cuts::new(instance, tuning),
        }
    }

    pub fn effort(&self, task: Task) -> Effort {
        self.efforts[task as usize]
    }

    pub fn steps(&self) -> u64 {
        self.efforts.iter().map(|effort| effort.steps).sum()
    }

    pub fn record(&mut self, task: Task, effort: Effort, is_spent: bool) {
        (self.efforts[task as usize], self.is_spent[task as usize]) = (effort, is_spent);
    }

    pub fn lower_strips_worth(&mut self, worth: f64) {
        self.strips_worth = Some(self.strips_worth.map_or(worth, |known| known.min(worth)));
    }

    /// That of the best packing, whichever search found it.
    pub fn record_value(&mut self, value: Option<u64>) {
        if value > self.value {
            (self.value, self.last_gain) = (value, self.steps());
        }
    }

    /// Neither kind of sweep can grow any more.
    pub fn is_out_of_memory(&self) -> bool {
        self.is_spent[Task::Beam as usize] && self.is_spent[Task::Sweep as usize]
    }

    pub fn next(&self, progress: Progress<'_>, tuning: &Tuning) -> Option<Task> {
        let is_allowed = |task: &Task| {
            !self.is_spent[*task as usize]
                && tuning.only.as_ref().is_none_or(|method| task.is_needed_by(method))
        };
        let due = |task| Some((task, self.due(task, progress, tuning)?));
        next_due(TASKS.into_iter().filter(is_allowed).filter_map(due))
    }

    fn due(&self, task: Task, progress: Progress<'_>, tuning: &Tuning) -> Option<f64> {
        let has_guide = progress.relaxation.is_some_and(Relaxation::has_guide);
        let is_cold = progress.relaxation.is_some_and(Relaxation::is_cold);
        let is_broad = self.breadth >= tuning.broad;
        let has_had = |task: Task| self.effort(task).turns > 0;
        let steps = |task: Task| self.effort(task).steps as f64;
        let at = |cost: f64, wait: f64| cost * steps(task) + wait * self.pass;
        // Sweeping a broad part whole is nearly hopeless, so that starts late and gets little.
        let hopeless = (self.breadth / tuning.broad).max(1.0).powf(tuning.hopelessness);
        let sweeping = hopeless * at(1.0, (hopeless - 1.0) * tuning.hopeless_wait);
        let lead = self.lead_of_strips(tuning);
        let by_sweeps = tuning.trailing_sweeps.powf(lead);
        let by_strips = tuning.trailing_strips.powf(1.0 - lead);
        let is_in_reach = progress.gap <= tuning.reach * self.typical;
        let finding = if is_in_reach { self.staleness(tuning).powf(lead) } else { 1.0 };
        let on_strips = |coming: f64| {
            let had = steps(Task::Strips) + steps(Task::Joint) + tuning.strips_in_advance * coming;
            let wait = tuning.strips_wait * self.breadth.powf(tuning.strips_wait_power);
            let wait = match self.is_charged {
                true => tuning.charged_strips_wait,
                false => wait.min(tuning.longest_strips_wait),
            };
            by_strips * tuning.strips_cost * had + wait * self.pass
        };
        let next_cut = self.cuts.next_steps().filter(|_| !self.is_spent[Task::Strips as usize]);
        let joint_steps = progress.joint_steps.filter(|&steps| {
            !self.is_spent[Task::Joint as usize]
                && next_cut.is_none_or(|cut| steps <= tuning.joint_patience * cut)
        });
        Some(match task {
            Task::Windows | Task::Bands if !progress.has_packing => return None,
            Task::Bands if self.has_bands => finding * at(tuning.bands_cost, tuning.bands_wait),
            Task::Windows if is_broad || self.is_long || tuning.only.is_some() => {
                finding * at(1.0, 0.0)
            }
            Task::Windows if self.breadth > NARROW => {
                finding * at(tuning.narrow_windows_cost, tuning.narrow_windows_wait)
            }
            Task::Beam if has_guide || self.is_tiny => finding * tuning.beam_cost * sweeping,
            Task::Weights
                if is_cold || self.is_tiny && self.steps() == 0 && tuning.only.is_none() =>
            {
                return None;
            }
            Task::Weights if is_broad => tuning.broad_cooling_cost * at(1.0, 1.0),
            Task::Weights if has_guide => at(tuning.cooling_cost, 0.0),
            Task::Weights => 0.0,
            Task::Sweep if is_cold => by_sweeps * sweeping,
            Task::Cliques if has_had(Task::Sweep) && !has_had(task) => {
                by_sweeps * hopeless * at(0.0, tuning.cliques_wait)
            }
            Task::Polish if is_cold && is_broad => at(tuning.polish_cost, tuning.broad_polish_wait),
            Task::Polish if is_cold => by_sweeps * at(tuning.polish_cost, tuning.polish_wait),
            Task::Strips if has_guide && joint_steps.is_none() => on_strips(next_cut?),
            // What is cheap beside its strips follows them at once.
            Task::Joint if joint_steps? <= tuning.strips_in_advance * steps(Task::Strips) => 0.0,
            Task::Joint => on_strips(0.0),
            _ => return None,
        })
    }

    /// From 0 to 1. Beside a charge, the strips' shares are too coarse for a proof.
    fn lead_of_strips(&self, tuning: &Tuning) -> f64 {
        let ahead = self.strips_worth.filter(|_| !self.is_charged).map(|it| self.swept_worth - it);
        (ahead.unwrap_or(0.0) / (tuning.full_lead * self.typical)).clamp(0.0, 1.0)
    }

    /// How many times the steps up to the last gain have been spent by now.
    fn staleness(&self, tuning: &Tuning) -> f64 {
        let until_gain = self.last_gain as f64 + tuning.staleness_wait * self.pass;
        (self.steps() as f64 / until_gain).min(tuning.most_staleness).max(1.0)
    }
}
