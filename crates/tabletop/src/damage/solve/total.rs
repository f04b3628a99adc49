//! The distribution of a round's total damage.

use astragal_engine::analysis::{Bounds, Load};
use astragal_engine::error::Result;
use astragal_engine::odds::{Dist, Finish, Meter, Problem, Table, Weight, Work, solve};
use astragal_engine::roll::Roller;

use super::d20::within_reach;
use super::means::{AttackEstimate, SaveEstimate, Summariser, chances};
use crate::damage::Damage;
use crate::damage::model::{Attack, Blow, CheckedRound, Stance, Start, Turn};

/// The odds of all that one attack throws.
struct AttackDice<T: Table> {
    bonus: Dist<T>,
    failures: Dist<T>,
    /// Its blows, and last the nothing that it deals when it is not made.
    blows: Vec<Dist<T>>,
    falls: Vec<(Stance, Dist<T>)>,
}

/// A way into a situation.
struct Way<W> {
    from: usize,
    blow: usize,
    weight: W,
}

fn all_odds<T: Table>(blows: &[Blow], meter: &Meter) -> Work<Vec<Dist<T>>> {
    blows.iter().map(|blow| blow.odds(meter)).collect()
}

fn means<T: Finish>(blows: &[Dist<T>]) -> Work<Vec<f64>> {
    blows.iter().map(|blow| Ok(T::finish(blow.copy()?, Bounds::ZERO)?.mean())).collect()
}

/// The damage that has been dealt on coming to one situation, by any of `ways`.
fn arrival<T: Table>(
    ways: &[Way<T::Weight>],
    total: &T::Weight,
    dealt: &[Dist<T>],
    blows: &[Dist<T>],
    meter: &Meter,
) -> Work<Dist<T>> {
    let distinct = |key: fn(&Way<T::Weight>) -> usize| {
        let mut keys: Vec<usize> = ways.iter().map(key).collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    };
    // Adding two distributions is dear and mixing them is cheap, so the side with more of them is mixed.
    let froms = distinct(|way| way.from);
    let struck = distinct(|way| way.blow);
    let mixes_blows = froms.len() <= struck.len();
    let mut sums = Vec::new();
    for key in if mixes_blows { froms } else { struck } {
        let mixed = ways.iter().filter_map(|way| match mixes_blows {
            true => (way.from == key).then(|| (way.weight.clone(), &blows[way.blow])),
            false => (way.blow == key).then(|| (way.weight.clone(), &dealt[way.from])),
        });
        let mixed = Dist::mix(&mixed.collect::<Vec<_>>(), total, meter)?;
        sums.push(mixed.plus(if mixes_blows { &dealt[key] } else { &blows[key] })?);
    }
    Dist::either(sums, meter)
}

impl<T: Table> AttackDice<T> {
    fn falls(&self, stance: Stance) -> Option<&Dist<T>> {
        self.falls.iter().find(|known| known.0 == stance).map(|known| &known.1)
    }
}

impl CheckedRound {
    /// From the damage dealt in each situation before `turn` to that in each after it.
    fn take_turn<T: Table>(
        &self,
        attack: &Attack,
        turn: &Turn,
        dice: &mut AttackDice<T>,
        dealt: &[Dist<T>],
        meter: &Meter,
    ) -> Work<Vec<Dist<T>>> {
        let starts = || turn.starts.iter().enumerate().filter(|(from, _)| dealt[*from].len() > 0);
        let mut common = T::Weight::one();
        for (_, start) in starts() {
            let Start::Made { stance, .. } = *start else { continue };
            if dice.falls(stance).is_none() {
                dice.falls.push((stance, attack.falls(self.rules, &dice.bonus, stance, self.ac)?));
            }
            common =
                dice.falls(stance).iter().fold(common, |common, falls| common.common(&falls.total));
        }
        let total = common.times(&dice.failures.total);

        let mut ways: Vec<Vec<Way<T::Weight>>> = (0..turn.leads_to).map(|_| Vec::new()).collect();
        let mut add = |to: usize, from, blow, weight: T::Weight| match ways[to]
            .last_mut()
            .filter(|last| last.from == from && last.blow == blow)
        {
            Some(last) => last.weight.add(&weight),
            None => ways[to].push(Way { from, blow, weight }),
        };
        for (from, start) in starts() {
            match start {
                Start::Skipped { to } => add(*to, from, attack.blows.len(), total.clone()),
                Start::Made { stance, moves } => {
                    let Some(falls) = dice.falls(*stance) else { continue };
                    meter.pay(moves.len() as f64 * (200.0 + total.product_cost()))?;
                    let scale = common.over(&falls.total);
                    for (fall, weight) in falls.entries() {
                        for (failed, failure) in dice.failures.entries() {
                            let way = attack.way(moves, fall as usize, failed as usize);
                            add(way.to, from, way.blow, weight.times(&scale).times(&failure));
                        }
                    }
                }
            }
        }
        ways.iter().map(|ways| arrival(ways, &total, dealt, &dice.blows, meter)).collect()
    }
}

impl Problem for CheckedRound {
    type Answer = Damage;

    fn load(&self) -> Load {
        self.total_load()
    }

    fn work_out<T: Finish>(&self, meter: &Meter) -> Work<Damage> {
        let chain = self.chain()?;
        let save_bonus = solve::<T>(&self.save_bonus, meter)?;
        let mut dealt = vec![Dist::point(0, meter)?];
        let mut estimates = Vec::new();
        for (index, attack) in self.attacks.iter().enumerate() {
            let mut dice = AttackDice {
                bonus: within_reach(&solve::<T>(&attack.bonus, meter)?, self.ac, attack.slack())?,
                failures: attack.failures(self.rules, &save_bonus)?,
                blows: all_odds(&attack.blows, meter)?,
                falls: Vec::new(),
            };
            estimates.push(AttackEstimate {
                bonus: chances(&dice.bonus),
                failures: chances(&dice.failures),
                means: means(&dice.blows)?,
            });
            dice.blows.push(Dist::point(0, meter)?);
            for turn in chain.iter().filter(|turn| turn.attack == index) {
                dealt = self.take_turn(attack, turn, &mut dice, &dealt, meter)?;
            }
        }

        let mut total = Dist::either(dealt, meter)?;
        let mut saves = Vec::new();
        for save in &self.saves {
            let portions = save.portions(self.rules, &save_bonus)?;
            let blows = all_odds::<T>(&save.blows, meter)?;
            saves.push(SaveEstimate { portions: chances(&portions), means: means(&blows)? });
            total = total.plus(&portions.then(&mut |portion| blows[portion as usize].copy())?)?;
        }
        let summariser = Summariser::new(self, &chain, &estimates);
        meter.pay(summariser.cost())?;
        summariser.damage(&saves, |bounds| T::finish(total.within_limit()?, bounds))
    }

    fn simulate(&self, steps: f64, roller: &mut Roller) -> Result<Damage> {
        self.estimate(steps, roller)
    }
}
