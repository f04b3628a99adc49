//! The Odds view's state: the rolls being compared, and the questions asked of them.

use super::roll::linked_text;
use super::{Effect, State};
use crate::app::jobs::Job;
use crate::book::{Address, MOST_COMPARED, Measure, Section, can_be_referred_to, reference};
use crate::check::Roll;
use crate::notation::{Relation, Result, Test, excerpt, limits, outline};

#[derive(Clone, Debug)]
pub enum OddsAction {
    Typed(usize, String),
    Example(String),
    Add,
    AddSaved(String),
    Remove(usize),
    Measure(Measure),
    Target(String),
    /// Which side of the contest, and which row.
    Contender(usize, usize),
    Sample,
    ClearSample,
    ToggleTable,
    TablePage(usize),
    /// Starts making the CSV, or ends that.
    Csv(bool),
}

#[derive(Default)]
pub struct Row {
    pub text: String,
    /// Empty unless the roll is a saved one, or has a `#` label.
    pub name: String,
    /// `None` while the row is blank.
    pub roll: Option<Result<Roll>>,
}

pub struct OddsState {
    pub rows: Vec<Row>,
    pub measure: Measure,
    pub target: String,
    pub contenders: [usize; 2],
    pub sample_seed: Option<u64>,
    pub table_open: bool,
    pub table_page: usize,
    pub making_csv: bool,
}

impl Default for OddsState {
    fn default() -> Self {
        let rows = vec![Row::default()];
        Self {
            rows,
            measure: Measure::default(),
            target: String::new(),
            contenders: [0, 1],
            sample_seed: None,
            table_open: false,
            table_page: 0,
            making_csv: false,
        }
    }
}

impl Row {
    pub fn good(&self) -> Option<&Roll> {
        self.roll.as_ref()?.as_ref().ok()
    }

    pub fn label(&self) -> String {
        excerpt(if self.name.is_empty() { self.text.trim() } else { &self.name })
    }

    fn linked(&self) -> String {
        match self.good() {
            Some(roll) if roll.comment.is_none() && !self.name.is_empty() => {
                Roll::new(roll.tree(), Some(self.name.replace(';', ",")))
                    .map_or_else(|_| roll.to_string(), |named| named.to_string())
            }
            Some(roll) => linked_text(&self.text, roll),
            None => self.text.trim().to_owned(),
        }
    }
}

impl OddsState {
    pub fn address(&self) -> Address {
        let rolls = self.rows.iter().filter(|row| row.roll.is_some()).map(Row::linked).collect();
        Address::Odds { rolls, measure: self.measure, target: self.target.clone() }
    }

    /// The question that the target asks; an error if it is not a whole number.
    pub fn test(&self) -> Option<Result<Test, &'static str>> {
        let relation =
            [Relation::Equal, Relation::AtLeast, Relation::AtMost][self.measure as usize];
        let number = crate::damage::typed_number(&self.target)
            .filter(|number| (-limits::VALUE..=limits::VALUE).contains(number));
        (!matches!(self.target.trim(), "" | "-")).then(|| {
            number
                .map(|number| Test { relation, number })
                .ok_or("A target is a whole number, like 15.")
        })
    }

    pub fn csv_job(&self) -> Job {
        Job::Csv(
            self.rows
                .iter()
                .filter_map(|row| Some((row.name.clone(), row.good()?.unlabelled())))
                .collect(),
        )
    }
}

impl State {
    pub(super) fn reduce_odds(&mut self, action: OddsAction) {
        let odds = &mut self.odds;
        match action {
            OddsAction::Typed(index, text) => self.type_in_row(index, &text),
            OddsAction::Add if odds.rows.len() < MOST_COMPARED => {
                self.effects.push(Effect::Focus(format!("odds-{}", odds.rows.len()), false));
                odds.rows.push(Row::default());
            }
            OddsAction::Add => {}
            OddsAction::Example(rolls) => self.open_odds(
                rolls.split("; ").map(str::to_owned).collect(),
                Measure::Exactly,
                String::new(),
            ),
            OddsAction::AddSaved(name) => {
                let Some(saved) = self.store.character().find(Section::Rolls, &name) else {
                    return;
                };
                let is_one_roll = can_be_referred_to(&name)
                    && self.store.character().one_roll(saved.text()).is_ok();
                let index =
                    odds.rows.iter().position(|row| row.roll.is_none()).unwrap_or(odds.rows.len());
                let text = match self.store.character().line(saved.text()) {
                    _ if is_one_roll => reference(&name),
                    Ok(line) => {
                        let named = |(number, part): (usize, &crate::check::Part)| {
                            format!(
                                "{} # {} {number}",
                                part.roll.unlabelled(),
                                name.replace(';', ",")
                            )
                        };
                        (1..).zip(&line.parts).map(named).collect::<Vec<_>>().join(";")
                    }
                    Err(_) => saved.text().to_owned(),
                };
                if index == odds.rows.len() && index < MOST_COMPARED {
                    odds.rows.push(Row::default());
                }
                self.type_in_row(index, &text);
            }
            OddsAction::Remove(index) => {
                odds.rows.splice(
                    index.min(odds.rows.len())..(index + 1).min(odds.rows.len()),
                    (odds.rows.len() == 1).then(Row::default),
                );
                odds.contenders = [0, 1];
            }
            OddsAction::Measure(measure) => odds.measure = measure,
            OddsAction::Target(target) => odds.target = target,
            OddsAction::Contender(side, row) => odds.contenders[side % 2] = row,
            OddsAction::Sample => {
                odds.sample_seed = Some(
                    u64::from(self.roller.index(u32::MAX)) << 32
                        | u64::from(self.roller.index(u32::MAX)),
                )
            }
            OddsAction::ClearSample => odds.sample_seed = None,
            OddsAction::ToggleTable => odds.table_open ^= true,
            OddsAction::TablePage(page) => odds.table_page = page,
            OddsAction::Csv(making) => odds.making_csv = making,
        }
    }

    /// A `;` starts the next row, while there is room for one.
    fn type_in_row(&mut self, index: usize, text: &str) {
        let odds = &mut self.odds;
        if index >= odds.rows.len() {
            return;
        }
        let (mut start, mut pieces) = (0, Vec::new());
        for gap in outline(text).breaks.into_iter().take(MOST_COMPARED - odds.rows.len()) {
            pieces.push(text[start..gap.start].trim());
            start = gap.end;
        }
        if !pieces.is_empty() {
            self.effects.push(Effect::Focus(format!("odds-{}", index + pieces.len()), false));
        }
        pieces.push(&text[start..]);
        let rows = index..index + pieces.len();
        odds.rows.splice(
            index..=index,
            pieces.into_iter().map(|text| Row { text: text.to_owned(), ..Row::default() }),
        );
        (odds.sample_seed, odds.table_page, odds.making_csv) = (None, 0, false);
        rows.for_each(|index| self.read_odds_row(index));
    }

    pub(super) fn open_odds(&mut self, rolls: Vec<String>, measure: Measure, target: String) {
        self.odds = OddsState { measure, target, ..OddsState::default() };
        if !rolls.is_empty() {
            self.odds.rows = rolls.into_iter().map(|text| Row { text, ..Row::default() }).collect();
        }
        self.read_odds_rows();
    }

    pub(super) fn read_odds_rows(&mut self) {
        (0..self.odds.rows.len()).for_each(|index| self.read_odds_row(index));
    }

    fn read_odds_row(&mut self, index: usize) {
        let (character, row) = (self.store.character(), &mut self.odds.rows[index]);
        row.roll = (!row.text.trim().is_empty()).then(|| character.one_roll(&row.text));
        let only_reference = outline(row.text.trim())
            .references
            .pop()
            .filter(|found| found.span.len() == row.text.trim().len());
        let saved = only_reference
            .and_then(|found| character.find(Section::Rolls, found.name))
            .map(|saved| saved.name.clone());
        row.name = row.good().and_then(|roll| roll.comment.clone()).or(saved).unwrap_or_default();
    }
}
