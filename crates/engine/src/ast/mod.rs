//! The syntax tree: what was written, with no name looked up and no default filled in.

mod asks;
mod cases;
mod dice;
mod expr;
mod operators;
mod statement;

pub(crate) use self::asks::{AskName, AskUse, Choice, Offer};
pub(crate) use self::cases::{Case, When, Word};
pub use self::dice::Test;
pub(crate) use self::dice::{
    Action, Dice, Explosion, Face, Faces, Modifier, Narrow, Order, Symbols,
};
pub(crate) use self::expr::{
    Decimal, Expr, ExprKind, FactCall, Factor, Local, Member, Saved, SavedRoll, Term,
};
pub use self::operators::{Edge, Function, Junction, Relation, Rounding};
pub(crate) use self::operators::{FactName, Operator};
pub(crate) use self::statement::{Let, LetId, PartStatement, Statement};
