//! Release 1.0, pinned through the public API. The expected values are that release's own,
//! except for the four lines that `CHANGELOG.md` names, which are worked out by arithmetic.
#![cfg(test)]

mod lines;
mod program;
