//! One checked roll.

use std::fmt;
use std::sync::Arc;

use super::ask::Ask;
use super::node::{Node, NodeKind};
use crate::{Error, Hint, Result, describe, limits};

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
    #[doc(hidden)]
    pub node: Arc<Node>,
    /// The same without what is held back for a crit. It is what is rolled, and what the odds are of.
    #[doc(hidden)]
    pub thrown: Arc<Node>,
    #[doc(hidden)]
    pub comment: Option<String>,
    #[doc(hidden)]
    pub hints: Vec<Hint>,
    asks: Vec<Ask>,
    canonical: Arc<str>,
}

impl Roll {
    /// What it asks for, in written order. Those of a line of several rolls are the line's.
    pub fn asks(&self) -> &[Ask] {
        &self.asks
    }

    /// This roll and then the whole of `other`, added. This one's outcomes go by the new total.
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

    /// What the roll does, in plain words.
    pub fn describe(&self) -> String {
        describe::sentences(&self.node, self.comment.as_deref())
    }

    /// Where other tools would read the text that was parsed in another way.
    pub fn hints(&self) -> &[Hint] {
        &self.hints
    }
}

#[doc(hidden)]
impl Roll {
    pub fn new(node: Node, comment: Option<String>) -> Result<Self> {
        let canonical = node.canonical(comment.as_deref())?;
        limits::check_text(&canonical)?;
        let node = Arc::new(node);
        Ok(Self {
            thrown: node.on_a_plain_hit()?.map_or_else(|| node.clone(), Arc::new),
            node,
            comment,
            hints: Vec::new(),
            asks: Vec::new(),
            canonical: canonical.into(),
        })
    }

    /// The same with nothing held back.
    pub fn on_a_crit(self) -> Self {
        Self { thrown: self.node.clone(), ..self }
    }

    pub(crate) fn ask(&mut self, asks: Vec<Ask>, spelled: Option<Arc<str>>) {
        self.asks = asks;
        self.canonical = spelled.unwrap_or_else(|| self.canonical.clone());
    }

    /// The words of each of its outcomes, as written.
    pub fn outcome_names(&self) -> &[String] {
        self.node.cases().map_or(&[], |cases| &cases.outcomes)
    }

    /// A copy of its tree, to build on.
    pub fn tree(&self) -> Node {
        Node::clone(&self.node)
    }

    /// The canonical text with its answers in place, and without the `#` label.
    pub fn unlabelled(&self) -> String {
        if self.comment.is_some() || !self.asks.is_empty() {
            self.node.text()
        } else {
            self.canonical.to_string()
        }
    }

    fn joined(&self, other: &Self, subtract: bool) -> Result<Self> {
        if !subtract && &*self.canonical == "0" && other.node.cases().is_some() {
            return Ok(other.clone());
        }
        let mut added = other.node.without_cases()?.into_terms();
        for term in &mut added {
            term.negative ^= subtract;
        }
        let mut add = |own: &Node| {
            let terms = if &*self.canonical == "0" { Vec::new() } else { own.clone().into_terms() };
            Node::sum([terms, std::mem::take(&mut added)].concat())
        };
        let sum = self.node.map_body(&mut |body| match body.cases() {
            Some(cases) => {
                Node::new(NodeKind::Cases(Box::new(cases.with_total(add(&cases.total)?)?)))
            }
            None => add(body),
        });
        let comments: Vec<&str> =
            [&self.comment, &other.comment].into_iter().flatten().map(String::as_str).collect();
        let comment = (!comments.is_empty()).then(|| comments.join(", "));
        sum.and_then(|node| Self::new(node, comment)).map_err(|error| error.at(0..0))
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
