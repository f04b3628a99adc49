//! A checked roll and a random source to a result that shows every die.

mod cases;
mod evaluate;
mod facts;
mod fractions;
mod lets;
mod line;
mod outcome;
mod pool;
mod roller;
#[cfg(test)]
mod tests;
mod text;
mod throws;

pub use self::evaluate::total;
pub(crate) use self::evaluate::total_and_case;
pub use self::outcome::{Mark, Outcome, Piece, RolledDie, Shape, Tag, Thrown};
pub use self::roller::Roller;
pub use self::text::Ink;
pub use self::throws::{ThrowId, Throws};
use crate::analysis::ResultKind;
use crate::ast::{Relation, Test};
use crate::ir::{Node, Roll};
use crate::{Error, Result, limits};

const MOST_SAMPLES: usize = 1_000_000;
const MOST_SAMPLED_WORK: f64 = 100_000_000.0;

pub fn sample(node: &Node, times: usize, roller: &mut Roller) -> Result<Vec<i64>> {
    if times > MOST_SAMPLES {
        return Err(limits::past("A sample can hold 1,000,000 rolls at most."));
    }
    if times as f64 * (node.cost.throws + node.cost.reads + node.diceless_terms())
        > MOST_SAMPLED_WORK
    {
        return Err(limits::past("A sample can take 100,000,000 dice and terms at most."));
    }
    (0..times).map(|_| total(node, roller)).collect()
}

impl Roll {
    /// Rolls, and shows every die.
    ///
    /// It fails only if exploding dice carry a value past ±(2⁵³ − 1).
    pub fn roll(&self, roller: &mut Roller) -> Result<Outcome, Error> {
        evaluate::roll(&self.thrown, &Throws::default(), roller)
    }

    /// The totals of `times` rolls: up to 1,000,000, and 100,000,000 dice and terms in all.
    ///
    /// ```
    /// use astragal::{Roll, Roller};
    ///
    /// let scores = Roll::parse("4d6h3")?.sample(6, &mut Roller::new()?)?;
    /// assert!(scores.iter().all(|score| (3..=18).contains(score)));
    /// # Ok::<(), astragal::Error>(())
    /// ```
    pub fn sample(&self, times: usize, roller: &mut Roller) -> Result<Vec<i64>, Error> {
        sample(&self.thrown, times, roller)
    }

    /// The total and the test that say "as good as `outcome`, or better". A check that rolls under wants
    /// a low total, and one of roll against roll has no single total to ask of.
    #[doc(hidden)]
    pub fn as_good_as(&self, outcome: &Outcome) -> Option<(Self, Test)> {
        let number = outcome.headline();
        if outcome.kind == ResultKind::Named {
            return None;
        }
        if !self.is_check() {
            return Some((self.clone(), Test { relation: Relation::AtLeast, number }));
        }
        let (total, test) = self.tested()?;
        let relation = match test.relation {
            Relation::Less | Relation::AtMost => Relation::AtMost,
            Relation::Equal | Relation::NotEqual => test.relation,
            Relation::AtLeast | Relation::Greater => Relation::AtLeast,
        };
        Some((total, Test { relation, number }))
    }
}
