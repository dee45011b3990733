//! What the verifier says of an answer.

use std::fmt;

use tilewright_model::{Answer, Limit, Status};

/// Why an answer is wrong. Its text names the piece, the cell or the claim at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Rejection {
    message: String,
    placement: Option<usize>,
}

#[doc(hidden)]
impl Rejection {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), placement: None }
    }

    pub(crate) fn of_placement(index: usize, message: String) -> Self {
        Self { message, placement: Some(index) }
    }

    /// The place in its list of the pin or the placement at fault.
    pub fn placement(&self) -> Option<usize> {
        self.placement
    }
}

/// Returns a [`Rejection`] with the formatted message unless the condition holds.
macro_rules! require {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err($crate::Rejection::new(format!($($message)+)).into());
        }
    };
}
pub(crate) use require;

/// What is known of an answer in which the verifier found no fault.
///
/// Its text says what was checked, what is proved, and what rests on the solver's search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    findings: Vec<String>,
    is_proved: bool,
    certified_bound: Option<u64>,
    stopped_by: Option<Limit>,
}

impl Verdict {
    /// Whether the status, the value and the bound hold for this puzzle, and `exhaustive` too if
    /// that is claimed, so that none of them rests on a search. An `unknown` answer is never proved.
    pub fn is_proved(&self) -> bool {
        self.is_proved
    }

    /// The most that any packing is worth, or the least that any tiling or stack costs, by the answer's certificate.
    pub fn certified_bound(&self) -> Option<u64> {
        self.certified_bound
    }

    /// The limit that kept the certificate from being checked to its end, if one did.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.stopped_by
    }
}

#[doc(hidden)]
impl Verdict {
    /// `finding` is a line such as "Legal: 41 pieces".
    pub fn new(finding: impl Into<String>) -> Self {
        Self {
            findings: vec![finding.into()],
            is_proved: true,
            certified_bound: None,
            stopped_by: None,
        }
    }

    pub(crate) fn empty() -> Self {
        Self { findings: Vec::new(), ..Self::new("") }
    }

    pub fn and(mut self, finding: impl Into<String>) -> Self {
        self.findings.push(finding.into());
        self
    }

    /// `claim` is a clause such as "no stack has fewer than 4 sheets". A check that was
    /// stopped has said what is open already.
    pub fn on_search(self, claim: impl Into<String>) -> Self {
        if self.stopped_by.is_some() {
            return self;
        }
        let claim = claim.into();
        self.and(format!("Not checked, as it rests on the solver's search: {claim}")).left_open()
    }

    /// The same with another first finding.
    pub(crate) fn headed(mut self, finding: String) -> Self {
        self.findings.splice(..1, [finding]);
        self
    }

    pub(crate) fn stopped(self, limit: Limit) -> Self {
        let cause = match limit {
            Limit::Time => "the time limit came first",
            Limit::Memory => "it asks for more than the memory limit",
            Limit::Work => "the work limit came first",
            _ => "the check was stopped",
        };
        let verdict = self.and(format!("The certificate is not checked: {cause}")).left_open();
        Self { stopped_by: Some(limit), ..verdict }
    }

    pub fn left_open(self) -> Self {
        Self { is_proved: false, ..self }
    }

    pub fn with_certified_bound(self, bound: u64) -> Self {
        Self { certified_bound: Some(bound), ..self }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.", self.findings.join(".\n"))
    }
}

/// "1 piece" or "2 pieces".
pub fn counted(number: impl fmt::Display, noun: &str) -> String {
    match number.to_string() {
        one if one == "1" => format!("1 {noun}"),
        many => format!("{many} {noun}s"),
    }
}

/// Fails unless the stated bound lies on the right side of the value, and meets it just when the status is optimal.
pub(crate) fn check_bound(answer: &Answer, value: u64, minimizes: bool) -> Result<(), Rejection> {
    let Some(bound) = answer.bound() else { return Ok(()) };
    let is_optimal = answer.status() == Status::Optimal;
    if bound == value {
        require!(is_optimal, "the status is feasible, but the value equals the bound");
        return Ok(());
    }
    let side = if value < bound { "below" } else { "above" };
    require!(minimizes == (value > bound), "the value {value} is {side} the stated bound {bound}");
    require!(
        !is_optimal,
        "the status is optimal, but the value {value} is {side} the bound {bound}"
    );
    Ok(())
}

/// The bound that an answer with this value claims.
pub(crate) fn claimed_bound(answer: &Answer, value: u64) -> Option<u64> {
    answer.bound().or((answer.status() == Status::Optimal).then_some(value))
}
