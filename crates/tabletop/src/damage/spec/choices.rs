//! The choices that a round is made of.

use serde::{Deserialize, Serialize};

use crate::combat::Degree;

/// How many d20s are thrown, and which one counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Mode {
    /// One.
    #[default]
    Normal,
    /// The higher of two.
    Advantage,
    /// The lower of two.
    Disadvantage,
    /// The highest of three.
    Elven,
}

/// When a part of a damage is dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum When {
    /// On a hit, and multiplied by a crit.
    Hit,
    /// On a hit, and never multiplied.
    Unmultiplied,
    /// On a crit only, and not multiplied.
    Crit,
    /// On a hit that is no crit.
    NoCrit,
    /// On a miss.
    Miss,
}

/// What a target takes when it saves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum OnSuccess {
    /// Half the damage.
    #[default]
    Half,
    /// No damage.
    None,
}

/// What a natural 1 that misses does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Fumble {
    /// No more than any miss.
    #[default]
    Miss,
    /// It forfeits the attacks that remain.
    EndRound,
}

/// A result of an attack, on which later attacks can depend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Trigger {
    /// A hit or a crit.
    #[default]
    Hit,
    /// A crit.
    Crit,
    /// Any miss.
    Miss,
}

/// Which attacks an effect is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Lasts {
    /// The next that is made.
    #[default]
    Next,
    /// The rest of the round.
    Round,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Gives {
    #[default]
    Advantage,
    Ac,
}

impl Degree {
    pub fn sets_off(self, trigger: Trigger) -> bool {
        match trigger {
            Trigger::Hit => self.hits(),
            Trigger::Crit => self == Self::Crit,
            Trigger::Miss => !self.hits(),
        }
    }
}

impl Trigger {
    pub(crate) const ALL: [Self; 3] = [Self::Hit, Self::Crit, Self::Miss];
}
