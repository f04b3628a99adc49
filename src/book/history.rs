//! What was rolled lately, and each saved roll's last result.

use std::collections::HashMap;
use std::fmt::{self, Display, Write};

use serde_json::{Value, json};

use crate::roll::Outcome;

const MOST_RECORDS: usize = 200;
const MOST_BYTES: usize = 100_000;
const LONGEST_DETAIL: usize = 400;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    /// Empty for a roll with no name.
    pub name: String,
    /// Canonical, so that it rolls the same whatever becomes of the saved rolls.
    pub roll: String,
    pub totals: String,
    /// Every die as text, cut short if there are very many.
    pub detail: String,
}

/// Text that refuses to grow past a length, so that 100,000 dice are not all written only to be cut.
struct Bounded(String, usize);

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.push_str(text);
        if self.0.len() > self.1 { Err(fmt::Error) } else { Ok(()) }
    }
}

fn shortened(parts: impl Iterator<Item = impl Display>, separator: &str, longest: usize) -> String {
    let mut text = Bounded(String::new(), longest);
    let written = parts.enumerate().try_for_each(|(index, part)| {
        write!(text, "{}{part}", if index > 0 { separator } else { "" })
    });
    if written.is_ok() {
        return text.0;
    }
    // Half a number would be a wrong number.
    format!(
        "{}…",
        text.0[..text.0.floor_char_boundary(longest)]
            .trim_end_matches(|c: char| c.is_ascii_digit())
    )
}

impl Record {
    pub fn new(name: &str, roll: String, outcomes: &[Outcome]) -> Self {
        let totals = outcomes.iter().map(|outcome| match outcome.passed() {
            Some(passed) => format!("{} {}", outcome.headline(), if passed { "✓" } else { "✗" }),
            None => outcome.total().to_string(),
        });
        let detail = shortened(outcomes.iter(), "; ", LONGEST_DETAIL);
        Self { name: name.to_owned(), roll, totals: shortened(totals, ", ", 40), detail }
    }

    /// One line for a chat.
    pub fn text(&self) -> String {
        let roll = if self.name.is_empty() {
            self.roll.clone()
        } else {
            format!("{} ({})", self.name, self.roll)
        };
        let cut_short = if self.detail.ends_with('…') {
            format!(" = {}", self.totals)
        } else {
            String::new()
        };
        format!("{roll}: {}{cut_short}", self.detail)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct History {
    /// Newest first.
    pub records: Vec<Record>,
}

impl History {
    pub fn read(text: &str) -> Self {
        let record = |json: &Value| {
            let field = |key| json[key].as_str().map(str::to_owned);
            Some(Record {
                name: field("name")?,
                roll: field("roll")?,
                totals: field("totals")?,
                detail: field("detail")?,
            })
        };
        let json: Value = serde_json::from_str(text).unwrap_or_default();
        Self {
            records: json
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(record)
                .take(MOST_RECORDS)
                .collect(),
        }
    }

    /// Drops the oldest records that do not fit, and gives the rest as JSON.
    pub fn trim_and_write(&mut self) -> String {
        let (mut written, mut bytes) = (Vec::new(), 2);
        for record in self.records.iter().take(MOST_RECORDS) {
            let json = json!({ "name": record.name, "roll": record.roll, "totals": record.totals, "detail": record.detail }).to_string();
            bytes += json.len() + 1;
            if bytes > MOST_BYTES {
                break;
            }
            written.push(json);
        }
        self.records.truncate(written.len());
        format!("[{}]", written.join(","))
    }
}

/// The last totals of saved rolls, by character and name.
#[derive(Clone, Debug, Default)]
pub(crate) struct LastResults(HashMap<String, String>);

impl LastResults {
    pub fn read(text: &str) -> Self {
        let json: Value = serde_json::from_str(text).unwrap_or_default();
        Self(
            json.as_object()
                .into_iter()
                .flatten()
                .filter_map(|(key, totals)| Some((key.clone(), totals.as_str()?.to_owned())))
                .collect(),
        )
    }

    pub fn write(&self) -> String {
        serde_json::to_string(&self.0).unwrap_or_default()
    }

    pub fn get(&self, character: &str, key: &str) -> Option<&String> {
        self.0.get(&format!("{character}/{key}"))
    }

    pub fn set(&mut self, character: &str, key: &str, totals: Option<String>) {
        match totals {
            Some(totals) => self.0.insert(format!("{character}/{key}"), totals),
            None => self.0.remove(&format!("{character}/{key}")),
        };
    }
}
