//! From bytes, as any system saves them, to plain text.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;
use tilewright_model::Error;

use super::Source;
use crate::Result;

/// The most input that is read, after decompression.
pub const MAX_INPUT_BYTES: usize = 64 << 20;

/// Reads to the end, or just far enough for [`decode`] to refuse the input as too long.
fn read_capped(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Undoes gzip, UTF-16, a byte-order mark, CR line ends and a Markdown fence. Text that is not
/// UTF-8 is Windows-1252.
pub fn decode(name: &str, bytes: &[u8]) -> Result<Source> {
    let refuse = |cause: &str| -> Error { Source::file(name, String::new()).refuse(cause) };
    let unpacked;
    let mut bytes = bytes;
    if bytes.starts_with(&[0x1f, 0x8b]) && bytes.len() <= MAX_INPUT_BYTES {
        unpacked = read_capped(MultiGzDecoder::new(bytes))
            .map_err(|error| refuse(&format!("the compressed file is damaged: {error}")))?;
        bytes = &unpacked;
    }
    if bytes.len() > MAX_INPUT_BYTES {
        return Err(refuse("the input is past the limit of 64 MiB"));
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return Err(refuse("this is a zip archive or a spreadsheet: save the board as CSV"));
    }
    let mut text = to_text(bytes)
        .filter(|text| !text.contains('\0'))
        .ok_or_else(|| refuse("this is not a text file, or its encoding is damaged"))?;
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    // DOS programs end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\u{1a}').len());
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    Ok(Source::file(name, without_fence(&text).unwrap_or(text)))
}

/// The inside of a code block copied from a forum, on the same lines.
fn without_fence(text: &str) -> Option<String> {
    let (above, fenced) = text.split_at(text.len() - text.trim_start().len());
    let (_language, rest) = fenced.strip_prefix("```")?.split_once('\n')?;
    let inside = rest.trim_end().strip_suffix("```")?.trim_end_matches(' ');
    Some(format!("{}\n{inside}", above.trim_end_matches(' ')))
}

fn to_text(bytes: &[u8]) -> Option<String> {
    match bytes {
        [0xff, 0xfe, ..] | [(1..), 0, ..] => from_utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, (1..), ..] => from_utf16(bytes, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, ..] => String::from_utf8(bytes.to_vec()).ok(),
        _ => Some(match str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => bytes.iter().map(|&byte| from_windows_1252(byte)).collect(),
        }),
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
}

fn from_windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    match byte {
        0x80..=0x9f => FROM_0X80.chars().nth(usize::from(byte - 0x80)).unwrap_or('?'),
        _ => char::from(byte),
    }
}
