//! Gives a character the cards of a game.

use astragal_tabletop::games::{Game, StarterRoll, starter_card};

use super::edit::Edit;
use super::{Card, Character, Entry, Section, free_name};

impl Character {
    /// Whether a starter's rule is among its cards. A short roll could be anyone's.
    pub(super) fn has_game(&self) -> bool {
        let mut rules = self.rolls.iter().filter(|entry| entry.text().contains("->"));
        rules.any(|entry| starter_card(entry.text()).is_some())
    }

    /// `name`, with a number if a roll or value has it already.
    pub fn free_roll_name(&self, name: &str) -> String {
        free_name(name, &|name| self.find(Section::Rolls, name).is_some())
    }
    /// Nothing is replaced: a value that is there stays, and another roll's namesake gets a number.
    pub fn start(&self, game: &Game) -> Vec<Edit> {
        let mut edits = Vec::new();
        let first_place = self
            .rolls
            .iter()
            .filter_map(|entry| entry.card().order)
            .max()
            .map_or(0, |last| last + 1);
        for (place, StarterRoll { name, roll: text, card }) in (first_place..).zip(&game.rolls) {
            let entry = Entry::roll(name, text);
            let differs =
                |key: &str| self.find(Section::Rolls, key).is_some_and(|own| own.text() != text);
            let name =
                if self.is_value(&entry) { name.to_owned() } else { free_name(name, &differs) };
            if self.find(Section::Rolls, &name).is_none() {
                let order = card.bonus.is_none().then_some(place);
                edits.push(self.put(entry.named(&name).with_card(&Card { order, ..card.clone() })));
            }
        }
        let newly_folded: Vec<&str> =
            game.folded.iter().map(String::as_str).filter(|group| !self.is_folded(group)).collect();
        if !edits.is_empty() && !newly_folded.is_empty() {
            edits.push(self.fold(&newly_folded, true));
        }
        edits
    }
}
