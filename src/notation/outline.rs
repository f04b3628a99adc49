//! Where the dice, `@` names and `;` stand in a text, even in one that is no whole roll.

use super::cursor::END;
use super::error::{Result, Span};
use super::labels::Labels;
use super::parser::{Context, Parser};
use super::syntax::Expr;

/// A text with more mistakes than this is not worth reading on.
const MOST_MISTAKES: usize = 200;

/// What the parser met, outside labels and comments.
#[derive(Debug, Default)]
pub(crate) struct Outline<'a> {
    /// Where the first die's `d` stands.
    pub first_die: Option<usize>,
    pub references: Vec<Reference<'a>>,
    /// Each `;` between parts.
    pub breaks: Vec<Span>,
}

#[derive(Debug)]
pub(crate) struct Reference<'a> {
    pub name: &'a str,
    /// With the `@` and any braces.
    pub span: Span,
}

impl Outline<'_> {
    pub fn has_die(&self) -> bool {
        self.first_die.is_some()
    }
}

/// Bounds decide how a test binds, which moves nothing that an outline notes.
struct Unchecked;

impl Context for Unchecked {
    fn bounds(&self, _: &mut Expr) -> Result<Option<(i64, i64)>> {
        Ok(None)
    }
}

/// Runs the parser over `text`, starting it again after each mistake.
pub(crate) fn outline(text: &str) -> Outline<'_> {
    let mut parser = Parser::new(text, &Unchecked, 0);
    let mut mistakes = 0;
    while parser.text.peek() != END && mistakes < MOST_MISTAKES {
        let start = parser.text.at;
        if let Err(error) = parser.next_piece() {
            mistakes += 1;
            parser.depth = 0;
            parser.text.skip_to_byte(error.span().end);
        }
        parser.text.at = parser.text.at.max(start + 1);
    }
    parser.outline
}

impl Parser<'_> {
    fn next_piece(&mut self) -> Result<()> {
        let start = self.text.at;
        if self.text.peek() == ';' {
            self.outline.breaks.push(self.text.span(start, start + 1));
            Ok(())
        } else if self.starts_factor(start) {
            self.part().map(drop)
        } else if self.text.peek() == ' ' {
            self.text.skip_spaces();
            Ok(())
        } else {
            self.suffixes(&mut Labels::default())
        }
    }
}
