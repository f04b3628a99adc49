//! Dice for tabletop games: every common notation, fair rolls, exact odds, damage per round and
//! Pendragon personalities.
//!
//! ```
//! use astragal::{Roll, Roller};
//!
//! let attack = Roll::parse("2d20h + 5")?;
//!
//! let outcome = attack.roll(&mut Roller::new()?)?;
//! println!("{outcome}"); // [17, ~6~] + 5 = 22
//!
//! let odds = attack.odds()?;
//! assert_eq!(odds.fraction(20..).as_deref(), Some("51/100"));
//! # Ok::<(), astragal::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | read one roll | [`Roll`] |
//! | read a line with parts, repeats or `@` names | [`Line`] |
//! | answer a roll's asks | [`Roll::parse_answered`], [`Ask`] |
//! | roll | [`Roll::roll`], [`Roller`] |
//! | get the odds | [`Roll::odds`], [`Distribution`], [`OutcomeOdds`] |
//! | work out damage | [`damage()`], [`Round`], [`quick_damage`] |
//! | roll a personality | [`traits()`] |
//!
//! With no features this is the engine alone. The features `app` and `js` build the page and the
//! JavaScript package, and add nothing that a program may rely on.

// Some of the engine's crate API has only the page or the package to call it.
#![cfg_attr(not(all(feature = "app", feature = "js")), allow(dead_code, unused_imports))]

// Imports point one way: notation ← check ← roll ← odds ← read ← play, damage, traits, games ← monsters ← book ← app, js.
#[cfg(feature = "app")]
mod app;
#[cfg(feature = "app")]
mod book;
mod check;
mod combat;
mod damage;
mod games;
#[cfg(feature = "js")]
mod js;
mod monsters;
mod notation;
mod odds;
mod play;
mod read;
mod roll;
mod traits;

#[cfg(feature = "app")]
#[doc(hidden)]
pub use app::start;
pub use check::{Answer, Ask, Hint, Line, Roll};
pub use damage::typed::{self as round, Round};
pub use damage::{AttackOdds, Damage, QuickDamage, damage, quick_damage};
pub use notation::{Error, ErrorKind};
pub use odds::{Budget, Distribution, Method, OutcomeOdds};
pub use roll::{Outcome, RolledDie, Roller};
pub use traits::{Pair, Sheet, traits};

#[cfg(all(fuzzing, feature = "app"))]
#[doc(hidden)]
pub use book::fuzzing;
