//! A character's saved rolls and values, in the order that they are shown.

use astragal_engine::{name_key, outline};
use astragal_tabletop::games::Game;
use astragal_tabletop::play::{Control, Tones, damage_part};

use super::names::filing_key;
use super::{Card, Character, Entry};

/// Only this many cards of several parts are read to see whether any is an attack.
const MOST_READ: usize = 8;

#[derive(Debug, Default, PartialEq)]
pub struct Catalogue {
    /// The pinned, then those of no group, then each group. Alphabetical, after any that have been placed.
    pub rolls: Vec<Entry>,
    /// What has no dice, like `str = 3`, and so is there for `@` names and not to be rolled.
    pub values: Vec<Entry>,
    pub bonuses: Vec<Entry>,
    pub has_attacks: bool,
    /// Whether any card can be rolled with advantage.
    pub takes_edge: bool,
    pub games: Vec<&'static Game>,
    /// One whose newer cards can be offered.
    pub former_game: Option<&'static Game>,
    pub rests: Vec<String>,
    pub tones: Tones,
}

/// Where a card is put among its neighbours.
#[derive(Clone, Debug, PartialEq)]
pub enum Position {
    Alphabetical,
    First,
    /// The key of the card before it.
    After(String),
}

impl Catalogue {
    /// The other cards that one with this `key` and `card` would stand among.
    pub fn neighbours(&self, key: &str, card: &Card) -> Vec<&Entry> {
        self.rolls.iter().filter(|other| other.key != key && other.card().is_beside(card)).collect()
    }
}

/// Sorts as people count, Axe 2 before Axe 100: each run of digits follows its length.
fn counting_key(name: &str) -> Vec<(usize, String)> {
    let letters: Vec<char> = name.chars().collect();
    let runs = letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let keyed = |run: &[char]| match run[0].is_ascii_digit() {
        true => (run.len(), run.iter().collect()),
        false => (usize::MAX, run.iter().collect()),
    };
    runs.map(keyed).collect()
}

/// A quick test, which spares most rolls the parser.
fn begins_with_die(text: &str) -> bool {
    let after_count = text.trim_start_matches(|c: char| c.is_ascii_digit());
    matches!(after_count.as_bytes(), [b'd', b'1'..=b'9', ..])
}

impl Character {
    pub fn is_value(&self, entry: &Entry) -> bool {
        // A card that only spends something has no dice, and is tapped all the same.
        if begins_with_die(entry.text())
            || entry.fields.contains_key("effects")
            || entry.fields.contains_key("deck")
        {
            return false;
        }
        let outline = outline(entry.text());
        !outline.has_die()
            && (outline.references.is_empty()
                || self.line(entry.text()).is_ok_and(|line| !line.has_dice()))
    }

    pub fn catalogue(&self) -> Catalogue {
        let mut sorted = self.rolls.clone();
        sorted.sort_by_cached_key(|entry| {
            let card = entry.card();
            let group = filing_key(&name_key(card.heading().unwrap_or("")));
            // A bonus is seldom rolled by itself.
            let place = card.order.unwrap_or(i64::MAX - i64::from(card.bonus.is_none()));
            (!card.is_pinned, group, place, counting_key(&filing_key(&entry.key)))
        });
        let is_bonus =
            |entry: &&Entry| entry.fields.contains_key("bonus") && entry.card().bonus.is_some();
        let bonuses = sorted.iter().filter(is_bonus).cloned().collect();
        let (values, rolls): (_, Vec<Entry>) =
            sorted.into_iter().partition(|entry| self.is_value(entry));
        let mut several = rolls.iter().filter(|entry| entry.text().contains(';')).take(MOST_READ);
        let has_attacks = several
            .any(|entry| self.line(entry.text()).is_ok_and(|line| damage_part(&line).is_some()));
        let has_edge = |entry: &&Entry| {
            !entry.fields.contains_key("hides") || !entry.card().hides.contains(&Control::Edge)
        };
        let with = |signs: [&'static str; 2]| {
            rolls
                .iter()
                .filter(move |entry| signs.iter().any(|sign| entry.text().contains(sign)))
                .filter(has_edge)
        };
        let takes = |entry: &Entry| self.line(entry.text()).is_ok_and(|line| line.takes_edge());
        // Where there are too many to read, one of the rest may.
        let takes_edge = with(["d20", "D20"])
            .enumerate()
            .any(|(index, entry)| index >= MOST_READ || takes(entry))
            || with(["@", "＠"]).take(MOST_READ).any(takes);
        let mut tones: Vec<_> = rolls
            .iter()
            .filter(|entry| entry.fields.contains_key("display"))
            .map(|entry| entry.card().display.tones)
            .collect();
        tones.retain(|said| !said.is_empty());
        tones.dedup();
        let (games, former_game, rests) = (self.games(), self.former_game(), self.rests());
        Catalogue {
            rolls,
            values,
            bonuses,
            has_attacks,
            takes_edge,
            games,
            former_game,
            rests,
            tones: Tones(tones.into()),
        }
    }
}

impl Position {
    /// Gives `card` its place, and gives those of its `neighbours` that must move for that, moved.
    pub fn place(&self, card: &mut Card, neighbours: &[&Entry]) -> Vec<Entry> {
        let at = match self {
            Self::Alphabetical => None,
            Self::First => Some(0),
            Self::After(key) => {
                neighbours.iter().position(|other| other.key == *key).map(|index| index + 1)
            }
        };
        card.order = at.map(|at| at as i64);
        let Some(at) = at else { return Vec::new() };
        let renumbered = |(index, other): (usize, &&Entry)| {
            let old = other.card();
            let order = Some((index + usize::from(index >= at)) as i64);
            let is_moved = (index < at || old.order.is_some()) && old.order != order;
            is_moved.then(|| other.with_card(&Card { order, ..old }))
        };
        neighbours.iter().enumerate().filter_map(renumbered).collect()
    }
}
