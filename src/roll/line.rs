//! The command line's state: its text, what has become of it, and the lines entered before.

use std::rc::Rc;

use astragal_engine::{Result, is_name_char, name_key, reference};
use astragal_store::{
    Catalogue, Character, Command, Kind, Replies, Section, Understood, can_be_referred_to,
};

use super::asking::Asking;
use super::keys::Key;
use super::request::Links;
use crate::shared::{Derived, Shared};

const MOST_RECALLED: usize = 100;
const MOST_COMPLETIONS: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stage {
    #[default]
    Typing,
    /// It came whole, from a link or a reload.
    Opened,
    /// Enter was pressed, and it could not be done.
    Refused,
    Done,
    /// It was a save, and is done.
    Saved,
}

#[derive(Clone, Default)]
pub struct CommandLine {
    pub text: Rc<str>,
    pub stage: Stage,
    /// The name that a link came with.
    pub link_name: Option<String>,
    /// The answers for a typed roll.
    pub replies: Replies,
    /// The key that made the end of the text, if a key did.
    last_key: Option<Key>,
    unanswered: Derived<(Rc<Character>, bool), Result<Understood>>,
    understood: Derived<(Shared<Result<Understood>>, Replies), Result<Understood>>,
}

/// A name that could finish the `@` name at the end of the line, and the whole line that it would give.
pub struct Completion {
    pub name: String,
    pub line: String,
}

impl CommandLine {
    pub fn typed(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn opened(text: &str, link_name: Option<String>) -> Self {
        Self { stage: Stage::Opened, link_name, ..Self::typed(text) }
    }

    /// Whose asks it has, and what they are. They stay while an answer is at fault, so that it can be mended.
    pub fn asks(&self, character: &Rc<Character>) -> Option<Asking> {
        Asking::of(&self.unanswered(character).as_ref().ok()?.command, &self.replies, character)
    }

    /// What Enter would do.
    pub fn understood(&self, character: &Rc<Character>) -> Shared<Result<Understood>> {
        let unanswered = self.unanswered(character);
        let Some(asking) = self.asks(character).filter(|asking| !asking.asks.is_empty()) else {
            return unanswered;
        };
        self.understood.get((unanswered, asking.replies), |(unanswered, replies)| {
            character.answer(unanswered.as_ref().map_err(Clone::clone)?, replies)
        })
    }

    fn unanswered(&self, character: &Rc<Character>) -> Shared<Result<Understood>> {
        self.unanswered.get(
            (character.clone(), self.stage == Stage::Saved),
            |(character, was_saved)| {
                let understood = character.understand(&self.text)?;
                match &understood.command {
                    // A line saves once. If its roll has changed or gone since, Enter must not bring this one back.
                    Command::Save { name, text, .. }
                        if *was_saved && character.lookup(name).as_ref() != Some(text) =>
                    {
                        let is_saved = character.find(Section::Rolls, name).is_some();
                        let again = character.understand(if is_saved { name } else { text });
                        let mut again = again.map_err(|error| error.at(0..0))?;
                        again.hints.clear();
                        Ok(again)
                    }
                    _ => Ok(understood),
                }
            },
        )
    }

    /// What the text is, if it belongs somewhere else. A roll is not read a second time to tell.
    pub fn misplaced(&self, character: &Rc<Character>) -> Option<Kind> {
        match *self.unanswered(character) {
            Ok(Understood { command: Command::Roll(_), .. }) => None,
            _ => character.misplaced(&self.text),
        }
    }

    pub fn command(&self, character: &Rc<Character>) -> Option<Command> {
        self.understood(character).as_ref().ok().map(|understood| understood.command.clone())
    }

    /// Its address, if its text is a plain roll. A link never holds a command.
    pub fn links(&self, character: &Rc<Character>) -> Option<Links> {
        let understood = self.understood(character);
        let Ok(Understood { command: Command::Roll(line), .. }) = &*understood else { return None };
        (self.stage != Stage::Saved).then(|| Links::new(&self.text, line, self.link_name.clone()))
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.stage, Stage::Opened | Stage::Done | Stage::Saved)
    }

    /// The line after one key of the keypad.
    pub fn pressed(&self, key: Key, character: &Character) -> Self {
        let saved = (self.stage == Stage::Saved).then(|| character.understand(&self.text));
        let text = match saved {
            _ if self.is_finished() && key.starts_afresh() => key.press("", None),
            // A key changes a roll that was just saved this once, and never saves over it.
            Some(Ok(Understood { command: Command::Save { name, text, .. }, .. })) => {
                let is_change = matches!(key, Key::Text("+" | "-" | "*" | "/" | ">="));
                if is_change && character.find(Section::Rolls, &name).is_some() {
                    format!("{} ", key.press(&format!("{name} "), None))
                } else {
                    key.press(&text, None)
                }
            }
            _ => key.press(&self.text, self.last_key),
        };
        Self { last_key: Some(key), ..Self::typed(&text) }
    }

    pub fn completions(&self, catalogue: &Catalogue) -> Vec<Completion> {
        let Some((before, partial)) = self.text.rsplit_once('@') else { return Vec::new() };
        let braced = partial.strip_prefix('{').filter(|inside| !inside.contains('}'));
        let Some(key) =
            braced.or(partial.chars().all(is_name_char).then_some(partial)).map(name_key)
        else {
            return Vec::new();
        };
        let fitting = catalogue.values.iter().chain(&catalogue.rolls).filter(|entry| {
            entry.key.starts_with(&key)
                && (entry.key != key || braced.is_some())
                && can_be_referred_to(&entry.name)
        });
        let completion = |name: &String| Completion {
            name: name.clone(),
            line: format!("{before}{}", reference(name)),
        };
        fitting.take(MOST_COMPLETIONS).map(|entry| completion(&entry.name)).collect()
    }
}

/// The lines entered so far, for Up and Down.
#[derive(Clone, Default)]
pub struct Recall {
    lines: Vec<Rc<str>>,
    /// How many lines back the one in the field is.
    depth: usize,
    /// What was being typed before Up was pressed.
    draft: Rc<str>,
}

impl Recall {
    pub fn remember(&mut self, text: &Rc<str>) {
        if !text.trim().is_empty() && self.lines.last() != Some(text) {
            self.lines.push(text.clone());
            self.lines.drain(..self.lines.len().saturating_sub(MOST_RECALLED));
        }
        self.leave();
    }

    pub fn leave(&mut self) {
        self.depth = 0;
    }

    /// The line that is `steps` further back than `current`, if there is one.
    pub fn go_back(&mut self, steps: isize, current: &Rc<str>) -> Option<Rc<str>> {
        // The line just made is still in the field, so Up goes to the one before it.
        let from = self.depth.max(usize::from(self.lines.last() == Some(current)));
        let depth = from.saturating_add_signed(steps).min(self.lines.len());
        if depth == from {
            return None;
        }
        if from == 0 {
            self.draft = current.clone();
        }
        self.depth = depth;
        Some(
            self.lines
                .get(self.lines.len() - depth)
                .cloned()
                .unwrap_or_else(|| std::mem::take(&mut self.draft)),
        )
    }
}
