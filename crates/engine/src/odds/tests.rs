//! Each fast path against a slow, obvious one, weight for weight.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::budget::Meter;
use super::dist::Weights;
use super::distribution::Method;
use super::joint;
use super::methods::Problem;
use super::pools::keep;
use super::solve::solve;
use super::weights::{Floats, Weight, WeightTable, Wholes};
use crate::ir::Roll;

type Counts = BTreeMap<i64, BigUint>;

fn meter() -> Meter {
    Meter::new(1e12, 1e9, 1.0)
}

fn counts(dist: &Weights<Wholes>) -> Counts {
    assert_eq!(dist.entries().map(|entry| entry.1).sum::<BigUint>(), dist.total);
    dist.entries().collect()
}

fn convolved(a: &Counts, b: &Counts) -> Counts {
    let mut sum = Counts::new();
    for (x, p) in a {
        for (y, q) in b {
            *sum.entry(x + y).or_default() += p * q;
        }
    }
    sum
}

fn repeated(die: &Counts, times: usize) -> Counts {
    (0..times).fold(Counts::from([(0, 1_u32.into())]), |sum, _| convolved(&sum, die))
}

fn weighted(faces: &[(i64, u64)]) -> Weights<Wholes> {
    let entries: Vec<_> =
        faces.iter().map(|&(face, weight)| (face, BigUint::from(weight))).collect();
    Weights::from_weights(&entries, entries.iter().map(|entry| &entry.1).sum(), &meter()).unwrap()
}

fn flat(sides: usize) -> Weights<Wholes> {
    Weights::flat(0, sides, &meter()).unwrap()
}

#[test]
fn mixed_plain_dice_match_repeated_convolution() {
    for dice in
        [&[(1, 2)][..], &[(70, 2)], &[(60, 6)], &[(9, 4), (30, 7), (2, 100)], &[(1, 300), (3, 3)]]
    {
        let slow = dice.iter().fold(repeated(&Counts::new(), 0), |sum, &(count, sides)| {
            convolved(&sum, &repeated(&counts(&flat(sides)), count))
        });
        assert_eq!(counts(&Wholes::plain_dice(dice, &meter()).unwrap()), slow, "{dice:?}");
    }
}

#[test]
fn powers_match_repeated_convolution() {
    let dice = [
        &[(0, 7), (1, 3)][..],
        &[(-1, 2), (0, 12), (1, 6)],
        &[(3, 4), (9, 1), (18, 5)],
        &[(0, 1 << 40), (1, 3)],
        &[(0, 1), (1, 1), (5000, 2)],
    ];
    for (faces, count) in dice.into_iter().flat_map(|faces| [2, 3, 41].map(|count| (faces, count)))
    {
        let die = weighted(faces);
        assert_eq!(
            counts(&die.power(count).unwrap()),
            repeated(&counts(&die), count),
            "{count} of {faces:?}"
        );
    }
}

#[test]
fn windows_and_packed_products_match_schoolbook() {
    let (wide, wider) = (
        Wholes::plain_dice(&[(80, 6)], &meter()).unwrap(),
        Wholes::plain_dice(&[(90, 5)], &meter()).unwrap(),
    );
    let steps = weighted(
        &(0..200).map(|face| (face, if face < 50 { 3 } else { 1 << 35 })).collect::<Vec<_>>(),
    );
    for other in [&flat(150), &steps, &wider] {
        assert_eq!(counts(&wide.plus(other).unwrap()), convolved(&counts(&wide), &counts(other)));
    }
    let total = &wide.total * &wider.total;
    let packed =
        wide.table.packed_product(&wider.table, &total, f64::INFINITY, &meter()).unwrap().unwrap();
    let slow: Vec<_> = convolved(&counts(&wide), &counts(&wider)).into_values().collect();
    assert_eq!((0..packed.rows()).map(|row| packed.get(row)).collect::<Vec<_>>(), slow);
}

#[test]
fn a_float_window_matches_adding_each_row() {
    let rows: Vec<f64> = (1..=23).map(|row| f64::from(row * row % 7)).collect();
    for width in [1, 2, 5, 23, 40] {
        let slow: Vec<f64> = (0..rows.len() + width - 1)
            .map(|end| rows.iter().take(end + 1).skip((end + 1).saturating_sub(width)).sum())
            .collect();
        assert_eq!(Floats(rows.clone()).moving_sum(width, &1.0).0, slow, "{width}");
    }
}

/// Adds one die at a time, remembering the highest `kept` faces.
fn slow_highest(count: usize, sides: i64, kept: usize) -> Counts {
    let mut hands = BTreeMap::from([(Vec::new(), BigUint::from(1_u32))]);
    for _ in 0..count {
        let mut next: BTreeMap<Vec<i64>, BigUint> = BTreeMap::new();
        for (hand, ways) in &hands {
            for face in 0..sides {
                let mut hand = [hand.as_slice(), &[face]].concat();
                hand.sort_by(|a, b| b.cmp(a));
                hand.truncate(kept);
                *next.entry(hand).or_default() += ways;
            }
        }
        hands = next;
    }
    let mut sums = Counts::new();
    hands.into_iter().for_each(|(hand, ways)| *sums.entry(hand.iter().sum()).or_default() += ways);
    sums
}

#[test]
fn every_way_to_keep_matches_tracking_the_hand() {
    for (count, sides, kept) in
        [(2, 20, 1), (150, 6, 1), (4, 6, 3), (40, 6, 4), (45, 3, 44), (90, 2, 70), (7, 9, 5)]
    {
        let (die, slow) = (flat(sides), slow_highest(count, sides as i64, kept));
        assert_eq!(
            counts(&keep(&die, None, count, 0..kept).unwrap()),
            slow,
            "the recurrence for {count}d{sides}h{kept}"
        );
        assert_eq!(
            counts(&keep(&die, Some(&|face| face), count, 0..kept).unwrap()),
            slow,
            "level by level for {count}d{sides}h{kept}"
        );
        if count < 8 {
            // Unlike in spelling alone, so that each is a kind of its own.
            let members: Vec<_> =
                (0..count).map(|index| format!("d{sides} + {index} - {index} - 1")).collect();
            let group = Roll::parse(&format!("{{{}}}kh{kept}", members.join(", "))).unwrap().node;
            assert_eq!(counts(&joint::group_total(&group, &meter()).unwrap()), slow);
        }
    }
}

#[test]
fn floats_stay_within_their_cut_of_whole_numbers() {
    for text in [
        "400d6",
        "30d1000",
        "120d20h60",
        "60d10dh9dl7",
        "(20d6)d8",
        "300d10cs>=8f1",
        "90d6ro1l40",
        "40d8 - 3d100h2",
    ] {
        let node = Roll::parse(text).unwrap().node;
        let exact = node.work_out::<Wholes>(&meter()).unwrap();
        let floats = solve::<Floats>(&node, &meter()).unwrap();
        let found: BTreeMap<i64, f64> = floats.entries().collect();
        let off: f64 = exact
            .entries()
            .map(|(value, chance)| (chance - found.get(&value).unwrap_or(&0.0)).abs())
            .sum();
        assert!(off < 1e-12, "{text} is off by {off} in all");
    }
}

#[test]
fn keeping_dice_with_one_odd_face_matches_going_level_by_level() {
    let rerolled = weighted(&[(1, 1), (2, 7), (3, 7), (4, 7), (5, 7), (6, 7)]);
    let capped = weighted(&[(2, 1), (4, 1), (6, 5)]);
    let raised = weighted(&[(3, 900), (4, 70_000)]);
    for die in [&rerolled, &capped, &raised] {
        for (count, ranks) in
            [(2, 0..1), (4, 0..3), (4, 1..4), (30, 0..29), (30, 0..11), (30, 22..30)]
        {
            assert_eq!(
                counts(&keep(die, None, count, ranks.clone()).unwrap()),
                counts(&keep(die, Some(&|face| face), count, ranks).unwrap()),
            );
        }
    }
}

#[test]
fn dropping_from_both_ends_matches_going_level_by_level() {
    let spaced = weighted(&[(-4, 1), (1, 1), (6, 1), (11, 1)]);
    for die in [&flat(2), &flat(3), &flat(9), &spaced] {
        for (count, ranks) in [(4, 1..3), (9, 2..8), (9, 1..7), (24, 3..22), (37, 3..34)] {
            assert_eq!(
                counts(&keep(die, None, count, ranks.clone()).unwrap()),
                counts(&keep(die, Some(&|face| face), count, ranks).unwrap()),
            );
        }
    }
}

#[test]
fn dropping_from_exploding_dice_matches_going_band_by_band() {
    let odds = |text: &str| Roll::parse(text).unwrap().odds().unwrap();
    for text in ["4d6!dl1", "3d6!dl3", "5d4ro!dh2", "2d6e2e6dl1", "3d{1,1,5}!dh1", "(d3)d4!1dl2"] {
        // A clamp that changes nothing takes the other way.
        let (quick, slow) = (odds(text), odds(&format!("{text}min1")));
        assert_eq!([quick.method(), slow.method()], [Method::Truncated; 2]);
        let off: f64 = (0..400)
            .map(|total| (quick.chance(total..=total) - slow.chance(total..=total)).abs())
            .sum();
        assert!(off < 1e-12, "{text} is off by {off} in all");
    }
    // Each die stops on an odd face, having thrown 11 on average. None of its faces is below m with
    // the chance odd / (10 − even), of the odd and even faces from m up.
    let lowest: f64 = (1..=10_i32)
        .map(|m| (f64::from((11 - m) / 2) / f64::from(10 - (12 - m) / 2)).powi(2))
        .sum();
    assert!((odds("2d10e2e4e6e8e10dl1").mean() - (22.0 - lowest)).abs() < 1e-9);
    assert_eq!(odds("4d4ro!>=2dh3").method(), Method::Truncated);
}

#[test]
fn exploding_dice_match_adding_them_one_by_one() {
    let odds = |text: &str| Roll::parse(text).unwrap().odds().unwrap();
    for die in ["d6!", "d6!!", "d4!p", "d6!1", "dF!", "d{-2,3,3}!=-2", "d10!>=8cs>=7", "d6ro1!cs<3"]
    {
        let (together, apart) = (odds(&format!("5{die}")), odds(&[die; 5].join(" + ")));
        let off: f64 = (-400..400)
            .map(|total| (together.chance(total..=total) - apart.chance(total..=total)).abs())
            .sum();
        assert!(off < 1e-12, "{die} is off by {off} in all");
    }
    // Twenty 1s, or nineteen and a 2; and each die throws 6/5 times, for 3.5 a throw.
    let twenty = odds("20d6!");
    assert!((twenty.chance(..=21) * 6_f64.powi(20) - 21.0).abs() < 1e-9);
    assert!((twenty.mean() - 84.0).abs() < 1e-9);
}

#[test]
fn products_match_multiplying_each_pair() {
    // Totals that fill a grid, that are marked as bits, and that lie too thinly for either.
    for (low, step) in [(1, 1), (-7, 1), (-400, 37), (5, 100_003)] {
        let faces: Vec<_> = (0..20).map(|face| (low + face * step, 1 + face as u64 % 3)).collect();
        let mut fast = weighted(&faces);
        let mut slow = counts(&fast);
        for sides in [20, 12, 20] {
            let die = flat(sides).moved(1, 1).unwrap();
            fast = fast.pairs(&die, &|left, right| Ok(Some(left * right))).unwrap();
            for (value, weight) in std::mem::take(&mut slow) {
                (1..=sides as i64)
                    .for_each(|face| *slow.entry(value * face).or_default() += &weight);
            }
            assert_eq!(counts(&fast), slow, "from {low} by {step}");
        }
    }
}

#[test]
fn a_weights_power_matches_repeated_multiplication() {
    for base in [0_u128, 1, 2, 3, 6, 20, 255, 256, u32::MAX.into(), u64::MAX.into(), 3 << 70] {
        let base = BigUint::from(base);
        let mut slow = BigUint::from(1_u32);
        for exponent in 0..130 {
            assert_eq!(base.power(exponent), slow, "{base}^{exponent}");
            slow *= &base;
        }
    }
}
