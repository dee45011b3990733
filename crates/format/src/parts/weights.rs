//! The weights in a table of parts. They are never converted, so all must be in one unit.

use tilewright_model::limits::MAX_WEIGHT;

const UNITS: [(&str, &[&str]); 5] = [
    ("kg", &["kg", "kgs"]),
    ("g", &["g", "grams"]),
    ("t", &["t", "tonnes"]),
    ("lb", &["lb", "lbs", "pounds"]),
    ("oz", &["oz"]),
];

/// The usual name of a unit that is written in lower case.
pub(super) fn weight_unit(word: &str) -> Option<&'static str> {
    UNITS.iter().find(|(_, words)| words.contains(&word)).map(|&(name, _)| name)
}

/// A cell such as `12,5 kg`, under a title with the unit `stated`, which may be empty. `so_far` is the
/// unit of earlier cells. It fails with what was expected.
pub(super) fn weight(text: &str, stated: &str, so_far: &mut String) -> Result<f64, String> {
    let text = text.to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let expected = || "expected a weight from 0 to a billion, such as 12.5".to_owned();
    let unit = match &text[number.len()..] {
        "" => stated,
        word => weight_unit(word).ok_or_else(expected)?,
    };
    if so_far.is_empty() {
        unit.clone_into(so_far);
    } else if !unit.is_empty() && unit != so_far {
        return Err(format!("that is in {unit} and an earlier weight in {so_far}, so convert one"));
    }
    let number = number.trim();
    if let Some((whole, part)) = number.split_once(',')
        && let Ok(whole @ 1..) = whole.parse::<u32>()
        && part.len() == 3
    {
        return Err(format!("write {whole}{part} or {whole}.{part}, as the comma may mean either"));
    }
    let weight = number.replace(',', ".").parse().ok();
    weight.filter(|it| (0.0..=MAX_WEIGHT).contains(it)).ok_or_else(expected)
}
