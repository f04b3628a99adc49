//! Which of a roll's asks are swept, and over what.

use astragal_engine::{Answer, Ask, excerpt, limits, name_key};
use astragal_store::{LinkedAnswers, Totals};

use crate::format::whole;
use crate::jobs::{Subject, SweepOf};

pub const MOST_AXES: usize = 2;
const MOST_VALUES: i64 = 100;
const MOST_CELLS: usize = 2_500;
/// How many values an ask with no range is swept over, at first.
const FIRST_VALUES: i64 = 10;
/// A sweep fills in this many steps at most.
const MOST_JOBS: usize = 25;
/// What a link says of an ask that is held, and of one that is swept over all that it takes.
const HELD: &str = "held";
const WHOLE: &str = "all";

/// What has been chosen for some asks, by name: the text of its range if it is swept, and `None` if held.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sweeps(Vec<(String, Option<String>)>);

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    /// That of its ask, which is shown as `label`.
    pub name: String,
    pub label: String,
    pub values: Vec<Answer>,
}

pub fn label(answer: &Answer) -> String {
    match answer {
        Answer::Number(number) => whole(*number),
        Answer::Choice(name) => excerpt(name),
    }
}

/// What it is swept over unless a range is typed.
pub fn first_range(ask: &Ask) -> (i64, i64) {
    let from = if let Answer::Number(number) = ask.default() { *number } else { 0 };
    let range = ask.range().unwrap_or(from..=(from + FIRST_VALUES - 1).min(limits::VALUE));
    (*range.start(), *range.end())
}

fn axis(ask: &Ask, typed: &str) -> Result<Axis, String> {
    let name = ask.name().to_owned();
    if !ask.choices().is_empty() {
        return Ok(Axis {
            name,
            label: ask.label(),
            values: ask.choices().iter().cloned().map(Answer::Choice).collect(),
        });
    }
    let (low, high) = match Totals::read(typed) {
        _ if typed.trim().is_empty() => first_range(ask),
        Some(Totals { low: Some(low), high: Some(high) }) if low <= high => (low, high),
        _ => return Err(format!("Sweep {} from low to high, like `1..10`.", excerpt(&name))),
    };
    for end in [low, high] {
        ask.take(&Answer::Number(end)).map_err(|error| error.to_string())?;
    }
    if high - low >= MOST_VALUES {
        return Err(format!(
            "A sweep takes 100 values at most. Give {} a shorter range.",
            excerpt(&name)
        ));
    }
    Ok(Axis { name, label: ask.label(), values: (low..=high).map(Answer::Number).collect() })
}

impl Sweeps {
    pub fn of(linked: LinkedAnswers) -> Self {
        let each = |(name, text): (String, String)| {
            (name, (text != HELD).then(|| text.replace(WHOLE, "")))
        };
        Self(linked.into_iter().map(each).collect())
    }

    pub fn linked(&self, asks: &[Ask]) -> LinkedAnswers {
        let swept = self.swept(asks);
        let said = |ask: &Ask| match swept.iter().find(|(other, _)| *other == ask) {
            Some((_, "")) => Some(WHOLE),
            Some((_, range)) => Some(*range),
            None => ask.is_bare_range().then_some(HELD),
        };
        asks.iter().filter_map(|ask| Some((ask.name().to_owned(), said(ask)?.to_owned()))).collect()
    }

    pub fn set(&mut self, ask: &Ask, range: Option<String>) {
        self.0.retain(|(name, _)| name_key(name) != name_key(ask.name()));
        self.0.push((ask.name().to_owned(), range));
    }

    /// Forgets what was chosen for other asks than these.
    pub fn keep_to(&mut self, asks: &[Ask]) {
        self.0.retain(|(name, _)| asks.iter().any(|ask| name_key(ask.name()) == name_key(name)));
    }

    /// The asks that are swept, each with the text of its range. A bare range is, unless it is held.
    pub fn swept<'a>(&'a self, asks: &'a [Ask]) -> Vec<(&'a Ask, &'a str)> {
        let range = |ask: &'a Ask| match self
            .0
            .iter()
            .find(|(name, _)| name_key(name) == name_key(ask.name()))
        {
            Some((_, range)) => Some((ask, range.as_deref()?)),
            None => ask.is_bare_range().then_some((ask, "")),
        };
        asks.iter().filter_map(range).take(MOST_AXES).collect()
    }

    /// Of two, the longer is first, and runs down the grid.
    pub fn axes(&self, asks: &[Ask]) -> Result<Vec<Axis>, String> {
        let mut axes: Vec<Axis> = self
            .swept(asks)
            .into_iter()
            .map(|(ask, typed)| axis(ask, typed))
            .collect::<Result<_, _>>()?;
        if matches!(axes.as_slice(), [first, second] if first.values.len() < second.values.len()) {
            axes.reverse();
        }
        if cell_count(&axes) > MOST_CELLS {
            return Err(
                "A grid can have 2,500 cells at most. Give one ask a shorter range.".to_owned()
            );
        }
        Ok(axes)
    }
}

pub fn cell_count(axes: &[Axis]) -> usize {
    axes.iter().map(|axis| axis.values.len()).product()
}

/// The answers of one cell. The last axis changes fastest.
pub fn values_of(axes: &[Axis], cell: usize) -> Vec<Answer> {
    let value = |(index, axis): (usize, &Axis)| {
        axis.values[cell / cell_count(&axes[index + 1..]) % axis.values.len()].clone()
    };
    axes.iter().enumerate().map(value).collect()
}

pub fn questions(subject: &Subject, axes: &[Axis]) -> Vec<SweepOf> {
    let cells: Vec<Vec<Answer>> = (0..cell_count(axes)).map(|cell| values_of(axes, cell)).collect();
    let names: Vec<String> = axes.iter().map(|axis| axis.name.clone()).collect();
    let question = |cells: &[Vec<Answer>]| SweepOf {
        subject: subject.clone(),
        names: names.clone(),
        cells: cells.to_vec(),
    };
    cells.chunks(cells.len().div_ceil(MOST_JOBS).max(1)).map(question).collect()
}
