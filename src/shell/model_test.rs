//! Two tabs do random things to one storage, and nothing that was saved may be lost but by its own deletion.
//!
//! Each save holds a number of its own, so the model needs no copy of the rules: it only notes which numbers
//! each step added and removed. An Undo may then remove only what some one step of that tab added.

use std::collections::{BTreeMap, BTreeSet};

use astragal_engine::{Roller, name_key};
use astragal_store::Memory;

use super::model::Action;
use super::testing::Tab;
use crate::menu;
use crate::roll::FormAction;
use crate::session::Direction;

const NAMES: [&str; 5] = ["Axe", "axe", "Bow", "Épée", "lobo"];
const CHARACTERS: [&str; 3] = ["Thorin", "Mira", "Lobo"];
const RUNS: u64 = 150;
const STEPS: usize = 60;

/// For each saved number, the id of its character and the key of its roll.
type Saved = BTreeMap<u32, (String, String)>;

#[derive(Debug, Default, PartialEq)]
struct Change {
    added: BTreeSet<u32>,
    removed: BTreeSet<u32>,
}

/// What a step is meant to do.
#[derive(Debug, Default)]
struct Intent {
    adds: BTreeSet<u32>,
    may_remove: BTreeSet<u32>,
}

/// What a third tab would find.
fn saved(key_values: &Memory) -> Saved {
    let store = key_values.copy().open();
    let mut saved = Saved::new();
    for character in &store.book.characters {
        for entry in &character.rolls {
            let number = entry.text().strip_prefix("d6+").unwrap().parse().unwrap();
            assert!(
                saved.insert(number, (character.id.clone(), entry.key.clone())).is_none(),
                "{number} is saved twice"
            );
        }
    }
    saved
}

struct Run {
    dice: Roller,
    key_values: Memory,
    last_number: u32,
}

impl Run {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.dice.index(choices.len() as u32) as usize].clone()
    }

    fn fresh(&mut self) -> u32 {
        self.last_number += 1;
        self.last_number
    }

    /// Does one thing that is no Undo, in a tab that may not have heard of the other's last change.
    fn work(&mut self, tab: &mut Tab, before: &Saved) -> Intent {
        let (name, character) = (self.pick(&NAMES), self.pick(&CHARACTERS));
        let id = tab.model.session.character().id.clone();
        let of_character = |key: Option<String>| {
            let is_meant = |place: &(String, String)| {
                place.0 == id && key.as_ref().is_none_or(|key| place.1 == *key)
            };
            before.iter().filter(|(_, place)| is_meant(place)).map(|(number, _)| *number).collect()
        };
        let mut intent = Intent::default();
        match self.dice.index(12) {
            0..=3 => {
                let number = self.fresh();
                tab.enter(&format!("{name} = d6+{number}"));
                intent.may_remove = of_character(Some(name_key(name)));
                intent.adds.extend(tab.model.session.problem.is_none().then_some(number));
            }
            4 => {
                tab.enter(&format!("delete {name}"));
                intent.may_remove = of_character(Some(name_key(name)));
            }
            5 => {
                // The form shows the newest text, so a rename removes nothing.
                tab.act([Action::StorageChanged]);
                tab.form([
                    FormAction::Edit(name.into()),
                    FormAction::Name(self.pick(&NAMES).into()),
                    FormAction::Save,
                    FormAction::Close,
                ]);
            }
            6 => {
                let (first, second) = (self.fresh(), self.fresh());
                tab.import(&format!(
                    "Name,Roll\n{name},d6+{first}\n{},d6+{second}",
                    self.pick(&NAMES)
                ));
                intent.adds.extend([first, second]);
            }
            7 => {
                let number = self.fresh();
                let rolls = format!(r#"[{{"name":"{name}","roll":"d6+{number}"}}]"#);
                tab.import(&format!(r#"{{"version":1,"characters":[{{"id":"1","name":"{character}","rolls":{rolls}}}]}}"#));
                intent.adds.insert(number);
            }
            8 => {
                let form = self.pick(&[menu::Action::NewCharacter, menu::Action::EditCharacter]);
                tab.menu([
                    form,
                    menu::Action::Name(character.into()),
                    menu::Action::SaveCharacter,
                    menu::Action::Close,
                ]);
            }
            9 => {
                tab.menu([
                    menu::Action::EditCharacter,
                    menu::Action::DeleteCharacter,
                    menu::Action::Close,
                ]);
                intent.may_remove = of_character(None);
            }
            _ => {
                let chosen = self.pick(&tab.model.session.store.book.characters.clone());
                tab.menu([menu::Action::Choose(chosen.id.clone())]);
            }
        }
        intent
    }
}

/// Gives how many Undos and Redos changed something.
fn play(seed: u64) -> usize {
    let mut run = Run { dice: Roller::seeded(seed), key_values: Memory::default(), last_number: 0 };
    let mut tabs =
        [0, 1].map(|index| (Tab::open(&run.key_values, 2 * seed + index), Vec::<Change>::new()));
    let mut taken_back = 0;
    for step in 0..STEPS {
        let (tab, changes) = &mut tabs[run.pick(&[0, 0, 0, 1])];
        let before = saved(&run.key_values);
        let intent = match run.dice.index(20) {
            0 => {
                tab.reload();
                changes.clear();
                Some(Intent::default())
            }
            1..=3 => {
                tab.act([Action::StorageChanged]);
                Some(Intent::default())
            }
            4..=9 => {
                tab.step(run.pick(&[Direction::Undo, Direction::Undo, Direction::Redo]));
                None
            }
            _ => Some(run.work(tab, &before)),
        };
        let numbers = |saved: &Saved| saved.keys().copied().collect::<BTreeSet<u32>>();
        let (before, after) = (numbers(&before), numbers(&saved(&run.key_values)));
        let change = Change { added: &after - &before, removed: &before - &after };
        let story = format!("seed {seed}, step {step}: {change:?} for {intent:?}");
        match intent {
            Some(intent) => assert!(
                change.added == intent.adds && change.removed.is_subset(&intent.may_remove),
                "{story}"
            ),
            None if change == Change::default() => {}
            None => {
                assert!(
                    changes
                        .iter()
                        .any(|own| own.added == change.removed && own.removed == change.added),
                    "{story}"
                );
                taken_back += 1;
            }
        }
        changes.push(change);
    }
    taken_back
}

#[test]
fn nothing_saved_is_lost_but_by_its_own_deletion() {
    let taken_back: usize = (0..RUNS).map(play).sum();
    assert!(taken_back > 2 * RUNS as usize, "only {taken_back} Undos took effect");
}
