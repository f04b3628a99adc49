//! A paste as a row of words, whatever copying did to it, and the means to look through them.

use std::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum WordKind {
    Letters,
    Number(i64),
    Dice { count: i64, sides: i64 },
    Mark,
}

#[derive(Debug)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub kind: WordKind,
    pub starts_line: bool,
    is_spaced: bool,
    /// Whether a card holds it.
    pub is_used: Cell<bool>,
}

pub(super) type Words<'a> = &'a [Word<'a>];

/// How far a closing bracket is looked for. Every look ahead has a bound, so time grows in step with the text.
const LONGEST_ASIDE: usize = 60;

/// Without Markdown, and with the words that a line's end broke made whole.
pub(super) fn cleaned(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        let next_line = || {
            rest.trim_start_matches([' ', '\r'])
                .strip_prefix('\n')
                .map(|line| line.trim_start_matches([' ', '>']))
        };
        match letter {
            '-' | '\u{2010}' | '\u{ad}'
                if clean.ends_with(char::is_alphabetic) && next_line().is_some() =>
            {
                rest = next_line().unwrap_or(rest);
                // `Shape-Shift` keeps its hyphen.
                clean.extend(rest.starts_with(char::is_uppercase).then_some('-'));
            }
            ']' if rest.starts_with("(http") || rest.starts_with("(/") => {
                rest = rest.trim_start_matches(|c: char| c != ')' && !c.is_whitespace());
                rest = rest.strip_prefix(')').unwrap_or(rest);
                let near = clean.floor_char_boundary(clean.len().saturating_sub(80));
                clean[near..].rfind('[').map(|open| clean.remove(near + open));
            }
            // Some sites leave no space between a name and its level.
            'C' if clean.ends_with(char::is_lowercase)
                && (rest.starts_with("R ") || rest.starts_with("reature ")) =>
            {
                clean += " C"
            }
            // Homebrewery opens a block with `{{` and its styles, and parts a label from its figure with `::`.
            '{' if rest.starts_with('{') => {
                rest = rest.trim_start_matches(|c: char| !c.is_whitespace());
            }
            '}' | ':' if rest.starts_with(letter) => {
                rest = rest.trim_start_matches(letter);
                clean.push(' ');
            }
            '-' if rest.starts_with('-') => {}
            '*' | '_' | '\\' | '`' | '\u{ad}' | '\u{200b}' | '\u{feff}' => {}
            '#' | '>' | '|' | '•' | '◆' | '◇' => clean.push(' '),
            '\u{2010}'..='\u{2015}' | '−' => clean.push('-'),
            '\r' | '\u{c}' | '\u{2028}' => clean.push('\n'),
            '’' => clean.push('\''),
            '×' => clean.push('x'),
            'ﬁ' => clean += "fi",
            'ﬂ' => clean += "fl",
            'ﬀ' => clean += "ff",
            _ if letter.is_control() && letter != '\n' => clean.push(' '),
            _ => clean.push(letter),
        }
    }
    clean
}

/// The kind and length of the word that `text` begins with.
fn first_word(text: &str) -> (WordKind, usize) {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let number = |text: &str| text.parse::<i32>().map(i64::from).ok();
    let length = digits(text);
    let after_d = text[length..].strip_prefix(['d', 'D']).unwrap_or("");
    if let Some(sides) = number(&after_d[..digits(after_d)]) {
        let count = if length == 0 { Some(1) } else { number(&text[..length]) };
        let kind = count.map_or(WordKind::Mark, |count| WordKind::Dice { count, sides });
        return (kind, length + 1 + digits(after_d));
    }
    if length > 0 {
        return (number(&text[..length]).map_or(WordKind::Mark, WordKind::Number), length);
    }
    match text
        .find(|c: char| !c.is_alphabetic() && !matches!(c, '\'' | '\u{300}'..='\u{36f}'))
        .unwrap_or(text.len())
    {
        0 => (WordKind::Mark, text.ceil_char_boundary(1)),
        length => (WordKind::Letters, length),
    }
}

pub(super) fn split(clean: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    for line in clean.lines() {
        let mut starts_line = true;
        // A rule, a table's ruling, or a bullet.
        let line = line
            .trim_start()
            .strip_prefix("- ")
            .filter(|rest| rest.starts_with(char::is_alphabetic))
            .unwrap_or(line);
        for mut rest in line.split_whitespace().filter(|_| line.contains(|c| !"-:= ".contains(c))) {
            let mut is_spaced = true;
            while !rest.is_empty() {
                let (kind, length) = first_word(rest);
                words.push(Word {
                    text: &rest[..length],
                    kind,
                    starts_line,
                    is_spaced,
                    is_used: Cell::new(false),
                });
                (rest, starts_line, is_spaced) = (&rest[length..], false, false);
            }
        }
    }
    words
}

impl Word<'_> {
    /// Whether it is one of `choices`, which `|` parts, in any case.
    pub fn is(&self, choices: &str) -> bool {
        choices
            .as_bytes()
            .split(|byte| *byte == b'|')
            .any(|choice| choice.eq_ignore_ascii_case(self.text.as_bytes()))
    }

    pub fn is_capital(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }
}

pub(super) trait Scan<'a>: Copy {
    fn all(self) -> Words<'a>;

    /// The first `count` words, or all that there are.
    fn within(self, count: usize) -> Words<'a> {
        self.all().get(..count).unwrap_or(self.all())
    }

    fn skip(self, count: usize) -> Words<'a> {
        self.all().get(count..).unwrap_or(&[])
    }

    /// What stands before `rest`, which is a tail of these.
    fn before(self, rest: Words<'a>) -> Words<'a> {
        self.within(self.all().len().saturating_sub(rest.len()))
    }

    /// What follows `pattern`, if they begin with it. Its words are as in [`Word::is`], and `?` makes one optional.
    fn after(self, pattern: &str) -> Option<Words<'a>> {
        pattern.split(' ').try_fold(self.all(), |rest, step| {
            let optional = step.strip_suffix('?');
            match rest.split_first() {
                Some((first, rest)) if first.is(optional.unwrap_or(step)) => Some(rest),
                _ => optional.map(|_| rest),
            }
        })
    }

    fn begins(self, pattern: &str) -> bool {
        self.after(pattern).is_some()
    }

    /// From each word to the end.
    fn tails(self) -> impl Iterator<Item = Words<'a>> {
        (0..self.all().len()).map(move |start| self.skip(start))
    }

    fn has(self, pattern: &str) -> bool {
        self.tails().any(|tail| tail.begins(pattern))
    }

    /// What stands before the first of `choices`.
    fn until(self, choices: &str) -> Words<'a> {
        self.within(self.all().iter().position(|word| word.is(choices)).unwrap_or(usize::MAX))
    }

    fn number(self) -> Option<(i64, Words<'a>)> {
        let WordKind::Number(number) = self.all().first()?.kind else { return None };
        Some((number, self.skip(1)))
    }

    fn signed(self) -> Option<(i64, Words<'a>)> {
        let (number, rest) = self.after("+|-")?.number()?;
        Some((if self.begins("-") { -number } else { number }, rest))
    }

    /// What follows the brackets that they begin with, or else all of them.
    fn past_aside(self) -> Words<'a> {
        let mut depth = 0;
        let is_closed = |word: &Word| {
            depth += i32::from(word.is("(|[")) - i32::from(word.is(")|]"));
            depth <= 0
        };
        match self.within(LONGEST_ASIDE).iter().position(is_closed) {
            Some(last @ 1..) => self.skip(last + 1),
            _ => self.all(),
        }
    }

    fn sentences(self) -> impl Iterator<Item = Words<'a>> {
        self.all().chunk_by(|last, next| !(last.is(".") && next.is_capital()))
    }

    fn text(self) -> String {
        let mut text = String::new();
        for word in self.all() {
            text.extend((word.is_spaced && !text.is_empty()).then_some(' '));
            text += word.text;
        }
        text
    }

    fn capitalised(self) -> String {
        let text = self.text();
        let (first, rest) = text.split_at(text.ceil_char_boundary(1.min(text.len())));
        first.to_uppercase() + rest
    }

    fn mark_used(self) {
        self.all().iter().for_each(|word| word.is_used.set(true));
    }
}

impl<'a> Scan<'a> for Words<'a> {
    fn all(self) -> Self {
        self
    }
}
