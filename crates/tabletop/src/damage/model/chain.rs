//! How each attack of a round leads to the next. It holds no chances, so every method and every AC follows the same chain.

use std::collections::HashMap;

use astragal_engine::{Result, limits};

use super::round::{Attack, Buffs, CheckedRound};
use crate::combat::Degree;
use crate::damage::solve::ATTACK_RESULTS;
use crate::damage::spec::{Lasts, Mode, Trigger};

const MOST_MOVES: usize = 100_000;

/// All that an attack needs to know of those before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Situation {
    /// For each of [`Trigger::ALL`], whether it has come up, if that still matters.
    seen: [bool; 3],
    next: Buffs,
    round: Buffs,
    is_over: bool,
}

/// How one attack roll is made.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RollMode {
    pub mode: Mode,
    /// What it needs beyond the target's AC.
    pub harder_by: i64,
}

/// One way for an attack to go.
pub(crate) struct Move {
    pub hit_damage: usize,
    /// The situation of the next turn.
    pub to: usize,
}

/// What comes of one situation.
pub(crate) enum Start {
    Skipped { to: usize },
    Made { roll_mode: RollMode, moves: Vec<Move> },
}

/// One attack that may be made. The first turn has one situation, and the last leads to one.
pub(crate) struct Turn {
    pub attack: usize,
    pub starts: Vec<Start>,
    pub leads_to: usize,
}

impl Buffs {
    /// Advantage does not stack, and only the best change of AC counts.
    fn and(self, other: Self) -> Self {
        Self {
            advantage: self.advantage || other.advantage,
            ac_change: self.ac_change.into_iter().chain(other.ac_change).min(),
        }
    }
}

impl Attack {
    /// The one of its `moves` that these throws make. `failed` has a bit for each of [`Attack::dcs`].
    pub fn way<'a>(&self, moves: &'a [Move], attack_result: usize, failed: usize) -> &'a Move {
        &moves[(attack_result << self.dcs().count()) + failed]
    }

    fn depends_on(&self, trigger: Trigger) -> bool {
        self.only_after == Some(trigger)
            || (trigger == Trigger::Hit && self.first_hit.is_some())
            || (trigger == Trigger::Crit && self.first_crit.is_some())
    }
}

impl Situation {
    fn has_seen(self, trigger: Trigger) -> bool {
        self.seen[trigger as usize]
    }

    fn roll_mode(self, attack: &Attack, steps: usize) -> RollMode {
        let buffs = self.next.and(self.round);
        let mode = match attack.mode {
            Mode::Normal if buffs.advantage => Mode::Advantage,
            Mode::Disadvantage if buffs.advantage => Mode::Normal,
            mode => mode,
        };
        RollMode { mode, harder_by: buffs.ac_change.unwrap_or(0) - attack.step * steps as i64 }
    }

    fn after(mut self, attack: &Attack, degree: Degree, mut failed: usize) -> Self {
        self.next = Buffs::default();
        for trigger in Trigger::ALL {
            self.seen[trigger as usize] |= degree.sets_off(trigger);
        }
        for effect in &attack.after {
            let lands = effect.unless_save.is_none() || failed & 1 == 1;
            failed >>= usize::from(effect.unless_save.is_some());
            if lands && degree.sets_off(effect.on) {
                let buffs =
                    if effect.lasts == Lasts::Next { &mut self.next } else { &mut self.round };
                *buffs = buffs.and(effect.gives);
            }
        }
        self
    }

    /// Without what makes no difference to `remaining`, so that like situations are one.
    fn as_seen_by(self, remaining: &[Attack], matters: [bool; 3]) -> Self {
        if self.is_over || remaining.is_empty() {
            return Self { is_over: true, ..Self::default() };
        }
        let seen = [0, 1, 2].map(|trigger| self.seen[trigger] && matters[trigger]);
        Self { seen, next: self.next.and(self.round), ..self }
    }
}

impl CheckedRound {
    pub(crate) fn chain(&self) -> Result<Vec<Turn>> {
        let mut turns = Vec::new();
        let mut situations = vec![Situation::default()];
        let mut move_count = 0;
        for (index, attack) in self.attacks.iter().enumerate() {
            for nth in 0..attack.count {
                move_count += (situations.len() * ATTACK_RESULTS.len()) << attack.dcs().count();
                if move_count > MOST_MOVES {
                    return Err(limits::past(
                        "These attacks depend on each other in too many ways. Use fewer effects, or fewer sizes of change to the AC.",
                    ));
                }
                let (turn, reached) = self.turn(index, nth, &situations);
                turns.push(turn);
                situations = reached;
            }
        }
        Ok(turns)
    }

    fn turn(&self, index: usize, nth: usize, situations: &[Situation]) -> (Turn, Vec<Situation>) {
        let attack = &self.attacks[index];
        let remaining = &self.attacks[index + usize::from(nth + 1 == attack.count)..];
        let matters =
            Trigger::ALL.map(|trigger| remaining.iter().any(|later| later.depends_on(trigger)));
        let mut reached = Vec::new();
        let mut places = HashMap::new();
        let mut path = |situation: Situation| {
            let situation = situation.as_seen_by(remaining, matters);
            *places.entry(situation).or_insert_with(|| {
                reached.push(situation);
                reached.len() - 1
            })
        };
        let mut starts = Vec::new();
        for &from in situations {
            if from.is_over || attack.only_after.is_some_and(|trigger| !from.has_seen(trigger)) {
                starts.push(Start::Skipped { to: path(from) });
                continue;
            }
            let mut moves = Vec::new();
            for (degree, fumble) in ATTACK_RESULTS {
                let hit_damage = attack.hit_damage(
                    degree,
                    from.has_seen(Trigger::Hit),
                    from.has_seen(Trigger::Crit),
                );
                let is_over = fumble && self.fumble_ends_round;
                for failed in 0..1 << attack.dcs().count() {
                    let to = path(Situation { is_over, ..from.after(attack, degree, failed) });
                    moves.push(Move { hit_damage, to });
                }
            }
            let roll_mode = from.roll_mode(attack, nth.min(self.rules.most_steps()));
            starts.push(Start::Made { roll_mode, moves });
        }
        (Turn { attack: index, starts, leads_to: reached.len() }, reached)
    }
}
