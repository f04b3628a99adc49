//! Keeps the history and each saved roll's last result, as far as there is room.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use super::history::{History, Record};
use super::key_value::{CLEARED_KEY, HISTORY_KEY, LAST_KEY, Storage, Watched};
use crate::document::{Book, Edit, Section};

/// The last totals of saved rolls, by character and name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LastResults(BTreeMap<String, String>);

impl LastResults {
    fn place(character: &str, key: &str) -> String {
        format!("{character}/{key}")
    }

    pub fn get(&self, character: &str, key: &str) -> Option<&str> {
        self.0.get(&Self::place(character, key)).map(String::as_str)
    }

    pub(crate) fn set(&mut self, character: &str, key: &str, totals: String) {
        self.0.insert(Self::place(character, key), totals);
    }

    /// Takes out, and gives, those that no longer speak for their rolls once `edits` are made on `book`.
    /// A roll that is only renamed keeps its own.
    pub(crate) fn follow(&mut self, edits: &[Edit], book: &Book) -> Self {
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

pub struct Results {
    pub history: Rc<History>,
    pub last: Rc<LastResults>,
    /// Whether the key-value store had room for all of them.
    pub(super) are_kept: bool,
    stored_history: Watched,
    stored_last: Watched,
    cleared: Watched,
    /// This tab's newest rows, oldest first, until another tab is seen to have kept them.
    unconfirmed: Vec<Rc<Record>>,
}

/// More rows than this are not rolled in the moment that another tab's view of storage lags.
const MOST_UNCONFIRMED: usize = 50;

impl Results {
    pub(crate) fn new() -> Self {
        Self {
            history: Rc::default(),
            last: Rc::default(),
            are_kept: true,
            stored_history: Watched::new(HISTORY_KEY),
            stored_last: Watched::new(LAST_KEY),
            cleared: Watched::new(CLEARED_KEY),
            unconfirmed: Vec::new(),
        }
    }

    pub(crate) fn refresh(&mut self, storage: &Storage, book: &Book) {
        if self.cleared.has_changed(storage) {
            self.unconfirmed.clear();
        }
        let before = self.history.clone();
        if self.stored_history.has_changed(storage) {
            let text = self.stored_history.seen.as_deref().unwrap_or("");
            self.history = Rc::new(History::read(text, book));
        }
        if self.stored_last.has_changed(storage) {
            let text = self.stored_last.seen.as_deref().unwrap_or("");
            self.last = Rc::new(LastResults(serde_json::from_str(text).unwrap_or_default()));
        }
        if !Rc::ptr_eq(&before, &self.history) && self.restore_lost_rows(&before) {
            self.write(storage);
        }
    }

    /// Puts a row first, or in place of the one that it `replaces`.
    pub(crate) fn add(&mut self, record: Rc<Record>, replaces: Option<&Record>) {
        self.unconfirmed.retain(|own| replaces != Some(own));
        self.unconfirmed.drain(..self.unconfirmed.len().saturating_sub(MOST_UNCONFIRMED));
        self.unconfirmed.push(record.clone());
        let rows = &mut Rc::make_mut(&mut self.history).records;
        match replaces.and_then(|old| rows.iter_mut().find(|row| ***row == *old)) {
            Some(row) => *row = record,
            None => rows.insert(0, record),
        }
    }

    /// Tells the other tabs that rows which are missing from now on are not lost. `mark` is a new number.
    pub(super) fn note_clearing(&mut self, storage: &Storage, mark: u64) {
        self.unconfirmed.clear();
        self.cleared.write(storage, mark.to_string());
    }

    /// Brings back this tab's rows that another has written over, and tells whether there were any.
    fn restore_lost_rows(&mut self, before: &History) -> bool {
        let rows = &mut Rc::make_mut(&mut self.history).records;
        // With none of the older rows left, these have fallen off the end, or given way for room.
        let mut older =
            before.records.iter().filter(|row| !self.unconfirmed.contains(row)).peekable();
        if rows.is_empty() || (older.peek().is_some() && !older.any(|row| rows.contains(row))) {
            self.unconfirmed.clear();
        }
        self.unconfirmed.retain(|own| !rows.contains(own));
        for own in &self.unconfirmed {
            match rows.iter_mut().find(|row| row.id.is_some() && row.id == own.id) {
                Some(stale) => *stale = own.clone(),
                None => rows.insert(0, own.clone()),
            }
        }
        !self.unconfirmed.is_empty()
    }

    /// The characters that any result is kept for.
    pub fn character_ids(&self) -> HashSet<String> {
        let of_rows = self.history.records.iter().filter_map(|row| row.character.as_deref());
        let of_cards = self.last.0.keys().filter_map(|place| Some(place.split_once('/')?.0));
        of_rows.chain(of_cards).map(str::to_owned).collect()
    }

    /// Notes that they may have given way in the key-value store, which is no news of another tab.
    pub(super) fn look_again(&mut self, storage: &Storage) {
        self.stored_history.has_changed(storage);
        self.stored_last.has_changed(storage);
    }

    /// Where the whole history does not fit, its newest rows are written.
    pub(crate) fn write(&mut self, storage: &Storage) {
        let rows = Rc::make_mut(&mut self.history).trim();
        let last = serde_json::to_string(&self.last.0).unwrap_or_default();
        self.are_kept = self.stored_last.write(storage, last);
        let mut count = rows.len();
        while !self.stored_history.write(storage, format!("[{}]", rows[..count].join(","))) {
            self.are_kept = false;
            count /= 2;
            if count == 0 {
                break;
            }
        }
    }
}
