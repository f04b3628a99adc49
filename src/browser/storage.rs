//! localStorage and sessionStorage, as key-value stores.

use std::cell::RefCell;

use astragal_store::{KeyValueStore, Storage};
use gloo_storage::{LocalStorage, SessionStorage};
use wasm_bindgen::prelude::{JsCast, JsValue, wasm_bindgen};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::window;

/// Shorter texts are converted afresh each time.
const LONG: usize = 200_000;

#[wasm_bindgen]
extern "C" {
    /// `Storage`, for text that is a JavaScript string already.
    type Items;

    #[wasm_bindgen(method, catch, js_name = setItem)]
    fn set_item(this: &Items, key: &str, text: &JsValue) -> Result<(), JsValue>;
}

struct WebStorage {
    storage: web_sys::Storage,
    /// The last long text in both its forms. Comparing it is far quicker than converting it.
    last_long: RefCell<(JsValue, Option<String>)>,
}

impl WebStorage {
    fn remember(&self, stored: JsValue, text: &str) {
        if text.len() >= LONG {
            self.last_long.replace((stored, Some(text.to_owned())));
        }
    }
}

impl KeyValueStore for WebStorage {
    fn get(&self, key: &str) -> Option<String> {
        let stored = js_sys::Reflect::get(&self.storage, &key.into()).ok()?;
        if self.last_long.borrow().0 == stored {
            return self.last_long.borrow().1.clone();
        }
        super::text::long_text(&stored).inspect(|text| self.remember(stored, text))
    }

    fn set(&self, key: &str, text: &str) -> bool {
        let stored = JsValue::from(text);
        let is_set = self.storage.unchecked_ref::<Items>().set_item(key, &stored).is_ok();
        self.remember(stored, text);
        is_set
    }

    fn remove(&self, key: &str) {
        drop(self.storage.remove_item(key));
    }
}

/// `offered` is asked first, since gloo throws where the browser blocks storage. Texts go through its
/// raw handle, so that a damaged one is kept just as it is.
fn usable<Area: gloo_storage::Storage>(
    offered: Result<Option<web_sys::Storage>, JsValue>,
) -> Option<Box<dyn KeyValueStore>> {
    let storage = offered.ok()?.map(|_| Area::raw())?;
    storage.get_item("").ok()?;
    Some(Box::new(WebStorage { storage, last_long: RefCell::default() }))
}

pub fn storage() -> Storage {
    let storage = window().map(|window| Storage {
        shared: usable::<LocalStorage>(window.local_storage()),
        own: usable::<SessionStorage>(window.session_storage()),
    });
    storage.unwrap_or_default()
}

/// Asks the browser not to evict what is stored.
pub fn persist() {
    if let Some(Ok(asked)) =
        super::navigator_with("storage").map(|navigator| navigator.storage().persist())
    {
        spawn_local(async { drop(JsFuture::from(asked).await) });
    }
}
