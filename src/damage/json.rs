//! A round's JSON to a [`Plan`], and a place in a plan to its JSON Pointer.

use serde::Serialize;
use serde_json::Value;

use super::place::{Dealer, Place};
use super::plan::{
    AttackPlan, DamagePlan, DefenceKind, Defended, Fumble, MOST_LISTED, Mode, OnSuccess, PartPlan,
    Plan, SavePlan, TargetPlan, Typed, When,
};
use super::rules::Rules;
use crate::notation::{Error, ErrorKind, Result, excerpt, limits};

const MODES: [Mode; 4] = [Mode::Normal, Mode::Advantage, Mode::Disadvantage, Mode::Elven];

/// What a choice is called in JSON.
fn name_of(choice: impl Serialize) -> String {
    match serde_json::to_value(choice) {
        Ok(Value::String(name)) => name,
        _ => String::new(),
    }
}

impl Plan {
    /// Refuses a wrong shape. A wrong number or roll is left for [`Plan::check`].
    pub fn read(json: &Value) -> Result<Self> {
        let round = Field::root(json);
        round.allow_only(&["rules", "target", "attacks", "firstHit", "saves", "fumble"])?;
        let rules = [Rules::Fifth, Rules::Third, Rules::Pathfinder2, Rules::Simple];
        Ok(Self {
            rules: round.get("rules").choice(&rules)?.unwrap_or_default(),
            target: target(&round.get("target"))?,
            attacks: round.get("attacks").list(attack)?,
            first_hit: damage(&round.get("firstHit"))?,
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
            let amount = |(kind, amount): (&str, Field<'_>)| Ok((kind.to_owned(), amount.typed()?));
            Defended::Amounts(defence.entries()?.into_iter().map(amount).collect::<Result<_>>()?)
        } else {
            Defended::Types(defence.list(|item| item.text().map(str::to_owned))?)
        };
        target.defend(kind, defended);
    }
    Ok(target)
}

fn attack(field: &Field<'_>) -> Result<AttackPlan> {
    field.allow_only(&["bonus", "count", "mode", "critOn", "critTimes", "damage"])?;
    Ok(AttackPlan {
        bonus: field.get("bonus").typed()?,
        count: field.get("count").typed()?,
        mode: field.get("mode").choice(&MODES)?.unwrap_or_default(),
        crit_on: field.get("critOn").typed()?,
        crit_times: field.get("critTimes").typed()?,
        damage: damage(&field.get("damage"))?,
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

impl Place {
    /// Where it is in `json`, which may give a damage as a bare roll or as a list of parts.
    pub(super) fn pointer(self, json: &Value) -> String {
        let round = Field::root(json);
        let target = |key: &str| round.get("target").get(key);
        let attack = |index, key| round.get("attacks").item(index).get(key);
        let save = |index, key| round.get("saves").item(index).get(key);
        let damage = |dealer| match dealer {
            Dealer::Attack(index) => attack(index, "damage"),
            Dealer::Save(index) => save(index, "damage"),
            Dealer::FirstHit => round.get("firstHit"),
        };
        let part = |dealer, index: usize, key| {
            let damage = damage(dealer);
            let part = if damage.value.get(index).is_some() { damage.item(index) } else { damage };
            if part.value.is_object() { part.get(key) } else { part }
        };
        let field = match self {
            Self::Round => return String::new(),
            Self::Attacks => round.get("attacks"),
            Self::Saves => round.get("saves"),
            Self::Ac => target("ac"),
            Self::HitPoints => target("hp"),
            Self::SaveBonus => target("save"),
            Self::Defence(kind) => target(&name_of(kind)),
            Self::DefenceAmount(kind, index) => {
                let defence = target(&name_of(kind));
                let mut entries = defence.entries().unwrap_or_default();
                entries.sort_by_key(|(kind, _)| *kind);
                entries.into_iter().nth(index).map_or(defence, |(_, amount)| amount)
            }
            Self::Bonus(index) => attack(index, "bonus"),
            Self::Count(index) => attack(index, "count"),
            Self::CritOn(index) => attack(index, "critOn"),
            Self::CritTimes(index) => attack(index, "critTimes"),
            Self::Dc(index) => save(index, "dc"),
            Self::Damage(dealer) => damage(dealer),
            Self::Roll(dealer, index) => part(dealer, index, "roll"),
            Self::Type(dealer, index) => part(dealer, index, "type"),
            Self::When(dealer, index) => part(dealer, index, "when"),
        };
        field.pointer
    }
}

/// One value of the JSON, which knows where it stands so that errors can point at it.
struct Field<'a> {
    value: &'a Value,
    pointer: String,
    /// The key that it, or its list, stands under.
    name: String,
}

impl<'a> Field<'a> {
    fn root(value: &'a Value) -> Self {
        Self { value, pointer: String::new(), name: "round".to_owned() }
    }

    fn get(&self, key: &str) -> Self {
        let step = key.replace('~', "~0").replace('/', "~1");
        Self {
            value: &self.value[key],
            pointer: format!("{}/{step}", self.pointer),
            name: excerpt(key),
        }
    }

    fn item(&self, index: usize) -> Self {
        Self {
            value: &self.value[index],
            pointer: format!("{}/{index}", self.pointer),
            name: self.name.clone(),
        }
    }

    fn refuse(&self, why: &str) -> Error {
        Error::new(ErrorKind::Value, format!("`{}` {why}.", self.name)).in_field(&self.pointer)
    }

    fn within_limit(&self, length: usize) -> Result<()> {
        if length <= MOST_LISTED {
            return Ok(());
        }
        Err(limits::past(&format!("`{}` can list 100 at most.", self.name)).in_field(&self.pointer))
    }

    fn is_absent(&self) -> bool {
        self.value.is_null() || self.value.as_str().is_some_and(|text| text.trim().is_empty())
    }

    /// The entries of an object; an absent one has none.
    fn entries(&self) -> Result<Vec<(&'a str, Self)>> {
        match self.value {
            Value::Object(map) => {
                self.within_limit(map.len())?;
                Ok(map.keys().map(|key| (key.as_str(), self.get(key))).collect())
            }
            _ if self.is_absent() && !self.pointer.is_empty() => Ok(Vec::new()),
            _ => Err(self.refuse("must be an object with named fields")),
        }
    }

    fn allow_only(&self, keys: &[&str]) -> Result<()> {
        match self.entries()?.into_iter().find(|(key, _)| !keys.contains(key)) {
            Some((_, stray)) => {
                Err(stray.refuse(&format!("is not a field here. There are: {}", keys.join(", "))))
            }
            None => Ok(()),
        }
    }

    fn list<T>(&self, read: fn(&Self) -> Result<T>) -> Result<Vec<T>> {
        match self.value {
            Value::Array(items) => {
                self.within_limit(items.len())?;
                (0..items.len()).map(|index| read(&self.item(index))).collect()
            }
            _ if self.is_absent() => Ok(Vec::new()),
            _ => Err(self.refuse("must be a list")),
        }
    }

    fn text(&self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.refuse("must be text"))
    }

    fn typed(&self) -> Result<Typed> {
        match self.value {
            Value::Null => Ok(Typed::default()),
            Value::String(text) => Ok(text.into()),
            Value::Number(number) => Ok(match number.as_f64() {
                Some(float) if number.is_f64() && float.fract() == 0.0 => (float as i64).into(),
                _ => number.into(),
            }),
            _ => Err(self.refuse("must be a number or text")),
        }
    }

    fn choice<T: Copy + Serialize>(&self, options: &[T]) -> Result<Option<T>> {
        if self.is_absent() {
            return Ok(None);
        }
        // The rule set 3.5 may come as a number.
        let written = self.typed().unwrap_or_default();
        match options.iter().find(|option| name_of(option) == written.0) {
            Some(option) => Ok(Some(*option)),
            None => {
                let names: Vec<String> = options.iter().map(name_of).collect();
                Err(self.refuse(&format!("must be one of: {}", names.join(", "))))
            }
        }
    }
}
