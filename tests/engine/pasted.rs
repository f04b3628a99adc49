//! What is pasted from other tools is read as it was meant, or comes with a fix that is.

use astragal::{Line, Roller};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use crate::support::{roll, seeded};

fn fixes(text: &str) -> Vec<String> {
    match Line::parse(text) {
        Ok(line) => line.hints().filter_map(|hint| hint.fix().map(str::to_owned)).collect(),
        Err(error) => error.fix().map(str::to_owned).into_iter().collect(),
    }
}

fn canonical(text: &str) -> String {
    Line::parse(text).unwrap_or_else(|error| panic!("{text}: {error}")).to_string()
}

#[test]
fn sample_pastes_give_what_was_meant_or_offer_it() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../cases/pasted.json")).unwrap();
    let misses = cases.iter().filter(|case| {
        let text = case["text"].as_str().unwrap();
        let is_meant = |text: &str| {
            let odds = astragal::Roll::parse(text).and_then(|roll| roll.odds());
            odds.is_ok_and(|odds| (odds.mean() - case["mean"].as_f64().unwrap()).abs() < 1e-8)
        };
        !is_meant(text) && (case["reads"] == true || !fixes(text).iter().any(|fix| is_meant(fix)))
    });
    assert_eq!(misses.collect::<Vec<_>>(), [] as [&Value; 0]);
}

#[test]
fn words_keep_their_meaning_when_a_saved_ask_is_written_out() {
    let names = |name: &str| Some(if name == "old" { "2d6 and -1" } else { "?{Bonus|3}" }.into());
    for (text, written) in [
        ("d20 + @asked lasts for 2 turns; d4", "d20 + (?{Bonus|3}) # lasts for 2 turns; d4"),
        ("@asked + d6 armor - 1", "(?{Bonus|3}) + d6 armor - 1"),
    ] {
        assert_eq!(Line::parse_with(text, names).unwrap().to_string(), written);
        assert_eq!(canonical(written), written);
    }
    for text in ["2d6 and -1", "@asked + 2d6 and -1", "?{Bonus} + @old", "@asked + d6 fire OR + 2"]
    {
        let error = Line::parse_with(text, names).unwrap_err();
        assert!(error.to_string().contains("joins conditions"), "{text}: {error}");
    }
}

#[test]
fn a_slash_between_words_divides_nothing_and_says_so() {
    let line = Line::parse("1d6 fire/level").unwrap();
    let hints = Vec::from_iter(line.hints().map(ToString::to_string));
    assert_eq!(line.to_string(), "1d6 # fire/level");
    assert_eq!(hints, ["`fire/level` is only a label, so nothing is divided."]);
    for (text, most) in [("8d6 fire/2", 24), ("8d6 fire/d2", 48), ("8d6 fire/max(2, 3)", 16)] {
        assert_eq!(roll(text).odds().unwrap().max(), Some(most), "{text}");
    }
    for text in ["8d6 fire/half", "8d6/level", "8d6 fire/cold + 2"] {
        assert!(Line::parse(text).is_err(), "{text}");
    }
}

#[test]
fn two_explosions_are_never_written_as_one() {
    for (text, written) in [
        ("d6! ![[d4]]", "1d6!=(1d4)!"),
        ("3d6x !5 kh[[d2]]", "3d6!=5!h(1d2)"),
        ("3d6!p !p kh[[d2]]", "3d6!ph(1d2)"),
    ] {
        assert_eq!(canonical(text), written);
        assert_eq!(roll(written).describe(), roll(text).describe());
    }
}

#[test]
fn a_roll20_template_is_not_offered_another_tools_meaning() {
    for roll in ["1d20cs20 + 5", "2d6r1", "4d6k3r1", "4d6rol1", "10d6k1k2"] {
        assert!(!fixes(&format!("[[{roll}]]")).is_empty(), "{roll}");
        let template = ["&{template:default} {{attack=[[", roll, "]]}}"].concat();
        assert_eq!(fixes(&template), [] as [&str; 0], "{roll}");
    }
    assert_eq!(fixes("&{template:x} {{a=[[2d6r<2]]}}"), ["&{template:x} {{a=[[2d6r<=2]]}}"]);
}

#[test]
fn other_tools_spellings_read_as_ours() {
    for (text, ours) in [
        ("d100cf>96cs<5 + 2", "1d100cs<5cf>96 + 2"),
        ("3d6>4cs>6cf<0", "3d6cs>4"),
        ("2d20sacf19cf20<4", "2d20cs<4sa"),
        ("4d6sd1", "4d6dl1sa"),
        ("4dFsdk2", "4dFh2sd"),
        ("{3d10dh1}kh1", "3d10dh1h1"),
        ("{2d6 + d8 + 3}k2", "{2#1d6, 1d8}h2 + 3"),
        ("{3d20+5}>=21f<10", "{3#1d20 + 5}cs>=21f<10"),
        ("{1d20+5}>=15", "1d20 + 5 >= 15"),
        ("0d0! + d0 + 2", "0 + 0 + 2"),
        ("“Axe; heavy” d12 // twice", "1d12 # Axe, heavy, twice"),
        ("d8 \"Rest..\r\u{a0}.\u{200b}\"", "1d8 # Rest"),
        ("2#([a) Bite] d6; \"Claw (left\" d4)", "2#(1d6 # a Bite; 1d4 # Claw left)"),
        ("2#([Bite (big)] d6; d4)", "2#(1d6 # Bite (big); 1d4)"),
        ("1d10 + 2 Defence (dodge) Check for 3", "1d10 + 2 # Defence (dodge) Check for 3"),
        ("[[/gmroll 2w6]] + W4", "2d6 + 1d4"),
        ("2d6!!p + 3d6!!pl1", "2d6!p + 3d6!!dl1"),
        ("4dF.2 + dF.1", "4dF + 1d{-1,0,0,0,0,1}"),
        (
            "&{template:default} {{name=Sword}} {{To hit=[[1d20+5]] | [[1d20+5]]}} {{damage=[[1d8+[[1+2]]]] slashing}}",
            "1d20 + 5 # To hit; 1d20 + 5 # To hit; 1d8 + (1 + 2) # damage",
        ),
        ("/em swings: [[1d20+5]] to hit, [[1d8]] damage!", "1d20 + 5 # to hit; 1d8 # damage"),
    ] {
        assert_eq!(canonical(text), ours);
        assert_eq!(canonical(ours), ours);
    }
}

#[test]
fn a_fix_is_what_was_most_likely_meant() {
    for (text, meant) in [
        ("6 4d6 k3", "6#4d6k3"),
        ("2d6,1d4,1d8", "2d6; 1d4; 1d8"),
        ("5d10 t8 ie10 f1", "5d10!>=10cs>=8f1"),
        ("4d6 ir2", "4d6rr<=2"),
        ("4d6 r2", "4d6ro<=2"),
        ("3d6 e", "3d6!o"),
        ("6d6 t[2,4,6]", "6d6cs2cs4cs6"),
        ("2d6+3 ! Fire", "2d6+3 # Fire"),
        ("8d6 d4", "8d6 + d4"),
        ("10d6k1k2k3", "where(10d6 <= 3)"),
        ("1d20!=20", "1d20 != 20"),
        ("7 // 2", "7 / 2"),
        ("2d20[luck]kh1", "2d20kh1[luck]"),
        ("1d6[fire]! + 2", "1d6![fire] + 2"),
        ("2d6+9/18–20/×3 slashing", "2d6+9 slashing"),
        ("10 - 13 (4d6+1)", "10 - (4d6+1)"),
        ("3 (2d6)", "3 * 2d6"),
        ("1d20 (adv)", "1d20 adv"),
        ("1d20+2 dissadvantage", "1d20+2 dis"),
        ("2d6+3 doubled", "(2d6+3)*2"),
        ("2d6+3 critical", "2d6+3+2d6"),
        ("3d6 expolde", "3d6!"),
        ("1d00", "1d100"),
        ("ceil((3/2)d10>=8)", "ceil(round(3/2)d10cs>=8)"),
        ("{4d6}>[[4]]", "4d6cs>=(4)"),
        ("{d6, d8}>=[[4]]", "{d6, d8}cs>=4"),
        ("5d10>7f<2", "5d10>=7f<=2"),
        ("(d6+1 > d10) + (d6+1 > d10)", "let same = d6+1; (@same > d10) + (@same > d10)"),
    ] {
        assert_eq!(fixes(text).first().map(|fix| canonical(fix)), Some(canonical(meant)), "{text}");
    }
    let names = |name: &str| (name == "str").then(|| "3".to_owned());
    assert_eq!(Line::parse_with("1d8+str", names).unwrap_err().fix(), Some("1d8+@str"));
    for text in [
        "d6!>1",
        "1d20 + 5 crit",
        "4cod",
        "1d8+str",
        "4d6u",
        "2d6 divided by 2",
        "[explode d6] + 2",
    ] {
        assert_eq!(fixes(text), [] as [&str; 0], "{text}");
    }
    assert_eq!(fixes("d6r<6"), ["d6ro<6"]);
    assert!(Line::parse("2d6 divided by 2").is_err() && Line::parse("[explode d6] + 2").is_err());
}

#[test]
fn ordinary_labels_get_no_hint() {
    for label in [
        "fire damage",
        "exploding arrow",
        "Sneak attack",
        "advance",
        "halberd",
        "radiant",
        "disease",
        "explore",
        "lowland",
        "healing",
        "sonic",
        "critter",
    ] {
        assert_eq!(roll(&format!("2d6 + 3 {label}")).hints(), [], "{label}");
    }
}

#[test]
fn sorted_dice_are_shown_in_order() {
    let shown = |text| {
        let outcome = roll(text).roll(&mut Roller::seeded(4)).unwrap();
        outcome.dice().map(|die| die.value()).collect::<Vec<_>>()
    };
    let mut thrown = shown("12d20");
    assert!(!thrown.is_sorted());
    thrown.sort_unstable();
    assert_eq!(shown("12d20s"), thrown);
    thrown.reverse();
    assert_eq!(shown("12d20sd"), thrown);
}

const PIECES: [&str; 64] = [
    "4d6",
    "d20",
    "2W6",
    "1d0",
    "3",
    "13",
    " ",
    " ",
    " ",
    "+",
    "-",
    "/",
    "*",
    "x2",
    "(",
    ")",
    "{",
    "}",
    "[[",
    "]]",
    "[fire]",
    ",",
    ";",
    "#",
    "!",
    "!!p",
    "!=2",
    ">3",
    "<6",
    "=>",
    ">=",
    "cs6",
    "cf1",
    "f1",
    "s",
    "sd",
    "r",
    "ro",
    "l1",
    "k1",
    "k2",
    " d1",
    " t7",
    " ie",
    " half",
    " crit",
    " halved",
    " advantge",
    " adv",
    " for 2 turns",
    "/19-20",
    "/x3",
    "//",
    "\"a\"",
    "&{t}",
    "{{a=",
    "}}",
    "(7/2)",
    "{3d6+2}",
    "(d6>d8)",
    " (Luck)",
    "é",
    "t[2]",
    "6 ",
];

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn every_fix_parses_and_every_reading_reads_back(start in select(&["", "4d6", "d20", "5d10"][..]), pieces in prop::collection::vec(select(&PIECES[..]), 1..6)) {
        let text = format!("{start}{}", pieces.concat());
        for fix in fixes(&text) {
            prop_assert!(Line::parse(&fix).is_ok(), "{text} → {fix}");
        }
        if let Ok(line) = Line::parse(&text) {
            prop_assert_eq!(canonical(&line.to_string()), line.to_string(), "{}", text);
        }
    }
}
