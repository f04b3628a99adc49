//! Which writes the stored book descends from, so that a tab can tell that its own was written over.
//!
//! Each tab reads storage through a cache that hears of other tabs' writes a moment late, even under
//! a lock. So two tabs can both write on top of one book, and the loser must make its edits again.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::conditional_edit::Guarded;

const MOST_NAMED: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lineage {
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
    pub lineage: Lineage,
}

struct OwnWrite {
    id: u64,
    /// How many writes came before it.
    place: u64,
    edits: Guarded,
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

impl Lineage {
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

/// What a tab must do about the book and the lineage that it finds stored.
pub(crate) enum Finding {
    Nothing,
    /// Its book won, but the other tab's lineage did.
    WrongLineage,
    /// Another tab's book is here, and its lineage is not, or not yet.
    Untraced,
    Lost(Vec<Guarded>),
}

impl OwnWrites {
    pub fn is_empty(&self) -> bool {
        self.writes.is_empty()
    }

    /// Notes the write that `lineage` ends with.
    pub fn add(&mut self, lineage: Lineage, edits: Guarded) {
        let Some((&id, before)) = lineage.writes.split_last() else { return };
        let place = lineage.earlier.saturating_add(before.len() as u64);
        self.writes.push(OwnWrite { id, place, edits });
        self.writes.drain(..self.writes.len().saturating_sub(MOST_NAMED));
        self.lineage = lineage;
    }

    /// The lineage to build on, for a write over `book`. One that speaks of another book would claim too much.
    pub fn base(&self, book: Fingerprint, stored: Lineage) -> Lineage {
        [stored, self.lineage.clone()]
            .into_iter()
            .find(|lineage| lineage.book == book)
            .unwrap_or_default()
    }

    pub fn compare(&mut self, book: Fingerprint, lineage: &Lineage) -> Finding {
        if book != lineage.book {
            return if book == self.lineage.book {
                Finding::WrongLineage
            } else {
                Finding::Untraced
            };
        }
        if *lineage == self.lineage {
            return Finding::Nothing;
        }
        let is_lost = |write: &OwnWrite| {
            write.place >= lineage.earlier && !lineage.writes.contains(&write.id)
        };
        Finding::Lost(self.writes.drain(..).filter(is_lost).map(|write| write.edits).collect())
    }

    pub fn take_all(&mut self) -> Vec<Guarded> {
        self.writes.drain(..).map(|write| write.edits).collect()
    }
}
