//! Comparisons, and `and` and `or` between them.

use super::parser::Parser;
use crate::ast::{Expr, ExprKind, Junction, Relation};
use crate::{Error, Result, Span};

/// The error for a second comparison at `span`.
pub fn chained(span: Span) -> Error {
    let message = "Comparisons do not chain. Join two with `and`, or roll them apart.";
    Error::syntax(message).at(span)
}

impl Parser<'_> {
    pub fn condition(&mut self) -> Result<Expr> {
        self.joined(Junction::Or)
    }

    fn joined(&mut self, junction: Junction) -> Result<Expr> {
        let operand = |parser: &mut Self| match junction {
            Junction::Or => parser.joined(Junction::And),
            Junction::And => parser.comparison(),
        };
        let first = operand(self)?;
        if self.junction_at(self.text.ahead()) != Some(junction) {
            return Ok(first);
        }
        let from = first.span.start;
        let mut operands = vec![first];
        let mut words = Vec::new();
        while self.junction_at(self.text.ahead()) == Some(junction) {
            let start = self.text.ahead();
            self.text.at = start + junction.into_str().len();
            words.push(self.text.since(start));
            operands.push(operand(self)?);
        }
        let span = from..operands.last().map_or(from, |last| last.span.end);
        Ok(Expr { kind: ExprKind::Logic(junction, operands, words), span })
    }

    /// `and` and `or` are words of a label, as in `fire and brimstone`, unless a roll follows.
    pub fn junction_at(&self, index: usize) -> Option<Junction> {
        let junction = match self.text.char_at(index) {
            'a' if self.text.has_word(index, "and") => Junction::And,
            'o' if self.text.has_word(index, "or") => Junction::Or,
            _ => return None,
        };
        let next = self.text.past_spaces(index + junction.into_str().len());
        let joins = match self.text.char_at(next) {
            '-' | '+' => true,
            '<' | '=' | '>' | '!' => self.when_depth == Some(self.depth),
            _ if self.text.has_word(next, "not") => {
                self.starts_factor(next)
                    || self.starts_factor(self.text.past_spaces(next + "not".len()))
            }
            _ => self.starts_factor(next),
        };
        joins.then_some(junction)
    }

    fn comparison(&mut self) -> Result<Expr> {
        let first = self.text.ahead();
        let left = if self.when_depth == Some(self.depth) && self.comparator_at(first) {
            Expr { kind: ExprKind::Total, span: self.text.span(first, first) }
        } else {
            self.sum()?
        };
        let start = self.text.ahead();
        let Some(relation) = self.comparator() else { return Ok(left) };
        let operator = self.text.since(start);
        self.require_operand(start)?;
        let right = self.sum()?;
        let second = self.text.ahead();
        if self.comparator().is_some() {
            return Err(chained(self.text.since(second)));
        }
        let span = left.span.start..right.span.end;
        Ok(Expr {
            kind: ExprKind::Compare(Box::new(left), relation, operator, Box::new(right)),
            span,
        })
    }

    pub fn comparator_at(&mut self, index: usize) -> bool {
        let before = std::mem::replace(&mut self.text.at, index);
        let found = self.comparator().is_some();
        self.text.at = before;
        found
    }

    fn comparator(&mut self) -> Option<Relation> {
        if !matches!(self.text.char_at(self.text.ahead()), 'v' | 'd' | 'a' | '!' | '<' | '=' | '>')
        {
            return None;
        }
        if self.text.eat_word(&["vs"]).is_some() {
            self.text.eat(".");
            self.text.eat_word(&["dc", "ac"]);
            return Some(Relation::AtLeast);
        }
        if self.text.eat("!=") {
            return Some(Relation::NotEqual);
        }
        self.text.eat_word(&["dc", "ac"]).map(|_| Relation::AtLeast).or_else(|| self.relation())
    }

    /// The relations that a modifier's test can have.
    pub fn relation(&mut self) -> Option<Relation> {
        use Relation::{AtLeast, AtMost, Equal, Greater, Less};
        if !matches!(self.text.char_at(self.text.ahead()), '<' | '=' | '>') {
            return None;
        }
        if self.text.eat("==") {
            return Some(Equal);
        }
        [AtMost, AtLeast, Less, Greater, Equal]
            .into_iter()
            .find(|relation| self.text.eat(relation.symbol()))
    }
}
