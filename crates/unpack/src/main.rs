//! Unpacks LZMA from standard input to standard output, in the static site's worker.
//!
//! The solver is nearly a third smaller so than under gzip, which is the best that every browser
//! reads by itself, and it is that small on a host that compresses nothing.

use std::io::{self, BufWriter, Write};

/// Each write is a message to the page.
const CHUNK: usize = 1 << 19;

fn main() -> io::Result<()> {
    let mut reader = lzma_rust2::LzmaReader::new_mem_limit(io::stdin().lock(), u32::MAX, None)?;
    let mut writer = BufWriter::with_capacity(CHUNK, io::stdout().lock());
    io::copy(&mut reader, &mut writer).and_then(|_| writer.flush())
}
