//! Edits for later, such as an Undo's, which are made only if they would destroy no work done since.

use std::cell::LazyCell;
use std::collections::HashSet;

use crate::document::{Book, Edit, Section};

/// A roll or build that uses an `@` name which is not saved.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Broken {
    character: String,
    section: Section,
    key: String,
}

#[derive(Clone, Debug)]
pub struct ConditionalEdit {
    pub(crate) edits: Vec<Edit>,
    /// What they are meant to replace, as the edits that would undo them.
    displaced: Vec<Edit>,
    /// What they may leave broken; `None` if they are not checked for that.
    may_break: Option<HashSet<Broken>>,
}

/// `undo` without what no work hangs on: positions, and characters with nothing in them.
fn substance(mut undo: Vec<Edit>) -> Vec<Edit> {
    undo.retain_mut(|edit| match edit {
        Edit::Entry { at, .. } => {
            *at = None;
            true
        }
        Edit::AddCharacter { character, at } => {
            *at = None;
            !character.is_blank()
        }
        Edit::RemoveIfBlank(_) => false,
        _ => true,
    });
    undo
}

impl Edit {
    fn removes_roll_name(&self) -> bool {
        matches!(self, Self::Entry { section: Section::Rolls, key, entry, .. }
            if entry.as_ref().is_none_or(|entry| entry.key != *key))
    }
}

impl Book {
    fn broken(&self) -> HashSet<Broken> {
        let mut broken = HashSet::new();
        for character in &self.characters {
            for (section, entry, _) in character.missing_names() {
                broken.insert(Broken {
                    character: character.id.clone(),
                    section,
                    key: entry.key.clone(),
                });
            }
        }
        broken
    }
}

impl ConditionalEdit {
    /// `edits` as they would be made on `book` now.
    pub(crate) fn new(edits: Vec<Edit>, book: &Book) -> Self {
        let mut after = book.clone();
        let displaced = substance(after.apply(&edits));
        let may_break = edits.iter().any(Edit::removes_roll_name).then(|| after.broken());
        Self { edits, displaced, may_break }
    }

    /// `edits` as they were made, when they gave `undo`.
    pub(crate) fn again(edits: Vec<Edit>, undo: Vec<Edit>) -> Self {
        Self { edits, displaced: substance(undo), may_break: None }
    }

    /// Whether on `book` they would replace just what they were meant to, and break nothing new.
    pub fn fits(&self, book: &Book) -> bool {
        let mut after = book.clone();
        if substance(after.apply(&self.edits)) != self.displaced {
            return false;
        }
        self.may_break.as_ref().is_none_or(|may_break| {
            let broken = after.broken();
            let before = LazyCell::new(|| book.broken());
            broken.iter().all(|each| may_break.contains(each) || before.contains(each))
        })
    }

    /// Whether they bring back something that was replaced or removed.
    pub fn restores_entry(&self) -> bool {
        self.edits.iter().any(|edit| matches!(edit, Edit::Entry { entry: Some(_), .. }))
    }
}
