//! Checks a [`Plan`]: its numbers, its rolls and its limits.

use super::blow::Blow;
use super::parts::{self, Part, type_key};
use super::place::{Checked, Dealer, Place};
use super::plan::{
    AttackPlan, DamagePlan, DefenceKind, Fumble, MOST_LISTED, OnSuccess, Plan, SavePlan,
    TargetPlan, Typed, When, typed_number,
};
use super::round::{Attack, Round, Save};
use super::rules::{Defence, Degree, Portion, Rules};
use crate::check::{Bounds, Lookup, Node, Roll, Term};
use crate::notation::{Error, ErrorKind, Result, fold, limits};

/// For ACs, DCs and defences.
pub(super) const MOST_NUMBER: i64 = 1_000_000;
const MOST_TERMS: f64 = 50_000.0;

/// The target's defence against one type.
struct Guard {
    kind: String,
    defence: Defence,
    is_needed: bool,
}

struct Checker<'a> {
    rules: Rules,
    names: Lookup<'a>,
    guards: Vec<Guard>,
    /// The checked nodes made so far.
    nodes: f64,
}

fn missing<T>(place: Place, message: &str) -> Checked<T> {
    place.blame(Err(Error::new(ErrorKind::Incomplete, message)))
}

fn too_many<T>(place: Place) -> Checked<T> {
    place.blame(Err(limits::past("A round can have 100 attacks and saves at most.")))
}

impl Typed {
    /// `what` names the field in a player's words.
    fn number(&self, place: Place, what: &str, least: i64, most: i64) -> Checked<Option<i64>> {
        let kind = match typed_number(&self.0) {
            _ if self.is_blank() => return Ok(None),
            Some(number) if (least..=most).contains(&number) => return Ok(Some(number)),
            Some(_) => ErrorKind::Limit,
            None => ErrorKind::Value,
        };
        let message = format!("{what} must be a whole number from {least} to {most}.");
        place.blame(Err(Error::new(kind, message)))
    }

    /// The lowest natural roll that crits, given as `19` or as `19-20`.
    fn threat_range(&self, place: Place) -> Checked<Option<i64>> {
        let range = self.0.split_once(|c| fold(c) == Some('-'));
        let start = range
            .filter(|(_, end)| typed_number(end) == Some(20))
            .and_then(|(start, _)| typed_number(start));
        start.map_or_else(|| self.clone(), Self::from).number(place, "The lowest crit", 2, 20)
    }

    fn bonus(&self, place: Place, names: Lookup<'_>) -> Checked<Node> {
        if self.is_blank() {
            return Ok(Node::number(0));
        }
        if self.iterative_bonuses().is_some() {
            let advice = match place {
                Place::SaveBonus => "This would divide. Give the save one bonus.",
                _ => "This would divide. Give each attack its own bonus.",
            };
            return place.blame(Err(Error::new(ErrorKind::Value, advice)));
        }
        Ok(place.blame(Roll::parse_with(&self.0, names))?.tree())
    }
}

impl Plan {
    pub fn check(&self, names: Lookup<'_>) -> Checked<Round> {
        if self.attacks.len() + self.saves.len() > MOST_LISTED {
            return too_many(if self.saves.is_empty() { Place::Attacks } else { Place::Saves });
        }
        let ac = match self.target.ac.number(Place::Ac, "The AC", -MOST_NUMBER, MOST_NUMBER)? {
            None if !self.attacks.is_empty() => return missing(Place::Ac, "Give the target's AC."),
            ac => ac.unwrap_or(10),
        };
        let guards = self.target.guards()?;
        let mut checker = Checker { rules: self.rules, names, guards, nodes: 0.0 };
        let first_hit = checker.first_hit(&self.first_hit)?;

        let mut attacks = Vec::new();
        let mut rolls = self.saves.len();
        for (index, plan) in self.attacks.iter().enumerate() {
            let attack = checker.attack(index, plan, &first_hit)?;
            rolls += attack.count;
            if rolls > MOST_LISTED {
                return too_many(Place::Count(index));
            }
            attacks.push(attack);
        }

        let save_bonus = self.target.save.bonus(Place::SaveBonus, names)?;
        let hp = self.target.hp.number(Place::HitPoints, "Hit points", 1, limits::VALUE)?;
        let saves = self.saves.iter().enumerate();
        let saves = saves.map(|(index, plan)| checker.save(index, plan, &save_bonus));
        let saves = saves.collect::<Checked<_>>()?;
        let idle = checker.guards.into_iter().filter(|guard| !guard.is_needed);
        let round = Round {
            rules: self.rules,
            ac,
            hp,
            attacks,
            saves,
            fumble_ends_round: self.fumble == Fumble::EndRound,
            idle_defences: idle.map(|guard| guard.kind).collect(),
        };
        let most = round.each_roll().fold(Bounds::ZERO, |sum, (_, blows)| {
            sum.plus(blows.iter().fold(Bounds::ZERO, |all, blow| all.union(blow.bounds())))
        });
        Place::Round.blame(most.checked())?;
        Ok(round)
    }
}

impl TargetPlan {
    fn guards(&self) -> Checked<Vec<Guard>> {
        let mut guards: Vec<Guard> = Vec::new();
        for (&defence_kind, defended) in &self.defences {
            let entries = defended.entries();
            let place = Place::Defence(defence_kind);
            if entries.len() > MOST_LISTED {
                return place.blame(Err(limits::past("A defence can name 100 types at most.")));
            }
            for (index, (kind, amount)) in entries.into_iter().enumerate() {
                let amount_place = Place::DefenceAmount(defence_kind, index);
                let amount = match amount {
                    Some(amount) => amount.number(amount_place, "Each amount", 0, MOST_NUMBER)?,
                    None => Some(0),
                };
                let Some(amount) = amount else {
                    return missing(place, "Give each type a number, like `fire 5`.");
                };
                let kind = type_key(kind);
                let at = guards.iter().position(|guard| guard.kind == kind).unwrap_or(guards.len());
                if at == guards.len() {
                    guards.push(Guard { kind, defence: Defence::default(), is_needed: false });
                }
                let defence = &mut guards[at].defence;
                match defence_kind {
                    DefenceKind::Immune => defence.immune = true,
                    DefenceKind::Resist => defence.resist = true,
                    DefenceKind::Vulnerable => defence.vulnerable = true,
                    DefenceKind::Weakness => defence.weakness = amount,
                    DefenceKind::Reduce => defence.reduce = amount,
                }
            }
        }
        Ok(guards)
    }
}

impl Checker<'_> {
    fn first_hit(&self, plan: &DamagePlan) -> Checked<Vec<Part>> {
        if plan.plain().is_some_and(Typed::is_blank) {
            return Ok(Vec::new());
        }
        let usual = if self.rules.multiplies_first_hit() { When::Hit } else { When::Unmultiplied };
        parts::read(plan, Dealer::FirstHit, usual, self.names)
    }

    fn attack(&mut self, index: usize, plan: &AttackPlan, first_hit: &[Part]) -> Checked<Attack> {
        let dealer = Dealer::Attack(index);
        let bonus = plan.bonus.bonus(Place::Bonus(index), self.names)?;
        let count = plan.count.number(
            Place::Count(index),
            "The number of attacks",
            1,
            MOST_LISTED as i64,
        )?;
        let crit_on = plan.crit_on.threat_range(Place::CritOn(index))?;
        let crit_times =
            plan.crit_times.number(Place::CritTimes(index), "A crit's multiplier", 1, 10)?;
        let own = parts::read(&plan.damage, dealer, When::Hit, self.names)?;
        let mut blows = |parts: &[Part]| -> Checked<Vec<Blow>> {
            let blow = |degree| self.blow(parts, degree, crit_times.unwrap_or(2));
            Place::Damage(dealer).blame(Degree::ALL.into_iter().map(blow).collect())
        };
        let first_blows = (!first_hit.is_empty())
            .then(|| blows(&[own.as_slice(), first_hit].concat()))
            .transpose()?;
        Ok(Attack {
            bonus,
            count: count.unwrap_or(1) as usize,
            mode: plan.mode,
            crit_on: crit_on.unwrap_or(20),
            blows: blows(&own)?,
            first_blows,
        })
    }

    fn save(&mut self, index: usize, plan: &SavePlan, bonus: &Node) -> Checked<Save> {
        let dealer = Dealer::Save(index);
        let Some(dc) = plan.dc.number(Place::Dc(index), "The DC", -MOST_NUMBER, MOST_NUMBER)?
        else {
            return missing(Place::Dc(index), "Give the save's DC.");
        };
        let parts = parts::read(&plan.damage, dealer, When::Hit, self.names)?;
        let full = Place::Damage(dealer).blame(self.blow(&parts, Degree::Hit, 1))?;
        Ok(Save {
            bonus: bonus.clone(),
            dc,
            mode: plan.mode,
            on_success: match plan.on_success {
                OnSuccess::Half => Portion::Half,
                OnSuccess::None => Portion::None,
            },
            blows: Portion::ALL.map(|portion| Blow { portion, least: 0, ..full.clone() }).into(),
        })
    }

    fn blow(&mut self, parts: &[Part], degree: Degree, crit_times: i64) -> Result<Blow> {
        let mut by_type: Vec<(&str, Vec<Term>)> = Vec::new();
        for part in parts {
            let Some(roll) = part.on(degree, self.rules, crit_times).transpose()? else { continue };
            self.nodes += roll.load.nodes;
            if self.nodes > MOST_TERMS {
                return Err(limits::past(
                    "A round's damage can hold 50,000 terms at most, with its hits and crits written out.",
                ));
            }
            match by_type.iter_mut().find(|entry| entry.0 == part.kind) {
                Some(entry) => entry.1.push(Term::plus(roll)),
                None => by_type.push((&part.kind, vec![Term::plus(roll)])),
            }
        }
        // A hit to which no part applies still deals its least damage, and that needs a type.
        if by_type.is_empty() {
            by_type.extend(parts.first().map(|first| (first.kind.as_str(), Vec::new())));
        }
        let mut types = Vec::new();
        for (kind, terms) in by_type {
            let defence = self.guards.iter_mut().find(|guard| guard.kind == kind).map(|guard| {
                guard.is_needed = true;
                guard.defence
            });
            types.push((Node::sum(terms)?, defence.unwrap_or_default()));
        }
        let blow = Blow {
            rules: self.rules,
            types,
            portion: Portion::Full,
            least: self.rules.least_damage(degree),
        };
        blow.load().checked()?;
        Ok(blow)
    }
}
