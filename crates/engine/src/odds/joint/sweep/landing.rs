//! One step of a sweep: each number of dice that can land on a face, and where that takes each state.

use std::ops::Range;

use super::steps::Step;
use super::{Sweep, whole};
use crate::odds::budget::{Lease, Work};
use crate::odds::joint::cards::{Deal, Deals};
use crate::odds::joint::evaluators::Progress;
use crate::odds::joint::state_table::{Moves, StateTable};
use crate::odds::joint::triangle::Triangle;
use crate::odds::weights::{Weight, WeightTable};

/// Where a number of dice landing on a face takes a state.
#[derive(Clone, Copy)]
struct Transition {
    landed: u32,
    to: u32,
    /// Along the lane: so far, and so many times the face's number.
    shift: [i64; 2],
}

/// The transitions worked out so far, for the steps that move the evaluators in one way.
#[derive(Default)]
pub(super) struct Memo {
    /// For each state: the landings that were tried, and where their transitions are.
    of_state: Vec<(Range<usize>, Range<usize>)>,
    transitions: Vec<Transition>,
    leases: Vec<Lease>,
}

impl<T: WeightTable> Sweep<'_, T> {
    /// For a step of cards, how the hand in the state `key` comes to it.
    fn deal(&self, step: &Step<T::Weight>, [copies, later]: [usize; 2], key: &[i64]) -> Deal {
        let gone =
            self.decks[step.kind].and_then(|deck| deck.1).map_or(0, |place| key[place] as usize);
        let spoken_for: i64 = self.earlier_hands(step.kind).map(|other| key[other]).sum();
        let left = key[step.kind] as usize;
        Deal {
            left,
            copies: copies - gone,
            later: later.saturating_sub(spoken_for as usize).min(left),
        }
    }

    /// With a `memo`, states keep their places from one table to the next, so that it can be used again.
    pub(super) fn step(
        &mut self,
        state_table: &StateTable<T>,
        step: &Step<T::Weight>,
        known: &mut Option<Triangle<T>>,
        memo: Option<&mut Memo>,
    ) -> Work<StateTable<T>> {
        let kinds = self.kinds.len();
        // For each state, how many may land, and where the weight of the fewest is.
        let mut landings: Vec<(Range<usize>, usize)> = Vec::new();
        let dealt;
        let (factors, largest) = if self.decks[step.kind].is_some() {
            let (mut deals, cards) = (Deals::new(), [whole(&step.here), whole(&step.after)]);
            for (_, key) in state_table.states() {
                let deal = self.deal(step, cards, key);
                landings.push((deal.landings(), deals.first(deal, self.meter)?));
            }
            dealt = T::of(&deals.weights, &state_table.total);
            (&dealt, &state_table.total)
        } else {
            let [stays, lands, either] = T::Weight::landing(&step.here, &step.after);
            let triangle = match known.take() {
                Some(triangle) if triangle.has(&stays, &lands) => known.insert(triangle),
                _ => known.insert(Triangle::new(
                    [stays, lands],
                    self.most[step.kind],
                    &self.kinds[step.kind].1.total,
                    self.meter,
                )?),
            };
            let first_settled = triangle.weigh_settled(&either, self.meter)?;
            landings.extend(state_table.states().map(|(_, key)| {
                let dice = key[step.kind] as usize;
                match triangle.landings(dice) {
                    _ if key[kinds] == 1 => (dice..dice + 1, first_settled + dice),
                    some => (some.clone(), dice * (dice + 1) / 2 + some.start),
                }
            }));
            (&triangle.table, &triangle.largest)
        };
        let count = landings.iter().map(|each| each.0.len()).sum::<usize>() as f64;
        let steps = self.evaluators.steps_per_move();
        let is_kept = memo.is_some();
        let mut moves = if is_kept {
            state_table.moves_among_own(count, steps)?
        } else {
            state_table.moves(count, self.width(), steps)?
        };
        let mut fresh = Memo::default();
        let memo = memo.unwrap_or(&mut fresh);
        let known_before = memo.transitions.len();
        let mut key = vec![0; self.width() + 1];
        self.evaluators.look_at(&step.face);
        for ((state, before), (wanted, first_factor)) in state_table.states().zip(landings) {
            let slot = if is_kept { state } else { 0 };
            memo.of_state.resize(memo.of_state.len().max(slot + 1), (0..0, 0..0));
            let tried = &memo.of_state[slot].0;
            if !is_kept || wanted.start < tried.start || wanted.end > tried.end {
                memo.transitions.truncate(if is_kept { usize::MAX } else { 0 });
                let first = memo.transitions.len();
                for landed in wanted.clone() {
                    memo.transitions
                        .extend(self.transition(before, step, landed, &mut key, &mut moves)?);
                }
                memo.of_state[slot] = (wanted.clone(), first..memo.transitions.len());
            }

            for each in &memo.transitions[memo.of_state[slot].1.clone()] {
                if wanted.contains(&(each.landed as usize)) {
                    let shift = each.shift[0] + each.shift[1] * step.turn.number;
                    moves.add_to(
                        state,
                        each.to as usize,
                        shift,
                        first_factor + each.landed as usize - wanted.start,
                    );
                }
            }
        }
        let learnt = memo.transitions.len().saturating_sub(known_before);
        memo.leases.push(self.meter.lease((2 * learnt * size_of::<Transition>()) as f64)?);
        moves.make(factors, largest, state_table.total.clone())
    }

    /// `key` is room to work in, with one more output. A settled state only has its dice weighed.
    fn transition(
        &mut self,
        before: &[i64],
        step: &Step<T::Weight>,
        landed: usize,
        key: &mut [i64],
        moves: &mut Moves<'_, T>,
    ) -> Work<Option<Transition>> {
        let (kinds, width) = (self.kinds.len(), before.len());
        key[..width].copy_from_slice(before);
        key[step.kind] -= landed as i64;
        if let Some(heir) = step.heir {
            key[heir] += std::mem::take(&mut key[step.kind]);
        }
        let first_place = self.evaluators.places.start;
        if let Some((_, Some(gone))) = self.decks[step.kind] {
            key[gone] += landed as i64;
        }
        if step.turn.ends_face {
            key[kinds + 1..first_place].fill(0);
        }
        let (own, outputs) = key.split_at_mut(self.evaluators.places.end);
        outputs[self.outputs] = 0;
        if own[kinds] == 0 {
            let left = own[..kinds].iter().sum();
            match self.evaluators.feed(own, step.turn, landed as i64, left, outputs) {
                Progress::Open => {}
                Progress::WrongGuess => return Ok(None),
                Progress::Settled => {
                    own[first_place..].fill(0);
                    own[kinds] = 1;
                }
            }
        }
        let shift =
            [self.lane.map_or(0, |lane| std::mem::take(&mut outputs[lane])), outputs[self.outputs]];
        Ok(Some(Transition {
            landed: landed as u32,
            to: moves.place(&key[..width])? as u32,
            shift,
        }))
    }
}
