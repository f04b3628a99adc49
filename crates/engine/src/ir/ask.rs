//! What a roll asks for, and the answers to that.

use std::fmt;
use std::ops::RangeInclusive;

use crate::{Error, Result, excerpt, limits, name_key};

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
    pub(crate) name: String,
    pub(crate) default: Answer,
    pub(crate) answer: Answer,
    pub(crate) range: Option<RangeInclusive<i64>>,
    pub(crate) choices: Vec<String>,
    /// For a bare range, what it gives where it stands, such as "Dice".
    pub(crate) bare_gives: Option<&'static str>,
}

/// The answer to an [`Ask`]. It displays as the number or the name.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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
        self.bare_gives.is_some()
    }

    /// Its name for people to read. That of a bare range says what it gives.
    #[doc(hidden)]
    pub fn label(&self) -> String {
        match self.bare_gives {
            Some(gives) => format!("{gives} {}", self.name.replacen("..", " to ", 1)),
            None => self.name.clone(),
        }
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
        Err(Error::value(message))
    }
}
