//! Dice notation, from its text to its rolls and its odds. It knows no game and no browser.
//!
//! Programs use the crate `astragal`, which names the items here that they may rely on.

pub mod check;
pub mod notation;
pub mod odds;
pub mod read;
pub mod roll;

pub use check::{Answer, Ask, Hint, Line, Roll};
pub use notation::{Error, ErrorKind};
pub use odds::{Budget, Distribution, Method, OutcomeOdds};
pub use roll::{Outcome, RolledDie, Roller};
