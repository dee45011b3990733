//! Writes the text of a model or a proof, and numbers its constraints.

use std::fmt::{self, Arguments, Display, Write};

use crate::effort::{Checked, Claim, Effort};
use crate::exact::exact;

/// The number of a constraint, from 1.
pub(super) type Id = u64;

pub(super) struct Text<'a> {
    pub effort: &'a Effort<'a>,
    text: String,
    last: Id,
    claim: Claim,
}

#[exact]
impl<'a> Text<'a> {
    /// `last` constraints exist already.
    pub fn new(head: &str, last: Id, effort: &'a Effort<'a>) -> Checked<Self> {
        Ok(Self { effort, text: head.to_owned(), last, claim: effort.claim(0)? })
    }

    pub fn write(&mut self, text: Arguments<'_>) -> Checked<()> {
        let before = self.text.len();
        self.text.write_fmt(text).expect("a string takes any text");
        self.claim.grow(2 * (self.text.len() - before))?;
        self.effort.spend(self.text.len() - before)
    }

    /// A statement that adds one constraint.
    pub fn add(&mut self, statement: Arguments<'_>) -> Checked<Id> {
        self.write(format_args!("{statement};\n"))?;
        Ok(self.skip())
    }

    /// Counts a constraint that VeriPB adds unasked.
    pub fn skip(&mut self) -> Id {
        self.last += 1;
        self.last
    }

    /// Proves a constraint. `refute` gets its negation, and must end with a contradiction.
    pub fn by_contradiction(
        &mut self,
        constraint: Arguments<'_>,
        refute: impl FnOnce(&mut Self, Id) -> Checked<Id>,
    ) -> Checked<Id> {
        self.write(format_args!("pbc {constraint} : subproof\n"))?;
        let negation = self.skip();
        let contradiction = refute(self, negation)?;
        self.add(format_args!("qed : {contradiction}"))
    }

    pub fn last(&self) -> Id {
        self.last
    }

    pub fn finish(self) -> String {
        self.text
    }
}

/// Coefficients and the numbers of their variables, each term followed by a space.
pub(super) fn sum(terms: impl Iterator<Item = (i128, usize)> + Clone) -> impl Display {
    Terms(terms)
}

struct Terms<I>(I);

impl<I: Iterator<Item = (i128, usize)> + Clone> Display for Terms<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut terms = self.0.clone().filter(|&(factor, _)| factor != 0);
        terms.try_for_each(|(factor, variable)| write!(f, "{factor:+} x{variable} "))
    }
}

/// What adds these multiples of constraints in a `pol` statement.
pub(super) fn plus(multiples: impl Iterator<Item = (Id, u128)>) -> String {
    let multiples = multiples.filter(|&(_, factor)| factor > 0);
    multiples.map(|(id, factor)| format!(" {id} {factor} * +")).collect()
}
