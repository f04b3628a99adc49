//! Reads plain lists of `name roll`, and the tables that spreadsheets save.

use std::collections::HashSet;

use super::columns::{self, ColumnId, Content, Role};
use super::loose::{self, Parting, Read};
use super::merge::Offer;
use super::records::{Record, SEPARATORS, cells, records};
use super::{Choices, TOO_MUCH};
use crate::book::document::{Entry, MOST_ROLLS};
use crate::book::names::printable;
use crate::check::name_key;
use crate::notation::{excerpt, limits, outline};

const MOST_FAILURES: usize = 200;
const MOST_RECORDS: usize = 2 * MOST_ROLLS;
const MOST_COLUMNS: usize = 100;
/// How many rows tell what a column holds.
const SAMPLED_ROWS: usize = 30;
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

#[derive(Debug, PartialEq)]
pub(crate) struct List {
    /// Each record but the headers, with the table that it stands in.
    rows: Vec<(Record, Option<usize>)>,
    pub tables: Vec<Vec<Column>>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Column {
    pub heading: String,
    /// Its first cell that holds something.
    pub example: String,
    guess: Role,
    content: Content,
}

/// The separator and the cells of a line that heads a table.
fn header(line: &str) -> Option<(char, Vec<String>)> {
    if line.len() > 2_000 || outline(line).has_die() {
        return None;
    }
    let split = |separator| (separator, cells(line, separator));
    let splits = SEPARATORS.into_iter().chain([' ']).filter(|&separator| line.contains(separator));
    splits.map(split).find(|(separator, cells)| {
        columns::is_header(cells) && (*separator != ' ' || cells.len() == 2)
    })
}

/// A header's separator, or else the one that is on the most lines.
fn separator(text: &str) -> char {
    let lines = || text.lines().filter(|line| !line.is_empty()).take(MOST_FAILURES);
    let headed =
        lines().filter_map(header).map(|(separator, _)| separator).find(|found| *found != ' ');
    let commonest = || {
        let reach = |separator: &char| lines().filter(|line| line.contains(*separator)).count();
        SEPARATORS.into_iter().rev().max_by_key(reach)
    };
    headed.or_else(commonest).unwrap_or('\t')
}

fn holds_dice(record: &Record) -> bool {
    record.cells.iter().any(|cell| Content::of_cell(cell) == Content::Dice)
}

fn filled_cells(record: &Record) -> usize {
    record.cells.iter().filter(|cell| !cell.is_empty()).count()
}

impl List {
    pub(super) fn read(text: &str) -> Result<Self, String> {
        let mut text = text
            .replace("\r\r\n", "\n")
            .replace("\r\n", "\n")
            .replace(['\r', '\u{85}', '\u{2028}'], "\n");
        let separator = separator(&text);
        // To CSV, a quote after a space is no quote.
        if !text.contains("\"\"") {
            text = text.replace(&format!("{separator} \""), &format!("{separator}\""));
        }
        let records = records(&text, separator, MOST_RECORDS);
        if records.is_empty() {
            return Err("This file has no rolls in it.".into());
        }
        let is_cut_short = records.len() == MOST_RECORDS;

        let mut rows = Vec::new();
        let mut headers: Vec<Vec<String>> = Vec::new();
        let mut current = None;
        for mut record in records {
            match (header(&record.text), current) {
                (Some((' ', _)), _) => current = None,
                (Some((own_separator, headings)), _) => {
                    // A header that is repeated on each page heads the same table.
                    let known = headers.iter().position(|known| *known == headings);
                    current = Some((known.unwrap_or(headers.len()), own_separator));
                    headers.extend(known.is_none().then_some(headings));
                }
                (None, Some((table, own_separator))) => {
                    if own_separator != separator {
                        record.cells = cells(&record.text, own_separator);
                    }
                    rows.push((record, Some(table)));
                }
                (None, None) => rows.push((record, None)),
            }
        }
        if rows.is_empty() {
            return Err("This file has a header, and no rolls under it.".into());
        }
        let mut list = Self { rows, tables: Vec::new() };
        if headers.is_empty() {
            headers.extend(list.find_table());
        }
        for headings in headers.into_iter().take(MOST_FAILURES) {
            let columns = list.columns(list.tables.len(), headings);
            list.tables.push(columns);
        }
        if is_cut_short {
            // Either there are too many rolls, or it is no list of rolls, which `offers` says.
            list.offers(&Choices::default())?;
            return Err(TOO_MUCH.into());
        }
        Ok(list)
    }

    /// The headings of a table whose header is not in known words, or that has none.
    fn find_table(&mut self) -> Option<Vec<String>> {
        let first =
            self.rows.iter().take(MOST_FAILURES).position(|(record, _)| holds_dice(record))?;
        let width = self.rows[first].0.cells.len();
        let is_heading =
            |cell: &String| matches!(Content::of_cell(cell), Content::Words | Content::Nothing);
        let above = self.rows[..first].iter().rposition(|(record, _)| {
            record.cells.len() == width
                && filled_cells(record) > 1
                && record.cells.iter().all(is_heading)
        });
        let start =
            self.rows.iter().take(first).position(|(record, _)| outline(&record.text).has_die());
        let sample = || {
            self.rows[start.unwrap_or(first)..].iter().take(SAMPLED_ROWS).map(|(record, _)| record)
        };
        let needs_columns = |record: &&Record| {
            record.cells.len() == width
                && filled_cells(record) > 1
                && loose::read(&record.text).is_err()
        };
        if above.is_none() && 2 * sample().filter(needs_columns).count() <= sample().count() {
            return None;
        }
        let headings = above
            .map_or_else(|| vec![String::new(); width], |above| self.rows.remove(above).0.cells);
        for (_, table) in &mut self.rows[above.unwrap_or(0)..] {
            *table = Some(0);
        }
        Some(headings)
    }

    fn columns(&self, table: usize, mut headings: Vec<String>) -> Vec<Column> {
        headings.truncate(MOST_COLUMNS);
        let rows =
            self.rows.iter().filter(|(record, own)| *own == Some(table) && record.cells.len() > 1);
        let sample: Vec<&Record> = rows.take(SAMPLED_ROWS).map(|(record, _)| record).collect();
        let under =
            |column: usize| sample.iter().filter_map(move |record| record.cells.get(column));
        let contents: Vec<Content> =
            (0..headings.len()).map(|column| Content::of_column(under(column))).collect();
        let column = |(column, guess): (usize, Role)| Column {
            heading: match printable(&headings[column]) {
                heading if heading.is_empty() => format!("Column {}", column + 1),
                heading => excerpt(&heading),
            },
            example: under(column)
                .find(|cell| !cell.is_empty())
                .map(|cell| excerpt(&printable(cell)))
                .unwrap_or_default(),
            guess,
            content: contents[column],
        };
        columns::guess(&headings, &contents).into_iter().enumerate().map(column).collect()
    }

    /// How each column of a table is read.
    pub fn roles(&self, table: usize, choices: &Choices) -> Vec<Role> {
        let role = |(column, found): (usize, &Column)| {
            choices.roles.get(&ColumnId { table, column }).copied().unwrap_or(found.guess)
        };
        self.tables.get(table).into_iter().flatten().enumerate().map(role).collect()
    }

    /// What to say of columns of numbers or dice that are left out, unless the player chose that.
    fn unread_columns(&self, choices: &Choices) -> Vec<String> {
        let mut notes = Vec::new();
        for (table, columns) in self.tables.iter().enumerate() {
            for (column, found) in columns.iter().enumerate() {
                let what = match found.content {
                    Content::Dice => "dice",
                    Content::Numbers => "numbers",
                    Content::Words | Content::Nothing => continue,
                };
                if found.guess == Role::LeftOut
                    && !choices.roles.contains_key(&ColumnId { table, column })
                {
                    notes.push(format!("“{}” holds {what}, and is left out. Choose how to read it if it belongs in the roll.", found.heading));
                }
            }
        }
        notes
    }

    fn read_row(record: &Record, roles: Option<&Vec<Role>>) -> Read {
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

    /// The rolls on offer, and notes on all that is not.
    pub(super) fn offers(&self, choices: &Choices) -> Result<(Vec<Offer>, Vec<String>), String> {
        let roles: Vec<Vec<Role>> =
            (0..self.tables.len()).map(|table| self.roles(table, choices)).collect();
        let mut read = Vec::new();
        let mut failures = Vec::new();
        for (index, (record, table)) in self.rows.iter().enumerate() {
            match Self::read_row(record, table.and_then(|table| roles.get(table))) {
                Ok((entry, parting)) => read.push((index, entry, parting)),
                Err(why) => failures.push(format!("Line {}: {}", record.line, printable(&why))),
            }
            if read.len() > MOST_ROLLS {
                return Err(TOO_MUCH.into());
            }
            if failures.len() > MOST_FAILURES {
                return Err(format!(
                    "Over 200 lines cannot be read, so this is not a list of rolls. {}",
                    failures[0]
                ));
            }
        }
        let used: HashSet<String> = read
            .iter()
            .flat_map(|(_, entry, _)| entry.references())
            .map(|name| name_key(&name))
            .collect();
        let first_roll = read
            .iter()
            .find(|(_, entry, _)| outline(entry.text()).has_die())
            .map(|(index, ..)| *index);
        let offer = |(index, entry, parting): (usize, Entry, Parting)| {
            let line = self.rows[index].0.line;
            let is_at_top = first_roll.is_none_or(|first| index < first);
            let doubt = self
                .doubt(index, &entry, parting, is_at_top)
                .filter(|_| !used.contains(&entry.key));
            Offer {
                id: line,
                doubt: doubt.map(|what| format!("Line {line} looks like {what}.")),
                entry,
            }
        };
        let offers = read.into_iter().map(offer).collect();
        Ok((offers, [self.unread_columns(choices), failures].concat()))
    }

    /// What else a row that reads as a saved roll or value may well be.
    fn doubt(
        &self,
        index: usize,
        entry: &Entry,
        parting: Parting,
        is_at_top: bool,
    ) -> Option<&'static str> {
        let (record, table) = &self.rows[index];
        let text = entry.text();
        let outline = outline(text);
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
