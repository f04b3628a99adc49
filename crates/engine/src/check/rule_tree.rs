//! The checked forms of a game's rule: names that are rolled once, and named outcomes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::bounds::Bounds;
use super::facts::Holding;
use super::tree::{Kind, Node};
use crate::notation::{Function, Result};

/// How many names can be seen where a name is given. So a name's slot is below that of every name
/// given within its reach, and a tree that uses none from outside can stand anywhere.
pub type Slot = u16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Let {
    pub slot: Slot,
    pub name: Arc<str>,
    pub node: Node,
}

/// A use of a [`Let`], or of the total that cases test, which has no name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Local {
    pub slot: Slot,
    pub name: Arc<str>,
    pub bounds: Bounds,
    /// If it is a pool.
    pub holding: Option<Holding>,
    pub is_condition: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cases {
    pub total: Node,
    /// Where the cases' conditions find the total.
    pub slot: Slot,
    pub cases: Vec<Case>,
    /// The words of each outcome, as written.
    pub outcomes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub when: When,
    pub words: Vec<Word>,
    pub outcome: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum When {
    /// The total is within these. With neither end, it is `else`.
    Between(Option<i64>, Option<i64>),
    Holds(Node),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Word {
    Text(String),
    /// A roll, and its spelling if that reads the same anywhere.
    Roll(Node, Option<String>),
}

impl When {
    pub fn condition(&self) -> Option<&Node> {
        if let Self::Holds(condition) = self { Some(condition) } else { None }
    }
}

impl Case {
    pub fn rolls(&self) -> impl Iterator<Item = &Node> {
        self.words
            .iter()
            .filter_map(|word| if let Word::Roll(roll, _) = word { Some(roll) } else { None })
    }
}

impl Cases {
    /// The same cases for another total. Their tests follow it, even those that spell the old one out.
    pub fn with_total(&self, total: Node) -> Result<Self> {
        let mut cases = Self { total, ..self.clone() };
        let local = cases.total.local(self.slot, "".into());
        // A name for dice stays what they showed, as a natural 20 does.
        let spelled = Some(&self.total)
            .filter(|old| old.free.is_some() && old.load.pools == 0 && old.holding().is_none());
        for case in &mut cases.cases {
            if let When::Holds(condition) = &mut case.when {
                *condition = condition.with_local(&local, spelled)?;
            }
        }
        Ok(cases)
    }
}

impl Node {
    fn with_local(&self, local: &Self, spelled: Option<&Self>) -> Result<Self> {
        match &self.kind {
            Kind::Local(_) if self.free == local.free => Ok(local.clone()),
            Kind::Compare(left, relation, right) if spelled == Some(left) => {
                Self::compare(local.clone(), *relation, Self::clone(right))
            }
            Kind::Compare(..) | Kind::Logic(..) => {
                Self::new(self.kind.map_children(&mut |child| child.with_local(local, spelled))?)
            }
            _ => Ok(self.clone()),
        }
    }

    /// A use of the name that is given to this in `slot`.
    pub fn local(&self, slot: Slot, name: Arc<str>) -> Self {
        let Self { bounds, .. } = *self;
        let (holding, is_condition) = (self.holding(), self.is_condition());
        let kind = Kind::Local(Box::new(Local { slot, name, bounds, holding, is_condition }));
        Self { kind, bounds, free: Some(slot), ..Self::number(0) }
    }

    /// This, after those of `lets` that it needs.
    pub fn after(self, lets: &[Arc<Let>]) -> Result<Self> {
        let mut slots = Vec::new();
        self.note_slots(&mut slots);
        let mut needed = Vec::new();
        for each in lets.iter().rev() {
            if slots.contains(&each.slot) {
                each.node.note_slots(&mut slots);
                needed.insert(0, each.clone());
            }
        }
        if needed.is_empty() { Ok(self) } else { Self::new(Kind::Let(needed, Box::new(self))) }
    }

    /// Adds the slots that it uses from outside, with perhaps some of its own.
    fn note_slots(&self, slots: &mut Vec<Slot>) {
        match &self.kind {
            _ if self.free.is_none() => {}
            Kind::Local(local) if slots.contains(&local.slot) => {}
            Kind::Local(local) => slots.push(local.slot),
            kind => kind.operands().into_iter().for_each(|operand| operand.note_slots(slots)),
        }
    }

    /// What is left once its `let`s are thrown.
    pub fn body(&self) -> &Self {
        if let Kind::Let(_, body) = &self.kind { body.body() } else { self }
    }

    pub fn cases(&self) -> Option<&Cases> {
        if let Kind::Cases(cases) = &self.body().kind { Some(cases) } else { None }
    }

    /// The same with its [`body`](Self::body) put through `change`.
    pub fn map_body(&self, change: &mut dyn FnMut(&Self) -> Result<Self>) -> Result<Self> {
        match &self.kind {
            Kind::Let(lets, body) => body.map_body(change)?.after(lets),
            _ => change(self),
        }
    }

    /// The same with the total that its cases or its comparison test put through `change`.
    pub fn map_total(&self, change: &mut dyn FnMut(&Self) -> Result<Self>) -> Result<Self> {
        self.map_body(&mut |body| match &body.kind {
            Kind::Cases(cases) => {
                Self::new(Kind::Cases(Box::new(cases.with_total(cases.total.map_total(change)?)?)))
            }
            // A bonus to `1d20 >= 15` belongs to the d20, not to the success.
            Kind::Compare(left, relation, right) => match change(left)? {
                node if matches!(node.kind, Kind::Compare(..)) => Ok(node),
                node => Self::compare(node, *relation, Self::clone(right)),
            },
            _ => change(body),
        })
    }

    /// What [`map_total`](Self::map_total) would change.
    pub fn total(&self) -> &Self {
        match &self.body().kind {
            Kind::Cases(cases) => cases.total.total(),
            Kind::Compare(left, ..) => left,
            _ => self.body(),
        }
    }

    /// How many dice terms are thrown after its total.
    pub fn pools_after_total(&self) -> u32 {
        let body = self.body();
        match &body.kind {
            Kind::Cases(cases) => {
                body.load.pools - cases.total.load.pools + cases.total.pools_after_total()
            }
            Kind::Compare(_, _, right) => right.load.pools,
            _ => 0,
        }
    }

    /// Its total alone, to stand within another roll.
    pub fn without_cases(&self) -> Result<Self> {
        self.map_body(&mut |body| Ok(body.cases().map_or(body, |cases| &cases.total).clone()))
    }

    /// Whether it says yes or no, and is not just a number that may be 1 or 0.
    pub fn is_condition(&self) -> bool {
        match &self.body().kind {
            Kind::Compare(..) | Kind::Logic(..) | Kind::Call(Function::Not, _) => true,
            Kind::Local(local) => local.is_condition,
            Kind::If(three) => three[1].is_condition() && three[2].is_condition(),
            _ => false,
        }
    }

    /// Whether it reads its dice in some way other than adding them up once.
    pub fn is_rule(&self) -> bool {
        match &self.kind {
            Kind::Let(..) | Kind::Local(_) | Kind::Fact(..) | Kind::Cases(_) => true,
            // Whatever holds one of those is loose or uses a name.
            _ if !self.load.loose && self.free.is_none() => false,
            kind => kind.operands().into_iter().any(Self::is_rule),
        }
    }
}
