//! Throws each `let` once, and shows its dice again wherever its name is read.

use std::sync::Arc;

use super::evaluate::Evaluation;
use super::facts::{SortedDice, hand};
use super::outcome::{Piece, Tag};
use crate::Result;
use crate::ir::{Fact, Let, NodeKind, Slot};

/// What a name has come to.
pub(crate) struct Named {
    pub slot: Slot,
    pub value: i64,
    /// Empty unless it is a pool.
    pub dice: SortedDice,
}

impl Evaluation<'_> {
    pub fn declare(&mut self, lets: &[Arc<Let>]) -> Result<()> {
        for each in lets {
            self.show(|| Piece::Named(Tag { name: each.name.clone(), slot: each.slot }));
            let (value, dice) = match &each.node.kind {
                // Under a name, dice that stand together need no word for it.
                NodeKind::Fact(Fact::Union, pools) => {
                    self.arguments(&Fact::Union, pools).map(|(value, dice)| (value, hand(dice)))?
                }
                _ => self.dice(&each.node)?,
            };
            self.show(|| Piece::NamedEnd(value));
            self.names.push(Named { slot: each.slot, value, dice });
        }
        Ok(())
    }

    /// Runs `work` after `lets`, and forgets them again.
    pub fn scoped<T>(
        &mut self,
        lets: &[Arc<Let>],
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outside = self.names.len();
        self.put("(");
        self.declare(lets)?;
        let result = work(self)?;
        self.put(")");
        self.names.truncate(outside);
        Ok(result)
    }

    pub(crate) fn named(&self, slot: Slot) -> Option<&Named> {
        self.names.iter().rfind(|named| named.slot == slot)
    }

    pub fn local(&mut self, slot: Slot, name: &Arc<str>) -> i64 {
        let value = self.named(slot).map_or(0, |named| named.value);
        self.show(|| Piece::Local(Tag { name: name.clone(), slot }, Some(value)));
        value
    }
}
