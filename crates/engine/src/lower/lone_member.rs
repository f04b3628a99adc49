//! A group of one member, which stands for that member's dice, as in Roll20.

use super::expr::Lowering;
use crate::analysis::ResultKind;
use crate::ast::{Action, Expr, ExprKind, Modifier};
use crate::ir::{Fact, Group, Node, NodeKind, Pool, Selection, Term};
use crate::{Error, Result, Span, limits};

/// One of the dice of `node`, and how many there are, if each is thrown and stands by itself.
fn one_of(node: &Node) -> Option<(Node, usize)> {
    let NodeKind::Pool(pool) = &node.kind else { return None };
    let count =
        pool.count.fixed().filter(|_| !pool.grows() && pool.selection == Selection::default())?;
    let is_alike = pool.faces.size().is_none_or(|size| size.fixed().is_some());
    let die =
        Node::new(NodeKind::Pool(Box::new(Pool { count: Node::number(1), ..(**pool).clone() })));
    is_alike.then_some((die.ok()?, count as usize))
}

fn is_named_pool(node: &Node) -> bool {
    matches!(&node.kind, NodeKind::Local(local) if local.holding.is_some())
}

fn has_named_pool(node: &Node) -> bool {
    match &node.kind {
        NodeKind::Fact(..) => false,
        kind => is_named_pool(node) || kind.children().into_iter().any(has_named_pool),
    }
}

/// Each die of a dice term, or of a name for a pool.
fn dice_of(node: &Node) -> Option<Vec<Node>> {
    if !is_named_pool(node) {
        return one_of(node).map(|(die, count)| vec![die; count]);
    }
    let size = node.holding()?.size.constant().filter(|size| *size <= limits::RESULTS)?;
    let nth =
        |rank| Node::new(NodeKind::Fact(Fact::Nth, vec![node.clone(), Node::number(rank)])).ok();
    (1..=size).map(nth).collect()
}

/// Each die of a sum such as `3d6 + 2d8 + 1`, and its numbers.
fn dice_and_numbers(node: &Node) -> Option<(Vec<Node>, Vec<Term>)> {
    let has_dice = |term: &Term| term.node.has_dice() || has_named_pool(&term.node);
    let (dice, numbers): (Vec<Term>, _) = node.flat_terms().into_iter().partition(has_dice);
    let mut members = Vec::new();
    for term in dice {
        members.extend(dice_of(&term.node).filter(|_| !term.negative)?);
    }
    Some((members, numbers))
}

/// For a roll with one dice term, such as `3d20 + 5`: the whole roll on each of its dice.
fn on_each_die(node: &Node) -> Option<Vec<Node>> {
    if !node.has_dice() {
        return on_each_named_die(node);
    }
    let mut counts = Vec::new();
    let each = node.map_pools(&mut |dice, _| {
        let one = one_of(dice);
        counts.push(one.as_ref().map(|one| one.1));
        Ok(one.map_or_else(|| dice.clone(), |one| one.0))
    });
    let [Some(count)] = counts[..] else { return None };
    (count as f64 * node.cost.nodes <= limits::TEXT as f64).then_some(vec![each.ok()?; count])
}

/// The same for a sum of numbers and one name for a pool.
fn on_each_named_die(node: &Node) -> Option<Vec<Node>> {
    let pools = node.flat_terms().iter().filter(|term| has_named_pool(&term.node)).count();
    let (dice, numbers) = dice_and_numbers(node).filter(|_| pools == 1)?;
    let with_numbers = |die| Node::sum([vec![Term::plus(die)], numbers.clone()].concat()).ok();
    let fits = dice.len() as f64 * node.cost.nodes <= limits::TEXT as f64;
    fits.then(|| dice.into_iter().map(with_numbers).collect())?
}

/// Whether it is a pool whose total is the sum of its faces, and no count.
fn adds_up_faces(node: &Node) -> bool {
    let sums = node.holding().map(|pool| pool.size.times(pool.numbers));
    sums.is_some_and(|sums| sums.union(node.bounds) == sums)
        && node.result_kind() == ResultKind::Amount
}

fn cannot_part(span: &Span) -> Error {
    let message = "A group of one roll acts on each of its dice, and these cannot be taken one by one. Try `highest(pool(2d6!, d8), 2)`.";
    Error::modifier(message).at(span.clone())
}

impl Lowering<'_> {
    pub fn lone_member(self, member: &Expr, modifiers: &[Modifier]) -> Result<Node> {
        let (first, counts) = match (&member.kind, modifiers) {
            (_, []) => return self.node(member),
            (ExprKind::Dice(dice), _) => return self.dice(dice, modifiers),
            (_, [first, ..]) => {
                (first, modifiers.iter().any(|each| matches!(each.action, Action::Success(_))))
            }
        };
        let node = self.alone_in_whole_numbers().node(member)?;
        let apart = match counts.then(|| self.each_die_tested(&node, member)).flatten() {
            Some(members) => Some((members, Vec::new())),
            None => dice_and_numbers(&node).filter(|(_, numbers)| !counts || numbers.is_empty()),
        };
        let (members, numbers) = apart.ok_or_else(|| cannot_part(&first.span))?;
        let group = self.group_of_dice(members, &first.span)?;
        let kept = self.modified(group, &Vec::from_iter(modifiers))?;
        Node::sum([Term::plus(kept)].into_iter().chain(numbers).collect())
    }

    fn each_die_tested(self, node: &Node, member: &Expr) -> Option<Vec<Node>> {
        let members = on_each_die(node)?;
        if node.has_dice() && has_named_pool(node) {
            let message = "A name here is a number that goes with each die. To test its own dice too, write `count(pool(@name, 2d6) >= 5)`.";
            self.hint(&member.span, message.to_owned(), None);
        }
        Some(members)
    }

    fn group_of_dice(self, members: Vec<Node>, span: &Span) -> Result<NodeKind> {
        if !(1..=limits::RESULTS as usize).contains(&members.len()) {
            return Err(cannot_part(span));
        }
        self.scope.spend(members.iter().map(|member| member.cost.nodes).sum())?;
        let is_in_runs = members.len() == 1 || members.windows(2).any(|pair| pair[0] == pair[1]);
        Ok(NodeKind::Group(Box::new(Group {
            members,
            selection: Selection::default(),
            is_in_runs,
        })))
    }

    /// A roll where a pool may be wanted. Braces round one roll stand for its dice, where it has such.
    ///
    /// If each die `is_tested`, a number that is added goes with each of them.
    pub fn pool_or_number(self, expr: &Expr, is_tested: bool) -> Result<Node> {
        let node = self.alone_in_whole_numbers().node(expr)?;
        let ExprKind::Group(members, modifiers) = &expr.kind else { return Ok(node) };
        let [crate::ast::Member { repeat: None, expr: member }] = members.as_slice() else {
            return Ok(node);
        };
        if node.holding().is_some() || !modifiers.is_empty() {
            return Ok(node);
        }
        if let Some(members) = is_tested.then(|| self.each_die_tested(&node, member)).flatten() {
            return Node::new(self.group_of_dice(members, &expr.span)?);
        }
        let terms = node.flat_terms();
        if terms.iter().all(|term| !term.negative && adds_up_faces(&term.node)) {
            let pools = terms.into_iter().map(|term| term.node).collect();
            return Node::new(NodeKind::Fact(Fact::Union, pools));
        }
        if node.cost.dice > 1.0 || has_named_pool(&node) {
            return Ok(node);
        }
        Node::new(self.group_of_dice(vec![node], &expr.span)?)
    }
}
