//! The state of the dialog that saves or edits a roll or a value.

use super::line::CommandLine;
use super::table::Links;
use crate::app::session::{Desk, Effect, Naming, Session};
use crate::book::{Address, Command, Entry, Section};
use crate::check::Line;
use crate::notation::{Result, excerpt};

#[derive(Clone, Debug)]
pub enum FormAction {
    /// Opens it for what is in the command line.
    KeepLine,
    NewValue,
    Edit(String),
    Name(String),
    Text(String),
    Save,
    Delete,
    CopyLink,
    Close,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RollForm {
    pub naming: Naming,
    pub text: String,
    pub is_value: bool,
    /// Whether Save has been pressed on this very text.
    pub insists: bool,
    /// The text that was saved when editing began.
    original: Option<String>,
}

impl RollForm {
    fn new(naming: Naming, text: &str) -> Self {
        Self { naming, text: text.to_owned(), is_value: false, insists: false, original: None }
    }

    /// The form after `action`, or `None` if it is closed.
    pub fn reduce(
        form: Option<Self>,
        action: FormAction,
        line: &CommandLine,
        session: &mut Session,
    ) -> Option<Self> {
        let character = session.character();
        let named = |name: &str| Naming::new(&character, name);
        match action {
            FormAction::KeepLine => Some(match line.command(&character)? {
                Command::Save { name, text, .. } => Self::new(named(&name), &text),
                Command::Roll(_) if line.links(&character).is_some() => {
                    Self::new(named(line.link_name.as_deref().unwrap_or("")), line.text.trim())
                }
                other => Self::new(named(""), &other.line()?.to_string()),
            }),
            FormAction::NewValue => Some(Self { is_value: true, ..Self::new(named(""), "") }),
            FormAction::Edit(name) => character.find(Section::Rolls, &name).map(|entry| Self {
                is_value: character.is_value(entry),
                original: Some(entry.text().to_owned()),
                ..Self::new(Naming::editing(&character, &entry.name), entry.text())
            }),
            FormAction::Name(name) => form.map(|mut form| {
                form.naming.type_name(name);
                form
            }),
            FormAction::Text(text) => form.map(|form| Self { text, insists: false, ..form }),
            FormAction::Save => form?.save(session),
            FormAction::Delete => form.and_then(|mut form| {
                (!form.naming.delete(session, Section::Rolls)).then_some(form)
            }),
            FormAction::CopyLink => form?.copy_link(session),
            FormAction::Close => None,
        }
    }

    /// Its text, as it would read once saved.
    pub fn line(&self, desk: &Desk) -> Result<Line> {
        let owner = desk.book.character(&self.naming.character).unwrap_or(&desk.character);
        owner.line_as(self.naming.editing.as_ref().unwrap_or(&self.naming.name), &self.text)
    }

    /// What saving would overwrite, besides what the form was opened on.
    pub fn caution(&self, desk: &Desk) -> Option<String> {
        let owner = desk.book.character(&self.naming.character)?;
        let Some(editing) = &self.naming.editing else { return owner.replacing(&self.naming.name) };
        let now = owner.lookup(editing).filter(|now| Some(now) != self.original.as_ref())?;
        Some(format!("Another tab has changed this to {}. Saving replaces that.", excerpt(&now)))
    }

    fn save(mut self, session: &mut Session) -> Option<Self> {
        self.insists = true;
        let is_saved = self.line(&session.desk()).is_ok()
            && self
                .naming
                .save(session, Section::Rolls, |name| Entry::roll(name, self.text.trim()))
                .is_some();
        (!is_saved).then_some(self)
    }

    /// The form closes only if there is no edit in it to lose.
    fn copy_link(self, session: &mut Session) -> Option<Self> {
        if let Ok(line) = self.line(&session.desk()) {
            let links = Links::new(&self.text, &line, Some(self.naming.name.clone()));
            session.ask(Effect::CopyLink(Address::Roll(links.shared)));
        }
        let is_untouched = self.original.as_ref() == Some(&self.text)
            && self.naming.editing.as_ref() == Some(&self.naming.name);
        (!is_untouched).then_some(self)
    }
}
