//! One of the rolls being compared.

use std::rc::Rc;

use astragal_engine::{Ask, Result, Roll, outline};
use astragal_store::{Character, Replies, Section, labelled, written_out};

use crate::shared::{Derived, Shared};
use crate::sweeps::Sweeps;

/// It stays with its row while others come and go.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RowId(pub usize);

#[derive(Clone, Default)]
pub struct Row {
    pub id: RowId,
    pub text: Rc<str>,
    pub replies: Replies,
    pub sweeps: Sweeps,
    /// Whether its field has several lines.
    pub is_roomy: bool,
    reading: Derived<(Rc<Character>, Replies), ParsedRow>,
}

pub struct ParsedRow {
    /// `None` while the row is blank.
    pub roll: Option<Result<Roll>>,
    /// They stay while an answer is at fault, so that it can be mended.
    pub asks: Vec<Ask>,
    /// Its `#` label, or the name of the saved roll that it is.
    pub name: Option<String>,
}

impl ParsedRow {
    pub fn good(&self) -> Option<&Roll> {
        self.roll.as_ref()?.as_ref().ok()
    }
}

/// One line would hide most of such a roll. Room for a longer one would push the chart off a phone.
const ROOMY_LENGTHS: std::ops::Range<usize> = 48..120;

impl Row {
    pub fn new(id: RowId, text: &str) -> Self {
        let is_roomy = text.contains('\n') || ROOMY_LENGTHS.contains(&text.len());
        Self { id, text: text.into(), is_roomy, ..Self::default() }
    }

    /// A row with all that was chosen for this one.
    pub fn retyped(&self, id: RowId, text: &str) -> Self {
        Self { id, text: text.into(), reading: Derived::default(), ..self.clone() }
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn reading(&self, character: &Rc<Character>) -> Shared<ParsedRow> {
        self.reading.get((character.clone(), self.replies.clone()), |(character, replies)| {
            let line = (!self.is_blank()).then(|| character.line(&self.text));
            let asks = line.iter().flatten().flat_map(|line| line.asks().to_vec()).collect();
            let roll = line.map(|line| character.answered(&line?, replies)?.only_roll());
            let text = self.text.trim();
            let only_name =
                outline(text).references.pop().filter(|found| found.span.len() == text.len());
            let saved = only_name.and_then(|found| character.find(Section::Rolls, found.name));
            let label = roll.iter().flatten().find_map(|roll| roll.comment.clone());
            ParsedRow { roll, asks, name: label.or(saved.map(|saved| saved.name.clone())) }
        })
    }

    /// Its text in a shared link, where a saved roll keeps its name as a label.
    pub fn linked(&self, character: &Rc<Character>) -> String {
        let reading = self.reading(character);
        match (reading.good(), &reading.name) {
            (Some(roll), Some(name)) if roll.comment.is_none() => labelled(roll, name),
            (Some(roll), _) => written_out(&self.text, roll),
            (None, _) => self.text.trim().to_owned(),
        }
    }
}
