//! The places in a round, so that a form can edit one and an error can point at one.

use astragal_engine::error::Error;

use super::plan::{DamagePlan, DefenceKind, EffectPlan, PartPlan, Plan, Typed};

/// What deals a damage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dealer {
    Attack(usize),
    Save(usize),
    FirstHit,
    FirstCrit,
}

impl Dealer {
    pub fn is_once_a_round(self) -> bool {
        matches!(self, Self::FirstHit | Self::FirstCrit)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Round,
    Attacks,
    Saves,
    Answers,
    Ac,
    HitPoints,
    SaveBonus,
    Defence(DefenceKind),
    /// The number of one of a defence's types.
    DefenceAmount(DefenceKind, usize),
    Bonus(usize),
    Count(usize),
    CritOn(usize),
    CritTimes(usize),
    Step(usize),
    MissChance(usize),
    Deadly(usize),
    Fatal(usize),
    OnlyAfter(usize),
    Effects(usize),
    /// Of an attack, and one of its effects.
    AcChange(usize, usize),
    EffectDc(usize, usize),
    Dc(usize),
    /// All the parts of a damage.
    Damage(Dealer),
    Roll(Dealer, usize),
    Type(Dealer, usize),
    When(Dealer, usize),
}

/// An error, whose span is within the text at `place`.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub place: Place,
    pub error: Error,
}

pub(crate) type Checked<T> = Result<T, Fault>;

impl Place {
    pub(crate) fn blame<T>(self, result: Result<T, Error>) -> Checked<T> {
        result.map_err(|error| Fault { place: self, error })
    }

    /// The field of a form that stands for it.
    pub fn field(self) -> Self {
        match self {
            Self::DefenceAmount(kind, _) => Self::Defence(kind),
            Self::Damage(dealer) => Self::Roll(dealer, 0),
            other => other,
        }
    }
}

impl Plan {
    pub fn damage_mut(&mut self, dealer: Dealer) -> Option<&mut DamagePlan> {
        Some(match dealer {
            Dealer::Attack(index) => &mut self.attacks.get_mut(index)?.damage,
            Dealer::Save(index) => &mut self.saves.get_mut(index)?.damage,
            Dealer::FirstHit => &mut self.first_hit,
            Dealer::FirstCrit => &mut self.first_crit,
        })
    }

    pub fn part_mut(&mut self, dealer: Dealer, part: usize) -> Option<&mut PartPlan> {
        self.damage_mut(dealer)?.parts.get_mut(part)
    }

    pub fn effect_mut(&mut self, attack: usize, nth: usize) -> Option<&mut EffectPlan> {
        self.attacks.get_mut(attack)?.after.get_mut(nth)
    }

    /// The text at `place`, if it is a field of text.
    pub fn text_mut(&mut self, place: Place) -> Option<&mut Typed> {
        Some(match place {
            Place::Ac => &mut self.target.ac,
            Place::HitPoints => &mut self.target.hp,
            Place::SaveBonus => &mut self.target.save,
            Place::Bonus(index) => &mut self.attacks.get_mut(index)?.bonus,
            Place::Count(index) => &mut self.attacks.get_mut(index)?.count,
            Place::CritOn(index) => &mut self.attacks.get_mut(index)?.crit_on,
            Place::CritTimes(index) => &mut self.attacks.get_mut(index)?.crit_times,
            Place::Step(index) => &mut self.attacks.get_mut(index)?.step,
            Place::MissChance(index) => &mut self.attacks.get_mut(index)?.miss_chance,
            Place::Deadly(index) => &mut self.attacks.get_mut(index)?.deadly,
            Place::Fatal(index) => &mut self.attacks.get_mut(index)?.fatal,
            Place::AcChange(attack, nth) => &mut self.effect_mut(attack, nth)?.by,
            Place::EffectDc(attack, nth) => &mut self.effect_mut(attack, nth)?.unless_save,
            Place::Dc(index) => &mut self.saves.get_mut(index)?.dc,
            Place::Roll(dealer, part) => &mut self.part_mut(dealer, part)?.roll,
            Place::Type(dealer, part) => &mut self.part_mut(dealer, part)?.kind,
            _ => return None,
        })
    }
}
