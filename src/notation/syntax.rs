//! The syntax tree: what was written, with no default filled in.

use serde::{Deserialize, Serialize};

use super::error::Span;

#[derive(Debug)]
pub(crate) struct Part {
    pub repeat: Option<(i64, Span)>,
    pub expr: Expr,
    pub comment: Option<String>,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub form: Form,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum Form {
    Number(i64),
    Decimal(Decimal),
    /// An `@` name that is not resolved yet, and how many brackets deep it stands.
    Name {
        name: String,
        depth: usize,
    },
    /// An `@` name, and the roll that it stands for.
    Named(String, Box<Expr>),
    /// The saved roll that a change such as `+ d4` carries on from.
    Given,
    Dice(Box<Dice>),
    Group(Vec<Expr>, Vec<Modifier>),
    Sum(Vec<Term>),
    Product(Box<Expr>, Vec<Factor>),
    Call(Function, Vec<Expr>),
    Rounded(Rounding, Box<Expr>),
    Compare(Box<Expr>, Relation, Span, Box<Expr>),
    Bracket(Box<Expr>),
    /// A stat block's `7 (2d6)`.
    Average(i64, Box<Expr>),
    /// `adv` or `dis`; neither when both were written.
    Edged(Box<Expr>, Option<Edge>, Span),
}

#[derive(Debug)]
pub(crate) struct Term {
    pub negative: bool,
    pub expr: Expr,
    pub label: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Factor {
    pub operator: Operator,
    pub operator_span: Span,
    pub expr: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Times,
    /// `x`, which other tools read in other ways.
    LetterX,
    Over,
}

/// `digits / 10^places`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Decimal {
    pub digits: i64,
    pub places: u32,
}

#[derive(Debug)]
pub(crate) struct Dice {
    pub count: Option<Expr>,
    pub faces: Faces,
    pub modifiers: Vec<Modifier>,
}

#[derive(Debug)]
pub(crate) enum Faces {
    Sides(Expr),
    Percent,
    Fate,
    Listed(Vec<i64>),
}

#[derive(Clone, Debug)]
pub(crate) struct Modifier {
    pub action: Action,
    /// The modifier's name as written, in lower case; empty for a count's short form.
    pub name: &'static str,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Reroll { once: bool, test: Option<Test> },
    Explode(Explosion, Option<Test>),
    AtLeast(i64),
    AtMost(i64),
    Narrow(Narrow),
    Success(Test),
    Failure(Test),
    Fumble(Test),
}

impl Action {
    pub fn test(self) -> Option<Test> {
        match self {
            Self::Reroll { test, .. } | Self::Explode(_, test) => test,
            Self::Success(test) | Self::Failure(test) | Self::Fumble(test) => Some(test),
            Self::AtLeast(_) | Self::AtMost(_) | Self::Narrow(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Explosion {
    Chain,
    Once,
    Compound,
    Penetrate,
}

/// A keep or a drop.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Narrow {
    pub keep: bool,
    pub highest: bool,
    pub amount: i64,
}

impl Narrow {
    /// The ranks that `steps` leave of `size` dice, where rank 0 is the highest die.
    pub fn window(steps: &[Self], size: i64) -> std::ops::Range<i64> {
        steps.iter().fold(0..size, |ranks, step| {
            let amount = step.amount.min(ranks.end - ranks.start);
            match (step.keep, step.highest) {
                (true, true) => ranks.start..ranks.start + amount,
                (true, false) => ranks.end - amount..ranks.end,
                (false, true) => ranks.start + amount..ranks.end,
                (false, false) => ranks.start..ranks.end - amount,
            }
        })
    }

    /// How many of `size` dice `steps` leave.
    pub fn kept(steps: &[Self], size: i64) -> i64 {
        let ranks = Self::window(steps, size);
        ranks.end - ranks.start
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Test {
    pub relation: Relation,
    pub number: i64,
}

impl Test {
    pub fn passes(self, value: i64) -> bool {
        self.relation.holds(value, self.number)
    }

    /// Whether some and whether all of `low..=high` pass.
    pub fn over(self, low: i64, high: i64) -> (bool, bool) {
        let inside = self.relation == Relation::Equal && (low..=high).contains(&self.number);
        (inside || self.passes(low) || self.passes(high), self.passes(low) && self.passes(high))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Relation {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
}

impl Relation {
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Equal => "=",
            Self::AtLeast => ">=",
            Self::Greater => ">",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Function {
    Min,
    Max,
    Abs,
}

impl Function {
    pub fn name(self) -> &'static str {
        match self {
            Self::Min => "min",
            Self::Max => "max",
            Self::Abs => "abs",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Rounding {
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
pub(crate) enum Edge {
    Advantage,
    Disadvantage,
}

impl Expr {
    /// What is written just inside this, in order. A named roll was written elsewhere.
    pub fn children_mut(&mut self) -> Vec<&mut Expr> {
        match &mut self.form {
            Form::Number(_)
            | Form::Decimal(_)
            | Form::Given
            | Form::Name { .. }
            | Form::Named(..) => Vec::new(),
            Form::Dice(dice) => {
                let size = if let Faces::Sides(size) = &mut dice.faces { Some(size) } else { None };
                dice.count.iter_mut().chain(size).collect()
            }
            Form::Group(members, _) | Form::Call(_, members) => members.iter_mut().collect(),
            Form::Sum(terms) => terms.iter_mut().map(|term| &mut term.expr).collect(),
            Form::Product(first, factors) => {
                let rest = factors.iter_mut().map(|factor| &mut factor.expr);
                std::iter::once(&mut **first).chain(rest).collect()
            }
            Form::Compare(left, _, _, right) => vec![left, right],
            Form::Rounded(_, inner)
            | Form::Bracket(inner)
            | Form::Average(_, inner)
            | Form::Edged(inner, ..) => vec![inner],
        }
    }

    /// The outermost dice terms, in written order.
    pub fn dice(&self) -> Vec<&Expr> {
        match &self.form {
            Form::Dice(_) => vec![self],
            Form::Number(_)
            | Form::Decimal(_)
            | Form::Given
            | Form::Name { .. }
            | Form::Named(..) => Vec::new(),
            Form::Group(members, _) | Form::Call(_, members) => {
                members.iter().flat_map(Expr::dice).collect()
            }
            Form::Sum(terms) => terms.iter().flat_map(|term| term.expr.dice()).collect(),
            Form::Product(first, factors) => {
                let rest = factors.iter().flat_map(|factor| factor.expr.dice());
                first.dice().into_iter().chain(rest).collect()
            }
            Form::Compare(left, _, _, right) => [left.dice(), right.dice()].concat(),
            Form::Rounded(_, inner)
            | Form::Bracket(inner)
            | Form::Average(_, inner)
            | Form::Edged(inner, ..) => inner.dice(),
        }
    }
}
