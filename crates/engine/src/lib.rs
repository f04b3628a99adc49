//! Dice notation, from its text to its rolls and its odds. It knows no game and no browser.
//!
//! Programs use the crate `astragal`, which names the items here that they may rely on.

pub mod analysis;
pub mod ast;
pub mod describe;
pub mod error;
mod hint;
mod hints;
pub mod ir;
pub mod limits;
pub mod lower;
pub mod odds;
pub mod parse;
pub mod print;
pub mod read;
pub mod resolve;
pub mod roll;
pub mod text;

pub use self::error::{Error, ErrorKind};
pub use self::hint::Hint;
pub use self::ir::{Answer, Ask, Line, Roll};
pub use self::odds::{Budget, Distribution, Method, OutcomeOdds};
pub use self::roll::{Outcome, RolledDie, Roller};
