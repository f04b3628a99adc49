//! `/` reaches the command line from anywhere, and Enter or Escape gives the focus back.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent};

fn key_on(event: &web_sys::Event) -> Option<(&KeyboardEvent, Element)> {
    Some((event.dyn_ref()?, event.target()?.dyn_into().ok()?))
}

/// `reach` puts the focus in the field whose id is `line`.
pub fn watch(line: &'static str, reach: impl Fn() + 'static) {
    let Some(document) = super::document() else { return };
    let came_from: Rc<RefCell<Option<HtmlElement>>> = Rc::default();
    EventListener::new_with_options(
        &document,
        "keydown",
        EventListenerOptions::enable_prevent_default(),
        {
            let came_from = came_from.clone();
            move |event| {
                let Some((key, target)) = key_on(event) else { return };
                let is_typing = target
                    .closest("input, textarea, select, dialog")
                    .is_ok_and(|field| field.is_some());
                if key.key() == "/" && !is_typing && !key.ctrl_key() && !key.meta_key() {
                    event.prevent_default();
                    reach();
                    came_from.replace(target.dyn_into().ok());
                }
            }
        },
    )
    .forget();
    EventListener::new(&document, "keyup", move |event| {
        let Some((key, target)) = key_on(event) else { return };
        let is_done = match key.key().as_str() {
            "Enter" => !target.has_attribute("aria-invalid"),
            other => other == "Escape",
        };
        if is_done && target.id() == line {
            came_from.take().iter().for_each(|element| drop(element.focus()));
        }
    })
    .forget();
}
