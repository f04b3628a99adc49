//! Asks, as they are written.

use super::expr::Expr;
use crate::Span;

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
    /// A bare range such as `1..8`, which no other shares, and what it gives where it stands.
    Range(String, &'static str),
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
