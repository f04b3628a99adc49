//! The stated limits, and the errors that name them.

use crate::{Error, ErrorKind, Result};

pub const TEXT: usize = 20_000;
pub const NESTING: usize = 32;
pub const MODIFIERS: usize = 32;
pub const DICE: f64 = 10_000.0;
pub const THROWS: f64 = 100_000.0;
pub const RESULTS: i64 = 1_000;
pub const NAMES: usize = 100;
pub const CASES: usize = 1_000;
pub const ASKS: usize = 20;
pub const CHOICES: usize = 100;
/// The ways that the rolled numbers in one term's modifiers can fall.
pub const VARIANTS: f64 = 1_000.0;
/// The dice that all the facts of a line look at.
pub const READS: f64 = 1_000_000.0;
pub const FACES: f64 = 1_000_000.0;
/// The largest whole number that JavaScript holds exactly.
pub const VALUE: i64 = (1 << 53) - 1;

pub fn past(message: &str) -> Error {
    Error::new(ErrorKind::Limit, message)
}

pub fn too_deep() -> Error {
    past("Brackets and `@` names can nest 32 deep at most.")
}

pub fn too_large() -> Error {
    past("This can pass the largest value allowed, about 9 million billion.")
}

/// `value`, if it is within the limit on values.
pub fn in_range(value: i128) -> Result<i64> {
    if value.abs() <= i128::from(VALUE) { Ok(value as i64) } else { Err(too_large()) }
}

pub fn too_long() -> Error {
    past("A line can be 20,000 characters at most, with its `@` names and dice written out.")
}

pub fn check_text(text: &str) -> Result<()> {
    if text.len() > TEXT
        && let Some((start, _)) = text.char_indices().nth(TEXT)
    {
        return Err(too_long().at(start..text.len()));
    }
    Ok(())
}

pub fn too_many_results() -> Error {
    past("One line can give 1,000 results at most.")
}

/// More hints on one line would bury the reading.
pub const HINTS: usize = 8;
