//! The checked tree, which rolling, odds and plain words all read. A node cannot be built past a limit.

use serde::{Deserialize, Serialize};

use super::bounds::{Bounds, divide, in_range, scale};
use super::pool::{Pool, Selection};
use crate::notation::{Decimal, Error, ErrorKind, Function, Relation, Result, Rounding, limits};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Node {
    pub kind: Kind,
    pub bounds: Bounds,
    pub load: Load,
}

/// How much rolling a node asks for, at most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Load {
    /// Dice, before explosions.
    pub dice: f64,
    /// Throws expected, with rerolls and explosions.
    pub throws: f64,
    pub nodes: f64,
    /// Whether some die can explode without end.
    pub open_ended: bool,
    /// Whether the bounds may be wider than the true range.
    pub loose: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Kind {
    Number(i64),
    Pool(Box<Pool>),
    Group(Vec<Node>, Box<Selection>),
    Sum(Vec<Term>),
    Product(Box<Node>, Vec<Factor>),
    Call(Function, Vec<Node>),
    /// `floor`, `ceil` or `round` as written; the factors inside already carry it.
    Rounded(Rounding, Box<Node>),
    Compare(Box<Node>, Relation, Box<Node>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Term {
    pub negative: bool,
    pub node: Node,
    pub label: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Factor {
    Times(Node),
    Over(Node, Rounding),
    Scale(Decimal, Rounding),
}

impl Load {
    pub fn and(self, other: Self) -> Self {
        Self {
            dice: self.dice + other.dice,
            throws: self.throws + other.throws,
            nodes: self.nodes + other.nodes,
            open_ended: self.open_ended || other.open_ended,
            loose: self.loose || other.loose,
        }
    }

    pub fn repeated(self, times: f64) -> Self {
        Self {
            dice: self.dice * times,
            throws: self.throws * times,
            nodes: self.nodes * times,
            ..self
        }
    }

    pub fn checked(self) -> Result<Self> {
        if self.dice > limits::DICE {
            return Err(limits::past("One line can roll 10,000 dice at most."));
        }
        // The slack is for rounding in the expectation, so that exactly 100,000 is allowed.
        if self.throws > limits::THROWS + 1e-6 {
            return Err(limits::past(
                "With its rerolls and explosions, this expects more than 100,000 throws, the most allowed.",
            ));
        }
        Ok(self)
    }
}

impl Factor {
    pub fn operand(&self) -> Option<&Node> {
        match self {
            Self::Times(node) | Self::Over(node, _) => Some(node),
            Self::Scale(..) => None,
        }
    }

    /// `left` after this factor, where `right` is the value of its operand.
    pub fn apply(&self, left: i64, right: i64) -> Result<i64> {
        in_range(match self {
            Self::Times(_) => i128::from(left) * i128::from(right),
            Self::Over(_, rounding) => divide(left.into(), right.into(), *rounding),
            Self::Scale(by, rounding) => scale(left, *by, *rounding),
        })
    }

    fn bounds_after(&self, left: Bounds) -> Result<Bounds> {
        match self {
            Self::Times(node) => left.times(node.bounds),
            Self::Over(node, rounding) => left.over(node.as_divisor()?, *rounding),
            Self::Scale(by, rounding) => left.scaled(*by, *rounding),
        }
        .checked()
    }
}

impl Term {
    pub fn plus(node: Node) -> Self {
        Self { negative: false, node, label: None }
    }
}

impl Kind {
    fn bounds(&self) -> Result<Bounds> {
        Ok(match self {
            Self::Number(number) => Bounds::exactly(*number),
            Self::Pool(_) => Bounds::EMPTY,
            Self::Group(members, selection) => selection.group_bounds(members)?,
            Self::Sum(terms) => terms.iter().try_fold(Bounds::ZERO, |sum, term| {
                sum.plus(if term.negative { term.node.bounds.negated() } else { term.node.bounds })
                    .checked()
            })?,
            Self::Product(first, factors) => {
                factors.iter().try_fold(first.bounds, |left, factor| factor.bounds_after(left))?
            }
            Self::Call(function, members) => {
                let all = members.iter().map(|member| member.bounds);
                match function {
                    Function::Min => all.reduce(|a, b| a.corners(b, f64::min)),
                    Function::Max => all.reduce(|a, b| a.corners(b, f64::max)),
                    Function::Abs => all.map(Bounds::absolute).next(),
                }
                .unwrap_or(Bounds::ZERO)
            }
            Self::Rounded(_, inner) => inner.bounds,
            Self::Compare(left, relation, right) => left.bounds.compared(*relation, right.bounds),
        })
    }

    /// The nodes just below this one, in written order. A pool's count and size are its own affair.
    pub fn children(&self) -> Box<dyn Iterator<Item = &Node> + '_> {
        match self {
            Self::Number(_) | Self::Pool(_) => Box::new(std::iter::empty()),
            Self::Group(members, _) | Self::Call(_, members) => Box::new(members.iter()),
            Self::Sum(terms) => Box::new(terms.iter().map(|term| &term.node)),
            Self::Product(first, factors) => {
                Box::new([&**first].into_iter().chain(factors.iter().filter_map(Factor::operand)))
            }
            Self::Rounded(_, inner) => Box::new([&**inner].into_iter()),
            Self::Compare(left, _, right) => Box::new([&**left, &**right].into_iter()),
        }
    }

    /// The same, with each of its [`children`](Self::children) put through `change` in written order.
    pub fn map_children(&self, change: &mut dyn FnMut(&Node) -> Result<Node>) -> Result<Self> {
        let mut kind = self.clone();
        let children: Vec<&mut Node> = match &mut kind {
            Self::Number(_) | Self::Pool(_) => Vec::new(),
            Self::Group(members, _) | Self::Call(_, members) => members.iter_mut().collect(),
            Self::Sum(terms) => terms.iter_mut().map(|term| &mut term.node).collect(),
            Self::Product(first, factors) => {
                let operands = factors.iter_mut().filter_map(|factor| match factor {
                    Factor::Times(node) | Factor::Over(node, _) => Some(node),
                    Factor::Scale(..) => None,
                });
                std::iter::once(&mut **first).chain(operands).collect()
            }
            Self::Rounded(_, inner) => vec![inner],
            Self::Compare(left, _, right) => vec![left, right],
        };
        for child in children {
            *child = change(child)?;
        }
        Ok(kind)
    }

    /// Whether a gap among the operands' values could keep this from reaching its bounds.
    fn is_loose(&self) -> bool {
        match self {
            Self::Call(Function::Abs, _) | Self::Compare(_, Relation::Equal, _) => true,
            Self::Group(_, selection) => selection.count.is_some(),
            _ => false,
        }
    }
}

impl Node {
    pub fn new(kind: Kind) -> Result<Self> {
        let (bounds, load) = match &kind {
            Kind::Pool(pool) => pool.measure()?,
            _ => {
                let own = Load { nodes: 1.0, loose: kind.is_loose(), ..Load::default() };
                (kind.bounds()?, kind.children().fold(own, |load, child| load.and(child.load)))
            }
        };
        Ok(Self { load: load.checked()?, bounds: bounds.checked()?, kind })
    }

    /// A number within the limit on values. A negative one is a sign and a number, as it would be read.
    pub fn number(value: i64) -> Self {
        let (bounds, load) = (Bounds::exactly(value), Load { nodes: 1.0, ..Load::default() });
        if value >= 0 {
            return Self { kind: Kind::Number(value), bounds, load };
        }
        Self {
            kind: Kind::Sum(vec![Term { negative: true, ..Term::plus(Self::number(-value)) }]),
            bounds,
            load,
        }
    }

    /// The sum of `terms`, with no needless brackets.
    pub fn sum(mut terms: Vec<Term>) -> Result<Self> {
        for term in &mut terms {
            if let Kind::Sum(inner) = &mut term.node.kind
                && let Some(only) = inner.first().filter(|_| inner.len() == 1)
                && (only.label.is_none() || term.label.is_none())
                && let Some(only) = inner.pop()
            {
                *term = Term {
                    negative: term.negative != only.negative,
                    label: only.label.or(term.label.take()),
                    node: only.node,
                };
            }
        }
        let alone = terms.len() == 1;
        match terms.pop_if(|only| alone && !only.negative && only.label.is_none()) {
            Some(only) => Ok(only.node),
            None if terms.is_empty() => Ok(Self::number(0)),
            None => Self::new(Kind::Sum(terms)),
        }
    }

    /// The top-level terms; a node that is no sum is its own only term.
    pub fn into_terms(self) -> Vec<Term> {
        match self.kind {
            Kind::Sum(terms) => terms,
            _ => vec![Term::plus(self)],
        }
    }

    pub fn as_divisor(&self) -> Result<Bounds> {
        if self.bounds.low > 0.0 || self.bounds.high < 0.0 {
            return Ok(self.bounds);
        }
        let message = if self.bounds == Bounds::ZERO {
            "This divides by zero."
        } else {
            "A divisor's range must leave out 0, and this one's does not."
        };
        Err(Error::new(ErrorKind::Limit, message))
    }

    /// Whether `test` holds for any outermost pool.
    pub fn any_pool(&self, test: &dyn Fn(&Pool) -> bool) -> bool {
        match &self.kind {
            Kind::Pool(pool) => test(pool),
            kind => kind.children().any(|child| child.any_pool(test)),
        }
    }

    /// How many numbers, and pools of no dice, it holds.
    pub fn diceless_terms(&self) -> f64 {
        match &self.kind {
            Kind::Number(_) | Kind::Pool(_) => f64::from(self.load.dice == 0.0),
            kind => kind.children().map(Self::diceless_terms).sum(),
        }
    }

    pub fn has_dice(&self) -> bool {
        self.any_pool(&|_| true)
    }
}
