//! The damage of one attack or save, once it is known how the d20 fell.

use astragal_engine::analysis::{Bounds, Load, in_range};
use astragal_engine::error::Result;
use astragal_engine::ir::Node;
use astragal_engine::odds::{Dist, Meter, Table, Work};
use astragal_engine::roll;
use astragal_engine::roll::Roller;
use serde::{Deserialize, Serialize};

use super::rules::{Defence, Portion, Rules};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Blow {
    pub rules: Rules,
    /// The total of each type, in written order, with the target's defence against it.
    pub types: Vec<(Node, Defence)>,
    pub portion: Portion,
    /// A blow that comes to less than this deals this, of its first type.
    pub least: i64,
}

impl Blow {
    fn least_taken(&self) -> i64 {
        self.rules.taken(
            self.least,
            self.portion,
            self.types.first().map(|first| first.1).unwrap_or_default(),
        )
    }

    pub fn load(&self) -> Load {
        self.types.iter().fold(Load::default(), |load, (roll, _)| load.and(roll.load))
    }

    pub fn rolling_cost(&self) -> f64 {
        self.types.iter().map(|(roll, _)| 30.0 + roll.rolling_cost()).sum()
    }

    pub fn bounds(&self) -> Bounds {
        let (mut taken, mut rolled) = (Bounds::ZERO, Bounds::ZERO);
        for (roll, defence) in &self.types {
            let (low, high) = roll.bounds.whole();
            let low = if self.types.len() == 1 { low.max(self.least) } else { low };
            let [least, most] =
                [low, high.max(low)].map(|end| self.rules.taken(end, self.portion, *defence));
            let most = if roll.bounds.high.is_infinite() && most > 0 {
                f64::INFINITY
            } else {
                most as f64
            };
            taken = taken.plus(Bounds { low: least as f64, high: most });
            rolled = rolled.plus(Bounds::new(low.max(0), high.max(0)));
        }
        if rolled.low < self.least as f64 {
            taken.union(Bounds::exactly(self.least_taken()))
        } else {
            taken
        }
    }

    pub fn roll(&self, roller: &mut Roller) -> Result<i64> {
        let (mut taken, mut rolled) = (0, 0);
        for (roll, defence) in &self.types {
            let value = roll::total(roll, roller)?;
            rolled += i128::from(value.max(0));
            taken += i128::from(self.rules.taken(value, self.portion, *defence));
        }
        if rolled < self.least.into() { Ok(self.least_taken()) } else { in_range(taken) }
    }

    pub fn odds<T: Table>(&self, meter: &Meter) -> Work<Dist<T>> {
        // Only a blow that can fall short needs its rolled total followed, and only as far as `least`.
        let surely_rolled: f64 = self.types.iter().map(|(roll, _)| roll.bounds.low.max(0.0)).sum();
        let least = if surely_rolled < self.least as f64 { self.least } else { 0 };
        let mut by_rolled = vec![(0, Dist::<T>::point(0, meter)?)];
        for (roll, defence) in &self.types {
            let dice = astragal_engine::odds::solve::<T>(roll, meter)?;
            let mut next = Vec::new();
            for reached in 0..=least {
                let mut ways = Vec::new();
                for (before, so_far) in &by_rolled {
                    let reaches = |value: i64| (before + value.max(0)).min(least) == reached;
                    ways.push(so_far.plus(&dice.filter_map(&|value| {
                        reaches(value).then(|| self.rules.taken(value, self.portion, *defence))
                    })?)?);
                }
                next.push((reached, Dist::either(ways, meter)?));
            }
            by_rolled = next;
        }
        let settled = by_rolled.into_iter().map(|(rolled, taken)| {
            if rolled < least { taken.map(&|_| self.least_taken()) } else { Ok(taken) }
        });
        Dist::either(settled.collect::<Work<_>>()?, meter)?.within_limit()
    }
}
