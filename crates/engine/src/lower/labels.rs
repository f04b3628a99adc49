//! How far back a bare label reaches, as in `2d6 + 3 slashing`.

use super::expr::Lowering;
use crate::ir::{Node, NodeKind, Term};
use crate::{Result, ast, excerpt, limits};

impl Node {
    /// Whether it is dice or a name for them, and not just a number.
    pub fn stands_for_dice(&self) -> bool {
        match &self.kind {
            NodeKind::Local(local) => local.holding.is_some(),
            kind => self.has_dice() || kind.children().into_iter().any(Self::stands_for_dice),
        }
    }

    /// Whether it is a sum such as `(1d8 + 4)`.
    fn has_own_number(&self) -> bool {
        matches!(&self.kind, NodeKind::Sum(terms) if terms.iter().any(|term| !term.node.stands_for_dice()))
    }
}

/// Gives each bare label to the unlabelled terms that it covers. `written` has one for each of `terms`.
pub(super) fn spread(terms: &mut [Term], written: &[ast::Term]) -> Result<()> {
    let mut clause = 0;
    for (index, own) in written.iter().enumerate() {
        clause = if own.follows_plus { index } else { clause };
        let Some(label) = &own.bare_label else { continue };
        let start = clause + reach(&terms[clause..=index]);
        let covered = &mut terms[start..index];
        // Each covered term carries its own copy, which the canonical text spells out.
        if covered.len() * label.chars().count() > limits::TEXT {
            return Err(limits::too_long());
        }
        for term in covered {
            term.label.get_or_insert_with(|| label.clone());
        }
    }
    Ok(())
}

impl Lowering<'_> {
    /// In `1d6 piercing + 3d6 + 1d6 fire`, the 3d6 could belong to either neighbour.
    pub(super) fn hint_at_dice_between_labels(self, terms: &[Term], written: &[ast::Term]) {
        let is_labelled = |own: &ast::Term| own.label.is_some();
        let later = terms.iter().zip(written).skip_while(|(_, own)| !is_labelled(own));
        for (term, own) in later.filter(|(term, own)| !is_labelled(own) && term.node.has_dice()) {
            let (Some(label), Some(dice)) = (&term.label, self.source.get(own.expr.span.clone()))
            else {
                continue;
            };
            let message = format!(
                "`{}` has no label, so it is {}, as the dice after it are. If it is not, give it a label of its own.",
                excerpt(dice),
                excerpt(label)
            );
            self.hint(&own.expr.span, message, None);
        }
    }
}

/// The first of `terms` that the last one's label covers. A number goes with the dice before it.
fn reach(terms: &[Term]) -> usize {
    let last = terms.len() - 1;
    let (mut start, mut has_dice) = (last, terms[last].node.stands_for_dice());
    for (index, term) in terms[..last].iter().enumerate().rev() {
        if !term.node.stands_for_dice() {
            continue;
        }
        let has_number = index + 1 < start || term.node.has_own_number();
        if term.label.is_some() || term.node.has_labels() || (has_dice && has_number) {
            return start;
        }
        (start, has_dice) = (index, true);
    }
    0
}
