//! The operators and functions of the notation.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Times,
    /// `x`, which other tools read in other ways.
    LetterX,
    Over,
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
    /// Never in a modifier.
    NotEqual,
}

impl Relation {
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
            Self::NotEqual => left != right,
        }
    }

    /// What holds when the sides change places.
    pub fn flipped(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            Self::Equal | Self::NotEqual => self,
        }
    }

    /// What holds when this does not.
    pub fn negated(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Equal => Self::NotEqual,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
            Self::NotEqual => Self::Equal,
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Equal => "=",
            Self::AtLeast => ">=",
            Self::Greater => ">",
            Self::NotEqual => "!=",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Function {
    Min,
    Max,
    Abs,
    Not,
}

impl Function {
    pub fn name(self) -> &'static str {
        match self {
            Self::Min => "min",
            Self::Max => "max",
            Self::Abs => "abs",
            Self::Not => "not",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Rounding {
    #[default]
    Down,
    Up,
    Nearest,
}

impl Rounding {
    pub fn name(self) -> &'static str {
        match self {
            Self::Down => "floor",
            Self::Up => "ceil",
            Self::Nearest => "round",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Edge {
    Advantage,
    Disadvantage,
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
