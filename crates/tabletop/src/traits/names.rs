//! The thirteen pairs, and finding a trait by name.

use astragal_engine::{Error, Result, excerpt, name_key};

pub const PAIRS: usize = 13;

/// Each virtue, followed by its vice.
const NAMES: [[&str; 2]; PAIRS] = [
    ["Chaste", "Lustful"],
    ["Energetic", "Lazy"],
    ["Forgiving", "Vengeful"],
    ["Generous", "Selfish"],
    ["Honest", "Deceitful"],
    ["Just", "Arbitrary"],
    ["Merciful", "Cruel"],
    ["Modest", "Proud"],
    ["Pious", "Worldly"],
    ["Prudent", "Reckless"],
    ["Temperate", "Indulgent"],
    ["Trusting", "Suspicious"],
    ["Valorous", "Cowardly"],
];

/// One side of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trait(usize);

impl serde::Serialize for Trait {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl Trait {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..2 * PAIRS).map(Self)
    }

    pub fn virtue(pair: usize) -> Self {
        Self(2 * (pair % PAIRS))
    }

    pub fn named(name: &str) -> Result<Self> {
        let names = [NAMES.as_flattened(), &["Spiritual"]].concat();
        let index = find(name, &names, "trait")?;
        if index < 2 * PAIRS { Ok(Self(index)) } else { Self::named("Pious") }
    }

    pub fn name(self) -> &'static str {
        NAMES.as_flattened()[self.0]
    }

    pub fn pair(self) -> usize {
        self.0 / 2
    }

    pub fn is_virtue(self) -> bool {
        self.0.is_multiple_of(2)
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Which of `names` is meant, in any case. The error for an unknown one offers the nearest.
pub(super) fn find(name: &str, names: &[&str], what: &str) -> Result<usize> {
    let key = name_key(&excerpt(name.trim()));
    let distances = names
        .iter()
        .map(|known| strsim::levenshtein(&key, &known.to_ascii_lowercase()))
        .enumerate();
    match distances.min_by_key(|&(_, distance)| distance).unwrap_or_default() {
        (index, 0) => Ok(index),
        (index, _) => {
            let message =
                format!("`{}` is not a {what}. Did you mean {}?", excerpt(name), names[index]);
            Err(Error::name(message).at(0..name.len()).with_fix(names[index].to_owned()))
        }
    }
}
