//! What a player should know of how a round was read, though it is no error.

use astragal_engine::Hint;

use super::parts::CheckedPart;
use crate::damage::spec::{DamageSource, FieldPath};

#[derive(Debug, Default, PartialEq)]
pub struct Remarks {
    pub hints: Vec<(FieldPath, Hint)>,
    /// Whether the target has any defence.
    pub(super) has_defences: bool,
    dealt: Vec<Dealt>,
}

/// Some of one field's damage, and the type that it got.
#[derive(Clone, Debug, PartialEq)]
pub struct Dealt {
    path: FieldPath,
    pub roll: String,
    /// Empty for none.
    pub kind: String,
}

impl Remarks {
    pub(crate) fn note(&mut self, source: DamageSource, parts: &[CheckedPart]) {
        for part in parts {
            let path = FieldPath::Roll(source, part.field);
            let dealt = Dealt { path, roll: part.roll.text(), kind: part.kind.name.clone() };
            if source.is_once_a_round() && self.dealt.contains(&dealt) {
                continue;
            }
            self.dealt.push(dealt);
        }
    }

    pub fn hints_at(&self, field: FieldPath) -> Vec<Hint> {
        let own = self.hints.iter().filter(|(path, _)| path.field() == field);
        own.map(|(_, hint)| hint.clone()).collect()
    }

    /// Nothing, if no type is named anywhere in the round.
    pub fn dealt_by(&self, path: FieldPath) -> Vec<Dealt> {
        let has_types = self.has_defences || self.dealt.iter().any(|each| !each.kind.is_empty());
        self.dealt.iter().filter(|each| has_types && each.path == path).cloned().collect()
    }
}
