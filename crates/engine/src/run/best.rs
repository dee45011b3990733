//! The best answer so far, and the proved limit on any answer.

/// Which values are better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Most,
    Least,
}

impl Goal {
    fn prefers(self, one: u64, other: u64) -> bool {
        match self {
            Self::Most => one > other,
            Self::Least => one < other,
        }
    }
}

/// What is proved of every answer. It has no order: which of two says more depends on the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// None is better than this.
    At(u64),
    /// There is none.
    Impossible,
}

impl Bound {
    pub fn value(self) -> Option<u64> {
        match self {
            Self::At(value) => Some(value),
            Self::Impossible => None,
        }
    }

    /// Whether no answer is as good as `value`.
    pub fn rules_out(self, goal: Goal, value: u64) -> bool {
        self.value().is_none_or(|bound| goal.prefers(value, bound))
    }

    /// Whether it rules out an answer that `other` allows.
    pub fn says_more(self, goal: Goal, other: Self) -> bool {
        other.value().is_some_and(|allowed| self.rules_out(goal, allowed))
    }
}

/// The bound on a whole, from those on its independent parts.
impl std::iter::Sum for Bound {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.map(Self::value).sum::<Option<u64>>().map_or(Self::Impossible, Self::At)
    }
}

/// Invariant: the bound never rules out the answer. A breach would be a false proof, so it panics.
#[derive(Clone)]
pub struct Best<T> {
    goal: Goal,
    found: Option<(u64, T)>,
    bound: Bound,
}

impl<T> Best<T> {
    /// No answer, and a bound that says nothing.
    pub fn new(goal: Goal) -> Self {
        let bound = Bound::At(if goal == Goal::Most { u64::MAX } else { 0 });
        Self { goal, found: None, bound }
    }

    pub fn value(&self) -> Option<u64> {
        self.found.as_ref().map(|&(value, _)| value)
    }

    pub fn answer(&self) -> Option<&T> {
        self.found.as_ref().map(|(_, answer)| answer)
    }

    pub fn bound(&self) -> Bound {
        self.bound
    }

    pub fn would_keep(&self, value: u64) -> bool {
        self.value().is_none_or(|best| self.goal.prefers(value, best))
    }

    /// Keeps an answer if it is the best so far.
    pub fn offer(&mut self, value: u64, answer: impl FnOnce() -> T) {
        if self.would_keep(value) {
            self.found = Some((value, answer()));
            self.assert_sound();
        }
    }

    /// Keeps a bound if it says more.
    pub fn prove(&mut self, bound: Bound) {
        if bound.says_more(self.goal, self.bound) {
            self.bound = bound;
            self.assert_sound();
        }
    }

    /// Whether the answer is optimal, or there is proved to be none.
    pub fn is_settled(&self) -> bool {
        self.bound.value() == self.value()
    }

    fn assert_sound(&self) {
        if let Some(value) = self.value() {
            let bound = self.bound;
            assert!(!bound.rules_out(self.goal, value), "{bound:?} rules out an answer of {value}");
        }
    }
}
