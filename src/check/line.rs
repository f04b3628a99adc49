//! A checked line: one or more rolls, each perhaps repeated.

use std::fmt;

use super::lower::Lowering;
use super::names::{Lookup, Names};
use super::tree::{Kind, Load, Node};
use super::{Hint, Roll, hints};
use crate::notation::{self, Error, ErrorKind, Result, Span, limits};

/// A whole line, such as `1d20+7; 2d6+4` or `6#4d6h3`. It displays as its canonical text.
///
/// ```
/// let names = |name: &str| (name == "str").then(|| "3".to_owned());
/// let line = astragal::Line::parse_with("2#d20 + @str; d8 + @str", names)?;
/// assert_eq!(line.to_string(), "2#1d20 + 3; 1d8 + 3");
/// assert_eq!(line.rolls().count(), 3);
/// # Ok::<(), astragal::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Line {
    pub(crate) parts: Vec<Part>,
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub roll: Roll,
    pub times: usize,
    span: Span,
}

impl Line {
    /// Reads a line that has no `@` names.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::read(text, &|_| None)
    }

    /// Reads a line. `names` is given each `@` name as written, and returns the text saved under it.
    pub fn parse_with(text: &str, names: impl Fn(&str) -> Option<String>) -> Result<Self, Error> {
        Self::read(text, &names)
    }

    pub(crate) fn read(text: &str, names: Lookup<'_>) -> Result<Self> {
        limits::check_text(text)?;
        let names = Names::new(text, names);
        let mut parts = Vec::new();
        let mut hints_given = 0;
        for mut part in notation::parse(text, &names, 0)? {
            names.resolve(&mut part.expr)?;
            let times = match part.repeat {
                Some((0, span)) => {
                    return Err(
                        Error::new(ErrorKind::Value, "A roll must be made at least once.").at(span)
                    );
                }
                Some((times, span)) if times > limits::RESULTS => {
                    return Err(too_many_results().at(span));
                }
                repeat => repeat.map_or(1, |(times, _)| times as usize),
            };
            let node = Lowering::new(text).node(&part.expr)?;
            let mut roll =
                Roll::new(node, part.comment).map_err(|error| error.at(part.span.clone()))?;
            roll.hints = hints::find(text, &part.expr, &mut hints_given);
            parts.push(Part { roll, times, span: part.span });
        }
        Self::checked(parts)
    }

    /// Holds the parts, all together, to the limits on one line.
    fn checked(parts: Vec<Part>) -> Result<Self> {
        let (mut load, mut results) = (Load::default(), 0);
        for part in &parts {
            load = load
                .and(part.roll.node.load.repeated(part.times as f64))
                .checked()
                .map_err(|error| error.at(part.span.clone()))?;
            results += part.times as i64;
            if results > limits::RESULTS {
                return Err(too_many_results().at(part.span.clone()));
            }
        }
        let line = Self { parts };
        if results > 1 {
            let end = line.parts.last().map_or(0, |part| part.span.end);
            limits::check_text(&line.to_string()).map_err(|error| error.at(0..end))?;
        }
        Ok(line)
    }

    pub(super) fn into_only_roll(mut self) -> Result<Roll> {
        match self.parts.pop() {
            Some(only) if self.parts.is_empty() && only.times == 1 => Ok(only.roll),
            last => {
                let error = Error::new(
                    ErrorKind::Syntax,
                    "This takes one roll, with no `;` and no repeat.",
                );
                Err(error.at(last.map_or(0..0, |part| part.span)))
            }
        }
    }

    /// Each roll that the line makes, a repeated one as often as it is made.
    pub fn rolls(&self) -> impl Iterator<Item = &Roll> {
        self.parts.iter().flat_map(|part| std::iter::repeat_n(&part.roll, part.times))
    }

    /// What the line does, in plain words.
    pub fn describe(&self) -> String {
        let sentences = self.parts.iter().enumerate().map(|(index, part)| {
            let lead = match (index, part.times) {
                (0, 1) => return part.roll.describe(),
                (_, 1) => "Then".to_owned(),
                (0, times) => format!("{times} times:"),
                (_, times) => format!("Then {times} times:"),
            };
            let mut sentence = part.roll.describe();
            sentence[..1].make_ascii_lowercase();
            format!("{lead} {sentence}")
        });
        sentences.collect::<Vec<_>>().join(" ")
    }

    /// The hints of every part.
    pub fn hints(&self) -> impl Iterator<Item = &Hint> {
        self.parts.iter().flat_map(|part| part.roll.hints())
    }

    /// Whether any part has a single d20 for advantage to act on.
    pub(crate) fn takes_edge(&self) -> bool {
        self.parts.iter().any(|part| part.roll.node.any_pool(&super::Pool::takes_edge))
    }

    pub(crate) fn has_dice(&self) -> bool {
        self.parts.iter().any(|part| part.roll.node.has_dice())
    }

    pub(crate) fn with_edge(&self, edge: notation::Edge) -> Result<Self> {
        let mut parts = self.parts.clone();
        for part in &mut parts {
            part.roll = Roll::new(part.roll.node.with_edge(edge)?, part.roll.comment.take())?;
        }
        Self::checked(parts)
    }

    /// This line with a change such as `+ d4` made to its first part. Spans are within `change`.
    pub(crate) fn changed(&self, change: &str, names: Lookup<'_>) -> Result<Self> {
        let names = Names::new(change, names);
        let mut expr = notation::parse_change(change, &names)?;
        names.resolve(&mut expr)?;
        let whole = 0..change.len();
        let mut parts = self.parts.clone();
        for part in &mut parts {
            part.span = whole.clone();
            part.roll.hints.clear();
        }
        if let Some(first) = parts.first_mut() {
            let from = |given| Lowering { given: Some(given), ..Lowering::new(change) }.node(&expr);
            // A bonus to `1d20 >= 15` belongs to the d20, not to the success.
            let node = match &first.roll.node.kind {
                Kind::Compare(left, relation, right) => match from(left)? {
                    node if matches!(node.kind, Kind::Compare(..)) => Ok(node),
                    node => Node::new(Kind::Compare(Box::new(node), *relation, right.clone())),
                },
                _ => Ok(from(&first.roll.node)?),
            };
            first.roll = node
                .and_then(|node| Roll::new(node, first.roll.comment.clone()))
                .map_err(|error| error.at(whole))?;
            first.roll.hints = hints::find(change, &expr, &mut 0);
        }
        Self::checked(parts)
    }
}

fn too_many_results() -> Error {
    limits::past("One line can give 1,000 results at most.")
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, part) in self.parts.iter().enumerate() {
            f.write_str(if index > 0 { "; " } else { "" })?;
            if part.times > 1 {
                write!(f, "{}#", part.times)?;
            }
            part.roll.fmt(f)?;
        }
        Ok(())
    }
}

/// Two lines are equal when their canonical texts are.
impl PartialEq for Line {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Line {}
