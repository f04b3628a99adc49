//! What a user keeps: characters, saved rolls, builds, sheets and history; the commands on them;
//! and their forms as files and links. Nothing here knows of the browser.

mod address;
mod builds;
mod calls;
mod cards;
mod catalogue;
mod command;
mod command_fixes;
mod command_words;
mod counters;
mod document;
mod edit;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod guarded;
mod history;
pub mod import;
mod lineage;
mod memory;
mod names;
mod ranges;
mod reading;
mod replies;
mod results;
mod rolls;
mod saved_commands;
mod saves;
mod script;
mod sheets;
mod shelf;
mod starters;
mod store;
mod tables;
#[cfg(test)]
mod tests;

pub use address::{
    Address, Build, DamageLink, Figure, LARGEST_GROUP, LinkedAnswers, MOST_BUILDS, MOST_COMPARED,
    Measure, OddsLink, RollLink, TraitsLink,
};
pub use calls::Ready;
pub use cards::{Card, MOST_AC};
pub use catalogue::{Catalogue, Position};
pub use command::{Command, Understood};
pub use command_words::line_words;
pub use document::{Book, Character, Entry, FIRST_CHARACTER, Section, Theme};
pub use edit::Edit;
pub use history::{History, Record, Title, brief};
pub use memory::Memory;
pub use names::{
    can_be_referred_to, check_name, check_roll_name, filing_key, printable, reference,
};
pub use ranges::Totals;
pub use replies::Replies;
pub use results::LastResults;
pub use rolls::{labelled, written_out};
pub use script::Script;
pub use sheets::NamedSheet;
pub use shelf::{Shelf, Shelves};
pub use store::{IfFull, Refusal, Reversal, Store, Trouble};
pub use tables::{Checked, Pasted, Table, TableRow};
