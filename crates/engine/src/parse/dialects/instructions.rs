//! Words that ask for something to be done to the dice, and so must not pass for labels.

use crate::parse::parser::Parser;
use crate::parse::vocabulary::is_edge;
use crate::{Error, Span, excerpt, fold, name_key};

const ENDS: [&str; 4] = ["high", "top", "low", "bottom"];
const NUMBERS: [&str; 6] = ["one", "two", "three", "four", "five", "six"];
pub const INSTRUCTIONS: [&str; 11] = [
    "keep", "drop", "highest", "lowest", "best", "worst", "half", "double", "crit", "reroll",
    "explode",
];

/// These can be honest labels, so they only get a hint. Each has the word that it stands for.
const LIKE_INSTRUCTIONS: [(&str, &str); 7] = [
    ("exploding explodes exploded ace aces acing ie", "explode"),
    ("halved halve halves", "half"),
    ("doubled doubles", "double"),
    ("critical crits", "crit"),
    ("rerolling rerolls rerolled", "reroll"),
    ("advan advant advantage advantaged", "adv"),
    ("disad disadv disadvan disadvantage disadvantaged", "dis"),
];

const HONEST_NEIGHBOURS: [&str; 4] = ["explore", "explores", "explored", "exploring"];

/// The instruction or the edge that `word` is, or is one slip of the finger from.
fn meant_by(word: &str) -> Option<&'static str> {
    if HONEST_NEIGHBOURS.contains(&word) {
        return None;
    }
    // Short words have too many honest neighbours.
    let is_near = |other: &str| {
        let may_slip = other.len() >= 7 && word.len().abs_diff(other.len()) <= 2;
        word == other
            || (may_slip
                && word.get(..1) == other.get(..1)
                && strsim::damerau_levenshtein(word, other) <= other.len() / 9 + 1)
    };
    let like = LIKE_INSTRUCTIONS.iter().find(|(words, _)| words.split(' ').any(is_near));
    like.map(|like| like.1).or_else(|| INSTRUCTIONS.into_iter().find(|other| is_near(other)))
}

impl Parser<'_> {
    /// Remarks on the label's word from `start`, just taken, if it sounds like an instruction.
    pub fn doubt_word(&mut self, start: usize, is_whole_label: bool) {
        let span = self.text.since(start);
        let word = name_key(self.text.slice(span.clone()));
        // With other words beside it, as in `exploding arrow`, only advantage is still in doubt.

        let Some(meant) = meant_by(&word).filter(|meant| is_whole_label || is_edge(meant)) else {
            return;
        };
        let message =
            format!("`{}` is only a label here, and does nothing to the dice.", excerpt(&word));
        self.remark(span.clone(), message, &|parser| {
            if is_edge(meant) {
                return Some(parser.fixed(span.clone(), meant));
            }
            let gap = parser.text.before_spaces(start);
            parser.notation_for(
                &[meant],
                None,
                parser.text.span(parser.sum_start, gap),
                parser.text.since(gap),
            )
        });
    }

    /// Remarks on a label such as `[adv]` or `[drop lowest]`, just taken from `start`.
    pub fn doubt_bracket_label(&mut self, start: usize, label: &str) {
        let key = name_key(label);
        let words: Vec<&str> = key.split(' ').filter(|word| *word != "with").collect();
        let is_instruction = |word: &&str| {
            // Sheets label the dice that a crit has already added.
            is_edge(word) || meant_by(word).is_some_and(|meant| meant != "crit")
        };
        if words.is_empty() || !words.iter().all(is_instruction) || self.dice_seen.is_empty() {
            return;
        }
        let message =
            format!("`[{}]` is only a label, and does nothing to the dice.", excerpt(label));
        // Without its brackets it reads, or gets a fix of its own.
        let place = self.text.since(self.text.before_spaces(start));
        self.remark(self.text.since(start), message, &|parser| {
            Some(parser.fixed(place.clone(), &format!(" {label}")))
        });
    }

    /// The error for words such as `drop lowest`, with the notation that they ask for.
    pub fn instruction(&mut self, start: usize, opens_phrase: bool) -> Error {
        let gap = self.text.before_spaces(start);
        self.text.at = start;
        let (mut words, mut number) = (Vec::new(), None);
        loop {
            if let Some(word) =
                self.text.eat_word(&INSTRUCTIONS).or_else(|| self.text.eat_word(&ENDS))
            {
                words.push(word);
            } else if number.is_none()
                && let Some(word) = self.text.eat_word(&NUMBERS)
            {
                number = (1..).zip(NUMBERS).find(|named| named.1 == word).map(|named| named.0);
            } else if number.is_none() && self.text.char_at(self.text.ahead()).is_ascii_digit() {
                number = Some(self.signed_number().ok().flatten().unwrap_or(1));
            } else if self.text.eat_word(&["the", "s", "on", "die", "dice", "damage"]).is_none() {
                break;
            }
        }
        let span = self.text.since(start);
        let message = format!(
            "`{}` is an instruction, and needs to be written as notation.",
            excerpt(self.text.slice(span.clone()))
        );
        let error = Error::syntax(message).at(span);
        // A phrase that is only partly understood gets no fix, which could say the opposite.
        let next = self.text.ahead();
        let is_whole = opens_phrase && !self.label_word_at(next) && !self.starts_factor(next);
        match self
            .notation_for(&words, number, self.text.span(self.sum_start, gap), self.text.since(gap))
            .filter(|_| is_whole)
        {
            Some(fix) => error.with_fix(fix),
            None => error,
        }
    }

    /// The whole text, with the `phrase` after `sum` put into notation.
    fn notation_for(
        &self,
        words: &[&str],
        number: Option<i64>,
        sum: Span,
        phrase: Span,
    ) -> Option<String> {
        let has = |word| words.contains(&word);
        let roll = self.text.slice(sum.clone());
        let whole = sum.start..phrase.end;
        if has("half") || has("double") {
            let operator = if has("half") { "/2" } else { "*2" };
            let is_sum = roll.chars().any(|c| matches!(fold(c), Some('+' | '-' | ' ')));
            return Some(self.fixed(
                whole,
                &if is_sum { format!("({roll}){operator}") } else { format!("{roll}{operator}") },
            ));
        }
        let mut dice = self.dice_seen.iter().filter(|dice| dice.start >= sum.start);
        if has("crit") {
            let again: String =
                dice.map(|dice| format!(" + {}", self.text.slice(dice.clone()))).collect();
            let is_plain_sum =
                !roll.chars().any(|c| matches!(fold(c), Some('*' | '/' | '-' | 'x' | ',')));
            // A d20 rolls to hit, and a crit doubles no such roll.
            return (is_plain_sum
                && !again.is_empty()
                && !again.to_ascii_lowercase().contains("d20"))
            .then(|| self.fixed(whole, &format!("{roll}{again}")));
        }
        let amount = number.unwrap_or(1);
        let (high, low) = (
            ["highest", "best", "high", "top"].into_iter().any(has),
            ["lowest", "worst", "low", "bottom"].into_iter().any(has),
        );
        let modifier = match words.first().copied()? {
            "reroll" => format!("ro{amount}"),
            "explode" => number.map_or("!".to_owned(), |face| format!("!{face}")),
            "drop" => format!("d{}{amount}", if high { 'h' } else { 'l' }),
            _ => format!("k{}{amount}", if low { 'l' } else { 'h' }),
        };
        let end = dice.next().filter(|_| dice.next().is_none())?.end;
        Some(
            self.fixed(
                end..phrase.end,
                &format!("{modifier}{}", self.text.slice(end..phrase.start)),
            ),
        )
    }
}
