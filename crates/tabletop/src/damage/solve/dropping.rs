//! How many rounds it takes to drop the target. Every round starts afresh.

use astragal_engine::Method;
use num_integer::Integer;
use serde::{Deserialize, Serialize};

use crate::damage::Damage;

/// Hit points times the round's totals, past which both are counted in coarser units.
const MOST_CELLS: f64 = 2e7;
const COARSE_UNITS: f64 = 2_000.0;
const MOST_CHARTED: usize = 20;
/// The chart ends once the target is this sure to be down.
const NEARLY_SURE: f64 = 0.999;
/// With this many times the most that a round deals, only the round's mean and spread still tell.
const LONG_FIGHT: i64 = 500;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dropping {
    /// Infinite if no damage can be dealt.
    pub mean: f64,
    /// The chance that the target is down by the end of the first round, the second, and so on.
    pub by_round: Vec<f64>,
    pub is_estimate: bool,
}

/// A round's damage and the hit points, in some unit. No round deals more than `goal`.
struct Fight {
    /// Ascending, and all above 0.
    deals: Vec<(usize, f64)>,
    goal: usize,
}

impl Fight {
    /// A total between two units is shared between them, so that the mean is kept.
    fn coarse(deals: &[(i64, f64)], goal: i64) -> Self {
        // Reaching a whole number is passing the half below it, in either unit.
        let unit = (goal as f64 - 0.5) / (COARSE_UNITS - 0.5);
        let mut chances = vec![0.0; COARSE_UNITS as usize + 2];
        for &(total, chance) in deals {
            let units = if total >= goal { COARSE_UNITS } else { total as f64 / unit };
            chances[units as usize] += chance * (1.0 - units.fract());
            chances[units as usize + 1] += chance * units.fract();
        }
        let deals = chances.into_iter().enumerate().skip(1).filter(|each| each.1 > 0.0).collect();
        Self { deals, goal: COARSE_UNITS as usize }
    }

    /// The chance that a round deals anything.
    fn progress(&self) -> f64 {
        self.deals.iter().map(|each| each.1).sum()
    }

    /// For a round that begins with `left` to deal: the mean of `after`, over the rounds that deal some and not all of it.
    fn onward(&self, left: usize, after: &[f64]) -> f64 {
        let short = self.deals.iter().take_while(|each| each.0 < left);
        short.map(|&(dealt, chance)| chance * after[left - dealt]).sum()
    }

    fn mean(&self) -> f64 {
        let progress = self.progress();
        let mut rounds = vec![0.0];
        for left in 1..=self.goal {
            rounds.push((1.0 + self.onward(left, &rounds)) / progress);
        }
        rounds[self.goal]
    }

    fn by_round(&self) -> Vec<f64> {
        let most = self.deals.last().map_or(0, |each| each.0);
        let nothing = (1.0 - self.progress()).max(0.0);
        let mut at_least = vec![0.0; most + 2];
        self.deals.iter().for_each(|&(dealt, chance)| at_least[dealt] = chance);
        (0..=most).rev().for_each(|dealt| at_least[dealt] += at_least[dealt + 1]);
        // For each number of hit points, the chance that the rounds so far deal them all.
        let mut dropped = vec![0.0; self.goal.min(MOST_CHARTED * most) + 1];
        let mut chart: Vec<f64> = Vec::new();
        while chart.len() < MOST_CHARTED && chart.last().is_none_or(|last| *last < NEARLY_SURE) {
            for left in (1..dropped.len()).rev() {
                let at_once = at_least.get(left).copied().unwrap_or(0.0);
                dropped[left] = at_once + nothing * dropped[left] + self.onward(left, &dropped);
            }
            chart.push(dropped.get(self.goal).map_or(0.0, |chance| chance.min(1.0)));
        }
        chart
    }
}

/// The limit that the mean tends to, by renewal theory.
fn long_mean(deals: &[(i64, f64)], goal: i64) -> f64 {
    let moment = |power| deals.iter().map(|each| (each.0 as f64).powi(power) * each.1).sum::<f64>();
    (goal as f64 - 0.5) / moment(1) + moment(2) / (2.0 * moment(1).powi(2))
}

#[doc(hidden)]
impl Damage {
    /// The steps that [`Self::dropping`] takes at most.
    pub fn dropping_cost(&self) -> f64 {
        2.0 * MOST_CHARTED as f64 * self.hp.unwrap_or(0) as f64 * self.total.values().len() as f64
    }

    /// `None` if the target has no hit points.
    pub fn dropping(&self) -> Option<Dropping> {
        let hp = self.hp?;
        let deals = || self.total.entries().filter(|each| each.0 > 0);
        let unit = deals().fold(0, |unit, each| unit.gcd(&each.0)).max(1);
        let goal = Integer::div_ceil(&hp, &unit);
        let mut deals: Vec<(i64, f64)> =
            deals().map(|(total, chance)| (total / unit, chance)).collect();
        let enough: f64 = deals.extract_if(.., |each| each.0 >= goal).map(|each| each.1).sum();
        deals.extend((enough > 0.0).then_some((goal, enough)));

        let is_simulated = self.total.method() == Method::Simulated;
        let Some(&(most, _)) = deals.last() else {
            return Some(Dropping {
                mean: f64::INFINITY,
                by_round: Vec::new(),
                is_estimate: is_simulated,
            });
        };
        let fits = goal as f64 * (deals.len() as f64 + 20.0) <= MOST_CELLS;
        if !fits && goal / most >= LONG_FIGHT {
            return Some(Dropping {
                mean: long_mean(&deals, goal),
                by_round: vec![0.0; MOST_CHARTED],
                is_estimate: true,
            });
        }
        let fight = if fits {
            Fight {
                deals: deals.iter().map(|each| (each.0 as usize, each.1)).collect(),
                goal: goal as usize,
            }
        } else {
            Fight::coarse(&deals, goal)
        };
        Some(Dropping {
            mean: fight.mean(),
            by_round: fight.by_round(),
            is_estimate: is_simulated || !fits,
        })
    }
}
