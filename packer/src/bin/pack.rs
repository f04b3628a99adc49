//! Packs standard input with LZMA, which leaves a fifth less of the page's WebAssembly than gzip does.

use std::io::{self, Read, Write};

use lzma_rust2::{LzmaOptions, LzmaWriter};

fn main() -> io::Result<()> {
    let mut module = Vec::new();
    io::stdin().read_to_end(&mut module)?;
    // WebAssembly is not aligned, so where a byte stands says nothing of it.
    let options = LzmaOptions { dict_size: 1 << 22, pb: 0, lc: 4, ..LzmaOptions::with_preset(9) };
    let mut packer = LzmaWriter::new_use_header(Vec::new(), &options, Some(module.len() as u64))?;
    packer.write_all(&module)?;
    io::stdout().write_all(&packer.finish()?)
}
