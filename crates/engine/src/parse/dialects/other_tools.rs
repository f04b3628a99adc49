//! Spellings that belong to other tools and to stat blocks: each is refused or remarked on, with ours.

use crate::parse::parser::Parser;
use crate::{Error, Result, excerpt, is_letter, limits};

/// DiceMaiden's words before a number, and ours.
const DICE_MAIDEN: [(&str, &str); 3] = [("t", "cs>="), ("ie", "!>="), ("ir", "rr<=")];

impl Parser<'_> {
    /// Whether a dice term ends just before the character at `index`.
    pub fn follows_dice(&self, index: usize) -> bool {
        index > 0
            && self
                .dice_seen
                .last()
                .is_some_and(|dice| dice.end == self.text.span(index - 1, index).end)
    }

    /// The error for a word from `start` such as `t7`, which is a modifier elsewhere.
    pub fn foreign_modifier(&self, start: usize) -> Option<Error> {
        let letters = self.text.past_letters(start);
        let end = self.text.past_digits(letters);
        let span = self.text.span(start, end);
        if self.text.word_among(start, &["u", "uo"]).is_some() {
            let message = "Dice that are rerolled until they all differ are not supported.";
            return Some(Error::modifier(message).at(span));
        }
        let (_, ours) = DICE_MAIDEN
            .into_iter()
            .find(|(word, _)| end > letters && self.text.has_word(start, word))?;
        let ours = format!("{ours}{}", self.text.text(letters, end));
        let message = format!(
            "DiceMaiden's `{}` is written `{}`.",
            excerpt(self.text.text(start, end)),
            excerpt(&ours)
        );
        let fix = self.fixed(self.text.span(self.text.before_spaces(start), end), &ours);
        Some(Error::modifier(message).at(span).with_fix(fix))
    }

    /// The error for Foundry's `even` or `odd` at `start`, which count dice.
    pub fn parity(&self, start: usize) -> Option<Error> {
        let word = self.text.word_among(start, &["even", "odd"])?;
        let (gap, end) = (self.text.before_spaces(start), start + word.len());
        let digits = (0..gap).rfind(|&index| !self.text.char_at(index).is_ascii_digit())?;
        let faces = self.text.text(digits + 1, gap).parse::<usize>().ok();
        let counted =
            faces.filter(|faces| self.text.die_at(digits) && *faces <= 2 * limits::MODIFIERS);
        let fix = counted.map(|faces| {
            let tests = (1 + usize::from(word == "even")..=faces).step_by(2);
            self.fixed(
                self.text.span(gap, end),
                &tests.map(|face| format!("cs{face}")).collect::<String>(),
            )
        });
        let message = format!(
            "`{word}` counts nothing here. To count the dice that show some faces, write `cs` before each."
        );
        Some(Error::modifier(message).at(self.text.span(start, end)).or_fix(fix))
    }

    /// The error for the modifier at `start`, if it is stuck to the label of some dice.
    pub fn modifier_after_label(&self, start: usize) -> Option<Error> {
        let close = start.checked_sub(1).filter(|&close| self.text.char_at(close) == ']')?;
        let open = (0..close).rfind(|&index| self.text.char_at(index) == '[')?;
        let name =
            self.name_at(start).filter(|_| self.follows_dice(self.text.before_spaces(open)))?;
        if is_letter(self.text.char_at(start + name.len())) {
            return None;
        }
        let end = self.text.scan(start, |c| c.is_ascii_alphanumeric() || "<=>!".contains(c));
        let modifiers = self.text.text(start, end);
        let message =
            format!("To act on the dice, `{}` goes before their label.", excerpt(modifiers));
        let fix = self.fixed(
            self.text.span(self.text.before_spaces(open), end),
            &format!("{modifiers}{}", self.text.text(open, start)),
        );
        Some(Error::modifier(message).at(self.text.span(start, end)).with_fix(fix))
    }

    /// Looks at a bare label before it is taken.
    pub fn check_foreign_word(&mut self, start: usize) -> Result<()> {
        let end = self.text.past_letters(start);
        if let Some(error) = self.modifier_after_label(start) {
            if self.text.char_at(end).is_ascii_digit() || self.is_bare_keep(start) {
                return Err(error);
            }
            self.remark(error.span(), error.to_string(), &|_| error.fix().map(str::to_owned));
        }
        let gap = self.text.before_spaces(start);
        if !self.follows_dice(gap) {
            return Ok(());
        }
        if self.text.has(start, "t[") && self.text.char_at(start + 2).is_ascii_digit() {
            let close = self.text.scan(start, |c| c != ']');
            let message = "This is only a label. To count the dice that show some faces, write `cs` before each.";
            self.remark(self.text.span(start, close + 1), message.into(), &|parser| {
                let faces = parser
                    .text
                    .text(start + 2, close)
                    .split(',')
                    .map(|face| format!("cs{}", face.trim()));
                Some(parser.fixed(parser.text.span(gap, close + 1), &faces.collect::<String>()))
            });
        } else if let Some(error) = self.parity(start) {
            self.remark(error.span(), error.to_string(), &|_| error.fix().map(str::to_owned));
        } else if self.text.has_word(start, "e") {
            let message =
                "`e` is only a label here. DiceMaiden's `e` explodes once, which is `!o`.";
            self.remark(self.text.span(start, end), message.into(), &|parser| {
                Some(parser.fixed(parser.text.span(gap, end), "!o"))
            });
        }
        Ok(())
    }

    /// The index past a stat block's `/19-20`, `/x3` or both, whose slash is at `slash`.
    fn past_crit_range(&self, slash: usize) -> usize {
        let start = self.text.past_spaces(slash + 1);
        let is_range = self.text.char_at(start) == '1'
            && self.text.has(self.text.past_digits(start), "-20")
            && self.text.past_digits(start) == start + 2;
        let is_multiplier = matches!(self.text.char_at(start), 'x' | '*')
            && self.text.char_at(start + 1).is_ascii_digit();
        match self.text.char_at(slash) {
            '/' if is_range && !self.text.char_at(start + 5).is_ascii_digit() => {
                self.past_crit_range(start + 5)
            }
            '/' if is_multiplier => self.text.past_digits(start + 1),
            _ => slash,
        }
    }

    /// Looks at a `/` before it is taken for a division.
    pub fn check_slash(&mut self, slash: usize) -> Result<()> {
        if self.text.has(slash, "//") {
            let span = self.text.span(slash, slash + 2);
            let error = Error::syntax("`/` rounds down by itself, so one is enough.");
            return Err(error.at(span.clone()).with_fix(self.fixed(span, "/")));
        }
        let end = self.past_crit_range(slash);
        let span = self.text.span(slash, end);
        if end == slash || self.dice_seen.is_empty() {
            return Ok(());
        }
        let message = format!(
            "In a stat block, `{}` tells of crits and is no part of the damage.",
            excerpt(self.text.slice(span.clone()))
        );
        if (slash..end).any(|index| matches!(self.text.char_at(index), 'x' | '*')) {
            return Err(Error::syntax(message).at(span.clone()).with_fix(self.fixed(span, "")));
        }
        self.remark(span.clone(), message + " Here it divides.", &|parser| {
            Some(parser.fixed(span.clone(), ""))
        });
        Ok(())
    }
}
