//! A line's parts as they are first thrown, with what is for a crit held back.

use astragal_engine::{Line, Node, NodeKind, Result, Roll, Term, says_on_crit, split_on_crit};

use super::roles::roles;

/// A part, with what it throws only on a crit set apart.
pub(super) struct Held {
    pub plain: Roll,
    pub on_crit: Vec<Term>,
    /// Whether it has nothing else.
    pub is_all_held: bool,
}

/// The same with each sum of numbers beside its dice worked out, as the `16/2 - 5` of a score is.
fn worked_out(roll: &Roll) -> Result<Roll> {
    let is_sum = |term: &Term| {
        term.node.cost.nodes > 1.0 && term.node.cost.pools == 0 && term.node.free.is_none()
    };
    let is_bare = |term: &Term| is_sum(term) && !term.node.has_labels();
    let NodeKind::Sum(terms) = &roll.node.total().kind else { return Ok(roll.clone()) };
    if !terms.iter().any(is_bare) || !roll.node.has_dice() {
        return Ok(roll.clone());
    }
    let number = |term: &Term| match term.node.fixed().filter(|_| is_bare(term)) {
        Some(value) => Term { node: Node::number(value), label: term.label.clone(), ..*term },
        None => term.clone(),
    };
    let node = roll.node.map_total(&mut |_| Node::sum(terms.iter().map(number).collect()))?;
    Roll::new(node, roll.comment.clone())
}

fn held_part(roll: &Roll) -> Result<Held> {
    let mut held = Held { plain: roll.clone(), on_crit: Vec::new(), is_all_held: false };
    if !roll.has_crit_terms() {
        return Ok(held);
    }
    let is_whole = roll.comment.as_deref().is_some_and(says_on_crit) && !roll.node.is_rule();
    let plain = roll.node.map_body(&mut |body| {
        let terms = body.clone().into_terms();
        let (plain, on_crit) = if is_whole { (Vec::new(), terms) } else { split_on_crit(terms)? };
        held.on_crit = on_crit;
        held.is_all_held = plain.is_empty();
        Node::sum(plain)
    })?;
    held.plain = Roll::new(plain, roll.comment.clone())?;
    Ok(held)
}

/// A line that is all for a crit is thrown as it stands, since that is why it was asked for.
pub(super) fn held_back(line: &Line) -> Result<Vec<Held>> {
    let parts = line.parts();
    let held: Vec<Held> =
        parts.iter().map(|part| held_part(&worked_out(&part.roll)?)).collect::<Result<_>>()?;
    if !held.iter().all(|each| each.is_all_held) {
        return Ok(held);
    }
    let whole = |roll: &Roll| Held { plain: roll.clone(), on_crit: Vec::new(), is_all_held: false };
    Ok(parts.iter().map(|part| whole(&part.roll)).collect())
}

/// Each part that is thrown at first, as it is thrown then, and what it is for.
pub fn first_throws(line: &Line) -> Vec<(Roll, super::roles::Role)> {
    let held = held_back(line).unwrap_or_default().into_iter().zip(roles(line));
    held.filter(|(each, _)| !each.is_all_held).map(|(each, role)| (each.plain, role)).collect()
}
