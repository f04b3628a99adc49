//! A line as canonical text, and in plain words.

use std::fmt;

use super::canonical::Printer;
use super::line::{Line, Part, Step};
use super::rule_words::{let_sentence, sentences};
use crate::notation::Result;

impl Line {
    /// With its answers in place of its asks.
    pub(super) fn canonical(&self) -> Result<String> {
        self.printed().finish()
    }

    fn printed(&self) -> Printer {
        let mut printer = Printer::default();
        printer.steps(&self.steps);
        printer
    }

    /// What the line does, in plain words.
    pub fn describe(&self) -> String {
        described(&self.steps)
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

fn described(steps: &[Step]) -> String {
    let mut is_first = true;
    let sentence = |step: &Step| {
        let (times, mut text) = match step {
            Step::Let(each) => return let_sentence(each),
            Step::Part(part) => (part.times, sentences(part.body(), part.roll.comment.as_deref())),
            Step::Block(times, steps) => (*times, format!("all of this: {}", described(steps))),
        };
        let lead = match (std::mem::take(&mut is_first), times) {
            (true, 1) => return text,
            (false, 1) => "Then".to_owned(),
            (true, times) => format!("{times} times:"),
            (false, times) => format!("Then {times} times:"),
        };
        text[..1].make_ascii_lowercase();
        format!("{lead} {text}")
    };
    steps.iter().map(sentence).collect::<Vec<_>>().join(" ")
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.template, self.steps.as_slice()) {
            (Some(template), _) => f.write_str(template),
            (None, [Step::Part(only)]) if only.times == 1 => only.roll.fmt(f),
            _ => f.write_str(&self.printed().text),
        }
    }
}
