//! A line's parts as they are first thrown, with what is for a crit held back.

use crate::check::{Kind, Line, Node, Roll, Term, says_on_crit, split_on_crit};
use crate::notation::Result;

/// A part, with what it throws only on a crit set apart.
pub(super) struct Held {
    pub plain: Roll,
    pub on_crit: Vec<Term>,
    /// Whether it has nothing else.
    pub is_all_held: bool,
}

impl Roll {
    /// The same with each sum of numbers beside its dice worked out, as the `16/2 - 5` of a score is.
    fn worked_out(&self) -> Result<Self> {
        let is_sum = |term: &Term| {
            term.node.load.nodes > 1.0 && term.node.load.pools == 0 && term.node.free.is_none()
        };
        let is_bare = |term: &Term| is_sum(term) && !term.node.has_labels();
        let Kind::Sum(terms) = &self.node.total().kind else { return Ok(self.clone()) };
        if !terms.iter().any(is_bare) || !self.node.has_dice() {
            return Ok(self.clone());
        }
        let number = |term: &Term| match term.node.fixed().filter(|_| is_bare(term)) {
            Some(value) => Term { node: Node::number(value), label: term.label.clone(), ..*term },
            None => term.clone(),
        };
        let node = self.node.map_total(&mut |_| Node::sum(terms.iter().map(number).collect()))?;
        Self::new(node, self.comment.clone())
    }

    fn held_back(&self) -> Result<Held> {
        let mut held = Held { plain: self.clone(), on_crit: Vec::new(), is_all_held: false };
        if !self.has_crit_terms() {
            return Ok(held);
        }
        let is_whole = self.comment.as_deref().is_some_and(says_on_crit) && !self.node.is_rule();
        let plain = self.node.map_body(&mut |body| {
            let terms = body.clone().into_terms();
            let (plain, on_crit) =
                if is_whole { (Vec::new(), terms) } else { split_on_crit(terms)? };
            held.on_crit = on_crit;
            held.is_all_held = plain.is_empty();
            Node::sum(plain)
        })?;
        held.plain = Self::new(plain, self.comment.clone())?;
        Ok(held)
    }
}

impl Line {
    /// A line that is all for a crit is thrown as it stands, since that is why it was asked for.
    pub(super) fn held_back(&self) -> Result<Vec<Held>> {
        let parts = self.parts();
        let held: Vec<Held> =
            parts.iter().map(|part| part.roll.worked_out()?.held_back()).collect::<Result<_>>()?;
        if !held.iter().all(|each| each.is_all_held) {
            return Ok(held);
        }
        let whole =
            |roll: &Roll| Held { plain: roll.clone(), on_crit: Vec::new(), is_all_held: false };
        Ok(parts.iter().map(|part| whole(&part.roll)).collect())
    }

    /// Each part that is thrown at first, as it is thrown then, and what it is for.
    pub(crate) fn first_throws(&self) -> Vec<(Roll, super::Role)> {
        let held = self.held_back().unwrap_or_default().into_iter().zip(self.roles());
        held.filter(|(each, _)| !each.is_all_held).map(|(each, role)| (each.plain, role)).collect()
    }
}
