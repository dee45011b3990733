//! The wording of errors. Users' text is clipped, and cannot steer a terminal.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// The characters of a user's word that a message quotes.
const QUOTED: usize = 40;
/// The characters of a line that an excerpt may show on each side of the start of a place.
const AROUND: usize = 120;
const EXCERPT_WIDTH: usize = 100;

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

/// A line that is cut in two at a place, with the first bytes of `rest` marked.
pub(super) fn excerpt(number: usize, before: &str, rest: &str, marked: usize) -> String {
    let before = &before[before.char_indices().nth_back(AROUND).map_or(0, |(at, _)| at)..];
    let rest = &rest[..rest.char_indices().nth(AROUND).map_or(rest.len(), |(at, _)| at)];
    let (marked, after) = rest.split_at(rest.ceil_char_boundary(marked.min(QUOTED)));
    let [before, marked, after] = [before, marked, after].map(printable);
    let place = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    let snippet = Snippet::source(before + &marked + &after).line_start(number);
    let group = Group::with_level(Level::ERROR).element(snippet.annotation(place));
    Renderer::plain().term_width(EXCERPT_WIDTH).render(&[group])
}

fn clipped(text: &str) -> String {
    match text.char_indices().nth(QUOTED) {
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
