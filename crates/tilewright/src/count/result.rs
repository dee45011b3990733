//! What `count` and `apart` give back, and the adding up of shards.

use num_bigint::BigUint;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use tilewright_model::version::Version;
use tilewright_model::{Command, Detail, Solution};

use super::checksum;
use crate::{Answer, Error, ErrorKind, Limit, Move, Placement};

/// Saved work that is damaged, or belongs to other work.
pub(super) fn unusable(cause: impl Into<String>) -> Error {
    Error::new(cause).of_kind(ErrorKind::Saved)
}

/// A whole number of any size, stored as a decimal string.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Decimal(pub BigUint);

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Decimal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits = String::deserialize(deserializer)?;
        digits
            .parse()
            .map(Self)
            .map_err(|_| de::Error::custom("a count is a string of decimal digits"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Completion {
    Complete,
    Unknown,
}

/// Which share of which work a count is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Shard {
    pub index: u32,
    pub of: u32,
    /// The way that the work was split, and a fingerprint of the parts. Empty until it is.
    pub split: String,
}

/// The sums from which the counts follow. By Burnside's lemma the tilings up to symmetry are
/// `(count + fixed) / symmetries`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tally {
    /// The fingerprint of the puzzle.
    pub puzzle: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// The puzzle's symmetries, the identity among them, if tilings are counted up to those.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub symmetries: Option<u32>,
    pub count: Decimal,
    /// The tilings that each symmetry but the identity carries onto themselves, added up.
    pub fixed: Decimal,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub apart: Option<Solutions>,
}

/// What `apart` has found of the tilings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Solutions {
    /// The part of `count + fixed` that comes from tilings which come apart.
    pub weighted: Decimal,
    pub best: Option<Disassembly>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Disassembly {
    pub placements: Vec<Placement>,
    pub moves: Vec<Move>,
}

impl Solutions {
    /// The first number of the best one's level, or 0.
    pub fn level(&self) -> usize {
        self.best
            .as_ref()
            .and_then(|best| best.moves.iter().position(|it| it.away))
            .map_or(0, |last| last + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Counted {
    Apart,
}

/// The number of a puzzle's tilings, and from `apart` of those that come apart; or one shard's share.
///
/// With serde it is the JSON answer that the program prints and merges.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Count {
    #[serde(default)]
    version: Version,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    command: Option<Counted>,
    status: Completion,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    assemblies: Option<Decimal>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    solutions: Option<Decimal>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    level: Vec<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    count: Option<Decimal>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unique: Option<Decimal>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stopped_by: Option<Limit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    placements: Vec<Placement>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    moves: Vec<Move>,
    /// What `merge` needs of a shard.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tally: Option<Tally>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<String>,
}

impl Count {
    /// Whether the count ran to its end.
    pub fn is_complete(&self) -> bool {
        self.status == Completion::Complete
    }

    /// The number of tilings in decimal, once complete. For a shard, its share of them.
    pub fn count(&self) -> Option<String> {
        self.count.as_ref().map(|count| count.0.to_string())
    }

    /// The number of tilings up to symmetry in decimal, if it was asked for. A shard has none.
    pub fn unique(&self) -> Option<String> {
        self.unique.as_ref().map(|unique| unique.0.to_string())
    }

    /// Whether it is a result of [`apart`](crate::apart).
    pub fn is_apart(&self) -> bool {
        self.command.is_some()
    }

    /// From `apart`, the tilings up to symmetry in decimal, once complete. A shard has none.
    pub fn assemblies(&self) -> Option<String> {
        self.assemblies.as_ref().map(|it| it.0.to_string())
    }

    /// Likewise, those that can be taken apart.
    pub fn solutions(&self) -> Option<String> {
        self.solutions.as_ref().map(|it| it.0.to_string())
    }

    /// Of the solutions that `apart` has seen, one whose level has the highest first number: a tiling with
    /// its [`Answer::moves`].
    pub fn best(&self) -> Option<Answer> {
        let has_any =
            !(self.placements.is_empty() && self.moves.is_empty() && self.level.is_empty());
        has_any.then(|| {
            let detail = Detail::Apart { moves: self.moves.clone(), level: self.level.clone() };
            Answer::new(
                Command::Tile,
                Solution { detail, ..Solution::tiling(self.placements.clone()) },
            )
        })
    }

    /// Why there is no tiling, where a short argument shows it.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// The limit that ended the count early, if one did.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.stopped_by
    }

    /// For a complete shard, its number from 1 and the number of shards.
    pub fn shard(&self) -> Option<(u32, u32)> {
        self.tally.as_ref()?.shard.as_ref().map(|shard| (shard.index, shard.of))
    }

    pub(super) fn stopped(limit: Limit, tally: Tally) -> Self {
        Self { stopped_by: Some(limit), ..Self::blank(tally.apart) }
    }

    fn blank(apart: Option<Solutions>) -> Self {
        let (assemblies, solutions, count, unique, reason, stopped_by, tally, checksum) =
            Default::default();
        let command = apart.as_ref().map(|_| Counted::Apart);
        let Disassembly { placements, moves } = apart.and_then(|it| it.best).unwrap_or_default();
        let (version, status, level) = (Version, Completion::Unknown, Move::level(&moves));
        Self {
            version,
            command,
            status,
            assemblies,
            solutions,
            level,
            count,
            unique,
            reason,
            stopped_by,
            placements,
            moves,
            tally,
            checksum,
        }
    }

    /// Fails if the sums cannot be those of any puzzle.
    pub(super) fn complete(tally: Tally, reason: Option<String>) -> Result<Self, Error> {
        let sum = &tally.count.0 + &tally.fixed.0;
        let symmetries = tally.symmetries.filter(|_| tally.shard.is_none());
        let solutions = tally.apart.as_ref().map(|it| &it.weighted.0);
        let divides =
            |order: u32| [&sum].into_iter().chain(solutions).all(|it| it % order == BigUint::ZERO);
        if symmetries.is_some_and(|order| order == 0 || !divides(order)) {
            return Err(unusable(
                "the totals do not agree with the puzzle's symmetries: a stored file is damaged",
            ));
        }
        let classes = |sum: &BigUint| symmetries.map(|order| Decimal(sum / order));
        Ok(Self {
            status: Completion::Complete,
            count: Some(tally.count.clone()),
            unique: classes(&sum).filter(|_| solutions.is_none()),
            assemblies: solutions.and(classes(&sum)),
            solutions: solutions.and_then(classes),
            reason,
            checksum: tally.shard.is_some().then(|| checksum::of(&tally)),
            tally: tally.shard.is_some().then(|| tally.clone()),
            ..Self::blank(tally.apart.clone())
        })
    }

    fn as_shard(&self, name: &str) -> Result<(&Tally, &Shard), Error> {
        let refuse = |cause: &str| Err(unusable(format!("{name} {cause}")));
        match self.tally.as_ref().and_then(|tally| Some((tally, tally.shard.as_ref()?))) {
            _ if !self.is_complete() => refuse("is unfinished: run that shard to its end"),
            None => refuse("is not the result of a shard"),
            Some((tally, _)) if !checksum::holds(self.checksum.as_deref(), tally) => {
                refuse(&format!("is damaged: {}", checksum::MISMATCH))
            }
            Some((tally, shard))
                if self.count.as_ref() != Some(&tally.count)
                    || !(1..=shard.of).contains(&shard.index) =>
            {
                refuse("is damaged: its fields disagree")
            }
            Some(shard) => Ok(shard),
        }
    }
}

/// Adds up the results of all the shards of one count: see [`Options::shard`](crate::Options::shard).
///
/// Each comes with a name, such as its file's, by which an error speaks of it.
///
/// # Errors
///
/// A shard is missing, repeated or unfinished, or belongs to another puzzle or another split.
pub fn merge<'a>(shards: impl IntoIterator<Item = (&'a str, &'a Count)>) -> Result<Count, Error> {
    let named = |(name, count): (&'a str, &'a Count)| {
        count.as_shard(name).map(|(tally, shard)| (name, tally, shard))
    };
    let mut shards = shards.into_iter().map(named).collect::<Result<Vec<_>, _>>()?;
    let &(first_name, first, model) =
        shards.first().ok_or_else(|| unusable("there are no shards to merge"))?;
    for &(name, tally, shard) in &shards {
        let difference = if tally.apart.is_some() != first.apart.is_some() {
            "only one of them is from `apart`".to_owned()
        } else if tally.puzzle != first.puzzle {
            "they count different puzzles".to_owned()
        } else if shard.of != model.of {
            format!("one is a shard of {} and the other of {}", shard.of, model.of)
        } else if tally.symmetries != first.symmetries {
            "only one of them counts unique tilings".to_owned()
        } else if shard.split != model.split {
            format!(
                "their work was split differently, as {:?} and {:?}; run all shards with one release",
                shard.split, model.split
            )
        } else {
            continue;
        };
        return Err(unusable(format!("{name} does not belong with {first_name}: {difference}")));
    }
    shards.sort_by_key(|(_, _, shard)| shard.index);
    if let Some([(one, _, shard), (other, ..)]) =
        shards.windows(2).find(|pair| pair[0].2.index == pair[1].2.index)
    {
        return Err(unusable(format!(
            "shard {}/{} is there twice: {one} and {other}",
            shard.index, shard.of
        )));
    }
    if let count @ 1.. = model.of as usize - shards.len() {
        const NAMED: usize = 20;
        let missing = (1..=model.of)
            .filter(|index| shards.binary_search_by_key(index, |s| s.2.index).is_err());
        let names: Vec<_> =
            missing.take(NAMED).map(|index| format!("{index}/{}", model.of)).collect();
        let more =
            if count > NAMED { format!(" and {} more", count - NAMED) } else { String::new() };
        let (noun, verb) = if count == 1 { ("shard", "is") } else { ("shards", "are") };
        return Err(unusable(format!("{noun} {}{more} {verb} missing", names.join(", "))));
    }
    let sum = |field: fn(&Tally) -> &Decimal| {
        Decimal(shards.iter().map(|(_, tally, _)| &field(tally).0).sum())
    };
    let (count, fixed) = (sum(|tally| &tally.count), sum(|tally| &tally.fixed));
    let all_solutions = shards.iter().filter_map(|(_, tally, _)| tally.apart.clone());
    let apart = all_solutions.reduce(|one, other| Solutions {
        weighted: Decimal(&one.weighted.0 + &other.weighted.0),
        best: if other.level() > one.level() { other.best } else { one.best },
    });
    Count::complete(Tally { shard: None, count, fixed, apart, ..first.clone() }, None)
}
