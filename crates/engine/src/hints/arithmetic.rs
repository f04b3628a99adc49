//! Hints on products and divisions.

use super::Finder;
use crate::ast::{Expr, ExprKind, Factor, Operator};
use crate::{Span, excerpt};

impl Finder<'_> {
    pub(crate) fn product(&mut self, first: &Expr, factors: &[Factor], rounded: bool) {
        self.visit(first, rounded);
        if let Some(factor) = factors.first() {
            self.fraction_of_die(first, factor);
        }
        let mut divided = bare_division(first);
        for (index, factor) in factors.iter().enumerate() {
            self.visit(&factor.expr, rounded);
            let before = if index == 0 { first } else { &factors[index - 1].expr };
            if factor.operator == Operator::LetterX {
                self.letter_x(before, factor);
            }
            // Rounding before a product is the point of a rule such as `@tens / 2 * 2`.
            if rounded
                || factor.operator == Operator::Remainder
                || first.has(&|kind| matches!(kind, ExprKind::Local(_) | ExprKind::Fact(_)))
            {
                continue;
            }
            if factor.operator == Operator::Over {
                divided = Some(first.span.start..factor.expr.span.end);
            } else if let Some(division) = divided.take().or_else(|| bare_division(&factor.expr)) {
                let operator = index
                    .checked_sub(1)
                    .map(|last| &factors[last])
                    .filter(|last| last.operator == Operator::Over);
                let message = "This division rounds before it is multiplied. Roll20 and Avrae keep the fraction.".to_owned();
                let Some(over) = operator else {
                    let whole = first.span.start..factor.expr.span.end;
                    let exact = format!("floor({})", self.text(&whole));
                    self.add(&division, message, Some((whole, exact)));
                    continue;
                };
                let divide = over.operator_span.start..over.expr.span.end;
                let multiply = over.expr.span.end..factor.expr.span.end;
                let reordered =
                    format!("{}{}", self.text(&multiply).trim_start(), self.text(&divide));
                self.add_for_roll20(&division, message, (divide.start..multiply.end, reordered));
            }
        }
    }

    /// `1/2d6`, which books write for half a d6, and `1/1d6`, which they write for a loss of Sanity.
    fn fraction_of_die(&mut self, first: &Expr, factor: &Factor) {
        let (ExprKind::Number(top), ExprKind::Dice(dice)) = (&first.kind, &factor.expr.kind) else {
            return;
        };
        let Some(count) = dice.count.as_ref().filter(|_| factor.operator == Operator::Over) else {
            return;
        };
        let whole = first.span.start..factor.expr.span.end;
        let (all, die) = (self.text(&factor.expr.span), self.text(&(count.span.end..whole.end)));
        let divides = format!("This divides {top} by {}.", excerpt(all));
        match count.literal() {
            Some(bottom) if (1..bottom).contains(top) => {
                let times = if *top == 1 { String::new() } else { format!("*{top}") };
                let part = format!("1{}{times}/{bottom}", die.trim_start());
                let message = format!("{divides} That part of one die is `{}`.", excerpt(&part));
                self.add(&whole, message, Some((whole.clone(), part)));
            }
            Some(1) if *top <= 1 => {
                let message = format!("{divides} For one or the other, use `if`.");
                self.add(&whole, message, None);
            }
            _ => {}
        }
    }

    fn letter_x(&mut self, before: &Expr, factor: &Factor) {
        let span = factor.operator_span.start..factor.expr.span.end;
        let ExprKind::Number(number) = factor.expr.kind else {
            return self.add(
                &span,
                "`x` multiplies here.".into(),
                Some((factor.operator_span.clone(), "*".into())),
            );
        };
        if matches!(before.kind, ExprKind::Dice(_)) {
            let message =
                format!("`x{number}` multiplies. Foundry's explosion on {number} is `x={number}`.");
            self.add_for_others(
                &span,
                message,
                Some((before.span.end..span.end, format!("x={number}"))),
            );
        }
        let roll = self.text(&(self.whole.start..span.start)).trim_end().to_owned();
        let other =
            (span.end == self.whole.end).then(|| (self.whole.clone(), format!("{number}#{roll}")));
        self.add(
            &span,
            format!("`x{number}` multiplies. To roll {number} times, start with `{number}#`."),
            other,
        );
    }
}

/// A division whose result, perhaps inside a sum, is what `expr` gives.
pub(super) fn bare_division(expr: &Expr) -> Option<Span> {
    match &expr.kind {
        ExprKind::Product(_, factors) if factors.last()?.operator == Operator::Over => {
            Some(expr.span.clone())
        }
        ExprKind::Bracket(inner) => bare_division(inner),
        ExprKind::Call(_, members) => members.iter().find_map(bare_division),
        ExprKind::Sum(terms) => terms.iter().find_map(|term| bare_division(&term.expr)),
        _ => None,
    }
}
