//! The address bar, and the note that each entry of the browser's history keeps.

use wasm_bindgen::JsValue;
use web_sys::window;

pub fn hash() -> String {
    window().and_then(|window| window.location().hash().ok()).unwrap_or_default()
}

pub fn note() -> Option<String> {
    window()?.history().ok()?.state().ok()?.as_string()
}

/// The page's whole URL with another hash.
pub fn link(hash: &str) -> String {
    let url = window().and_then(|window| window.location().href().ok()).unwrap_or_default();
    format!("{}{hash}", url.split('#').next().unwrap_or(""))
}

pub fn set(hash: &str, note: &str, new_entry: bool) {
    let Some(history) = window().and_then(|window| window.history().ok()) else { return };
    let note = JsValue::from(note);
    drop(if new_entry {
        history.push_state_with_url(&note, "", Some(hash))
    } else {
        history.replace_state_with_url(&note, "", Some(hash))
    });
}

pub fn go_back() {
    if let Some(history) = window().and_then(|window| window.history().ok()) {
        drop(history.back());
    }
}
