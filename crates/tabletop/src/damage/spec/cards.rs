//! A line that rolls to hit and then for damage, as the attacks of a round.

use astragal_engine::{Line, Node, NodeKind, Pool, Relation, Roll, Term, Test};

use super::choices::{Mode, When};
use super::plan::{AttackPlan, DamagePlan, PartPlan, Typed};
use crate::play::{Role, roles};

/// What the written d20 of a roll to hit says of how it is thrown.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct D20 {
    pub mode: Mode,
    pub lucky: bool,
    pub crit_on: Option<i64>,
}

/// `None` for a d20 that a round cannot throw.
fn of_d20(pool: &Pool) -> Option<D20> {
    let is_changed = pool.explode.is_some() || pool.at_least.is_some() || pool.at_most.is_some();
    if is_changed || !pool.is_d20() || !pool.is_one_die() || pool.selection.count.is_some() {
        return None;
    }
    let keeps_highest = match pool.selection.narrows.as_slice() {
        [] => true,
        [only] => only.keep == only.highest,
        _ => return None,
    };
    let mode = match (pool.count.fixed()?, keeps_highest) {
        (1, _) => Mode::Normal,
        (2, true) => Mode::Advantage,
        (2, false) => Mode::Disadvantage,
        (3, true) => Mode::Elven,
        _ => return None,
    };
    let passing = |tests: &[Test]| -> Vec<i64> {
        (1..=20).filter(|&face| tests.iter().any(|test| test.passes(face))).collect()
    };
    if let Some(reroll) = &pool.reroll {
        let mut faces = passing(&reroll.trigger.tests);
        faces.extend((reroll.trigger.end_face && faces.is_empty()).then_some(1));
        (reroll.once && faces == [1]).then_some(())?;
    }
    // A round crits on every face from one up to 20.
    let crits = passing(&pool.crits);
    let crit_on = crits.first().copied().filter(|lowest| *lowest < 20);
    let is_run = crit_on.is_none_or(|lowest| lowest > 1 && crits.len() as i64 == 21 - lowest);
    is_run.then_some(D20 { mode, lucky: pool.reroll.is_some(), crit_on })
}

impl D20 {
    /// The d20 of a roll to hit, and what is added to it. Its own target gives way to the round's.
    pub fn apart_from_bonus(node: &Node) -> Option<(Self, Node)> {
        let total = if let NodeKind::Compare(total, Relation::AtLeast, _) = &node.kind {
            total
        } else {
            node
        };
        let mut terms = total.flat_terms();
        let is_d20 = |term: &Term| {
            !term.negative && matches!(&term.node.kind, NodeKind::Pool(pool) if pool.is_d20())
        };
        let NodeKind::Pool(d20) = terms.remove(terms.iter().position(is_d20)?).node.kind else {
            return None;
        };
        let bonus = Node::sum(terms).ok().filter(|bonus| !bonus.any_pool(&Pool::is_d20))?;
        Some((of_d20(&d20)?, bonus))
    }
}

fn to_hit(node: &Node) -> Option<AttackPlan> {
    let (D20 { mode, lucky, crit_on }, bonus) = D20::apart_from_bonus(node)?;
    Some(AttackPlan {
        bonus: bonus.fixed().map_or_else(|| bonus.text().into(), Typed::from),
        mode,
        lucky,
        crit_on: Typed::given(crit_on),
        ..AttackPlan::default()
    })
}

fn parts_of(roll: &Roll) -> Option<Vec<PartPlan>> {
    let (plain, on_crit) = roll.apart_on_crit().ok()?;
    let part = |(terms, when): (Vec<Term>, _)| {
        Some(PartPlan { roll: Node::sum(terms).ok()?.text().into(), when, ..PartPlan::default() })
    };
    [(plain, None), (on_crit, Some(When::Crit))]
        .into_iter()
        .filter(|(terms, _)| !terms.is_empty())
        .map(part)
        .collect()
}

impl AttackPlan {
    /// `None` unless every roll of `line` is to hit, or is the damage of one that is.
    pub fn of_line(line: &Line) -> Option<Vec<Self>> {
        let roles = roles(line);
        let parts = line.parts();
        let mut attacks: Vec<Self> = Vec::new();
        for index in line.part_order() {
            let roll = &parts[index].roll;
            match roles[index] {
                Role::ToHit => attacks
                    .push(Self { damage: DamagePlan { parts: Vec::new() }, ..to_hit(&roll.node)? }),
                Role::Damage if parts[index].times == 1 => {
                    attacks.last_mut()?.damage.parts.extend(parts_of(roll)?)
                }
                _ => return None,
            }
        }
        let counted = |same: &[Self]| {
            let count = if same.len() == 1 { Typed::default() } else { same.len().into() };
            (!same[0].damage.parts.is_empty()).then(|| Self { count, ..same[0].clone() })
        };
        attacks.chunk_by(|a, b| a == b).map(counted).collect()
    }
}
