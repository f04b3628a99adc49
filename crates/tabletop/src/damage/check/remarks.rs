//! What a player should know of how a round was read, though it is no error.

use astragal_engine::hints::Hint;

use super::parts::Part;
use crate::damage::spec::{Dealer, Place};

#[derive(Debug, Default, PartialEq)]
pub struct Remarks {
    pub hints: Vec<(Place, Hint)>,
    /// Whether the target has any defence.
    pub(super) has_defences: bool,
    dealt: Vec<Dealt>,
}

/// Some of one field's damage, and the type that it got.
#[derive(Clone, Debug, PartialEq)]
pub struct Dealt {
    place: Place,
    pub roll: String,
    /// Empty for none.
    pub kind: String,
}

impl Remarks {
    pub(crate) fn note(&mut self, dealer: Dealer, parts: &[Part]) {
        for part in parts {
            let place = Place::Roll(dealer, part.field);
            let dealt = Dealt { place, roll: part.roll.text(), kind: part.kind.name.clone() };
            if dealer.is_once_a_round() && self.dealt.contains(&dealt) {
                continue;
            }
            self.dealt.push(dealt);
        }
    }

    pub fn hints_at(&self, field: Place) -> Vec<Hint> {
        let own = self.hints.iter().filter(|(place, _)| place.field() == field);
        own.map(|(_, hint)| hint.clone()).collect()
    }

    /// Nothing, if no type is named anywhere in the round.
    pub fn dealt_by(&self, place: Place) -> Vec<Dealt> {
        let has_types = self.has_defences || self.dealt.iter().any(|each| !each.kind.is_empty());
        self.dealt.iter().filter(|each| has_types && each.place == place).cloned().collect()
    }
}
