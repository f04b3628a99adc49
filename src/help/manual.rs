//! The notation reference, read from the same text as `docs/notation.md`.

use astragal_store::document::{Character, Entry};

const SOURCE: &str = include_str!("../../docs/notation.md");
/// What the examples take to be saved.
const SAMPLES: [(&str, &str); 7] = [
    ("str", "3"),
    ("level", "5"),
    ("Sneak attack", "3d6"),
    ("Bow", "1d8"),
    ("Attack 2", "d20+5"),
    ("Axe", "d20+5; 1d12+3"),
    ("hp", "31"),
];

#[derive(Clone, Default, PartialEq)]
pub struct Chapter {
    pub title: &'static str,
    pub intro: &'static str,
    pub headings: Vec<&'static str>,
    pub rows: Vec<Vec<&'static str>>,
}

impl Chapter {
    /// Whether its first column holds rolls or commands.
    pub fn has_examples(&self) -> bool {
        matches!(self.headings.first(), Some(&("Write" | "Type")))
    }
}

pub fn chapters() -> Vec<Chapter> {
    let chapters = SOURCE.split("\n#").map(|text| {
        let mut chapter = Chapter::default();
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with("|--")) {
            let cells = || line.trim_matches('|').split(" | ").map(str::trim).collect();
            match (line.starts_with('#'), line.starts_with('|')) {
                (true, _) => chapter.title = line.trim_start_matches(['#', ' ']),
                (_, true) if chapter.headings.is_empty() => chapter.headings = cells(),
                (_, true) => chapter.rows.push(cells()),
                _ => chapter.intro = line,
            }
        }
        chapter
    });
    chapters.collect()
}

/// What stands before the first table.
pub fn lead() -> &'static str {
    chapters().first().map_or("", |first| first.intro)
}

/// The code spans of a cell.
pub fn examples(cell: &str) -> impl Iterator<Item = String> {
    cell.split('`').skip(1).step_by(2).map(unescaped)
}

/// Within a table, Markdown has a backslash before each `|`.
pub fn unescaped(text: &str) -> String {
    text.replace("\\|", "|")
}

/// Whom the examples are tried on, so that they neither need nor change what the player has saved.
pub fn sample_character() -> Character {
    let mut character = Character::default();
    character.rolls = SAMPLES.map(|(name, text)| Entry::roll(name, text)).into();
    character
}
