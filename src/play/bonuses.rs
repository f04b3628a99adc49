//! Rolls that join other rolls: standing bonuses before the throw, and what is added after it.

use serde::{Deserialize, Serialize};

use super::refusal;
use super::roles::Role;
use crate::check::{
    Faces, Kind, Line, Node, Pool, ResultKind, Roll, Term, says_on_crit, split_on_crit,
};
use crate::notation::Result;

/// What a standing bonus adds itself to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Target {
    D20,
    Damage,
}

pub(crate) struct Bonus {
    pub name: String,
    pub target: Target,
    pub line: Line,
}

/// What a card says that its roll is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Purpose {
    Damage,
    Healing,
    Other,
}

impl Node {
    /// This with `terms` added to its total.
    pub(super) fn plus_terms(&self, terms: &[Term]) -> Result<Self> {
        if terms.is_empty() {
            return Ok(self.clone());
        }
        self.map_total(&mut |total| {
            let is_nothing = total.kind == Kind::Number(0);
            let own = if is_nothing { Vec::new() } else { total.clone().into_terms() };
            Self::sum([own.as_slice(), terms].concat())
        })
    }

    /// `added` as it joins this. A plain die joins a count of like dice as one more of them.
    pub(super) fn joining(&self, added: Term) -> Result<Term> {
        let Kind::Pool(more) = &added.node.kind else { return Ok(added) };
        let is_like = |pool: &Pool| more.is_plain() && pool.faces == more.faces;
        if self.is_read_die_by_die() && self.any_pool(&is_like) {
            return Err(refusal(
                "This rule reads its dice one by one, so no more can join it. Roll it again with more.",
            ));
        }
        let counted = |term: Term| match term.node.kind {
            Kind::Pool(pool) if is_like(&pool) && pool.selection.count.is_some() => Some(pool),
            _ => None,
        };
        let terms = self.total().clone().into_terms();
        let Some(mut pool) = terms.into_iter().find_map(counted) else { return Ok(added) };
        if !pool.selection.narrows.is_empty() {
            return Err(refusal("This pool keeps only some of its dice, so no more can join it."));
        }
        pool.count = more.count.clone();
        Ok(Term { node: Self::new(Kind::Pool(pool))?, ..added })
    }

    fn is_read_die_by_die(&self) -> bool {
        matches!(self.kind, Kind::Fact(..))
            || self.kind.operands().into_iter().any(Self::is_read_die_by_die)
    }
}

impl Roll {
    /// Whether it is a sum of dice that could be damage, when it is rolled by itself.
    fn may_be_damage(&self) -> bool {
        let is_percentile = |pool: &Pool| {
            pool.faces == Faces::Percent || pool.faces.size().and_then(Node::fixed) == Some(100)
        };
        self.can_crit() && !self.node.any_pool(&is_percentile)
    }

    /// Whether it has a total that a number can be added to.
    pub(super) fn has_total(&self) -> bool {
        self.node.total().result_kind() != ResultKind::Check
    }
}

impl Line {
    /// The terms that it adds to another roll: those of all its parts, but an attack's damage alone.
    pub(super) fn as_terms(&self, name: Option<&str>) -> Result<Vec<Term>> {
        let parts = self.parts();
        let roles = self.roles();
        let order = self.part_order();
        if order.len() > 1 && parts.iter().any(|part| !part.shared().is_empty()) {
            return Err(refusal("Its parts share their dice, so they have no one total to add."));
        }
        let label = name.map(|name| name.replace('[', "(").replace(']', ")"));
        let mut terms = Vec::new();
        for part in order.into_iter().filter(|&part| roles[part] != Role::ToHit) {
            let roll = &parts[part].roll;
            let node = roll.node.without_cases()?;
            match roll.comment.as_deref().is_some_and(says_on_crit) {
                true => terms.push(Term { label: Some("on crit".into()), ..Term::plus(node) }),
                false => terms.extend(node.into_terms()),
            }
        }
        for term in terms.iter_mut().filter(|term| term.label.is_none()) {
            term.label.clone_from(&label);
        }
        Ok(terms)
    }

    /// What it is for, where it is one sum of dice and its labels say. One with no label may be anything.
    pub(crate) fn labelled_purpose(&self) -> Option<Purpose> {
        let Some(roll) = self.only_roll().ok().filter(Roll::may_be_damage) else {
            return Some(Purpose::Other);
        };
        let is_labelled = roll.node.has_labels() || roll.comment.is_some();
        is_labelled.then_some(if roll.names_damage() { Purpose::Damage } else { Purpose::Other })
    }

    /// This line with the `bonuses` that suit its parts, and the names of those.
    pub(crate) fn with_bonuses(
        &self,
        purpose: Purpose,
        bonuses: &[Bonus],
    ) -> Result<(Self, Vec<String>)> {
        if bonuses.is_empty() {
            return Ok((self.clone(), Vec::new()));
        }
        let roles = self.roles();
        let is_lone_damage =
            purpose == Purpose::Damage && self.only_roll().is_ok_and(|roll| roll.has_total());
        let target = |part: usize| match roles[part] {
            role if role.has_d20() => Some(Target::D20),
            Role::Damage if roles[part - 1] == Role::ToHit => Some(Target::Damage),
            _ => is_lone_damage.then_some(Target::Damage),
        };
        let suits =
            |bonus: &&Bonus| (0..roles.len()).any(|part| target(part) == Some(bonus.target));
        let used: Vec<&Bonus> = bonuses.iter().filter(suits).collect();
        if used.is_empty() {
            return Ok((self.clone(), Vec::new()));
        }
        let line = self.map_parts(&mut |part, body| {
            let mut terms = Vec::new();
            for bonus in used.iter().filter(|bonus| target(part) == Some(bonus.target)) {
                let (plain, on_crit) = split_on_crit(bonus.line.as_terms(Some(&bonus.name))?)?;
                terms.extend(plain);
                terms.extend(on_crit.into_iter().filter(|_| bonus.target == Target::Damage));
            }
            body.plus_terms(&terms)
        })?;
        Ok((line, used.iter().map(|bonus| bonus.name.clone()).collect()))
    }
}
