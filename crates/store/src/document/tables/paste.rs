//! Reads the lists that people have: plain, numbered, Markdown, or cells from a spreadsheet.

use astragal_engine::{Roll, excerpt, fold, limits, outline};

use super::TableRow;
use crate::document::names::printable;
use crate::document::ranges::Totals;
use crate::spreadsheet::{records, unquoted};

const LONGEST_PASTE: usize = 200_000;

#[derive(Debug, Default, PartialEq)]
pub struct Pasted {
    pub title: Option<String>,
    pub die: Option<String>,
    pub rows: Vec<TableRow>,
    /// What was taken for something other than a row.
    pub notes: Vec<String>,
}

/// One line, or one pair of a line's cells.
struct Item {
    text: String,
    start: Option<Start>,
    is_set_apart: bool,
}

/// The numbers that an item begins with.
struct Start {
    totals: Totals,
    written: String,
    words: String,
    /// Whether a mark or a cell's edge parts them from the words, which a count such as `3 orcs` lacks.
    is_marked: bool,
}

fn plain(text: &str) -> String {
    printable(&text.replace("**", "").replace("<br>", " "))
}

fn without_bullet(text: &str) -> &str {
    let bullet = text.strip_prefix(['-', '*', '+', '–', '—']).filter(|rest| rest.starts_with(' '));
    bullet.or(text.strip_prefix(['•', '◦', '▪', '·'])).unwrap_or(text).trim_start()
}

impl Start {
    fn of(text: &str) -> Option<Self> {
        let text = text.strip_prefix(['(', '[']).unwrap_or(text);
        let (totals, rest) = Totals::starting(text)?;
        let mut chars = rest.trim_start().chars();
        let is_mark = chars.next().and_then(fold).is_some_and(|c| ".):,;-]".contains(c));
        let goes_on = chars.as_str().starts_with(|c: char| c.is_ascii_digit());
        let is_marked = is_mark
            && !(goes_on
                && rest.starts_with(['.', ','])
                && !rest[1..].trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('d'));
        let words = if is_marked { chars.as_str() } else { rest };
        (is_marked || rest.is_empty() || rest.starts_with(' ')).then(|| Self {
            totals,
            written: text[..text.len() - rest.len()].trim().to_owned(),
            words: unquoted(words.trim_end_matches([',', ';'])).to_owned(),
            is_marked,
        })
    }

    fn low(&self) -> i64 {
        self.totals.low.or(self.totals.high).unwrap_or(0)
    }

    fn follows(&self, before: &Self) -> bool {
        // `d66` goes from 16 to 21.
        let step = self.low() - before.totals.high.unwrap_or(before.low());
        step == 1 || (step == 5 && self.low() % 10 == 1)
    }
}

impl Item {
    fn of_line(line: &str) -> Self {
        let text = without_bullet(&plain(line)).to_owned();
        Self { start: Start::of(&text), text, is_set_apart: false }
    }

    /// Two tables that are printed side by side give an item each.
    fn of_cells(cells: &[String]) -> Vec<Self> {
        let mut cells: Vec<String> =
            cells.iter().map(|cell| plain(cell)).filter(|cell| !cell.is_empty()).collect();
        let is_range = |cell: &String| Totals::read(cell.trim_end_matches(['.', ')'])).is_some();
        if matches!(cells.as_slice(), [words, range] if !is_range(words) && is_range(range)) {
            cells.reverse();
        }
        let is_paired = cells.len() > 2
            && cells
                .chunks(2)
                .all(|pair| matches!(pair, [range, words] if is_range(range) && !is_range(words)));
        let item = |cells: &[String]| {
            let start = cells.split_first().filter(|(first, _)| is_range(first)).and_then(
                |(first, rest)| {
                    let written = first.trim_end_matches(['.', ')']).to_owned();
                    Some(Start {
                        totals: Totals::read(&written)?,
                        written,
                        words: rest.join(" — "),
                        is_marked: true,
                    })
                },
            );
            Self { text: cells.join(" — "), start, is_set_apart: false }
        };
        if is_paired { cells.chunks(2).map(item).collect() } else { vec![item(&cells)] }
    }
}

fn items(text: &str) -> Vec<Item> {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_most = |mark| 2 * lines().filter(|line| line.contains(mark)).count() > lines().count();
    let is_rule = |line: &str| line.chars().all(|c| "-=:|_* \t".contains(c));
    let mut items: Vec<Item> = Vec::new();
    if is_most('\t') || text.contains("\t\"") {
        for record in records(text, '\t', 2 * limits::CASES) {
            items.extend(Item::of_cells(&record.cells));
        }
        return items;
    }
    let has_bars = is_most('|');
    for line in text.lines() {
        if is_rule(line) {
            items.last_mut().into_iter().for_each(|last| last.is_set_apart = true);
        } else if has_bars && line.contains('|') {
            let cells: Vec<String> =
                line.replace("\\|", "\0").split('|').map(|cell| cell.replace('\0', "|")).collect();
            items.extend(Item::of_cells(&cells));
        } else {
            items.push(Item::of_line(line));
        }
    }
    items
}

/// Whether the numbers that the items begin with are totals, and not counts such as `3 orcs`.
fn is_numbered(items: &[Item]) -> bool {
    let starts: Vec<&Start> = items.iter().filter_map(|item| item.start.as_ref()).collect();
    let following = starts.windows(2).filter(|pair| pair[1].follows(pair[0])).count();
    let marked = starts
        .iter()
        .filter(|start| start.is_marked || start.totals.low != start.totals.high)
        .count();
    let is_all_alike =
        starts.len() > 1 && starts.iter().all(|start| start.totals == starts[0].totals);
    // Counted from 1, past lines that were broken before a number.
    let counted = starts.iter().fold(0, |count, start| count + i64::from(start.low() == count + 1));
    let is_in_step = (following > 0 && 2 * following + 1 >= starts.len() && starts[0].low() <= 11)
        || (counted >= 3 && starts[0].low() == 1 && 2 * counted > starts.len() as i64);
    !is_all_alike
        && 5 * starts.len() >= items.len()
        && (is_in_step || (2 * marked > starts.len() && 2 * starts.len() >= items.len()))
}

/// The die that a heading names, as in `Encounters (2d6)`.
fn die_in(heading: &str) -> Option<(&str, Roll)> {
    let words = heading
        .split([' ', ',', ';'])
        .map(|word| word.trim_matches(|c: char| !c.is_alphanumeric() && c != '%'));
    words
        .filter(|word| outline(word).has_die())
        .find_map(|word| Some((word, Roll::parse(word).ok()?)))
}

impl Pasted {
    pub fn read(text: &str) -> Self {
        let mut pasted = Self::default();
        if text.len() > LONGEST_PASTE || text.lines().count() > 4 * limits::CASES {
            pasted.notes.push(
                "This is too long: a table can have 1,000 rows and 20,000 characters at most."
                    .into(),
            );
            return pasted;
        }
        let items = items(&text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', ""));
        if is_numbered(&items) {
            pasted.take_numbered(&items)
        } else {
            pasted.take_plain(&items)
        }
        pasted
    }

    fn take_heading(&mut self, heading: &str) {
        let heading = heading.trim_matches(['#', ':', ' ']);
        let die = die_in(heading).map(|(written, _)| written);
        // `d66` is a die of 66 faces in the notation.
        self.die = die
            .map(|die| die.to_lowercase().replace("d66", "d6*10 + d6").replace("1d6*", "d6*"))
            .or(self.die.take());
        let name = heading.replacen(die.unwrap_or(""), "", 1).replace("()", "");
        let name =
            name.trim_matches(|c: char| !c.is_alphanumeric()).rsplit(" — ").next().unwrap_or("");
        self.title = self.title.take().or(Some(printable(name)).filter(|name| !name.is_empty()));
        self.notes.push(format!("“{}” is taken as a heading.", excerpt(heading)));
    }

    fn take_plain(&mut self, items: &[Item]) {
        let mut rows = items;
        while let [first, rest @ ..] = rows {
            let counts_rest =
                |(_, die): (&str, Roll)| die.range() == (Some(1), Some(rest.len() as i64));
            let is_alone = first.is_set_apart && rest.len() > 1 && !rest[0].is_set_apart;
            let is_heading = first.text.starts_with('#')
                || first.text.ends_with(':')
                || is_alone
                || die_in(&first.text).is_some_and(counts_rest);
            if !is_heading || rest.is_empty() {
                break;
            }
            self.take_heading(&first.text);
            rows = rest;
        }
        // Markdown numbers a list whose every line says `1.`
        let words = |item: &Item| match &item.start {
            Some(start) if start.is_marked && rows.iter().all(|other| other.start.is_some()) => {
                start.words.clone()
            }
            _ => unquoted(&item.text).to_owned(),
        };
        self.rows =
            rows.iter().map(|item| TableRow { when: String::new(), words: words(item) }).collect();
    }

    fn take_numbered(&mut self, items: &[Item]) {
        let all_starts = items.iter().filter_map(|item| item.start.as_ref());
        let are_marked =
            2 * all_starts.clone().filter(|start| start.is_marked).count() > all_starts.count();
        let mut taken: Vec<(&Start, TableRow)> = Vec::new();
        let mut joined = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let next = items[index + 1..].iter().find_map(|item| item.start.as_ref());
            // A line that was broken before a number, as in `10 feet away`, is no new row.
            let begins_row = |start: &&Start| match taken.last() {
                Some((_, row))
                    if row.words.is_empty() && !start.words.is_empty() && !start.is_marked =>
                {
                    false
                }
                Some((before, _)) if !start.is_marked && start.totals.low == start.totals.high => {
                    let is_between = before.low() <= start.low()
                        && next.is_none_or(|next| start.low() <= next.low());
                    start.follows(before)
                        && next.is_none_or(|next| next.totals != start.totals || !next.is_marked)
                        || (is_between && !are_marked)
                }
                _ => true,
            };
            match (item.start.as_ref().filter(begins_row), taken.last_mut()) {
                (Some(start), _) => taken.push((
                    start,
                    TableRow { when: start.written.clone(), words: start.words.clone() },
                )),
                (None, None) => self.take_heading(&item.text),
                (None, Some(_))
                    if items[..index]
                        .iter()
                        .any(|other| other.text == item.text && die_in(&other.text).is_some()) => {}
                (None, Some((start, row))) => {
                    joined.extend((!row.words.is_empty()).then_some(start.written.as_str()));
                    row.words = format!("{} {}", row.words, item.text).trim().to_owned();
                }
            }
        }
        joined.dedup();
        if !joined.is_empty() {
            self.notes.push(format!(
                "Lines with no number of their own are joined to the row above: {}.",
                excerpt(&joined.join(", "))
            ));
        }
        // A table that starts on `00` runs from 0 to 99.
        if let Some((first, row)) = taken.first_mut().filter(|(first, _)| first.written == "00") {
            row.when = (first.low() - 100).to_string();
        }
        let starts_on_zero =
            taken.first().is_some_and(|(first, row)| first.low() == 0 || row.when == "0");
        self.die.take_if(|_| starts_on_zero);
        let is_side_by_side =
            taken.windows(3).all(|three| three[2].0.follows(three[0].0)) && taken.len() > 3;
        let (left, right): (Vec<_>, Vec<_>) = taken
            .into_iter()
            .enumerate()
            .partition(|(index, _)| !is_side_by_side || index % 2 == 0);
        self.rows = left.into_iter().chain(right).map(|(_, (_, row))| row).collect();
    }
}
