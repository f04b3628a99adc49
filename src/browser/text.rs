//! Brings long strings into WebAssembly in one call. The usual bindings copy them a character at a time.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type TextEncoder;

    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;

    #[wasm_bindgen(method)]
    fn encode(this: &TextEncoder, text: &JsValue) -> Vec<u8>;
}

/// `None` unless it is a string.
pub(super) fn long_text(value: &JsValue) -> Option<String> {
    String::from_utf8(value.is_string().then(|| TextEncoder::new().encode(value))?).ok()
}
