//! Prints a line.

use std::fmt;

use super::expr::Printer;
use crate::Result;
use crate::ir::{Line, Part, Step};

impl Line {
    /// With its answers in place of its asks.
    pub(crate) fn canonical(&self) -> Result<String> {
        self.printed().finish()
    }

    fn printed(&self) -> Printer {
        let mut printer = Printer::default();
        printer.steps(&self.steps);
        printer
    }
}

impl Printer {
    fn steps(&mut self, steps: &[Step]) {
        for (index, step) in steps.iter().enumerate() {
            self.put(if index > 0 { "; " } else { "" });
            match step {
                Step::Let(each) => self.declaration(each),
                Step::Part(part) => self.part(part, steps.len() == 1),
                Step::Block(times, steps) => {
                    self.show(&format_args!("{times}#("));
                    self.steps(steps);
                    self.put(")");
                }
            }
        }
    }

    fn part(&mut self, part: &Part, is_alone: bool) {
        if part.times > 1 {
            self.show(&format_args!("{}#", part.times));
        }
        self.labelled(part.body(), part.roll.comment.as_deref(), is_alone && part.times == 1);
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.spelled, self.steps.as_slice()) {
            (Some(spelled), _) => f.write_str(spelled),
            (None, [Step::Part(only)]) if only.times == 1 => only.roll.fmt(f),
            _ => f.write_str(&self.printed().text),
        }
    }
}
