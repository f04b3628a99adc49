//! Gives each `@` name its saved roll.

mod names;
mod template;

pub use self::names::Lookup;
pub(crate) use self::template::Change;
pub use self::template::Template;
