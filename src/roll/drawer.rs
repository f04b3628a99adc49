//! What slides over the cards for a moment: a card's asks, a counter's pad, or the kinds of card.

use astragal_engine::{Ask, Result, limits};
use astragal_store::{Card, Section};
use astragal_tabletop::damage::typed_number;

use super::standing;
use super::state::State;
use crate::session::Session;

#[derive(Clone, Debug, PartialEq)]
pub enum Drawer {
    /// With the name of the card that is about to be rolled.
    Asks(String),
    Counter {
        name: String,
        amount: String,
    },
    Kinds,
}

#[derive(Clone, Debug)]
pub enum DrawerAction {
    Open(Drawer),
    Close,
    /// Rolls the card, after one last answer if there is one.
    Throw(Option<(Ask, String)>),
    Amount(String),
    /// Adds the amount to the counter, times this.
    Count(i64),
}

/// A change to how a card answers one of its asks.
#[derive(Clone, Debug)]
pub enum AskEdit {
    Reply(String),
    /// Whether it keeps its answer, and is not asked at each use.
    Setting(bool),
}

pub fn typed_amount(text: &str) -> Option<i64> {
    typed_number(text).filter(|amount| (0..=limits::VALUE).contains(amount))
}

pub(super) fn edit_ask(name: &str, ask: &Ask, edit: AskEdit, session: &mut Session) -> Result<()> {
    let character = session.character();
    let Some(entry) = character.find(Section::Rolls, name) else { return Ok(()) };
    let line = character.line(entry.text())?;
    standing::amend(name, session, |entry| match edit {
        AskEdit::Reply(text) => {
            let mut replies = entry.replies();
            replies.set(ask, text);
            entry.with_answers(replies.pairs(line.asks()))
        }
        AskEdit::Setting(is_setting) => {
            let card = entry.card_with_settings();
            let kept = line.asks().iter().filter(|each| match each.name() == ask.name() {
                true => is_setting,
                false => card.is_setting(each),
            });
            let settings = Some(kept.map(|each| each.name().to_owned()).collect());
            entry.with_card(&Card { settings, ..card })
        }
    })
}

impl State {
    pub(super) fn use_drawer(&mut self, action: DrawerAction, session: &mut Session) -> Result<()> {
        match (action, self.drawer.take()) {
            (DrawerAction::Open(drawer), _) => self.drawer = Some(drawer),
            (DrawerAction::Throw(last), Some(Drawer::Asks(name))) => {
                if let Some((ask, text)) = last {
                    edit_ask(&name, &ask, AskEdit::Reply(text), session)?;
                }
                self.roll_card(&name, session);
            }
            (DrawerAction::Amount(amount), Some(Drawer::Counter { name, .. })) => {
                self.drawer = Some(Drawer::Counter { name, amount })
            }
            (DrawerAction::Count(sign), Some(Drawer::Counter { name, amount })) => {
                match typed_amount(&amount) {
                    Some(amount) => standing::count(&name, sign * amount, session)?,
                    None => self.drawer = Some(Drawer::Counter { name, amount }),
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub fn has_drawer(&self) -> bool {
        self.drawer.is_some() || self.form.is_some()
    }

    /// A slip of Back must not cost what was typed, so a form that holds any stays open.
    pub fn close_drawer(&mut self, session: &mut Session) {
        self.drawer = None;
        self.form.take_if(|form| form.holds_no_work());
        if self.form.is_some() {
            session.say("This is not saved yet. Save it, or close it.");
        }
    }
}
