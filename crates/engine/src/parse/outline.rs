//! Where the dice, `@` names and `;` stand in a text, even in one that is no whole roll.

use super::cursor::END;
use super::labels::Labels;
use super::parser::Parser;
use crate::ast::{Case, ExprKind, PartStatement, Statement, Word};
use crate::{Hint, Result, Span};

/// A text with more mistakes than this is not worth reading on.
const MOST_MISTAKES: usize = 200;

/// What the parser met, outside labels and comments.
#[derive(Debug, Default)]
pub struct Outline<'a> {
    /// Where the first die's `d` stands.
    pub first_die: Option<usize>,
    /// Where the first `let`, ask, `->`, `if` or fact stands.
    pub first_rule: Option<usize>,
    /// The `@` names of saved rolls.
    pub references: Vec<Reference<'a>>,
    pub lets: Vec<LetOutline<'a>>,
    pub asks: usize,
    pub(super) draws: usize,
    pub has_loop: bool,
    /// Each `;` that ends a part, and not a `let`.
    pub breaks: Vec<Span>,
    /// Whether any test was taken for a count, as in `5d10>=8`.
    pub has_short_form: bool,
    /// On what reads well, but may have been meant another way.
    pub remarks: Vec<Hint>,
}

#[derive(Debug)]
pub struct Reference<'a> {
    pub name: &'a str,
    /// With the `@` and any braces.
    pub span: Span,
}

#[derive(Debug)]
pub struct LetOutline<'a> {
    /// Empty for an act.
    pub name: &'a str,
    pub span: Span,
    /// Whether it stands in no brackets.
    pub is_outermost: bool,
    pub is_used: bool,
}

impl Outline<'_> {
    pub fn has_die(&self) -> bool {
        self.first_die.is_some()
    }
}

/// Runs the parser over `text`, starting it again after each mistake.
pub fn outline(text: &str) -> Outline<'_> {
    let mut parser = Parser::new(text, 0);
    let mut mistakes = 0;
    let (mut is_in_let, mut has_loop, mut braces) = (false, false, 0_usize);
    while parser.text.peek() != END && mistakes < MOST_MISTAKES {
        let start = parser.text.at;
        // After a mistake within a loop, the rest of its round is no part of the line.
        parser.closer = if braces > 0 { "}" } else { "" };
        // A mistake in a loop's head keeps the parser from its braces.
        has_loop |= matches!(parser.act_at(start), Some("until" | "repeat"));
        if let Err(error) = parser.next_piece(&mut is_in_let) {
            mistakes += 1;
            parser.depth = 0;
            parser.is_in_block = false;
            parser.loop_depth = None;
            parser.text.skip_to_byte(error.span().end);
        }
        parser.text.at = parser.text.at.max(start + 1);
        braces =
            (start..parser.text.at).fold(braces, |open, index| match parser.text.char_at(index) {
                '{' if has_loop || parser.outline.has_loop => open + 1,
                '}' => open.saturating_sub(1),
                _ => open,
            });
    }
    parser.outline
}

impl Parser<'_> {
    /// `is_in_let` tells whether the statement being read began with `let`.
    fn next_piece(&mut self, is_in_let: &mut bool) -> Result<()> {
        let start = self.text.at;
        if self.text.peek() == ';' {
            if self.closer.is_empty() && !std::mem::take(is_in_let) {
                self.outline.breaks.push(self.text.span(start, start + 1));
            }
            Ok(())
        } else if self.declaration_at(start) || self.starts_factor(start) {
            *is_in_let |= self.declaration_at(start);
            let statement = self.statement()?;
            // A loop needs no `;` after it.
            *is_in_let &= !matches!(&statement, Statement::Let(last) if last.act().is_some() && !self.text.has(self.text.ahead(), ";"));
            Ok(())
        } else if self.text.peek() == ' ' {
            self.text.skip_spaces();
            Ok(())
        } else {
            self.suffixes(&mut Labels::default())
        }
    }
}

/// For one roll with outcomes and nothing else: its total as typed, and each case's `when` and words.
pub fn table_outline(text: &str) -> Option<(&str, Vec<(&str, String)>)> {
    let (statements, outline) = super::parser::parse(text, 0).ok()?;
    let [Statement::Part(PartStatement { repeat: None, comment: None, expr, .. })] =
        statements.as_slice()
    else {
        return None;
    };
    let ExprKind::Cases(_, cases) = &expr.kind else { return None };
    let case = |case: &Case| {
        let when =
            case.when.as_ref().and_then(|_| text.get(case.span.clone())?.split([':', '：']).next());
        (when.unwrap_or("").trim(), Word::as_written(&case.words))
    };
    let total = text.get(expr.span.start..outline.first_rule?)?.trim();
    let is_plain = outline.asks == 0 && text[outline.first_rule?..].starts_with(['-', '→']);
    is_plain.then(|| (total, cases.iter().map(case).collect()))
}

/// The terms of a text that is one sum, each as it was typed, with its sign and its labels.
pub fn sum_outline(text: &str) -> Option<Vec<&str>> {
    let (statements, _) = super::parser::parse(text, 0).ok()?;
    let [Statement::Part(PartStatement { repeat: None, expr, .. })] = statements.as_slice() else {
        return None;
    };
    let ExprKind::Sum(terms) = &expr.kind else { return Some(vec![text.get(expr.span.clone())?]) };
    let is_sign = |c: char| matches!(crate::text::fold(c), Some('+' | '-' | ' '));
    let start = |term: &crate::ast::Term| {
        let before = text.get(..term.expr.span.start).unwrap_or("").trim_end_matches(is_sign);
        let word =
            ["plus", "minus"].into_iter().find(|word| before.to_ascii_lowercase().ends_with(word));
        before.len() - word.map_or(0, str::len)
    };
    let cuts: Vec<usize> = terms.iter().map(start).chain([expr.span.end]).collect();
    cuts.windows(2).map(|cut| text.get(cut[0]..cut[1])).collect()
}
