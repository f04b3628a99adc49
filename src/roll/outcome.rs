//! What a roll came to, with every die.

use std::fmt;

use super::throws::Throws;
use crate::check::ResultKind;

/// The result of a roll. It displays as one line of text, with struck dice between tildes.
///
/// ```
/// use astragal::{Roll, Roller};
///
/// let outcome = Roll::parse("4d6h3 + 2")?.roll(&mut Roller::seeded(1))?;
/// let kept: i64 = outcome.dice().filter(|die| die.counts()).map(|die| die.value()).sum();
/// assert_eq!(outcome.dice().count(), 4);
/// assert_eq!(outcome.total(), kept + 2);
/// assert_eq!(outcome.terms(), [kept, 2]);
/// # Ok::<(), astragal::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub(super) total: i64,
    pub(super) headline: i64,
    pub(super) terms: Vec<i64>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) kind: ResultKind,
    pub(super) throws: Throws,
}

/// How a stretch of an outcome's text is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ink {
    Plain,
    /// A die or a group's member that does not count.
    Struck,
}

type Pen<'a> = &'a mut dyn FnMut(Ink, fmt::Arguments<'_>) -> fmt::Result;

/// A stretch of the result, in reading order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Piece {
    Text(String),
    Dice(Thrown),
    /// A label, and the subtotal of the terms that it covers.
    Label(String, i64),
    /// A group's member: its total, and whether it was kept.
    Member(i64, bool),
}

/// The dice of one pool.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Thrown {
    pub shape: Shape,
    pub dice: Vec<RolledDie>,
    /// False for the dice inside a computed count or size.
    pub outermost: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Sides(u32),
    Fate,
    Listed,
}

/// One die of an [`Outcome`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RolledDie {
    pub(crate) value: i64,
    /// The faces that it showed, where they differ from its value: compounded or clamped.
    pub(crate) faces: Vec<i64>,
    pub(crate) dropped: bool,
    pub(crate) rerolled: bool,
    pub(crate) exploded: bool,
    /// In a count: 1 for a success, -1 for a failure.
    pub(crate) score: Option<i8>,
    pub(crate) mark: Option<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mark {
    Crit,
    Fumble,
}

impl RolledDie {
    /// What the die is worth, after compounding and clamps.
    pub fn value(&self) -> i64 {
        self.value
    }

    /// Whether it counts toward the total, being neither dropped nor rerolled.
    pub fn counts(&self) -> bool {
        !self.dropped && !self.rerolled
    }

    /// Whether it was thrown again, and replaced.
    pub fn was_rerolled(&self) -> bool {
        self.rerolled
    }

    /// Whether it exploded.
    pub fn exploded(&self) -> bool {
        self.exploded
    }
}

impl Outcome {
    /// The roll's value. A comparison gives 1 or 0.
    pub fn total(&self) -> i64 {
        self.total
    }

    /// One signed number for each top-level term.
    pub fn terms(&self) -> &[i64] {
        &self.terms
    }

    /// Every die, in the order thrown.
    pub fn dice(&self) -> impl Iterator<Item = &RolledDie> {
        self.pools().flat_map(|pool| &pool.dice)
    }

    /// The d20s that came up as a crit or a fumble.
    pub(crate) fn marked(&self) -> impl Iterator<Item = &RolledDie> {
        let d20s = self.pools().filter(|pool| pool.shape == Shape::Sides(20));
        d20s.flat_map(|pool| &pool.dice).filter(|die| die.mark.is_some())
    }

    pub(crate) fn pools(&self) -> impl Iterator<Item = &Thrown> {
        self.pieces
            .iter()
            .filter_map(|piece| if let Piece::Dice(thrown) = piece { Some(thrown) } else { None })
    }

    /// The number that a player reads out: for a comparison, the total that was tested.
    pub(crate) fn headline(&self) -> i64 {
        self.headline
    }

    /// For a check, whether it succeeded.
    pub(crate) fn passed(&self) -> Option<bool> {
        matches!(self.kind, ResultKind::Check(_)).then_some(self.total == 1)
    }

    /// The word that goes beside the headline.
    pub(crate) fn verdict(&self) -> Option<&'static str> {
        match (self.kind, self.total) {
            (ResultKind::Amount, _) => None,
            (ResultKind::Successes | ResultKind::Check(_), 1) => Some("success"),
            (ResultKind::Successes, _) => Some("successes"),
            (ResultKind::Check(_), _) => Some("failure"),
        }
    }

    /// Its throws, numbered for the same roll with each outermost dice term written twice.
    pub(super) fn throws_with_terms_doubled(&self) -> Throws {
        let mut term_start = 0;
        let mut moves = Vec::new();
        for (pool, thrown) in (0..).zip(self.pools()) {
            moves.push(term_start);
            if thrown.outermost {
                term_start = pool + 1;
            }
        }
        self.throws.renumbered(|pool| pool + moves.get(pool as usize).unwrap_or(&0))
    }

    /// Hands its text to `pen`, a stretch at a time.
    pub(crate) fn write(&self, pen: Pen<'_>) -> fmt::Result {
        for piece in &self.pieces {
            piece.write(pen)?;
        }
        pen(Ink::Plain, format_args!(" = {}", self.headline))?;
        let comma = if self.passed().is_some() { "," } else { "" };
        self.verdict().map_or(Ok(()), |verdict| pen(Ink::Plain, format_args!("{comma} {verdict}")))
    }
}

impl Ink {
    fn unless_counted(counts: bool) -> Self {
        if counts { Self::Plain } else { Self::Struck }
    }

    /// Writes `text` as plain text has it, with tildes for a strike.
    pub fn write(self, out: &mut dyn fmt::Write, text: fmt::Arguments<'_>) -> fmt::Result {
        match self {
            Self::Plain => out.write_fmt(text),
            Self::Struck => write!(out, "~{text}~"),
        }
    }
}

impl Piece {
    fn write(&self, pen: Pen<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => pen(Ink::Plain, format_args!("{text}")),
            Self::Dice(thrown) => {
                pen(Ink::Plain, format_args!("["))?;
                for (index, die) in thrown.dice.iter().enumerate() {
                    if index > 0 {
                        pen(Ink::Plain, format_args!(", "))?;
                    }
                    die.write(pen)?;
                }
                pen(Ink::Plain, format_args!("]"))
            }
            Self::Label(label, subtotal) => pen(Ink::Plain, format_args!(" ({subtotal} {label})")),
            Self::Member(total, kept) => {
                pen(Ink::Plain, format_args!(" → "))?;
                pen(Ink::unless_counted(*kept), format_args!("{total}"))
            }
        }
    }
}

impl RolledDie {
    fn write(&self, pen: Pen<'_>) -> fmt::Result {
        let burst = if self.exploded { "!" } else { "" };
        pen(Ink::unless_counted(self.counts()), format_args!("{}{burst}", self.value))
    }
}

impl fmt::Display for RolledDie {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(&mut |ink, text| ink.write(f, text))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(&mut |ink, text| ink.write(f, text))
    }
}
