//! A Roll20 macro, whose rolls stand among other text. Each becomes a part.

use super::notes::as_comment;
use crate::ast::{AskName, Expr, ExprKind, Let, LetId, PartStatement, Statement};
use crate::parse::cursor::END;
use crate::parse::parser::Parser;
use crate::parse::vocabulary::{CHAT_COMMANDS, LEADING_WORDS};
use crate::{Error, Result, is_letter, is_name_char, name_key};

impl Parser<'_> {
    /// The key of the template's field, such as `{{damage=`, at `index`, and the index past its `=`.
    fn field_at(&self, index: usize) -> Option<(Option<String>, usize)> {
        let key = index + 2;
        if !self.text.has(index, "{{") || !self.label_word_at(self.text.past_spaces(key)) {
            return None;
        }
        let sign = self.text.scan(key, |c| is_name_char(c) || " -'".contains(c));
        (self.text.char_at(sign) == '=').then(|| (as_comment(self.text.text(key, sign)), sign + 1))
    }

    /// Whether one of `commands` starts a word at `index`. A field of one line turns line breaks into spaces.
    fn command_at(&self, index: usize, commands: &[&str]) -> bool {
        let is_whole = |command: &&str| {
            self.text.has(index, command)
                && matches!(self.text.char_at(index + command.len()), ' ' | END)
        };
        self.text.char_at(index) == '/'
            && (index == 0 || self.text.char_at(index - 1) == ' ')
            && commands.iter().any(is_whole)
    }

    fn is_command_at(&self, index: usize) -> bool {
        self.command_at(index, &CHAT_COMMANDS) || self.command_at(index, &LEADING_WORDS)
    }

    pub fn is_macro(&self) -> bool {
        let start = self.text.ahead();
        let starts_line = |index: usize| {
            let before = self.text.before_spaces(index);
            let is_after_break = (before..index).any(|space| self.text.is_line_break(space));
            self.text.char_at(before - 1) != ';' && (is_after_break || self.is_command_at(start))
        };
        let is_later_line = |index: usize| {
            let is_template = self.text.has(index, "&{template") && !self.is_command_at(start);
            (self.is_command_at(index) || is_template) && starts_line(index)
        };
        self.text.has(start, "&{")
            || self.field_at(start).is_some()
            || CHAT_COMMANDS.iter().any(|command| self.text.has_word(start, command))
            || (start + 1..self.text.scan(start, |_| true)).any(is_later_line)
    }

    pub fn macro_rolls(&mut self) -> Result<Vec<Statement>> {
        let (mut parts, mut queries) = (Vec::new(), Vec::new());
        let mut key = None;
        while self.text.peek() != END {
            let start = self.text.at;
            if let Some((name, value)) = self.field_at(start) {
                key = name;
                self.text.at = value;
            } else if self.command_at(start, &LEADING_WORDS) {
                parts.extend(self.roll_command()?);
            } else if self.text.has(start, "[[") || self.query_holds_roll(start) {
                parts.push(self.inline_roll(key.clone())?);
            } else if self.text.has(start, "?{") {
                queries.push((start, parts.len()));
                self.text.at += 1;
            } else {
                key.take_if(|_| self.text.has(start, "}}"));
                self.text.at += 1;
            }
        }
        if parts.is_empty() {
            let message = "This macro holds no roll. One follows `/roll`, or stands in double brackets, like `[[1d20 + 5]]`.";
            return Err(Error::incomplete(message).at(self.text.since(0)));
        }
        self.with_queries(parts, &queries)
    }

    /// Takes `/roll` and the rest of its line.
    fn roll_command(&mut self) -> Result<Vec<Statement>> {
        let is_end = |&index: &usize| {
            self.text.char_at(index) == END
                || self.text.is_line_break(index)
                || self.is_command_at(index)
        };
        let end = (self.text.at + 1..).find(is_end).unwrap_or(self.text.at);
        let hidden = self.text.hide_from(self.text.before_spaces(end));
        let read = self.statements().and_then(|statements| self.finish().map(|()| statements));
        self.text.show(hidden);
        read
    }

    fn inline_roll(&mut self, key: Option<String>) -> Result<Statement> {
        let start = self.text.at;
        self.dice_seen.clear();
        let expr = self.atom()?;
        let span = self.text.since(start);
        // In chat, the words that follow a roll say what it is.
        let is_word = |&index: &usize| {
            let c = self.text.char_at(index);
            (is_letter(c) || c == ' ') && !self.text.is_line_break(index)
        };
        let end = (self.text.at..).find(|index| !is_word(index)).unwrap_or(self.text.at);
        let comment = key.or_else(|| as_comment(self.text.text(self.text.at, end)));
        Ok(Statement::Part(PartStatement { repeat: None, expr, rule_end: span.end, comment, span }))
    }

    /// Whether a query starts at `index` whose choices are rolls, of which only the chosen one is made.
    fn query_holds_roll(&self, index: usize) -> bool {
        let mut depth = 0;
        let is_open = |&index: &usize| {
            let c = self.text.char_at(index);
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth > 0 && c != END
        };
        self.text.has(index, "?{")
            && (index + 1..).take_while(is_open).any(|index| self.text.has(index, "[["))
    }

    /// `parts`, with each of the `queries` in the text that sets what a roll later asks for.
    /// Each query has its index in the text, and the number of parts before it.
    fn with_queries(
        &mut self,
        mut parts: Vec<Statement>,
        queries: &[(usize, usize)],
    ) -> Result<Vec<Statement>> {
        let end = self.text.at;
        for &(start, place) in queries.iter().take(crate::limits::ASKS).rev() {
            let name_end = self.text.scan(start, |c| c != '|' && c != '}');
            let name = self.text.text(start + "?{".len(), name_end);
            let is_this = |kind: &ExprKind| matches!(kind, ExprKind::Ask(ask) if matches!(&ask.name, AskName::Given(own) if name_key(own) == name_key(name)));
            let is_used =
                parts.iter().flat_map(Statement::exprs).any(|expr: &Expr| expr.has(&is_this));
            if is_used && self.text.char_at(name_end) == '|' {
                self.text.at = start;
                let value = self.atom()?;
                let (id, span) = (LetId(self.outline.lets.len()), value.span.clone());
                parts.insert(place, Statement::Let(Let { id, name: name.to_owned(), value, span }));
            }
        }
        self.text.at = end;
        Ok(parts)
    }
}
