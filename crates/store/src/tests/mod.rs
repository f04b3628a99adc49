//! The book's tests.

mod commands;
mod files;
mod links;
mod lists;
mod pastes;
mod releases;
mod storage;

use crate::command::Command;
use crate::document::{Book, Character, Edit, Entry, Salvaged, Section};
use crate::exchange::address::{Address, Figure, Measure, OddsLink, RollLink};
use crate::exchange::import::{Choices, Import, Source};
use crate::storage::{
    IfFull, KeyValueStore, Memory, Record, Refusal, Reversal, Storage, Store, Title, Trouble,
};

const FIXTURE: &str = include_str!("../../../../tests/fixtures/book-v1.json");

fn whole(text: &str) -> Book {
    let Salvaged::Whole(book) = Book::read(text) else { panic!("not whole: {text}") };
    book
}

fn save(name: &str, text: &str) -> Vec<Edit> {
    vec![Edit::put("1", Section::Rolls, Entry::roll(name, text))]
}

fn book_of(rolls: &[(&str, &str)]) -> Book {
    let mut book = Book::default();
    book.apply(&rolls.iter().flat_map(|(name, text)| save(name, text)).collect::<Vec<_>>());
    book
}

fn plan(book: &Book, text: &str, choices: &Choices) -> Result<Import, String> {
    book.plan_import(&Source::read(text)?, choices)
}

fn imported(mut book: Book, text: &str) -> (Book, Import) {
    let import = plan(&book, text, &Choices::default()).unwrap();
    book.apply(&import.edits);
    (book, import)
}

fn rolls(book: &Book) -> Vec<(&str, &str)> {
    book.characters[0]
        .entries(Section::Rolls)
        .iter()
        .map(|entry| (entry.name.as_str(), entry.text()))
        .collect()
}
