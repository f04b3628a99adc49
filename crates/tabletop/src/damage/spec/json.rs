//! A round's JSON to a [`Plan`], and a place in a plan to its JSON Pointer.

use astragal_engine::error::Result;
use serde_json::Value;

use super::choices::{Fumble, Gives, Lasts, Mode, OnSuccess, Trigger, When};
use super::field_path::{DamageSource, FieldPath};
use super::json_field::{Field, name_of};
use super::plan::{
    AttackPlan, DamagePlan, DefenceKind, Defended, EffectPlan, PartPlan, Plan, SavePlan, TargetPlan,
};
use crate::combat::Rules;

const MODES: [Mode; 4] = [Mode::Normal, Mode::Advantage, Mode::Disadvantage, Mode::Elven];

impl Plan {
    /// Refuses a wrong shape. A wrong number or roll is left for [`Plan::check`].
    pub fn read(json: &Value) -> Result<Self> {
        let round = Field::root(json);
        round.allow_only(&[
            "rules",
            "target",
            "attacks",
            "firstHit",
            "firstCrit",
            "savage",
            "saves",
            "fumble",
            "answers",
        ])?;
        let rules =
            [Rules::Fifth, Rules::Third, Rules::Pathfinder1, Rules::Pathfinder2, Rules::Simple];
        Ok(Self {
            rules: round.get("rules").choice(&rules)?.unwrap_or_default(),
            target: target(&round.get("target"))?,
            attacks: round.get("attacks").list(attack)?,
            first_hit: damage(&round.get("firstHit"))?,
            first_crit: damage(&round.get("firstCrit"))?,
            savage: round.get("savage").flag()?,
            answers: round.get("answers").texts()?,
            saves: round.get("saves").list(save)?,
            fumble: round
                .get("fumble")
                .choice(&[Fumble::Miss, Fumble::EndRound])?
                .unwrap_or_default(),
        })
    }
}

fn target(field: &Field<'_>) -> Result<TargetPlan> {
    field.allow_only(&[
        "ac",
        "save",
        "hp",
        "immune",
        "resist",
        "vulnerable",
        "weakness",
        "reduce",
    ])?;
    let mut target = TargetPlan {
        ac: field.get("ac").typed()?,
        save: field.get("save").typed()?,
        hp: field.get("hp").typed()?,
        ..TargetPlan::default()
    };
    for kind in DefenceKind::ALL {
        let defence = field.get(&name_of(kind));
        let defended = if kind.has_amounts() {
            Defended::Amounts(defence.texts()?)
        } else {
            Defended::Types(defence.list(|item| item.text().map(str::to_owned))?)
        };
        target.defend(kind, defended);
    }
    Ok(target)
}

fn attack(field: &Field<'_>) -> Result<AttackPlan> {
    field.allow_only(&[
        "name",
        "bonus",
        "count",
        "step",
        "mode",
        "lucky",
        "missChance",
        "critOn",
        "critTimes",
        "damage",
        "deadly",
        "fatal",
        "onlyAfter",
        "after",
    ])?;
    Ok(AttackPlan {
        name: field.get("name").typed()?,
        bonus: field.get("bonus").typed()?,
        count: field.get("count").typed()?,
        step: field.get("step").typed()?,
        lucky: field.get("lucky").flag()?,
        miss_chance: field.get("missChance").typed()?,
        mode: field.get("mode").choice(&MODES)?.unwrap_or_default(),
        crit_on: field.get("critOn").typed()?,
        crit_times: field.get("critTimes").typed()?,
        damage: damage(&field.get("damage"))?,
        deadly: field.get("deadly").typed()?,
        fatal: field.get("fatal").typed()?,
        only_after: field.get("onlyAfter").choice(&Trigger::ALL)?,
        after: field.get("after").list(effect)?,
    })
}

fn effect(field: &Field<'_>) -> Result<EffectPlan> {
    field.allow_only(&["on", "gives", "by", "lasts", "unlessSave"])?;
    Ok(EffectPlan {
        on: field.get("on").needed_choice(&Trigger::ALL)?,
        gives: field.get("gives").needed_choice(&[Gives::Advantage, Gives::Ac])?,
        by: field.get("by").typed()?,
        lasts: field.get("lasts").choice(&[Lasts::Next, Lasts::Round])?.unwrap_or_default(),
        unless_save: field.get("unlessSave").typed()?,
    })
}

fn save(field: &Field<'_>) -> Result<SavePlan> {
    field.allow_only(&["dc", "mode", "damage", "onSuccess"])?;
    let on_success = field.get("onSuccess").choice(&[OnSuccess::Half, OnSuccess::None])?;
    Ok(SavePlan {
        dc: field.get("dc").typed()?,
        mode: field.get("mode").choice(&MODES)?.unwrap_or_default(),
        damage: damage(&field.get("damage"))?,
        on_success: on_success.unwrap_or_default(),
    })
}

fn damage(field: &Field<'_>) -> Result<DamagePlan> {
    let parts = if field.value.is_array() { field.list(part)? } else { vec![part(field)?] };
    Ok(if parts.is_empty() { DamagePlan::default() } else { DamagePlan { parts } })
}

fn part(field: &Field<'_>) -> Result<PartPlan> {
    if !field.value.is_object() {
        return Ok(PartPlan { roll: field.typed()?, ..PartPlan::default() });
    }
    field.allow_only(&["roll", "type", "when"])?;
    Ok(PartPlan {
        roll: field.get("roll").typed()?,
        kind: field.get("type").typed()?,
        when: field.get("when").choice(&When::ALL)?,
    })
}

impl FieldPath {
    /// Where it is in `json`, which may give a damage as a bare roll or as a list of parts.
    pub(crate) fn pointer(self, json: &Value) -> String {
        let round = Field::root(json);
        let target = |key: &str| round.get("target").get(key);
        let attack = |index, key| round.get("attacks").item(index).get(key);
        let save = |index, key| round.get("saves").item(index).get(key);
        let damage = |source| match source {
            DamageSource::Attack(index) => attack(index, "damage"),
            DamageSource::Save(index) => save(index, "damage"),
            DamageSource::FirstHit => round.get("firstHit"),
            DamageSource::FirstCrit => round.get("firstCrit"),
        };
        let part = |source, index: usize, key| {
            let damage = damage(source);
            let part = if damage.value.get(index).is_some() { damage.item(index) } else { damage };
            if part.value.is_object() { part.get(key) } else { part }
        };
        let field = match self {
            Self::Round => return String::new(),
            Self::Attacks => round.get("attacks"),
            Self::Saves => round.get("saves"),
            Self::Answers => round.get("answers"),
            Self::Ac => target("ac"),
            Self::HitPoints => target("hp"),
            Self::SaveBonus => target("save"),
            Self::Defence(kind) => target(&name_of(kind)),
            Self::DefenceAmount(kind, index) => {
                let defence = target(&name_of(kind));
                match defence.texts().unwrap_or_default().keys().nth(index) {
                    Some(kind) => defence.get(kind),
                    None => defence,
                }
            }
            Self::Bonus(index) => attack(index, "bonus"),
            Self::Count(index) => attack(index, "count"),
            Self::CritOn(index) => attack(index, "critOn"),
            Self::CritTimes(index) => attack(index, "critTimes"),
            Self::Step(index) => attack(index, "step"),
            Self::MissChance(index) => attack(index, "missChance"),
            Self::Deadly(index) => attack(index, "deadly"),
            Self::Fatal(index) => attack(index, "fatal"),
            Self::OnlyAfter(index) => attack(index, "onlyAfter"),
            Self::Effects(index) => attack(index, "after"),
            Self::AcChange(index, nth) => attack(index, "after").item(nth).get("by"),
            Self::EffectDc(index, nth) => attack(index, "after").item(nth).get("unlessSave"),
            Self::Dc(index) => save(index, "dc"),
            Self::Damage(source) => damage(source),
            Self::Roll(source, index) => part(source, index, "roll"),
            Self::Type(source, index) => part(source, index, "type"),
            Self::When(source, index) => part(source, index, "when"),
        };
        field.pointer
    }
}
