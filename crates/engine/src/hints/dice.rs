//! Hints on dice and their modifiers.

use super::Finder;
use super::arithmetic::bare_division;
use crate::ast::{Action, Dice, Explosion, Expr, ExprKind, Faces, Modifier, Relation, Term, Test};
use crate::ir::{NodeKind, Pool};
use crate::lower::Lowering;
use crate::parse::is_modifier_name;
use crate::{Span, excerpt, splice};

fn is_single(dice: &Dice) -> bool {
    dice.count.as_ref().is_none_or(|count| count.literal() == Some(1))
}

impl Finder<'_> {
    pub(crate) fn label(&mut self, term: &Expr, label: Option<&str>) {
        let after = self.source.get(term.span.end..).unwrap_or("");
        if let (ExprKind::Dice(_), Some(label)) = (&term.kind, label)
            && is_modifier_name(label)
            && after.trim_start().starts_with(label)
        {
            let gap = term.span.end..self.source.len() - after.trim_start().len();
            let message = format!(
                "After a space, `{label}` is a label. As a modifier it goes right after the dice."
            );
            self.add(&(gap.end..gap.end + label.len()), message, Some((gap, String::new())));
        }
    }

    /// `1d00 + 1d10`, which are the two dice of one percentile roll.
    pub(super) fn tens_and_units(&mut self, terms: &[Term]) {
        let size = |term: &Term| match &term.expr.kind {
            ExprKind::Dice(dice) if is_single(dice) && !term.negative => match &dice.faces {
                Faces::Sides(size) => self.source.get(size.span.clone()),
                _ => None,
            },
            _ => None,
        };
        let is_pair = |pair: &&[Term]| {
            matches!(
                [size(&pair[0]), size(&pair[1])],
                [Some("00"), Some("10")] | [Some("10"), Some("00")]
            )
        };
        if let Some([first, second]) = terms.windows(2).find(is_pair) {
            let both = first.expr.span.start..second.expr.span.end;
            self.hints.retain(|hint| !both.contains(&hint.span.start));
            let message =
                "`d00` has no faces, and counts 0. The tens and the units together are `1d100`.";
            self.add(&both, message.into(), Some((both.clone(), "1d100".into())));
        }
    }

    pub(crate) fn dice(&mut self, dice: &Dice, expr: &Expr) {
        if let Some(count) = &dice.count {
            self.visit(count, false);
            if let Some(division) = bare_division(count) {
                let message = "This number of dice rounds down. Roll20 rounds it to the nearest, and Avrae refuses it.";
                self.add_for_roll20(
                    &division,
                    message.into(),
                    (division.clone(), format!("round({})", self.text(&division))),
                );
            }
        }
        if let Faces::Sides(size) = &dice.faces {
            self.visit(size, false);
            if self.text(&size.span) == "00" {
                self.add(
                    &size.span,
                    "`d00` has no faces, and counts 0. Percentile dice are `d100`.".into(),
                    Some((size.span.clone(), "100".into())),
                );
            }
            if matches!(size.kind, ExprKind::Number(66)) {
                let single = dice.modifiers.is_empty()
                    && dice
                        .count
                        .as_ref()
                        .is_none_or(|count| matches!(count.kind, ExprKind::Number(1)));
                let table = if expr.span == self.whole { "d6*10+d6" } else { "(d6*10+d6)" };
                let message = "`d66` has 66 faces. The two-digit table roll is `d6*10+d6`.";
                self.add(
                    &expr.span,
                    message.into(),
                    single.then(|| (expr.span.clone(), table.into())),
                );
            }
        }
        for (index, modifier) in dice.modifiers.iter().enumerate() {
            self.test(modifier, expr);
            self.modifier(modifier, &dice.modifiers[..index], dice);
        }
        self.marks(dice, expr);
        self.selectors(dice, expr);
    }

    pub(crate) fn test(&mut self, modifier: &Modifier, dice: &Expr) {
        let (span, Some(test)) = (&modifier.span, modifier.action.test()) else { return };
        if modifier.name.is_empty() {
            let message = format!(
                "This counts the dice that show {}. With a space before it, it tests the total.",
                self.words(test, modifier)
            );
            // A comparison takes no modifiers after it, and does not chain.
            let can_compare = span.end == dice.span.end && !self.in_comparison;
            self.add(
                span,
                message,
                can_compare.then(|| (span.clone(), self.spaced(test, modifier))),
            );
            let is_whole_roll = dice.span == self.whole;
            self.hints
                .iter_mut()
                .filter(|hint| hint.span == *span)
                .for_each(|hint| hint.is_sound = is_whole_roll);
        }
        self.strict(test.relation, span);
    }

    fn modifier(&mut self, modifier: &Modifier, before: &[Modifier], dice: &Dice) {
        let all = &dice.modifiers;
        let span = &modifier.span;
        let is_spaced = self.source.get(..span.start).is_some_and(|before| before.ends_with(' '));
        let counts = all.iter().any(|other| matches!(other.action, Action::Success(_)));
        let narrows = |other: &&Modifier| matches!(other.action, Action::Narrow(_));
        let argument = self.text(span).chars().skip(modifier.name.len()).collect::<String>();
        let face = modifier
            .action
            .test()
            .filter(|test| test.relation == Relation::Equal)
            .map(|test| test.number);
        match modifier.action {
            Action::Reroll { .. } | Action::Explode(..)
                if is_spaced && matches!(modifier.name, "r" | "e") && face.is_some() =>
            {
                let ours = if modifier.name == "r" { "ro<=" } else { "!o>=" };
                let ours = format!("{ours}{}", face.unwrap_or(0));
                let message = format!(
                    "This acts on one face, as often as it comes up. DiceMaiden's meaning is `{ours}`."
                );
                self.add_for_others(span, message, Some((span.clone(), ours)));
            }
            Action::Explode(..) if modifier.name == "!" && argument.starts_with('=') => {
                let message = format!(
                    "This explodes on {}. With spaces around it, `!=` is “not equal”.",
                    excerpt(&argument[1..])
                );
                self.add(span, message, Some((span.clone(), format!(" != {}", &argument[1..]))));
            }
            Action::Reroll { .. } if modifier.name == "r" => {
                // `ro` cannot be mixed with `r`, so the other spelling changes them all.
                let rerolls = all.iter().filter(|other| other.name == "r").rev();
                let once = rerolls.fold(self.source.to_owned(), |text, other| {
                    let letter = self.text(&other.span).chars().next().map_or(0, char::len_utf8);
                    splice(&text, other.span.start..other.span.start + letter, "ro")
                });
                let message =
                    "`r` rerolls until the die passes. In Foundry it rerolls once, which is `ro`.";
                self.add_for_others(span, message.into(), Some((0..self.source.len(), once)));
            }
            Action::Explode(explosion, test) => {
                if explosion == Explosion::Penetrate
                    && (counts || all.iter().any(|other| narrows(&other)))
                {
                    self.add(span, "`!p` adds its extra throws into one die. Roll20 keeps and counts them apart.".into(), None);
                }
                let compares = test.is_some_and(|test| test.relation != Relation::Equal);
                if modifier.name.starts_with('!')
                    && compares
                    && !counts
                    && !self.in_fact
                    && !is_single(dice)
                {
                    let counting = format!("{}cs{argument}", modifier.name);
                    let message = format!(
                        "This explodes on {} and adds the dice up. To count successes, write `{counting}`.",
                        test.map(|test| self.words(test, modifier)).unwrap_or_default()
                    );
                    self.add(span, message, Some((span.clone(), counting)));
                }
            }
            _ => {}
        }
        if matches!(modifier.action, Action::Reroll { .. } | Action::Explode(..))
            && let Some(keep) = before.iter().find(narrows)
        {
            let reordered = format!(
                "{}{}",
                self.text(span),
                self.text(&(keep.span.start..span.start)).trim_end()
            );
            let message = "Rerolls and explosions come before keeps and drops here. Foundry and Avrae go by the written order.";
            self.add_for_others(span, message.into(), Some((keep.span.start..span.end, reordered)));
        }
    }

    fn marks(&mut self, dice: &Dice, expr: &Expr) {
        let Some(mark) =
            dice.modifiers.iter().find(|modifier| matches!(modifier.name, "cs" | "cf"))
        else {
            return;
        };
        let Some(NodeKind::Pool(pool)) = Lowering::alone(expr).map(|node| node.kind) else {
            return;
        };
        if !pool.is_d20() || !pool.is_one_die() {
            return self.marks_elsewhere(dice, &pool, expr);
        }
        if pool.selection.count.is_none() {
            let other = mark
                .action
                .test()
                .filter(|_| mark.name == "cs" && mark.span.end == expr.span.end)
                .map(|test| {
                    (
                        expr.span.clone(),
                        format!(
                            "({}{})",
                            self.text(&(expr.span.start..mark.span.start)),
                            self.spaced(test, mark)
                        ),
                    )
                });
            self.add_for_others(&mark.span, "On one d20, `cs` and `cf` only mark crits and fumbles, as in Roll20. Foundry counts them.".into(), other);
        }
    }

    /// `cs` and `cf` on other dice than one d20.
    fn marks_elsewhere(&mut self, dice: &Dice, pool: &Pool, expr: &Expr) {
        let named = |name| dice.modifiers.iter().filter(move |modifier| modifier.name == name);
        if let Some(fumble) = named("cf").next() {
            let may_count =
                pool.selection.count.is_none() && !pool.crits.is_empty() && !is_single(dice);
            let message = "Beside `cf`, `cs` only marks, as in Roll20. To count successes less failures, write `f`.";
            if may_count {
                self.add(
                    &fumble.span,
                    message.into(),
                    Some((fumble.span.start..fumble.span.start + 1, String::new())),
                );
            } else if named("cs").next().is_none()
                && pool.selection.count.is_none()
                && !is_single(dice)
            {
                let counting = named("cf").rev().fold(self.source.to_owned(), |text, fumble| {
                    let test = self.text(&fumble.span).chars().skip("cf".len()).collect::<String>();
                    splice(&text, fumble.span.clone(), &format!("cs{test}"))
                });
                let message = "`cf` only marks dice, as in Roll20, and they are added up. Foundry counts them, which is `cs`.";
                self.add_for_others(
                    &fumble.span,
                    message.into(),
                    Some((0..self.source.len(), counting)),
                );
            }
            return;
        }
        // Roll20 has no `>=`, so `5d10cs>=8` was not written for it. But nobody counts one die and adds to that.
        let is_one_in_a_sum = is_single(dice) && expr.span != self.whole;
        let may_mark = |modifier: &&Modifier| {
            is_one_in_a_sum
                || modifier.action.test().is_some_and(|test| {
                    !matches!(test.relation, Relation::AtLeast | Relation::AtMost)
                })
        };
        if self.in_rule || named("f").chain(named("df")).next().is_some() {
            return;
        }
        let marks: Vec<Span> = named("cs").filter(may_mark).map(|mark| mark.span.clone()).collect();
        let (Some(first), Some(last)) = (marks.first(), marks.last()) else { return };
        let between: String =
            marks.windows(2).map(|pair| self.text(&(pair[0].end..pair[1].start))).collect();
        let message =
            "`cs` counts successes here. In Roll20 it only marks them, and the dice are added up.";
        self.add_for_roll20(first, message.into(), (first.start..last.end, between));
    }

    /// Avrae's `rol1`, which rerolls the lowest die, and its `k1k2`, which keeps faces.
    fn selectors(&mut self, dice: &Dice, expr: &Expr) {
        let Some(first) = dice.modifiers.first() else { return };
        let bare = self.text(&(expr.span.start..first.span.start)).to_owned();
        let all = first.span.start..expr.span.end;
        let amount = |modifier: &Modifier| {
            if let Action::Narrow(narrow) = modifier.action { narrow.amount } else { 0 }
        };
        if let [Modifier { action: Action::Reroll { once: true, test: None }, .. }, keep] =
            dice.modifiers.as_slice()
            && matches!(keep.name, "l" | "h")
        {
            let die =
                &bare[dice.count.as_ref().map_or(0, |count| count.span.end - expr.span.start)..];
            let again = format!("({bare}d{}{1} + {1}{die})", keep.name, amount(keep));
            let message = "This rerolls the lowest face, and then keeps some dice. In Avrae it rerolls that many dice, and keeps all.";
            self.add_for_others(&all, message.into(), Some((expr.span.clone(), again)));
        } else if dice.modifiers.len() > 1
            && dice.modifiers.iter().all(|modifier| modifier.name == "k")
        {
            let faces: Vec<i64> = dice.modifiers.iter().map(amount).collect();
            let (low, high) = (faces[0], faces[faces.len() - 1]);
            let kept = match low {
                1 => format!("where({bare} <= {high})"),
                _ => format!("where(where({bare} >= {low}) <= {high})"),
            };
            let is_run = faces.windows(2).all(|pair| pair[1] == pair[0] + 1);
            let message = "Each `k` keeps that many of the highest dice. In Avrae it keeps the dice that show that face.";
            self.add_for_others(&all, message.into(), is_run.then(|| (expr.span.clone(), kept)));
        }
    }

    fn number(&self, test: Test, modifier: &Modifier) -> String {
        modifier.argument.as_ref().map_or_else(
            || test.number.to_string(),
            |argument| self.text(&argument.span).to_owned(),
        )
    }

    fn words(&self, test: Test, modifier: &Modifier) -> String {
        test.words_with(&excerpt(&self.number(test, modifier)))
    }

    fn spaced(&self, test: Test, modifier: &Modifier) -> String {
        format!(" {} {}", test.relation.symbol(), self.number(test, modifier))
    }
}
