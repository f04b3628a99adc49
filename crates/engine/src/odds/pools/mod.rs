//! The odds of one pool of dice, with every modifier.

mod few_dropped;
mod middle;
mod ranks;

use std::collections::HashMap;
use std::ops::Range;

pub(crate) use self::few_dropped::FewDropped;
pub(crate) use self::middle::Middle;
pub(crate) use self::ranks::{Score, keep, scored, sum_of};
use super::budget::{Meter, Work};
use super::dist::{Values, Weights};
use super::weights::{Weight, WeightTable};
use crate::ast::{Explosion, Narrow};
use crate::ir::{Die, Run};

fn mass(runs: &[Run]) -> u64 {
    runs.iter().map(Run::mass).sum()
}

/// A throw that is known to land among `runs`.
fn among<T: WeightTable>(runs: &[Run], meter: &Meter) -> Work<Weights<T>> {
    let whole = mass(runs);
    let (total, share) =
        (T::Weight::share(whole, whole), |run: &Run| T::Weight::share(run.weight, whole));
    let (low, high) =
        (runs.first().map_or(0, |run| run.low), runs.last().map_or(0, |run| run.high));
    if runs.iter().all(|run| run.low == run.high) {
        meter.pay(60.0 * runs.len() as f64)?;
        return Weights::from_weights(
            &runs.iter().map(|run| (run.low, share(run))).collect::<Vec<_>>(),
            total,
            meter,
        );
    }
    let mut die = Weights::<T>::zeros(Values::from(low), (high - low + 1) as f64, total, meter)?;
    for run in runs {
        die.table.add((run.low - low) as usize..(run.high - low + 1) as usize, &share(run));
    }
    Ok(die)
}

/// 1 with `hits` chances in `whole`, and otherwise 0.
pub(crate) fn coin<T: WeightTable>(hits: u64, whole: u64, meter: &Meter) -> Work<Weights<T>> {
    let share = |part| T::Weight::share(part, whole);
    Weights::from_weights(&[(0, share(whole - hits)), (1, share(hits))], share(whole), meter)
}

fn ranks_of(narrows: &[Narrow], size: usize) -> Range<usize> {
    let ranks = Narrow::window(narrows, size as i64);
    ranks.start as usize..ranks.end as usize
}

/// The total of as many of `die` as `count` says.
pub(crate) fn total<T: WeightTable>(die: Die<'_>, count: &Weights<T>) -> Work<Weights<T>> {
    let (pool, meter) = (die.pool, count.meter());
    meter.pay(500.0 + 40.0 * die.listed.map_or(0, <[i64]>::len) as f64)?;
    let runs = die.throw()?.runs;
    let worth = |value| pool.selection.score(pool.clamp(value));
    let altered =
        pool.selection.count.is_some() || pool.at_least.is_some() || pool.at_most.is_some();
    let score: Score<'_> = if altered { Some(&worth) } else { None };
    let narrows = pool.selection.narrows.as_slice();
    let explosion =
        pool.explosion().filter(|_| count.high() > 0 && runs.iter().any(|run| run.explodes));
    let one = match explosion {
        None => among(&runs, meter)?,
        Some(explosion) if pool.grows() && !narrows.is_empty() => {
            let mut pool = GrowingPool::new(&runs, score, meter)?;
            return count.then(&mut |count| {
                let few = FewDropped::new(&runs, count as usize, narrows)
                    .filter(|_| explosion == Explosion::Chain && !altered);
                few.and_then(|few| T::quick_drop(&few, meter))
                    .unwrap_or_else(|| pool.total(explosion, count as usize, narrows))
            });
        }
        Some(explosion) if pool.grows() => return exploded(&runs, explosion, score, count),
        Some(explosion) if narrows.is_empty() && !altered => {
            return exploded(&runs, explosion, None, count);
        }
        Some(explosion) => exploded(&runs, explosion, None, &Weights::point(1, meter)?)?,
    };
    match (narrows, score) {
        ([], None) => many(&one, count),
        ([], Some(score)) => many(&one.map(score)?, count),
        _ => count.then(&mut |count| {
            keep(&one, score, count as usize, ranks_of(narrows, count as usize))
        }),
    }
}

fn many<T: WeightTable>(die: &Weights<T>, count: &Weights<T>) -> Work<Weights<T>> {
    count.certain().map_or_else(|| count.many_of(die), |count| sum_of(die, count as usize))
}

/// The sum of the scores of `count` dice and of all that they explode into.
pub(crate) fn exploded<T: WeightTable>(
    runs: &[Run],
    explosion: Explosion,
    score: Score<'_>,
    count: &Weights<T>,
) -> Work<Weights<T>> {
    let meter = count.meter();
    let (hits, stops): (Vec<Run>, Vec<Run>) = runs.iter().partition(|run| run.explodes);
    let worth = |runs: &[Run]| scored(&among::<T>(runs, meter)?, score);
    if explosion == Explosion::Once {
        let first = coin::<T>(mass(&hits), mass(runs), meter)?;
        let one = first.then(&mut |hit| {
            if hit == 1 { worth(&hits)?.plus(&worth(runs)?) } else { worth(&stops) }
        })?;
        return many(&one, count);
    }
    let link = worth(&hits)?.moved(1, -i64::from(explosion == Explosion::Penetrate))?;
    let (depths, last) = (T::explosions(mass(&hits), mass(runs), meter)?, worth(&stops)?);
    // Where every explosion adds the same, their number and the last throws are far narrower apart.
    match count.certain().filter(|_| link.certain().is_some()) {
        Some(dice) => depths.power(dice as usize)?.many_of(&link)?.plus(&many(&last, count)?),
        None => many(&depths.many_of(&link)?.plus(&last)?, count),
    }
}

/// A pool whose explosions add dice that can be kept or dropped.
///
/// Given how many dice ended on exploding faces and how many did not, the dice of each class are
/// alike and independent. The faces fall into bands of one class each, so it is enough to decide how
/// many dice lie in each band, from the top, and keep the right ranks of each.
struct GrowingPool<'a, T: WeightTable> {
    /// From the highest faces down.
    bands: Vec<Band<T>>,
    score: Score<'a>,
    meter: &'a Meter,
    /// The weight of the stopping faces, and of the exploding ones.
    masses: [u64; 2],
    kept: HashMap<(usize, usize, Range<usize>), Weights<T>>,
}

struct Band<T: WeightTable> {
    class: usize,
    die: Weights<T>,
    mass: u64,
}

impl<'a, T: WeightTable> GrowingPool<'a, T> {
    fn new(runs: &[Run], score: Score<'a>, meter: &'a Meter) -> Work<Self> {
        let (mut bands, mut masses) = (Vec::new(), [0, 0]);
        for band in runs.chunk_by(|a, b| a.explodes == b.explodes).rev() {
            let class = usize::from(band[0].explodes);
            masses[class] += mass(band);
            bands.push(Band { class, die: among(band, meter)?, mass: mass(band) });
        }
        Ok(Self { bands, score, meter, masses, kept: HashMap::new() })
    }

    fn total(
        &mut self,
        explosion: Explosion,
        count: usize,
        narrows: &[Narrow],
    ) -> Work<Weights<T>> {
        let (meter, hits, whole) = (self.meter, self.masses[1], self.masses[0] + self.masses[1]);
        if explosion == Explosion::Chain {
            let exploded = T::explosions(hits, whole, meter)?.power(count)?;
            return exploded.then(&mut |exploded| self.sized([count, exploded as usize], narrows));
        }
        let hit = coin::<T>(hits, whole, meter)?;
        hit.power(count)?.then(&mut |first| {
            let again = hit.power(first as usize)?;
            again.then(&mut |again| {
                self.sized([count - again as usize, (first + again) as usize], narrows)
            })
        })
    }

    fn sized(&mut self, counts: [usize; 2], narrows: &[Narrow]) -> Work<Weights<T>> {
        self.below(0, counts, self.masses, ranks_of(narrows, counts[0] + counts[1]))
    }

    /// The kept sum from band `index` down, with `counts` dice of each class still to place.
    fn below(
        &mut self,
        index: usize,
        counts: [usize; 2],
        masses: [u64; 2],
        ranks: Range<usize>,
    ) -> Work<Weights<T>> {
        let Some(&Band { class, mass, .. }) = self.bands.get(index).filter(|_| !ranks.is_empty())
        else {
            return Weights::point(0, self.meter);
        };
        coin::<T>(mass, masses[class], self.meter)?.power(counts[class])?.then(&mut |here| {
            let (here, mut counts, mut masses) = (here as usize, counts, masses);
            counts[class] -= here;
            masses[class] -= mass;
            let rest = self.below(
                index + 1,
                counts,
                masses,
                ranks.start.saturating_sub(here)..ranks.end.saturating_sub(here),
            )?;
            let key = (index, here, ranks.start.min(here)..ranks.end.min(here));
            if let Some(kept) = self.kept.get(&key) {
                return rest.plus(kept);
            }
            let kept = keep(&self.bands[index].die, self.score, here, key.2.clone())?;
            let sum = rest.plus(&kept);
            self.kept.insert(key, kept);
            sum
        })
    }
}
