//! A program written against 1.0 that uses every public item. It must go on compiling unchanged.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};

use astragal::{
    AttackOdds, Budget, Damage, Distribution, Error, ErrorKind, Hint, Line, Method, Outcome, Pair,
    QuickDamage, Roll, RolledDie, Roller, Sheet, damage, quick_damage, traits,
};

/// What the program prints, a line for each question.
#[derive(Default)]
struct Transcript(Vec<String>);

impl Transcript {
    fn say(&mut self, what: &str, value: impl Debug) {
        self.0.push(format!("{what}: {value:.9?}"));
    }

    fn error(&mut self, error: &Error) {
        let span: Range<usize> = error.span();
        let fix: Option<&str> = error.fix();
        let field: Option<&str> = error.field();
        self.0.push(format!("error: {} {span:?} {fix:?} {field:?}", error.kind().as_str()));
    }

    fn odds(&mut self, odds: &Distribution) {
        let values: &[i64] = odds.values();
        let probabilities: &[f64] = odds.probabilities();
        let method: Method = odds.method();
        self.0.push(format!("method: {}", method.as_str()));
        self.say("first", (values[0], probabilities[0]));
        self.say("range", (odds.min(), odds.max()));
        self.say("moments", (odds.mean(), odds.std_dev()));
        self.say("middle", (odds.quantile(0.5), odds.modes().collect::<Vec<i64>>()));
        self.say("chances", (odds.chance(10..), odds.chance(..=7), odds.chance(7..9)));
        self.0.push(format!("fraction: {:?}", odds.fraction(10..)));
        self.say("estimate", (odds.samples(), odds.margin()));
    }
}

fn rolls(out: &mut Transcript) -> Result<(), Error> {
    let attack: Roll = "2 d20h + 5".parse()?;
    let joined = attack.plus(&Roll::parse("2d6r1")?)?.minus(&Roll::parse("d4 - 1")?)?;
    out.0.extend([joined.to_string(), attack.describe()]);
    out.say("range", attack.range());

    let hinted = Roll::parse("2d6r1")?;
    let hints: &[Hint] = hinted.hints();
    out.0.push(format!("hint: {:?} {:?}", hints[0].span(), hints[0].fix()));

    let outcome: Outcome = Roll::parse("8d4ro1!h5 - 2")?.roll(&mut Roller::seeded(3))?;
    let terms: &[i64] = outcome.terms();
    out.0.push(outcome.to_string());
    out.say("outcome", (outcome.total(), terms));
    for die in outcome.dice() {
        let flags = (die.counts(), die.was_rerolled(), die.exploded());
        out.say(&die.to_string(), (die.value(), flags));
    }
    out.say("sample", attack.sample(5, &mut Roller::from_entropy([7; 32]))?);
    assert!((6..=25).contains(&attack.roll(&mut Roller::new()?)?.total()));

    out.odds(&Roll::parse("2d6")?.odds()?);
    out.odds(&Roll::parse("2d6!")?.odds_within(Budget::default())?);
    let estimate = Roll::parse("1000d100")?.odds_within(Budget::new(5_000_000, 1 << 20))?;
    out.say("estimated", (estimate.method() == Method::Simulated, estimate.margin().is_some()));
    for text in ["2d6 +", "2d6)", "4d6khh3", "d1!", "@nobody", "10001d6", "0#d6"] {
        out.error(&Roll::parse(text).unwrap_err());
    }
    Ok(())
}

fn lines(out: &mut Transcript) -> Result<(), Error> {
    let names = |name: &str| (name == "str").then(|| "3".to_owned());
    let line: Line = Line::parse_with("2#d20 + @str; 5d10>=8", names)?;
    out.0.extend([line.to_string(), line.describe()]);
    out.say("counts", (line.rolls().count(), line.hints().count()));
    let outcomes: Vec<Outcome> = line.roll(&mut Roller::seeded(4))?;
    out.0.extend(outcomes.iter().map(ToString::to_string));
    out.say("equal", line == Line::parse(&line.to_string())?);
    Ok(())
}

fn rounds(out: &mut Transcript) -> Result<(), Error> {
    let round: Damage = damage(
        r#"{"rules": 3.5, "fumble": "endRound", "firstHit": [{"roll": "2d6", "type": "fire"}],
            "target": {"ac": "16", "hp": 25, "save": "1d4", "immune": ["poison"], "resist": ["cold"],
                       "vulnerable": ["acid"], "weakness": {"fire": 2}, "reduce": {"slashing": 1}},
            "attacks": [{"bonus": "6 + 1d4", "count": 2, "mode": "advantage", "critOn": "19-20",
                         "critTimes": 3, "damage": ["1d8+4 slashing", {"roll": 2, "type": "acid", "when": "miss"}]},
                        {"bonus": null, "mode": "", "damage": {"roll": "1d6 poison"}}],
            "saves": [{"dc": 15.0, "mode": "elven", "damage": "2d6 cold", "onSuccess": "none"}]}"#,
    )?;
    out.odds(round.total());
    for &AttackOdds { miss, hit, crit, fumble, mean, .. } in round.attacks() {
        out.say("attack", [miss, hit, crit, fumble, mean]);
    }
    let by_ac: &[(i64, f64)] = round.mean_by_ac();
    out.say("kill", (round.kill_chance(), by_ac.len(), by_ac[0]));
    for wrong in [
        r#"[]"#,
        r#"{"atacks": []}"#,
        r#"{"rules": "4e"}"#,
        r#"{"attacks": 3}"#,
        r#"{"attacks": [{"damage": 1}]}"#,
        r#"{"target": {"ac": 1.5}}"#,
        r#"{"target": {"hp": 0}}"#,
        r#"{"target": {"resist": "fire"}}"#,
        r#"{"target": {"reduce": {"a/b": -1}}}"#,
        r#"{"target": {"ac": 1}, "attacks": [{}]}"#,
        r#"{"target": {"ac": 1}, "attacks": [{"damage": ["d4", "2d6+"]}]}"#,
        r#"{"target": {"ac": 1}, "attacks": [{"damage": {"roll": "4d6khh3"}}]}"#,
        r#"{"firstHit": [{"roll": 1, "when": "miss"}]}"#,
        r#"{"saves": [{"damage": 1}]}"#,
    ] {
        out.error(&damage(wrong).unwrap_err());
    }

    let quick: QuickDamage = quick_damage("mean 25 16/16/9 5d6+5+15", Some(12.0))?;
    let QuickDamage { chances, damages, total, method, .. } = quick;
    out.say("quick", (chances, damages, total, method == Method::Exact));
    Ok(())
}

fn personalities(out: &mut Transcript) -> Result<(), Error> {
    let sheet: Sheet = traits(&mut Roller::seeded(3), &["Dwarf", "chaotic"])?.inc_tra("just", 4)?;
    for pair in sheet.pairs() {
        let Pair { virtue, vice, rolled, bias, score, virtue_chance, vice_chance, .. } = pair;
        out.say(&format!("{virtue}/{vice}"), (rolled, bias, score, virtue_chance, vice_chance));
    }
    let notable: Vec<&'static str> = sheet.notable();
    out.0.push(notable.join(", "));
    out.error(&sheet.inc_tra("valourous", 2).unwrap_err());
    Ok(())
}

#[test]
fn the_program_prints_what_it_printed_with_1_0() {
    let mut out = Transcript::default();
    for chapter in [rolls, lines, rounds, personalities] {
        chapter(&mut out).unwrap();
    }
    assert_eq!(out.0, include_str!("1.0/program.rs.txt").lines().collect::<Vec<_>>());
}

#[test]
fn every_kind_keeps_its_name() {
    use ErrorKind::{Endless, Incomplete, Limit, Modifier, Name, Randomness, Syntax, Value};
    let kinds = [Incomplete, Syntax, Modifier, Endless, Name, Limit, Value, Randomness];
    assert_eq!(
        kinds.map(ErrorKind::as_str).join(" "),
        "incomplete syntax modifier endless name limit value randomness"
    );
    let methods = [Method::Exact, Method::Truncated, Method::Simulated];
    assert_eq!(methods.map(Method::as_str), ["exact", "truncated", "simulated"]);
}

/// The compiler checks these.
const _: fn() = || {
    fn portable<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn comparable<T: Clone + PartialEq>() {}
    fn text<T: Clone + Display + Eq>() {}
    fn tag<T: Copy + Eq + Hash>() {}
    fn plain<T: Copy + PartialEq + Default>() {}
    fn others<A: Clone, B: Copy, C: Default, D: std::error::Error, E: Eq>() {}

    portable::<(AttackOdds, Budget, Damage, Distribution, Error, ErrorKind, Hint, Line)>();
    portable::<(Method, Outcome, Pair, QuickDamage, Roll, RolledDie, Roller, Sheet)>();
    comparable::<(Outcome, Pair, QuickDamage, RolledDie, Sheet)>();
    text::<Error>();
    text::<Hint>();
    text::<Line>();
    text::<Roll>();
    tag::<(ErrorKind, Method)>();
    plain::<(AttackOdds, Budget)>();
    others::<(Damage, Distribution), Pair, RolledDie, Error, Budget>();
};
