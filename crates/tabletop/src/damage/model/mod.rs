//! A checked round, and the rules that it is played by.

mod chain;
mod hit_damage;
mod round;
mod rules;

pub(crate) use self::chain::{RollMode, Start, Turn};
pub(crate) use self::hit_damage::HitDamage;
pub use self::round::CheckedRound;
pub(crate) use self::round::{Attack, Buffs, Effect, Save};
pub use self::rules::Rules;
pub(crate) use self::rules::{Defence, Degree, Portion};
