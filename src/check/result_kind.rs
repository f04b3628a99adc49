//! What a roll's result stands for, so that nothing outside the engine has to look at its tree.

use super::pool::Pool;
use super::tree::{Kind, Node};
use super::{Line, Roll};
use crate::notation::{Relation, Test};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ResultKind {
    Amount,
    /// How many dice passed, perhaps with numbers added.
    Successes,
    /// 1 if one total stands in this relation to another, and otherwise 0.
    Check(Relation),
}

impl Node {
    pub(crate) fn result_kind(&self) -> ResultKind {
        match self.kind {
            Kind::Compare(_, relation, _) => ResultKind::Check(relation),
            _ if self.counts_successes() => ResultKind::Successes,
            _ => ResultKind::Amount,
        }
    }

    fn counts_successes(&self) -> bool {
        match &self.kind {
            Kind::Pool(pool) => pool.selection.count.is_some(),
            Kind::Group(_, selection) => selection.count.is_some(),
            Kind::Sum(terms) => {
                let mut rolled = terms.iter().filter(|term| term.node.has_dice()).peekable();
                rolled.peek().is_some() && rolled.all(|term| term.node.counts_successes())
            }
            _ => false,
        }
    }

    fn has_labels(&self) -> bool {
        matches!(&self.kind, Kind::Sum(terms) if terms.iter().any(|term| term.label.is_some()))
            || self.kind.children().any(Self::has_labels)
    }

    /// Whether anything in it is tested or counted, so that more dice would not be more damage.
    fn tests_dice(&self) -> bool {
        self.result_kind() != ResultKind::Amount || self.kind.children().any(Self::tests_dice)
    }
}

impl Roll {
    pub(crate) fn is_check(&self) -> bool {
        matches!(self.node.result_kind(), ResultKind::Check(_))
    }

    /// Whether it could be damage: dice that add up, with no d20 among them.
    pub(crate) fn can_crit(&self) -> bool {
        self.node.has_dice() && !self.node.any_pool(&Pool::is_d20) && !self.node.tests_dice()
    }

    /// For a check against a number, the total that is tested and its test.
    pub(crate) fn tested(&self) -> Option<(Self, Test)> {
        let Kind::Compare(left, relation, right) = &self.node.kind else { return None };
        let test = Test { relation: *relation, number: right.bounds.constant()? };
        Some((Self::new(Node::clone(left), None).ok()?, test))
    }

    /// For a check of one roll against another, the two rolls.
    pub(crate) fn opposed(&self) -> Option<[Self; 2]> {
        let Kind::Compare(left, _, right) = &self.node.kind else { return None };
        let side = |node: &Node| Self::new(node.clone(), None).ok().filter(|_| node.has_dice());
        Some([side(left)?, side(right)?])
    }
}

impl Line {
    /// Whether any term has a label.
    pub(crate) fn has_labels(&self) -> bool {
        self.parts.iter().any(|part| part.roll.node.has_labels())
    }

    /// How many numbers, dice terms and operations it is written with.
    pub(crate) fn terms(&self) -> f64 {
        self.parts.iter().map(|part| part.roll.node.load.nodes).sum()
    }

    /// About how much work one roll of it is, counted in throws.
    pub(crate) fn work(&self) -> f64 {
        self.rolls().map(|roll| roll.node.load.throws + 10.0 * roll.node.load.nodes).sum()
    }
}
