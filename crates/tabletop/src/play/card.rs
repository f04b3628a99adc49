//! What a saved roll or value keeps besides its text. A starter and a stored document spell it alike.

use std::collections::BTreeMap;

use astragal_engine::{Ask, CritRule, name_key};
use serde::{Deserialize, Serialize};

use super::bonuses::{BonusTarget, Purpose};
use super::recipe::Recipe;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Card {
    #[serde(rename = "pinned")]
    pub is_pinned: bool,
    /// Empty for none.
    pub group: String,
    /// Cards that have one come before the rest of their group.
    pub order: Option<i64>,
    /// How many times a tap rolls it.
    pub times: Option<usize>,
    #[serde(rename = "kind")]
    pub purpose: Option<Purpose>,
    /// What it adds itself to while it `is_on`.
    pub bonus: Option<BonusTarget>,
    #[serde(rename = "on")]
    pub is_on: bool,
    pub max: Option<i64>,
    /// What Reset gives a counter, if not its maximum.
    pub reset: Option<i64>,
    /// What its asks were last given, by name.
    pub answers: BTreeMap<String, String>,
    /// The names of the asks that keep their answers, and are not asked at each use.
    pub settings: Option<Vec<String>>,
    /// The form that it was made by. It counts only while it still gives the card's roll.
    pub recipe: Option<Box<Recipe>>,
    /// These two stand in for the character's own.
    pub crit: Option<CritRule>,
    pub crits_unasked: Option<bool>,
}

impl Card {
    /// Those of one heading stand together.
    pub fn heading(&self) -> Option<&str> {
        Some(self.group.as_str()).filter(|group| !group.is_empty() && !self.is_pinned)
    }

    pub fn is_setting(&self, ask: &Ask) -> bool {
        self.settings.iter().flatten().any(|name| name_key(name) == name_key(ask.name()))
    }

    pub fn is_beside(&self, other: &Self) -> bool {
        let key = |card: &Self| (card.is_pinned, card.heading().map(name_key));
        key(self) == key(other)
    }
}
