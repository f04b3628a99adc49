//! Parts a line into a name and a roll, by its shape alone.

use crate::check::{Line, name_key};
use crate::notation::{Span, fold, is_letter, outline, vocabulary};

pub(super) fn first_char(text: &str) -> Option<char> {
    text.chars().filter_map(fold).find(|&c| c != ' ')
}

fn is_word_char(c: char) -> bool {
    is_letter(c) || matches!(fold(c), Some('\'' | '-') | None)
}

/// Where the words of a name such as `Long sword` end, and a roll may begin.
pub(super) fn name_words(text: &str) -> Option<usize> {
    let (mut end, mut before_edge) = (None, None);
    let mut start = text.len() - text.trim_start().len();
    loop {
        let word = text[start..].split(char::is_whitespace).next().unwrap_or("");
        let after = text[start + word.len()..].trim_start();
        let key = name_key(word);
        let is_call = vocabulary::is_function(&key) && after.starts_with('(');
        let is_word =
            word.starts_with(is_letter) && word.chars().all(is_word_char) && !key.ends_with('-');
        if !is_word
            || is_call
            || key == "d"
            || (key.starts_with("df") && Line::parse(word).is_ok())
            || start > 400
        {
            return before_edge.unwrap_or(end);
        }
        // In `Attack adv 1d20`, the `adv` belongs to the roll.
        let is_edge = vocabulary::is_edge(&key);
        before_edge = if is_edge { before_edge.or(Some(end)) } else { None };
        end = Some(start + word.len());
        start = text.len() - after.len();
    }
}

/// The name and the roll of `Long sword 1d8+3`, by their shape alone.
pub(super) fn split_words(text: &str) -> Option<(Span, Span)> {
    let end = name_words(text)?;
    let starts_roll = !matches!(
        first_char(&text[end..])?,
        '+' | '-' | '*' | '/' | '=' | ':' | '<' | '>' | '!' | ';' | '#' | ','
    );
    starts_roll.then_some((0..end, end..text.len()))
}

/// Each way to read `text` as `name = roll` or `name: roll`, and whether its mark is `=`.
pub(super) fn split_marks(text: &str) -> impl Iterator<Item = (Span, Span, bool)> {
    let marks =
        text.char_indices().take(400).filter(|(_, c)| matches!(fold(*c), Some('=' | ':'))).take(8);
    marks.filter_map(|(index, mark)| {
        let (name, roll, is_equals) =
            (&text[..index], index + mark.len_utf8()..text.len(), fold(mark) == Some('='));
        let is_name = name.chars().any(|c| !c.is_ascii() || c.is_alphabetic())
            && first_char(name) != Some('@');
        (is_name && !is_slip(name, &text[roll.clone()], is_equals)).then_some((
            0..index,
            roll,
            is_equals,
        ))
    })
}

/// Whether what stands before a mark is likelier a roll or a comparison, gone wrong, than a name.
fn is_slip(name: &str, roll: &str, is_equals: bool) -> bool {
    let saves_number = !outline(roll).has_die();
    // `2d6+ = 7`, `toto >= 15`
    let ends_in_operator =
        name.ends_with(['<', '>']) || name.trim_end().ends_with(['+', '-', '*', '/', '=']);
    // `2s6 = 7`, `toto != 15`, `toto + 2 = 15`
    let compares = name.ends_with('!')
        || name.contains(['+', '*'])
        || name.contains(" - ")
        || (first_char(name).is_some_and(|first| first.is_ascii_digit())
            && !name.trim().contains(' '));
    // `Bow 1d8khh = 3`, `Sword 1d20+7: 2d6`
    let holds_roll = outline(name).first_die.is_some_and(|die| {
        let is_aside = name[..die].contains('(') && name.trim_end().ends_with(')');
        !name[..die].contains(is_letter)
            || saves_number
            || (name[die..].contains(['+', '-']) && !is_aside)
    });
    // `str = 3; dex = 2`
    let holds_save = name.contains(['=', ':']) && (name.contains(';') || outline(name).has_die());
    holds_roll || holds_save || (is_equals && (ends_in_operator || (saves_number && compares)))
}
