//! The joint odds of some readings of some pools: goes through the faces, deciding how many dice show each.
//!
//! A state has how many dice of each kind are left, whether it is settled, the copies of this face that each
//! shared deck has given, the evaluators' numbers, and the outputs but for the one in its lane. No throw is ever listed.

mod landing;
mod steps;

use self::landing::Memo;
use super::cards::in_order;
use super::dice::{Dice, Like};
use super::evaluators::Evaluators;
use super::plan::DrawPlan;
use super::state_table::{Joint, StateTable};
use super::triangle::Triangle;
use crate::ir::NodeKind;
use crate::odds::budget::{Meter, Work};
use crate::odds::dist::roomy;
use crate::odds::pools::sum_of;
use crate::odds::weights::{Weight, WeightTable};

/// With more faces that differ, or more dice, adding one die at a time is quicker than sweeping.
const MOST_CLASSES_SWEPT: usize = 3;
const MOST_DICE_SWEPT: usize = 40;

struct Sweep<'a, T: WeightTable> {
    evaluators: Evaluators<'a>,
    meter: &'a Meter,
    kinds: Vec<(usize, Like<T::Weight>)>,
    /// The most dice that there are of each kind.
    most: Vec<usize>,
    /// For each kind that is cards, its deck, and where a state has the copies that are gone if that is shared.
    decks: Vec<Option<(usize, Option<usize>)>>,
    outputs: usize,
    lane: Option<usize>,
}

pub(super) fn sweep<T: WeightTable>(plan: &DrawPlan<'_>, meter: &Meter) -> Work<Joint<T>> {
    let count = match plan.bases.as_slice() {
        [only] if plan.adds_up_die_by_die() => {
            if let NodeKind::Pool(pool) = &only.kind {
                pool.count.bounds.low as usize
            } else {
                0
            }
        }
        _ => 0,
    };
    if count > 1 {
        let (one, lane) = swept::<T>(plan, Some(1), meter)?;
        if one.table.rows() > MOST_CLASSES_SWEPT
            || count > MOST_DICE_SWEPT
            || plan.bases[0].cost.throws > count as f64
        {
            return added_up(&one, count, plan.outputs, lane, meter);
        }
    }
    Ok(swept(plan, None, meter)?.0)
}

/// The sum of `count` of `one`.
fn added_up<T: WeightTable>(
    one: &Joint<T>,
    count: usize,
    outputs: usize,
    lane: Option<usize>,
    meter: &Meter,
) -> Work<Joint<T>> {
    let largest = (0..one.table.rows())
        .flat_map(|row| one.values(row))
        .fold(0.0, |largest, &value| (value as f64).abs().max(largest));
    roomy(largest * count as f64)?;
    if outputs == 1 {
        return Joint::of(&sum_of(&one.first_column()?, count)?, &[1]);
    }
    let mut state_table = StateTable::<T>::certain(meter)?;
    let mut key = vec![0; outputs];
    for done in 0..count {
        let moves = (state_table.states().count() * one.table.rows()) as f64;
        // Layers only grow, so a hopeless sum need not be carried on.
        meter.afford(40.0 * moves * (count - done) as f64)?;
        let mut moves = state_table.moves(moves, outputs, 5.0)?;
        for (state, before) in state_table.states() {
            for row in 0..one.table.rows() {
                for (output, (number, more)) in key.iter_mut().zip(one.values(row)).enumerate() {
                    *number = before.get(output).unwrap_or(&0) + more;
                }
                let shift = lane.map_or(0, |lane| std::mem::take(&mut key[lane]));
                moves.add(state, &key, shift, row)?;
            }
        }
        state_table = moves.make(&one.table, &one.total, state_table.total.times(&one.total))?;
    }
    outputs_of(state_table, outputs, lane)
}

/// The outputs are the last numbers of each key, with a 0 in place of the lane's.
fn outputs_of<T: WeightTable>(
    state_table: StateTable<T>,
    outputs: usize,
    lane: Option<usize>,
) -> Work<Joint<T>> {
    state_table.into_joint(outputs, &mut |key, along, numbers| {
        let all = key[key.len() - outputs..].iter().enumerate();
        numbers
            .extend(all.map(|(output, &number)| if lane == Some(output) { along } else { number }));
    })
}

/// With `count`, the base has that many dice. Also gives the output that was in the lanes.
fn swept<T: WeightTable>(
    plan: &DrawPlan<'_>,
    count: Option<usize>,
    meter: &Meter,
) -> Work<(Joint<T>, Option<usize>)> {
    let mut kinds = Vec::new();
    let mut most = Vec::new();
    let mut bases = Vec::new();
    for (base, node) in plan.bases.iter().enumerate() {
        let mut dice = Dice::of::<T>(node, count, meter)?;
        most.extend(
            (0..dice.kinds.len())
                .map(|kind| dice.counts.iter().map(|way| way.0[kind]).max().unwrap_or(0)),
        );
        kinds.extend(dice.kinds.drain(..).map(|like| (base, like)));
        bases.push(dice);
    }
    let mut shared: Vec<usize> = (0..plan.bases.len())
        .filter(|&base| plan.shares_deck(base))
        .filter_map(|base| plan.decks[base])
        .collect();
    shared.sort_unstable();
    shared.dedup();
    let place = |deck| shared.binary_search(&deck).ok().map(|index| kinds.len() + 1 + index);
    let decks =
        kinds.iter().map(|kind| plan.decks[kind.0].map(|deck| (deck, place(deck)))).collect();
    let evaluators = Evaluators::new(plan, kinds.len() + 1 + shared.len())?;
    let mut sweep =
        Sweep::<T> { evaluators, meter, kinds, most, decks, outputs: plan.outputs, lane: None };
    let faces = || sweep.kinds.iter().flat_map(|kind| &kind.1.faces).map(|face| face.0.number);
    let (low, high) = (faces().min().unwrap_or(0), faces().max().unwrap_or(0));
    let face_count = faces().count() as f64;
    roomy(sweep.evaluators.reach(sweep.dice(), low.abs().max(high.abs()) as f64))?;
    sweep.lane = sweep.evaluators.lane(((high - low) as f64) < 3.0 * face_count + 8.0);
    meter.pay(face_count * 300.0)?;
    let _steps = meter.lease(face_count * 250.0)?;

    let mut state_table = sweep.start(&bases)?;
    let steps = sweep.steps(plan)?;
    let classes = sweep.classes(&steps)?;
    let class_count = classes.iter().max().map_or(0, |last| last + 1);
    let is_repeating = 2 * class_count <= steps.len();
    let mut memos: Vec<Memo> =
        (0..class_count).filter(|_| is_repeating).map(|_| Memo::default()).collect();
    let mut triangles: Vec<Option<Triangle<T>>> = sweep.kinds.iter().map(|_| None).collect();
    for (step, class) in steps.iter().zip(classes) {
        state_table =
            sweep.step(&state_table, step, &mut triangles[step.kind], memos.get_mut(class))?;
    }
    Ok((outputs_of(state_table, plan.outputs, sweep.lane)?, sweep.lane))
}

impl<T: WeightTable> Sweep<'_, T> {
    fn dice(&self) -> f64 {
        self.most.iter().sum::<usize>() as f64
    }

    /// The other hands from the deck of `kind` that come to each face before it.
    fn earlier_hands(&self, kind: usize) -> impl Iterator<Item = usize> {
        (kind + 1..self.kinds.len()).filter(move |&other| self.decks[other] == self.decks[kind])
    }

    fn width(&self) -> usize {
        self.evaluators.places.end + self.outputs
    }

    /// A state for each number of dice that the kinds can have. All weights are out of the same total from the start.
    fn start(&self, bases: &[Dice<T::Weight>]) -> Work<StateTable<T>> {
        let mut ways = vec![(Vec::new(), T::Weight::one())];
        let mut total = T::Weight::one();
        for base in bases {
            self.meter.pay(
                (ways.len() * base.counts.len()) as f64 * (200.0 + 8.0 * self.kinds.len() as f64),
            )?;
            let longer = |(counts, weight): &(Vec<usize>, T::Weight)| {
                base.counts
                    .iter()
                    .map(|more| ([counts.as_slice(), &more.0].concat(), weight.times(&more.1)))
                    .collect::<Vec<_>>()
            };
            ways = ways.iter().flat_map(longer).collect();
            total = total.times(&base.total);
        }
        for (kind, ((_, like), &most)) in self.kinds.iter().zip(&self.most).enumerate() {
            let words = total.words() + like.total.words() * most as f64;
            self.meter.pay((1.0 + ways.len() as f64) * (100.0 + words * words / 16.0))?;
            total = total.times(&match self.decks[kind] {
                Some(_) => in_order(
                    whole(&like.total).saturating_sub(
                        self.earlier_hands(kind).map(|other| self.most[other]).sum(),
                    ),
                    most,
                ),
                None => like.total.power(most),
            });
            for (counts, weight) in ways.iter_mut().filter(|way| way.0[kind] < most) {
                *weight = weight.times(&like.total.power(most - counts[kind]));
            }
        }
        let nothing = StateTable::<T>::certain(self.meter)?;
        let mut moves = nothing.moves(
            ways.len() as f64 * self.evaluators.most_starts(self.dice()),
            self.width(),
            200.0,
        )?;
        for (way, (counts, _)) in ways.iter().enumerate() {
            let mut state = vec![0; self.width()];
            let mut sizes = vec![0; bases.len()];
            for (kind, &count) in counts.iter().enumerate() {
                state[kind] = count as i64;
                sizes[self.kinds[kind].0] += count as i64;
            }
            self.evaluators
                .starts(state, &sizes)
                .iter()
                .try_for_each(|state| moves.add(0, state, 0, way))?;
        }
        let weights: Vec<T::Weight> = ways.into_iter().map(|way| way.1).collect();
        moves.make(&T::of(&weights, &total), &total, total.clone())
    }
}

/// A number of cards.
fn whole<W: Weight>(weight: &W) -> usize {
    weight.chance(&W::one()) as usize
}
