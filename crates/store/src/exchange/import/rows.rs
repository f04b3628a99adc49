//! Reads a list's rows as rolls, a few at a time, so that a long one does not hold up the page.

use std::collections::HashSet;

use astragal_engine::{Outline, limits, name_key, outline};

use super::columns::Role;
use super::list::{List, MOST_COLUMNS, MOST_FAILURES};
use super::loose::{Parting, Read};
use super::merge::Offer;
use super::{Choices, TOO_MUCH, columns, loose};
use crate::document::{Entry, MOST_ROLLS, printable};
use crate::spreadsheet::Cells;

/// How much is read at a time, in bytes.
const STEP: usize = 8_000;
/// What a row costs besides its text, in the same measure.
const ROW_COST: usize = 40;
/// What the lines above and below a report's rows begin with.
const REPORT_WORDS: [&str; 10] = [
    "total",
    "subtotal",
    "page",
    "rows",
    "exported",
    "generated",
    "created",
    "printed",
    "date",
    "version",
];

/// What has been read so far, with the columns in these `roles`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Progress {
    roles: Vec<Vec<Role>>,
    rows_read: usize,
    found: Vec<Found>,
    failures: Vec<String>,
    /// The keys of the `@` names that the rolls use.
    used: HashSet<String>,
    has_dice: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Found {
    line: usize,
    entry: Entry,
    doubt: Option<&'static str>,
}

impl Progress {
    fn refusal(&self) -> Option<String> {
        if self.found.len() > MOST_ROLLS {
            return Some(TOO_MUCH.into());
        }
        let first = self.failures.first().filter(|_| self.failures.len() > MOST_FAILURES)?;
        Some(format!("Over 200 lines cannot be read, so this is not a list of rolls. {first}"))
    }
}

impl List {
    fn all_roles(&self, choices: &Choices) -> Vec<Vec<Role>> {
        (0..self.tables.len()).map(|table| self.roles(table, choices)).collect()
    }

    pub(crate) fn is_whole(&self, choices: &Choices) -> bool {
        let progress = &self.progress;
        progress.roles == self.all_roles(choices)
            && (progress.rows_read == self.rows.len() || progress.refusal().is_some())
    }

    /// It starts again if a column has another role now.
    pub(super) fn read_on(mut self, choices: &Choices) -> Self {
        let roles = self.all_roles(choices);
        if self.progress.roles != roles {
            self.progress = Progress { roles, ..Progress::default() };
        }
        let mut spent = 0;
        while spent < STEP && self.progress.refusal().is_none() {
            let Some((record, _)) = self.rows.get(self.progress.rows_read) else { break };
            spent += record.text.len() + ROW_COST;
            self.read_next();
        }
        self
    }

    fn read_next(&mut self) {
        let index = self.progress.rows_read;
        let (record, table) = &self.rows[index];
        let line = record.line;
        self.progress.rows_read += 1;
        match Self::read_row(record, table.and_then(|table| self.progress.roles.get(table))) {
            Ok((entry, parting)) => {
                let outline = outline(entry.text());
                let doubt = self.doubt(index, &entry, parting, &outline);
                self.progress.has_dice |= outline.has_die();
                for reference in &outline.references {
                    self.progress.used.insert(name_key(reference.name));
                }
                self.progress.found.push(Found { line, entry, doubt });
            }
            Err(why) => self.progress.failures.push(format!("Line {line}: {}", printable(&why))),
        }
    }

    fn read_row(record: &Cells, roles: Option<&Vec<Role>>) -> Read {
        if record.text.len() > 5 * limits::TEXT {
            return Err(limits::too_long().to_string());
        }
        // A row with one cell, or with more than the header, is a line of a plain list.
        let fits = |roles: &&Vec<Role>| {
            record.cells.len() > 1 && record.cells.iter().skip(roles.len()).all(String::is_empty)
                || roles.len() == MOST_COLUMNS
        };
        match roles.filter(fits) {
            Some(roles) => columns::read_row(&record.cells, roles),
            None => loose::read(&record.text),
        }
    }

    /// The rolls on offer, and notes on all that is not. It reads whatever is still unread.
    pub(super) fn offers(&self, choices: &Choices) -> Result<(Vec<Offer>, Vec<String>), String> {
        let mut list = self.clone();
        while !list.is_whole(choices) {
            list = list.read_on(choices);
        }
        if let Some(refusal) = list.progress.refusal() {
            return Err(refusal);
        }
        if list.is_cut_short {
            return Err(TOO_MUCH.into());
        }
        let Progress { found, failures, used, .. } = list.progress;
        let offer = |Found { line, entry, doubt }| Offer {
            id: line,
            doubt: doubt
                .filter(|_| !used.contains(&entry.key))
                .map(|what| format!("Line {line} looks like {what}.")),
            entry,
        };
        let offers = found.into_iter().map(offer).collect();
        Ok((offers, [self.unread_columns(choices), failures].concat()))
    }

    /// What else a row that reads as a saved roll or value may well be.
    fn doubt(
        &self,
        index: usize,
        entry: &Entry,
        parting: Parting,
        outline: &Outline<'_>,
    ) -> Option<&'static str> {
        let (record, table) = &self.rows[index];
        let text = entry.text();
        let is_at_top = !self.progress.has_dice;
        let is_remark = entry.name.starts_with("//") || entry.name.starts_with("# ");
        if outline.has_die() || !outline.references.is_empty() {
            return is_remark.then_some("a comment");
        }
        let first_word = entry.key.split(' ').next().unwrap_or("");
        let is_date = text.chars().all(|c| c.is_ascii_digit() || "-/".contains(c))
            && text.matches(['-', '/']).count() > 1;
        let next = self.rows.get(index + 1);
        let is_set_off = next.is_some_and(|(next, _)| next.line > record.line + 1);
        let is_over_table = table.is_none() && !self.tables.is_empty() && is_at_top;
        let is_long_name = entry.name.contains(' ') && index == 0;
        match parting {
            _ if is_remark || entry.name.starts_with('#') && parting != Parting::Equals => {
                Some("a comment")
            }
            Parting::Equals => None,
            _ if is_date => Some("a date"),
            _ if REPORT_WORDS.contains(&first_word) || is_over_table => Some("a title or a footer"),
            _ if loose::tried(text).is_ok_and(|line| line.has_labels()) => Some("a note"),
            Parting::Space if is_at_top && (is_long_name || (index == 0 && is_set_off)) => {
                Some("a title")
            }
            Parting::Space | Parting::Mark => None,
        }
    }
}
