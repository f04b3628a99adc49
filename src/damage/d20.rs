//! The odds of an attack roll and of a saving throw.

use super::plan::Mode;
use super::round::{Attack, Save};
use super::rules::{Degree, Rules};
use crate::odds::{Dist, Meter, Table, Weight, Work};
use crate::roll::Roller;

/// How an attack can fall: a degree, and whether it is a fumble. An index into this is a "fall".
pub(super) const FALLS: [(Degree, bool); 6] = [
    (Degree::CriticalMiss, false),
    (Degree::Miss, false),
    (Degree::Hit, false),
    (Degree::Crit, false),
    (Degree::CriticalMiss, true),
    (Degree::Miss, true),
];

/// Further from the target number than this, no bonus makes a difference, at any AC that is charted.
pub(super) const REACH: i64 = 60;

impl Mode {
    fn dice(self) -> u32 {
        match self {
            Self::Normal => 1,
            Self::Advantage | Self::Disadvantage => 2,
            Self::Elven => 3,
        }
    }

    fn keeps_highest(self) -> bool {
        self != Self::Disadvantage
    }

    /// The natural roll that counts.
    fn natural<T: Table>(self, meter: &Meter) -> Work<Dist<T>> {
        let whole = 20_u64.pow(self.dice());
        let weight = |rank: u64| {
            T::Weight::share(rank.pow(self.dice()) - (rank - 1).pow(self.dice()), whole)
        };
        let faces: Vec<_> = (1..=20)
            .map(|face| (face as i64, weight(if self.keeps_highest() { face } else { 21 - face })))
            .collect();
        Dist::from_weights(&faces, T::Weight::share(whole, whole), meter)
    }

    pub(super) fn roll(self, roller: &mut Roller) -> i64 {
        let best = (0..self.dice()).map(|_| i64::from(roller.index(20))).max().unwrap_or(0);
        if self.keeps_highest() { best + 1 } else { 20 - best }
    }
}

impl Attack {
    /// The fall of one attack roll, before any confirmation.
    pub fn fall(&self, rules: Rules, natural: i64, margin: i64) -> usize {
        let degree = rules.attack(natural, margin, self.crit_on);
        degree as usize + if natural == 1 && !degree.hits() { Degree::ALL.len() } else { 0 }
    }

    /// What a threat comes to when its second roll has the fall `second`.
    pub fn confirmed(second: usize) -> usize {
        (if FALLS[second].0.hits() { Degree::Crit } else { Degree::Hit }) as usize
    }

    pub fn falls<T: Table>(&self, rules: Rules, bonus: &Dist<T>, ac: i64) -> Work<Dist<T>> {
        let meter = bonus.meter();
        let falls = self.mode.natural::<T>(meter)?.pairs(bonus, &|natural, bonus| {
            Ok(Some(self.fall(rules, natural, natural + bonus - ac) as i64))
        })?;
        if !rules.confirms_crits() {
            return Ok(falls);
        }
        falls.pairs(&falls, &|first, second| {
            Ok(Some(if first == Degree::Crit as i64 {
                Self::confirmed(second as usize) as i64
            } else {
                first
            }))
        })
    }
}

impl Save {
    /// The odds of each portion, as an index into [`Save::blows`].
    pub fn portions<T: Table>(&self, rules: Rules, bonus: &Dist<T>) -> Work<Dist<T>> {
        let portion =
            |natural, bonus| rules.save(natural, natural + bonus - self.dc, self.on_success) as i64;
        self.mode
            .natural::<T>(bonus.meter())?
            .pairs(bonus, &|natural, bonus| Ok(Some(portion(natural, bonus))))
    }
}
