//! The places in a round, so that a form can edit one and an error can point at one.

use astragal_engine::Error;

use super::plan::{DamagePlan, DefenceKind, EffectPlan, PartPlan, Plan, Typed};

/// What deals a damage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DamageSource {
    Attack(usize),
    Save(usize),
    FirstHit,
    FirstCrit,
}

impl DamageSource {
    pub fn is_once_a_round(self) -> bool {
        matches!(self, Self::FirstHit | Self::FirstCrit)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldPath {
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
    Damage(DamageSource),
    Roll(DamageSource, usize),
    Type(DamageSource, usize),
    When(DamageSource, usize),
}

/// An error, whose span is within the text at `path`.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub path: FieldPath,
    pub error: Error,
}

pub(crate) type Checked<T> = Result<T, Fault>;

impl FieldPath {
    pub(crate) fn blame<T>(self, result: Result<T, Error>) -> Checked<T> {
        result.map_err(|error| Fault { path: self, error })
    }

    /// The field of a form that stands for it.
    pub fn field(self) -> Self {
        match self {
            Self::DefenceAmount(kind, _) => Self::Defence(kind),
            Self::Damage(source) => Self::Roll(source, 0),
            other => other,
        }
    }
}

impl Plan {
    pub fn damage_mut(&mut self, source: DamageSource) -> Option<&mut DamagePlan> {
        Some(match source {
            DamageSource::Attack(index) => &mut self.attacks.get_mut(index)?.damage,
            DamageSource::Save(index) => &mut self.saves.get_mut(index)?.damage,
            DamageSource::FirstHit => &mut self.first_hit,
            DamageSource::FirstCrit => &mut self.first_crit,
        })
    }

    pub fn part_mut(&mut self, source: DamageSource, part: usize) -> Option<&mut PartPlan> {
        self.damage_mut(source)?.parts.get_mut(part)
    }

    pub fn effect_mut(&mut self, attack: usize, nth: usize) -> Option<&mut EffectPlan> {
        self.attacks.get_mut(attack)?.after.get_mut(nth)
    }

    /// The text at `path`, if it is a field of text.
    pub fn text_mut(&mut self, path: FieldPath) -> Option<&mut Typed> {
        Some(match path {
            FieldPath::Ac => &mut self.target.ac,
            FieldPath::HitPoints => &mut self.target.hp,
            FieldPath::SaveBonus => &mut self.target.save,
            FieldPath::Bonus(index) => &mut self.attacks.get_mut(index)?.bonus,
            FieldPath::Count(index) => &mut self.attacks.get_mut(index)?.count,
            FieldPath::CritOn(index) => &mut self.attacks.get_mut(index)?.crit_on,
            FieldPath::CritTimes(index) => &mut self.attacks.get_mut(index)?.crit_times,
            FieldPath::Step(index) => &mut self.attacks.get_mut(index)?.step,
            FieldPath::MissChance(index) => &mut self.attacks.get_mut(index)?.miss_chance,
            FieldPath::Deadly(index) => &mut self.attacks.get_mut(index)?.deadly,
            FieldPath::Fatal(index) => &mut self.attacks.get_mut(index)?.fatal,
            FieldPath::AcChange(attack, nth) => &mut self.effect_mut(attack, nth)?.by,
            FieldPath::EffectDc(attack, nth) => &mut self.effect_mut(attack, nth)?.unless_save,
            FieldPath::Dc(index) => &mut self.saves.get_mut(index)?.dc,
            FieldPath::Roll(source, part) => &mut self.part_mut(source, part)?.roll,
            FieldPath::Type(source, part) => &mut self.part_mut(source, part)?.kind,
            _ => return None,
        })
    }
}
