//! A sheet at the table: its summary, nudges and trait checks.

use astragal_engine::Roller;

use super::names::Trait;
use super::presets::Bias;
use super::sheet::{FULL_SCORE, Sheet};

const FAMOUS: i64 = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    Critical,
    Success,
    Failure,
    Fumble,
}

fn verdict(die: i64, value: i64) -> Verdict {
    match die {
        _ if die == value => Verdict::Critical,
        FULL_SCORE => Verdict::Fumble,
        _ if die < value => Verdict::Success,
        _ => Verdict::Failure,
    }
}

impl Bias {
    /// What a new bias starts at: it skews a result without fixing it.
    const USUAL: i64 = 2;

    /// How far `biases` lean a pair toward `side`.
    pub fn toward(biases: &[Self], side: Trait) -> i64 {
        let in_pair = biases.iter().filter(|bias| bias.toward.pair() == side.pair());
        let shift: i64 = in_pair.map(|bias| bias.shift()).sum();
        if side.is_virtue() { shift } else { -shift }
    }

    /// Starts a bias toward `side`, or moves the pair's by one.
    pub fn lean(biases: &mut Vec<Self>, side: Trait) {
        let amount = if Self::toward(biases, side) == 0 { Self::USUAL } else { 1 };
        Self::nudge(biases, side, amount);
    }

    /// Moves the bias that `biases` put on a pair by `amount` toward `side`.
    fn nudge(biases: &mut Vec<Self>, side: Trait, amount: i64) {
        let shift = Self { toward: side, amount: Self::toward(biases, side) + amount }.shift();
        biases.retain(|bias| bias.toward.pair() != side.pair());
        let virtue = Trait::virtue(side.pair());
        if shift != 0 {
            biases.push(Bias {
                toward: if shift > 0 { virtue } else { virtue.opposite() },
                amount: shift.abs().min(Bias::MOST),
            });
        }
    }
}

#[doc(hidden)]
impl Sheet {
    /// Such as "Famously honest; selfish, reckless".
    pub fn summary(&self) -> String {
        let (famous, rest): (Vec<Trait>, Vec<Trait>) =
            self.notable_traits().into_iter().partition(|&side| self.value(side) >= FAMOUS);
        let list = |sides: &[Trait]| {
            sides.iter().map(|side| side.name().to_ascii_lowercase()).collect::<Vec<_>>().join(", ")
        };
        let mut text = match (famous.is_empty(), rest.is_empty()) {
            (true, true) => return "Even-tempered: no trait stands out".to_owned(),
            (true, false) => list(&rest),
            (false, true) => format!("famously {}", list(&famous)),
            (false, false) => format!("famously {}; {}", list(&famous), list(&rest)),
        };
        text[..1].make_ascii_uppercase();
        text
    }

    /// The whole sheet as plain text.
    pub fn text(&self, name: &str) -> String {
        let pairs = self.pairs().into_iter().map(|pair| {
            format!("\n{} {} / {} {}", pair.virtue, pair.score, FULL_SCORE - pair.score, pair.vice)
        });
        format!(
            "{name}{}{}.{}",
            if name.is_empty() { "" } else { ": " },
            self.summary(),
            pairs.collect::<String>()
        )
    }

    /// Checks a trait, and says how it went.
    pub fn check(&self, side: Trait, roller: &mut Roller) -> String {
        self.check_with(side, &mut || i64::from(roller.index(20)) + 1)
    }

    fn check_with(&self, side: Trait, d20: &mut dyn FnMut() -> i64) -> String {
        let mut story = String::new();
        for side in [side, side.opposite()] {
            let (die, value) = (d20(), self.value(side));
            let (word, winner) = match verdict(die, value) {
                Verdict::Critical => ("a critical", Some(side)),
                Verdict::Success => ("a success", Some(side)),
                Verdict::Failure => ("a failure", None),
                Verdict::Fumble => ("a fumble", Some(side.opposite())),
            };
            story += &format!("{} {value}: rolled {die}, {word}. ", side.name());
            if let Some(winner) = winner {
                return format!("{story}{} wins.", winner.name());
            }
        }
        story + "The player chooses."
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every pair at 12.
    fn sheet() -> Sheet {
        Sheet { dice: [[4; 3]; 13], presets: Vec::new(), biases: Vec::new() }
    }

    fn check(sheet: &Sheet, dice: &[i64]) -> String {
        let mut dice = dice.iter().copied();
        sheet.check_with(Trait::named("honest").unwrap(), &mut || dice.next().unwrap())
    }

    #[test]
    fn checks_follow_the_rules() {
        assert_eq!(check(&sheet(), &[12]), "Honest 12: rolled 12, a critical. Honest wins.");
        assert_eq!(check(&sheet(), &[11]), "Honest 12: rolled 11, a success. Honest wins.");
        assert_eq!(check(&sheet(), &[20]), "Honest 12: rolled 20, a fumble. Deceitful wins.");
        assert_eq!(
            check(&sheet(), &[13, 7]),
            "Honest 12: rolled 13, a failure. Deceitful 8: rolled 7, a success. Deceitful wins."
        );
        assert!(check(&sheet(), &[13, 9]).ends_with("a failure. The player chooses."));
        assert_eq!(
            check(&sheet().inc_tra("honest", 8).unwrap(), &[20]),
            "Honest 20: rolled 20, a critical. Honest wins."
        );
    }

    #[test]
    fn the_summary_puts_the_famous_first() {
        let biased = sheet()
            .inc_tra("reckless", 5)
            .and_then(|sheet| sheet.inc_tra("honest", 4)?.inc_tra("selfish", 7))
            .unwrap();
        assert_eq!(biased.summary(), "Famously honest; selfish, reckless");
    }

    #[test]
    fn removing_a_bias_restores_a_score_that_was_held() {
        for (name, held) in [("just", 20), ("arbitrary", 0)] {
            let (side, mut sheet) = (Trait::named(name).unwrap(), sheet());
            Bias::nudge(&mut sheet.biases, side, 18);
            assert_eq!(sheet.pair(side.pair()).score, held);
            Bias::nudge(&mut sheet.biases, side, -18);
            assert_eq!((sheet.pair(side.pair()).score, sheet.biases.len()), (12, 0));
        }
    }
}
