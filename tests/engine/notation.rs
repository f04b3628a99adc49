//! What each spelling means, and what players are told about it.

use std::fmt::Write;

use astragal::{Line, Roll};

use crate::support::roll;

#[test]
fn spellings_read_as_their_canonical_text() {
    let cases = [
        ("２ｄ６\u{a0}–\u{200b}１", "2d6 - 1"),
        ("4 d 6 kh 3", "4d6h3"),
        ("4d6xkh3", "4d6!h3"),
        ("4d6r1d1", "4d6rr1dl1"),
        ("5d6 dh1 -L", "5d6dh1dl1"),
        ("4d6 ro<=2 !", "4d6ro<=2!"),
        ("1d6 hex", "1d6[hex]"),
        ("1d20 dex>=15", "1d20[dex] >= 15"),
        ("3d6>2d6", "3d6 > 2d6"),
        ("2d6>=7+1", "2d6 >= 7 + 1"),
        ("5+1d20>=15", "5 + 1d20 >= 15"),
        ("2d20d1>=15", "2d20dl1 >= 15"),
        ("4dF>=1f<0", "4dFcs>=1f<0"),
        ("5d(5*2)>=8df1", "5d(5 * 2)cs>=8f1"),
        ("{d20+5, d20+3}>=15", "{1d20 + 5, 1d20 + 3}cs>=15"),
        ("{d8!, d6!}kh1>=4", "{1d8!, 1d6!}h1 >= 4"),
        ("1d20+5 vs AC 15 adv", "2d20h1 + 5 >= 15"),
        ("dis d20ro1 + d20", "2d20ro1l1 + 1d20"),
        ("1d20 adv dis", "1d20"),
        ("1.5*2d6", "2d6 * 1.5"),
        ("d6xd6", "1d6 * 1d6"),
        ("4d6xd1", "4d6!dl1"),
        ("1d8 l'épée", "1d8[l'épée]"),
        ("3x10", "3 * 10"),
        ("!roll 2d6+3 slashing plus 1d4 cold.", "2d6[slashing] + 3[slashing] + 1d4[cold]"),
    ];
    for (text, canonical) in cases {
        assert_eq!(roll(text).to_string(), canonical, "{text}");
    }
    assert_eq!(
        Line::parse("6x4d6h3; d8 # Bow; 2 # two").unwrap().to_string(),
        "6#4d6h3; 1d8 # Bow; (2) # two"
    );
}

#[test]
fn exploding_pools_have_their_true_bounds() {
    for (text, low, high) in [
        ("4d6!kl3", 3, Some(15)),
        ("4d6!dl1", 3, None),
        ("3d6!!max9", 3, Some(27)),
        ("5d10!cs<3", 0, Some(5)),
        ("abs(2*d6-7)", 1, Some(5)),
    ] {
        assert_eq!(roll(text).range(), (Some(low), high), "{text}");
    }
}

#[test]
fn error_messages() {
    let cases: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../cases/errors.json")).unwrap();
    let more = [
        "8d6+2 half",
        "4d6 drop high",
        "4d6 keep best three",
        "4d6 dropping lowest",
        "2d6 reroll twos",
        "2d6*2 crit",
        "4d6+1d4 drop lowest",
        "2d20 attack kh",
        "4d6 k 3",
        "1d6*1,000",
        "2d6 (fire)",
        "2d20 keep highest + 5",
        "2d6+3 crit",
        "1d6fire",
        "3d6cs6f1cf1",
        "5d10f1",
        "2d6ro<@x",
        "1d20+5 kh1",
        "@loop",
        "1+@two",
        "@none",
        "1d6, 1d8",
        "1d8 slashing and 1d6 fire",
        "d6 > 4 or 2d6",
        "d6 > 4 and not d6 > 2",
        "if(d6 > 4, 2d6)",
        "d% mod 11",
        "let r = 4d6",
        "let my r = 4d6; @r",
        "highest(2d6 + 1)",
        "count(4d6 > 2 and 4d6 < 5)",
        "count(4d6, 6)",
        "where(4d6)",
        "wins(3d6)",
        "nth(4d6, 0)",
        "2d{a, b}!!",
        "d{1d6, 2}",
        "4d6kh(0-1)",
        "3d6!>=(d6)",
        "5d6cs>=(d2000)",
        "d4 -> a | b",
        "d4 -> a | b | c | d | e",
        "d6! -> a | b",
        "d6 -> 1: a | b | 3: c",
        "d2 -> Trap: pit | Empty",
        "d6 -> 5-2: a",
        "d6 -> 1: a |",
        "d2 -> \"a | b",
        "(d2 -> a | b) + 1",
        "d6 | 2",
        "@table",
        "d?{Size}",
        "?{}",
        "?{A|9 in 1..8}",
        "?{A|8..1}",
        "?{A|x|y}",
        "?{A|x,1|X,2}",
        "?{A|x,?{A}|y,2}",
        "?{A|1..d6}",
        "2#(d6; d8) + 1",
        "2#(d6; 2#(d8; d4))",
        "{(d4)#d6}",
        "let n = d20; @n + 5 adv",
        "let r = 5d6; (count(@r = 1) - count(@r > 1))d6",
    ];
    let names = |name: &str| {
        [("loop", "1 + @loop"), ("two", "d20; d8"), ("table", "d2 -> [[@table]] | b")]
            .iter()
            .find(|saved| saved.0 == name)
            .map(|saved| saved.1.to_owned())
    };
    let mut report = String::new();
    for text in cases.iter().map(|case| case["roll"].as_str().unwrap()).chain(more) {
        let error = Line::parse_with(text, names).unwrap_err();
        writeln!(
            report,
            "{text}\n  {} at `{}`: {error}",
            error.kind().as_str(),
            &text[error.span()]
        )
        .unwrap();
        if let Some(fix) = error.fix() {
            assert!(Line::parse(fix).is_ok(), "{fix}");
            writeln!(report, "  fix: {fix}").unwrap();
        }
    }
    insta::assert_snapshot!(report);
}

#[test]
fn readings_and_hints() {
    let texts = [
        "1d6/2*2",
        "(5/2)d6",
        "d66+1",
        "4d6kh3ro1",
        "2d6r1r2",
        "2d6ro<2",
        "3d6!pkh2",
        "3d6x10",
        "2d10!>=8",
        "12d6>=5 + 2",
        "1d20cs>=19",
        "1d20+2 > 15",
        "4d6 dl",
        "5d10>=8f1",
        "5d10>=8 >= 3",
        "2d6ro <= 2",
        "{1d8!, 1d6!}kh1",
        "max(1, (1d4)d{1,2} - 4dF)",
        "ceil(2d6*1.5) fire # Burn",
    ];
    let mut report = String::new();
    for text in texts {
        writeln!(report, "{text}\n  {}", roll(text).describe()).unwrap();
        for hint in roll(text).hints() {
            assert!(hint.fix().is_none_or(|fix| Line::parse(fix).is_ok()), "{hint:?}");
            writeln!(report, "  {hint} → {}", hint.fix().unwrap_or("none")).unwrap();
        }
    }
    insta::assert_snapshot!(report);
    for text in [
        "2d6+3",
        "8d6/2",
        "floor(1d6/2)*2",
        "2d6ro<=2",
        "5d10cs>=8",
        "4d6!kh3",
        "1d20 > 1d20",
        "2d6>=7",
    ] {
        assert_eq!(Roll::parse(text).unwrap().hints(), [], "{text}");
    }
}
