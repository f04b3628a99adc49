//! Explains what stands after a whole roll.

use super::parser::Parser;
use crate::{Error, excerpt, is_letter};

const USUAL_DICE: [&str; 7] = ["4", "6", "8", "10", "12", "20", "100"];

impl Parser<'_> {
    pub fn leftover(&self) -> Error {
        let start = self.text.ahead();
        let first = self.text.char_at(start);
        let end = self.text.scan(start, |c| c.is_alphanumeric()).max(start + 1);
        let (span, found) = (self.text.span(start, end), excerpt(self.text.text(start, end)));
        let error = |message: String| Error::syntax(message).at(span.clone());
        let gap = self.text.span(self.text.at, start);
        let follows_word = self.text.at > 0 && is_letter(self.text.char_at(self.text.at - 1));
        if let Some(error) = self.modifier_after_label(start) {
            return error;
        }
        match first {
            ')' | '}' | ']' => {
                let bracket = self.text.span(start, start + 1);
                error(format!("This `{found}` closes nothing.")).with_fix(self.fixed(bracket, ""))
            }
            '(' if self.starts_factor(self.text.past_spaces(start + 1)) => {
                error("A bracket needs an operator before it, like `*`.".into())
                    .with_fix(self.fixed(gap, " * "))
            }
            '(' => {
                let close = self.text.scan(start, |c| c != ')');
                let words = self.text.text(start + 1, close);
                // Words such as `adv` mean something only outside brackets.
                let mended = if self.is_prose(start + 1, close) {
                    format!("[{words}]")
                } else {
                    format!(" {words}")
                };
                error(
                    "Round brackets hold a roll. A label goes in square ones, like `2d6[fire]`."
                        .into(),
                )
                .with_fix(self.fixed(self.text.span(self.text.at, close + 1), &mended))
            }
            ',' if self.text.char_at(start + 1).is_ascii_digit()
                && !self.text.die_at(self.text.past_digits(start + 1)) =>
            {
                error("Write a number with no commas, and part several rolls with `;`.".into())
            }
            '-' => {
                error("Outcomes go at the end of a part, like `2d6 -> 6-: Miss | 7+: Hit`.".into())
            }
            '|' | ':' => error(format!(
                "`{found}` belongs to outcomes, which start with `->`, like `2d6 -> 6-: Miss | 7+: Hit`."
            )),
            '0'..='9' | '@' if self.text.at >= 3 && self.text.has_word(self.text.at - 3, "mod") => {
                error("The remainder is written `%`, or `mod(d%, 11)`.".into())
                    .with_fix(self.fixed(self.text.since(self.text.at - 3), "%"))
            }
            '!' => error("`!` explodes dice, so it goes right after them, like `2d6!`.".into())
                .or_fix(self.note_after_mark(start)),
            ',' => error("Part several rolls with `;`.".into())
                .with_fix(self.fixed(self.text.span(start, start + 1), ";")),
            '0'..='9' if follows_word => error(format!(
                "`{found}` follows a word. Join it with an operator, or write a modifier with no spaces, like `4d6k3`."
            )),
            '0'..='9' if self.is_count_of_sets(start) => {
                error("To roll several times, put `#` after the count.".into())
                    .with_fix(self.fixed(gap, "#"))
            }
            'd' if self.is_spaced_drop(start) => {
                error(format!("To drop dice, `{found}` goes right after them."))
                    .with_fix(self.fixed(gap, ""))
            }
            '0'..='9' if self.is_prose(start, self.part_end(start)) && self.has_letters(start) => {
                error(format!(
                    "`{found}` needs an operator before it, or `#` if it starts a label."
                ))
                .with_fix(self.fixed(gap, " # "))
            }
            _ if first.is_ascii_digit()
                || first == '@'
                || self.text.has(start, "?{")
                || self.text.die_at(start) =>
            {
                error(format!("`{found}` needs an operator before it, like `+`."))
                    .with_fix(self.fixed(gap, " + "))
            }
            _ if is_letter(first) || matches!(first, '{' | '[') => {
                error(format!("`{found}` needs an operator before it, like `+`."))
            }
            _ => error(format!("`{found}` is not dice notation.")),
        }
    }

    /// DiceMaiden's `6 4d6`, where the dice are at `index`.
    fn is_count_of_sets(&self, index: usize) -> bool {
        self.text.past_digits(self.sum_start) == self.text.at
            && self.sum_start == self.part_start
            && self.text.die_at(self.text.past_digits(index))
    }

    /// The `d1` of `4d6 d1`, which is no die that anyone owns.
    fn is_spaced_drop(&self, index: usize) -> bool {
        let digits = self.text.text(index + 1, self.text.past_digits(index + 1));
        self.follows_dice(self.text.at) && !digits.is_empty() && !USUAL_DICE.contains(&digits)
    }

    fn has_letters(&self, from: usize) -> bool {
        (from..self.part_end(from)).any(|index| is_letter(self.text.char_at(index)))
    }
}
