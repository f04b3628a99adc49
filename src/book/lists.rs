//! Reads plain lists of `name roll`, and the tables that spreadsheets save.

use super::document::Entry;
use super::rolls::check_roll_name;
use super::saves::{split_marks, split_words};
use crate::check::{Line, name_key};
use crate::notation::{excerpt, limits, outline};

const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];
const NAME_HEADINGS: [&str; 5] = ["name", "names", "title", "label", "roll name"];
const ROLL_HEADINGS: [&str; 8] =
    ["roll", "rolls", "dice", "formula", "expression", "notation", "dice roll", "value"];

/// A header row: what parts the cells, and which hold the name and the roll.
#[derive(Clone, Copy)]
struct Columns {
    separator: char,
    name: usize,
    roll: usize,
    count: usize,
}

/// Each line that holds something: its number, and its roll or what is wrong with it.
pub(super) fn read(text: &str) -> impl Iterator<Item = (usize, Result<Entry, String>)> {
    let mut columns = None;
    let lines = text
        .split('\n')
        .flat_map(|line| line.trim_end_matches('\r').split(['\r', '\u{85}', '\u{2028}']));
    (1..).zip(lines).filter_map(move |(number, line)| {
        let is_blank = line.chars().all(|c| {
            c.is_whitespace() || SEPARATORS.contains(&c) || matches!(c, '"' | '-' | '\u{feff}')
        });
        if is_blank || line.trim_matches('"').starts_with("sep=") {
            return None;
        }
        if line.len() > 5 * limits::TEXT {
            return Some((number, Err(limits::too_long().to_string())));
        }
        if let Some(found) = header(line) {
            columns = Some(found).filter(|found| found.separator != ' ');
            return None;
        }
        Some((
            number,
            columns.and_then(|columns| under_header(line, columns)).unwrap_or_else(|| loose(line)),
        ))
    })
}

/// The cells of a row, trimmed and unquoted.
fn cells(line: &str, separator: char) -> Vec<String> {
    let (mut cells, mut rest) = (Vec::new(), line);
    loop {
        let (cell, after) = first_cell(rest, separator);
        cells.push(cell);
        match after {
            Some(after) => rest = after,
            None => return cells,
        }
    }
}

/// The first cell, and what follows its separator.
fn first_cell(line: &str, separator: char) -> (String, Option<&str>) {
    let start = line.trim_start_matches(|c: char| c.is_whitespace() && c != separator);
    for (open, close) in [('"', '"'), ('\'', '\''), ('“', '”')] {
        let Some(inside) = start.strip_prefix(open) else { continue };
        let mut closings = inside
            .match_indices(close)
            .enumerate()
            .filter(|(seen, _)| open != '"' || seen % 2 == 0);
        let found = closings.find_map(|(_, (end, mark))| {
            let after = inside[end + mark.len()..]
                .trim_start_matches(|c: char| c.is_whitespace() && c != separator);
            (after.is_empty() || after.starts_with(separator)).then(|| {
                (
                    inside[..end].replace("\"\"", "\"").trim().to_owned(),
                    after.strip_prefix(separator),
                )
            })
        });
        if let Some(found) = found {
            return found;
        }
    }
    match start.split_once(separator) {
        Some((cell, after)) => (cell.trim().to_owned(), Some(after)),
        None => (start.trim().to_owned(), None),
    }
}

fn header(line: &str) -> Option<Columns> {
    SEPARATORS
        .into_iter()
        .chain([' '])
        .filter(|_| line.len() < 1000 && !outline(line).has_die())
        .find_map(|separator| {
            let keys: Vec<String> = cells(line, separator)
                .iter()
                .map(|cell| name_key(cell).replace('_', " "))
                .collect();
            let column = |headings: &[&str]| {
                headings.iter().find_map(|heading| keys.iter().position(|key| key == heading))
            };
            Some(Columns {
                separator,
                name: column(&NAME_HEADINGS)?,
                roll: column(&ROLL_HEADINGS)?,
                count: keys.len(),
            })
        })
}

fn under_header(line: &str, columns: Columns) -> Option<Result<Entry, String>> {
    let cells = cells(line, columns.separator);
    let (name, roll) = (cells.get(columns.name)?, cells.get(columns.roll)?);
    cells.iter().skip(columns.count).all(String::is_empty).then(|| entry(name, roll))
}

/// Names may refer to later lines, so any `@` name passes here.
fn entry(name: &str, roll: &str) -> Result<Entry, String> {
    let name = check_roll_name(name).map_err(|error| error.to_string())?;
    Line::read(roll, &|_| Some("1".to_owned()))
        .or_else(|error| {
            let depends_on_names =
                error.kind() == crate::ErrorKind::Limit && !outline(roll).references.is_empty();
            if depends_on_names { Line::parse("1") } else { Err(error) }
        })
        .map_err(|error| format!("{}: {error}", excerpt(&name)))?;
    Ok(Entry::roll(&name, roll.trim()))
}

fn loose(line: &str) -> Result<Entry, String> {
    let line = line.trim_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    let by_separator = SEPARATORS.into_iter().chain([' ']).filter_map(|separator| {
        let (name, rest) = first_cell(line, separator);
        let is_quoted = !line.starts_with(&name);
        let is_name = is_quoted || (separator != ' ' && (separator == '\t' || !outline(&name).has_die()) && name.matches(['(', '{']).count() == name.matches([')', '}']).count());
        let rest = rest.filter(|_| is_name)?.trim_start();
        let mut filled = cells(rest, separator).into_iter().filter(|cell| !cell.is_empty());
        Some(match (filled.next()?, filled.next()) {
            (roll, None) => entry(&name, &roll),
            _ if matches!(separator, ',' | ' ') && entry(&name, rest).is_ok() => entry(&name, rest),
            _ => Err(format!("{}: there are more than two columns. Put a header row `name, roll` above, or quote the roll.", excerpt(&name))),
        })
    });
    let (whole, _) = first_cell(line, '\n');
    let marks = split_marks(&whole).map(|(name, roll, _)| (name, roll));
    let is_roll_or_number = |roll: &str| {
        outline(roll).has_die() || roll.contains('@') || roll.trim().parse::<u8>().is_ok()
    };
    let words = split_words(&whole).filter(|(_, roll)| is_roll_or_number(&whole[roll.clone()]));
    let as_typed = marks.chain(words).map(|(name, roll)| entry(&whole[name], &whole[roll]));
    let mut first_error = None;
    for reading in by_separator.chain(as_typed) {
        match reading {
            Ok(entry) => return Ok(entry),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error
        .unwrap_or_else(|| format!("`{}` is not a name and then a roll.", excerpt(line))))
}
