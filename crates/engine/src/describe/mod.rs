//! A checked roll in plain words.

mod expr;
mod pool;
mod sentences;

pub use self::expr::joined;
pub use self::sentences::sentences;
