//! The weight of `k` of `n` like dice landing on one face, for each `n` and `k`.

use std::ops::Range;

use crate::odds::budget::{Lease, Meter, Work};
use crate::odds::weights::{Weight, WeightTable};

pub(super) struct Triangle<T: WeightTable> {
    /// Of one die not landing, and landing.
    odds: [T::Weight; 2],
    /// `k` of `n` is at `n(n + 1)/2 + k`.
    pub table: T,
    /// No row weighs more.
    pub largest: T::Weight,
    landings: Vec<Range<usize>>,
    _lease: Lease,
}

impl<T: WeightTable> Triangle<T> {
    /// By Pascal's rule, for up to `most` dice that each weigh `whole`.
    pub fn new(odds: [T::Weight; 2], most: usize, whole: &T::Weight, meter: &Meter) -> Work<Self> {
        let largest = whole.power(most);
        // With room for `weigh_settled`.
        let rows = (most as f64 + 1.0) * (most as f64 + 4.0) / 2.0;
        meter.pay(rows * (6.0 + 3.0 * T::WORD_STEPS * largest.words()) + 200.0 * most as f64)?;
        let lease = meter.lease(rows * T::row_bytes(&largest))?;
        let factors = T::of(&[odds[0].clone(), odds[1].clone(), T::Weight::one()], whole);
        let mut table = T::zeros(rows as usize, &largest);
        let mut landings = Vec::with_capacity(most + 1);
        let mut line = T::of(&[T::Weight::one()], &largest);
        for dice in 0..=most {
            table.add_times(dice * (dice + 1) / 2, &line, 0..dice + 1, &factors, 2);
            let mut weighty = (0..=dice).filter(|&landed| !line.is_negligible(landed));
            landings.push(
                weighty
                    .next()
                    .map_or(0..0, |first| first..weighty.next_back().unwrap_or(first) + 1),
            );
            if dice < most {
                let mut next = T::zeros(dice + 2, &largest);
                (0..2).for_each(|landed| {
                    next.add_times(landed, &line, 0..dice + 1, &factors, landed)
                });
                line = next;
            }
        }
        Ok(Self { odds, table, largest, landings, _lease: lease })
    }

    pub fn has(&self, stays: &T::Weight, lands: &T::Weight) -> bool {
        self.odds[0] == *stays && self.odds[1] == *lands
    }

    /// How many of `dice` can land, as far as that weighs anything.
    pub fn landings(&self, dice: usize) -> Range<usize> {
        self.landings[dice].clone()
    }

    /// Writes the weight of each number of dice falling on `either` this face or a later one, and tells where.
    pub fn weigh_settled(&mut self, either: &T::Weight, meter: &Meter) -> Work<usize> {
        let most = self.landings.len() - 1;
        meter.pay(most as f64 * (60.0 + 2.0 * self.largest.words()))?;
        let first = (most + 1) * (most + 2) / 2;
        self.table.write_powers(first..first + most + 1, either);
        Ok(first)
    }
}
