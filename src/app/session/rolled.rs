//! A result, as any feature shows it.

use super::Session;
use crate::app::shared::Shared;
use crate::book::{Record, Title};
use crate::check::{Line, Roll};
use crate::damage::Quick;
use crate::notation::Result;
use crate::roll::Outcome;

/// One part of a line, rolled.
#[derive(Debug)]
pub struct Shown {
    pub title: Title,
    pub roll: Roll,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Rolled {
    #[default]
    Nothing,
    Dice(Vec<Shared<Shown>>),
    Quick(Shared<Quick>),
    Note(String),
}

/// A whole line, rolled.
pub struct Throw {
    pub results: Vec<Shared<Shown>>,
    pub record: Record,
}

impl Shown {
    /// Which of the roll's outcomes came up, if it has any. What no case covers comes after them all.
    pub fn outcome_index(&self) -> Option<usize> {
        let names = self.roll.outcome_names().len();
        (names > 0).then(|| self.outcome.named.as_ref().map_or(names, |named| named.0))
    }
}

impl Rolled {
    pub fn results(&self) -> &[Shared<Shown>] {
        if let Self::Dice(results) = self { results } else { &[] }
    }
}

impl Session {
    pub fn throw(&mut self, title: &Title, line: &Line) -> Result<Throw> {
        let outcomes = line.roll(&mut self.roller)?;
        let record = Record::new(title.clone(), line.to_string(), &Vec::from_iter(&outcomes));
        let shown = |(roll, outcome): (&Roll, Outcome)| {
            Shared::new(Shown { title: title.clone(), roll: roll.clone(), outcome })
        };
        Ok(Throw { results: line.rolls().zip(outcomes).map(shown).collect(), record })
    }
}
