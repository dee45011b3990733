//! An answer as JSON. A file may hold any mix of fields; reading sorts them into a typed solution.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::cargo::{Balance, Cargo};
use super::sides::Sides;
use super::solution::{
    Answer, Command, Detail, Fitting, Layouts, Limit, Outcome, Reason, Solution, Status,
};
use crate::proof::Step;
use crate::version::Version;
use crate::{Cell, Certificate, Cut, Edge, Fit, MethodStats, Move, Placement, Symmetry};

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an answer")]
struct Stored<'a> {
    #[serde(default)]
    version: Version,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    command: Option<Command>,
    status: Status,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    value: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bound: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    size: Option<Sides>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fit: Option<Fit>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ties: Option<Cow<'a, [Sides]>>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    open: Cow<'a, [Sides]>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    ruled_out: Cow<'a, [Answer]>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    without: Cow<'a, [String]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unit: Option<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    symmetry: Option<Symmetry>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stopped_by: Option<Limit>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reason: Option<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    reason_cells: Cow<'a, [Cell]>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    reason_edges: Cow<'a, [Edge]>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    boards: Cow<'a, [String]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    weight: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    center_of_gravity: Option<[f64; 3]>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    loads: Cow<'a, [Balance]>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    left_out: Cow<'a, BTreeMap<String, u32>>,
    #[serde(default)]
    placements: Cow<'a, [Placement]>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    cuts: Cow<'a, [Cut]>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    level: Cow<'a, [u32]>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    moves: Cow<'a, [Move]>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    alternatives: Cow<'a, [Vec<Placement>]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    exhaustive: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    uniform: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    below: Option<Cow<'a, [[String; 2]]>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    could_be_first: Option<Cow<'a, [String]>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    certificate: Option<Cow<'a, Certificate>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    proof: Option<Cow<'a, Step>>,
    /// They claim nothing, and their form may change, so they are not read back.
    #[serde(skip_deserializing, skip_serializing_if = "<[_]>::is_empty")]
    stats: Cow<'a, [MethodStats]>,
    #[serde(flatten, skip_serializing)]
    others: BTreeMap<String, IgnoredAny>,
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let no_boards = Fitting::default();
        let Fitting { kind, size, ties, open, ruled_out, without } =
            self.fitting().unwrap_or(&no_boards);
        let stored = Stored {
            version: Version,
            command: self.command,
            status: self.status(),
            value: self.value(),
            bound: self.bound(),
            size: *size,
            fit: *kind,
            ties: ties.as_deref().map(Cow::from),
            open: open.into(),
            ruled_out: ruled_out.into(),
            without: without.into(),
            unit: self.unit().map(Cow::from),
            symmetry: self.symmetry,
            stopped_by: self.stopped_by(),
            reason: self.reason().map(Cow::from),
            reason_cells: self.reason_cells().into(),
            reason_edges: self.reason_edges().into(),
            boards: self.boards().into(),
            weight: self.weight(),
            center_of_gravity: self.center_of_gravity(),
            loads: self.loads().into(),
            left_out: Cow::Borrowed(self.left_out()),
            placements: self.placements().into(),
            cuts: self.cuts().into(),
            level: self.level().into(),
            moves: self.moves().into(),
            alternatives: self.alternatives().into(),
            exhaustive: self.exhaustive(),
            uniform: self.is_uniform(),
            below: self.below().map(Cow::from),
            could_be_first: self.could_be_first().map(Cow::from),
            certificate: self.certificate().map(Cow::Borrowed),
            proof: self.proof().map(Cow::Borrowed),
            stats: self.stats().into(),
            others: BTreeMap::new(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Answer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer).map(Self::from)
    }
}

impl From<Stored<'_>> for Answer {
    fn from(file: Stored<'_>) -> Self {
        let mut unread = Vec::from_iter(file.others.into_keys().filter(|key| key != "stats"));
        let layouts = Layouts {
            placements: file.placements.into(),
            value: file.value,
            alternatives: file.alternatives.into(),
            exhaustive: file.exhaustive,
        };
        let reason = Reason {
            words: file.reason.map(Cow::into_owned),
            cells: file.reason_cells.into(),
            edges: file.reason_edges.into(),
        };
        let has_none = matches!(file.status, Status::Impossible | Status::Unknown);
        if !has_none && reason != Reason::default() {
            unread.push("reason".to_owned());
        }
        let (outcome, stray) = match file.status {
            Status::Optimal => (Outcome::Optimal(layouts), Layouts::default()),
            Status::Feasible => (Outcome::Feasible(layouts), Layouts::default()),
            Status::Solved => (Outcome::Solved(layouts), Layouts::default()),
            Status::Impossible => (Outcome::Impossible(reason), layouts),
            Status::Unknown => (Outcome::Unknown(reason), layouts),
        };

        let fitting = Fitting {
            kind: file.fit,
            size: file.size,
            ties: file.ties.map(Cow::into_owned),
            open: file.open.into(),
            ruled_out: file.ruled_out.into(),
            without: file.without.into(),
        };
        let (moves, level) = (file.moves.into_owned(), file.level.into_owned());
        let below = file.below.map(Cow::into_owned);
        let could_be_first = file.could_be_first.map(Cow::into_owned);
        let (boards, cuts) = (file.boards.into_owned(), file.cuts.into_owned());
        let details = [
            (!boards.is_empty() || !cuts.is_empty())
                .then_some(("boards, cuts", Detail::Boards { boards, cuts })),
            (!moves.is_empty() || !level.is_empty())
                .then_some(("moves, level", Detail::Apart { moves, level })),
            (fitting != Fitting::default())
                .then_some(("size, fit, ties, open, ruled_out, without", Detail::Fit(fitting))),
            (below.is_some() || could_be_first.is_some())
                .then_some(("below, could_be_first", Detail::Orders { below, could_be_first })),
            file.uniform.map(|is_uniform| ("uniform", Detail::Drawn { is_uniform })),
        ];
        let mut details = details.into_iter().flatten();
        let detail = details.next().map_or(Detail::None, |(_, detail)| detail);
        unread.extend(details.flat_map(|(fields, _)| fields.split(", ")).map(str::to_owned));

        let solution = Solution {
            outcome,
            bound: file.bound,
            detail,
            cargo: Cargo {
                weight: file.weight,
                center_of_gravity: file.center_of_gravity,
                loads: file.loads.into(),
                left_out: file.left_out.into_owned(),
            },
            certificate: file.certificate.map(Cow::into_owned),
            proof: file.proof.map(Cow::into_owned),
            stopped_by: file.stopped_by,
        };
        let (command, unit, symmetry) =
            (file.command, file.unit.map(Cow::into_owned), file.symmetry);
        Self { command, unit, symmetry, solution, stray, unread, stats: Vec::new() }
    }
}
