//! Plain dice, less a few from each end.
//!
//! The last dice dropped at the two ends bound a window of faces. The dice inside it are plain dice
//! again, of which enough must lie on its edges, and their odds are the same wherever it stands.

use num_bigint::BigUint;

use crate::odds::budget::{Meter, Work};
use crate::odds::dist::recurrences::{plain_dice, words_in_power};
use crate::odds::dist::{Values, Weights};
use crate::odds::weights::{Weight, WeightTable, Wholes, limbs};

/// How many dice there are at each end.
#[derive(Clone, Copy)]
pub struct Ends {
    pub low: usize,
    pub high: usize,
}

/// `count` dice with faces `0..sides`, which lose at least one from each end and keep at least one.
pub struct Middle {
    pub count: usize,
    pub sides: usize,
    pub dropped: Ends,
}

/// The sums of the whole pool, and of one die fewer, and so on, for dice of one size.
type Sums = Vec<Weights<Wholes>>;

fn choose(from: usize, chosen: usize) -> BigUint {
    (0..chosen).fold(BigUint::one(), |ways, k| ways * (from - k) as u32 / (k + 1) as u32)
}

/// The ways to pick the dice for both `ends` from `dice`.
fn ways_to_pick(ends: Ends, dice: usize) -> BigUint {
    choose(dice, ends.low) * choose(dice - ends.low, ends.high)
}

impl Middle {
    /// Past this, going level by level is quicker.
    pub(crate) fn is_worthwhile(&self) -> bool {
        self.dropped.low * self.dropped.high <= self.count / 4
    }

    pub(crate) fn total(&self, meter: &Meter) -> Work<Weights<Wholes>> {
        let Self { count, sides, dropped } = *self;
        let kept = count - dropped.low - dropped.high;
        let (rows, words) = (count as f64 * sides as f64, words_in_power(sides as u64, count));
        let cases = (dropped.low * dropped.high) as f64;
        let passes = sides as f64 * cases * (sides as f64 / 6.0 + 2.0 + cases / 2.0);
        meter.pay(passes * (500.0 + rows * (2.0 + words)) * (1.0 + cases / 4.0))?;
        let total = BigUint::from(sides as u32).power(count);
        let rows = kept as f64 * (sides - 1) as f64 + 1.0;
        let mut sum = Weights::<Wholes>::zeros(Values::from(0), rows, total, meter)?;
        // For this width of window, and the two below it.
        let mut sums: Vec<Sums> = Vec::new();
        for width in 1..=sides {
            sums.truncate(2);
            let fewer = 0..dropped.low + dropped.high - 1;
            let plain = fewer.map(|fewer| plain_dice(&[(count - fewer, width)], meter));
            sums.insert(0, plain.collect::<Work<_>>()?);
            for low in 0..dropped.low {
                for high in 0..dropped.high {
                    self.add_windows(&mut sum, width, Ends { low, high }, &sums)?;
                }
            }
        }
        Ok(sum)
    }

    /// Adds the throws whose window is `width` faces wide, and has just these dice `outside` it.
    fn add_windows(
        &self,
        sum: &mut Weights<Wholes>,
        width: usize,
        outside: Ends,
        sums: &[Sums],
    ) -> Work<()> {
        let kept = self.count - self.dropped.low - self.dropped.high;
        let inside = self.inside(width, outside, sums, sum)?;
        let first = (self.dropped.high - outside.high) * (width - 1);
        let ways = ways_to_pick(outside, self.count);
        for below in 0..=self.sides - width {
            let above = self.sides - width - below;
            let factor = &ways
                * BigUint::from(below as u32).power(outside.low)
                * BigUint::from(above as u32).power(outside.high);
            let rows = first..first + kept * (width - 1) + 1;
            sum.table.add_scaled(kept * below, &inside.table, rows, &factor);
        }
        Ok(())
    }

    /// The sum of the dice in a window, where its edges hold all that are still to be dropped.
    /// That is every throw, less those with too few on one edge, plus those with too few on both.
    fn inside(
        &self,
        width: usize,
        outside: Ends,
        sums: &[Sums],
        like: &Weights<Wholes>,
    ) -> Work<Weights<Wholes>> {
        let dice = self.count - outside.low - outside.high;
        let rows = (dice * (width - 1) + 1) as f64;
        let mut inside =
            Weights::<Wholes>::zeros(Values::from(0), rows, like.total.clone(), like.meter())?;
        let too_few = |needed: usize| (0..needed).map(Some).chain([None]);
        for low in too_few(self.dropped.low - outside.low) {
            for high in too_few(self.dropped.high - outside.high) {
                let edges = usize::from(low.is_some()) + usize::from(high.is_some());
                let Some(narrower) = sums.get(edges) else { continue };
                let on_edges = Ends { low: low.unwrap_or(0), high: high.unwrap_or(0) };
                let others = dice - on_edges.low - on_edges.high;
                let plain = &narrower[self.count - others].table;
                let start = on_edges.high * (width - 1) + low.map_or(0, |_| others);
                let ways = ways_to_pick(on_edges, dice).to_u32_digits();
                for row in 0..plain.rows() {
                    let target = inside.table.row_mut(start + row);
                    limbs::add_long_product(target, plain.row(row), &ways, edges == 1);
                }
            }
        }
        Ok(inside)
    }
}
