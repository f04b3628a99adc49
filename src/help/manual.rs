//! The manual, read from the same text as `docs/`.

use std::mem::take;
use std::sync::LazyLock;

use astragal_store::{Character, Entry};
use pulldown_cmark::{Event, Options, Parser, TagEnd};

/// In the order that they are shown and searched.
const SOURCES: [&str; 13] = [
    include_str!("../../docs/recipes.md"),
    include_str!("../../docs/tutorial.md"),
    include_str!("../../docs/glossary.md"),
    include_str!("../../docs/notation.md"),
    include_str!("../../docs/page.md"),
    include_str!("../../docs/games.md"),
    include_str!("../../docs/fight.md"),
    include_str!("../../docs/pasting.md"),
    include_str!("../../docs/stat-blocks.md"),
    include_str!("../../docs/programs.md"),
    include_str!("../../docs/damage.md"),
    include_str!("../../docs/traits.md"),
    include_str!("../../docs/storage.md"),
];

/// Its place among them.
pub const TUTORIAL: usize = 1;

/// What the examples take to be saved.
const SAMPLES: [(&str, &str); 8] = [
    ("str", "3"),
    ("level", "5"),
    ("Sneak attack", "3d6"),
    ("Bow", "1d8"),
    ("Attack 2", "d20+5"),
    ("Axe", "d20+5; 1d12+3"),
    ("hp", "31"),
    ("Pool", "?{Dice}d10>=?{Target|6}"),
];

pub struct Page {
    pub title: String,
    /// The first holds what stands under the title.
    pub chapters: Vec<Chapter>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Chapter {
    pub title: String,
    pub blocks: Vec<Block>,
}

/// Code within its text stands between backticks, as in a message.
#[derive(Clone, PartialEq)]
pub enum Block {
    Paragraph(String),
    Code(String),
    Table { headings: Vec<String>, rows: Vec<Vec<String>> },
}

fn page(source: &str) -> Page {
    let (mut chapters, mut cells, mut text) = (Vec::<Chapter>::new(), Vec::new(), String::new());
    for event in Parser::new_ext(source, Options::ENABLE_TABLES) {
        match (event, chapters.last_mut().map(|chapter| &mut chapter.blocks)) {
            (Event::Text(words), _) => text += &words,
            (Event::Code(code), _) => text += &format!("`{code}`"),
            (Event::End(TagEnd::Heading(_)), _) => {
                chapters.push(Chapter { title: take(&mut text), blocks: Vec::new() })
            }
            (Event::End(TagEnd::TableCell), _) => cells.push(take(&mut text)),
            (Event::End(TagEnd::Paragraph | TagEnd::Item), Some(blocks)) if !text.is_empty() => {
                blocks.push(Block::Paragraph(take(&mut text)))
            }
            (Event::End(TagEnd::CodeBlock), Some(blocks)) => {
                blocks.push(Block::Code(take(&mut text).trim_end().to_owned()))
            }
            (Event::End(TagEnd::TableHead), Some(blocks)) => {
                blocks.push(Block::Table { headings: take(&mut cells), rows: Vec::new() })
            }
            (Event::End(TagEnd::TableRow), Some(blocks)) => {
                if let Some(Block::Table { rows, .. }) = blocks.last_mut() {
                    rows.push(take(&mut cells));
                }
            }
            _ => {}
        }
    }
    Page { title: chapters.first().map(|first| first.title.clone()).unwrap_or_default(), chapters }
}

pub static PAGES: LazyLock<[Page; SOURCES.len()]> = LazyLock::new(|| SOURCES.map(page));

/// The code spans of a cell.
pub fn examples(cell: &str) -> impl Iterator<Item = String> {
    cell.split('`').skip(1).step_by(2).map(str::to_owned)
}

/// Whom the examples are tried on, so that they neither need nor change what the player has saved.
pub fn sample_character() -> Character {
    let mut character = Character::default();
    character.rolls = SAMPLES.map(|(name, text)| Entry::roll(name, text)).into();
    character
}
