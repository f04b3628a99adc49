//! The names that things are saved under.

use astragal_engine::{Error, Line, Result, excerpt, fold, limits, name_key, tidy, vocabulary};
use astragal_tabletop::damage::Weighed;
use unicode_normalization::UnicodeNormalization;

const LONGEST_NAME: usize = 80;

const COMMAND_WORDS: [&str; 5] = ["delete", "help", "exit", "average_attack", "let"];

pub(crate) fn is_reserved(word: &str) -> bool {
    let key = name_key(word);
    COMMAND_WORDS.contains(&key.as_str())
        || key.parse::<Weighed>().is_ok()
        || vocabulary::begins_roll(&key)
}

/// `text` on one line, without control characters or the marks that turn its direction round.
pub fn printable(text: &str) -> String {
    let is_hidden = |c: char| {
        (c.is_control() && !c.is_whitespace())
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    tidy(&text.replace(is_hidden, ""))
}

/// A name for anything saved, tidied.
pub fn check_name(name: &str) -> Result<String> {
    let tidied = printable(name);
    match tidied.chars().count() {
        0 => Err(Error::name("Give it a name.")),
        1..=LONGEST_NAME => Ok(tidied),
        _ => Err(limits::past("A name can be 80 characters at most.").at(0..name.len())),
    }
}

/// A name for a roll, which must also be one that the command line can tell from a command or a roll.
pub fn check_roll_name(name: &str) -> Result<String> {
    let tidied = check_name(name)?;
    // Stored names such as `W20` and `d20 "Luck"` must stay good, or their cards could not be edited or imported.
    let is_roll = |line: Line| {
        let has_note = !tidied.contains('#') && line.rolls().any(|roll| roll.comment.is_some());
        line.has_dice()
            && !line.has_labels()
            && !has_note
            && tidied.contains(['d', 'D', 'ｄ', 'Ｄ'])
    };
    let why = if is_reserved(&tidied) {
        "is a word of the notation"
    } else if Line::parse(&tidied).is_ok_and(is_roll) {
        "is a roll"
    } else {
        return Ok(tidied);
    };
    let message = format!("`{}` {why}, so it cannot be a name.", excerpt(&tidied));
    Err(Error::name(message).at(0..name.len()))
}

/// Whether an `@` name can spell `name`.
pub fn can_be_referred_to(name: &str) -> bool {
    !name.chars().any(|c| fold(c) == Some('}'))
}

/// A name's key without its accents, for sorting and searching: `épée` files under E.
pub fn filing_key(key: &str) -> String {
    if key.is_ascii() {
        return key.to_owned();
    }
    let mut filed = String::new();
    for letter in key.nfd() {
        match letter {
            '\u{300}'..='\u{36f}' => {}
            // These have no accent to take off.
            'æ' => filed += "ae",
            'œ' => filed += "oe",
            'ø' => filed.push('o'),
            'ł' => filed.push('l'),
            'đ' | 'ð' => filed.push('d'),
            'þ' => filed += "th",
            _ => filed.push(letter),
        }
    }
    filed
}

/// Such as "Axe, Bow, Club and 2 more".
pub fn some_of(names: &[String]) -> String {
    const SHOWN: usize = 3;
    let shown: Vec<String> = names.iter().take(SHOWN).map(|name| excerpt(name)).collect();
    match names.len().saturating_sub(SHOWN) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
