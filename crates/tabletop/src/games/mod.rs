//! The starters: for each game, a file in `games` of its rolls. No code knows any one game.

use std::sync::LazyLock;

use crate::play::Card;
use astragal_engine::name_key;
use serde::Deserialize;

const FILES: &[&str] = include!(concat!(env!("OUT_DIR"), "/games.rs"));

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub name: String,
    /// Only the few games that are offered first have one.
    #[serde(default)]
    pub short: Option<String>,
    /// Which rules it follows, and what to know of its rolls.
    pub edition: String,
    /// What else it is called, and the games that share its rolls.
    #[serde(default)]
    pub also: String,
    /// The core roll comes first.
    pub rolls: Vec<StarterRoll>,
    /// The groups that start folded.
    #[serde(default)]
    pub folded: Vec<String>,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct StarterRoll {
    pub name: String,
    pub roll: String,
    #[serde(flatten)]
    pub card: Card,
}

impl Game {
    /// Whether each word of `search` is in one of its names.
    pub fn is_found_by(&self, search: &str) -> bool {
        let names = name_key(&format!("{} {}", self.name, self.also));
        name_key(search).split_whitespace().all(|word| names.contains(word))
    }
}

/// The starter's card that has this very roll.
pub fn starter_card(roll: &str) -> Option<&'static Card> {
    let mut rolls = all().iter().flat_map(|game| &game.rolls);
    rolls.find(|starter| starter.roll == roll).map(|starter| &starter.card)
}

/// In alphabetical order.
pub fn all() -> &'static [Game] {
    static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
        let mut games: Vec<Game> =
            FILES.iter().flat_map(|file| serde_json::from_str(file)).collect();
        games.sort_by_key(|game| name_key(game.name.trim_start_matches("The ")));
        games
    });
    &GAMES
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_file_is_a_game() {
        for file in super::FILES {
            assert!(!serde_json::from_str::<super::Game>(file).unwrap().rolls.is_empty());
        }
    }
}
