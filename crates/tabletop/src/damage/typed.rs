//! A round as Rust values, for programs that would rather not write its JSON.
//!
//! Start from `new` or `default`, and set the fields that differ. `docs/damage.md` gives the rules.
//!
//! ```
//! use astragal::Roll;
//! use astragal::round::{After, Attack, Round, Trigger};
//!
//! let mut shortsword = Attack::new(Roll::parse("7")?, Roll::parse("1d6 + 4")?);
//! shortsword.count = 3;
//! shortsword.after.push(After::advantage(Trigger::Hit));
//! let mut round = Round::default();
//! round.target.ac = Some(15);
//! round.attacks.push(shortsword);
//! assert!((round.damage()?.total().mean() - 17.861_145_938).abs() < 1e-9);
//! # Ok::<(), astragal::Error>(())
//! ```

use std::collections::BTreeMap;

use astragal_engine::error::Error;
use astragal_engine::ir::Roll;
use serde::{Serialize, Serializer};

use super::Damage;
use super::spec::Gives;
pub use super::spec::{Fumble, Lasts, Mode, OnSuccess, Trigger, When};
pub use crate::combat::Rules;

fn as_text<S: Serializer>(roll: &Roll, serializer: S) -> Result<S::Ok, S::Error> {
    // The brackets keep a bonus that divides from being taken for several bonuses.
    let text = roll.unlabelled();
    serializer.serialize_str(&if text.contains('/') { format!("({text})") } else { text })
}

/// In JSON, the 8 of `deadly` is short for a d8. A roll's 8 is a number.
fn as_trait<S: Serializer>(roll: &Option<Roll>, serializer: S) -> Result<S::Ok, S::Error> {
    match roll {
        Some(roll) if !roll.node.has_dice() => {
            serializer.serialize_str(&format!("({})", roll.unlabelled()))
        }
        _ => as_text_if_any(roll, serializer),
    }
}

fn is_zero(number: &i64) -> bool {
    *number == 0
}

fn as_text_if_any<S: Serializer>(roll: &Option<Roll>, serializer: S) -> Result<S::Ok, S::Error> {
    match roll {
        Some(roll) => as_text(roll, serializer),
        None => serializer.serialize_none(),
    }
}

/// Attacks and saves against one target. It serialises as the JSON that [`damage`](crate::damage()) takes.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Round {
    /// Whose rules it follows.
    pub rules: Rules,
    /// What is attacked.
    pub target: Target,
    /// In the order that they are made.
    pub attacks: Vec<Attack>,
    /// Added to the first hit.
    pub first_hit: Vec<Part>,
    /// Added to the first crit, and multiplied by it.
    pub first_crit: Vec<Part>,
    /// Whether the first hit throws the weapon's dice twice, and keeps the higher.
    pub savage: bool,
    /// Damage that the target saves against.
    pub saves: Vec<Save>,
    /// What a natural 1 does.
    pub fumble: Fumble,
}

impl Round {
    /// Works it out. An error's [`field`](Error::field) points into its JSON.
    pub fn damage(&self) -> Result<Damage, Error> {
        super::damage_of(&serde_json::json!(self))
    }
}

/// What is attacked. Its defences name types of damage.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Target {
    /// Needed if the round has attacks.
    pub ac: Option<i64>,
    /// Its bonus to saves.
    #[serde(serialize_with = "as_text_if_any")]
    pub save: Option<Roll>,
    /// Its hit points.
    pub hp: Option<i64>,
    /// It takes none of these.
    pub immune: Vec<String>,
    /// It takes half of these.
    pub resist: Vec<String>,
    /// It takes more of these, as the rules say.
    pub vulnerable: Vec<String>,
    /// It takes so much more of each.
    pub weakness: BTreeMap<String, i64>,
    /// It takes so much less of each.
    pub reduce: BTreeMap<String, i64>,
}

/// One attack, or several that are alike.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Attack {
    /// Added to the d20.
    #[serde(serialize_with = "as_text")]
    pub bonus: Roll,
    /// What it deals.
    pub damage: Vec<Part>,
    /// How often it is made.
    pub count: u32,
    /// Added to the bonus for each further attack of `count`. 0 leaves it to the rules, which in Pathfinder 2 take 5.
    #[serde(skip_serializing_if = "is_zero")]
    pub step: i64,
    /// How its d20 is thrown.
    pub mode: Mode,
    /// Whether one d20 that shows 1 is thrown again.
    pub lucky: bool,
    /// The percentage of its attacks that do nothing at all. Between 0 and 1, it is a fraction.
    pub miss_chance: f64,
    /// The lowest natural roll that crits.
    pub crit_on: u32,
    /// A crit's multiplier, in 3.5 and Pathfinder 1.
    pub crit_times: u32,
    /// Dice that a crit adds, after it has multiplied.
    #[serde(serialize_with = "as_trait")]
    pub deadly: Option<Roll>,
    /// The die that the weapon's dice become on a crit, which also adds one.
    #[serde(serialize_with = "as_trait")]
    pub fatal: Option<Roll>,
    /// It is made only if an earlier attack had this result.
    pub only_after: Option<Trigger>,
    /// What it does for later attacks.
    pub after: Vec<After>,
}

impl Attack {
    /// One plain attack.
    pub fn new(bonus: Roll, damage: Roll) -> Self {
        Self {
            bonus,
            damage: vec![Part::new(damage)],
            count: 1,
            step: 0,
            mode: Mode::Normal,
            lucky: false,
            miss_chance: 0.0,
            crit_on: 20,
            crit_times: 2,
            deadly: None,
            fatal: None,
            only_after: None,
            after: Vec::new(),
        }
    }
}

/// What one result of an attack does for the attacks that follow.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct After {
    on: Trigger,
    gives: Gives,
    by: Option<i64>,
    /// Which attacks it is for.
    pub lasts: Lasts,
    /// The DC of a save that stops it.
    pub unless_save: Option<i64>,
}

impl After {
    /// Gives the next attack advantage.
    pub fn advantage(on: Trigger) -> Self {
        Self { on, gives: Gives::Advantage, by: None, lasts: Lasts::Next, unless_save: None }
    }

    /// Adds `by` to the AC, for the next attack.
    pub fn ac(on: Trigger, by: i64) -> Self {
        Self { gives: Gives::Ac, by: Some(by), ..Self::advantage(on) }
    }
}

/// Damage that the target saves against.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Save {
    /// What the save must reach.
    pub dc: i64,
    /// What a failed save takes.
    pub damage: Vec<Part>,
    /// How the target throws its d20.
    pub mode: Mode,
    /// What a successful save takes.
    pub on_success: OnSuccess,
}

impl Save {
    /// A save for half.
    pub fn new(dc: i64, damage: Roll) -> Self {
        Self {
            dc,
            damage: vec![Part::new(damage)],
            mode: Mode::Normal,
            on_success: OnSuccess::Half,
        }
    }
}

/// One part of a damage.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Part {
    /// Its labels are its types, as in `1d8 + 3 slashing`.
    #[serde(serialize_with = "as_text")]
    pub roll: Roll,
    /// `None` leaves it to the rules.
    pub when: Option<When>,
}

impl Part {
    /// Dealt when the rules say.
    pub fn new(roll: Roll) -> Self {
        Self { roll, when: None }
    }
}
