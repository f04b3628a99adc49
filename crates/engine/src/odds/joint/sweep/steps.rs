//! The order in which a sweep takes the faces of its dice.

use super::Sweep;
use crate::ast::Face;
use crate::odds::budget::Work;
use crate::odds::joint::evaluators::Turn;
use crate::odds::joint::plan::DrawPlan;
use crate::odds::joint::state_table::Keys;
use crate::odds::weights::{Weight, WeightTable};

/// With more, looking for kinds to join would cost more than is paid for the steps.
const MOST_KINDS_JOINED: usize = 12;
const MOST_STEPS_JOINED: usize = 200;

/// One face of one kind of dice.
pub(super) struct Step<W> {
    pub kind: usize,
    pub face: Face,
    pub turn: Turn,
    pub here: W,
    /// The weight of this kind's faces that are still to come.
    pub after: W,
    /// The kind that its dice count as from here on, if that has just the faces that are still to come.
    pub heir: Option<usize>,
}

impl<T: WeightTable> Sweep<'_, T> {
    pub(super) fn steps(&mut self, plan: &DrawPlan<'_>) -> Work<Vec<Step<T::Weight>>> {
        if plan.adds_up_die_by_die() {
            return self.steps_by_class();
        }
        Ok(with_ends_marked(self.with_heirs(self.steps_in_order(), plan)))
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
            let step = Step {
                kind,
                face: face.clone(),
                turn,
                here: here.clone(),
                after: after.clone(),
                heir: None,
            };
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
                self.evaluators.look_at(face);
                self.evaluators.feed(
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
        let is_from_low = self.evaluators.is_from_low;
        let mut steps = Vec::new();
        // Later pools first, since `wins` and `without` then have less to remember within a face.
        for (kind, (_, like)) in self.kinds.iter().enumerate().rev() {
            let mut faces = like.faces.clone();
            if !is_from_low {
                faces.reverse();
            }
            steps = merged(steps, self.steps_of(kind, &faces), is_from_low);
        }
        steps
    }

    /// A d8 that shows neither 8 nor 7 is as good as a d6, so from there on they are one kind, with far fewer states.
    fn with_heirs(
        &mut self,
        mut steps: Vec<Step<T::Weight>>,
        plan: &DrawPlan<'_>,
    ) -> Vec<Step<T::Weight>> {
        let mut index = 0;
        while let Some(kind) = steps.get(index).map(|step| step.kind).filter(|_| {
            (2..=MOST_KINDS_JOINED).contains(&self.kinds.len()) && steps.len() <= MOST_STEPS_JOINED
        }) {
            let to_come = |kind: usize| {
                steps[index + 1..]
                    .iter()
                    .filter(move |step| step.kind == kind)
                    .map(|step| (&step.face, &step.here))
            };
            let is_heir = |other: &usize| {
                let (base, like) = &self.kinds[*other];
                *other != kind
                    && to_come(kind).eq(to_come(*other))
                    && to_come(*other).count() == like.faces.len()
                    && plan.mingles(self.kinds[kind].0, *base)
            };
            if let Some(heir) = (0..self.kinds.len()).find(is_heir) {
                steps[index].heir = Some(heir);
                self.most[heir] += self.most[kind];
                steps.extract_if(index + 1.., |step| step.kind == kind).for_each(drop);
            }
            index += 1;
        }
        steps
    }

    /// For each step, a number that it shares with those that move the evaluators alike.
    pub(super) fn classes(&mut self, steps: &[Step<T::Weight>]) -> Work<Vec<usize>> {
        self.lane.into_iter().for_each(|lane| self.evaluators.count_numbers_of(lane));
        let mut views = Keys::new(self.evaluators.view(Turn::default()).len() + 2, 4, self.meter);
        let class = |step: &Step<T::Weight>| {
            self.evaluators.look_at(&step.face);
            let mut view = self.evaluators.view(step.turn);
            view.extend([step.kind as i64, step.heir.map_or(-1, |heir| heir as i64)]);
            views.place(&view)
        };
        steps.iter().map(class).collect()
    }
}

/// Tells each step how its face stands to the next one's.
fn with_ends_marked<W>(mut steps: Vec<Step<W>>) -> Vec<Step<W>> {
    for index in 1..steps.len() {
        let next = steps[index].face.clone();
        let Step { face, turn, .. } = &mut steps[index - 1];
        turn.ends_face = *face != next;
        turn.ends_number = face.number != next.number;
        turn.is_before_neighbour = face.number.abs_diff(next.number) == 1;
    }
    steps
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
