//! The syntax tree: what was written, with no default filled in.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::error::Span;
use super::rule_syntax::{AskUse, Case, Face, FactCall, Junction, Let, LetId};

#[derive(Debug)]
pub struct Part {
    pub repeat: Option<Expr>,
    pub expr: Expr,
    /// Where its label, if it has one, may start.
    pub rule_end: usize,
    pub comment: Option<String>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Expr {
    pub form: Form,
    pub span: Span,
}

#[derive(Debug)]
pub enum Form {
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Times,
    /// `x`, which other tools read in other ways.
    LetterX,
    Over,
    Remainder,
}

/// `digits / 10^places`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decimal {
    pub digits: i64,
    pub places: u32,
}

#[derive(Debug)]
pub struct Dice {
    pub count: Option<Expr>,
    pub faces: Faces,
    pub modifiers: Vec<Modifier>,
    pub order: Option<Order>,
}

/// How dice are shown.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Ascending,
    Descending,
}

#[derive(Debug)]
pub enum Faces {
    Sides(Expr),
    Percent,
    Fate,
    Listed(Vec<Face>),
}

#[derive(Debug)]
pub struct Modifier {
    pub action: Action,
    /// What gives the action's number, where that is not written in digits.
    pub argument: Option<Expr>,
    /// The modifier's name as written, in lower case; empty for a count's short form.
    pub name: &'static str,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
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
    pub fn with_number(mut self, number: i64) -> Self {
        match &mut self {
            Self::Reroll { test, .. } | Self::Explode(_, test) => {
                test.iter_mut().for_each(|test| test.number = number);
            }
            Self::Success(test) | Self::Failure(test) | Self::Fumble(test) => test.number = number,
            Self::AtLeast(clamp) | Self::AtMost(clamp) => *clamp = number,
            Self::Narrow(narrow) => narrow.amount = number,
        }
        self
    }

    pub fn test(self) -> Option<Test> {
        match self {
            Self::Reroll { test, .. } | Self::Explode(_, test) => test,
            Self::Success(test) | Self::Failure(test) | Self::Fumble(test) => Some(test),
            Self::AtLeast(_) | Self::AtMost(_) | Self::Narrow(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Explosion {
    Chain,
    Once,
    Compound,
    Penetrate,
}

/// A keep or a drop.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Narrow {
    pub keep: bool,
    pub highest: bool,
    pub amount: i64,
}

impl Explosion {
    pub fn name(self) -> &'static str {
        match self {
            Self::Chain => "!",
            Self::Once => "!o",
            Self::Compound => "!!",
            Self::Penetrate => "!p",
        }
    }
}

impl Narrow {
    pub fn name(self) -> &'static str {
        match (self.keep, self.highest) {
            (true, true) => "h",
            (true, false) => "l",
            (false, true) => "dh",
            (false, false) => "dl",
        }
    }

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
pub struct Test {
    pub relation: Relation,
    pub number: i64,
}

impl Test {
    pub fn passes(self, value: i64) -> bool {
        self.relation.holds(value, self.number)
    }

    /// Whether some and whether all of `low..=high` pass.
    pub fn over(self, low: i64, high: i64) -> (bool, bool) {
        let telling = [low, high, self.number.max(low).min(high)].map(|value| self.passes(value));
        (telling.contains(&true), !telling.contains(&false))
    }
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

impl Form {
    /// Whether it is an ask, or a name for something that holds one.
    pub fn is_answered(&self, asked_lets: &[LetId]) -> bool {
        match self {
            Self::Ask(_) => true,
            Self::Local(id) => asked_lets.contains(id),
            Self::Saved(saved) => saved
                .roll
                .get()
                .is_some_and(|roll| roll.expr.has(&|form| form.is_answered(asked_lets))),
            _ => false,
        }
    }
}

impl Dice {
    /// Roll20's `0d0` and `1d0`, which stand for no dice.
    pub fn has_no_faces(&self) -> bool {
        matches!(&self.faces, Faces::Sides(Expr { form: Form::Number(0), .. }))
            && self.count.as_ref().is_none_or(|count| matches!(count.form, Form::Number(0 | 1)))
    }
}

impl Modifier {
    fn arguments(modifiers: &[Self]) -> impl Iterator<Item = &Expr> {
        modifiers.iter().filter_map(|modifier| modifier.argument.as_ref())
    }
}

impl Expr {
    /// What is written just inside this, in order. A saved roll was written elsewhere.
    pub fn children(&self) -> Vec<&Expr> {
        let mut all: Vec<&Expr> = Vec::new();
        match &self.form {
            Form::Number(_) | Form::Decimal(_) | Form::Given | Form::Total => {}
            Form::Saved(_) | Form::Local(_) => {}
            Form::Dice(dice) => {
                all.extend(&dice.count);
                if let Faces::Sides(size) = &dice.faces {
                    all.push(size);
                }
                all.extend(Modifier::arguments(&dice.modifiers));
            }
            Form::Group(members, modifiers) => {
                for member in members {
                    all.extend(&member.repeat);
                    all.push(&member.expr);
                }
                all.extend(Modifier::arguments(modifiers));
            }
            Form::Call(_, members) | Form::Logic(_, members, _) => all.extend(members),
            Form::Fact(call) => all.extend(&call.arguments),
            Form::If(three) => all.extend(three.as_slice()),
            Form::Sum(terms) => terms.iter().for_each(|term| all.push(&term.expr)),
            Form::Product(first, factors) => {
                all.push(first);
                factors.iter().for_each(|factor| all.push(&factor.expr));
            }
            Form::Scoped(lets, body) => {
                lets.iter().for_each(|binding| all.push(&binding.value));
                all.push(body);
            }
            Form::Cases(total, cases) => {
                all.push(total);
                cases.iter().for_each(|case| all.extend(case.exprs()));
            }
            Form::Ask(ask) => ask.offer.iter().for_each(|offer| all.extend(offer.exprs())),
            Form::Compare(left, _, _, right) => all = vec![left, right],
            Form::Rounded(_, inner)
            | Form::Bracket(inner)
            | Form::Average(_, inner)
            | Form::Edged(inner, ..) => all.push(inner),
        }
        all
    }

    /// The outermost dice terms, in written order.
    pub fn dice(&self) -> Vec<&Expr> {
        match &self.form {
            Form::Dice(_) => vec![self],
            _ => self.children().into_iter().flat_map(Expr::dice).collect(),
        }
    }

    /// Its value, if it is just digits, perhaps after a sign.
    pub fn literal(&self) -> Option<i64> {
        match &self.form {
            Form::Number(number) => Some(*number),
            Form::Sum(terms) if terms.len() == 1 => {
                terms[0].expr.literal().map(|size| if terms[0].negative { -size } else { size })
            }
            _ => None,
        }
    }

    /// Whether it, or anything written within it, passes `test`.
    pub fn has(&self, test: &dyn Fn(&Form) -> bool) -> bool {
        test(&self.form) || self.children().into_iter().any(|child| child.has(test))
    }

    /// How many brackets deep it goes, with its saved rolls.
    pub fn depth(&self) -> usize {
        let inner = match &self.form {
            Form::Saved(saved) => saved.roll.get().map(|roll| roll.expr.depth()),
            _ => self.children().into_iter().map(Self::depth).max(),
        };
        let is_open = matches!(
            self.form,
            Form::Sum(_) | Form::Dice(_) | Form::Compare(..) | Form::Logic(..) | Form::Edged(..)
        );
        inner.map_or(0, |depth| depth + usize::from(!is_open))
    }
}
