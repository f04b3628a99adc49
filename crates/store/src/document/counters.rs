//! Values that are counted up and down, such as hit points.

use astragal_engine::{Error, Result, excerpt, limits};
use astragal_tabletop::damage::typed_number;

use super::Entry;

/// A value that is a plain number. One with a maximum stays between that and 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counter {
    pub value: i64,
    pub max: Option<i64>,
    pub reset: Option<i64>,
}

impl Counter {
    /// A value that was typed past a bound is not pulled in by a step further out, nor by one back.
    pub fn plus(self, amount: i64) -> i64 {
        let (least, most) = self.max.map_or((-limits::VALUE, limits::VALUE), |max| (0, max));
        self.value.saturating_add(amount).max(least.min(self.value)).min(most.max(self.value))
    }
}

const HEALTH: [&str; 5] = ["hp", "hit points", "health", "life", "vitality"];

impl Entry {
    /// Whether its name says that damage lowers it, and healing raises it.
    pub fn is_health(&self) -> bool {
        let words = format!(" {} ", self.key);
        HEALTH.iter().any(|name| words.contains(&format!(" {name} ")))
    }
    pub fn counter(&self) -> Result<Counter> {
        let value =
            typed_number(self.text()).filter(|value| value.unsigned_abs() <= limits::VALUE as u64);
        let card = self.card();
        value
            .map(|value| Counter { value, max: card.max, reset: card.reset.or(card.max) })
            .ok_or_else(|| {
                let message = format!(
                    "`{}` is `{}`, and only a plain number can be counted up or down.",
                    excerpt(&self.name),
                    excerpt(self.text())
                );
                Error::value(message)
            })
    }

    pub fn with_value(&self, value: i64) -> Self {
        self.clone().with("roll", value.to_string())
    }
}
