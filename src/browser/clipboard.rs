//! The clipboard.

use wasm_bindgen_futures::JsFuture;

/// Resolves to whether it was copied. The copy starts at once, as Safari allows it only during a tap.
pub fn copy(text: &str) -> impl Future<Output = bool> + use<> {
    let copying =
        super::navigator_with("clipboard").map(|navigator| navigator.clipboard().write_text(text));
    async {
        match copying {
            Some(copying) => JsFuture::from(copying).await.is_ok(),
            None => false,
        }
    }
}
