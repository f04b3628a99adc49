//! Named outcomes: the cases after `->`.

use super::expr::Expr;
use crate::Span;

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
