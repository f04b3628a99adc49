//! A key-value store in memory, for the tests of this crate and of the page.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use super::key_value::{KeyValueStore, Storage};
use super::store::Store;

thread_local! {
    static TABS_OPENED: Cell<u32> = const { Cell::new(0) };
}

#[derive(Clone)]
pub struct Memory {
    items: Rc<RefCell<HashMap<String, String>>>,
    /// In bytes.
    pub room: Rc<Cell<usize>>,
}

impl Default for Memory {
    fn default() -> Self {
        Self { items: Rc::default(), room: Rc::new(Cell::new(5_000_000)) }
    }
}

impl KeyValueStore for Memory {
    fn get(&self, key: &str) -> Option<String> {
        self.items.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, value: &str) -> bool {
        let others: usize =
            self.items.borrow().iter().filter(|item| item.0 != key).map(|item| item.1.len()).sum();
        let fits = others + value.len() <= self.room.get();
        self.items.borrow_mut().extend(fits.then(|| (key.to_owned(), value.to_owned())));
        fits
    }

    fn remove(&self, key: &str) {
        self.items.borrow_mut().remove(key);
    }
}

impl Memory {
    /// Opens it in a new tab.
    pub fn open(&self) -> Store {
        self.open_in(&Self::default())
    }

    /// Opens it in the tab whose own key-value store is `tab`.
    pub fn open_in(&self, tab: &Self) -> Store {
        TABS_OPENED.set(TABS_OPENED.get() + 1);
        Store::open(
            Storage { shared: Some(Box::new(self.clone())), own: Some(Box::new(tab.clone())) },
            TABS_OPENED.get(),
        )
    }

    /// One that no longer follows it.
    pub fn copy(&self) -> Self {
        let copy = Self::default();
        copy.take_from(self);
        copy
    }

    pub fn take_from(&self, other: &Self) {
        self.items.borrow_mut().extend(other.items.borrow().clone());
    }
}
