//! Helpers for text: spans, letters and their look-alikes, names, and excerpts for messages.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

/// What the parser sees past the last character, and so what no character folds to.
pub const END: char = '\0';

/// A stretch of the input, in bytes.
pub type Span = Range<usize>;

/// `text` with `span` replaced.
pub fn splice(text: &str, span: Span, with: &str) -> String {
    [text.get(..span.start).unwrap_or(""), with, text.get(span.end..).unwrap_or("")].concat()
}

/// Users' text, cut short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    clipped(text, 40)
}

pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Letters of any script, with the marks and pictures that words are written with.
pub fn is_letter(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_alphabetic();
    }
    let mark_or_picture = matches!(c,
        '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5c7}' | '\u{900}'..='\u{109f}' | '\u{1780}'..='\u{17d3}'
        | '\u{3099}' | '\u{309a}' | '\u{fe0f}' | '\u{1f300}'..='\u{1faff}');
    (c.is_alphabetic() || mark_or_picture) && !c.is_numeric()
}

pub fn is_name_char(c: char) -> bool {
    is_letter(c) || c.is_ascii_digit() || c == '_'
}

/// How a roll refers to `name`.
pub fn reference(name: &str) -> String {
    if name.chars().all(is_name_char) { format!("@{name}") } else { format!("@{{{name}}}") }
}

/// The plain character that `c` stands for, or nothing if it is invisible.
pub fn fold(c: char) -> Option<char> {
    let plain = match c {
        '!'..='~' => c,
        END => char::REPLACEMENT_CHARACTER,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => return None,
        '\u{2060}'..='\u{2069}' | '\u{feff}' => return None,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0)?,
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe58}' | '\u{fe63}' => '-',
        '×' | '✕' | '∗' => '*',
        '÷' | '∕' => '/',
        '’' => '\'',
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    Some(plain.to_ascii_lowercase())
}

/// What two spellings of one name have in common.
pub fn name_key(name: &str) -> String {
    if name.is_ascii() {
        return tidy(name).to_ascii_lowercase();
    }
    // Upper case first, so that `ß` meets `SS` and `ς` meets `σ`.
    tidy(name)
        .nfd()
        .flat_map(char::to_uppercase)
        .flat_map(char::to_lowercase)
        .filter_map(fold)
        .nfc()
        .collect()
}

/// Which of `names` is one slip of the finger from `name`. One that differs by a number is another name.
pub fn near_name<'a>(name: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let key = name_key(name);
    names.into_iter().filter(|_| key.chars().count() >= 2).find(|other| {
        let other = name_key(other);
        other.len().abs_diff(key.len()) <= 2
            && other.matches(char::is_numeric).eq(key.matches(char::is_numeric))
            && strsim::damerau_levenshtein(&other, &key) == 1
    })
}

/// `text` with no space or invisible character at its ends, and single spaces inside.
pub fn tidy(text: &str) -> String {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte))
        && !text.as_bytes().windows(2).any(|pair| pair == b"  ")
    {
        return text.trim_ascii().to_owned();
    }
    let blank = |c| matches!(fold(c), None | Some(' '));
    text.trim_matches(blank).split_whitespace().collect::<Vec<_>>().join(" ")
}
