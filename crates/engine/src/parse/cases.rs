//! Named outcomes: the cases after `->`, each with its `when` and its words.

use super::cursor::END;
use super::parser::Parser;
use crate::ast::{Case, Expr, ExprKind, When, Word};
use crate::{Error, ErrorKind, Result, excerpt, fold, limits};

const QUOTES: [char; 3] = ['"', '“', '”'];

impl Parser<'_> {
    /// A roll, and its outcomes if it has any.
    pub fn rule(&mut self) -> Result<Expr> {
        let start = self.text.ahead();
        let total = self.scope()?;
        let arrow = self.text.ahead();
        if !self.text.eat("->") {
            return Ok(total);
        }
        self.begin_rule(arrow);
        self.text.eat("|");
        let mut cases: Vec<Case> = Vec::new();
        while cases.is_empty() || self.text.eat("|") {
            let case = self.case()?;
            if cases.len() == limits::CASES {
                return Err(limits::past("A roll can have 1,000 cases at most.").at(case.span));
            }
            if cases.first().is_some_and(|first| first.when.is_some() != case.when.is_some()) {
                let message = "Either every case says when it comes up, like `7-9: Weak hit`, or none does. Words with `:` or `|` in them go in quotes.";
                let is_last = self.text.char_at(self.text.ahead()) == END;
                let kind = if is_last { ErrorKind::Incomplete } else { ErrorKind::Syntax };
                return Err(Error::new(kind, message).at(case.span));
            }
            cases.push(case);
        }
        Ok(Expr { kind: ExprKind::Cases(Box::new(total), cases), span: self.text.since(start) })
    }

    fn case(&mut self) -> Result<Case> {
        self.text.skip_spaces();
        let start = self.text.at;
        let when = self.colon().map(|colon| self.when(colon)).transpose()?;
        let words = self.words()?;
        if words.is_empty() {
            let message = "Each case needs its words, like `7-9: Weak hit | 10+: Strong hit`.";
            return Err(self.expected(start.saturating_sub(1), self.text.at, message));
        }
        Ok(Case { when, words, span: self.text.since(start) })
    }

    /// Where this case's `when` ends, if it has one.
    fn colon(&self) -> Option<usize> {
        let mut depth = 0_usize;
        for index in self.text.at.. {
            match self.text.char_at(index) {
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth = depth.checked_sub(1)?,
                END => break,
                _ if depth > 0 => {}
                ':' => return Some(index),
                '|' | ';' | '#' => break,
                c if QUOTES.contains(&c) => break,
                _ => {}
            }
        }
        None
    }

    fn when(&mut self, colon: usize) -> Result<When> {
        let start = self.text.at;
        let is_otherwise = self.text.eat_word(&["else", "otherwise"]).is_some();
        let when = if is_otherwise {
            When::Range(None, None)
        } else if let Some(range) = self.range(colon) {
            range
        } else if self.starts_factor(start)
            || self.comparator_at(start)
            || self.text.char_at(start) == '-'
        {
            let outside = self.when_depth.replace(self.depth);
            let condition = self.scope();
            self.when_depth = outside;
            When::Holds(condition?)
        } else {
            return Err(self.no_when(start, colon));
        };
        // A label here is likelier the start of words that hold a colon, as in `3 orcs: asleep`.
        let is_labelled = matches!(&when, When::Holds(Expr { kind: ExprKind::Sum(terms), .. })
            if terms.iter().any(|term| term.label.is_some()));
        if self.text.ahead() != colon || is_labelled {
            return Err(self.no_when(start, colon));
        }
        self.text.at = colon + 1;
        Ok(when)
    }

    fn no_when(&self, start: usize, colon: usize) -> Error {
        let message = format!(
            "`{}` is not a number, a range such as `7-9`, a condition or `else`. Words with `:` in them go in quotes.",
            excerpt(self.text.text(start, colon).trim_end())
        );
        Error::syntax(message).at(self.text.span(start, colon.max(start + 1)))
    }

    /// Takes `6`, `7-9`, `-2..0`, `10+` or `6-`, if that is all that stands before `colon`.
    fn range(&mut self, colon: usize) -> Option<When> {
        // Brackets are left to the condition, so that nothing in them is read twice.
        if (self.text.at..colon).any(|index| matches!(self.text.char_at(index), '(' | '[')) {
            return None;
        }
        let before = self.bookmark();
        let range = self.range_ends(colon).filter(|_| self.text.ahead() == colon);
        if range.is_none() {
            self.go_back(before);
        }
        range
    }

    fn range_ends(&mut self, colon: usize) -> Option<When> {
        let first = self.range_end()?;
        let sign = self.text.ahead();
        let is_open = self.text.past_spaces(sign + 1) == colon;
        let number = first.literal();
        if self.text.eat("..") || (number.is_some() && !is_open && self.text.eat("-")) {
            Some(When::Range(Some(first), Some(self.range_end()?)))
        } else if self.text.eat("+") {
            Some(When::Range(Some(first), None))
        } else if self.text.eat("-") {
            Some(When::Range(None, Some(first)))
        } else {
            number.map(|_| When::Holds(first))
        }
    }

    fn range_end(&mut self) -> Option<Expr> {
        let start = self.text.ahead();
        let digits = self.text.past_digits(start) - start;
        // Percentile tables end on `00`.
        if (2..=3).contains(&digits) && self.text.scan(start, |c| c == '0') == start + digits {
            self.text.at = start + digits;
            let kind = ExprKind::Number(10_i64.pow(digits as u32));
            return Some(Expr { kind, span: self.text.since(start) });
        }
        self.signed_atom().ok()
    }

    /// The words of a case, which end at a `|`, `;`, `#` or closing bracket that no quotes protect.
    fn words(&mut self) -> Result<Vec<Word>> {
        self.text.skip_spaces();
        let start = self.text.at;
        let mut words = Vec::new();
        let mut text_start = self.text.span(start, start).start;
        let mut open_quote = None;
        let mut first_quote_end = None;
        let mut brackets = 0_usize;
        loop {
            let index = self.text.at;
            let here = self.text.span(index, index).start;
            match self.text.peek() {
                END => break,
                '[' if self.text.has(index, "[[") => {
                    words.push(Word::Text(self.text.slice(text_start..here).to_owned()));
                    words.push(self.roll_in_words()?);
                    text_start = self.text.since(index).end;
                    continue;
                }
                quote if QUOTES.contains(&quote) => match open_quote {
                    Some(_) if self.text.char_at(index + 1) == quote => self.text.at += 1,
                    Some(opened) => {
                        first_quote_end = first_quote_end.or((opened == start).then_some(index));
                        open_quote = None;
                    }
                    // The `"` of `10" pole` opens nothing.
                    None if index == start || " (".contains(self.text.char_at(index - 1)) => {
                        open_quote = Some(index);
                    }
                    None => {}
                },
                _ if open_quote.is_some() => {}
                '|' | ';' | '#' => break,
                '(' => brackets += 1,
                ')' if brackets > 0 => brackets -= 1,
                _ if !self.closer.is_empty() && self.text.has(index, self.closer) => break,
                _ => {}
            }
            self.text.at += 1;
        }
        if let Some(open) = open_quote {
            let error = Error::incomplete("This quote is never closed.");
            return Err(error.at(self.text.span(open, open + 1)));
        }
        let is_quoted =
            first_quote_end.is_some_and(|end| self.text.past_spaces(end + 1) == self.text.at);
        let end = match first_quote_end.filter(|_| is_quoted) {
            Some(quote) => self.text.span(quote, quote + 1).end,
            // The cursor has dropped a final full stop, which belongs to the words.
            None if self.text.peek() == END => {
                let last = self.text.span(self.text.at, self.text.at).start;
                let rest = self.text.slice(last..self.text.source.len());
                last + rest.find(['\n', '\r', '/']).unwrap_or(rest.len())
            }
            None => self.text.span(self.text.at, self.text.at).start,
        };
        words.push(Word::Text(self.text.slice(text_start..end).to_owned()));
        Ok(tidied(words, is_quoted))
    }

    fn roll_in_words(&mut self) -> Result<Word> {
        let start = self.text.at;
        let mentions = |parser: &Self| parser.outline.references.len() + parser.outline.asks;
        let before = mentions(self);
        let expr = self.bracketed("[[", "]]")?;
        let written = crate::text::tidy(self.text.text(start, self.text.at));
        Ok(Word::Roll { expr, written, stands_alone: mentions(self) == before })
    }
}

/// `words` without their quotes, with single spaces, and with none at the ends.
fn tidied(mut words: Vec<Word>, is_quoted: bool) -> Vec<Word> {
    let is_blank = |c| matches!(fold(c), None | Some(' '));
    let last = words.len() - 1;
    for (index, word) in words.iter_mut().enumerate() {
        let Word::Text(text) = word else { continue };
        let mut chars: Vec<char> =
            text.chars().map(|c| if c.is_whitespace() { ' ' } else { c }).collect();
        if is_quoted {
            if index == last {
                chars.pop();
            }
            chars = unquoted(chars.get(usize::from(index == 0)..).unwrap_or(&[]));
        }
        chars.dedup_by(|next, before| (*before, *next) == (' ', ' '));
        let whole: String = chars.into_iter().collect();
        let kept = if index == 0 { whole.trim_start_matches(is_blank) } else { &whole };
        *text = if index == last { kept.trim_end_matches(is_blank) } else { kept }.to_owned();
    }
    words.retain(|word| !matches!(word, Word::Text(text) if text.is_empty()));
    words
}

fn is_quote(c: char) -> bool {
    fold(c).is_some_and(|c| QUOTES.contains(&c))
}

/// Within quotes, a quote is written twice.
fn unquoted(chars: &[char]) -> Vec<char> {
    let mut is_second = false;
    let is_kept = |&c: &char| {
        let is_kept = !(is_second && is_quote(c));
        is_second = is_kept && is_quote(c);
        is_kept
    };
    chars.iter().copied().filter(is_kept).collect()
}

/// Whether `text` must be in quotes to be read back as a case's words.
pub fn needs_quotes(text: &str) -> bool {
    text.chars().any(|c| is_quote(c) || fold(c).is_some_and(|c| "|;:#()]}".contains(c)))
}

/// `text` as it is written within quotes.
pub fn escaped(text: &str) -> String {
    text.chars().flat_map(|c| std::iter::repeat_n(c, 1 + usize::from(is_quote(c)))).collect()
}
