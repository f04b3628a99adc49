//! Release 1.0, pinned through the public API. The expected values are that release's own.
#![cfg(test)]

mod lines;
mod program;
