//! Reads the text of a round's fields, with its saved names and the answers to its asks.

use std::cell::RefCell;

use astragal_engine::{
    Answer, Ask, Error, ErrorKind, Hint, Line, Lookup, Node, Pool, Result, Roll, fold, name_key,
    outline,
};

use crate::damage::solve::WHOLE_CHANCE;
use crate::damage::spec::{Checked, D20, FieldPath, MOST_LISTED, Plan, Typed, typed_number};

/// For ACs, DCs and defences.
pub(crate) const MOST_NUMBER: i64 = 1_000_000;

pub struct Reader<'a> {
    names: Lookup<'a>,
    answers: Vec<(String, Answer)>,
    hints: RefCell<Vec<(FieldPath, Hint)>>,
}

pub(super) fn refused<T>(path: FieldPath, message: &str) -> Checked<T> {
    path.blame(Err(Error::value(message)))
}

pub(super) fn missing<T>(path: FieldPath, message: &str) -> Checked<T> {
    path.blame(Err(Error::incomplete(message)))
}

/// What a player means by `text`. If that is no number, the ask itself says what it takes.
pub fn typed_answer(ask: &Ask, text: &str) -> Answer {
    let number = typed_number(text).filter(|_| ask.choices().is_empty());
    number.map_or_else(|| Answer::Choice(text.to_owned()), Answer::Number)
}

/// Whether it is a name alone, as in `?{Level}`.
fn is_only_named(ask: &Ask) -> bool {
    ask.range().is_none() && *ask.default() == Answer::Number(0)
}

impl Plan {
    /// The asks of all its fields. Those of one name are one, and the first with a default or a range sets them.
    pub fn asks(&self, names: Lookup<'_>) -> Vec<Ask> {
        let mut plan = self.clone();
        let mut unread = plan.rolls_mut();
        unread
            .retain(|text| text.1.is_none() && !text.is_blank() && typed_number(&text.0).is_none());
        let mut asks: Vec<Ask> = Vec::new();
        // A field may make sense only with the default that another gives.
        for _ in 0..2 {
            let reader = Reader::of_defaults(names, &asks);
            unread.retain(|text| {
                let Ok(line) = reader.line(&text.apart_from_crit_range().0.0) else { return true };
                for ask in line.asks() {
                    match asks
                        .iter_mut()
                        .find(|known| name_key(known.name()) == name_key(ask.name()))
                    {
                        Some(known) if is_only_named(known) => *known = ask.clone(),
                        Some(_) => {}
                        None => asks.push(ask.clone()),
                    }
                }
                false
            });
        }
        asks
    }

    /// What stands in the field of `ask`.
    pub fn reply(&self, ask: &Ask) -> String {
        let given = self.answers.iter().find(|(name, _)| name_key(name) == name_key(ask.name()));
        given.map_or_else(|| ask.default().to_string(), |(_, text)| text.0.clone())
    }

    pub fn set_reply(&mut self, name: &str, text: Option<Typed>) {
        self.answers.retain(|other, _| name_key(other) != name_key(name));
        self.answers.extend(text.map(|text| (name.to_owned(), text)));
    }

    pub fn reader<'a>(&self, names: Lookup<'a>) -> Checked<Reader<'a>> {
        let answer = |ask: &Ask| {
            Ok((ask.name().to_owned(), ask.take(&typed_answer(ask, &self.reply(ask)))?))
        };
        let answers = FieldPath::Answers.blame(self.asks(names).iter().map(answer).collect())?;
        Ok(Reader { names, answers, hints: RefCell::default() })
    }
}

impl<'a> Reader<'a> {
    pub fn of_defaults(names: Lookup<'a>, asks: &[Ask]) -> Self {
        let answers = asks.iter().map(|ask| (ask.name().to_owned(), ask.default().clone()));
        Self { names, answers: answers.collect(), hints: RefCell::default() }
    }

    /// `fix` is the whole text of the field at `path`.
    pub(crate) fn hint(&self, path: FieldPath, message: String, fix: Option<String>) {
        self.note(path, Hint::new(message, &(0..0), fix));
    }

    fn note(&self, path: FieldPath, hint: Hint) {
        let (mut hints, placed) = (self.hints.borrow_mut(), (path, hint));
        if hints.len() < MOST_LISTED && !hints.contains(&placed) {
            hints.push(placed);
        }
    }

    pub(super) fn take_hints(&self) -> Vec<(FieldPath, Hint)> {
        self.hints.take()
    }

    /// The roll in the field at `path`, whose hints become the round's.
    pub(super) fn roll_at(&self, text: &Typed, path: FieldPath) -> Checked<Roll> {
        let checked = text.1.as_deref().map(|node| Roll::new(node.clone(), None));
        let roll = path.blame(checked.unwrap_or_else(|| self.roll(&text.0)))?;
        roll.hints().iter().for_each(|hint| self.note(path, hint.clone()));
        Ok(roll)
    }

    fn line(&self, text: &str) -> Result<Line> {
        let answers: Vec<_> =
            self.answers.iter().map(|(name, answer)| (name.as_str(), answer.clone())).collect();
        Line::read(text, self.names, &answers)
    }

    pub fn roll(&self, text: &str) -> Result<Roll> {
        self.line(text)?.only_roll()
    }

    /// A sum such as `20-18` is more likely a slip than a number, so one counts only with a name or an ask in it.
    fn formula(&self, text: &str) -> Result<Option<i64>> {
        let has_names = !outline(text).references.is_empty();
        match self.roll(text) {
            Ok(roll) if has_names || !roll.asks().is_empty() => Ok(roll.node.fixed()),
            Err(error) if has_names || text.contains('?') => Err(error),
            _ => Ok(None),
        }
    }

    /// `what` names the field in a player's words.
    pub(crate) fn number(
        &self,
        text: &Typed,
        path: FieldPath,
        what: &str,
        least: i64,
        most: i64,
    ) -> Checked<Option<i64>> {
        if text.is_blank() {
            return Ok(None);
        }
        let number = match typed_number(&text.0) {
            None => path.blame(self.formula(&text.0))?,
            number => number,
        };
        if number.is_some_and(|number| (least..=most).contains(&number)) {
            return Ok(number);
        }
        let kind = if number.is_some() { ErrorKind::Limit } else { ErrorKind::Value };
        path.blame(Err(Error::new(
            kind,
            format!("{what} must be a whole number from {least} to {most}."),
        )))
    }

    /// The lowest natural roll that crits, given as `19` or as `19-20`.
    pub(super) fn threat_range(&self, text: &Typed, path: FieldPath) -> Checked<Option<i64>> {
        let range = text.0.split_once(|c| fold(c) == Some('-'));
        let start = range
            .filter(|(_, end)| typed_number(end) == Some(20))
            .and_then(|(start, _)| typed_number(start));
        self.number(
            &start.map_or_else(|| text.clone(), Typed::from),
            path,
            "The lowest crit",
            2,
            20,
        )
    }

    /// A bonus, and what it says of the d20 if that was written with it, as in `d20 + 5`.
    pub(crate) fn bonus(&self, text: &Typed, path: FieldPath) -> Checked<(Node, D20)> {
        match path {
            _ if text.is_blank() => Ok((Node::number(0), D20::default())),
            _ if text.iterative_bonuses().is_none() => {
                let node = self.roll_at(text, path)?.tree();
                if !node.any_pool(&Pool::is_d20) {
                    return Ok((node, D20::default()));
                }
                let Some((d20, bonus)) = D20::apart_from_bonus(&node) else {
                    return refused(
                        path,
                        "The d20 is rolled already. Give only what is added to it.",
                    );
                };
                Ok((bonus, d20))
            }
            FieldPath::SaveBonus => refused(path, "This would divide. Give the save one bonus."),
            _ => refused(path, "This would divide. Give each attack its own bonus."),
        }
    }

    /// Dice as a weapon's trait names them: `d8`, `2d8`, or the 8 alone.
    pub(super) fn trait_dice(&self, text: &Typed, path: FieldPath) -> Checked<Option<Node>> {
        let sides = typed_number(&text.0).filter(|sides| *sides > 0);
        let text = sides.map_or_else(|| text.clone(), |sides| format!("d{sides}").into());
        if text.is_blank() { Ok(None) } else { Ok(Some(self.roll_at(&text, path)?.tree())) }
    }

    /// A percentage, in parts of [`WHOLE_CHANCE`]. A bare number between 0 and 1 is a fraction.
    pub(crate) fn miss_chance(&self, text: &Typed, path: FieldPath) -> Checked<u64> {
        let plain: String = text.0.chars().filter_map(fold).collect();
        let number = plain.trim().trim_end_matches(['%', ' ']).replace(',', ".").parse::<f64>();
        let is_fraction =
            !plain.contains('%') && number.as_ref().is_ok_and(|n| 0.0 < *n && *n < 1.0);
        let whole = WHOLE_CHANCE as f64;
        match number.map(|number| number * if is_fraction { whole } else { whole / 100.0 }) {
            _ if text.is_blank() => Ok(0),
            Ok(parts) if (0.0..=whole).contains(&parts) && (parts - parts.round()).abs() < 1e-6 => {
                if is_fraction {
                    let (written, percent) = (plain.trim(), parts.round() / 100.0);
                    let message = format!("`{written}` is taken as {percent}%.");
                    self.hint(path, message, Some(format!("{written}%")));
                }
                Ok(parts.round() as u64)
            }
            _ => refused(
                path,
                "A miss chance is a percentage from 0 to 100, with two decimals at most.",
            ),
        }
    }
}
