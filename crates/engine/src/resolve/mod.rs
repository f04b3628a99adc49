//! Gives each `@` name its saved roll.

mod names;
mod template;

pub use self::names::Lookup;
pub use self::template::{Change, Template};
