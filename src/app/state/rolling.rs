//! Making rolls, and what lies on the table afterwards.

use std::collections::VecDeque;

use super::roll::RollAction;
use super::{Action, Effect, State};
use crate::book::{Record, Section};
use crate::check::{Line, Roll};
use crate::damage::Quick;
use crate::notation::{Edge, Result};
use crate::roll::Outcome;

pub const RESULT: &str = "result";
/// Follows a crit's name in the history.
pub(super) const CRIT_MARK: &str = "(crit)";
/// Roll all shows this many results; the rest are on their cards.
const MOST_SHOWN_OF_ALL: usize = 100;
/// The work of one slice of Roll all, counted in throws.
const SLICE: f64 = 20_000.0;

pub struct Shown {
    pub name: String,
    pub roll: Roll,
    pub outcome: Outcome,
    pub is_crit: bool,
}

#[derive(Default)]
pub enum Rolled {
    #[default]
    Nothing,
    Dice(Vec<Shown>),
    /// A quick command, and the `average_attack` that it was given under.
    Quick(Box<Quick>, f64),
    Note(String),
}

#[derive(Default)]
pub struct Table {
    pub rolled: Rolled,
    /// Counts the results, so that a repeat of the same total still shows as new.
    pub serial: u32,
    /// The parts being typed, which the chart shows until they are rolled.
    previewed: Vec<Roll>,
    pub picked: usize,
    /// What Roll all has still to roll, with the edge that it began with.
    queue: VecDeque<String>,
    queue_edge: Option<Edge>,
    pub left_out: usize,
    /// Whether the result is that of one saved roll, as saved.
    is_saved: bool,
}

impl Shown {
    fn can_crit(&self) -> bool {
        !self.is_crit && self.roll.can_crit()
    }
}

impl Table {
    pub(super) fn show(&mut self, rolled: Rolled) {
        *self = Self { rolled, serial: self.serial + 1, ..Self::default() };
    }

    pub(super) fn preview(&mut self, line: &Line) {
        self.previewed = line.parts.iter().map(|part| part.roll.clone()).collect();
        self.picked = self.previewed.len().saturating_sub(1);
    }

    pub(super) fn end_preview(&mut self) {
        (self.previewed, self.picked) = (Vec::new(), 0);
    }

    pub fn is_previewing(&self) -> bool {
        !self.previewed.is_empty()
    }

    pub fn previewed(&self) -> &[Roll] {
        &self.previewed
    }

    /// Picks a previewed part or, past those, a result.
    pub(super) fn pick(&mut self, index: usize) {
        match index.checked_sub(self.previewed.len()) {
            Some(result) => (self.previewed, self.picked) = (Vec::new(), result),
            None => self.picked = index,
        }
    }

    pub fn results(&self) -> &[Shown] {
        if let Rolled::Dice(results) = &self.rolled { results } else { &[] }
    }

    /// The roll to chart, and its outcome if it has been rolled.
    pub fn charted(&self) -> Option<(&Roll, Option<&Outcome>)> {
        match (self.previewed.get(self.picked), &self.rolled) {
            (Some(roll), _) => Some((roll, None)),
            (None, Rolled::Quick(quick, _)) => Some((&quick.damage, None)),
            _ => self.results().get(self.picked).map(|shown| (&shown.roll, Some(&shown.outcome))),
        }
    }

    pub fn can_crit(&self) -> bool {
        self.results().iter().any(Shown::can_crit)
    }

    pub fn is_result_of(&self, name: &str) -> bool {
        self.is_saved && self.results().first().is_some_and(|shown| shown.name == name)
    }
}

impl State {
    /// Rolls a line with `edge`, which is used up if the line has a d20 for it.
    fn throw(
        &mut self,
        name: &str,
        line: Result<Line>,
        edge: Option<Edge>,
    ) -> Result<(Vec<Shown>, Record)> {
        let mut line = line?;
        if let Some(edge) = edge.filter(|_| line.takes_edge()) {
            line = line.with_edge(edge)?;
            self.roll.edge = None;
        }
        let outcomes = line.roll(&mut self.roller)?;
        let record = Record::new(name, line.to_string(), &outcomes);
        let results = line.rolls().zip(outcomes).map(|(roll, outcome)| Shown {
            name: name.to_owned(),
            roll: roll.clone(),
            outcome,
            is_crit: false,
        });
        Ok((results.collect(), record))
    }

    pub(super) fn roll_read(&mut self, name: &str, line: Result<Line>, is_saved: bool) {
        match self.throw(name, line, self.roll.edge) {
            Ok((results, record)) => {
                self.problem = None;
                self.roll.table.show(Rolled::Dice(results));
                self.roll.table.is_saved = is_saved;
                self.store.record(vec![(record, is_saved)]);
            }
            Err(error) if name.is_empty() => self.problem = Some(error.to_string()),
            Err(error) => self.problem = Some(format!("{name} cannot be rolled. {error}")),
        }
    }

    fn saved_line(&self, name: &str) -> Option<Result<Line>> {
        let character = self.store.character();
        Some(character.line(character.find(Section::Rolls, name)?.text()))
    }

    pub(super) fn roll_saved(&mut self, name: &str) {
        if let Some(line) = self.saved_line(name) {
            self.roll_read(name, line, true);
        }
    }

    pub(super) fn roll_all(&mut self) {
        if self.roll.cards.is_empty() {
            return self.roll.table.show(Rolled::Note(
                "An empty line rolls every saved roll, and there are none yet.".into(),
            ));
        }
        self.problem = None;
        self.roll.table.show(Rolled::Dice(Vec::new()));
        self.roll.table.queue =
            self.roll.cards.iter().map(|card| card.entry.name.clone()).collect();
        self.roll.table.queue_edge = self.roll.edge;
        self.roll_more();
    }

    /// One slice of Roll all, so that the page stays alive between slices.
    pub(super) fn roll_more(&mut self) {
        let (mut work, mut records) = (0.0, Vec::new());
        while work < SLICE
            && let Some(name) = self.roll.table.queue.pop_front()
        {
            let Some(line) = self.saved_line(&name) else { continue };
            work += 200.0
                + line
                    .iter()
                    .flat_map(Line::rolls)
                    .map(|roll| roll.node.load.throws + 10.0 * roll.node.load.nodes)
                    .sum::<f64>();
            match self.throw(&name, line, self.roll.table.queue_edge) {
                Ok((results, record)) => {
                    records.push((record, true));
                    match &mut self.roll.table.rolled {
                        Rolled::Dice(shown) if shown.len() < MOST_SHOWN_OF_ALL => {
                            shown.extend(results)
                        }
                        _ => self.roll.table.left_out += 1,
                    }
                }
                Err(error) => self.problem = Some(format!("{name} was not rolled. {error}")),
            }
        }
        self.store.record(records);
        if !self.roll.table.queue.is_empty() {
            self.effects.push(Effect::Later(0, Action::Roll(RollAction::RollMore)));
        }
    }

    /// Keeps the result's dice, and adds the extra damage to every part that has no d20.
    pub(super) fn crit(&mut self) {
        let (rule, table) = (self.store.character().crit_rule().1, &mut self.roll.table);
        let Rolled::Dice(results) = &mut table.rolled else { return };
        let crits = results.iter().map(|shown| {
            shown
                .can_crit()
                .then(|| shown.roll.crit(&shown.outcome, rule, &mut self.roller))
                .transpose()
        });
        let crits = match crits.collect::<Result<Vec<_>>>() {
            Ok(crits) => crits,
            Err(error) => {
                return self.problem = Some(format!("This cannot be made a crit. {error}"));
            }
        };
        (table.previewed, table.serial) = (Vec::new(), table.serial + 1);
        table.picked = crits.iter().position(Option::is_some).unwrap_or(0);
        // The history holds the lines as they were, since rolling one again is a fresh attack.
        let before: Vec<String> = results
            .chunk_by(|a, b| a.name == b.name)
            .map(|line| {
                line.iter().map(|shown| shown.roll.to_string()).collect::<Vec<_>>().join("; ")
            })
            .collect();
        for (shown, (roll, outcome)) in
            results.iter_mut().zip(crits).filter_map(|(shown, crit)| Some((shown, crit?)))
        {
            (shown.roll, shown.outcome, shown.is_crit) = (roll, outcome, true);
        }
        self.effects.push(Effect::Focus(RESULT.into(), false));
        let lines = results
            .chunk_by(|a, b| a.name == b.name)
            .zip(before)
            .filter(|(line, _)| line.iter().any(|shown| shown.is_crit));
        let records = lines.map(|(line, text)| {
            let outcomes: Vec<Outcome> = line.iter().map(|shown| shown.outcome.clone()).collect();
            Record::new(&line[0].name, text, &outcomes)
        });
        for record in records.collect::<Vec<_>>() {
            if !record.name.is_empty()
                && self.store.character().find(Section::Rolls, &record.name).is_some()
            {
                self.store.last.set(
                    &self.store.character().id.clone(),
                    &crate::check::name_key(&record.name),
                    Some(record.totals.clone()),
                );
            }
            let name = format!("{} {CRIT_MARK}", record.name).trim_start().to_owned();
            self.store.record(vec![(Record { name, ..record }, false)]);
        }
    }
}
