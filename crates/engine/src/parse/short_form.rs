//! Decides whether a test written against dice counts them (`5d10>=8`) or compares the total (`2d6>=7`).

use super::parser::Parser;
use crate::ast::{Action, Expr, ExprKind, Faces, Member, Modifier, Narrow, Test};
use crate::error::Result;
use crate::limits;

/// What a run of modifiers is written after.
#[derive(Clone, Copy)]
pub(crate) enum Target<'a> {
    Dice(Option<&'a Expr>, &'a Faces),
    Group(&'a [Member]),
}

impl Parser<'_> {
    /// Takes the test that comes next if it is a count; otherwise leaves it for the comparison.
    pub fn short_form(
        &mut self,
        target: Target<'_>,
        before: &[Modifier],
    ) -> Result<Option<Modifier>> {
        let start = self.bookmark();
        // Beside `cf`, `cs` only marks, so the dice can still be counted.
        let has = |wanted: fn(&Modifier) -> bool| before.iter().any(wanted);
        let counted = has(|modifier| modifier.name.is_empty())
            || (has(|modifier| modifier.name == "cs") && !has(|modifier| modifier.name == "cf"));
        let mut argument = None;
        if !counted
            && self.each_die_depth != Some(self.depth)
            && let Some(relation) = self.relation()
            && self.may_be_target()
            && let Some(number) = self.operand(&mut argument)?
        {
            let test = Test { relation, number };
            if self.failure_follows()
                || (!self.operand_goes_on()
                    && match &argument {
                        Some(target) => target.has(&|kind| matches!(kind, ExprKind::Ask(_))),
                        None => {
                            self.is_asked(target, before)? || self.counts(target, before, test)?
                        }
                    })
            {
                let span = self.text.since(start.at);
                return Ok(Some(Modifier {
                    action: Action::Success(test),
                    argument,
                    name: "",
                    span,
                }));
            }
        }
        self.go_back(start);
        Ok(None)
    }

    /// Brackets may have to be read again, so they are tried only if they hold an ask and no other test.
    fn may_be_target(&self) -> bool {
        let start = self.text.ahead();
        let start = start + usize::from(self.text.char_at(start) == '-');
        let is_ask = |index| self.text.has(index, "?{");
        let close = match self.text.char_at(start) {
            '(' => ')',
            '[' => ']',
            '?' => return !(start + 1..self.text.scan(start, |c| c != '}')).any(is_ask),
            _ => return true,
        };
        let end = self.text.scan(start, |c| c != close && !"<=>".contains(c));
        self.text.char_at(end) == close
            && (start..end).any(|index| is_ask(index) || self.text.has(index, ".."))
    }

    /// An answer must never change the reading, so a test counts wherever one could.
    fn is_asked(&self, target: Target<'_>, before: &[Modifier]) -> Result<bool> {
        let mut telling: Vec<&Expr> = before
            .iter()
            .filter(|modifier| matches!(modifier.action, Action::Narrow(_)))
            .filter_map(|modifier| modifier.argument.as_ref())
            .collect();
        match target {
            Target::Dice(count, _) => telling.extend(count),
            Target::Group(members) => {
                telling.extend(members.iter().filter_map(|member| member.repeat.as_ref()))
            }
        }
        telling
            .into_iter()
            .try_fold(false, |so_far, expr| Ok(so_far || self.context.is_asked(expr)?))
    }

    fn failure_follows(&self) -> bool {
        let start = self.text.ahead();
        let letter = if self.text.has(start, "df") { start + 1 } else { start };
        self.text.char_at(letter) == 'f'
            && matches!(self.text.char_at(letter + 1), '0'..='9' | '<' | '=' | '>')
    }

    /// In `3d6>2d6` the number is the start of other dice.
    fn operand_goes_on(&self) -> bool {
        self.text.die_at(self.text.ahead()) || self.text.peek() == '.'
    }

    fn counts(&self, target: Target<'_>, before: &[Modifier], test: Test) -> Result<bool> {
        let bounds = |expr: &Expr| match self.context.is_asked(expr)? {
            true => Ok(Some((-limits::VALUE, limits::VALUE))),
            false => self.context.bounds(expr),
        };
        // A name's value must not change the reading, so only digits can say that one die is left.
        let most_of = |count: Option<&Expr>| match count {
            Some(count) => count.literal().unwrap_or(limits::VALUE),
            None => 1,
        };
        let mut values = Vec::new();
        let most = match target {
            // Roll20 counts the dice of a lone member.
            Target::Group([Member { repeat: None, expr: only }]) => {
                return Ok(only.dice().iter().any(|dice| !is_single_die(dice)));
            }
            Target::Group(members) => {
                let mut most = 0_i64;
                for member in members {
                    values.extend(bounds(&member.expr)?);
                    most = most.saturating_add(most_of(member.repeat.as_ref()));
                }
                most
            }
            Target::Dice(count, faces) => {
                let most = most_of(count);
                match faces {
                    Faces::Fate => return Ok(false),
                    Faces::Percent => values.push((1, 100)),
                    Faces::Listed(faces) => {
                        values.extend(faces.iter().map(|face| (face.number, face.number)))
                    }
                    Faces::Sides(sides) => values.extend(bounds(sides)?.map(|(_, high)| (1, high))),
                }
                most
            }
        };
        let mut narrows = Vec::new();
        for modifier in before {
            let Action::Narrow(narrow) = modifier.action else { continue };
            narrows.extend(modifier.argument.is_none().then_some(narrow));
        }
        let keeps_one = Narrow::kept(&narrows, most.max(0)) == 1;
        let some_pass = values.iter().any(|&(low, high)| test.over(low, high).0);
        let all_pass = values.iter().all(|&(low, high)| test.over(low, high).1);
        Ok(!keeps_one && some_pass && !all_pass)
    }
}

fn is_single_die(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Dice(dice) if dice.count.as_ref().is_none_or(|count| matches!(count.kind, ExprKind::Number(1))))
}
