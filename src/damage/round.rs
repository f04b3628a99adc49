//! A checked round.

use serde::{Deserialize, Serialize};

use super::blow::Blow;
use super::plan::Mode;
use super::rules::{Portion, Rules};
use crate::check::{Load, Node};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Round {
    pub(super) rules: Rules,
    pub(super) ac: i64,
    pub(crate) hp: Option<i64>,
    pub(super) attacks: Vec<Attack>,
    pub(super) saves: Vec<Save>,
    pub(super) fumble_ends_round: bool,
    /// Types that the target defends against but that nothing deals: often a misspelling.
    pub(crate) idle_defences: Vec<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Attack {
    pub bonus: Node,
    pub count: usize,
    pub mode: Mode,
    pub crit_on: i64,
    /// For each of [`Degree::ALL`](super::rules::Degree::ALL).
    pub blows: Vec<Blow>,
    /// The same with the round's `firstHit` damage, if it has any.
    pub first_blows: Option<Vec<Blow>>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Save {
    pub bonus: Node,
    pub dc: i64,
    pub mode: Mode,
    pub on_success: Portion,
    /// For each of [`Portion::ALL`].
    pub blows: Vec<Blow>,
}

impl Round {
    /// Each attack made and each save: its bonus, and the blows that it can come to.
    pub(super) fn each_roll(&self) -> impl Iterator<Item = (&Node, &[Blow])> {
        let attacks = self.attacks.iter().flat_map(|attack| {
            std::iter::repeat_n(
                (&attack.bonus, attack.first_blows.as_deref().unwrap_or(&attack.blows)),
                attack.count,
            )
        });
        attacks.chain(self.saves.iter().map(|save| (&save.bonus, save.blows.as_slice())))
    }

    pub(super) fn total_load(&self) -> Load {
        self.each_roll().fold(Load::default(), |load, (bonus, blows)| {
            blows.iter().fold(load.and(bonus.load), |load, blow| load.and(blow.load()))
        })
    }
}
