//! The values of the flags that limit or share out a search. An error says what to type instead.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Deserializer, de};

/// How long a search may take, if there is a limit. In JSON it is seconds, or `null`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLimit(pub Option<Duration>);

impl From<TimeLimit> for Option<Duration> {
    fn from(limit: TimeLimit) -> Self {
        limit.0
    }
}

impl<'de> Deserialize<'de> for TimeLimit {
    fn deserialize<D: Deserializer<'de>>(field: D) -> Result<Self, D::Error> {
        let limit = Option::<f64>::deserialize(field)?.map(Duration::try_from_secs_f64).transpose();
        limit.map(Self).map_err(|_| de::Error::custom("it must be seconds, from 0"))
    }
}

/// Seconds as a decimal, or `none`.
pub fn time_limit(text: &str) -> Result<TimeLimit, String> {
    match text.parse().map(Duration::try_from_secs_f64) {
        Ok(Ok(limit)) => Ok(TimeLimit(Some(limit))),
        _ if text == "none" => Ok(TimeLimit(None)),
        _ => Err("give seconds, such as 2.5, or `none`".into()),
    }
}

/// The reader of a whole number in a range.
pub fn whole<T: FromStr + PartialOrd + Display>(
    range: RangeInclusive<T>,
) -> impl Fn(&str) -> Result<T, String> {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number
            .ok_or_else(|| format!("give a whole number from {} to {}", range.start(), range.end()))
    }
}

/// A size such as `200M`, `1.5G` or `512MiB`. The units are powers of 1024.
pub fn byte_size(text: &str) -> Result<u64, String> {
    const FORM: &str = "give a size such as 200M or 4G";
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = match unit.to_ascii_uppercase().as_str() {
        "" | "B" => 0,
        "K" | "KB" | "KIB" => 1,
        "M" | "MB" | "MIB" => 2,
        "G" | "GB" | "GIB" => 3,
        "T" | "TB" | "TIB" => 4,
        _ => return Err(FORM.into()),
    };
    let bytes = number.trim().parse::<f64>().map_err(|_| FORM)? * 1024_f64.powi(power);
    if bytes < 1024.0 * 1024.0 {
        return Err("that is less than 1M; give a size such as 200M or 4G".into());
    }
    Ok(bytes as u64)
}

/// `I/N`, with I from 1 to N.
pub fn shard(text: &str) -> Result<(u32, u32), String> {
    let numbers =
        text.split_once('/').and_then(|(index, of)| index.parse().ok().zip(of.parse().ok()));
    numbers
        .filter(|&(index, of)| (1..=of).contains(&index))
        .ok_or_else(|| "give I/N with I from 1 to N, such as 2/7".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_units_and_refuse_slips() {
        assert_eq!(byte_size("200M"), Ok(200 << 20));
        assert_eq!(byte_size("1.5gib"), Ok(3 << 29));
        assert_eq!(byte_size("2097152"), Ok(2 << 20));
        for slip in ["200", "", "M", "-5G", "nan", "inf", "3X"] {
            assert!(byte_size(slip).is_err(), "{slip}");
        }
    }

    #[test]
    fn time_limits_are_decimals_or_none() {
        assert_eq!(time_limit("0.25"), Ok(TimeLimit(Some(Duration::from_millis(250)))));
        assert_eq!(time_limit("none"), Ok(TimeLimit(None)));
        for slip in ["-1", "nan", "inf", "5m", "1e30"] {
            assert!(time_limit(slip).is_err(), "{slip}");
        }
    }
}
