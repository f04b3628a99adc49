//! A line's asks, and their answers.

use std::fmt;
use std::ops::RangeInclusive;

use super::lower::Lowering;
use crate::notation::{
    AskName, AskUse, Error, ErrorKind, Expr, Form, Offer, Result, excerpt, limits, name_key,
};

/// A number or a choice that a roll asks for, as in `?{Dice|2 in 1..8}`.
///
/// ```
/// use astragal::{Answer, Roll};
///
/// let roll = Roll::parse_answered("?{Dice|2 in 1..8}d6", &[("Dice", Answer::Number(4))])?;
/// let ask = &roll.asks()[0];
/// assert_eq!((ask.name(), ask.range()), ("Dice", Some(1..=8)));
/// assert_eq!((ask.default(), ask.answer()), (&Answer::Number(2), &Answer::Number(4)));
/// assert_eq!(roll.range(), (Some(4), Some(24)));
/// # Ok::<(), astragal::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ask {
    name: String,
    default: Answer,
    answer: Answer,
    range: Option<RangeInclusive<i64>>,
    choices: Vec<String>,
    is_bare_range: bool,
}

/// The answer to an [`Ask`]. It displays as the number or the name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A whole number.
    Number(i64),
    /// The name of a choice, in any case.
    Choice(String),
}

/// Answers, by the names of their asks. One that no ask has is ignored.
pub type Answers<'a> = &'a [(&'a str, Answer)];

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Choice(name) => name.fmt(f),
        }
    }
}

impl Ask {
    /// Its name as first written. A bare range is called by its text, such as `1..8`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What stands until it is answered.
    pub fn default(&self) -> &Answer {
        &self.default
    }

    /// What stands in this roll.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// The numbers that it takes, if it has a range.
    pub fn range(&self) -> Option<RangeInclusive<i64>> {
        self.range.clone()
    }

    /// The names of its choices. An ask for a number has none.
    pub fn choices(&self) -> &[String] {
        &self.choices
    }

    /// Whether it is written as a range alone, like `(1..8)`.
    #[doc(hidden)]
    pub fn is_bare_range(&self) -> bool {
        self.is_bare_range
    }

    /// `answer` as this ask spells it, or why it does not fit.
    #[doc(hidden)]
    pub fn take(&self, answer: &Answer) -> Result<Answer> {
        let numbers = self.range().unwrap_or(-limits::VALUE..=limits::VALUE);
        let key = name_key(&answer.to_string());
        let takes = match (answer, self.choices.iter().find(|name| name_key(name) == key)) {
            (_, Some(choice)) => return Ok(Answer::Choice(choice.clone())),
            _ if !self.choices.is_empty() => excerpt(&self.choices.join(", ")),
            (Answer::Number(number), _) if numbers.contains(number) => return Ok(answer.clone()),
            _ if self.range.is_none() => "a whole number".to_owned(),
            _ => format!("a whole number from {} to {}", numbers.start(), numbers.end()),
        };
        let given = if key.is_empty() {
            String::new()
        } else {
            format!(", and not {}", excerpt(&answer.to_string()))
        };
        let message = format!("{} takes {takes}{given}.", excerpt(&self.name));
        Err(Error::new(ErrorKind::Value, message))
    }
}

/// An ask, and each place where it is written.
pub(super) struct Asked<'a> {
    pub ask: Ask,
    pub uses: Vec<(&'a AskUse, &'a Expr)>,
}

impl<'a> Asked<'a> {
    pub fn has(&self, written: &AskUse) -> bool {
        self.uses.iter().any(|(each, _)| std::ptr::eq(*each, written))
    }

    /// The first use that says what may be answered. It holds for all.
    pub fn defining(&self) -> Option<(&'a AskUse, &'a Offer)> {
        self.uses.iter().find_map(|&(each, _)| Some((each, each.offer.as_ref()?)))
    }

    /// The roll that the answer stands for, if it is a choice.
    pub fn chosen(&self) -> Option<&'a Expr> {
        let Offer::Choices(choices) = self.defining()?.1 else { return None };
        let chosen = choices.iter().find(|choice| choice.name == self.ask.answer.to_string());
        chosen.map(|choice| &choice.value)
    }
}

/// The asks within `exprs` and the saved rolls that they use, in written order, and answered.
pub(super) fn gather<'a>(exprs: &[&'a Expr], answers: Answers<'_>) -> Result<Vec<Asked<'a>>> {
    let mut found = Vec::new();
    for expr in exprs {
        visit(expr, None, &mut found)?;
    }
    for asked in &mut found {
        let place = asked.uses.first().map_or(0..0, |(_, expr)| expr.span.clone());
        define(asked).map_err(|error| error.at(place.clone()))?;
        let key = name_key(&asked.ask.name);
        let given = answers.iter().find(|(name, _)| name_key(name) == key);
        let answer = given.map_or(&asked.ask.default, |(_, answer)| answer);
        asked.ask.answer = asked.ask.take(answer).map_err(|error| error.at(place))?;
    }
    Ok(found)
}

/// `within` is the `@` name, in the text being read, that `expr` was reached through.
fn visit<'a>(expr: &'a Expr, within: Option<&'a Expr>, found: &mut Vec<Asked<'a>>) -> Result<()> {
    match &expr.form {
        Form::Saved(saved) => {
            return saved
                .roll
                .get()
                .map_or(Ok(()), |roll| visit(&roll.expr, within.or(Some(expr)), found));
        }
        Form::Ask(written) => note(written, within.unwrap_or(expr), found)?,
        _ => {}
    }
    expr.children().into_iter().try_for_each(|child| visit(child, within, found))
}

fn note<'a>(written: &'a AskUse, place: &'a Expr, found: &mut Vec<Asked<'a>>) -> Result<()> {
    let position =
        |name: &str| found.iter().position(|asked| name_key(&asked.ask.name) == name_key(name));
    let name = match &written.name {
        AskName::Given(name) => name.clone(),
        AskName::Range(text) => (1..)
            .map(|number| if number == 1 { text.clone() } else { format!("{text} ({number})") })
            .find(|name| position(name).is_none())
            .unwrap_or_default(),
    };
    if let Some(index) = position(&name) {
        found[index].uses.push((written, place));
    } else if found.len() == limits::ASKS {
        return Err(limits::past("A line can have 20 asks at most.").at(place.span.clone()));
    } else {
        let zero = Answer::Number(0);
        let ask = Ask {
            name,
            default: zero.clone(),
            answer: zero,
            range: None,
            choices: Vec::new(),
            is_bare_range: matches!(written.name, AskName::Range(_)),
        };
        found.push(Asked { ask, uses: vec![(written, place)] });
    }
    Ok(())
}

fn define(asked: &mut Asked<'_>) -> Result<()> {
    let offer = asked.defining().map(|(_, offer)| offer);
    let ask = &mut asked.ask;
    let fixed = |expr: &Expr| {
        let message = "An ask's default and its range are numbers that no dice, `let` or other ask can change.";
        Lowering::constant(expr).ok_or_else(|| Error::new(ErrorKind::Value, message))
    };
    match offer {
        None => {}
        Some(Offer::Choices(choices)) => {
            ask.choices = choices.iter().map(|choice| choice.name.clone()).collect();
            ask.default = Answer::Choice(ask.choices.first().cloned().unwrap_or_default());
        }
        Some(Offer::Number { default, range }) => {
            if let Some((low, high)) = range {
                ask.range = Some(fixed(low)?..=fixed(high)?);
            }
            if ask.range.as_ref().is_some_and(RangeInclusive::is_empty) {
                return Err(Error::new(
                    ErrorKind::Value,
                    "A range goes from low to high, like `1..8`.",
                ));
            }
            let least = ask.range.as_ref().map_or(0, |range| *range.start());
            ask.default = ask.take(&Answer::Number(default.as_ref().map_or(Ok(least), fixed)?))?;
        }
    }
    Ok(())
}
