//! The plain-words reading of a checked roll.

use super::pool::{Faces, Pool, Selection, Trigger};
use super::rule_words::{self, claim};
use super::tree::{Factor, Kind, Node};
use crate::notation::{Explosion, Function, Order, Relation, Rounding, Test};

pub(super) fn steps(node: &Node) -> String {
    match &node.kind {
        Kind::Number(number) => number.to_string(),
        Kind::Decimal(decimal) => decimal.to_string(),
        Kind::Pool(pool) => pool_steps(pool),
        Kind::Group(group) => {
            let run = |(member, times)| match times {
                1 => thing(member),
                _ => format!("{} rolls of {}", amount(times as i64), thing(member)),
            };
            format!(
                "each of {}{}",
                joined(group.runs().map(run).collect(), "and"),
                selection_steps(&group.selection)
            )
        }
        Kind::Computed(computed) => rule_words::computed(computed),
        Kind::Logic(..) | Kind::Call(Function::Not, _) => {
            format!("1 if {}, and otherwise 0", claim(node))
        }
        Kind::If(three) => format!(
            "{} if {}, and otherwise {}",
            thing(&three[1]),
            claim(&three[0]),
            thing(&three[2])
        ),
        Kind::Fact(fact, operands) => rule_words::fact(fact, operands),
        Kind::Let(lets, body) => rule_words::scoped(lets, body),
        Kind::Local(local) if local.name.is_empty() => "the total".to_owned(),
        Kind::Local(local) => local.name.to_string(),
        Kind::Cases(cases) => steps(&cases.total),
        Kind::Sum(terms) => {
            let mut text = String::new();
            for (index, term) in terms.iter().enumerate() {
                text += &match (index, term.negative) {
                    (0, false) if !matches!(term.node.kind, Kind::Compare(..)) => steps(&term.node),
                    (0, false) => thing(&term.node),
                    (0, true) => format!("minus {}", thing(&term.node)),
                    (_, false) => format!(", add {}", thing(&term.node)),
                    (_, true) => format!(", subtract {}", thing(&term.node)),
                };
                if let Some(label) = &term.label {
                    text += &format!(" [{label}]");
                }
            }
            text
        }
        Kind::Product(first, factors) => factors.iter().fold(steps(first), |text, factor| {
            text + &match factor {
                Factor::Times(node) => format!(", multiply by {}", thing(node)),
                Factor::Over(node, rounding) => {
                    format!(", divide by {}{}", thing(node), rounding_words(*rounding))
                }
                Factor::Remainder(node) => {
                    format!(", take the remainder after dividing by {}", thing(node))
                }
                Factor::Scale(by, rounding) => {
                    format!(", multiply by {by}{}", rounding_words(*rounding))
                }
            }
        }),
        Kind::Call(Function::Min, members) => format!("the lowest of {}", listed(members)),
        Kind::Call(Function::Max, members) => format!("the highest of {}", listed(members)),
        Kind::Call(Function::Abs, members) => format!("{} without its sign", listed(members)),
        Kind::Rounded(rounding, inner) if inner.is_fraction => {
            format!("{},{} at the end", steps(inner), rounding_words(Some(*rounding)))
        }
        Kind::Rounded(_, inner) => steps(inner),
        Kind::Compare(left, relation, right) => {
            let left =
                if matches!(left.kind, Kind::Compare(..)) { thing(left) } else { steps(left) };
            format!("{left}; succeed if the total is {}", related(*relation, &thing(right)))
        }
    }
}

/// `node` as a noun: in brackets if it takes more than one step.
pub(super) fn thing(node: &Node) -> String {
    let text = steps(node);
    let is_short = match &node.kind {
        Kind::Number(_) | Kind::Decimal(_) | Kind::Local(_) => true,
        Kind::Compare(..) if node.is_rule() => return format!("(1 if {})", claim(node)),
        Kind::Pool(_) => !text.contains(','),
        _ => false,
    };
    if is_short { text } else { format!("({text})") }
}

pub(super) fn listed(members: &[Node]) -> String {
    joined(members.iter().map(thing).collect(), "and")
}

pub(super) fn joined(mut items: Vec<String>, conjunction: &str) -> String {
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

pub(super) fn amount(number: i64) -> String {
    const SMALL: [&str; 11] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    usize::try_from(number)
        .ok()
        .and_then(|index| SMALL.get(index))
        .map_or_else(|| number.to_string(), |word| (*word).to_owned())
}

fn rounding_words(rounding: Option<Rounding>) -> &'static str {
    match rounding {
        None => "",
        Some(Rounding::Down) => " rounding down",
        Some(Rounding::Up) => " rounding up",
        Some(Rounding::Nearest) => " rounding to the nearest",
    }
}

pub(super) fn related(relation: Relation, to: &str) -> String {
    match relation {
        Relation::Less => format!("under {to}"),
        Relation::AtMost => format!("{to} or less"),
        Relation::Equal => to.to_owned(),
        Relation::AtLeast => format!("{to} or more"),
        Relation::Greater => format!("over {to}"),
        Relation::NotEqual => format!("not {to}"),
    }
}

impl Test {
    /// Such as "8 or more".
    pub fn words(self) -> String {
        self.words_with(&self.number.to_string())
    }

    /// The same, with its number spelled another way.
    pub fn words_with(self, number: &str) -> String {
        related(self.relation, number)
    }
}

fn any_of(tests: &[Test]) -> String {
    joined(tests.iter().map(|test| test.words()).collect(), "or")
}

fn trigger_words(trigger: &Trigger, end_face: &str) -> String {
    let tests = trigger.tests.iter().map(|test| test.words());
    joined(tests.chain(trigger.end_face.then(|| end_face.to_owned())).collect(), "or")
}

pub(super) fn explosion_words(explosion: Explosion) -> &'static str {
    match explosion {
        Explosion::Chain => "into an extra die",
        Explosion::Once => "into one extra die at most",
        Explosion::Compound => "adding into the same die",
        Explosion::Penetrate => "adding one less into the same die",
    }
}

fn pool_steps(pool: &Pool) -> String {
    let single = pool.count.kind == Kind::Number(1);
    let dice = if single { "die" } else { "dice" };
    let count =
        if let Kind::Number(count) = pool.count.kind { amount(count) } else { thing(&pool.count) };
    let mut text = match &pool.faces {
        Faces::Sides(Node { kind: Kind::Number(sides), .. }) => format!("{count} d{sides}"),
        Faces::Sides(size) => format!("{count} {dice} with {} faces", thing(size)),
        Faces::Percent => format!("{count} d100"),
        Faces::Fate => format!("{count} Fate {dice}"),
        Faces::Listed(_) => {
            format!("{count} {dice} with the faces {}", pool.faces.text().trim_start_matches('d'))
        }
    };
    if let Some(reroll) = &pool.reroll {
        let often = if reroll.once { "once" } else { "every time" };
        text +=
            &format!(", reroll {often} on {}", trigger_words(&reroll.trigger, "the lowest face"));
    }
    if let Some((explosion, trigger)) = &pool.explode {
        let how = explosion_words(*explosion);
        text += &format!(", explode on {} {how}", trigger_words(trigger, "the highest face"));
    }
    for (side, clamp) in [("least", pool.at_least), ("most", pool.at_most)] {
        if let Some(number) = clamp {
            text += &format!(", treat each as at {side} {number}");
        }
    }
    text += &selection_steps(&pool.selection);
    for (mark, tests) in [("crit", &pool.crits), ("fumble", &pool.fumbles)] {
        if !tests.is_empty() {
            text += &format!(", mark {} as a {mark}", any_of(tests));
        }
    }
    if let Some(order) = pool.order {
        text += if order == Order::Ascending {
            ", show the lowest first"
        } else {
            ", show the highest first"
        };
    }
    text
}

fn selection_steps(selection: &Selection) -> String {
    let mut text = String::new();
    for narrow in &selection.narrows {
        let verb = if narrow.keep { "keep" } else { "drop" };
        text += &format!(", {verb} the {}", if narrow.highest { "highest" } else { "lowest" });
        if narrow.amount != 1 {
            text += &format!(
                " {}",
                if narrow.amount == 0 { "0".to_owned() } else { amount(narrow.amount) }
            );
        }
    }
    if let Some(count) = &selection.count {
        text += &format!(", count those that show {}", any_of(&count.successes));
        if !count.failures.is_empty() {
            text += &format!(", less those that show {}", any_of(&count.failures));
        }
    }
    text
}
