//! The starters: for each game, a file in `games` of its rolls. No code knows any one game.

use std::sync::OnceLock;

use astragal_engine::text::name_key;
use serde_json::Value;

const FILES: &[&str] = include!(concat!(env!("OUT_DIR"), "/games.rs"));

#[derive(Debug, PartialEq)]
pub struct Game(Value);

/// In alphabetical order.
pub fn all() -> &'static [Game] {
    static GAMES: OnceLock<Vec<Game>> = OnceLock::new();
    GAMES.get_or_init(|| {
        let mut games: Vec<Game> = Vec::new();
        for game in FILES.iter().filter_map(|file| serde_json::from_str(file).ok()).map(Game) {
            games.insert(games.partition_point(|other| other.filed() < game.filed()), game);
        }
        games
    })
}

impl Game {
    fn text(&self, field: &str) -> &str {
        self.0[field].as_str().unwrap_or("")
    }

    fn filed(&self) -> String {
        name_key(self.name().trim_start_matches("The "))
    }

    pub fn name(&self) -> &str {
        self.text("name")
    }

    /// Which rules it follows, and what to know of its rolls.
    pub fn edition(&self) -> &str {
        self.text("edition")
    }

    /// What else it is called, and the games that share its rolls.
    pub fn other_names(&self) -> &str {
        self.text("also")
    }

    /// Each as the stored document has a roll, the core roll first.
    pub fn rolls(&self) -> &[Value] {
        self.0["rolls"].as_array().map_or(&[], Vec::as_slice)
    }

    /// The names and texts of those.
    pub fn named_rolls(&self) -> impl Iterator<Item = (&str, &str)> {
        self.rolls().iter().filter_map(|roll| roll["name"].as_str().zip(roll["roll"].as_str()))
    }

    /// The groups that start folded.
    pub fn folded(&self) -> impl Iterator<Item = &str> {
        self.0["folded"].as_array().into_iter().flatten().filter_map(Value::as_str)
    }
}
