//! Which values occur in a range, as one bit each. It sorts them, and ranks one, with no search.

use std::ops::RangeInclusive;

use crate::odds::budget::{Lease, Meter};

const BLOCK: usize = u32::BITS as usize;

pub(crate) struct RankBitset {
    low: i64,
    blocks: Vec<Block>,
    _lease: Lease,
}

#[derive(Clone, Default)]
struct Block {
    bits: u32,
    /// How many are marked in the blocks before it.
    earlier: u32,
}

impl RankBitset {
    /// Nothing, if `values` lie too thinly in `range` for this to pay.
    pub fn of(values: &[i64], range: RangeInclusive<i64>, meter: &Meter) -> Option<Self> {
        let low = *range.start();
        let length = usize::try_from(range.end() - low).ok()? / BLOCK + 1;
        if length > values.len() {
            return None;
        }
        let _lease = meter.lease((length * size_of::<Block>()) as f64).ok()?;
        let mut blocks = vec![Block::default(); length];
        for offset in values.iter().map(|value| (value - low) as usize) {
            blocks[offset / BLOCK].bits |= 1 << (offset % BLOCK);
        }
        let mut marked = 0;
        for block in &mut blocks {
            block.earlier = marked;
            marked += block.bits.count_ones();
        }
        Some(Self { low, blocks, _lease })
    }

    /// Ascending.
    pub fn values(&self) -> Vec<i64> {
        let mut values = Vec::new();
        for (start, block) in (self.low..).step_by(BLOCK).zip(&self.blocks) {
            let mut bits = block.bits;
            while bits != 0 {
                values.push(start + i64::from(bits.trailing_zeros()));
                bits &= bits - 1;
            }
        }
        values
    }

    /// How many lie below `value`, which is within the range.
    pub fn below(&self, value: i64) -> usize {
        let offset = (value - self.low) as usize;
        let block = &self.blocks[offset / BLOCK];
        (block.earlier + (block.bits & ((1 << (offset % BLOCK)) - 1)).count_ones()) as usize
    }
}
