//! Picks the best method that fits the budget: exact, then truncated, then simulated.

use super::budget::{Budget, Meter, Stop, Work};
use super::distribution::{Distribution, Finish};
use super::outcomes;
use super::solve::solve;
use super::weights::{Floats, Wholes};
use crate::Result;
use crate::analysis::Cost;
use crate::ir::{Node, NodeKind};
use crate::roll::{self, Memory, Roller};

/// The share of the steps that may be gone when whole numbers give up, and when floats do.
const EXACT_SHARE: f64 = 0.45;
const TRUNCATED_SHARE: f64 = 0.8;
/// The rest of the memory is left for the allocator's gaps and the host's copy of the answer.
const MEMORY_SHARE: f64 = 0.7;
const SIMULATED_SHARE: f64 = 0.5;
pub(super) const SIMULATION_SEED: u64 = 0x6173_7472_6167_616c;
/// The steps that the roller takes for one term or one die of a process.
pub(super) const STEPS_PER_EFFORT: f64 = 40.0;
const FEWEST_SAMPLES: f64 = 30.0;
const MOST_SAMPLES: f64 = 250_000.0;

impl Budget {
    /// One of so many equal shares.
    #[doc(hidden)]
    pub fn shared_by(self, shares: usize) -> Self {
        let shares = shares.max(1) as u64;
        Self::new(self.steps / shares, self.bytes / shares)
    }

    /// A meter for work that has no other method to fall back on.
    #[doc(hidden)]
    pub fn meter(self) -> Meter {
        Meter::new(self.steps as f64, self.bytes as f64 * MEMORY_SHARE, 1.0)
    }
}

/// Something whose odds can be worked out by any of the methods.
pub trait Problem {
    type Answer;

    fn cost(&self) -> Cost;
    fn work_out<T: Finish>(&self, meter: &Meter) -> Work<Self::Answer>;
    fn simulate(&self, steps: f64, roller: &mut Roller) -> Result<Self::Answer>;

    /// [`best_answer`]. Neither this nor the next has a default, since that would be compiled in the
    /// crate that calls it, and the page is compiled for size.
    fn answer(&self, budget: Budget) -> Result<Self::Answer>;

    /// [`answer_within`].
    fn quick_answer(&self, steps: &mut f64) -> Option<Result<Self::Answer>>;
}

/// The answer by the best method that `budget` allows.
pub fn best_answer<P: Problem>(problem: &P, budget: Budget) -> Result<P::Answer> {
    let (steps, cost) = (budget.steps as f64, problem.cost());
    let mut spent = 0.0;
    for exact in [true, false].into_iter().filter(|exact| !(*exact && cost.open_ended)) {
        let allowed = steps * if exact { EXACT_SHARE } else { TRUNCATED_SHARE };
        let meter = Meter::new(allowed - spent, budget.bytes as f64 * MEMORY_SHARE, cost.dice);
        match if exact {
            problem.work_out::<Wholes>(&meter)
        } else {
            problem.work_out::<Floats>(&meter)
        } {
            Ok(answer) => return Ok(answer),
            Err(Stop::Refused(error)) => return Err(error),
            Err(Stop::OverBudget | Stop::Endless) => spent = allowed - meter.steps_left(),
        }
    }
    problem.simulate(
        (steps - spent).min(steps * SIMULATED_SHARE),
        &mut Roller::seeded(SIMULATION_SEED),
    )
}

/// The answer that the full budget would give, if that takes no more than `steps`, which it uses up.
pub fn answer_within<P: Problem>(problem: &P, steps: &mut f64) -> Option<Result<P::Answer>> {
    let cost = problem.cost();
    let meter = Meter::new(*steps, 16e6, cost.dice);
    let answer =
        match if cost.open_ended { Err(Stop::Endless) } else { problem.work_out::<Wholes>(&meter) }
        {
            Err(Stop::Endless) => problem.work_out::<Floats>(&meter),
            answer => answer,
        };
    *steps = meter.steps_left();
    match answer {
        Ok(answer) => Some(Ok(answer)),
        Err(Stop::Refused(error)) => Some(Err(error)),
        Err(Stop::OverBudget | Stop::Endless) => None,
    }
}

/// How many trials of `cost` each fit in `steps`.
pub fn trials(steps: f64, cost: f64) -> usize {
    (steps / (cost + 100.0)).clamp(FEWEST_SAMPLES, MOST_SAMPLES) as usize
}

impl Node {
    /// The steps that one roll takes.
    pub fn rolling_steps(&self) -> f64 {
        match &self.kind {
            NodeKind::Pool(pool) => {
                let tests = (crate::ir::Die::tested_numbers(pool).count()
                    + pool.selection.tests().count()) as f64;
                let sorting = if pool.selection.narrows.is_empty() { 0.0 } else { 25.0 };
                let computed =
                    pool.faces.size().map_or(0.0, Self::rolling_steps) + pool.count.rolling_steps();
                60.0 + computed + self.cost.throws * (25.0 + 4.0 * tests + sorting)
            }
            NodeKind::Number(_) => 15.0,
            NodeKind::Draw(draw) => {
                let cards = 2.0 * draw.deck.size() as f64 + 150.0 * self.cost.throws;
                100.0 + cards + draw.count.rolling_steps()
            }
            NodeKind::Computed(computed) => {
                2_000.0
                    + computed.arguments().map(Self::rolling_steps).sum::<f64>()
                    + 60.0 * self.cost.throws
            }
            kind => {
                // Facts and names list their dice, and sort them.
                let listing = if matches!(kind, NodeKind::Fact(..) | NodeKind::Let(..)) {
                    300.0 + 100.0 * (self.cost.throws + self.cost.reads)
                } else {
                    0.0
                };
                listing
                    + kind
                        .operands()
                        .into_iter()
                        .map(|operand| 50.0 + operand.rolling_steps())
                        .sum::<f64>()
            }
        }
    }
}

impl Problem for Node {
    type Answer = Distribution;

    fn answer(&self, budget: Budget) -> Result<Self::Answer> {
        best_answer(self, budget)
    }

    fn quick_answer(&self, steps: &mut f64) -> Option<Result<Self::Answer>> {
        answer_within(self, steps)
    }

    fn cost(&self) -> Cost {
        self.cost
    }

    fn work_out<T: Finish>(&self, meter: &Meter) -> Work<Distribution> {
        let odds = match self.cases() {
            Some(cases) => outcomes::work_out::<T>(self, cases, meter),
            None => T::finish(solve(self, meter)?, self.bounds),
        };
        Ok(odds?.with_looseness(self.cost.loose))
    }

    fn simulate(&self, steps: f64, roller: &mut Roller) -> Result<Distribution> {
        let (each, mut memory, mut spent) = (self.rolling_steps(), Memory::default(), 0.0);
        let trials = trials(steps, each);
        let mut samples = Vec::with_capacity(trials);
        // Only its rolls tell how long a process takes.
        while samples.len() < trials
            && spent <= steps * if (samples.len() as f64) < FEWEST_SAMPLES { 2.0 } else { 1.0 }
        {
            samples.push(roll::trial(self, roller, &mut memory)?);
            spent +=
                if self.cost.is_process { each + STEPS_PER_EFFORT * memory.effort } else { 0.0 };
        }
        let totals = Distribution::from_samples(
            samples.iter().map(|sample| sample.0).collect(),
            self.bounds,
        )
        .with_looseness(self.cost.loose);
        let Some(cases) = self.cases() else { return Ok(totals) };
        samples.sort_unstable();
        let share = |same: &[(i64, Option<usize>)]| {
            (same[0].0, same[0].1, same.len() as f64 / samples.len() as f64)
        };
        Ok(totals.with_outcomes(outcomes::by_outcome(
            cases,
            &mut samples.chunk_by(|a, b| a == b).map(share),
        )))
    }
}
