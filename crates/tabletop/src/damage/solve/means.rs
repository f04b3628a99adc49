//! Chances, means and bounds for each attack. They are cheap, so they are worked out for many ACs.

use std::collections::HashMap;

use astragal_engine::{Bounds, Distribution, Floats, Meter, Weight, WeightTable, Weights, Work};

use super::d20::ATTACK_RESULTS;
use crate::combat::Degree;
use crate::damage::Damage;
use crate::damage::model::{CheckedRound, HitDamage, RollMode, Start, Turn};

/// How many ACs the mean is worked out for.
const CHARTED_ACS: i64 = 21;

/// What one attack needs besides the AC.
pub(crate) struct AttackEstimate {
    /// The bonus's values, held within reach of the AC, and their chances.
    pub bonus: Vec<(i64, f64)>,
    /// The same for the saves that the target fails.
    pub failures: Vec<(i64, f64)>,
    /// The mean of each hit damage.
    pub means: Vec<f64>,
}

pub(crate) struct SaveEstimate {
    pub portions: Vec<(i64, f64)>,
    pub means: Vec<f64>,
}

/// How one attack of a round goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct AttackOdds {
    /// The chance that it is made at all.
    pub made: f64,
    /// The chance that it misses, when it is made. With `hit` and `crit` it comes to 1.
    pub miss: f64,
    /// The chance of a hit that is no crit.
    pub hit: f64,
    /// The chance of a critical hit.
    pub crit: f64,
    /// The chance of a natural 1 that misses, which is part of `miss`.
    pub fumble: f64,
    /// Its share of the round's mean, with the `firstHit` and `firstCrit` damage that it carries.
    pub mean: f64,
}

/// The chance that a round is in some situation, and the damage that it can have dealt by then.
#[derive(Clone, Copy)]
struct Reached {
    chance: f64,
    dealt: Bounds,
}

const NEVER: Reached = Reached { chance: 0.0, dealt: Bounds::EMPTY };

type ResultChances = [f64; ATTACK_RESULTS.len()];

/// Follows the chain in floating point.
pub(crate) struct Summariser<'a> {
    round: &'a CheckedRound,
    chain: &'a [Turn],
    estimates: &'a [AttackEstimate],
    hit_damage_bounds: Vec<Vec<Bounds>>,
    /// By attack, and by its roll mode against an AC of 0.
    attack_results: HashMap<(usize, RollMode), ResultChances>,
}

/// Each value of `dist`, with its chance.
pub(crate) fn chances<T: WeightTable>(dist: &Weights<T>) -> Vec<(i64, f64)> {
    dist.entries().map(|(value, weight)| (value, weight.chance(&dist.total))).collect()
}

pub(super) fn unmetered() -> Meter {
    Meter::new(f64::INFINITY, f64::INFINITY, 1.0)
}

impl Reached {
    fn join(&mut self, chance: f64, dealt: Bounds) {
        *self = Self { chance: self.chance + chance, dealt: self.dealt.union(dealt) };
    }
}

impl AttackOdds {
    fn count(&mut self, attack_results: ResultChances, weight: f64) {
        for ((degree, fumble), chance) in ATTACK_RESULTS.into_iter().zip(attack_results) {
            *match degree {
                Degree::Hit => &mut self.hit,
                Degree::Crit => &mut self.crit,
                Degree::Miss | Degree::CriticalMiss => &mut self.miss,
            } += weight * chance;
            self.fumble += if fumble { weight * chance } else { 0.0 };
        }
    }

    /// Dividing by their sum makes a certainty exactly 1.
    fn when_made(self) -> Self {
        let all = self.miss + self.hit + self.crit;
        Self {
            miss: self.miss / all,
            hit: self.hit / all,
            crit: self.crit / all,
            fumble: self.fumble / all,
            ..self
        }
    }
}

impl<'a> Summariser<'a> {
    pub fn new(
        round: &'a CheckedRound,
        chain: &'a [Turn],
        estimates: &'a [AttackEstimate],
    ) -> Self {
        let hit_damage_bounds = round
            .attacks
            .iter()
            .map(|attack| attack.hit_damages.iter().map(HitDamage::bounds).collect());
        Self {
            round,
            chain,
            estimates,
            hit_damage_bounds: hit_damage_bounds.collect(),
            attack_results: HashMap::new(),
        }
    }

    /// About the steps that [`Self::damage`] takes.
    pub fn cost(&self) -> f64 {
        let moves =
            |start: &Start| if let Start::Made { moves, .. } = start { moves.len() } else { 1 };
        let walk: usize = self
            .chain
            .iter()
            .flat_map(|turn| &turn.starts)
            .map(|start| 300 + 30 * moves(start))
            .sum();
        let attack_results: usize =
            self.estimates.iter().map(|estimate| 6_000 + 1_000 * estimate.bonus.len()).sum();
        CHARTED_ACS as f64 * (walk + attack_results) as f64
    }

    fn attack_results(
        &mut self,
        attack: usize,
        roll_mode: RollMode,
        ac: i64,
    ) -> Work<ResultChances> {
        let roll_mode = RollMode { harder_by: roll_mode.harder_by + ac, ..roll_mode };
        if let Some(known) = self.attack_results.get(&(attack, roll_mode)) {
            return Ok(*known);
        }
        let bonus =
            Weights::<Floats>::from_weights(&self.estimates[attack].bonus, 1.0, &unmetered())?;
        let mut attack_results = ResultChances::default();
        for (attack_result, chance) in self.round.attacks[attack]
            .attack_results(self.round.rules, &bonus, roll_mode, 0)?
            .entries()
        {
            attack_results[attack_result as usize] = chance;
        }
        self.attack_results.insert((attack, roll_mode), attack_results);
        Ok(attack_results)
    }

    fn turn(&mut self, turn: &Turn, reached: &mut Vec<Reached>, ac: i64) -> Work<AttackOdds> {
        let estimate = &self.estimates[turn.attack];
        let mut next = vec![NEVER; turn.leads_to];
        let mut odds = AttackOdds::default();
        let mut skipped = 0.0;
        for (start, from) in
            turn.starts.iter().zip(&*reached).filter(|(_, from)| !from.dealt.is_empty())
        {
            let (roll_mode, moves) = match start {
                Start::Skipped { to } => {
                    skipped += from.chance;
                    next[*to].join(from.chance, from.dealt);
                    continue;
                }
                Start::Made { roll_mode, moves } => (*roll_mode, moves),
            };
            let attack_results = self.attack_results(turn.attack, roll_mode, ac)?;
            odds.made += from.chance;
            odds.count(attack_results, from.chance);
            for (attack_result, chance) in
                attack_results.into_iter().enumerate().filter(|attack_result| attack_result.1 > 0.0)
            {
                for &(failed, failure) in &estimate.failures {
                    let way =
                        self.round.attacks[turn.attack].way(moves, attack_result, failed as usize);
                    let chance = from.chance * chance * failure;
                    odds.mean += chance * estimate.means[way.hit_damage];
                    next[way.to].join(
                        chance,
                        from.dealt.plus(self.hit_damage_bounds[turn.attack][way.hit_damage]),
                    );
                }
            }
        }
        *reached = next;
        // An attack that is never made shows how it would go by itself.
        if odds.made == 0.0 {
            let roll_mode = RollMode { mode: self.round.attacks[turn.attack].mode, harder_by: 0 };
            odds.count(self.attack_results(turn.attack, roll_mode, ac)?, 1.0);
        }
        Ok(AttackOdds { made: odds.made / (odds.made + skipped), ..odds.when_made() })
    }

    /// Each attack's odds, and the bounds of all that they deal.
    fn attacks(&mut self, ac: i64) -> Work<(Vec<AttackOdds>, Bounds)> {
        let mut reached = vec![Reached { chance: 1.0, dealt: Bounds::ZERO }];
        let odds =
            self.chain.iter().map(|turn| self.turn(turn, &mut reached, ac)).collect::<Work<_>>()?;
        Ok((odds, reached.iter().fold(Bounds::EMPTY, |all, end| all.union(end.dealt))))
    }

    /// `total` is given the bounds of the round's damage.
    pub fn damage(
        mut self,
        saves: &[SaveEstimate],
        total: impl FnOnce(Bounds) -> Work<Distribution>,
    ) -> Work<Damage> {
        let round = self.round;
        let (attacks, mut bounds) = self.attacks(round.ac)?;
        let mut by_saves = 0.0;
        for (save, estimate) in round.saves.iter().zip(saves) {
            let mut dealt = Bounds::EMPTY;
            for &(portion, chance) in &estimate.portions {
                by_saves += chance * estimate.means[portion as usize];
                dealt = dealt.union(save.hit_damages[portion as usize].bounds());
            }
            bounds = bounds.plus(dealt);
        }
        let lowest = (round.ac - CHARTED_ACS / 2).max(round.ac.min(1));
        let mut by_ac = Vec::new();
        for ac in lowest..lowest + CHARTED_ACS {
            by_ac.push((
                ac,
                self.attacks(ac)?.0.iter().map(|odds| odds.mean).sum::<f64>() + by_saves,
            ));
        }
        Ok(Damage { total: total(bounds)?, attacks, hp: round.hp, by_ac, hints: Vec::new() })
    }
}
