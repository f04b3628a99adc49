//! Text to syntax tree, with errors that carry spans. The grammar is atop `parser.rs`.

mod atoms;
mod cursor;
mod error;
mod labels;
pub(crate) mod limits;
mod modifiers;
mod outline;
mod parser;
mod short_form;
mod syntax;
pub(crate) mod vocabulary;

pub(crate) use cursor::{fold, is_letter, is_name_char};
pub use error::{Error, ErrorKind};
pub(crate) use error::{Result, Span, clipped, excerpt, splice};
pub(crate) use labels::tidy;
pub(crate) use modifiers::is_modifier_name;
pub(crate) use outline::outline;
pub(crate) use parser::{Context, parse, parse_change};
pub(crate) use syntax::*;
