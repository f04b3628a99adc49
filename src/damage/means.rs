//! Chances, means and bounds for each attack. They are cheap, so they are worked out for many ACs.

use super::d20::FALLS;
use super::round::Round;
use super::rules::Degree;
use crate::check::Bounds;
use crate::odds::{Dist, Floats, Meter, Work};

/// What one attack or save needs besides the AC.
pub(super) struct Estimate {
    /// The bonus's values, held within reach of the target number, and their chances.
    pub bonus: Vec<(i64, f64)>,
    /// The mean of each blow, without and with the `firstHit` damage.
    pub means: Vec<f64>,
    pub first_means: Vec<f64>,
}

/// How one attack of a round goes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AttackOdds {
    /// The chance that it misses, when it is made. With `hit` and `crit` it comes to 1.
    pub miss: f64,
    /// The chance of a hit that is no crit.
    pub hit: f64,
    /// The chance of a critical hit.
    pub crit: f64,
    /// The chance of a natural 1 that misses, which is part of `miss`.
    pub fumble: f64,
    /// Its share of the round's mean, with the `firstHit` damage that it carries.
    pub mean: f64,
}

pub(super) struct Summary {
    pub attacks: Vec<AttackOdds>,
    pub mean: f64,
    pub bounds: Bounds,
}

/// The chance that a round is in some state, and the damage that it can have dealt by then.
#[derive(Clone, Copy)]
struct State(f64, Bounds);

const NEVER: State = State(0.0, Bounds::EMPTY);

impl Round {
    /// `estimates` has one entry for each attack, and then one for each save.
    pub(super) fn summary(&self, estimates: &[Estimate], ac: i64) -> Work<Summary> {
        let meter = Meter::new(f64::INFINITY, f64::INFINITY, 1.0);
        let bonus =
            |estimate: &Estimate| Dist::<Floats>::from_weights(&estimate.bonus, 1.0, &meter);
        // Before the first hit, after it, and after a fumble that ended the round.
        let mut states = [State(1.0, Bounds::ZERO), NEVER, NEVER];
        let mut attacks = Vec::new();
        for (attack, estimate) in self.attacks.iter().zip(estimates) {
            let falls: Vec<_> =
                attack.falls(self.rules, &bonus(estimate)?, ac)?.entries().collect();
            let first_blows = attack.first_blows.as_ref().unwrap_or(&attack.blows);
            for _ in 0..attack.count {
                let (mut next, mut odds) = ([NEVER, NEVER, states[2]], AttackOdds::default());
                for &(fall, chance) in &falls {
                    let (degree, fumble) = FALLS[fall as usize];
                    *match degree {
                        Degree::Hit => &mut odds.hit,
                        Degree::Crit => &mut odds.crit,
                        Degree::Miss | Degree::CriticalMiss => &mut odds.miss,
                    } += chance;
                    odds.fumble += if fumble { chance } else { 0.0 };
                    for (from, State(reached, dealt)) in states
                        .into_iter()
                        .enumerate()
                        .take(2)
                        .filter(|(_, state)| !state.1.is_empty())
                    {
                        let (blows, means) = if from == 0 {
                            (first_blows, &estimate.first_means)
                        } else {
                            (&attack.blows, &estimate.means)
                        };
                        odds.mean += reached * chance * means[degree as usize];
                        let to = &mut next[if fumble && self.fumble_ends_round {
                            2
                        } else {
                            from.max(degree.hits().into())
                        }];
                        *to = State(
                            to.0 + reached * chance,
                            to.1.union(dealt.plus(blows[degree as usize].bounds())),
                        );
                    }
                }
                states = next;
                // Dividing by their sum makes a certainty exactly 1.
                let all = odds.miss + odds.hit + odds.crit;
                attacks.push(AttackOdds {
                    miss: odds.miss / all,
                    hit: odds.hit / all,
                    crit: odds.crit / all,
                    ..odds
                });
            }
        }
        let mut mean = attacks.iter().map(|attack| attack.mean).sum();
        let mut bounds = states.iter().fold(Bounds::EMPTY, |all, state| all.union(state.1));
        for (save, estimate) in self.saves.iter().zip(&estimates[self.attacks.len()..]) {
            let mut dealt = Bounds::EMPTY;
            for (portion, chance) in save.portions(self.rules, &bonus(estimate)?)?.entries() {
                mean += chance * estimate.means[portion as usize];
                dealt = dealt.union(save.blows[portion as usize].bounds());
            }
            bounds = bounds.plus(dealt);
        }
        Ok(Summary { attacks, mean, bounds })
    }
}
