//! Dice that explode without end, less the few lowest or highest.
//!
//! Say the last die to be dropped shows v. Counting every die beyond v as v, and then taking v off for
//! each that is dropped, gives the kept sum. So for each v it is enough to follow the throws one by one,
//! knowing how many dice have stopped, how many throws lie beyond v, and how many on it.

use crate::ast::Narrow;
use crate::ir::Run;
use crate::odds::budget::{Meter, Work};
use crate::odds::dist::{Values, Weights};
use crate::odds::weights::Floats;

const MOST_DROPPED: usize = 8;
/// Past these, going band by band is quicker.
const MOST_FACES: i64 = 20;
const MOST_DICE: usize = 40;
/// The chance that is left unfollowed for each face.
const LEFT_OVER: f64 = 1e-17;

pub struct FewDropped<'a> {
    runs: &'a [Run],
    count: usize,
    dropped: usize,
    drops_highest: bool,
}

impl<'a> FewDropped<'a> {
    /// Every face must add something, so that a sum is only ever reached from lower ones.
    pub(crate) fn new(runs: &'a [Run], count: usize, narrows: &[Narrow]) -> Option<Self> {
        let [Narrow { keep: false, highest, amount }] = *narrows else { return None };
        let fits = runs.iter().all(|run| run.low >= 1 && run.high <= MOST_FACES)
            && (1..=MOST_DROPPED.min(count)).contains(&(amount as usize))
            && count <= MOST_DICE;
        fits.then_some(Self { runs, count, dropped: amount as usize, drops_highest: highest })
    }

    fn faces(&self) -> impl Iterator<Item = (usize, &Run)> {
        self.runs.iter().flat_map(|run| (run.low..=run.high).map(move |face| (face as usize, run)))
    }

    pub(crate) fn total(&self, meter: &Meter) -> Work<Weights<Floats>> {
        let mut kept = Vec::new();
        for (last_dropped, _) in self.faces() {
            self.add_sums(last_dropped, &mut kept, meter)?;
        }
        let rows = kept.len() as f64;
        Ok(Weights::build(Values::from(0), rows, 1.0, meter, |_| Ok(Floats(kept)))?.trimmed())
    }

    /// Adds to `kept` the chance of each kept sum where the last die dropped shows `edge`.
    fn add_sums(&self, edge: usize, kept: &mut Vec<f64>, meter: &Meter) -> Work<()> {
        let dropped = self.dropped;
        let whole: u64 = self.runs.iter().map(Run::mass).sum();
        // A state is how many throws lie beyond the edge, and how many on or beyond it, up to `dropped`.
        let state = |beyond: usize, reached: usize| beyond * (dropped + 1) + reached.min(dropped);
        // For one sum and one state, there is a chance for each number of dice that have stopped.
        let width = self.count + 1;
        let layer = state(dropped, 0) * width;
        let layers = self.faces().last().map_or(0, |face| face.0) + 1;
        let _memory = meter.lease(8.0 * (layers * layer + kept.len()) as f64)?;
        let mut ring = vec![0.0; layers * layer];
        let mut here = vec![0.0; layer];
        ring[0] = 1.0;
        for sum in 0.. {
            meter.pay((layers * (40 * dropped * dropped + 2 * layer)) as f64)?;
            here.swap_with_slice(&mut ring[sum % layers * layer..][..layer]);
            for (beyond, reached) in (0..dropped)
                .flat_map(|beyond| (beyond..=dropped).map(move |reached| (beyond, reached)))
            {
                let (going, done) =
                    here[state(beyond, reached) * width..][..width].split_at(self.count);
                if reached == dropped && done[0] > 0.0 {
                    let total = sum - dropped * edge;
                    kept.resize(kept.len().max(total + 1), 0.0);
                    kept[total] += done[0];
                }
                for (face, run) in self.faces() {
                    let is_beyond = face != edge && (face > edge) == self.drops_highest;
                    if beyond + usize::from(is_beyond) == dropped {
                        continue;
                    }
                    let counted = if is_beyond { edge } else { face };
                    let next = state(
                        beyond + usize::from(is_beyond),
                        reached + usize::from(counted == edge),
                    );
                    let start = (sum + counted) % layers * layer
                        + next * width
                        + usize::from(!run.explodes);
                    let chance = run.weight as f64 / whole as f64;
                    ring[start..].iter_mut().zip(going).for_each(|(to, from)| *to += from * chance);
                }
            }
            here.fill(0.0);
            if sum % layers == 0 && ring.iter().sum::<f64>() < LEFT_OVER {
                break;
            }
        }
        Ok(())
    }
}
