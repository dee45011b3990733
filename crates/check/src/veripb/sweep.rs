//! Writes a sweep for VeriPB, with one clause for each state.
//!
//! The sweep is run again, from one end and with no cut. Two kinds of variable describe the rows
//! that start at step `i` or later:
//!
//! - `f`: one of these rows covers a given step;
//! - `t`: a *tally* of these rows is at least a given number. The tallies are their value, their
//!   use of a resource that has a least, and minus their use of a resource that has a most.
//!
//! A state's clause says that these rows either miss one of its needs, or cover a step that it has
//! closed. That follows from its children's clauses by propagation, so the last step is written
//! first.

use std::collections::BTreeMap;
use std::fmt::Write;

use foldhash::HashMap;

use super::model::Model;
use super::text::{Id, Text, plus, sum};
use crate::effort::Checked;
use crate::exact::{Totals, exact};
use crate::proof::sweep::pass::close_dead_steps;
use crate::proof::sweep::plan::{Plan, Rows, Start};
use crate::proof::weights::Weighed;
use crate::verdict::require;

struct Tally {
    /// For each row.
    amounts: Vec<i128>,
    /// What the whole sweep needs, and the model's row that says so. The value has none.
    need: i128,
    premise: Option<Id>,
    /// What the weights pay for one of it.
    weight: i128,
}

#[derive(Clone)]
struct State {
    step: usize,
    mask: Vec<u64>,
    /// For each tally.
    needs: Vec<i128>,
}

/// A variable, and the constraints for each direction of its meaning.
#[derive(Clone, Copy)]
struct Defined {
    name: Id,
    if_true: Id,
    if_false: Id,
}

/// A state's mask, and its needs of stock.
type Key = (Vec<u64>, Vec<i128>);
/// The least need of value, and its clause once it is proved.
type Layer = BTreeMap<Key, (i128, Id)>;

struct Sweep<'a, 'b> {
    plan: &'a Plan,
    text: &'a mut Text<'b>,
    tallies: Vec<Tally>,
    variables: Vec<usize>,
    /// For each step, that it has at most one row.
    at_most_one: Vec<Id>,
    /// For each step, each start of a row that covers it, with the `f` from there on.
    covers: Vec<Vec<(usize, Defined)>>,
    thresholds: HashMap<(usize, usize, i128), Defined>,
    links: HashMap<(Id, Id), Id>,
    budgets: HashMap<(usize, Vec<i128>), Id>,
    layers: Vec<Layer>,
}

/// Proves that the rows cannot meet all needs. Gives, for each tally, the premise that they are
/// met and the constraint that then sets its variable.
#[exact]
pub(super) fn refute(
    weighed: &Weighed<'_>,
    rows: &Rows,
    plan: &Plan,
    groups: &[Option<Id>],
    target: u64,
    model: &Model,
    text: &mut Text<'_>,
) -> Checked<Vec<(Option<Id>, Id)>> {
    let name = |placement: usize| weighed.table.placements[placement].name;
    let mut sweep = Sweep {
        plan,
        text,
        tallies: tallies(weighed, rows, target, model),
        variables: rows.list.iter().map(|row| model.variable(name(row.placement))).collect(),
        at_most_one: plan.groups.iter().map(|&(g, _)| groups[g].expect("a row has it")).collect(),
        covers: Vec::new(),
        thresholds: HashMap::default(),
        links: HashMap::default(),
        budgets: HashMap::default(),
        layers: vec![Layer::new(); plan.steps() + 1],
    };
    sweep.define_covers()?;
    let needs = sweep.tallies.iter().map(|tally| tally.need).collect();
    let first = State { step: 0, mask: vec![0; plan.words], needs };
    sweep.explore(&first)?;
    for step in (0..plan.steps()).rev() {
        sweep.states_at(step).into_iter().try_for_each(|state| sweep.prove(state))?;
    }
    sweep.refutation(first.clone())?;
    let set =
        |tally: usize| Ok((sweep.tallies[tally].premise, sweep.threshold(tally, &first)?.if_false));
    (0..first.needs.len()).map(set).collect()
}

#[exact]
fn tallies(weighed: &Weighed<'_>, rows: &Rows, target: u64, model: &Model) -> Vec<Tally> {
    let placements = || rows.list.iter().map(|row| weighed.table.placements[row.placement]);
    let amounts = placements().map(|placement| placement.value.into()).collect();
    let mut tallies = vec![Tally {
        amounts,
        need: target.into(),
        premise: None,
        weight: weighed.weights.scale.into(),
    }];
    for (resource, stock) in &weighed.table.stock {
        let weight = i128::from(weighed.resources.get(resource).copied().unwrap_or(0));
        let least = (stock.least > 0).then(|| (1, stock.least, model.least[resource]));
        for (sign, count, row) in
            least.into_iter().chain(stock.most.map(|n| (-1, n, model.most[resource])))
        {
            let amount = |placement: usize| {
                let draw = weighed.table.draws(placement).find(|(drawn, _)| drawn == resource);
                draw.map_or(0, |(_, amount)| sign * i128::from(amount))
            };
            tallies.push(Tally {
                amounts: rows.list.iter().map(|row| amount(row.placement)).collect(),
                need: sign * i128::from(count),
                premise: Some(row),
                weight: (-sign * weight).max(0),
            });
        }
    }
    tallies
}

#[exact]
impl<'a> Sweep<'a, '_> {
    fn define_covers(&mut self) -> Checked<()> {
        let mut covering = vec![Vec::new(); self.plan.steps()];
        for start in self.plan.starts.iter().flatten() {
            let member = (start.steps[0], self.variables[start.row]);
            start.steps.iter().for_each(|&step| covering[step].push(member));
        }
        for (members, &row) in covering.iter().zip(&self.at_most_one) {
            let mut covers = Vec::new();
            for from in
                (0..members.len()).filter(|&at| at == 0 || members[at - 1].0 < members[at].0)
            {
                let (name, text) = (self.text.last(), &mut *self.text);
                let terms =
                    |sign: i128| sum(members[from..].iter().map(move |member| (sign, member.1)));
                text.write(format_args!(
                    "red +1 f{name} {}>= 0 : f{name} -> 1 : subproof\n",
                    terms(-1)
                ))?;
                let (_negation, goal) = (text.skip(), text.skip());
                text.add(format_args!("proofgoal #1 pol {goal} {row} +"))?;
                let if_false = text.add(format_args!("qed : -1; qed"))?;
                let if_true =
                    text.add(format_args!("red +1 ~f{name} {}>= 1 : f{name} -> 0", terms(1)))?;
                covers.push((members[from].0, Defined { name, if_true, if_false }));
            }
            self.covers.push(covers);
        }
        Ok(())
    }

    /// The `f` for `step` of the rows that start at `from` or later, if one of them covers it.
    fn cover(&self, step: usize, from: usize) -> Option<Defined> {
        self.covers[step].iter().find(|&&(start, _)| start >= from).map(|&(_, defined)| defined)
    }

    fn closed(&self, state: &State) -> Vec<Defined> {
        let steps = (state.step..self.plan.steps()).take(64 * state.mask.len()).zip(0..);
        let closed = steps.filter(|&(_, bit)| state.mask[bit / 64] >> (bit % 64) & 1 == 1);
        closed.filter_map(|(step, _)| self.cover(step, state.step)).collect()
    }

    fn rows_from(&self, step: usize) -> impl Iterator<Item = &'a Start> + Clone + use<'a> {
        self.plan.starts[step..].iter().flatten()
    }

    /// The `t` for a state's need.
    fn threshold(&mut self, tally: usize, state: &State) -> Checked<Defined> {
        let (need, amounts) = (state.needs[tally], &self.tallies[tally].amounts);
        if let Some(&known) = self.thresholds.get(&(tally, state.step, need)) {
            return Ok(known);
        }
        let terms =
            self.rows_from(state.step).map(|start| (amounts[start.row], self.variables[start.row]));
        let (low, high) = terms.clone().fold((0, 0), |(l, h), (a, _)| (l + a.min(0), h + a.max(0)));
        let (below, above, name) =
            ((need - low).max(1), (high - need + 1).max(1), self.text.last());
        let (tally_is, minus) = (sum(terms.clone()), sum(terms.map(|(amount, x)| (-amount, x))));
        let if_true = self
            .text
            .add(format_args!("red +{below} ~t{name} {tally_is}>= {need} : t{name} -> 0"))?;
        let if_false = self
            .text
            .add(format_args!("red +{above} t{name} {minus}>= {} : t{name} -> 1", 1 - need))?;
        let defined = Defined { name, if_true, if_false };
        self.thresholds.insert((tally, state.step, need), defined);
        Ok(defined)
    }

    /// Each row that fits and then none, with the state that follows.
    fn children(&self, state: &State) -> Vec<(Option<&'a Start>, State)> {
        let (plan, step) = (self.plan, state.step);
        let fits = |start: &&Start| start.mask.iter().zip(&state.mask).all(|(a, b)| a & b == 0);
        let choices: Vec<_> =
            plan.starts[step].iter().filter(fits).map(Some).chain([None]).collect();
        let mut children = Vec::new();
        for choices in choices.chunks(64) {
            let mut batch = Vec::new();
            for choice in choices {
                let taken = choice
                    .map_or(&[1][..], |start| &start.mask)
                    .iter()
                    .chain(std::iter::repeat(&0));
                batch.extend(state.mask.iter().zip(taken).map(|(a, b)| a | b).chain([0]));
            }
            close_dead_steps(plan, step, &mut batch, plan.words + 1);
            for (&choice, words) in choices.iter().zip(batch.chunks(plan.words + 1)) {
                let bits = || (0..64 * plan.words).map(|bit| words[bit / 64] >> (bit % 64) & 1);
                let (shift, mut mask) =
                    (bits().take_while(|&bit| bit == 1).count(), vec![0; plan.words]);
                bits().skip(shift).zip(0..).for_each(|(bit, at)| mask[at / 64] |= bit << (at % 64));
                let left = |(tally, &need): (&Tally, &i128)| {
                    let left = need - choice.map_or(0, |start| tally.amounts[start.row]);
                    if tally.need > 0 { left.max(0) } else { left }
                };
                let needs = self.tallies.iter().zip(&state.needs).map(left).collect();
                children.push((choice, State { step: step + shift, mask, needs }));
            }
        }
        children
    }

    /// A tally that no rows can meet: the stock has run out, or the board.
    fn unmet(&self, state: &State) -> Option<usize> {
        let is_over = state.step == self.plan.steps();
        let is_most = |tally: usize| tally > 0 && self.tallies[tally].need <= 0;
        (0..self.tallies.len()).find(|&tally| state.needs[tally] > 0 && (is_over || is_most(tally)))
    }

    /// Whether the open steps weigh too little to pay for the needs.
    fn is_unpaid(&self, state: &State, weight_from: &[i128]) -> bool {
        let steps = self.plan.groups[state.step..].iter().zip(0..64 * state.mask.len());
        let closed = steps.filter(|&(_, bit)| state.mask[bit / 64] >> (bit % 64) & 1 == 1);
        let closed: i128 = closed.map(|(group, _)| i128::from(group.1)).total();
        let owed: i128 =
            self.tallies.iter().zip(&state.needs).map(|(t, &need)| t.weight * need).total();
        weight_from[state.step] - closed < owed
    }

    fn explore(&mut self, first: &State) -> Checked<()> {
        let mut weight_from = vec![0; self.plan.steps() + 1];
        for (step, &(_, weight)) in self.plan.groups.iter().enumerate().rev() {
            weight_from[step] = weight_from[step + 1] + i128::from(weight);
        }
        let mut claim = self.text.effort.claim(0)?;
        let mut reach = |sweep: &mut Self, state: State| {
            sweep.text.effort.spend(200)?;
            if sweep.unmet(&state).is_none() && !sweep.is_unpaid(&state, &weight_from) {
                require!(state.step < sweep.plan.steps(), "the sweep ends in a better packing");
                claim.grow(128 + 8 * state.mask.len() + 16 * state.needs.len())?;
                let known = sweep.layers[state.step].entry((state.mask, state.needs[1..].to_vec()));
                let (least, _) = known.or_insert((state.needs[0], 0));
                *least = state.needs[0].min(*least);
            }
            Checked::Ok(())
        };
        reach(self, first.clone())?;
        for step in 0..self.plan.steps() {
            for state in self.states_at(step) {
                self.children(&state).into_iter().try_for_each(|(_, child)| reach(self, child))?;
            }
        }
        Ok(())
    }

    fn states_at(&self, step: usize) -> Vec<State> {
        let state = |((mask, stock), &(value, _)): (&Key, &(i128, Id))| State {
            step,
            mask: mask.clone(),
            needs: [value].into_iter().chain(stock.iter().copied()).collect(),
        };
        self.layers[step].iter().map(state).collect()
    }

    /// A state that needs no more than this one, and the constraint that rules it out.
    fn refutation(&mut self, mut state: State) -> Checked<(State, Id)> {
        if let Some(tally) = self.unmet(&state) {
            return self.threshold(tally, &state).map(|threshold| (state, threshold.if_true));
        }
        let known = self.layers[state.step].get(&(state.mask.clone(), state.needs[1..].to_vec()));
        if let Some(&(value, clause)) = known.filter(|&&(value, _)| value <= state.needs[0]) {
            state.needs[0] = value;
            return Ok((state, clause));
        }
        let key = (state.step, state.needs.clone());
        if !self.budgets.contains_key(&key) {
            let mut multiples = Vec::new();
            for tally in 0..self.tallies.len() {
                multiples.push((
                    self.threshold(tally, &state)?.if_true,
                    self.tallies[tally].weight as u128,
                ));
            }
            for (step, &(_, weight)) in self.plan.groups.iter().enumerate().skip(state.step) {
                multiples.extend(self.cover(step, state.step).map(|f| (f.if_false, weight.into())));
            }
            let (first, scale) = multiples[0];
            let budget = self.text.add(format_args!(
                "pol {first} {scale} *{}",
                plus(multiples.into_iter().skip(1))
            ))?;
            self.budgets.insert(key.clone(), budget);
        }
        Ok((state, self.budgets[&key]))
    }

    /// The constraints that carry a state's needs and closed steps over to a child, and refute that.
    fn hints(&mut self, parent: &State, closed: &[Defined], child: State) -> Checked<String> {
        let (child, refutation) = self.refutation(child)?;
        let newly_closed =
            self.closed(&child).into_iter().filter(|f| closed.iter().all(|g| g.name != f.name));
        let mut hints: Vec<Id> = newly_closed.map(|f| f.if_true).collect();
        for tally in 0..self.tallies.len() {
            let (before, after) = (self.threshold(tally, parent)?, self.threshold(tally, &child)?);
            if !self.links.contains_key(&(before.name, after.name)) {
                let link =
                    self.text.add(format_args!("pol {} {} +", before.if_true, after.if_false))?;
                self.links.insert((before.name, after.name), link);
            }
            hints.push(self.links[&(before.name, after.name)]);
            hints.extend((child.needs[tally] == 0).then_some(after.if_false));
        }
        Ok(listed(hints.into_iter().chain([refutation])))
    }

    fn prove(&mut self, state: State) -> Checked<()> {
        let (closed, mut clause, mut cases) = (self.closed(&state), String::new(), Vec::new());
        for tally in 0..self.tallies.len() {
            write!(clause, "1 ~t{} ", self.threshold(tally, &state)?.name)
                .expect("a string takes any text");
        }
        clause.extend(closed.iter().map(|f| format!("1 f{} ", f.name)));
        for (choice, child) in self.children(&state) {
            cases.push((choice, self.hints(&state, &closed, child)?));
        }
        let blocked = listed(closed.iter().map(|f| f.if_false));
        let (variables, at_most_one) = (&self.variables, &self.at_most_one);
        let id = self.text.by_contradiction(format_args!("{clause}>= 1"), |text, assumed| {
            for (choice, hints) in cases {
                if let Some(start) = choice {
                    let (x, taken) =
                        (variables[start.row], listed(start.steps.iter().map(|&s| at_most_one[s])));
                    text.add(format_args!(
                        "rup 1 ~x{x} >= 1 : ~ {assumed}{blocked}{taken}{hints}"
                    ))?;
                } else {
                    text.add(format_args!(
                        "rup >= 1 :{}{blocked}{hints}",
                        listed(assumed..=text.last())
                    ))?;
                }
            }
            Ok(text.last())
        })?;
        let key = (state.mask, state.needs[1..].to_vec());
        self.layers[state.step].insert(key, (state.needs[0], id));
        Ok(())
    }
}

fn listed(ids: impl Iterator<Item = Id>) -> String {
    ids.map(|id| format!(" {id}")).collect()
}
