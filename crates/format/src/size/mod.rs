//! Sizes and positions as people type them, such as `6x10` and `1.2x0.8m`. No float is involved.

mod doubts;
mod scale;

use std::fmt;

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
const EIGHTHS: &str = "⅛¼⅜½⅝¾⅞";
/// More cannot be held, and fewer cannot overflow.
const MOST_DIGITS: usize = 22;

/// A length, or two or three: along rows, columns and layers.
#[derive(Clone)]
pub(crate) struct Size {
    lengths: Vec<Length>,
    /// Whether it was typed, and is not that of a drawing.
    is_written: bool,
    pub(crate) place: Place,
}

/// `digits / per`.
#[derive(Clone, Copy)]
struct Length {
    digits: u128,
    per: u128,
    unit: Option<Unit>,
    /// As in `1.200`, where the point may part the thousands.
    has_three_decimals: bool,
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
        Ok(Self { lengths, is_written: true, place })
    }

    /// A drawn box, of which a flat one has two sides.
    pub(crate) fn of_cells(size: [usize; 3], place: Place) -> Self {
        let whole =
            |&side| Length { digits: side as u128, per: 1, unit: None, has_three_decimals: false };
        let lengths = size[..if size[2] == 1 { 2 } else { 3 }].iter().map(whole).collect();
        Self { lengths, is_written: false, place }
    }

    /// 1, 2 or 3.
    pub(crate) fn sides(&self) -> usize {
        self.lengths.len()
    }

    /// Whether it has a third side, which is a bare 1.
    pub(crate) fn is_one_high(&self) -> bool {
        self.is_plain() && self.lengths.get(2).is_some_and(|height| height.digits == 1)
    }

    /// Makes a side of 1 the height, if there are three.
    pub(crate) fn lay_flat(&mut self) {
        let thin = self.lengths.iter().rposition(|side| side.digits == 1);
        if let Some(thin) = thin.filter(|_| self.is_plain() && self.lengths.len() == 3) {
            self.lengths.swap(thin, 2);
        }
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        let number = |it: &Length| (it.digits, it.per, it.unit);
        self.is_written && self.lengths.iter().map(number).eq(other.lengths.iter().map(number))
    }

    /// Whether it has whole numbers, and no unit.
    pub(crate) fn is_plain(&self) -> bool {
        self.lengths.iter().all(|length| length.per == 1 && length.unit.is_none())
    }
}

/// In the units and the fractions that it was typed in. A unit that sides share stands once.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, &Length { digits, per, unit, has_three_decimals }) in
            self.lengths.iter().enumerate()
        {
            let (whole, rest, places) = (digits / per, digits % per, per.ilog10() as usize);
            f.write_str(if at > 0 { "x" } else { "" })?;
            match 10u128.pow(places as u32) == per {
                false if whole == 0 => write!(f, "{rest}/{per}"),
                false => write!(f, "{whole} {rest}/{per}"),
                true if has_three_decimals => write!(f, "{whole}.{:03}", rest * 1000 / per),
                // A fourth decimal shows that the point does not part thousands.
                true if places == 3 => write!(f, "{whole}.{rest:03}0"),
                true if places > 0 => write!(f, "{whole}.{rest:0places$}"),
                true => write!(f, "{whole}"),
            }?;
            let is_shared = self.lengths.get(at + 1).is_some_and(|next| next.unit == unit);
            f.write_str(unit.filter(|_| !is_shared).map_or("", |unit| unit.name))?;
        }
        Ok(())
    }
}

/// The number that a length starts with, and the word after it.
fn split(part: &str) -> Option<(&str, &str)> {
    let is_numeral =
        |mark| matches!(mark, '0'..='9' | '.' | ',' | '/' | ' ' | '-') || EIGHTHS.contains(mark);
    let part = part.trim();
    let word = part.trim_start_matches(is_numeral);
    let number = part[..part.len() - word.len()].trim_end();
    let is_decimal =
        number.ends_with(|it: char| it.is_ascii_digit()) && !number.contains(['/', ' ', '-']);
    (is_decimal && number.is_ascii() || fraction(number).is_some())
        .then(|| (number, word.trim_start()))
}

/// The numerator and the denominator of `7/8`, `23 7/8`, `23-7/8` or `23⅞`.
fn fraction(number: &str) -> Option<[u128; 2]> {
    let last = number.chars().next_back()?;
    let (whole, above, below) = match EIGHTHS.chars().position(|it| it == last) {
        Some(at) => (number.strip_suffix(last)?.trim_end(), at as u8 + 1, 8),
        None => {
            let (front, below) = number.split_once('/').filter(|it| !it.1.starts_with('0'))?;
            let (whole, above) = front.split_once([' ', '-']).unwrap_or(("0", front));
            (
                Some(whole).filter(|it| !it.is_empty())?,
                above.trim().parse().ok()?,
                below.parse().ok()?,
            )
        }
    };
    let [whole, above, below] =
        [format!("0{whole}").parse::<u32>().ok()?, above.into(), below].map(u128::from);
    // Anything else is more likely rows of a drawing, or a path.
    (0 < above && above < below && below <= 64).then_some([whole * below + above, below])
}

pub(crate) fn unit(word: &str) -> Option<Unit> {
    let other = OTHER_NAMES.iter().find(|(other, _)| other.eq_ignore_ascii_case(word));
    let name = other.map_or(word, |&(_, name)| name);
    Unit::ALL.into_iter().find(|unit| unit.name.eq_ignore_ascii_case(name))
}

fn length(part: Line<'_>) -> Result<Length> {
    let part = part.trim();
    let expected = || part.fault("expected a length from 0, such as 12, 0.8, 35mm or 1 3/8in");
    let (number, word) = split(part.text).ok_or_else(expected)?;
    let unit = unit(word);
    if unit.is_none() && !word.is_empty() {
        let units = listed(Unit::ALL.iter().map(|unit| quoted(unit.name)), "and");
        return Err(part
            .part(word)
            .fault(format!("unknown unit {}; the units are {units}", quoted(word))));
    }
    if let Some([digits, per]) = fraction(number) {
        return Ok(Length { digits, per, unit, has_three_decimals: false });
    }
    let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((number, ""));
    let whole = whole.trim_start_matches('0');
    if fraction.contains(['.', ','])
        || number.contains(',') && fraction.len() == 3 && !whole.is_empty()
    {
        return Err(part.fault("write decimals after a point, and nothing between the thousands"));
    }
    let (has_three_decimals, fraction) = (fraction.len() == 3, fraction.trim_end_matches('0'));
    if whole.len() + fraction.len() > MOST_DIGITS {
        return Err(part.fault(
            "this has too many digits: a side is past the limit, or cannot be held exactly",
        ));
    }
    let digits = format!("0{whole}{fraction}").parse().map_err(|_| expected())?;
    Ok(Length { digits, per: 10u128.pow(fraction.len() as u32), unit, has_three_decimals })
}
