//! A checked roll in plain words.

mod expr;
mod pool;
mod sentences;

pub(crate) use self::expr::joined;
pub(crate) use self::sentences::sentences;
