//! Sums, powers, mixtures and contests of independent distributions.

use std::cmp::Ordering;
use std::ops::Range;

use num_integer::Integer;

use super::{Share, Values, Weights, roomy};
use crate::odds::budget::{Meter, Work};
use crate::odds::weights::{Weight, WeightTable};

impl<T: WeightTable> Weights<T> {
    /// The stretches of neighbouring rows that weigh the same, and more than nothing.
    pub(crate) fn runs(&self) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for row in self.occupied() {
            match runs.last_mut() {
                Some(run) if run.end == row && self.table.same(run.start, row) => run.end += 1,
                _ => runs.push(row..row + 1),
            }
        }
        runs
    }

    pub(crate) fn is_flat(&self) -> bool {
        self.is_flat_over(0..self.len())
    }

    pub(crate) fn is_flat_over(&self, rows: Range<usize>) -> bool {
        matches!(self.values, Values::Grid { .. })
            && rows.clone().skip(1).all(|row| self.table.same(rows.start, row))
    }

    /// The sum of this and `other`, by the cheapest of three ways.
    pub fn plus(&self, other: &Self) -> Work<Self> {
        let (meter, step) = (self.meter(), self.step().gcd(&other.step()).max(1));
        let rank = |dist: &Self| (dist.is_grid_of(step), dist.len());
        let (long, short) = if rank(self) >= rank(other) { (self, other) } else { (other, self) };
        if let Some(shift) = short.certain() {
            return long.copy()?.moved(1, shift);
        }
        meter.pay(long.total.product_cost())?;
        roomy(long.reach() + short.reach())?;
        let total = long.total.times(&short.total);
        let each = Self::scaling_cost(&long.total, &short.total);
        let schoolbook = short.len() as f64 * (60.0 + long.len() as f64 * each);
        if short.len() > 3 && long.is_grid_of(step) && short.is_grid_of(step) {
            let (runs, rows) = (short.runs(), (long.len() + short.len() - 1) as f64);
            let window =
                400.0 + rows * (4.0 + (3.0 * T::ROW_STEPS + 3.0 * T::WORD_STEPS * total.words()));
            let windows = runs.len() as f64 * (window + rows * (each + 4.0));
            if let Some(table) =
                long.table.packed_product(&short.table, &total, schoolbook.min(windows), meter)
            {
                let values = Values::Grid { low: long.low() + short.low(), step };
                return Self::build(values, rows, total, meter, |_| table);
            }
            if windows < schoolbook {
                meter.pay(runs.len() as f64 * window)?;
                return long.plus_runs(short, &runs, total);
            }
        }
        if std::ptr::eq(long, short) && long.len() > 16 && long.is_grid_of(step) {
            meter.pay(schoolbook / 2.0)?;
            return long.squared(total);
        }
        meter.afford(schoolbook / 2.0)?;
        let _entries = short.pay_for_entries()?;
        let shares: Vec<_> =
            short.entries().map(|(shift, factor)| Share { dist: long, shift, factor }).collect();
        Self::blend(&shares, total, meter)
    }

    /// The sum of two of these. Each pair of different rows is met once, and counted twice.
    fn squared(&self, total: T::Weight) -> Work<Self> {
        let values = Values::Grid { low: 2 * self.low(), step: self.step() };
        let mut sum = Self::zeros(values, (2 * self.len() - 1) as f64, total, self.meter())?;
        for row in self.occupied() {
            let mut factor = self.table.get(row);
            sum.table.add_scaled(2 * row, &self.table, row..row + 1, &factor);
            factor.add(&factor.clone());
            sum.table.add_scaled(2 * row + 1, &self.table, row + 1..self.len(), &factor);
        }
        Ok(sum.trimmed())
    }

    /// Each run of equal weights in `other` is a sliding window over this.
    fn plus_runs(&self, other: &Self, runs: &[Range<usize>], total: T::Weight) -> Work<Self> {
        let (meter, rows) = (self.meter(), (self.len() + other.len() - 1) as f64);
        let values = Values::Grid { low: self.low() + other.low(), step: self.step() };
        if runs.len() == 1 && other.table.get(0) == T::Weight::one() {
            return Self::build(values, rows, total, meter, |total| {
                Ok(self.table.moving_sum(other.len(), total))
            });
        }
        let _scratch = meter.lease(rows * T::row_bytes(&total))?;
        let mut sum = Self::zeros(values, rows, total, meter)?;
        for run in runs {
            let factor = other.table.get(run.start);
            meter.pay(rows * Self::scaling_cost(&sum.total, &factor))?;
            let window = self.table.moving_sum(run.len(), &sum.total);
            sum.table.add_scaled(run.start, &window, 0..window.rows(), &factor);
        }
        Ok(sum.trimmed())
    }

    /// The sum of `count` of these.
    pub fn power(&self, count: usize) -> Work<Self> {
        roomy(self.reach() * count as f64)?;
        match (count, self.certain()) {
            (0, _) => return Self::point(0, self.meter()),
            (_, Some(value)) => return Self::point(value * count as i64, self.meter()),
            (1, _) => return self.copy(),
            _ => {}
        }
        if let Some(sum) = T::quick_power(self, count) {
            return sum;
        }
        // What whole numbers come to is known now, so a hopeless case need not be started.
        let words = 1.0 + (self.total.words() - 1.0) * count as f64;
        self.meter().afford(words * words)?;
        let half = self.power(count / 2)?;
        let even = half.plus(&half)?;
        if count.is_multiple_of(2) { Ok(even) } else { even.plus(self) }
    }

    /// One of `parts`, picked with its weight out of `total`.
    pub fn mix(parts: &[(T::Weight, &Self)], total: &T::Weight, meter: &Meter) -> Work<Self> {
        let mut common = T::Weight::one();
        for (_, dist) in parts {
            let words = dist.total.words();
            meter.pay(300.0 + words * (8.0 * common.words() + 40.0 * words))?;
            common = common.common(&dist.total);
        }
        let shares: Vec<_> = parts
            .iter()
            .map(|(weight, dist)| Share {
                dist: *dist,
                shift: 0,
                factor: weight.times(&common.over(&dist.total)),
            })
            .collect();
        Self::blend(&shares, total.times(&common), meter)
    }

    /// The union of distributions that each cover different cases.
    pub fn either(mut cases: Vec<Self>, meter: &Meter) -> Work<Self> {
        cases.retain(|case| case.len() > 0);
        if cases.len() == 1 {
            return Ok(cases.remove(0));
        }
        Self::mix(
            &cases.iter().map(|case| (T::Weight::one(), case)).collect::<Vec<_>>(),
            &T::Weight::one(),
            meter,
        )
    }

    /// The distribution that `then` gives for this one's value.
    pub fn then(&self, then: &mut dyn FnMut(i64) -> Work<Self>) -> Work<Self> {
        if let Some(value) = self.certain() {
            return then(value);
        }
        let _entries = self.pay_for_entries()?;
        let outcomes =
            self.occupied().map(|row| then(self.value(row))).collect::<Work<Vec<_>>>()?;
        let parts: Vec<_> = self.entries().map(|entry| entry.1).zip(&outcomes).collect();
        Self::mix(&parts, &self.total, self.meter())
    }

    /// The sum of as many of `die` as this distribution says, by Horner's scheme.
    pub fn many_of(&self, die: &Self) -> Work<Self> {
        if let Some(value) = die.certain() {
            return if value == 0 {
                Self::point(0, self.meter())
            } else {
                self.copy()?.moved(value, 0)
            };
        }
        if let Some(count) = self.certain() {
            return die.power(count as usize);
        }
        let (meter, nothing) = (self.meter(), Self::point(0, self.meter())?);
        let mut sum = Self::blend(&[], self.total.clone(), meter)?;
        let mut counted = self.high();
        for (count, weight) in self.entries().rev() {
            let grown = match counted - count {
                1 => sum.plus(die)?,
                gap => sum.plus(&die.power(gap as usize)?)?,
            };
            meter.pay(2.0 * grown.total.words() * self.total.product_cost())?;
            let factor = weight.times(&grown.total.over(&self.total));
            let shares = [
                Share { dist: &grown, shift: 0, factor: T::Weight::one() },
                Share { dist: &nothing, shift: 0, factor },
            ];
            sum = Self::blend(&shares, grown.total.clone(), meter)?;
            counted = count;
        }
        if counted == 0 { Ok(sum) } else { sum.plus(&die.power(counted as usize)?) }
    }

    fn pay_for_contest(&self, other: &Self) -> Work<()> {
        let each = 3.0 * self.total.product_cost().min(other.total.product_cost())
            + 3.0 * self.total.words() * other.total.words();
        self.meter().pay(
            (self.len() + other.len()) as f64
                * (each + 4.0 * (self.total.words() + other.total.words())),
        )
    }

    /// -1, 0 or 1, as this is below, equal to or above `other`.
    pub fn against(&self, other: &Self) -> Work<Self> {
        self.pay_for_contest(other)?;
        let mut outcomes = [-1, 0, 1].map(|sign| (sign, T::Weight::zero()));
        contest(&mut self.entries(), &mut other.entries(), &mut |_, order, weight| {
            outcomes[(order as i8 + 1) as usize].1.add(&weight)
        });
        Self::from_weights(&outcomes, self.total.times(&other.total), self.meter())
    }

    /// The higher of this and `other`.
    pub fn higher(&self, other: &Self) -> Work<Self> {
        self.pay_for_contest(other)?;
        let total = self.total.times(&other.total);
        let _scratch = self
            .meter()
            .lease(2.0 * (self.len() + other.len()) as f64 * (64.0 + T::row_bytes(&total)))?;
        let mut entries = Vec::new();
        contest(&mut self.entries(), &mut other.entries(), &mut |value, _, weight| {
            entries.push((value, weight))
        });
        Self::from_weights(&entries, total, self.meter())
    }
}

/// Walks two ascending distributions, reporting each way for one value to be the higher:
/// that value, how the left side compares, and the weight.
pub(crate) fn contest<W: Weight>(
    left: &mut dyn Iterator<Item = (i64, W)>,
    right: &mut dyn Iterator<Item = (i64, W)>,
    report: &mut dyn FnMut(i64, Ordering, W),
) {
    let (mut left, mut right) = (left.peekable(), right.peekable());
    let (mut left_below, mut right_below) = (W::zero(), W::zero());
    while let Some(value) = left.peek().into_iter().chain(right.peek()).map(|entry| entry.0).min() {
        let here =
            [left.next_if(|entry| entry.0 == value), right.next_if(|entry| entry.0 == value)];
        let [left_here, right_here] = here.map(|entry| entry.map_or_else(W::zero, |entry| entry.1));
        let ways = [
            (Ordering::Less, &left_below, &right_here),
            (Ordering::Equal, &left_here, &right_here),
            (Ordering::Greater, &left_here, &right_below),
        ];
        for (order, a, b) in ways.into_iter().filter(|(_, a, b)| !a.is_nothing() && !b.is_nothing())
        {
            report(value, order, a.times(b));
        }
        left_below.add(&left_here);
        right_below.add(&right_here);
    }
}

/// Adds up many pieces with one denominator, merging them now and then so that memory stays small.
pub(crate) struct Pile<T: WeightTable> {
    pieces: Vec<Weights<T>>,
    unmerged_rows: usize,
    total: T::Weight,
}

impl<T: WeightTable> Pile<T> {
    pub fn new(total: T::Weight) -> Self {
        Self { pieces: Vec::new(), unmerged_rows: 0, total }
    }

    pub fn add(&mut self, shares: &[Share<'_, T>], meter: &Meter) -> Work<()> {
        if shares.is_empty() {
            return Ok(());
        }
        let piece = Weights::blend(shares, self.total.clone(), meter)?;
        self.unmerged_rows += piece.len() + 8;
        self.pieces.push(piece);
        if self.unmerged_rows > 20_000 + self.pieces[0].len() {
            (self.pieces, self.unmerged_rows) = (vec![self.sum(meter)?], 0);
        }
        Ok(())
    }

    pub fn sum(&self, meter: &Meter) -> Work<Weights<T>> {
        let shares: Vec<_> = self
            .pieces
            .iter()
            .map(|dist| Share { dist, shift: 0, factor: T::Weight::one() })
            .collect();
        Weights::blend(&shares, self.total.clone(), meter)
    }
}
