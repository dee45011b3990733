//! Checks an answer's certificate and proof, and records what they show in the verdict.

use tilewright_model::proof::Step;
use tilewright_model::{Answer, Command, Mark, Minimize, Puzzle, Symmetry};

use crate::boxes::Room;
use crate::certificate::{self, Worth};
use crate::effort::{Checked, Effort, Halt, Host};
use crate::exact::exact;
use crate::proof::{self, Bound, reduce};
use crate::symmetry::with_symmetry;
use crate::table::{self, Sought, Table};
use crate::verdict::{Rejection, Verdict, counted, require};

pub(crate) struct Evidence<'a> {
    puzzle: &'a Puzzle,
    answer: &'a Answer,
    /// The puzzle's, or one that the answer adds.
    symmetry: Option<Symmetry>,
    effort: Effort<'a>,
}

#[exact]
impl<'a> Evidence<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        answer: &'a Answer,
        symmetry: Option<Symmetry>,
        host: &'a dyn Host,
    ) -> Self {
        let effort = Effort::new(host, answer.proof().map_or(0, proof::size));
        Self { puzzle, answer, symmetry, effort }
    }

    /// Adds the bound on packings, if there is one. `value` is that of a legal packing.
    pub fn of_packings(&self, verdict: Verdict, value: Option<u64>) -> Result<Verdict, Rejection> {
        concluded(verdict, |verdict| match self.packing_bound()? {
            (None, _) => Ok(self.noting_unused_proof(verdict)),
            (Some(Bound::AtMost(most)), kind) if value.is_none_or(|value| value <= most) => {
                let label = if value == Some(most) { "Optimal" } else { "Proved" };
                Ok(self.bounded(verdict, label, &kind, most))
            }
            (Some(_), _) => Err(Rejection::new("the certificate rules out every packing").into()),
        })
    }

    /// Adds the bound on what tilings cost, if there is one. `cost` is that of a legal tiling.
    pub fn of_costs(&self, verdict: Verdict, cost: u64) -> Result<Verdict, Rejection> {
        concluded(verdict, |verdict| {
            let Some(proof) = self.answer.proof().filter(|_| !self.adds_symmetry()) else {
                return Ok(self.noting_unused_proof(verdict));
            };
            let Step::Charge { each, then } = proof else {
                return Err(Rejection::new(
                    "the proof is wrong: one of a least cost opens with a charge",
                )
                .into());
            };
            let question = Sought { is_tiling: true, symmetry: self.symmetry };
            let mut least = None;
            if let Some((table, pinned)) = table::of_cells(self.puzzle, question, &self.effort)? {
                let unit = proof::unit(&table).max(1);
                let (total, most) = self
                    .by_charge(table, *each, then, true)
                    .map_err(|halt| blame("proof", halt))?;
                least = most
                    .value()
                    .map(|most| pinned + total.saturating_sub(most).div_ceil(unit) * unit);
            }
            let least = least.filter(|&least| least <= cost);
            let least = least
                .ok_or_else(|| Rejection::new("the certificate rules out this very tiling"))?;
            let (label, kind) =
                (if least == cost { "Optimal" } else { "Proved" }, with_symmetry(self.symmetry));
            let finding =
                format!("{label} by certificate: no tiling{kind} {}", below(self.puzzle, least));
            Ok(verdict.and(finding).with_certified_bound(least))
        })
    }

    /// The verdict on "impossible", which is left open unless that is proved.
    pub fn of_impossible(&self) -> Result<Verdict, Rejection> {
        if !self.answer.has_certificate() {
            return Ok(
                Verdict::new("The answer is \"impossible\", with no certificate").left_open()
            );
        }
        // Weights that fall short of ruling out a packing still bound it.
        let no_packing = |verdict: Verdict| {
            Ok(match self.packing_bound()? {
                (None, _) => self.noting_unused_proof(verdict).left_open(),
                (Some(Bound::AtMost(most)), kind) => {
                    self.bounded(verdict, "Proved", &kind, most).left_open()
                }
                (Some(Bound::Impossible), kind) => {
                    impossible(verdict, &format!("no packing{kind} {}", self.demands()))
                }
            })
        };
        let no_tiling = || concluded(Verdict::empty(), |verdict| self.no_tiling(verdict));
        match self.answer.command() {
            Some(Command::Pack) if !self.puzzle.cover() => concluded(Verdict::empty(), no_packing),
            Some(_) => no_tiling(),
            None => no_tiling().or_else(|fault| {
                concluded(Verdict::empty(), no_packing).ok().filter(Verdict::is_proved).ok_or(fault)
            }),
        }
    }

    /// The lower of the two bounds, and the words for the packings that it holds for.
    fn packing_bound(&self) -> Checked<(Option<Bound>, String)> {
        if let Some(Step::Bonuses(step)) = self.answer.proof() {
            self.by_weights(Worth::Earnings)?;
            let checked = crate::bonuses::check(self.puzzle, step, &self.effort);
            checked.map_err(|halt| blame("proof", halt))?;
            return Ok((Some(Bound::AtMost(step.most)), String::new()));
        }
        let bounds = (self.by_weights(Worth::Earnings)?, self.by_proof(self.puzzle.cover())?);
        // Other steps know no bonus, so all that they can show is that there is no packing.
        let holds = |bound: &Bound| *bound == Bound::Impossible || !self.puzzle.has_bonuses();
        Ok(match (bounds.0.filter(holds), bounds.1.filter(holds)) {
            (Some(weighed), Some(proved)) if weighed.and(proved) == weighed => {
                (Some(weighed), String::new())
            }
            (_, Some(proved)) => (Some(proved), with_symmetry(self.symmetry)),
            (weighed, None) => (weighed, String::new()),
        })
    }

    fn no_tiling(&self, verdict: Verdict) -> Checked<Verdict> {
        let board = self.puzzle.board();
        let required = board.cells().filter(|&cell| board.mark(cell) == Mark::Free).count() as u64;
        let shown = match (self.by_weights(Worth::RequiredCells)?, self.by_proof(true)?) {
            (Some(Bound::Impossible), _) => format!("no packing {}", self.demands()),
            (Some(Bound::AtMost(most)), _) if most < required => format!(
                "no tiling exists, as pieces cover at most {most} of the {required} required cells"
            ),
            (_, Some(Bound::Impossible)) => {
                format!("no tiling{} exists", with_symmetry(self.symmetry))
            }
            (None, None) => return Ok(self.noting_unused_proof(verdict).left_open()),
            _ => {
                let cause =
                    format!("the certificate allows all {required} required cells to be covered");
                return Err(Rejection::new(cause).into());
            }
        };
        Ok(impossible(verdict, &shown))
    }

    fn by_weights(&self, worth: Worth) -> Checked<Option<Bound>> {
        require!(
            self.answer.certificate().is_none() || self.puzzle.has_cells(),
            "{}",
            table::NO_CELLS
        );
        let bound = |weights| certificate::bound(self.puzzle, weights, worth, &self.effort);
        self.answer.certificate().map(bound).transpose().map_err(|halt| blame("certificate", halt))
    }

    fn by_proof(&self, is_tiling: bool) -> Checked<Option<Bound>> {
        let Some(proof) = self.answer.proof().filter(|_| !self.adds_symmetry()) else {
            return Ok(None);
        };
        if let Some(bound) = self.by_boxes(proof, is_tiling).map_err(|halt| blame("proof", halt))? {
            return Ok(Some(bound));
        }
        let question = Sought { is_tiling, symmetry: self.symmetry };
        let Some((table, pinned)) = table::of_cells(self.puzzle, question, &self.effort)? else {
            return Ok(Some(Bound::Impossible));
        };
        let bound = match proof {
            Step::Charge { each, then } if is_tiling => {
                self.by_charge(table, *each, then, false).map(|(total, most)| {
                    most.value()
                        .and_then(|most| most.checked_sub(total))
                        .map_or(Bound::Impossible, Bound::AtMost)
                })
            }
            _ => proof::bound(proof, table, &self.effort),
        };
        Ok(Some(bound.map_err(|halt| blame("proof", halt))?.plus(Bound::AtMost(pinned))))
    }

    /// What all cells earn, and a bound on that with a tiling's value, or less its cost.
    fn by_charge(
        &self,
        table: Table,
        each: u64,
        then: &Step,
        are_costs: bool,
    ) -> Checked<(u64, Bound)> {
        let (table, total) = reduce::charged(table, each, are_costs)?;
        Ok((total, proof::bound(then, table, &self.effort)?))
    }

    /// `None` unless the proof opens with a step for boxes. Those bound every packing, symmetric or not.
    fn by_boxes(&self, proof: &Step, is_tiling: bool) -> Checked<Option<Bound>> {
        let (room, effort) = (|| Room::new(self.puzzle), &self.effort);
        let bound = match proof {
            Step::Volume { shrinks } => room()?.bound_by_volume(*shrinks, effort)?,
            Step::Choices(choices) => {
                room()?.below(choices.layers)?.bound_by_choices(choices, effort)?
            }
            Step::Skyline if is_tiling => {
                room()?.refute_by_skyline(effort).map(|()| Bound::Impossible)?
            }
            Step::Stops { points, then } => {
                let (table, unit) = room()?.table(points, effort)?;
                let bound = proof::bound(then, table, effort)?.value();
                bound.map_or(Bound::Impossible, |most| Bound::AtMost(most * unit))
            }
            _ => return Ok(None),
        };
        Ok(Some(bound.plus(Bound::AtMost(room()?.pinned_value))))
    }

    fn demands(&self) -> &'static str {
        if self.puzzle.limits().is_empty() {
            "meets every min_count"
        } else {
            "meets every min_count and limit"
        }
    }

    /// A proof for the symmetric packings alone must not pass for one of the puzzle that was given.
    fn adds_symmetry(&self) -> bool {
        self.symmetry != self.puzzle.symmetry()
    }

    fn noting_unused_proof(&self, verdict: Verdict) -> Verdict {
        match self.answer.proof().is_some() && self.adds_symmetry() {
            true => verdict
                .and("The proof is set aside: it needs a symmetry that the puzzle does not force"),
            false => verdict,
        }
    }

    fn bounded(&self, verdict: Verdict, label: &str, kind: &str, most: u64) -> Verdict {
        let finding = format!("{label} by certificate: no packing{kind} is worth more than {most}");
        self.noting_unused_proof(verdict.and(finding)).with_certified_bound(most)
    }
}

/// What `check` makes of a verdict, or the verdict left open if a limit comes first.
pub(crate) fn concluded(
    verdict: Verdict,
    check: impl FnOnce(Verdict) -> Checked<Verdict>,
) -> Result<Verdict, Rejection> {
    match check(verdict.clone()) {
        Ok(verdict) => Ok(verdict),
        Err(Halt::Limit(limit)) => Ok(verdict.stopped(limit)),
        Err(Halt::Wrong(rejection)) => Err(rejection),
    }
}

pub(crate) fn blame(what: &str, halt: Halt) -> Halt {
    match halt {
        Halt::Wrong(cause) => Rejection::new(format!("the {what} is wrong: {cause}")).into(),
        Halt::Limit(_) => halt,
    }
}

fn impossible(verdict: Verdict, shown: &str) -> Verdict {
    verdict.and(format!("Impossible by certificate: {shown}"))
}

/// Such as "has fewer than 6 pieces".
pub(crate) fn below(puzzle: &Puzzle, bound: u64) -> String {
    match puzzle.minimize() {
        Some(Minimize::Pieces) => format!("has fewer than {}", counted(bound, "piece")),
        _ => format!("costs less than {bound}"),
    }
}
