//! The words around dice: labels, comments, `adv`, and instructions that must not pass for labels.

use super::cursor::{END, fold, is_letter};
use super::error::{Error, ErrorKind, Result, Span, excerpt};
use super::modifiers::{BARE_KEEPS, NAMES};
use super::parser::Parser;
use super::syntax::Edge;
use super::vocabulary::{EDGES, OPERATOR_WORDS};

const ENDS: [&str; 4] = ["high", "top", "low", "bottom"];
const NUMBERS: [&str; 6] = ["one", "two", "three", "four", "five", "six"];
const INSTRUCTIONS: [&str; 11] = [
    "keep", "drop", "highest", "lowest", "best", "worst", "half", "double", "crit", "reroll",
    "explode",
];

/// The labels of one term.
#[derive(Default)]
pub(super) struct Labels {
    pub all: Option<String>,
    /// The last bare one, which also covers the unlabelled terms before.
    pub bare: Option<String>,
}

impl Labels {
    fn add(&mut self, label: String) {
        match &mut self.all {
            Some(all) if *all == label => {}
            Some(all) => *all += &format!(", {label}"),
            None => self.all = Some(label),
        }
    }
}

/// `text` with no space or invisible character at its ends, and single spaces inside.
pub(crate) fn tidy(text: &str) -> String {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte))
        && !text.as_bytes().windows(2).any(|pair| pair == b"  ")
    {
        return text.trim_ascii().to_owned();
    }
    let blank = |c| matches!(fold(c), None | Some(' '));
    text.trim_matches(blank).split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Parser<'_> {
    /// Takes the labels and edge words after a factor.
    pub fn suffixes(&mut self, labels: &mut Labels) -> Result<()> {
        loop {
            let start = self.text.ahead();
            if self.text.char_at(start) == '[' && !self.text.has(start, "[[") {
                labels.add(self.bracket_label(start)?);
            } else if self.label_word_at(start) {
                let label = self.bare_label(start)?;
                labels.bare = Some(label.clone());
                labels.add(label);
            } else if !self.edge() {
                return Ok(());
            }
        }
    }

    fn edge_word_at(&self, index: usize) -> Option<(&'static str, Edge)> {
        EDGES.into_iter().find(|(word, _)| self.text.has_word(index, word))
    }

    /// Whether a word that is neither a label nor a modifier stands at `index`.
    pub fn keyword_at(&self, index: usize) -> bool {
        self.edge_word_at(index).is_some()
            || self.text.word_among(index, &OPERATOR_WORDS).is_some()
            || self.junction_at(index).is_some()
    }

    /// The edge at `index`, perhaps after `with`, and the index past it.
    fn edge_at(&self, index: usize) -> Option<(Edge, usize)> {
        if !self.text.char_at(index).is_ascii_alphabetic() {
            return None;
        }
        let start = if self.text.has_word(index, "with") {
            self.text.past_spaces(index + "with".len())
        } else {
            index
        };
        self.edge_word_at(start).map(|(word, edge)| (edge, start + word.len()))
    }

    /// Takes `adv` or `dis`, if one comes next.
    pub fn edge(&mut self) -> bool {
        let start = self.text.ahead();
        let Some((edge, end)) = self.edge_at(start) else { return false };
        self.text.at = end;
        self.edges.push((edge, self.text.since(start)));
        true
    }

    pub fn comment(&mut self) -> Option<String> {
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
        Some(tidy(self.text.text(start, end))).filter(|comment| !comment.is_empty())
    }

    fn bracket_label(&mut self, start: usize) -> Result<String> {
        let close = self.text.scan(start + 1, |c| c != ']' && c != '[');
        if self.text.char_at(close) != ']' {
            let kind = if self.text.char_at(close) == END {
                ErrorKind::Incomplete
            } else {
                ErrorKind::Syntax
            };
            return Err(Error::new(kind, "This label's `[` is never closed.")
                .at(self.text.span(start, start + 1)));
        }
        self.text.at = close + 1;
        let label = tidy(self.text.text(start + 1, close));
        if label.is_empty() {
            let error =
                Error::new(ErrorKind::Syntax, "This label is empty.").at(self.text.since(start));
            return Err(error.with_fix(self.fixed(self.text.since(start), "")));
        }
        Ok(label)
    }

    fn label_word_at(&self, index: usize) -> bool {
        is_letter(self.text.char_at(index))
            && !self.starts_factor(index)
            && !self.multiplying_x(index)
            && self.edge_at(index).is_none()
            && !self.keyword_at(index)
    }

    fn bare_label(&mut self, start: usize) -> Result<String> {
        let before = self.text.at;
        let mut word = start;
        while self.label_word_at(word) {
            if self.text.word_among(word, &INSTRUCTIONS).is_some() {
                return Err(self.instruction(word, word == start));
            }
            self.text.at = self.text.scan(word, |c| is_letter(c) || c == '\'');
            self.refuse_stray_notation(word)?;
            word = self.text.ahead();
        }
        let (span, label) = (self.text.since(start), tidy(self.text.text(start, self.text.at)));
        let quoted = excerpt(&label);
        let has_number = self.text.peek().is_ascii_digit();
        if start == before && start > 0 && self.text.char_at(start - 1).is_ascii_digit() {
            let error = Error::new(
                ErrorKind::Syntax,
                format!("`{quoted}` is stuck to a number. A label needs a space before it."),
            );
            let error = error.at(span.clone());
            return Err(if has_number {
                error
            } else {
                error.with_fix(self.fixed(span.start..span.start, " "))
            });
        }
        Ok(label)
    }

    /// Refuses a label's word, just taken, that is really a modifier or a die with no faces.
    fn refuse_stray_notation(&self, word: usize) -> Result<()> {
        let is_among = |names: &[&'static str]| self.text.word_among(word, names).is_some();
        if is_among(&["d"]) {
            return Err(self.expected(
                word,
                self.text.at,
                "`d` needs a number of faces, like `d6`.",
            ));
        }
        if is_among(&BARE_KEEPS) || (is_among(&NAMES) && self.text.peek().is_ascii_digit()) {
            let message = format!(
                "`{}` is a modifier, so it goes right after its dice, like `4d6h3`.",
                self.text.text(word, self.text.at)
            );
            return Err(Error::new(ErrorKind::Modifier, message).at(self.text.since(word)));
        }
        Ok(())
    }

    /// The error for words such as `drop lowest`, with the notation that they ask for.
    fn instruction(&mut self, start: usize, opens_phrase: bool) -> Error {
        let mut gap = start;
        while gap > 0 && self.text.char_at(gap - 1) == ' ' {
            gap -= 1;
        }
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
        let error = Error::new(ErrorKind::Syntax, message).at(span);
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
            return (is_plain_sum && !again.is_empty())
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
