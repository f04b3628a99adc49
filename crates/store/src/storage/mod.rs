//! Keeps the document and the results in a key-value store that other tabs share.

mod conditional_edit;
mod history;
mod key_value;
mod memory;
mod preferences;
mod replay;
mod results;
mod store;
mod write_log;

pub use self::history::{History, Record, Title, brief};
#[cfg(test)]
pub(crate) use self::key_value::{BOOK_KEY, HISTORY_KEY, WRITE_LOG_KEY};
pub use self::key_value::{KeyValueStore, Storage};
pub use self::memory::Memory;
pub use self::preferences::Preferences;
pub use self::replay::Replay;
pub use self::results::LastResults;
pub use self::store::{IfFull, Refusal, Reversal, Store, Trouble};
