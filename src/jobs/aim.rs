//! The totals whose chance is asked for.

use astragal_engine::Test;
use serde::{Deserialize, Serialize};

use crate::format::whole;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    Test(Test),
    Between(i64, i64),
}

impl Aim {
    /// Whether some and whether all of `low..=high` are among them.
    pub fn over(self, low: i64, high: i64) -> (bool, bool) {
        match self {
            Self::Test(test) => test.over(low, high),
            Self::Between(least, most) => {
                (low <= most && least <= high, least <= low && high <= most)
            }
        }
    }

    pub fn words(self) -> String {
        match self {
            Self::Test(test) => test.words_with(&whole(test.number)),
            Self::Between(least, most) => format!("{} to {}", whole(least), whole(most)),
        }
    }
}
