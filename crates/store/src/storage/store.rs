//! Keeps the book in a key-value store that may be shared, full, damaged or missing.

use std::rc::Rc;

use astragal_engine::name_key;
use astragal_tabletop::play::Play;

use super::conditional_edit::ConditionalEdit;
use super::history::{History, Record};
use super::key_value::{
    BOOK_KEY, CHARACTER_KEY, DRAFT_KEY, KEYPAD_KEY, PREFERENCES_KEY, Storage, TABLE_KEY,
    WRITE_LOG_KEY, Watched,
};
use super::preferences::Preferences;
use super::replay::Replay;
use super::results::{LastResults, Results};
use super::write_log::{Finding, Fingerprint, OwnWrites, WriteLog};
use crate::document::{Book, Character, Edit, MOST_BYTES, MOST_ROLLS, RandomTable, Salvaged};

/// Why changes are only in memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    Blocked,
    Full,
    Newer,
    /// The stored book is damaged, and there is no room to set it aside.
    Stuck,
}

/// Why an edit was not made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    TooManyRolls,
    TooLarge,
    NoRoom,
    LaterWork,
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::TooManyRolls => "There is room for 2,000 saved rolls. Delete some first.",
            Self::TooLarge => "There is room for 2 MB of saved things. Delete some first.",
            Self::NoRoom => {
                "This browser's storage has no room for the import, so nothing was changed."
            }
            Self::LaterWork => "That would undo later work too, so nothing was changed.",
        })
    }
}

/// What takes one edit back.
#[derive(Clone, Debug)]
pub struct Reversal {
    pub edits: ConditionalEdit,
    last: LastResults,
}

/// What becomes of an edit that the key-value store has no room for.
#[derive(Clone, Copy, PartialEq)]
pub enum IfFull {
    KeepInMemory,
    Refuse,
}

pub struct Store {
    storage: Storage,
    stored: Watched,
    /// Of the text that was last seen stored, once it is needed.
    fingerprint: Option<Fingerprint>,
    pub book: Rc<Book>,
    pub results: Results,
    character: String,
    /// Edits that could not be written yet.
    unsaved: Vec<ConditionalEdit>,
    own_writes: OwnWrites,
    last_write_id: u64,
    pub trouble: Option<Trouble>,
    /// The raw text of a stored book that could not be read whole.
    pub unreadable: Option<Rc<str>>,
}

impl Store {
    /// `tab` is a number that no other open tab has.
    pub fn open(storage: Storage, tab: u32) -> Self {
        let own_choice = storage.own.as_ref().and_then(|own| own.get(CHARACTER_KEY));
        let mut store = Self {
            character: own_choice.or_else(|| storage.get(CHARACTER_KEY)).unwrap_or_default(),
            trouble: storage.shared.is_none().then_some(Trouble::Blocked),
            storage,
            stored: Watched::new(BOOK_KEY),
            fingerprint: None,
            book: Rc::default(),
            results: Results::new(),
            unsaved: Vec::new(),
            own_writes: OwnWrites::default(),
            last_write_id: u64::from(tab) << 32,
            unreadable: None,
        };
        store.refresh();
        store.pin_character();
        store
    }

    /// Takes in what other tabs have written.
    pub fn refresh(&mut self) {
        self.catch_up(false);
    }

    fn catch_up(&mut self, is_about_to_write: bool) {
        if self.stored.has_changed(&self.storage) {
            self.fingerprint = None;
            self.read_book();
        }
        self.results.refresh(&self.storage, &self.book);
        self.make_lost_edits_again(is_about_to_write);
    }

    fn read_book(&mut self) {
        let text = self.stored.seen.as_deref();
        self.trouble = self.trouble.filter(|trouble| *trouble == Trouble::Full);
        let mut is_mended = false;
        let mut book = match text.map(Book::read) {
            None => {
                self.own_writes = OwnWrites::default();
                Book::default()
            }
            Some(Salvaged::Whole(book)) => book,
            Some(Salvaged::Newer) => {
                self.trouble = Some(Trouble::Newer);
                self.unreadable = text.map(Rc::from);
                return;
            }
            Some(Salvaged::Damaged(readable, _)) => {
                is_mended = self.storage.set_aside(text.unwrap_or(""));
                self.trouble = (!is_mended).then_some(Trouble::Stuck);
                self.unreadable = text.map(Rc::from);
                readable
            }
        };
        for waiting in &self.unsaved {
            book.apply(&waiting.edits);
        }
        if is_mended {
            self.write(book.write());
        }
        self.set_book(book);
    }

    fn make_lost_edits_again(&mut self, is_about_to_write: bool) {
        if self.stored.seen.is_none() || self.own_writes.is_empty() {
            return;
        }
        let stored = self.fingerprint();
        let lost =
            match self.own_writes.compare(stored, &WriteLog::read(self.storage.get(WRITE_LOG_KEY)))
            {
                Finding::Lost(writes) => writes,
                // The next write hides what happened, so whatever looks lost is taken to be.
                Finding::Untraced if is_about_to_write => self.own_writes.take_all(),
                Finding::Nothing | Finding::Untraced => return,
                Finding::WrongWriteLog => {
                    self.storage.set(WRITE_LOG_KEY, &self.own_writes.write_log.write());
                    return;
                }
            };
        for lost in lost {
            if lost.fits(&self.book) {
                drop(self.commit(lost.edits, IfFull::KeepInMemory));
            }
        }
    }

    fn fingerprint(&mut self) -> Fingerprint {
        let text = self.stored.seen.as_deref().unwrap_or("");
        *self.fingerprint.get_or_insert_with(|| Fingerprint::of(text))
    }

    fn set_book(&mut self, book: Book) {
        self.book = Rc::new(book);
        if self.character != self.character().id {
            self.pin_character();
        }
    }

    /// Whether it is in the key-value store now, with every edit that was waiting.
    fn write(&mut self, text: String) -> bool {
        if !matches!(self.trouble, None | Some(Trouble::Full)) {
            return false;
        }
        let stored = WriteLog::read(self.storage.get(WRITE_LOG_KEY));
        let before = self.fingerprint();
        let write_log = self.own_writes.base(before, stored);
        if !self.storage.set_before_results(BOOK_KEY, &text) {
            self.trouble = Some(Trouble::Full);
            return false;
        }
        self.trouble = None;
        let id = self.next_id();
        self.stored.seen = Some(text);
        self.fingerprint = None;
        let write_log = write_log.then(id, self.fingerprint());
        let is_traced = self.storage.set(WRITE_LOG_KEY, &write_log.write());
        for edits in self.unsaved.drain(..).filter(|_| is_traced) {
            self.own_writes.add(write_log.clone(), edits);
        }
        true
    }

    fn commit(&mut self, edits: Vec<Edit>, if_full: IfFull) -> Result<Reversal, Refusal> {
        let mut book = Book::clone(&self.book);
        let undo = book.apply(&edits);
        let text = book.write();
        if book.roll_count() > MOST_ROLLS.max(self.book.roll_count()) {
            return Err(Refusal::TooManyRolls);
        }
        if text.len() > MOST_BYTES && text.len() > self.book.write().len() {
            return Err(Refusal::TooLarge);
        }
        let trouble_before = self.trouble;
        self.unsaved.push(ConditionalEdit::again(edits.clone(), undo.clone()));
        if self.write(text) {
            self.results.look_again(&self.storage);
        } else if if_full == IfFull::Refuse && self.trouble == Some(Trouble::Full) {
            self.unsaved.pop();
            self.trouble = trouble_before;
            return Err(Refusal::NoRoom);
        }
        let last = Rc::make_mut(&mut self.results.last).follow(&edits, &self.book);
        self.set_book(book);
        self.write_results();
        Ok(Reversal { edits: ConditionalEdit::new(undo, &self.book), last })
    }

    /// Makes the edits on the newest book.
    pub fn edit(&mut self, edits: Vec<Edit>, if_full: IfFull) -> Result<Reversal, Refusal> {
        self.catch_up(true);
        self.commit(edits, if_full)
    }

    /// Takes an edit back, and gives what takes that back in turn.
    pub fn reverse(&mut self, reversal: &Reversal) -> Result<Reversal, Refusal> {
        self.catch_up(true);
        if !reversal.edits.fits(&self.book) {
            return Err(Refusal::LaterWork);
        }
        let again = self.commit(reversal.edits.edits.clone(), IfFull::KeepInMemory)?;
        Rc::make_mut(&mut self.results.last).restore(&reversal.last);
        self.write_results();
        Ok(again)
    }

    /// Whether the results are all in the key-value store, and there is room for more.
    pub fn has_room(&self) -> bool {
        self.results.are_kept && self.storage.has_room()
    }

    /// Every damaged book that has been set aside.
    pub fn damaged_books(&self) -> Vec<String> {
        self.storage.damaged_books()
    }

    pub fn character(&self) -> &Rc<Character> {
        self.book.character(&self.character).unwrap_or(&self.book.characters[0])
    }

    /// For this tab, and for tabs that are opened later.
    pub fn choose_character(&mut self, id: &str) {
        id.clone_into(&mut self.character);
        self.pin_character();
        self.storage.set(CHARACTER_KEY, &self.character);
    }

    /// Keeps this tab on its character, whatever other tabs choose.
    fn pin_character(&mut self) {
        self.character = self.character().id.clone();
        if let Some(own) = &self.storage.own {
            own.set(CHARACTER_KEY, &self.character);
        }
    }

    /// A number that no other write and no other row has, in any tab.
    pub fn next_id(&mut self) -> u64 {
        self.last_write_id += 1;
        self.last_write_id
    }

    /// Notes rolls, oldest first, each with whether it is the result of a saved roll as saved.
    /// One that `replaces` a row of the history stands where that did.
    pub fn record(&mut self, records: Vec<(Rc<Record>, bool)>, replaces: Option<&Record>) {
        self.results.refresh(&self.storage, &self.book);
        for (record, is_saved) in records {
            if is_saved {
                let key = name_key(&record.title.name);
                Rc::make_mut(&mut self.results.last).set(
                    &self.character,
                    &key,
                    record.totals.clone(),
                );
            }
            self.results.add(record, replaces);
        }
        self.write_results();
    }

    /// Keeps what lies on this tab's table through a reload, or forgets it.
    pub fn keep_table(&self, lying: Option<(&Replay, &Record)>) {
        let Some(own) = &self.storage.own else { return };
        let text = lying.and_then(|(replay, record)| replay.write(record.json()));
        if !text.is_some_and(|text| own.set(TABLE_KEY, &text)) {
            own.remove(TABLE_KEY);
        }
    }

    /// What was kept, if it still comes to just the row that the history has for it.
    pub fn kept_table(&self) -> Option<(Replay, Play, Rc<Record>)> {
        let (replay, row) = Replay::read(&self.storage.own.as_ref()?.get(TABLE_KEY)?)?;
        let record =
            self.results.history.of(&self.character).find(|record| record.json() == row)?;
        let play = replay.play().ok()?;
        let again = Record::of(record.title.clone(), record.roll.clone(), &play, &self.character);
        (again.numbered(record.id) == **record).then(|| (replay, play, record.clone()))
    }

    /// Keeps a new table that is not saved yet, with its name, through a reload of this tab.
    pub fn keep_draft(&self, draft: Option<(&str, &RandomTable)>) {
        let Some(own) = &self.storage.own else { return };
        let text = draft.and_then(|draft| serde_json::to_string(&draft).ok());
        if !text.is_some_and(|text| own.set(DRAFT_KEY, &text)) {
            own.remove(DRAFT_KEY);
        }
    }

    pub fn kept_draft(&self) -> Option<(String, RandomTable)> {
        serde_json::from_str(&self.storage.own.as_ref()?.get(DRAFT_KEY)?).ok()
    }

    /// Whether the keypad was left open on this device, if it was ever touched.
    pub fn stored_preferences(&self) -> Option<Preferences> {
        serde_json::from_str(&self.storage.get(PREFERENCES_KEY)?).ok()
    }

    pub fn keep_preferences(&self, preferences: Preferences) {
        self.storage.set(PREFERENCES_KEY, &serde_json::json!(preferences).to_string());
    }

    pub fn is_keypad_open(&self) -> Option<bool> {
        self.storage.get(KEYPAD_KEY)?.parse().ok()
    }

    pub fn leave_keypad(&self, is_open: bool) {
        self.storage.set(KEYPAD_KEY, &is_open.to_string());
    }

    pub fn change_history(&mut self, change: impl FnOnce(&mut History)) {
        self.results.refresh(&self.storage, &self.book);
        let mark = self.next_id();
        self.results.note_clearing(&self.storage, mark);
        change(Rc::make_mut(&mut self.results.history));
        self.write_results();
    }

    fn write_results(&mut self) {
        if self.trouble.is_none() {
            self.results.write(&self.storage);
        } else {
            Rc::make_mut(&mut self.results.history).trim();
        }
    }
}
