//! The fast paths for whole numbers. They subtract, so they would lose precision in `f64`.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Values, Weights};
use crate::odds::budget::{Meter, Work};
use crate::odds::weights::{Weight, WeightTable, Wholes, limbs};

/// How many words `sides^count` takes, found without working it out.
pub(crate) fn words_in_power(sides: u64, count: usize) -> f64 {
    // The bit length of `sides^4`, over 4, is close above the logarithm and the same on every machine.
    let bits =
        u128::from(sides).checked_pow(4).map_or(64.0, |fourth| f64::from(fourth.ilog2() + 1) / 4.0);
    bits * count as f64 / 32.0 + 1.0
}

/// The sum of any mix of plain dice.
///
/// Its generating function is f = Π (1 − x^S)^n / (1 − x)^N. Equating coefficients in x·f′ gives
/// k·q[k] = N·(q[k−1] + q[k−2] + …) − Σ n·S·(q[k−S] + q[k−2S] + …),
/// and each bracket is a running sum. The upper half mirrors the lower.
pub(crate) fn plain_dice(dice: &[(usize, usize)], meter: &Meter) -> Work<Weights<Wholes>> {
    let rows: f64 =
        1.0 + dice.iter().map(|&(count, sides)| count as f64 * (sides - 1) as f64).sum::<f64>();
    let words: f64 = 1.0
        + dice.iter().map(|&(count, sides)| words_in_power(sides as u64, count) - 1.0).sum::<f64>();
    let cost = rows * (20.0 + 2.0 * words) * (1.0 + dice.len() as f64 / 2.0) + words * words;
    meter.afford(cost)?;
    let total = dice.iter().fold(BigUint::one(), |total, &(count, sides)| {
        total * BigUint::from(sides as u32).power(count)
    });
    let mut sum = Weights::<Wholes>::zeros(Values::from(0), rows, total, meter)?;
    let (table, last) = (&mut sum.table, rows as usize - 1);
    let (width, half) = (table.width, last / 2);
    let _rings = meter.lease(
        dice.iter().filter(|kind| kind.1 <= half).map(|kind| 4.0 * (kind.1 * width) as f64).sum(),
    )?;
    meter.pay(cost)?;
    let all_dice: usize = dice.iter().map(|kind| kind.0).sum();
    let mut rings: Vec<_> = dice
        .iter()
        .filter(|kind| kind.1 <= half)
        .map(|&(count, sides)| (count, sides, vec![0; sides * width]))
        .collect();
    let running = &mut vec![0; width];
    table.words[0] = 1;
    let mut used = 1;
    for k in 1..=half {
        limbs::add(running, &table.row(k - 1)[..(used + 1).min(width)]);
        while used < width && running[used] != 0 {
            used += 1;
        }
        // Until it is divided, it may take one word more.
        let (next, earlier) = table.spilling_row(k, used + 1);
        limbs::add_product(next, &running[..used], all_dice as u32);
        for (count, sides, ring) in rings.iter_mut().filter(|ring| ring.1 <= k) {
            let strided = &mut ring[k % *sides * width..][..used];
            limbs::add(strided, &earlier[(k - *sides) * width..]);
            limbs::subtract_product(next, strided, (*count * *sides) as u32);
        }
        limbs::divide_exactly(next, k as u32);
    }
    for k in half + 1..=last {
        let (row, mirror) = table.row_and_earlier(k, last - k);
        row.copy_from_slice(mirror);
    }
    Ok(sum)
}

/// The sum of `count` like dice with small weights p, by J. C. P. Miller's recurrence:
/// k·p[0]·q[k] = Σ ((count + 1)·j − k)·p[j]·q[k−j].
pub(crate) fn power(die: &Weights<Wholes>, count: usize) -> Option<Work<Weights<Wholes>>> {
    let Values::Grid { low, step } = die.values else { return None };
    let (total, span) = (die.total.to_u32()?, die.len() - 1);
    if count < 3 || (count as f64 + 1.0) * span as f64 * f64::from(total) > f64::from(u32::MAX) {
        return None;
    }
    let weights = &die.table.words;
    let faces: Vec<(usize, i64)> = weights
        .iter()
        .enumerate()
        .skip(1)
        .filter(|face| *face.1 != 0)
        .map(|(j, &p)| (j, p.into()))
        .collect();
    let work = || {
        let (rows, words) = ((count * span) as f64 + 1.0, words_in_power(total.into(), count));
        let cost = rows * (faces.len() as f64 + 3.0) * (6.0 + 1.2 * words) + words * words;
        die.meter().afford(cost)?;
        let mut sum = Weights::<Wholes>::zeros(
            Values::Grid { low: low * count as i64, step },
            // The spare row is for the last to spill into.
            rows + 1.0,
            die.total.power(count),
            die.meter(),
        )?;
        die.meter().pay(cost)?;
        sum.table.add(0..1, &die.table.get(0).power(count));
        let width = sum.table.width;
        for k in 1..=count * span {
            let (next, earlier) = sum.table.spilling_row(k, width + 1);
            for &(j, p) in faces.iter().take_while(|face| face.0 <= k) {
                let factor = (((count + 1) * j) as i64 - k as i64) * p;
                let row = &earlier[(k - j) * width..][..width];
                limbs::add_long_product(next, row, &[factor.unsigned_abs() as u32], factor < 0);
            }
            limbs::divide_exactly(next, k as u32 * weights[0]);
        }
        Ok(sum.trimmed())
    };
    Some(work())
}

/// The highest of `count` dice: the ways to stay within a face, less the ways to stay below it.
pub(crate) fn highest(
    count: usize,
    sides: usize,
    [lowest, each]: [u32; 2],
    meter: &Meter,
) -> Work<Weights<Wholes>> {
    let up_to = |face: usize| lowest + face as u32 * each;
    let words = words_in_power(up_to(sides - 1).into(), count);
    meter.pay(sides as f64 * (150.0 + words * words))?;
    let total = BigUint::from(up_to(sides - 1)).power(count);
    let mut sum = Weights::<Wholes>::zeros(Values::from(0), sides as f64, total, meter)?;
    for face in 0..sides - 1 {
        sum.table.add(face..face + 1, &BigUint::from(up_to(face)).power(count));
    }
    sum.table.add(sides - 1..sides, &sum.total);
    for face in (1..sides).rev() {
        let (within, below) = sum.table.row_and_earlier(face, face - 1);
        limbs::subtract_product(within, below, 1);
    }
    Ok(sum)
}

/// The highest `keep` of `count` dice, for `keep < count`. The lowest face weighs `lowest`, and each other `each`.
///
/// Say the lowest kept die shows v, with m faces above v, and `a` dice lie above it. Those dice
/// bring x^(keep·v + a)·(1 − x^m)^a / (1 − x)^a. The divisor does not depend on v, and dividing by
/// 1 − x is a running sum, so Horner's scheme over `a` serves every v at once: O(keep²·sides) in all.
pub(crate) fn keep_highest(
    count: usize,
    sides: usize,
    [lowest, each]: [u32; 2],
    keep: usize,
    meter: &Meter,
) -> Work<Weights<Wholes>> {
    let dropped = count - keep;
    let up_to = |face: usize| lowest + face as u32 * each;
    let (k, s) = (keep as f64, sides as f64);
    let words = words_in_power(up_to(sides - 1).into(), count);
    let binomial_words = words.min(count as f64 / 32.0 + 1.0);
    let scatter = k * k * s / 2.0 * (8.0 + words) * (2.5 + k / 64.0);
    let cost = scatter
        + k * s * (30.0 + words * (3.0 + 2.0 * binomial_words))
        + s * (150.0 + words * words);
    meter.afford(cost)?;
    let total = BigUint::from(up_to(sides - 1)).power(count);
    let _scratch = meter.lease(8.0 * s * words + k * k / 8.0)?;
    let mut sum = Weights::<Wholes>::zeros(Values::from(0), k * (s - 1.0) + 1.0, total, meter)?;
    meter.pay(cost)?;
    let (table, rows) = (&mut sum.table, keep * (sides - 1) + 1);
    // `ways` holds, for each v, how the dice not above v can fall with at most `dropped` below it.
    let (mut ways, mut spills) =
        (Wholes::zeros(sides, &sum.total), Wholes::zeros(sides + 1, &sum.total));
    for v in 0..sides {
        ways.add(v..v + 1, &BigUint::from(up_to(v)).power(dropped));
        limbs::add_product(spills.row_mut(v + 1), ways.row(v), up_to(v));
    }
    let binomial_width = count / 32 + 2;
    let mut spill_choices = Binomial::new(binomial_width, dropped, dropped);
    let mut above_choices = Binomial::new(binomial_width, count, keep - 1);
    let mut pascal = Wholes { words: vec![0; keep * (keep / 32 + 2)], width: keep / 32 + 2 };
    let mut weight = vec![0; table.width];
    for above in (0..keep).rev() {
        fill_binomials(&mut pascal, above);
        let choices: Vec<_> = (0..=above).map(|j| limbs::significant(pascal.row(j))).collect();
        for v in 0..sides {
            limbs::multiply(ways.row_mut(v), up_to(v));
            limbs::add_long_product(
                ways.row_mut(v),
                limbs::significant(spills.row(v)),
                spill_choices.words(),
                true,
            );
            if each > 1 {
                limbs::multiply(spills.row_mut(v), each);
            }
            let faces_above = sides - 1 - v;
            if faces_above == 0 && above > 0 {
                continue;
            }
            weight.fill(0);
            limbs::add_long_product(
                &mut weight,
                limbs::significant(ways.row(v)),
                above_choices.words(),
                false,
            );
            let weight = limbs::significant(&weight);
            let mut row = keep * v + above;
            for (j, choices) in choices.iter().enumerate() {
                if row >= rows {
                    break;
                }
                limbs::add_long_product(table.row_mut(row), weight, choices, j % 2 == 1);
                row += faces_above;
            }
        }
        if above > 0 {
            limbs::running_sums(&mut table.words[above * table.width..], table.width);
            if each > 1 {
                (above..rows).for_each(|row| limbs::multiply(table.row_mut(row), each));
            }
            spill_choices.rescale(count - above, count - above - dropped);
            above_choices.rescale(above, count - above + 1);
        }
    }
    Ok(sum)
}

/// Writes C(n, 0) to C(n, n) into the first rows.
fn fill_binomials(table: &mut Wholes, n: usize) {
    table.words.fill(0);
    table.words[0] = 1;
    for j in 1..=n {
        let (row, earlier) = table.row_and_earlier(j, j - 1);
        limbs::add_product(row, earlier, (n + 1 - j) as u32);
        limbs::divide_exactly(row, j as u32);
    }
}

/// A binomial coefficient that is moved to its neighbours in place.
struct Binomial(Vec<u32>);

impl Binomial {
    fn new(width: usize, n: usize, k: usize) -> Self {
        let mut binomial = Self(vec![0; width]);
        binomial.0[0] = 1;
        (0..k.min(n - k)).for_each(|j| binomial.rescale(n - j, j + 1));
        binomial
    }

    fn rescale(&mut self, times: usize, over: usize) {
        limbs::multiply(&mut self.0, times as u32);
        limbs::divide_exactly(&mut self.0, over as u32);
    }

    fn words(&self) -> &[u32] {
        limbs::significant(&self.0)
    }
}
