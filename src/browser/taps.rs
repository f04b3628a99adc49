//! Keeps the second tap of a double tap off whatever the first one put under the finger.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::JsCast;
use web_sys::{Element, InputEvent, MouseEvent};

const MILLISECONDS: f64 = 500.0;
const PIXELS: i32 = 16;

struct Tap {
    time: f64,
    x: i32,
    y: i32,
    control: Element,
    /// As the control was marked when it was tapped, which the tap itself may change.
    is_once: bool,
}

impl Tap {
    /// `None` for a click that a key or a script made, or that is on no control.
    fn of(event: &MouseEvent) -> Option<Self> {
        let target: Element = event.target().filter(|_| event.detail() > 0)?.dyn_into().ok()?;
        let nearest = |selector| target.closest(selector).ok().flatten();
        let control = nearest("label").or_else(|| nearest("button, a, summary"))?;
        Some(Self {
            time: event.time_stamp(),
            x: event.client_x(),
            y: event.client_y(),
            is_once: control.closest("[data-once]").is_ok_and(|marked| marked.is_some()),
            control,
        })
    }

    /// A second tap on the same control counts, unless that control, or what holds it, is marked `data-once`.
    /// So does one on a neighbour, while the first control is still where it was tapped.
    fn is_stray_after(&self, first: &Self) -> bool {
        let is_double = self.time - first.time < MILLISECONDS
            && (self.x - first.x).abs().max((self.y - first.y).abs()) < PIXELS;
        if self.control == first.control {
            return is_double && first.is_once;
        }
        let under_first = || super::document()?.element_from_point(first.x as f32, first.y as f32);
        is_double && !under_first().is_some_and(|under| first.control.contains(Some(&under)))
    }
}

pub fn guard() {
    let Some(document) = super::document() else { return };
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    let last: Rc<RefCell<Option<Tap>>> = Rc::default();
    // Two taps with typing between them are no double tap.
    EventListener::new_with_options(&document, "input", options, {
        let last = last.clone();
        move |event| {
            let is_typing = event.dyn_ref::<InputEvent>().is_some();
            last.borrow_mut().take_if(|_| is_typing);
        }
    })
    .forget();
    let listener = EventListener::new_with_options(&document, "click", options, move |event| {
        let Some(tap) = event.dyn_ref().and_then(Tap::of) else { return };
        if last.borrow().as_ref().is_some_and(|first| tap.is_stray_after(first)) {
            event.prevent_default();
            event.stop_propagation();
        } else {
            last.replace(Some(tap));
        }
    });
    listener.forget();
}
