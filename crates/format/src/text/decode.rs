//! From bytes, as any system saves them, to plain text.

use std::io::{self, Read};

use encoding_rs::{UTF_8, WINDOWS_1252};
use flate2::bufread::GzDecoder;
use tilewright_model::Error;

use super::source::{Origin, Source};
use crate::Result;

/// The most bytes that a puzzle file may have, after decompression.
pub const MAX_INPUT_BYTES: usize = 64 << 20;

const GZIP: &[u8] = &[0x1f, 0x8b];

/// Unpacks all, or just enough for [`decode`] to refuse the input as too long. As with zlib, whatever
/// follows the last member is passed over, such as the line break that a download has added.
fn gunzip(mut packed: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while packed.starts_with(GZIP) && bytes.len() <= MAX_INPUT_BYTES {
        let room = (MAX_INPUT_BYTES + 1 - bytes.len()) as u64;
        GzDecoder::new(&mut packed).take(room).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Undoes gzip, a byte-order mark, CR line ends and a Markdown fence. Text is UTF-8, UTF-16 with
/// its mark, or else Windows-1252.
pub fn decode(name: &str, bytes: &[u8]) -> Result<Source> {
    let refuse =
        |cause: &str| -> Error { Source::new(name, String::new(), Origin::Unicode).refuse(cause) };
    let unpacked;
    let mut bytes = bytes;
    if bytes.starts_with(GZIP) && bytes.len() <= MAX_INPUT_BYTES {
        unpacked = gunzip(bytes)
            .map_err(|error| refuse(&format!("the compressed file is damaged: {error}")))?;
        bytes = &unpacked;
    }
    if bytes.len() > MAX_INPUT_BYTES {
        return Err(refuse("the input is past the limit of 64 MiB"));
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return Err(refuse("this is a zip archive or a spreadsheet: save the board as CSV"));
    }
    // A byte-order mark overrides this choice.
    let assumed = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let (text, encoding, is_damaged) = assumed.decode(bytes);
    if is_damaged {
        return Err(refuse(&format!("the file is marked as {}, and is damaged", encoding.name())));
    }
    if text.contains('\0') {
        return Err(refuse(
            "this is not a text file, or its encoding is UTF-32, or UTF-16 without a byte-order \
             mark: save it as UTF-8",
        ));
    }
    let mut text = text.into_owned();
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    // DOS programs end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\u{1a}').len());
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    let origin = if encoding == WINDOWS_1252 { Origin::Legacy } else { Origin::Unicode };
    Ok(Source::new(name, without_fence(&text).unwrap_or(text), origin))
}

/// The inside of a code block copied from a forum, on the same lines.
fn without_fence(text: &str) -> Option<String> {
    let (above, fenced) = text.split_at(text.len() - text.trim_start().len());
    let (_language, rest) = fenced.strip_prefix("```")?.split_once('\n')?;
    let inside = rest.trim_end().strip_suffix("```")?.trim_end_matches(' ');
    Some(format!("{}\n{inside}", above.trim_end_matches(' ')))
}
