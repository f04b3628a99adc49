//! What a user keeps: characters, saved rolls, builds, sheets and history; the commands on them;
//! and their forms as files and links. Nothing here knows of the browser.

pub mod command;
pub mod document;
pub mod exchange;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod spreadsheet;
pub mod storage;
#[cfg(test)]
mod tests;
