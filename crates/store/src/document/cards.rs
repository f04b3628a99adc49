//! What a saved roll or value keeps besides its text: its place among the cards, its answers and its uses.

use std::rc::Rc;

use astragal_engine::ir::Line;
use astragal_engine::limits;
use astragal_engine::text::name_key;
use astragal_tabletop::play::{BonusTarget, Purpose, TableRules, has_rule_to_hit};
use serde_json::{Map, Value, json};

use super::edit::{Edit, Owner};
use super::replies::Replies;
use super::{AC, CRIT, CRITS_UNASKED, Character, Entry, FOLDED, Section, typed};

pub(crate) const ANSWERS: &str = "answers";

/// Each is optional in the document, and left out at its default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    pub is_pinned: bool,
    /// Empty for none.
    pub group: String,
    /// Cards that have one come before the rest of their group.
    pub order: Option<i64>,
    /// How many times a tap rolls it.
    pub times: Option<usize>,
    pub purpose: Option<Purpose>,
    /// What it adds itself to while it `is_on`.
    pub bonus: Option<BonusTarget>,
    pub is_on: bool,
    pub max: Option<i64>,
    /// What Reset gives a counter, if not its maximum.
    pub reset: Option<i64>,
}

impl Card {
    /// Those of one heading stand together.
    pub fn heading(&self) -> Option<&str> {
        Some(self.group.as_str()).filter(|group| !group.is_empty() && !self.is_pinned)
    }

    pub fn is_beside(&self, other: &Self) -> bool {
        let key = |card: &Self| (card.is_pinned, card.heading().map(name_key));
        key(self) == key(other)
    }
}

impl Entry {
    pub fn card(&self) -> Card {
        if self.fields.len() == 1 {
            return Card::default();
        }
        let field = |key| self.fields.get(key).unwrap_or(&Value::Null);
        let number = |key| {
            field(key).as_i64().filter(|number| number.unsigned_abs() <= limits::VALUE as u64)
        };
        Card {
            is_pinned: field("pinned") == true,
            group: field("group").as_str().unwrap_or("").to_owned(),
            order: number("order"),
            times: number("times")
                .filter(|times| (1..=limits::RESULTS).contains(times))
                .map(|times| times as usize),
            purpose: typed(&self.fields, "kind"),
            bonus: typed(&self.fields, "bonus"),
            is_on: field("on") == true,
            max: number("max"),
            reset: number("reset"),
        }
    }

    /// The same with `card`. What it leaves as it was is not written, so a later version's use of a field stays.
    pub fn with_card(&self, card: &Card) -> Self {
        let fields = |card: &Card| {
            [
                ("pinned", json!(card.is_pinned.then_some(true))),
                ("group", json!(Some(&card.group).filter(|group| !group.is_empty()))),
                ("order", json!(card.order)),
                ("times", json!(card.times)),
                ("kind", json!(card.purpose)),
                ("bonus", json!(card.bonus)),
                ("on", json!(card.is_on.then_some(true))),
                ("max", json!(card.max)),
                ("reset", json!(card.reset)),
            ]
        };
        let mut entry = self.clone();
        for ((key, new), (_, old)) in fields(card).into_iter().zip(fields(&self.card())) {
            if new != old {
                entry.set(key, new);
            }
        }
        entry
    }

    /// The answers that its asks were last given.
    pub fn replies(&self) -> Replies {
        let answers = self.fields.get(ANSWERS).and_then(Value::as_object).into_iter().flatten();
        let pair =
            |(name, text): (&String, &Value)| Some((name.clone(), text.as_str()?.to_owned()));
        Replies::of(answers.filter_map(pair).collect())
    }

    pub fn with_answers(&self, pairs: Vec<(String, String)>) -> Self {
        let mut answers = Map::new();
        for (name, text) in pairs {
            answers.insert(name, text.into());
        }
        let mut entry = self.clone();
        entry.set(ANSWERS, if answers.is_empty() { Value::Null } else { answers.into() });
        entry
    }

    pub(crate) fn set(&mut self, key: &str, value: Value) {
        let fields = Rc::make_mut(&mut self.fields);
        if value.is_null() {
            fields.remove(key);
        } else {
            fields.insert(key.to_owned(), value);
        }
    }
}

impl Character {
    pub fn rules(&self) -> TableRules {
        TableRules {
            crit: self.crit_rule(),
            crits_unasked: typed(&self.fields, CRITS_UNASKED).unwrap_or(true),
            ac: self.fields.get(AC).and_then(Value::as_i64).filter(|ac| (0..=MOST_AC).contains(ac)),
        }
    }

    /// The rules for rolling `line` as the card called `name`, which may bring its own game's crits.
    /// Until the player says otherwise, a natural 20 is left to any rule that reads it for itself.
    pub fn rules_for(&self, name: &str, line: &Line) -> TableRules {
        let own = self.rules();
        let card = self.find(Section::Rolls, name).map(|entry| &entry.fields);
        let is_left = (!self.fields.contains_key(CRITS_UNASKED) && has_rule_to_hit(line))
            || card.and_then(|card| typed(card, CRITS_UNASKED)) == Some(false);
        TableRules {
            crit: card.and_then(|card| typed(card, CRIT)).unwrap_or(own.crit),
            crits_unasked: own.crits_unasked && !is_left,
            ..own
        }
    }

    fn folded(&self) -> impl Iterator<Item = &str> {
        self.fields
            .get(FOLDED)
            .and_then(Value::as_array)
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
    }

    pub fn is_folded(&self, group: &str) -> bool {
        self.folded().any(|folded| name_key(folded) == name_key(group))
    }

    /// Folds `groups`, or opens them.
    pub fn fold(&self, groups: &[&str], is_folded: bool) -> Edit {
        let keys: Vec<String> = groups.iter().map(|group| name_key(group)).collect();
        let mut folded: Vec<&str> =
            self.folded().filter(|other| !keys.contains(&name_key(other))).collect();
        folded.extend(keys.iter().map(String::as_str).filter(|_| is_folded));
        self.set(FOLDED, (!folded.is_empty()).then(|| json!(folded)))
    }

    pub fn set_ac(&self, ac: Option<i64>) -> Edit {
        self.set(AC, ac.map(Value::from))
    }

    pub fn set_crits_unasked(&self, is_on: bool) -> Edit {
        self.set(CRITS_UNASKED, Some(is_on.into()))
    }

    fn set(&self, key: &str, value: Option<Value>) -> Edit {
        Edit::Field { owner: Owner::Character(self.id.clone()), key: key.to_owned(), value }
    }

    /// Puts `entry` in place of the roll or value of its name.
    pub fn put(&self, entry: Entry) -> Edit {
        Edit::put(&self.id, Section::Rolls, entry)
    }
}

pub const MOST_AC: i64 = 999;
