//! What each column of a table of parts means.

use super::weights::weight_unit;
use crate::size::unit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// The first, second or third.
    Side(u8),
    Name,
    Quantity,
    Value,
    Grain,
    Rotate,
    Material,
    Thickness,
    Weight,
    MaxLoad,
    Upright,
    Stackable,
}

/// The words for each role. Of two columns for one, that with the earlier word counts.
const WORDS: [(Role, &[&str]); 14] = [
    (Role::Side(0), &["length", "x", "len", "l"]),
    (Role::Side(1), &["width", "y", "w"]),
    (Role::Side(2), &["height", "z", "h"]),
    (Role::Name, &["name", "partname", "label", "part", "id", "designation", "description"]),
    (
        Role::Quantity,
        &["quantity", "qty", "count", "copies", "pcs", "pieces", "quan", "amount", "numberofparts"],
    ),
    (Role::Value, &["value", "profit"]),
    (Role::Grain, &["grain", "graindirection"]),
    (Role::Rotate, &["rotate", "canrotate", "rotation"]),
    (Role::Material, &["material", "materialname"]),
    (Role::Thickness, &["thickness"]),
    (
        Role::Weight,
        &["weight", "unitweight", "weighteach", "grossweight", "mass", "wt", "kg", "lb", "lbs"],
    ),
    (Role::MaxLoad, &["maxload", "maximumload", "maxloadontop", "maxtopload", "maxstackweight"]),
    (Role::Upright, &["upright", "thissideup", "thiswayup", "keepupright"]),
    (Role::Stackable, &["stackable"]),
];

pub(super) struct Column {
    pub role: Role,
    /// From 0.
    pub place: usize,
    pub title: String,
    /// The unit in its title, or nothing.
    pub unit: String,
    rank: usize,
}

pub(super) struct Header {
    /// By role.
    pub columns: Vec<Column>,
    pub passed_over: Vec<String>,
    /// A title that stands twice, with the place of the second.
    pub repeated: Option<(usize, String)>,
    pub width: usize,
}

impl Header {
    /// `None` unless the row names two sides.
    pub fn of(cells: &[String]) -> Option<Self> {
        let mut columns = Vec::from_iter(
            cells.iter().enumerate().filter_map(|(place, title)| column(place, title)),
        );
        columns.sort_by_key(|it| (it.role, it.rank));
        let twice =
            columns.windows(2).find(|it| (it[0].role, it[0].rank) == (it[1].role, it[1].rank));
        let repeated = twice.map(|it| (it[1].place, it[1].title.clone()));
        columns.dedup_by_key(|it| it.role);
        columns.iter().filter(|it| matches!(it.role, Role::Side(_))).nth(1)?;
        let others = cells
            .iter()
            .enumerate()
            .filter(|&(place, it)| !it.is_empty() && columns.iter().all(|it| it.place != place));
        let passed_over = others.map(|(_, title)| title.clone()).collect();
        Some(Self { columns, passed_over, repeated, width: cells.len() })
    }

    pub fn find(&self, role: Role) -> Option<&Column> {
        self.columns.iter().find(|it| it.role == role)
    }
}

/// Such as `Length`, `Cut length (mm)` or `WIDTH_IN`.
fn column(place: usize, title: &str) -> Option<Column> {
    let lower = title.to_lowercase().replace('"', " in ");
    let mut words =
        Vec::from_iter(lower.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()));
    let unit = |word: &str| unit(word).map(|it| it.name).or(weight_unit(word));
    let own = words
        .last()
        .filter(|it| words.len() > 1 || weight_unit(it).is_some())
        .and_then(|it| unit(it));
    // As in "length in mm".
    while own.is_some() && words.len() > 1 && words.last().is_some_and(|it| unit(it).is_some()) {
        words.pop();
    }
    let is_qualified =
        words.len() > 1 && ["cut", "cutting", "finished", "final"].contains(&words[0]);
    let word = words[usize::from(is_qualified).min(words.len())..].concat();
    let (role, rank) = WORDS
        .iter()
        .find_map(|(role, known)| Some((*role, known.iter().position(|it| *it == word)?)))?;
    let rank = 2 * rank + usize::from(is_qualified);
    Some(Column {
        role,
        place,
        title: title.to_owned(),
        unit: own.unwrap_or_default().to_owned(),
        rank,
    })
}
