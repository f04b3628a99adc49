//! Unpacks the page's WebAssembly, in the browser.
#![cfg(target_arch = "wasm32")]

use std::io::Read;

use lzma_rust2::LzmaReader;
use wasm_bindgen::prelude::wasm_bindgen;

/// `None` if `packed` is not what `pack` wrote.
#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let mut module = Vec::with_capacity(4 * packed.len());
    LzmaReader::new_mem_limit(packed, u32::MAX, None).ok()?.read_to_end(&mut module).ok()?;
    Some(module)
}
