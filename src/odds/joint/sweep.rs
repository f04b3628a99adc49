//! The joint odds of some readings of some pools: goes through the faces, deciding how many dice show each.
//!
//! A state has how many dice of each kind are left, whether it is settled, the machines' numbers,
//! and the outputs but for the one in its lane. No throw is ever listed.

use std::ops::Range;

use super::dice::{Dice, Like};
use super::layer::{Joint, Keys, Layer};
use super::machines::{Machines, Plan, Progress, Turn};
use crate::check::Kind;
use crate::notation::Face;
use crate::odds::budget::{Lease, Meter, Work};
use crate::odds::dist::roomy;
use crate::odds::ranks::sum_of;
use crate::odds::table::{Table, Weight};

/// With more faces that differ, or more dice, adding one die at a time is quicker than sweeping.
const MOST_CLASSES_SWEPT: usize = 3;
const MOST_DICE_SWEPT: usize = 40;

/// One face of one kind of dice.
struct Step<W> {
    kind: usize,
    face: Face,
    turn: Turn,
    here: W,
    /// The weight of this kind's faces that are still to come.
    after: W,
}

/// The weight of `k` of `n` dice landing on a face, for each `n` and `k`.
struct Triangle<T: Table> {
    /// Of one die not landing, and landing.
    odds: [T::Weight; 2],
    table: T,
    /// For each `n`, the `k` that weigh something.
    landings: Vec<Range<usize>>,
    _lease: Lease,
}

struct Sweep<'a, T: Table> {
    machines: Machines<'a>,
    meter: &'a Meter,
    kinds: Vec<(usize, Like<T::Weight>)>,
    /// The most dice that there are of each kind.
    most: Vec<usize>,
    outputs: usize,
    lane: Option<usize>,
}

pub(super) fn sweep<T: Table>(plan: &Plan<'_>, meter: &Meter) -> Work<Joint<T>> {
    let count = match plan.bases.as_slice() {
        [only] if plan.adds_up_die_by_die() => {
            if let Kind::Pool(pool) = &only.kind {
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
            || plan.bases[0].load.throws > count as f64
        {
            return added_up(&one, count, plan.outputs, lane, meter);
        }
    }
    Ok(swept(plan, None, meter)?.0)
}

/// The sum of `count` of `one`.
fn added_up<T: Table>(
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
    let mut layer = Layer::<T>::certain(meter)?;
    let mut key = vec![0; outputs];
    for done in 0..count {
        let moves = (layer.states().count() * one.table.rows()) as f64;
        // Layers only grow, so a hopeless sum need not be carried on.
        meter.afford(40.0 * moves * (count - done) as f64)?;
        let mut moves = layer.moves(moves, outputs, 5.0)?;
        for (state, before) in layer.states() {
            for row in 0..one.table.rows() {
                for (output, (number, more)) in key.iter_mut().zip(one.values(row)).enumerate() {
                    *number = before.get(output).unwrap_or(&0) + more;
                }
                let shift = lane.map_or(0, |lane| std::mem::take(&mut key[lane]));
                moves.add(state, &key, shift, row)?;
            }
        }
        layer = moves.make(&one.table, &one.total, layer.total.times(&one.total))?;
    }
    outputs_of(layer, outputs, lane)
}

/// The outputs are the last numbers of each key, with a 0 in place of the lane's.
fn outputs_of<T: Table>(layer: Layer<T>, outputs: usize, lane: Option<usize>) -> Work<Joint<T>> {
    layer.into_joint(outputs, &mut |key, along, numbers| {
        let all = key[key.len() - outputs..].iter().enumerate();
        numbers
            .extend(all.map(|(output, &number)| if lane == Some(output) { along } else { number }));
    })
}

/// With `count`, the base has that many dice. Also gives the output that was in the lanes.
fn swept<T: Table>(
    plan: &Plan<'_>,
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
    let machines = Machines::new(plan, kinds.len() + 1);
    let mut sweep = Sweep::<T> { machines, meter, kinds, most, outputs: plan.outputs, lane: None };
    let faces = || sweep.kinds.iter().flat_map(|kind| &kind.1.faces).map(|face| face.0.number);
    let (low, high) = (faces().min().unwrap_or(0), faces().max().unwrap_or(0));
    let face_count = faces().count() as f64;
    roomy(sweep.machines.reach(sweep.dice(), low.abs().max(high.abs()) as f64))?;
    sweep.lane = sweep.machines.lane(((high - low) as f64) < 3.0 * face_count + 8.0);
    meter.pay(face_count * 300.0)?;
    let _steps = meter.lease(face_count * 250.0)?;

    let mut layer = sweep.start(&bases)?;
    let steps =
        if plan.adds_up_die_by_die() { sweep.steps_by_class()? } else { sweep.steps_in_order() };
    let mut triangles: Vec<Option<Triangle<T>>> = sweep.kinds.iter().map(|_| None).collect();
    for step in &steps {
        layer = sweep.step(&layer, step, &mut triangles[step.kind])?;
    }
    Ok((outputs_of(layer, plan.outputs, sweep.lane)?, sweep.lane))
}

impl<T: Table> Sweep<'_, T> {
    fn dice(&self) -> f64 {
        self.most.iter().sum::<usize>() as f64
    }

    fn width(&self) -> usize {
        self.machines.places.end + self.outputs
    }

    /// A state for each number of dice that the kinds can have. All weights are out of the same total from the start.
    fn start(&self, bases: &[Dice<T::Weight>]) -> Work<Layer<T>> {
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
            total = total.times(&like.total.power(most));
            for (counts, weight) in ways.iter_mut().filter(|way| way.0[kind] < most) {
                *weight = weight.times(&like.total.power(most - counts[kind]));
            }
        }
        let nothing = Layer::<T>::certain(self.meter)?;
        let mut moves = nothing.moves(
            ways.len() as f64 * self.machines.most_starts(self.dice()),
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
            self.machines
                .starts(state, &sizes)
                .iter()
                .try_for_each(|state| moves.add(0, state, 0, way))?;
        }
        let weights: Vec<T::Weight> = ways.into_iter().map(|way| way.1).collect();
        moves.make(&T::of(&weights, &total), &total, total.clone())
    }

    /// The faces of one kind as steps, in the order given.
    fn steps_of(&self, kind: usize, faces: &[(Face, T::Weight)]) -> Vec<Step<T::Weight>> {
        let mut after = T::Weight::zero();
        let step = |(face, here): &(Face, T::Weight)| {
            let turn = Turn {
                base: self.kinds[kind].0,
                number: face.number,
                ends_face: true,
                ends_number: true,
                is_before_neighbour: false,
            };
            let step =
                Step { kind, face: face.clone(), turn, here: here.clone(), after: after.clone() };
            after.add(here);
            step
        };
        let mut steps: Vec<_> = faces.iter().rev().map(step).collect();
        steps.reverse();
        steps
    }

    /// Where order is of no account, faces that are worth the same are one.
    fn steps_by_class(&mut self) -> Work<Vec<Step<T::Weight>>> {
        let mut steps = Vec::new();
        for kind in 0..self.kinds.len() {
            let mut worths = Keys::new(self.outputs, 0, self.meter);
            let mut classes: Vec<(Face, T::Weight)> = Vec::new();
            let (base, like) = &self.kinds[kind];
            for (face, weight) in &like.faces {
                let mut worth = vec![0; self.outputs];
                self.machines.look_at(face);
                self.machines.feed(
                    &mut [],
                    Turn { base: *base, number: face.number, ..Turn::default() },
                    1,
                    0,
                    &mut worth,
                );
                match classes.get_mut(worths.place(&worth)?) {
                    Some(class) => class.1.add(weight),
                    None => classes.push((face.clone(), weight.clone())),
                }
            }
            steps.extend(self.steps_of(kind, &classes));
        }
        Ok(steps)
    }

    fn steps_in_order(&self) -> Vec<Step<T::Weight>> {
        let is_from_low = self.machines.is_from_low;
        let mut steps = Vec::new();
        // Later pools first, since `wins` and `without` then have less to remember within a face.
        for (kind, (_, like)) in self.kinds.iter().enumerate().rev() {
            let mut faces = like.faces.clone();
            if !is_from_low {
                faces.reverse();
            }
            steps = merged(steps, self.steps_of(kind, &faces), is_from_low);
        }
        for index in 1..steps.len() {
            let next = steps[index].face.clone();
            let Step { face, turn, .. } = &mut steps[index - 1];
            turn.ends_face = *face != next;
            turn.ends_number = face.number != next.number;
            turn.is_before_neighbour = face.number.abs_diff(next.number) == 1;
        }
        steps
    }

    fn step(
        &mut self,
        layer: &Layer<T>,
        step: &Step<T::Weight>,
        known: &mut Option<Triangle<T>>,
    ) -> Work<Layer<T>> {
        let (kinds, most) = (self.kinds.len(), self.most[step.kind]);
        let [stays, lands, either] = T::Weight::landing(&step.here, &step.after);
        let largest = self.kinds[step.kind].1.total.power(most);
        let odds = [stays, lands];
        let triangle = match known.take().filter(|triangle| triangle.odds == odds) {
            Some(triangle) => known.insert(triangle),
            None => known.insert(Triangle::new(odds, most, &largest, self.meter)?),
        };
        let first_settled = triangle.weigh_settled(&either, &largest, self.meter)?;

        let landings = |key: &[i64]| {
            if key[kinds] == 1 { 0..1 } else { triangle.landings[key[step.kind] as usize].clone() }
        };
        let count = layer.states().map(|(_, key)| landings(key).len() as f64).sum();
        let mut moves = layer.moves(count, self.width(), self.machines.steps_per_move())?;
        let mut key = vec![0; self.width()];
        let first_output = self.machines.places.end;
        self.machines.look_at(&step.face);
        for (state, before) in layer.states() {
            let dice = before[step.kind] as usize;
            if before[kinds] == 1 {
                key.copy_from_slice(before);
                key[step.kind] = 0;
                moves.add(state, &key, 0, first_settled + dice)?;
                continue;
            }
            let left: i64 = before[..kinds].iter().sum();
            for landed in landings(before) {
                key.iter_mut().zip(before).for_each(|(number, before)| *number = *before);
                key[step.kind] -= landed as i64;
                let (own, outputs) = key.split_at_mut(first_output);
                match self.machines.feed(
                    own,
                    step.turn,
                    landed as i64,
                    left - landed as i64,
                    outputs,
                ) {
                    Progress::Open => {}
                    Progress::WrongGuess => continue,
                    Progress::Settled => {
                        own[kinds..].fill(0);
                        own[kinds] = 1;
                    }
                }
                let shift = self.lane.map_or(0, |lane| std::mem::take(&mut outputs[lane]));
                moves.add(state, &key, shift, dice * (dice + 1) / 2 + landed)?;
            }
        }
        moves.make(&triangle.table, &largest, layer.total.clone())
    }
}

/// Two lists of steps that are each in order, as one. Among like faces, those of `first` come first.
fn merged<W>(first: Vec<Step<W>>, second: Vec<Step<W>>, is_from_low: bool) -> Vec<Step<W>> {
    let mut all = Vec::with_capacity(first.len() + second.len());
    let mut second = second.into_iter().peekable();
    for step in first {
        while let Some(other) = second
            .next_if(|other| other.face != step.face && (other.face < step.face) == is_from_low)
        {
            all.push(other);
        }
        all.push(step);
    }
    all.extend(second);
    all
}

impl<T: Table> Triangle<T> {
    /// By Pascal's rule, for up to `most` dice. It has room after it for [`Self::weigh_settled`].
    fn new(odds: [T::Weight; 2], most: usize, largest: &T::Weight, meter: &Meter) -> Work<Self> {
        let rows = (most as f64 + 1.0) * (most as f64 + 4.0) / 2.0;
        meter.pay(rows * (6.0 + 3.0 * T::WORD_STEPS * largest.words()) + 200.0 * most as f64)?;
        let lease = meter.lease(rows * T::row_bytes(largest))?;
        let one = T::Weight::one();
        let mut table = T::zeros(rows as usize, largest);
        let mut landings = Vec::with_capacity(most + 1);
        let mut line = T::of(std::slice::from_ref(&one), largest);
        for dice in 0..=most {
            table.add_scaled(dice * (dice + 1) / 2, &line, 0..dice + 1, &one);
            let mut weighty = (0..=dice).filter(|&landed| !line.is_negligible(landed));
            landings.push(
                weighty
                    .next()
                    .map_or(0..0, |first| first..weighty.next_back().unwrap_or(first) + 1),
            );
            if dice < most {
                let mut next = T::zeros(dice + 2, largest);
                (0..2)
                    .for_each(|landed| next.add_scaled(landed, &line, 0..dice + 1, &odds[landed]));
                line = next;
            }
        }
        Ok(Self { odds, table, landings, _lease: lease })
    }

    /// Writes the weight of each number of dice falling on `either` this face or a later one, and tells where.
    fn weigh_settled(
        &mut self,
        either: &T::Weight,
        largest: &T::Weight,
        meter: &Meter,
    ) -> Work<usize> {
        let most = self.landings.len() - 1;
        meter.pay(most as f64 * (60.0 + 2.0 * largest.words()))?;
        let first = (most + 1) * (most + 2) / 2;
        self.table.write_powers(first..first + most + 1, either);
        Ok(first)
    }
}
