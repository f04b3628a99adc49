//! Whose asks are being answered. A card keeps its answers in the book, and a typed roll in the command line.

use astragal_engine::Ask;
use astragal_store::{Character, Command, Replies, Section};

#[derive(Clone, Debug, PartialEq)]
pub struct Asking {
    /// The name of a saved roll, or `None` for what is typed.
    pub card: Option<String>,
    pub asks: Vec<Ask>,
    pub replies: Replies,
}

impl Asking {
    pub fn of(command: &Command, typed: &Replies, character: &Character) -> Option<Self> {
        let asks = command.line()?.asks().to_vec();
        let Command::RollSaved { name, .. } = command else {
            return Some(Self { card: None, asks, replies: typed.clone() });
        };
        let entry = character.find(Section::Rolls, name)?;
        Some(Self { card: Some(name.clone()), asks, replies: entry.replies() })
    }
}
