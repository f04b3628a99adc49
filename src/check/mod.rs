//! A syntax tree and names to a checked roll: defaults, hints, bounds and limits, and its text and words.

mod bounds;
mod canonical;
mod checked;
mod die;
mod hints;
mod line;
mod lower;
mod names;
mod pool;
mod pool_bounds;
mod result_kind;
mod rewrite;
mod settle;
mod tree;
mod words;

pub(crate) use bounds::{Bounds, in_range};
pub(crate) use canonical::Binding;
pub use checked::Roll;
pub(crate) use die::{Die, Run};
pub use hints::Hint;
pub use line::Line;
pub(crate) use line::Part;
pub(crate) use names::{Lookup, name_key};
pub(crate) use pool::{Faces, Pool, Selection, any_passes};
pub(crate) use result_kind::ResultKind;
pub(crate) use rewrite::CritRule;
pub(crate) use tree::{Factor, Kind, Load, Node, Term};
