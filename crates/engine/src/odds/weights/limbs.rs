//! In-place arithmetic on rows of 32-bit words, lowest first.
//!
//! Everything wraps at the width of the row written to, so a value may go negative on the way
//! to a result that fits. Working in place is what a big-integer library cannot do for us:
//! it would allocate for each of the millions of small steps.

pub(crate) fn add(row: &mut [u32], source: &[u32]) {
    let (paired, rest) = row.split_at_mut(source.len().min(row.len()));
    let mut carry = 0;
    for (word, &other) in paired.iter_mut().zip(source) {
        carry += u64::from(*word) + u64::from(other);
        *word = carry as u32;
        carry >>= 32;
    }
    carry_on(rest, carry);
}

pub(crate) fn add_product(row: &mut [u32], source: &[u32], factor: u32) {
    let (paired, rest) = row.split_at_mut(source.len().min(row.len()));
    let mut carry = 0;
    for (word, &other) in paired.iter_mut().zip(source) {
        carry += u64::from(*word) + u64::from(other) * u64::from(factor);
        *word = carry as u32;
        carry >>= 32;
    }
    carry_on(rest, carry);
}

pub(crate) fn subtract_product(row: &mut [u32], source: &[u32], factor: u32) {
    let (paired, rest) = row.split_at_mut(source.len().min(row.len()));
    let mut owed = 0;
    let take = |word: &mut u32, owed: u64| {
        let (left, borrowed) = word.overflowing_sub(owed as u32);
        *word = left;
        (owed >> 32) + u64::from(borrowed)
    };
    for (word, &other) in paired.iter_mut().zip(source) {
        owed = take(word, owed + u64::from(other) * u64::from(factor));
    }
    for word in rest {
        if owed == 0 {
            break;
        }
        owed = take(word, owed);
    }
}

/// Adds or subtracts `source` times a `factor` of several words.
pub(crate) fn add_long_product(row: &mut [u32], source: &[u32], factor: &[u32], subtract: bool) {
    for (shift, &word) in factor.iter().enumerate().take(row.len()) {
        if subtract {
            subtract_product(&mut row[shift..], source, word)
        } else {
            add_product(&mut row[shift..], source, word)
        }
    }
}

/// Adds each row of `source` times `factor` to its own row, which the sum is known to fit.
#[inline]
pub(super) fn add_rows_times(rows: &mut [u32], source: &[u32], width: usize, factor: &[u32]) {
    let joined = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
    match (width, factor) {
        (1, &[factor, ..]) => {
            rows.iter_mut()
                .zip(source)
                .for_each(|(row, other)| *row = row.wrapping_add(other.wrapping_mul(factor)));
        }
        // Most pools' weights fit 64 bits, where one product does the work of four.
        (2, &[low, ref higher @ ..]) => {
            let factor = joined(low, higher.first().copied().unwrap_or(0));
            for (row, other) in
                rows.as_chunks_mut::<2>().0.iter_mut().zip(source.as_chunks::<2>().0)
            {
                let sum = joined(row[0], row[1])
                    .wrapping_add(joined(other[0], other[1]).wrapping_mul(factor));
                *row = [sum as u32, (sum >> 32) as u32];
            }
        }
        _ => add_long_product(rows, significant(source), significant(factor), false),
    }
}

/// Sets `row` to `before + entering - leaving`, in one pass.
pub(super) fn slide(row: &mut [u32], before: &[u32], entering: &[u32], leaving: &[u32]) {
    let mut carry = 0;
    for (index, word) in row.iter_mut().enumerate() {
        let word_of = |other: &[u32]| other.get(index).map_or(0, |&word| i64::from(word));
        carry += word_of(before) + word_of(entering) - word_of(leaving);
        *word = carry as u32;
        carry >>= 32;
    }
}

/// Adds to each row all that come before it.
pub(crate) fn running_sums(rows: &mut [u32], width: usize) {
    rows.chunks_exact_mut(width).reduce(|before, row| {
        add(row, before);
        row
    });
}

pub(crate) fn multiply(row: &mut [u32], factor: u32) {
    let mut carry = 0;
    for word in row {
        carry += u64::from(*word) * u64::from(factor);
        *word = carry as u32;
        carry >>= 32;
    }
}

/// Divides by a number that goes into the row. Multiplying by its inverse beats dividing each word.
pub(crate) fn divide_exactly(row: &mut [u32], divisor: u32) {
    let twos = divisor.trailing_zeros() % 32;
    let odd = divisor >> twos;
    // Each of Newton's steps doubles the correct bits, from 3.
    let inverse = (0..4).fold(odd, |inverse, _| {
        inverse.wrapping_mul(2_u32.wrapping_sub(odd.wrapping_mul(inverse)))
    });
    let mut owed = 0;
    for index in 0..row.len() {
        let pair =
            u64::from(row[index]) | u64::from(row.get(index + 1).copied().unwrap_or(0)) << 32;
        let (left, borrowed) = ((pair >> twos) as u32).overflowing_sub(owed);
        row[index] = left.wrapping_mul(inverse);
        owed = ((u64::from(row[index]) * u64::from(odd)) >> 32) as u32 + u32::from(borrowed);
    }
}

/// The row without its leading zeros.
pub(crate) fn significant(row: &[u32]) -> &[u32] {
    &row[..row.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1)]
}

fn carry_on(rest: &mut [u32], mut carry: u64) {
    for word in rest {
        if carry == 0 {
            break;
        }
        carry += u64::from(*word);
        *word = carry as u32;
        carry >>= 32;
    }
}
