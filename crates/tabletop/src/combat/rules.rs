//! The rule sets. All that differs between games is here.

use astragal_engine::{CritRule, Node, Result, Term};
use serde::{Deserialize, Serialize};

/// Whose rules a round follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Rules {
    /// D&D's fifth edition.
    #[default]
    #[serde(rename = "5e")]
    Fifth,
    /// D&D 3.5.
    #[serde(rename = "3.5")]
    Third,
    /// As 3.5, but a vulnerability counts before a resistance.
    #[serde(rename = "pf1")]
    Pathfinder1,
    /// Four degrees of success.
    #[serde(rename = "pf2")]
    Pathfinder2,
    /// A d20 against the AC, with no crits.
    #[serde(rename = "simple")]
    Simple,
}

/// How an attack roll falls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Degree {
    /// A miss that deals not even its `miss` part.
    CriticalMiss,
    Miss,
    Hit,
    Crit,
}

impl Degree {
    pub const ALL: [Self; 4] = [Self::CriticalMiss, Self::Miss, Self::Hit, Self::Crit];

    pub fn hits(self) -> bool {
        matches!(self, Self::Hit | Self::Crit)
    }
}

/// How much of its damage a save lets through.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Portion {
    None,
    Half,
    Full,
    Double,
}

impl Portion {
    pub const ALL: [Self; 4] = [Self::None, Self::Half, Self::Full, Self::Double];
}

/// What a target does to one type of damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Defence {
    pub immune: bool,
    pub resist: bool,
    pub vulnerable: bool,
    pub weakness: i64,
    pub reduce: i64,
}

/// Pathfinder 2's degrees of success, from 0 for a critical failure to 3.
fn four_degrees(natural: i64, margin: i64) -> usize {
    let degree = [-9, 0, 10].into_iter().filter(|&needed| margin >= needed).count();
    match natural {
        20 => (degree + 1).min(3),
        1 => degree.saturating_sub(1),
        _ => degree,
    }
}

#[doc(hidden)]
impl Rules {
    /// `margin` is the attack's total less the AC. Where crits are confirmed, `Crit` is only a threat.
    pub(crate) fn attack(self, natural: i64, margin: i64, crit_on: i64) -> Degree {
        match self {
            Self::Pathfinder2 => Degree::ALL[four_degrees(natural, margin)],
            Self::Fifth | Self::Third | Self::Pathfinder1 if natural == 1 => Degree::Miss,
            Self::Fifth if natural >= crit_on => Degree::Crit,
            Self::Third | Self::Pathfinder1
                if natural == 20 || (natural >= crit_on && margin >= 0) =>
            {
                Degree::Crit
            }
            _ if margin >= 0 => Degree::Hit,
            _ => Degree::Miss,
        }
    }

    pub fn has_threat_range(self) -> bool {
        self == Self::Fifth || self.confirms_crits()
    }

    /// Whether a crit takes a second attack roll, and multiplies by `critTimes`.
    pub fn confirms_crits(self) -> bool {
        matches!(self, Self::Third | Self::Pathfinder1)
    }

    /// Whether the game's resistances take off a number, where others halve.
    pub fn resists_by_number(self) -> bool {
        self == Self::Pathfinder2 || self.confirms_crits()
    }

    /// How often an attack's `step` can be added.
    pub(crate) fn most_steps(self) -> usize {
        if self == Self::Pathfinder2 { 2 } else { usize::MAX }
    }

    /// What each further attack of a `count` takes, unless the attack gives its own `step`.
    pub fn usual_step(self) -> i64 {
        if self == Self::Pathfinder2 { -5 } else { 0 }
    }

    /// Whether a target that is immune to crits takes a plain hit. Otherwise it is only spared the multiplying.
    pub(crate) fn immunity_undoes_crits(self) -> bool {
        self == Self::Fifth
    }

    /// Whether a target that is immune to crits is immune to sneak attacks too.
    pub(crate) fn crit_immunity_stops_precision(self) -> bool {
        self == Self::Third
    }

    pub(crate) fn multiplies_first_hit(self) -> bool {
        !self.confirms_crits()
    }

    /// A damage roll as a critical hit makes it.
    pub(crate) fn critical(self, roll: &Node, times: i64) -> Result<Node> {
        match self {
            Self::Fifth => roll.critical(CritRule::DoubleDice),
            Self::Third | Self::Pathfinder1 => {
                Node::sum((0..times).map(|_| Term::plus(roll.clone())).collect())
            }
            Self::Pathfinder2 => roll.critical(CritRule::DoubleTotal),
            Self::Simple => Ok(roll.clone()),
        }
    }

    /// The least that an attack deals, before defences.
    pub(crate) fn least_damage(self, degree: Degree) -> i64 {
        match (self, degree) {
            (Self::Pathfinder2, Degree::Crit) => 2,
            (Self::Third | Self::Pathfinder1 | Self::Pathfinder2, Degree::Hit | Degree::Crit) => 1,
            _ => 0,
        }
    }

    /// `margin` is the save's total less the DC.
    pub(crate) fn save(self, natural: i64, margin: i64, on_success: Portion) -> Portion {
        let succeeds = match self {
            Self::Pathfinder2 => {
                return [Portion::Double, Portion::Full, on_success, Portion::None]
                    [four_degrees(natural, margin)];
            }
            Self::Third | Self::Pathfinder1 => natural == 20 || (natural > 1 && margin >= 0),
            Self::Fifth | Self::Simple => margin >= 0,
        };
        if succeeds { on_success } else { Portion::Full }
    }

    /// What the target takes of `rolled` damage of one type.
    pub(crate) fn taken(self, rolled: i64, portion: Portion, defence: Defence) -> i64 {
        let mut damage = match (portion, rolled.max(0)) {
            _ if defence.immune => return 0,
            (Portion::None, _) => 0,
            (Portion::Half, 1) if self.least_damage(Degree::Hit) == 1 => 1,
            (Portion::Half, damage) => damage / 2,
            (Portion::Full, damage) => damage,
            (Portion::Double, damage) => damage * 2,
        };
        let reduced_if =
            |now: bool, damage: i64| if now { (damage - defence.reduce).max(0) } else { damage };
        damage = reduced_if(self == Self::Fifth, damage);
        if defence.resist {
            damage /= 2;
        }
        damage = reduced_if(self == Self::Third, damage);
        if defence.vulnerable {
            damage += if self.confirms_crits() { damage / 2 } else { damage };
        }
        if damage > 0 {
            damage += defence.weakness;
        }
        reduced_if(!matches!(self, Self::Fifth | Self::Third), damage)
    }
}
