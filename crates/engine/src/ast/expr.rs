//! An expression as it was written, with no default filled in.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::asks::AskUse;
use super::cases::Case;
use super::dice::{Dice, Faces, Modifier};
use super::operators::{Edge, FactName, Function, Junction, Operator, Relation, Rounding};
use super::statement::{Let, LetId};
use crate::text::Span;

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind {
    Number(i64),
    Decimal(Decimal),
    Saved(Box<Saved>),
    /// An `@` name that a `let` gave.
    Local(LetId),
    /// `let`s, and the roll that they are for.
    Scoped(Vec<Let>, Box<Expr>),
    Ask(Box<AskUse>),
    /// A total, and its outcomes.
    Cases(Box<Expr>, Vec<Case>),
    /// What a case such as `>= 10` tests.
    Total,
    If(Box<[Expr; 3]>),
    /// Conditions, and the words between them.
    Logic(Junction, Vec<Expr>, Vec<Span>),
    Fact(Box<FactCall>),
    /// The saved roll that a change such as `+ d4` carries on from.
    Given,
    Dice(Box<Dice>),
    Group(Vec<Member>, Vec<Modifier>),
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

/// The `@` name of a saved roll.
#[derive(Debug)]
pub struct Saved {
    pub name: String,
    /// How many brackets deep it stands.
    pub depth: usize,
    /// What it stands for, once names are resolved.
    pub roll: OnceLock<SavedRoll>,
}

#[derive(Debug)]
pub struct SavedRoll {
    pub text: String,
    /// Its `let`s and its roll, without leading words or a label.
    pub span: Span,
    pub expr: Expr,
}

#[derive(Debug)]
pub struct Member {
    pub repeat: Option<Expr>,
    pub expr: Expr,
}

#[derive(Debug)]
pub struct Term {
    pub negative: bool,
    pub expr: Expr,
    pub label: Option<String>,
    /// The last of its labels that has no brackets, which may cover earlier terms too.
    pub bare_label: Option<String>,
    /// Whether the word `plus` stands before it.
    pub follows_plus: bool,
}

#[derive(Debug)]
pub struct Factor {
    pub operator: Operator,
    pub operator_span: Span,
    pub expr: Expr,
}

/// `digits / 10^places`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decimal {
    pub digits: i64,
    pub places: u32,
}

impl ExprKind {
    /// Whether it is an ask, or a name for something that holds one.
    pub fn is_answered(&self, asked_lets: &[LetId]) -> bool {
        match self {
            Self::Ask(_) => true,
            Self::Local(id) => asked_lets.contains(id),
            Self::Saved(saved) => saved
                .roll
                .get()
                .is_some_and(|roll| roll.expr.has(&|kind| kind.is_answered(asked_lets))),
            _ => false,
        }
    }
}

impl Expr {
    /// What is written just inside this, in order. A saved roll was written elsewhere.
    pub fn children(&self) -> Vec<&Expr> {
        let mut all: Vec<&Expr> = Vec::new();
        match &self.kind {
            ExprKind::Number(_) | ExprKind::Decimal(_) | ExprKind::Given | ExprKind::Total => {}
            ExprKind::Saved(_) | ExprKind::Local(_) => {}
            ExprKind::Dice(dice) => {
                all.extend(&dice.count);
                if let Faces::Sides(size) = &dice.faces {
                    all.push(size);
                }
                all.extend(Modifier::arguments(&dice.modifiers));
            }
            ExprKind::Group(members, modifiers) => {
                for member in members {
                    all.extend(&member.repeat);
                    all.push(&member.expr);
                }
                all.extend(Modifier::arguments(modifiers));
            }
            ExprKind::Call(_, members) | ExprKind::Logic(_, members, _) => all.extend(members),
            ExprKind::Fact(call) => all.extend(&call.arguments),
            ExprKind::If(three) => all.extend(three.as_slice()),
            ExprKind::Sum(terms) => terms.iter().for_each(|term| all.push(&term.expr)),
            ExprKind::Product(first, factors) => {
                all.push(first);
                factors.iter().for_each(|factor| all.push(&factor.expr));
            }
            ExprKind::Scoped(lets, body) => {
                lets.iter().for_each(|binding| all.push(&binding.value));
                all.push(body);
            }
            ExprKind::Cases(total, cases) => {
                all.push(total);
                cases.iter().for_each(|case| all.extend(case.exprs()));
            }
            ExprKind::Ask(ask) => ask.offer.iter().for_each(|offer| all.extend(offer.exprs())),
            ExprKind::Compare(left, _, _, right) => all = vec![left, right],
            ExprKind::Rounded(_, inner)
            | ExprKind::Bracket(inner)
            | ExprKind::Average(_, inner)
            | ExprKind::Edged(inner, ..) => all.push(inner),
        }
        all
    }

    /// The outermost dice terms, in written order.
    pub fn dice(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Dice(_) => vec![self],
            _ => self.children().into_iter().flat_map(Expr::dice).collect(),
        }
    }

    /// Its value, if it is just digits, perhaps after a sign.
    pub fn literal(&self) -> Option<i64> {
        match &self.kind {
            ExprKind::Number(number) => Some(*number),
            ExprKind::Sum(terms) if terms.len() == 1 => {
                terms[0].expr.literal().map(|size| if terms[0].negative { -size } else { size })
            }
            _ => None,
        }
    }

    /// Whether it, or anything written within it, passes `test`.
    pub fn has(&self, test: &dyn Fn(&ExprKind) -> bool) -> bool {
        test(&self.kind) || self.children().into_iter().any(|child| child.has(test))
    }

    /// How many brackets deep it goes, with its saved rolls.
    pub fn depth(&self) -> usize {
        let inner = match &self.kind {
            ExprKind::Saved(saved) => saved.roll.get().map(|roll| roll.expr.depth()),
            _ => self.children().into_iter().map(Self::depth).max(),
        };
        let is_open = matches!(
            self.kind,
            ExprKind::Sum(_)
                | ExprKind::Dice(_)
                | ExprKind::Compare(..)
                | ExprKind::Logic(..)
                | ExprKind::Edged(..)
        );
        inner.map_or(0, |depth| depth + usize::from(!is_open))
    }
}

#[derive(Debug)]
pub struct FactCall {
    pub name: FactName,
    pub arguments: Vec<Expr>,
    /// In `count(@r, hit)`.
    pub symbol: Option<(String, Span)>,
}
