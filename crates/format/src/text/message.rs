//! The wording of errors. Users' text is clipped, and cannot steer a terminal.

use unicode_width::UnicodeWidthStr;

/// The characters of a line that an error shows before and after the start of the place.
const SHOWN_BEFORE: usize = 50;
const SHOWN_AFTER: usize = 40;

/// Whether a character can steer a terminal, or turn round the text after it.
pub(crate) fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text with its control and direction characters spelled out.
pub(super) fn printable(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        match c {
            '\t' => safe.push(' '),
            _ if is_unsafe(c) => safe.extend(c.escape_default()),
            _ => safe.push(c),
        }
    }
    safe
}

/// A line that is cut in two at a place, clipped round it, and the carets to set beneath.
pub(super) fn excerpt(before: &str, rest: &str, marked_bytes: usize) -> (String, String) {
    let lead = match before.char_indices().nth_back(SHOWN_BEFORE) {
        Some((at, _)) => format!("…{}", printable(&before[at..])),
        None => printable(before),
    };
    let tail = clipped(rest);
    let marked = tail.char_indices().take_while(|&(at, _)| at < marked_bytes).map(|(_, c)| c);
    let carets = "^".repeat(printable(&marked.collect::<String>()).width().max(1));
    (format!("{lead}{}", printable(&tail)), " ".repeat(lead.width()) + &carets)
}

fn clipped(text: &str) -> String {
    match text.char_indices().nth(SHOWN_AFTER) {
        Some((at, _)) => format!("{}…", &text[..at]),
        None => text.to_owned(),
    }
}

/// A user's word, clipped and in backticks.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", clipped(text))
}

/// "a, b and c", with the given last word.
pub(crate) fn listed(items: impl IntoIterator<Item = String>, last_word: &str) -> String {
    match &items.into_iter().collect::<Vec<_>>()[..] {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., last] => format!("{} {last_word} {last}", first.join(", ")),
    }
}

/// The candidate that a mistyped word is closest to, if any is close.
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let word = clipped(word).to_lowercase();
    let scored = candidates.into_iter().map(|candidate| {
        let lower = candidate.to_lowercase();
        let closeness = strsim::normalized_damerau_levenshtein(&word, &lower);
        (closeness.max(strsim::jaro_winkler(&word, &lower) - 0.3), candidate)
    });
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.filter(|&(closeness, _)| closeness > 0.5).map(|(_, candidate)| candidate)
}
