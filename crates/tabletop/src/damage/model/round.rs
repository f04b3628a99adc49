//! A checked round.

use astragal_engine::{Cost, Node};
use serde::{Deserialize, Serialize};

use super::hit_damage::HitDamage;
use crate::combat::{Degree, Portion, Rules};
use crate::damage::check::Remarks;
use crate::damage::spec::{Lasts, Mode, Trigger};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckedRound {
    pub(crate) rules: Rules,
    pub(crate) ac: i64,
    pub(crate) save_bonus: Node,
    pub hp: Option<i64>,
    pub(crate) attacks: Vec<Attack>,
    pub(crate) saves: Vec<Save>,
    pub(crate) fumble_ends_round: bool,
    #[serde(skip)]
    pub remarks: Remarks,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Attack {
    pub bonus: Node,
    pub count: usize,
    pub step: i64,
    pub mode: Mode,
    pub lucky: bool,
    /// In parts of [`WHOLE_CHANCE`](crate::damage::solve::WHOLE_CHANCE).
    pub miss_chance: u64,
    pub crit_on: i64,
    /// Whether the target makes a plain hit of each crit.
    pub never_crits: bool,
    pub only_after: Option<Trigger>,
    pub after: Vec<Effect>,
    /// One for each of [`Degree::ALL`], and then those that only come first in a round.
    pub hit_damages: Vec<HitDamage>,
    /// Where the damage of the round's first hit is, if that is special. That of its crit follows it.
    pub first_hit: Option<usize>,
    /// The same for the round's first crit, after a hit.
    pub first_crit: Option<usize>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Effect {
    pub on: Trigger,
    pub gives: Buffs,
    pub lasts: Lasts,
    pub unless_save: Option<i64>,
}

/// What earlier attacks have done for an attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Buffs {
    pub advantage: bool,
    pub ac_change: Option<i64>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Save {
    pub dc: i64,
    pub mode: Mode,
    pub on_success: Portion,
    /// For each of [`Portion::ALL`].
    pub hit_damages: Vec<HitDamage>,
}

impl Attack {
    /// Which of its hit damages it deals.
    pub fn hit_damage(&self, degree: Degree, has_hit: bool, has_crit: bool) -> usize {
        match (degree, self.first_hit.filter(|_| !has_hit), self.first_crit.filter(|_| !has_crit)) {
            (Degree::Hit, Some(first), _) | (Degree::Crit, None, Some(first)) => first,
            (Degree::Crit, Some(first), _) => first + 1,
            _ => degree as usize,
        }
    }

    /// The DC of each of its effects that allows a save.
    pub fn dcs(&self) -> impl Iterator<Item = i64> {
        self.after.iter().filter_map(|effect| effect.unless_save)
    }
}

impl CheckedRound {
    /// Each attack and each save: how often it is made at most, its bonus, and the hit damages that it can come to.
    pub(crate) fn each_roll(&self) -> impl Iterator<Item = (usize, &Node, &[HitDamage])> {
        let attacks =
            self.attacks.iter().map(|attack| (attack.count, &attack.bonus, &*attack.hit_damages));
        attacks.chain(self.saves.iter().map(|save| (1, &self.save_bonus, &*save.hit_damages)))
    }

    pub(crate) fn total_cost(&self) -> Cost {
        let saves: usize =
            self.attacks.iter().map(|attack| attack.count * attack.dcs().count()).sum();
        self.each_roll().fold(
            self.save_bonus.cost.repeated(saves as f64),
            |cost, (count, bonus, hit_damages)| {
                let once = hit_damages
                    .iter()
                    .fold(bonus.cost, |cost, hit_damage| cost.and(hit_damage.cost()));
                cost.and(once.repeated(count as f64))
            },
        )
    }
}
