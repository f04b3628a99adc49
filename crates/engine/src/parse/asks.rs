//! Asks: `?{Bonus}`, `?{Dice|2 in 1..8}`, `?{Range|Short,0|Long,-2}` and `(1..8)`.

use super::cursor::END;
use super::parser::Parser;
use crate::ast::{AskName, AskUse, Choice, Expr, ExprKind, Offer};
use crate::{Error, Result, limits, tidy};

impl Parser<'_> {
    pub fn ask(&mut self) -> Result<ExprKind> {
        let start = self.text.at;
        self.text.at = self.text.scan(start, |c| c != '|' && c != '}');
        let name = tidy(self.text.text(start + "?{".len(), self.text.at));
        if name.is_empty() {
            let message = "An ask needs a name, like `?{Bonus}` or `?{Level|3}`.";
            return Err(self.expected(start, self.text.at, message));
        }
        let outside = self.enter(start, "}")?;
        let offer = if self.text.eat("|") { self.offer()? } else { None };
        self.leave(outside);
        if !self.text.eat("}") {
            return Err(self.unclosed(start, "?{", "}"));
        }
        Ok(self.asked(start, AskName::Given(name), offer))
    }

    /// Takes `(1..8)`, if that comes next.
    pub fn bare_range(&mut self) -> Result<Option<ExprKind>> {
        let start = self.text.at;
        let end = self.text.scan(start + 1, |c| c != '(' && c != ')');
        let dots = (start..end).find(|&index| self.text.has(index, ".."));
        // Dots are met in labels, in asks and after `->` too.
        let is_end = |c: char| crate::text::is_name_char(c) || " -+@".contains(c);
        let Some(dots) = dots.filter(|&dots| self.text.scan(start + 1, is_end) == dots) else {
            return Ok(None);
        };
        self.text.at = start + 1;
        let outside = self.enter(start, ")")?;
        let low = self.signed_atom()?;
        if self.text.ahead() != dots {
            return Err(self.leftover());
        }
        let range = Some((low, self.range_top()?));
        self.leave(outside);
        let name = tidy(self.text.text(start + 1, self.text.at));
        if !self.text.eat(")") {
            return Err(self.unclosed(start, "(", ")"));
        }
        let offer = Offer::Number { default: None, range };
        let before = self.text.before_spaces(start).checked_sub(1).map(|at| self.text.char_at(at));
        let gives = match before {
            _ if self.text.die_at(self.text.at) => "Dice",
            Some('d') => "Sides",
            Some('<' | '>' | '=') => "Target",
            Some('+') => "Bonus",
            _ => "Number",
        };
        Ok(Some(self.asked(start, AskName::Range(name, gives), Some(offer))))
    }

    fn asked(&mut self, start: usize, name: AskName, offer: Option<Offer>) -> ExprKind {
        self.begin_rule(start);
        self.outline.asks += 1;
        ExprKind::Ask(Box::new(AskUse { name, offer, depth: self.depth }))
    }

    /// The first of `marks`, or the end of the option, that no bracket hides.
    fn outer_mark(&self, marks: &str) -> usize {
        let mut depth = 0_usize;
        let is_mark = |&index: &usize| {
            let c = self.text.char_at(index);
            let is_mark = c == END || (depth == 0 && (c == '}' || marks.contains(c)));
            match c {
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            is_mark
        };
        (self.text.at..).find(is_mark).unwrap_or(self.text.at)
    }

    fn offer(&mut self) -> Result<Option<Offer>> {
        let end = self.outer_mark("|,");
        if matches!(self.text.char_at(end), '|' | ',') {
            return self.choices().map(Some);
        }
        if self.text.ahead() == end {
            return Ok(None);
        }
        if !(self.text.at..end).any(|index| self.text.has(index, "..")) {
            let choice = self.choice()?;
            return Ok(Some(if choice.value.dice().is_empty() {
                Offer::Number { default: Some(choice.value), range: None }
            } else {
                Offer::Choices(vec![choice])
            }));
        }
        let first = self.signed_atom()?;
        let (default, low) = match self.text.eat_word(&["in"]) {
            Some(_) => (Some(first), self.signed_atom()?),
            None => (None, first),
        };
        Ok(Some(Offer::Number { default, range: Some((low, self.range_top()?)) }))
    }

    fn range_top(&mut self) -> Result<Expr> {
        let start = self.text.ahead();
        if !self.text.eat("..") {
            let message = "A range is written like `?{Dice|1..8}` or `?{Dice|2 in 1..8}`.";
            return Err(self.expected(start, start + 1, message));
        }
        self.require_operand(start)?;
        self.signed_atom()
    }

    fn choices(&mut self) -> Result<Offer> {
        let mut choices: Vec<Choice> = Vec::new();
        while choices.is_empty() || self.text.eat("|") {
            let choice = self.choice()?;
            if choices.len() == limits::CHOICES {
                return Err(limits::past("An ask can have 100 choices at most.").at(choice.span));
            }
            if choices.iter().any(|other| {
                crate::text::name_key(&other.name) == crate::text::name_key(&choice.name)
            }) {
                let message = "Two choices of one ask cannot have the same name.";
                return Err(Error::name(message).at(choice.span));
            }
            choices.push(choice);
        }
        Ok(Offer::Choices(choices))
    }

    /// `Long,-2`, or a value that is its own name.
    fn choice(&mut self) -> Result<Choice> {
        let start = self.text.ahead();
        let name_end = self.outer_mark("|,");
        let name = tidy(self.text.text(start, name_end));
        let is_named = self.text.char_at(name_end) == ',';
        let is_roll = self.starts_factor(start) || "+-".contains(self.text.char_at(start));
        if name.is_empty() || !(is_named || is_roll) {
            let message =
                "A choice is a name, a comma and a value, like `?{Range|Short,0|Long,-2}`.";
            return Err(self.expected(start, name_end.max(start + 1), message));
        }
        if is_named {
            self.text.at = name_end + 1;
            self.skip_caption();
        }
        let value = match self.text.char_at(self.text.ahead()) {
            '|' | '}' => Expr { kind: ExprKind::Number(0), span: self.text.since(name_end) },
            _ => self.scope()?,
        };
        Ok(Choice { name, value, span: self.text.since(start) })
    }
}
