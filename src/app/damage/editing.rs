//! The changes that the form makes to a round.

use crate::damage::{
    AttackPlan, DamagePlan, Dealer, DefenceKind, Defended, Fumble, MOST_LISTED, Mode, OnSuccess,
    PartPlan, Place, Plan, Rules, SavePlan, Typed, When, typed_number,
};

#[derive(Clone, Debug)]
pub enum Change {
    Text(Place, String),
    Rules(Rules),
    Fumble(Fumble),
    Mode(Dealer, Mode),
    OnSuccess(usize, OnSuccess),
    When(Dealer, usize, Option<When>),
    AddAttack,
    AddSave,
    AddPart(Dealer),
    Remove(Dealer),
    RemovePart(Dealer, usize),
    /// Makes an attack whose bonus is `+16/+11/+6` into three.
    Split(usize),
}

fn add<T: Default>(list: &mut Vec<T>) {
    if list.len() < MOST_LISTED {
        list.push(T::default());
    }
}

fn remove<T>(list: &mut Vec<T>, index: usize) {
    if index < list.len() {
        list.remove(index);
    }
}

impl Change {
    /// `None` if what it would change is gone.
    pub fn apply(self, plan: &mut Plan) -> Option<()> {
        match self {
            Self::Text(Place::Defence(kind), text) => {
                plan.target.defend(kind, read_defence(kind, &text))
            }
            Self::Text(place, text) => *plan.text_mut(place)? = Typed(text),
            Self::Rules(rules) => plan.rules = rules,
            Self::Fumble(fumble) => plan.fumble = fumble,
            Self::Mode(Dealer::Attack(index), mode) => plan.attacks.get_mut(index)?.mode = mode,
            Self::Mode(Dealer::Save(index), mode) => plan.saves.get_mut(index)?.mode = mode,
            Self::Mode(Dealer::FirstHit, _) => {}
            Self::OnSuccess(index, portion) => plan.saves.get_mut(index)?.on_success = portion,
            Self::When(dealer, part, when) => plan.part_mut(dealer, part)?.when = when,
            Self::AddAttack => add::<AttackPlan>(&mut plan.attacks),
            Self::AddSave => add::<SavePlan>(&mut plan.saves),
            Self::AddPart(dealer) => add::<PartPlan>(&mut plan.damage_mut(dealer)?.parts),
            Self::Remove(Dealer::Attack(index)) => remove(&mut plan.attacks, index),
            Self::Remove(Dealer::Save(index)) => remove(&mut plan.saves, index),
            Self::Remove(Dealer::FirstHit) => plan.first_hit = DamagePlan::default(),
            Self::RemovePart(dealer, part) => {
                let damage = plan.damage_mut(dealer)?;
                remove(&mut damage.parts, part);
                if damage.parts.is_empty() {
                    *damage = DamagePlan::default();
                }
            }
            Self::Split(index) => {
                let attack = plan.attacks.get(index)?.clone();
                let bonuses = attack.bonus.iterative_bonuses()?.into_iter().take(MOST_LISTED);
                plan.attacks.splice(
                    index..=index,
                    bonuses.map(|bonus| AttackPlan { bonus: bonus.into(), ..attack.clone() }),
                );
            }
        }
        Some(())
    }
}

/// `fire, cold`, or `fire 5, cold 2`.
fn read_defence(kind: DefenceKind, text: &str) -> Defended {
    let items = text.split([',', ';']).map(str::trim).filter(|item| !item.is_empty());
    if !kind.has_amounts() {
        return Defended::Types(items.map(str::to_owned).collect());
    }
    let entry = |item: &str| match item
        .rsplit_once([' ', ':'])
        .filter(|(_, amount)| typed_number(amount).is_some())
    {
        Some((kind, amount)) => (kind.trim_end_matches([' ', ':']).to_owned(), amount.into()),
        None => (item.to_owned(), Typed::default()),
    };
    Defended::Amounts(items.map(entry).collect())
}

pub fn defence_text(defended: &Defended) -> String {
    let item = |(kind, amount): (&str, Option<&Typed>)| {
        amount.map_or(kind.to_owned(), |amount| format!("{kind} {}", amount.0))
    };
    defended.entries().into_iter().map(item).collect::<Vec<_>>().join(", ")
}

/// Whether the round uses anything that the simple form hides.
pub fn has_details(plan: &Plan) -> bool {
    let is_special = |attack: &AttackPlan| {
        attack.mode != Mode::Normal || !attack.crit_on.is_blank() || !attack.crit_times.is_blank()
    };
    !plan.target.defences.is_empty()
        || plan.first_hit != DamagePlan::default()
        || plan.fumble != Fumble::default()
        || plan.attacks.iter().any(is_special)
        || plan.saves.iter().any(|save| save.mode != Mode::Normal)
}
