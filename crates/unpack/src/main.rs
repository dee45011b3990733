//! Unpacks LZMA from standard input to standard output, in the static site's worker.
//!
//! LZMA makes the solver nearly a third smaller than gzip does, which is the best format that every
//! browser can unpack by itself. It also stays that small on a host that compresses nothing.

use std::io::{self, BufWriter, Write};

/// Each write is a message to the page.
const CHUNK: usize = 1 << 19;

fn main() -> io::Result<()> {
    let mut reader = lzma_rust2::LzmaReader::new_mem_limit(io::stdin().lock(), u32::MAX, None)?;
    let mut writer = BufWriter::with_capacity(CHUNK, io::stdout().lock());
    io::copy(&mut reader, &mut writer).and_then(|_| writer.flush())
}
