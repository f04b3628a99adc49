//! The key-value stores that things are kept on, and their keys.

pub(crate) const BOOK_KEY: &str = "astragal.book";
pub(crate) const WRITE_LOG_KEY: &str = "astragal.lineage";
pub(crate) const HISTORY_KEY: &str = "astragal.history";
/// It changes whenever rows are taken out of the history on purpose.
pub(crate) const CLEARED_KEY: &str = "astragal.cleared";
pub(crate) const LAST_KEY: &str = "astragal.last";
pub(crate) const CHARACTER_KEY: &str = "astragal.character";
pub(crate) const TABLE_KEY: &str = "astragal.table";
pub(crate) const DRAFT_KEY: &str = "astragal.draft";
pub(crate) const KEYPAD_KEY: &str = "astragal.keypad";
pub(crate) const PREFERENCES_KEY: &str = "astragal.preferences";
const PROBE_KEY: &str = "astragal.probe";
const DAMAGED_KEY: &str = "astragal.damaged";

pub trait KeyValueStore {
    fn get(&self, key: &str) -> Option<String>;
    /// Whether there was room.
    fn set(&self, key: &str, value: &str) -> bool;
    fn remove(&self, key: &str);
}

/// Either is missing where the browser blocks it.
#[derive(Default)]
pub struct Storage {
    /// What every tab sees.
    pub shared: Option<Box<dyn KeyValueStore>>,
    /// What this tab alone sees, through reloads.
    pub own: Option<Box<dyn KeyValueStore>>,
}

/// The keys for damaged books: an earlier one is never written over.
fn damaged_keys() -> impl Iterator<Item = String> {
    (1..100).map(|number| format!("{DAMAGED_KEY}.{number}"))
}

impl Storage {
    pub(crate) fn get(&self, key: &str) -> Option<String> {
        self.shared.as_ref()?.get(key)
    }

    pub(crate) fn set(&self, key: &str, text: &str) -> bool {
        self.shared.as_ref().is_some_and(|key_values| key_values.set(key, text))
    }

    /// Whether a row of the history would fit.
    pub(super) fn has_room(&self) -> bool {
        let fits = self.set(PROBE_KEY, &" ".repeat(100));
        self.shared.iter().for_each(|key_values| key_values.remove(PROBE_KEY));
        fits
    }

    /// History and last results give way, but only if that makes room.
    pub(super) fn set_before_results(&self, key: &str, text: &str) -> bool {
        let Some(key_values) = &self.shared else { return false };
        if key_values.set(key, text) {
            return true;
        }
        let results = [WRITE_LOG_KEY, HISTORY_KEY, LAST_KEY].map(|key| (key, key_values.get(key)));
        results.iter().for_each(|(key, _)| key_values.remove(key));
        let fits = key_values.set(key, text);
        for (key, kept) in results {
            if let Some(kept) = kept.filter(|_| !fits) {
                key_values.set(key, &kept);
            }
        }
        fits
    }

    /// Keeps a damaged book, and tells whether there was room.
    pub(super) fn set_aside(&self, text: &str) -> bool {
        let free = damaged_keys().find(|key| self.get(key).is_none_or(|kept| kept == text));
        free.is_some_and(|key| self.set_before_results(&key, text))
    }

    pub(crate) fn damaged_books(&self) -> Vec<String> {
        damaged_keys().map_while(|key| self.get(&key)).collect()
    }
}

/// One key of the shared key-value store, and the text that was last seen there.
pub(crate) struct Watched {
    pub key: &'static str,
    pub seen: Option<String>,
}

impl Watched {
    pub fn new(key: &'static str) -> Self {
        Self { key, seen: None }
    }

    /// Looks again, and tells whether the text has changed.
    pub fn has_changed(&mut self, storage: &Storage) -> bool {
        let text = storage.get(self.key);
        let has_changed = text != self.seen;
        self.seen = text;
        has_changed
    }

    /// Whether there was room.
    pub fn write(&mut self, storage: &Storage, text: String) -> bool {
        let is_written = self.seen.as_ref() == Some(&text) || storage.set(self.key, &text);
        if is_written {
            self.seen = Some(text);
        }
        is_written
    }
}
