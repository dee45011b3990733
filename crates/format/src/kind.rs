//! Telling the kinds of input apart.

use std::path::Path;

use crate::{Source, Syntax, table};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Keys(Syntax),
    BurrTools,
    Bare,
}

/// The text decides, and the file's name where the text leaves it open.
pub(crate) fn kind_of(file: &Source) -> Kind {
    let text = file.text().trim_start();
    let extension = Path::new(file.name()).extension().unwrap_or_default().to_ascii_lowercase();
    if ["<?xml", "<puzzle", "<!"].iter().any(|opening| text.starts_with(opening)) {
        Kind::BurrTools
    } else if crate::drawing::brackets::is_meant(text) {
        Kind::Bare
    } else if text.starts_with('{') || is_json_below_comments(text) {
        Kind::Keys(Syntax::Json)
    } else if extension == "toml" || looks_like_toml(text) {
        Kind::Keys(Syntax::Toml)
    } else if extension == "json" {
        Kind::Keys(Syntax::Json)
    } else if extension == "xmpuzzle" {
        Kind::BurrTools
    } else {
        Kind::Bare
    }
}

fn is_json_below_comments(text: &str) -> bool {
    let opens = |line: &str| line.trim_start().starts_with('{');
    (text.starts_with("//") || text.starts_with("/*")) && text.lines().any(opens)
}

/// One line that sets an unknown key could be the title of a drawing; two could not.
fn looks_like_toml(text: &str) -> bool {
    let mut keys = text.lines().filter_map(|line| {
        let line = line.trim_start();
        let (key, _) = match line.strip_prefix('[') {
            Some(header) => header.split_once(']')?,
            None => line.split_once('=').filter(|(_, value)| !value.starts_with('='))?,
        };
        let key = key.trim_matches(['[', ' ', '\t', '"', '\'']).split('.').next()?;
        let is_word = key.len() > 2 && key.bytes().all(|b| b.is_ascii_alphabetic() || b == b'_');
        is_word.then_some(key)
    });
    // `pieces = 12` is a likely title.
    let is_key = |word| word != "pieces" && table::TOP_KEYS.iter().any(|key| key.name == word);
    keys.next().is_some_and(|first| is_key(first) || keys.next().is_some())
}
