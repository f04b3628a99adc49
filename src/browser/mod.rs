//! The only code that calls the browser. Each function does nothing where its service is missing.

pub mod canvas;
pub mod clipboard;
pub mod dom;
pub mod feedback;
pub mod files;
pub mod location;
pub mod page;
pub mod shortcut;
pub mod storage;
pub mod taps;
mod text;
pub mod viewport;
pub mod worker;

use js_sys::Reflect;
use web_sys::{Document, Navigator, window};

fn document() -> Option<Document> {
    window()?.document()
}

/// `navigator`, if it has `service`. Older browsers and insecure pages lack many.
fn navigator_with(service: &str) -> Option<Navigator> {
    let navigator = window()?.navigator();
    Reflect::get(&navigator, &service.into()).ok()?.is_truthy().then_some(navigator)
}

pub fn entropy() -> Option<[u8; 32]> {
    let mut entropy = [0; 32];
    getrandom::fill(&mut entropy).ok().map(|()| entropy)
}

/// In milliseconds.
pub fn now() -> f64 {
    js_sys::Date::now()
}

/// Does `work` in a turn of its own, once the browser has seen to what is waiting.
pub fn later(work: impl FnOnce() + 'static) {
    let work: Box<dyn FnOnce()> = Box::new(work);
    gloo_timers::callback::Timeout::new(0, work).forget();
}
