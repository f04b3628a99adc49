//! A round as it was written: its choices as types, and its numbers and rolls as typed, right or wrong.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};

use super::rules::Rules;
use crate::notation::fold;

/// How long any list in a round can be.
pub(crate) const MOST_LISTED: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Plan {
    #[serde(skip_serializing_if = "is_default")]
    pub rules: Rules,
    #[serde(skip_serializing_if = "is_default")]
    pub target: TargetPlan,
    #[serde(skip_serializing_if = "is_default")]
    pub attacks: Vec<AttackPlan>,
    #[serde(skip_serializing_if = "is_default")]
    pub first_hit: DamagePlan,
    #[serde(skip_serializing_if = "is_default")]
    pub saves: Vec<SavePlan>,
    #[serde(skip_serializing_if = "is_default")]
    pub fumble: Fumble,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct TargetPlan {
    #[serde(skip_serializing_if = "is_default")]
    pub ac: Typed,
    #[serde(skip_serializing_if = "is_default")]
    pub save: Typed,
    #[serde(skip_serializing_if = "is_default")]
    pub hp: Typed,
    /// Each defence that names any type.
    #[serde(flatten)]
    pub defences: BTreeMap<DefenceKind, Defended>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum DefenceKind {
    Immune,
    Resist,
    Vulnerable,
    Weakness,
    Reduce,
}

/// The types of damage that one defence names.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Defended {
    Types(Vec<String>),
    Amounts(BTreeMap<String, Typed>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AttackPlan {
    #[serde(skip_serializing_if = "is_default")]
    pub bonus: Typed,
    #[serde(skip_serializing_if = "is_default")]
    pub count: Typed,
    #[serde(skip_serializing_if = "is_default")]
    pub mode: Mode,
    #[serde(skip_serializing_if = "is_default")]
    pub crit_on: Typed,
    #[serde(skip_serializing_if = "is_default")]
    pub crit_times: Typed,
    #[serde(skip_serializing_if = "is_default")]
    pub damage: DamagePlan,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SavePlan {
    #[serde(skip_serializing_if = "is_default")]
    pub dc: Typed,
    #[serde(skip_serializing_if = "is_default")]
    pub mode: Mode,
    #[serde(skip_serializing_if = "is_default")]
    pub damage: DamagePlan,
    #[serde(skip_serializing_if = "is_default")]
    pub on_success: OnSuccess,
}

/// One part or more. No damage at all is one blank part.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DamagePlan {
    pub parts: Vec<PartPlan>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct PartPlan {
    #[serde(skip_serializing_if = "is_default")]
    pub roll: Typed,
    #[serde(rename = "type", skip_serializing_if = "is_default")]
    pub kind: Typed,
    /// `None` leaves it to the rules.
    #[serde(skip_serializing_if = "is_default")]
    pub when: Option<When>,
}

/// The text of one field.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Typed(pub String);

/// How many d20s are thrown, and which one counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Mode {
    #[default]
    Normal,
    Advantage,
    Disadvantage,
    Elven,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum When {
    Hit,
    Unmultiplied,
    Crit,
    NoCrit,
    Miss,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum OnSuccess {
    #[default]
    Half,
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Fumble {
    #[default]
    Miss,
    EndRound,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A whole number as people type one: `+5`, `−1`, `50,500`.
pub(crate) fn typed_number(text: &str) -> Option<i64> {
    let plain: String = text.chars().filter_map(fold).collect();
    let groups: Vec<&str> = plain.trim().split([',', ' ']).collect();
    let (first, thousands) = groups.split_first()?;
    let leads = (1..=3).contains(&first.trim_start_matches(['+', '-']).len());
    let is_grouped = thousands.iter().all(|group| leads && group.len() == 3);
    groups.concat().parse().ok().filter(|_| is_grouped)
}

impl Typed {
    pub fn is_blank(&self) -> bool {
        self.0.trim().is_empty()
    }

    /// The bonuses of a full attack written as `+16/+11/+6`, which as a roll would divide.
    pub fn iterative_bonuses(&self) -> Option<Vec<i64>> {
        let bonuses: Vec<i64> = self.0.split('/').map(typed_number).collect::<Option<_>>()?;
        (bonuses.len() > 1).then_some(bonuses)
    }
}

impl<T: std::fmt::Display> From<T> for Typed {
    fn from(value: T) -> Self {
        Self(value.to_string())
    }
}

impl Serialize for Typed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.parse::<i32>() {
            Ok(number) if number.to_string() == self.0 => serializer.serialize_i32(number),
            _ => serializer.serialize_str(&self.0),
        }
    }
}

impl DefenceKind {
    pub const ALL: [Self; 5] =
        [Self::Immune, Self::Resist, Self::Vulnerable, Self::Weakness, Self::Reduce];

    /// Whether it gives each type a number.
    pub fn has_amounts(self) -> bool {
        matches!(self, Self::Weakness | Self::Reduce)
    }
}

impl Defended {
    /// Each type, with its number if it has one.
    pub fn entries(&self) -> Vec<(&str, Option<&Typed>)> {
        match self {
            Self::Types(types) => types.iter().map(|kind| (kind.as_str(), None)).collect(),
            Self::Amounts(amounts) => {
                amounts.iter().map(|(kind, amount)| (kind.as_str(), Some(amount))).collect()
            }
        }
    }
}

impl TargetPlan {
    pub fn defend(&mut self, kind: DefenceKind, defended: Defended) {
        if defended.entries().is_empty() {
            self.defences.remove(&kind);
        } else {
            self.defences.insert(kind, defended);
        }
    }
}

impl DamagePlan {
    pub fn of(roll: impl Into<Typed>) -> Self {
        Self { parts: vec![PartPlan { roll: roll.into(), ..PartPlan::default() }] }
    }

    /// Its roll, if it is one roll and nothing more.
    pub fn plain(&self) -> Option<&Typed> {
        match self.parts.as_slice() {
            [only] if only.kind.0.is_empty() && only.when.is_none() => Some(&only.roll),
            _ => None,
        }
    }
}

impl Default for DamagePlan {
    fn default() -> Self {
        Self::of("")
    }
}

impl Serialize for DamagePlan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.plain() {
            Some(roll) => roll.serialize(serializer),
            None => self.parts.serialize(serializer),
        }
    }
}

impl Plan {
    /// Every field that holds a roll.
    pub fn rolls_mut(&mut self) -> Vec<&mut Typed> {
        let mut rolls = vec![&mut self.target.save];
        let mut damages = vec![&mut self.first_hit];
        for attack in &mut self.attacks {
            rolls.push(&mut attack.bonus);
            damages.push(&mut attack.damage);
        }
        damages.extend(self.saves.iter_mut().map(|save| &mut save.damage));
        let parts = damages.into_iter().flat_map(|damage| &mut damage.parts);
        rolls.extend(parts.map(|part| &mut part.roll));
        rolls
    }
}
