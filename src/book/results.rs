//! Keeps the history and each saved roll's last result, as far as there is room.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::document::{Book, Section};
use super::edit::Edit;
use super::history::History;
use super::shelf::{HISTORY_KEY, LAST_KEY, Shelves, Watched};

/// The last totals of saved rolls, by character and name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LastResults(BTreeMap<String, String>);

impl LastResults {
    fn place(character: &str, key: &str) -> String {
        format!("{character}/{key}")
    }

    pub fn get(&self, character: &str, key: &str) -> Option<&str> {
        self.0.get(&Self::place(character, key)).map(String::as_str)
    }

    pub(super) fn set(&mut self, character: &str, key: &str, totals: String) {
        self.0.insert(Self::place(character, key), totals);
    }

    /// Takes out, and gives, those that no longer speak for their rolls once `edits` are made on `book`.
    /// A roll that is only renamed keeps its own.
    pub(super) fn follow(&mut self, edits: &[Edit], book: &Book) -> Self {
        let mut outdated = Self::default();
        for edit in edits {
            let Edit::Entry { character, section: Section::Rolls, key, entry, .. } = edit else {
                continue;
            };
            let Some(totals) = self.0.remove(&Self::place(character, key)) else { continue };
            let old = book.find(character, Section::Rolls, key);
            match entry.as_ref().filter(|new| old.is_some_and(|old| old.text() == new.text())) {
                Some(renamed) => self.set(character, &renamed.key, totals),
                None => outdated.set(character, key, totals),
            }
        }
        outdated
    }

    pub(super) fn restore(&mut self, outdated: &Self) {
        self.0.extend(outdated.0.clone());
    }
}

pub(crate) struct Results {
    pub history: Rc<History>,
    pub last: Rc<LastResults>,
    /// Whether the shelf had room for all of them.
    pub(super) are_kept: bool,
    stored_history: Watched,
    stored_last: Watched,
}

impl Results {
    pub(super) fn new() -> Self {
        Self {
            history: Rc::default(),
            last: Rc::default(),
            are_kept: true,
            stored_history: Watched::new(HISTORY_KEY),
            stored_last: Watched::new(LAST_KEY),
        }
    }

    pub(super) fn refresh(&mut self, shelves: &Shelves, book: &Book) {
        if self.stored_history.has_changed(shelves) {
            let text = self.stored_history.seen.as_deref().unwrap_or("");
            self.history = Rc::new(History::read(text, book));
        }
        if self.stored_last.has_changed(shelves) {
            let text = self.stored_last.seen.as_deref().unwrap_or("");
            self.last = Rc::new(LastResults(serde_json::from_str(text).unwrap_or_default()));
        }
    }

    /// Notes that they may have given way on the shelf, which is no news of another tab.
    pub(super) fn look_again(&mut self, shelves: &Shelves) {
        self.stored_history.has_changed(shelves);
        self.stored_last.has_changed(shelves);
    }

    /// Where the whole history does not fit, its newest rows are written.
    pub(super) fn write(&mut self, shelves: &Shelves) {
        let rows = Rc::make_mut(&mut self.history).trim();
        let last = serde_json::to_string(&self.last.0).unwrap_or_default();
        self.are_kept = self.stored_last.write(shelves, last);
        let mut count = rows.len();
        while !self.stored_history.write(shelves, format!("[{}]", rows[..count].join(","))) {
            self.are_kept = false;
            count /= 2;
            if count == 0 {
                break;
            }
        }
    }
}
