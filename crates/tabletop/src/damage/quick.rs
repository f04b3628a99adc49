//! The quick commands: `max`, `min` and `mean`.

use astragal_engine::{
    Distribution, Error, ErrorKind, Function, Lookup, Method, Node, NodeKind, Result, Roll, Span,
    fold, limits,
};

use super::check::MOST_NUMBER;
use super::spec::{AttackPlan, DamagePlan, Plan, TargetPlan, typed_number};
use crate::combat::Rules;

/// What a player expects of a d20 unless they say otherwise.
pub const AVERAGE_ATTACK: f64 = 10.5;

/// Which figure of the damage roll a quick command weighs.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr, strum::EnumString)]
#[strum(const_into_str, serialize_all = "lowercase")]
pub enum Weighed {
    Max,
    Min,
    Mean,
}

/// The answer to a quick command. See [`quick_damage`](super::quick_damage).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct QuickDamage {
    /// Each attack's chance to hit.
    pub chances: Vec<f64>,
    /// The damage roll's maximum, minimum or mean, weighted by each of those chances.
    pub damages: Vec<f64>,
    /// The sum of `damages`.
    pub total: f64,
    /// How the damage roll's mean was found. A maximum or minimum is never simulated.
    pub method: Method,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Quick {
    pub command: Weighed,
    pub ac: i64,
    pub bonuses: Vec<i64>,
    pub damage: Roll,
    /// The same, held at 0 or more.
    pub dealt: Roll,
}

impl std::fmt::Display for Quick {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let bonuses: Vec<String> = self.bonuses.iter().map(i64::to_string).collect();
        write!(f, "{} {} {} {}", self.command.into_str(), self.ac, bonuses.join("/"), self.damage)
    }
}

pub fn check_average(average: f64) -> Result<f64> {
    if (1.0..=20.0).contains(&average) {
        Ok(average)
    } else {
        Err(Error::value("`average_attack` is a number from 1 to 20, like `10.5`."))
    }
}

/// The next run of characters from `from` on that holds no space.
fn word(text: &str, from: usize) -> Span {
    let start =
        text[from..].find(|c: char| !c.is_whitespace()).map_or(text.len(), |offset| from + offset);
    start..text[start..].find(char::is_whitespace).map_or(text.len(), |offset| start + offset)
}

impl Quick {
    pub fn read(text: &str, names: Lookup<'_>) -> Result<Self> {
        limits::check_text(text)?;
        let command_span = word(text, 0);
        let ac_span = word(text, command_span.end);
        let bonus_span = word(text, ac_span.end);
        let damage_span = word(text, bonus_span.end).start..text.len();
        let refuse = |span: &Span, what: &str| {
            let kind = if span.is_empty() { ErrorKind::Incomplete } else { ErrorKind::Value };
            let span = if span.is_empty() {
                command_span.start..text.trim_end().len().max(command_span.start)
            } else {
                span.clone()
            };
            Error::new(
                kind,
                format!("Expected {what}. A quick command is like `mean 15 7/2 1d8+4`."),
            )
            .at(span)
        };
        let written: String = text[command_span.clone()].chars().filter_map(fold).collect();
        let command =
            written.parse().map_err(|_| refuse(&command_span, "`max`, `min` or `mean`"))?;
        let number = |span: &Span, what| {
            typed_number(&text[span.clone()])
                .filter(|number| (-MOST_NUMBER..=MOST_NUMBER).contains(number))
                .ok_or_else(|| refuse(span, what))
        };
        let ac = number(&ac_span, "the target's AC, a whole number")?;
        let (mut bonuses, mut start) = (Vec::new(), bonus_span.start);
        for bonus in text[bonus_span.clone()].split('/') {
            bonuses.push(number(
                &(start..start + bonus.len()),
                "each attack's bonus, a whole number",
            )?);
            start += bonus.len() + 1;
        }
        if bonuses.len() > 100 {
            return Err(limits::past("A round can have 100 attacks at most.").at(bonus_span));
        }
        if damage_span.is_empty() {
            return Err(refuse(&damage_span, "the damage roll"));
        }
        let damage = Roll::parse_with(&text[damage_span.clone()], names)
            .map_err(|error| error.within(text, damage_span))?;
        let dealt = if damage.thrown.bounds.low < 0.0 {
            let members = vec![damage.thrown.without_cases()?, Node::number(0)];
            Roll::new(Node::new(NodeKind::Call(Function::Max, members))?, None)?
        } else {
            damage.clone()
        };
        Ok(Self { command, ac, bonuses, damage, dealt })
    }

    /// Weighs the damage roll's range or mean by each attack's chance to hit.
    pub fn weigh(
        &self,
        range: (Option<i64>, Option<i64>),
        mean: f64,
        method: Method,
        average_attack: f64,
    ) -> QuickDamage {
        let (amount, method) = match self.command {
            Weighed::Max => (range.1.map_or(f64::INFINITY, |most| most as f64), Method::Exact),
            Weighed::Min => {
                (range.0.map_or(f64::NEG_INFINITY, |least| least as f64), Method::Exact)
            }
            Weighed::Mean => (mean, method),
        };
        // Twentieths are whole or half numbers, so dividing last keeps 54.375 from becoming 54.37499….
        let twentieths = || {
            self.bonuses
                .iter()
                .map(|bonus| (2.0 * average_attack + (bonus - self.ac) as f64).clamp(0.0, 20.0))
        };
        let weighed =
            |twentieths: f64| if twentieths == 0.0 { 0.0 } else { twentieths * amount / 20.0 };
        let chances = twentieths().map(|twentieths| twentieths / 20.0).collect();
        QuickDamage {
            chances,
            damages: twentieths().map(weighed).collect(),
            total: weighed(twentieths().sum()),
            method,
        }
    }

    pub(super) fn answer(&self, average_attack: f64) -> Result<QuickDamage> {
        let odds = (self.command == Weighed::Mean).then(|| self.dealt.odds()).transpose()?;
        let range = if odds.is_none() { self.dealt.range() } else { (None, None) };
        Ok(self.weigh(
            range,
            odds.as_ref().map_or(0.0, Distribution::mean),
            odds.map_or(Method::Exact, |odds| odds.method()),
            average_attack,
        ))
    }

    /// The same attacks as a full round.
    pub fn plan(&self) -> Plan {
        let attack = |same: &[i64]| AttackPlan {
            bonus: same[0].into(),
            count: same.len().into(),
            damage: DamagePlan::of(&self.damage),
            ..AttackPlan::default()
        };
        Plan {
            rules: Rules::Simple,
            target: TargetPlan { ac: self.ac.into(), ..TargetPlan::default() },
            attacks: self.bonuses.chunk_by(|a, b| a == b).map(attack).collect(),
            ..Plan::default()
        }
    }
}
