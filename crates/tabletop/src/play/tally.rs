//! The sums that a player would otherwise do.

use std::fmt;

use super::Play;
use super::roles::Role;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tally {
    Hits {
        hits: usize,
        damage: i128,
    },
    /// Some have no target, so all of those are taken to hit.
    Attacks {
        attacks: usize,
        damage: i128,
    },
    Checks {
        passed: usize,
        checks: usize,
    },
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Hits { hits: 1, damage } => write!(f, "1 hit, {damage} damage"),
            Self::Hits { hits, damage } => write!(f, "{hits} hits, {damage} damage"),
            Self::Attacks { attacks: 1, damage } => write!(f, "{damage} damage in all"),
            Self::Attacks { attacks, damage } => write!(f, "{damage} damage if all {attacks} hit"),
            Self::Checks { passed, checks } => write!(f, "{passed} of {checks} succeed"),
        }
    }
}

impl Play {
    pub fn attacks(&self) -> usize {
        self.rows.iter().filter(|row| row.role() == Role::ToHit).count()
    }

    /// `None` where no rows add up.
    pub fn tally(&self) -> Option<Tally> {
        let of = |role| self.rows.iter().filter(move |row| row.role() == role && row.is_shown());
        if of(Role::Damage).count() < 2 {
            let passed: Vec<bool> =
                self.rows.iter().map(|row| row.outcome.passed()).collect::<Option<_>>()?;
            let checks = passed.len();
            let passed = passed.into_iter().filter(|passed| *passed).count();
            return (checks > 1).then_some(Tally::Checks { passed, checks });
        }
        // Whatever an attack's rolls come to, it heals nobody.
        let dealt = self.rows.chunk_by(|a, b| a.attack == b.attack).map(|attack| {
            let dealing = attack.iter().filter(|row| row.role() == Role::Damage && !row.is_missed);
            dealing.map(|row| i128::from(row.outcome.total())).sum::<i128>().max(0)
        });
        let damage = dealt.sum();
        let verdicts = || of(Role::ToHit).map(|row| row.outcome.hits);
        let standing = verdicts().filter(|hits| *hits != Some(false)).count();
        Some(match verdicts().all(|hits| hits.is_some()) {
            true => Tally::Hits { hits: standing, damage },
            false => Tally::Attacks { attacks: standing, damage },
        })
    }
}
