//! A round as it was written: its choices as types, and its numbers and rolls as typed, right or wrong.

use std::collections::BTreeMap;
use std::sync::Arc;

use astragal_engine::{Node, Roll, fold};
use serde::{Deserialize, Serialize};

use super::choices::{Fumble, Gives, Lasts, Mode, OnSuccess, Trigger, When};
use crate::combat::Rules;

/// How long any list in a round can be.
pub const MOST_LISTED: usize = 100;

#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Plan {
    pub rules: Rules,
    pub target: TargetPlan,
    pub attacks: Vec<AttackPlan>,
    pub first_hit: DamagePlan,
    pub first_crit: DamagePlan,
    pub savage: bool,
    pub saves: Vec<SavePlan>,
    pub fumble: Fumble,
    /// By the names of the asks in its rolls.
    pub answers: BTreeMap<String, Typed>,
}

#[serde_with::apply(Typed => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "super::json::WrittenTarget")]
pub struct TargetPlan {
    pub ac: Typed,
    pub save: Typed,
    pub hp: Typed,
    /// Each defence that names any type.
    #[serde(flatten)]
    pub defences: BTreeMap<DefenceKind, Defended>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum DefenceKind {
    Immune,
    Resist,
    Vulnerable,
    Weakness,
    Reduce,
}

/// The types of damage that one defence names.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Defended {
    Types(Vec<String>),
    Amounts(BTreeMap<String, Typed>),
}

#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct AttackPlan {
    pub name: Typed,
    pub bonus: Typed,
    pub count: Typed,
    pub step: Typed,
    pub mode: Mode,
    pub lucky: bool,
    pub miss_chance: Typed,
    pub crit_on: Typed,
    pub crit_times: Typed,
    pub damage: DamagePlan,
    pub deadly: Typed,
    pub fatal: Typed,
    pub only_after: Option<Trigger>,
    pub after: Vec<EffectPlan>,
}

/// What one result of an attack does for the attacks that follow.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct EffectPlan {
    pub on: Trigger,
    pub gives: Gives,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Typed,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lasts: Lasts,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unless_save: Typed,
}

#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct SavePlan {
    pub dc: Typed,
    pub mode: Mode,
    pub damage: DamagePlan,
    pub on_success: OnSuccess,
}

/// One part or more. No damage at all is one blank part.
#[derive(Clone, Debug, PartialEq)]
pub struct DamagePlan {
    pub parts: Vec<PartPlan>,
}

#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct PartPlan {
    pub roll: Typed,
    #[serde(rename = "type")]
    pub kind: Typed,
    /// `None` leaves it to the rules.
    pub when: Option<When>,
}

/// The text of one field, and its roll if a program gave that already checked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Typed(pub String, pub(crate) Option<Arc<Node>>);

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A whole number as people type one: `+5`, `−1`, `50,500`.
pub fn typed_number(text: &str) -> Option<i64> {
    let plain: String = text.chars().filter_map(fold).collect();
    let groups: Vec<&str> = plain.trim().split([',', ' ']).collect();
    let (first, thousands) = groups.split_first()?;
    let leads = (1..=3).contains(&first.trim_start_matches(['+', '-']).len());
    let is_grouped = thousands.iter().all(|group| leads && group.len() == 3);
    groups.concat().parse().ok().filter(|_| is_grouped)
}

/// `fire 5` or `fire: 5`, as the type and its number.
pub fn type_and_amount(text: &str) -> (&str, Option<&str>) {
    match text.trim().rsplit_once([' ', ':']).filter(|(_, amount)| typed_number(amount).is_some()) {
        Some((kind, amount)) => (kind.trim_end_matches([' ', ':']), Some(amount)),
        None => (text, None),
    }
}

impl Typed {
    /// `roll` as a text that any field reads as the same. With no dice and no asks, that is its value.
    pub fn of_roll(roll: &Roll) -> Self {
        let has_more = roll.node.has_dice() || !roll.asks().is_empty() || roll.node.has_labels();
        roll.node.fixed().filter(|_| !has_more).map_or_else(|| roll.into(), Self::from)
    }

    /// Blank for none.
    pub fn given(number: Option<i64>) -> Self {
        number.map(Self::from).unwrap_or_default()
    }

    pub fn is_blank(&self) -> bool {
        self.0.trim().is_empty()
    }

    /// A damage without a stat block's `/19-20` and `/x3`, and then the lowest crit and the multiplier that those give.
    pub fn apart_from_crit_range(&self) -> (Self, Option<i64>, Option<i64>) {
        let (mut kept, mut lowest, mut times) = (String::new(), None, None);
        let mut pieces = self.0.split('/').peekable();
        kept.extend(pieces.next());
        while let Some(piece) = pieces.next() {
            let is_plain =
                |c: char| fold(c).is_some_and(|c| c.is_ascii_digit() || "-x*".contains(c));
            let piece_start = piece.trim_start();
            let (word, rest) = piece_start
                .split_at(piece_start.find(|c| !is_plain(c)).unwrap_or(piece_start.len()));
            let word: String = word.chars().filter_map(fold).collect();
            let range = word
                .strip_suffix("-20")
                .and_then(typed_number)
                .filter(|low| (10..20).contains(low));
            let multiplier = word.strip_prefix(['x', '*']).and_then(typed_number);
            let is_before_multiplier =
                pieces.peek().is_some_and(|next| next.starts_with(['x', 'X', '×']));
            if range.or(multiplier).is_some() || (word == "20" && is_before_multiplier) {
                (lowest, times) = (range.or(lowest), multiplier.or(times));
                kept += rest;
            } else {
                kept.extend(["/", piece]);
            }
        }
        (if kept == self.0 { self.clone() } else { kept.into() }, lowest, times)
    }

    /// The bonuses of a full attack written as `+16/+11/+6`, which as a roll would divide.
    pub fn iterative_bonuses(&self) -> Option<Vec<i64>> {
        let bonuses: Vec<i64> = self.0.split('/').map(typed_number).collect::<Option<_>>()?;
        (bonuses.len() > 1).then_some(bonuses)
    }
}

impl<T: std::fmt::Display> From<T> for Typed {
    fn from(value: T) -> Self {
        Self(value.to_string(), None)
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
    pub fn is_blank(&self) -> bool {
        [&self.ac, &self.save, &self.hp].into_iter().all(Typed::is_blank)
            && self.defences.is_empty()
    }

    /// Its resistances with the commonest number for each that has none, if any has none.
    pub fn numbered_resistances(&self) -> Option<Defended> {
        let Defended::Types(kinds) = self.defences.get(&DefenceKind::Resist)? else { return None };
        let numbered = |kind: &String| {
            if type_and_amount(kind).1.is_some() { kind.clone() } else { format!("{kind} 5") }
        };
        Some(kinds.iter().map(numbered).collect()).filter(|all| all != kinds).map(Defended::Types)
    }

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

    pub(crate) fn of_parts(parts: Vec<PartPlan>) -> Self {
        if parts.is_empty() { Self::default() } else { Self { parts } }
    }

    pub fn retain(&mut self, keeps: impl FnMut(&PartPlan) -> bool) {
        *self = Self::of_parts(self.parts.drain(..).filter(keeps).collect());
    }

    pub fn is_blank(&self) -> bool {
        self.plain().is_some_and(Typed::is_blank)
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

impl Plan {
    /// Whether the target may have to make a save.
    pub fn has_saves(&self) -> bool {
        let mut effects = self.attacks.iter().flat_map(|attack| &attack.after);
        !self.saves.is_empty() || effects.any(|effect| !effect.unless_save.is_blank())
    }

    /// Every field that can hold a roll, an `@` name or an ask.
    pub fn rolls_mut(&mut self) -> Vec<&mut Typed> {
        let mut rolls = Vec::new();
        let mut damages = Vec::new();
        for attack in &mut self.attacks {
            rolls.extend([&mut attack.bonus, &mut attack.count, &mut attack.step]);
            rolls.extend([&mut attack.crit_on, &mut attack.crit_times]);
            rolls.extend([&mut attack.deadly, &mut attack.fatal]);
            for effect in &mut attack.after {
                rolls.extend([&mut effect.by, &mut effect.unless_save]);
            }
            damages.push(&mut attack.damage);
        }
        for save in &mut self.saves {
            rolls.push(&mut save.dc);
            damages.push(&mut save.damage);
        }
        for damage in damages.into_iter().chain([&mut self.first_hit, &mut self.first_crit]) {
            rolls.extend(damage.parts.iter_mut().map(|part| &mut part.roll));
        }
        rolls.extend([&mut self.target.ac, &mut self.target.save, &mut self.target.hp]);
        rolls
    }
}
