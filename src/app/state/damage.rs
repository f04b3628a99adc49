//! The Damage view's state. The form edits the round's JSON in place, so nothing typed is ever lost.

use serde_json::{Map, Value, json};

use super::{Effect, State, View};
use crate::book::{Address, Command, MOST_BUILDS, Section, map_round_rolls};
use crate::notation::{Error, ErrorKind, Result};

pub const EXAMPLES: [(&str, &str); 3] = [
    (
        "Fighter",
        r#"{"target":{"ac":16,"hp":20},"attacks":[{"bonus":7,"count":2,"critOn":19,"damage":"2d6ro<=2 + 4 slashing"}]}"#,
    ),
    (
        "Rogue",
        r#"{"target":{"ac":16,"hp":20},"attacks":[{"bonus":7,"mode":"advantage","damage":"1d8 + 4 piercing"}],"firstHit":"3d6 piercing"}"#,
    ),
    (
        "Fireball",
        r#"{"target":{"ac":16,"save":2,"hp":20},"saves":[{"dc":15,"damage":"8d6 fire"}]}"#,
    ),
];

/// How a field's text is held in the JSON.
#[derive(Clone, Copy, Debug)]
pub enum Holds {
    Text,
    /// `fire, cold`
    List,
    /// `fire 5, cold 2`
    Amounts,
}

#[derive(Clone, Debug)]
pub enum DamageAction {
    TypedQuick(String),
    SubmitQuick,
    /// Opens a round in the form, under a name.
    Open(String, Value),
    Clear,
    Set(String, Holds, String),
    /// Adds an item to the list at a JSON Pointer; a lone roll there becomes its first part.
    Append(String),
    Remove(String),
    /// Makes one attack into several, with these bonuses.
    Split(usize, Vec<i64>),
    ToggleDetails,
    /// Compares with a named round, or stops.
    ToggleCompare(String, Value),
}

pub struct DamageState {
    pub quick_text: String,
    pub quick: Option<Result<Command>>,
    pub quick_submitted: bool,
    pub quick_note: Option<String>,
    pub round: Value,
    pub name: String,
    /// The list field being typed in, and its text, which the JSON would tidy too soon.
    pub draft: Option<(String, String)>,
    pub details_open: bool,
    /// The round as a job, and the types that its target defends against in vain.
    pub checked: Result<(String, Vec<String>)>,
    pub others: Vec<(String, Value)>,
    /// Each of `others` as a job, against the form's target.
    pub other_jobs: Vec<Result<String>>,
}

fn blank() -> Value {
    json!({ "attacks": [{}] })
}

impl Default for DamageState {
    fn default() -> Self {
        Self {
            quick_text: String::new(),
            quick: None,
            quick_submitted: false,
            quick_note: None,
            round: blank(),
            name: String::new(),
            draft: None,
            details_open: false,
            checked: Err(Error::new(ErrorKind::Incomplete, "")),
            others: Vec::new(),
            other_jobs: Vec::new(),
        }
    }
}

impl DamageState {
    pub fn is_blank(&self) -> bool {
        self.round == blank()
    }
}

impl Holds {
    fn json(self, text: &str) -> Value {
        let items = text.split(',').map(str::trim).filter(|item| !item.is_empty());
        match self {
            Self::Text if text.is_empty() => Value::Null,
            Self::Text => text.into(),
            Self::List => items.collect(),
            Self::Amounts => {
                let entry = |item: &str| match item
                    .rsplit_once([' ', ':'])
                    .map(|(kind, amount)| (kind, amount.parse::<i64>()))
                {
                    Some((kind, Ok(amount))) => {
                        (kind.trim_end_matches([' ', ':']).to_owned(), amount.into())
                    }
                    _ => (item.to_owned(), Value::Null),
                };
                Value::Object(items.map(entry).collect())
            }
        }
    }
}

/// What a field shows for `json`.
pub fn shown(json: &Value) -> String {
    match json {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(shown).collect::<Vec<_>>().join(", "),
        Value::Object(amounts) => amounts
            .iter()
            .map(|(kind, amount)| format!("{kind} {}", shown(amount)))
            .collect::<Vec<_>>()
            .join(", "),
        other => other.to_string(),
    }
}

/// The place that `pointer` names, with the objects on the way made as needed.
fn place<'a>(json: &'a mut Value, pointer: &str) -> Option<&'a mut Value> {
    pointer.split('/').skip(1).try_fold(json, |json, step| {
        if let Ok(index) = step.parse::<usize>() {
            return json.get_mut(index);
        }
        if !json.is_object() {
            *json = if json.is_string() {
                json!({ "roll": json.take() })
            } else {
                Value::Object(Map::new())
            };
        }
        Some(json.as_object_mut()?.entry(step).or_insert(Value::Null))
    })
}

fn remove(json: &mut Value, pointer: &str) {
    let (parent, last) = pointer.rsplit_once('/').unwrap_or_default();
    match (json.pointer_mut(parent), last.parse::<usize>()) {
        (Some(Value::Array(items)), Ok(index)) if index < items.len() => drop(items.remove(index)),
        (Some(Value::Object(fields)), _) => drop(fields.remove(last)),
        _ => {}
    }
}

/// Whether the round uses anything that the simple form hides.
pub fn has_details(round: &Value) -> bool {
    let beyond = |json: &Value, simple: &[&str]| {
        json.as_object()
            .is_some_and(|fields| fields.keys().any(|key| !simple.contains(&key.as_str())))
    };
    let attacks = round["attacks"].as_array().map_or(&[][..], Vec::as_slice);
    beyond(round, &["target", "attacks", "saves", "rules"])
        || beyond(&round["target"], &["ac", "hp", "save"])
        || attacks.iter().any(|attack| beyond(attack, &["bonus", "damage", "count"]))
        || round["saves"]
            .as_array()
            .into_iter()
            .flatten()
            .any(|save| beyond(save, &["dc", "damage"]))
}

impl State {
    pub(super) fn reduce_damage(&mut self, action: DamageAction) {
        let damage = &mut self.damage;
        match action {
            DamageAction::TypedQuick(text) => {
                (damage.quick_text, damage.quick_submitted, damage.quick_note) = (text, false, None)
            }
            DamageAction::SubmitQuick => {
                damage.quick_submitted = true;
                if let Some(Ok(Command::Average(average))) = damage.quick {
                    self.damage.quick_note = Some(self.use_average(average));
                }
            }
            DamageAction::Open(name, round) => {
                self.effects.push(Effect::KeepAddress);
                self.view = View::Damage;
                let others = std::mem::take(&mut damage.others)
                    .into_iter()
                    .filter(|other| other.0 != name)
                    .collect();
                self.open_damage(Some(round), name, others);
            }
            DamageAction::Clear => self.reduce_damage(DamageAction::Open(String::new(), blank())),
            DamageAction::Set(pointer, holds, text) => {
                match (holds.json(&text), place(&mut damage.round, &pointer)) {
                    (Value::Null, _) if !pointer.ends_with(|c: char| c.is_ascii_digit()) => {
                        remove(&mut damage.round, &pointer)
                    }
                    (value, Some(place)) => *place = value,
                    _ => {}
                }
                damage.draft = Some((pointer, text));
            }
            DamageAction::Append(pointer) => {
                if let Some(list) = place(&mut damage.round, &pointer) {
                    let is_damage = !matches!(pointer.as_str(), "/attacks" | "/saves");
                    let mut items = match list.take() {
                        Value::Array(items) => items,
                        part @ Value::Object(_) => vec![part],
                        roll if is_damage => vec![json!({ "roll": roll })],
                        _ => Vec::new(),
                    };
                    items.extend((items.len() < 100).then(|| json!({})));
                    *list = items.into();
                }
                damage.draft = None;
            }
            DamageAction::Remove(pointer) => {
                remove(&mut damage.round, &pointer);
                damage.draft = None;
            }
            DamageAction::Split(index, bonuses) => {
                if let Some(attacks) =
                    place(&mut damage.round, "/attacks").and_then(Value::as_array_mut)
                    && let Some(Value::Object(attack)) = attacks.get(index).cloned()
                {
                    let with_bonus = |bonus: i64| {
                        attack
                            .clone()
                            .into_iter()
                            .chain([("bonus".to_owned(), bonus.into())])
                            .collect()
                    };
                    attacks.splice(
                        index..=index,
                        bonuses.into_iter().take(100).map(|bonus| Value::Object(with_bonus(bonus))),
                    );
                }
                damage.draft = None;
            }
            DamageAction::ToggleDetails => damage.details_open ^= true,
            DamageAction::ToggleCompare(name, round) => {
                match damage.others.iter().position(|other| other.0 == name) {
                    Some(index) => drop(damage.others.remove(index)),
                    None if damage.others.len() + 1 < MOST_BUILDS => {
                        damage.others.push((name, round))
                    }
                    None => self.say("Six builds can be compared at most.".into(), None),
                }
            }
        }
        self.read_round();
    }

    pub(super) fn open_damage(
        &mut self,
        round: Option<Value>,
        name: String,
        others: Vec<(String, Value)>,
    ) {
        let (round, damage) = (round.unwrap_or_else(blank), &mut self.damage);
        (damage.details_open, damage.round, damage.name, damage.others, damage.draft) =
            (has_details(&round), round, name, others, None);
        self.read_round();
    }

    /// `round` with its `@` names written out.
    fn self_contained(&self, round: &Value) -> Value {
        let mut round = round.clone();
        map_round_rolls(&mut round, &|text| {
            self.store
                .character()
                .one_roll(text)
                .map_or_else(|_| text.to_owned(), |roll| roll.to_string())
        });
        round
    }

    pub(super) fn damage_address(&self) -> Address {
        let round = (!self.damage.is_blank()).then(|| self.self_contained(&self.damage.round));
        let others = self
            .damage
            .others
            .iter()
            .map(|(name, round)| (name.clone(), self.self_contained(round)))
            .collect();
        Address::Damage { round, name: self.damage.name.clone(), others }
    }

    pub(super) fn read_round(&mut self) {
        let character = self.store.character();
        let check = |round: &Value| {
            crate::app::read_round(round, &|name| character.lookup(name))
                .map(|read| (self.self_contained(round).to_string(), read.idle_defences))
        };
        let other_jobs = self.damage.others.iter().map(|(_, round)| {
            let mut round = round.clone();
            round
                .as_object_mut()
                .map(|fields| fields.insert("target".into(), self.damage.round["target"].clone()));
            check(&round).map(|checked| checked.0)
        });
        let text = &self.damage.quick_text;
        let quick = (!text.trim().is_empty()).then(|| {
            match character.understand(text).map(|understood| understood.command) {
                Ok(average @ Command::Average(_)) => Ok(average),
                Err(error) if text.trim_start().starts_with("average_attack") => Err(error),
                _ => crate::damage::Quick::read(text, &|name| character.lookup(name))
                    .map(Command::Quick),
            }
        });
        (self.damage.checked, self.damage.other_jobs, self.damage.quick) =
            (check(&self.damage.round), other_jobs.collect(), quick);
    }

    /// The saved builds: each one's name and round.
    pub fn builds(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.store
            .character()
            .entries(Section::Builds)
            .iter()
            .filter_map(|entry| Some((entry.name.as_str(), entry.fields.get("round")?)))
    }
}
