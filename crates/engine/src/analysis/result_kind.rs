//! What a roll's result stands for, so that nothing outside the engine has to look at its tree.

use crate::ast::{Action, Relation, Test};
use crate::ir::{Line, Node, NodeKind, Pool, Roll};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ResultKind {
    Amount,
    /// How many dice passed, perhaps with numbers added.
    Successes,
    /// 1 if a condition holds, and otherwise 0.
    Check,
    /// A total, and the words that go with it.
    Named,
}

impl Node {
    pub fn result_kind(&self) -> ResultKind {
        match self.body() {
            body if body.cases().is_some() => ResultKind::Named,
            body if body.is_condition() => ResultKind::Check,
            body if body.counts_successes() => ResultKind::Successes,
            _ => ResultKind::Amount,
        }
    }

    fn counts_successes(&self) -> bool {
        match &self.kind {
            NodeKind::Pool(pool) => pool.selection.count.is_some(),
            NodeKind::Group(group) => group.selection.count.is_some(),
            NodeKind::Computed(computed) => {
                computed.modifiers.iter().any(|(action, _)| matches!(action, Action::Success(_)))
            }
            NodeKind::Sum(terms) => {
                let mut rolled = terms
                    .iter()
                    .filter(|term| term.node.has_dice() || term.node.free.is_some())
                    .peekable();
                rolled.peek().is_some() && rolled.all(|term| term.node.counts_successes())
            }
            _ => false,
        }
    }

    pub fn has_labels(&self) -> bool {
        matches!(&self.kind, NodeKind::Sum(terms) if terms.iter().any(|term| term.label.is_some()))
            || self.kind.children().into_iter().any(Self::has_labels)
    }

    /// Whether anything in it is tested or counted, so that more dice would not be more damage.
    fn tests_dice(&self) -> bool {
        self.result_kind() != ResultKind::Amount
            || matches!(self.kind, NodeKind::If(_) | NodeKind::Computed(_))
            || self.kind.children().into_iter().any(Self::tests_dice)
    }
}

#[doc(hidden)]
impl Roll {
    pub fn is_check(&self) -> bool {
        matches!(self.node.result_kind(), ResultKind::Check)
    }

    /// Whether it could be damage: dice that add up, with no d20 among them.
    pub fn can_crit(&self) -> bool {
        self.node.has_dice()
            && !self.node.any_pool(&Pool::is_d20)
            && !self.node.tests_dice()
            && !self.node.is_rule()
    }

    /// For a check against a number, the total that is tested and its test.
    pub fn tested(&self) -> Option<(Self, Test)> {
        let NodeKind::Compare(left, relation, right) = &self.node.body().kind else { return None };
        let number = right.bounds.constant().filter(|_| *relation != Relation::NotEqual)?;
        let total = self.node.map_body(&mut |_| Ok(Node::clone(left))).ok()?;
        Some((Self::new(total, None).ok()?, Test { relation: *relation, number }))
    }

    /// For a check of one roll against another, the two rolls.
    pub fn opposed(&self) -> Option<[Self; 2]> {
        let NodeKind::Compare(left, _, right) = &self.node.kind else { return None };
        let side = |node: &Node| Self::new(node.clone(), None).ok().filter(|_| node.has_dice());
        Some([side(left)?, side(right)?])
    }
}

#[doc(hidden)]
impl Line {
    /// Whether any term has a label.
    pub fn has_labels(&self) -> bool {
        self.parts().iter().any(|part| part.roll.node.has_labels())
    }

    /// How many numbers, dice terms and operations it is written with.
    pub fn terms(&self) -> f64 {
        self.parts().iter().map(|part| part.roll.node.cost.nodes).sum()
    }

    /// About how much work one roll of it is, counted in throws.
    pub fn work(&self) -> f64 {
        self.rolls()
            .map(|roll| roll.node.cost.throws + roll.node.cost.reads + 10.0 * roll.node.cost.nodes)
            .sum()
    }
}
