//! The checked tree, which rolling, odds, printing and describing all read.

mod ask;
mod cases;
mod computed;
mod die;
mod facts;
mod fraction;
mod lets;
mod line;
mod modifiers;
mod node;
mod on_crit;
mod operands;
mod pool;
mod rewrite;
mod roll;

pub use self::ask::{Answer, Answers, Ask};
pub(crate) use self::cases::{Case, Cases, When, Word};
pub(crate) use self::computed::Computed;
pub(crate) use self::die::{Die, Run};
pub(crate) use self::facts::Fact;
pub(crate) use self::fraction::{Arithmetic, Fraction, WholeStep};
pub use self::lets::Let;
pub(crate) use self::lets::{Local, Slot};
pub(crate) use self::line::{Draft, Step};
pub use self::line::{Line, Part};
pub(crate) use self::modifiers::{Setting, settled};
pub use self::node::{Factor, Node, NodeKind, Term};
pub use self::on_crit::{says_on_crit, split_on_crit};
pub use self::pool::{Faces, Pool};
pub(crate) use self::pool::{Group, Listed, Selection, Trigger, any_passes};
pub use self::rewrite::CritRule;
pub use self::roll::Roll;
