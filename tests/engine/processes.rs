//! Functions, loops, decks and best play: their odds, their rolls, their words and their errors.

use std::fmt::Write;

use astragal::{Answer, Budget, Distribution, ErrorKind, Line, Method, Roll, Roller};
use serde_json::Value;

use crate::process_model::process;
use crate::rule_model::Rule;
use crate::rule_properties::{hold_odds, hold_roller};
use crate::support::{close, roll, seeded};

fn read(text: &str) -> Result<Line, astragal::Error> {
    let saved = [
        (
            "Pool",
            "let dice = ?{Dice|2 in 0..9}d10; count(@dice >= ?{Target|6}) + count(@dice = 10) * ?{Dice}",
        ),
        ("Hits", "?{Dice|1}d20>=?{Target|11}"),
        ("Swing", "?{Mode|Normal,d20|Advantage,2d20h} + ?{Bonus}"),
        ("Cards", "deck{4#1..13}"),
    ];
    Line::parse_with(text, |name| {
        saved.iter().find(|each| each.0 == name).map(|each| each.1.to_owned())
    })
}

/// It holds the canonical text to the same mean.
fn mean(text: &str) -> f64 {
    let line = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let odds =
        line.rolls().last().unwrap().odds().unwrap_or_else(|error| panic!("{text}: {error}"));
    assert_ne!(odds.method(), Method::Simulated, "{text}");
    let again = Line::parse(&line.to_string()).unwrap_or_else(|error| panic!("{line}: {error}"));
    close(
        again.rolls().last().unwrap().odds().unwrap().mean(),
        odds.mean(),
        1e-9,
        &line.to_string(),
    );
    odds.mean()
}

fn hold_sample(roll: &Roll, odds: &Distribution, text: &str) {
    let totals = roll.sample(20_000, &mut Roller::seeded(5)).unwrap();
    let count = totals.len() as f64;
    close(
        totals.iter().sum::<i64>() as f64 / count,
        odds.mean(),
        4.5 * odds.std_dev() / count.sqrt(),
        text,
    );
    for (&total, &chance) in odds.values().iter().zip(odds.probabilities()) {
        let seen = totals.iter().filter(|&&other| other == total).count() as f64;
        close(seen, chance * count, 5.0 * (chance * count).sqrt() + 3.0, text);
    }
}

#[test]
fn the_sample_processes_have_their_expected_odds() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../cases/processes.json")).unwrap();
    for case in &cases {
        let text = case["roll"].as_str().unwrap();
        let first = roll(text);
        for odds in [first.odds().unwrap(), roll(&first.to_string()).odds().unwrap()] {
            assert_eq!(odds.method().as_str(), case["method"], "{text}");
            close(odds.mean(), case["mean"].as_f64().unwrap(), 1e-9, text);
            for (total, chance) in case["chances"].as_object().unwrap() {
                let total: i64 = total.parse().unwrap();
                close(odds.chance(total..=total), chance.as_f64().unwrap(), 1e-9, text);
            }
        }
        hold_sample(&first, &first.odds().unwrap(), text);
    }
}

/// False for a line that is fairly refused, or is estimated.
fn is_held(rule: &Rule) -> bool {
    let answers: Vec<_> = rule
        .answers
        .iter()
        .map(|(name, number)| (name.as_str(), Answer::Number(*number)))
        .collect();
    let (odds, roll) = match Roll::parse_answered(&rule.text, &answers)
        .and_then(|roll| Ok((roll.odds()?, roll)))
    {
        Ok((odds, _)) if odds.method() == Method::Simulated => return false,
        Ok(both) => both,
        Err(error) => {
            let fair = ["drops every die", "could never stop", "from a deck of", "20 asks"];
            assert!(
                fair.iter().any(|words| error.to_string().contains(words)),
                "{}: {error}",
                rule.text
            );
            return false;
        }
    };
    hold_odds(&odds, rule, &rule.text);
    hold_roller(&roll, rule);
    let (low, high) = roll.range();
    let mut likely = rule.odds.iter().filter(|result| *result.1 > 1e-10).map(|result| result.0.0);
    assert!(
        likely.all(|total| low <= Some(total) && high.is_none_or(|high| total <= high)),
        "{}",
        rule.text
    );
    for same in [roll.clone(), roll.plus(&Roll::parse("0").unwrap()).unwrap()] {
        let text = same.to_string();
        let again = Roll::parse(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        hold_odds(&again.odds().unwrap(), rule, &text);
    }
    true
}

#[test]
fn generated_processes_match_enumeration() {
    let (wanted, mut set_aside) = (seeded(300).cases, 0);
    for rule in (0..).filter_map(process).take(wanted as usize) {
        set_aside += u32::from(!is_held(&rule));
    }
    assert!(set_aside * 8 < wanted, "{set_aside} were refused or estimated");
}

#[test]
fn long_processes_match_arithmetic() {
    let walk =
        "let at = 30; let steps = 0; until @at = 0 or @at = 100 { at += 2 * d2 - 3; steps += 1 };";
    let harmonic = |terms: i32| (1..=terms).map(|term| 1.0 / f64::from(term)).sum::<f64>();
    for (text, expected) in [
        // The gambler's ruin: a fair walk ends at the top as often as it starts near it, after a·b steps.
        (format!("{walk} @at = 100"), 0.3),
        ("let at = 4; let steps = 0; until @at = 0 or @at = 10 { at += 2 * d2 - 3; steps += 1 }; @steps".into(), 24.0),
        // What is gained on the way is just how far it has come.
        ("let at = 3; let gain = 0; until @at = 0 or @at = 10 { let s = 2 * d2 - 3; at += @s; gain += @s }; @gain = 7".into(), 0.3),
        // A walk with no top falls a third of a step at a time.
        ("let at = 5; let steps = 0; until @at = 0 { at += d{-1, -1, 1}; steps += 1 }; @steps".into(), 15.0),
        ("let seen = 0; let throws = 0; until @seen = 20 { seen += (d20 > @seen); throws += 1 }; @throws".into(), 20.0 * harmonic(20)),
        ("let cards = deck{4#1..13}; let n = 0; let ace = 0; until @ace { ace = (draw(@cards) = 1); n += 1 }; @n".into(), 53.0 / 5.0),
        ("let n = 0; repeat 3 until d2 = 1 { n += 1 }; @n".into(), 0.875),
("let n = 1; repeat 1 { n += 1 }; let r = 2d2; (let s = @r; {2#@s, @n}dl1)".into(), 6.0),
("let sum = 0; repeat 300 { sum += d6 }; @sum".into(), 1050.0),
        ("let sum = 0; repeat 20 { sum += 100000 * d2 + d2 }; @sum".into(), 3_000_030.0),
        ("let a = 0; let b = 0; until d6 = 6 { a += d4; b += 1 }; @a - @b".into(), 7.5),
        ("let hits = 0; let tn = 5; repeat 4 { let r = 20d10; hits += count(@r >= @tn); tn += 1 }; @hits".into(), 36.0),
        ("let n = 6; repeat 2 { n -= 1 }; (@n)d6! + 12 / @n".into(), 19.8),
        ("let r = 40d6; given count(@r = 6) = 40 - count(@r < 6) and @r > 0; highest(@r) + lowest(@r)".into(), 7.0),
        ("let r = 20d6; given @r >= 119; @r".into(), (20.0 * 119.0 + 120.0) / 21.0),
        ("let r = 30d10; reroll(@r, 30, 2) for count(@r >= 6); count(@r >= 6)".into(), 30.0 * 0.875),
        ("let r = pool(d4, d20); reroll(@r, 2) for @r; @r".into(), 3.0 + 13.0),
        ("count(draw(deck{400#land, 600#-}, 300), land)".into(), 120.0),
        ("let cards = @Cards; let burnt = draw(@cards, 40); let mine = draw(@cards, 12); count(@burnt = 1) + count(@mine = 1)".into(), 4.0),
        ("let cards = deck{3#1}; let n = 0; repeat 5 { n += count(draw(@cards, 2)) }; @n".into(), 3.0),
    ] {
        close(mean(&text), expected, 1e-9 * expected.max(1.0), &text);
    }
    assert_eq!(
        roll(&format!("{walk} @at = 100")).odds().unwrap().fraction(1..).as_deref(),
        Some("3/10")
    );
}

#[test]
fn brackets_throw_only_their_own_dice_again() {
    close(mean("if(d2 = 1, (let r = d6; given @r > 4; @r), 0)"), 2.75, 1e-12, "a branch");
    close(
        mean("let f(n) = (let r = d6; given @r > 4; @r * @n); let x = d4; @f(@x) + @x"),
        6.5 * 2.5,
        1e-12,
        "a function",
    );
    // In a loop's braces, it is every throw so far: a low first die is the likelier to be beaten.
    close(
        mean("let low = d2; repeat 1 { let r = d3; given @r > @low }; @low"),
        4.0 / 3.0,
        1e-12,
        "a round",
    );
}

#[test]
fn a_saved_rolls_asks_are_its_parameters() {
    for (text, expected) in [
        ("@Pool(3)", 1.5 + 0.9),
        ("@Pool(Target: 9, dice: 4) + @Pool(1, 10)", 0.8 + 1.6 + 0.2),
        ("@Pool(d2)", 0.75 + 0.25),
        ("@Pool(?{Size|3})", 1.5 + 0.9),
        ("@Pool(Target: 9)", 0.4 + 0.4),
        ("@Hits(Target: 16)", 0.25),
        ("@Hits(?{N|1}, 16) + @Hits(4, ?{T|16} + 0)", 1.25),
        ("@Swing(advantage)", 13.825),
        ("@Swing(Bonus: -2, Mode: Normal)", 8.5),
        ("let n = 0; let all = 0; repeat 3 { n += 1; all += @Hits(@n, 11) }; @all", 3.0),
        // A name within the call hides none of its arguments, nor what the function saw.
        ("let f(a, b) = 10 * @a + @b; let a = 1; let b = 2; @f(@b, @a)", 21.0),
        ("let n = d2; let f() = @n; let n = 10; @f() + @n", 11.5),
        ("let top(cards) = draw(@cards); let cards = deck{1, 2}; @top(@cards) * @top(@cards)", 2.0),
    ] {
        close(mean(text), expected, 1e-12, text);
    }
    let asks =
        |text| Vec::from_iter(read(text).unwrap().asks().iter().map(|ask| ask.name().to_owned()));
    assert_eq!(
        (asks("@Pool(3, 6)").len(), asks("@Pool(3) + @Swing(Normal)")),
        (0, vec!["Target".to_owned(), "Bonus".to_owned()])
    );
}

#[test]
fn the_parts_of_a_line_see_the_same_rounds_and_never_the_same_card() {
    for seed in 0..60 {
        let totals = |text| {
            Vec::from_iter(
                read(text)
                    .unwrap()
                    .roll(&mut Roller::seeded(seed))
                    .unwrap()
                    .iter()
                    .map(|outcome| outcome.total()),
            )
        };
        let looped = totals(
            "let a = 0; let b = 0; until @a > 900 { let r = d100; a += @r; b += 2 * @r }; let c = 3d6; reroll(@c, 2) for @c; given @c > 12; @a; @b; @c; @c",
        );
        assert!(
            looped[1] == 2 * looped[0] && looped[2] == looped[3] && looped[2] > 12,
            "{looped:?}"
        );
        let mut dealt = totals(
            "let cards = deck{1..7}; let up = draw(@cards); 2#draw(@cards); let late = draw(@cards); @up; 2#(draw(@cards); 0); @late; draw(@cards)",
        );
        dealt.sort_unstable();
        assert_eq!(dealt, [0, 0, 1, 2, 3, 4, 5, 6, 7]);
    }
}

#[test]
fn a_chain_too_large_is_estimated_and_says_so() {
    let wide = roll(
        "let a = 0; let b = 0; let c = 0; repeat 40 { a += d20 % (@b + 2); b += d20 + @c % 3; c += d20 + @a % 2 }; @b > @c",
    );
    let odds = wide.odds_within(Budget::new(40_000_000, 1 << 24)).unwrap();
    assert!(odds.method() == Method::Simulated && odds.margin().is_some());
    // Fractions that outgrow the budget give way to floats first.
    let long = roll("let sum = 0; repeat 2000 { sum += d6 }; @sum").odds().unwrap();
    assert_eq!(long.method(), Method::Truncated);
    close(long.std_dev(), (2000.0 * 35.0 / 12.0_f64).sqrt(), 1e-9, "the spread");
}

#[test]
fn the_roller_stops_at_its_limits_with_an_error() {
    for text in [
        "let n = 0; until @n > 200000 { n += 1 }; @n",
        "let n = 0; repeat 20000 { n += 6d6 }; @n",
        "let r = 20d6; given @r = 120; @r",
    ] {
        let rolled = Roll::parse(text).and_then(|roll| roll.roll(&mut Roller::seeded(1)));
        assert_eq!(rolled.map(drop).map_err(|error| error.kind()), Err(ErrorKind::Limit), "{text}");
    }
    let parity =
        Roll::parse("let n = 0; until @n % 2 = 1 { n += 2 * d2 }; @n").and_then(|roll| roll.odds());
    assert_eq!(parity.map(drop).map_err(|error| error.kind()), Err(ErrorKind::Limit));
}

#[test]
fn the_new_words_are_not_reserved() {
    for (text, canonical) in [
        ("2d6 until dawn", "2d6[until dawn]"),
        ("d8 repeat given", "1d8[repeat given]"),
        ("d6 deck + d4 draw", "1d6[deck] + 1d4[draw]"),
        (
            "let until = d6; let deck = d8; @until + @deck",
            "let until = 1d6; let deck = 1d8; @until + @deck",
        ),
        ("d{1,1,2,3}", "1d{1,1,2,3}"),
    ] {
        assert_eq!(roll(text).to_string(), canonical);
    }
}

#[test]
fn processes_read_back_and_in_plain_words() {
    let mut report = String::new();
    for text in [
        "let good = 0; let bad = 0;\nuntil @good >= 3 or @bad >= 3 {\n  let r = d20;\n  good += if(@r = 20, 3, @r >= 10);\n  bad += if(@r = 1, 2, @r < 10)\n};\n@good >= 3 -> 1: Lives | 0: Dies",
        "LET x = 0\nlet Y = 0\nREPEAT d4 UNTIL @x > 9 {\n  x += d6\n  @y = @x\n  y −= 1;\n} @y",
        "let n = 0; repeat 2 { let unused = d6; let k = 0; until @k > 1 { k += d2; n += 1 } }; @n",
        "let gap(dice) = highest(@dice) - lowest(@dice); @gap(3d6) > @gap(2d8)",
        "let climb(n) = (until @n > 4 { n += d4 }; @n); @climb(0) + 1",
        "let r = 3d6; given count(@r = 6) >= 1; @r",
        "let cards = deck{2..4 hearts, 2..4 spades, 2#joker}; let mine = draw(@cards, 2); matches(numbers(@mine)) + draw(@cards)",
        "count(draw(deck{?{Lands|24}#land, (60 - ?{Lands})#-}, 7), land)",
        "2d{3#0, 1..4} + d{2#1 hit, -}",
        "let r = 5d6; reroll(@r, 5, 2) for matches(@r) = 5; matches(@r) = 5",
        "let r = 2d6; reroll(@r, 1) for 3; @r",
        "@Pool(Target: 9) + @Swing(Advantage, 2)",
    ] {
        let line = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(Line::parse(&line.to_string()).as_ref(), Ok(&line), "{text}");
        writeln!(
            report,
            "{line}\n  {}\n  {}",
            line.describe(),
            line.roll(&mut Roller::seeded(1)).unwrap()[0]
        )
        .unwrap();
        line.hints()
            .for_each(|hint| writeln!(report, "  `{}`: {hint}", &text[hint.span()]).unwrap());
    }
    insta::assert_snapshot!(report);
}

#[test]
fn errors_name_their_cause() {
    let mut report = String::new();
    for text in [
        "let x = 0; until @x = 10 { x += d6 }; @x",
        "let x = 0; until @x < 0 { x += 1 }; @x",
        "let x = 3; until @x = 0 { x = min(5, @x + d3 - 2); x = if(@x > 3, 5, @x) }; @x",
        "let x = 0; let n = 0; until @x > 0 { n += d6 }; @n",
        "let dice = 2; let hits = 0; repeat 4 { hits += (@dice)d6cs6; dice -= 1 }; @hits",
        "let size = 4; let sum = 0; repeat 3 { sum += d(@size); size -= 2 }; @sum",
        "let n = 2; let sum = 0; repeat 3 { sum += 12 / @n; n -= 1 }; @sum",
        "let n = 2; repeat 80 { n = @n * @n }; @n",
        "let r = 2d6; given @r = 13; @r",
        "let r = 2d6; given matches(@r) = 2 and @r % 2 = 1; @r",
        "let r = d6; (given @r > 3; @r) + 1",
        "let r = d6; @r; given @r > 3; @r",
        "let r = d6; given @r; @r",
        "let r = d6; given @r > 3",
        "repeat 3 { x += d6 }; @x",
        "let x = 0; repeat 3 { x += d6",
        "let x = 0; repeat 3 { d6 }; @x",
        "let x = 0; repeat 3 { x += d6 x += 1 }; @x",
        "let x = 0; repeat 3; @x",
        "let x = 0; until @x = { x += 1 }; @x",
        "let x = 0; repeat { let r = d6; x += @r }; @x",
        "let x = 0; repeat 100001 { x += 1 }; @x",
        "let x = 0; repeat (d4 - 2) { x += 1 }; @x",
        "let x = 0; x += d6; @x",
        "let x = 0; (repeat 3 { x += d6 }; @x) + @x",
        "let r = 3d6; repeat 2 { r += 1 }; highest(@r)",
        "d6 + until @x > 3 { x += 1 }",
        "let f(n) = @f(@n - 1); @f(3)",
        "let f(n) = @n; @f(1, 2)",
        "let f(n) = @n; @f (1)",
        "let f(n, n) = @n; @f(1, 2)",
        "let f(n) = (@n)d6; @f(-1)",
        "@Pool(10)",
        "@Pool(d10)",
        "@Pool(1, 2, 3)",
        "@Pool(Hunger: 2)",
        "@Swing(Lucky)",
        "deck{1..6} + 1",
        "let cards = deck{1..6}; highest(@cards)",
        "draw(2d6)",
        "draw(deck{1..6}, 7)",
        "let cards = deck{1..6}; draw(@cards, 4) + draw(@cards, 3)",
        "let cards = deck{1..6}; draw(@cards, 4) + draw(@cards, d3)",
        "let cards = deck{1..6}; 4#draw(@cards, 2)",
        "draw(deck{1..1001})",
        "draw(deck{6..1})",
        "draw(deck{(d4)#1})",
        "d{1..2000}",
        "let r = 3d6; reroll(@r, 2); @r",
        "let r = 3d6!; reroll(@r, 2) for @r; @r",
        "let r = 3d6; reroll(@r, 2) for @r > d20; @r",
        "let r = 3d6; reroll(@r, 2, 21) for @r; @r",
        "let r = 20d20; reroll(@r, 2) for @r; @r",
    ] {
        let error = read(text).map(|line| line.to_string()).expect_err(text);
        writeln!(
            report,
            "{text}\n  {} at `{}`: {error}",
            error.kind().as_str(),
            &text[error.span()]
        )
        .unwrap();
        if let Some(fix) = error.fix() {
            assert!(read(fix).is_ok(), "{fix}");
            writeln!(report, "  fix: {fix}").unwrap();
        }
    }
    insta::assert_snapshot!(report);
}
