//! Which writes the stored book descends from, so that a tab can tell that its own was written over.
//!
//! Each tab reads storage through a cache that hears of other tabs' writes a moment late, even under
//! a lock. So two tabs can both write on top of one book, and the loser must make its edits again.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::conditional_edit::ConditionalEdit;

const MOST_NAMED: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WriteLog {
    /// The book that this speaks of.
    book: Fingerprint,
    /// How many writes came before the ones that are named.
    earlier: u64,
    /// Oldest first.
    writes: Vec<u64>,
}

/// This tab's writes, until another tab is seen to have built on them.
#[derive(Default)]
pub(crate) struct OwnWrites {
    writes: Vec<OwnWrite>,
    /// As the last of them left it.
    pub write_log: WriteLog,
}

struct OwnWrite {
    id: u64,
    /// How many writes came before it.
    place: u64,
    edits: ConditionalEdit,
}

/// Stands for a book's text. It is stored, so every build must work it out alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(book: &str) -> Self {
        Self(xxh3_64(book.as_bytes()))
    }
}

impl WriteLog {
    pub fn read(text: Option<String>) -> Self {
        text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    pub fn write(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// With one more write, which made `book`.
    pub fn then(mut self, id: u64, book: Fingerprint) -> Self {
        self.book = book;
        self.writes.push(id);
        let unnamed = self.writes.len().saturating_sub(MOST_NAMED);
        self.writes.drain(..unnamed);
        self.earlier = self.earlier.saturating_add(unnamed as u64);
        self
    }
}

/// What a tab must do about the book and the write log that it finds stored.
pub(crate) enum Finding {
    Nothing,
    /// Its book won, but the other tab's write log did.
    WrongWriteLog,
    /// Another tab's book is here, and its write log is not, or not yet.
    Untraced,
    Lost(Vec<ConditionalEdit>),
}

impl OwnWrites {
    pub fn is_empty(&self) -> bool {
        self.writes.is_empty()
    }

    /// Notes the write that `write_log` ends with.
    pub fn add(&mut self, write_log: WriteLog, edits: ConditionalEdit) {
        let Some((&id, before)) = write_log.writes.split_last() else { return };
        let place = write_log.earlier.saturating_add(before.len() as u64);
        self.writes.push(OwnWrite { id, place, edits });
        self.writes.drain(..self.writes.len().saturating_sub(MOST_NAMED));
        self.write_log = write_log;
    }

    /// The write log to build on, for a write over `book`. One that speaks of another book would claim too much.
    pub fn base(&self, book: Fingerprint, stored: WriteLog) -> WriteLog {
        [stored, self.write_log.clone()]
            .into_iter()
            .find(|write_log| write_log.book == book)
            .unwrap_or_default()
    }

    pub fn compare(&mut self, book: Fingerprint, write_log: &WriteLog) -> Finding {
        if book != write_log.book {
            return if book == self.write_log.book {
                Finding::WrongWriteLog
            } else {
                Finding::Untraced
            };
        }
        if *write_log == self.write_log {
            return Finding::Nothing;
        }
        let is_lost = |write: &OwnWrite| {
            write.place >= write_log.earlier && !write_log.writes.contains(&write.id)
        };
        Finding::Lost(self.writes.drain(..).filter(is_lost).map(|write| write.edits).collect())
    }

    pub fn take_all(&mut self) -> Vec<ConditionalEdit> {
        self.writes.drain(..).map(|write| write.edits).collect()
    }
}
