//! Sizes and positions as people type them, such as `6x10` and `1.2x0.8m`. No float is involved.

mod scale;

pub(crate) use scale::Scale;
use tilewright_model::boxes::Unit;

use crate::Result;
use crate::text::{Line, Place, listed, quoted};

const SEPARATORS: [char; 4] = ['x', 'X', '×', '*'];
const OTHER_NAMES: [(&str, &str); 7] = [
    ("inch", "in"),
    ("inches", "in"),
    ("\"", "in"),
    ("″", "in"),
    ("feet", "ft"),
    ("foot", "ft"),
    ("'", "ft"),
];
/// More cannot be held, and fewer cannot overflow.
const MOST_DIGITS: usize = 22;

/// A length, or two or three: along rows, columns and layers.
#[derive(Clone)]
pub(crate) struct Size {
    lengths: Vec<Length>,
    pub(crate) place: Place,
}

/// `digits`, of which the last `decimals` follow the point.
#[derive(Clone, Copy)]
struct Length {
    digits: u128,
    decimals: u32,
    unit: Option<Unit>,
}

impl Size {
    /// Whether a flag's value, or a piece's name, is meant as a size.
    pub(crate) fn is_meant(text: &str) -> bool {
        let is_length = |part| matches!(split(part), Some((_, word)) if word.is_empty() || unit(word).is_some());
        (2..=3).contains(&text.split(SEPARATORS).count()) && text.split(SEPARATORS).all(is_length)
    }

    /// Two or three sides. One with no unit has that of the next.
    pub(crate) fn parse(text: Line<'_>) -> Result<Self> {
        let parts: Vec<_> = text.text.splitn(4, SEPARATORS).map(|part| text.part(part)).collect();
        if !(2..=3).contains(&parts.len()) || parts.iter().any(|part| split(part.text).is_none()) {
            return Err(
                text.fault("expected a size such as 6x10 (rows by columns), 3x4x5 or 1.2x0.8m")
            );
        }
        Self::of_lengths(&parts, text.place())
    }

    pub(crate) fn of_lengths(parts: &[Line<'_>], place: Place) -> Result<Self> {
        let mut lengths = parts.iter().map(|&part| length(part)).collect::<Result<Vec<_>>>()?;
        for at in (1..lengths.len()).rev() {
            lengths[at - 1].unit = lengths[at - 1].unit.or(lengths[at].unit);
        }
        Ok(Self { lengths, place })
    }

    /// A drawn box, of which a flat one has two sides.
    pub(crate) fn of_cells(size: [usize; 3], place: Place) -> Self {
        let length = |&side: &usize| Length { digits: side as u128, decimals: 0, unit: None };
        Self {
            lengths: size[..if size[2] == 1 { 2 } else { 3 }].iter().map(length).collect(),
            place,
        }
    }

    /// Whether it has whole numbers, and no unit.
    pub(crate) fn is_plain(&self) -> bool {
        self.lengths.iter().all(|length| length.decimals == 0 && length.unit.is_none())
    }
}

/// The number that a length starts with, and the word after it.
fn split(part: &str) -> Option<(&str, &str)> {
    let part = part.trim();
    let end = part.find(|letter| !matches!(letter, '0'..='9' | '.' | ',')).unwrap_or(part.len());
    let (number, word) = part.split_at(end);
    number.ends_with(|letter: char| letter.is_ascii_digit()).then(|| (number, word.trim_start()))
}

fn unit(word: &str) -> Option<Unit> {
    let other = OTHER_NAMES.iter().find(|(other, _)| other.eq_ignore_ascii_case(word));
    let name = other.map_or(word, |&(_, name)| name);
    Unit::ALL.into_iter().find(|unit| unit.name.eq_ignore_ascii_case(name))
}

fn length(part: Line<'_>) -> Result<Length> {
    let part = part.trim();
    let expected = || part.fault("expected a length from 0, such as 12, 0.8 or 35mm");
    let (number, word) = split(part.text).ok_or_else(expected)?;
    let unit = unit(word);
    if unit.is_none() && !word.is_empty() {
        let units = listed(Unit::ALL.iter().map(|unit| quoted(unit.name)), "and");
        return Err(part
            .part(word)
            .fault(format!("unknown unit {}; the units are {units}", quoted(word))));
    }
    let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((number, ""));
    let whole = whole.trim_start_matches('0');
    if fraction.contains(['.', ','])
        || number.contains(',') && fraction.len() == 3 && !whole.is_empty()
    {
        return Err(part.fault("write decimals after a point, and nothing between the thousands"));
    }
    let fraction = fraction.trim_end_matches('0');
    if whole.len() + fraction.len() > MOST_DIGITS {
        return Err(part.fault(
            "this has too many digits: a side is past the limit, or cannot be held exactly",
        ));
    }
    let digits = format!("0{whole}{fraction}").parse().map_err(|_| expected())?;
    Ok(Length { digits, decimals: fraction.len() as u32, unit })
}
