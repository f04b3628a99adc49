//! What a card shows of its roll: the number that its player knows, and a few words.

use std::cell::RefCell;

use astragal_engine::{Answer, Ask, Faces, Line, NodeKind, Pool, Relation, Roll, Shape, excerpt};

use super::addends::Addends;
use super::held::first_throws;
use super::roles::{Role, roles};

/// A longer roll is no number to know, and is left to its name.
const LONGEST_NUMBER: usize = 11;
const MOST_NOTED: usize = 2;
/// With this many asks and kinds of dice, no one answer says as much as the size of the whole pool.
const FEWEST_FOR_A_MIXED_POOL: usize = 5;
const MOST_IN_A_MIXED_POOL: usize = 99;
/// A roll with more outcomes than this, and no asks, is taken for a table.
const MOST_BANDS: usize = 5;

#[derive(Debug, Default, PartialEq)]
pub struct CardFace {
    /// Such as `+7`, `55%` or `2d8+3`. It may be empty.
    pub number: String,
    pub note: String,
}

fn sides(pool: &Pool) -> Option<i64> {
    match &pool.faces {
        Faces::Percent => Some(100),
        faces => faces.size()?.fixed(),
    }
}

fn label(roll: &Roll) -> Option<String> {
    let mut words: Vec<String> = match &roll.node.total().kind {
        NodeKind::Sum(terms) => {
            terms.iter().filter_map(|term| term.label.as_deref()).map(excerpt).collect()
        }
        _ => Vec::new(),
    };
    words.dedup();
    if words.len() > MOST_NOTED {
        words.clear();
    }
    words.extend(roll.comment.as_deref().map(excerpt));
    (!words.is_empty()).then(|| words.join(", "))
}

fn amount(roll: &Roll) -> Option<String> {
    Addends::of(roll)?.text().filter(|text| text.chars().count() <= LONGEST_NUMBER)
}

fn d20_modifier(roll: &Roll, role: Role) -> Option<String> {
    let is_one_d20 =
        |addends: &Addends| addends.dice.len() == 1 && addends.are_pools(Pool::is_plain);
    let addends = Addends::of(roll).filter(|addends| {
        role.has_d20() && (role == Role::ToHit && addends.dice.len() == 1 || is_one_d20(addends))
    })?;
    let modifier = addends.modifier.or((role == Role::ToHit).then_some(0))?;
    Some(format!("{modifier:+}"))
}

/// The first answer that is a number worth showing, and what it answers.
fn answered(roll: &Roll, asks: &[Ask]) -> Option<CardFace> {
    let is_percentile = roll.node.total().bounds.high >= 99.0
        || roll.node.any_pool(&|pool| sides(pool) == Some(100));
    if asks.len() >= FEWEST_FOR_A_MIXED_POOL
        && !roll.node.any_pool(&|pool| pool.count.fixed().is_none())
    {
        let dice = dice_in_hand(&Line::of(roll.clone()), MOST_IN_A_MIXED_POOL + 1).len();
        let number = (dice <= MOST_IN_A_MIXED_POOL).then(|| dice.to_string());
        if let Some(number) =
            number.filter(|_| roll.node.cost.pools as usize >= FEWEST_FOR_A_MIXED_POOL)
        {
            return Some(CardFace { number, note: "Dice".to_owned() });
        }
    }
    asks.iter().find_map(|ask| {
        let Answer::Number(answer) = *ask.answer() else { return None };
        let number = match ask.range() {
            Some(range) if *range.start() < 0 => format!("{answer:+}"),
            Some(range) if is_percentile && *range.end() >= 99 => format!("{answer}%"),
            _ if answer == 0 => return None,
            _ => answer.to_string(),
        };
        Some(CardFace { number, note: excerpt(ask.name()) })
    })
}

fn of_one(roll: &Roll, role: Role, asks: &[Ask]) -> CardFace {
    let outcomes = roll.outcome_names().len();
    let test = roll.tested().map(|(_, test)| test);
    let note = match test {
        Some(test) => test.words_with(&test.number.to_string()),
        None if outcomes > MOST_BANDS && asks.is_empty() => format!("{outcomes} results"),
        None => label(roll).unwrap_or_default(),
    };
    let addends = Addends::of(roll);
    let is_plain = addends.as_ref().is_some_and(|addends| addends.are_pools(Pool::is_plain));
    let is_percentile = addends.is_some_and(|addends| {
        addends.modifier.is_none() && addends.are_pools(|pool| sides(pool) == Some(100))
    }) && roll.node.total().bounds.high == 100.0;
    if let Some(test) =
        test.filter(|test| is_plain && is_percentile && test.relation == Relation::AtMost)
    {
        return CardFace { number: format!("{}%", test.number), note: String::new() };
    }
    if let Some(number) = d20_modifier(roll, role) {
        return CardFace { number, note };
    }
    let by_answer = answered(roll, asks).filter(|_| outcomes > 0 || !is_plain);
    by_answer.unwrap_or_else(|| CardFace { number: amount(roll).unwrap_or_default(), note })
}

impl CardFace {
    pub fn of(line: &Line) -> Self {
        let parts = first_throws(line);
        let Some(((first, role), rest)) = parts.split_first() else { return Self::default() };
        let mut face = of_one(first, *role, line.asks());
        let noted = |(roll, _): &(Roll, Role)| {
            let words: Vec<String> = amount(roll).into_iter().chain(label(roll)).collect();
            words.join(" ")
        };
        let (order, roles) = (line.part_order(), roles(line));
        let attacks = order.iter().filter(|&&part| roles.get(part) == Some(&Role::ToHit)).count();
        if attacks > 1 {
            face.note = format!("{attacks} attacks");
        } else if rest.len() > MOST_NOTED || order.len() > roles.len() {
            face.note = format!("{} rolls", order.len());
        } else if !rest.is_empty() {
            let notes = rest.iter().map(noted).filter(|note| !note.is_empty());
            face.note = notes.collect::<Vec<_>>().join(", ");
        }
        Self { number: face.number.replace('-', "−"), note: face.note }
    }
}

/// The first `most` of the dice that `line` picks up, before any is thrown again.
pub fn dice_in_hand(line: &Line, most: usize) -> Vec<Shape> {
    let hand = RefCell::new(Vec::new());
    let take = |pool: &Pool| {
        let shape = match (sides(pool), &pool.faces) {
            (Some(sides), _) => Shape::Sides(sides as u32),
            (_, Faces::Fate) => Shape::Fate,
            _ => Shape::Listed,
        };
        let mut hand = hand.borrow_mut();
        let count = (pool.count.fixed().unwrap_or(1).max(0) as usize).min(most - hand.len());
        hand.extend(std::iter::repeat_n(shape, count));
        hand.len() == most
    };
    line.rolls().any(|roll| roll.node.any_pool(&take));
    hand.into_inner()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_card_shows_the_number_that_its_player_knows() {
        for (text, number, note) in [
            ("d20 + (18/2 - 5) + 3; d8 + 4 slashing", "+7", "1d8+4 slashing"),
            ("d20; d6", "+0", "1d6"),
            ("d20 + 4 + 3; d8 + 4 + 2 slashing + d6[on crit]", "+7", "1d8+6 slashing"),
            ("d20 - (1 + 2) vs 10 + 5", "−3", "15 or more"),
            ("highest(3d6)", "", ""),
            ("d20 + (8/2 - 5) + ?{Proficient|No,0|Yes,2}", "−1", ""),
            ("?{Slot|2 in 1..9}d8 + 3 healing", "2d8+3", "healing"),
            ("d% <= 55", "55%", ""),
            ("2d100 <= 55", "2d100", "55 or less"),
            ("d20 + 5 >= 15", "+5", "15 or more"),
            ("let n = d20; let total = @n + 9 - 2; @total -> 15+: Hit | else: Miss", "+7", ""),
            ("2d6 + ?{Stat|1 in -1..3} -> 6-: Miss | else: Hit", "+1", "Stat"),
            ("d100 -> <= ?{Skill|60 in 1..99}: Pass | else: Fail", "60%", "Skill"),
            ("?{Edge|0 in 0..7}d6cs6 + ?{Dice|8 in 1..24}d6cs6", "8", "Dice"),
            ("highest(pool(?{A|1}d4, ?{B|0}d6, ?{C|2}d8, ?{D|0}d10, ?{E|1}d12))", "4", "Dice"),
            ("d20 + 4; d6; 2#(d20 + 4; d8)", "+4", "3 attacks"),
            ("6#4d6h3", "4d6h3", "6 rolls"),
            ("2d6 piercing + d4 poison", "2d6+1d4", "piercing, poison"),
            ("d6 -> 1: A | 2: B | 3: C | 4: D | 5: E | 6: F", "1d6", "6 results"),
        ] {
            let face = CardFace::of(&Line::parse(text).unwrap());
            assert_eq!((&*face.number, &*face.note), (number, note), "{text}");
        }
    }

    #[test]
    fn a_modifier_is_folded_only_where_it_is_added_to_the_total() {
        let modifier = |text| Addends::of(&Roll::parse(text).unwrap()).map(|own| own.modifier);
        assert_eq!(modifier("d20 + 9 - 5 + 3 - d4"), Some(Some(7)));
        assert_eq!(modifier("10 - (d6 - 2)"), Some(Some(12)));
        assert_eq!(modifier("4d6h3"), Some(None));
        for text in ["(d6 + 2) / 2", "(d4 + 1)d6", "max(d6, 3) + 1"] {
            assert_eq!(modifier(text), None, "{text}");
        }
    }

    #[test]
    fn the_hand_holds_each_die_up_to_a_limit() {
        let hand = |text| dice_in_hand(&Line::parse(text).unwrap(), 4);
        assert_eq!(hand("2d6 + 3; d%"), [6, 6, 100].map(Shape::Sides));
        assert_eq!(hand("1000d8 + d4"), [Shape::Sides(8); 4]);
    }
}
