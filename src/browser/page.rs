//! The page as a whole: its root, title, theme and events.

use astragal_store::Theme;
use gloo_events::EventListener;
use web_sys::{Element, EventTarget, MediaQueryList, window};

use super::document;

const DARK: &str = "(prefers-color-scheme: dark)";

/// As the style sheets have it.
const DESK: &str = "(min-width: 900px)";

#[derive(Clone, Copy)]
pub enum Happening {
    /// By a link, or by Back or Forward.
    AddressChanged,
    /// Another tab may have written to storage.
    StorageChanged,
    UpdateReady,
    ScreenChanged,
}

pub fn root() -> Option<Element> {
    document()?.get_element_by_id("app")
}

fn media(query: &str) -> Option<MediaQueryList> {
    window()?.match_media(query).ok()?
}

fn matches(query: &str) -> bool {
    media(query).is_some_and(|media| media.matches())
}

pub fn prefers_dark() -> bool {
    matches(DARK)
}

pub fn is_desk() -> bool {
    matches(DESK)
}

pub fn has_mouse() -> bool {
    matches("(pointer: fine)")
}

pub fn is_tall_phone() -> bool {
    matches("(min-height: 820px) and (max-width: 899px)")
}

/// `None` unless this is an iPhone or an iPad. Safari on a Mac has `standalone` too, but no touch screen.
pub fn is_on_home_screen() -> Option<bool> {
    let navigator =
        Some(window()?.navigator()).filter(|navigator| navigator.max_touch_points() > 0)?;
    js_sys::Reflect::get(&navigator, &"standalone".into()).ok()?.as_bool()
}

/// Tells `happened` of each event, for as long as the page lives.
pub fn watch(happened: impl Fn(Happening) + Clone + 'static) {
    let Some(window) = window() else { return };
    let listen = |target: &EventTarget, event: &'static str, happening| {
        let happened = happened.clone();
        EventListener::new(target, event, move |_| happened(happening)).forget();
    };
    listen(&window, "popstate", Happening::AddressChanged);
    listen(&window, "storage", Happening::StorageChanged);
    listen(&window, "pageshow", Happening::StorageChanged);
    listen(&window, "astragal-update-ready", Happening::UpdateReady);
    for query in [DARK, DESK].into_iter().filter_map(media) {
        listen(&query, "change", Happening::ScreenChanged);
    }
}

pub fn set_title(title: &str) {
    if let Some(document) = document().filter(|document| document.title() != title) {
        document.set_title(title);
    }
}

pub fn set_theme(theme: Theme) {
    let name = theme.into();
    let root = document().and_then(|document| document.document_element());
    if let Some(root) =
        root.filter(|root| root.get_attribute("data-theme").as_deref() != Some(name))
    {
        drop(root.set_attribute("data-theme", name));
    }
}

/// Tells `assets/start.js` to let the new version in.
pub fn apply_update() {
    if let Some((window, event)) = window().zip(web_sys::Event::new("astragal-apply-update").ok()) {
        drop(window.dispatch_event(&event));
    }
}
