//! An import in its preview: its text, the player's choices, and what they would add.

use std::rc::Rc;

use astragal_store::{
    Address, Book, Choices, ColumnId, Columns, IfFull, Import, Kind, ProgramLink, Role, Source,
    TOO_MUCH, is_garbled,
};

use crate::browser::files::File;
use crate::session::{Effect, Session};

/// With more bytes than this, each step of an import gets a turn of its own.
const LONG_TEXT: usize = 8_000;

#[derive(Clone, Debug)]
pub enum ImportAction {
    File(File),
    Encoding(Encoding),
    /// The file's text, or why it has none.
    Read(Result<String, &'static str>),
    Paste(String),
    /// Reads a few more of its rows or stat blocks.
    ReadOn,
    /// Reads the same text as another kind of thing.
    Kind(Kind),
    Columns(Columns),
    Character(String),
    Name(String),
    RollsDice(bool),
    Role(ColumnId, Role),
    Flip(usize),
    Confirm,
}

/// Each goes by the label that browsers know.
#[derive(Clone, Copy, Debug, Default, PartialEq, strum::IntoStaticStr)]
pub enum Encoding {
    #[default]
    #[strum(serialize = "utf-8")]
    Utf8,
    #[strum(serialize = "windows-1252")]
    Western,
    #[strum(serialize = "utf-16le")]
    Utf16,
    #[strum(serialize = "utf-16be")]
    Utf16BigEndian,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    File(File, Encoding),
    Paste(String),
}

#[derive(Clone, Default)]
pub struct Importing {
    pub origin: Origin,
    /// Whether the file has letters that its encoding could not read.
    pub is_garbled: bool,
    text: Rc<str>,
    /// What the text is read as.
    pub kind: Option<Kind>,
    pub columns: Columns,
    /// `None` until there is text to read.
    pub source: Option<Result<Rc<Source>, String>>,
    pub choices: Choices,
    pub plan: Option<Result<Rc<Import>, String>>,
    /// The book that the plan was made for.
    planned_on: Option<Rc<Book>>,
    /// Why Import did nothing.
    pub refusal: Option<String>,
}

impl Default for Origin {
    fn default() -> Self {
        Self::Paste(String::new())
    }
}

impl Importing {
    fn new(origin: Origin) -> Self {
        Self { origin, ..Self::default() }
    }

    /// The preview after `action`, or `None` if it is over.
    pub fn reduce(
        importing: Option<Self>,
        action: ImportAction,
        session: &mut Session,
    ) -> Option<Self> {
        let mut importing = match &action {
            ImportAction::File(file) => {
                return Some(Self::new(Origin::File(file.clone(), Encoding::default())));
            }
            ImportAction::Paste(text) => Self::new(Origin::Paste(text.clone())),
            _ => importing?,
        };
        importing.refusal = None;
        match action {
            ImportAction::File(_) => {}
            ImportAction::Encoding(new) => {
                if let Origin::File(_, encoding) = &mut importing.origin {
                    *encoding = new;
                }
            }
            ImportAction::Paste(text) if text.trim().is_empty() => {}
            ImportAction::Paste(text) | ImportAction::Read(Ok(text)) => {
                importing.kind = Some(Kind::of(&text).unwrap_or(Kind::List));
                importing.text = text.as_str().into();
                importing.read(session);
                // Such an export can be nothing else, and its sheet is the preview.
                if importing.kind == Some(Kind::Character) && importing.open_elsewhere(session) {
                    return None;
                }
                if text.len() > LONG_TEXT {
                    importing.plan = None;
                    session.ask(Effect::DrawLater);
                    session.ask(Effect::ReadOn);
                    return Some(importing);
                }
                importing.begin_rows();
            }
            ImportAction::Read(Err(why)) => importing.source = Some(Err(why.to_owned())),
            ImportAction::ReadOn => {
                if importing.read_on() {
                    session.ask(Effect::ReadOn);
                    return Some(importing);
                }
                session.ask(Effect::DrawLater);
            }
            ImportAction::Kind(kind) => {
                importing.kind = Some(kind);
                importing.read_again(session);
            }
            ImportAction::Columns(columns) => {
                importing.columns = columns;
                importing.read_again(session);
            }
            ImportAction::RollsDice(rolls) => importing.choices.rolls_dice = rolls,
            ImportAction::Name(name) => importing.choices.name = Some(name),
            ImportAction::Character(name) => importing.choices.character = Some(name),
            ImportAction::Role(column, role) => {
                importing.choices.roles.insert(column, role);
                importing.begin_rows();
            }
            ImportAction::Flip(row) => {
                if !importing.choices.flipped.remove(&row) {
                    importing.choices.flipped.insert(row);
                }
            }
            ImportAction::Confirm => return importing.confirm(session),
        }
        importing.plan(session);
        Some(importing)
    }

    /// Whether it is a spell, a character or a program, which now open in their own places.
    fn open_elsewhere(&self, session: &mut Session) -> bool {
        match self.source.as_ref().map(Result::as_deref) {
            Some(Ok(Source::Sheet(filled))) => session.ask(Effect::Sheet(Box::new(filled.clone()))),
            Some(Ok(Source::Program(text))) => {
                session.ask(Effect::Go(Address::Program(ProgramLink {
                    text: text.clone(),
                    ..ProgramLink::default()
                })))
            }
            _ => return false,
        }
        true
    }

    /// The character that was named stays.
    fn read_again(&mut self, session: &Session) {
        let named = self.choices.character.take();
        self.read(session);
        self.choices.character = self.choices.character.take().map(|usual| named.unwrap_or(usual));
        self.begin_rows();
    }

    fn read(&mut self, session: &Session) {
        let text = &self.text;
        let source =
            Source::read_as(text, self.kind.unwrap_or(Kind::List), self.columns).map(Rc::new);
        let current = session.character();
        let character = source
            .as_ref()
            .ok()
            .and_then(|source| source.character(&current.name))
            .map(str::to_owned);
        self.choices = Choices { character, ..Choices::default() };
        self.is_garbled = is_garbled(text);
        self.source = Some(source);
    }

    /// Whether there was more to read.
    fn read_on(&mut self) -> bool {
        let Some(Ok(source)) = &mut self.source else { return false };
        source.read_on(&self.choices).map(|further| *source = Rc::new(further)).is_some()
    }

    /// A short list is read at once, so that its preview never blinks.
    fn begin_rows(&mut self) {
        if !self.has_monsters() {
            self.read_on();
        }
    }

    pub fn has_monsters(&self) -> bool {
        self.source.iter().flatten().any(|source| matches!(**source, Source::StatBlocks(_)))
    }

    pub fn is_reading(&self) -> bool {
        self.source.is_some() && self.plan.is_none()
    }

    fn plan(&mut self, session: &mut Session) {
        if self.source.iter().flatten().any(|source| source.is_unfinished(&self.choices)) {
            self.plan = None;
            return session.ask(Effect::ReadOn);
        }
        session.store.refresh();
        let plan = |source: Rc<Source>| {
            self.choices.used_ids = session.store.results.character_ids();
            session.store.book.plan_import(&source, &self.choices).map(Rc::new)
        };
        self.plan = self.source.clone().map(|source| source.and_then(plan));
        self.planned_on = Some(session.store.book.clone());
    }

    fn confirm(mut self, session: &mut Session) -> Option<Self> {
        if self.is_reading() {
            return Some(self);
        }
        if self.open_elsewhere(session) {
            return None;
        }
        let shown = self.plan.clone();
        session.store.refresh();
        if !self.planned_on.as_ref().is_some_and(|book| Rc::ptr_eq(book, &session.store.book)) {
            self.plan(session);
        }
        let Some(Ok(plan)) = self.plan.clone() else { return Some(self) };
        let done = if self.plan != shown {
            Err("Another tab has just changed what is saved, so nothing was imported yet. Check the list again.".to_owned())
        } else if plan.is_too_much {
            Err(TOO_MUCH.to_owned())
        } else {
            session.edit(plan.edits.clone(), IfFull::Refuse).map_err(|refusal| refusal.to_string())
        };
        match done {
            Ok(reversal) => {
                let left = session.character().id.clone();
                plan.character.iter().for_each(|id| session.store.choose_character(id));
                let has_left = session.character().id != left;
                session.offer_undo("the import".to_owned(), reversal, has_left.then_some(left));
                session.say("Imported.");
                session.ask(Effect::DrawLater);
                None
            }
            Err(why) => Some(Self { refusal: Some(why), ..self }),
        }
    }
}
