//! Mistakes on the command line that only the saved names can explain.

use astragal_engine::{Error, excerpt, is_letter, name_key, near_name, outline, reference, splice};

use super::saves::name_words;
use super::{Command, no_such_roll};
use crate::document::Character;

/// No name is longer.
const LONGEST: usize = 200;

impl Character {
    pub(super) fn better_error(&self, text: &str) -> Option<Error> {
        self.numbered_name(text)
            .or_else(|| self.scaled_call(text))
            .or_else(|| self.misspelt_name(text))
    }

    /// `Attack 2 1d20+5`, whose number is part of the name.
    fn numbered_name(&self, text: &str) -> Option<Error> {
        let (number, roll) = text[name_words(text)?..].trim_start().split_once(' ')?;
        let end = text.len() - roll.len() - 1;
        let is_save = number.parse::<u32>().is_ok()
            && !roll.trim_start().starts_with(['+', '-'])
            && self.line(roll).is_ok_and(|line| line.has_dice());
        let error = Error::syntax("A name with a number in it needs `=` before its roll.");
        is_save.then(|| error.at(end - number.len()..end).with_fix(splice(text, end..end, " =")))
    }

    /// `Attack +2 half`, where the word is meant for the whole total.
    fn scaled_call(&self, text: &str) -> Option<Error> {
        let (call, word) = text.trim_end().rsplit_once(' ')?;
        let operator =
            [("half", '/'), ("double", '*')].into_iter().find(|each| each.0 == name_key(word))?.1;
        let Command::RollSaved { name, variation, .. } =
            self.saved(call).or_else(|| self.changed(call))?.ok()?.command
        else {
            return None;
        };
        let fix = match variation.change {
            Some((_, change)) => format!("({} {}) {operator} 2", reference(&name), change.trim()),
            None => format!("{} {operator} 2", reference(&name)),
        };
        let message = format!("`{word}` is an instruction, and needs to be written as notation.");
        let error = Error::syntax(message).at(call.len() + 1..call.len() + 1 + word.len());
        Some(error.or_fix(self.line(&fix).is_ok().then_some(fix)))
    }

    /// `Swrod + 2`, one slip from a saved name.
    fn misspelt_name(&self, text: &str) -> Option<Error> {
        let end = text
            .find(['+', '-', '*', '/'])
            .map_or(text.trim_end().len(), |sign| text[..sign].trim_end().len());
        let key = name_key(&text[..end]);
        if !(3..LONGEST).contains(&key.len())
            || !key.starts_with(is_letter)
            || outline(&key).has_die()
            || self.lookup(&key).is_some()
        {
            return None;
        }
        // A name that goes on from this one may be still being typed.
        let others = self.rolls.iter().filter(|entry| !entry.key.starts_with(&key));
        let meant = near_name(&key, others.map(|entry| entry.name.as_str()))?;
        let fix = splice(text, 0..end, meant);
        self.saved(&fix).or_else(|| self.changed(&fix))?.ok()?;
        let message = format!("{} Did you mean `{}`?", no_such_roll(&text[..end]), excerpt(meant));
        Some(Error::name(message).at(0..end).with_fix(fix))
    }
}
