//! Text to syntax tree, with errors that carry spans. The grammar is atop `parser.rs`.

mod asks;
mod atoms;
mod calls;
mod cases;
mod conditions;
mod cursor;
mod error;
mod faces;
mod instructions;
mod labels;
mod leftovers;
pub mod limits;
mod macros;
mod modifiers;
mod notes;
mod other_tools;
mod outline;
mod parser;
mod rule_syntax;
mod short_form;

mod statements;
mod syntax;
pub mod vocabulary;

pub use cases::{escaped, needs_quotes};
pub use cursor::{fold, is_letter, is_name_char, name_key, near_name};
pub use error::{Error, ErrorKind};
pub use error::{Result, Span, clipped, excerpt, splice};
pub use labels::tidy;
pub use modifiers::is_modifier_name;
pub use outline::{Outline, Remark, outline, sum_outline, table_outline};
pub use parser::{Context, parse, parse_change};
pub use rule_syntax::*;
pub use syntax::*;
