//! What the table, a round and a stat block all need to know of an attack.

mod damage_type;

pub(crate) use self::damage_type::{
    DamageType, PHYSICAL, PRECISION, is_known_type, take_phrase, take_qualities,
};
