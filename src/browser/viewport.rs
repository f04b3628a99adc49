//! Fits the page above an iPhone's keyboard, which covers the page instead of shrinking it.

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, window};

/// In CSS pixels. The browser's own bars come and go by less than this.
const LOWEST_KEYBOARD: f64 = 120.0;

fn fit() -> Option<()> {
    let window = window()?;
    let visible = window.visual_viewport()?;
    let root: HtmlElement = super::document()?.document_element()?.dyn_into().ok()?;
    // Zooming in shrinks what is visible too, and must not shrink the page.
    let height = visible.height() * visible.scale();
    let is_covered = f64::from(root.client_height()) - height > LOWEST_KEYBOARD;
    root.toggle_attribute_with_force("data-keyboard", is_covered).ok()?;
    if !is_covered {
        return root.style().remove_property("--visible-height").ok().map(drop);
    }
    if visible.scale() < 1.01 {
        // Safari has scrolled the field into sight, which the page now does by itself.
        window.scroll_to_with_x_and_y(0.0, 0.0);
    }
    root.style().set_property("--visible-height", &format!("{height}px")).ok()
}

pub fn follow() {
    let Some(visible) = window().and_then(|window| window.visual_viewport()) else { return };
    for event in ["resize", "scroll"] {
        EventListener::new(&visible, event, |_| fit().unwrap_or(())).forget();
    }
}
