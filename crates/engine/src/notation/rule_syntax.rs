//! The syntax of a game's rule: names that are rolled once, facts, symbols, outcomes and asks.

use std::cmp::Ordering;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::Span;
use super::syntax::{Expr, Part};

/// What stands between two `;`.
#[derive(Debug)]
pub enum Statement {
    Let(Let),
    Part(Part),
    /// `4#(1d20+4; 1d6+2)`, which holds no further block.
    Block {
        times: Expr,
        statements: Vec<Statement>,
    },
}

/// Tells apart all the `let`s of a line and of the saved rolls that it uses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LetId(pub usize);

#[derive(Debug)]
pub struct Let {
    pub id: LetId,
    pub name: String,
    pub value: Expr,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Junction {
    And,
    Or,
}

/// A function of a pool.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum FactName {
    Count,
    Highest,
    Lowest,
    Nth,
    Matches,
    Matched,
    Sets,
    Straight,
    Wins,
    Pool,
    Where,
    Without,
}

#[derive(Debug)]
pub struct FactCall {
    pub name: FactName,
    pub arguments: Vec<Expr>,
    /// In `count(@r, hit)`.
    pub symbol: Option<(String, Span)>,
}

/// The words on one face, in lower case and in alphabetical order. Most faces have none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symbols(Option<Arc<Vec<String>>>);

/// What a die shows. Faces rank by number, then by how many symbols they have, then alphabetically.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Face {
    pub number: i64,
    pub symbols: Symbols,
}

#[derive(Debug)]
pub struct Case {
    /// `None` where the cases follow the totals in order.
    pub when: Option<When>,
    pub words: Vec<Word>,
    pub span: Span,
}

#[derive(Debug)]
pub enum When {
    /// With neither end, it is `else`.
    Range(Option<Expr>, Option<Expr>),
    /// A condition, or else a number that the total must equal.
    Holds(Expr),
}

#[derive(Debug)]
pub enum Word {
    Text(String),
    Roll {
        expr: Expr,
        /// With its brackets.
        written: String,
        /// Whether `written` holds no saved name and no ask, and so reads the same anywhere.
        stands_alone: bool,
    },
}

impl Word {
    pub fn as_written(words: &[Self]) -> String {
        words
            .iter()
            .map(|(Self::Text(text) | Self::Roll { written: text, .. })| text.as_str())
            .collect()
    }
}

/// One place where an ask is written.
#[derive(Debug)]
pub struct AskUse {
    pub name: AskName,
    pub offer: Option<Offer>,
    /// How many brackets deep it stands.
    pub depth: usize,
}

#[derive(Debug)]
pub enum AskName {
    Given(String),
    /// A bare range such as `1..8`, which no other shares.
    Range(String),
}

/// What may be answered.
#[derive(Debug)]
pub enum Offer {
    Number { default: Option<Expr>, range: Option<(Expr, Expr)> },
    Choices(Vec<Choice>),
}

#[derive(Debug)]
pub struct Choice {
    pub name: String,
    pub value: Expr,
    pub span: Span,
}

impl Junction {
    pub fn word(self) -> &'static str {
        match self {
            Self::And => "and",
            Self::Or => "or",
        }
    }
}

impl FactName {
    pub const ALL: [Self; 12] = [
        Self::Count,
        Self::Highest,
        Self::Lowest,
        Self::Nth,
        Self::Matches,
        Self::Matched,
        Self::Sets,
        Self::Straight,
        Self::Wins,
        Self::Pool,
        Self::Where,
        Self::Without,
    ];

    pub fn word(self) -> &'static str {
        self.example().split('(').next().unwrap_or("")
    }

    pub fn example(self) -> &'static str {
        match self {
            Self::Count => "count(5d6 >= 5)",
            Self::Highest => "highest(4d6, 2)",
            Self::Lowest => "lowest(4d6, 2)",
            Self::Nth => "nth(4d6, 2)",
            Self::Matches => "matches(5d6)",
            Self::Matched => "matched(5d6)",
            Self::Sets => "sets(5d6, 2)",
            Self::Straight => "straight(5d6)",
            Self::Wins => "wins(3d6, 2d6)",
            Self::Pool => "pool(2d6, 1d8)",
            Self::Where => "where(4d6 > 1)",
            Self::Without => "without(4d6, 3d6)",
        }
    }
}

impl Symbols {
    pub fn new(mut words: Vec<String>) -> Self {
        words.sort_by(String::cmp);
        Self((!words.is_empty()).then(|| Arc::new(words)))
    }

    pub fn words(&self) -> &[String] {
        self.0.as_ref().map_or(&[], |words| words)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn count(&self, symbol: &str) -> i64 {
        self.words().iter().filter(|word| *word == symbol).count() as i64
    }
}

impl Ord for Symbols {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.words().len(), self.words()).cmp(&(other.words().len(), other.words()))
    }
}

impl PartialOrd for Symbols {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Face {
    pub fn plain(number: i64) -> Self {
        Self { number, symbols: Symbols::default() }
    }

    /// As it is written on a die that has symbols: `hit crit`, `1 effect`, or `-` for a blank.
    pub fn text(&self) -> String {
        match (self.number, self.symbols.words().join(" ")) {
            (0, words) if words.is_empty() => "-".to_owned(),
            (0, words) => words,
            (number, words) => format!("{number} {words}").trim_end().to_owned(),
        }
    }
}

impl Statement {
    /// Each expression that it is written with, in order.
    pub fn exprs(&self) -> Vec<&Expr> {
        match self {
            Self::Let(binding) => vec![&binding.value],
            Self::Part(part) => part.repeat.iter().chain([&part.expr]).collect(),
            Self::Block { times, statements } => {
                [times].into_iter().chain(statements.iter().flat_map(Self::exprs)).collect()
            }
        }
    }
}

impl Case {
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let when = match &self.when {
            Some(When::Range(low, high)) => [low.as_ref(), high.as_ref()],
            Some(When::Holds(condition)) => [Some(condition), None],
            None => [None, None],
        };
        let rolls = self.words.iter().filter_map(|word| match word {
            Word::Roll { expr, .. } => Some(expr),
            Word::Text(_) => None,
        });
        when.into_iter().flatten().chain(rolls)
    }
}

impl Offer {
    pub fn exprs(&self) -> Vec<&Expr> {
        match self {
            Self::Number { default, range } => {
                default.iter().chain(range.iter().flat_map(|(low, high)| [low, high])).collect()
            }
            Self::Choices(choices) => choices.iter().map(|choice| &choice.value).collect(),
        }
    }
}
