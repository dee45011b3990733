//! The best stack and the best bound so far, and what they amount to.

use tilewright_model::Command;

use super::catalog::Position;
use super::layout::Layout;
use crate::control::Control;
use crate::{Answer, Limit, Progress};

/// The bound of a picture that the stock cannot draw.
pub(super) const UNREACHABLE: u64 = u64::MAX;

pub(super) struct Record<'a> {
    pub layout: &'a Layout<'a>,
    max_sheets: u64,
    /// Whether any stack will do.
    first: bool,
    stack: Option<Vec<Position>>,
    bound: u64,
}

impl<'a> Record<'a> {
    pub fn new(layout: &'a Layout<'a>, max_sheets: Option<u32>, first: bool) -> Self {
        let max_sheets = max_sheets.map_or(u64::MAX, u64::from);
        Self { layout, max_sheets, first, stack: None, bound: layout.catalog.total().least }
    }

    /// The most sheets that a stack may have, by `max_sheets` and by the stock.
    fn ceiling(&self) -> u64 {
        self.max_sheets.min(self.layout.catalog.total().most).min(UNREACHABLE - 1)
    }

    pub fn value(&self) -> Option<u64> {
        self.stack.as_ref().map(|stack| stack.len() as u64)
    }

    /// Whether a stack of so many sheets would be kept.
    pub fn would_keep(&self, sheets: u64) -> bool {
        let sheets = sheets.max(self.bound);
        self.value().map_or_else(|| sheets <= self.ceiling(), |value| sheets < value)
    }

    /// Whether a stack of so many sheets would end the search.
    pub fn would_settle(&self, sheets: u64) -> bool {
        self.first || sheets <= self.bound
    }

    /// Keeps the stack of these sheets, if it is legal and the best so far.
    pub fn offer(&mut self, sheets: impl Iterator<Item = u32>) {
        let stack = self.layout.assemble(sheets);
        debug_assert!(stack.as_ref().is_none_or(|stack| self.bound <= stack.len() as u64));
        if let Some(stack) = stack.filter(|stack| self.would_keep(stack.len() as u64)) {
            self.stack = Some(stack);
        }
    }

    pub fn raise_bound(&mut self, bound: u64) {
        self.bound = self.bound.max(bound);
        debug_assert!(self.value().is_none_or(|value| bound <= value));
    }

    pub fn is_impossible(&self) -> bool {
        self.bound > self.ceiling()
    }

    pub fn is_settled(&self) -> bool {
        self.is_impossible() || self.value().is_some_and(|value| self.would_settle(value))
    }

    pub fn report(&self, control: &Control) {
        let best = || self.answer(None);
        control.report(|| Progress {
            value: self.value(),
            bound: Some(self.bound).filter(|&bound| bound != UNREACHABLE),
            best: self.stack.is_some().then_some(&best),
            ..Progress::default()
        });
    }

    pub fn answer(&self, limit: Option<Limit>) -> Answer {
        let (bound, catalog) = (self.bound, self.layout.catalog);
        let limit = limit.filter(|_| !self.is_settled());
        if let Some(stack) = &self.stack {
            let value = stack.len() as u64;
            assert!(bound <= value, "a proved bound of {bound} is above a stack of {value}");
            let answer = Answer::scored(Command::Stack, catalog.placements(stack), value, bound);
            return answer.with_stopped_by(limit);
        }
        if !self.is_impossible() {
            return Answer::unknown(Command::Stack).with_bound(bound).with_stopped_by(limit);
        }
        if bound == UNREACHABLE {
            let reason = "every stack that draws the picture has more copies of some sheet than \
                          its `count` allows";
            return Answer::impossible(Command::Stack, reason);
        }
        let allowed = match self.ceiling() {
            most if most == self.max_sheets => format!("`max_sheets` is {most}"),
            most => format!("`count` allows {most} in all"),
        };
        let sheets = if bound == 1 { "sheet" } else { "sheets" };
        let reason = format!("the picture needs at least {bound} {sheets}, and {allowed}");
        Answer::impossible(Command::Stack, reason).with_bound(bound)
    }
}
