//! The odds of one roll or round for each of many answers to its asks.

use std::rc::Rc;

use astragal_engine::{
    Answer, Answers, Budget, Distribution, Problem, Relation, Result, Template, Test, TotalsAlone,
};
use astragal_tabletop::damage::Plan;
use serde::{Deserialize, Serialize};

use super::aim::Aim;
use super::report::{Chance, Report};

/// A run of a sweep's cells. A checked tree holds its answers, so this one question carries a text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SweepOf {
    pub subject: Subject,
    pub names: Vec<String>,
    /// For each cell, an answer to each of `names`.
    pub cells: Vec<Vec<Answer>>,
}

/// It has no `@` names, and holds the answers that are not swept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    /// Canonical text, and what each cell gives the chance of.
    Roll(String, Option<Aim>),
    /// Its JSON. Each cell gives the chance to drop the target.
    Round(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// Without its bins.
    pub report: Report,
    pub chance: Option<Chance>,
}

pub type Cells = Rc<Vec<Result<Cell, String>>>;

/// Gives the odds for some answers, and what to give the chance of.
type Bind<'a> = &'a dyn Fn(Answers<'_>) -> Result<(Distribution, Option<Aim>)>;

impl SweepOf {
    fn cell(&self, values: &[Answer], bind: Bind<'_>) -> Result<Cell> {
        let answers: Vec<_> =
            self.names.iter().map(String::as_str).zip(values.iter().cloned()).collect();
        let (odds, aim) = bind(&answers)?;
        let mut report = Report { bins: Rc::default(), ..Report::of(&odds) };
        report.outcomes.iter_mut().for_each(|outcome| outcome.bins = Vec::new());
        Ok(Cell {
            report,
            chance: aim.map(|aim| Chance { fraction: None, ..Chance::of(&odds, aim) }),
        })
    }

    fn cells(&self, bind: Bind<'_>) -> Cells {
        let cell =
            |values: &Vec<Answer>| self.cell(values, bind).map_err(|error| error.to_string());
        Rc::new(self.cells.iter().map(cell).collect())
    }

    pub(super) fn work_out(&self) -> Cells {
        match &self.subject {
            Subject::Roll(text, aim) => {
                let template = Template::parse(text, None, &|_| None);
                self.cells(&|answers| {
                    let line =
                        template.as_ref().map_err(Clone::clone)?.bind(answers, &TotalsAlone)?;
                    Ok((line.only_roll()?.odds()?, *aim))
                })
            }
            Subject::Round(json) => {
                let plan = Plan::read(&serde_json::from_str(json).unwrap_or_default());
                self.cells(&|answers| {
                    let mut plan = plan.clone()?;
                    for (name, answer) in answers {
                        plan.set_reply(name, Some(answer.into()));
                    }
                    let round = plan.check(&|_| None).map_err(|fault| fault.error)?;
                    let kill = round
                        .hp
                        .map(|number| Aim::Test(Test { relation: Relation::AtLeast, number }));
                    Ok((round.answer(Budget::default())?.total, kill))
                })
            }
        }
    }
}
