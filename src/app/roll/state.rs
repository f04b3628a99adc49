//! The Roll view's state, and its reducer.

use std::rc::Rc;

use super::asking::{AllReplies, Asking};
use super::form::{FormAction, RollForm};
use super::keys::Key;
use super::line::{CommandLine, Recall, Stage};
use super::table::{Links, Request, Table};
use crate::app::session::{Effect, Rolled, Session, Shown};
use crate::app::shared::Shared;
use crate::app::ui::RESULT;
use crate::book::{
    Address, Character, Command, DamageLink, Entry, Record, Replies, RollLink, Section, Title,
};
use crate::check::{Ask, Line, Roll, name_key};
use crate::damage::Plan;
use crate::notation::{Edge, Result};

pub const COMMAND_LINE: &str = "command-line";
pub const ODDS_PANEL: &str = "odds-panel";

#[derive(Clone, Debug)]
pub enum Action {
    Typed(String),
    /// Puts a fix, a hint's spelling or a completion in the command line.
    Replace(String),
    /// The Roll button.
    Submit,
    /// The same by the keyboard, which leaves the text selected to type over.
    Enter,
    /// Puts an example in the command line, and rolls it.
    Try(&'static str),
    /// Goes back by this many lines.
    Recall(isize),
    Press(Key),
    ShowKeys(Keys),
    ToggleEdge(Edge),
    /// What is now in the field of one of the asks that are shown.
    Reply(Ask, String),
    Crit,
    PickPart(usize),
    PickResult(usize),
    Card(String),
    RollAll,
    RollMore,
    Again(Rc<Record>),
    CopyHistory,
    ClearHistory,
    OpenRound(Box<Plan>),
    Form(FormAction),
}

/// How much of the keypad is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Keys {
    #[default]
    Dice,
    Numbers,
    All,
}

/// The last line typed that held a roll. It is charted until something is rolled.
#[derive(Clone)]
pub struct Preview {
    line: Shared<CommandLine>,
    /// By default, the last part.
    picked: Option<usize>,
}

/// What the chart is of.
#[derive(Clone, PartialEq)]
pub struct Charted {
    /// The rolls to choose from, where a line of several is not rolled yet.
    pub parts: Vec<Roll>,
    pub picked: usize,
    pub result: Option<Shared<Shown>>,
}

#[derive(Clone, Default)]
pub struct State {
    pub line: Shared<CommandLine>,
    pub preview: Option<Preview>,
    pub table: Shared<Table>,
    pub keypad: Keys,
    pub edge: Option<Edge>,
    pub form: Option<RollForm>,
    recall: Shared<Recall>,
}

impl Action {
    pub fn is_frequent(&self) -> bool {
        matches!(
            self,
            Self::Reply(..)
                | Self::Typed(_)
                | Self::Press(_)
                | Self::Recall(_)
                | Self::Card(_)
                | Self::Submit
                | Self::Enter
        )
    }
}

impl State {
    pub fn new(has_room_for_numbers: bool) -> Self {
        Self {
            keypad: if has_room_for_numbers { Keys::Numbers } else { Keys::Dice },
            ..Self::default()
        }
    }

    pub fn reduce(&mut self, action: Action, session: &mut Session) {
        match action {
            Action::Typed(text) => self.set_line(CommandLine::typed(&text), session),
            Action::Replace(text) => {
                self.set_line(CommandLine::typed(&text), session);
                session.ask(Effect::Focus(COMMAND_LINE.into()));
            }
            Action::Submit => self.submit(session),
            Action::Enter => {
                self.submit(session);
                if self.line.is_finished() {
                    session.ask(Effect::FocusAndSelect(COMMAND_LINE));
                }
            }
            Action::Try(text) => {
                self.set_line(CommandLine::typed(text), session);
                self.submit(session);
            }
            Action::Recall(steps) => {
                if let Some(text) = self.recall.edit().go_back(steps, &self.line.text) {
                    self.show_line(CommandLine::typed(&text), session);
                }
            }
            Action::Press(key) => {
                self.set_line(self.line.pressed(key, &session.character()), session)
            }
            Action::ShowKeys(keys) => self.keypad = keys,
            Action::ToggleEdge(edge) => self.edge = Some(edge).filter(|_| self.edge != Some(edge)),
            Action::Reply(ask, text) => self.reply(&ask, text, session),
            Action::Crit => match self.table.edit().crit(session) {
                Ok(()) => {
                    self.preview = None;
                    session.ask(Effect::Focus(RESULT.into()));
                }
                Err(error) => {
                    session.problem = Some(format!("This cannot be made a crit. {error}"))
                }
            },
            Action::PickPart(index) => {
                self.preview.iter_mut().for_each(|preview| preview.picked = Some(index))
            }
            Action::PickResult(index) => {
                self.preview = None;
                self.table.edit().picked = index;
            }
            Action::Card(name) => {
                if let Some(request) =
                    Request::saved(&session.character(), &name, &self.line.replies)
                {
                    self.roll(&name, request, session);
                }
            }
            Action::RollAll => {
                self.preview = None;
                self.table.edit().roll_all(&mut self.edge, &self.line.replies, session);
            }
            Action::RollMore => self.table.edit().roll_more(&mut self.edge, session),
            Action::Again(record) => {
                self.roll(&record.title.name, Request::again(&record), session);
                // The card's fields show the answers that were just rolled with.
                if let Some(name) = &self.table.saved_name {
                    let pairs = self
                        .table
                        .asks()
                        .iter()
                        .map(|ask| (ask.name().to_owned(), ask.answer().to_string()));
                    let rolled = Replies::of(pairs.collect());
                    self.line
                        .edit()
                        .replies
                        .change(&Some(name_key(name)), |replies| *replies = rolled);
                }
            }
            Action::CopyHistory => session.ask(Effect::Copy(session.store.results.history.text())),
            Action::ClearHistory => session.clear_history(),
            Action::OpenRound(plan) => {
                session.ask(Effect::Go(Address::Damage(DamageLink::of(*plan))))
            }
            Action::Form(action) => {
                self.form = RollForm::reduce(self.form.take(), action, &self.line, session)
            }
        }
    }

    fn set_line(&mut self, line: CommandLine, session: &mut Session) {
        self.recall.edit().leave();
        self.show_line(line, session);
    }

    /// The asks of the card that was just rolled or, failing that, those of the command line.
    pub fn asking(&self, character: &Rc<Character>) -> Option<Asking> {
        let is_rolled = self.preview.is_none() && !self.table.asks().is_empty();
        let rolled = self.table.saved_name.as_ref().filter(|_| is_rolled);
        rolled
            .map_or_else(
                || self.line.asks(character),
                |name| CommandLine::typed(name).asks(character),
            )
            .filter(|asking| !asking.asks.is_empty())
    }

    /// The chart follows the answer, and Roll rolls it. So a card's name takes the command line's place.
    fn reply(&mut self, ask: &Ask, text: String, session: &mut Session) {
        let character = session.character();
        let Some(asking) = self.asking(&character) else { return };
        let is_typed = self.line.asks(&character).is_some_and(|typed| typed.card == asking.card);
        self.line.edit().replies.change(&asking.card, |replies| replies.set(ask, text));
        let line = match &self.table.saved_name {
            Some(name) if !is_typed => CommandLine::typed(name),
            _ => CommandLine::clone(&self.line),
        };
        self.show_line(line, session);
    }

    fn show_line(&mut self, mut line: CommandLine, session: &mut Session) {
        line.replies = self.line.replies.clone();
        match line.asks(&session.character()) {
            Some(Asking { card: None, asks, .. }) => {
                line.replies.change(&None, |typed| typed.keep_to(&asks))
            }
            _ if line.text.trim().is_empty() => {
                line.replies.change(&None, |typed| typed.keep_to(&[]))
            }
            _ => {}
        }
        self.line = Shared::new(line);
        let understood = self.line.understood(&session.character());
        if understood.as_ref().is_ok_and(|understood| understood.command.line().is_some()) {
            if self.preview.is_none() && self.line.stage == Stage::Typing {
                session.ask(Effect::BringIntoSight(ODDS_PANEL));
            }
            self.preview = Some(Preview { line: self.line.clone(), picked: None });
        } else if self.line.asks(&session.character()).is_some() {
            // An answer is at fault, so there is nothing to chart.
            self.preview = Some(Preview { line: self.line.clone(), picked: None });
        } else if self.line.text.trim().is_empty() {
            self.preview = None;
        }
    }

    fn roll(&mut self, name: &str, request: Result<Request>, session: &mut Session) {
        match request.and_then(|request| self.table.edit().roll(request, &mut self.edge, session)) {
            Ok(()) => self.preview = None,
            Err(error) if name.is_empty() => session.problem = Some(error.to_string()),
            Err(error) => session.problem = Some(format!("{name} cannot be rolled. {error}")),
        }
    }

    fn show(&mut self, rolled: Rolled) {
        self.preview = None;
        self.table.edit().show(rolled);
    }

    /// Does what the line says.
    fn submit(&mut self, session: &mut Session) {
        let command = self.line.command(&session.character());
        self.line.edit().stage = match &command {
            _ if self.line.stage == Stage::Saved => Stage::Saved,
            Some(Command::Save { .. }) => Stage::Saved,
            Some(_) => Stage::Done,
            None => Stage::Refused,
        };
        let Some(command) = command else { return };
        self.recall.edit().remember(&self.line.text);
        match command {
            Command::Roll(line) => {
                let title = Title::named(self.line.link_name.as_deref().unwrap_or(""));
                let links = self.line.links(&session.character());
                self.roll("", Ok(Request { title, line, links }), session);
                session.ask(Effect::KeepAddress);
            }
            Command::RollSaved { name, change: None, .. } => {
                self.reduce(Action::Card(name), session)
            }
            Command::RollSaved { name, line, change } => {
                let links = Some(Links::new(&line.to_string(), &line, None));
                self.roll(
                    &name,
                    Ok(Request { title: Title { change, ..Title::named(&name) }, line, links }),
                    session,
                );
            }
            Command::Save { name, text, line } => self.save(&name, &text, line, session),
            Command::Delete(name) => {
                session.delete(&session.character().id, Section::Rolls, &name);
                self.set_line(CommandLine::default(), session);
            }
            Command::RollAll => self.reduce(Action::RollAll, session),
            Command::Quick(quick) => self.show(Rolled::Quick(Shared::new(quick))),
            Command::Average(average) => self.show(Rolled::Note(session.average_attack(average))),
            Command::Help => {
                self.set_line(CommandLine::default(), session);
                session.ask(Effect::Go(Address::Help));
            }
            Command::Exit => self.show(Rolled::Note(farewell(session).into())),
        }
    }

    fn save(&mut self, name: &str, text: &str, line: Line, session: &mut Session) {
        let character = session.character();
        let is_saved = character
            .find(Section::Rolls, name)
            .is_some_and(|saved| saved.name == name && saved.text() == text);
        if !is_saved
            && let Err(error) =
                session.save(&character.id, Section::Rolls, None, Entry::roll(name, text))
        {
            session.problem = Some(error.to_string());
            self.line.edit().stage = Stage::Refused;
        } else if line.has_dice() {
            let typed = self.line.replies.of(&None);
            self.line.edit().replies.change(&Some(name_key(name)), |replies| *replies = typed);
            self.roll(name, Ok(Request { title: Title::named(name), line, links: None }), session);
        } else {
            self.preview = None;
        }
    }

    /// What was done for one character is not carried over to the next.
    pub fn leave_character(&mut self) {
        self.table.edit().show(Rolled::Nothing);
        if self.line.is_finished() {
            self.line = Shared::default();
            self.preview = None;
        }
        self.line.edit().replies = AllReplies::default();
    }

    /// A link holds a roll and nothing else, so one that would save or delete is refused.
    pub fn open(&mut self, link: RollLink, session: &mut Session) {
        let character = session.character();
        if let Err(error) = character.line(&link.text)
            && !link.text.is_empty()
        {
            session.problem = Some(format!("This link does not hold a roll. {error}"));
            if character.understand(&link.text).is_ok() {
                return;
            }
        }
        self.table.edit().forget_links();
        self.line.edit().replies.change(&None, |typed| *typed = Replies::of(link.answers));
        self.set_line(CommandLine::opened(&link.text, link.name), session);
    }

    /// The address of the roll being typed or, failing that, of the one rolled last.
    pub fn links(&self, character: &Rc<Character>) -> Links {
        let typed = self.preview.as_ref().and_then(|preview| preview.line.links(character));
        typed.or_else(|| self.table.links().cloned()).unwrap_or_default()
    }

    /// The roll being typed, as it would be rolled now, or else the result.
    pub fn charted(&self, character: &Rc<Character>) -> Option<Charted> {
        let previewed = self.preview.as_ref().and_then(|preview| {
            let command = preview.line.command(character)?.with_edge(self.edge);
            let parts: Vec<Roll> =
                command.line()?.parts().iter().map(|part| part.roll.clone()).collect();
            let last = parts.len().saturating_sub(1);
            Some(Charted {
                picked: preview.picked.map_or(last, |picked| picked.min(last)),
                parts,
                result: None,
            })
        });
        previewed.or_else(|| match &self.table.rolled {
            Rolled::Quick(quick) => {
                Some(Charted { parts: vec![quick.damage.clone()], picked: 0, result: None })
            }
            rolled => {
                let shown = rolled.results().get(self.table.picked)?;
                Some(Charted {
                    parts: vec![shown.roll.clone()],
                    picked: 0,
                    result: Some(shown.clone()),
                })
            }
        })
    }
}

fn farewell(session: &Session) -> &'static str {
    if session.store.trouble.is_some() {
        "Your changes are not being saved. Export them before you close this tab."
    } else if !session.store.has_room() {
        "This browser's storage is full. Your saved rolls are there, but new results are not being kept."
    } else {
        "All is saved. You can close this tab."
    }
}
