//! A line as a character sheet has it: `+7, 1d8+6`.

use astragal_engine::{Line, Node, NodeKind, Term};

use super::held::first_throws;
use super::roles::Role;

/// The terms of `node` that throw dice, with no labels, and the sum of the rest.
fn gather(node: &Node, negative: bool, dice: &mut Vec<Term>, number: &mut i64) {
    match (&node.kind, node.fixed()) {
        (_, Some(value)) => *number = number.saturating_add(if negative { -value } else { value }),
        (NodeKind::Sum(terms), _) => terms
            .iter()
            .for_each(|term| gather(&term.node, negative != term.negative, dice, number)),
        _ => dice.push(Term { negative, ..Term::plus(node.clone()) }),
    }
}

fn brief(node: &Node, role: Role) -> Option<String> {
    if let NodeKind::Compare(left, relation, right) = &node.kind {
        let right = brief(right, Role::Other)?;
        return Some(format!("{} {} {right}", brief(left, role)?, relation.symbol()));
    }
    let (mut dice, mut number) = (Vec::new(), 0);
    gather(node, false, &mut dice, &mut number);
    let dice = match Node::sum(dice).ok()?.text().replace(' ', "") {
        none if none == "0" => return Some(number.to_string()),
        d20 if d20 == "1d20" && role == Role::ToHit => return Some(format!("{number:+}")),
        dice => dice,
    };
    Some(if number == 0 { dice } else { format!("{dice}{number:+}") })
}

/// With its names and numbers worked out. A rule has no short form.
pub fn summary(line: &Line) -> Option<String> {
    let parts = first_throws(line);
    if line.parts().iter().any(|part| part.roll.node.is_rule() || part.times > 1) {
        return None;
    }
    let each: Option<Vec<String>> =
        parts.iter().map(|(roll, role)| brief(&roll.node, *role)).collect();
    let each = each?.join(", ");
    match line.part_order().len() / line.parts().len().max(1) {
        _ if !line.is_one_block() => None,
        1 => Some(each),
        times => Some(format!("{times}× {each}")),
    }
}
