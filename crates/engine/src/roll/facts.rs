//! What the facts about a pool come to, once its dice lie.

use std::rc::Rc;

use crate::check::Fact;
use crate::notation::Face;

/// A kept die, or a kept member of a group.
#[derive(Clone, Debug)]
pub(super) struct Held {
    pub face: Face,
    /// Which piece of the outcome shows it, and which of that piece's dice it is.
    pub place: (usize, usize),
}

/// Highest first.
pub(super) type Hand = Rc<[Held]>;

pub(super) fn hand(mut dice: Vec<Held>) -> Hand {
    // The earlier of two like dice ranks higher.
    dice.sort_by(|a, b| b.face.cmp(&a.face));
    dice.into()
}

fn sets(dice: &[Held]) -> impl DoubleEndedIterator<Item = &[Held]> {
    dice.chunk_by(|a, b| a.face == b.face)
}

fn longest_straight(dice: &[Held]) -> Vec<Held> {
    let mut distinct = dice.to_vec();
    distinct.dedup_by_key(|die| die.face.number);
    let runs = distinct.chunk_by(|a, b| a.face.number - 1 == b.face.number);
    runs.rev().max_by_key(|run| run.len()).unwrap_or(&[]).to_vec()
}

fn uncancelled(dice: &[Held], cancelling: &[Held]) -> Vec<Held> {
    let mut others = cancelling.iter().peekable();
    let is_left = |die: &&Held| {
        while others.next_if(|other| other.face > die.face).is_some() {}
        others.next_if(|other| other.face == die.face).is_none()
    };
    dice.iter().filter(is_left).cloned().collect()
}

/// The value of `fact`, and the dice that it counted or that make it up.
pub(super) fn read(fact: &Fact, pools: &[Hand], number: i64) -> (i128, Vec<Held>) {
    let pool = |index: usize| pools.get(index).map_or(&[][..], |pool| pool);
    let dice = pool(0);
    let passing =
        |test: &dyn Fn(&Face) -> bool| dice.iter().filter(|die| test(&die.face)).cloned().collect();
    let taken = number.clamp(0, dice.len() as i64) as usize;
    let counted: Vec<Held> = match fact {
        Fact::Count => dice.to_vec(),
        Fact::Symbol(symbol) => passing(&|face| face.symbols.count(symbol) > 0),
        Fact::Highest => dice[..taken].to_vec(),
        Fact::Lowest => dice[dice.len() - taken..].to_vec(),
        Fact::Nth => {
            dice[..taken].last().filter(|_| taken as i64 == number).into_iter().cloned().collect()
        }
        Fact::Matches | Fact::Matched => {
            sets(dice).rev().max_by_key(|set| set.len()).unwrap_or(&[]).to_vec()
        }
        Fact::Sets => {
            sets(dice).filter(|set| set.len() as i64 >= number).flatten().cloned().collect()
        }
        Fact::Straight => longest_straight(dice),
        Fact::Wins => {
            let pairs = dice.iter().zip(pool(1));
            pairs
                .filter(|(own, other)| own.face.number > other.face.number)
                .map(|(own, _)| own.clone())
                .collect()
        }
        Fact::Union => pools.concat(),
        Fact::Where(relation) => passing(&|face| relation.holds(face.number, number)),
        Fact::Without => uncancelled(dice, pool(1)),
    };
    let sum =
        |worth: &dyn Fn(&Face) -> i64| counted.iter().map(|die| i128::from(worth(&die.face))).sum();
    let value = match fact {
        Fact::Count | Fact::Matches | Fact::Straight | Fact::Wins => counted.len() as i128,
        Fact::Symbol(symbol) => sum(&|face| face.symbols.count(symbol)),
        Fact::Matched => counted.first().map_or(0, |die| die.face.number.into()),
        Fact::Sets => sets(&counted).count() as i128,
        _ => sum(&|face| face.number),
    };
    (value, counted)
}
