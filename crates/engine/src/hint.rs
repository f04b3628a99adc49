//! A hint: a message, its span and, where one is clear, a fix.

use std::fmt;
use std::ops::Range;

use crate::{Span, splice};

/// A note that a roll is read differently elsewhere, or may not do what was meant. It displays as a message in a player's words.
///
/// ```
/// let roll = astragal::Roll::parse("2d6r1")?;
/// assert_eq!(roll.hints()[0].fix(), Some("2d6ro1"));
/// # Ok::<(), astragal::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub(crate) message: String,
    pub(crate) span: Span,
    fix: Option<String>,
    field: Option<String>,
    /// Whether its fix is known to read, so that a common hint costs no second reading.
    pub(crate) is_sound: bool,
}

impl Hint {
    #[doc(hidden)]
    pub fn new(message: String, span: &Span, fix: Option<String>) -> Self {
        Self { message, span: span.clone(), fix, field: None, is_sound: false }
    }

    /// For a round, a JSON Pointer to the field whose text the span and the fix speak of.
    pub fn field(&self) -> Option<&str> {
        self.field.as_deref()
    }

    #[doc(hidden)]
    pub fn in_field(self, pointer: String) -> Self {
        Self { field: Some(pointer), ..self }
    }

    /// What the hint is about, as a range of bytes in the text that was read.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The whole text in the other spelling, where there is one.
    pub fn fix(&self) -> Option<&str> {
        self.fix.as_deref()
    }

    /// Moves a hint found in `line[piece]` so that it speaks of the whole line.
    #[doc(hidden)]
    pub fn within(&self, line: &str, piece: Span) -> Self {
        let span = self.span.start + piece.start..self.span.end + piece.start;
        Self { span, fix: self.fix.as_ref().map(|fix| splice(line, piece, fix)), ..self.clone() }
    }

    /// Puts its fix through `mend`, which gives one that reads if there is any.
    pub(crate) fn vet(&mut self, mend: &dyn Fn(&str) -> Option<String>) {
        if !self.is_sound {
            self.fix = self.fix.as_deref().and_then(mend);
        }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
