//! Columns of weights, as whole numbers or as floats. They know nothing of dice.

mod floats;
pub mod limbs;
mod table;
mod whole;

pub use self::floats::Floats;
pub(crate) use self::table::EvenDie;
pub use self::table::{Weight, WeightTable};
pub(crate) use self::whole::{Wholes, ratio, scaled_float};
