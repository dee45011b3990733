//! Users' text, made harmless.

/// Users' text with everything that could drive a terminal, break a line or reorder it written as an
/// escape such as `\u{1b}`.
pub fn safe_name(name: &str) -> String {
    let mut safe = String::with_capacity(name.len());
    for letter in name.chars() {
        let reorders = matches!(
            letter,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        );
        let outside_xml = matches!(letter, '\u{fffe}' | '\u{ffff}');
        if letter.is_control() || reorders || outside_xml {
            safe.extend(letter.escape_default());
        } else {
            safe.push(letter);
        }
    }
    safe
}

/// The safe name, cut to at most this many characters.
pub(crate) fn short_name(name: &str, most: usize) -> String {
    let safe = safe_name(&name.chars().take(most + 1).collect::<String>());
    if safe.chars().count() <= most {
        return safe;
    }
    safe.chars().take(most - 1).chain(['…']).collect()
}

/// A sheet's letter, if it has one, and its piece.
pub(crate) fn sheet_name(sheet: &tilewright_model::Placement, most: usize) -> String {
    let letter = sheet.letter().map_or_else(String::new, |letter| format!("{letter} "));
    short_name(&(letter + sheet.piece()), most)
}

/// A piece's name on a drawing, in at most this many characters. A cut always shows, as the part
/// might be another piece's name, and keeps the number that ends a name such as `item22`.
pub(crate) fn label(name: &str, most: usize) -> String {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let (number, short) = (&name[stem.len()..], short_name(name, most));
    // In 3D a copy's own number comes first, as in `12:L4`, and matters more.
    let copy = name.split_once(':').map(|(copy, _)| copy).filter(|it| it.parse::<u16>().is_ok());
    match copy {
        _ if !short.ends_with('…') || short == name => short,
        Some(copy) if copy.len() + 1 == most => format!("{copy}:"),
        None if (1..most).contains(&number.len()) => {
            short_name(&format!("{stem}{}", "…".repeat(most)), most - number.len()) + number
        }
        _ => short,
    }
}

/// Safe text as it stands in XML, between tags or in quotes.
pub(crate) fn xml_text(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::label;

    #[test]
    fn a_cut_label_is_never_another_name() {
        for (name, room, expected) in [
            ("it2", 3, "it2"),
            ("it22", 3, "…22"),
            ("item22", 5, "it…22"),
            ("potion", 3, "po…"),
            ("12345", 3, "12…"),
            ("12:L4", 3, "12:"),
            ("1:L4", 3, "1:…"),
        ] {
            assert_eq!(label(name, room), expected);
        }
    }
}
