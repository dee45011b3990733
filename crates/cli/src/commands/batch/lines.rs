//! A batch's input, cut into lines as it arrives.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use tilewright::MAX_INPUT_BYTES;

pub struct Line {
    /// From 1.
    pub number: usize,
    /// Cut off just past the limit on input.
    pub text: Vec<u8>,
}

/// The lines that hold something, up to the first error in reading.
pub fn of(source: impl Read) -> impl Iterator<Item = io::Result<Line>> {
    let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(source);
    let mut splitter = Splitter { source: BufReader::new(decoded), follows_return: false };
    let mut has_failed = false;
    let texts = std::iter::from_fn(move || {
        let text = if has_failed { None } else { splitter.next_line().transpose() };
        has_failed |= matches!(text, Some(Err(_)));
        text
    });
    let lines = texts.zip(1..).map(|(text, number)| Ok(Line { number, text: text? }));
    lines.filter(|line| !line.as_ref().is_ok_and(|line| is_filler(&line.text)))
}

/// An empty line, or a fence of a Markdown code block with its language.
fn is_filler(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let is_fence = line.starts_with(b"```") || line.starts_with(b"~~~");
    line.is_empty() || is_fence && !line.contains(&b'{')
}

/// Ends a line at LF, CR or CRLF. It never reads past a CR to see what follows, since the writer may
/// be waiting for that line's answer.
struct Splitter<R> {
    source: R,
    follows_return: bool,
}

impl<R: BufRead> Splitter<R> {
    fn next_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let bytes = match self.source.fill_buf() {
                Ok([]) => return Ok(Some(line).filter(|line| !line.is_empty())),
                Ok(bytes) => bytes,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            if std::mem::take(&mut self.follows_return) && bytes[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(bytes.len());
            line.extend_from_slice(&bytes[..length.min(MAX_INPUT_BYTES + 1 - line.len())]);
            self.follows_return = bytes.get(length) == Some(&b'\r');
            self.source.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(line));
            }
        }
    }
}
