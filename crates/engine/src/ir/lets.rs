//! `let`s: rolls that are thrown once, and read by name.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::facts::Holding;
use super::node::{Node, NodeKind};
use crate::Result;
use crate::analysis::Bounds;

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

impl Node {
    pub(super) fn with_local(&self, local: &Self, spelled: Option<&Self>) -> Result<Self> {
        match &self.kind {
            NodeKind::Local(_) if self.free == local.free => Ok(local.clone()),
            NodeKind::Compare(left, relation, right) if spelled == Some(left) => {
                Self::compare(local.clone(), *relation, Self::clone(right))
            }
            NodeKind::Compare(..) | NodeKind::Logic(..) => {
                Self::new(self.kind.map_children(&mut |child| child.with_local(local, spelled))?)
            }
            _ => Ok(self.clone()),
        }
    }

    /// A use of the name that is given to this in `slot`.
    pub fn local(&self, slot: Slot, name: Arc<str>) -> Self {
        let Self { bounds, .. } = *self;
        let (holding, is_condition) = (self.holding(), self.is_condition());
        let kind = NodeKind::Local(Box::new(Local { slot, name, bounds, holding, is_condition }));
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
        if needed.is_empty() { Ok(self) } else { Self::new(NodeKind::Let(needed, Box::new(self))) }
    }

    /// Adds the slots that it uses from outside, with perhaps some of its own.
    fn note_slots(&self, slots: &mut Vec<Slot>) {
        match &self.kind {
            _ if self.free.is_none() => {}
            NodeKind::Local(local) if slots.contains(&local.slot) => {}
            NodeKind::Local(local) => slots.push(local.slot),
            kind => kind.operands().into_iter().for_each(|operand| operand.note_slots(slots)),
        }
    }

    /// What is left once its `let`s are thrown.
    pub fn body(&self) -> &Self {
        if let NodeKind::Let(_, body) = &self.kind { body.body() } else { self }
    }

    /// The same with its [`body`](Self::body) put through `change`.
    pub fn map_body(&self, change: &mut dyn FnMut(&Self) -> Result<Self>) -> Result<Self> {
        match &self.kind {
            NodeKind::Let(lets, body) => body.map_body(change)?.after(lets),
            _ => change(self),
        }
    }
}
