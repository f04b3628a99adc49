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

use astragal_engine::{Error, Roll};
use serde::Serialize;

use super::Damage;
use super::spec::{
    AttackPlan, DamagePlan, EffectPlan, Gives, PartPlan, Plan, SavePlan, TargetPlan, Typed,
};
pub use super::spec::{Fumble, Lasts, Mode, OnSuccess, Trigger, When};
pub use crate::combat::Rules;

/// Attacks and saves against one target. It serialises as the JSON that [`damage`](crate::damage()) takes.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(into = "Plan")]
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
        let plan = Plan::from(self.clone());
        super::damage_of(&plan, &serde_json::json!(plan))
    }
}

/// What is attacked. Its defences name types of damage.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(into = "TargetPlan")]
#[non_exhaustive]
pub struct Target {
    /// Needed if the round has attacks.
    pub ac: Option<i64>,
    /// Its bonus to saves.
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
#[serde(into = "AttackPlan")]
#[non_exhaustive]
pub struct Attack {
    /// Added to the d20.
    pub bonus: Roll,
    /// What it deals.
    pub damage: Vec<Part>,
    /// How often it is made.
    pub count: u32,
    /// Added to the bonus for each further attack of `count`. 0 leaves it to the rules, which in Pathfinder 2 take 5.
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
    pub deadly: Option<Roll>,
    /// The die that the weapon's dice become on a crit, which also adds one.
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
#[serde(into = "EffectPlan")]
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
#[serde(into = "SavePlan")]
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
#[serde(into = "PartPlan")]
#[non_exhaustive]
pub struct Part {
    /// Its labels are its types, as in `1d8 + 3 slashing`.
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

/// Its text is for the round's JSON alone, where a bare `8` may be a d8, and `12/7` two bonuses.
fn checked(roll: Roll, may_be_die: bool) -> Typed {
    let text = roll.unlabelled();
    let is_unclear = text.contains('/') || (may_be_die && !roll.node.has_dice());
    Typed(if is_unclear { format!("({text})") } else { text }, Some(roll.node))
}

fn each<T: Into<P>, P>(items: Vec<T>) -> Vec<P> {
    items.into_iter().map(T::into).collect()
}

impl From<Round> for Plan {
    fn from(round: Round) -> Self {
        let Round { rules, savage, fumble, .. } = round;
        let [first_hit, first_crit] =
            [round.first_hit, round.first_crit].map(each).map(DamagePlan::of_parts);
        let (target, attacks, saves) =
            (round.target.into(), each(round.attacks), each(round.saves));
        Self {
            rules,
            target,
            attacks,
            first_hit,
            first_crit,
            savage,
            saves,
            fumble,
            ..Self::default()
        }
    }
}

impl From<Target> for TargetPlan {
    fn from(Target { ac, save, hp, immune, resist, vulnerable, weakness, reduce }: Target) -> Self {
        let amounts = [weakness, reduce]
            .map(|map| map.into_iter().map(|(kind, by)| (kind, by.into())).collect());
        let save = save.map(|save| checked(save, false)).unwrap_or_default();
        Self {
            ac: Typed::given(ac),
            save,
            hp: Typed::given(hp),
            ..Self::defended([immune, resist, vulnerable], amounts)
        }
    }
}

impl From<Attack> for AttackPlan {
    fn from(attack: Attack) -> Self {
        let dice = |roll: Option<Roll>| roll.map(|roll| checked(roll, true)).unwrap_or_default();
        Self {
            name: Typed::default(),
            bonus: checked(attack.bonus, false),
            count: attack.count.into(),
            step: Typed::given(Some(attack.step).filter(|step| *step != 0)),
            mode: attack.mode,
            lucky: attack.lucky,
            miss_chance: attack.miss_chance.into(),
            crit_on: attack.crit_on.into(),
            crit_times: attack.crit_times.into(),
            damage: DamagePlan::of_parts(each(attack.damage)),
            deadly: dice(attack.deadly),
            fatal: dice(attack.fatal),
            only_after: attack.only_after,
            after: each(attack.after),
        }
    }
}

impl From<After> for EffectPlan {
    fn from(After { on, gives, by, lasts, unless_save }: After) -> Self {
        Self { on, gives, by: Typed::given(by), lasts, unless_save: Typed::given(unless_save) }
    }
}

impl From<Save> for SavePlan {
    fn from(Save { dc, damage, mode, on_success }: Save) -> Self {
        Self { dc: dc.into(), mode, damage: DamagePlan::of_parts(each(damage)), on_success }
    }
}

impl From<Part> for PartPlan {
    fn from(Part { roll, when }: Part) -> Self {
        Self { roll: checked(roll, false), kind: Typed::default(), when }
    }
}
