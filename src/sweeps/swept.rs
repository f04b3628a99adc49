//! From the cells of sweeps to what is drawn, listed and exported.

use std::collections::HashSet;

use astragal_engine::{Answer, Method};
use astragal_store::Figure;
use yew::prelude::*;

use super::axes::{Axis, cell_count, label, questions, values_of};
use crate::jobs::{
    Cell, Cells, Chance, NO_OUTCOME, Progress, Subject, Urgency, csv_number, csv_text, use_odds,
};
use crate::ui::chart::{Mark, Scale, Shape, SweepPlot, SweepSeries};

/// What one roll or round is to be swept over.
pub struct Sweep {
    pub index: usize,
    pub label: String,
    /// What `label` may have cut short.
    pub whole_label: String,
    pub is_check: bool,
    pub axes: Vec<Axis>,
    pub subject: Subject,
}

/// The sweeps of each chart. Those over the same single ask share one.
#[hook]
pub fn use_sweeps(sweeps: Vec<Sweep>) -> Vec<Vec<Swept>> {
    let asked: Vec<_> = sweeps.iter().map(|sweep| questions(&sweep.subject, &sweep.axes)).collect();
    let mut answers = use_odds(asked.concat(), Urgency::Aside).into_iter();
    let mut panels: Vec<Vec<Swept>> = Vec::new();
    for (Sweep { index, label, whole_label, is_check, axes, .. }, asked) in
        sweeps.into_iter().zip(asked)
    {
        let runs = asked.iter().map(|run| run.cells.len()).zip(&mut answers).collect();
        let roll = Swept { index, label, whole_label, is_check, axes, runs };
        match panels.iter_mut().find(|panel| roll.axes.len() == 1 && panel[0].axes == roll.axes) {
            Some(panel) => panel.push(roll),
            None => panels.push(vec![roll]),
        }
    }
    panels
}

/// One sweep, as far as it is known.
#[derive(Clone, PartialEq)]
pub struct Swept {
    /// Its place in the list, which picks its colour.
    pub index: usize,
    pub label: String,
    /// What `label` may have cut short.
    pub whole_label: String,
    pub is_check: bool,
    pub axes: Vec<Axis>,
    /// Each run of cells, and how many it has.
    pub runs: Vec<(usize, Progress<Cells>)>,
}

/// Rolls that are swept over one and the same ask, or a single roll over two.
pub struct Panel<'a> {
    pub rolls: &'a [Swept],
    /// That of the cells' own chance, if they have one.
    pub chance_name: Option<&'a str>,
}

impl Swept {
    /// `None` for a cell that is still to come.
    pub fn cells(&self) -> impl Iterator<Item = Option<&Result<Cell, String>>> {
        self.runs
            .iter()
            .flat_map(|(count, run)| (0..*count).map(move |cell| run.as_ref().ok()?.get(cell)))
    }

    fn sound_cells(&self) -> impl Iterator<Item = Option<&Cell>> {
        self.cells().map(|cell| cell?.as_ref().ok())
    }

    /// The answers of a cell, in words.
    pub fn answers(&self, cell: usize) -> String {
        let each = self.axes.iter().zip(values_of(&self.axes, cell));
        each.map(|(axis, value)| format!("{} {}", axis.label, label(&value)))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl Cell {
    /// That any of the outcomes called `names` comes up.
    fn chance_of(&self, names: &[&str]) -> Chance {
        self.report.chance_of_outcomes(|_, each| names.contains(&each.label()))
    }

    /// Of the aim or, with none, of success.
    fn aimed(&self) -> Chance {
        self.chance.clone().unwrap_or_else(|| self.report.chance_between(1, 1, self.report.mean))
    }
}

impl From<Chance> for Mark {
    fn from(chance: Chance) -> Self {
        Self { height: chance.value, text: chance.percent() }
    }
}

impl Panel<'_> {
    fn axes(&self) -> &[Axis] {
        self.rolls.first().map_or(&[], |first| &first.axes)
    }

    /// Those of every cell, in the order met. What no case covers is last.
    pub fn outcomes(&self) -> Vec<&str> {
        let cells = self.rolls.iter().flat_map(Swept::sound_cells).flatten();
        let mut seen = HashSet::new();
        let mut names: Vec<&str> = (cells.flat_map(|cell| &cell.report.outcomes))
            .map(|outcome| outcome.label())
            .filter(|name| seen.insert(*name))
            .collect();
        let uncovered: Vec<&str> = names.extract_if(.., |name| *name == NO_OUTCOME).collect();
        [names, uncovered].concat()
    }

    /// What it can show, the likeliest to be wanted first.
    pub fn figures(&self) -> Vec<Figure> {
        let has_chance = self.chance_name.is_some() || self.rolls.iter().all(|roll| roll.is_check);
        let offered = [
            (Figure::Chance, has_chance),
            (Figure::Outcomes, !self.outcomes().is_empty()),
            (Figure::Mean, true),
        ];
        let mut figures: Vec<Figure> =
            offered.into_iter().filter(|each| each.1).map(|each| each.0).collect();
        // A target that is left from another roll, and that no cell can reach, would blank the chart.
        let mut cells = self.rolls.iter().flat_map(Swept::sound_cells).flatten().peekable();
        if self.chance_name.is_some()
            && cells.peek().is_some()
            && cells.all(|cell| !cell.aimed().possible)
        {
            figures.rotate_left(1);
        }
        figures
    }

    /// Whether its outcomes are shown as one sum, for want of room to stack them.
    pub fn sums_outcomes(&self) -> bool {
        self.rolls.len() > 1 || self.axes().len() > 1
    }

    pub fn chance_name(&self) -> String {
        self.chance_name.unwrap_or("Chance of success").to_owned()
    }

    /// `counted` are the outcomes that are summed, where they are.
    pub fn plot(&self, figure: Figure, counted: &[&str]) -> SweepPlot {
        let series = |name: &str, style, roll: &Swept, mark: &dyn Fn(&Cell) -> Mark| SweepSeries {
            name: name.to_owned(),
            style,
            marks: roll.sound_cells().map(|cell| cell.map(mark)).collect(),
        };
        let of_each = |mark: &dyn Fn(&Cell) -> Mark| {
            self.rolls.iter().map(|roll| series(&roll.label, roll.index, roll, mark)).collect()
        };
        let shape = if self.axes().len() > 1 { Shape::Grid } else { Shape::Lines };
        let (what, shape, series) = match (figure, self.rolls) {
            (Figure::Mean, _) => (
                "Mean".to_owned(),
                shape,
                of_each(&|cell| Mark { height: cell.report.mean, text: cell.report.mean_text(2) }),
            ),
            (Figure::Chance, _) => {
                (self.chance_name(), shape, of_each(&|cell| cell.aimed().into()))
            }
            (Figure::Outcomes, [only]) if !self.sums_outcomes() => {
                let each = |(index, name)| {
                    series(name, index % 8, only, &|cell| cell.chance_of(&[name]).into())
                };
                (
                    "Chance of each outcome".to_owned(),
                    Shape::Stack,
                    self.outcomes().into_iter().enumerate().map(each).collect(),
                )
            }
            (Figure::Outcomes, _) => {
                let names =
                    if counted.is_empty() { "no outcome".to_owned() } else { counted.join(" or ") };
                (
                    format!("Chance of {names}"),
                    shape,
                    of_each(&|cell| cell.chance_of(counted).into()),
                )
            }
        };
        let scale = |axis: &Axis| Scale {
            name: axis.label.clone(),
            labels: axis.values.iter().map(label).collect(),
        };
        let subject =
            self.rolls.iter().map(|roll| roll.label.as_str()).collect::<Vec<_>>().join("; ");
        SweepPlot {
            subject,
            what,
            shape,
            is_chance: figure != Figure::Mean,
            scales: self.axes().iter().map(scale).collect(),
            series,
        }
    }

    /// How its least exact cell was worked out.
    pub fn method(&self) -> Option<String> {
        let cells =
            || self.rolls.iter().flat_map(Swept::sound_cells).flatten().map(|cell| &cell.report);
        let made = |method| cells().find(|report| report.method == method);
        Some(match made(Method::Simulated) {
            Some(_) => "Figures with ≈ are estimated".to_owned(),
            None => made(Method::Truncated).or(cells().next())?.method_text(),
        })
    }

    /// A row for each cell of each roll, with every figure.
    pub fn csv(&self) -> String {
        let outcomes = self.outcomes();
        let has_chance = self.figures().contains(&Figure::Chance);
        let chance_name = self.chance_name();
        let mut headings = vec!["roll"];
        headings.extend(self.axes().iter().map(|axis| axis.label.as_str()));
        headings.extend(
            ["method", "mean"]
                .into_iter()
                .chain(has_chance.then_some(chance_name.as_str()))
                .chain(outcomes.clone()),
        );
        let mut lines = vec![headings.into_iter().map(csv_text).collect::<Vec<_>>()];
        for roll in self.rolls {
            for (index, cell) in (0..cell_count(&roll.axes)).zip(roll.cells()) {
                let mut line = vec![csv_text(&roll.whole_label)];
                line.extend(values_of(&roll.axes, index).iter().map(|value| match value {
                    Answer::Number(number) => number.to_string(),
                    Answer::Choice(name) => csv_text(name),
                }));
                match cell {
                    Some(Ok(cell)) => {
                        line.extend([
                            cell.report.method.as_str().to_owned(),
                            csv_number(cell.report.mean),
                        ]);
                        line.extend(has_chance.then(|| csv_number(cell.aimed().value)));
                        line.extend(
                            outcomes.iter().map(|name| csv_number(cell.chance_of(&[name]).value)),
                        );
                    }
                    Some(Err(why)) => line.push(csv_text(why)),
                    None => {}
                }
                lines.push(line);
            }
        }
        lines.into_iter().fold("\u{feff}".to_owned(), |text, line| text + &line.join(",") + "\r\n")
    }
}
