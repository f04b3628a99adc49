//! Keeps the document and the results in a key-value store that other tabs share.

mod conditional_edit;
mod history;
mod key_value;
mod memory;
mod replay;
mod results;
mod store;
mod write_log;

pub use self::history::{History, Record, Title, brief};
#[cfg(test)]
pub(crate) use self::key_value::{BOOK_KEY, HISTORY_KEY, LINEAGE_KEY};
pub use self::key_value::{Shelf, Shelves};
pub use self::memory::Memory;
pub use self::replay::Script;
pub use self::results::LastResults;
pub use self::store::{IfFull, Refusal, Reversal, Store, Trouble};
