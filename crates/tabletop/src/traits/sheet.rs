//! A personality: thirteen rolls of 3d6, and the biases on them.

use std::sync::OnceLock;

use astragal_engine::{Distribution, Error, Roll, Roller};

use super::names::{PAIRS, Trait};
use super::presets::{Bias, Preset};

/// The two sides of a pair add up to this.
pub const FULL_SCORE: i64 = 20;
const NOTABLE_VIRTUE: i64 = 14;
const NOTABLE_VICE: i64 = 7;

/// A character's thirteen pairs of traits. See [`traits`](crate::traits).
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    #[doc(hidden)]
    pub dice: [[u8; 3]; PAIRS],
    #[doc(hidden)]
    pub presets: Vec<Preset>,
    #[doc(hidden)]
    pub biases: Vec<Bias>,
}

/// One pair of a [`Sheet`].
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Pair {
    /// Such as "Generous".
    pub virtue: &'static str,
    /// Such as "Selfish".
    pub vice: &'static str,
    /// What its 3d6 came to.
    pub rolled: i64,
    /// The sum of its biases, toward the virtue.
    pub bias: i64,
    /// The virtue's value, from 0 to 20. The vice's is 20 less this.
    pub score: i64,
    /// The chance that a roll with this bias makes the virtue notable.
    pub virtue_chance: f64,
    /// The chance that it makes the vice notable.
    pub vice_chance: f64,
}

fn three_d6() -> Option<&'static Distribution> {
    static ODDS: OnceLock<Option<Distribution>> = OnceLock::new();
    ODDS.get_or_init(|| Roll::parse("3d6").and_then(|roll| roll.odds()).ok()).as_ref()
}

impl Sheet {
    #[doc(hidden)]
    pub fn roll(roller: &mut Roller, presets: Vec<Preset>) -> Self {
        let dice = [[0; 3]; PAIRS].map(|dice| dice.map(|_: u8| roller.index(6) as u8 + 1));
        Self { dice, presets, biases: Vec::new() }
    }

    /// A sheet with the same dice and one more bias, from −20 to 20, toward the trait `name`.
    pub fn inc_tra(&self, name: &str, value: i64) -> Result<Self, Error> {
        let mut sheet = self.clone();
        sheet.biases.push(Bias::new(name, value)?);
        Ok(sheet)
    }

    #[doc(hidden)]
    pub fn pair(&self, index: usize) -> Pair {
        let virtue = Trait::virtue(index);
        let all_biases = self.presets.iter().flat_map(|preset| &preset.biases).chain(&self.biases);
        let bias = all_biases
            .filter(|bias| bias.toward.pair() == virtue.pair())
            .map(|bias| bias.shift())
            .sum();
        let rolled = self.dice[virtue.pair()].iter().map(|&face| i64::from(face)).sum();
        Pair {
            virtue: virtue.name(),
            vice: virtue.opposite().name(),
            rolled,
            bias,
            score: i64::clamp(rolled + bias, 0, FULL_SCORE),
            virtue_chance: three_d6().map_or(f64::NAN, |odds| odds.chance(NOTABLE_VIRTUE - bias..)),
            vice_chance: three_d6().map_or(f64::NAN, |odds| odds.chance(..=NOTABLE_VICE - bias)),
        }
    }

    /// The thirteen pairs, in alphabetical order of their virtues.
    pub fn pairs(&self) -> Vec<Pair> {
        (0..PAIRS).map(|index| self.pair(index)).collect()
    }

    #[doc(hidden)]
    pub fn value(&self, side: Trait) -> i64 {
        let score = self.pair(side.pair()).score;
        if side.is_virtue() { score } else { FULL_SCORE - score }
    }

    #[doc(hidden)]
    pub fn is_notable(&self, side: Trait) -> bool {
        self.value(side)
            >= if side.is_virtue() { NOTABLE_VIRTUE } else { FULL_SCORE - NOTABLE_VICE }
    }

    pub(super) fn notable_traits(&self) -> Vec<Trait> {
        let mut notable: Vec<Trait> = Trait::all().filter(|&side| self.is_notable(side)).collect();
        notable.sort_by_key(|&side| -self.value(side));
        notable
    }

    /// The names of the notable traits, strongest first.
    pub fn notable(&self) -> Vec<&'static str> {
        self.notable_traits().into_iter().map(Trait::name).collect()
    }
}
