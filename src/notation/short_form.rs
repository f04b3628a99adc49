//! Decides whether a test written against dice counts them (`5d10>=8`) or compares the total (`2d6>=7`).

use super::error::Result;
use super::parser::Parser;
use super::syntax::{Action, Expr, Faces, Form, Modifier, Narrow, Test};

/// What a run of modifiers is written after.
pub(super) enum Target<'a> {
    Dice(Option<&'a mut Expr>, &'a mut Faces),
    Group(&'a mut [Expr]),
}

impl Parser<'_> {
    /// Takes the test that comes next if it is a count; otherwise leaves it for the comparison.
    pub fn short_form(
        &mut self,
        target: &mut Target<'_>,
        before: &[Modifier],
    ) -> Result<Option<Modifier>> {
        let start = self.text.at;
        let counted = before
            .iter()
            .any(|modifier| matches!(modifier.action, Action::Success(_) | Action::Fumble(_)));
        if !counted
            && let Some(relation) = self.relation()
            && let Some(number) = self.signed_number()?
        {
            let test = Test { relation, number };
            if self.failure_follows()
                || (!self.operand_goes_on() && self.counts(target, before, test)?)
            {
                return Ok(Some(Modifier {
                    action: Action::Success(test),
                    name: "",
                    span: self.text.since(start),
                }));
            }
        }
        self.text.at = start;
        Ok(None)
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

    fn counts(&self, target: &mut Target<'_>, before: &[Modifier], test: Test) -> Result<bool> {
        let bounds = |expr: &mut Expr| self.context.bounds(expr);
        let mut values = Vec::new();
        let most = match target {
            // One member with several dice is refused later: Roll20 would count those dice.
            Target::Group([only]) => {
                return Ok(only.dice().iter().any(|dice| !is_single_die(dice)));
            }
            Target::Group(members) => {
                for member in members.iter_mut() {
                    values.extend(bounds(member)?);
                }
                members.len() as i64
            }
            Target::Dice(count, faces) => {
                let most = match count {
                    Some(count) => bounds(count)?.map_or(0, |(_, high)| high),
                    None => 1,
                };
                match faces {
                    Faces::Fate => return Ok(false),
                    Faces::Percent => values.push((1, 100)),
                    Faces::Listed(faces) => values.extend(faces.iter().map(|&face| (face, face))),
                    Faces::Sides(sides) => values.extend(bounds(sides)?.map(|(_, high)| (1, high))),
                }
                most
            }
        };
        let narrows: Vec<Narrow> = before
            .iter()
            .filter_map(|modifier| {
                if let Action::Narrow(narrow) = modifier.action { Some(narrow) } else { None }
            })
            .collect();
        let keeps_one = Narrow::kept(&narrows, most.max(0)) == 1;
        let some_pass = values.iter().any(|&(low, high)| test.over(low, high).0);
        let all_pass = values.iter().all(|&(low, high)| test.over(low, high).1);
        Ok(!keeps_one && some_pass && !all_pass)
    }
}

fn is_single_die(expr: &Expr) -> bool {
    matches!(&expr.form, Form::Dice(dice) if dice.count.as_ref().is_none_or(|count| matches!(count.form, Form::Number(1))))
}
