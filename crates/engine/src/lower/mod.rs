//! Syntax tree to checked tree: fills in defaults, and refuses what cannot be rolled.

mod arithmetic;
mod cases;
mod conditions;
mod dice;
mod expr;
mod facts;
mod labels;
mod lets;
mod line;
mod lone_member;
mod scope;
mod template;

pub(crate) use self::arithmetic::{Division, decimal};
pub use self::cases::runs;
pub(crate) use self::expr::Lowering;
pub use self::scope::Foresight;
pub(crate) use self::scope::{Name, Scope};

pub use self::template::Template;
