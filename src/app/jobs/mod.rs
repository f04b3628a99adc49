//! Self-contained questions about odds. The page answers the easy ones, and its worker the rest.

mod csv;
mod report;
pub mod solver;
pub mod worker;

use std::rc::Rc;

use serde::{Deserialize, Serialize};

pub use self::report::{Chance, Report, bin_start};
use crate::check::Roll;
use crate::damage::AttackOdds;
use crate::notation::{Error, Relation, Test};
use crate::odds::{Budget, Distribution, Problem};
use crate::roll::Roller;

pub const SAMPLE_SIZE: usize = 1_000;
const RELATIONS: [Relation; 5] =
    [Relation::Less, Relation::AtMost, Relation::Equal, Relation::AtLeast, Relation::Greater];
/// Distributions are kept for follow-up questions, up to this many and this large.
const KEPT: usize = 12;
const KEPT_BYTES: usize = 40_000_000;

/// Rolls are given as canonical text, and rounds as JSON with no `@` names.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Job {
    Odds(String),
    /// A roll, an index into [`RELATIONS`], and a number.
    Chance(String, u8, i64),
    Contest(String, String),
    /// A roll and a seed.
    Sample(String, u64),
    Round(String),
    /// Names and rolls.
    Csv(Vec<(String, String)>),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Odds(Rc<Report>),
    Chance(Chance),
    Contest([Chance; 3]),
    Sample(Rc<[i64]>),
    Round(Rc<RoundReport>),
    Csv(String),
    Failed(String),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundReport {
    pub total: Rc<Report>,
    pub attacks: Vec<AttackOdds>,
    pub no_damage: Chance,
    pub kill: Option<(i64, Chance)>,
    pub by_ac: Rc<[(i64, f64)]>,
}

impl Job {
    pub fn chance(roll: String, test: Test) -> Self {
        Self::Chance(
            roll,
            RELATIONS.iter().position(|relation| *relation == test.relation).unwrap_or(0) as u8,
            test.number,
        )
    }
}

enum Unanswered {
    TooHard,
    Failed(String),
}

impl From<Error> for Unanswered {
    fn from(error: Error) -> Self {
        Self::Failed(error.to_string())
    }
}

#[derive(Default)]
pub struct Engine {
    /// The steps left for quick answers, or `None` for the full budget on every job.
    pub allowance: Option<f64>,
    recent: Vec<(String, Rc<Distribution>)>,
}

impl Engine {
    /// `None` if it is more than the allowance covers.
    pub fn answer(&mut self, job: &Job) -> Option<Answer> {
        match self.attempt(job) {
            Ok(answer) => Some(answer),
            Err(Unanswered::Failed(why)) => Some(Answer::Failed(why)),
            Err(Unanswered::TooHard) => None,
        }
    }

    fn spend(&mut self, steps: f64) -> Result<(), Unanswered> {
        match &mut self.allowance {
            Some(left) if *left < steps => return Err(Unanswered::TooHard),
            Some(left) => *left -= steps,
            None => {}
        }
        Ok(())
    }

    fn solve<P: Problem>(&mut self, problem: &P) -> Result<P::Answer, Unanswered> {
        while self.recent.len() >= KEPT
            || self.recent.iter().map(|kept| kept.1.bytes()).sum::<usize>() > KEPT_BYTES
        {
            self.recent.remove(0);
        }
        Ok(match &mut self.allowance {
            Some(steps) => problem.quick_answer(steps).ok_or(Unanswered::TooHard)?,
            None => problem.answer(Budget::default()),
        }?)
    }

    fn parse(&mut self, text: &str) -> Result<Roll, Unanswered> {
        self.spend(500.0 * text.len() as f64)?;
        Ok(Roll::parse(text)?)
    }

    fn odds(&mut self, text: &str) -> Result<Rc<Distribution>, Unanswered> {
        let odds = match self.recent.iter().find(|kept| kept.0 == text) {
            Some(kept) => kept.1.clone(),
            None => {
                let roll = self.parse(text)?;
                let odds = Rc::new(self.solve(&*roll.node)?);
                self.recent.push((text.to_owned(), odds.clone()));
                odds
            }
        };
        self.spend(4.0 * odds.bytes() as f64)?;
        Ok(odds)
    }

    fn attempt(&mut self, job: &Job) -> Result<Answer, Unanswered> {
        Ok(match job {
            Job::Odds(roll) => Answer::Odds(Rc::new(Report::of(&*self.odds(roll)?))),
            Job::Chance(roll, relation, number) => {
                let relation = RELATIONS[usize::from(*relation) % RELATIONS.len()];
                Answer::Chance(Chance::of(&*self.odds(roll)?, Test { relation, number: *number }))
            }
            Job::Contest(first, second) => {
                let first = self.odds(first)?.without_weights();
                Answer::Contest(Chance::contest(&first, &*self.odds(second)?))
            }
            Job::Sample(roll, seed) => {
                let roll = self.parse(roll)?;
                self.spend(SAMPLE_SIZE as f64 * roll.node.rolling_cost())?;
                Answer::Sample(roll.sample(SAMPLE_SIZE, &mut Roller::seeded(*seed))?.into())
            }
            Job::Round(json) => {
                self.spend(1500.0 * json.len() as f64)?;
                let round = crate::app::read_round(
                    &serde_json::from_str(json).unwrap_or_default(),
                    &|_| None,
                )?;
                let damage = self.solve(&round)?;
                let chance =
                    |relation, number| Chance::of(&damage.total, Test { relation, number });
                Answer::Round(Rc::new(RoundReport {
                    total: Rc::new(Report::of(&damage.total)),
                    no_damage: chance(Relation::AtMost, 0),
                    kill: round.hp.map(|hp| (hp, chance(Relation::AtLeast, hp))),
                    attacks: damage.attacks,
                    by_ac: damage.by_ac.into(),
                }))
            }
            Job::Csv(rolls) => {
                self.spend(f64::INFINITY)?;
                let mut text = csv::HEADER.to_owned();
                for (name, roll) in rolls {
                    let odds = self.odds(roll)?;
                    if text.len() + odds.values().len() * (90 + name.len() + roll.len().min(100))
                        > 120_000_000
                    {
                        return Err(Unanswered::Failed("These rolls have too many totals for one CSV, which can be 120 MB at most.".into()));
                    }
                    csv::append(&mut text, name, roll, &odds);
                }
                Answer::Csv(text)
            }
        })
    }
}
