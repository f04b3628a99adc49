//! The roller's part in the exact arithmetic within `floor`, `ceil` and `round`.

use std::fmt::Display;
use std::sync::Arc;

use super::evaluate::Evaluation;
use crate::ir::{Arithmetic, Fraction, Let, Node, WholeStep};
use crate::{Error, Result};

impl<'a> Arithmetic<'a> for Evaluation<'_> {
    type Number = i64;
    type Error = Error;

    fn constant(number: i64) -> i64 {
        number
    }

    fn as_constant(number: &i64) -> Option<i64> {
        Some(*number)
    }

    fn whole(&mut self, node: &Node) -> Result<i64> {
        self.value(node)
    }

    fn step(&mut self, step: WholeStep, left: &i64, right: &i64) -> Result<i64> {
        step.apply(*left, *right)
    }

    fn choice(&mut self, three: &'a [Node; 3]) -> Result<Fraction<i64>> {
        self.branch(three, Self::fraction)
    }

    fn after_lets(&mut self, lets: &'a [Arc<Let>], body: &'a Node) -> Result<Fraction<i64>> {
        self.scoped(lets, |inner| inner.fraction(body))
    }

    fn written(&mut self, text: &dyn Display) {
        self.put_with(|| text.to_string());
    }
}
