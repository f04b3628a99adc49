//! Reads damage into parts, each of one type.

use super::place::{Checked, Dealer, Place};
use super::plan::{DamagePlan, When};
use super::rules::{Degree, Rules};
use crate::check::{Kind, Lookup, Node, Roll, Term, name_key};
use crate::notation::{Error, ErrorKind, Result};

impl When {
    pub const ALL: [Self; 5] =
        [Self::Hit, Self::Unmultiplied, Self::Crit, Self::NoCrit, Self::Miss];

    /// Whether `dealer` can have a part that applies then.
    pub fn suits(self, dealer: Dealer) -> bool {
        match dealer {
            Dealer::Attack(_) => true,
            Dealer::FirstHit => self != Self::Miss,
            Dealer::Save(_) => self == Self::Hit,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Part {
    pub roll: Node,
    /// Empty for damage with no type.
    pub kind: String,
    pub when: When,
}

impl Part {
    /// The roll that this part adds to an attack of `degree`, if any.
    pub fn on(&self, degree: Degree, rules: Rules, crit_times: i64) -> Option<Result<Node>> {
        match (self.when, degree) {
            (When::Hit, Degree::Crit) => Some(rules.critical(&self.roll, crit_times)),
            (When::Hit | When::NoCrit, Degree::Hit)
            | (When::Unmultiplied, Degree::Hit | Degree::Crit)
            | (When::Crit, Degree::Crit)
            | (When::Miss, Degree::Miss) => Some(Ok(self.roll.clone())),
            _ => None,
        }
    }
}

/// What two spellings of a type have in common: a stat block's "Fire damage" is `fire`.
pub(super) fn type_key(name: &str) -> String {
    let key = name_key(name);
    if key == "damage" {
        String::new()
    } else {
        key.strip_suffix(" damage").unwrap_or(&key).to_owned()
    }
}

/// `usual` is when a part applies unless it says otherwise.
pub(super) fn read(
    plan: &DamagePlan,
    dealer: Dealer,
    usual: When,
    names: Lookup<'_>,
) -> Checked<Vec<Part>> {
    let mut parts = Vec::new();
    for (index, part) in plan.parts.iter().enumerate() {
        let when = part.when.unwrap_or(usual);
        if !when.suits(dealer) {
            let error = Error::new(ErrorKind::Value, "This damage cannot be dealt at that time.");
            return Place::When(dealer, index).blame(Err(error));
        }
        let place = Place::Roll(dealer, index);
        if part.roll.is_blank() {
            let error = Error::new(ErrorKind::Incomplete, "Give the damage, like `1d8 + 3`.");
            return place.blame(Err(error));
        }
        let roll = place.blame(Roll::parse_with(&part.roll.0, names))?;
        let mut by_type = Vec::new();
        place.blame(split(Term::plus(roll.tree()), &type_key(&part.kind.0), &mut by_type))?;
        for (kind, terms) in by_type {
            parts.push(Part { roll: place.blame(Node::sum(terms))?, kind, when });
        }
    }
    Ok(parts)
}

/// Sorts the terms of a roll by their labels.
fn split(term: Term, outer: &str, by_type: &mut Vec<(String, Vec<Term>)>) -> Result<()> {
    let mut kind = term.label.as_deref().map_or_else(|| outer.to_owned(), type_key);
    if let Kind::Sum(inner) = term.node.kind {
        return inner.into_iter().try_for_each(|inner| {
            split(Term { negative: inner.negative != term.negative, ..inner }, &kind, by_type)
        });
    }
    let mut inner = Vec::new();
    labels_within(&term.node, &kind, &mut inner);
    if let Some(first) = inner.first().filter(|_| term.label.is_none()) {
        kind.clone_from(first);
    }
    if inner.iter().any(|other| *other != kind) {
        let message = "Types that are multiplied or compared together cannot be told apart. Give each type a term of its own.";
        return Err(Error::new(ErrorKind::Value, message));
    }
    let term = Term { label: None, ..term };
    match by_type.iter_mut().find(|entry| entry.0 == kind) {
        Some(entry) => entry.1.push(term),
        None => by_type.push((kind, vec![term])),
    }
    Ok(())
}

/// The types inside a term. Beside a labelled term, an unlabelled one is of the `outer` type.
fn labels_within(node: &Node, outer: &str, found: &mut Vec<String>) {
    if let Kind::Sum(terms) = &node.kind
        && terms.iter().any(|term| term.label.is_some())
    {
        found.extend(
            terms
                .iter()
                .map(|term| term.label.as_deref().map_or_else(|| outer.to_owned(), type_key)),
        );
    }
    node.kind.children().into_iter().for_each(|child| labels_within(child, outer, found));
}
