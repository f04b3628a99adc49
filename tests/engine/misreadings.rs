//! Texts that are easy to read as something else. Each gives the right odds, or says what it read.

use std::collections::BTreeMap;

use astragal::{Answer, Error, Line, Roller};
use serde_json::Value;

use crate::support::close;

const NAMES: [(&str, &str); 8] = [
    ("str", "3"),
    ("one", "1"),
    ("half", "0.5"),
    ("third", "d6/3"),
    ("Proficiency", "2 + (2 - 1) / 4"),
    ("scaled", "1.5 * 3 / 2 * 2"),
    ("pool", "5d10"),
    ("Table", "d2 -> Gem | Coin"),
];

fn read(text: &str) -> Result<Line, Error> {
    Line::parse_with(text, |name| {
        NAMES.iter().find(|(known, _)| *known == name).map(|(_, roll)| (*roll).to_owned())
    })
}

fn mean(line: &Line) -> f64 {
    line.rolls().next().unwrap().odds().unwrap().mean()
}

/// The odds, the roller and the canonical text all agree on `expected`.
#[track_caller]
fn holds(line: &Line, expected: f64, text: &str) {
    close(mean(line), expected, 1e-9, text);
    close(mean(&Line::parse(&line.to_string()).unwrap()), expected, 1e-9, &line.to_string());
    let roll = line.rolls().next().unwrap();
    let sample = roll.sample(4_000, &mut Roller::seeded(5)).unwrap();
    let margin = 5.0 * roll.odds().unwrap().std_dev() / 4_000_f64.sqrt();
    close(sample.iter().sum::<i64>() as f64 / 4_000.0, expected, margin + 1e-9, text);
}

fn fixes(text: &str) -> Vec<String> {
    match read(text) {
        Ok(line) => line.hints().filter_map(|hint| hint.fix().map(str::to_owned)).collect(),
        Err(error) => error.fix().map(str::to_owned).into_iter().collect(),
    }
}

#[test]
fn the_sample_texts_give_their_mean_or_offer_it() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../cases/wrong.json")).unwrap();
    for case in cases.iter().filter(|case| case["text"].is_string()) {
        let (text, expected) = (case["text"].as_str().unwrap(), case["mean"].as_f64().unwrap());
        let names: BTreeMap<String, String> =
            serde_json::from_value(case["names"].clone()).unwrap_or_default();
        let line = Line::parse_with(text, |name| names.get(name).cloned());
        if case["reads"] == true {
            holds(&line.unwrap_or_else(|error| panic!("{text}: {error}")), expected, text);
            continue;
        }
        let mut readings = fixes(text).into_iter().map(|fix| read(&fix).unwrap()).chain(line);
        assert!(readings.any(|line| (mean(&line) - expected).abs() < 1e-9), "{text}");
    }
}

#[test]
fn arithmetic_within_a_rounding_is_exact() {
    for (text, expected) in [
        ("floor(1/3 + 1/3 + 1/3)", 1.0),
        ("floor(0.1 * 3 * 10)", 3.0),
        ("round(-5/2)", -2.0),
        ("ceil(7 / 0.5 / 4)", 4.0),
        ("floor(7 / (1/2))", 14.0),
        ("floor(7.5 % 2 * 2)", 3.0),
        ("floor(3000 * 0.333333333333333)", 999.0),
        ("floor(ceil(5/2) / 2 * 3)", 4.0),
        ("ceil(max(1, 5/2) * 2)", 5.0),
        ("ceil({5/2, 1}kh1)", 3.0),
        ("floor(5/2 > 2)", 1.0),
        ("ceil((let a = 5/2; @a / 4 + 1/4))", 1.0),
        ("floor(@half + @half)", 1.0),
        ("ceil((3/2)d1 / 2)", 1.0),
        ("ceil(@Proficiency / 2)", 1.0),
        ("ceil(@scaled / 8)", 1.0),
        ("floor(@third * 3)", 2.5),
        ("floor(d2 / d2 + 1/2)", 1.25),
        // Outside, each division still rounds down.
        ("10 - 5/2", 8.0),
        ("7/2*3", 9.0),
    ] {
        holds(&read(text).unwrap_or_else(|error| panic!("{text}: {error}")), expected, text);
        // Beside an ask, the canonical text is made in another way.
        let asked = format!("({text}) + ?{{Bonus}}");
        holds(&read(&asked).unwrap(), expected, &asked);
    }
    assert!(read("floor(1 / (1/2 - 0.5))").unwrap_err().to_string().contains("by zero"));
    assert!(read("floor({1/2, 3/2, 2}kh2)").is_err());
}

#[test]
fn a_group_of_one_is_its_dice() {
    for (text, expected) in [
        // The higher of a d6 and a d8 is k in 2k − 1 ways up to 6, and in 6 ways above.
        ("let a = d6; {@a + d8}kh1", 251.0 / 48.0),
        ("let a = 2d2; {@a + d1}kl2", 2.25),
        ("let a = 3d20; {@a + 5}cs>=21", 0.75),
        ("let r = {2d2 + d4}; count(@r = 1) + @r", 1.25 + 5.5),
        ("count({3d20 + 5} >= 21)", 0.75),
        ("count({d20 + 5} >= 21)", 0.25),
        ("highest({@pool + d1}kl1)", 1.0),
        ("let h = 3d6; (count(@h >= 3) - count(@h = 6))d6", 5.25),
        ("let h = 2d2; d(1 + count(@h) - count(@h = 2))", 1.5),
        ("let h = d2; 6 / (2 * @h - @h)", 4.5),
    ] {
        holds(&read(text).unwrap_or_else(|error| panic!("{text}: {error}")), expected, text);
    }
    assert!(read("highest({2d6 + 3})").is_err());
    assert!(read("let h = 3d6; (count(@h = 6) - count(@h >= 3))d6").is_err());
}

#[test]
fn a_names_value_does_not_turn_a_count_into_a_comparison() {
    for (text, expected) in
        [("(@one)d10>=8+1", 1.3), ("(@str)d10>=8+1", 1.9), ("2d2kh(@one)>=2+1", 1.75)]
    {
        holds(&read(text).unwrap(), expected, text);
    }
}

#[test]
fn the_likely_meaning_is_offered() {
    for (text, fix) in [
        ("max(2d20) + 5", "highest(2d20) + 5"),
        ("let r = 3d6; min(@r)", "let r = 3d6; lowest(@r)"),
        ("3/4d8 + 1", "1d8*3/4 + 1"),
        ("6d10cf<=2", "6d10cs<=2"),
        ("@pool>=8", "count(@pool>=8)"),
        ("1d6 = 1 or d6 = 2", "let same = 1d6; @same = 1 or @same = 2"),
        (
            "if(d20 = 20, 2, if(d20 = 1, 0, 1))",
            "let same = d20; if(@same = 20, 2, if(@same = 1, 0, 1))",
        ),
        ("d20+3 [Disadvantage]", "d20+3 Disadvantage"),
        ("4d6 [drop lowest]", "4d6dl1"),
        ("1d4#d6", "(1d4)d6"),
        ("d% vs 45", "d% <= 45"),
        ("2d4odd", "2d4cs1cs3"),
        ("2d4 even", "2d4cs2cs4"),
        ("d10 + d00", "1d100"),
        ("1d2O+5", "1d20+5"),
        ("1d1OO", "1d100"),
        ("dd6", "d6"),
        ("2d6++", "2d6"),
        ("let bonus = 2; d6 + @bonsu", "let bonus = 2; d6 + @bonus"),
    ] {
        assert!(fixes(text).iter().any(|offered| offered == fix), "{text}: {:?}", fixes(text));
    }
    for text in ["d6 > 4 and d6 > 4", "10/2d6", "2d6 # 1d4 more on a crit", "let r = 2d6; @r>=7"] {
        assert_eq!(read(text).unwrap().hints().count(), 0, "{text}");
    }
}

#[test]
fn outcomes_never_vanish_in_silence() {
    for text in [
        "(d4 -> 1-2: A | 3-4: B) + 1 + ?{x}",
        "@Table + 1",
        "@Table + ?{x}",
        "let t = @Table; @t",
        "if(d2 = 1, @Table, @Table)",
    ] {
        let line = read(text).unwrap();
        assert!(line.hints().any(|hint| hint.to_string().contains("outcomes")), "{text}");
    }
}

#[test]
fn an_accent_is_one_letter_however_it_is_encoded() {
    let line = Line::parse("let \u{e9}p\u{e9}e = d8; @E\u{301}pe\u{301}e").unwrap();
    close(mean(&line), 4.5, 1e-9, "a let");
    let answers = [("De\u{301}s", Answer::Number(2))];
    let asked = Line::parse_answered("?{D\u{e9}s}d6", |_| None, &answers).unwrap();
    close(mean(&asked), 7.0, 1e-9, "an ask");
}

#[test]
fn a_macro_makes_each_of_its_rolls_and_one_choice_of_a_query() {
    for (text, expected) in [
        ("/me lunges\n/roll 1d20+[[2+3]]", &[15.5][..]),
        ("/me lunges /roll 1d20+[[2+3]]", &[15.5]),
        ("/em swings 2 axes\r\n/r 1d20 + 4\r\n/r 1d8 + 2", &[14.5, 6.5]),
        ("[[d20+?{Bonus|2}]] to hit\n/me attacks", &[12.5]),
        ("Hello\n/r d20+?{Bonus|2}", &[12.5]),
        ("?{Size|Small,[[d6]]|Big,[[d8]]}\n&{template:a} {{x=[[d4]]}}", &[3.5, 2.5]),
        ("/w gm I roll [[1d20+2]] for [[2d6]] fire", &[12.5, 7.0]),
        ("&{template:default} {{name=Potion}} {{Heal=?{Size|Small,[[1d4]]|Big,[[4d4]]}}}", &[2.5]),
        ("{{Heal=?{Size|Big,[[4d4]]|Small,[[1d4]]}}} {{Cost=[[1d6]]}}", &[10.0, 3.5]),
        ("{{Save=?{Kind| Grit, **Grit** [[d20+4]]| Wits, **Wits** [[d20]]}}}", &[14.5]),
        ("Axe:\n/roll ?{Crit|Yes, [Ouch!] 2|No, 1}d8+3 Slashing", &[12.0]),
        ("Skill:\n/roll d20+?{Bonus|3} INT/Old lore\n/roll d4", &[13.5, 2.5]),
    ] {
        let line = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        let means = Vec::from_iter(line.rolls().map(|roll| roll.odds().unwrap().mean()));
        assert_eq!(means, expected, "{text}");
        assert_eq!(read(&line.to_string()), Ok(line), "{text}");
    }
}

#[test]
fn a_test_that_only_bounds_can_settle_reads_as_its_plain_spelling() {
    for (short, plain) in [
        ("{d6, d8}>=5 + 1", "{d6, d8}cs>=5 + 1"),
        ("{d6, d8}>=10", "{d6, d8} >= 10"),
        ("1 + {d6, d8}>=10 + d4 fire", "1 + {d6, d8} >= 10 + d4 fire"),
        ("2 * {d6, d8}>=10 / 3 - 1", "2 * {d6, d8} >= 10 / 3 - 1"),
        ("{d6, d8}>=-5 / 2", "{d6, d8} >= -5 / 2"),
        ("{d6, d8}>=10f1", "{d6, d8}cs>=10f1"),
        ("3d(@str)>=3 + 1", "3d3cs>=3 + 1"),
        ("3d(@str)>=4 + 1", "3d3 >= 4 + 1"),
        ("(@str)d20h1>=15 + 1", "3d20h1 >= 15 + 1"),
        ("let n = 4; if(3d(@n)>=9 + 1, 1, 2)", "let n = 4; if(3d(@n) >= 9 + 1, 1, 2)"),
        ("let n = d4; {@n, d6}>=7 or d6 = 1", "let n = d4; {@n, d6} >= 7 or d6 = 1"),
    ] {
        assert_eq!(read(short).unwrap(), read(plain).unwrap(), "{short}");
    }
    for chained in ["{d6, d8}>=10 > 0", "{d6, d8}>=10 + {d6, d8}>=10"] {
        assert!(read(chained).unwrap_err().to_string().contains("do not chain"), "{chained}");
    }
}
