//! What follows dice: rerolls, explosions, clamps, keeps, drops, counts and marks.

use super::parser::Parser;
use super::short_form::Target;
use crate::ast::{Action, Explosion, Expr, Modifier, Narrow, Order, Relation, Test};
use crate::{Error, ErrorKind, Result, excerpt, is_letter, limits};

/// Every modifier's name, each before any shorter name that it starts with.
pub const NAMES: [&str; 27] = [
    "min", "max", "mi", "ma", "ro", "rr", "r", "!!", "!o", "!p", "!", "xo", "x", "e", "kh", "kl",
    "k", "h", "l", "dl", "dh", "df", "d", "pl", "ph", "cs", "cf",
];
/// Stands in an action until its argument is worked out.
const UNKNOWN: i64 = 1;
const FAILURE: &str = "f";
/// The names that are modifiers after a space even with no number.
const BARE_KEEPS: [&str; 4] = ["h", "l", "kh", "kl"];

impl Parser<'_> {
    pub fn modifiers(&mut self, target: Target<'_>) -> Result<(Vec<Modifier>, Option<Order>)> {
        let mut found: Vec<Modifier> = Vec::new();
        let mut order = None;
        loop {
            order = self.order().or(order);
            let start = self.text.ahead();
            let glued = start == self.text.at;
            let modifier = match self.text.char_at(start) {
                '-' => self.minus_drop(start)?,
                '<' | '=' | '>' if glued => self.short_form(target, &found)?,
                first if self.modifier_starts(start, first, glued) => {
                    if let Some(fix) = self.note_after_mark(start).filter(|_| first == '!') {
                        let message = "`!` explodes the dice. In DiceMaiden it starts a comment, which is `#`.";
                        self.remark(self.text.span(start, start + 1), message.into(), &|_| {
                            Some(fix.clone())
                        });
                    }
                    self.text.at = start;
                    Some(self.modifier(found.last())?)
                }
                _ => None,
            };
            let Some(modifier) = modifier else { return Ok((found, order)) };
            if found.len() == limits::MODIFIERS {
                return Err(limits::past("Dice can take 32 modifiers at most.").at(modifier.span));
            }
            found.push(modifier);
        }
    }

    /// Takes Roll20's `s`, `sa` or `sd`, if one is stuck to what came before.
    fn order(&mut self) -> Option<Order> {
        if self.text.peek() != 's' {
            return None;
        }
        let next = self.text.at + 1;
        // In `sd1` and `sdl1`, the `d` drops.
        let (length, order) = match (self.text.char_at(next), self.text.char_at(next + 1)) {
            ('d', after) if !after.is_ascii_digit() && !"lh".contains(after) => {
                (2, Order::Descending)
            }
            ('a', _) => (2, Order::Ascending),
            _ => (1, Order::Ascending),
        };
        let end = self.text.at + length;
        let is_word = is_letter(self.text.char_at(end))
            && self.name_at(end).is_none_or(|name| {
                is_letter(self.text.char_at(end + name.len()))
                    || name.len() == 1 && !self.text.char_at(end + 1).is_ascii_digit()
            });
        (!is_word).then(|| {
            self.text.at = end;
            order
        })
    }

    pub fn is_bare_keep(&self, index: usize) -> bool {
        self.text.word_among(index, &BARE_KEEPS).is_some()
    }

    pub fn modifier_starts(&self, start: usize, first: char, glued: bool) -> bool {
        if first == '!' {
            return glued || !self.text.has(start, "!=");
        }
        if !is_letter(first) || self.multiplying_x(start) || self.keyword_at(start) {
            return false;
        }
        if glued || self.is_bare_keep(start) {
            return true;
        }
        // After a space, the word must hold a number, and be neither a die nor a label like `dex>=15`.
        let letters_end = self.text.scan(start, |c| is_letter(c) || c == '!');
        let number = self.text.scan(letters_end, |c| matches!(c, '<' | '=' | '>' | '-'));
        let minus_only = self.text.char_at(letters_end) == '-';
        let is_die = self.text.die_at(start) && !self.text.has(start, "df");
        let is_label = number > letters_end
            && self.name_at(start).is_none_or(|name| start + name.len() != letters_end);
        self.text.char_at(number).is_ascii_digit() && !minus_only && !is_die && !is_label
    }

    pub fn name_at(&self, index: usize) -> Option<&'static str> {
        NAMES.into_iter().chain([FAILURE]).find(|name| self.text.has(index, name))
    }

    /// `-L` and `-H`.
    fn minus_drop(&mut self, start: usize) -> Result<Option<Modifier>> {
        let letter = self.text.past_spaces(start + 1);
        let Some(end) = self.text.word_among(letter, &["l", "h"]) else { return Ok(None) };
        self.text.at = letter + 1;
        let mut argument = None;
        let amount = self.amount(&mut argument)?.unwrap_or(1);
        let action = Action::Narrow(Narrow { keep: false, highest: end == "h", amount });
        Ok(Some(Modifier { action, argument, name: "-", span: self.text.since(start) }))
    }

    fn modifier(&mut self, previous: Option<&Modifier>) -> Result<Modifier> {
        let start = self.text.at;
        if let Some(error) = self.parity(start) {
            return Err(error);
        }
        let Some(mut name) = self.name_at(start) else {
            return Err(self
                .foreign_modifier(start)
                .or_else(|| self.letter_for_digit(start))
                .unwrap_or_else(|| self.unknown_modifier(start)));
        };
        self.text.at += name.len();
        // `!!p` is `!p` elsewhere, but `!!pl1` drops a die.
        if name == "!!" && self.text.peek() == 'p' && self.name_at(self.text.at).is_none() {
            self.text.at += 1;
            name = "!p";
        }
        let mut argument = None;
        let Some(action) = self.action(name, &mut argument)? else {
            return Err(if is_letter(self.text.peek()) {
                self.unknown_modifier(start)
            } else {
                self.lacks_argument(start, name)
            });
        };
        // `khh3` and `rrr` are slips of the finger, not two modifiers.
        let follows_letter = start > 0 && is_letter(self.text.char_at(start - 1));
        let is_slip = match (previous.map(|modifier| modifier.action), action) {
            (Some(Action::Narrow(before)), Action::Narrow(_)) => before.keep || name.len() == 1,
            (Some(Action::Reroll { .. }), Action::Reroll { .. })
            | (Some(Action::Explode(..)), Action::Explode(..)) => true,
            _ => false,
        };
        if follows_letter && is_slip {
            return Err(self.unknown_modifier(start));
        }
        Ok(Modifier { action, argument, name, span: self.text.since(start) })
    }

    /// The meaning of the modifier `name`, or nothing if it lacks the argument that it needs.
    fn action(&mut self, name: &str, argument: &mut Option<Expr>) -> Result<Option<Action>> {
        let narrow = |keep, highest, amount| Action::Narrow(Narrow { keep, highest, amount });
        Ok(match name {
            "ro" | "rr" | "r" => {
                Some(Action::Reroll { once: name == "ro", test: self.test(argument)? })
            }
            "!" | "x" => Some(Action::Explode(Explosion::Chain, self.test(argument)?)),
            "!o" | "xo" => Some(Action::Explode(Explosion::Once, self.test(argument)?)),
            "!!" => Some(Action::Explode(Explosion::Compound, self.test(argument)?)),
            "!p" => Some(Action::Explode(Explosion::Penetrate, self.test(argument)?)),
            "e" => self.test(argument)?.map(|test| Action::Explode(Explosion::Chain, Some(test))),
            "min" | "mi" => self.operand(argument)?.map(Action::AtLeast),
            "max" | "ma" => self.operand(argument)?.map(Action::AtMost),
            "k" | "d" => {
                self.amount(argument)?.map(|amount| narrow(name == "k", name == "k", amount))
            }
            "cs" => self.test(argument)?.map(Action::Success),
            "cf" => self.test(argument)?.map(Action::Fumble),
            "f" | "df" => self.test(argument)?.map(Action::Failure),
            _ => Some(narrow(
                !name.starts_with(['d', 'p']),
                name.ends_with('h'),
                self.amount(argument)?.unwrap_or(1),
            )),
        })
    }

    /// Whether a name, an ask or a bracket starts at `index`.
    fn computed_at(&self, index: usize) -> bool {
        matches!(self.text.char_at(index), '@' | '(')
            || self.text.has(index, "?{")
            || self.text.has(index, "[[")
    }

    /// Takes a modifier's number, or else the `argument` that will give it.
    pub fn operand(&mut self, argument: &mut Option<Expr>) -> Result<Option<i64>> {
        let start = self.text.ahead();
        if !self.computed_at(start + usize::from(self.text.char_at(start) == '-')) {
            return self.signed_number();
        }
        *argument = Some(self.signed_atom()?);
        Ok(Some(UNKNOWN))
    }

    /// How many to keep or drop. After a space, a number that counts dice is left alone.
    fn amount(&mut self, argument: &mut Option<Expr>) -> Result<Option<i64>> {
        let start = self.text.ahead();
        if self.computed_at(self.text.at) {
            return self.operand(argument);
        }
        let end = self.text.past_digits(start);
        if end == start || (start > self.text.at && self.text.die_at(self.text.past_spaces(end))) {
            return Ok(None);
        }
        self.text.at = start;
        self.whole_number().map(Some)
    }

    fn test(&mut self, argument: &mut Option<Expr>) -> Result<Option<Test>> {
        let start = self.text.at;
        if (self.text.peek().is_ascii_digit() || self.computed_at(start))
            && let Some(number) = self.operand(argument)?
        {
            return Ok(Some(Test { relation: Relation::Equal, number }));
        }
        if self.text.peek() != ' '
            && let Some(relation) = self.relation()
            && let Some(number) = self.operand(argument)?
        {
            return Ok(Some(Test { relation, number }));
        }
        let operator_end = std::mem::replace(&mut self.text.at, start);
        // `ro<@n` must not pass for a bare reroll and then a comparison.
        if operator_end > start {
            let message =
                "A test needs a number, like `>=5`. To compare the total, put a space before it.";
            return Err(self.expected(start, operator_end, message));
        }
        Ok(None)
    }

    fn lacks_argument(&self, start: usize, name: &str) -> Error {
        let (needs, example) = match name {
            "k" | "d" => ("a number of dice", "1"),
            "min" | "mi" | "max" | "ma" => ("a number", "3"),
            "cs" | "e" => ("a test right after it", ">=5"),
            _ => ("a test right after it", "1"),
        };
        let error = self.expected(
            start,
            self.text.at,
            format!("`{name}` needs {needs}, like `{name}{example}`."),
        );
        match error.kind() {
            ErrorKind::Incomplete => error,
            _ => Error::modifier(error.to_string()).at(error.span()),
        }
    }

    /// The `O` of `1d2O` and the `I` of `1d1I`.
    fn letter_for_digit(&self, start: usize) -> Option<Error> {
        let end = self.text.past_letters(start);
        let digit = |index| match self.text.char_at(index) {
            'o' => Some('0'),
            'i' => Some('1'),
            _ => None,
        };
        let digits: String = (start..end).map(digit).collect::<Option<_>>()?;
        let span = self.text.span(start, end);
        let message =
            format!("`{}` is a letter, and not a digit.", excerpt(self.text.text(start, end)));
        let error = Error::modifier(message).at(span.clone());
        let follows_digit = self.text.char_at(start.checked_sub(1)?).is_ascii_digit();
        follows_digit.then(|| error.with_fix(self.fixed(span, &digits)))
    }

    /// Blames the whole run of letters around `index`.
    fn unknown_modifier(&self, index: usize) -> Error {
        let mut start = index;
        while start > 0 && is_letter(self.text.char_at(start - 1)) && !self.is_fate_mark(start - 1)
        {
            start -= 1;
        }
        let end = self.text.past_letters(index + 1);
        let word = excerpt(self.text.text(start, end));
        let span = self.text.span(start, end);
        let message = format!(
            "`{word}` is not a modifier. Try `h3` to keep, `ro1` to reroll or `!` to explode."
        );
        let error = Error::modifier(message).at(span.clone());
        let mut letters: Vec<char> = (start..end).map(|index| self.text.char_at(index)).collect();
        letters.dedup();
        let undoubled: String = letters.into_iter().collect();
        if NAMES.contains(&undoubled.as_str()) {
            error.with_fix(self.fixed(span, &undoubled))
        } else if end - start > 2 && !self.text.char_at(end).is_ascii_digit() {
            error.with_fix(self.fixed(span.start..span.start, " "))
        } else {
            error
        }
    }

    fn is_fate_mark(&self, index: usize) -> bool {
        index > 0 && self.text.has(index - 1, "df")
    }
}

/// Whether a label could have been meant as a modifier, as in `4d6 dl`.
pub fn is_modifier_name(word: &str) -> bool {
    ["ro", "rr", "cs", "cf", "x", "xo", "dl", "dh", "pl", "ph"]
        .iter()
        .any(|name| name.eq_ignore_ascii_case(word))
}
