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
