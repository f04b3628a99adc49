//! Odds as CSV.

use std::fmt::Write;

use astragal_engine::{Distribution, fold};
use astragal_store::printable;

/// Users' text as a cell that a spreadsheet shows as text and never runs as a formula.
pub fn text_cell(text: &str) -> String {
    let text = printable(text);
    let first_seen = text.chars().filter_map(fold).find(|&c| c != ' ');
    let is_formula = first_seen.is_some_and(|first| "=+-@".contains(first));
    let cell = if is_formula { format!("'{text}") } else { text };
    // Every text is quoted and no number is, which the writer can do only a cell at a time.
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(Vec::new());
    drop(writer.write_record([cell]));
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).trim_end().to_owned()
}

pub fn number(number: f64) -> String {
    serde_json::to_string(&number).unwrap_or_default()
}

/// Starts with a byte-order mark, so that spreadsheets read names in any script.
pub fn header(has_outcomes: bool) -> String {
    let outcome = if has_outcomes { ",outcome" } else { "" };
    format!("\u{feff}name,roll,method,total,exactly,at least,at most{outcome}\r\n")
}

/// Adds a row for each outcome of one roll, with its chance and no total.
pub fn append_outcomes(csv: &mut String, name: &str, roll: &str, odds: &Distribution) {
    let roll = if roll.len() > 100 { "" } else { roll };
    for outcome in odds.outcomes() {
        let words = if outcome.name().is_empty() { super::NO_OUTCOME } else { outcome.name() };
        let (method, chance) = (odds.method().as_str(), number(outcome.chance().min(1.0)));
        *csv += &format!(
            "{},{},{method},,{chance},,,{}\r\n",
            text_cell(name),
            text_cell(roll),
            text_cell(words)
        );
    }
}

/// Adds a row for each total of one roll.
pub fn append(csv: &mut String, name: &str, roll: &str, odds: &Distribution) {
    // A long roll is spelled out once, not on each of a million rows.
    let lead =
        |roll: &str| format!("{},{},{}", text_cell(name), text_cell(roll), odds.method().as_str());
    let first = lead(roll);
    let later = lead(if roll.len() > 100 { "" } else { roll });
    let mut at_least: Vec<f64> = odds
        .probabilities()
        .iter()
        .rev()
        .scan(0.0, |sum, chance| {
            *sum += chance;
            Some(*sum)
        })
        .collect();
    let mut at_most = 0.0;
    let number = |chance: f64| number(chance.min(1.0));
    for (row, (total, chance)) in odds.entries().enumerate() {
        at_most += chance;
        let lead = if row == 0 { &first } else { &later };
        // Writing to a `String` cannot fail.
        let _ = write!(
            csv,
            "{lead},{total},{},{},{}\r\n",
            number(chance),
            number(at_least.pop().unwrap_or(0.0)),
            number(at_most)
        );
    }
}
