//! Whose asks are being answered. A card keeps its answers in the book, and a typed roll in the command line.

use astragal_engine::Ask;
use astragal_store::{Character, Command, Entry, Replies, Section};

#[derive(Clone, Debug, PartialEq)]
pub struct Asking {
    /// The name of a saved roll, or `None` for what is typed.
    pub card: Option<String>,
    pub asks: Vec<Ask>,
    pub replies: Replies,
    /// The card's count, if it has one.
    pub times: Option<usize>,
}

impl Asking {
    pub fn of_card(entry: &Entry, character: &Character) -> Option<Self> {
        Some(Self {
            card: Some(entry.name.clone()),
            asks: character.line(entry.text()).ok()?.asks().to_vec(),
            replies: entry.replies(),
            times: entry.card().times,
        })
    }

    pub fn of(command: &Command, typed: &Replies, character: &Character) -> Option<Self> {
        let asks = command.line()?.asks().to_vec();
        let Command::RollSaved { name, variation, .. } = command else {
            return Some(Self { card: None, asks, replies: typed.clone(), times: None });
        };
        let entry = character.find(Section::Rolls, name)?;
        let times = entry.card().times.filter(|_| variation.times.is_none());
        Some(Self { card: Some(name.clone()), asks, replies: entry.replies(), times })
    }

    pub fn is_empty(&self) -> bool {
        self.asks.is_empty() && self.times.is_none()
    }
}
