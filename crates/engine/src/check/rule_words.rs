//! The plain-words reading of `let`s, conditions, facts, rolled modifiers and outcomes.

use super::computed::Computed;
use super::facts::Fact;
use super::rule_tree::{Cases, Let, When};
use super::tree::{Kind, Node};
use super::words::{amount, explosion_words, joined, listed, related, steps, thing};
use crate::notation::{Action, Function};

/// What rolling `node` does, as whole sentences.
pub(super) fn sentences(node: &Node, label: Option<&str>) -> String {
    let said_of = |total: &Node| {
        let label = label.map(|label| format!(" ({label})")).unwrap_or_default();
        match total.kind {
            Kind::Logic(..) | Kind::Call(Function::Not, _) => {
                format!("Succeed if {}{label}.", claim(total))
            }
            _ => format!("{} {}{label}.", verb(total), steps(total)),
        }
    };
    match &node.kind {
        Kind::Let(lets, body) => {
            lets.iter().map(|each| let_sentence(each) + " ").collect::<String>()
                + &sentences(body, label)
        }
        Kind::Cases(cases) => format!("{} {}", said_of(&cases.total), outcomes(cases)),
        _ => said_of(node),
    }
}

fn verb(node: &Node) -> &'static str {
    if node.has_dice() && !node.is_rule() { "Roll" } else { "Take" }
}

pub(super) fn let_sentence(each: &Let) -> String {
    if each.node.is_condition() {
        return format!("Let {} be whether {}.", each.name, claim(&each.node));
    }
    format!("{} {}, and call it {}.", verb(&each.node), steps(&each.node), each.name)
}

/// A roll with `let`s of its own, within another.
pub(super) fn scoped(lets: &[std::sync::Arc<Let>], body: &Node) -> String {
    let named = lets.iter().map(|each| format!("{} is {}", each.name, thing(&each.node)));
    format!("{}, where {}", steps(body), joined(named.collect(), "and"))
}

/// A condition as a clause, such as "hope is over fear".
pub(super) fn claim(node: &Node) -> String {
    match &node.kind {
        Kind::Compare(left, relation, right) => {
            format!("{} is {}", noun(left), related(*relation, &noun(right)))
        }
        Kind::Logic(junction, tests) => {
            let clause = |test: &Node| {
                if matches!(test.kind, Kind::Logic(..)) {
                    format!("({})", claim(test))
                } else {
                    claim(test)
                }
            };
            tests.iter().map(clause).collect::<Vec<_>>().join(&format!(" {} ", junction.word()))
        }
        Kind::Call(Function::Not, only) => {
            format!("it is not so that ({})", only.iter().map(claim).collect::<String>())
        }
        _ if node.is_condition() => format!("{} holds", thing(node)),
        _ => format!("{} is not 0", noun(node)),
    }
}

/// Like [`thing`], where a fact needs no brackets.
fn noun(node: &Node) -> String {
    if matches!(node.kind, Kind::Fact(..)) { steps(node) } else { thing(node) }
}

pub(super) fn fact(fact: &Fact, operands: &[Node]) -> String {
    let (pools, number) = fact.split(operands);
    let nth_pool = |index: usize| pools.get(index).map(thing).unwrap_or_default();
    let pool = nth_pool(0);
    let count =
        number.map(
            |node| if let Kind::Number(number) = node.kind { amount(number) } else { thing(node) },
        );
    let count = count.unwrap_or_default();
    let end = if *fact == Fact::Highest { "highest" } else { "lowest" };
    match (fact, pools) {
        (Fact::Count, [Node { kind: Kind::Fact(Fact::Where(_), _), .. }]) => {
            format!("the number of {}", steps(&pools[0]).trim_start_matches("the "))
        }
        (Fact::Count, _) => format!("the number of dice in {pool}"),
        (Fact::Symbol(symbol), _) => format!("the number of “{symbol}” on {pool}"),
        (Fact::Highest | Fact::Lowest, _) if count == "one" => format!("the {end} die of {pool}"),
        (Fact::Highest | Fact::Lowest, _) => format!("the sum of the {end} {count} of {pool}"),
        (Fact::Nth, _) => format!("die number {count} from the top of {pool}"),
        (Fact::Matches, _) => format!("the size of the largest set in {pool}"),
        (Fact::Matched, _) => format!("the face of the largest set in {pool}"),
        (Fact::Sets, _) => format!("the number of faces that {count} or more dice show in {pool}"),
        (Fact::Straight, _) => format!("the length of the longest run in {pool}"),
        (Fact::Wins, _) => format!("the number of pairs that {pool} wins against {}", nth_pool(1)),
        (Fact::Union, _) => format!("all the dice of {}", listed(pools)),
        (Fact::Where(relation), _) => {
            format!(
                "the dice in {pool} that show {}",
                related(*relation, &number.map(thing).unwrap_or_default())
            )
        }
        (Fact::Without, _) => format!("the dice in {pool} that {} does not cancel", nth_pool(1)),
    }
}

pub(super) fn computed(computed: &Computed) -> String {
    let stage = |action: &Action| match action {
        Action::Reroll { .. } => 0,
        Action::Explode(..) => 1,
        Action::AtLeast(_) | Action::AtMost(_) => 2,
        Action::Narrow(_) => 3,
        Action::Success(_) | Action::Failure(_) | Action::Fumble(_) => 4,
    };
    let in_order = (0..5).flat_map(|each| {
        computed.modifiers.iter().filter(move |(action, _)| stage(action) == each)
    });
    in_order.fold(steps(&computed.bare), |text, (action, argument)| {
        format!("{text}, {}", modifier(*action, argument.as_ref()))
    })
}

fn modifier(action: Action, argument: Option<&Node>) -> String {
    let number = |written: i64| argument.map_or_else(|| written.to_string(), thing);
    let on = |end: &str| {
        action
            .test()
            .map_or_else(|| format!("the {end} face"), |test| test.words_with(&number(test.number)))
    };
    match action {
        Action::Reroll { once: true, .. } => format!("reroll once on {}", on("lowest")),
        Action::Reroll { once: false, .. } => format!("reroll every time on {}", on("lowest")),
        Action::Explode(explosion, _) => {
            format!("explode on {} {}", on("highest"), explosion_words(explosion))
        }
        Action::AtLeast(least) => format!("treat each as at least {}", number(least)),
        Action::AtMost(most) => format!("treat each as at most {}", number(most)),
        Action::Narrow(narrow) => {
            let verb = if narrow.keep { "keep" } else { "drop" };
            format!(
                "{verb} the {} {}",
                if narrow.highest { "highest" } else { "lowest" },
                number(narrow.amount)
            )
        }
        Action::Success(_) => format!("count those that show {}", on("")),
        Action::Failure(_) => format!("less those that show {}", on("")),
        Action::Fumble(_) => format!("mark {} as a fumble", on("")),
    }
}

fn outcomes(cases: &Cases) -> String {
    let clauses = cases.cases.iter().map(|case| {
        let words = cases.outcomes.get(case.outcome).map_or("", String::as_str);
        match &case.when {
            When::Between(None, None) => format!("otherwise “{words}”"),
            When::Between(Some(low), None) => format!("“{words}” on {low} or more"),
            When::Between(None, Some(high)) => format!("“{words}” on {high} or less"),
            When::Between(Some(low), Some(high)) if low == high => format!("“{words}” on {low}"),
            When::Between(Some(low), Some(high)) => format!("“{words}” on {low} to {high}"),
            When::Holds(condition) => format!("“{words}” if {}", claim(condition)),
        }
    });
    format!("The outcome is the first that fits: {}.", clauses.collect::<Vec<_>>().join("; "))
}
