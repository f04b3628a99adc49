//! Decides what a paste or a file is, wherever it is given.

use astragal_anydice::{check, looks_like_program};
use astragal_engine::{Line, is_macro, outline};
use astragal_tabletop::monsters::is_stat_block;
use astragal_tabletop::sheets;

use super::{json, list, loose, roll20};
use crate::document::{Basis, Character, Columns, Pasted, Totals};

/// How many lines tell a table from a list of rolls.
const SAMPLED_LINES: usize = 80;
const LONGEST_LINE: usize = 2_000;
/// With more lines above it, a table may be part of a spell or a stat block.
const LONGEST_LEAD: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Roll,
    List,
    Tables,
    StatBlocks,
    Spell,
    Character,
    Macros,
    Program,
    Export,
    /// Another tool's data, which is named and not read.
    Foreign,
}

/// Perchance's generators begin with a list that is called `output`.
fn is_program(text: &str) -> bool {
    looks_like_program(text)
        && (text.lines().all(|line| line.trim_end() != "output") || check(text).is_ok())
}

fn is_saved_roll(line: &str) -> bool {
    !line.starts_with("let ") && loose::read(line).is_ok()
}

/// Whether `rows` begin near the lowest total of a die, and most run on from the one before.
fn is_in_step(table: &Pasted) -> bool {
    let totals: Vec<Totals> = table.rows.iter().filter_map(|row| Totals::read(&row.when)).collect();
    let following =
        totals.windows(2).filter(|pair| pair[0].high.map(|high| high + 1) == pair[1].low).count();
    totals.first().is_some_and(|first| first.ends().0 <= 11) && 2 * following >= totals.len()
}

/// Whether its die, totals or weights show it to be a table, and not a list of rolls that is numbered.
fn is_surely_table(table: &Pasted) -> bool {
    let has_ranges = table
        .rows
        .iter()
        .filter_map(|row| Totals::read(&row.when))
        .any(|totals| totals.low != totals.high);
    let rolls = table
        .rows
        .iter()
        .filter(|row| outline(&row.words).has_die() && is_saved_roll(&row.words))
        .count();
    table.rows.len() > 1
        && match table.basis {
            Basis::Weights => true,
            Basis::Order => table.die.is_some(),
            Basis::Totals => {
                table.die.is_some()
                    || (is_in_step(table) && (has_ranges || 2 * rolls < table.rows.len()))
            }
        }
}

impl Kind {
    /// As a choice in a list, and after "This looks like".
    pub fn words(self) -> &'static str {
        match self {
            Self::Roll => "one roll or macro",
            Self::List => "a list of rolls",
            Self::Tables => "a random table, or several",
            Self::StatBlocks => "a stat block, or several",
            Self::Spell => "a spell",
            Self::Character => "another tool's character",
            Self::Macros => "macros from Roll20",
            Self::Program => "a program for Odds",
            Self::Export => "an export of Astragal's",
            Self::Foreign => "another tool's data",
        }
    }

    /// What else the same text could be read as. Data has its kind written in it.
    pub fn choices(self) -> Vec<Self> {
        let of_text =
            [Self::Roll, Self::List, Self::Tables, Self::StatBlocks, Self::Spell, Self::Program];
        if of_text.contains(&self) { of_text.into() } else { vec![self] }
    }

    /// `None` if nothing in it tells.
    pub fn of(text: &str) -> Option<Self> {
        let text = super::trimmed(text).trim();
        Self::of_data(text).or_else(|| {
            if text.contains(['\n', '\r']) { Self::of_lines(text) } else { Self::of_line(text) }
        })
    }

    fn of_data(text: &str) -> Option<Self> {
        if text.contains("\"characters\"") && text.contains("\"version\"") {
            return Some(Self::Export);
        }
        if text.contains('{') && !sheets::is_spell(text) && sheets::read(text).is_some() {
            return Some(Self::Character);
        }
        if json::markup_of(text).is_some() {
            return Some(Self::Foreign);
        }
        let within = json::within(text)?;
        Some(match json::values(within) {
            Ok(values) if !Pasted::exported(&values).is_empty() => Self::Tables,
            Ok(values) if roll20::has_macros(&values) => Self::Macros,
            Ok(values) if values.iter().all(json::is_foreign) => Self::Foreign,
            Err(_) if within.contains("\"results\"") => Self::Tables,
            Err(_) if within.contains("\"schema_version\"") => Self::Macros,
            _ => Self::Export,
        })
    }

    /// The kinds that say what they are in their words.
    fn of_prose(text: &str) -> Option<Self> {
        let program = is_program(text).then_some(Self::Program);
        program
            .or_else(|| sheets::is_spell(text).then_some(Self::Spell))
            .or_else(|| is_stat_block(text).then_some(Self::StatBlocks))
    }

    fn of_line(text: &str) -> Option<Self> {
        let is_roll = || {
            loose::tried(text).is_ok_and(|line| line.has_dice())
                && (is_macro(text) || !is_saved_roll(text))
        };
        Self::of_prose(text).or_else(|| {
            (text.starts_with(['&', '/']) && is_macro(text) || is_roll()).then_some(Self::Roll)
        })
    }

    fn of_lines(text: &str) -> Option<Self> {
        let is_roll = loose::tried(text).is_ok_and(|line| line.has_dice());
        // A macro that has a fault is still one, but Homebrewery's blocks begin as templates do.
        let is_macro =
            is_macro(text) && (is_roll || (text.len() < LONGEST_LINE && !is_stat_block(text)));
        if is_macro || (is_roll && outline(text).first_rule.is_some()) {
            return Some(Self::Roll);
        }
        let sample = Sample::of(text);
        let is_list = sample.has_header && sample.is_mostly(has_dice);
        let table = sample.sure_table().filter(|_| !is_list);
        let is_on_top =
            |table: &Pasted| table.lead <= LONGEST_LEAD && Some(table) == sample.tables.first();
        if table.is_some_and(is_on_top) && !text.contains("```statblock") {
            return Some(Self::Tables);
        }
        Self::of_prose(text).or(match () {
            () if table.is_some() => Some(Self::Tables),
            () if sample.has_header || sample.is_mostly(is_saved_roll) => Some(Self::List),
            () if sample.is_plain_words() => Some(Self::Tables),
            () => is_roll.then_some(Self::Roll),
        })
    }
}

fn has_dice(line: &str) -> bool {
    outline(line).has_die()
}

/// The start of a text of several lines.
struct Sample<'a> {
    /// Those that hold something.
    lines: Vec<&'a str>,
    /// Whether one of them heads a list of rolls.
    has_header: bool,
    tables: Vec<Pasted>,
}

impl<'a> Sample<'a> {
    fn of(text: &'a str) -> Self {
        let all = text.lines().flat_map(|line| line.split('\r')).take(SAMPLED_LINES);
        let all: Vec<&str> =
            all.map(|line| &line[..line.floor_char_boundary(LONGEST_LINE)]).collect();
        let lines: Vec<&str> = all
            .iter()
            .map(|line| line.trim())
            .filter(|line| line.contains(char::is_alphanumeric))
            .collect();
        Self {
            has_header: lines.iter().take(10).any(|line| list::header(line).is_some()),
            tables: Pasted::written(&all.join("\n"), Columns::Together).unwrap_or_default(),
            lines,
        }
    }

    fn is_mostly(&self, test: fn(&str) -> bool) -> bool {
        2 * self.lines.iter().filter(|line| test(line)).count() >= self.lines.len().max(3)
    }

    fn sure_table(&self) -> Option<&Pasted> {
        let may_be_list = self.has_header && self.lines.iter().any(|line| has_dice(line));
        self.tables
            .iter()
            .find(|table| is_surely_table(table) && (table.die.is_some() || !may_be_list))
    }

    /// Whether nearly every line is words, which can only be a table's rows.
    fn is_plain_words(&self) -> bool {
        let is_bare =
            |line: Line| !line.has_labels() && line.rolls().all(|roll| roll.comment.is_none());
        let is_notation = |line: &str| {
            has_dice(line)
                && (line.contains([',', ';', '|']) || loose::tried(line).is_ok_and(is_bare))
        };
        let is_words = |line: &str| {
            !(line.contains(['{', '=', '@', '\t']) || is_saved_roll(line) || is_notation(line))
        };
        self.lines.len() > 2
            && 5 * self.lines.iter().filter(|line| is_words(line)).count() >= 4 * self.lines.len()
    }
}

impl Character {
    /// What `text` is, if it does not belong in a field for one roll. A roll on one line stays a roll.
    pub fn misplaced(&self, text: &str) -> Option<Kind> {
        let (has_lines, is_roll) = (text.trim().contains(['\n', '\r']), self.line(text).is_ok());
        if is_roll && !has_lines {
            return None;
        }
        Kind::of(text).filter(|kind| match kind {
            Kind::Roll => false,
            Kind::List | Kind::Tables => true,
            _ => !is_roll,
        })
    }
}
