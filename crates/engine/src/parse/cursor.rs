//! Walks the text a character at a time, with pasted look-alikes folded to plain ASCII.

pub(super) use crate::text::END;
use crate::{Span, fold, is_letter};

#[derive(Default)]
pub struct Cursor<'a> {
    pub source: &'a str,
    /// Each folded character, with the bytes that it came from.
    chars: Vec<(char, u32, u32)>,
    pub at: usize,
}

pub struct Hidden(Vec<(char, u32, u32)>);

impl<'a> Cursor<'a> {
    pub fn new(source: &'a str) -> Self {
        let mut chars = Vec::with_capacity(source.len());
        for (start, c) in source.char_indices() {
            let (start, end) = (start as u32, (start + c.len_utf8()) as u32);
            match fold(c) {
                Some('≥') => chars.extend([('>', start, end), ('=', start, end)]),
                Some('≤') => chars.extend([('<', start, end), ('=', start, end)]),
                Some('≠') => chars.extend([('!', start, end), ('=', start, end)]),
                Some('→') => chars.extend([('-', start, end), ('>', start, end)]),
                Some(plain) => chars.push((plain, start, end)),
                None => {}
            }
        }
        Self { source, chars, at: 0 }
    }

    /// Forgets a sentence's final full stop, and the spaces around it.
    pub fn without_full_stop(mut self) -> Self {
        while self.chars.pop_if(|last| last.0 == ' ').is_some() {}
        self.chars.pop_if(|last| last.0 == '.');
        while self.chars.pop_if(|last| last.0 == ' ').is_some() {}
        self
    }

    /// Whether the character at `index` ends a line. It is folded to a space like any other.
    pub fn is_line_break(&self, index: usize) -> bool {
        self.char_at(index) == ' ' && self.text(index, index + 1).contains(['\n', '\r'])
    }

    /// Hides all from `end` on, until what it gives is handed to [`Self::show`].
    pub fn hide_from(&mut self, end: usize) -> Hidden {
        Hidden(self.chars.split_off(end.min(self.chars.len())))
    }

    pub fn show(&mut self, hidden: Hidden) {
        self.chars.extend(hidden.0);
    }

    pub fn char_at(&self, index: usize) -> char {
        self.chars.get(index).map_or(END, |entry| entry.0)
    }

    pub fn peek(&self) -> char {
        self.char_at(self.at)
    }

    /// The first index from `index` on whose character fails `keep`.
    pub fn scan(&self, mut index: usize, keep: impl Fn(char) -> bool) -> usize {
        while self.chars.get(index).is_some_and(|entry| keep(entry.0)) {
            index += 1;
        }
        index
    }

    pub fn past_spaces(&self, index: usize) -> usize {
        self.scan(index, |c| c == ' ')
    }

    /// The first of the spaces that stand just before `index`.
    pub fn before_spaces(&self, index: usize) -> usize {
        (0..index).rfind(|&before| self.char_at(before) != ' ').map_or(0, |last| last + 1)
    }

    pub fn past_digits(&self, index: usize) -> usize {
        self.scan(index, |c| c.is_ascii_digit())
    }

    pub fn past_letters(&self, index: usize) -> usize {
        self.scan(index, is_letter)
    }

    /// The index of the next character that is not a space.
    pub fn ahead(&self) -> usize {
        self.past_spaces(self.at)
    }

    pub fn skip_spaces(&mut self) {
        self.at = self.ahead();
    }

    /// Moves on past the characters that start before `byte`.
    pub fn skip_to_byte(&mut self, byte: usize) {
        self.at = self.at.max(self.chars.partition_point(|entry| (entry.1 as usize) < byte));
    }

    pub fn has(&self, index: usize, text: &str) -> bool {
        text.bytes().enumerate().all(|(i, byte)| self.char_at(index + i) == char::from(byte))
    }

    pub fn has_word(&self, index: usize, word: &str) -> bool {
        let next = self.char_at(index + word.len());
        self.has(index, word) && !is_letter(next) && next != '\''
    }

    /// Which of `words` stands whole at `index`.
    pub fn word_among(&self, index: usize, words: &[&'static str]) -> Option<&'static str> {
        if !self.char_at(index).is_ascii_alphabetic() {
            return None;
        }
        words.iter().copied().find(|word| self.has_word(index, word))
    }

    /// Takes `text` if it comes next, spaces aside.
    pub fn eat(&mut self, text: &str) -> bool {
        let start = self.ahead();
        let found = self.has(start, text);
        if found {
            self.at = start + text.len();
        }
        found
    }

    /// Takes one of `words` if it comes next, spaces aside.
    pub fn eat_word(&mut self, words: &[&'static str]) -> Option<&'static str> {
        let start = self.ahead();
        let word = self.word_among(start, words)?;
        self.at = start + word.len();
        Some(word)
    }

    /// Whether a die's `d` and the start of its faces stand at `index`.
    pub fn die_at(&self, index: usize) -> bool {
        // The German `2W6`.
        if self.char_at(index) == 'w' {
            let follows_letter = index > 0 && is_letter(self.char_at(index - 1));
            return !follows_letter && self.char_at(index + 1).is_ascii_digit();
        }
        if self.char_at(index) != 'd' {
            return false;
        }
        if self.char_at(index + 1) == 'f' {
            let next = self.char_at(index + 2);
            return !is_letter(next) || MAY_FOLLOW_FATE.contains(next);
        }
        let faces = self.past_spaces(index + 1);
        matches!(self.char_at(faces), '0'..='9' | '%' | '{' | '(' | '@')
            || self.has(faces, "[[")
            || self.has(faces, "?{")
            || self.has_word(faces, "f")
    }

    /// The bytes of the characters `from..to`.
    pub fn span(&self, from: usize, to: usize) -> Span {
        let last = self.chars.last().map_or(0, |entry| entry.2);
        let start = self.chars.get(from).map_or(last, |entry| entry.1);
        let end =
            if to > from { self.chars.get(to - 1).map_or(last, |entry| entry.2) } else { start };
        start as usize..end as usize
    }

    pub fn since(&self, from: usize) -> Span {
        self.span(from, self.at)
    }

    pub fn slice(&self, span: Span) -> &'a str {
        self.source.get(span).unwrap_or("")
    }

    /// The characters `from..to` as they were typed.
    pub fn text(&self, from: usize, to: usize) -> &'a str {
        self.slice(self.span(from, to))
    }
}

/// The first letters of the modifiers, of `adv` and of `vs`. Any other after `df` makes a word.
const MAY_FOLLOW_FATE: &str = "acdehklmprsvx";
