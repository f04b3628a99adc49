//! A finished distribution, and its statistics.

use std::ops::{Bound, Range, RangeBounds};

use num_bigint::BigUint;
use num_integer::Integer;

use super::budget::Work;
use super::dist::Weights;
use super::outcomes::OutcomeOdds;
use super::weights::{Floats, Weight, WeightTable, Wholes, limbs, ratio, scaled_float};
use crate::analysis::Bounds;

/// Chances that differ by less than this are taken as equal; it is the rounding in their sums.
const SLACK: f64 = 1e-12;

/// How a [`Distribution`] was made.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    serde::Serialize,
    serde::Deserialize,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// Counted in whole numbers, with nothing left out.
    Exact,
    /// Worked out with under 10⁻¹² cut from the tails: exploding dice, loops with no last state, and rolls too big for whole numbers.
    Truncated,
    /// Estimated from many rolls, because nothing else fitted the budget.
    Simulated,
}

impl Method {
    /// A stable lower-case name, such as `"exact"`.
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

/// The odds of every total.
///
/// ```
/// let odds = astragal::Roll::parse("2d6")?.odds()?;
/// assert_eq!(odds.method(), astragal::Method::Exact);
/// assert_eq!(odds.mean(), 7.0);
/// assert!((odds.chance(10..) - 1.0 / 6.0).abs() < 1e-15);
/// assert_eq!(odds.fraction(10..).as_deref(), Some("1/6"));
/// # Ok::<(), astragal::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Distribution {
    values: Vec<i64>,
    probabilities: Vec<f64>,
    bounds: Bounds,
    /// Whether `bounds` may be wider than the true range.
    is_loose: bool,
    basis: Basis,
    outcomes: Vec<OutcomeOdds>,
}

#[derive(Clone, Debug)]
enum Basis {
    /// A weight for each value, and the denominator.
    Exact(Wholes, BigUint),
    Truncated,
    /// The number of rolls.
    Simulated(usize),
}

/// A table that can be made into a [`Distribution`].
pub trait Finish: WeightTable {
    /// `bounds` stand for the range unless the true one is known.
    fn finish(dist: Weights<Self>, bounds: Bounds) -> Work<Distribution>;
}

impl Finish for Wholes {
    fn finish(mut dist: Weights<Self>, _bounds: Bounds) -> Work<Distribution> {
        dist.meter().pay(dist.len() as f64 * (25.0 + dist.total.words()))?;
        let (scale, width) = (scaled_float(&dist.total.to_u32_digits()), dist.table.width);
        let (mut values, mut probabilities) =
            (Vec::with_capacity(dist.len()), Vec::with_capacity(dist.len()));
        for row in 0..dist.len() {
            let weight = limbs::significant(dist.table.row(row));
            if !weight.is_empty() {
                probabilities.push(ratio(weight, scale));
                if values.len() < row {
                    dist.table
                        .words
                        .copy_within(row * width..(row + 1) * width, values.len() * width);
                }
                values.push(dist.value(row));
            }
        }
        let bounds = Bounds::new(dist.low(), dist.high());
        dist.table.words.truncate(values.len() * width);
        Ok(Distribution {
            values,
            probabilities,
            bounds,
            is_loose: false,
            basis: Basis::Exact(dist.table, dist.total),
            outcomes: Vec::new(),
        })
    }
}

impl Finish for Floats {
    fn finish(dist: Weights<Self>, bounds: Bounds) -> Work<Distribution> {
        dist.meter().pay(dist.len() as f64 * 15.0)?;
        // Rounding in long chains of products leaves the sum a little off 1.
        let sum: f64 = dist.table.0.iter().sum();
        let (mut values, mut probabilities) =
            (Vec::with_capacity(dist.len()), Vec::with_capacity(dist.len()));
        for (value, chance) in dist.entries() {
            values.push(value);
            probabilities.push(chance / sum);
        }
        Ok(Distribution {
            values,
            probabilities,
            bounds,
            is_loose: false,
            basis: Basis::Truncated,
            outcomes: Vec::new(),
        })
    }
}

impl Distribution {
    /// The roll's named outcomes in written order, and then what no case covers if that can happen.
    pub fn outcomes(&self) -> &[OutcomeOdds] {
        &self.outcomes
    }

    /// How it was made.
    pub fn method(&self) -> Method {
        match self.basis {
            Basis::Exact(..) => Method::Exact,
            Basis::Truncated => Method::Truncated,
            Basis::Simulated(_) => Method::Simulated,
        }
    }

    /// The possible totals, ascending. If it is simulated, those that were seen.
    pub fn values(&self) -> &[i64] {
        &self.values
    }

    /// The chance of each of [`Self::values`].
    pub fn probabilities(&self) -> &[f64] {
        &self.probabilities
    }

    /// The least total, or `None` if there is no bound. See [`Roll::range`](crate::ir::Roll::range).
    pub fn min(&self) -> Option<i64> {
        self.bounds.ends().0
    }

    /// The greatest total, or `None` if there is no bound.
    pub fn max(&self) -> Option<i64> {
        self.bounds.ends().1
    }

    /// The average total.
    pub fn mean(&self) -> f64 {
        // Measured from the middle, and from both ends inward, so that symmetric odds cancel exactly.
        let middle = self
            .values
            .first()
            .zip(self.values.last())
            .map_or(0.0, |(low, high)| (low + high) as f64 / 2.0);
        let offset = |(value, chance): (i64, f64)| (value as f64 - middle) * chance;
        let pairs: f64 = self
            .entries()
            .zip(self.entries().rev())
            .map(|(low, high)| offset(low) + offset(high))
            .sum();
        let rough = middle + pairs / 2.0;
        // Lopsided odds lose digits that way, which a second pass from the rough mean wins back.
        if pairs == 0.0 {
            rough
        } else {
            rough
                + self.entries().map(|(value, chance)| (value as f64 - rough) * chance).sum::<f64>()
        }
    }

    /// The standard deviation.
    pub fn std_dev(&self) -> f64 {
        self.spread_about(self.mean())
    }

    /// The least total that at least `share` of rolls do not exceed; 0.5 gives the median.
    pub fn quantile(&self, share: f64) -> i64 {
        let mut reached = 0.0;
        let found = self.entries().find(|(_, chance)| {
            reached += chance;
            reached >= share - SLACK
        });
        found.map(|entry| entry.0).or(self.values.last().copied()).unwrap_or(0)
    }

    /// The likeliest totals, ascending.
    pub fn modes(&self) -> impl Iterator<Item = i64> {
        let peak = self.probabilities.iter().copied().fold(0.0, f64::max);
        self.entries()
            .filter(move |(_, chance)| *chance >= peak * (1.0 - SLACK))
            .map(|entry| entry.0)
    }

    /// The chance of a total in `totals`, such as `15..` or `7..=7`.
    pub fn chance(&self, totals: impl RangeBounds<i64>) -> f64 {
        let rows = self.rows_in(&totals);
        if rows.len() == self.values.len() {
            1.0
        } else {
            self.probabilities[rows].iter().fold(0.0, |sum, chance| sum + chance).min(1.0)
        }
    }

    /// That chance as a fraction in lowest terms, such as `"5/18"`, if the odds are exact.
    pub fn fraction(&self, totals: impl RangeBounds<i64>) -> Option<String> {
        let Basis::Exact(weights, total) = &self.basis else { return None };
        let mut sum = vec![0; weights.width];
        self.rows_in(&totals).for_each(|row| limbs::add(&mut sum, weights.row(row)));
        let sum = BigUint::new(sum);
        let common = sum.gcd(total);
        Some(format!("{}/{}", sum / &common, total / common))
    }

    /// How many rolls a simulated distribution rests on.
    pub fn samples(&self) -> Option<usize> {
        if let Basis::Simulated(samples) = self.basis { Some(samples) } else { None }
    }

    /// For a simulated distribution, how far any one chance may be off, 19 times in 20.
    pub fn margin(&self) -> Option<f64> {
        self.samples().map(|samples| 0.98 / (samples as f64).sqrt())
    }
}

#[doc(hidden)]
impl Distribution {
    pub fn from_samples(mut samples: Vec<i64>, bounds: Bounds) -> Self {
        samples.sort_unstable();
        let tallies = samples
            .chunk_by(|a, b| a == b)
            .map(|same| (same[0], same.len() as f64 / samples.len() as f64));
        let (values, probabilities) = tallies.unzip();
        Self {
            values,
            probabilities,
            bounds,
            is_loose: false,
            basis: Basis::Simulated(samples.len()),
            outcomes: Vec::new(),
        }
    }

    pub(super) fn with_outcomes(self, outcomes: Vec<OutcomeOdds>) -> Self {
        Self { outcomes, ..self }
    }

    pub(super) fn with_looseness(self, is_loose: bool) -> Self {
        Self { is_loose, ..self }
    }

    /// Whether `min` or `max` is only a bound, which no total is known to reach.
    pub fn has_loose_end(&self) -> bool {
        let ends = [(self.min(), self.values.first()), (self.max(), self.values.last())];
        self.is_loose && ends.iter().any(|(end, listed)| end.is_some() && end.as_ref() != *listed)
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (i64, f64)> {
        self.values.iter().copied().zip(self.probabilities.iter().copied())
    }

    pub fn spread_about(&self, mean: f64) -> f64 {
        self.entries()
            .map(|(value, chance)| (value as f64 - mean) * (value as f64 - mean) * chance)
            .sum::<f64>()
            .sqrt()
    }

    pub fn rows_in(&self, totals: &impl RangeBounds<i64>) -> Range<usize> {
        let after_start = (totals.start_bound(), Bound::Unbounded);
        let before_end = (Bound::Unbounded, totals.end_bound());
        let start = self.values.partition_point(|value| !after_start.contains(value));
        start..self.values.partition_point(|value| before_end.contains(value)).max(start)
    }

    /// If exact, the weight of each value and then the denominator, as 32-bit words, lowest first.
    pub fn weights(&self) -> Option<(impl Iterator<Item = &[u32]>, Vec<u32>)> {
        let Basis::Exact(weights, total) = &self.basis else { return None };
        Some((weights.words.chunks_exact(weights.width), total.to_u32_digits()))
    }

    /// Lets go of the whole-number weights, which can be large. What is left gives no fractions.
    pub fn without_weights(&self) -> Self {
        let basis = self.samples().map_or(Basis::Truncated, Basis::Simulated);
        Self {
            values: self.values.clone(),
            probabilities: self.probabilities.clone(),
            bounds: self.bounds,
            is_loose: self.is_loose,
            basis,
            outcomes: Vec::new(),
        }
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        16 * (self.values.len() + self.outcomes.iter().map(|each| each.totals.len()).sum::<usize>())
            + if let Basis::Exact(weights, _) = &self.basis { 4 * weights.words.len() } else { 0 }
    }

    /// The chances that this is above, equal to and below `other`.
    pub fn against(&self, other: &Self) -> [f64; 3] {
        let mut chances = [0.0; 3];
        super::dist::contest(&mut self.entries(), &mut other.entries(), &mut |_, order, chance| {
            chances[(1 - order as i8) as usize] += chance
        });
        chances
    }
}
