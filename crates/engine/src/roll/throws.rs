//! What the dice showed, kept by die, and where a roll gets its throws from.

use serde::{Deserialize, Serialize};

use super::roller::Roller;
use crate::error::Result;

/// One die as it was written. Its rerolls and explosions are further throws of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DieId {
    /// Dice terms are numbered as they would be thrown if none were skipped, so a computed count's
    /// dice come before their pool, and a term keeps its number whichever branch is taken.
    pub pool: u32,
    pub die: u32,
}

/// One throw of a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ThrowId {
    pub pool: u32,
    pub die: u32,
    /// How many throws of that die came before it.
    pub throw: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Throw {
    die: DieId,
    sides: u32,
    /// Which side came up, from 0.
    side: u32,
}

/// Every throw of one roll: by die, and each die's in the order made.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Throws(Vec<Throw>);

/// With a margin, since the throws and the dice would otherwise be copied over and over as they grow.
pub(super) fn room_for(expected_throws: f64) -> usize {
    (expected_throws * 1.1) as usize
}

impl Throws {
    pub(super) fn with_room_for(expected: f64) -> Self {
        Self(Vec::with_capacity(room_for(expected)))
    }

    /// Those of some pools, numbered from the first of them.
    pub(super) fn of_pools(&self, pools: std::ops::Range<u32>) -> Self {
        let own = self.0.iter().filter(|throw| pools.contains(&throw.die.pool));
        Self(own.copied().collect()).renumbered(|pool| pool - pools.start)
    }

    pub(super) fn append(&mut self, other: &Self, first_pool: u32) {
        self.0.extend(other.renumbered(|pool| pool + first_pool).0);
    }

    fn renumbered(&self, new_pool: impl Fn(u32) -> u32) -> Self {
        self.moved(|pool| Some(new_pool(pool)))
    }

    /// The same throws, for a roll whose pools have moved or gone.
    pub fn moved(&self, new_pool: impl Fn(u32) -> Option<u32>) -> Self {
        let moved = |throw: &Throw| {
            Some(Throw { die: DieId { pool: new_pool(throw.die.pool)?, ..throw.die }, ..*throw })
        };
        let mut throws: Vec<Throw> = self.0.iter().filter_map(moved).collect();
        throws.sort_by_key(|throw| throw.die);
        Self(throws)
    }

    pub fn without(&self, is_taken: impl Fn(ThrowId) -> bool) -> Self {
        let each_die = self.0.chunk_by(|a, b| a.die == b.die);
        let left = each_die.flat_map(|throws| throws.iter().zip(0..)).filter(|&(made, throw)| {
            !is_taken(ThrowId { pool: made.die.pool, die: made.die.die, throw })
        });
        Self(left.map(|(throw, _)| *throw).collect())
    }
}

/// Gives the next throw of a die. Dice are asked for in the order of their ids.
pub(super) trait ThrowSource {
    fn throw(&mut self, die: DieId, sides: u32) -> Result<u32>;
}

impl ThrowSource for Roller {
    fn throw(&mut self, _: DieId, sides: u32) -> Result<u32> {
        Ok(self.index(sides))
    }
}

/// Throws that already lie on the table.
pub(super) struct RecordedThrows<'a>(&'a [Throw]);

impl<'a> RecordedThrows<'a> {
    pub fn new(throws: &'a Throws) -> Self {
        Self(&throws.0)
    }

    /// A throw made with another number of sides is no throw of this die.
    fn take(&mut self, die: DieId, sides: u32) -> Option<u32> {
        let passed = self.0.iter().take_while(|throw| throw.die < die).count();
        self.0 = &self.0[passed..];
        let (next, rest) = self.0.split_first()?;
        (next.die == die && next.sides == sides).then(|| {
            self.0 = rest;
            next.side
        })
    }
}

/// Takes the throws that lie, makes the ones that are missing, and writes all of them down.
pub(super) struct Completing<'a> {
    pub lying: RecordedThrows<'a>,
    pub roller: &'a mut Roller,
    pub made: Throws,
}

impl ThrowSource for Completing<'_> {
    fn throw(&mut self, die: DieId, sides: u32) -> Result<u32> {
        let side = self.lying.take(die, sides).unwrap_or_else(|| self.roller.index(sides));
        self.made.0.push(Throw { die, sides, side });
        Ok(side)
    }
}
