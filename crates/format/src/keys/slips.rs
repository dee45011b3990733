//! Slips that TOML and JSON parsers report as something else, or one character late.

use std::ops::Range;

/// The place and the cause, if a likely slip explains the syntax error at this byte.
pub(super) fn near(text: &str, at: usize, is_json: bool) -> Option<(Range<usize>, String)> {
    let at = text.floor_char_boundary(at);
    let (before, rest) = text.split_at(at);
    let json = |span: Range<usize>, cause: &str| {
        is_json.then(|| (span, format!("not valid JSON: {cause}")))
    };
    let last = before.trim_end();
    let slip = if rest.starts_with(['}', ']']) && last.ends_with(',') {
        json(last.len() - 1..last.len(), "no comma may follow the last item; remove this one")
    } else if rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#') {
        json(at..at + 1, "JSON has no comments; remove this one, or write the puzzle in TOML")
    } else if rest.starts_with('\'') {
        json(at..at + 1, "text goes in double quotes")
    } else {
        None
    };
    slip.or_else(|| foreign_mark(text, at))
}

/// What a web page or a word processor has put in place of a space or a quote, at or just beside a byte.
fn foreign_mark(text: &str, at: usize) -> Option<(Range<usize>, String)> {
    let line = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let marks = text[line..].char_indices().map(|(offset, mark)| (line + offset, mark));
    let mut near = marks
        .take_while(|&(place, mark)| mark != '\n' && place < at + 16)
        .filter(|&(place, _)| place + 4 > at);
    near.find_map(|(place, mark)| {
        let (name, plain) = match mark {
            '\u{a0}' => ("a no-break space", "an ordinary space"),
            '\u{200b}' | '\u{feff}' => ("an invisible character", "nothing"),
            '“' | '”' | '„' | '‘' | '’' => ("a typographic quote", "`\"`"),
            _ if mark.is_whitespace() && !mark.is_ascii() => {
                ("an unusual space", "an ordinary space")
            }
            _ => return None,
        };
        let cause = format!(
            "this is {name} (U+{:04X}), as in copied text: put {plain} in its place",
            mark as u32
        );
        Some((place..place + mark.len_utf8(), cause))
    })
}
