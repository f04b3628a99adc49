//! The feats, masteries and traits that players name, and the fields of a round that each fills in.

use super::choices::{Gives, Lasts, Trigger, When};
use super::derived::{graze, mastery_dc, nick};
use super::plan::{AttackPlan, DamagePlan, EffectPlan, MOST_LISTED, Plan, Typed, typed_number};
use crate::combat::Rules;
use crate::damage::check::Reader;

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(const_into_str, serialize_all = "title_case")]
pub enum AttackFeature {
    Vex,
    Topple,
    Graze,
    Nick,
    GreatWeaponMaster,
    HalflingLuck,
    #[strum(serialize = "Full attack")]
    FullAttack,
    Concealment,
    #[strum(serialize = "Three strikes")]
    ThreeStrikes,
    Agile,
    Deadly,
    Fatal,
    #[strum(serialize = "Off-guard")]
    OffGuard,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(const_into_str, serialize_all = "title_case")]
pub enum RoundFeature {
    SneakAttack,
    SavageAttacker,
    #[strum(serialize = "Smite on a crit")]
    Smite,
}

const PENALTY: i64 = -5;
const AGILE_PENALTY: i64 = -4;

fn text_if(is_on: bool, text: impl Into<Typed>) -> Typed {
    if is_on { text.into() } else { Typed::default() }
}

impl AttackFeature {
    /// Those that the rules offer, and luck wherever it is set. An attack that a feature added adds no other.
    pub fn shown(plan: &Plan, attack: &AttackPlan) -> Vec<Self> {
        let adders = [Self::Nick, Self::GreatWeaponMaster];
        let is_added = adders.iter().any(|adder| adder.into_str() == attack.name.0);
        let mut shown = Self::offered(plan.rules).to_vec();
        shown.retain(|feature| !is_added || !adders.contains(feature));
        shown.extend((attack.lucky && plan.rules != Rules::Fifth).then_some(Self::HalflingLuck));
        shown
    }

    fn offered(rules: Rules) -> &'static [Self] {
        match rules {
            Rules::Fifth => &[
                Self::Vex,
                Self::Topple,
                Self::Graze,
                Self::Nick,
                Self::GreatWeaponMaster,
                Self::HalflingLuck,
            ],
            Rules::Third | Rules::Pathfinder1 => &[Self::FullAttack, Self::Concealment],
            Rules::Pathfinder2 => &[
                Self::ThreeStrikes,
                Self::Agile,
                Self::Deadly,
                Self::Fatal,
                Self::OffGuard,
                Self::Concealment,
            ],
            Rules::Simple => &[],
        }
    }

    /// Whether `effect` is the one that it adds, whatever numbers have been typed into that since.
    fn owns(self, effect: &EffectPlan) -> bool {
        let advantage_on_hit = effect.gives == Gives::Advantage && effect.on == Trigger::Hit;
        match self {
            Self::Vex => advantage_on_hit && effect.lasts == Lasts::Next,
            Self::Topple => advantage_on_hit && effect.lasts == Lasts::Round,
            Self::OffGuard => effect.gives == Gives::Ac,
            _ => false,
        }
    }

    fn effect(self, attack: &AttackPlan, reader: &Reader<'_>) -> EffectPlan {
        match self {
            Self::Topple => {
                let unless_save = mastery_dc(attack, reader);
                EffectPlan { lasts: Lasts::Round, unless_save, ..EffectPlan::default() }
            }
            Self::OffGuard => EffectPlan {
                on: Trigger::Crit,
                gives: Gives::Ac,
                by: (-2).into(),
                lasts: Lasts::Round,
                ..EffectPlan::default()
            },
            _ => EffectPlan::default(),
        }
    }

    /// Where the attack that it adds is. A round has one at most.
    fn added_attack(self, plan: &Plan) -> Option<usize> {
        plan.attacks.iter().position(|attack| attack.name.0 == self.into_str())
    }

    pub fn is_on(self, plan: &Plan, attack: &AttackPlan) -> bool {
        let step = typed_number(&attack.step.0);
        match self {
            Self::Vex | Self::Topple | Self::OffGuard => {
                attack.after.iter().any(|effect| self.owns(effect))
            }
            Self::Graze => attack.damage.parts.iter().any(|part| part.when == Some(When::Miss)),
            Self::Nick | Self::GreatWeaponMaster => self.added_attack(plan).is_some(),
            Self::HalflingLuck => attack.lucky,
            Self::FullAttack => step == Some(PENALTY),
            Self::Concealment => !attack.miss_chance.is_blank(),
            Self::ThreeStrikes => typed_number(&attack.count.0) == Some(3),
            Self::Agile => step == Some(AGILE_PENALTY),
            Self::Deadly => !attack.deadly.is_blank(),
            Self::Fatal => !attack.fatal.is_blank(),
        }
    }

    /// `None` if the attack at `index` is gone.
    pub fn set(
        self,
        plan: &mut Plan,
        index: usize,
        is_on: bool,
        reader: &Reader<'_>,
    ) -> Option<()> {
        if self.is_on(plan, plan.attacks.get(index)?) == is_on {
            return Some(());
        }
        let has_room = plan.attacks.len() < MOST_LISTED;
        let attack = plan.attacks.get_mut(index)?;
        let is_single =
            typed_number(&attack.count.0).map_or(attack.count.is_blank(), |count| count == 1);
        match self {
            Self::Vex | Self::Topple | Self::OffGuard if is_on => {
                attack.after.push(self.effect(attack, reader))
            }
            Self::Vex | Self::Topple | Self::OffGuard => {
                attack.after.retain(|effect| !self.owns(effect))
            }
            Self::Graze if is_on => attack.damage.parts.push(graze(attack, reader)),
            Self::Graze => attack.damage.retain(|part| part.when != Some(When::Miss)),
            Self::Nick | Self::GreatWeaponMaster if is_on => {
                let added = self.further_attack(attack, reader);
                plan.attacks.extend(has_room.then_some(added));
            }
            Self::Nick | Self::GreatWeaponMaster => {
                drop(plan.attacks.remove(self.added_attack(plan)?))
            }
            Self::HalflingLuck => plan.attacks.iter_mut().for_each(|attack| attack.lucky = is_on),
            Self::FullAttack => {
                attack.step = text_if(is_on, PENALTY);
                if is_on && is_single {
                    attack.count = 2.into();
                }
            }
            Self::Concealment => {
                plan.attacks.iter_mut().for_each(|attack| attack.miss_chance = text_if(is_on, 20))
            }
            Self::ThreeStrikes => {
                attack.count = text_if(is_on, 3);
                if attack.step.is_blank() {
                    attack.step = PENALTY.into();
                }
            }
            Self::Agile => attack.step = if is_on { AGILE_PENALTY } else { PENALTY }.into(),
            Self::Deadly => attack.deadly = text_if(is_on, "d8"),
            Self::Fatal => attack.fatal = text_if(is_on, "d12"),
        }
        Some(())
    }

    /// One more attack with the same weapon: after a crit, or for Nick with no bonus to its damage.
    fn further_attack(self, attack: &AttackPlan, reader: &Reader<'_>) -> AttackPlan {
        let mut added = AttackPlan {
            name: self.into_str().into(),
            count: Typed::default(),
            step: Typed::default(),
            ..attack.clone()
        };
        if self == Self::GreatWeaponMaster {
            added.only_after = Some(Trigger::Crit);
        } else {
            // A weapon has one mastery, and this one's is Nick.
            added.after.clear();
            added.damage = nick(attack, reader);
        }
        added
    }
}

/// Gives `field` its new value, unless it has been changed from the old one by hand.
fn follow<T: PartialEq>(field: &mut T, old: T, new: T) {
    if *field == old {
        *field = new;
    }
}

impl Plan {
    /// Brings what the chips filled in up to date with their attacks, which were as in `before`.
    pub fn follow_attacks(&mut self, before: &Self, reader: &Reader<'_>) {
        if self.attacks.len() != before.attacks.len() {
            return;
        }
        for (attack, old) in self.attacks.iter_mut().zip(&before.attacks) {
            if attack == old {
                continue;
            }
            let dcs = [old, attack].map(|each| mastery_dc(each, reader));
            let grazes = [old, attack].map(|each| graze(each, reader));
            for effect in
                attack.after.iter_mut().filter(|effect| AttackFeature::Topple.owns(effect))
            {
                follow(&mut effect.unless_save, dcs[0].clone(), dcs[1].clone());
            }
            for part in &mut attack.damage.parts {
                follow(part, grazes[0].clone(), grazes[1].clone());
            }
        }
        for adder in [AttackFeature::Nick, AttackFeature::GreatWeaponMaster] {
            self.follow_source(adder, before, reader);
        }
    }

    fn follow_source(
        &mut self,
        adder: AttackFeature,
        before: &Self,
        reader: &Reader<'_>,
    ) -> Option<()> {
        let path = adder.added_attack(before)?;
        let added = &before.attacks[path];
        let likeness = |(_, copy): &(usize, AttackPlan)| {
            (copy.damage == added.damage, copy.bonus == added.bonus)
        };
        let copies = before.attacks[..path].iter().map(|each| adder.further_attack(each, reader));
        let (source, old) = copies.enumerate().rev().max_by_key(likeness)?;
        let new = adder.further_attack(&self.attacks[source], reader);
        let added = &mut self.attacks[path];
        follow(&mut added.bonus, old.bonus, new.bonus);
        follow(&mut added.damage, old.damage, new.damage);
        follow(&mut added.mode, old.mode, new.mode);
        follow(&mut added.crit_on, old.crit_on, new.crit_on);
        follow(&mut added.miss_chance, old.miss_chance, new.miss_chance);
        follow(&mut added.after, old.after, new.after);
        Some(())
    }

    /// Takes up `rules`, and takes out each chip that they do not have. Gives the names of those.
    pub fn switch_rules(&mut self, rules: Rules, reader: &Reader<'_>) -> Vec<&'static str> {
        let old = std::mem::replace(&mut self.rules, rules);
        let is_lost = |feature: &&AttackFeature| !AttackFeature::offered(rules).contains(feature);
        let mut names = Vec::new();
        for &feature in AttackFeature::offered(old).iter().filter(is_lost) {
            for index in (0..self.attacks.len()).rev() {
                let Some(attack) =
                    self.attacks.get(index).filter(|attack| feature.is_on(self, attack))
                else {
                    continue;
                };
                match feature {
                    // The attacks are still made, and take the new rules' own penalty.
                    AttackFeature::ThreeStrikes | AttackFeature::Agile => {
                        let step = typed_number(&attack.step.0);
                        if matches!(step, Some(PENALTY | AGILE_PENALTY)) && !rules.confirms_crits()
                        {
                            self.attacks[index].step = Typed::default();
                        }
                    }
                    AttackFeature::FullAttack if rules.usual_step() == PENALTY => {}
                    AttackFeature::Graze
                        if !attack.damage.parts.contains(&graze(attack, reader)) => {}
                    _ => {
                        feature.set(self, index, false, reader);
                        names.push(feature.into_str());
                    }
                }
            }
        }
        if old == Rules::Fifth && rules != old && std::mem::take(&mut self.savage) {
            names.push(RoundFeature::SavageAttacker.into_str());
        }
        names.dedup();
        names
    }
}

impl RoundFeature {
    /// Those that the rules offer, and Savage Attacker wherever it is set.
    pub fn shown(plan: &Plan) -> &'static [Self] {
        match plan.rules {
            _ if plan.attacks.is_empty() => &[],
            Rules::Fifth => &[Self::SneakAttack, Self::SavageAttacker, Self::Smite],
            _ if plan.savage => &[Self::SavageAttacker],
            _ => &[],
        }
    }

    pub fn is_on(self, plan: &Plan) -> bool {
        match self {
            Self::SneakAttack => !plan.first_hit.is_blank(),
            Self::SavageAttacker => plan.savage,
            Self::Smite => !plan.first_crit.is_blank(),
        }
    }

    pub fn set(self, plan: &mut Plan, is_on: bool) {
        match self {
            _ if self.is_on(plan) == is_on => {}
            Self::SneakAttack => plan.first_hit = DamagePlan::of(text_if(is_on, "3d6")),
            Self::SavageAttacker => plan.savage = is_on,
            Self::Smite => plan.first_crit = DamagePlan::of(text_if(is_on, "2d8 radiant")),
        }
    }
}
