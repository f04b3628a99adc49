//! A name that is used once is as good as its roll written in place, which has quicker methods.

use std::sync::Arc;

use crate::ir::{Node, NodeKind, Slot};
use crate::odds::budget::{Meter, Work};

/// Names within names would otherwise nest deeper than any text can.
const LARGEST_INLINED: f64 = 100.0;

/// `node` with such names written in place, if it has `let`s.
pub(super) fn single_uses(node: &Node, meter: &Meter) -> Work<Option<Node>> {
    let NodeKind::Let(lets, body) = &node.kind else { return Ok(None) };
    meter.pay(node.cost.nodes * (100.0 + 20.0 * lets.len() as f64))?;
    let mut lets = lets.clone();
    let mut body = Node::clone(body);
    let mut index = 0;
    while let Some(each) = lets.get(index).cloned() {
        let later = lets[index + 1..].iter().map(|later| &later.node).chain([&body]);
        if each.node.cost.nodes > LARGEST_INLINED
            || later.map(|node| uses(node, each.slot)).sum::<usize>() > 1
        {
            index += 1;
            continue;
        }
        lets.remove(index);
        for later in lets[index..].iter_mut().filter(|later| uses(&later.node, each.slot) > 0) {
            replace(&mut Arc::make_mut(later).node, each.slot, &each.node);
        }
        replace(&mut body, each.slot, &each.node);
    }
    if lets.is_empty() {
        return Ok(Some(body));
    }
    Ok(Some(Node { kind: NodeKind::Let(lets, Box::new(body)), ..*node }))
}

fn may_use(node: &Node, slot: Slot) -> bool {
    node.free.is_some_and(|lowest| lowest <= slot)
}

fn uses(node: &Node, slot: Slot) -> usize {
    match &node.kind {
        _ if !may_use(node, slot) => 0,
        NodeKind::Local(local) => usize::from(local.slot == slot),
        kind => kind.operands().into_iter().map(|operand| uses(operand, slot)).sum(),
    }
}

/// Bounds stay true, since the name had those of its roll. Tells whether the name was there.
fn replace(node: &mut Node, slot: Slot, with: &Node) -> bool {
    if !may_use(node, slot) {
        return false;
    }
    if matches!(&node.kind, NodeKind::Local(local) if local.slot == slot) {
        node.clone_from(with);
        return true;
    }
    let is_found = node.kind.operands_mut().into_iter().any(|operand| replace(operand, slot, with));
    if is_found {
        node.free = node.kind.free();
        node.cost = node.cost.and(with.cost);
    }
    is_found
}
