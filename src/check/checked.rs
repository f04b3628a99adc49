//! One checked roll.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::hints::Hint;
use super::names::Lookup;
use super::tree::{Kind, Node};
use super::{Line, words};
use crate::notation::{Error, Result, limits};

/// One roll, read and checked against every limit. It displays as its canonical text.
///
/// ```
/// let attack = astragal::Roll::parse("d20 + 5 adv")?;
/// assert_eq!(attack.to_string(), "2d20h1 + 5");
/// assert_eq!(attack.describe(), "Roll two d20, keep the highest, add 5.");
/// # Ok::<(), astragal::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Roll {
    /// Shared, so that a roll is cheap to clone however long it is.
    pub(crate) node: Arc<Node>,
    pub(crate) comment: Option<String>,
    pub(crate) hints: Vec<Hint>,
    canonical: Arc<str>,
}

impl Roll {
    /// Reads one roll. For several parts, repeats or `@` names, see [`Line`].
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::parse_with(text, &|_| None)
    }

    pub(crate) fn parse_with(text: &str, names: Lookup<'_>) -> Result<Self> {
        Line::read(text, names)?.into_only_roll()
    }

    pub(crate) fn new(node: Node, comment: Option<String>) -> Result<Self> {
        let mut canonical = node.canonical()?;
        if let Some(comment) = &comment {
            // A number and then `#` would read as a repeat.
            let is_number = matches!(node.kind, Kind::Number(_));
            canonical = if is_number {
                format!("({canonical}) # {comment}")
            } else {
                format!("{canonical} # {comment}")
            };
        }
        limits::check_text(&canonical)?;
        Ok(Self { node: Arc::new(node), comment, hints: Vec::new(), canonical: canonical.into() })
    }

    /// A copy of its tree, to build on.
    pub(crate) fn tree(&self) -> Node {
        Node::clone(&self.node)
    }

    /// The canonical text without the `#` label, which makes no difference to the odds.
    pub(crate) fn unlabelled(&self) -> String {
        if self.comment.is_some() { self.node.text() } else { self.canonical.to_string() }
    }

    /// This roll and then the whole of `other`, added.
    ///
    /// ```
    /// # use astragal::Roll;
    /// let sum = Roll::parse("2 d20h")?.plus(&Roll::parse("2d6")?)?;
    /// assert_eq!(sum.to_string(), "2d20h1 + 2d6");
    /// # Ok::<(), astragal::Error>(())
    /// ```
    pub fn plus(&self, other: &Self) -> Result<Self, Error> {
        self.joined(other, false)
    }

    /// This roll with the whole of `other` subtracted.
    ///
    /// ```
    /// # use astragal::Roll;
    /// let rest = Roll::parse("10")?.minus(&Roll::parse("d4 - 1")?)?;
    /// assert_eq!(rest.to_string(), "10 - 1d4 + 1");
    /// # Ok::<(), astragal::Error>(())
    /// ```
    pub fn minus(&self, other: &Self) -> Result<Self, Error> {
        self.joined(other, true)
    }

    fn joined(&self, other: &Self, subtract: bool) -> Result<Self> {
        let mut terms = if &*self.canonical == "0" { Vec::new() } else { self.tree().into_terms() };
        for mut term in other.tree().into_terms() {
            term.negative ^= subtract;
            terms.push(term);
        }
        let comments: Vec<&str> =
            [&self.comment, &other.comment].into_iter().flatten().map(String::as_str).collect();
        let comment = (!comments.is_empty()).then(|| comments.join(", "));
        Node::sum(terms).and_then(|node| Self::new(node, comment)).map_err(|error| error.at(0..0))
    }

    /// What the roll does, in plain words.
    pub fn describe(&self) -> String {
        let label =
            self.comment.as_ref().map(|comment| format!(" ({comment})")).unwrap_or_default();
        format!("{}{label}.", words::sentence(&self.node))
    }

    /// Where other tools would read the text that was parsed in another way.
    pub fn hints(&self) -> &[Hint] {
        &self.hints
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.canonical)
    }
}

/// Two rolls are equal when their canonical texts are.
impl PartialEq for Roll {
    fn eq(&self, other: &Self) -> bool {
        self.canonical == other.canonical
    }
}

impl Eq for Roll {}

impl FromStr for Roll {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text)
    }
}
