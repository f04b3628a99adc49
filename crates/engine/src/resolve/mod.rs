//! Gives each `@` name its saved roll, and each ask its answer.

mod asks;
mod names;

pub(crate) use self::asks::{Asked, gather};
pub use self::names::Lookup;
pub(crate) use self::names::Names;
