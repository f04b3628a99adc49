//! What a saved roll or value keeps besides its text: its place among the cards, its answers and its uses.

use astragal_engine::{Ask, Line, Roll, limits, name_key};
use astragal_tabletop::games::former_card;
use astragal_tabletop::play::{
    Card, CardFace, Role, TableRules, WeaponRules, filled, has_rule_to_hit, known_value, roles,
};
use serde_json::{Value, json};

use super::edit::{Edit, Owner};
use super::replies::Replies;
use super::{AC, CRITS_UNASKED, Character, Entry, FOLDED, Section, fields, typed};

pub(crate) const ANSWERS: &str = "answers";
const MOST_NEIGHBOURS: usize = 24;

impl Entry {
    /// A number that is out of range counts as missing.
    pub fn card(&self) -> Card {
        // Each save sorts every card, and most have nothing but their text.
        if self.fields.keys().eq(["roll"]) {
            return Card::default();
        }
        let mut card: Card = fields::read(&self.fields);
        for number in [&mut card.order, &mut card.max, &mut card.reset] {
            number.take_if(|number| number.unsigned_abs() > limits::VALUE as u64);
        }
        card.times.take_if(|times| !(1..=limits::RESULTS as usize).contains(times));
        card.crit_sides.take_if(|sides| !(2..=100).contains(sides));
        card
    }

    pub fn with_card(&self, card: &Card) -> Self {
        Self { fields: fields::changed(&self.fields, &self.card(), card).into(), ..self.clone() }
    }

    /// Its card. Release 1.1 did not store which of a starter's asks are settings.
    pub fn card_with_settings(&self) -> Card {
        let card = self.card();
        let settings =
            card.settings.clone().or_else(|| former_card(self.text()).next()?.settings.clone());
        Card { settings, ..card }
    }

    /// Those of `asks` that are put to the player before each throw.
    pub fn asked<'a>(&self, asks: &'a [Ask]) -> Vec<&'a Ask> {
        if asks.is_empty() {
            return Vec::new();
        }
        let card = self.card_with_settings();
        asks.iter().filter(|ask| !card.is_setting(ask)).collect()
    }

    /// The answers that its asks were last given.
    pub fn replies(&self) -> Replies {
        Replies::of(self.card().answers.into_iter().collect())
    }

    pub fn with_answers(&self, pairs: Vec<(String, String)>) -> Self {
        self.with_card(&Card { answers: pairs.into_iter().collect(), ..self.card() })
    }
}

impl Character {
    pub fn rules(&self) -> TableRules {
        TableRules {
            crit: self.crit_rule(),
            crits_unasked: typed(&self.fields, CRITS_UNASKED).unwrap_or(true),
            ac: self.fields.get(AC).and_then(Value::as_i64).filter(|ac| (0..=MOST_AC).contains(ac)),
            weapon: WeaponRules::default(),
        }
    }

    /// The rules for rolling `line` as the card called `name`, which may bring its own game's crits.
    /// Until the player says otherwise, a natural 20 is left to any rule that reads it for itself.
    pub fn rules_for(&self, name: &str, line: &Line) -> TableRules {
        let own = self.rules();
        let card = self.find(Section::Rolls, name).map(Entry::card).unwrap_or_default();
        let is_left = (!self.fields.contains_key(CRITS_UNASKED) && has_rule_to_hit(line))
            || card.crits_unasked == Some(false);
        let crits_unasked = own.crits_unasked && !is_left;
        let weapon = WeaponRules { has_degrees: card.has_degrees, crit_sides: card.crit_sides };
        TableRules { crit: card.crit.unwrap_or(own.crit), crits_unasked, weapon, ..own }
    }

    /// What a name in a card's words stands for before `line` is thrown: a `let` with no dice, an ask, or a saved value.
    pub fn known_value(&self, line: &Line, name: &str) -> Option<String> {
        let saved = || Some(self.one_roll(&self.lookup(name)?).ok()?.node.fixed()?.to_string());
        known_value(line, name).or_else(saved)
    }

    /// What the card `entry` shows, where its roll reads as `line`.
    pub fn face(&self, entry: &Entry, line: &Line) -> CardFace {
        let (own, display) = (
            if line.has_dice() { CardFace::of(line) } else { CardFace::default() },
            entry.card().display,
        );
        let said = |words: &str, own| {
            if words.is_empty() { own } else { filled(words, &|name| self.known_value(line, name)) }
        };
        CardFace { number: said(&display.number, own.number), note: said(&display.note, own.note) }
    }

    /// For each attack of `line`, which is the card called `name`: the one card of its group that
    /// makes just that attack, as Bite does for a Multiattack.
    pub fn attack_names(&self, name: &str, line: &Line) -> Vec<Option<String>> {
        let group =
            self.find(Section::Rolls, name).map(|entry| entry.card().group).unwrap_or_default();
        let is_neighbour = |entry: &&Entry| !group.is_empty() && entry.card().group == group;
        let read = |entry: &Entry| {
            let name = entry.name.strip_prefix(&group).map_or(&*entry.name, str::trim_start);
            Some((name.to_owned(), self.card_line(entry).ok()?))
        };
        let neighbours: Vec<_> =
            self.rolls.iter().filter(is_neighbour).take(MOST_NEIGHBOURS).filter_map(read).collect();
        let roles = roles(line);
        let rolls: Vec<_> =
            line.part_order().into_iter().map(|part| roles[part]).zip(line.rolls()).collect();
        let named = |attack: &[(Role, &Roll)]| {
            let texts = || attack.iter().map(|(_, roll)| roll.to_string());
            let mut alike =
                neighbours.iter().filter(|(_, own)| own.rolls().map(Roll::to_string).eq(texts()));
            alike.next().filter(|_| alike.next().is_none()).map(|(name, _)| name.clone())
        };
        rolls.chunk_by(|_, next| !next.0.has_d20()).map(named).collect()
    }

    fn folded(&self) -> Vec<String> {
        typed(&self.fields, FOLDED).unwrap_or_default()
    }

    pub fn is_folded(&self, group: &str) -> bool {
        self.folded().iter().any(|folded| name_key(folded) == name_key(group))
    }

    /// Folds `groups`, or opens them.
    pub fn fold(&self, groups: &[&str], is_folded: bool) -> Edit {
        let keys: Vec<String> = groups.iter().map(|group| name_key(group)).collect();
        let mut folded = self.folded();
        folded.retain(|other| !keys.contains(&name_key(other)));
        folded.extend(keys.into_iter().filter(|_| is_folded));
        self.set(FOLDED, (!folded.is_empty()).then(|| json!(folded)))
    }

    pub fn set_ac(&self, ac: Option<i64>) -> Edit {
        self.set(AC, ac.map(Value::from))
    }

    pub fn set_crits_unasked(&self, is_on: bool) -> Edit {
        self.set(CRITS_UNASKED, Some(is_on.into()))
    }

    pub(super) fn set(&self, key: &str, value: Option<Value>) -> Edit {
        Edit::Field { owner: Owner::Character(self.id.clone()), key: key.to_owned(), value }
    }

    /// Puts `entry` in place of the roll or value of its name.
    pub fn put(&self, entry: Entry) -> Edit {
        Edit::put(&self.id, Section::Rolls, entry)
    }
}

pub const MOST_AC: i64 = 999;
