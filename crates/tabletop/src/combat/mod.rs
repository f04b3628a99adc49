//! What the table, a round and a stat block all need to know of an attack.

mod damage_type;
mod rules;

pub(crate) use self::damage_type::{
    DamageType, PHYSICAL, PRECISION, is_known_type, take_phrase, take_qualities,
};

pub use self::rules::Rules;
pub(crate) use self::rules::{Defence, Degree, Portion};
