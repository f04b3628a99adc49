//! The words that label a whole part: a comment after `#`, and the titles and notes of other tools.

use super::instructions::INSTRUCTIONS;
use crate::parse::cursor::END;
use crate::parse::parser::Parser;
use crate::{excerpt, fold, is_letter, tidy};

const OPENING_QUOTES: [char; 5] = ['"', '“', '„', '\'', '‘'];
const CLOSING_QUOTES: [char; 3] = ['"', '”', '“'];
/// A number after one of these is more likely part of the roll than of a note.
const ARITHMETIC: [&str; 14] = [
    "by", "times", "mod", "add", "bonus", "than", "least", "most", "under", "over", "above",
    "below", "against", "target",
];
/// No note that is told by its shape alone is longer.
const LONGEST_NOTE: usize = 200;

/// `text` as a comment that reads back as itself.
pub(super) fn as_comment(text: &str) -> Option<String> {
    let is_cut = |c| matches!(fold(c), None | Some('.' | ' '));
    let comment = tidy(text.replace([';', '；'], ",").trim_end_matches(is_cut));
    (!comment.is_empty()).then_some(comment)
}

fn has_paired_brackets(text: &str) -> bool {
    let depth = text.chars().filter_map(fold).try_fold(0_usize, |depth, c| match c {
        '(' => Some(depth + 1),
        ')' => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
}

impl Parser<'_> {
    /// The `;` or the end that follows `from`.
    pub fn part_end(&self, from: usize) -> usize {
        self.text.scan(from, |c| c != ';')
    }

    /// Whether nothing in `from..to` could be notation.
    pub fn is_prose(&self, from: usize, to: usize) -> bool {
        let is_plain = |index: usize| {
            let (before, c) = (self.text.char_at(index.wrapping_sub(1)), self.text.char_at(index));
            if is_letter(c) {
                return is_letter(before)
                    || (self.label_word_at(index)
                        && self.text.word_among(index, &INSTRUCTIONS).is_none());
            }
            match c {
                '0'..='9' => !is_letter(before),
                '-' => is_letter(before) && is_letter(self.text.char_at(index + 1)),
                _ => " ':,.()?".contains(c),
            }
        };
        to - from <= LONGEST_NOTE && (from..to).all(is_plain)
    }

    /// Whether the rest of the part is words with a number among them, as in `Roll for 2 turns`.
    fn is_numbered_note(&self, start: usize) -> bool {
        let number = self.text.scan(start, |c| is_letter(c) || " ':()".contains(c));
        if !is_letter(self.text.char_at(start)) || !self.text.char_at(number).is_ascii_digit() {
            return false;
        }

        let is_one_word = self.text.past_spaces(self.text.past_letters(start)) == number;
        let is_sum = (start..number).any(|index| {
            self.text.char_at(index - 1) == ' '
                && self.text.word_among(index, &ARITHMETIC).is_some()
        });
        self.text.char_at(start - 1) == ' '
            && !is_one_word
            && !is_sum
            && !self.dice_seen.is_empty()
            && self.outline.first_rule.is_none()
            && self.note_end(start).is_some_and(|end| self.is_prose(start, end))
    }

    /// Whether the rest of the part is words with a slash between two, as in `WIS/Perception`.
    fn is_slashed_note(&self, start: usize) -> bool {
        let slash = self.text.scan(start, |c| is_letter(c) || c == ' ');
        let is_letter_at = |index| is_letter(self.text.char_at(index));
        self.text.char_at(slash) == '/'
            && self.text.char_at(start - 1) == ' '
            && [start, slash - 1, slash + 1].into_iter().all(is_letter_at)
            && self.is_prose(start, slash)
            && self.note_end(start).is_some_and(|end| self.is_prose(slash + 1, end))
    }

    fn note_end(&self, start: usize) -> Option<usize> {
        (start..=start + LONGEST_NOTE).find(|&index| matches!(self.text.char_at(index), ';' | END))
    }

    /// Whether what follows the roll from `start` on is no notation.
    pub fn starts_note(&self, start: usize) -> bool {
        let after_slashes = self.text.past_spaces(start + 2);
        self.closer.is_empty()
            && start > 0
            && (OPENING_QUOTES.contains(&self.text.char_at(start))
                || (self.text.has(start, "//") && !self.starts_factor(after_slashes))
                || self.is_numbered_note(start)
                || self.is_slashed_note(start))
    }

    /// Takes the words in quotes at `open`, if the quotes are closed.
    fn quoted(&mut self, open: usize) -> Option<String> {
        let close = match self.text.char_at(open) {
            // An apostrophe may stand within them.
            '\'' | '‘' => {
                (open + 1..self.part_end(open)).rfind(|&index| self.text.char_at(index) == '\'')?
            }
            _ => self.text.scan(open + 1, |c| !CLOSING_QUOTES.contains(&c)),
        };
        (self.text.char_at(close) != END).then(|| {
            self.text.at = close + 1;
            self.text.text(open + 1, close).to_owned()
        })
    }

    /// Takes words in quotes or brackets that stand before a roll.
    pub fn title(&mut self) -> Option<String> {
        let start = self.text.at;
        let words = match self.text.peek() {
            '[' if !self.text.has(start, "[[") => {
                let close = self.text.scan(start, |c| c != ']');
                // AnyDice's functions are in brackets too.
                let has_dice = (start..close).any(|index| {
                    self.text.die_at(index) && !is_letter(self.text.char_at(index - 1))
                });
                self.text.at = close + 1;
                (!has_dice).then(|| self.text.text(start + 1, close).to_owned())
            }
            quote if OPENING_QUOTES.contains(&quote) => self.quoted(start),
            _ => return None,
        };
        self.text.skip_spaces();
        if words.is_none() || !self.starts_factor(self.text.at) {
            self.text.at = start;
            return None;
        }
        let mut words = words?;
        // A block's comments end at its bracket, so a stray one would not read back.
        if self.is_in_block && !has_paired_brackets(&words) {
            words.retain(|c| !matches!(fold(c), Some('(' | ')')));
        }
        as_comment(&words)
    }

    /// Passes over the words that Roll20 would print before the roll of a query's choice.
    pub fn skip_caption(&mut self) {
        self.text.skip_spaces();
        let words = self.text.at + "**".len();
        let close = self.text.scan(words, |c| is_letter(c) || " :!'".contains(c));
        if self.text.has(self.text.at, "**") && self.text.has(close, "**") {
            self.text.at = close + "**".len();
        } else {
            self.title();
        }
    }

    pub fn comment(&mut self) -> Option<String> {
        let start = self.text.ahead();
        if self.starts_note(start) {
            return self.note(start);
        }
        let mark = start;
        if !self.text.eat("#") {
            return None;
        }
        let start = self.text.at;
        let mut brackets = 0;
        while !matches!(self.text.peek(), END | ';') {
            brackets += i32::from(self.text.peek() == '(') - i32::from(self.text.peek() == ')');
            if brackets < 0 && self.is_in_block {
                break;
            }
            self.text.at += 1;
        }
        let mut end = self.text.at;
        while end > start && matches!(self.text.char_at(end - 1), '.' | ' ') {
            end -= 1;
        }
        self.doubt_repeat(mark, end);
        Some(tidy(self.text.text(start, end))).filter(|comment| !comment.is_empty())
    }

    /// In `1d4#d6`, the `#` at `mark` looks like a repeat's.
    fn doubt_repeat(&mut self, mark: usize, end: usize) {
        let start = self.text.past_spaces(mark + 1);
        let die = self.text.past_digits(start);
        let is_tight = start == mark + 1 || self.text.scan(start, |c| c != ' ') >= end;
        if !self.text.die_at(die) || !is_tight {
            return;
        }
        let message = format!(
            "After this `#`, `{}` is only a label. A repeat starts with a number in digits, like `3#d6`.",
            excerpt(self.text.text(start, end))
        );
        self.remark(self.text.span(mark, end), message, &|parser| {
            let count = parser.text.text(parser.part_start, mark).trim();
            let whole = parser.text.span(parser.part_start, start);
            (die == start).then(|| parser.fixed(whole, &format!("({count})")))
        });
    }

    fn note(&mut self, start: usize) -> Option<String> {
        if OPENING_QUOTES.contains(&self.text.char_at(start)) {
            return as_comment(&self.quoted(start)?);
        }
        self.text.at = self.part_end(start);
        if self.text.has(start, "//") {
            return as_comment(self.text.text(start + 2, self.text.at));
        }
        let words = self.text.text(start, self.text.at);
        let so = if self.is_slashed_note(start) {
            "nothing is divided"
        } else {
            "its number is not part of the roll"
        };
        let message = format!("`{}` is only a label, so {so}.", excerpt(words));
        self.remark(self.text.since(start), message, &|_| None);
        as_comment(words)
    }

    /// The text with DiceMaiden's `! words` at `mark` as a comment, if words follow.
    pub fn note_after_mark(&self, mark: usize) -> Option<String> {
        let words = self.text.past_spaces(mark + 1);
        let is_note = mark > 0
            && self.text.char_at(mark - 1) == ' '
            && self.label_word_at(words)
            && !self.modifier_starts(words, self.text.char_at(words), false);
        is_note.then(|| self.fixed(self.text.span(mark, words), "# "))
    }
}
