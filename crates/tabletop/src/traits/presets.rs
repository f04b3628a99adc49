//! Biases, and the presets that bundle them.

use astragal_engine::{Error, Result, limits};
use serde::{Deserialize, Serialize};

use super::names::{Trait, find};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredBias")]
pub struct Bias {
    #[serde(rename = "trait")]
    pub toward: Trait,
    #[serde(rename = "value")]
    pub amount: i64,
}

#[derive(Deserialize)]
struct StoredBias {
    r#trait: String,
    value: f64,
}

impl TryFrom<StoredBias> for Bias {
    type Error = Error;

    fn try_from(StoredBias { r#trait, value }: StoredBias) -> Result<Self> {
        Self::new(&r#trait, if value.fract() == 0.0 { value as i64 } else { i64::MAX })
    }
}

impl Bias {
    pub const MOST: i64 = 20;

    pub fn new(name: &str, amount: i64) -> Result<Self> {
        let toward = Trait::named(name)?;
        if (-Self::MOST..=Self::MOST).contains(&amount) {
            Ok(Self { toward, amount })
        } else {
            Err(limits::past("A bias is a whole number from -20 to 20."))
        }
    }

    /// What it adds to its pair's score.
    pub fn shift(self) -> i64 {
        if self.toward.is_virtue() { self.amount } else { -self.amount }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preset {
    pub name: String,
    #[serde(default)]
    pub biases: Vec<Bias>,
}

impl Preset {
    pub fn built_in() -> Vec<Self> {
        let preset = |name: &str, amount, wanted: &dyn Fn(Trait) -> bool| Self {
            name: name.to_owned(),
            biases: Trait::all()
                .filter(|&side| wanted(side))
                .map(|toward| Bias { toward, amount })
                .collect(),
        };
        let listed = |name, amount, traits: &[&str]| {
            preset(name, amount, &|side| traits.contains(&side.name()))
        };
        vec![
            preset("Chaotic", 2, &|side| !side.is_virtue()),
            preset("Lawful", 2, &Trait::is_virtue),
            listed("Dwarf", 2, &["Selfish", "Honest", "Vengeful", "Valorous"]),
            listed("Christian", 3, &["Chaste", "Forgiving", "Merciful", "Modest", "Temperate"]),
            listed("Pagan", 3, &["Lustful", "Energetic", "Generous", "Honest", "Proud"]),
            listed("Wotanic", 3, &["Generous", "Proud", "Worldly", "Indulgent", "Reckless"]),
        ]
    }

    pub(super) fn named(name: &str) -> Result<Self> {
        let mut all = Self::built_in();
        let index = find(
            name,
            &all.iter().map(|preset| preset.name.as_str()).collect::<Vec<_>>(),
            "preset",
        )?;
        Ok(all.swap_remove(index))
    }
}
