//! Types of damage, and what a label says of one.

use astragal_engine::name_key;
use serde::{Deserialize, Serialize};

pub const PHYSICAL: [&str; 3] = ["bludgeoning", "piercing", "slashing"];
/// Pathfinder 2 defends against these together.
const ENERGY: [&str; 11] = [
    "acid",
    "cold",
    "electricity",
    "fire",
    "force",
    "lightning",
    "negative",
    "positive",
    "sonic",
    "vitality",
    "void",
];
const OTHERS: [&str; 14] = [
    "bleed", "chaotic", "evil", "good", "holy", "lawful", "mental", "necrotic", "poison",
    "psychic", "radiant", "spirit", "thunder", "unholy",
];
/// Words that say what a weapon is made of, which some defences give way to.
const QUALITIES: [(&str, &str); 9] = [
    ("magical", "magical"),
    ("magic", "magical"),
    ("silvered", "silver"),
    ("silver", "silver"),
    ("adamantine", "adamantine"),
    ("cold iron", "cold iron"),
    ("ghost touch", "ghost touch"),
    ("orichalcum", "orichalcum"),
    ("wood", "wood"),
];
const PRECISION_WORDS: [&str; 3] = ["precision", "sneak attack", "sneak"];
pub const PRECISION: &str = "precision";

/// What a label, or a part's `type`, says of some damage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DamageType {
    /// Empty for damage with no type.
    pub name: String,
    pub qualities: Vec<String>,
    /// Whether it adds to the weapon's damage, as a sneak attack does, and so takes the weapon's type.
    pub is_precision: bool,
}

/// Takes `phrase` out of `words`, and tells whether it was there.
pub fn take_phrase(words: &mut Vec<&str>, phrase: &str) -> bool {
    let wanted: Vec<&str> = phrase.split(' ').collect();
    let found = words.windows(wanted.len()).position(|run| run == wanted);
    found.inspect(|&start| drop(words.drain(start..start + wanted.len()))).is_some()
}

/// Takes the qualities out of `words`.
pub fn take_qualities(words: &mut Vec<&str>) -> Vec<String> {
    let found = QUALITIES.into_iter().filter(|(phrase, _)| take_phrase(words, phrase));
    found.map(|(_, quality)| quality.to_owned()).collect()
}

pub fn is_known_type(word: &str) -> bool {
    PHYSICAL.contains(&word) || ENERGY.contains(&word) || OTHERS.contains(&word)
}

impl DamageType {
    /// A label that names one known type is of that type, whatever else it says.
    pub fn read(label: &str) -> Self {
        let key = name_key(label).replace("non-magical", "").replace("nonmagical", "");
        let mut words: Vec<&str> = key.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        words.pop_if(|last| *last == "damage");
        let is_precision = PRECISION_WORDS.iter().any(|phrase| take_phrase(&mut words, phrase));
        let qualities = take_qualities(&mut words);
        let known: Vec<&str> = words.iter().copied().filter(|word| is_known_type(word)).collect();
        let name = if let [only] = known[..] { only.to_owned() } else { words.join(" ") };
        Self { name, qualities, is_precision }
    }

    /// Whether `label` says that what it labels is damage.
    pub fn is_named_by(label: &str) -> bool {
        let read = Self::read(label);
        let says_so = name_key(label).split(' ').any(|word| matches!(word, "damage" | "dmg"));
        says_so || read.is_precision || is_known_type(&read.name)
    }

    pub fn is_physical(&self) -> bool {
        PHYSICAL.contains(&self.name.as_str())
    }

    /// Whether a defence that names `word` is a defence against this.
    pub fn answers_to(&self, word: &str) -> bool {
        match word {
            "all" => true,
            "physical" => self.is_physical() || matches!(&*self.name, "physical" | "bleed"),
            "energy" => ENERGY.contains(&self.name.as_str()) || self.name == word,
            _ => self.name == word || self.qualities.iter().any(|quality| quality == word),
        }
    }
}
