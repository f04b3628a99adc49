//! Whose asks are being answered. Each card has its own answers, and so has the typed roll.

use std::rc::Rc;

use crate::book::{Command, Replies};
use crate::check::{Ask, name_key};

/// The key of a saved roll, or `None` for what is typed.
pub type Card = Option<String>;

#[derive(Clone, Debug, PartialEq)]
pub struct Asking {
    pub card: Card,
    pub name: Option<String>,
    pub asks: Vec<Ask>,
}

#[derive(Clone, Default, PartialEq)]
pub struct AllReplies(Rc<Vec<(Card, Replies)>>);

impl Asking {
    pub fn of(command: &Command) -> Option<Self> {
        let name =
            if let Command::RollSaved { name, .. } = command { Some(name.clone()) } else { None };
        Some(Self {
            card: name.as_deref().map(name_key),
            name,
            asks: command.line()?.asks().to_vec(),
        })
    }
}

impl AllReplies {
    pub fn of(&self, card: &Card) -> Replies {
        self.0.iter().find(|each| each.0 == *card).map(|each| each.1.clone()).unwrap_or_default()
    }

    pub fn change(&mut self, card: &Card, change: impl FnOnce(&mut Replies)) {
        let mut replies = self.of(card);
        change(&mut replies);
        let all = Rc::make_mut(&mut self.0);
        all.retain(|each| each.0 != *card);
        all.extend((replies != Replies::default()).then(|| (card.clone(), replies)));
    }
}
