//! A character's saved rolls and values, and the `@` names between them.

use serde_json::Value;

use super::document::{Character, Entry, Section};
use super::edit::Edit;
use crate::check::{Line, Roll, name_key};
use crate::damage::Weighed;
use crate::notation::{
    Error, ErrorKind, Result, excerpt, fold, is_name_char, limits, outline, splice, tidy,
    vocabulary,
};

const LONGEST_NAME: usize = 80;
const COMMAND_WORDS: [&str; 5] = ["delete", "help", "exit", "average_attack", "let"];

pub(super) fn is_reserved(word: &str) -> bool {
    let key = name_key(word);
    COMMAND_WORDS.contains(&key.as_str())
        || Weighed::named(&key).is_some()
        || vocabulary::begins_roll(&key)
}

/// A name for anything saved, tidied.
pub(crate) fn check_name(name: &str) -> Result<String> {
    let tidied = tidy(name);
    match tidied.chars().count() {
        0 => Err(Error::new(ErrorKind::Name, "Give it a name.")),
        1..=LONGEST_NAME => Ok(tidied),
        _ => Err(limits::past("A name can be 80 characters at most.").at(0..name.len())),
    }
}

/// A name for a roll, which must also be one that the command line can tell from a command or a roll.
pub(crate) fn check_roll_name(name: &str) -> Result<String> {
    let tidied = check_name(name)?;
    let why = if is_reserved(&tidied) {
        "is a word of the notation"
    } else if Line::parse(&tidied)
        .is_ok_and(|line| line.has_dice() && !line.to_string().contains('['))
    {
        "is a roll"
    } else {
        return Ok(tidied);
    };
    Err(Error::new(
        ErrorKind::Name,
        format!("`{}` {why}, so it cannot be a name.", excerpt(&tidied)),
    )
    .at(0..name.len()))
}

/// How a roll refers to `name`.
pub(crate) fn reference(name: &str) -> String {
    if name.chars().all(is_name_char) { format!("@{name}") } else { format!("@{{{name}}}") }
}

/// Whether an `@` name can spell `name`.
pub(crate) fn can_be_referred_to(name: &str) -> bool {
    !name.chars().any(|c| fold(c) == Some('}'))
}

/// Puts each roll within a build's JSON through `change`.
pub(crate) fn map_round_rolls(json: &mut Value, change: &dyn Fn(&str) -> String) {
    match json {
        Value::String(text) if text.contains(['@', '＠']) => *text = change(text),
        Value::Array(items) => items.iter_mut().for_each(|item| map_round_rolls(item, change)),
        Value::Object(fields) => {
            fields.values_mut().for_each(|field| map_round_rolls(field, change))
        }
        _ => {}
    }
}

impl Entry {
    /// This roll or build with its `@` names changed; `new_name` is given each one's key.
    pub(super) fn repointed(&self, new_name: &dyn Fn(&str) -> Option<String>) -> Self {
        let rewrite = |text: &str| {
            outline(text).references.into_iter().rev().fold(text.to_owned(), |text, found| {
                let span = found.span;
                match new_name(&name_key(found.name)) {
                    // `@{a}d6` needs its braces whatever the name.
                    Some(name) if text[span.end..].starts_with(is_name_char) => {
                        splice(&text, span, &format!("@{{{name}}}"))
                    }
                    Some(name) => splice(&text, span, &reference(&name)),
                    None => text,
                }
            })
        };
        let mut entry = self.clone();
        for (_, value) in std::rc::Rc::make_mut(&mut entry.fields)
            .iter_mut()
            .filter(|field| matches!(field.0.as_str(), "roll" | "round"))
        {
            map_round_rolls(value, &rewrite);
        }
        entry
    }
}

impl Character {
    pub fn find(&self, section: Section, name: &str) -> Option<&Entry> {
        let key = name_key(name);
        self.entries(section).iter().find(|entry| entry.key == key)
    }

    pub fn lookup(&self, name: &str) -> Option<String> {
        self.find(Section::Rolls, name).map(|entry| entry.text().to_owned())
    }

    pub fn line(&self, text: &str) -> Result<Line> {
        Line::read(text, &|name| self.lookup(name))
    }

    pub fn one_roll(&self, text: &str) -> Result<Roll> {
        Roll::parse_with(text, &|name| self.lookup(name))
    }

    /// Reads `text` as it would be once saved under `name`, which finds any cycle that saving would make.
    pub fn line_as(&self, name: &str, text: &str) -> Result<Line> {
        let key = name_key(name);
        Line::read(text, &|other| {
            if name_key(other) == key { Some(text.to_owned()) } else { self.lookup(other) }
        })
    }

    /// Whether it has no dice, like `str = 3`, and so is there for `@` names and not to be rolled.
    pub fn is_value(&self, entry: &Entry) -> bool {
        // Most rolls show a die at once, and a thousand of them are sorted at every start.
        let is_digit = |c: char| c.is_ascii_digit();
        if entry
            .text()
            .trim_start_matches(is_digit)
            .strip_prefix('d')
            .is_some_and(|rest| rest.starts_with(is_digit))
        {
            return false;
        }
        let outline = outline(entry.text());
        !outline.has_die()
            && (outline.references.is_empty()
                || self.line(entry.text()).is_ok_and(|line| !line.has_dice()))
    }

    /// The saved rolls in alphabetical order, and then the values.
    pub fn rolls_and_values(&self) -> (Vec<&Entry>, Vec<&Entry>) {
        let mut sorted: Vec<&Entry> = self.entries(Section::Rolls).iter().collect();
        sorted.sort_unstable_by(|a, b| a.key.cmp(&b.key));
        sorted.into_iter().partition(|entry| !self.is_value(entry))
    }

    /// The rolls and builds that refer to `key`, each as it would be with that name changed to `new_name`.
    fn repointed(&self, key: &str, new_name: &str) -> impl Iterator<Item = (Section, Entry)> {
        let entries = [Section::Rolls, Section::Builds]
            .into_iter()
            .flat_map(|section| self.entries(section).iter().map(move |entry| (section, entry)));
        entries
            .filter(move |(section, entry)| *section != Section::Rolls || entry.key != key)
            .filter_map(move |(section, entry)| {
                Some((
                    section,
                    entry.repointed(&|other| (other == key).then(|| new_name.to_owned())),
                ))
                .filter(|changed| changed.1 != *entry)
            })
    }

    /// The names of the rolls and builds that refer to `key`.
    pub fn dependents(&self, key: &str) -> Vec<String> {
        self.repointed(key, "\0").map(|(_, entry)| entry.name).collect()
    }

    /// The edits that save `text` as `name`, in place of the roll under `old_key` if there is one.
    /// The `@` names that point to a renamed roll follow it.
    pub fn save_roll(&self, old_key: Option<&str>, name: &str, text: &str) -> Result<Vec<Edit>> {
        let entry = Entry::roll(name, text);
        let Some(old_key) = old_key.filter(|old_key| *old_key != entry.key) else {
            return Ok(vec![Edit::put(&self.id, Section::Rolls, entry)]);
        };
        if self.find(Section::Rolls, name).is_some() {
            return Err(Error::new(
                ErrorKind::Name,
                format!("`{}` is already the name of another roll.", excerpt(name)),
            ));
        }
        let mut edits: Vec<Edit> = self
            .repointed(old_key, name)
            .map(|(section, entry)| Edit::put(&self.id, section, entry))
            .collect();
        if !edits.is_empty() && !can_be_referred_to(name) {
            return Err(Error::new(
                ErrorKind::Name,
                "Other rolls use this one, and an `@` name cannot hold `}`.",
            ));
        }
        edits.push(Edit::Entry {
            character: self.id.clone(),
            section: Section::Rolls,
            key: old_key.to_owned(),
            entry: Some(entry),
        });
        Ok(edits)
    }
}
