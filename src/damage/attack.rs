//! The fields of one attack.

use astragal_engine::excerpt;
use astragal_tabletop::damage::{
    AttackFeature, AttackPlan, DamageSource, EffectPlan, FieldPath, Gives, Lasts, Plan, Trigger,
};
use yew::prelude::*;

use super::editing::{Change, EffectChange, split_bonuses};
use super::fields::{Editor, Group};
use crate::ui::{Alert, Button, Look, Sends};

const TRIGGERS: [(Trigger, &str); 3] =
    [(Trigger::Hit, "A hit"), (Trigger::Crit, "A crit"), (Trigger::Miss, "A miss")];
const CONDITIONS: [(Option<Trigger>, &str); 4] = [
    (None, "Always"),
    (Some(Trigger::Hit), "Only after a hit"),
    (Some(Trigger::Crit), "Only after a crit"),
    (Some(Trigger::Miss), "Only after a miss"),
];
const GIFTS: [(Gives, &str); 2] = [(Gives::Advantage, "Advantage"), (Gives::Ac, "A change of AC")];
const SPANS: [(Lasts, &str); 2] = [(Lasts::Next, "The next attack"), (Lasts::Round, "The round")];

fn name_in<T: PartialEq>(names: &[(T, &str)], value: T) -> String {
    names.iter().find(|named| named.0 == value).map_or("", |named| named.1).to_lowercase()
}

fn effect_fields(editor: &Editor, index: usize, nth: usize, effect: &EffectPlan) -> Html {
    let change = move |change| Change::Effect(index, nth, change);
    html! {
        <div class="fields wide effect">
            if editor.shows_details {
                { editor.choice("After", &TRIGGERS, effect.on, move |on| change(EffectChange::On(on))) }
                { editor.choice("It gives", &GIFTS, effect.gives, move |gives| change(EffectChange::Gives(gives))) }
                { editor.choice("For", &SPANS, effect.lasts, move |lasts| change(EffectChange::Lasts(lasts))) }
            } else {
                <p class="note wide">
                    { format!("After {}: {} for {}.", name_in(&TRIGGERS, effect.on), name_in(&GIFTS, effect.gives).replace(" ac", " AC"), name_in(&SPANS, effect.lasts)) }
                </p>
            }
            if effect.gives == Gives::Ac || editor.needs(FieldPath::AcChange(index, nth)) {
                { editor.entry("AC by", FieldPath::AcChange(index, nth), &effect.by, "-2") }
            }
            { editor.option(true, "Unless it saves, DC", FieldPath::EffectDc(index, nth), &effect.unless_save, "no save") }
            if editor.shows_details {
                { editor.remover(format!("Remove effect {}", nth + 1), change(EffectChange::Remove)) }
            }
        </div>
    }
}

fn bonus_hint(editor: &Editor, plan: &Plan, index: usize, attack: &AttackPlan) -> Html {
    html! {
        if let Some(bonuses) = split_bonuses(plan.attacks.len(), attack) {
            <Button look={Look::Fix} class="wide" onclick={editor.onchange.sends(Change::Split(index))}>
                { format!("Make it {} attacks", bonuses.len()) }
            </Button>
        }
    }
}

pub fn attack_fields(editor: &Editor, plan: &Plan, index: usize, attack: &AttackPlan) -> Html {
    let source = DamageSource::Attack(index);
    let is_alone = plan.attacks.len() + plan.saves.len() == 1;
    let number = if is_alone { "Attack".to_owned() } else { format!("Attack {}", index + 1) };
    let title = if attack.name.is_blank() {
        number
    } else {
        format!("{number}: {}", excerpt(&attack.name.0))
    };
    let features = AttackFeature::shown(plan, attack);
    let offers = |feature| features.contains(&feature);
    let chip = |feature: AttackFeature| {
        let is_on = feature.is_on(plan, attack);
        editor.chip(feature.into_str(), Some(is_on), Change::AttackFeature(index, feature, !is_on))
    };
    html! {
        <Group {title} onremove={(!is_alone).then(|| editor.onchange.sends(Change::Remove(source)))}>
            { editor.entry("Bonus", FieldPath::Bonus(index), &attack.bonus, "0") }
            { editor.entry("How many", FieldPath::Count(index), &attack.count, "1") }
            { bonus_hint(editor, plan, index, attack) }
            if editor.shows_details {
                { editor.mode("Rolled with", source, attack.mode) }
            }
            if (editor.shows_details && plan.rules.has_threat_range()) || editor.needs(FieldPath::CritOn(index)) {
                { editor.entry("Crit on", FieldPath::CritOn(index), &attack.crit_on, "20") }
            }
            if (editor.shows_details && plan.rules.confirms_crits()) || editor.needs(FieldPath::CritTimes(index)) {
                { editor.entry("Crit times", FieldPath::CritTimes(index), &attack.crit_times, "2") }
            }
            { editor.part_roll("Damage", source, &attack.damage, 0) }
            // The chips stand above all that they add, so that they stay under the finger.
            if !features.is_empty() {
                <div class="chips wide">{ for features.iter().copied().map(chip) }</div>
            }
            { editor.further_parts("Damage", source, &attack.damage) }

            { editor.option(true, "Each further attack", FieldPath::Step(index), &attack.step, format!("{:+}", plan.rules.usual_step())) }
            { editor.option(true, "Miss chance, %", FieldPath::MissChance(index), &attack.miss_chance, "0") }
            { editor.option(offers(AttackFeature::Deadly), "Deadly die", FieldPath::Deadly(index), &attack.deadly, "none") }
            { editor.option(offers(AttackFeature::Fatal), "Fatal die", FieldPath::Fatal(index), &attack.fatal, "none") }
            if (editor.shows_details && index > 0) || attack.only_after.is_some() {
                { editor.choice("Made", &CONDITIONS, attack.only_after, move |trigger| Change::OnlyAfter(index, trigger)) }
            }
            if let Some(error) = editor.error(FieldPath::OnlyAfter(index)) {
                <Alert text={error.to_string()} />
            }
            for (nth, effect) in attack.after.iter().enumerate() {
                { effect_fields(editor, index, nth, effect) }
            }
            if editor.shows_details {
                { editor.adder("+ An effect on later attacks", Change::AddEffect(index)) }
            }
        </Group>
    }
}
