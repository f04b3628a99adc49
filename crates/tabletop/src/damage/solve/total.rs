//! The distribution of a round's total damage.

use astragal_engine::{
    Bounds, Budget, Cost, Finish, Meter, Problem, Result, Roller, Weight, WeightTable, Weights,
    Work, answer_within, best_answer, solve,
};

use super::d20::within_reach;
use super::means::{AttackEstimate, SaveEstimate, Summariser, chances};
use crate::damage::Damage;
use crate::damage::model::{Attack, CheckedRound, HitDamage, RollMode, Start, Turn};

/// The odds of all that one attack throws.
struct AttackDice<T: WeightTable> {
    bonus: Weights<T>,
    failures: Weights<T>,
    /// Its hit damages, and last the nothing that it deals when it is not made.
    hit_damages: Vec<Weights<T>>,
    attack_results: Vec<(RollMode, Weights<T>)>,
}

/// A way into a situation.
struct Way<W> {
    from: usize,
    hit_damage: usize,
    weight: W,
}

fn all_odds<T: WeightTable>(hit_damages: &[HitDamage], meter: &Meter) -> Work<Vec<Weights<T>>> {
    hit_damages.iter().map(|hit_damage| hit_damage.odds(meter)).collect()
}

fn means<T: Finish>(hit_damages: &[Weights<T>]) -> Work<Vec<f64>> {
    hit_damages
        .iter()
        .map(|hit_damage| Ok(T::finish(hit_damage.copy()?, Bounds::ZERO)?.mean()))
        .collect()
}

/// The damage that has been dealt on coming to one situation, by any of `ways`.
fn arrival<T: WeightTable>(
    ways: &[Way<T::Weight>],
    total: &T::Weight,
    dealt: &[Weights<T>],
    hit_damages: &[Weights<T>],
    meter: &Meter,
) -> Work<Weights<T>> {
    let distinct = |key: fn(&Way<T::Weight>) -> usize| {
        let mut keys: Vec<usize> = ways.iter().map(key).collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    };
    // Adding two distributions is dear and mixing them is cheap, so the side with more of them is mixed.
    let froms = distinct(|way| way.from);
    let struck = distinct(|way| way.hit_damage);
    let mixes_hit_damages = froms.len() <= struck.len();
    let mut sums = Vec::new();
    for key in if mixes_hit_damages { froms } else { struck } {
        let mixed = ways.iter().filter_map(|way| match mixes_hit_damages {
            true => (way.from == key).then(|| (way.weight.clone(), &hit_damages[way.hit_damage])),
            false => (way.hit_damage == key).then(|| (way.weight.clone(), &dealt[way.from])),
        });
        let mixed = Weights::mix(&mixed.collect::<Vec<_>>(), total, meter)?;
        sums.push(mixed.plus(if mixes_hit_damages { &dealt[key] } else { &hit_damages[key] })?);
    }
    Weights::either(sums, meter)
}

impl<T: WeightTable> AttackDice<T> {
    fn attack_results(&self, roll_mode: RollMode) -> Option<&Weights<T>> {
        self.attack_results.iter().find(|known| known.0 == roll_mode).map(|known| &known.1)
    }
}

impl CheckedRound {
    /// From the damage dealt in each situation before `turn` to that in each after it.
    fn take_turn<T: WeightTable>(
        &self,
        attack: &Attack,
        turn: &Turn,
        dice: &mut AttackDice<T>,
        dealt: &[Weights<T>],
        meter: &Meter,
    ) -> Work<Vec<Weights<T>>> {
        let starts = || turn.starts.iter().enumerate().filter(|(from, _)| dealt[*from].len() > 0);
        let mut common = T::Weight::one();
        for (_, start) in starts() {
            let Start::Made { roll_mode, .. } = *start else { continue };
            if dice.attack_results(roll_mode).is_none() {
                dice.attack_results.push((
                    roll_mode,
                    attack.attack_results(self.rules, &dice.bonus, roll_mode, self.ac)?,
                ));
            }
            common = dice
                .attack_results(roll_mode)
                .iter()
                .fold(common, |common, attack_results| common.common(&attack_results.total));
        }
        let total = common.times(&dice.failures.total);

        let mut ways: Vec<Vec<Way<T::Weight>>> = (0..turn.leads_to).map(|_| Vec::new()).collect();
        let mut add = |to: usize, from, hit_damage, weight: T::Weight| match ways[to]
            .last_mut()
            .filter(|last| last.from == from && last.hit_damage == hit_damage)
        {
            Some(last) => last.weight.add(&weight),
            None => ways[to].push(Way { from, hit_damage, weight }),
        };
        for (from, start) in starts() {
            match start {
                Start::Skipped { to } => add(*to, from, attack.hit_damages.len(), total.clone()),
                Start::Made { roll_mode, moves } => {
                    let Some(attack_results) = dice.attack_results(*roll_mode) else { continue };
                    meter.pay(moves.len() as f64 * (200.0 + total.product_cost()))?;
                    let scale = common.over(&attack_results.total);
                    for (attack_result, weight) in attack_results.entries() {
                        for (failed, failure) in dice.failures.entries() {
                            let way = attack.way(moves, attack_result as usize, failed as usize);
                            add(way.to, from, way.hit_damage, weight.times(&scale).times(&failure));
                        }
                    }
                }
            }
        }
        ways.iter().map(|ways| arrival(ways, &total, dealt, &dice.hit_damages, meter)).collect()
    }
}

impl Problem for CheckedRound {
    type Answer = Damage;

    fn answer(&self, budget: Budget) -> Result<Self::Answer> {
        best_answer(self, budget)
    }

    fn quick_answer(&self, steps: &mut f64) -> Option<Result<Self::Answer>> {
        answer_within(self, steps)
    }

    fn cost(&self) -> Cost {
        self.total_cost()
    }

    fn work_out<T: Finish>(&self, meter: &Meter) -> Work<Damage> {
        let chain = self.chain()?;
        let save_bonus = solve::<T>(&self.save_bonus, meter)?;
        let mut dealt = vec![Weights::point(0, meter)?];
        let mut estimates = Vec::new();
        for (index, attack) in self.attacks.iter().enumerate() {
            let mut dice = AttackDice {
                bonus: within_reach(&solve::<T>(&attack.bonus, meter)?, self.ac, attack.slack())?,
                failures: attack.failures(self.rules, &save_bonus)?,
                hit_damages: all_odds(&attack.hit_damages, meter)?,
                attack_results: Vec::new(),
            };
            estimates.push(AttackEstimate {
                bonus: chances(&dice.bonus),
                failures: chances(&dice.failures),
                means: means(&dice.hit_damages)?,
            });
            dice.hit_damages.push(Weights::point(0, meter)?);
            for turn in chain.iter().filter(|turn| turn.attack == index) {
                dealt = self.take_turn(attack, turn, &mut dice, &dealt, meter)?;
            }
        }

        let mut total = Weights::either(dealt, meter)?;
        let mut saves = Vec::new();
        for save in &self.saves {
            let portions = save.portions(self.rules, &save_bonus)?;
            let hit_damages = all_odds::<T>(&save.hit_damages, meter)?;
            saves.push(SaveEstimate { portions: chances(&portions), means: means(&hit_damages)? });
            total =
                total.plus(&portions.then(&mut |portion| hit_damages[portion as usize].copy())?)?;
        }
        let summariser = Summariser::new(self, &chain, &estimates);
        meter.pay(summariser.cost())?;
        summariser.damage(&saves, |bounds| T::finish(total.within_limit()?, bounds))
    }

    fn simulate(&self, steps: f64, roller: &mut Roller) -> Result<Damage> {
        self.estimate(steps, roller)
    }
}
