//! Settles a run of written modifiers into a pool's rules.

use super::node::NodeKind;
use super::pool::{Count, Pool, Reroll, Selection, Trigger};
use crate::ast::{Action, Explosion, Narrow, Test};
use crate::{Error, Result, Span};

/// A modifier whose number is known.
pub struct Setting {
    pub action: Action,
    pub span: Span,
    /// Whether dice decided the term's modifiers, which may then leave nothing.
    pub is_rolled: bool,
}

/// Dice or a group, with `modifiers`.
pub fn settled(mut bare: NodeKind, modifiers: &[Setting]) -> Result<NodeKind> {
    match &mut bare {
        NodeKind::Pool(pool) => pool.settle(modifiers)?,
        NodeKind::Group(group) => {
            modifiers.iter().try_for_each(|modifier| group.selection.take(modifier))?;
            group.selection.leaves_some(group.members.len() as i64, modifiers)?;
        }
        _ => {}
    }
    Ok(bare)
}

fn refuse(modifier: &Setting, message: &str) -> Error {
    Error::modifier(message).at(modifier.span.clone())
}

impl Trigger {
    fn add(&mut self, test: Option<Test>) {
        match test {
            Some(test) => self.tests.push(test),
            None => self.end_face = true,
        }
    }
}

impl Selection {
    /// Takes a keep, a drop or a count.
    fn take(&mut self, modifier: &Setting) -> Result<()> {
        match (modifier.action, &mut self.count) {
            (Action::Narrow(narrow), _) if narrow.amount < 0 => {
                return Err(refuse(
                    modifier,
                    "The number of dice to keep or drop must not be negative.",
                ));
            }
            (Action::Narrow(narrow), _) => self.narrows.push(narrow),
            (Action::Success(test), count) => {
                count.get_or_insert_with(Count::default).successes.push(test)
            }
            (Action::Failure(test), Some(count)) => count.failures.push(test),
            (Action::Failure(_), None) => {
                return Err(refuse(
                    modifier,
                    "Failures come off a count of successes, so write that first, like `5d10cs>=8f1`.",
                ));
            }
            _ => {
                return Err(refuse(
                    modifier,
                    "A group can only be kept, dropped or counted. Put this on the dice inside.",
                ));
            }
        }
        Ok(())
    }

    /// Refuses to drop all of `size` dice.
    fn leaves_some(&self, size: i64, modifiers: &[Setting]) -> Result<()> {
        let written =
            modifiers.iter().filter(|modifier| matches!(modifier.action, Action::Narrow(_)));
        match written.enumerate().find(|(step, modifier)| {
            size > 0 && !modifier.is_rolled && Narrow::kept(&self.narrows[..=*step], size) == 0
        }) {
            Some((_, modifier)) => {
                Err(refuse(modifier, "This drops every die, which leaves nothing to add up."))
            }
            None => Ok(()),
        }
    }
}

impl Pool {
    fn settle(&mut self, modifiers: &[Setting]) -> Result<()> {
        for modifier in modifiers {
            self.take(modifier)?;
        }
        if let Some(size) = self.count.bounds.constant().filter(|_| !self.grows()) {
            self.selection.leaves_some(size, modifiers)?;
        }
        let has_failures =
            self.selection.count.as_ref().is_some_and(|count| !count.failures.is_empty());
        // Whether `cs` counts or marks must not depend on how the dice fall.
        let is_rolled = modifiers.iter().any(|modifier| modifier.is_rolled);
        let marks = !self.fumbles.is_empty() || (!is_rolled && self.is_d20() && self.is_one_die());
        if marks && !has_failures {
            self.crits = self.selection.count.take().unwrap_or_default().successes;
        } else if let Some(fumble) =
            modifiers.iter().find(|modifier| matches!(modifier.action, Action::Fumble(_)))
        {
            return Err(refuse(
                fumble,
                "`cf` only marks fumbles. To take failures off a count use `f` alone, like `5d10cs>=8f1`.",
            ));
        }
        Ok(())
    }

    fn take(&mut self, modifier: &Setting) -> Result<()> {
        match modifier.action {
            Action::Reroll { once, test } => {
                let reroll =
                    self.reroll.get_or_insert_with(|| Reroll { once, trigger: Trigger::default() });
                if reroll.once != once {
                    return Err(refuse(
                        modifier,
                        "Dice reroll either once (`ro`) or until they pass (`rr`), not both.",
                    ));
                }
                reroll.trigger.add(test);
            }
            Action::Explode(Explosion::Compound | Explosion::Penetrate, _)
                if !self.faces.symbols().is_empty() =>
            {
                return Err(refuse(
                    modifier,
                    "Faces with symbols cannot be added into one die. Explode them with `!`.",
                ));
            }
            Action::Explode(explosion, test) => {
                let (kind, trigger) =
                    self.explode.get_or_insert_with(|| (explosion, Trigger::default()));
                if *kind != explosion {
                    return Err(refuse(
                        modifier,
                        "Dice can explode in one way only: `!`, `!o`, `!!` or `!p`.",
                    ));
                }
                trigger.add(test);
            }
            Action::AtLeast(least) => self.at_least = self.at_least.max(Some(least)),
            Action::AtMost(most) => {
                self.at_most = Some(self.at_most.map_or(most, |before| before.min(most)))
            }
            Action::Fumble(test) => self.fumbles.push(test),
            _ => self.selection.take(modifier)?,
        }
        match (self.at_least, self.at_most) {
            (Some(least), Some(most)) if least > most => {
                Err(refuse(modifier, "A die's `min` cannot be above its `max`."))
            }
            _ => Ok(()),
        }
    }
}
