//! Loops and the changes within them, `given`, and `reroll`.

use super::cursor::END;
use super::declarations::Sort;
use super::parser::Parser;
use crate::ast::{Act, Assignment, Expr, Let, Target};
use crate::{Error, Result, excerpt};

pub const ACT_WORDS: [&str; 4] = ["until", "repeat", "given", "reroll"];

impl<'a> Parser<'a> {
    /// The word that begins an act at `index`.
    pub fn act_at(&self, index: usize) -> Option<&'static str> {
        let word = self.text.word_among(index, &ACT_WORDS)?;
        let next = self.text.past_spaces(index + word.len());
        let goes_on = match word {
            "reroll" => {
                self.text.char_at(next) == '('
                    && self.text.char_at(self.text.past_spaces(next + 1)) == '@'
            }
            _ => self.starts_factor(next) || self.text.char_at(next) == '-',
        };
        goes_on.then_some(word)
    }

    /// The name in the `name +=` at `index`, its sign, and the index past that.
    pub fn change_at(&self, index: usize) -> Option<(&'a str, Assignment, usize)> {
        let (name, end) = self.bare_name_at(index)?;
        let sign = self.text.past_spaces(end);
        let all = [Assignment::Set, Assignment::Add, Assignment::Subtract];
        let assignment = all.into_iter().find(|each| self.text.has(sign, each.into_str()))?;
        Some((name, assignment, sign + assignment.into_str().len()))
            .filter(|_| !self.text.has(sign, "=="))
    }

    pub fn act(&mut self) -> Result<Option<Act>> {
        let start = self.text.ahead();
        if let Some((name, assignment, end)) = self.change_at(start).filter(|_| self.is_in_loop()) {
            self.text.at = start;
            let target = self.target(name, end - assignment.into_str().len())?;
            self.text.at = end;
            self.require_operand(end - assignment.into_str().len())?;
            return Ok(Some(Act::Change(target, assignment, self.scope()?)));
        }
        let Some(word) = self.act_at(start) else { return Ok(None) };
        self.text.at = start + word.len();
        let act = match word {
            "given" => Act::Given(self.scope()?),
            "reroll" => self.reroll(start)?,
            "until" => self.looped(start, None, true)?,
            _ => {
                let times = self.factor().map_err(|error| self.unfinished_head(start, error))?;
                let has_until = self.text.eat_word(&["until"]).is_some();
                self.looped(start, Some(times), has_until)?
            }
        };
        Ok(Some(act))
    }

    /// Whether the innermost brackets are a loop's braces.
    pub fn is_in_loop(&self) -> bool {
        self.loop_depth == Some(self.depth)
    }

    /// Takes the name that stands from here to `end`.
    fn target(&mut self, name: &str, end: usize) -> Result<Target> {
        let span = self.text.span(self.text.ahead(), self.text.before_spaces(end));
        self.text.at = end;
        let quoted = excerpt(name);
        match self.local(name) {
            Some(local) if matches!(local.sort, Sort::Roll | Sort::Parameter) => {
                Ok(Target { id: local.id, span })
            }
            Some(_) => {
                Err(Error::name(format!("`{quoted}` is a function, which cannot be changed."))
                    .at(span))
            }
            None => {
                let written = self.text.slice(span.clone()).trim_start_matches('@');
                let error =
                    Error::name(format!("`{quoted}` needs a `let` before this can change it."));
                Err(error.at(span).with_fix(self.fixed(0..0, &format!("let {written} = 0; "))))
            }
        }
    }

    fn looped(&mut self, start: usize, times: Option<Expr>, has_until: bool) -> Result<Act> {
        let until = has_until.then(|| self.scope()).transpose();
        let until = until.map_err(|error| self.unfinished_head(start, error))?;
        let open = self.text.ahead();
        if !self.text.eat("{") {
            let message = match has_until {
                true => "A loop's round goes in braces, like `until @n >= 10 { n += d6 }`.",
                false => {
                    "A loop's round goes in braces, like `repeat 3 { n += d6 }`. A sum of rounds goes in brackets."
                }
            };
            return Err(self.expected(start, open, message));
        }
        self.begin_rule(start);
        self.outline.has_loop = true;
        let outside = self.enter(open, "}")?;
        self.loop_depth = Some(self.depth);
        let mut body: Vec<Let> = Vec::new();
        while !self.text.eat("}") {
            let from = self.text.ahead();
            if self.text.char_at(from) == END {
                return Err(self.unclosed(open, "{", " }"));
            }
            let Some(statement) = self.declaration()? else {
                let message = "Within a loop, each statement gives a name or changes one, like `let r = d6; total += @r`.";
                let end = self.text.before_spaces(self.text.scan(from, |c| c != ';' && c != '}'));
                return Err(self.expected(from, end.max(from + 1), message));
            };
            if !self.ends(&statement) && !matches!(self.text.char_at(self.text.ahead()), '}' | END)
            {
                return Err(self.unparted());
            }
            body.push(statement);
        }
        self.leave(outside);
        Ok(Act::Loop { times, until, body })
    }

    /// Explains an `error` that came of reading the round of the loop at `start` as more of its head.
    fn unfinished_head(&self, start: usize, error: Error) -> Error {
        let opens_round = |&index: &usize| {
            let first = self.text.past_spaces(index + 1);
            self.text.char_at(index) == '{'
                && (self.change_at(first).is_some() || self.declaration_at(first))
        };
        let is_before_error = |&index: &usize| {
            self.text.char_at(index) != END
                && self.text.span(index, index + 1).end <= error.span().start
        };
        match (start..).take_while(is_before_error).find(opens_round) {
            Some(open) => Error::syntax("A number is missing before this loop's `{`.")
                .at(self.text.span(start, open + 1)),
            None => error,
        }
    }

    /// Explains what follows a statement with no `;` between them.
    pub fn unparted(&self) -> Error {
        let next = self.text.ahead();
        if !self.declaration_at(next) {
            return self.leftover();
        }
        let error = Error::syntax("Part statements with `;`.").at(self.text.span(next, next + 1));
        error.with_fix(self.fixed(self.text.span(self.text.before_spaces(next), next), "; "))
    }

    fn reroll(&mut self, start: usize) -> Result<Act> {
        let message = "`reroll` is written like `reroll(@r, 2) for @r >= 10`: a name for a pool, how many dice, and a goal. A third number is how many times.";
        let misused = |parser: &Self| parser.expected(start, parser.text.at, message);
        self.begin_rule(start);
        let mut pool = None;
        let numbers = self.list("(", ")", &mut |parser| match pool {
            Some(_) => parser.scope().map(Some),
            None => {
                let (name, end) =
                    parser.bare_name_at(parser.text.ahead()).ok_or_else(|| misused(parser))?;
                pool = Some(parser.target(name, end).map_err(|error| error.or_fix(None))?);
                Ok(None)
            }
        })?;
        let mut numbers = numbers.into_iter().flatten();
        let has_goal = self.text.eat_word(&["for"]).is_some();
        match (pool, numbers.next(), numbers.next(), numbers.next()) {
            (Some(pool), Some(dice), times, None) if has_goal => {
                Ok(Act::Reroll { pool, dice, times, goal: self.scope()? })
            }
            (Some(pool), Some(_), _, None) => {
                let (end, name) = (self.text.since(start).end, self.text.slice(pool.span));
                Err(misused(self).with_fix(self.fixed(end..end, &format!(" for {name}"))))
            }
            _ => Err(misused(self)),
        }
    }

    /// Explains an act, or a change, that stands at `start` where a roll should.
    pub fn misplaced_act(&self, start: usize) -> Option<Error> {
        let end = self.text.past_letters(start);
        if let Some(word) = self.text.word_among(start, &ACT_WORDS) {
            let example = match word {
                "until" => "let n = 0; until @n >= 10 { n += d6 }; @n",
                "repeat" => "let n = 0; repeat 3 { n += d6 }; @n",
                "given" => "let r = 2d6; given @r > 4; @r",
                _ => "let r = 3d6; reroll(@r, 1) for @r; @r",
            };
            return Some(self.expected(
                start,
                end,
                format!("`{word}` starts a statement of its own, like `{example}`."),
            ));
        }
        let (name, assignment, sign_end) =
            self.change_at(start).filter(|change| self.sees(change.0))?;
        let span = self.text.span(start, sign_end);
        let again = match assignment {
            Assignment::Set => format!("let {name} ="),
            _ => format!("let {name} = @{name} {}", assignment.into_str().trim_end_matches('=')),
        };
        // Without brackets, a minus would cover only the first term.
        let rest = self.text.scan(sign_end, |c| !";+-<=>".contains(c));
        let is_clear =
            assignment == Assignment::Set || matches!(self.text.char_at(rest), ';' | END);
        let error = Error::syntax(
            "A name changes only within a loop's braces. Elsewhere, give it a new `let`.",
        );
        Some(error.at(span.clone()).or_fix(is_clear.then(|| self.fixed(span, &again))))
    }
}
