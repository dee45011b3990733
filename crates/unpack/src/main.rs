//! Unpacks LZMA from standard input to standard output, in the static site's worker.
//!
//! The solver is nearly a third smaller so than under gzip, which is the best that every browser
//! reads by itself, and it is that small on a host that compresses nothing.

use std::io::{self, Read, Write};

fn main() -> io::Result<()> {
    let (mut packed, mut unpacked) = (Vec::new(), Vec::new());
    io::stdin().read_to_end(&mut packed)?;
    lzma_rust2::LzmaReader::new_mem_limit(&packed[..], u32::MAX, None)?
        .read_to_end(&mut unpacked)?;
    io::stdout().write_all(&unpacked).and_then(|()| io::stdout().flush())
}
